"""The user's own examples. One answers its question again, and the same words with another name, amount or period."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from pydantic import ValidationError

from tieout.languages import language_of
from tieout.planner.planner import Planner
from tieout.planner.spans.text import Span, Text
from tieout.plans import dialects
from tieout.plans.checker import check
from tieout.plans.plan import Plan, Quantity
from tieout.plans.rebinding import Constant, constants, rebound
from tieout.plans.tools import TOOLS
from tieout.values.errors import NoDataError, PlanError
from tieout.values.periods import Period
from tieout.values.runs import Lesson

_RECENT = timedelta(days=731)  # "last year" starts up to two years back
_PARTICLES = str.maketrans("은이을과", "는가를와")  # which of a pair is used depends on the name before it
_POLITE = frozenset({"please", "the"})
# Of arithmetic and the calendar. Any other constant that is not in the question may have been worked out from it.
_COUNTS = frozenset(map(Decimal, (0, 1, 12, 52, 100, 252, 365)))


@dataclass(frozen=True, slots=True)
class Slot:
    constant: Constant
    """What it would be in a plan."""
    rest: object
    """What else its words say, such as "more than". A plan shows that in other ways, so it has to be the same."""
    words: str


@dataclass(frozen=True, slots=True)
class Pattern:
    words: tuple[str, ...]
    """With the kind of each slot in the place of its words."""
    slots: tuple[Slot, ...]


def pattern(question: str, as_of: date, planner: Planner) -> Pattern | None:
    """None if a date or an amount in it is out of range."""
    try:
        found = planner.scan(question, as_of)
        slots = {span.first: (span, slot) for span in found.spans if (slot := _slot(span, found.text))}
    except (NoDataError, ValidationError):
        return None
    inside = {index for span, _ in slots.values() for index in range(span.first + 1, span.last + 1)}
    read = [
        f"<{slots[index][0].group}>" if index in slots else token.word
        for index, token in enumerate(found.text.tokens)
        if index not in inside
    ]
    own = tuple(slots[index][1] for index in sorted(slots))
    # A gloss keeps nothing of the words that it does not know, which are just the ones that a lesson is about.
    typed = [] if language_of(question) == "en" else _outside(question, own)
    return Pattern(tuple(word for word in (*read, *typed) if word not in _POLITE), own)


def _outside(question: str, slots: Sequence[Slot]) -> list[str]:
    text = Text(question).original
    for words in sorted({slot.words for slot in slots}, key=len, reverse=True):
        text = re.sub(f"{re.escape(words)}([은이을과]?)", lambda found: f" $ {found[1].translate(_PARTICLES)}", text)
    return [token.word for token in Text(text).tokens]


def _slot(span: Span, text: Text) -> Slot | None:
    words, value = text.quoted(span.start, span.end), span.value
    match span.group:
        case "instrument" if len(value.symbols) == 1 and not value.doubtful:
            return Slot(value.symbols[0], None, words)
        case "money" | "percent" | "number":
            return Slot(value.quantity(span.group), (value.comparison, value.judges, value.currency), words)
        case "period":
            return Slot(value.when.period, (value.when.earnings, value.when.side, value.when.until), words)
    return None


def taught_plan(question: str, as_of: date, lessons: Sequence[Lesson], planner: Planner) -> tuple[Lesson, Plan] | None:
    """From the latest lesson that fits."""
    if not (lessons and (asked := pattern(question, as_of, planner)) and asked.words):
        return None
    for lesson in reversed(lessons):
        taught = pattern(lesson.question, lesson.as_of, planner)
        if taught and taught.words == asked.words:
            try:
                own = dialects.from_data(lesson.plan)
                if as_of != lesson.as_of and _counts_from_its_day(own, taught, lesson.as_of):
                    continue
                if plan := _rebound(own, taught, asked, lesson.as_of, planner):
                    check(plan, TOOLS, planner.directory)
                    return lesson, plan.model_copy(update={"as_of": as_of})
            except PlanError:  # such as a period of another kind than the field takes
                continue
    return None


def _counts_from_its_day(plan: Plan, taught: Pattern, as_of: date) -> bool:
    """Whether a date that the question does not give may stand for "lately" or "a year ago", and so go stale."""
    named = [slot.constant for slot in taught.slots if isinstance(slot.constant, Period)]
    own = [each for each in constants(plan) if isinstance(each, Period)]
    days = {day for each in own for day in (each.start, each.end) if day}
    days -= {day for each in named for day in (each.start, each.end)}
    is_relative = any(each.start is None and each not in own for each in named)
    return any(is_relative or as_of - day < _RECENT for day in days)


def _rebound(plan: Plan, taught: Pattern, asked: Pattern, as_of: date, planner: Planner) -> Plan | None:
    """None unless it is certain where each slot that changed belongs, and that nothing else depends on it."""
    held = set(constants(plan))
    swaps: dict[Constant, Constant] = {}
    for old, new in zip(taught.slots, asked.slots, strict=True):
        places = _places(old.constant, new.constant, held)
        if old.rest != new.rest or (old.constant != new.constant and not places):
            return None
        if any(swaps.setdefault(place, value) != value for place, value in places.items()):
            return None
    changed = [old for old, new in swaps.items() if old != new]
    if any(_may_follow(other, each, planner) for other in held - swaps.keys() for each in changed):
        return None
    if not all(_can_change(each, swaps[each], held, planner) for each in changed):
        return None
    words = {old.constant: new.words for old, new in zip(taught.slots, asked.slots, strict=True)}
    return _relabelled(rebound(plan, swaps), words, as_of, planner) if changed else plan


def _places(old: Constant, new: Constant, held: set[Constant]) -> dict[Constant, Constant]:
    """The plan's constants that stand for `old`, each with what it becomes. A bare number can be shares or money."""
    if isinstance(old, Period) and old.kind == "named":  # a plan need not spell out its end
        return {each: each if old == new else new for each in held & {old, old.model_copy(update={"end": None})}}
    if not (isinstance(old, Quantity) and isinstance(new, Quantity)):
        return {old: new} if old in held else {}
    alike = [each for each in held if isinstance(each, Quantity) and each.value == old.value]
    return {each: each.model_copy(update={"value": new.value}) for each in alike if old.unit in (each.unit, "number")}


def _can_change(old: Constant, new: Constant, held: set[Constant], planner: Planner) -> bool:
    if isinstance(old, Quantity):
        # The question's 1 cannot be told from a formula's, 50% off from 50% left, or 50 shares from a fee of $50.
        twins = sum(isinstance(each, Quantity) and each.value == old.value for each in held)
        is_a_count = old.unit == "number" and old.value in _COUNTS
        return twins == 1 and not is_a_count and old.value != Decimal("0.5")
    if isinstance(old, str) and isinstance(new, str):
        was, now = planner.directory[old], planner.directory[new]
        # A sum of money, an exchange rate or a benchmark belongs to one market.
        is_local = any(each != old and (isinstance(each, str) or getattr(each, "currency", None)) for each in held)
        is_alike = was.kind == now.kind != "series" or {was.kind, now.kind} == {"stock", "etf"}
        return is_alike and (was.currency == now.currency or not is_local)
    return True


def _may_follow(other: Constant, changed: Constant, planner: Planner) -> bool:
    """Whether a constant that the question lacks may have come from one that changed: a rival, a year before."""
    if isinstance(other, str) and isinstance(changed, str):
        own, named = planner.directory[other], planner.directory[changed]
        return own.kind == named.kind
    if isinstance(other, Period) and isinstance(changed, Period):
        return other.kind not in ("now", "all")
    return isinstance(other, Quantity) and isinstance(changed, Quantity) and abs(other.value) not in _COUNTS


def _relabelled(plan: Plan, words: dict[Constant, str], as_of: date, planner: Planner) -> Plan:
    """A label takes the new question's `words` for each old constant. One that holds any other constant is dropped."""

    def label(text: str) -> str:
        found = pattern(text, as_of, planner)
        if found is None or any(slot.constant not in words or slot.words not in text for slot in found.slots):
            return ""
        # In "Apple (AAPL)" the slot ends before the closing bracket.
        new = {slot.words + ")" * ("(" in slot.words): words[slot.constant] for slot in found.slots}
        return re.sub("|".join(map(re.escape, new)), lambda old: new[old[0]], text) if new else text

    calls = [call.model_copy(update={"label": label(call.label)}) if call.label else call for call in plan.calls]
    return plan.model_copy(update={"calls": calls})
