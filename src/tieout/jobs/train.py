"""Puts a run of `train` together."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from tieout import tuning
from tieout.llm.local.lora import Recipe
from tieout.planner.catalog import read_catalog
from tieout.planner.planner import Planner
from tieout.team.panel import sets
from tieout.wiring import Wiring


def train(
    parts: Wiring,
    base: str | None,
    catalog: str | Path | None,
    variants: Sequence[str],
    examples: int | None,
    progress: tuning.Progress | None,
    recipe: Mapping[str, Any],
) -> list[tuning.Trained]:
    own = read_catalog(Path(catalog).expanduser()) if catalog else None

    def pairs() -> Iterable[sets.Pair]:
        if own:
            return sets.of_catalog(parts.catalog(own))
        # With no live search: the examples name companies that do not exist.
        planner = Planner(parts.name_index(), parts.directory())
        return sets.of_builtin(planner, parts.record.lessons.all(), parts.day(None))

    parts.panels.clear()
    folder = tuning.folder_of(parts.folder, own)
    return list(tuning.train(pairs, folder, base, variants, examples, Recipe(**recipe), progress))
