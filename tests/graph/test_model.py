"""Extraction by a model whose replies the tests write."""

import json

import pytest

from tests.desks import add, articles
from tieout import Desk, InputError
from tieout.values.models import Ending

SAID = "Takings at Tesla came to ${} billion in the second quarter."


class Reader:
    """Answers with `facts_of(text)` for each article. A call costs a dollar, whatever its size."""

    name, context_tokens = "reader", 9000

    def __init__(self, facts_of):
        self.facts_of, self.calls = facts_of, 0

    def cost(self, input_tokens, output_tokens):
        return 1.0

    def stream(self, prompt):
        self.calls += 1
        facts = [
            {"article": each["article"], "kind": "result", "subject": "Tesla", "item": "revenue", "object": ""}
            | {"period": "second quarter", "sentence": each["text"].split("\n")[1]}
            | fact
            for each in json.loads(prompt.text)
            for fact in self.facts_of(each["text"])
        ]
        yield json.dumps({"facts": facts})
        yield Ending("stop")


def truthful(text):
    return [{"amount": text[text.index("$") : text.index(" in the")]}]


@pytest.fixture
def opened(home):
    def with_model(model, *figures):
        desk = Desk(home, offline=True, model=model)
        rows = [
            {"title": f"Note {n}", "url": f"https://news.example/{n}", "date": f"2026-07-{n}", "text": SAID.format(n)}
            for n in figures
        ]
        add(desk, {"news.jsonl": articles(*rows)})
        return desk

    return with_model


def revenues(desk):
    return sorted(each.amount.value / 1e9 for each in desk.facts("Tesla", "results", as_of="2026-07-31"))


def test_only_what_the_article_says_is_kept(opened):
    invented = [
        {"amount": "$99 billion"},
        {"amount": "$2"},
        {"amount": "$22 billion", "item": "profit", "sentence": "Tesla earned $22 billion."},
        {"amount": "$22 billion", "subject": "$F"},
        {"amount": "$22 billion", "item": "revenue, up 80%"},
    ]
    with opened(Reader(lambda text: [*invented, *truthful(text)]), 22) as desk:
        desk.build(model_calls=1, model_usd=1)
        (fact,) = desk.facts("Tesla", "results", as_of="2026-07-31")
        assert (fact.statement, fact.best.sentence) == ("revenue $22 billion (Q2)", SAID.format(22))
        assert desk.facts("Ford", "results", as_of="2026-07-31") == []


@pytest.mark.parametrize(
    ("caps", "said"),
    [({"model_calls": 2, "model_usd": 9}, "model calls"), ({"model_calls": 9, "model_usd": 2.5}, "spent")],
)
def test_a_build_stops_at_its_cap_and_the_next_goes_on(opened, caps, said):
    with opened(model := Reader(truthful), 21, 22, 23) as desk:
        desk.build()
        assert (model.calls, revenues(desk)) == (0, [])
        assert said in " ".join(desk.build(**caps).graph.notes)
        assert (model.calls, revenues(desk)) == (2, [22, 23])
        assert desk.build(**caps).graph.notes == ()
        assert (model.calls, revenues(desk)) == (3, [21, 22, 23])


def test_a_reply_that_is_no_list_of_facts_leaves_the_article_to_be_read_again(opened):
    with opened(model := Reader(lambda _: [{"kind": "rumour", "amount": ""}]), 22) as desk:
        assert "not a list of facts" in " ".join(desk.build(model_calls=5, model_usd=5).graph.notes)
        model.facts_of = truthful
        desk.build(model_calls=5, model_usd=5)
        assert (model.calls, revenues(desk)) == (2, [22])


def test_model_calls_need_a_model(home):
    with Desk(home, offline=True) as desk, pytest.raises(InputError, match="No model is set"):
        desk.build(model_calls=1)
