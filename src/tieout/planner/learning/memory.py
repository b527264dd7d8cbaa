"""Kernel ridge regression: how much each example should count toward any fact about a new question.

One matrix inverse serves every label at once, and gives exact leave-one-out predictions for the examples themselves.
The rankers learn from those, so they see scores as uncertain as a new question's.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import repeat

import numpy as np

from tieout.planner.learning.shelf import Array, Arrays, Shelf
from tieout.planner.learning.vectors import Bag, all_cosines, cosines, indexed

_RIDGE = 0.18
_RARITY = 0.5
_BIAS = 0.05
_FOLDS = 16


def _kernel(cosine: Array) -> Array:
    square = cosine * cosine
    kernel: Array = 0.15 * cosine + square * (0.45 + 0.4 * square) + _BIAS
    return kernel


class Memory:
    def __init__(self, shelf: Shelf, name: str, bags: Callable[[], Sequence[Bag]]) -> None:
        self._held = shelf.keep(name, lambda: _learned(bags()))

    def weights(self, query: Bag, without: Sequence[int] = ()) -> Array:
        """As if the rows `without` had not been learned."""
        inverse, cosine = self._held["inverse"], cosines(self._held, query)
        for place, row in enumerate(without):
            if cosine[row] > 1 - 1e-5:  # the query is that row, which spares a pass over the whole matrix
                own: Array = self.weights_without(without)[place]
                return own
        weights: Array = inverse @ _kernel(cosine).astype(np.float32)
        return weights + weights[list(without)] @ self.weights_without(without, keep=True) if without else weights

    def weights_without(self, rows: Sequence[int], *, keep: bool = False) -> Array:
        """For each of these rows, its weights had none of them been learned."""
        block = self._held["inverse"][list(rows)]
        weights: Array = -np.linalg.solve(block[:, rows], block)
        if not keep:
            weights[:, rows] = 0
        return weights


def _learned(bags: Sequence[Bag]) -> Arrays:
    index = indexed(bags, _RARITY)
    gram = _kernel(all_cosines(index))
    gram[np.diag_indices_from(gram)] += _RIDGE
    return index | {"inverse": np.linalg.inv(gram).astype(np.float32)}


class Facts:
    """Which facts hold of each example. With a memory's weights, it estimates each from about 0 to 1."""

    def __init__(self, shelf: Shelf, name: str, facts: Callable[[], Iterable[Iterable[str]]]) -> None:
        held = shelf.keep_json(name, lambda: _numbered(facts()))
        self.names: list[str] = held["names"]
        self.places = {fact: place for place, fact in enumerate(self.names)}
        self._held: list[list[int]] = held["rows"]
        self._rows = np.repeat(np.arange(len(self._held)), [len(row) for row in self._held])
        self._columns = np.array([column for row in held["rows"] for column in row], dtype=np.int64)
        folds = np.arange(len(self._held)) % _FOLDS
        self._by_fold = np.array([self.estimate(folds == fold) for fold in range(_FOLDS)], dtype=np.float32)
        self._totals = self._by_fold.sum(axis=0)

    def estimate(self, weights: Array) -> Array:
        """In the order of `names`, and then a 0 for any fact that no example has."""
        return np.bincount(self._columns, weights[self._rows], len(self.names) + 1)

    def counts(self, without: Sequence[int] = ()) -> Array:
        """Whole folds are left out. Were it one row, a count that is one short would tell a ranker that row's facts."""
        counts: Array = self._totals - sum(self._by_fold[fold] for fold in {row % _FOLDS for row in without})
        return counts

    def likeliest(self, weights: Array, count: int, without: Sequence[int] = ()) -> list[str]:
        """Of those that some example has, besides the rows `without`."""
        order = np.argsort(-self.estimate(weights) - self.counts(without) * 1e-4)[:count]
        others = self._totals.copy()
        for row in without:
            others[self._held[row]] -= 1
        return [self.names[place] for place in order[others[order] > 0].tolist()]

    def columns(self, facts: Iterable[str]) -> list[int]:
        return list(map(self.places.get, facts, repeat(-1)))


def _numbered(facts: Iterable[Iterable[str]]) -> dict[str, object]:
    places: dict[str, int] = {}
    rows = [[places.setdefault(fact, len(places)) for fact in dict.fromkeys(row)] for row in facts]
    return {"names": list(places), "rows": rows}
