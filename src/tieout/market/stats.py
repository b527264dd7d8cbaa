"""What can be asked of any track: its value, its extremes, its average, its change."""

import operator
from collections.abc import Callable
from datetime import date
from typing import Any, Literal

import numpy as np

from tieout.market.tracks import GRAINS, Track
from tieout.values.errors import NoDataError
from tieout.values.figures import Figure, Note, Series
from tieout.values.formats import exact, show, show_day
from tieout.values.periods import Period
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
    "history",
]
COUNTS: tuple[Stat, ...] = ("count", "share", "streak")
"""Of the values that pass a comparison: how many, what part of all, and the most in a row."""
Comparison = Literal[">", ">=", "<", "<=", "=", "!="]
COMPARE: dict[str, Callable[[Any, Any], Any]] = {
    ">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le, "=": operator.eq, "!=": operator.ne,
}  # fmt: skip


def stat_unit(unit: Unit, stat: Stat) -> Unit:
    if stat in ("count", "streak"):
        return NUMBER
    if stat in ("growth", "step_growth", "share"):
        return FRACTION
    return POINTS if stat == "change" and unit.kind == "fraction" else unit


def all_history_note(track: Track, period: Period, *, gap: bool = True) -> tuple[Note, ...]:
    if period.kind != "all":
        return ()
    return (Note(f"The history held for {track.instrument.symbol} starts on {track.dated(0)}.", gap=gap),)


def last(track: Track, period: Period, as_of: date) -> Figure:
    window = period.window(as_of)
    row, notes = track.last_row(period, window)
    day = track.day(row)
    if track.frequency in GRAINS:
        if period.kind == "named" and period.grain != GRAINS[track.frequency]:
            notes += (Note("This is the period's last reading, not its average."),)
    elif day != window.last and period.is_point and not any(note.gap for note in notes):
        notes += (Note(f"There is no {track.name} for {show_day(window.last)}; the last one before it is used."),)
    when = f"{'in' if track.frequency in GRAINS else 'on'} {track.dated(row)}"
    formula = f"{track.name} of {track.dated(row)}"
    return Figure(float(track.values[row]), track.unit, formula, day, track.rows(row, row), notes, when)


def change(track: Track, period: Period, as_of: date, *, relative: bool) -> Figure:
    window = period.window(as_of)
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


def _inside(track: Track, period: Period, as_of: date) -> tuple[int, int, tuple[Note, ...]]:
    window = period.window(as_of)
    end, notes = track.last_row(period, window)
    start = track.first_row(period, window, end)
    if track.reads_from is not None and window.base and track.day(start) <= window.base:
        start += 1  # the starting day's own return belongs to the time before the period
    if start > end:
        raise track.missing("has nothing in that period")
    return start, end, notes


def summarise(track: Track, period: Period, as_of: date, stat: Stat) -> Figure:
    start, end, notes = _inside(track, period, as_of)
    cells = track.values[start : end + 1]
    scope = f"{len(cells):,} {track.name} values, {track.dated(start)} to {track.dated(end)}"
    notes += all_history_note(track, period, gap=stat != "max")
    when = f"since {track.dated(0)}" if period.kind == "all" else ""
    if stat in ("max", "min"):
        row = start + int(cells.argmax() if stat == "max" else cells.argmin())
        formula = f"{'highest' if stat == 'max' else 'lowest'} of {scope}; reached on {track.dated(row)}"
        return Figure(
            float(track.values[row]), track.unit, formula, track.day(row), track.rows(start, end), notes, when
        )
    value = {"mean": np.mean, "median": np.median, "sum": np.sum}[stat](cells)  # type: ignore[operator]
    return Figure(float(value), track.unit, f"{stat} of {scope}", track.day(end), track.rows(start, end), notes, when)


def count(track: Track, period: Period, as_of: date, stat: Stat, test: tuple[Comparison, float] | None) -> Figure:
    start, end, notes = _inside(track, period, as_of)
    cells = track.values[start : end + 1]
    passes = COMPARE[test[0]](np.round(cells, 12), test[1]) if test else np.full(len(cells), True)
    scope = f"the {len(cells):,} {track.name} values, {track.dated(start)} to {track.dated(end)}"
    scope += f", that are {test[0]} {show(test[1], track.unit)}" if test else ""
    figure = Figure(float(passes.sum()), stat_unit(track.unit, stat), f"{stat} of {scope}", track.day(end))
    if stat == "share":
        figure.value = float(passes.mean())
    elif stat == "streak":
        stops = np.flatnonzero(~np.concatenate([[False], passes, [False]]))
        run = int(np.diff(stops).argmax())
        figure.value = float(stops[run + 1] - stops[run] - 1)
        figure.formula = f"longest run among {scope}"
        if figure.value:
            figure.day = track.day(start + int(stops[run + 1]) - 2)
            figure.formula += f"; it ended on {show_day(figure.day)}"
    figure.rows, figure.notes = track.rows(start, end), notes + all_history_note(track, period)
    return figure


def history(track: Track, period: Period, as_of: date) -> Series:
    """From the starting close, so that a line begins where the period's return does."""
    window = period.window(as_of)
    end, notes = track.last_row(period, window)
    try:
        own_rows = track.frequency in GRAINS or track.reads_from is not None
        start = _inside(track, period, as_of)[0] if own_rows else track.base_row(period, window, end)
    except NoDataError:
        start = 0 if window.first is None else min(end, track.row_on(window.first) + 1)
        late = window.first is None or (track.day(start) - window.first).days > 7
        notes += (Note(f"The data for {track.instrument.symbol} starts on {track.dated(start)}.", gap=late),)
    rows = slice(start, end + 1)
    formula = f"{track.name}, {track.dated(start)} to {track.dated(end)}"
    symbol = track.instrument.symbol
    return Series(symbol, track.days[rows], track.values[rows], track.unit, formula, track.rows(start, end), notes)


def measure(
    track: Track, period: Period, as_of: date, stat: Stat, test: tuple[Comparison, float] | None = None
) -> Figure | Series:
    if stat == "history":
        return history(track, period, as_of)
    if stat in COUNTS:
        return count(track, period, as_of, stat, test)
    if stat in ("change", "growth", "step_growth"):
        return change(track, period, as_of, relative=stat != "change")
    if stat == "last" or period.is_point:
        return last(track, period, as_of)
    return summarise(track, period, as_of, stat)
