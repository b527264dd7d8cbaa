"""Units for the format's constants, which have none: 2000 may be yuan, shares or a bare number.

Each constant's likely units are tried in turn until all the arithmetic checks.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import product
from typing import Literal

from tieout.market.directory import Directory
from tieout.plans.plan import Argument, Call, Quantity, Ref
from tieout.plans.tools import TOOLS
from tieout.plans.tools.base import Type
from tieout.values.errors import PlanError
from tieout.values.units import FRACTION, NUMBER, SHARES, Unit, money

Guess = Literal["money", "fraction", "number", "shares"]
YUAN = money("CNY")

_MOST_TRIES = 2000
_SCALES = (100, 252, 360, 365)


@dataclass(frozen=True, slots=True)
class Sum:
    """An arithmetic call whose constants have no units yet, except those written with a % sign."""

    id: str
    tool: str
    operands: tuple[Ref | Decimal | Quantity, ...]


def quantity(value: Decimal, unit: Guess) -> Quantity:
    return Quantity(value=value, unit=unit, currency="CNY" if unit == "money" else None)


def guess_for(unit: Unit) -> Guess:
    return (
        "shares"
        if unit == SHARES
        else "money"
        if unit.kind == "money"
        else "fraction"
        if unit.kind == "fraction"
        else "number"
    )


def _is_amount(value: Decimal) -> bool:
    return abs(value) >= 100 and value not in _SCALES


def _guesses(tool: str, value: Decimal, is_first: bool, other: Unit | None) -> list[Guess]:
    """The likeliest first. `other` is the other operand's unit, if that is known."""
    is_amount = _is_amount(value)
    if other is None:
        return ["money", "number"] if is_amount else ["number", "money", "fraction"]
    if tool in ("add", "subtract"):
        return [guess_for(other), "money", "fraction"] if other == NUMBER else [guess_for(other)]
    if tool == "divide" and not is_first:
        return ["number", guess_for(other)]
    if tool == "divide" and other.kind == "money":
        return ["money"]
    if other.kind == "money":
        return ["number"]
    if other == SHARES:
        return ["money", "number"] if tool == "divide" or value not in _SCALES else ["number", "money"]
    return ["money", "shares", "number"] if is_amount else ["number", "money"]


class _Search:
    def __init__(self, sums: Sequence[Sum], units: Mapping[str, Unit], prices: set[str], directory: Directory) -> None:
        self.units, self.prices, self.directory = dict(units), prices, directory
        self.constant: set[str] = set()
        """The sums of constants alone."""
        self.given: set[str] = set()
        """The sums of constants and rates: any money in them is the user's own."""
        rates = {id for id, unit in units.items() if unit.kind == "fraction"}
        for each in sums:
            used = {operand.ref for operand in each.operands if isinstance(operand, Ref)}
            if used <= self.constant:
                self.constant.add(each.id)
            if used <= self.given | rates:
                self.given.add(each.id)

    def _is_given(self, operand: Ref | Decimal | Quantity) -> bool:
        return not isinstance(operand, Ref) or operand.ref in self.given

    def _unit(self, operand: Ref | Decimal | Quantity) -> Unit | None:
        if isinstance(operand, Ref):
            return self.units.get(operand.ref)
        return operand.measures if isinstance(operand, Quantity) else None

    def options(self, own: Sum, before: Sequence[Call]) -> Iterator[Call]:
        amounts = {
            each.value for call in before for each in operands(call) if isinstance(each, Quantity) and each.currency
        }
        other = next((unit for operand in own.operands if (unit := self._unit(operand))), None)
        choices: list[list[Ref | Quantity]] = []
        for place, operand in enumerate(own.operands):
            if not isinstance(operand, Decimal):
                choices.append([operand])
                continue
            guesses = _guesses(own.tool, operand, place == 0, other)
            is_paid = operand in amounts and operand not in _SCALES
            if own.tool == "divide" and other == YUAN and _is_amount(operand) and self._is_given(own.operands[0]):
                is_paid = True
            if is_paid and "money" in guesses:
                guesses.insert(0, "money")  # a gain ÷ the 5000 that was paid
            choices.append([quantity(operand, guess) for guess in dict.fromkeys(guesses)])
        return (self._call(own, list(chosen)) for chosen in product(*choices))

    def _call(self, own: Sum, given: list[Ref | Quantity]) -> Call:
        units = [self._unit(each) for each in given]
        args: dict[str, Argument]
        if own.tool == "multiply" and len(given) == 2 and quantity(Decimal(100), "number") in given:
            place = 1 - given.index(quantity(Decimal(100), "number"))
            if (unit := units[place]) and unit.kind == FRACTION.kind:  # or 0.05 × 100 would be shown as 500%
                return Call(id=own.id, tool="times_100", args={"value": given[place]})
        if own.tool in ("add", "multiply"):
            return Call(id=own.id, tool=own.tool, args={"values": given})
        a, b = given
        buys = isinstance(b, Ref) and b.ref in self.prices and self._is_given(a)
        if own.tool == "divide" and buys and units == [YUAN, YUAN]:
            return Call(id=own.id, tool="shares_for", args={"amount": a, "price": b})
        args = {"a": a, "b": b}
        return Call(id=own.id, tool=own.tool, args=args)

    def checks(self, call: Call) -> bool:
        """Notes the result's unit if the call's own can meet."""

        def typed(argument: Argument) -> Type | list[Type]:
            assert isinstance(argument, Ref | Quantity | list)
            if isinstance(argument, list):
                return [Type("scalar", self._unit(each) or NUMBER) for each in argument]
            return Type("scalar", self._unit(argument) or NUMBER)

        # In 100 × 2 × a fee rate, the constants are an amount: the result is no rate.
        bare = any(self.units.get(id) == NUMBER for id in call.uses() if id in self.constant)
        if call.tool == "multiply" and bare and any(self.units.get(id) == FRACTION for id in call.uses()):
            return False
        try:
            args = {name: typed(argument) for name, argument in call.args.items()}
            self.units[call.id] = TOOLS[call.tool].infer(args, self.directory).unit
        except PlanError:
            self.units.pop(call.id, None)
            return False
        return True


def operands(call: Call) -> list[Argument]:
    return [
        each for argument in call.args.values() for each in (argument if isinstance(argument, list) else [argument])
    ]


def with_units(sums: Sequence[Sum], units: Mapping[str, Unit], prices: set[str], directory: Directory) -> list[Call]:
    """`units` has those of the look-ups, and `prices` the ids of the share prices and NAVs among them.

    Where no choice checks, the likeliest is kept, and the checker will name the call at fault.
    """
    search = _Search(sums, units, prices, directory)
    chosen: list[Call] = []
    left = [search.options(sums[0], chosen)] if sums else []
    for _ in range(_MOST_TRIES + len(sums)):
        if not left:
            break
        if (call := next(left[-1], None)) is None:
            left.pop()
            del chosen[len(left) - 1 :]
        elif search.checks(call):
            chosen.append(call)
            if len(chosen) == len(sums):
                return chosen
            left.append(search.options(sums[len(chosen)], chosen))
    chosen = []
    for each in sums:
        chosen.append(next(search.options(each, chosen)))
        search.checks(chosen[-1])
    return chosen
