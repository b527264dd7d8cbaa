"""A small neural network that scores options from a row of measures each."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

import numpy as np

from tieout.planner.learning.shelf import Array, Arrays, Shelf

T = TypeVar("T")
Choice = tuple[Array, Sequence[bool]]
"""A row for each option, and which options are right."""

_MEMBERS, _HIDDEN = 3, 32
_BATCH, _EPOCHS, _LEAST_STEPS = 32, 10, 300
_LEAST_CHOICES = 60
_RATE, _DECAY = 0.005, 0.3


def spread(items: Sequence[T], most: int) -> list[T]:
    """At most so many, from all along."""
    count = min(len(items), most)
    return [items[place * len(items) // count] for place in range(count)]


def softmax(scores: Array) -> Array:
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares: Array = raised / raised.sum(axis=-1, keepdims=True)
    return shares


def sigmoid(scores: Array) -> Array:
    chances: Array = (1 + np.tanh(scores / 2)) / 2
    return chances


class Ranker:
    """Scores are log odds: between a choice's options, or of each by itself if `independent`.

    The first measure is a guess at the score. The network corrects `trust` times that, so in a case that is too rare to
    learn, the guess still has its say.
    """

    def __init__(
        self,
        shelf: Shelf,
        name: str,
        choices: Callable[[], Iterable[Choice]],
        *,
        independent: bool = False,
        trust: float = 0.0,
    ) -> None:
        self._held = shelf.keep(name, lambda: _learned(choices(), independent, trust))
        self._trust = trust
        self.is_trained = "mean" in self._held

    def scores(self, rows: Array) -> Array:
        """With too little to learn from, the first measure stands in."""
        if not self.is_trained:
            return rows[:, 0]
        held = self._held
        scaled = _scaled(rows, held["mean"], held["spread"])
        scores: Array = np.maximum(scaled @ held["inner"], 0) @ held["outer"] + scaled @ held["direct"]
        return scores + self._trust * rows[:, 0]


def _scaled(rows: Array, mean: Array, spread: Array) -> Array:
    scaled = np.ones((len(rows), len(mean) + 1), dtype=np.float32)
    scaled[:, :-1] = ((rows - mean) / spread).clip(-6, 6)
    return scaled


def _learned(given: Iterable[Choice], independent: bool, trust: float) -> Arrays:
    choices = [
        (rows.astype(np.float32), np.array(right, dtype=np.float32))
        for rows, right in given
        if len(right) and (independent or (any(right) and not all(right)))
    ]
    if len(choices) < _LEAST_CHOICES:
        return {"untrained": np.array(True)}
    every = np.concatenate([rows for rows, _ in choices])
    mean, spread = every.mean(axis=0), every.std(axis=0) + 0.01
    scaled = [(_scaled(rows, mean, spread), right, trust * rows[:, 0]) for rows, right in choices]
    inner, outer, direct = zip(*(_trained(scaled, independent, seed) for seed in range(_MEMBERS)), strict=True)
    # The mean of several networks is one wider network.
    return {
        "mean": mean,
        "spread": spread,
        "inner": np.hstack(inner),
        "outer": np.concatenate(outer) / _MEMBERS,
        "direct": np.mean(direct, axis=0),
    }


def _trained(choices: list[tuple[Array, Array, Array]], independent: bool, seed: int) -> list[Array]:
    """AdamW, with a rate that falls to nothing."""
    random = np.random.default_rng(seed)
    width = choices[0][0].shape[1]
    start = [random.normal(0, width**-0.5, (width, _HIDDEN)), random.normal(0, 0.05, _HIDDEN), np.zeros(width)]
    inner, outer, direct = weights = [each.astype(np.float32) for each in start]
    speeds, sizes = [np.zeros_like(each) for each in weights], [np.zeros_like(each) for each in weights]
    steps = max(_LEAST_STEPS, _EPOCHS * len(choices) // _BATCH)
    for step in range(1, steps + 1):
        batch = [choices[place] for place in random.integers(len(choices), size=_BATCH)]
        rows, right, guesses = (np.concatenate(each) for each in zip(*batch, strict=True))
        hidden = np.maximum(rows @ inner, 0)
        scores = hidden @ outer + rows @ direct + guesses
        errors = sigmoid(scores) - right if independent else _errors(scores, right, [len(each[1]) for each in batch])
        errors = errors.astype(np.float32) / _BATCH
        slopes = [rows.T @ (np.outer(errors, outer) * (hidden > 0)), errors @ hidden, errors @ rows]
        rate = _RATE * (1 - step / (steps + 1))
        for weight, slope, speed, size in zip(weights, slopes, speeds, sizes, strict=True):
            speed += 0.1 * (slope - speed)
            size += 0.01 * (slope**2 - size)
            weight -= rate * (speed / (np.sqrt(size / (1 - 0.99**step)) + 1e-6) + _DECAY * weight)
    return weights


def _errors(scores: Array, right: Array, counts: list[int]) -> Array:
    """The slope of minus the log of the chance of picking any right option."""
    starts = np.cumsum([0, *counts[:-1]])
    raised = np.exp((scores - np.repeat(np.maximum.reduceat(scores, starts), counts)).clip(min=-50))
    wanted = raised * right
    errors: Array = raised / np.repeat(np.add.reduceat(raised, starts), counts)
    errors -= wanted / np.repeat(np.add.reduceat(wanted, starts), counts)
    return errors
