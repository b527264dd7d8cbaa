"""What one screening tool's examples suggest about the values and the clauses of a new question."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, permutations
from typing import Generic, TypeVar

import numpy as np

from tieout.planner.catalog.folder import LOGIC, Catalog, Example
from tieout.planner.catalog.outcomes import number
from tieout.planner.catalog.reading.reader import Reader
from tieout.planner.catalog.reading.spans import Spans
from tieout.planner.catalog.screens.values import VALUE, Clause, Value, clauses, masked, values
from tieout.planner.learning.memory import Facts, Memory
from tieout.planner.learning.shelf import Array, Shelf
from tieout.planner.learning.vectors import Bag, bag, grams, words

T = TypeVar("T")
Gap = tuple[Clause, Clause]


@dataclass(frozen=True, slots=True)
class Condition:
    api: str
    operator: str
    operand: str
    period: str

    @property
    def is_negative(self) -> bool:
        return self.operand.startswith("-")


@dataclass(frozen=True, slots=True)
class Lesson:
    """An example whose every condition was found in its question."""

    spans: Spans
    values: list[Value]
    conditions: list[tuple[Clause, Condition]]
    logic: set[str]


class Estimates:
    def __init__(self, facts: Facts, weights: Array, without: Sequence[int]) -> None:
        self._places, self._found, self._counts = facts.places, facts.estimate(weights), facts.counts(without)

    def of(self, fact: str) -> float:
        return float(self._found[self._places.get(fact, -1)])

    def count(self, fact: str) -> float:
        return float(self._counts[self._places.get(fact, -1)])


class Recollection(Generic[T]):
    """A memory of parts of examples, each given with its example's place and the facts that hold of it."""

    def __init__(
        self, shelf: Shelf, name: str, describe: Callable[[T], Bag], parts: Callable[[], list[tuple[int, T, list[str]]]]
    ) -> None:
        self._describe = describe
        self._places = shelf.keep(f"{name} places", lambda: {"of": np.array([each[0] for each in parts()])})["of"]
        self._facts = Facts(shelf, f"{name} facts", lambda: [each[2] for each in parts()])
        self._memory = (
            Memory(shelf, name, lambda: [describe(each[1]) for each in parts()]) if self._places.size else None
        )

    def about(self, part: T, own: int | None) -> Estimates:
        without = np.flatnonzero(self._places == own).tolist()
        weights = self._memory.weights(self._describe(part), without) if self._memory else np.zeros(0)
        return Estimates(self._facts, weights, without)


def _around(part: tuple[Spans, Value]) -> Bag:
    spans, value = part
    before, after = masked(spans, 0, value.start), masked(spans, value.end, len(spans.text))
    return bag(
        grams(f"{before[-6:]}{VALUE}", value.kind), grams(f"{VALUE}{after[:4]}", "after"), words([value.kind], 3)
    )


def _worded(clause: Clause) -> Bag:
    before, after = clause.sides()
    fields = [each.name for each in clause.spans.fields if clause.has(each)]
    near = f"{before[-10:]}{VALUE}{clause.value.kind}{after[:6]}"
    said = clause.value.said
    # A text tells its field, as a company's name does. Of a number, only the size is learned.
    marks = [
        words([*fields, clause.value.kind], 4),
        words([said], 6) if isinstance(said, str) else words([f"e{said.adjusted() // 2}"], 2),
    ]
    return bag(grams(f"{before}{VALUE}{after}", "all"), grams(near, "near"), *marks)


def _compared(clause: Clause) -> Bag:
    before, after = clause.sides()
    sign = "-" if not isinstance(clause.value.said, str) and clause.value.said < 0 else ""
    return bag(
        grams(f"{before}{VALUE}{after}", "all", 2, 0.6),
        grams(f"{before[-7:]}{VALUE}{sign}", "before", 4),
        grams(f"{VALUE}{after[:4]}", "after"),
        words([f"sign{sign}", clause.value.kind], 2),
        words([f"cue {clause.operator()}", f"cue {clause.operator()} {clause.falls()} {sign}"], 4),
    )


def _between(gap: Gap) -> Bag:
    first, second = gap
    spans = first.spans
    joint = masked(spans, max(second.start - 3, first.value.end), min(second.start + 6, second.value.start))
    return bag(grams(joint, "joint", weight=2), grams(masked(spans, 0, len(spans.text)), "all", 2, 0.6))


class Experience:
    def __init__(self, shelf: Shelf, tool: str, catalog: Catalog, reader: Reader) -> None:
        self._catalog, self._reader = catalog, reader
        self._examples = [example for example in catalog.examples if example.intent == tool]
        self.apis = [api for api in catalog.apis.values() if api.tool == tool and api.is_condition]
        used = (each.operand for example in self._examples for each in self._conditions(example))
        offered = (choice for api in self.apis if not api.takes_period for choice in api.choices)
        self.words = [word for word in dict.fromkeys([*used, *offered]) if len(word) > 1 and number(word) is None]
        self.values = Recollection(shelf, f"{tool} values", _around, self._values)
        self.fields = Recollection(shelf, f"{tool} fields", _worded, lambda: self._clauses(_field_facts))
        self.operators = Recollection(shelf, f"{tool} operators", _compared, lambda: self._clauses(_operator_facts))
        self.logic = Recollection(shelf, f"{tool} logic", _between, self._gaps)

    def _conditions(self, example: Example) -> list[Condition]:
        return [
            Condition(call.api, *map(str, call.operands[:2]), "".join(map(str, call.operands[2:])))  # type: ignore[call-arg]
            for call in example.program.calls
            if self._catalog.apis[call.tool, call.api].is_condition and len(call.operands) > 1
        ]

    @cached_property
    def lessons(self) -> dict[int, Lesson]:
        return {example.place: lesson for example in self._examples if (lesson := self._lesson(example))}

    def _lesson(self, example: Example) -> Lesson | None:
        spans, conditions = self._reader.spans(example.place), self._conditions(example)
        found = values(spans, self.words)
        if not 0 < len(conditions) <= min(len(found), 4):
            return None
        likeness = {(v, c): v.likeness(c.operand) for v in found for c in conditions}
        chosen = max(permutations(found, len(conditions)), key=lambda vs: _fit(likeness, vs, conditions))
        if _fit(likeness, chosen, conditions) <= 0:
            return None
        pairs = sorted(zip(chosen, conditions, strict=True), key=lambda pair: pair[0].start)
        parts = clauses(spans, [value for value, _ in pairs])
        logic = {LOGIC[call.api] for call in example.program.calls if call.api in LOGIC}
        return Lesson(spans, found, [(clause, each) for clause, (_, each) in zip(parts, pairs, strict=True)], logic)

    def _values(self) -> list[tuple[int, tuple[Spans, Value], list[str]]]:
        return [
            (place, (lesson.spans, value), ["used" if any(c.value == value for c, _ in lesson.conditions) else "spare"])
            for place, lesson in self.lessons.items()
            for value in lesson.values
        ]

    def _clauses(self, facts: Callable[[Clause, Condition], list[str]]) -> list[tuple[int, Clause, list[str]]]:
        return [(place, c, facts(c, each)) for place, lesson in self.lessons.items() for c, each in lesson.conditions]

    def _gaps(self) -> list[tuple[int, Gap, list[str]]]:
        return [
            (place, gap, list(lesson.logic))
            for place, lesson in self.lessons.items()
            for gap in pairwise(clause for clause, _ in lesson.conditions)
            if len(lesson.logic) == 1
        ]


def _fit(likeness: dict[tuple[Value, Condition], float], chosen: Iterable[Value], conditions: list[Condition]) -> float:
    found = [likeness[pair] for pair in zip(chosen, conditions, strict=True)]
    return sum(found) if all(found) else 0.0


def _field_facts(clause: Clause, condition: Condition) -> list[str]:
    api, period = condition.api, condition.period
    return [api, api + clause.value.kind, f"period {period}", api + period + " period"]


def _operator_facts(clause: Clause, condition: Condition) -> list[str]:
    operator, sign = condition.operator, "-" if condition.is_negative else "+"
    return [operator, sign, operator + sign, condition.api + sign]
