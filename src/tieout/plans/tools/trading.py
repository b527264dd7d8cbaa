"""Trading days, regular purchases, exchange rates and headlines."""

from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

import numpy as np

from tieout.market import stats
from tieout.market.catalog import catalog
from tieout.market.directory import Directory, title
from tieout.market.names import search_phrases
from tieout.market.tracks import Track, growth_track, level_track, price_unit
from tieout.market.view import View
from tieout.plans.tools.arithmetic import decimal, same_unit, written
from tieout.plans.tools.base import Args, Param, Tool, Type, named_symbols, returns
from tieout.values.errors import NoDataError, UnitError
from tieout.values.figures import Figure, Headlines, Note, Series
from tieout.values.formats import exact, show_day
from tieout.values.periods import NOW, Grain, Period, bounds, shift
from tieout.values.units import DATE, NUMBER, SHARES, money

HEADLINES = 5


def _trading_day(args: Args, view: View) -> Figure:
    track = growth_track(view, view.directory[args["of"]])
    day, step = args["period"].window(view.as_of).last, 1 if args["side"] == "after" else -1
    row = track.row_on(day) + 1 if step > 0 else track.row_on(day - timedelta(days=1))
    if not 0 <= row < len(track.days) or abs((track.day(row) - day).days) > 14:
        raise track.missing(f"has no trading day just {args['side']} {show_day(day)}")
    return Figure(
        track.day(row), DATE, f"the trading day {args['side']} {show_day(day)}", track.day(row), track.rows(row, row)
    )


def _schedule(args: Args, view: View) -> Series:
    track, grain = growth_track(view, view.directory[args["of"]]), args["every"]
    window = args["period"].window(view.as_of)
    if window.first is None:
        raise NoDataError("Regular purchases need a day to start from.")
    rows, start = [], bounds(window.first, grain)[0]
    while start <= window.last:
        last = bounds(start, grain)[1]
        named = min(start + timedelta(days=args["day"] - 1), last) if "day" in args else None
        row = track.row_on(named) if named else int(track.days.searchsorted(np.datetime64(start)))
        due = named or (track.day(row) if row < len(track.days) else start + timedelta(days=7))
        if window.first <= due <= window.last:
            if not 0 <= row < len(track.days) or abs((track.day(row) - (named or start)).days) > 14:
                raise track.missing(f"has no close for the purchase of {show_day(named or start)}")
            rows.append(row)
        start = shift(start, 1, grain)
    if not rows:
        raise NoDataError("No purchase falls in that period.")
    day = f"day {args['day']}" if "day" in args else "the first trading day"
    formula = f"{day} of each {grain}, {track.dated(rows[0])} to {track.dated(rows[-1])}"
    notes = (*track.notes, Note(f"Purchases are made at the close of {day} of each {grain}."))
    return Series(
        args["of"], track.days[rows], track.values[rows], NUMBER, formula, track.rows(rows[0], rows[-1]), notes
    )


def _purchases(args: Args, view: View) -> Figure:
    days = args["schedule"]
    return Figure(float(len(days.days)), NUMBER, f"purchases on {days.formula}", days.days[-1].item())


def _simulate(args: Args, view: View) -> Figure:
    days, each, period = args["schedule"], args["each"], args.get("period", NOW)
    instrument = view.directory[days.subject]
    if each.unit == SHARES:  # what buying that many shares each time cost
        closes = level_track(view, instrument)
        total = sum(Decimal(repr(float(closes.values[closes.row_on(day)]))) for day in days.days.tolist())
        formula = f"{written(each)} × {exact(total)}, the sum of the {len(days.days)} closes"
        rows = closes.rows(closes.row_on(days.days[0].item()), closes.row_on(days.days[-1].item()))
        return Figure(total * decimal(each), price_unit(instrument), formula, days.days[-1].item(), rows)
    same_unit(each.unit, money(instrument.currency))
    track = growth_track(view, instrument)
    end = stats.last(track, period, view.as_of)
    if end.day is None or end.day < days.days[-1].item() or days.values.min() <= 0:
        raise NoDataError("The purchases run past the day of the valuation, or meet a price that is not above zero.")
    units = sum(decimal(each) / Decimal(repr(price)) for price in days.values.tolist())
    formula = (
        f"{len(days.days)} purchases of {written(each)} buy {exact(units)} units at the {track.name}, "
        f"× {exact(end.number)} ({show_day(end.day)})"
    )
    return Figure(units * decimal(end), each.unit, formula, end.day, end.rows, end.notes)


def _simulate_type(args: Args, directory: Directory) -> Type:
    unit = args["each"].unit
    if unit != SHARES and unit.kind != "money":
        raise UnitError(f"each purchase is money or shares, not {unit}")
    return Type("scalar", money(unit.currency))


def _trade_basis(args: Args, view: View) -> Figure:
    instrument, paid = view.directory[args["of"]], args["price"]
    day = args["period"].window(view.as_of).last
    basis = view.bars(instrument).basis
    factor = float(np.prod([s.value or 1.0 for s in view.basis_splits(instrument.symbol) if day < s.day <= basis]))
    if factor == 1:
        return Figure(1.0, NUMBER, "no split on record since the trade")
    close = stats.last(level_track(view, instrument), args["period"], view.as_of)
    if abs(np.log(paid.number / close.number)) < abs(np.log(paid.number / close.number / factor)):
        return Figure(1.0, NUMBER, "the price given is already split-adjusted", rows=close.rows)
    note = Note(f"The trade came before a split: each share bought is now {exact(factor)}.")
    return Figure(factor, NUMBER, f"the splits since {show_day(day)}", rows=close.rows, notes=(note,))


def _dollar_rate(view: View, currency: str, day: date) -> tuple[Decimal, Figure]:
    """Units of a currency for one US dollar, from whichever history held is the most recent."""
    sources = {f"{currency}=X": False, f"USD{currency}=X": False, f"{currency}USD=X": True}
    for each in catalog().values():
        if each.series and {each.series.per, each.series.unit.currency} == {"USD", currency}:
            sources = {each.symbol: each.series.per == currency} | sources
    found: list[tuple[Figure, bool, Track]] = []
    for symbol, inverted in sources.items():
        try:
            track = level_track(view, view.directory[symbol])
            found.append((stats.last(track, Period.on(day), view.as_of), inverted, track))
        except NoDataError:
            continue
    if not found:
        raise NoDataError(f"I have no {currency} exchange rate for {show_day(day)}.")
    rate, inverted, track = max(found, key=lambda each: each[0].day or date.min)
    text = f"{exact(rate.number)} ({track.instrument.symbol}, {show_day(rate.day or day)})"
    return (1 / decimal(rate) if inverted else decimal(rate)), replace(rate, formula=text, when="inverted" * inverted)


def _convert(args: Args, view: View) -> Figure:
    amount, to = args["amount"], args["to"]
    day = args.get("period", NOW).window(view.as_of).last
    result = Figure(decimal(amount), money(to), written(amount), day)
    if amount.unit.currency == to:
        return result
    value = decimal(amount)
    for currency, into in ((amount.unit.currency, False), (to, True)):
        if currency != "USD":
            rate, figure = _dollar_rate(view, currency, day)
            value = value * rate if into else value / rate
            result.formula += f" {'×' if into != bool(figure.when) else '÷'} {figure.formula}"
            result.rows += figure.rows
            result.notes += tuple(note for note in figure.notes if note.gap)
    return replace(result, value=value)


def _convert_type(args: Args, directory: Directory) -> Type:
    if args["amount"].unit.kind != "money":
        raise UnitError(f"only money can be converted, not {args['amount'].unit}")
    if not (len(args["to"]) == 3 and args["to"].isascii() and args["to"].isalpha() and args["to"].isupper()):
        raise UnitError(f"{args['to']!r} is not a currency code")
    return Type("scalar", money(args["to"]))


def _rate_symbols(args: Args) -> list[str]:
    return [f"{code}=X" for code in {args["amount"].unit.currency, args["to"]} if code not in (None, "USD")]


def _headlines(args: Args, view: View) -> Headlines:
    instrument, period = view.directory[args["of"]], args.get("period", NOW)
    window = period.window(view.as_of)
    first = window.last - timedelta(days=1) if period.kind == "day" else window.first
    articles = view.articles([search_phrases(instrument)], first, window.last, HEADLINES)
    if not articles:
        when = f"up to {show_day(view.as_of)}" if period.kind == "now" else period.describe(view.as_of)
        raise NoDataError(f"No articles found about {title(instrument)} {when}.")
    return Headlines(instrument.symbol, articles)


_EVERY: tuple[Grain, ...] = ("week", "month", "quarter", "year")
_OF, _PERIOD, _ANY_PERIOD = Param("symbol"), Param("period"), Param("period", required=False)

TOOLS = [
    Tool(
        "trading_day", "The trading day just before or after a day.",
        {"of": _OF, "period": _PERIOD, "side": Param("text", choices=("before", "after"))},
        returns(DATE), _trading_day, named_symbols,
    ),
    Tool(
        "schedule", "The days of regular purchases: each period's first trading day, or its `day`-th day.",
        {"of": _OF, "period": _PERIOD, "every": Param("text", choices=_EVERY), "day": Param("int", False)},
        returns(NUMBER, "series"), _schedule, named_symbols,
    ),
    Tool("purchases", "How many purchases a schedule holds.", {"schedule": Param("series")}, returns(NUMBER), _purchases),
    Tool(
        "simulate", "For money: what a schedule's purchases are worth at the end of `period`. For shares: what they cost.",
        {"schedule": Param("series"), "each": Param("number"), "period": _ANY_PERIOD}, _simulate_type, _simulate,
    ),
    Tool(
        "trade_basis", "How many of today's shares each share of a past trade has become, told from its price.",
        {"of": _OF, "period": _PERIOD, "price": Param("number")}, returns(NUMBER), _trade_basis, named_symbols,
    ),
    Tool(
        "convert", "Money in another currency, at the rate of a day.",
        {"amount": Param("number"), "to": Param("text"), "period": _ANY_PERIOD}, _convert_type, _convert, _rate_symbols,
    ),
    Tool(
        "headlines", "The latest articles held that name an instrument.",
        {"of": _OF, "period": _ANY_PERIOD}, returns(NUMBER, "headlines"), _headlines,
    ),
]  # fmt: skip
