"""Prices, volume, highs and lows, and macro levels."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from tieout.market import stats
from tieout.market.fields.base import TRACK_STATS, Field, Query, en
from tieout.market.fields.funds import published_nav
from tieout.market.stats import Stat
from tieout.market.tracks import Track, bar_track, lagged_change_track, level_track, price_unit
from tieout.values.data import BarColumn
from tieout.values.errors import NoDataError
from tieout.values.figures import Figure, Note, Series
from tieout.values.formats import exact, listing, show_day
from tieout.values.instruments import Instrument
from tieout.values.periods import Period
from tieout.values.units import FRACTION, POINTS, SHARES, Unit, money

Compute = Callable[[Query], Figure | Series]


def measured(query: Query, track: Track) -> Figure | Series:
    test = (query.comparison, query.amount) if query.comparison and query.amount is not None else None
    return stats.measure(track, query.period, query.view.as_of, query.stat, test)


def _on_basis(query: Query, track: Track) -> Figure | Series:
    """Say so when the figure has been adjusted for a split that came after it."""
    found = measured(query, track)
    if query.instrument.kind == "series" or query.stat in ("growth", "step_growth") or not found.rows:
        return found
    since = found.day if isinstance(found, Figure) and query.stat in ("last", "max", "min") else found.rows[0].first
    basis = query.view.bars(query.instrument).basis
    later = [
        split for split in query.view.basis_splits(query.instrument.symbol) if since and since < split.day <= basis
    ]
    if later:
        named = listing([f"{exact(split.value or 1)}-for-1 split of {show_day(split.day)}" for split in later])
        found.notes += (Note(f"{query.instrument.symbol} is adjusted for the later {named}."),)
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
        return measured(query, track) if column.startswith("turnover") else _on_basis(query, track)

    return compute


def _extreme(column: BarColumn) -> Compute:
    def compute(query: Query) -> Figure | Series:
        view, instrument = query.view, query.instrument
        if instrument.kind == "series":
            return measured(query, level_track(view, instrument))
        bars = view.bars(instrument)
        if column in bars.columns:
            track = bar_track(view, instrument, column, f"daily {column}", price_unit(instrument))
            if (quote := view.quotes.get(instrument.symbol)) and not query.period.is_point:
                # A quote can already stand beyond every finished bar.
                cells = bars.columns[column]
                filled = np.where(np.isnan(cells), bars.columns["close"], cells)
                track = replace(track, days=bars.days, values=filled, quote=quote)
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
        when = extreme.when or period.describe(query.view.as_of)
        return Figure(close.number / extreme.number - 1, FRACTION, formula, close.day, rows, notes, when)

    return compute


def _lagged(months: int, name: str) -> Compute:
    def compute(query: Query) -> Figure | Series:
        levels = level_track(query.view, query.instrument)
        track = lagged_change_track(levels, months, name)
        found = measured(query, track)
        if isinstance(found, Figure) and query.stat == "last" and found.day and track.reads_from is not None:
            now = levels.row_on(found.day)
            then = levels.row_on(track.reads_from[track.row_on(found.day)].item())
            cells = levels.cell(now), levels.cell(then)
            found.formula = " − ".join(cells) if track.unit == POINTS else f"{' ÷ '.join(cells)} − 1"
        return found

    return compute


def _change_unit(instrument: Instrument) -> Unit:
    return POINTS if price_unit(instrument).kind == "fraction" else FRACTION


def _currency(instrument: Instrument) -> Unit:
    return money(instrument.currency)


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
        "volume", "volume", "Shares traded in a day; over a period, their total.",
        SHARES, "day", _column("volume", "volume", SHARES), stats=_default("sum"),
        words=en(
            "volume, volumes, trading volume, share volume, traded volume, shares traded, changed hands, change hands, "
            "were traded, got traded, shares were traded, number of shares traded, traded hands"
        ),
    ),
    Field(
        "turnover", "turnover", "Money traded in a day, where the source gives it.",
        _currency, "day", _column("turnover", "turnover", _currency), stats=_default("sum"),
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
