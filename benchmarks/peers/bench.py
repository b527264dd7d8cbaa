"""The test data, and the data folders that several benchmarks share."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from benchmarks.peers.timing import process
from tieout import Desk

AS_OF = "2026-07-24"


@dataclass
class Bench:
    data: Path
    scratch: Path
    rounds: int
    """Of the jobs that take minutes."""
    notes: list[str] = field(default_factory=list)

    @property
    def a_shares(self) -> Path:
        return self.data / "desk/prices/cn/a_shares.csv.gz"

    @cached_property
    def home(self) -> Path:
        """The desk, imported and built."""
        if not (home := self.scratch / "desk").exists():
            process("-m", "tieout", "import", self.data / "desk", home=home)
            process("-m", "tieout", "build", "--offline", home=home)
        return home


def desk_at(home: Path | None) -> Desk:
    return Desk(home, offline=True, model=False)
