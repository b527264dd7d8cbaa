"""The conditions of a screen: "up more than 20% and a P/E under 30"."""

from tieout.market.fields import FIELDS
from tieout.planner.request import Ask, Request, Test
from tieout.planner.requests.drafts import RETURNS, Draft, drop, having, is_filed
from tieout.planner.requests.reading import AMOUNTS, Reading, unused, use
from tieout.planner.requests.thresholds import FLIPPED, multiple, read_test
from tieout.planner.spans.text import Span
from tieout.plans.plan import Quantity

HIGH = ("max", "best", "more", "beat", "risky", "busy")
LOW = ("min", "worst", "less", "lag", "calm")
_KINDS_FOR = {"percent": ("fraction",), "money": ("money",), "number": ("number", "money")}


def read_conditions(reading: Reading, drafts: list[Draft], subjects: list[str]) -> list[Draft]:
    """The conditions, in the question's order. The fields that they test are taken out of `drafts`."""
    found: list[Draft] = []
    for bound in reading.group(*AMOUNTS):
        if bound.value.comparison:
            found.append(_threshold(reading, drafts, bound, found[-1] if found else None, subjects))
    for cue in [*reading.take("double"), *reading.take("double", role="claim")]:
        size = multiple(reading, cue)
        use(reading.near(cue, "more", within=2))
        test = Test(comparison=">=" if size > 0 else "<=", value=Quantity(value=size, unit="fraction"))
        found.append(Draft(Ask(field="total_return", test=test), cue))
    if not any(FIELDS[draft.field].paired for draft in (*drafts, *found)):
        found += _against_others(reading, drafts)
    # Among named instruments, "which rose more" ranks them; it tests nothing.
    if found or not subjects or not reading.cues("best", "worst", "more", "less", "rank"):
        found += _directions(reading, drafts)
    return sorted(found, key=lambda draft: draft.place)


def _fits(reading: Reading, ask: Ask, bound: Span, subjects: list[str]) -> bool:
    if is_filed(ask) and reading.cues("growth", "yoy"):
        return True
    unit = FIELDS[ask.field].unit_for(reading.directory[subjects[0]] if subjects else None)
    return unit.kind in _KINDS_FOR[bound.group]


def _threshold(reading: Reading, drafts: list[Draft], bound: Span, last: Draft | None, subjects: list[str]) -> Draft:
    """The condition that one amount sets. Its field is the nearest that fits, since the `last` condition."""
    floor = last.span.last if last and last.span else -1
    moves = [cue for cue in unused(reading.cues("up", "down", "gain", "growth")) if cue.first > floor]
    moves = [cue for cue in moves if not reading.joined(cue, bound, "and", "or") or _either_way(reading, cue)]
    move = min(moves, key=lambda cue: reading.distance(cue, bound), default=None)
    candidates = [d for d in drafts if d.span and d.place > floor and _fits(reading, d.ask, bound, subjects)]
    if source := _tested(reading, candidates, bound, move):
        drafts.remove(source)
        ask = source.ask
        if move and source.span and move.first < source.span.first - 2:
            move = None  # "lost money in 2024 but returned more than 20%"
    elif last and not move and _fits(reading, last.ask, bound, subjects):  # "above 10 and below 20"
        ask = last.ask
    else:
        ask = Ask(field="total_return" if bound.group == "percent" else "close")
    if move:
        move.used = True
    if bound.group == "percent" and move and ask.field == "close":
        ask = Ask(field="price_return")
    elif bound.group == "percent" and is_filed(ask) and FIELDS[ask.field].unit_for(None).kind != "fraction":
        reading.take("yoy")
        ask = ask.model_copy(update={"stat": "growth"})
    test = read_test(reading, bound, None if ask.field == "max_drawdown" else move)
    if move and (pair := _either_way(reading, move)) and bound.value.comparison in (">", ">="):
        use(pair)
        test = Test(comparison="beyond", value=reading.quantity(bound))
    if test.value and FIELDS[ask.field].lower_is_better and (test.value.value < 0 or bound.value.judges):
        # A drawdown is held as a positive fraction, so "worse than 20%" and "below −20%" are both above 0.2.
        size = test.value.model_copy(update={"value": abs(test.value.value)})
        test = Test(comparison=FLIPPED[test.comparison], value=size)
    return Draft(ask.model_copy(update={"test": test}), bound)


def _either_way(reading: Reading, move: Span) -> list[Span]:
    """The other half of "rose or fell"."""
    others = [cue for cue in reading.near(move, "up", "down", within=2) if cue.name != move.name]
    return [cue for cue in others if reading.joined(move, cue, "or")]


def _tested(reading: Reading, candidates: list[Draft], bound: Span, move: Span | None) -> Draft | None:
    """The field before the amount ("a P/E under 30"), or else the one right after it ("over 3% yield")."""
    placed = [(draft, draft.span) for draft in candidates if draft.span]
    if before := [(draft, span) for draft, span in placed if span.first < bound.first]:
        draft, span = before[-1]
        another_condition = move and span.first < move.first and reading.joined(span, move)
        return None if another_condition else draft
    for draft, span in placed:
        adjoins = 0 < span.first - bound.last <= 2 and reading.clause(span) == reading.clause(bound)
        if adjoins and not reading.joined(bound, span):
            return draft
    return None


def _against_others(reading: Reading, drafts: list[Draft]) -> list[Draft]:
    """Conditions such as "beat the S&P 500"."""
    found = []
    for other in reading.group("instrument", role="against"):
        if cues := [cue for cue in reading.cues(*HIGH, *LOW) if cue.first < other.first]:
            cues[-1].used, other.role = True, "none"
            test = Test(comparison=">" if cues[-1].name in HIGH else "<", against=other.value.symbols[0])
            tested = drafts.pop() if drafts else Draft(Ask(field="total_return"))
            found.append(tested.changed(other, test=test))
    return found


def _directions(reading: Reading, drafts: list[Draft]) -> list[Draft]:
    """Conditions with no amount, such as "fell in 2022"."""
    found = []
    for move in unused(reading.cues("up", "down")):
        if reading.near(move, "off", "rank", "max", "min", "more", "less", within=4):
            continue
        beside = [d for d in having(drafts, *RETURNS, "close") if d.span and reading.distance(d.span, move) <= 3][:1]
        drop(drafts, beside)
        move.used = True
        field = beside[0].field if having(beside, *RETURNS) else "total_return"
        found.append(Draft(Ask(field=field, test=read_test(reading, None, move)), move))
    return found


def group_conditions(reading: Reading, conditions: list[Draft]) -> list[list[Ask]]:
    """An "and" binds tighter than an "or", except that "A and either B or C" shares A."""
    groups: list[list[Ask]] = []
    shared: list[Ask] = []
    floor = -1
    for draft in conditions:
        between = {cue.name for cue in reading.cues("either", "or") if floor < cue.first < draft.place}
        if groups and "either" in between:
            shared = list(groups[-1])
        if not groups or "or" in between:
            groups.append(list(shared))
        groups[-1].append(draft.ask)
        floor = draft.place
    return groups


def spread_over_periods(reading: Reading, request: Request, *, lone: bool) -> None:
    """Test each condition in each period: "up in both 2022 and 2023". `lone` says that there is one condition."""
    either = lone and reading.cues("or", "either")
    spread = []
    for group in request.conditions:
        by_period = [[ask.model_copy(update={"when": when}) for ask in group] for when in request.periods]
        spread += by_period if either else [[ask for asks in by_period for ask in asks]]
    request.conditions, request.periods = spread, []


def carry_conditions(reading: Reading, request: Request, earlier: Request) -> None:
    if request.conditions:
        if reading.cues("them") or reading.says("those", "these", "also"):
            request.conditions = [[*old, *new] for old in earlier.conditions for new in request.conditions]
        return
    request.conditions = earlier.conditions
    request.periods = [reading.when(span) for span in reading.group("period")] or earlier.periods
    amounts = [span for span in reading.scan.spans if span.group in ("percent", "money")]
    first, *others = (ask for group in earlier.conditions for ask in group)
    if amounts and not others and first.test and first.test.value:  # "make it 30%"
        value = reading.quantity(amounts[0])
        if first.test.value.value < 0:
            value = value.model_copy(update={"value": -value.value})
        request.conditions = [[first.model_copy(update={"test": first.test.model_copy(update={"value": value})})]]
