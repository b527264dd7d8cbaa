"""A plan as a reader sees it: its calls by name, and what can be changed."""

from collections import Counter
from collections.abc import Mapping
from datetime import date
from typing import Literal

from tieout.market.directory import Directory, title
from tieout.plans import dialects
from tieout.plans.checker import ordered
from tieout.plans.dialects import to_data
from tieout.plans.editing import Given, as_typed, givens
from tieout.plans.editing.givens import measure_of
from tieout.plans.executor import Outcome
from tieout.plans.plan import Call, Plan, Quantity
from tieout.team.labels import Labels, sentence_case
from tieout.team.language import Translator
from tieout.values.formats import show
from tieout.values.periods import name_of
from tieout.values.reports import Diagram, Input, Node
from tieout.values.runs import Json

_Kind = Literal["money", "percent", "number", "date", "instrument"]
_KINDS: dict[str, _Kind] = {"money": "money", "fraction": "percent"}


def diagram(outcome: Outcome, figures: Mapping[str, Json], words: Translator) -> Diagram:
    """`figures` are as a run keeps them. A call that is not among them has no value."""
    plan, labels = outcome.plan, Labels(outcome)
    calls = ordered(plan)
    places = {call.id: place for place, call in enumerate(plan.calls)}
    if all(places[own] < places[call.id] for call in calls for own in call.uses()):
        calls = plan.calls

    def node(call: Call) -> Node:
        entry = figures.get(call.id) or {"label": sentence_case(labels.full(call.id)), "text": ""}
        return Node(
            id=call.id,
            tool=call.tool,
            label=words.label(entry["label"]).rstrip(","),
            text=words.label(entry["text"]),
            uses=list(dict.fromkeys(call.uses())),
            is_result=call.id in (plan.results or plan.chart),
        )

    return Diagram(
        plan=to_data(plan),
        text=dialects.to_text(plan),
        nodes=[node(call) for call in calls],
        inputs=inputs(plan, outcome.view.directory, words),
    )


def inputs(plan: Plan, directory: Directory, words: Translator) -> list[Input]:
    found = givens(plan)
    names = [
        words.label(f"{each.label} for the {measure}" if (measure := measure_of(each, plan)) else each.label)
        for each in found
    ]
    totals, seen, listed = Counter(names), Counter[str](), []
    for given, name in zip(found, names, strict=True):
        seen[name] += 1
        kind, unit, text = _shown(given, directory)
        listed.append(
            Input(
                id=given.id,
                kind=kind,
                label=f"{name} {seen[name]}" if totals[name] > 1 else name,
                value=as_typed(given),
                unit=unit if kind == "money" else words.label(unit),
                calls=given.calls,
                text=words.label(text),
            )
        )
    return listed


def _shown(given: Given, directory: Directory) -> tuple[_Kind, str, str]:
    """Its kind, its unit and its text."""
    value = given.value
    if isinstance(value, str):
        return "instrument", "", title(directory[value])
    if isinstance(value, Quantity):
        unit = value.currency or value.measures.counts or ""
        return _KINDS.get(value.unit, "number"), unit, show(value.value, value.measures)
    if isinstance(value, date):
        return "number" if given.is_a_year else "date", "", name_of(value, given.grain)
    units = {"session": "trading days", "half": "half-years"}
    return "number", units.get(given.grain, f"{given.grain}s") if given.is_a_length else "", str(value)
