import json
import math

import pytest

from tests.catalog.tiny import pairs
from tests.scripted import Scripted
from tests.team.market import AS_OF
from tieout import InputError
from tieout.plans import dialects
from tieout.plans.afac.program import read_program
from tieout.team.panel import programs

SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def rows(trained):
    return [json.loads(line) for line in trained.training_set.read_text("utf-8").splitlines()]


def test_a_catalogs_five_sets_hold_its_labels_and_never_show_them(open_desk, catalog):
    done = open_desk().train(None, catalog=catalog)
    labels = {question: read_program(plan) for question, plan in pairs()}
    assert [each.variant for each in done] == ["full", "tools", "examples", "unnamed", "short"]
    assert len({rows(each)[0]["prompt"] for each in done}) == 5
    for row in rows(done[0]):
        question = row["prompt"].rpartition("\n")[2]
        assert programs.read(row["completion"]) == labels[question] and row["prompt"].count(question) == 1


def test_the_builtin_sets_start_with_the_users_lessons_and_are_prompted_as_in_use(open_desk):
    desk, question = open_desk(), "What is the oomph of Apple?"
    desk.teach(question, "f = close(of='AAPL')\nresults = [f]", as_of=AS_OF)
    (done,) = desk.train(None, variants=["full"], examples=12)
    assert len(rows(done)) == 12 and all(dialects.read(row["completion"]).calls for row in rows(done))

    desk.forget()
    model = Scripted(planner="none", opening={"kind": "figure"})
    open_desk(model=model, thorough=True).ask(question, as_of=AS_OF)
    assert rows(done)[0]["prompt"] == model.prompts["planner"][0].text


@pytest.mark.parametrize(
    ("options", "said"),
    [({"variants": ["tiny"]}, "The variants are"), ({"steps": 0}, "--steps"), ({"examples": 1}, "2")],
)
def test_bad_options_are_refused(open_desk, options, said):
    with pytest.raises(InputError, match=said):
        open_desk().train(None, **options)


def test_a_missing_extra_is_named(open_desk, monkeypatch):
    monkeypatch.setattr("tieout.llm.local.find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"tieout\[train\]"):
        open_desk().train(SMOL)


@pytest.mark.pytorch
def test_loss_falls_and_a_reloaded_adapter_proposes_the_plan(open_desk, downloaded):
    base, desk = downloaded(SMOL), open_desk()
    for name, symbol in [("Apple", "AAPL"), ("Nvidia", "NVDA"), ("Tesla", "TSLA"), ("Boeing", "BA"), ("Nike", "NKE")]:
        desk.teach(f"Oomph of {name}?", f"f1 = close(of='{symbol}')\nresults = [f1]", as_of=AS_OF)
    done = desk.train(base, variants=["short"], examples=5, steps=16, batch=1, rate=2e-3)
    assert done[0].tuning.loss_after < done[0].tuning.loss_before / 4

    answer = open_desk(thorough=True).ask("What is the price of Microsoft?", as_of=AS_OF)
    assert [each.model for each in answer.calls] == ["tuned:short"]
    assert "2 of 2 plans agreed" in answer.markdown and answer.results[0].value == 220


@pytest.mark.pytorch
def test_two_adapters_share_a_base_and_keep_their_own_weights(downloaded, tmp_path):
    from tieout.llm.local import adapters, base, lora
    from tieout.values.models import Prompt

    loaded = base.load(downloaded(SMOL))
    for word in ("north", "south"):
        taught = [(f"Question {number}", word) for number in range(6)]
        lora.tune(loaded, taught, lora.Recipe(steps=8, batch=1, rate=2e-3), tmp_path / word, lambda *_: None)
    found = adapters.adapters(tmp_path)
    replies = [next(found[name].stream(Prompt("", "Question 9", 5, math.inf))) for name in ("north", "south", "north")]
    assert replies == ["north", "south", "north"]


@pytest.mark.pytorch
def test_an_embedder_finds_an_example_that_shares_no_character(open_desk, downloaded, catalog, monkeypatch):
    monkeypatch.setenv("TIEOUT_EMBEDDERS", downloaded("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"))
    reading = open_desk().catalog(catalog).read("How many years has the fund manager been working?")
    assert any("从业多少年" in each.question for each in reading.examples[:3])
