"""A plan as the format spells it: calls of a catalog's APIs, whose arguments are text with no units."""

import re
from dataclasses import dataclass
from typing import Any

from tieout.plans.plan import check_count
from tieout.values.errors import PlanError

CALLS = "relevant APIs"
_LINK = re.compile(r"api_?(\d+)的结果")
# The definitions say 逻辑计算, and the labels 逻辑运算. Both are read, and the labels' form is printed.
_AS_LABELLED = {"逻辑计算": "逻辑运算", "与计算": "与运算", "或计算": "或运算"}


@dataclass(frozen=True, slots=True)
class Link:
    """The value of an earlier call."""

    place: int


Operand = Link | str | tuple[str, ...]
"""A tuple is a list of product names."""


@dataclass(frozen=True, slots=True)
class ApiCall:
    tool: str
    api: str
    operands: tuple[Operand, ...]


@dataclass(frozen=True, slots=True)
class Program:
    calls: tuple[ApiCall, ...]
    results: tuple[Operand, ...]


def as_labelled(name: str) -> str:
    return _AS_LABELLED.get(name.strip(), name.strip())


def read_program(data: Any) -> Program:
    """Raises PlanError. `rely_apis` is not read: the operands say the same, and are right more often."""
    if not (isinstance(data, dict) and isinstance(data.get(CALLS), list) and isinstance(data.get("result"), list)):
        raise PlanError(f'A plan in the AFAC format has the lists "{CALLS}" and "result".')
    check_count(data[CALLS])
    calls: list[ApiCall] = []
    places: dict[str, int] = {}
    for number, call in enumerate(data[CALLS]):
        match call:
            case {"api_id": id, "tool_name": str(tool), "api_name": str(api), "required_parameters": list(given)}:
                operands = tuple(_operand(each, places, f"Call {id}") for each in given)
                places[str(id)] = number
                calls.append(ApiCall(as_labelled(tool), as_labelled(api), operands))
            case _:
                raise PlanError(f"Call {number} needs an api_id, a tool_name, an api_name and required_parameters.")
    return Program(tuple(calls), tuple(_operand(each, places, "A result") for each in data["result"]))


def _operand(given: Any, places: dict[str, int], owner: str) -> Operand:
    if any(re.search("[\ud800-\udfff]", str(each)) for each in (given if isinstance(given, list) else [given])):
        raise PlanError(f"{owner} holds text that is not valid Unicode.")
    if isinstance(given, list):
        return tuple(str(each).strip() for each in given)
    if not (link := _LINK.fullmatch(text := str(given).strip())):
        return text
    if link[1] not in places:
        raise PlanError(f"{owner} refers to api_{link[1]}, which is not an earlier call.")
    return Link(places[link[1]])


def program_json(program: Program) -> dict[str, Any]:
    def printed(operand: Operand) -> str | list[str]:
        if isinstance(operand, Link):
            return f"api_{operand.place}的结果"
        return operand if isinstance(operand, str) else list(operand)

    calls = [
        {
            "api_id": str(place),
            "api_name": call.api,
            "required_parameters": [printed(each) for each in call.operands],
            "rely_apis": list(dict.fromkeys(str(each.place) for each in call.operands if isinstance(each, Link))),
            "tool_name": call.tool,
        }
        for place, call in enumerate(program.calls)
    ]
    return {CALLS: calls, "result": [printed(each) for each in program.results]}
