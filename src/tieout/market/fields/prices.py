"""Prices, volume, highs and lows, and macro levels."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from tieout.market import stats
from tieout.market.fields.base import TRACK_STATS, Compute, Field, Query, currency_of, en, words
from tieout.market.fields.funds import published_nav
from tieout.market.histories import bar_track, lagged_change_track, level_track, looks_adjusted, price_unit
from tieout.market.stats import Stat
from tieout.market.tracks import Track
from tieout.values.data import BarColumn
from tieout.values.errors import NoDataError
from tieout.values.figures import Figure, Note, Series
from tieout.values.formats import exact, listing, show_day
from tieout.values.instruments import Instrument
from tieout.values.periods import Period
from tieout.values.units import FRACTION, POINTS, SHARES, Unit

_RANGE: tuple[tuple[BarColumn, Stat], ...] = (("high", "max"), ("low", "min"))


def _on_basis(query: Query, track: Track) -> Figure | Series:
    """Say so when the figure has been adjusted for something that came after it."""
    found, instrument = query.measure(track), query.instrument
    if instrument.kind == "series" or query.stat in ("growth", "step_growth") or not found.rows:
        return found
    of_one_day = query.stat in ("last", "first", "max", "min")
    since = found.day if isinstance(found, Figure) and of_one_day else found.rows[0].first
    if since is None:
        return found
    bars = query.view.bars(instrument)
    if later := [split for split in query.view.basis_splits(instrument.symbol) if since < split.day <= bars.basis]:
        named = listing([f"{exact(split.value or 1)}-for-1 split of {show_day(split.day)}" for split in later])
        found.notes += (Note(f"{instrument.symbol} is adjusted for the later {named}."),)
    if track.unit.kind == "money" and looks_adjusted(instrument, bars) and track.values[track.row_on(since)] % 1:
        text = f"The source has adjusted the past closes of {instrument.symbol}, so they are not the prices traded."
        found.notes += (Note(text),)
    return found


def _close(query: Query) -> Figure | Series:
    if query.instrument.kind == "fund" and query.stat == "last" and (nav := published_nav(query, "nav")):
        return nav
    return _on_basis(query, level_track(query.view, query.instrument))


def _column(column: BarColumn, name: str, unit: Unit | Callable[[Instrument], Unit]) -> Compute:
    def compute(query: Query) -> Figure | Series:
        of = unit if isinstance(unit, Unit) else unit(query.instrument)
        if column == "cumulative_nav" and query.stat == "last" and (nav := published_nav(query, "cumulative_nav")):
            return nav
        track = bar_track(query.view, query.instrument, column, name, of)
        return query.measure(track) if column.startswith("turnover") else _on_basis(query, track)

    return compute


def _filled_with_closes(query: Query, track: Track, column: BarColumn) -> Track:
    """A quote, or a day from a file of closes alone, can stand beyond every high or low that is held."""
    bars, window = query.view.bars(query.instrument), query.period.window(query.view.as_of)
    absent = np.isnan(bars.columns[column])
    values = np.where(absent, bars.columns["close"], bars.columns[column])
    track = replace(track, days=bars.days, values=values, quote=query.view.quotes.get(bars.symbol))
    last = min(window.last, bars.parts[-1].last)
    if any((window.first or day) <= day <= last for day in bars.days[absent].tolist()):
        return replace(track, notes=(Note(f"Where {bars.symbol} has no daily {column}, the close is used."),))
    return track


def _extreme(column: BarColumn) -> Compute:
    def compute(query: Query) -> Figure | Series:
        view, instrument = query.view, query.instrument
        if instrument.kind == "series":
            return query.measure(level_track(view, instrument))
        bars = view.bars(instrument)
        if column in bars.columns:
            track = bar_track(view, instrument, column, f"daily {column}", price_unit(instrument))
            if len(track.days) < len(bars.days) and "close" in bars.columns and not query.period.is_point:
                track = _filled_with_closes(query, track, column)
            return _on_basis(query, track)
        if query.period.is_point:
            raise NoDataError(f"The data for {instrument.symbol} has closes only, and no daily {column}.")
        note = Note(f"{instrument.symbol} has no daily highs and lows, so closes are used.")
        return _on_basis(query, replace(level_track(view, instrument), notes=(note,)))

    return compute


def _off_extreme(column: BarColumn, stat: Stat) -> Compute:
    def compute(query: Query) -> Figure:
        period = query.period
        if period.is_point:
            period = Period(kind="trailing", count=1, grain="year", end=period.start)
        extreme = _extreme(column)(replace(query, period=period, stat=stat))
        close = _close(replace(query, period=period, stat="last"))
        assert isinstance(extreme, Figure) and isinstance(close, Figure) and extreme.day and close.day
        if extreme.number <= 0:
            raise NoDataError(f"The {column} of {query.instrument.symbol} is not above zero.")
        formula = (
            f"close {exact(close.number)} ({show_day(close.day)}) ÷ {column} {exact(extreme.number)} "
            f"({show_day(extreme.day)}) − 1"
        )
        rows, notes = extreme.rows + close.rows, extreme.notes + close.notes
        when = f"{close.when}, against its {column} {extreme.when or period.describe(query.view.as_of)},"
        return Figure(close.number / extreme.number - 1, FRACTION, formula, close.day, rows, notes, when)

    return compute


def _lagged(months: int, name: str) -> Compute:
    def compute(query: Query) -> Figure | Series:
        levels = level_track(query.view, query.instrument)
        track = lagged_change_track(levels, months, name)
        found = query.measure(track)
        if isinstance(found, Figure) and query.stat == "last" and found.day and track.reads_from is not None:
            now = levels.row_on(found.day)
            then = levels.row_on(track.reads_from[track.row_on(found.day)].item())
            cells = levels.cell(now), levels.cell(then)
            found.formula = " − ".join(cells) if track.unit == POINTS else f"{' ÷ '.join(cells)} − 1"
            if query.period.kind == "now" and found.day < levels.day(-1):
                text = f"{levels.dated(-1)} is out, but the reading to set it against is missing."
                found.notes += (Note(text, gap=True),)
        return found

    return compute


def _amplitude(query: Query) -> Figure:
    high, low = (_extreme(column)(replace(query, stat=stat)) for column, stat in _RANGE)
    move = stats.change(level_track(query.view, query.instrument), query.period, query.view.as_of, relative=True)
    assert isinstance(high, Figure) and isinstance(low, Figure) and move.start
    before = replace(query, period=Period.on(move.start)).close()
    formula = f"(high {exact(high.number)} − low {exact(low.number)}) ÷ the close before, {exact(before.number)}"
    rows, notes = high.rows + low.rows + before.rows, high.notes + low.notes
    return Figure((high.number - low.number) / before.number, FRACTION, formula, move.day, rows, notes, move.when)


def _change_unit(instrument: Instrument) -> Unit:
    return POINTS if price_unit(instrument).kind == "fraction" else FRACTION


def _default(stat: Stat) -> tuple[Stat, ...]:
    return (stat, *(other for other in TRACK_STATS if other != stat))


FIELDS = [
    Field(
        "close", "close",
        "The split-adjusted close, not adjusted for dividends. Also an index's level, a fund's unit NAV and a macro "
        "series' value.",
        price_unit, "day", _close, stats=TRACK_STATS,
        words=en(
            "price, prices, share price, share prices, stock price, stock prices, closing price, closing prices, "
            "close, closes, closed, closing, closing share price, closing stock price, closing level, closing value, "
            "last price, quote, quoted, trading at, trade at, traded at, trades at, trading for, trade for, going for, "
            "go for, goes for, selling for, level, levels, finish, finished, finishing, settle, settled, nav, navs, "
            "unit nav, net asset value, unit net asset value, priced, px, price per share, reading, readings, print, "
            "index level, spot price, exchange rate, fx rate, daily close, daily closes, last close, last trade"
        ),
    ),
    Field(
        "adjusted_close", "adjusted close", "The close, adjusted for splits and dividends.",
        price_unit, "day", _column("adj_close", "adjusted close", price_unit), stats=TRACK_STATS,
        words=en("adjusted close, adj close, adjusted closing price, adjusted price, dividend adjusted close"),
    ),
    Field(
        "open", "open", "The split-adjusted opening price.",
        price_unit, "day", _column("open", "open", price_unit), stats=TRACK_STATS,
        words=en("open, opened, opening, opening price, open price, opening print, opening level, opening trade"),
    ),
    Field(
        "high", "high", "The highest daily high in the period, with its date.",
        price_unit, "window", _extreme("high"), stats=_default("max"),
        words=en("high, highs, intraday high, daily high, high price, session high, high point, high water mark"),
    ),
    Field(
        "low", "low", "The lowest daily low in the period, with its date.",
        price_unit, "window", _extreme("low"), stats=_default("min"),
        words=en("low, lows, intraday low, daily low, low price, session low, low point"),
    ),
    Field(
        "from_high", "distance from the high", "The last close against the period's high (by default, a year's).",
        FRACTION, "window", _off_extreme("high", "max"),
    ),
    Field(
        "from_low", "distance from the low", "The last close against the period's low (by default, a year's).",
        FRACTION, "window", _off_extreme("low", "min"),
    ),
    Field(
        "amplitude", "amplitude", "(The high − the low) ÷ the close before the day or the period.",
        FRACTION, "day", _amplitude, words("amplitude", "진폭", "振幅"), common=False,
    ),
    Field(
        "volume", "volume", "Shares traded in a day; over a period, their total.",
        SHARES, "day", _column("volume", "volume", SHARES), stats=_default("sum"),
        words=en(
            "volume, volumes, trading volume, share volume, traded volume, shares traded, changed hands, change hands, "
            "were traded, got traded, shares were traded, number of shares traded, traded hands"
        ),
    ),
    Field(
        "turnover", "turnover", "Money traded in a day, where the source gives it.",
        currency_of, "day", _column("turnover", "turnover", currency_of), stats=_default("sum"),
        words=en("turnover, value traded, traded value, trading value, dollar volume, amount traded, trading turnover"),
    ),
    Field(
        "turnover_rate", "turnover rate", "The part of the float traded in a day, where the source gives it.",
        FRACTION, "day", _column("turnover_rate", "turnover rate", FRACTION), stats=TRACK_STATS,
        words=en("turnover rate, turnover ratio"),
    ),
    Field(
        "cumulative_nav", "cumulative NAV", "A fund's NAV with its past distributions added back, as published.",
        price_unit, "day", _column("cumulative_nav", "cumulative NAV", price_unit), stats=TRACK_STATS,
        words=en("cumulative nav, accumulated nav, cumulative net value"),
    ),
    Field(
        "yoy", "year-on-year change", "A macro reading against the one a year before it, matched by date.",
        _change_unit, "day", _lagged(12, "year-on-year change"), stats=TRACK_STATS, priced=False,
    ),
    Field(
        "mom", "change on the previous reading", "A macro reading against the month or quarter before it.",
        _change_unit, "day", _lagged(1, "change on the previous reading"), stats=TRACK_STATS, priced=False,
    ),
]  # fmt: skip
