"""The calls that value a holding: its lots, regular purchases, fees and currency conversion."""

from dataclasses import dataclass, replace

from tieout.planner.compiler.builder import Builder
from tieout.planner.request import Fee, IncompleteError, Lot, Output, Request
from tieout.plans.plan import Quantity, Ref
from tieout.values.periods import NOW, ONE_DAY, Period

Operand = Ref | Quantity


@dataclass(frozen=True, slots=True)
class Position:
    """One lot, in the currency of the answer."""

    paid: Operand | None
    worth: Operand
    shares: Operand | None = None
    held: Ref | None = None
    """A figure that runs from the purchase to the valuation."""
    schedule: Ref | None = None
    """The days on which equal parts of `paid` went in."""


class Ledger:
    def __init__(self, b: Builder, request: Request) -> None:
        self.b, self.request = b, request
        first = request.lots[0]
        given = request.amount or first.amount
        self.currency = request.currency or (given and given.currency) or self.home(first.symbol)

    def home(self, symbol: str) -> str:
        return self.b.directory[symbol].home_currency

    def money(self, quantity: Quantity, currency: str) -> Quantity:
        return Quantity(value=quantity.value, unit="money", currency=quantity.currency or currency)

    def convert(self, amount: Operand, source: str, to: str, day: Period | Ref) -> Operand:
        return amount if source == to else self.b.call("convert", amount=amount, to=to, period=day)

    def total(self, values: list[Operand]) -> Ref:
        return values[0] if len(values) == 1 and isinstance(values[0], Ref) else self.b.call("add", values=values)

    def fees(self, side: str) -> list[Fee]:
        return [fee for fee in self.request.fees if fee.on == side or (fee.on == "both" and side != "gain")]

    def charged(self, amount: Operand, side: str, currency: str, *, on_top: bool = False) -> Operand:
        """An amount less its fees, or with them on top. Percentages are all taken on the same amount."""
        sizes = [fee.size for fee in self.fees(side)]
        if rates := [size for size in sizes if size.unit == "fraction"]:
            rate = rates[0] if len(rates) == 1 else self.b.call("add", values=[*rates])
            amount = self.b.call("grow" if on_top else "deduct", amount=amount, rate=rate)
        for flat in (self.money(size, currency) for size in sizes if size.unit != "fraction"):
            amount = self.b.call("add", values=[amount, flat]) if on_top else self.b.call("subtract", a=amount, b=flat)
        return amount

    def bought_with(self, amount: Operand, lot: Lot, currency: str) -> Operand:
        """What is left to invest. A fund charges its fee on that, and not on the whole amount."""
        if self.request.listed_fee:
            return self.b.call("discount", amount=amount, rate=self.b.call("charged_purchase_fee", of=lot.symbol))
        return self.charged(amount, "purchase", currency)

    def growth(self, lot: Lot, field: str | None = None) -> Ref:
        """The return from a lot's purchase to its sale."""
        field = field or ("price_return" if self.request.dividends is False else "total_return")
        start, end = self.b.day(lot.symbol, lot.bought), self.b.day(lot.symbol, self.request.sold)
        if isinstance(start, Period) and isinstance(end, Period):
            first, last = start.start or self.b.as_of, end.start
            if last and last < first:
                raise IncompleteError("The sale comes before the purchase. Which dates do you mean?")
            return self.b.call(field, of=lot.symbol, period=Period(kind="range", start=first, end=last))
        if isinstance(start, Period):
            start = self.b.call("date_of", value=self.b.call("close", of=lot.symbol, period=start))
        return self.b.call(field, of=lot.symbol, period=end, since=start)

    def position(self, lot: Lot) -> Position:
        is_mixed = len({self.home(each.symbol) for each in self.request.lots}) > 1
        if is_mixed and lot.weight and lot.amount and lot.amount.unit == "number":
            # The parts are of one sum: 40% of a dollar is not 40% of a won.
            lot = lot.model_copy(update={"amount": self.money(lot.amount, self.currency)})
        assert lot.amount
        b, home = self.b, self.home(lot.symbol)
        start = b.day(lot.symbol, lot.bought) if not lot.every else NOW
        end = b.day(lot.symbol, self.request.sold)
        if lot.every:
            found = self._regular(lot, end)
            if lot.amount.currency == self.currency != home:  # each was paid in the currency of the answer
                return replace(found, worth=self.convert(found.worth, home, self.currency, end))
        elif lot.in_shares or lot.price or self.request.lot_size:
            found = self._shares(lot, start, end)
        else:
            given = self.money(lot.amount, home)
            source = given.currency or home
            paid: Operand = b.call("multiply", values=[given, lot.weight]) if lot.weight else given
            invested = self.convert(self.bought_with(paid, lot, source), source, home, start)
            held = self.growth(lot)
            shares = b.call("shares_for", amount=invested, price=b.call("close", of=lot.symbol, period=start))
            worth = self.convert(b.call("grow", amount=invested, rate=held), home, self.currency, end)
            return Position(self.convert(paid, source, self.currency, start), worth, shares, held)
        has_one_date = lot.bought and not lot.every
        if home != self.currency and found.paid and not has_one_date and set(self.request.outputs) != {"worth"}:
            raise IncompleteError(
                f"To give that in {self.currency} I need one purchase date for the exchange rate. When was it?"
            )
        paid_then = found.paid and self.convert(found.paid, home, self.currency, start)
        return replace(found, paid=paid_then, worth=self.convert(found.worth, home, self.currency, end))

    def _last_price(self, lot: Lot, end: Period | Ref) -> Operand:
        sale = self.request.sale_price
        return self.money(sale, self.home(lot.symbol)) if sale else self.b.call("close", of=lot.symbol, period=end)

    def _shares(self, lot: Lot, start: Period | Ref, end: Period | Ref) -> Position:
        assert lot.amount
        b, home = self.b, self.home(lot.symbol)
        price: Operand = self.money(lot.price, home) if lot.price else b.call("close", of=lot.symbol, period=start)
        shares: Operand = lot.amount
        if not lot.in_shares:
            shares = b.call("shares_for", amount=self.money(lot.amount, home), price=price)
        elif lot.in_all:
            price = b.call("divide", a=price, b=shares)
        if lot.weight:
            shares = b.call("multiply", values=[shares, lot.weight])
        if self.request.lot_size:
            shares = b.call("floor", value=shares)
        cost = b.call("multiply", values=[shares, price])
        if lot.price and lot.bought and not self.request.sale_price:
            shares = b.call(
                "multiply", values=[shares, b.call("trade_basis", of=lot.symbol, period=start, price=price)]
            )
        worth = b.call("multiply", values=[shares, self._last_price(lot, end)])
        if self.request.dividends and lot.bought and not lot.price:
            worth = b.call("grow", amount=cost, rate=self.growth(lot))
        elif self.request.dividends:
            raise IncompleteError(
                "To count dividends I need the purchase date, and I would use that day's close. When was it?"
            )
        held = self.growth(lot, "price_return") if lot.bought and "annualised" in self.request.outputs else None
        return Position(self.charged(cost, "purchase", home, on_top=True), worth, shares, held)

    def _regular(self, lot: Lot, end: Period | Ref) -> Position:
        b, home = self.b, self.home(lot.symbol)
        paid_in = (lot.amount and lot.amount.currency) or home
        if not (lot.amount and lot.bought) or self.request.dividends is False or paid_in not in (home, self.currency):
            raise IncompleteError(
                f"For regular purchases I need an amount in {home} and a period, and I count dividends."
            )
        if lot.price:
            raise IncompleteError("Regular purchases are made at each day's close, so I cannot use a price for them.")
        days = b.call("schedule", of=lot.symbol, period=lot.bought.period, every=lot.every, day=lot.day)
        count = b.call("purchases", schedule=days)
        if lot.amount.unit == "shares":
            if self.fees("purchase"):
                raise IncompleteError(
                    "I cannot charge a fee on regular purchases of a number of shares. Give an amount instead?"
                )
            shares = b.call("multiply", values=[lot.amount, count])
            return Position(
                b.call("simulate", schedule=days, each=lot.amount),
                b.call("multiply", values=[shares, self._last_price(lot, end)]),
                shares,
            )
        each: Operand = self.money(lot.amount, home)
        if lot.weight:
            each = b.call("multiply", values=[each, lot.weight])
        to = home if paid_in != home else None
        worth = b.call("simulate", schedule=days, each=self.bought_with(each, lot, paid_in), period=end, to=to)
        return Position(b.call("multiply", values=[each, count]), worth, schedule=days)

    def income(self, lot: Lot, position: Position) -> Operand:
        if not (lot.bought and lot.bought.period.start and position.shares) or lot.every:
            raise IncompleteError("How many shares were held, and over which period?")
        last = self.request.sold.period.start if self.request.sold else None
        # The buyer at a day's close gets the dividends that go ex after it.
        period = Period(kind="range", start=lot.bought.period.start + ONE_DAY, end=last)
        paid = self.b.call("multiply", values=[position.shares, self.b.call("dividends", of=lot.symbol, period=period)])
        return self.convert(paid, self.home(lot.symbol), self.currency, NOW if last is None else Period.on(last))

    def output(self, name: Output, lots: list[Lot], positions: list[Position]) -> Ref:
        b = self.b

        def summed(part: str) -> Ref:
            values = [getattr(position, part) for position in positions]
            if None in values or (part == "shares" and len({lot.symbol for lot in lots}) > 1):
                raise IncompleteError("I can give that only for one stock, bought in shares or in single sums.")
            return self.total(values)

        if name == "income":
            return self.total([self.income(lot, position) for lot, position in zip(lots, positions, strict=True)])
        if name in ("paid", "shares"):
            return summed(name)
        if name == "average_cost":
            return b.call("divide", a=summed("paid"), b=summed("shares"))
        worth = summed("worth")
        if name == "break_even":
            return b.call("percent_change", a=summed("paid"), b=worth)
        if self.request.shock:
            before, worth = worth, b.call("grow", amount=worth, rate=self.request.shock)
            if name != "worth" and not all(lot.has_cost for lot in lots):
                return b.call("subtract" if name == "gain" else "percent_change", a=worth, b=before)
        gross, worth = worth, self.total([self.charged(worth, "sale", self.currency)])
        for tax in self.fees("gain"):
            taxable = b.call("at_least_zero", value=b.call("subtract", a=worth, b=summed("paid")))
            worth = b.call("subtract", a=worth, b=b.call("multiply", values=[taxable, tax.size]))
        if name == "fees":
            if self.fees("purchase"):
                raise IncompleteError("I can give the fee alone only on a sale. Ask for the cost with the fee instead.")
            return b.call("subtract", a=gross, b=worth)
        if name == "worth":
            cash = self.request.cash
            return b.call("add", values=[worth, self.money(cash, self.currency)]) if cash else worth
        if self.request.short:
            if self.request.fees:
                raise IncompleteError("I can give a short sale's gain only before fees.")
            gain = b.call("subtract", a=summed("paid"), b=worth)
            return gain if name == "gain" else b.call("share", a=gain, b=summed("paid"))
        if name == "gain":
            return b.call("subtract", a=worth, b=summed("paid"))
        percent = b.call("percent_change", a=worth, b=summed("paid"))
        if name == "percent":
            return percent
        if len(lots) == 1 and positions[0].schedule:
            return b.call("regular_rate", schedule=positions[0].schedule, paid=summed("paid"), worth=worth)
        if len({lot.bought for lot in lots}) > 1 or not (held := positions[0].held):
            raise IncompleteError("An annualised return needs a single purchase date. Shall I give the overall return?")
        return b.call(
            "annualise", value=percent, first=b.call("start_of", value=held), last=b.call("date_of", value=held)
        )
