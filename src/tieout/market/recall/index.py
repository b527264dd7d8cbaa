"""The index: postings make a shortlist, four measures merge their candidates, and a reranker orders them."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tieout.market.recall.measures import DEFAULT_WEIGHTS, Gauge, Measures
from tieout.market.recall.symbols import Alphabet, Spelt

KEPT = 13
_BY_SHARED, _BY_COVERED, _BY_HEAD = 24, 12, 16  # the shortlist's three parts
_COMMON = 4000  # a longer posting list costs more than it tells
_MERGED = [Measures._fields.index(name) for name in ("subsequence", "substring", "covered", "edit")]
_WEIGHTS = np.array([DEFAULT_WEIGHTS.get(name, 0.0) for name in Measures._fields])
_SHIFT = 21  # the bits of a code point

_Measured = tuple[int, int, Measures]

Reranker = Callable[[Sequence[str], NDArray[np.float64]], NDArray[np.floating]]
"""Scores candidates from their keys and their rows of `Measures`."""


@dataclass(frozen=True, slots=True)
class Match:
    key: str
    start: int
    end: int
    """Where the question names it."""
    score: float
    measures: Measures


class Recall:
    """An index over (key, spellings). It always offers its nearest names: the caller judges if they are near enough."""

    def __init__(self, entries: Iterable[tuple[str, Iterable[str]]]) -> None:
        self._alphabet = Alphabet()
        self._keys: list[str] = []
        self._names: list[str] = []
        self._rows: dict[str, list[int]] = {}
        for key, spellings in entries:
            for name in filter(None, dict.fromkeys(map(self._alphabet.learn, spellings))):
                self._rows.setdefault(key, []).append(len(self._keys))
                self._keys.append(key)
                self._names.append(name)
        count = len(self._names)
        codes = _codes("".join(self._names))
        rows = np.repeat(np.arange(count), np.array([len(name) for name in self._names], dtype=np.int64))
        inside = rows[1:] == rows[:-1]
        grams = np.concatenate([codes, _pairs(codes)[inside]])
        entries_ = np.sort(grams << _SHIFT | np.concatenate([rows, rows[1:][inside]]))
        entries_ = entries_[np.diff(entries_, prepend=-1) != 0]
        self._postings = entries_ & (1 << _SHIFT) - 1
        self._grams, self._starts, self._counts = np.unique(entries_ >> _SHIFT, return_index=True, return_counts=True)
        # From 0 to 1, and never quite 0: in a short list, every symbol may be in every name.
        self._idf = np.log((count + 10) / self._counts) / math.log(count + 10)
        alone = self._grams < 1 << _SHIFT
        self._rarity = dict(zip(map(chr, self._grams[alone].tolist()), self._idf[alone].tolist(), strict=True))
        self._mass = np.bincount(rows, self._idf[np.searchsorted(self._grams, codes)], count)
        heads = [(ord(name[0]) + 1) << _SHIFT | ord(name[1]) if len(name) > 1 else ord(name) for name in self._names]
        self._heads = np.searchsorted(self._grams, np.array(heads, dtype=np.int64))

    def find(
        self, question: str, limit: int = KEPT, *, focus: Sequence[float] | None = None, rerank: Reranker | None = None
    ) -> list[Match]:
        """The best names, best first. `focus` says of each character how likely it is to be part of a name."""
        keys, found = self._candidates(question, focus)
        if not keys:
            return []
        table = _table(found)
        scores = rerank(keys, table) if rerank else table @ _WEIGHTS
        order = np.argsort(-scores, kind="stable").tolist()
        best = {keys[place]: place for place in reversed(order)}  # of each key's spellings
        # Each measure's own favourite is kept, whatever the reranker thinks of it.
        favourites = [order[at] for at in table[order][:, _MERGED].argmax(axis=0)]
        kept = list(dict.fromkeys(keys[place] for place in [order[0], *favourites, *order]))[:limit]
        return [
            Match(keys[place], found[place][0], found[place][1], float(scores[place]), found[place][2])
            for place in sorted((best[key] for key in kept), key=order.index)
        ]

    def find_all(
        self,
        question: str,
        accept: Callable[[Match], bool],
        *,
        focus: Sequence[float] | None = None,
        rerank: Reranker | None = None,
        least: float = 0.0,
    ) -> list[list[Match]]:
        """The candidates for each place that names something, in order, while `accept` takes the best.

        No further place is looked for once the focus that is left falls to `least`, not counting the faintest.
        """
        found: list[list[Match]] = []
        while (matches := self.find(question, focus=focus, rerank=rerank)) and accept(best := matches[0]):
            found.append([match for match in matches if match.start < best.end and best.start < match.end])
            question = question[: best.start] + " " * (best.end - best.start) + question[best.end :]
            if (
                focus
                and sum(
                    weight for weight, letter in zip(focus, question, strict=True) if letter != " " and weight > 0.1
                )
                <= least
            ):
                break
        return sorted(found, key=lambda matches: matches[0].start)

    def shortlist(
        self, question: str, *, focus: Sequence[float] | None = None
    ) -> tuple[list[str], NDArray[np.float64]]:
        """What a reranker is given, to learn one from."""
        keys, found = self._candidates(question, focus)
        return keys, _table(found)

    def locate(self, key: str, question: str, *, focus: Sequence[float] | None = None) -> Match | None:
        """Where a question names a key that it is known to mean."""
        gauge = self._gauge(question, focus)
        rows = [row for row in self._rows.get(key, []) if set(self._names[row]) & set(gauge.question.symbols)]
        matches = [
            Match(key, start, end, float(_WEIGHTS @ measures), measures)
            for start, end, measures in (self._measured(gauge, row) for row in rows)
        ]
        return max(matches, key=lambda match: match.score, default=None)

    def _candidates(self, question: str, focus: Sequence[float] | None) -> tuple[list[str], list[_Measured]]:
        gauge = self._gauge(question, focus)
        rows = self._nearest(gauge)
        return [self._keys[row] for row in rows], [self._measured(gauge, row) for row in rows]

    def _gauge(self, question: str, focus: Sequence[float] | None) -> Gauge:
        spelt = self._alphabet.spell(question)
        weights = [1.0 if focus is None else focus[start] for start, _ in spelt.places]
        return Gauge(spelt, weights, self._rarity, self._worth(spelt, weights))

    def _worth(self, spelt: Spelt, focus: list[float]) -> list[float]:
        # A word counts for more than a character, and a common symbol still counts.
        return [
            weight * (0.2 + self._rarity.get(symbol, 0.0)) * (1.5 if end - start > 3 else 1.0)
            for symbol, weight, (start, end) in zip(spelt.symbols, focus, spelt.places, strict=True)
        ]

    def _nearest(self, gauge: Gauge) -> list[int]:
        if not self._names or not gauge.focus:
            return []
        codes, focus = _codes(gauge.question.symbols), np.array(gauge.focus)
        grams = np.concatenate([codes, _pairs(codes)])
        weights = np.concatenate([focus, np.minimum(focus[1:], focus[:-1])])
        order = np.argsort(-weights, kind="stable")
        grams, firsts = np.unique(grams[order], return_index=True)
        weights = weights[order][firsts]
        at = np.searchsorted(self._grams, grams).clip(max=len(self._grams) - 1)
        known = (self._grams[at] == grams) & (weights >= weights.max() / 50)
        if (rare := known & (self._counts[at] <= _COMMON)).any():
            known = rare
        if not known.any():
            return []
        at, weights = at[known], weights[known]
        spans = zip(self._starts[at].tolist(), self._counts[at].tolist(), strict=True)
        rows = np.concatenate([self._postings[start : start + count] for start, count in spans])
        shared = np.bincount(rows, np.repeat(self._idf[at] * weights, self._counts[at]))
        rows = np.flatnonzero(shared > shared.max() / 4)
        shared, mass = shared[rows], self._mass[rows]
        # Of names that share as much, the shorter comes first.
        best = [_top(shared - mass / 100, _BY_SHARED), _top(shared / np.sqrt(mass), _BY_COVERED)]
        # A short name mostly starts as the standard one does, though the rest of it may be common words.
        heads = np.zeros(len(self._grams))
        heads[at] = weights
        best.append(_top(shared * (0.5 + heads[self._heads[rows]]) - mass / 100, _BY_HEAD))
        return sorted(set(rows[np.concatenate(best)].tolist()))

    def _measured(self, gauge: Gauge, row: int) -> _Measured:
        run = gauge.align(self._names[row])
        places = gauge.question.places
        return places[run[0][0]][0], places[run[-1][0]][1], gauge.measure(self._names[row], float(self._mass[row]), run)


def _table(found: list[_Measured]) -> NDArray[np.float64]:
    return np.array([measures for _, _, measures in found], dtype=np.float64)


def _codes(symbols: str) -> NDArray[np.int64]:
    return np.frombuffer(symbols.encode("utf-32-le"), dtype="<u4").astype(np.int64)


def _pairs(codes: NDArray[np.int64]) -> NDArray[np.int64]:
    return (codes[:-1] + 1) << _SHIFT | codes[1:]


def _top(scores: NDArray[np.floating], count: int) -> NDArray[np.intp]:
    return np.arange(len(scores)) if len(scores) <= count else np.argpartition(-scores, count)[:count]
