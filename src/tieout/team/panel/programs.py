"""A catalog's plan as a model reads and writes it: a line to a call, in a third of the JSON's characters."""

import ast
import json
import re

from tieout.plans.afac.program import ApiCall, Link, Operand, Program, as_labelled, read_program
from tieout.values.errors import PlanError

_LONGEST = 20_000
# An API's name and a product's can both hold brackets, as in 查询市盈率(TTM), so the operands start at the first that
# an operand follows.
_LINE = re.compile(r"""\s*(\w+)\s*=\s*(?:(\w+)\.(.+?)\((\s*(?:[\[)"'\d-]|[a-z]\w*\s*[,)](?!\()).*)|\[(.*)\])\s*""")


def written(program: Program) -> str:
    def listed(operands: tuple[Operand, ...]) -> str:
        return ", ".join(f"a{o.place}" if isinstance(o, Link) else json.dumps(o, ensure_ascii=False) for o in operands)

    lines = [f"a{n} = {call.tool}.{call.api}({listed(call.operands)})" for n, call in enumerate(program.calls)]
    return "\n".join([*lines, f"results = [{listed(program.results)}]"])


def read(reply: str) -> Program:
    """The plan in a reply, as lines or as the format's own JSON, whatever stands around it. Raises PlanError."""
    if len(reply) > _LONGEST:
        raise PlanError("The reply is too long for a plan.")
    try:
        if '"relevant APIs"' in reply:
            return read_program(json.loads(reply[reply.index("{") : reply.rindex("}") + 1]))
        return _from_lines(reply)
    except (ValueError, SyntaxError, KeyError, RecursionError, MemoryError):
        raise PlanError("The reply is not a plan.") from None


def _from_lines(reply: str) -> Program:
    calls: list[ApiCall] = []
    places: dict[str, int] = {}
    for line in filter(None, map(_LINE.fullmatch, reply.split("\n"))):
        name, tool, api, given, results = line.groups()
        if results is not None:
            return Program(tuple(calls), _operands(results, places))
        operands = _operands(given.rstrip().removesuffix(")"), places)
        places[name] = len(calls)
        calls.append(ApiCall(as_labelled(tool), as_labelled(api), operands))
    raise PlanError("The plan has no results.")


def _operands(text: str, places: dict[str, int]) -> tuple[Operand, ...]:
    def operand(node: ast.expr) -> Operand:
        if isinstance(node, ast.Name):
            return Link(places[node.id])
        value = ast.literal_eval(node)
        return tuple(map(str, value)) if isinstance(value, list) else str(value)

    if not isinstance(nodes := ast.parse(f"[{text}]", mode="eval").body, ast.List):
        raise PlanError("The operands are not a list.")
    return tuple(map(operand, nodes.elts))
