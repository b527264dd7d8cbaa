"""A figure set against itself: "than a year ago", "is it coming down?", "is it near its high?".

The words name only one side of the comparison, and an answer with that side alone would be to another question.
"""

import re

from tieout.market.fields import FIELDS, VALUED
from tieout.planner.request import Ask, Operation, Request, When
from tieout.planner.requests import timing
from tieout.planner.requests.drafts import EXTREMES, MOVES, RETURNS, Draft
from tieout.planner.requests.reading import AMOUNTS, Reading, use
from tieout.planner.requests.tables import each_period
from tieout.planner.spans.periods import moved
from tieout.planner.spans.text import Span
from tieout.values.periods import MONTHS_IN, Grain, Period, shift

_SETS_AGAINST = re.compile(
    r"\b(?:than|versus|vs\.?|against|compare[ds]? (?:to|with)|relative to)"
    r"(?: (?:what|where|it|they|that|was|were|stood|in|at|on|the))* $"
)
_ASKS_WHETHER = re.compile(r"(?:(?:and|so|but) )?(?:is|are|has|have)\b|.*[,?.] (?:and )?(?:is it|are they)\b")
_ITS_OWN_PAST = re.compile(
    r"\b(?:than|versus|vs\.?|against|compar\w+ (?:to|with)|relative to|(?:up|down|higher|lower) (?:from|on|over))"
    r"(?: (?:what|where|it|they|that|was|were|in))* "
    r"(?:(?P<year>last year|(?:a|one|1) year (?:ago|earlier)|the (?:year before|(?:previous|prior) year))"
    r"|last quarter|(?:the )?(?:previous|prior) quarter|the quarter before)(?:'s)?\W*$"
)
_BY_AN_EXTREME = re.compile(
    r"(?:is|are) .*\b(?:at|near|nearing|close to|around) |.*\b(?:relative to|compared? (?:to|with)|versus|vs\.?) its "
    r"|how (?:close|near) "
)
_OF_ITS_COURSE = re.compile(r"\b(?:trend(?:s|ed|ing)?|trajectory|over time)\b")
_OF_ITS_PACE = re.compile(r"\b(?:slowing|[ad][ce]celerating|speeding up)\b")
_COMPARING = ("versus", "more", "less", "best", "worst", "difference")
_LATEST_QUARTER = When(period=Period(kind="fiscal", grain="quarter"))
_AGAINST_A_YEAR_AGO = "No period was named, so this is against a year ago."


def asks_whether(reading: Reading) -> bool:
    """Of the present: "is it...?", "has it...?"."""
    return bool(_ASKS_WHETHER.match(reading.scan.text.lower))


def read_contrast(reading: Reading, drafts: list[Draft], request: Request, *, changed: bool) -> bool:
    """True if it settled what is done with the figures. `changed`: the question speaks of a move."""
    if not request.subjects or request.chart or any(draft.ask.when for draft in drafts):
        return False
    if _with_its_own_past(reading, drafts, request):
        return True
    if drafts[0].filed and not reading.dated() and _OF_ITS_COURSE.search(reading.scan.text.lower):
        request.periods = each_period(When(period=Period.trailing(2, "year")), "quarter", reading.as_of, filed=True)
        for draft in drafts if reading.says("growth") else ():
            draft.set(stat="growth")
        reading.take(*MOVES)
        return True
    if changed or (request.claim and drafts[0].filed):
        return _over_filings(reading, drafts, request) or _lately(reading, drafts, request)
    if len(request.subjects) > 1:
        return False
    return _with_another_time(reading, drafts, request) or _with_a_level(reading, drafts)


def _with_its_own_past(reading: Reading, drafts: list[Draft], request: Request) -> bool:
    """ "Is that up from a year ago?" sets the period in hand against the like one before it."""
    found, dated = _ITS_OWN_PAST.search(reading.scan.text.lower), reading.dated()
    if not found or reading.intent == "ratio":
        return False
    earlier = None if reading.group("instrument") else reading.earlier
    named = [span.value.when for span in dated if span.end <= found.start() and not _is_this_quarter(reading, span)]
    own = named or (earlier.periods if earlier and (earlier.dated or not drafts[0].span) else [])
    if len(own) > 1:
        return False
    if all(draft.filed for draft in drafts) and all(map(_is_the_latest, own)):
        is_of_a_quarter = bool(own) and (own[0].filed or own[0].period).grain == "quarter"
        is_yearly = not earlier and reading.says("annual", "yearly")
        stat = "growth" if found["year"] else "step_growth"
        drafts[:] = [draft.changed(draft.span, stat=each) for draft in drafts for each in (stat, None)]
        request.periods = (own or request.periods * is_yearly) if found["year"] or is_of_a_quarter else []
        request.periods = request.periods or [_LATEST_QUARTER]
    elif own and own[0].period.kind == "named" and found["year"] and not dated and drafts[0].field in RETURNS:
        request.periods = [own[0], When(period=moved(own[0].period, -1, "year", reading.as_of))]
    else:
        return False
    use(dated)
    reading.take(*_COMPARING, *MOVES, "yoy", "mom")
    return True


def _is_the_latest(when: When) -> bool:
    """It is counted back from the last filing, whose dates the planner does not know."""
    period = when.filed or when.period
    return period.kind in ("fiscal", "now", "trailing") and not (period.year or period.start or period.end)


def _with_another_time(reading: Reading, drafts: list[Draft], request: Request) -> bool:
    """ "Its revenue versus a year ago" wants the present too."""
    dated, first = reading.dated(), drafts[0]
    if not dated or first.ask.stat or not _SETS_AGAINST.search(reading.scan.text.lower[: dated[-1].start]):
        return False
    then: When = dated[-1].value.when
    earlier = None if reading.group("instrument") else reading.earlier
    if earlier and earlier.dated:  # "how does that compare with 2023?"
        if request.periods != [then] or len(earlier.periods) != 1 or earlier.periods == [then]:
            return False
        request.periods = [*earlier.periods, then]
    elif first.filed and _is_a_year_back(reading, dated[-1]) and all(_is_this_quarter(reading, s) for s in dated[:-1]):
        _latest_with_growth(drafts, request)
        request.periods = earlier.periods if earlier and not first.span and earlier.periods else request.periods
    elif request.periods != [then] or len(drafts) > 1:
        return False
    elif first.filed:
        grain: Grain = "year" if (then.filed or then.period).grain == "year" else "quarter"
        _set_against(reading, first, request, When(period=Period(kind="fiscal", grain=grain)), then)
    elif FIELDS[first.field].timing == "day" and (then.period.is_point or first.field in ("close", "yoy", *VALUED)):
        _set_against(reading, first, request, timing.TODAY, then)
    elif then.period.kind == "named":
        request.periods = [When(period=Period.named(reading.as_of, then.period.grain)), then]
    else:
        return False
    reading.take(*_COMPARING)
    return True


def _is_a_year_back(reading: Reading, span: Span) -> bool:
    return bool(re.search(r"\b(?:last year|(?:a|one|1) year ago)$", reading.said(span)))


def _is_this_quarter(reading: Reading, span: Span) -> bool:
    return bool(span.value.when.period == Period.named(reading.as_of, "quarter"))


def _latest_with_growth(drafts: list[Draft], request: Request) -> None:
    drafts[:] = [draft.changed(draft.span, stat=stat) for draft in drafts for stat in ("growth", None)]
    request.periods = [_LATEST_QUARTER]


def _set_against(reading: Reading, draft: Draft, request: Request, now: When, then: When) -> None:
    is_a_rate = FIELDS[draft.field].unit_for(reading.directory[request.subjects[0]]).kind == "fraction"
    operation: Operation = "change" if is_a_rate else "growth"
    request.periods, request.operations, request.with_parts = [now, then], [operation], True


def _with_a_level(reading: Reading, drafts: list[Draft]) -> bool:
    """ "Is it above $300?" is answered by the figure, and "is it near its high?" by the distance."""
    text, first = reading.scan.text.lower, drafts[0]
    named = first.span or reading.cue("max", "min")  # "a record high" is a cue
    if len(drafts) == 1 and first.field in EXTREMES and named and _BY_AN_EXTREME.match(text[: named.start]):
        drafts.insert(0, Draft(Ask(field=f"from_{first.field}"), first.span))
        return True
    if not re.match(r"(?:is|are)\b", text) or len(drafts) > 1:
        return False
    bounds = [span for span in reading.group(*AMOUNTS) if span.value.comparison]
    is_of_today = not reading.dated() and not timing.spans_a_period(first.ask)
    return is_of_today and len(bounds) == 1 and bool(use(bounds))


def _over_filings(reading: Reading, drafts: list[Draft], request: Request) -> bool:
    """How a filed figure moved over the last several years or quarters."""
    when = request.periods[0] if len(request.periods) == 1 else None
    if not (when and drafts[0].filed) or when.filed or when.period.kind != "trailing" or when.period.end:
        return False
    period = when.period
    months = period.count * MONTHS_IN.get(period.grain, 0)
    is_of_each = asks_whether(reading) or FIELDS[drafts[0].field].unit_for(None).kind == "fraction"
    if months <= 12 and not (is_of_each and period.grain == "quarter" and period.count > 1):
        return False
    by_quarter = period.grain == "quarter" or months % 12 or reading.says("quarter", "quarterly")
    grain: Grain = "quarter" if by_quarter else "year"
    if by_quarter or reading.cues("every"):
        request.periods = each_period(when, grain, reading.as_of, filed=True)
        for draft in drafts if reading.says("growth") else ():
            draft.set(stat="growth")
    elif is_of_each:
        request.periods = [
            When(period=Period(kind="fiscal", grain=grain, count=n)) for n in range(months // 12, -1, -1)
        ]
    else:
        now, then = (When(period=Period(kind="fiscal", grain=grain, count=n)) for n in (0, months // 12))
        _set_against(reading, drafts[0], request, now, then)
    reading.take(*MOVES)
    return True


def _lately(reading: Reading, drafts: list[Draft], request: Request) -> bool:
    """ "Is it rising?" names no period, and asks for a direction."""
    first = drafts[0]
    if not asks_whether(reading) or reading.dated() or reading.cues("grain_year", "yoy", "mom"):
        return False
    if first.filed and _OF_ITS_PACE.search(reading.scan.text.lower):
        request.periods = each_period(timing.A_YEAR, "quarter", reading.as_of, filed=True)
        for draft in drafts:
            draft.set(stat="growth")
    elif first.filed:
        _latest_with_growth(drafts, request)
    elif len(drafts) > 1 or first.ask.stat:
        return False
    elif first.field == "yoy":
        request.periods = [timing.A_YEAR]
        reading.assumptions.append(timing.A_YEAR_ASSUMED)
    elif first.field in ("dividends", "shares_outstanding", *VALUED) and len(request.subjects) == 1:
        then = When(period=Period.on(shift(reading.as_of, -1, "year")))
        _set_against(reading, first, request, timing.TODAY, then)
        reading.assumptions.append(_AGAINST_A_YEAR_AGO)
    else:
        return False
    reading.take(*MOVES)
    return True
