"""Growing one plan from several, so that a run with many steps still explains and replays as one."""

from collections.abc import Mapping

from tieout.plans.checker import by_id, sorted_by_use
from tieout.plans.plan import Argument, Call, Plan, Ref, check_count
from tieout.values.errors import PlanError


def merge(base: Plan | None, addition: Plan) -> tuple[Plan, dict[str, str]]:
    """`base` with the calls of `addition`, and the id that each of those now has.

    The addition may refer to the base's calls; where both have an id, its own is meant. A call that the base
    already has is not added again.
    """
    base = base or Plan(calls=[], results=[])
    calls, ids = list(base.calls), dict[str, str]()
    known = {_signature(call): call.id for call in calls}
    taken = {call.id for call in calls}
    for call in _in_order(addition, taken):
        args = {name: _renamed(argument, ids) for name, argument in call.args.items()}
        number = len(calls) + 1
        while f"f{number}" in taken:
            number += 1
        renamed = call.model_copy(update={"id": f"f{number}", "args": args})
        ids[call.id] = known.setdefault(_signature(renamed), renamed.id)
        if ids[call.id] == renamed.id:
            calls.append(renamed)
            taken.add(renamed.id)
    check_count(calls)
    results = dict.fromkeys([*base.results, *(ids.get(id, id) for id in addition.results)])
    chart = dict.fromkeys([*base.chart, *(ids.get(id, id) for id in addition.chart)])
    return Plan(calls=calls, results=list(results), chart=list(chart)), ids


def _in_order(addition: Plan, earlier: set[str]) -> list[Call]:
    """As written, but with each call after those that it uses."""
    calls = by_id(addition)
    used = [*(ref for call in addition.calls for ref in call.uses()), *addition.results, *addition.chart]
    if dangling := [ref for ref in used if ref not in calls and ref not in earlier]:
        raise PlanError(f"The plan refers to {dangling[0]}, which is not one of its calls.")
    place = {id: index for index, id in enumerate(calls)}
    if all(place.get(ref, -1) < place[id] for id, call in calls.items() for ref in call.uses()):
        return addition.calls
    return sorted_by_use(calls)


def _renamed(argument: Argument, ids: Mapping[str, str]) -> Argument:
    if isinstance(argument, list):
        return [Ref(ref=ids.get(each.ref, each.ref)) if isinstance(each, Ref) else each for each in argument]
    return Ref(ref=ids.get(argument.ref, argument.ref)) if isinstance(argument, Ref) else argument


def _signature(call: Call) -> str:
    return repr((call.tool, sorted(call.args.items())))
