"""The examples nearest to a question: they vote on its intent, and six are kept."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from tieout.market.recall import fold
from tieout.planner.catalog.folder import Example
from tieout.planner.catalog.reading.keywords import keywords
from tieout.planner.learning.shelf import Array, Arrays, Shelf
from tieout.planner.learning.vectors import Bag, bag, cosines, grams, indexed
from tieout.values.errors import InputError

_VOTERS, _KEPT = 5, 6
_SIZES = [(1, 2), (2, 3), (1, 1)]  # the n-grams of each sparse similarity


class Embedder(Protocol):
    """A sentence embedder. Each takes the place of one sparse similarity, so up to three can join."""

    @property
    def name(self) -> str:
        """What is learned is cached under it."""

    def embed(self, texts: Sequence[str]) -> Array:
        """A row for each text."""


@dataclass(frozen=True, slots=True)
class Nearness:
    intent: str
    uncorrected: str
    votes: dict[str, float]
    """Each intent's share, before any correction."""
    similarities: list[Array]


def snake(rankings: Sequence[Sequence[int]], count: int) -> list[int]:
    """The firsts in order, then the seconds in reverse, and so on, so that no ranking is favoured."""
    rounds = [picks[::-1] if turn % 2 else picks for turn, picks in enumerate(zip(*rankings, strict=False))]
    return list(dict.fromkeys(pick for picks in rounds for pick in picks))[:count]


def best(scores: Array, count: int) -> list[int]:
    """The places of the highest scores that are not minus infinity, highest first."""
    top = np.sort(np.argpartition(-scores, count)[:count]) if len(scores) > count else np.arange(len(scores))
    return [place for place in top[np.argsort(-scores[top], kind="stable")].tolist() if scores[place] > -np.inf]


class Neighbours:
    def __init__(self, shelf: Shelf, examples: list[Example], embedders: Sequence[Embedder] = ()) -> None:
        if len(embedders) > len(_SIZES):
            raise InputError(f"At most {len(_SIZES)} embedders can vote.")
        self._examples, self._embedders = examples, embedders
        self._intents = np.array([example.intent for example in examples])
        self._texts = [_plain(example.question) for example in examples]
        self._dense = [self._embedded(shelf, embedder) for embedder in embedders]
        self._sparse = {sizes: self._indexed(shelf, sizes) for sizes in _SIZES[: len(_SIZES) - len(embedders)]}

    def _embedded(self, shelf: Shelf, embedder: Embedder) -> Array:
        questions = [example.question for example in self._examples]
        return shelf.keep(f"embedded {embedder.name}", lambda: {"rows": _unit(embedder.embed(questions))})["rows"]

    def _indexed(self, shelf: Shelf, sizes: tuple[int, int]) -> Arrays:
        return shelf.keep(f"grams {sizes}", lambda: indexed([_bag(text, sizes) for text in self._texts]))

    def near(self, question: str, own: int | None = None) -> Nearness:
        text = _plain(question)
        similarities: list[Array] = [process.cdist([text], self._texts, scorer=Levenshtein.normalized_similarity)[0]]
        for embedder, rows in zip(self._embedders, self._dense, strict=True):
            similarities.append(rows @ (_unit(embedder.embed([question]))[0] if own is None else rows[own]))
        similarities += [cosines(index, _bag(text, sizes)) for sizes, index in self._sparse.items()]
        votes: Counter[str] = Counter()
        for scores in similarities:
            if own is not None and len(scores) > 1:
                scores[own] = -np.inf
            votes.update(self._examples[place].intent for place in best(scores, _VOTERS))
        shares = {intent: count / votes.total() for intent, count in votes.most_common()}
        voted = next(iter(shares))
        return Nearness(self._corrected(text, voted), voted, shares, similarities)

    def _corrected(self, text: str, intent: str) -> str:
        for each in keywords().corrections:
            if intent in each.instead_of and each.pattern.search(text) and (self._intents == each.intent).any():
                return each.intent
        return intent

    def examples(self, nearness: Nearness, intent: str) -> list[int]:
        fitting = self._intents == intent
        return snake([best(np.where(fitting, s, -np.inf), _KEPT) for s in nearness.similarities[:3]], _KEPT)


def _plain(question: str) -> str:
    return re.sub(r"[0-9][0-9.]*", "0", fold(question))


def _bag(text: str, sizes: tuple[int, int]) -> Bag:
    return bag(grams(f"^{text}$", "", shortest=sizes[0], longest=sizes[1]))


def _unit(rows: Array) -> Array:
    scaled: Array = rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(min=1e-9)
    return scaled.astype(np.float32)
