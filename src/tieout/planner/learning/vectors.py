"""Sparse TF-IDF vectors of character n-grams, in an inverted index."""

import zlib
from collections.abc import Sequence

import numpy as np

from tieout.planner.learning.shelf import Array, Arrays

Bag = tuple[Array, Array]
"""Distinct hashed features, and a weight for each."""

_RARE = 24
_PRIME = np.uint64(0x9E3779B97F4A7C15)


def codes(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le", "replace"), dtype="<u4").astype(np.uint64)


def mixed(hashes: Array, more: Array) -> Array:
    hashes = (hashes ^ more) * _PRIME
    hashes ^= hashes >> np.uint64(29)
    return hashes


def grams(text: str, space: str, longest: int = 3, weight: float = 1.0, shortest: int = 1) -> Bag:
    """`space` keeps apart the same n-gram in two roles."""
    letters = codes(text)
    hashes = np.full(len(letters), zlib.crc32(space.encode()) << 24, dtype=np.uint64)
    found = []
    for size in range(1, longest + 1):
        hashes = mixed(hashes[: max(len(letters) - size + 1, 0)], letters[size - 1 :])
        if size >= shortest:
            found.append(hashes)
    joined = np.concatenate(found)
    return joined, np.full(len(joined), weight)


def words(found: Sequence[str], weight: float = 1.0) -> Bag:
    return np.array([zlib.crc32(word.encode()) for word in found], dtype=np.uint64), np.full(len(found), weight)


def bag(*parts: Bag) -> Bag:
    features, firsts = np.unique(np.concatenate([part[0] for part in parts]), return_index=True)
    return features, np.concatenate([part[1] for part in parts])[firsts]


def indexed(bags: Sequence[Bag], power: float = 1.0) -> Arrays:
    """`power` is how much rarity counts: below 1, common words keep their say."""
    rows = np.repeat(np.arange(len(bags), dtype=np.int32), [len(features) for features, _ in bags])
    features, weights = (np.concatenate(each) for each in zip(*bags, strict=True))
    known, columns, counts = np.unique(features, return_inverse=True, return_counts=True)
    idf = np.log(1 + len(bags) / counts) ** power
    weights = weights * idf[columns]
    weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
    order = np.argsort(columns, kind="stable")
    return {
        "features": known,
        "idf": idf.astype(np.float32),
        "starts": np.concatenate([[0], np.cumsum(counts)]),
        "rows": rows[order],
        "weights": weights[order].astype(np.float32),
        "size": np.array(len(bags)),
    }


def cosines(index: Arrays, query: Bag) -> Array:
    features, weights = query
    known, size = index["features"], int(index["size"])
    at = np.searchsorted(known, features).clip(max=len(known) - 1)
    seen = known[at] == features
    if not seen.any():
        return np.zeros(size)
    weights = weights * np.where(seen, index["idf"][at], index["idf"].max())
    weights, at = weights[seen] / np.linalg.norm(weights), at[seen]
    starts, ends = index["starts"][at], index["starts"][at + 1]
    spans = [slice(*span) for span in zip(starts.tolist(), ends.tolist(), strict=True)]
    rows, held = index["rows"], index["weights"]
    products = np.concatenate([held[span] for span in spans]) * np.repeat(weights, ends - starts)
    return np.bincount(np.concatenate([rows[span] for span in spans]), products, size)


def all_cosines(index: Arrays) -> Array:
    """Of each row with each. Common features go through one matrix product, and rare ones pair by pair."""
    size, starts, rows, weights = int(index["size"]), index["starts"], index["rows"], index["weights"]
    counts = np.diff(starts)
    is_common = counts > _RARE
    entries = np.repeat(is_common, counts)
    dense = np.zeros((size, is_common.sum()), dtype=np.float32)
    dense[rows[entries], np.repeat(np.arange(dense.shape[1]), counts[is_common])] = weights[entries]
    found: Array = dense @ dense.T
    for count in range(1, _RARE + 1):
        at = starts[:-1][counts == count, None] + np.arange(count)
        pairs = rows[at][:, :, None].astype(np.int64) * size + rows[at][:, None, :]
        np.add.at(found.ravel(), pairs.ravel(), (weights[at][:, :, None] * weights[at][:, None, :]).ravel())
    return found
