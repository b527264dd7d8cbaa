"""Tuned adapters: where they are kept, how they are made, and how they join the vote."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

from tieout.llm.local import base as bases
from tieout.llm.local import require
from tieout.llm.local.adapters import adapters
from tieout.llm.local.lora import Recipe, Tuning, tune
from tieout.planner.catalog import Catalog
from tieout.team.panel import sets
from tieout.team.panel.variants import VARIANTS
from tieout.team.panel.voters import Voter, voters
from tieout.values.errors import InputError
from tieout.values.formats import listing
from tieout.values.models import Model

Progress = Callable[[str, int, int], None]
"""Is given the variant, the steps done and their total."""


@dataclass(frozen=True, slots=True)
class Trained:
    variant: str
    training_set: Path
    adapter: Path | None = None
    tuning: Tuning | None = None


def folder_of(home: Path, catalog: Catalog | None) -> Path:
    """A catalog's adapters go by its APIs, so they outlast a change to its examples or names."""
    key = hashlib.sha256(repr(sorted(catalog.apis)).encode()).hexdigest()[:16] if catalog else "builtin"
    return home / "adapters" / key


def panel(folder: Path, model: Model | None) -> list[Voter]:
    """Raises InputError if there is nobody to vote."""
    return voters(model, adapters(folder))


def train(
    pairs: Callable[[], Iterable[sets.Pair]],
    folder: Path,
    base: str | None,
    variants: Sequence[str],
    most: int | None,
    recipe: Recipe,
    progress: Progress | None,
) -> Iterator[Trained]:
    """Write each variant's set, and with a `base`, tune its adapter."""
    if unknown := [name for name in variants if name not in VARIANTS]:
        raise InputError(f"The variants are {listing(list(VARIANTS))}, not {unknown[0]!r}.")
    if most is not None and most < 2:
        raise InputError(f"--examples must be at least 2, not {most}.")
    if base:
        require("train")
        # The adapter names its base, and may be loaded from any working folder.
        base = str(path.resolve()) if (path := Path(base).expanduser()).is_dir() else base
    loaded = bases.load(base) if base else None
    try:
        paths = sets.write(islice(pairs(), most), folder / "sets", variants or list(VARIANTS))
        for name, path in paths.items():
            if loaded is None:
                yield Trained(name, path)
                continue
            report = partial(progress or _silent, name)
            yield Trained(name, path, folder / name, tune(loaded, sets.read(path), recipe, folder / name, report))
    except OSError as error:
        raise InputError(f"{folder} cannot be written: {error.strerror}.") from None


def _silent(variant: str, done: int, total: int) -> None:
    pass
