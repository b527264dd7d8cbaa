"""Whether a plan's calls are known to a catalog, and are given operands of the right types."""

from tieout.planner.catalog.folder import ARITHMETIC, LOGIC, Catalog
from tieout.planner.catalog.outcomes import number
from tieout.plans.afac.program import ApiCall, Link, Operand, Program


def fault(program: Program, catalog: Catalog) -> str | None:
    """Why the plan is dropped, or None. Product names are not checked: the vote on names mends those."""
    if not program.results:
        return "The plan has no result."
    for place, call in enumerate(program.calls):
        if not all(0 <= each.place < place for each in call.operands if isinstance(each, Link)):
            return f"Call {place} refers to a call that is not earlier."
        if reason := _fault(call, program, catalog):
            return f"Call {place}, {call.api}, {reason}."
    if not all(isinstance(each, Link) and 0 <= each.place < len(program.calls) for each in program.results):
        return "A result is not the value of a call."
    return None


def _fault(call: ApiCall, program: Program, catalog: Catalog) -> str | None:
    if not (api := catalog.apis.get((call.tool, call.api))):
        return f"is not an API of {call.tool}"

    def source(operand: Operand) -> ApiCall | None:
        return program.calls[operand.place] if isinstance(operand, Link) else None

    def is_set(operand: Operand) -> bool:
        return bool((made := source(operand)) and (made.api in LOGIC or made.tool in catalog.screens))

    def is_number(operand: Operand) -> bool:
        if made := source(operand):
            return not is_set(operand) and (made.tool, made.api) not in catalog.finders
        return isinstance(operand, str) and number(operand) is not None

    if call.api in ARITHMETIC:
        return None if len(call.operands) >= 2 and all(map(is_number, call.operands)) else "takes numbers"
    if len(call.operands) != api.arity:
        return f"takes {api.arity} operands"
    if call.api in LOGIC:
        return None if all(map(is_set, call.operands)) else "takes two conditions"
    if not call.operands:
        return None
    first, *rest = call.operands
    if not all(each and isinstance(each, str) for each in rest):
        return "takes text after its first operand"
    if api.takes_period and rest[-1] not in catalog.periods(api) and not str(rest[-1])[0].isdigit():
        return f"has no period {rest[-1]}"
    if api.is_condition:
        return None if first in catalog.operators else f"has no operator {first}"
    if (subject := catalog.subject(api)) is None:
        return None if first and isinstance(first, tuple) else "takes a list of names"
    made = source(first)
    return None if made and (made.tool, made.api) == (call.tool, subject) else f"takes the result of {subject}"
