"""The market as it could be seen on one date. Tools get nothing else, so none can look ahead."""

from bisect import bisect_right
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

import numpy as np

from tieout.market.directory import Directory, title
from tieout.market.releases import assumed_info, release_days
from tieout.market.statements import undated_holdings
from tieout.values.data import (
    Action,
    Article,
    BarColumn,
    Bars,
    Board,
    FiledFact,
    Floats,
    FundProfile,
    FundSnapshot,
    Observations,
    Quote,
    Reading,
    StatementLine,
)
from tieout.values.errors import NoDataError
from tieout.values.formats import show_day
from tieout.values.graph import FactSource
from tieout.values.instruments import Instrument, SeriesInfo
from tieout.values.periods import ONE_DAY
from tieout.values.transactions import Transaction

# Every filer reports one of these for each period, so together they give its calendar.
CALENDAR_TAGS = ("us-gaap:NetIncomeLoss", "us-gaap:ProfitLoss", "us-gaap:Revenues", "us-gaap:EarningsPerShareDiluted")


class View:
    """`backdated` says that the as-of date is in the past; `quotes` are the live ones that this run fetched."""

    def __init__(
        self, directory: Directory, as_of: date, *, backdated: bool = True, quotes: Mapping[str, Quote] | None = None
    ) -> None:
        self.as_of = as_of
        self.directory = directory
        self.quotes = dict(quotes or {})
        self.backdated = backdated
        self.graph: FactSource | None = None
        self.notes: dict[str, None] = {}
        """Of the stores that were done without."""
        self._reader = directory.reader
        self._cut = np.datetime64(as_of)
        self._bars: dict[str, Bars | None] = {}
        self._snapshots: dict[str, list[FundSnapshot]] = {}
        self._profiles: dict[str, FundProfile | None] = {}
        self._readings: dict[str, dict[str, list[Reading]]] = {}
        self._boards: dict[tuple[str, date | None], Board | None] = {}
        self._board_rows: dict[Board, dict[str, int]] = {}
        self._last_set: dict[str, None] = {}
        self.ranks: dict[Hashable, tuple[list[float], int]] = {}
        """The figures of a type's funds, and its size: kept so that a screen by rank computes them once."""
        self.books: dict[Hashable, Any] = {}
        """What has been worked out from transactions, filings or bars, kept so that a plan's calls share it."""

    def prefetch(self, instruments: Sequence[Instrument]) -> None:
        """Read a whole set in a few queries, not one for each."""
        if len(instruments) > 1:
            self._last_set = dict.fromkeys(each.symbol for each in instruments)
        if wanted := [each.symbol for each in instruments if each.symbol not in self._bars]:
            held = self._reader.bars(wanted)
            self._bars.update({symbol: self._visible(held.get(symbol)) for symbol in wanted})
        if funds := [each.symbol for each in instruments if each.kind == "fund" and each.symbol not in self._profiles]:
            snapshots, profiles = self._reader.snapshots(funds), self._reader.profiles(funds)
            for symbol in funds:
                self._snapshots[symbol] = [each for each in snapshots.get(symbol, []) if each.day <= self.as_of]
                self._profiles[symbol] = profiles.get(symbol)

    def _visible(self, bars: Bars | None) -> Bars | None:
        if bars is None:
            return None
        count = int(bars.days.searchsorted(self._cut, "right"))
        if not count:
            return None
        if count < len(bars.days):
            columns = {name: cells[:count] for name, cells in bars.columns.items()}
            bars = Bars(bars.symbol, bars.days[:count], columns, bars.basis, bars.parts, bars.close_has_dividends)
        quote = self.quotes.get(bars.symbol)
        if quote and "close" in bars.columns and bars.days[-1].item() < quote.time.date():
            return _with_quote(bars, quote)
        return bars

    def has_bars(self, instrument: Instrument) -> bool:
        if instrument.symbol not in self._bars:
            self.prefetch([instrument])
        return self._bars[instrument.symbol] is not None

    def bars(self, instrument: Instrument) -> Bars:
        if instrument.kind == "unlisted":
            raise NoDataError(f"I know of no listing for {instrument.name}, so it has no share price.")
        if not self.has_bars(instrument) or (bars := self._bars[instrument.symbol]) is None:
            what = "NAV history" if instrument.kind == "fund" else "prices"
            raise NoDataError(f"I have no {what} for {title(instrument)} up to {show_day(self.as_of)}.")
        return bars

    def board(self, market: str, last: date | None = None) -> Board | None:
        """The latest, or the latest up to a day. One taken during trading serves only on the day that it was taken."""
        if (market, last) not in self._boards:
            # Seoul may already be in tomorrow.
            board = self._reader.board(market, last or (self.as_of if self.backdated else date.max), self.as_of)
            while board and not board.final and (self.backdated or board.fetched < self.as_of):
                board = self._reader.board(market, board.day - ONE_DAY, self.as_of)
            self._boards[market, last] = board
        return self._boards[market, last]

    def board_rows(self, board: Board) -> dict[str, int]:
        if board not in self._board_rows:
            self._board_rows[board] = {symbol: row for row, symbol in enumerate(board.symbols)}
        return self._board_rows[board]

    def vintage(self, instrument: Instrument) -> Observations | None:
        return self._noted(self._reader.vintage(instrument.symbol, self.as_of))

    def _noted(self, series: Observations | None) -> Observations | None:
        if series and series.note:
            self.notes[series.note] = None
        return series

    def series(self, instrument: Instrument) -> tuple[Observations, SeriesInfo]:
        if vintage := self.vintage(instrument):
            return vintage, instrument.series or assumed_info(vintage.days)
        if held := self._noted(self._reader.series(instrument.symbol)):
            info = instrument.series or assumed_info(held.days)
            if count := int(release_days(held.days, info).searchsorted(self._cut, "right")):
                return replace(held, days=held.days[:count], values=held.values[:count]), info
        raise NoDataError(
            f"I have no observations of {title(instrument)} up to {show_day(self.as_of)}. "
            "Download its CSV from FRED and run `tieout import` on it."
        )

    def actions(self, symbol: str, kind: str) -> list[Action]:
        return [each for each in self._reader.actions(symbol) if each.kind == kind and each.day <= self.as_of]

    def facts(self, cik: int, tags: Sequence[str]) -> list[FiledFact]:
        return [fact for fact in self._reader.facts(cik, tags) if fact.filed <= self.as_of]

    def statements(self, instrument: Instrument) -> list[StatementLine]:
        return [line for line in self._reader.statements(instrument.symbol) if line.seen <= self.as_of]

    def has_filings(self, instrument: Instrument) -> bool:
        cik = instrument.cik
        return cik is not None and cik in self._reader.filers() and bool(self.facts(cik, CALENDAR_TAGS))

    def profile(self, instrument: Instrument) -> FundProfile | None:
        self.prefetch([instrument])
        return self._profiles.get(instrument.symbol)

    def snapshots(self, instrument: Instrument) -> list[FundSnapshot]:
        if instrument.symbol not in self._snapshots:
            self.prefetch([instrument])
        return self._snapshots.get(instrument.symbol, [])

    def readings(self, instrument: Instrument, item: str) -> list[Reading]:
        """Oldest first. Asked about one of a prefetched set, it reads the item for all of them."""
        known = self._readings.setdefault(item, {})
        if instrument.symbol not in known:
            symbols = list(self._last_set) if instrument.symbol in self._last_set else [instrument.symbol]
            held = self._reader.readings(item, symbols)
            known.update({symbol: self._published(held[symbol]) if symbol in held else [] for symbol in symbols})
        return known[instrument.symbol]

    def _published(self, readings: list[Reading]) -> list[Reading]:
        # A file that was imported again with its date no longer counts without one.
        dated = {each.origin.digest for each in readings if each.exact}
        kept = (each for each in readings if each.exact or each.origin.digest not in dated)
        return [each for each in kept if (each.published or self.as_of) <= self.as_of]

    def articles(self, terms: Sequence[Sequence[str]], first: date | None, last: date, limit: int) -> list[Article]:
        undated = not self.backdated and first is None
        return self._reader.articles(terms, first=first, last=min(last, self.as_of), undated=undated, limit=limit)

    def transactions(self) -> Sequence[Transaction]:
        held = self._reader.transactions()
        visible = held[: bisect_right(held, self.as_of, key=lambda each: each.day)]
        return (*visible, *more) if (more := undated_holdings(self._reader, visible, self.as_of)) else visible

    # The share basis is metadata: held prices already reflect later splits, so these are not cut.

    def basis_transactions(self) -> Sequence[Transaction]:
        return self._reader.transactions()

    def basis_splits(self, symbol: str) -> list[Action]:
        return [each for each in self._reader.actions(symbol) if each.kind == "split"]

    def basis_facts(self, cik: int, tags: Sequence[str]) -> list[FiledFact]:
        return self._reader.facts(cik, tags)


def _with_quote(bars: Bars, quote: Quote) -> Bars:
    """The quote as one more row, for this run only."""
    row: dict[BarColumn, float] = {"close": quote.price}
    if "adj_close" in bars.columns:
        # A download of that same day is already adjusted for a dividend that goes ex on it.
        factor = 1.0 if bars.basis >= quote.time.date() else bars.columns["adj_close"][-1] / bars.columns["close"][-1]
        row["adj_close"] = quote.price * factor
    columns: dict[BarColumn, Floats] = {
        name: np.append(cells, row.get(name, np.nan)) for name, cells in bars.columns.items()
    }
    return replace(bars, days=np.append(bars.days, np.datetime64(quote.time.date())), columns=columns)
