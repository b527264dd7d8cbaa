"""What one look-up tool's examples suggest about a new question: a chance for each fact that a plan may have."""

from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

import numpy as np

from tieout.planner.catalog.folder import Catalog
from tieout.planner.catalog.lookups import terms
from tieout.planner.catalog.lookups.features import bags
from tieout.planner.catalog.lookups.formulas import Draft, Formula, drafted
from tieout.planner.catalog.lookups.mentions import Mentions
from tieout.planner.catalog.lookups.patterns import OPENNESS, Pattern, opened, pattern
from tieout.planner.catalog.reading.reader import Reader
from tieout.planner.learning.memory import Facts, Memory
from tieout.planner.learning.shelf import Array, Shelf
from tieout.planner.learning.vectors import Bag

_MEMORIES = 2
_WITH_FIELDS = 2  # the openness that keeps only a pattern's fields


@dataclass(frozen=True, slots=True)
class Hunch:
    table: Array
    """A column for each fact. Its rows: each memory's estimate, the highest for any part of the question, a count."""
    patterns: list[list[Pattern]]
    """For each openness, the likeliest first."""
    parts: list[list[Pattern]]
    """Where the question asks several things, the likeliest for each."""
    by_part: Array
    """A row of estimates for each of those things, or one for the whole question."""


class Experience:
    def __init__(self, shelf: Shelf, tool: str, catalog: Catalog, reader: Reader) -> None:
        self._reader = reader
        self._examples = [example for example in catalog.examples if example.intent == tool]
        places: list[int] = shelf.keep_json(f"{tool} drafted", lambda: list(self._drafts))
        self._rows = {place: row for row, place in enumerate(places)}
        self.is_empty = not places
        if self.is_empty:
            return
        self._memories = [Memory(shelf, f"{tool} memory {n}", partial(self._nth_bags, n)) for n in range(_MEMORIES)]
        self.facts = Facts(shelf, f"{tool} facts", lambda: [terms.facts(d, m.place) for m, d in self._drafts.values()])
        self._patterns = [
            Facts(shelf, f"{tool} patterns {n}", partial(self._nth_patterns, n)) for n in range(len(OPENNESS))
        ]
        self.fields = [name for owner, name in catalog.apis if owner == tool and name in self.facts.places]
        self.told = lru_cache(30_000)(self._told)

    @cached_property
    def _drafts(self) -> dict[int, tuple[Mentions, Draft]]:
        found = {each.place: Mentions(self._reader.spans(each.place)) for each in self._examples}
        drafts = {each.place: drafted(each.program, found[each.place].amounts) for each in self._examples}
        return {place: (found[place], draft) for place, draft in drafts.items() if draft}

    @cached_property
    def _bags(self) -> list[list[Bag]]:
        return [bags(mentions) for mentions, _ in self._drafts.values()]

    @cached_property
    def _opened(self) -> list[list[str]]:
        return [list(opened(draft, mentions)) for mentions, draft in self._drafts.values()]

    def _nth_bags(self, number: int) -> list[Bag]:
        return [each[number] for each in self._bags]

    def _nth_patterns(self, number: int) -> list[list[str]]:
        return [[each[number]] for each in self._opened]

    def _told(self, formula: Formula) -> tuple[list[list[int]], list[str]]:
        groups, wholes = terms.told(formula)
        return [self.facts.columns(group) for group in groups], wholes

    def hunch(self, mentions: Mentions, own: int | None) -> Hunch:
        without = [self._rows[own]] if own in self._rows else []
        if without:
            weights = [memory.weights_without(without)[0] for memory in self._memories]
        else:
            weights = [memory.weights(each) for memory, each in zip(self._memories, bags(mentions), strict=True)]
        parts = [self._memories[0].weights(bags(part)[0], without) for part in mentions.parts()]
        estimates = [self.facts.estimate(each) for each in weights]
        by_part = np.array([self.facts.estimate(each) for each in parts] or estimates[:1])
        mean = (weights[0] + weights[1]) / 2
        patterns = [
            _likeliest(facts, weights[0] if openness.field == "name" else mean, without, 2 * openness.patterns)
            for facts, openness in zip(self._patterns, OPENNESS, strict=True)
        ]
        table = np.array([*estimates, by_part.max(axis=0), self.facts.counts(without)])
        for_parts = [_likeliest(self._patterns[_WITH_FIELDS], each, without, 6) for each in parts]
        return Hunch(table, patterns, for_parts, by_part)


def _likeliest(facts: Facts, weights: Array, without: list[int], count: int) -> list[Pattern]:
    return list(map(pattern, facts.likeliest(weights, count, without)))
