"""The learned composer: it builds a plan from parts, so it is not held to the plans that the examples have."""

from collections.abc import Iterator, Sequence

from tieout.planner.catalog.folder import Catalog
from tieout.planner.catalog.lookups.composer import LookupComposer
from tieout.planner.catalog.proposals import Proposal
from tieout.planner.catalog.reading.reader import Reader, Reading
from tieout.planner.catalog.screens.composer import ScreenComposer
from tieout.planner.learning.shelf import Shelf


class Composer:
    name = "composer"

    def __init__(self, shelf: Shelf, catalog: Catalog, reader: Reader, taught: Sequence[int]) -> None:
        self._lookups = LookupComposer(shelf, catalog, reader, taught)
        self._screens = ScreenComposer(shelf, catalog, reader, taught)

    def propose(self, reading: Reading) -> Iterator[Proposal]:
        yield from self._lookups.propose(reading)
        yield from self._screens.propose(reading)
