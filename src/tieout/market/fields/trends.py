"""Where a price stands against its own recent closes: its moving average, and the RSI."""

from dataclasses import replace

import numpy as np

from tieout.market import stats
from tieout.market.fields.base import Field, Query, words
from tieout.market.histories import level_track
from tieout.values.errors import NoDataError
from tieout.values.figures import Figure, Note, Series
from tieout.values.formats import exact, show_day
from tieout.values.units import FRACTION, NUMBER

_RSI_DAYS = 14
_SETTLING = 100
"""Closes after which the smoothing no longer depends on where it began, to about a thousandth."""
_RSI_MEANING = Note("This is Wilder's 14-day RSI. By custom, above 70 is called overbought and below 30 oversold.")


def _from_average(query: Query) -> Figure:
    if query.period.is_point:
        raise NoDataError("How many trading days is the moving average of?")
    track, as_of = level_track(query.view, query.instrument), query.view.as_of
    close, mean = stats.last(track, query.period, as_of), stats.measure(track, query.period, as_of, "mean")
    assert isinstance(mean, Figure) and close.day
    if mean.number <= 0:
        raise track.missing("is not above zero")
    formula = f"close {exact(close.number)} ({show_day(close.day)}) ÷ mean {exact(mean.number)} − 1"
    return Figure(close.number / mean.number - 1, FRACTION, formula, close.day, mean.rows, mean.notes)


def _rsi(query: Query) -> Figure | Series:
    closes = level_track(query.view, query.instrument)
    if closes.frequency != "daily":
        raise closes.missing("is not daily")
    if len(closes.days) <= _SETTLING:
        raise closes.missing("has too few days in that period")
    steps = np.diff(closes.values)
    rise, move = float(steps[:_RSI_DAYS].clip(0).mean()), float(np.abs(steps[:_RSI_DAYS]).mean())
    values = []
    for step in steps[_RSI_DAYS:].tolist():
        rise += (max(step, 0) - rise) / _RSI_DAYS
        move += (abs(step) - move) / _RSI_DAYS
        values.append(100 * rise / move if move else 50.0)
    days = closes.days[_SETTLING:]
    found = query.measure(replace(closes, name="RSI", days=days, values=np.array(values[-len(days) :]), unit=NUMBER))
    first, last = (closes.row_on(day or days[0].item()) for day in (found.rows[0].first, found.rows[-1].last))
    return replace(found, rows=closes.rows(max(first - _SETTLING, 0), last), notes=(*found.notes, _RSI_MEANING))


FIELDS = [
    Field(
        "from_average", "distance from the average close",
        "The last close against the mean close of the period, such as 200 trading days.",
        FRACTION, "window", _from_average, words("distance from the average", "평균 대비 괴리율", "均线乖离率"),
        common=False,
    ),
    Field(
        "rsi", "RSI", "Wilder's relative strength index of the closes, over 14 days.", NUMBER, "day", _rsi,
        words(
            "rsi, relative strength index, 14 day rsi, 14 day relative strength index, overbought, oversold, "
            "overbought or oversold",
            "RSI, 상대강도지수", "RSI, 相对强弱指标, 相对强弱指数",
        ),
        stats=("last", "max", "min", "mean", "history"), common=False,
    ),
]  # fmt: skip
