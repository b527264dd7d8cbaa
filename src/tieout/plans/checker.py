"""Checking a plan before it runs: tools, arguments, references, cycles, units and currencies."""

import difflib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import Any

from tieout.market.directory import Directory
from tieout.plans.plan import Argument, Call, Plan, Quantity, Ref, Symbols
from tieout.plans.tools.base import Accepts, Tool, Type
from tieout.values.errors import PlanError
from tieout.values.periods import Period


@dataclass(frozen=True, slots=True)
class Step:
    call: Call
    tool: Tool
    args: Mapping[str, Any]
    """With each reference and constant replaced by its type."""
    type: Type


def _scalar(*kinds: str) -> Callable[[Any], bool]:
    return lambda arg: isinstance(arg, Type) and arg.shape == "scalar" and (not kinds or arg.unit.kind in kinds)


def _list_of(fits: Callable[[Any], bool]) -> Callable[[Any], bool]:
    return lambda arg: isinstance(arg, list) and bool(arg) and all(map(fits, arg))


_NUMBER, _SET = _scalar("money", "fraction", "number"), _scalar("instruments")
_ACCEPTS: dict[Accepts, tuple[str, Callable[[Any], bool]]] = {
    "symbol": ("a symbol", lambda arg: isinstance(arg, str) and bool(arg)),
    "subjects": (
        "a symbol or a set of instruments",
        lambda arg: (isinstance(arg, str | Symbols) and bool(arg)) or _SET(arg),
    ),
    "period": ("a period or a date", lambda arg: isinstance(arg, Period) or _scalar("date")(arg)),
    "number": ("a number", _NUMBER),
    "numbers": ("a list of numbers", _list_of(_NUMBER)),
    "scalar": ("a single figure", _scalar()),
    "date": ("a date", _scalar("date")),
    "set": ("a set of instruments", _SET),
    "sets": ("a list of sets of instruments", _list_of(_SET)),
    "column": ("a field over a set", lambda arg: isinstance(arg, Type) and arg.shape == "column"),
    "series": ("a schedule", lambda arg: isinstance(arg, Type) and arg.shape == "series"),
    "backtest": ("a backtest", lambda arg: isinstance(arg, Type) and arg.shape == "backtest"),
    "weights": (
        "a list of fractions, or a column of them",
        lambda arg: _list_of(_NUMBER)(arg) or (isinstance(arg, Type) and arg.shape == "column"),
    ),
    "text": ("text", lambda arg: isinstance(arg, str)),
    "bound": ("a number, or text", lambda arg: isinstance(arg, str) or _NUMBER(arg)),
    "int": ("a whole number from 1 up", lambda arg: isinstance(arg, int) and 1 <= arg <= 1_000_000),
}


def by_id(plan: Plan) -> dict[str, Call]:
    calls: dict[str, Call] = {}
    for call in plan.calls:
        if calls.setdefault(call.id, call) is not call:
            raise PlanError(f"Two calls have the id {call.id}.")
    return calls


def sorted_by_use(calls: Mapping[str, Call]) -> list[Call]:
    """Each after those of them that it uses."""
    graph = {id: [ref for ref in call.uses() if ref in calls] for id, call in calls.items()}
    try:
        return [calls[id] for id in TopologicalSorter(graph).static_order()]
    except CycleError as error:
        raise PlanError(f"The plan has a cycle: {' -> '.join(error.args[1])}.") from None


def ordered(plan: Plan) -> list[Call]:
    calls = by_id(plan)
    for call in plan.calls:
        if dangling := [ref for ref in call.uses() if ref not in calls]:
            raise PlanError(f"Call {call.id} refers to {dangling[0]}, which is not in the plan.")
    if not plan.results and not plan.chart:
        raise PlanError("The plan names no result.")
    if dangling := [ref for ref in (*plan.results, *plan.chart) if ref not in calls]:
        raise PlanError(f"The result {dangling[0]} is not a call in the plan.")
    return sorted_by_use(calls)


def _step(call: Call, tool: Tool, types: Mapping[str, Type], directory: Directory) -> Step:
    def typed(argument: Argument) -> Any:
        if isinstance(argument, list):
            return [typed(each) for each in argument]
        if isinstance(argument, Ref):
            return types[argument.ref]
        return Type("scalar", argument.measures) if isinstance(argument, Quantity) else argument

    if unknown := [name for name in call.args if name not in tool.params]:
        raise PlanError(f"it has no argument {unknown[0]!r}; it takes {', '.join(tool.params)}")
    if absent := [name for name, param in tool.params.items() if param.required and name not in call.args]:
        raise PlanError(f"the argument {absent[0]!r} is missing")
    args = {name: typed(argument) for name, argument in call.args.items()}
    for name, argument in args.items():
        param = tool.params[name]
        wanted, fits = _ACCEPTS[param.accepts]
        if not fits(argument):
            raise PlanError(f"{name!r} must be {wanted}")
        if param.choices and argument not in param.choices:
            raise PlanError(f"{name!r} must be one of {', '.join(param.choices)}")
    return Step(call, tool, args, tool.infer(args, directory))


def check(plan: Plan, tools: Mapping[str, Tool], directory: Directory) -> list[Step]:
    """The plan's calls in an order that can run, each with its type. Raises PlanError, naming the call."""
    steps: list[Step] = []
    types: dict[str, Type] = {}
    for call in ordered(plan):
        if call.tool not in tools:
            close = difflib.get_close_matches(call.tool, tools, n=1)
            ending = f"; did you mean {close[0]}?" if close else "."
            raise PlanError(f"Call {call.id} uses the unknown tool {call.tool!r}{ending}")
        try:
            steps.append(_step(call, tools[call.tool], types, directory))
        except PlanError as error:
            raise type(error)(f"Call {call.id} ({call.tool}): {error}.") from None
        types[call.id] = steps[-1].type
    return steps
