"""What can be asked of any track: its value, its extremes, its average, its change."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from tieout.market.tracks import GRAINS, Track, window_of
from tieout.values.data import Days, Floats
from tieout.values.errors import NoDataError
from tieout.values.figures import Figure, Note, Rows, Series
from tieout.values.formats import exact, show, show_day
from tieout.values.periods import ONE_DAY, Period
from tieout.values.units import FRACTION, NUMBER, POINTS, Unit

Stat = Literal[
    "last",
    "max",
    "min",
    "mean",
    "median",
    "sum",
    "change",
    "growth",
    "step_growth",
    "count",
    "share",
    "streak",
    "first",
    "history",
    "percentile",
]
COUNTS: tuple[Stat, ...] = ("count", "share", "streak")
"""Of the values that pass a comparison: how many, what part of all, and the most in a row."""
Comparison = Literal[">", ">=", "<", "<=", "=", "!=", "beyond"]
"""`beyond` tests the size of a value, whatever its sign."""
COMPARE: dict[str, Callable[[Any, Any], Any]] = {
    ">": operator.gt,
    ">=": operator.ge,
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    "beyond": lambda value, threshold: abs(value) > abs(threshold),
}
Test = tuple[Comparison, float]
_AVERAGES: dict[Stat, Callable[[Floats], Any]] = {"mean": np.mean, "median": np.median, "sum": np.sum}


@dataclass(frozen=True, slots=True)
class Stretch:
    """The rows `start` to `end` of a track, and what the reader should know about them."""

    track: Track
    start: int
    end: int
    notes: tuple[Note, ...]

    @property
    def days(self) -> Days:
        return self.track.days[self.start : self.end + 1]

    @property
    def values(self) -> Floats:
        return self.track.values[self.start : self.end + 1]

    @property
    def rows(self) -> tuple[Rows, ...]:
        return self.track.rows(self.start, self.end)

    @property
    def dates(self) -> str:
        return f"{self.track.dated(self.start)} to {self.track.dated(self.end)}"

    def __str__(self) -> str:
        return f"{self.end - self.start + 1:,} {self.track.name} values, {self.dates}"

    def series(self) -> Series:
        track = self.track
        formula = f"{track.name}, {self.dates}"
        return Series(track.instrument.symbol, self.days, self.values, track.unit, formula, self.rows, self.notes)


def passes(values: Floats, test: Test | None) -> NDArray[np.bool_]:
    """Rounded, so that a rise of exactly 10% is not "more than 10%" by floating-point dust."""
    if test is None:
        return np.full(len(values), True)
    return np.asarray(COMPARE[test[0]](np.round(values, 12), round(test[1], 12)))


def stat_unit(unit: Unit, stat: Stat) -> Unit:
    if stat in ("count", "streak"):
        return NUMBER
    if stat in ("growth", "step_growth", "share", "percentile"):
        return FRACTION
    return POINTS if stat == "change" and unit.kind == "fraction" else unit


def all_history_note(track: Track, period: Period, *, gap: bool = True) -> tuple[Note, ...]:
    if period.kind != "all":
        return ()
    return (history_starts(track.instrument.symbol, track.dated(0), gap=gap),)


def history_starts(symbol: str, day: str, *, gap: bool = True) -> Note:
    return Note(f"The history held for {symbol} starts on {day}.", gap=gap)


def last(track: Track, period: Period, as_of: date) -> Figure:
    window = window_of(period, as_of)
    row, notes = track.last_row(period, window)
    day = track.day(row)
    if track.frequency in GRAINS:
        if period.kind == "named" and period.grain != GRAINS[track.frequency]:
            notes += (Note("This is the period's last reading, not its average."),)
    elif day != window.last and period.is_point and not any(note.gap for note in notes):
        notes += (Note(f"There is no {track.name} for {show_day(window.last)}; the last one before it is used."),)
    when = f"{'in' if track.frequency in GRAINS else 'on'} {track.dated(row)}"
    formula = f"{'latest quote' if track.is_live(row) else track.name} of {track.dated(row)}"
    return Figure(float(track.values[row]), track.unit, formula, day, track.rows(row, row), notes, when)


def change(track: Track, period: Period, as_of: date, *, relative: bool) -> Figure:
    window = window_of(period, as_of)
    end, notes = track.last_row(period, window)
    start = track.base_row(period, window, end)
    then, now = float(track.values[start]), float(track.values[end])
    if relative and then <= 0:
        raise track.missing(f"is {exact(then)} on {track.dated(start)}, so a percentage change means nothing")
    if relative:
        value, unit, formula = now / then - 1, FRACTION, f"{track.cell(end)} ÷ {track.cell(start)} − 1"
    else:
        value, unit = round(now - then, 10), stat_unit(track.unit, "change")
        formula = f"{show(now, track.unit)} ({track.dated(end)}) − {show(then, track.unit)} ({track.dated(start)})"
    when = ""
    if track.frequency in GRAINS or period.kind == "all":
        when = f"from {track.dated(start)} to {track.dated(end)}"
    elif period.is_point:
        when = f"on {track.dated(end)}"
    notes += all_history_note(track, period)
    rows = track.rows(start, end)
    return Figure(value, unit, f"{track.name} {formula}", track.day(end), rows, notes, when, track.day(start))


def _inside(track: Track, period: Period, as_of: date) -> Stretch:
    window = window_of(period, as_of)
    end, notes = track.last_row(period, window)
    start = track.first_row(period, window, end)
    is_return = track.reads_from is not None and track.frequency not in GRAINS
    if is_return and window.base and track.day(start) <= window.base:
        start += 1  # the starting day's own return belongs to the time before the period
    if start > end:
        raise track.missing("has nothing in that period")
    return Stretch(track, start, end, notes + track.holes(start, end))


def summarise(stretch: Stretch, stat: Stat, test: Test | None = None) -> Figure:
    """An extreme, an average, a total or a count of the rows."""
    if stat in COUNTS:
        return _count(stretch, stat, test)
    track, values = stretch.track, stretch.values
    if stat == "percentile":
        formula = f"share of the {stretch}, that are <= {show(float(values[-1]), track.unit)}"
        share = float(np.mean(values <= values[-1]))
        return Figure(share, FRACTION, formula, track.day(stretch.end), stretch.rows, stretch.notes)
    notes = stretch.notes
    if stat in _AVERAGES:
        row, value, formula = stretch.end, _AVERAGES[stat](values), f"{stat} of {stretch}"
    elif stat == "first" and test:
        row, bound = _first_crossing(stretch, test), f"{test[0]} {show(test[1], track.unit)}"
        value, formula = track.values[row], f"first of the {stretch}, that are {bound}; reached on {track.dated(row)}"
        if row > stretch.start and passes(values[:1], test)[0]:
            day = show_day(track.day(stretch.start))
            notes += (Note(f"It was already past that level on {day}, so this is the first time that it came back."),)
    elif stat == "first":
        row, value, formula = stretch.start, values[0], f"first of {stretch}"
    else:
        word, place = ("highest", values.argmax()) if stat == "max" else ("lowest", values.argmin())
        row, value = stretch.start + int(place), values[place]
        formula = f"{word} of {stretch}; reached on {track.dated(row)}"
    return Figure(float(value), track.unit, formula, track.day(row), stretch.rows, notes)


def _first_crossing(stretch: Stretch, test: Test) -> int:
    """The first row that passes after one that does not. What passed from the start crossed at no known time."""
    start = max(stretch.start - 1, 0)
    passed = passes(stretch.track.values[start : stretch.end + 1], test)
    if not (crossings := np.flatnonzero(passed[1:] & ~passed[:-1])).size:
        raise NoDataError(f"The history held shows no such crossing from {stretch.dates}.")
    return start + 1 + int(crossings[0])


def _count(stretch: Stretch, stat: Stat, test: Test | None) -> Figure:
    track, passed = stretch.track, passes(stretch.values, test)
    scope, day = f"the {stretch}", track.day(stretch.end)
    if test:
        scope += f", that are {test[0]} {show(test[1], track.unit)}"
    if stat == "streak":
        # Each run lies between two rows that fail; one is added at each end.
        fails = np.flatnonzero(~np.concatenate([[False], passed, [False]])) - 1
        run = int(np.diff(fails).argmax())
        value, formula = float(fails[run + 1] - fails[run] - 1), f"longest run among {scope}"
        if value:
            day = track.day(stretch.start + int(fails[run + 1]) - 1)
            formula += f"; it ended on {show_day(day)}"
    else:
        value, formula = float(passed.sum() if stat == "count" else passed.mean()), f"{stat} of {scope}"
    return Figure(value, stat_unit(track.unit, stat), formula, day, stretch.rows, stretch.notes)


def history(track: Track, period: Period, as_of: date) -> Series:
    """From the starting close, so that a line begins where the period's return does."""
    window = window_of(period, as_of)
    end, notes = track.last_row(period, window)
    try:
        if track.frequency in GRAINS or track.reads_from is not None:
            start = _inside(track, period, as_of).start
        else:
            start = track.base_row(period, window, end)
    except NoDataError:  # draw what there is
        start = 0 if window.first is None else min(end, track.row_on(window.first - ONE_DAY) + 1)
        late = window.first is None or (track.day(start) - window.first).days > 7
        notes += (Note(f"The data for {track.instrument.symbol} starts on {track.dated(start)}.", gap=late),)
    return Stretch(track, start, end, notes).series()


def measure(track: Track, period: Period, as_of: date, stat: Stat, test: Test | None = None) -> Figure | Series:
    if stat == "history":
        return history(track, period, as_of)
    if stat in ("change", "growth", "step_growth"):
        return change(track, period, as_of, relative=stat != "change")
    if stat == "last" or (period.is_point and stat not in COUNTS):
        return last(track, period, as_of)
    figure = summarise(_inside(track, period, as_of), stat, test)
    if period.kind == "all":
        figure.notes += all_history_note(track, period, gap=stat != "max")
        figure.when = f"since {track.dated(0)}"
    return figure
