"""What the prompts teach has to be true."""

import re

import pytest

from tieout.market.fields import FIELDS
from tieout.plans.tools import TOOLS
from tieout.team.model import replies
from tieout.team.model.caller import prompt_file
from tieout.team.model.drafts import read_draft
from tieout.team.model.excerpts import clipped, excerpt
from tieout.team.model.fitting import Section, fit
from tieout.team.model.toolbook import examples


def test_every_example_plan_passes_both_checks(desk_with):
    desk = desk_with(False)
    assert len(examples()) > 10
    for example in examples():
        plan = read_draft(example.plan, example.questions[0], is_example="concept" in example.questions[0])
        assert desk.run(plan, as_of="2025-06-30").status in ("answered", "partial", "no_data")


def test_the_guide_to_plans_names_only_real_tools():
    named = set(re.findall(r"(\w+)\(of=", prompt_file("plans.md"))) - {"field"}
    assert named and named <= TOOLS.keys() and named <= FIELDS.keys()


@pytest.mark.parametrize(
    ("reply", "files"),
    [
        (replies.Opening, ["manager.md", "opening.md"]),
        (replies.LedgerReply, ["manager.md"]),
        (replies.PlanReply, ["collector.md"]),
        (replies.Analysis, ["analyst.md"]),
        (replies.ChartReply, ["visualizer.md"]),
    ],
)
def test_each_key_of_a_schema_is_described_since_a_server_may_ignore_the_schema(reply, files):
    def keys(node):
        yield from node.get("properties", {})
        for inner in [*node.get("properties", {}).values(), *([node["items"]] if "items" in node else [])]:
            yield from keys(inner)

    text = " ".join(map(prompt_file, files))
    assert [key for key in keys(replies.schema(reply)) if f'"{key}"' not in text] == []


def test_what_is_spare_gives_way_first_and_cut_evidence_is_reported():
    ten = ["alpha beta gamma delta"] * 10
    sections = [
        Section("A", ten, "figures", True),
        Section("B", ten[:4], "hints", is_spare=True),
        Section("Q", ["Why?"]),
    ]
    text, left_out = fit(sections, 3 * 25 + 3 + 6 * 5)
    assert (text.count("alpha"), left_out) == (6, ["4 of the 10 figures"])
    assert "(4 hints are left out" in text and text.endswith("## Q\nWhy?")


def test_an_excerpt_is_the_part_that_bears_on_the_search():
    page = "Sign in to see more. " * 100 + "Apple was fined $1.2 billion. It will appeal. " + "More stories. " * 100
    assert excerpt(page, ["fined"]) == "… Apple was fined $1.2 billion. It will appeal."


def test_a_figure_is_never_cut_from_its_scale():
    text = "and so on " * 5 + "a fine of $1.2 billion was paid"
    assert all("$1" not in (cut := clipped(text, limit)) or "$1.2 billion" in cut for limit in range(len(text) + 1))
