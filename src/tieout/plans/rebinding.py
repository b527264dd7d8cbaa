"""A plan with other instruments, amounts or periods in the places of its own."""

from collections.abc import Iterator, Mapping

from tieout.plans.plan import Argument, Plan, Quantity, Ref, Symbols
from tieout.values.periods import Period

Constant = str | Quantity | Period
"""A `str` is a symbol."""

_NAMING = ("of", "against")


def constants(plan: Plan) -> Iterator[Constant]:
    for call in plan.calls:
        for name, argument in call.args.items():
            for each in argument if isinstance(argument, list) else [argument]:
                if isinstance(each, Symbols):
                    yield from each.symbols
                elif isinstance(each, Quantity | Period) or (isinstance(each, str) and name in _NAMING):
                    yield each


def rebound(plan: Plan, swaps: Mapping[Constant, Constant]) -> Plan:
    """All swaps are made at once, so two constants can change places. Each is for one of its own type."""

    def swapped(name: str, argument: Argument) -> object:
        if isinstance(argument, list):
            return [each if isinstance(each, Ref) else swaps.get(each, each) for each in argument]
        if isinstance(argument, Symbols):
            return argument.model_copy(update={"symbols": tuple(swaps.get(each, each) for each in argument.symbols)})
        if isinstance(argument, Quantity | Period) or (isinstance(argument, str) and name in _NAMING):
            return swaps.get(argument, argument)
        return argument

    calls = [
        call.model_copy(update={"args": {name: swapped(name, each) for name, each in call.args.items()}})
        for call in plan.calls
    ]
    return plan.model_copy(update={"calls": calls})
