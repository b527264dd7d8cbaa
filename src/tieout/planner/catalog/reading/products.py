"""The products that a question names: name recall, with a focus and a reranker learned from the examples."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from tieout.market.recall.folding import fold
from tieout.market.recall.index import Match, Recall, Reranker
from tieout.planner.catalog.folder import Catalog, Example, products
from tieout.planner.catalog.reading.focus import Focus, Marked
from tieout.planner.catalog.reading.keywords import keywords
from tieout.planner.catalog.reading.spans import Stretch
from tieout.planner.learning.ranker import Choice, Ranker, softmax, spread
from tieout.planner.learning.shelf import Array, Shelf

_FLOOR = 0.03  # no character is ruled out
_LESSONS = 2000  # more teach the reranker little, and take long
_MOST = 8  # products in a question
_REACH = 8
_LEAST = 1.6  # characters that look like a name, for a second product
_ENOUGH = 100  # with fewer examples, recall's default weights do better than learned ones


@dataclass(frozen=True, slots=True)
class Named:
    """A product of the question."""

    candidates: dict[str, float]
    """Standard names and their chances, best first."""
    stretches: list[Stretch]
    evidence: float
    """About how many of its characters both look like a name and match."""

    @property
    def name(self) -> str:
        return next(iter(self.candidates))


def spellings(name: str) -> list[str]:
    words = keywords()
    found = [name]
    if house := max((house for house in words.houses if name.startswith(house)), key=len, default=None):
        found += [other + name.removeprefix(house) for other in words.houses[house]]
    for long, short in words.short.items():
        found = [each.replace(long, f" {short} {long}") for each in found]
    return found


class Products:
    def __init__(
        self, shelf: Shelf, catalog: Catalog, taught: Sequence[int], votes: Callable[[int], Mapping[str, float]]
    ) -> None:
        self._examples = catalog.examples
        self.tools = {name: tool for tool, file in catalog.lists.items() for name in catalog.names[file]}
        self._recall = Recall((name, spellings(name)) for name in self.tools)
        self._focus = Focus(shelf, catalog.names, lambda: list(map(self._marked, catalog.examples)))
        self._is_learned = len(catalog.examples) >= _ENOUGH
        self._ranker = Ranker(
            shelf, "names", lambda: self._choices(taught if self._is_learned else [], votes), trust=2.0
        )

    def find(
        self, question: str, votes: Mapping[str, float], own: int | None = None, *, plain: bool = False
    ) -> list[Named]:
        """In the question's order. `votes` is each intent's share, and `plain` leaves out the reranker."""
        focus = self._focused(question, own)
        rerank = None if plain else self._reranker(votes)
        accepted: list[Match] = []

        def accept(match: Match) -> bool:
            # The first is taken whatever it is. Another has to look like a name, and be one of the same list.
            measures = match.measures
            if accepted and not (
                self.tools[match.key] == self.tools[accepted[0].key]
                and measures.length > _LEAST
                and measures.unfocused < measures.length / 4
                and measures.from_start
                and len(accepted) < _MOST
            ):
                return False
            accepted.append(match)
            return True

        found: dict[str, Named] = {}
        for matches in self._recall.find_all(question, accept, focus=focus, rerank=rerank, least=_LEAST * 0.8):
            top = matches[0]
            chances = softmax(np.array([match.score for match in matches])).tolist()
            candidates = dict(zip([match.key for match in matches], chances, strict=True))
            # A name said again, perhaps shorter, is the same product.
            said = question[top.start : top.end]
            again = [n for n in found.values() if n.name == top.key or said in question[slice(*n.stretches[0])]]
            named = again[0] if again else found.setdefault(top.key, Named(candidates, [], top.measures.length))
            named.stretches.extend(self._stretches(question, top, focus))
        return list(found.values())

    def candidates(self, question: str, votes: Mapping[str, float]) -> list[Match]:
        """For the one product that the question names most clearly."""
        return self._recall.find(question, focus=self._focused(question, None), rerank=self._reranker(votes))

    def _reranker(self, votes: Mapping[str, float]) -> Reranker | None:
        if not self._ranker.is_trained:
            return None
        return lambda keys, table: self._ranker.scores(self._rows(keys, table, votes))

    def _focused(self, question: str, own: int | None) -> list[float]:
        if not self._is_learned:
            return _plain_focus(question)
        focus = [max(chance, _FLOOR) for chance in self._focus.of(question, own)]
        # Examples seldom name two products, so the model misses the second of "A and B".
        for found in islice(keywords().conjunctions.finditer(question), _MOST):
            start, end = found.span()
            if max(focus[max(start - 2, 0) : start], default=0) > 0.6:
                size = self._name_in(question[end : end + _REACH], at_start=True)
                focus[end : end + size] = [max(weight, 0.9) for weight in focus[end : end + size]]
            elif max(focus[end : end + 2], default=0) > 0.6:
                size = self._name_in(question[max(start - _REACH, 0) : start], at_start=False)
                focus[start - size : start] = [max(weight, 0.9) for weight in focus[start - size : start]]
        return focus

    def _name_in(self, text: str, *, at_start: bool) -> int:
        """The length of the name, or of its first half or more, with which a text starts or ends."""
        sizes = [
            match.end - match.start
            for match in self._recall.find(text)
            if (match.start == 0 if at_start else match.end == len(text))
            and match.measures.from_start
            and match.measures.length > max(1, match.measures.size / 2 - 0.5)
            and not match.measures.jumps
        ]
        return max(sizes, default=0)

    def stretches(self, example: Example) -> list[Stretch]:
        """Where an example names its products."""
        if not products(example.program):
            return []
        question, focus = example.question, self._focused(example.question, example.place)
        matches = [self._recall.locate(name, question, focus=focus) for name in products(example.program)]
        found = [match for match in matches if match and match.measures.length > 0.5]
        return [stretch for match in found for stretch in self._stretches(question, match, focus)]

    def _stretches(self, question: str, match: Match, focus: list[float]) -> list[Stretch]:
        """Widened over what looks like part of the name, and again wherever that is repeated."""
        start, end = match.start, match.end
        while self._is_learned and start and focus[start - 1] > 0.7:
            start -= 1
        while self._is_learned and end < len(focus) and focus[end] > 0.7:
            end += 1
        again = re.finditer(re.escape(question[start:end]), question) if end - start > 1 else ()
        return [(start, end), *(found.span() for found in again if found.start() != start)]

    def _rows(self, keys: Sequence[str], table: Array, votes: Mapping[str, float]) -> Array:
        shares = [votes.get(self.tools[key], 0.0) for key in keys]
        return np.column_stack([table, table[:, :6] - table[:, :6].max(axis=0), shares])

    def _marked(self, example: Example) -> Marked:
        question, marks = example.question, np.zeros(len(example.question), dtype=bool)
        for name in products(example.program):
            match = self._recall.locate(name, question, focus=_plain_focus(question))
            if match and not match.measures.single:
                said, at = question[match.start : match.end], -1
                while (at := question.find(said, at + 1)) >= 0:
                    marks[at : at + len(said)] = True
        return question, marks.tolist()

    def _choices(self, taught: Sequence[int], votes: Callable[[int], Mapping[str, float]]) -> Iterator[Choice]:
        for own in spread([own for own in taught if len(products(self._examples[own].program)) == 1], _LESSONS):
            example = self._examples[own]
            keys, table = self._recall.shortlist(example.question, focus=self._focused(example.question, own))
            if keys:
                yield self._rows(keys, table, votes(own)), [key in products(example.program) for key in keys]


def _plain_focus(question: str) -> list[float]:
    focus = [1.0] * len(question)
    for found in keywords().generic.finditer(fold(question)):
        focus[found.start() : found.end()] = [_FLOOR] * len(found[0])
    return focus
