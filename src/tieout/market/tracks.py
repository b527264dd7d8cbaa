"""A dated run of numbers, and how a period picks its rows."""

from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from tieout.market.directory import title
from tieout.market.releases import MONTHS_PER
from tieout.market.view import View
from tieout.values.data import BarColumn, Days, Floats, Origin, Part, Quote
from tieout.values.errors import NoDataError
from tieout.values.figures import Dataset, Note, Rows
from tieout.values.formats import exact, show_day
from tieout.values.instruments import Frequency, Instrument
from tieout.values.periods import Grain, Period, Window, add_months, bounds, name_of
from tieout.values.units import FRACTION, NUMBER, Unit, money

STALE_AFTER = 5
"""Trading days."""
# How old the latest release of a slower series can be, in days from its period's start, before one is overdue.
OVERDUE: dict[Frequency, int] = {"weekly": 21, "monthly": 110, "quarterly": 250, "annual": 900}
GRAINS: dict[Frequency, Grain] = {"monthly": "month", "quarterly": "quarter", "annual": "year"}


@dataclass(frozen=True, slots=True)
class Track:
    instrument: Instrument
    name: str
    days: Days
    values: Floats
    unit: Unit
    dataset: Dataset
    columns: tuple[str, ...]
    parts: tuple[Part, ...]
    notes: tuple[Note, ...] = ()
    frequency: Frequency = "daily"
    quote: Quote | None = None
    reads_from: Days | None = None
    """For a derived track, such as daily returns: the earliest day that each value reads."""

    def day(self, row: int) -> date:
        found: date = self.days[row].item()
        return found

    def dated(self, row: int) -> str:
        return name_of(self.day(row), GRAINS[self.frequency]) if self.frequency in GRAINS else show_day(self.day(row))

    def cell(self, row: int) -> str:
        return f"{exact(self.values[row])} ({self.dated(row)})"

    def row_on(self, day: date) -> int:
        """The last row on or before a day; -1 if there is none."""
        return int(self.days.searchsorted(np.datetime64(day), "right")) - 1

    def rows(self, low: int, high: int) -> tuple[Rows, ...]:
        first = self.day(low) if self.reads_from is None else self.reads_from[low].item()
        last = self.day(high)
        live = self.quote if self.is_live(high) else None
        stored = self.day(high - 1) if live else last
        found = [
            Rows(
                self.dataset,
                self.instrument.symbol,
                part.origin,
                max(first, part.first),
                min(stored, part.last),
                self.columns,
            )
            for part in self.parts
            if max(first, part.first) <= min(stored, part.last)
        ]
        if live:
            cells = (("price", exact(live.price)), ("time", live.time.isoformat()))
            origin = Origin("Yahoo Finance, latest quote", f"https://finance.yahoo.com/quote/{live.symbol}")
            found.append(Rows("quote", live.symbol, origin, last, last, cells=cells))
        return tuple(found)

    def is_live(self, row: int) -> bool:
        """The row is a quote, not a finished bar."""
        return self.quote is not None and self.day(row) > self.parts[-1].last

    def missing(self, problem: str) -> NoDataError:
        return NoDataError(f"The {self.name} data for {title(self.instrument)} {problem}.")

    def last_row(self, period: Period, window: Window) -> tuple[int, tuple[Note, ...]]:
        """The row that stands for a period's end, and what the reader should know about it."""
        row = self.row_on(window.last)
        if row < 0:
            raise self.missing(f"starts on {self.dated(0)}, after {show_day(window.last)}")
        found = self.day(row)
        if self.frequency in GRAINS and period.start is not None and (period.kind != "range" or period.end):
            # A neighbouring month never stands in for the one that was asked for.
            grain = GRAINS[self.frequency]
            wanted = bounds(period.end or period.start, grain)[0]
            unfinished = period.kind == "named" and period.grain != grain and row == len(self.days) - 1
            if found != wanted and not (unfinished and found >= period.start):
                raise self.missing(f"has no reading for {name_of(wanted, grain)}; the one before is {self.dated(row)}")
        elif window.first is not None and found < window.first and self.frequency not in GRAINS:
            raise self.missing(f"has nothing from {show_day(window.first)} on; the last is {self.dated(row)}")
        notes = self.notes
        if self._is_stale(found, window.last):
            stale = f"Stale: the last {self.name} for {title(self.instrument)} is of {self.dated(row)}"
            notes += (Note(f"{stale}, well before {show_day(window.last)}.", gap=True),)
        if self.quote and found == self.quote.time.date():
            state = "open" if self.quote.market_open else "closed"
            time = f"{self.quote.time:%H:%M %Z} on {show_day(found)}"
            notes += (Note(f"The latest quote for {self.quote.symbol} is of {time}; the market is {state}."),)
        return row, notes

    def _is_stale(self, found: date, wanted: date) -> bool:
        if self.frequency in OVERDUE:
            return (wanted - found).days > OVERDUE[self.frequency]
        if (wanted - found).days <= STALE_AFTER:
            return False
        # A long holiday is not an end of the data; only a gap of weeks is.
        ended = found == self.day(-1) or (wanted - found).days > 14
        return ended and int(np.busday_count(found, wanted)) > STALE_AFTER

    def base_row(self, period: Period, window: Window, last: int) -> int:
        """The row that a change over the period starts from."""
        if self.frequency in GRAINS and period.kind != "all":
            return self._base_reading(period, last)
        row = last - window.sessions if window.sessions else 0 if window.base is None else self.row_on(window.base)
        if row < 0:
            raise self.missing(f"starts on {self.dated(0)}, too late for that period")
        if window.base and (window.base - self.day(row)).days > 31:
            raise self.missing(f"has a gap from {self.dated(row)} to past {show_day(window.base)}")
        return row

    def _base_reading(self, period: Period, last: int) -> int:
        """Monthly and slower readings are matched by date, never by row."""
        grain, step = GRAINS[self.frequency], MONTHS_PER[self.frequency]
        if period.kind == "trailing":
            base = period.window(self.day(last)).base or self.day(last)
            wanted = bounds(base, grain)[0]
        elif period.kind == "range" and period.start and period.grain in ("day", grain):
            wanted = bounds(period.start, grain)[0]
        elif period.start and not period.is_point:
            wanted = add_months(bounds(period.start, grain)[0], -step)
        else:
            wanted = add_months(self.day(last), -step)
        row = self.row_on(wanted)
        if row < 0 or self.day(row) != wanted:
            raise self.missing(f"has no reading for {name_of(wanted, grain)}")
        return row

    def first_row(self, period: Period, window: Window, last: int) -> int:
        """The first row inside the period."""
        if window.first is None:
            row = last - window.sessions + 1 if window.sessions else 0
        elif self.frequency in GRAINS and period.kind == "trailing":
            row = self.row_on(period.window(self.day(last)).base or window.first) + 1
        else:
            row = int(self.days.searchsorted(np.datetime64(window.first)))
        late = window.first is not None and not row and (self.day(0) - window.first).days > 7
        if row < 0 or late:
            raise self.missing(f"starts on {self.dated(0)}, too late for that period")
        if row > last:
            raise self.missing("has nothing in that period")
        return row


def price_unit(instrument: Instrument) -> Unit:
    if instrument.series:
        return instrument.series.unit
    return NUMBER if instrument.kind in ("index", "series") else money(instrument.currency)


def bar_track(view: View, instrument: Instrument, column: BarColumn, name: str, unit: Unit) -> Track:
    bars = view.bars(instrument)
    if column not in bars.columns:
        raise NoDataError(f"The data for {title(instrument)} has no {name}.")
    if unit.kind == "money" and unit.currency is None:
        raise NoDataError(f"I do not know the currency of {title(instrument)}. Import its prices with --currency.")
    days, values = bars.days, bars.columns[column]
    if column not in ("close", "adj_close") and not (present := ~np.isnan(values)).all():
        days, values = days[present], values[present]
        if not len(days):
            raise NoDataError(f"The data for {title(instrument)} has no {name}.")
    quote = view.quotes.get(instrument.symbol) if column in ("close", "adj_close") else None
    return Track(instrument, name, days, values, unit, "bars", (column,), bars.parts, quote=quote)


def level_track(view: View, instrument: Instrument) -> Track:
    """The closing price, an index's level, a fund's NAV, or a macro series' value."""
    if instrument.kind != "series":
        name = "NAV" if instrument.kind == "fund" else "close"
        return bar_track(view, instrument, "close", name, price_unit(instrument))
    held, info = view.series(instrument)
    notes: tuple[Note, ...] = ()
    if instrument.series is None:
        notes += (Note(f"The unit and release calendar of {instrument.symbol} are unknown; it is given as imported."),)
    if info.frequency != "daily":
        notes += (Note(f"{instrument.symbol} is visible from its usual release day, and may have been revised since."),)
    values = held.values if info.scale == 1 else np.round(held.values * info.scale, 12)
    return Track(
        instrument, "value", held.days, values, info.unit, "series", ("value",), held.parts, notes, info.frequency
    )


def growth_track(view: View, instrument: Instrument) -> Track:
    """What a holding grows by: the adjusted close where there is one."""
    if instrument.kind == "series":
        return level_track(view, instrument)
    bars = view.bars(instrument)
    if "adj_close" in bars.columns:
        name = "compounded NAV" if instrument.kind == "fund" else "adjusted close"
        return bar_track(view, instrument, "adj_close", name, NUMBER)
    track = bar_track(view, instrument, "close", "close", NUMBER)
    if instrument.kind in ("currency", "commodity", "crypto"):
        return track
    if bars.close_has_dividends:
        return replace(track, notes=(Note(f"The closes of {instrument.symbol} are already adjusted for dividends."),))
    text = f"{instrument.symbol} has no adjusted close, so its return is the price return, from the closes as held."
    return replace(track, notes=(Note(text),))


def require_positive(track: Track, low: int, high: int) -> None:
    if track.values[low : high + 1].min() <= 0:
        raise track.missing("is zero or negative in that period, so a percentage change means nothing")


def returns_track(track: Track, grain: Grain) -> Track:
    """Simple returns between the last rows of each day, week, month, quarter or year."""
    days, values = track.days, track.values
    if grain != "day":
        months = days.astype("datetime64[M]").astype(int)
        groups = {"week": (days.astype(int) + 3) // 7, "month": months, "quarter": months // 3, "year": months // 12}
        ends = np.append(np.flatnonzero(np.diff(groups[grain])), len(days) - 1)
        days, values = days[ends], values[ends]
    usable = values[:-1] > 0
    if not usable.any():
        raise track.missing("is too short for a return")
    changes = values[1:][usable] / values[:-1][usable] - 1
    name = f"{'dai' if grain == 'day' else grain}ly return"
    return replace(track, name=name, days=days[1:][usable], values=changes, unit=FRACTION, reads_from=days[:-1][usable])


def lagged_change_track(track: Track, months: int, name: str) -> Track:
    """Each reading against the one that many months before it, matched by date."""
    if track.frequency not in GRAINS:
        raise track.missing("is not a monthly or quarterly series; ask for its change over a period instead")
    months = max(months, MONTHS_PER[track.frequency])
    earlier = (track.days.astype("datetime64[M]") - months).astype("datetime64[D]")
    rows = np.minimum(track.days.searchsorted(earlier), len(earlier) - 1)
    found = track.days[rows] == earlier
    now, then = track.values[found], track.values[rows[found]]
    if not len(now):
        raise track.missing("is too short for that change")
    rate = track.unit.kind == "fraction"
    changes, unit = (now - then, Unit("fraction", counts="points")) if rate else (now / then - 1, FRACTION)
    return replace(track, name=name, days=track.days[found], values=changes, unit=unit, reads_from=earlier[found])
