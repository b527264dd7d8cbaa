"""The plan for a supposed trade in a holding: what it gains or costs, and the holding that it leaves."""

from tieout.planner.compiler.builder import Builder
from tieout.planner.request import Own, Request
from tieout.plans.plan import Argument, Quantity, Ref


def compile_trade(b: Builder, request: Request, own: Own, where: dict[str, Argument | None]) -> None:
    trade = own.trade
    assert trade
    assert trade.amount
    symbol, account = trade.symbol, where["account"]

    def held(measure: str, of: str | None = symbol) -> Ref:
        return b.call("portfolio", measure=measure, of=of, account=account, currency_of=None if of else symbol)

    # From the books, so that it is in their currency.
    close = b.call("divide", a=held("value"), b=held("shares"))
    price = trade.price or close
    shares: Ref | Quantity = trade.amount
    if trade.amount.unit == "fraction":
        shares = b.call("multiply", values=[held("shares"), trade.amount])
    elif not trade.in_shares:
        shares = b.call("shares_for", amount=trade.amount, price=price)
    if request.selling:
        shares = b.call("shares_to_sell", of=symbol, shares=shares, account=account)
    name = b.titles([symbol])
    total = b.call("multiply", f"amount of that trade in {name}", values=[shares, price])
    whole = held("value", None)
    if request.selling:
        cost = b.call("cost_of_sale", of=symbol, shares=shares, account=account, method=own.method)
        lead = b.call("subtract", f"gain realised by that sale of {name}", a=total, b=cost)
        left = b.call("subtract", f"resulting number of shares in {name}", a=held("shares"), b=shares)
    else:
        left = b.call("add", f"resulting number of shares in {name}", values=[held("shares"), shares])
        paid = b.call("add", values=[held("cost_basis"), total])
        # The cost basis leaves out shares of unknown cost, so their count must too.
        costed = b.call("shares_for", amount=held("cost_basis"), price=held("average_cost"))
        costed = b.call("add", values=[costed, shares])
        lead = b.call("divide", f"resulting average cost per share of {name}", a=paid, b=costed)
        cash = held("cash", None)
        unspent = b.call("at_least_zero", value=b.call("subtract", a=cash, b=total))
        bought = b.call("multiply", values=[shares, close])
        whole = b.call("add", values=[b.call("subtract", a=whole, b=cash), bought, unspent])
    worth = b.call("multiply", values=[left, close])
    weight = b.call("share", f"resulting weight of {name}", a=worth, b=whole)
    first = [{"weight": weight, "proceeds": total}[each] for each in own.measures]
    b.results += [*first, lead, total, left, weight]
