"""Volatility, drawdown, and how two instruments move together."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from tieout.market import stats
from tieout.market.fields.base import Compute, Field, Query, en
from tieout.market.histories import growth_track, require_positive
from tieout.market.stats import Stretch
from tieout.market.tracks import Track, window_of
from tieout.values.data import Floats
from tieout.values.errors import NoDataError
from tieout.values.figures import Figure, Note, Series
from tieout.values.formats import exact, show, show_day
from tieout.values.instruments import Instrument
from tieout.values.units import FRACTION, NUMBER

TRADING_DAYS = 252


def _closes(query: Query, track: Track, least: int = 1) -> Stretch:
    """From the starting close to the last one, with at least so many steps between them."""
    window = window_of(query.period, query.view.as_of)
    end, notes = track.last_row(query.period, window)
    start = track.base_row(query.period, window, end)
    if end - start < least:
        raise track.missing("has too few days in that period")
    require_positive(track, start, end)
    return Stretch(track, start, end, notes + track.holes(start, end) + stats.all_history_note(track, query.period))


def daily_closes(query: Query, instrument: Instrument) -> Stretch:
    track = growth_track(query.view, instrument)
    if track.frequency != "daily":
        raise track.missing("is not daily")
    return _closes(query, track, least=2)


def _returns(closes: Floats) -> Floats:
    return closes[1:] / closes[:-1] - 1


def _deviation(returns: Floats) -> float:
    """The sample standard deviation; on arrays this short, NumPy's own takes several times as long."""
    spread = returns - returns.sum() / len(returns)
    return math.sqrt(spread @ spread / (len(returns) - 1))


def _of_returns(closes: Stretch, value: float, formula: str) -> Figure:
    track, start, end = closes.track, closes.start, closes.end
    scope = f"{end - start:,} daily returns, {track.dated(start + 1)} to {track.dated(end)}"
    return Figure(value, FRACTION, f"{formula} of {scope}", track.day(end), closes.rows, closes.notes)


def _daily_volatility(closes: Stretch) -> Figure:
    return _of_returns(closes, _deviation(_returns(closes.values)), "sample standard deviation")


def volatility(closes: Stretch) -> Figure:
    figure = _daily_volatility(closes)
    figure.value = figure.number * TRADING_DAYS**0.5
    figure.formula += f", × √{TRADING_DAYS}"
    return figure


def sharpe(closes: Stretch, rate: float) -> Figure:
    returns = _returns(closes.values)
    mean, risk = float(returns.mean()), _deviation(returns) * TRADING_DAYS**0.5
    if risk < 1e-12:
        raise NoDataError(f"The returns of {closes.track.instrument.symbol} did not vary, so it has no Sharpe ratio.")
    formula = f"(mean {exact(mean)} × {TRADING_DAYS} − rate {exact(rate)}) ÷ volatility {exact(risk)},"
    figure = _of_returns(closes, (mean * TRADING_DAYS - rate) / risk, formula)
    note = Note(f"The Sharpe ratio takes a risk-free rate of {show(rate, FRACTION)}.")
    return replace(figure, unit=NUMBER, notes=(*figure.notes, note))


def _drawdown(query: Query) -> Figure | Series:
    track = growth_track(query.view, query.instrument)
    if query.stat == "history":
        line = stats.history(track, query.period, query.view.as_of)
        require_positive(track, track.row_on(line.days[0].item()), track.row_on(line.days[-1].item()))
        return replace(line, values=line.values / np.maximum.accumulate(line.values) - 1, unit=FRACTION)
    return max_drawdown(_closes(query, track))


def _falls(closes: Floats) -> Floats:
    return 1 - closes / np.maximum.accumulate(closes, axis=-1)


def max_drawdown(closes: Stretch) -> Figure:
    track = closes.track
    falls = _falls(closes.values)
    low = int(falls.argmax())
    trough, peak = closes.start + low, closes.start + int(closes.values[: low + 1].argmax())
    formula = f"1 − trough {track.cell(trough)} ÷ peak {track.cell(peak)}, of the {track.name}"
    figure = Figure(float(falls[low]), FRACTION, formula, track.day(trough), closes.rows, closes.notes)
    return replace(figure, start=track.day(peak), is_fall=True)


def _beta(covariance: Floats) -> float:
    return float(covariance[0, 1] / covariance[1, 1])


def _correlation(covariance: Floats) -> float:
    return float(covariance[0, 1] / np.sqrt(covariance[0, 0] * covariance[1, 1]))


_PAIRED: dict[str, tuple[str, Callable[[Floats], float]]] = {
    "beta": ("covariance ÷ variance of {other}", _beta),
    "correlation": ("Pearson correlation with {other}", _correlation),
}
"""The formula of each, and how it comes from the covariance matrix of the instrument and the other."""


def paired(name: str, own: Stretch, other: Stretch) -> Figure:
    (formula, statistic), against = _PAIRED[name], other.track.instrument.symbol
    days, own_rows, other_rows = np.intersect1d(own.days, other.days, assume_unique=True, return_indices=True)
    if len(days) < 4:
        raise NoDataError(f"{own.track.instrument.symbol} and {against} share too few trading days.")
    covariance = np.cov(_returns(own.values[own_rows]), _returns(other.values[other_rows]))
    if covariance.diagonal().min() < 1e-24:
        raise NoDataError("The returns of one of the two did not vary in that period.")
    last = days[-1].item()
    scope = f"{len(days) - 1:,} daily returns, {show_day(days[1].item())} to {show_day(last)}"
    text = f"{formula.format(other=against)}, over {scope}"
    return Figure(statistic(covariance), NUMBER, text, last, own.rows + other.rows, own.notes + other.notes)


def _paired(name: str) -> Compute:
    def compute(query: Query) -> Figure:
        assert query.against is not None
        return paired(name, daily_closes(query, query.instrument), daily_closes(query, query.against))

    return compute


def _of_closes(statistic: Callable[[Stretch], Figure]) -> Compute:
    return lambda query: statistic(daily_closes(query, query.instrument))


def _sharpe(query: Query) -> Figure:
    return sharpe(daily_closes(query, query.instrument), query.rate)


FIELDS = [
    Field(
        "volatility", "annualised volatility", "The sample standard deviation of daily total returns, × √252.",
        FRACTION, "window", _of_closes(volatility), lower_is_better=True,
        sweep=lambda closes: _returns(closes.T).std(axis=0, ddof=1) * TRADING_DAYS**0.5,
        words=en(
            "volatility, volatilities, vol, vols, volatile, realized volatility, realised volatility, realized vol, "
            "realised vol, historical volatility, historical vol, standard deviation, std dev, stdev, choppy, bumpy, "
            "standard deviation of daily returns, standard deviation of returns, std dev of daily returns, jumpy"
        ),
    ),
    Field(
        "daily_volatility", "daily volatility", "The sample standard deviation of daily total returns, not annualised.",
        FRACTION, "window", _of_closes(_daily_volatility), lower_is_better=True,
    ),
    Field(
        "max_drawdown", "maximum drawdown",
        "The largest fall of the adjusted close from a running peak, the starting close included.",
        FRACTION, "window", _drawdown, stats=("last", "history"), lower_is_better=True,
        sweep=lambda closes: _falls(closes).max(axis=1),
        words=en(
            "drawdown, drawdowns, draw down, max drawdown, maximum drawdown, max drawdowns, maximum drawdowns, mdd, "
            "max dd, peak to trough, peak to valley, top to bottom, peak to bottom, underwater, fall from a peak, "
            "fall from peak, drop from a peak, drop from peak, decline from a peak, decline from peak, pullback"
        ),
    ),
    Field(
        "beta", "beta", "Covariance ÷ the other's variance, of daily total returns on the days both traded.",
        NUMBER, "window", _paired("beta"),
        en("beta, betas"), paired=True,
    ),
    Field(
        "correlation", "correlation", "Pearson's, of daily total returns on the days both traded.",
        NUMBER, "window",
        _paired("correlation"),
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
