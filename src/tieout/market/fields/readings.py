"""Figures from published tables that are not statements: money flows, quotes, states and reference data."""

from datetime import date

import numpy as np

from tieout.market.directory import title
from tieout.market.fields.base import UNDATED, Query
from tieout.market.fields.items import PublishedItem
from tieout.market.histories import level_track
from tieout.values.data import Reading
from tieout.values.errors import NoDataError
from tieout.values.figures import Figure, Note, Rows
from tieout.values.formats import exact, show_day
from tieout.values.periods import ONE_DAY

_STALE_STATE_DAYS = 120
_ESTIMATED = Note("A money flow is its publisher's estimate, as rounded in its table.")


def not_held(query: Query, item: PublishedItem, when: str = "") -> NoDataError:
    return NoDataError(
        f"I have no {item.label} for {title(query.instrument)}{when and f' {when}'}. "
        f"It comes from an imported table with the column {item.headings[0]}."
    )


def as_figure(reading: Reading, item: PublishedItem) -> Figure:
    cell = reading.value if isinstance(reading.value, str) else f"{reading.value:,.15g}"
    cells = [(item.label, cell)]
    if reading.day:
        cells += [("for" if reading.exact else "for, at the latest", str(reading.day))]
        cells += [("visible from", str(reading.published))]
    day = reading.day if reading.exact else reading.published
    rows = Rows("readings", reading.symbol, reading.origin, day, day, cells=tuple(cells))
    value = date.fromisoformat(cell) if item.unit.kind == "date" else reading.value
    notes = (_ESTIMATED,) if item.nature == "flow" else ()
    return Figure(value, item.unit, f"{item.label}, as published", day, (rows,), notes)


def read_item(query: Query, item: PublishedItem) -> Figure:
    if item.nature == "flow" and not query.period.is_point:
        return _total(query, item)
    last = query.period.window(query.view.as_of).last
    held = [each for each in query.view.readings(query.instrument, item.name) if (each.day or last) <= last]
    if not held:
        raise not_held(query, item, "" if item.nature == "reference" else f"up to {show_day(last)}")
    reading = held[-1]
    figure = as_figure(reading, item)
    if reading.day is None:
        figure.notes = (UNDATED,)
        return figure
    day = show_day(reading.day)
    figure.when = f"on {day}" if reading.exact else f"in a table imported on {day}"
    is_daily = item.nature in ("flow", "quote")
    if not reading.exact:
        text = (
            f"The file {reading.origin.title} does not say which day it is for. Import it again with --day to state it."
        )
        figure.notes += (Note(text, gap=is_daily),)
    weekdays_since = np.busday_count(reading.day + ONE_DAY, last + ONE_DAY)
    if weekdays_since if is_daily else (last - reading.day).days > _STALE_STATE_DAYS:
        figure.notes += (Note(f"Stale: the last {item.label} held is of {day}, not {show_day(last)}.", gap=True),)
    return figure


def _total(query: Query, item: PublishedItem) -> Figure:
    """The closes tell which days traded, and a total with one of them missing would be wrong."""
    as_of, period = query.view.as_of, query.period
    held = {each.day: each for each in query.view.readings(query.instrument, item.name) if each.exact}
    if not held:
        raise not_held(query, item, period.describe(as_of))
    closes, window = level_track(query.view, query.instrument), period.window(as_of)
    end, notes = closes.last_row(period, window)
    days = [closes.day(row) for row in range(closes.first_row(period, window, end), end + 1)]
    if absent := [day for day in days if day not in held]:
        raise NoDataError(
            f"I have the {item.label} of {title(query.instrument)} for only {len(days) - len(absent)} of those "
            f"{len(days)} trading days, so there is no total."
        )
    parts = [as_figure(held[day], item) for day in days]
    terms = [f"{exact(part.number)} ({show_day(day)})" for part, day in zip(parts, days, strict=True)]
    formula = " + ".join(terms) if len(terms) <= 5 else f"sum of {len(terms)} days, {terms[0]} to {terms[-1]}"
    rows = tuple(row for part in parts for row in part.rows)
    total = round(sum(part.number for part in parts), 2)
    return Figure(total, item.unit, formula, days[-1], rows, (_ESTIMATED, *(note for note in notes if note.gap)))
