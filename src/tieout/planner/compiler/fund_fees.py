"""The plan for what a holding in a fund is charged, fee by fee."""

from decimal import Decimal

from tieout.planner.compiler.builder import Builder
from tieout.planner.compiler.ledger import Ledger, Operand
from tieout.planner.request import IncompleteError, Request
from tieout.plans.plan import Quantity, Ref
from tieout.values.periods import NOW, Period

_IN_A_YEAR = {"day": 365, "week": 52, "month": 12, "quarter": 4, "half": 2, "year": 1}
_LABELS = {
    "charged_purchase_fee": "purchase fee",
    "management_fee": "management fee",
    "custody_fee": "custody fee",
    "service_fee": "sales service fee",
    "redemption_fee": "highest redemption fee",
}


def compile_fund_fees(b: Builder, request: Request) -> None:
    ledger, lot = Ledger(b, request), request.lots[0]
    assert lot.amount
    held: Operand = ledger.money(lot.amount, ledger.home(lot.symbol))
    if lot.in_shares:
        held = b.call("multiply", values=[lot.amount, b.call("close", of=lot.symbol, period=NOW)])
    fees = []
    for name in (each for each in _LABELS if each in request.fund_fees):
        rate = b.call(name, of=lot.symbol)
        if name == "charged_purchase_fee":  # it is charged on what is invested, and the other fees on that too
            paid, held = held, b.call("discount", amount=held, rate=rate)
            fee = b.call("subtract", a=paid, b=held)
        else:
            fee = b.call("multiply", values=[held, rate])
            fee = fee if name == "redemption_fee" else _over(b, fee, request.periods[0].period)
        fees.append(b.name(fee, f"{_LABELS[name]} on {b.titles([lot.symbol])}"))
    if len(fees) > 1:
        b.results.append(b.call("add", f"sum of the fees on {b.titles([lot.symbol])}", values=[*fees]))
    b.results += fees


def _over(b: Builder, yearly: Ref, length: Period) -> Ref:
    if length.grain not in _IN_A_YEAR:
        raise IncompleteError("Which period is it for?")
    count, in_a_year = (Quantity(value=Decimal(each)) for each in (length.count, _IN_A_YEAR[length.grain]))
    found = yearly if length.count == 1 else b.call("multiply", values=[yearly, count])
    return found if length.grain == "year" else b.call("divide", a=found, b=in_a_year)
