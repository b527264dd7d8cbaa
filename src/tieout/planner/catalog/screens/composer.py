"""Composes screens: finds the values, reads a condition from the clause around each, and joins them."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import TypeVar

import numpy as np

from tieout.planner.catalog.folder import LOGIC, Catalog
from tieout.planner.catalog.proposals import Proposal
from tieout.planner.catalog.reading.reader import Reader, Reading
from tieout.planner.catalog.reading.spans import Spans
from tieout.planner.catalog.screens import measures
from tieout.planner.catalog.screens.experience import Condition, Experience, Lesson
from tieout.planner.catalog.screens.values import MOST_VALUES, Clause, Value, clauses, values
from tieout.planner.learning.ranker import Choice, Ranker, sigmoid, softmax, spread
from tieout.planner.learning.shelf import Array, Shelf
from tieout.plans.afac.program import ApiCall, Link, Program

T = TypeVar("T")
Chances = list[tuple[T, float]]
_BEAM = 4
_LESSONS = 700  # of each tool


class ScreenComposer:
    def __init__(self, shelf: Shelf, catalog: Catalog, reader: Reader, taught: Sequence[int]) -> None:
        self._catalog, self._taught = catalog, frozenset(taught)
        self._experience = {tool: Experience(shelf, tool, catalog, reader) for tool in sorted(catalog.screens)}
        self._values = Ranker(shelf, "values", self._choices(self._value_choices), independent=True, trust=0.5)
        self._fields = Ranker(shelf, "fields", self._choices(self._field_choices), trust=0.3)
        self._periods = Ranker(shelf, "periods", self._choices(self._period_choices), trust=0.8)
        self._operators = Ranker(shelf, "operators", self._choices(self._operator_choices), trust=0.8)
        self._logic = Ranker(shelf, "logic", self._choices(self._logic_choices), trust=0.6)

    def propose(self, reading: Reading) -> Iterator[Proposal]:
        if not (experience := self._experience.get(reading.intent)):
            return
        if not 0 < len(found := values(reading.spans, experience.words)) <= MOST_VALUES:
            return
        chances = sigmoid(self._values.scores(_value_rows(experience, reading.spans, found, reading.own))).tolist()
        kept = [value for value, chance in zip(found, chances, strict=True) if chance >= min(0.5, max(chances))]
        sure = math.prod(chance if value in kept else 1 - chance for value, chance in zip(found, chances, strict=True))
        parts = clauses(reading.spans, kept)
        conditions = _joint([self._conditions(experience, clause, reading.own) for clause in parts])
        gaps = [measures.logic_rows(gap, experience.logic.about(gap, reading.own)) for gap in pairwise(parts)]
        joins = _joint([_ranked(self._logic, *gap) for gap in gaps])
        for chosen, chance in conditions:
            for signs, other in joins[:2]:
                yield Proposal(self._built(reading.intent, chosen, signs), sure * chance * other)

    def _conditions(self, experience: Experience, clause: Clause, own: int | None) -> Chances[Condition]:
        worded, compared = experience.fields.about(clause, own), experience.operators.about(clause, own)
        found = []
        for api, chance in _ranked(self._fields, *measures.field_rows(clause, experience.apis, worded))[:2]:
            periods = [("", 1.0)]
            if api.takes_period:
                periods = _ranked(self._periods, *measures.period_rows(clause, api, self._catalog, worded))
            operators = _ranked(self._operators, *measures.operator_rows(clause, api, self._catalog, compared))
            found += [
                (Condition(api.name, operator, clause.value.operand(negated=is_negative), period), chance * one * other)
                for period, one in periods
                for (operator, is_negative), other in operators
            ]
        return found

    def _built(self, tool: str, conditions: Sequence[Condition], signs: Sequence[str]) -> Program:
        """ "And" binds more tightly than "or"."""
        calls = [ApiCall(tool, c.api, (c.operator, c.operand, *([c.period] if c.period else []))) for c in conditions]

        def joined(sign: str, first: Link, second: Link) -> Link:
            api = next(name for name, each in LOGIC.items() if each == sign)
            calls.append(ApiCall(self._catalog.tool_of(api) or "", api, (first, second)))
            return Link(len(calls) - 1)

        groups = [Link(0)]
        for place, sign in enumerate(signs, 1):
            groups.append(joined(sign, groups.pop(), Link(place)) if sign == "&" else Link(place))
        result = groups[0]
        for group in groups[1:]:
            result = joined("|", result, group)
        return Program(tuple(calls), (result,))

    # Learning

    def _choices(self, of: Callable[[Experience, Lesson, int], Iterator[Choice]]) -> Callable[[], Iterator[Choice]]:
        return lambda: (
            choice
            for experience in self._experience.values()
            for own, lesson in spread(
                [each for each in experience.lessons.items() if each[0] in self._taught], _LESSONS
            )
            for choice in of(experience, lesson, own)
        )

    def _value_choices(self, experience: Experience, lesson: Lesson, own: int) -> Iterator[Choice]:
        used = [clause.value for clause, _ in lesson.conditions]
        yield _value_rows(experience, lesson.spans, lesson.values, own), [each in used for each in lesson.values]

    def _field_choices(self, experience: Experience, lesson: Lesson, own: int) -> Iterator[Choice]:
        for clause, wanted in lesson.conditions:
            options, rows = measures.field_rows(clause, experience.apis, experience.fields.about(clause, own))
            yield rows, [api.name == wanted.api for api in options]

    def _period_choices(self, experience: Experience, lesson: Lesson, own: int) -> Iterator[Choice]:
        for clause, wanted in lesson.conditions:
            for api in (api for api in experience.apis if api.name == wanted.api and api.takes_period):
                options, rows = measures.period_rows(clause, api, self._catalog, experience.fields.about(clause, own))
                yield rows, [period == wanted.period for period in options]

    def _operator_choices(self, experience: Experience, lesson: Lesson, own: int) -> Iterator[Choice]:
        for clause, wanted in lesson.conditions:
            for api in (api for api in experience.apis if api.name == wanted.api):
                estimates = experience.operators.about(clause, own)
                options, rows = measures.operator_rows(clause, api, self._catalog, estimates)
                yield rows, [option == (wanted.operator, wanted.is_negative) for option in options]

    def _logic_choices(self, experience: Experience, lesson: Lesson, own: int) -> Iterator[Choice]:
        for gap in pairwise(clause for clause, _ in lesson.conditions):
            options, rows = measures.logic_rows(gap, experience.logic.about(gap, own))
            yield rows, [sign in lesson.logic for sign in options]


def _value_rows(experience: Experience, spans: Spans, found: list[Value], own: int | None) -> Array:
    rows = [measures.value_row(spans, value, found, experience.values.about((spans, value), own)) for value in found]
    return np.array(rows, dtype=float)


def _ranked(ranker: Ranker, options: list[T], rows: Array) -> Chances[T]:
    chances = softmax(ranker.scores(rows)).tolist() if options else []
    return sorted(zip(options, chances, strict=True), key=lambda each: -each[1])[:_BEAM]


def _joint(parts: list[Chances[T]]) -> Chances[tuple[T, ...]]:
    """The likeliest ways to take one option of each part."""
    beam: Chances[tuple[T, ...]] = [((), 1.0)]
    for options in parts:
        grown = [((*chosen, option), chance * other) for chosen, chance in beam for option, other in options]
        beam = sorted(grown, key=lambda each: -each[1])[:_BEAM]
    return beam
