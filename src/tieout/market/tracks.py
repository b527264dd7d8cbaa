"""A dated run of numbers, and how a period picks its rows."""

from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import cast

import numpy as np

from tieout.market.directory import title
from tieout.market.releases import MONTHS_PER
from tieout.values.data import Days, Floats, Origin, Part, Quote
from tieout.values.errors import NoDataError
from tieout.values.figures import Dataset, Note, Rows
from tieout.values.formats import exact, show_day
from tieout.values.instruments import Frequency, Instrument
from tieout.values.periods import ONE_DAY, Grain, Period, Window, add_months, bounds, name_of, shift
from tieout.values.units import Unit

STALE_AFTER = 5
"""Trading days."""
LONGEST_HOLIDAY = 14
"""Calendar days."""
# How old the latest release of a slower series can be, in days from its period's start, before one is overdue.
OVERDUE: dict[Frequency, int] = {"weekly": 21, "monthly": 110, "quarterly": 250, "annual": 900}
GRAINS: dict[Frequency, Grain] = {"monthly": "month", "quarterly": "quarter", "annual": "year"}

# A screen asks these of every instrument, always for the same few periods and days.
window_of = lru_cache(maxsize=256)(Period.window)
_show_day = lru_cache(maxsize=4096)(show_day)


@lru_cache(maxsize=4096)
def _as_array(day: date) -> Days:
    return np.array(day, "datetime64[D]")


@dataclass(slots=True)
class Track:
    """Never changed once made. It is not frozen only because a screen makes thousands, and that is slower."""

    instrument: Instrument
    name: str
    days: Days
    values: Floats
    unit: Unit
    dataset: Dataset
    columns: tuple[str, ...]
    parts: tuple[Part, ...]
    as_of: date
    notes: tuple[Note, ...] = ()
    frequency: Frequency = "daily"
    quote: Quote | None = None
    reads_from: Days | None = None
    """For a derived track, such as daily returns: the earliest day that each value reads."""
    vintage: date | None = None

    def day(self, row: int) -> date:
        return cast(date, self.days.item(row))

    def dated(self, row: int) -> str:
        return name_of(self.day(row), GRAINS[self.frequency]) if self.frequency in GRAINS else _show_day(self.day(row))

    def cell(self, row: int) -> str:
        return f"{exact(self.values.item(row))} ({self.dated(row)})"

    def row_on(self, day: date) -> int:
        """The last row on or before a day; -1 if there is none."""
        return int(self.days.searchsorted(_as_array(day), "right")) - 1

    def rows(self, low: int, high: int) -> tuple[Rows, ...]:
        first = self.day(low) if self.reads_from is None else self.reads_from[low].item()
        last = self.day(high)
        live = self.quote if self.is_live(high) else None
        stored = self.day(high - 1) if live else last
        found = []
        cells: tuple[tuple[str, str], ...] = (("vintage", str(self.vintage)),) if self.vintage else ()
        for part in self.parts:
            start, stop = max(first, part.first), min(stored, part.last)
            if start <= stop:
                found.append(Rows(self.dataset, self.instrument.symbol, part.origin, start, stop, self.columns, cells))
        if live:
            cells = (("price", exact(live.price)), ("time", live.time.isoformat()))
            origin = live.origin or Origin(
                "Yahoo Finance, latest quote", f"https://finance.yahoo.com/quote/{live.symbol}"
            )
            found.append(Rows("quote", live.symbol, origin, last, last, cells=cells))
        return tuple(found)

    def is_live(self, row: int) -> bool:
        """The row is a quote, not a finished bar."""
        return self.quote is not None and self.day(row) > self.parts[-1].last

    def missing(self, problem: str) -> NoDataError:
        what = "data" if self.name == "value" else f"{self.name} data"
        return NoDataError(f"The {what} for {title(self.instrument)} {problem}.")

    def last_row(self, period: Period, window: Window) -> tuple[int, tuple[Note, ...]]:
        """The row that stands for a period's end, and what the reader should know about it."""
        row = self.row_on(window.last)
        if row < 0:
            raise self.missing(f"starts on {self.dated(0)}, after {show_day(window.last)}")
        found = self.day(row)
        notes = self.notes
        if self.frequency in GRAINS:
            notes += self._check_reading(period, row)
        elif window.first is not None and found < window.first:
            raise self.missing(f"has nothing from {show_day(window.first)} on; the last is {self.dated(row)}")
        if self._is_stale(found, window.last):
            stale = f"Stale: the last {self.name} for {title(self.instrument)} is of {self.dated(row)}"
            notes += (Note(f"{stale}, well before {show_day(window.last)}.", gap=True),)
        if self.quote and found == self.quote.time.date():
            state = "open" if self.quote.market_open else "closed"
            time = f"{self.quote.time:%H:%M %Z} on {show_day(found)}"
            notes += (Note(f"The latest quote for {self.quote.symbol} is of {time}; the market is {state}."),)
        return row, notes

    def _check_reading(self, period: Period, row: int) -> tuple[Note, ...]:
        """A neighbouring month never stands in for the one that was asked for."""
        grain, found = GRAINS[self.frequency], self.day(row)
        if period.kind == "trailing" and period.grain == "session":
            raise self.missing(f"is {self.frequency}, so it has no trading days")
        asked = period.end or (period.start if period.kind == "day" else None)
        if period.kind == "named" and period.start:
            asked = bounds(period.start, period.grain)[1]
        if asked is None or found == bounds(asked, grain)[0]:
            return ()
        if period.kind == "named" and period.start and period.start <= found == self.day(-1):
            text = f"The readings of {self.instrument.symbol} for that period go only to {self.dated(row)}."
            return (Note(text, gap=(self.as_of - found).days > OVERDUE[self.frequency]),)
        if period.kind == "trailing" and found == self.day(-1):
            return ()
        raise self.missing(f"has no reading for {name_of(asked, grain)}; the one before is {self.dated(row)}")

    def holes(self, low: int, high: int) -> tuple[Note, ...]:
        """A warning if readings, or more days than any holiday lasts, are missing between two rows."""
        days = self.days[low : high + 1]
        if self.frequency in GRAINS:
            numbers, longest = days.astype("datetime64[M]").view(np.int64), MONTHS_PER[self.frequency]
        else:
            numbers, longest = days.view(np.int64), LONGEST_HOLIDAY
        steps = numbers[1:] - numbers[:-1]
        if not len(steps) or steps[widest := int(steps.argmax())] <= longest:
            return ()
        row = low + widest
        between = f"between {self.dated(row)} and {self.dated(row + 1)}"
        return (Note(f"{self.instrument.symbol} has no data {between}; the figure uses what there is."),)

    def _is_stale(self, found: date, wanted: date) -> bool:
        if self.frequency in OVERDUE:
            return (wanted - found).days > OVERDUE[self.frequency]
        if (wanted - found).days <= STALE_AFTER:
            return False
        # A long holiday is not an end of the data; only a gap of weeks is.
        ended = found == self.day(-1) or (wanted - found).days > LONGEST_HOLIDAY
        return ended and int(np.busday_count(found + ONE_DAY, wanted + ONE_DAY)) > STALE_AFTER

    def base_row(self, period: Period, window: Window, last: int) -> int:
        """The row that a change over the period starts from."""
        if self.frequency in GRAINS and period.kind != "all":
            return self._base_reading(period, last)
        if window.sessions:
            row = last - window.sessions
        elif window.base:
            row = self.row_on(window.base)
        else:
            row = 0
        if row < 0:
            raise self.missing(f"starts on {self.dated(0)}, too late for that period")
        if window.base and (window.base - self.day(row)).days > 31:
            raise self.missing(f"has a gap from {self.dated(row)} to past {show_day(window.base)}")
        return row

    def _base_reading(self, period: Period, last: int) -> int:
        """Monthly and slower readings are matched by date, never by row."""
        grain, step = GRAINS[self.frequency], MONTHS_PER[self.frequency]
        if period.kind == "trailing":
            wanted = bounds(self._back_from(period, last), grain)[0]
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

    def _back_from(self, period: Period, last: int) -> date:
        """A trailing period of readings counts back from the latest one, as the newer ones are not out yet."""
        return shift(self.day(last), -period.count, period.grain)

    def first_row(self, period: Period, window: Window, last: int) -> int:
        """The first row inside the period."""
        starts_late = False
        if self.frequency in GRAINS and period.kind == "trailing":
            before = self._back_from(period, last)
            row = self.row_on(before) + 1
            starts_late = self.day(0) > add_months(before, MONTHS_PER[self.frequency])
        elif window.first is None:
            row = last - window.sessions + 1 if window.sessions else 0
        else:
            row = int(self.days.searchsorted(_as_array(window.first)))
            starts_late = (self.day(0) - window.first).days > 7
        if row < 0 or starts_late:
            raise self.missing(f"starts on {self.dated(0)}, too late for that period")
        if row > last:
            raise self.missing("has nothing in that period")
        return row
