"""Returns: over a period, as a yearly rate, and of each day, week, month, quarter or year."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from tieout.market import stats
from tieout.market.fields.base import TRACK_STATS, Compute, Field, Query, en
from tieout.market.fields.funds import published_return
from tieout.market.histories import ADJECTIVES, growth_track, level_track, looks_adjusted, returns_track
from tieout.market.stats import Stretch
from tieout.market.tracks import GRAINS, Track
from tieout.market.view import View
from tieout.values.errors import NoDataError
from tieout.values.figures import Figure, Note, Series
from tieout.values.formats import show_day
from tieout.values.instruments import Instrument
from tieout.values.periods import ONE_DAY, Grain, Period, bounds
from tieout.values.units import FRACTION

DAYS_A_YEAR = 365.25
# Prices and published changes are rounded, so a smaller disagreement than this proves nothing.
BREAK, _TICK = 0.01, 0.01


def _break_note(query: Query, track: Track, figure: Figure) -> tuple[Note, ...]:
    """Warn where the publisher's own daily change contradicts the closes: the adjustment has a break."""
    if track.columns != ("close",) or figure.start is None or figure.day is None:
        return ()
    published = query.view.bars(query.instrument).columns.get("change")
    low, high = track.row_on(figure.start), track.row_on(figure.day)
    if published is None or high == low:
        return ()
    closes = track.values[low : high + 1]
    expected = closes[:-1] * (1 + published[low + 1 : high + 1])
    broken = np.abs(closes[1:] - expected) > BREAK * closes[:-1] + _TICK
    if not broken[first := int(broken.argmax())]:
        return ()
    day = show_day(track.day(low + 1 + first))
    return (Note(f"On {day} the closes of {query.instrument.symbol} disagree with its published daily change."),)


def _total_return(query: Query) -> Figure:
    try:
        track = growth_track(query.view, query.instrument)
        figure = stats.change(track, query.period, query.view.as_of, relative=True)
    except NoDataError:
        if query.instrument.kind == "fund" and (published := published_return(query)):
            return published
        raise
    if query.instrument.kind == "fund" and any(note.gap for note in figure.notes):
        published = published_return(query)
        if published and published.day and figure.day and published.day > figure.day:
            return published
    figure.notes += _break_note(query, track, figure)
    return figure


def _growth(track_of: Callable[[View, Instrument], Track], figure_of: Callable[[Query], Figure]) -> Compute:
    def compute(query: Query) -> Figure | Series:
        if query.stat != "history":
            return figure_of(query)
        line = stats.history(track_of(query.view, query.instrument), query.period, query.view.as_of)
        if line.values[0] <= 0:
            raise NoDataError(f"{query.instrument.symbol} does not start above zero, so it cannot be rebased.")
        return replace(line, values=line.values / line.values[0] - 1, unit=FRACTION)

    return compute


def _price_return(query: Query) -> Figure:
    view, instrument = query.view, query.instrument
    figure = stats.change(level_track(view, instrument), query.period, view.as_of, relative=True)
    if instrument.kind != "series":
        bars = view.bars(instrument)
        if bars.close_has_dividends or looks_adjusted(instrument, bars):
            text = f"The closes held for {instrument.symbol} are adjusted, so this may include dividends."
            figure.notes += (Note(text),)
    return figure


def _annualised(figure_of: Callable[[Query], Figure]) -> Callable[[Query], Figure]:
    def compute(query: Query) -> Figure:
        whole = figure_of(query)
        if whole.day is None or whole.start is None or whole.day == whole.start or whole.number <= -1:
            raise NoDataError("That period has no return to annualise.")
        days = (whole.day - whole.start).days
        formula = f"(1 + r) ^ ({DAYS_A_YEAR} ÷ {days:,} days) − 1, where r = {whole.formula}"
        short = (Note("The period is shorter than a year, so annualising extrapolates it."),) if days < 360 else ()
        value = (1 + whole.number) ** (DAYS_A_YEAR / days) - 1
        return replace(whole, value=value, formula=formula, notes=whole.notes + short)

    return compute


def _whole_periods(query: Query, closes: Track, grain: Grain) -> Stretch:
    """The returns of whole weeks, months or years only: one that the period or the data cuts short is left out."""
    period = Period(kind="all") if query.period.kind == "now" else query.period
    window = period.window(query.view.as_of)
    last, notes = closes.last_row(period, window)
    first = closes.first_row(period, window, last)
    base = closes.row_on(window.base) if window.base else first - 1
    returns = returns_track(closes, grain)
    assert returns.reads_from is not None
    start = int(returns.reads_from.searchsorted(closes.days[max(base, 0)]))
    end = returns.row_on(closes.day(last))
    if end >= 0 and returns.day(end) == closes.day(-1) and not _ends_its_period(closes, grain):
        end -= 1
    if start > end:
        raise closes.missing(f"holds no whole {grain} in that period")
    notes += closes.holes(first, last) + stats.all_history_note(closes, period, gap=False)
    return Stretch(returns, start, end, notes)


def _ends_its_period(closes: Track, grain: Grain) -> bool:
    """Whether the last close held is the last of its week, month, quarter or year."""
    day = closes.day(-1)
    end = bounds(day, grain)[1]
    if closes.frequency in GRAINS:
        return bounds(day, GRAINS[closes.frequency])[1] == end
    if closes.instrument.kind == "crypto":
        return day == end
    weekdays_left = int(np.busday_count(day + ONE_DAY, end + ONE_DAY))
    # Once the period is over, one weekday without a close was a holiday.
    return weekdays_left == 0 or (weekdays_left == 1 and end < closes.as_of)


def _each(grain: Grain) -> Compute:
    def compute(query: Query) -> Figure | Series:
        closes = growth_track(query.view, query.instrument)
        if grain == "day":
            return query.measure(returns_track(closes, grain))
        stretch = _whole_periods(query, closes, grain)
        return stretch.series() if query.stat == "history" else stats.summarise(stretch, query.stat, query.test)

    return compute


_EACH_WORDS = {
    "daily": "daily return, daily returns, daily total return, daily total returns, day return, daily change, "
    "daily move, daily moves, daily performance, daily percentage change, daily percent change",
    "weekly": "weekly return, weekly returns, weekly change, weekly performance",
    "monthly": "monthly return, monthly returns, monthly change, monthly performance, monthly total return",
    "quarterly": "quarterly return, quarterly returns",
    "yearly": "calendar year returns, yearly returns, annual returns",
}

FIELDS = [
    Field(
        "total_return", "total return",
        "From adjusted closes, or a fund's compounded daily growth. With no adjusted close it is the price return.",
        FRACTION, "window", _growth(growth_track, _total_return), stats=("last", "history"),
        sweep=lambda closes: closes[:, -1] / closes[:, 0] - 1,
        words=en(
            "return, returns, returned, returning, total return, total returns, performance, perform, performed, "
            "performing, performer, performers, perf, roi, return on investment, cumulative return, fared, fare, "
            "faring, rate of return, tsr, total shareholder return, held up, hold up, holding up, track record"
        ),
    ),
    Field(
        "price_return", "price return", "From closes, without dividends.",
        FRACTION, "window", _growth(level_track, _price_return), stats=("last", "history"),
        words=en(
            "price return, price returns, price change, price changes, price gain, price appreciation, price move, "
            "price performance, change in price, change in share price, change in the share price, price growth, "
            "change in the price, price only return, capital appreciation, price increase, price drop, price decline"
        ),
    ),
    Field(
        "annualised_return", "annualised return", "(1 + total return) ^ (365.25 ÷ days between the two closes) − 1.",
        FRACTION, "window", _annualised(_total_return),
        words=en(
            "cagr, compound annual growth rate, compound annual return, compound annual growth, average annual return, "
            "average yearly return, compounded annual return, compound annual rate, annual growth rate, "
            "compound growth rate, compounded annual growth rate, average annual total return"
        ),
    ),
    Field(
        "annualised_price_return", "annualised price return", "The same, from closes.",
        FRACTION, "window", _annualised(_price_return),
    ),
    *(
        Field(
            f"{name}_return", f"{name} return",
            f"The total return of each whole {grain}. Its highest and lowest are the best and worst {grain}.",
            FRACTION, "day" if grain == "day" else "window", _each(grain), en(_EACH_WORDS[name]),
            TRACK_STATS if grain == "day" else ("history", "max", "min", "mean", "median", *stats.COUNTS),
        )
        for grain, name in ADJECTIVES.items()
    ),
]  # fmt: skip
