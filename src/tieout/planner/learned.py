"""What is learned from the built-in examples. It ships as arrays, which `scripts/train_planner.py` rebuilds."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from tieout.planner.composer import Composer, composer
from tieout.planner.learning.shelf import Shelf
from tieout.planner.nearest import Nearest
from tieout.planner.spans.lexicon import resource
from tieout.planner.stages.confidence import Calibration
from tieout.planner.stages.neighbours import Embedder


@dataclass(frozen=True, slots=True)
class Learned:
    composer: Composer
    nearest: Nearest
    calibration: Calibration


def _shipped() -> Shelf:
    with np.load(io.BytesIO(resource("examples.npz"))) as held:
        return Shelf({name: held[name] for name in held.files})


@cache
def shipped_learning() -> Learned:
    shelf = _shipped()
    return Learned(composer(), Nearest(shelf), Calibration(shelf, "confidence", tuple))


def with_embedders(embedders: Sequence[Embedder], folder: Path) -> Learned:
    """The examples are embedded once, and their vectors kept in `folder`."""
    path = folder / f"builtin-{composer().trained_on[:32]}.npz"
    shelf = Shelf.load(path) or _shipped()
    nearest = Nearest(shelf, embedders=embedders)
    if shelf.has_grown:
        shelf.save(path)
    return replace(shipped_learning(), nearest=nearest)
