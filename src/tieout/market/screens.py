"""What a screen of stocks can cover, given the boards that are held."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from tieout.market.fields import FIELDS
from tieout.market.fields.boards import CAVEATS, UNFINISHED, source_of
from tieout.market.needs import Screen, Use
from tieout.market.view import View
from tieout.values.data import Board
from tieout.values.figures import Note
from tieout.values.formats import show_day
from tieout.values.instruments import Instrument

TRAITS = ("kind", "country", "sector", "industry")
MARKETS = {"US": "US", "KR": "Korean", "CN": "Chinese"}


def fits(instrument: Instrument, universe: Mapping[str, Any]) -> bool:
    if "list" in universe and universe["list"] not in instrument.lists:
        return False
    return all(getattr(instrument, name) in universe[name].split(" or ") for name in TRAITS if name in universe)


@dataclass(slots=True)
class Coverage:
    quoted: list[Instrument] = field(default_factory=list)
    """The members for which a board has every field that the screen reads."""
    others: list[Instrument] = field(default_factory=list)
    """Those that a board lists, but that need their own history or filings."""
    notes: list[Note] = field(default_factory=list)


def coverage(view: View, screen: Screen) -> Coverage:
    found = Coverage()
    for market in MARKETS:
        sources = [_source(view, market, use) for use in screen.uses]
        served = [source for source in sources if source]
        if not (board := served[0][0] if served else view.board(market)):
            continue
        members = [each for each in view.directory.many(board.symbols) if fits(each, screen.universe)]
        (found.quoted if len(served) == len(sources) else found.others).extend(members)
        if members and (served or not sources):
            found.notes += [_described(board), *(CAVEATS[column] for _, column in served if column in CAVEATS)]
            found.notes += [] if board.final else [UNFINISHED]
    return found


def is_served(view: View, market: str, use: Use) -> bool:
    return _source(view, market, use) is not None


def _source(view: View, market: str, use: Use) -> tuple[Board, str] | None:
    own = FIELDS[use.field]
    return source_of(view, market, own, use.period, use.stat or own.stats[0]) if use.period else None


def _described(board: Board) -> Note:
    start = f"The {MARKETS[board.market]} snapshot is of {show_day(board.day)}, and holds"
    if board.listed == len(board.symbols):
        return Note(f"{start} all {board.listed:,} stocks that had a price.")
    return Note(f"{start} {len(board.symbols):,} common stocks, the largest of {board.listed:,} listings.")
