"""Printing and reading a plan: as JSON, or as text with one call a line.

as_of = "2026-07-24"
f1 = total_return(of="NVDA", period=period(kind="trailing", grain="year", count=1))
f2 = grow(amount=money(2000, "USD"), rate=f1, label="Value")
results = [f2]
"""

import ast
import json
import re
from collections.abc import Callable
from typing import Any

from pydantic import ValidationError

from tieout.plans.afac.program import CALLS
from tieout.plans.plan import MAX_CALLS, Argument, Plan, Quantity, Ref, Symbols, check_count
from tieout.values.errors import PlanError
from tieout.values.periods import Period

MAX_BYTES = 2_000_000
_FENCED = re.compile(r"\s*```\w*\r?(\n.*)```\s*", re.DOTALL)
_LISTS = ("results", "chart")

ReadAfac = Callable[[dict[str, Any]], Plan]


def to_data(plan: Plan) -> dict[str, Any]:
    return plan.model_dump(mode="json", exclude_defaults=True)


def to_json(plan: Plan) -> str:
    return json.dumps({"version": plan.version} | to_data(plan), indent=2, ensure_ascii=False)


def _quoted(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _printed(argument: Argument) -> str:
    if isinstance(argument, list):
        return f"[{', '.join(map(_printed, argument))}]"
    if isinstance(argument, Ref):
        return argument.ref
    if isinstance(argument, Symbols):
        return f"symbols({', '.join(map(_quoted, argument.symbols))})"
    if isinstance(argument, Quantity):
        currency = f", {_quoted(argument.currency)}" if argument.currency else ""
        return f"{argument.unit}({argument.value:f}{currency})"
    if isinstance(argument, Period):
        given = argument.model_dump(mode="json", exclude_defaults=True)
        parts = [f"{name}={value if isinstance(value, bool) else _quoted(value)}" for name, value in given.items()]
        return f"period({', '.join(parts)})"
    return _quoted(argument)


def to_text(plan: Plan) -> str:
    lines = [f'as_of = "{plan.as_of}"'] if plan.as_of else []
    for call in plan.calls:
        args = [f"{name}={_printed(argument)}" for name, argument in call.args.items()]
        if call.label:
            args.append(f"label={_quoted(call.label)}")
        lines.append(f"{call.id} = {call.tool}({', '.join(args)})")
    lines += [f"{name} = [{', '.join(ids)}]" for name in _LISTS if (ids := getattr(plan, name))]
    return "\n".join(lines)


def _by_name(keywords: list[ast.keyword]) -> dict[str, ast.expr]:
    nodes: dict[str, ast.expr] = {}
    for each in keywords:
        if each.arg is None:
            raise ValueError
        if nodes.setdefault(each.arg, each.value) is not each.value:
            raise PlanError(f"gives {each.arg!r} twice")
    return nodes


def _argument(node: ast.expr, line: str) -> Any:
    match node:
        case ast.Name(id=ref):
            return {"ref": ref}
        case ast.List(elts=items):
            return [_argument(item, line) for item in items]
        case ast.Constant(value=str() | int() as value):
            return value
        case ast.Constant(value=float()) | ast.UnaryOp(operand=ast.Constant(value=int() | float())):
            raise PlanError('has a number with no unit; write number(2.5), fraction(0.05) or money(10, "USD")')
        case ast.Call(func=ast.Name(id="symbols"), args=names, keywords=[]):
            return {"symbols": [ast.literal_eval(name) for name in names]}
        case ast.Call(func=ast.Name(id="period"), args=[], keywords=parts):
            return {name: ast.literal_eval(part) for name, part in _by_name(parts).items()}
        case ast.Call(func=ast.Name(id=unit), args=[number, *currency], keywords=[]) if len(currency) <= 1:
            # The digits as written: through a float, a long decimal would change.
            digits = ast.get_source_segment(line, number)
            return {"unit": unit, "value": digits, "currency": ast.literal_eval(currency[0]) if currency else None}
    raise ValueError


def _from_text(text: str) -> dict[str, Any]:
    plan: dict[str, Any] = {"calls": [], "results": []}
    # Not splitlines(): it also breaks at separators that a label may hold.
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        try:
            match ast.parse(line).body:
                case []:
                    pass
                case [ast.Assign(targets=[ast.Name(id="as_of")], value=ast.Constant(value=str(day)))]:
                    plan["as_of"] = day
                case [ast.Assign(targets=[ast.Name(id=name)], value=ast.List() as ids)] if name in _LISTS:
                    plan[name] = [each["ref"] for each in _argument(ids, line)]
                case [ast.Assign([ast.Name(id=id)], ast.Call(func=ast.Name(id=tool), args=[], keywords=named))]:
                    args = {name: _argument(node, line) for name, node in _by_name(named).items()}
                    plan["calls"].append({"id": id, "tool": tool, "label": args.pop("label", ""), "args": args})
                case _:
                    raise ValueError
        except PlanError as error:
            raise PlanError(f"Line {number} of the plan {error}.") from None
        except (SyntaxError, ValueError, KeyError, TypeError, RecursionError, MemoryError):
            raise PlanError(f"Line {number} of the plan is not of the form id = tool(name=value, ...).") from None
        if len(plan["calls"]) > MAX_CALLS:
            break
    return plan


def from_data(data: Any, afac: ReadAfac | None = None) -> Plan:
    if isinstance(data, dict) and "calls" not in data:
        # A line of the competition's data, or of `tieout plan --batch`, holds its plan under a key.
        for given in (data, data.get("label"), data.get("plan")):
            if isinstance(given, dict) and CALLS in given:
                if afac is None:
                    raise PlanError("A plan in the AFAC format names products, so only a desk can read it.")
                return afac(given)
    if isinstance(data, dict) and isinstance(data.get("calls"), list):
        check_count(data["calls"])
    try:
        return Plan.model_validate(data)
    except ValidationError as error:
        # An argument is tried as each type in turn; the useful complaint is that of the nearest.
        problems = error.errors()
        near = [
            p for p in problems if p["type"] not in ("missing", "extra_forbidden") and not p["type"].endswith("_type")
        ]
        problem = (near or problems)[0]
        place = _place(data, problem["loc"])
        raise PlanError(f"The plan is not valid at {place}: {problem['msg'].removeprefix('Value error, ')}.") from None


def _place(data: Any, path: tuple[int | str, ...]) -> str:
    match path:
        case ("calls", int(index), *inside) if isinstance(call := data["calls"][index], dict):
            named = f"call {str(call.get('id', index + 1))[:40]}"
            part = inside[1:2] if inside[:1] == ["args"] else inside[:1]
            return f"the {part[0]} of {named}" if part else named
    return ".".join(map(str, path[:4])) or "its top"


def read(text: str, afac: ReadAfac | None = None) -> Plan:
    """A plan in any of the formats."""
    if len(text) > MAX_BYTES:
        raise PlanError(f"A plan has at most {MAX_BYTES:,} characters.")
    if fenced := _FENCED.fullmatch(text):  # as copied from a chat or a page
        text = fenced[1]
    if not text.lstrip().startswith(("{", "[")):
        return from_data(_from_text(text))
    try:
        return from_data(json.loads(text), afac)
    except (ValueError, RecursionError) as error:
        raise PlanError(f"The plan is not valid JSON: {error}.") from None
