"""The examples nearest to a question: they vote on its intent, and six are kept."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, Self

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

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
class Labelled:
    """A catalog's examples, in columns."""

    questions: Sequence[str]
    """As they were written, for embedders."""
    texts: Sequence[str]
    """With what should not count taken out, such as the amounts. A character is the unit of similarity."""
    intents: Sequence[str]


@dataclass(frozen=True, slots=True)
class Correction:
    pattern: re.Pattern[str]
    instead_of: list[str]
    intent: str

    @classmethod
    def listed(cls, rows: Sequence[Mapping[str, Any]]) -> list[Self]:
        return [cls(re.compile(row["pattern"]), row["instead_of"], row["intent"]) for row in rows]


@dataclass(frozen=True, slots=True)
class Nearness:
    votes: dict[str, float]
    """Each intent's share, the largest first."""
    similarities: list[Array]

    @property
    def voted(self) -> str:
        return next(iter(self.votes), "")


def snake(rankings: Sequence[Sequence[int]], count: int) -> list[int]:
    """The firsts in order, then the seconds in reverse, and so on, so that no ranking is favoured."""
    rounds = [picks[::-1] if turn % 2 else picks for turn, picks in enumerate(zip(*rankings, strict=False))]
    return list(dict.fromkeys(pick for picks in rounds for pick in picks))[:count]


def best(scores: Array, count: int) -> list[int]:
    """The places of the highest scores that are not minus infinity, highest first."""
    top = np.sort(np.argpartition(-scores, count)[:count]) if len(scores) > count else np.arange(len(scores))
    return [place for place in top[np.argsort(-scores[top], kind="stable")].tolist() if scores[place] > -np.inf]


class Neighbours:
    def __init__(
        self,
        shelf: Shelf,
        examples: Labelled,
        corrections: Sequence[Correction] = (),
        embedders: Sequence[Embedder] = (),
    ) -> None:
        if len(embedders) > len(_SIZES):
            raise InputError(f"At most {len(_SIZES)} embedders can vote.")
        self._examples, self._corrections, self._embedders = examples, corrections, embedders
        intents = np.array(examples.intents)
        self._having = {intent: intents == intent for intent in set(examples.intents)}
        self._dense = [self._embedded(shelf, embedder) for embedder in embedders]
        self._sparse = {sizes: self._indexed(shelf, sizes) for sizes in _SIZES[: len(_SIZES) - len(embedders)]}

    def _embedded(self, shelf: Shelf, embedder: Embedder) -> Array:
        questions = self._examples.questions
        return shelf.keep(f"embedded {embedder.name}", lambda: {"rows": _unit(embedder.embed(questions))})["rows"]

    def _indexed(self, shelf: Shelf, sizes: tuple[int, int]) -> Arrays:
        return shelf.keep(f"grams {sizes}", lambda: indexed([_bag(text, sizes) for text in self._examples.texts]))

    def near(
        self, question: str, text: str, own: int | None = None, allowed: Collection[str] | None = None
    ) -> Nearness:
        """`text` is in the form of the examples' texts. The example `own` and any intent not `allowed` have no say."""
        scorer = Levenshtein.normalized_similarity
        similarities: list[Array] = [process.cdist([text], self._examples.texts, scorer=scorer)[0]]
        for embedder, rows in zip(self._embedders, self._dense, strict=True):
            similarities.append(rows @ (_unit(embedder.embed([question]))[0] if own is None else rows[own]))
        similarities += [cosines(index, _bag(text, sizes)) for sizes, index in self._sparse.items()]
        others = [having for intent, having in self._having.items() if allowed is not None and intent not in allowed]
        barred = np.any(others, axis=0) if others else []
        votes: Counter[str] = Counter()
        for scores in similarities:
            if own is not None and len(scores) > 1:
                scores[own] = -np.inf
            scores[barred] = -np.inf
            votes.update(self._examples.intents[place] for place in best(scores, _VOTERS))
        return Nearness({intent: count / votes.total() for intent, count in votes.most_common()}, similarities)

    def corrected(self, intent: str, words: str) -> str:
        """The intent that keywords among `words` put in the voted one's place, if any."""
        for each in self._corrections:
            if intent in each.instead_of and each.pattern.search(words) and each.intent in self._having:
                return each.intent
        return intent

    def examples(self, nearness: Nearness, intent: str) -> list[int]:
        fitting = self._having.get(intent, False)
        return snake([best(np.where(fitting, s, -np.inf), _KEPT) for s in nearness.similarities[:3]], _KEPT)


def _bag(text: str, sizes: tuple[int, int]) -> Bag:
    return bag(grams(f"^{text}$", "", shortest=sizes[0], longest=sizes[1]))


def _unit(rows: Array) -> Array:
    scaled: Array = rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(min=1e-9)
    return scaled.astype(np.float32)
