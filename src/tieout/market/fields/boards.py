"""Figures from a board, a market's snapshot of one day: what lets a screen do without thousands of histories."""

import math
from dataclasses import replace
from datetime import date
from typing import cast

import numpy as np

from tieout.market.directory import title
from tieout.market.fields.base import Field, Query
from tieout.market.tracks import STALE_AFTER, window_of
from tieout.market.view import View
from tieout.values.data import Board
from tieout.values.errors import NoDataError
from tieout.values.figures import Figure, Note, Rows, Series
from tieout.values.formats import exact, show_day
from tieout.values.periods import ONE_DAY, Period

_OF_THE_DAY = ("open", "high", "low", "volume", "turnover", "turnover_rate")
_STANDING = ("close", "market_value", "float_value", "pe")
_RETURNS = ("total_return", "price_return", "daily_return")
# Too unlike the field to stand in for one stock's figure, but the only way to screen by it.
_FOR_SCREENS = ("dynamic_pe", "ytd_change")

CAVEATS = {
    "change": Note("The return is the day's price change, as the snapshot gives it."),
    "ytd_change": Note("The return is the change this year, as the snapshot gives it."),
    "pe": Note("The P/E is trailing, as its publisher computes it."),
    "dynamic_pe": Note(
        "The snapshot has no trailing P/E, so this uses its dynamic P/E, which annualises the latest report.",
        gap=True,
    ),
}
UNFINISHED = Note("The snapshot was taken before the day's trading ended, so its figures are not final.")


def source_of(view: View, market: str, field: Field, period: Period, stat: str) -> tuple[Board, str] | None:
    """The board and its column that hold the field for the period."""
    if stat not in ("last", field.stats[0]) or field.name not in (*_OF_THE_DAY, *_STANDING, *_RETURNS):
        return None
    try:
        window = window_of(period, view.as_of)
    except NoDataError:
        return None
    is_latest = period.kind != "day" and window.last == view.as_of
    board = view.board(market, None if is_latest else window.last)
    if board is None or (not is_latest and board.fetched < window.last and _weekdays(board.day, window.last)):
        return None
    if period.is_point:
        names = ["change"] if field.name in _RETURNS else [field.name, f"dynamic_{field.name}"]
    elif field.name in _RETURNS[:2] and is_latest and window.base == date(board.day.year - 1, 12, 31):
        names = ["ytd_change"]
    else:
        return None
    return next(((board, name) for name in names if name in board.columns), None)


def _weekdays(after: date, until: date) -> int:
    return max(int(np.busday_count(after + ONE_DAY, until + ONE_DAY)), 0)


def _quoted(field: Field, query: Query, market: str) -> Figure | None:
    view, instrument = query.view, query.instrument
    if not (found := source_of(view, market, field, query.period, query.stat)):
        return None
    board, column = found
    row = view.board_rows(board).get(instrument.symbol)
    if row is None or (column in _FOR_SCREENS and not query.in_screen):
        return None
    value, day = board.columns[column].item(row), cast(date, board.days.item(row))
    # A suspended stock still shows the change and the volume of its last day.
    if math.isnan(value) or (day != board.day and field.name not in _STANDING):
        return None
    # A screen says these once, with what it covered.
    caveats = (CAVEATS.get(column), None if board.final else UNFINISHED)
    notes = () if query.in_screen else tuple(filter(None, caveats))
    last = window_of(query.period, view.as_of).last
    if (last - day).days > STALE_AFTER and _weekdays(day, last) > STALE_AFTER:
        stale = f"Stale: the last {field.label} for {title(instrument)} is of {show_day(day)}"
        notes += (Note(f"{stale}, well before {show_day(last)}.", gap=True),)
    rows = Rows("readings", instrument.symbol, board.origin, day, day, cells=((field.label, exact(value)),))
    when = f"on {show_day(day)}" if query.period.is_point else ""
    return Figure(value, field.unit_for(instrument), f"{field.label}, as published", day, (rows,), notes, when)


def _has_newer_bars(query: Query, day: date) -> bool:
    if not query.view.has_bars(query.instrument):
        return False
    days = query.view.bars(query.instrument).days
    return bool(
        ((days > np.datetime64(day)) & (days <= np.datetime64(query.period.window(query.view.as_of).last))).any()
    )


def _if_of_the_same_day(field: Field, query: Query) -> Figure | Series:
    """For a stock that the board lacks. An earlier day's rise must not compete with today's."""
    own, market = field.compute(query), query.instrument.country or ""
    if field.name in _STANDING or not query.view.board(market) or not isinstance(own, Figure):
        return own
    if (found := source_of(query.view, market, field, query.period, query.stat)) and own.day and own.day < found[0].day:
        raise NoDataError(f"Stale: the last {field.label} for {title(query.instrument)} is of {show_day(own.day)}.")
    return own


def with_boards(field: Field) -> Field:
    """The field, read from a board in a screen, so that all are measured alike; and where nothing fresher is held."""
    if field.name not in (*_OF_THE_DAY, *_STANDING, *_RETURNS):
        return field

    def compute(query: Query) -> Figure | Series:
        if query.instrument.kind != "stock":
            return field.compute(query)
        markets = [query.instrument.country or ""] + ([] if query.in_screen else [query.instrument.symbol])
        found = [figure for market in markets if query.view.board(market) and (figure := _quoted(field, query, market))]
        if not (quoted := max(reversed(found), key=lambda figure: figure.day or date.min, default=None)):
            return _if_of_the_same_day(field, query) if query.in_screen else field.compute(query)
        assert quoted.day
        if query.in_screen and not _has_newer_bars(query, quoted.day):
            return quoted
        try:
            own = field.compute(query)
        except NoDataError:
            return quoted
        return quoted if isinstance(own, Figure) and own.day and own.day < quoted.day else own

    return replace(field, compute=compute)
