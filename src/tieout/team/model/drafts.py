"""A plan that a model wrote, made safe to run: it may choose what to compute, but may not supply a figure."""

import re
from collections.abc import Iterator
from decimal import Decimal

from tieout.market.fields import FIELDS
from tieout.plans import dialects
from tieout.plans.plan import Call, Plan, Quantity
from tieout.team.guard import figures_in
from tieout.values.errors import PlanError

MOST_CALLS = 120
# Of arithmetic and the calendar: halves, thirds, quarters, months, weeks, trading days and days.
_COUNTS = frozenset([*range(13), 52, 252, 365])
_PER_UNIT = {"percent": 100, "points": 100, "basis points": 10_000}
_DIGITS = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")


def read_draft(text: str, users_words: str, *, is_example: bool = False) -> Plan:
    """Raises PlanError, with a complaint for the model. Only the inputs of an example may be made up."""
    plan = dialects.read(text)
    if not plan.calls and not plan.chart:
        raise PlanError("The plan has no call.")
    if len(plan.calls) > MOST_CALLS:
        raise PlanError(f"A plan has at most {MOST_CALLS} calls; compute a field over a set in one call.")
    if not is_example:
        for call in plan.calls:
            _check_constants(call, users_words)
    used = {ref for call in plan.calls for ref in call.uses()} | set(plan.chart)
    results = plan.results or [call.id for call in plan.calls if call.id not in used]
    # Its as_of is dropped: the date is the user's to choose.
    return Plan(calls=[_relabelled(call) for call in plan.calls], results=results, chart=plan.chart)


def _check_constants(call: Call, users_words: str) -> None:
    constants = list(_constants(call))
    given = [_is_given(constant, users_words) for _, constant in constants]
    # Counts with no data and nothing of the user's beside them could add up to any number.
    has_ground = any(given) or "of" in call.args or any(call.uses())
    for (name, constant), is_given in zip(constants, given, strict=True):
        if not (is_given or (has_ground and _is_a_count(constant))):
            # The complaint is shown to the user, so it does not repeat the number.
            raise PlanError(
                f"Call {call.id}: the constant in {name!r} is not in the user's words. "
                "Get it from a tool, or derive it from the user's own numbers."
            )


def _constants(call: Call) -> Iterator[tuple[str, Quantity]]:
    """A threshold is the model's to choose: it only selects data, and the answer states it."""
    for name, argument in call.args.items():
        for each in argument if isinstance(argument, list) else [argument]:
            if isinstance(each, Quantity) and name != "threshold" and call.tool != "filter":
                yield name, each


def _is_a_count(constant: Quantity) -> bool:
    size = abs(constant.value)
    return size in {"number": _COUNTS, "fraction": (0, 1), "shares": (0, 1), "money": (0,)}[constant.unit]


def _is_given(constant: Quantity, text: str) -> bool:
    """Digits alone prove nothing: a count of 81 is not a rate of 81%."""
    size = abs(constant.value)
    for figure in reversed(figures_in(text)):
        if figure.kind in _PER_UNIT:
            fits = constant.unit == "fraction" and abs(figure.value) / _PER_UNIT[figure.kind] == size
        elif figure.kind == "money":
            currencies = ("CNY", "JPY") if figure.of == "¥" else (figure.of,)
            fits = constant.currency in currencies and abs(figure.value) == size
        else:
            fits = abs(figure.value) == size and not (figure.of and constant.unit in ("money", "fraction"))
        if fits:
            return True
        text = f"{text[: figure.start]} {text[figure.end :]}"
    # What is left reads as years, lengths of time and small counts.
    bare = {Decimal(digits.replace(",", "")) for digits in _DIGITS.findall(text)}
    return constant.unit != "fraction" and size in bare


def _relabelled(call: Call) -> Call:
    """Code prints a label as its own words. So a field keeps its true name, and no label may hold a figure."""
    is_safe = call.tool not in FIELDS and call.tool != "pick" and not figures_in(call.label)
    is_safe = is_safe and not re.search(r"://|www\.", call.label)
    return call.model_copy(update={"label": call.label[:100] if is_safe else ""})
