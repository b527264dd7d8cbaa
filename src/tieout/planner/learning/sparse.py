"""A log-linear model that scores options by the roles that they give to parts of a question.

It weighs each role against each word around the part, so it learns what dense measures cannot hold: that a fee after
"leaving out" goes unused, or which way round "A is how many times B" divides.
"""

import zlib
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from tieout.planner.learning.ranker import softmax
from tieout.planner.learning.shelf import Array, Arrays, Shelf
from tieout.planner.learning.vectors import mixed

_SIZE = 1 << 20
_FOLDS, _EPOCHS, _RATE = 8, 3, 0.1
_LEAST_LESSONS = 60


class Site(NamedTuple):
    """A part of a question."""

    context: Collection[str]
    roles: Sequence[Collection[str]]
    """Those that each option gives it."""


class Crossed(NamedTuple):
    """Each role at each site, crossed with the site's context."""

    features: Array
    sizes: Array
    """How many of the features belong to each role."""
    uses: Array
    """A row for each option, and a column for each role."""


def _hashed(words: Iterable[str]) -> Array:
    return np.array([zlib.crc32(word.encode()) for word in words], dtype=np.uint64)


def crossed(sites: Iterable[Site], options: int) -> Crossed:
    features, sizes, takers = [np.zeros(0, dtype=np.uint64)], [], []
    for context, roles in sites:
        given: dict[str, list[int]] = {}
        for option, own in enumerate(roles):
            for role in own:
                given.setdefault(role, []).append(option)
        # A role that every option gives cannot tell them apart.
        if telling := sorted(role for role in given if len(given[role]) < options):
            features.append(mixed(_hashed(telling)[:, None] << np.uint64(32), np.sort(_hashed(context))).ravel())
            sizes += [len(context)] * len(telling)
            takers += [given[role] for role in telling]
    uses = np.zeros((options, len(sizes)), dtype=np.float32)
    columns = np.repeat(np.arange(len(sizes)), np.array(list(map(len, takers)), dtype=np.int64))
    uses[[option for each in takers for option in each], columns] = 1
    counts = np.array(sizes, dtype=np.int64)
    uses *= counts**-0.25  # or a wordy site would drown the others
    return Crossed((np.concatenate(features) % np.uint64(_SIZE)).astype(np.int32), counts, uses)


Lessons = Mapping[int, tuple[Crossed, Sequence[bool]]]
"""By example: its options, and which are right."""


class SparseRanker:
    """One model for each fold of the examples, which has learned from the other folds."""

    def __init__(self, shelf: Shelf, name: str, lessons: Callable[[], Lessons]) -> None:
        self._weights = shelf.keep(name, lambda: _learned(lessons()))["weights"]

    def scores(self, options: Crossed, own: int | None = None) -> Array:
        """An example, given by its number, is scored by the one model that has not seen it."""
        if not len(self._weights) or not len(options.sizes):
            return np.zeros(len(options.uses))
        found = _scores(self._weights.take(options.features, axis=0).astype(np.float32), options)
        scores: Array = found.mean(axis=0) if own is None else found[own % _FOLDS]
        return scores


def _scores(weights: Array, options: Crossed) -> Array:
    """A row for each fold."""
    scores: Array = (options.uses @ np.add.reduceat(weights, np.cumsum(options.sizes) - options.sizes)).T
    return scores


def _learned(lessons: Lessons) -> Arrays:
    """By AdaGrad, all folds at once."""
    useful = [own for own, (each, right) in lessons.items() if any(right) and len(each.sizes)]
    if len(useful) < _LEAST_LESSONS:
        return {"weights": np.zeros((0, _FOLDS))}
    weights, squares = np.zeros((_SIZE, _FOLDS), dtype=np.float32), np.full((_SIZE, _FOLDS), 0.05, dtype=np.float32)
    random = np.random.default_rng(0)
    for own in np.concatenate([random.permutation(useful) for _ in range(_EPOCHS)]).tolist():
        options, right = lessons[own]
        held = weights.take(options.features, axis=0)
        scores = _scores(held, options)
        errors = softmax(scores) - softmax(np.where(right, scores, -np.inf))
        errors[own % _FOLDS] = 0
        slopes = np.repeat((errors @ options.uses).T, options.sizes, axis=0)
        squares[options.features] = summed = squares.take(options.features, axis=0) + slopes**2
        weights[options.features] = held - _RATE * slopes / np.sqrt(summed)
    return {"weights": weights.astype(np.float16)}
