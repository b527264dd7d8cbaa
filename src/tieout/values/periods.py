"""Days and periods as a question names them, and the calendar arithmetic behind them."""

import calendar
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal, Self

from pydantic import BaseModel, Field, model_validator

from tieout.values.errors import NoDataError
from tieout.values.formats import listing, show_day

Grain = Literal["day", "session", "week", "month", "quarter", "half", "year"]
MONTHS_IN: dict[Grain, int] = {"month": 1, "quarter": 3, "half": 6, "year": 12}
_NAMED_GRAINS = ("week", *MONTHS_IN)
ONE_DAY = timedelta(days=1)
EARLIEST, LATEST = date(1800, 1, 1), date(2300, 1, 1)


def add_months(day: date, months: int) -> date:
    """By the calendar: a month before 31 March is the end of February."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    if not EARLIEST.year <= year < LATEST.year:
        raise NoDataError(f"No data reaches the year {year}.")
    return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))


def shift(day: date, count: int, grain: Grain) -> date:
    if grain in MONTHS_IN:
        return add_months(day, count * MONTHS_IN[grain])
    days = count * (7 if grain == "week" else 1)
    if not (EARLIEST - day).days <= days <= (LATEST - day).days:
        raise NoDataError("No data reaches that far.")
    return day + timedelta(days=days)


def bounds(day: date, grain: Grain) -> tuple[date, date]:
    """The first and last day of the week, month, quarter, half or year that holds `day`."""
    if grain == "week":
        monday = day - timedelta(days=day.weekday())
        return monday, monday + timedelta(days=6)
    if grain not in MONTHS_IN:
        return day, day
    size = MONTHS_IN[grain]
    first = date(day.year, (day.month - 1) // size * size + 1, 1)
    return first, add_months(first, size) - ONE_DAY


def _check_named(start: date, end: date | None, grain: Grain) -> None:
    """Dates that disagree with the grain would give a figure for another period than the one meant."""
    if grain not in _NAMED_GRAINS:
        raise ValueError(f"a named period needs a grain: {listing(_NAMED_GRAINS, 'or')}")
    try:
        first, last = bounds(start, grain)
    except NoDataError:
        raise ValueError(f"no data reaches the end of a {grain} that starts on {start}") from None
    if start != first or end not in (None, last):
        raise ValueError(
            f'the {grain} that holds {start} runs from {first} to {last}; for other dates, use kind="range"'
        )


@dataclass(frozen=True, slots=True)
class Window:
    """A period pinned to an as-of date."""

    base: date | None
    """A return starts from the last close on or before this day. None: from the first close held."""
    first: date | None
    """The first day inside, for highs, lows, averages and totals."""
    last: date
    sessions: int = 0
    """If set, the window is this many trading days up to `last`, and `base` and `first` are None."""


class Period(BaseModel, frozen=True, extra="forbid"):
    """When a figure is for.

    - `now`: the as-of date. `day`: the day `start`. `all`: the whole history held.
    - `named`: the calendar `grain` (a week, month, quarter, half or year) that begins on `start`.
    - `range`: from `start` to `end`, or to the as-of date. `grain` is what its start was named as: a range from a
      day starts from that day's close, and one from a month or a year from the last close before it.
    - `trailing`: `count` times `grain`, up to `end` or the as-of date.
    - `fiscal`: a company's own `grain` (year or quarter). It is picked by `year` and `quarter`, or as the one that
      ends between `start` and `end`, or else as the latest reported, `count` periods back.
    """

    kind: Literal["now", "day", "all", "named", "range", "trailing", "fiscal"]
    start: date | None = Field(default=None, ge=EARLIEST, le=LATEST)
    end: date | None = Field(default=None, ge=EARLIEST, le=LATEST)
    grain: Grain = "day"
    count: int = Field(default=0, ge=0, le=100_000)
    year: int | None = Field(default=None, ge=EARLIEST.year, le=LATEST.year)
    quarter: int | None = Field(default=None, ge=1, le=4)
    calendar: bool = False
    """The question said "calendar", so a fiscal period of the same name may not stand in."""

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.kind in ("day", "named", "range") and self.start is None:
            raise ValueError(f"a {self.kind} period needs a start")
        if self.kind == "trailing" and not self.count:
            raise ValueError("a trailing period needs a count")
        if self.start and self.end and self.start > self.end:
            raise ValueError(f"the period ends on {self.end}, before it starts on {self.start}")
        if self.kind == "day" and self.end not in (None, self.start):
            raise ValueError('a day period has no end; for a span of days, use kind="range"')
        if self.kind == "named" and self.start:
            _check_named(self.start, self.end, self.grain)
        return self

    @classmethod
    def on(cls, day: date) -> Self:
        return cls(kind="day", start=day)

    @classmethod
    def named(cls, day: date, grain: Grain) -> Self:
        """The week, month, quarter, half or year that holds `day`; for a shorter grain, the day itself."""
        if grain not in _NAMED_GRAINS:
            return cls.on(day)
        first, last = bounds(day, grain)
        return cls(kind="named", start=first, end=last, grain=grain)

    @classmethod
    def trailing(cls, count: int, grain: Grain) -> Self:
        return cls(kind="trailing", count=count, grain=grain)

    @property
    def is_point(self) -> bool:
        return self.kind in ("now", "day")

    def window(self, as_of: date) -> Window:
        """Raises NoDataError for a period that lies after the as-of date."""
        if self.kind == "fiscal":
            raise NoDataError("A fiscal period applies only to a company with filings. Give calendar dates instead.")
        for day in (self.start, None if self.kind == "named" else self.end):
            if day and day > as_of:
                raise NoDataError(f"{show_day(day)} is after the as-of date, {show_day(as_of)}, so nothing is known.")
        last = min(self.end or as_of, as_of)
        if self.is_point:
            return Window(None, None, self.start or as_of, sessions=1)
        if self.kind == "trailing":
            if self.grain == "session":
                return Window(None, None, last, sessions=self.count)
            base = shift(last, -self.count, self.grain)
            return Window(base, base + ONE_DAY, last)
        if self.start is None:
            return Window(None, None, last)
        if self.kind == "named":
            last = min(bounds(self.start, self.grain)[1], as_of)
        return Window(self.start if self.grain == "day" else self.start - ONE_DAY, self.start, last)

    def describe(self, as_of: date) -> str:
        """A phrase that can follow a figure's name: "in 2025", "over the past 3 months"."""
        if self.kind == "trailing":
            return self._describe_trailing()
        if self.kind == "fiscal":
            return self._describe_fiscal()
        if self.start is None:
            return "over the history held" if self.kind == "all" else f"on {show_day(as_of)}"
        name = name_of(self.start, self.grain)
        if self.kind == "day":
            return f"on {name}"
        if self.kind == "named":
            unfinished = self.start <= as_of < bounds(self.start, self.grain)[1]
            return f"in {name} to date" if unfinished else f"in {name}"
        if self.end is None:
            return f"since {name}" if self.grain == "day" else f"since the start of {name}"
        whole = bounds(self.end, self.grain)[1] == self.end
        return f"from {name} to {name_of(self.end, self.grain if whole else 'day')}"

    def _describe_trailing(self) -> str:
        noun = "trading day" if self.grain == "session" else self.grain
        length = noun if self.count == 1 else f"{self.count} {noun}s"
        return f"over the {length} to {show_day(self.end)}" if self.end else f"over the past {length}"

    def _describe_fiscal(self) -> str:
        if self.year and self.quarter:
            return f"in fiscal Q{self.quarter} {self.year}"
        if self.year:
            return f"in fiscal {self.year}"
        if self.end:
            return f"in the {self.grain} ended by {show_day(self.end)}"
        back = f", {self.count} back" if self.count else ""
        return f"in the latest reported {self.grain}{back}"


NOW = Period(kind="now")


def name_of(day: date, grain: Grain) -> str:
    """The name of the period that holds `day`."""
    names = {
        "week": f"the week of {show_day(bounds(day, 'week')[0])}",
        "month": f"{calendar.month_name[day.month]} {day.year}",
        "quarter": f"Q{(day.month + 2) // 3} {day.year}",
        "half": f"H{(day.month + 5) // 6} {day.year}",
        "year": str(day.year),
    }
    return names.get(grain) or show_day(day)
