"""Which characters of a question are part of a product's name: a logistic model of the characters around each."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from tieout.market.recall.folding import fold
from tieout.planner.learning.ranker import sigmoid
from tieout.planner.learning.shelf import Array, Arrays, Shelf
from tieout.planner.learning.vectors import codes, mixed

_SIZE = 1 << 19
_FOLDS, _EPOCHS, _BATCH, _RATE = 4, 4, 512, 0.15
_REACH = 4
_WINDOWS = [(at, size) for size in (1, 2, 3) for at in range(-_REACH, _REACH + 2 - size) if size < 3 or -3 <= at <= 1]
_ONE_DIGIT = str.maketrans("123456789", "000000000")

Marked = tuple[str, Sequence[bool]]
"""A question, and which of its characters name a product."""


class Focus:
    def __init__(self, shelf: Shelf, names: Mapping[str, list[str]], marked: Callable[[], list[Marked]]) -> None:
        self._pairs: dict[str, int] = shelf.keep_json("name pairs", lambda: _pairs(names))
        self._weights = shelf.keep("focus", lambda: self._learned(marked()))["weights"]

    def of(self, question: str, own: int | None = None) -> list[float]:
        """An example, given by its number, is read by the one model that has not seen it."""
        scores = self._weights[:, self._features(question)].sum(axis=2)
        chances: list[float] = sigmoid(scores.mean(axis=0) if own is None else scores[own % _FOLDS]).tolist()
        return chances

    def _features(self, question: str) -> Array:
        count, text = len(question), " " * _REACH + fold(question) + " " * (_REACH + 1)
        letters = codes(text.translate(_ONE_DIGIT))
        listed = np.array([self._pairs.get(text[at : at + 2], 0) for at in range(len(text))], dtype=np.uint64)

        def window(values: Array, at: int, size: int) -> list[Array]:
            return [values[_REACH + step : _REACH + step + count] for step in range(at, at + size)]

        groups = [window(letters, at, size) for at, size in _WINDOWS]
        groups += [
            window(listed, at, size) for at, size in [(-2, 1), (-1, 1), (0, 1), (1, 1), (-1, 2), (-2, 2), (0, 2)]
        ]
        groups += [
            window(letters, at, 1) + window(listed, pair, 1) for at, pair in [(-1, 0), (1, -1), (-2, -1), (2, 0)]
        ]
        columns = []
        for number, group in enumerate(groups, 1):
            hashes = np.full(count, number << 32, dtype=np.uint64)
            for values in group:
                hashes = mixed(hashes, values)
            columns.append(hashes)
        return (np.stack(columns, axis=1) % np.uint64(_SIZE)).astype(np.int32)

    def _learned(self, marked: list[Marked]) -> Arrays:
        features = np.concatenate([self._features(question) for question, _ in marked])
        right = np.concatenate([marks for _, marks in marked]).astype(np.float32)
        folds = np.repeat(np.arange(len(marked)) % _FOLDS, [len(question) for question, _ in marked])
        weights = np.zeros((_FOLDS, _SIZE), dtype=np.float32)
        for fold_, held in enumerate(weights):  # by AdaGrad
            random, sizes = np.random.default_rng(fold_), np.full(_SIZE, 0.1, dtype=np.float32)
            rows = np.concatenate([random.permutation(np.flatnonzero(folds != fold_)) for _ in range(_EPOCHS)])
            for start in range(0, len(rows), _BATCH):
                batch = rows[start : start + _BATCH]
                errors = sigmoid(held[features[batch]].sum(axis=1)) - right[batch]
                touched, errors = features[batch].ravel(), np.repeat(errors, features.shape[1])
                np.add.at(sizes, touched, errors**2)
                np.subtract.at(held, touched, _RATE * errors / np.sqrt(sizes[touched]))
        return {"weights": weights}


def _pairs(names: Mapping[str, list[str]]) -> dict[str, int]:
    """For each pair of characters, a code for whether it starts a name in each list, and how often it is in one."""
    found: Counter[str] = Counter()
    for listed in names.values():
        folded = list(map(fold, listed))
        starts = {name[:2] for name in folded}
        counts = Counter(name[at : at + 2] for name in folded for at in range(len(name) - 1))
        found = Counter({pair: code * 8 for pair, code in found.items()})
        found.update({pair: 1 + (count > 3) + (count > 50) + 4 * (pair in starts) for pair, count in counts.items()})
    return found
