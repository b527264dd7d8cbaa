"""Returns and risk."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from tieout.market import stats
from tieout.market.fields.base import TRACK_STATS, Field, Query, en
from tieout.market.fields.funds import published_return
from tieout.market.fields.prices import measured
from tieout.market.tracks import Track, growth_track, level_track, require_positive, returns_track
from tieout.values.data import Floats
from tieout.values.errors import NoDataError
from tieout.values.figures import Figure, Note, Series
from tieout.values.formats import exact, show, show_day
from tieout.values.periods import Grain, bounds
from tieout.values.units import FRACTION, NUMBER

TRADING_DAYS = 252
DAYS_A_YEAR = 365.25
# Prices and published changes are rounded, so a smaller disagreement than this proves nothing.
BREAK = 0.01


def _break_note(query: Query, track: Track, figure: Figure) -> tuple[Note, ...]:
    """Warn where the publisher's own daily change contradicts the closes: the adjustment has a break."""
    if track.columns != ("close",) or figure.start is None or figure.day is None:
        return ()
    published = query.view.bars(query.instrument).columns.get("change")
    low, high = track.row_on(figure.start), track.row_on(figure.day)
    if published is None or high == low:
        return ()
    closes = track.values[low : high + 1]
    gaps = np.abs(closes[1:] / closes[:-1] - 1 - published[low + 1 : high + 1]) - 0.01 / closes[1:]
    if not (broken := np.flatnonzero(gaps > BREAK)).size:
        return ()
    day = show_day(track.day(low + 1 + int(broken[0])))
    return (Note(f"On {day} the closes of {query.instrument.symbol} disagree with its published daily change."),)


def total_return(query: Query) -> Figure:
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


def _span(query: Query, track: Track, least: int = 1) -> tuple[int, int, tuple[Note, ...]]:
    """The starting close and the last one."""
    window = query.period.window(query.view.as_of)
    end, notes = track.last_row(query.period, window)
    start = track.base_row(query.period, window, end)
    if end - start < least:
        raise track.missing("has too few days in that period")
    require_positive(track, start, end)
    return start, end, notes + stats.all_history_note(track, query.period)


def _growth(track_of: Callable[..., Track], figure_of: Callable[[Query], Figure]) -> Callable[[Query], Figure | Series]:
    def compute(query: Query) -> Figure | Series:
        if query.stat != "history":
            return figure_of(query)
        line = stats.history(track_of(query.view, query.instrument), query.period, query.view.as_of)
        if line.values[0] <= 0:
            raise NoDataError(f"{query.instrument.symbol} does not start above zero, so it cannot be rebased.")
        return replace(line, values=line.values / line.values[0] - 1, unit=FRACTION)

    return compute


def _price_return(query: Query) -> Figure:
    return stats.change(level_track(query.view, query.instrument), query.period, query.view.as_of, relative=True)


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


def _daily(query: Query) -> tuple[Floats, Figure]:
    """The period's daily returns, and a figure that holds their provenance."""
    track = growth_track(query.view, query.instrument)
    if track.frequency != "daily":
        raise track.missing("is not daily")
    start, end, notes = _span(query, track, least=2)
    closes = track.values[start : end + 1]
    scope = f"{end - start:,} daily returns, {track.dated(start + 1)} to {track.dated(end)}"
    return closes[1:] / closes[:-1] - 1, Figure(0.0, FRACTION, scope, track.day(end), track.rows(start, end), notes)


def _volatility(query: Query) -> Figure:
    returns, figure = _daily(query)
    figure.value = float(returns.std(ddof=1)) * TRADING_DAYS**0.5
    figure.formula = f"sample standard deviation of {figure.formula}, × √{TRADING_DAYS}"
    return figure


def _sharpe(query: Query) -> Figure:
    returns, figure = _daily(query)
    rate = query.amount or 0.0
    gain, risk = float(returns.mean()) * TRADING_DAYS, float(returns.std(ddof=1)) * TRADING_DAYS**0.5
    if not risk:
        raise NoDataError(f"{query.instrument.symbol} did not move in that period, so it has no Sharpe ratio.")
    formula = (
        f"(mean × {TRADING_DAYS} {exact(gain)} − rate {exact(rate)}) ÷ volatility {exact(risk)}, of {figure.formula}"
    )
    note = Note(f"The Sharpe ratio takes a risk-free rate of {show(rate, FRACTION)}.")
    return replace(figure, value=(gain - rate) / risk, unit=NUMBER, formula=formula, notes=(*figure.notes, note))


def _drawdown(query: Query) -> Figure | Series:
    track = growth_track(query.view, query.instrument)
    if query.stat == "history":
        line = stats.history(track, query.period, query.view.as_of)
        return replace(line, values=line.values / np.maximum.accumulate(line.values) - 1, unit=FRACTION)
    start, end, notes = _span(query, track)
    closes = track.values[start : end + 1]
    falls = 1 - closes / np.maximum.accumulate(closes)
    low = int(falls.argmax())
    trough, peak = start + low, start + int(closes[: low + 1].argmax())
    formula = f"1 − trough {track.cell(trough)} ÷ peak {track.cell(peak)}, of the {track.name}"
    rows = track.rows(start, end)
    return Figure(float(falls[low]), FRACTION, formula, track.day(trough), rows, notes, start=track.day(peak))


def _paired(formula: str, compute: Callable[[Floats], float]) -> Callable[[Query], Figure]:
    """`compute` gets the covariance matrix of the instrument and the other."""

    def figure(query: Query) -> Figure:
        assert query.against is not None
        tracks = [growth_track(query.view, each) for each in (query.instrument, query.against)]
        spans = [_span(query, track, least=2) for track in tracks]
        days = [track.days[start : end + 1] for track, (start, end, _) in zip(tracks, spans, strict=True)]
        shared, *picks = np.intersect1d(days[0], days[1], assume_unique=True, return_indices=True)
        if len(shared) < 4 or any(track.frequency != "daily" for track in tracks):
            raise NoDataError(f"{query.instrument.symbol} and {query.against.symbol} share too few trading days.")
        closes = np.array([t.values[span[0] + pick] for t, span, pick in zip(tracks, spans, picks, strict=True)])
        covariance = np.cov(closes[:, 1:] / closes[:, :-1] - 1)
        if not covariance.diagonal().all():
            raise NoDataError("One of the two did not move in that period.")
        scope = f"{len(shared) - 1:,} daily returns, {show_day(shared[1].item())} to {show_day(shared[-1].item())}"
        rows = tuple(row for t, span in zip(tracks, spans, strict=True) for row in t.rows(span[0], span[1]))
        text = f"{formula.format(other=query.against.symbol)}, over {scope}"
        return Figure(compute(covariance), NUMBER, text, shared[-1].item(), rows, spans[0][2] + spans[1][2])

    return figure


def _each(grain: Grain) -> Callable[[Query], Figure | Series]:
    def compute(query: Query) -> Figure | Series:
        track = growth_track(query.view, query.instrument)
        if grain != "day":  # whole weeks, months or years only: one that the period cuts short is left out
            window = query.period.window(query.view.as_of)
            first, last = bounds(window.last, grain)
            whole = not np.busday_count(np.datetime64(window.last) + 1, np.datetime64(last) + 1)
            keep = track.row_on(window.last) + 1 if whole else int(track.days.searchsorted(np.datetime64(first)))
            if keep < 2:
                raise track.missing(f"holds no whole {grain}")
            track = replace(track, days=track.days[:keep], values=track.values[:keep])
        returns = returns_track(track, grain)
        if grain != "day" and returns.reads_from is not None:
            inside = returns.reads_from >= (
                track.days[max(track.row_on(window.base), 0)] if window.base else track.days[0]
            )
            if not inside.any():
                raise track.missing(f"holds no whole {grain} in that period")
            if window.first and (track.day(0) - window.first).days > 7:
                raise track.missing(f"starts on {track.dated(0)}, too late for that period")
            start = int(inside.argmax())
            span = query.period.model_copy(
                update={"kind": "range", "grain": grain, "start": returns.day(start), "end": returns.day(-1)}
            )
            notes = track.last_row(query.period, window)[1] if track.day(-1) < first and whole else track.notes
            return measured(replace(query, period=span), replace(returns, notes=notes))
        return measured(query, returns)

    return compute


_GRAINS: dict[str, Grain] = {
    "daily": "day",
    "weekly": "week",
    "monthly": "month",
    "quarterly": "quarter",
    "yearly": "year",
}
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
        FRACTION, "window", _growth(growth_track, total_return), stats=("last", "history"),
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
        FRACTION, "window", _annualised(total_return),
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
        for name, grain in _GRAINS.items()
    ),
    Field(
        "volatility", "annualised volatility", "The sample standard deviation of daily total returns, × √252.",
        FRACTION, "window", _volatility, lower_is_better=True,
        words=en(
            "volatility, volatilities, vol, vols, volatile, realized volatility, realised volatility, realized vol, "
            "realised vol, historical volatility, historical vol, standard deviation, std dev, stdev, choppy, bumpy, "
            "standard deviation of daily returns, standard deviation of returns, std dev of daily returns, jumpy"
        ),
    ),
    Field(
        "max_drawdown", "maximum drawdown",
        "The largest fall of the adjusted close from a running peak, the starting close included.",
        FRACTION, "window", _drawdown, stats=("last", "history"), lower_is_better=True,
        words=en(
            "drawdown, drawdowns, draw down, max drawdown, maximum drawdown, max drawdowns, maximum drawdowns, mdd, "
            "max dd, peak to trough, peak to valley, top to bottom, peak to bottom, underwater, fall from a peak, "
            "fall from peak, drop from a peak, drop from peak, decline from a peak, decline from peak, pullback"
        ),
    ),
    Field(
        "beta", "beta", "Covariance ÷ the other's variance, of daily total returns on the days both traded.",
        NUMBER, "window", _paired("covariance ÷ variance of {other}", lambda c: float(c[0, 1] / c[1, 1])),
        en("beta, betas"), paired=True,
    ),
    Field(
        "correlation", "correlation", "Pearson's, of daily total returns on the days both traded.",
        NUMBER, "window",
        _paired("Pearson correlation with {other}", lambda c: float(c[0, 1] / (c[0, 0] * c[1, 1]) ** 0.5)),
        en(
            "correlation, correlations, correlated, correlate, corr, correl, correlation coefficient, move together, "
            "moved together, moving together, in sync, in lockstep, in tandem, in step, track each other, how closely"
        ),
        paired=True,
    ),
    Field(
        "sharpe", "Sharpe ratio",
        "(Mean daily total return × 252 − the risk-free rate) ÷ volatility. The rate is zero unless one is given.",
        NUMBER, "window", _sharpe, en("sharpe, sharpe ratio, sharpe ratios, risk adjusted return"),
    ),
]  # fmt: skip
