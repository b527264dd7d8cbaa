"""Turns signs of being right into a chance, by logistic regression."""

import math
from collections.abc import Callable, Iterable

import numpy as np

from tieout.planner.learning.ranker import sigmoid
from tieout.planner.learning.shelf import Array, Arrays, Shelf

UNSURE = "That can be read in several ways. Which figures do you want, and for when?"
_PULL = 2.0


def log_odds(share: float) -> float:
    share = min(max(share, 0.01), 0.99)
    return math.log(share / (1 - share))


class Calibration:
    """The first sign is a guess at the log odds. With few trials the fit stays near it, and with none it is it."""

    def __init__(self, shelf: Shelf, name: str, trials: Callable[[], Iterable[tuple[Array, bool]]]) -> None:
        self._shift = shelf.keep(name, lambda: _fitted(list(trials())))["shift"]

    def chance(self, signs: Array) -> float:
        return float(sigmoid(signs[0] + (np.append(signs, 1) @ self._shift if len(self._shift) else 0)))


def _fitted(trials: list[tuple[Array, bool]]) -> Arrays:
    if not trials:
        return {"shift": np.zeros(0)}
    rows, right = np.array([np.append(signs, 1) for signs, _ in trials]), np.array([ok for _, ok in trials])
    shift = np.zeros(rows.shape[1])
    # The curvature is at most this, so each step is safe.
    step = np.linalg.inv(rows.T @ rows / 4 + _PULL * np.eye(len(shift)))
    for _ in range(200):
        shift -= step @ (rows.T @ (sigmoid(rows[:, 0] + rows @ shift) - right) + _PULL * shift)
    return {"shift": shift}
