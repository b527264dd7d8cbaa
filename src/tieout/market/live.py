"""Brings held prices up to date from a live source, as far as a question needs."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import numpy as np

from tieout.market.catalog import catalog
from tieout.market.hours import hours_in
from tieout.market.splice import splice
from tieout.market.symbols import from_symbol
from tieout.values.data import Bars, Load, Part, Quote
from tieout.values.errors import ClashError, SourceError, StaleError, StoreError
from tieout.values.instruments import Instrument
from tieout.values.protocols import MarketReader, MarketStore, PriceSource

_KEEP = timedelta(minutes=1)
_WORKERS = 6
# Longer than any market's holidays.
_GAP = np.timedelta64(14, "D")


@dataclass(slots=True)
class Refreshed:
    quotes: dict[str, Quote] = field(default_factory=dict)
    """A quote's local date is a day after the as-of date where the exchange is already in tomorrow."""
    problems: dict[str, str] = field(default_factory=dict)
    """Why a symbol's held prices could not be brought up to date, in a sentence for the user."""
    unknown: set[str] = field(default_factory=set)
    """Symbols that the source does not know."""
    notes: list[str] = field(default_factory=list)
    """What was not fetched though nothing failed, as for want of an extra or a setting."""

    def add(self, other: "Refreshed") -> None:
        self.quotes |= other.quotes
        self.problems |= other.problems
        self.unknown |= other.unknown
        self.notes += other.notes


@dataclass(frozen=True, slots=True)
class _Outcome:
    quote: Quote | None = None
    problem: str = ""
    unknown: bool = False


class LivePrices:
    """Threads may share one. `now` gives the time in the user's own zone, whose date is "today"."""

    def __init__(self, store: MarketStore, source: PriceSource, now: Callable[[], datetime]) -> None:
        self._store = store
        self._source = source
        self._now = now
        self._locks: dict[str, threading.Lock] = {}
        self._recent: dict[str, tuple[datetime, _Outcome]] = {}

    def refresh(self, symbols: Sequence[str], as_of: date, needs: date | None) -> Refreshed:
        """Fetch the symbols whose held bars do not cover `needs` to `as_of`, and a quote if `as_of` is today.

        `needs` is None where only the latest price matters. Macro series, Chinese funds and unlisted companies
        are passed over. Take a new reader from the store afterwards.
        """
        market = self._store.market()
        series = market.series_symbols()
        wanted = [symbol for symbol in dict.fromkeys(symbols) if _is_traded(symbol) and symbol not in series]
        held = market.bars(wanted)
        current = {symbol for symbol in wanted if as_of >= self._today(symbol)}
        due = [symbol for symbol in wanted if symbol in current or not covers(held.get(symbol), needs, as_of)]
        refreshed = Refreshed()
        with ThreadPoolExecutor(_WORKERS) as pool:
            for symbol, outcome in zip(due, pool.map(self._recent_or_new, due), strict=True):
                if outcome.quote and symbol in current:
                    refreshed.quotes[symbol] = outcome.quote
                if outcome.problem:
                    refreshed.problems[symbol] = outcome.problem
                if outcome.unknown:
                    refreshed.unknown.add(symbol)
        return refreshed

    def update(self, symbol: str) -> None:
        """Fetch the symbol's history, whatever is held. Raises SourceError."""
        if _is_traded(symbol) and (problem := self._recent_or_new(symbol).problem):
            raise SourceError(problem)

    def search(self, text: str) -> list[Instrument]:
        """The source's best matches, best first; they may be mere look-alikes. Raises SourceError."""
        return [_completed(match) for match in self._source.search(text)]

    def _today(self, symbol: str) -> date:
        """A day is in the past only once it is over for both the user and the exchange."""
        now = self._now()
        return min(now.date(), now.astimezone(zone_of(symbol)).date())

    def _recent_or_new(self, symbol: str) -> _Outcome:
        with self._locks.setdefault(symbol, threading.Lock()):
            recent = self._recent.get(symbol)
            if recent is None or not timedelta(0) <= self._now() - recent[0] < _KEEP:
                outcome = self._fetch(symbol)
                recent = self._recent[symbol] = (self._now(), outcome)
            return recent[1]

    def _fetch(self, symbol: str) -> _Outcome:
        try:
            fetched = self._source.history(symbol)
            if fetched is None:
                return _Outcome(unknown=True)
            try:
                self._keep(symbol, fetched.load)
            except StaleError:
                self._keep(symbol, fetched.load)
        except SourceError as error:
            return _Outcome(problem=str(error))
        except (ClashError, StoreError) as error:
            # No quote either: it may be on another share basis than the prices that stay in the record.
            return _Outcome(problem=f"The live prices of {symbol} were not used. {error}")
        return _Outcome(fetched.quote)

    def _keep(self, symbol: str, load: Load) -> None:
        market = self._store.market()
        held = market.bars([symbol]).get(symbol)
        if held and not load.bars:
            raise SourceError(f"{load.origin.title} sent no daily prices for {symbol}.")
        bars = [_joined(held, load.bars[0], load, market)] if held else load.bars
        if held and _same(held, bars[0]):
            bars = []
        named = market.instruments([symbol]).get(symbol)
        instruments = [_completed(each) for each in load.instruments]
        # The source's formal name would displace the one that the user knows.
        if symbol in catalog() or (named and named.name):
            instruments = [replace(each, name="") for each in instruments]
        self._store.write(replace(load, instruments=instruments, bars=bars, based_on=market.revision))


def zone_of(symbol: str) -> ZoneInfo:
    """An unknown exchange is taken to be in New York: the day ends there after it has for nearly all of them."""
    return hours[0] if (hours := hours_in(_known(symbol).country)) else ZoneInfo("America/New_York")


def _known(symbol: str) -> Instrument:
    return catalog().get(symbol) or from_symbol(symbol)


def _is_traded(symbol: str) -> bool:
    return _known(symbol).kind not in ("series", "unlisted") and not symbol.endswith(".OF") and symbol[:1] != "~"


def _completed(instrument: Instrument) -> Instrument:
    known = _known(instrument.symbol)
    return replace(
        instrument, currency=instrument.currency or known.currency, country=instrument.country or known.country
    )


def _downloaded(part: Part) -> bool:
    return part.origin.url.startswith("http")


def covers(held: Bars | None, needs: date | None, as_of: date) -> bool:
    """Whether a download would add nothing from `needs` to `as_of`."""
    if held is None:
        return False
    # A download is the whole history as it stood on its basis day, so a day that it lacks had no trading.
    if _downloaded(held.parts[-1]) and held.basis > as_of:
        return True
    weekend = 0 if _known(held.symbol).kind == "crypto" else max(as_of.weekday() - 4, 0)
    first, last = np.datetime64(min(needs or as_of, as_of)), np.datetime64(as_of - timedelta(days=weekend))
    if held.days[-1] < last:
        return False
    if held.days[0] > first:
        return _downloaded(held.parts[0])
    start, stop = np.searchsorted(held.days, first, "right") - 1, np.searchsorted(held.days, last) + 1
    return not (np.diff(held.days[start:stop]) > _GAP).any()


def _joined(held: Bars, new: Bars, load: Load, market: MarketReader) -> Bars:
    # Each split and dividend restates a downloaded history, so the newer one stands alone, unless it is cut short.
    whole = new.days[-1] >= held.days[-1] and len(new.days) >= 0.9 * len(held.days)
    if whole and all(map(_downloaded, held.parts)):
        return new
    splits = {each.day: each for each in (*market.actions(new.symbol), *load.actions) if each.kind == "split"}
    return splice(held, new, [splits[day] for day in sorted(splits)])


def _same(held: Bars, new: Bars) -> bool:
    """Adjusted closes differ in their last digits between downloads, which is not worth another stored version."""
    return (
        held.basis == new.basis
        and np.array_equal(held.days, new.days)
        and held.columns.keys() == new.columns.keys()
        and all(np.allclose(held.columns[name], new.columns[name], 1e-5, 0, equal_nan=True) for name in new.columns)
    )
