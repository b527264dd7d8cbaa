"""Plans for what-ifs, budgets, goals and conversions."""

from decimal import Decimal

from tieout.planner.compiler.builder import Builder
from tieout.planner.compiler.fund_fees import compile_fund_fees
from tieout.planner.compiler.ledger import Ledger, Operand, Position
from tieout.planner.request import IncompleteError, Lot, Output, Request, When
from tieout.plans.plan import Quantity, Ref
from tieout.values.periods import NOW, Period

_LABELS: dict[Output, str] = {
    "worth": "value of",
    "gain": "gain on",
    "percent": "return on",
    "annualised": "annualised return on",
    "average_cost": "average cost per share of",
    "paid": "cost of",
    "shares": "number of shares in",
    "income": "dividend income from",
    "fees": "sum of the fees and tax on selling",
    "break_even": "rise needed to break even on",
}
_NET_OF_FEES = ("worth", "gain", "percent", "annualised")


def compile_what_if(b: Builder, request: Request) -> None:
    if request.fund_fees:
        compile_fund_fees(b, request)
        return
    if request.also_in:
        compile_what_if(b, request.model_copy(update={"currency": request.also_in, "also_in": None}))
    if request.fees and not set(request.outputs) & {*_NET_OF_FEES, "fees"}:
        on_the_cost = {"paid", "average_cost", "break_even", "shares"} >= set(request.outputs)
        if not on_the_cost or any(fee.on in ("sale", "gain") for fee in request.fees):
            raise IncompleteError("I cannot take that fee or tax into this figure. Ask for it before them.")
    ledger = Ledger(b, request)
    for lots in [[lot] for lot in request.lots] if request.apart else [request.lots]:
        positions = [ledger.position(lot) for lot in lots]
        for name in request.outputs:
            if name == "weight":
                b.results += _weights(ledger, lots, positions)
                continue
            after = " after fees" if (request.fees or request.listed_fee) and name in _NET_OF_FEES else ""
            label = f"{_LABELS[name]} the holding in {b.titles([lot.symbol for lot in lots])}{after}"
            b.results.append(b.name(ledger.output(name, lots, positions), label))
    if request.lump_sum:
        b.results = _against_a_lump_sum(ledger, request.lots[0])
    if request.chart:
        b.chart = [b.call("total_return", of=lot.symbol, period=_held(request), stat="history") for lot in request.lots]
    if request.operations and request.also_in:
        raise IncompleteError("In which one currency should I compare them?")
    if request.operations:
        sides = [(b.results[n * len(request.outputs)], b.titles([request.lots[n].symbol])) for n in (0, 1)]
        (first, first_name), (second, second_name) = sides[::-1] if request.operations == ["shortfall"] else sides
        gap = b.call("subtract", f"difference, {first_name} less {second_name},", a=first, b=second)
        b.results = [gap, first, second]


def _against_a_lump_sum(ledger: Ledger, lot: Lot) -> list[Ref]:
    b, request, position = ledger.b, ledger.request, ledger.position(lot)
    if request.fees or request.sold or not (lot.bought and position.paid) or ledger.currency != ledger.home(lot.symbol):
        raise IncompleteError("I can set that against a lump sum only up to now, in its own currency and before fees.")
    # The purchases may have stopped, but what they bought is valued now, and so is the lump sum.
    base = lot.bought.period.window(b.as_of).base
    growth = b.call(
        "total_return", of=lot.symbol, period=Period(kind="range", start=base) if base else lot.bought.period
    )
    at_once = b.call("grow", amount=ledger.bought_with(position.paid, lot, ledger.currency), rate=growth)
    name = b.titles([lot.symbol])
    return [
        b.name(ledger.total([position.worth]), f"value of the regular purchases of {name}"),
        b.name(at_once, f"value of the same sum put into {name} at the start"),
        b.name(ledger.total([position.paid]), f"cost of the holding in {name}"),
    ]


def _weights(ledger: Ledger, lots: list[Lot], positions: list[Position]) -> list[Ref]:
    b, request = ledger.b, ledger.request
    cash = [ledger.money(request.cash, ledger.currency)] if request.cash else []
    whole = ledger.total([*(position.worth for position in positions), *cash])
    found = []
    for symbol in request.subjects or [lot.symbol for lot in lots]:
        own = [position.worth for lot, position in zip(lots, positions, strict=True) if lot.symbol == symbol]
        found.append(b.call("share", f"weight of {b.titles([symbol])}", a=ledger.total(own), b=whole))
    return found


def _held(request: Request) -> Period:
    """From the first purchase to the sale, or the year before it."""
    starts = [lot.bought.period.start for lot in request.lots if lot.bought and lot.bought.period.start]
    end = request.sold.period.start if request.sold else None
    if starts:
        return Period(kind="range", start=min(starts), end=end)
    return Period(kind="trailing", count=1, grain="year", end=end)


def compile_afford(b: Builder, request: Request) -> None:
    for lot in request.lots:
        _afford(b, request, lot)


def _afford(b: Builder, request: Request, lot: Lot) -> None:
    assert request.amount
    ledger = Ledger(b, request)
    home, day = ledger.home(lot.symbol), b.day(lot.symbol, lot.bought)
    given = ledger.money(request.amount, home)
    budget = ledger.convert(given, given.currency or home, home, day)
    price: Operand = ledger.money(lot.price, home) if lot.price else b.call("close", of=lot.symbol, period=day)
    if request.selling and request.fees:
        raise IncompleteError("I can work out how many shares to sell only before fees.")
    for fee in request.fees:
        if fee.size.unit == "fraction":
            price = b.call("grow", amount=price, rate=fee.size)
        else:
            budget = b.call("at_least_zero", value=b.call("subtract", a=budget, b=ledger.money(fee.size, home)))
    if request.listed_fee:
        gross, budget = budget, ledger.bought_with(budget, lot, home)
        b.results.append(b.call("subtract", f"purchase fee on {b.titles([lot.symbol])}", a=gross, b=budget))
    noun = "units" if b.directory[lot.symbol].kind == "fund" else "shares"
    count = b.call("shares_for", amount=budget, price=price)
    if request.lot_size and request.lot_size > 1:
        price = b.call("multiply", values=[price, Quantity(value=Decimal(request.lot_size), unit="shares")])
        noun, count = f"lots of {request.lot_size} shares", b.call("divide", a=budget, b=price)
    if request.lot_size:
        noun, count = f"whole {noun}", b.call("ceiling" if request.selling else "floor", value=count)
    purpose = "to sell" if request.selling else "that it buys"
    b.results.append(b.name(count, f"number of {noun} of {b.titles([lot.symbol])} {purpose}"))
    if "left" in request.outputs:
        traded = b.call("multiply", values=[count, price])
        more, less = (traded, budget) if request.selling else (budget, traded)
        b.results.append(b.call("subtract", "cash left over", a=more, b=less))


def compile_required(b: Builder, request: Request) -> None:
    assert request.amount
    ledger, lot = Ledger(b, request), request.lots[0]
    home, goal = ledger.home(lot.symbol), ledger.money(request.amount, ledger.home(lot.symbol))
    if request.fees or (request.outputs == ["gain"] and goal.currency != home):
        raise IncompleteError(
            "I can work back from a goal only without fees, and for a profit only in the stock's own currency."
        )
    end, growth = ledger.convert(goal, goal.currency or home, home, b.day(lot.symbol, request.sold)), ledger.growth(lot)
    if request.outputs == ["gain"]:
        needed = b.call("divide", a=end, b=b.call("at_least_zero", value=growth))
    else:
        needed = b.call("discount", amount=end, rate=growth)
    found = ledger.total([ledger.convert(needed, home, ledger.currency, b.day(lot.symbol, lot.bought))])
    b.results.append(b.name(found, f"amount needed in {b.titles([lot.symbol])}"))


def compile_conversion(b: Builder, request: Request) -> None:
    when = request.periods[0] if request.periods else When(period=NOW)
    b.results.append(
        b.call(
            "convert", f"amount in {request.currency}", amount=request.amount, to=request.currency, period=when.period
        )
    )
