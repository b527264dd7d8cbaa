"""Trading days, regular purchases, and the share basis of a past trade."""

import math
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

from tieout.market import stats
from tieout.market.basis import recorded_factor
from tieout.market.directory import Directory
from tieout.market.histories import growth_track, level_track, price_unit
from tieout.market.tracks import LONGEST_HOLIDAY, Track
from tieout.market.view import View
from tieout.plans.tools.arithmetic import decimal, same_unit, written
from tieout.plans.tools.base import Args, Param, Tool, Type, named_symbols, returns
from tieout.plans.tools.currencies import convert
from tieout.portfolio.history import scaled_up
from tieout.portfolio.xirr import rates_of_return
from tieout.values.errors import NoDataError, UnitError
from tieout.values.figures import Figure, Note, Series
from tieout.values.formats import exact, show_day
from tieout.values.periods import NOW, ONE_DAY, Grain, Period, bounds, name_of, shift
from tieout.values.units import DATE, FRACTION, NUMBER, SHARES, money

# A price this many times the day's close, or that small a part of it, was not paid on that day's basis.
_FAR_FROM_THE_CLOSE = 1.8


def _is_near(track: Track, row: int, day: date) -> bool:
    return 0 <= row < len(track.days) and abs((track.day(row) - day).days) <= LONGEST_HOLIDAY


def _trading_day(args: Args, view: View) -> Figure:
    track = growth_track(view, view.directory[args["of"]])
    day = args["period"].window(view.as_of).last
    if args["side"] == "from":
        if (row := track.row_on(day)) >= 0 and track.day(row) == day:
            return Figure(day, DATE, show_day(day), day, track.rows(row, row))
        args = {**args, "side": "after"}
    row = track.row_on(day) + 1 if args["side"] == "after" else track.row_on(day - ONE_DAY)
    if not _is_near(track, row, day):
        raise track.missing(f"has no trading day just {args['side']} {show_day(day)}")
    return Figure(
        track.day(row), DATE, f"the trading day {args['side']} {show_day(day)}", track.day(row), track.rows(row, row)
    )


def _schedule(args: Args, view: View) -> Series:
    track, grain = growth_track(view, view.directory[args["of"]]), args["every"]
    window = args["period"].window(view.as_of)
    if window.first is None:
        raise NoDataError("Regular purchases need a day to start from.")
    if grain == "day":
        return _every_day(args["of"], track, window.first, window.last)
    rows, start = [], bounds(window.first, grain)[0]
    while start <= window.last:
        if "day" in args:
            due = min(start + timedelta(days=args["day"] - 1), bounds(start, grain)[1])
            row = track.row_on(due)
            found = _is_near(track, row, due)
        else:
            row = track.row_on(start - ONE_DAY) + 1
            found = _is_near(track, row, start)
            # With no close in sight, the purchase is overdue once a week has passed.
            due = track.day(row) if found else start + timedelta(days=7)
        if window.first <= due <= window.last:
            if not found:
                raise track.missing(f"has no close for the purchase in {name_of(start, grain)}")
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


def _every_day(symbol: str, track: Track, start: date, end: date) -> Series:
    first, last = track.row_on(start - ONE_DAY) + 1, track.row_on(end)
    if first > last or not (_is_near(track, first, start) and _is_near(track, last, end)):
        raise NoDataError("The closes held do not cover every purchase in that period.")
    formula, rows = f"each trading day, {track.dated(first)} to {track.dated(last)}", slice(first, last + 1)
    notes = (*track.notes, Note("Purchases are made at the close of each trading day."))
    return Series(symbol, track.days[rows], track.values[rows], NUMBER, formula, track.rows(first, last), notes)


def _purchases(args: Args, view: View) -> Figure:
    days = args["schedule"]
    return Figure(float(len(days.days)), NUMBER, f"purchases on {days.formula}", days.days[-1].item())


def _closes_on(track: Track, days: list[date]) -> list[Decimal]:
    return [Decimal(repr(float(track.values[track.row_on(day)]))) for day in days]


def _simulate(args: Args, view: View) -> Figure:
    days, each = args["schedule"].days.tolist(), args["each"]
    instrument = view.directory[args["schedule"].subject]
    if each.unit == SHARES:  # what buying that many shares each time cost
        closes = level_track(view, instrument)
        total = sum(_closes_on(closes, days), Decimal())
        formula = f"{written(each)} × {exact(total)}, the sum of the {len(days)} closes"
        rows = closes.rows(closes.row_on(days[0]), closes.row_on(days[-1]))
        return Figure(total * decimal(each), price_unit(instrument), formula, days[-1], rows)
    unit = money(args["to"]) if "to" in args else each.unit
    same_unit(unit, money(instrument.currency))
    track = growth_track(view, instrument)
    prices, end = _closes_on(track, days), stats.last(track, args.get("period", NOW), view.as_of)
    if end.day is None or end.day < days[-1] or min(prices) <= 0:
        raise NoDataError("The purchases run past the day of the valuation, or meet a price that is not above zero.")
    sums, rows, notes = [each] * len(days), end.rows, end.notes
    if unit != each.unit:
        sums = [convert({"amount": each, "to": unit.currency, "period": Period.on(day)}, view) for day in days]
        rows += tuple(row for paid in sums for row in paid.rows)
        stale = [note for paid in sums for note in paid.notes]
        notes += (Note("Each purchase is converted at the exchange rate of its day."), *stale[-1:])
    units = sum((decimal(paid) / price for paid, price in zip(sums, prices, strict=True)), Decimal())
    formula = (
        f"{len(days)} purchases of {written(each)} buy {exact(units)} units at the {track.name}, "
        f"× {exact(end.number)} ({show_day(end.day)})"
    )
    return Figure(units * decimal(end), unit, formula, end.day, rows, notes)


def _simulate_type(args: Args, directory: Directory) -> Type:
    unit = args["each"].unit
    if unit != SHARES and unit.kind != "money":
        raise UnitError(f"each purchase is money or shares, not {unit}")
    return Type("scalar", money(args.get("to", unit.currency)))


def _regular_rate(args: Args, view: View) -> Figure:
    days, paid, worth = args["schedule"].days.tolist(), args["paid"], args["worth"]
    same_unit(paid.unit, worth.unit)
    end = worth.day or view.as_of
    rates = rates_of_return([*((day, paid.number / len(days)) for day in days), (end, -worth.number)])
    if len(rates) != 1:
        raise NoDataError(
            "No rate of return fits those deposits and withdrawals, so there is no money-weighted return."
        )
    formula = (
        f"XIRR: paid in {written(paid)} (sums: {len(days):,}), final value {written(worth)}, "
        f"{show_day(days[0])} to {show_day(end)}"
    )
    note = Note("A money-weighted return is the yearly rate that your deposits earned, given their timing (XIRR).")
    return Figure(rates[0], FRACTION, formula, end, notes=(note, *scaled_up((end - days[0]).days, rates[0])))


def _trade_basis(args: Args, view: View) -> Figure:
    instrument, paid, period = view.directory[args["of"]], args["price"].number, args["period"]
    day = period.window(view.as_of).last
    factor = recorded_factor(view, instrument.symbol, day, max(day, view.bars(instrument).basis))
    closes = level_track(view, instrument)
    unchanged = Figure(1.0, NUMBER, "no split on record since the trade")
    if factor == 1 and closes.row_on(day) < 0:
        return unchanged
    close = stats.last(closes, period, view.as_of)
    if paid <= 0 or close.number <= 0:
        raise NoDataError("A price that is not above zero does not tell the share basis of a trade.")
    as_adjusted, as_traded = abs(math.log(paid / close.number)), abs(math.log(paid / (close.number * factor)))
    notes: tuple[Note, ...] = ()
    if period.kind == "day" and min(as_adjusted, as_traded) > math.log(_FAR_FROM_THE_CLOSE):
        text = f"The price given is far from the close {close.when}; a split that is not on record would explain it."
        notes = (Note(text, gap=True),)
    if factor == 1:
        return replace(unchanged, notes=notes)
    if as_adjusted < as_traded:
        return Figure(1.0, NUMBER, "the price given is already split-adjusted", rows=close.rows, notes=notes)
    notes += (Note(f"The trade came before a split: each share bought is now {exact(factor)}."),)
    return Figure(factor, NUMBER, f"the splits since {show_day(day)}", rows=close.rows, notes=notes)


def _adjusted_shares(args: Args, view: View) -> Figure:
    instrument, shares = view.directory[args["of"]], args["shares"]
    same_unit(SHARES, shares.unit)
    basis = view.bars(instrument).basis if view.has_bars(instrument) else view.as_of
    factor = recorded_factor(view, instrument.symbol, view.as_of, max(view.as_of, basis))
    formula = written(shares) + f" × {exact(factor)}" * (factor != 1)
    return Figure(decimal(shares) * Decimal(repr(factor)), SHARES, formula, shares.day)


_EVERY: tuple[Grain, ...] = ("day", "week", "month", "quarter", "year")
_OF, _PERIOD, _ANY_PERIOD = Param("symbol"), Param("period"), Param("period", required=False)

TOOLS = [
    Tool(
        "trading_day", "The trading day just before or after a day. `from`: that day itself, if it is one.",
        {"of": _OF, "period": _PERIOD, "side": Param("text", choices=("before", "after", "from"))},
        returns(DATE), _trading_day, named_symbols,
    ),
    Tool(
        "schedule", "The days of regular purchases: each period's first trading day, or its `day`-th day.",
        {"of": _OF, "period": _PERIOD, "every": Param("text", choices=_EVERY), "day": Param("int", False)},
        returns(NUMBER, "series"), _schedule, named_symbols,
    ),
    Tool(
        "purchases", "How many purchases a schedule holds.", {"schedule": Param("series")}, returns(NUMBER), _purchases
    ),
    Tool(
        "simulate",
        "For money: what a schedule's purchases are worth at `period`. For shares: what they cost. "
        "With `to`, the instrument's currency, each purchase is first converted into it.",
        {"schedule": Param("series"), "each": Param("number"), "period": _ANY_PERIOD, "to": Param("text", False)},
        _simulate_type, _simulate,
    ),
    Tool(
        "regular_rate", "The money-weighted yearly return (XIRR) of `paid`, in equal parts on a schedule's days.",
        {"schedule": Param("series"), "paid": Param("number"), "worth": Param("number")},
        returns(FRACTION), _regular_rate,
    ),
    Tool(
        "trade_basis", "How many of today's shares each share of a past trade has become, told from its price.",
        {"of": _OF, "period": _PERIOD, "price": Param("number")}, returns(NUMBER), _trade_basis, named_symbols,
    ),
    Tool(
        "adjusted_shares", "Shares held, on the basis of the prices and dividends, which follow later splits.",
        {"of": _OF, "shares": Param("number")}, returns(SHARES), _adjusted_shares, named_symbols,
    ),
]  # fmt: skip
