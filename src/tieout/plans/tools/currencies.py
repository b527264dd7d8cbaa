"""Converting money at a dated rate, by way of the US dollar."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from tieout.market import stats
from tieout.market.directory import Directory
from tieout.market.fields.terms import Worked
from tieout.market.rates import dollar_tracks
from tieout.market.view import View
from tieout.plans.tools.arithmetic import decimal, written
from tieout.plans.tools.base import Args, Param, Tool, Type
from tieout.values.errors import NoDataError, UnitError
from tieout.values.figures import Figure
from tieout.values.formats import exact, show_day
from tieout.values.periods import NOW, Period
from tieout.values.units import money


@dataclass(frozen=True, slots=True)
class _Rate:
    symbol: str
    figure: Figure
    per_dollar: bool
    """It is quoted as units of the currency for one dollar, and not the other way round."""


def _dollar_rate(view: View, currency: str, day: date) -> _Rate:
    """From whichever history held is the most recent; FRED's wins a tie."""
    rates = []
    for track, per_dollar in dollar_tracks(view, currency):
        with suppress(NoDataError):
            rates.append(_Rate(track.instrument.symbol, stats.last(track, Period.on(day), view.as_of), per_dollar))
    if not rates:
        raise NoDataError(f"I have no {currency} exchange rate for {show_day(day)}.")
    return max(rates, key=lambda rate: rate.figure.day or date.min)


def convert(args: Args, view: View) -> Figure:
    amount, to = args["amount"], args["to"]
    day = args.get("period", NOW).window(view.as_of).last
    value = decimal(amount)
    result = Worked(value, money(to), written(amount), day, term="amount")
    if amount.unit.currency == to:
        return result
    for currency, from_dollars in ((amount.unit.currency, False), (to, True)):
        if currency == "USD":
            continue
        rate = _dollar_rate(view, currency, day)
        figure, multiplies = rate.figure, rate.per_dollar == from_dollars
        value = value * decimal(figure) if multiplies else value / decimal(figure)
        dated = f"{rate.symbol}, {show_day(figure.day or day)}"
        result.formula += f" {'×' if multiplies else '÷'} {exact(figure.number)} ({dated})"
        result.term = (result.term, "×" if multiplies else "÷", figure)
        result.rows += figure.rows
        if amount.day is None:  # a sum that was given is as old as its rate
            result.day = min(result.day or day, figure.day or day)
        result.notes += tuple(note for note in figure.notes if note.gap)
    result.value = value
    return result


def _convert_type(args: Args, directory: Directory) -> Type:
    if args["amount"].unit.kind != "money":
        raise UnitError(f"only money can be converted, not {args['amount'].unit}")
    if not re.fullmatch("[A-Z]{3}", args["to"]):
        raise UnitError(f"{args['to']!r} is not a currency code")
    return Type("scalar", money(args["to"]))


def _rate_symbols(args: Args) -> list[str]:
    return [f"{code}=X" for code in (args["amount"].unit.currency, args["to"]) if code not in (None, "USD")]


_PARAMS = {"amount": Param("number"), "to": Param("text"), "period": Param("period", required=False)}

TOOLS = [
    Tool("convert", "Money in another currency, at the rate of a day.", _PARAMS, _convert_type, convert, _rate_symbols)
]
