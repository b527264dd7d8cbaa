"""Questions that choose among instruments: which did best, rank them, screen them."""

from decimal import Decimal
from typing import Literal

from tieout.market.fields import FIELDS
from tieout.planner.request import Ask, Request, Test
from tieout.planner.requests import timing
from tieout.planner.requests.asks import RETURNS, Draft, apply_modifiers, read_fields, read_superlatives
from tieout.planner.requests.figure import FLIPPED, MULTIPLES, read_chart, read_pair, read_test
from tieout.planner.requests.reading import AMOUNTS, IncompleteError, Reading, use
from tieout.planner.requests.subjects import carry_subjects, read_measures, read_universe
from tieout.planner.spans.text import Span
from tieout.plans.plan import Quantity

Order = Literal["descending", "ascending"]
_HIGH = ("max", "best", "more", "beat", "risky", "busy")
_LOW = ("min", "worst", "less", "lag", "calm")
_COMPARATIVES = ("best", "worst", "more", "less")
SHOWN = 10
"""How many of a universe "the best stocks" lists."""


def _fits(reading: Reading, ask: Ask, bound: Span, subjects: list[str]) -> bool:
    kind = FIELDS[ask.field].unit_for(reading.directory[subjects[0]] if subjects else None).kind
    if FIELDS[ask.field].timing == "fiscal" and reading.cues("growth", "yoy"):
        return True
    return kind in {"percent": ("fraction",), "money": ("money",), "number": ("number", "money")}[bound.group]


def _threshold(
    reading: Reading, drafts: list[Draft], bound: Span, floor: int, last: Draft | None, subjects: list[str]
) -> Draft:
    """The condition that one amount sets. Its field is the nearest that fits, since the last condition."""
    own = [d for d in drafts if d.span and d.span.first > floor and _fits(reading, d.ask, bound, subjects)]
    moves = [cue for cue in reading.cues("up", "down", "gain", "growth") if cue.first > floor and not cue.used]
    before = [d for d in own if d.span and d.span.first < bound.first]
    after = [d for d in own if d.span and 0 < d.span.first - bound.last <= 2 and not reading.joined(bound, d.span)]
    move = min(moves, key=lambda cue: reading.distance(cue, bound) + 9 * reading.joined(cue, bound), default=None)
    move = move if move and not reading.joined(move, bound) else None
    after = [d for d in after if d.span and not before and reading.clause(d.span) == reading.clause(bound)]
    source = (after or before[::-1] or [None])[0]
    if (
        source
        and source.span
        and move
        and not after
        and source.span.first < move.first
        and reading.joined(source.span, move)
    ):
        source = None
    if source:
        ask = source.ask
    elif last and not move and _fits(reading, last.ask, bound, subjects):
        ask = last.ask
    else:
        ask = Ask(field="total_return" if bound.group == "percent" else "close")
    use([move] if move else [])
    if move and bound.group == "percent" and ask.field == "close":
        ask = Ask(field="price_return")
    if (
        FIELDS[ask.field].timing == "fiscal"
        and bound.group == "percent"
        and FIELDS[ask.field].unit_for(None).kind != "fraction"
    ):
        reading.take("yoy")
        ask = ask.model_copy(update={"stat": "growth"})
    test = read_test(reading, bound, None if ask.field == "max_drawdown" else move)
    if test.value and FIELDS[ask.field].lower_is_better and (test.value.value < 0 or bound.value.judges):
        # A drawdown is held as a positive fraction, so "worse than 20%" and "below −20%" are both above 0.2.
        test = Test(
            comparison=FLIPPED[test.comparison], value=test.value.model_copy(update={"value": abs(test.value.value)})
        )
    if source:
        drafts.remove(source)
    return Draft(ask.model_copy(update={"test": test}), bound)


def _conditions(reading: Reading, drafts: list[Draft], subjects: list[str]) -> list[Draft]:
    found: list[Draft] = []
    for bound in (span for span in reading.group(*AMOUNTS) if span.value.comparison):
        last = found[-1] if found else None
        found.append(_threshold(reading, drafts, bound, last.span.last if last and last.span else -1, last, subjects))
    for cue in [*reading.take("double"), *reading.take("double", role="claim")]:
        times = Decimal(MULTIPLES[reading.said(cue)[:3]])
        use(reading.near(cue, "more", within=2))
        test = Test(comparison=">=" if times > 0 else "<=", value=Quantity(value=times, unit="fraction"))
        found.append(Draft(Ask(field="total_return", test=test), cue))
    paired = any(FIELDS[draft.field].paired for draft in (*drafts, *found))
    for other in [] if paired else reading.group("instrument", role="against"):
        if cues := use([cue for cue in reading.cues(*_HIGH, *_LOW) if cue.first < other.first][-1:]):
            ask = drafts.pop().ask if drafts else Ask(field="total_return")
            test = Test(comparison=">" if cues[0].name in _HIGH else "<", against=other.value.symbols[0])
            other.role = "none"
            found.append(Draft(ask.model_copy(update={"test": test}), other))
    ranked = reading.cues("max", "min", "more", "less")
    for move in (cue for cue in reading.cues("up", "down") if not reading.near(cue, "off", "rank", within=4)):
        if (
            not move.used
            and not any(reading.distance(move, cue) <= 4 for cue in ranked)
            and not (reading.cues(*_COMPARATIVES, "rank") and not found and len(subjects) > 0)
        ):
            source = next(
                (
                    d
                    for d in drafts
                    if d.field in (*RETURNS, "close") and d.span and reading.distance(d.span, move) <= 3
                ),
                None,
            )
            drafts[:] = [draft for draft in drafts if draft is not source]
            field = source.field if source and source.field in RETURNS else "total_return"
            found.append(Draft(Ask(field=field, test=read_test(reading, None, use([move])[0])), move))
    return sorted(found, key=lambda draft: draft.span.first if draft.span else 0)


def _groups(reading: Reading, conditions: list[Draft]) -> list[list[Ask]]:
    """ "And" binds tighter than "or", except that "A and either B or C" shares A."""
    groups: list[list[Ask]] = []
    shared: list[Ask] = []
    floor = -1
    for draft in conditions:
        here = draft.span.first if draft.span else 0
        if groups and any(floor < cue.first < here for cue in reading.cues("either")):
            shared = list(groups[-1])
        if not groups or any(floor < cue.first < here for cue in reading.cues("or")):
            groups.append(list(shared))
        groups[-1].append(draft.ask)
        floor = here
    return groups


def _order(reading: Reading, cue: Span, ask: Ask) -> Order:
    high = cue.name in _HIGH
    if cue.name in ("best", "worst", "beat", "lag") and FIELDS[ask.field].lower_is_better:
        high = not high
    word = reading.said(cue)
    falling = [move for move in reading.near(cue, "down", within=5) if not move.used] or [
        s for s in reading.near(cue, "worst", within=2) if reading.said(s).startswith(("loser", "declin", "laggard"))
    ]
    if ask.field in RETURNS and falling and cue.name in ("max", "min", "more", "less") and word != "bottom":
        high = not high
    if word == "top" and reading.near(cue, *_LOW, within=3):
        high = False
    return "descending" if high else "ascending"


def _ranking(reading: Reading, cues: list[Span], request: Request, earlier: Request | None) -> None:
    ask = request.asks[0]
    limits = use(
        reading.group("number", role="limit")
        or [
            s
            for s in reading.scan.spans
            if s.group == "number" and request.universe and not s.used and s.name in ("small", "spelt")
        ][:1]
    )
    whole = (
        bool(reading.take("rank"))
        or any(reading.scan.text.word(cue.last + 1) in ("first", "to") and not any(p.first == cue.last + 1 for p in reading.group("period")) for cue in cues)
        or reading.says("descending", "ascending")
    )
    if not (cues or whole or limits or (earlier and earlier.orders) or ask.dated or reading.says("won", "compare", "list")):
        raise IncompleteError(f"Do you want the highest {FIELDS[ask.field].label}, the lowest, or all of them in order?")
    if cues:
        request.orders = [_order(reading, cues[0], ask)]
        if (
            len(cues) > 1
            and not whole
            and reading.joined(cues[0], cues[1])
            and (other := _order(reading, cues[1], ask)) not in request.orders
        ):
            request.orders.append(other)
    else:
        request.orders = (
            earlier.orders
            if earlier and earlier.orders
            else ["ascending" if reading.says("ascending") else "descending"]
        )
    # "The best tech stocks" is a list, and "the best performer among tech stocks" is one.
    nouns = [*cues, *reading.fields("total_return"), *(s for s in reading.cues("stocks", "funds") if cues and 0 < s.first - cues[0].last <= 6 and not reading.says("among", "of", "from"))]
    plural = request.universe and any(reading.said(span).endswith(("ers", "ards", "stocks", "names", "companies", "funds")) for span in nouns)
    if limits:
        request.limit = max(1, min(int(limits[0].value.number), 100_000))
    elif earlier and earlier.kind == "select" and not whole:
        request.limit = earlier.limit
    elif (not whole and not request.conditions) or (cues and not whole):
        request.limit = SHOWN if plural else 1
    if reading.cues("by_how_much", "difference", "points") and len(request.subjects) == 2:
        reading.take("difference")
        request.operations = ["difference"]


def read_select(reading: Reading) -> Request:
    names = [span for span in reading.spans if span.group == "instrument" and span.role != "old"]
    if len(names) == 1 and names[0].name == "index" and not (reading.earlier and reading.cues("beat", "lag", "add")):
        listed = (
            reading.cues("beat", "lag", "versus") and reading.cues("beat", "lag", "versus")[0].first < names[0].first
        )
        names[0].role = "against" if listed else "list"  # one index is not a choice: its members are
    drafts, named = read_fields(reading), reading.symbols()
    read_measures(reading, drafts, named)
    earlier = reading.earlier
    listed = reading.cues("sector", "industry", "country", "funds", "etfs") or reading.group("instrument", role="list")
    if earlier and not reading.edit and (len(named) > 1 or listed):
        earlier = None
    universe = None
    if not named and (listed or not earlier or earlier.universe):
        universe = read_universe(reading, earlier.universe if earlier else None)
    subjects = [] if universe else carry_subjects(reading, named, drafts) if earlier else named
    if subjects:
        reading.take("sector", "country", "industry")  # "the tech giants Apple and Microsoft"
        if not any(FIELDS[draft.field].paired for draft in drafts) and len(subjects) == 1:
            subjects += reading.symbols("against") + reading.symbols("list")
            for span in reading.group("instrument", role="against"):
                span.role = ""
    if not universe and len(subjects) < 2:
        raise IncompleteError("Which instruments should I choose among? Name them, or a sector or a market.")
    request = Request(kind="select", subjects=subjects, universe=universe)
    if len(drafts) > 1:  # in a ranking, "top to bottom" is the order and not a drawdown
        drafts = [d for d in drafts if not (d.span and reading.said(d.span) == "top to bottom")]
    if earlier and earlier.conditions and any(s.group in ("percent", "money") and not s.value.comparison for s in reading.scan.spans):
        reading.take("up", "down")  # "raise the bar to 40%"
    conditions = _conditions(reading, drafts, subjects)
    if conditions:  # "finished 2024 with a gain" ranks nothing by its close
        drafts = [d for d in drafts if not (d.span and reading.said(d.span) in ("finish", "finished", "closed", "prices"))]
    read_superlatives(reading, drafts)
    extreme = [draft.ask.stat for draft in drafts if draft.ask.dated]
    cues = use([cue for cue in reading.cues(*_HIGH, *_LOW) if not cue.used or cue.name in ("risky", "calm", "busy")])
    cues = [
        cue
        for cue in cues
        if cue.name not in ("risky", "calm") or not reading.near(cue, "more", "less", "max", "min", within=1)
    ]
    if len(drafts) > 1:  # "performed best, and what was its return" names one field twice
        drafts = [
            draft
            for draft in drafts
            if draft.field != "total_return" or not (draft.span and "perform" in reading.said(draft.span))
        ] or drafts[:1]
    ranks = bool(cues or extreme or reading.cues("rank") or reading.group("number", role="limit"))
    if not drafts and earlier and (ranks or not conditions):
        drafts = [Draft(ask) for ask in earlier.asks]
    series = bool(subjects) and reading.directory[subjects[0]].kind == "series"
    if not drafts and (ranks or (subjects and not conditions)):
        priced = series or any(word in reading.said(cue) for cue in cues for word in ("cheap", "pric", "expensive"))
        drafts = [
            Draft(
                conditions[0].ask.model_copy(update={"test": None})
                if conditions
                else Ask(field="close" if priced else "total_return")
            )
        ]
    for draft in drafts:
        if reading.cues("growth", "yoy", "up", "down", "change") and (
            FIELDS[draft.field].timing == "fiscal" or draft.field == "close"
        ):
            reading.take("yoy")
            draft.set(
                **{"stat": "growth"}
                if draft.field != "close"
                else {"stat": "change"}
                if series
                else {"field": "price_return"}
            )
    everything = [*drafts, *conditions]
    spans = timing.period_spans(reading, everything)
    apply_modifiers(reading, everything, traded=not series, lone_year=timing.is_lone_year(spans))
    if everything:
        read_pair(reading, everything, request, earlier)
        timing.read_periods(reading, everything, request, earlier, spans)
    if not request.universe and len(request.subjects) < 2:
        raise IncompleteError("Which instruments should I choose among?")
    read_chart(reading, drafts, request)
    if cues:  # the field that the ranking word is about comes first
        drafts.sort(key=lambda draft: reading.distance(cues[0], draft.span) if draft.span else 0)
    request.asks = list(dict.fromkeys(draft.ask for draft in drafts))
    request.conditions = _groups(reading, conditions)
    if len(request.periods) > 1 and request.conditions and not drafts:  # "up in both 2022 and 2023"
        each = [[[ask.model_copy(update={"when": when}) for ask in group] for when in request.periods] for group in request.conditions]
        either = reading.cues("or", "either") and len(conditions) == 1
        request.conditions = [g for groups in each for g in groups] if either else [[ask for g in groups for ask in g] for groups in each]
        request.periods = []
    if earlier and earlier.conditions:
        _carry_conditions(reading, request, earlier)
    if request.asks and (ranks or not request.conditions or (earlier and earlier.orders)):
        _ranking(reading, cues, request, earlier)
        if extreme:
            request.orders = ["descending" if extreme[0] == "max" else "ascending"]
    if not request.orders and (
        reading.take("how_many") or (earlier and reading.edit and "count" in earlier.operations)
    ):
        request.operations = ["count"]
    return request


def _carry_conditions(reading: Reading, request: Request, earlier: Request) -> None:
    if not request.conditions:
        request.conditions = earlier.conditions
        request.periods = [reading.when(span) for span in reading.group("period")] or earlier.periods
        amounts = [span for span in reading.scan.spans if span.group in ("percent", "money")]
        first = earlier.conditions[0][0]
        if (
            amounts and first.test and first.test.value and len(earlier.conditions) == 1 == len(earlier.conditions[0])
        ):  # "make it 30%"
            value = reading.quantity(amounts[0])
            value = value.model_copy(update={"value": value.value * Decimal(-1 if first.test.value.value < 0 else 1)})
            request.conditions = [[first.model_copy(update={"test": first.test.model_copy(update={"value": value})})]]
    elif reading.cues("them") or reading.says("those", "these", "also"):
        request.conditions = [[*old, *new] for old in earlier.conditions for new in request.conditions]
