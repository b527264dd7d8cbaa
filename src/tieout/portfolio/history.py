"""A value day by day with the money that came and went, and the returns and risk that follow from it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from tieout.market.fields import risk
from tieout.market.fields.base import Query
from tieout.market.stats import Stretch
from tieout.market.tracks import Track
from tieout.market.view import View
from tieout.portfolio.xirr import rates_of_return
from tieout.values.data import Days, Floats
from tieout.values.errors import NoDataError
from tieout.values.figures import Figure, Note, Rows, Series
from tieout.values.formats import listing, show, show_day
from tieout.values.instruments import Instrument
from tieout.values.periods import Period
from tieout.values.units import FRACTION, NUMBER, money

_YEAR = 365.25
# Two closes a year apart by the calendar can be a long weekend short of it.
_NEARLY_A_YEAR = 360
_REMNANT = 0.05


@dataclass(frozen=True, slots=True)
class History:
    name: str
    days: Days
    values: Floats
    growth: Floats
    """What 1 has become by each day's close, whatever was put in or taken out."""
    paid: list[tuple[date, float]]
    """Each sum put in, the value at the start among them. One taken out is negative."""
    currency: str
    rows: tuple[Rows, ...] = ()
    notes: tuple[Note, ...] = ()

    @property
    def first(self) -> date:
        day: date = self.days[0].item()
        return day

    @property
    def last(self) -> date:
        day: date = self.days[-1].item()
        return day

    @property
    def dates(self) -> str:
        return f"{show_day(self.first)} to {show_day(self.last)}"

    def shown(self, amount: float) -> str:
        return show(amount, money(self.currency))

    def figure(self, value: float, formula: str, *notes: Note, is_money: bool = False) -> Figure:
        unit, when = money(self.currency) if is_money else FRACTION, f"from {self.dates}"
        return Figure(value, unit, formula, self.last, self.rows, (*self.notes, *notes), when, self.first)

    def line(self, measure: str) -> Series:
        values = self.values
        if measure != "value":
            growth = _checked(self).growth
            values = growth / (1 if measure == "twr" else np.maximum.accumulate(growth)) - 1
        unit = money(self.currency) if measure == "value" else FRACTION
        formula = {"value": "value", "twr": "growth of 1 − 1", "max_drawdown": "growth of 1 ÷ its peak − 1"}[measure]
        return Series(self.name, self.days, values, unit, f"{formula}, {self.dates}", self.rows, self.notes)


def growth_of(values: Floats, flows: Floats, unchanged: Floats) -> Floats:
    """Money comes and goes at the close. `unchanged` is what the day before's holdings are worth on each day.

    Where more comes in than was there, what the day's dealing gained or cost is set against all of the money: against
    the little that was there, a commission could pass for a crash. Likewise a late dividend or fee is no return on the
    remnant of a holding that has been sold.
    """
    before = np.append(0.0, values[:-1])
    with np.errstate(all="ignore"):
        held = np.where(before > 0, unchanged / before, 1.0)
        steps = np.where(flows > before, held * values / (unchanged + flows), (values - flows) / before)
        is_a_remnant = (before < _REMNANT * np.maximum.accumulate(before)) & (np.abs(steps / held - 1) > _REMNANT)
    steps = np.where(is_a_remnant & (flows <= before), held, steps)
    return np.cumprod(np.where((before > 0) | (flows > 0), steps, 1.0), dtype=np.float64)


def _checked(history: History) -> History:
    if not (np.isfinite(history.growth).all() and history.growth.min() > 0 and history.values.min() > -0.01):
        raise NoDataError("The value falls to zero or below in that period, so a return means nothing.")
    return history


def _scaled_up(days: int, earned: float) -> list[Note]:
    text = f"This scales {days:,} days up to a year; over those days alone it is {show(earned, FRACTION)}."
    return [Note(text)] * (days < _NEARLY_A_YEAR)


def scaled_up(days: int, rate: float) -> list[Note]:
    """For a money-weighted rate."""
    return _scaled_up(days, (1 + rate) ** (days / 365) - 1)


def twr(history: History) -> Figure:
    formula = f"product of each day's (value − net deposits) ÷ the value before, {history.dates}, − 1"
    return history.figure(float(_checked(history).growth[-1] - 1), formula)


def annualised(history: History) -> Figure:
    whole, days = twr(history).number, (history.last - history.first).days
    if not days:
        raise NoDataError("A single day has no yearly rate of return.")
    formula = f"(1 + {show(whole, FRACTION)}) ^ ({_YEAR} ÷ {days:,} days) − 1"
    return history.figure((1 + whole) ** (_YEAR / days) - 1, formula, *_scaled_up(days, whole))


def mwr(history: History) -> Figure:
    flows = [*history.paid, (history.last, -float(history.values[-1]))]
    rates, days = rates_of_return(flows), (history.last - flows[0][0]).days
    if not rates:
        raise NoDataError(
            "No rate of return fits those deposits and withdrawals, so there is no money-weighted return."
        )
    if len(rates) > 1:
        several = listing([show(each, FRACTION) for each in rates])
        raise NoDataError(f"Several rates fit those deposits and withdrawals ({several}), so none is the return.")
    formula = (
        f"XIRR: paid in {history.shown(sum(each for _, each in history.paid))} (sums: {len(history.paid):,}), "
        f"final value {history.shown(history.values[-1])}, {history.dates}"
    )
    return history.figure(rates[0], formula, *scaled_up(days, rates[0]))


def final_value(history: History) -> Figure:
    formula = f"paid in {history.shown(paid_in(history).number)} (sums: {len(history.paid):,}), grown {history.dates}"
    figure = history.figure(float(history.values[-1]), formula, is_money=True)
    return replace(figure, when=f"on {show_day(history.last)}", start=None)


def paid_in(history: History) -> Figure:
    formula = f"put in − taken out (sums: {len(history.paid):,})"
    return history.figure(sum(each for _, each in history.paid), formula, is_money=True)


def gain(history: History) -> Figure:
    end, paid = float(history.values[-1]), paid_in(history).number
    return history.figure(end - paid, f"value {history.shown(end)} − paid in {history.shown(paid)}", is_money=True)


RETURNS: dict[str, Callable[[History], Figure]] = {"twr": twr, "annualised_twr": annualised, "mwr": mwr}
RISKS = ("volatility", "max_drawdown", "sharpe", "beta", "correlation")


def risk_of(history: History, measure: str, view: View, against: str = "SPY", rate: float = 0.0) -> Figure:
    """As of any instrument, with the growth of 1 for its adjusted close."""
    days, growth = history.days, _checked(history).growth
    if len(days) < (2 if measure == "max_drawdown" else 3):
        raise NoDataError("That period has too few days to tell the risk.")
    track = Track(Instrument(history.name), "growth of 1", days, growth, NUMBER, "bars", (), (), view.as_of)
    own = Stretch(track, 0, len(days) - 1, ())
    if measure in ("beta", "correlation"):
        other = view.directory[against]
        start = max(history.first, view.bars(other).days[0].item())
        period = Period(kind="range", start=min(start, history.last), end=history.last)
        figure = risk.paired(measure, own, risk.daily_closes(Query(view, other, period), other))
    elif measure == "sharpe":
        figure = risk.sharpe(own, rate)
    else:
        figure = risk.volatility(own) if measure == "volatility" else risk.max_drawdown(own)
    rows, notes = history.rows + figure.rows, history.notes + figure.notes
    return replace(figure, rows=rows, notes=notes, when=f"from {history.dates}")
