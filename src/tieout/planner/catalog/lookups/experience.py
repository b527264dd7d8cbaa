"""What one look-up tool's examples suggest about a new question: a chance for each fact that a plan may have."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import Any

import numpy as np

from tieout.planner.catalog.folder import Catalog
from tieout.planner.catalog.learning.memory import Facts, Memory
from tieout.planner.catalog.learning.shelf import Array, Shelf
from tieout.planner.catalog.learning.vectors import Bag, bag, grams, words
from tieout.planner.catalog.lookups.drafting import shape
from tieout.planner.catalog.lookups.formulas import Amount, Draft, Formula, Look, Step, drafted
from tieout.planner.catalog.lookups.mentions import Mentions
from tieout.planner.catalog.lookups.terms import LEVELS, Teller
from tieout.planner.catalog.reading.reader import Reader
from tieout.planner.catalog.reading.spans import Spans


def _worded(spans: Spans) -> Bag:
    text, mentions = spans.masked(), Mentions(spans)
    marks = [*mentions.fields, *(each.name for each in mentions.periods), *_counts(spans, mentions)]
    return bag(grams(f"^{text}$", "all"), grams(_asked(text), "asked", weight=0.8), words(marks, 2.5))


def _outlined(spans: Spans) -> Bag:
    text = spans.masked(kinds=True)
    outline = "".join(mark for mark in text if mark in "#◷▣,")
    parts = [grams(f"^{text}$", "all"), grams(_asked(text), "asked"), grams(f"^{outline}$", "outline", 4, 0.7)]
    return bag(*parts, words(_counts(spans, Mentions(spans)), 2.5))


def _counts(spans: Spans, mentions: Mentions) -> list[str]:
    counts = [f"{len(mentions.fields)} fields", f"{len(mentions.periods)} periods", f"{len(spans.amounts)} amounts"]
    return [*counts, " ".join(counts)]


def _asked(text: str) -> str:
    """The last clause, which mostly says what is wanted."""
    text = text.rstrip("?。!")
    return text[max(min(text.rfind(","), len(text) - 8), len(text) - 20, 0) :]


_BAGS: dict[str, Callable[[Spans], Bag]] = {"worded": _worded, "outlined": _outlined}


@dataclass(frozen=True, slots=True)
class Hunch:
    """Of each level's facts: a row of estimates for each memory, then a row of counts."""

    levels: list[Array]
    shapes: list[Draft]
    """The likeliest, best first."""
    fielded: list[Draft]


class Experience:
    def __init__(self, shelf: Shelf, tool: str, catalog: Catalog, reader: Reader) -> None:
        self._reader = reader
        self._examples = [example for example in catalog.examples if example.intent == tool]
        places: list[int] = shelf.keep_json(f"{tool} drafted", lambda: list(self._drafts))
        self._rows = {place: row for row, place in enumerate(places)}
        self.is_empty = not places
        if self.is_empty:
            return
        self._memories = [Memory(shelf, f"{tool} {name}", partial(self._bags, of)) for name, of in _BAGS.items()]
        self.levels = [Facts(shelf, f"{tool} {name}", partial(self._level, n)) for n, name in enumerate(LEVELS)]
        self._shapes = [
            Facts(shelf, f"{tool} shapes {fields}", partial(self._shaped, fields)) for fields in (False, True)
        ]

    @cached_property
    def _drafts(self) -> dict[int, Draft]:
        found = {each.place: drafted(each.program, self._reader.spans(each.place)) for each in self._examples}
        return {place: draft for place, draft in found.items() if draft}

    @cached_property
    def _facts(self) -> list[list[set[str]]]:
        return [Teller(Mentions(self._reader.spans(p)).place).facts(draft) for p, draft in self._drafts.items()]

    def _bags(self, of: Callable[[Spans], Bag]) -> list[Bag]:
        return [of(self._reader.spans(place)) for place in self._drafts]

    def _level(self, level: int) -> list[list[str]]:
        return [sorted(each[level]) for each in self._facts]

    def _shaped(self, fields: bool) -> list[list[str]]:
        return [[_saved(shape(draft, fields=fields))] for draft in self._drafts.values()]

    def hunch(self, spans: Spans, own: int | None) -> Hunch:
        without = [self._rows[own]] if own in self._rows else []
        weights = [
            memory.weights_without(without)[0] if without else memory.weights(of(spans))
            for memory, of in zip(self._memories, _BAGS.values(), strict=True)
        ]
        levels = [np.array([*map(facts.estimate, weights), facts.counts(without)]) for facts in self.levels]
        best = []
        for facts, mean in zip(self._shapes, [(weights[0] + weights[1]) / 2, weights[0]], strict=True):
            counts = facts.counts(without)
            scores = facts.estimate(mean) + counts * 1e-4
            best.append([_loaded(facts.names[n]) for n in np.argsort(-scores)[:40].tolist() if counts[n]])
        return Hunch(levels, *best)


def _saved(draft: Draft) -> str:
    return json.dumps(draft, ensure_ascii=False)


@lru_cache(10_000)
def _loaded(text: str) -> Draft:
    def formula(held: Any) -> Formula:
        match held:
            case [str(sign), list(operands)]:
                return Step(sign, tuple(map(formula, operands)))
            case [str(kind), int(place)]:
                return Amount(kind, place)
        return held if isinstance(held, int) else Look(*held)

    return tuple(map(formula, json.loads(text)))
