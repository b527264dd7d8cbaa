"""Timing two things turn and turn about, and printing what came of it."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

HEADINGS = "| Work | tieout | Beside | Ratio | Target | Holds |\n|---|--:|--:|--:|--:|---|"


@dataclass(frozen=True)
class Row:
    """`most` bounds the ratio of the medians; with nothing beside it, tieout's own median."""

    work: str
    ours: Sequence[float]
    theirs: Sequence[float]
    most: float
    unit: str = "s"

    def __str__(self) -> str:
        own = median(self.ours)
        figure = own / median(self.theirs) if self.theirs else own
        ratio = f"{figure:.2f}" if figure > 0.1 else f"1/{1 / figure:.0f}"
        target = f"{self.most:g}" if self.most > 0.1 else f"1/{1 / self.most:.0f}"
        beside = [self._shown(self.theirs), ratio, target] if self.theirs else ["", "", self._shown([self.most])]
        return f"| {' | '.join([self.work, self._shown(self.ours), *beside, 'yes' if figure <= self.most else 'no'])} |"

    def _shown(self, values: Sequence[float]) -> str:
        """The median, then the least and the most."""
        scale, unit = (1000, "ms") if self.unit == "s" and median(values) < 1 else (1, self.unit)
        middle, least, most = (_short(scale * each) for each in (median(values), min(values), max(values)))
        return f"{middle} {unit}".strip() + (f" ({least}–{most})" if least != most else "")


def _short(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def in_turn(rounds: int, *works: Callable[[], object]) -> list[list[float]]:
    """Each one's times. They alternate, so that a busy moment slows all, after a round that is not counted."""
    times = [[seconds(work) for work in works] for _ in range(1 + rounds)]
    return [list(each) for each in zip(*times[1:], strict=True)]


def process(*arguments: str | Path, home: Path | None = None) -> tuple[float, float]:
    """The seconds and the peak megabytes of a new Python process."""
    settings = os.environ | ({"TIEOUT_HOME": str(home)} if home else {})
    # A child's peak starts at its parent's, so a small process stands between.
    command = [sys.executable, "-c", _MEASURED, sys.executable, *map(str, arguments)]
    done = subprocess.run(command, env=settings, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(command[3:])} failed:\n{done.stderr}")
    wall, peak = map(float, done.stdout.split())
    return wall, peak / (1024**2 if sys.platform == "darwin" else 1024)


_MEASURED = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
