"""Questions that choose among instruments: which did best, rank them, screen them."""

from tieout.market.fields import FIELDS
from tieout.planner.judgement import means
from tieout.planner.request import Ask, IncompleteError, Order, Request
from tieout.planner.requests import timing
from tieout.planner.requests.adjectives import described
from tieout.planner.requests.asks import read_fields, read_superlatives
from tieout.planner.requests.drafts import RETURNS, Draft, drop, having, nearest
from tieout.planner.requests.modifiers import apply_modifiers
from tieout.planner.requests.operations import read_chart, read_pair
from tieout.planner.requests.reading import Reading, following, unused, use
from tieout.planner.requests.screens import (
    HIGH,
    LOW,
    carry_conditions,
    group_conditions,
    read_conditions,
    spread_over_periods,
)
from tieout.planner.requests.subjects import carry_subjects, read_measures, read_universe
from tieout.planner.spans.text import Span

SHOWN = 10
"""How many of a universe "the best stocks" lists."""
MOST_SHOWN = 100_000
_OF_NO_RISE = ("from_high", "max_drawdown", "volatility", "beta", "correlation", "sharpe", "high", "low")
_PLURALS = ("ers", "ards", "stocks", "names", "companies", "funds")


def read_select(reading: Reading) -> Request:
    """Settle the candidates, then the conditions that they must pass, and the order that they come in."""
    if _is_about_the_winner(reading):
        raise IncompleteError("Which one do you mean? Name it, and I will look that up.")
    _lone_index(reading)
    drafts = read_fields(reading)
    request, earlier = _candidates(reading, drafts)
    series = bool(request.subjects) and reading.is_series(request.subjects[0])

    if len(drafts) > 1:  # in a ranking, this is the order and not a drawdown
        drop(drafts, [draft for draft in drafts if draft.wording(reading) == "top to bottom"])
    plain_amounts = any(s.group in ("percent", "money") and not s.value.comparison for s in reading.scan.spans)
    if earlier and earlier.conditions and plain_amounts:
        reading.take("up", "down")  # "raise the bar to 40%"
    conditions = read_conditions(reading, drafts, request.subjects)
    if conditions:  # "finished 2024 with a gain" ranks nothing by its close
        drop(drafts, [d for d in drafts if d.wording(reading) in ("finish", "finished", "closed", "prices")])

    read_superlatives(reading, drafts)
    extreme = next((draft.ask.stat for draft in drafts if draft.ask.dated), None)  # "the worst single day"
    cues = _ranking_words(reading)
    ranks = bool(cues or extreme or reading.cues("rank") or reading.group("number", role="limit"))
    if len(drafts) > 1:  # "performed best, and what was its return" names one field twice
        verbs = [draft for draft in having(drafts, "total_return") if "perform" in draft.wording(reading)]
        drafts = [draft for draft in drafts if draft not in verbs] or drafts[:1]
    if not drafts and earlier and (ranks or not conditions):
        judges = bool(reading.cues("best", "worst")) and earlier.kind == "figure"  # no size or manager is the better
        drafts = [Draft(ask) for ask in earlier.asks if not judges or _has_a_better_end(ask)]
        if reading.cues("up", "gain"):  # "which rose more?" is not of the fall from the high, or of the risk
            drafts = [draft for draft in drafts if draft.field not in _OF_NO_RISE]
    if not drafts and (ranks or (request.subjects and not conditions)):
        drafts = [_assumed(reading, cues, conditions, series=series)]
    _growths(reading, drafts, series=series)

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
    request.conditions = group_conditions(reading, conditions)
    if len(request.periods) > 1 and conditions and not drafts:
        spread_over_periods(reading, request, lone=len(conditions) == 1)
    if earlier and earlier.conditions:
        carry_conditions(reading, request, earlier)
    if request.asks and (ranks or not request.conditions or (earlier and earlier.orders)):
        _ranking(reading, cues, request, earlier)
        _rank_each(reading, cues, drafts, request)
        if extreme:
            request.orders = ["descending" if extreme == "max" else "ascending"]
    counted_before = earlier and reading.edit and "count" in earlier.operations
    if not request.orders and (reading.take("how_many") or counted_before):
        request.operations = ["count"]
    return request


def _has_a_better_end(ask: Ask) -> bool:
    return FIELDS[ask.field].timing != "undated" or FIELDS[ask.field].lower_is_better


def _is_about_the_winner(reading: Reading) -> bool:
    """A follow-up edits the question, and knows nothing of its answer: "the winner's drawdown", "its price"."""
    if not reading.earlier or reading.group("instrument") or reading.cues("which", "rank"):
        return False
    possessive = any(reading.word_after(cue) == "'s" for cue in reading.cues("best", "worst"))
    return possessive or (reading.says("its") and not reading.fields(*(ask.field for ask in reading.earlier.asks)))


def _lone_index(reading: Reading) -> None:
    """One index is not a choice. It is what the candidates must beat, or else its members are the candidates."""
    names = [span for span in reading.spans if span.group == "instrument" and span.role != "old"]
    if len(names) == 1 and names[0].name == "index" and not (reading.earlier and reading.cues("beat", "lag", "add")):
        contest = reading.cue("beat", "lag", "versus")
        names[0].role = "against" if contest and contest.first < names[0].first else "list"


def _candidates(reading: Reading, drafts: list[Draft]) -> tuple[Request, Request | None]:
    """A request that has its subjects or its universe, and the earlier one if this question builds on it."""
    named = reading.symbols()
    read_measures(reading, drafts, named)
    listed = reading.cues("sector", "industry", "country", "funds", "etfs") or reading.group("instrument", role="list")
    earlier = reading.earlier if reading.edit or not (len(named) > 1 or listed) else None
    in_a_universe = not named and (listed or not earlier or earlier.universe)
    if in_a_universe and (universe := read_universe(reading, earlier.universe if earlier else None)):
        return Request(kind="select", universe=universe), earlier
    subjects = carry_subjects(reading, named, drafts) if earlier else named
    reading.take("sector", "country", "industry")  # "the tech giants Apple and Microsoft"
    if len(subjects) == 1 and not any(FIELDS[draft.field].paired for draft in drafts):
        subjects = [*subjects, *reading.symbols("against"), *reading.symbols("list")]
        for span in reading.group("instrument", role="against"):
            span.role = ""
    if len(subjects) < 2:
        raise IncompleteError("Which instruments should I choose among? Name them, or a sector or a market.")
    return Request(kind="select", subjects=subjects), earlier


def _ranking_words(reading: Reading) -> list[Span]:
    """A word such as "riskiest" gives both the field and the order; in "less risky", "less" gives the order."""
    cues = use([cue for cue in reading.cues(*HIGH, *LOW) if not cue.used or cue.name in ("risky", "calm", "busy")])
    graded = [cue for cue in reading.cues("risky", "calm") if reading.near(cue, "more", "less", "max", "min", within=1)]
    of_a_drawdown = reading.fields("max_drawdown") and reading.cues("best", "worst")  # "from peak to trough"
    return [
        cue for cue in cues if cue not in graded and not (of_a_drawdown and reading.said(cue) in ("peak", "trough"))
    ]


def _assumed(reading: Reading, cues: list[Span], conditions: list[Draft], *, series: bool) -> Draft:
    """What is ranked, when no field is named."""
    if conditions:
        return conditions[0].changed(None, test=None)
    if not series and (ask := described(reading)):
        return Draft(ask)
    priced = any(word in reading.said(cue) for cue in cues for word in ("cheap", "pric", "expensive"))
    if priced and not (series or reading.says("share", "shares", "price")):
        reading.assumptions.append("This compares the price of one share. Ask for the valuation to compare multiples.")
    priced |= reading.says("cost", "costs") and not reading.says("investors", "shareholders", "holders")
    is_of_a_run = reading.dated() and (reading.says("did", "done") or reading.cues("up", "down", "gain", "beat", "lag"))
    reading.guessed = not (series or priced or is_of_a_run)
    return Draft(Ask(field="close" if series or priced else "total_return"))


def _growths(reading: Reading, drafts: list[Draft], *, series: bool) -> None:
    """Rank by the change, for "whose revenue grew most"."""
    for draft in drafts:
        if (draft.filed or draft.field == "close") and reading.cues("growth", "yoy", "up", "down", "change"):
            reading.take("yoy")
            if draft.filed:
                draft.set(stat="growth")
            elif series:
                draft.set(stat="change")
            else:
                draft.set(field="price_return")


def _ranking(reading: Reading, cues: list[Span], request: Request, earlier: Request | None) -> None:
    ask = request.asks[0]
    counts = [s for s in unused(reading.scan.spans) if s.group == "number" and s.name in ("small", "spelt")]
    limits = reading.group("number", role="limit") or (counts[:1] if request.universe else [])
    limits = use([span for span in limits if request.universe or span.value.number < 100])  # "if I had put in 5k"
    whole = _wants_all_in_order(reading, cues)
    before = earlier.orders if earlier else []
    if not (cues or whole or limits or before or ask.dated or reading.says("won", "compare", "list")):
        label = FIELDS[ask.field].label
        raise IncompleteError(f"Do you want the highest {label}, the lowest, or all of them in order?")
    if cues:
        both_ends = len(cues) > 1 and not whole and reading.joined(cues[0], cues[1])
        request.orders = list(dict.fromkeys(_order(reading, cue, ask) for cue in cues[: 2 if both_ends else 1]))
    else:
        request.orders = before or ["ascending" if reading.says("ascending") else "descending"]
    if limits:
        request.limit = max(1, min(int(limits[0].value.number), MOST_SHOWN))
    elif earlier and earlier.kind == "select" and (earlier.orders or not cues) and not whole:
        request.limit = earlier.limit
    elif not whole and (cues or not request.conditions):
        request.limit = SHOWN if request.universe and _wants_several(reading, cues) else 1
    if reading.cues("by_how_much", "difference", "points") and len(request.subjects) == 2:
        reading.take("difference")
        request.operations = ["difference"]


def _rank_each(reading: Reading, cues: list[Span], drafts: list[Draft], request: Request) -> None:
    """In "which had the highest return and which the lowest volatility?", each word ranks its own field."""
    own = [nearest(reading, cue, drafts) for cue in cues]
    if (
        len(cues) == 2 == len(request.asks)
        and [draft and draft.ask for draft in own] == request.asks
        and reading.joined(cues[0], cues[1])
    ):
        request.orders = [_order(reading, cue, ask) for cue, ask in zip(cues, request.asks, strict=True)]
        request.rank_each = True


def _wants_all_in_order(reading: Reading, cues: list[Span]) -> bool:
    """It says "rank", "best first" or "highest to lowest". In "the best first half", "first" is a period's."""
    periods = reading.group("period")
    ordered = any(reading.word_after(cue) in ("first", "to") and not following(cue, periods, 1) for cue in cues)
    ordered |= bool(cues) and reading.scan.text.tokens[-1].word == "first" and not reading.says("came", "finished")
    return bool(reading.take("rank")) or ordered or reading.says("descending", "ascending")


def _wants_several(reading: Reading, cues: list[Span]) -> bool:
    """The best tech stocks are a list, and the best performer among tech stocks is one."""
    nouns = [*cues, *reading.fields("total_return")]
    if cues and not reading.says("among", "of", "from"):
        nouns += following(cues[0], reading.cues("stocks", "funds"), 6)
    return any(reading.said(span).endswith(_PLURALS) for span in nouns)


def _order(reading: Reading, cue: Span, ask: Ask) -> Order:
    high, word = cue.name in HIGH, reading.said(cue)
    if cue.name in ("best", "worst", "beat", "lag") and FIELDS[ask.field].lower_is_better:
        high = not high
    losers = any(
        reading.said(s).startswith(("loser", "declin", "laggard")) for s in reading.near(cue, "worst", within=2)
    )
    falling = losers or unused(reading.near(cue, "down", within=5)) or means(reading.scan.text.question, "harm")
    is_of_size = means(reading.scan.text.question, "move") and not reading.cues("up", "down", "gain")
    if ask.field in RETURNS and is_of_size and cue.name in ("max", "min", "more", "less"):
        raise IncompleteError("Do you want the highest total return, the lowest, or all of them in order?")
    if ask.field in RETURNS and falling and cue.name in ("max", "min", "more", "less") and word != "bottom":
        high = not high  # "fell the most"
    if word == "top" and reading.near(cue, *LOW, within=3):
        high = False  # "the top five worst"
    return "descending" if high else "ascending"
