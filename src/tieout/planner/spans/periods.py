"""Days and periods in their context: missing years, "the end of", "since", and ranges."""

import re
from dataclasses import dataclass, replace
from datetime import date

from tieout.planner.request import When
from tieout.planner.spans.dates import Moment, find_moments
from tieout.planner.spans.text import Span, Text
from tieout.values.errors import InputError
from tieout.values.periods import MONTHS_IN, NOW, ONE_DAY, Grain, Period, bounds, shift

_DAY = r"(?:trading |business |market )?(?:day|session|close)"
_EDGES = {
    "end": rf"(?:end(?: of)?|(?:(?<=the )|(?<=at )|^)close of|(?:year|month|quarter)[ -]end(?: of)?|(?:last|final) {_DAY} (?:of|in))[ -](?:the )?",
    "start": r"(?:start|beginning|outset|turn) of (?:the )?",
    "first": rf"(?:first|opening|1st) {_DAY} (?:of|in) (?:the )?",
    "before": rf"{_DAY} (?:before|prior to) ",
    "after": rf"{_DAY} (?:after|following) ",
    "week": r"week (?:of|starting|beginning) ",
    "ended": r"(?P<length>(?:fiscal )?(?:quarter|year)|fy|(?:three|3|six|6|nine|9|twelve|12)[ -]months?(?: period)?)(?: that| which)? end(?:ed|ing|s)(?: on| in| at)? ",
}
_EDGE = {name: re.compile(rf"\b{pattern}$") for name, pattern in _EDGES.items()}
_AFTER = re.compile(r"(?:'s)? (?:(?P<end>(?:year|month|quarter)[ -]end)|(?P<quarter>quarter)|(?P<on>onwards?))\b")
_SINCE = re.compile(
    r"\b(?:since|starting(?: in| on| from| at| with)?|beginning(?: in| on)?|from)(?: the| its)?(?: close(?: on| of)?)? $"
)
_BETWEEN = re.compile(r"\bbetween(?: the| its)?(?: close(?:s)?(?: on| of)?)? $")
_CLOSE = r"(?: the| its)?(?: close(?: on| of)?)? "
_TO = re.compile(
    rf"(?:'s)?(?: close)?(?: ?(?:-|–|—|->|→|\.\.) ?|,? (?:up |all the way |right |and held (?:it )?)?(?:to|through|thru|until|till|til|and ending(?: in| on)?){_CLOSE})"
)
_AND = re.compile(rf"(?:'s)?(?: close)? and{_CLOSE}")
_ENDING = re.compile(
    r"(?: period)?,? (?:ending|ended|to|through|up to|until|before|leading up to|as of)(?: on| in| at)?(?: the)? "
)
_QUARTERS = {"q": 1, "y": 4, "f": 4, "th": 1, "3": 1, "s": 2, "6": 2, "n": 3, "9": 3, "tw": 4, "1": 4}


@dataclass(slots=True)
class Timing:
    when: When
    note: str = ""
    """How it was worded: a Moment's note, "start" for "the start of", or "relative"."""


def moved(period: Period, count: int, grain: Grain, as_of: date) -> Period:
    """The same kind of period, so much later; the same year or month around it for a count of zero."""
    if period.kind == "fiscal":
        quarters = count * MONTHS_IN.get(grain, 0) // 3
        if period.year:
            year, quarter = divmod(period.year * 4 + (period.quarter or 4) - 1 + quarters, 4)
            whole = period.quarter is None or (not count and grain == "year")
            return (
                Period(kind="fiscal", grain="year", year=year)
                if whole
                else period.model_copy(update={"year": year, "quarter": quarter + 1})
            )
        if period.start and period.end:
            return period.model_copy(
                update={"start": shift(period.start, count, grain), "end": shift(period.end, count, grain)}
            )
        return period.model_copy(
            update={"count": max(0, period.count - quarters // (4 if period.grain == "year" else 1))}
        )
    if not count:
        return (
            Period.named(period.start, grain) if period.start and grain != "day" and period.kind != "range" else period
        )
    if period.kind == "named" and period.start:
        return Period.named(shift(period.start, count, grain), period.grain)
    if period.is_point:
        return Period.on(shift(period.start or as_of, count, grain))
    start = period.start and shift(period.start, count, grain)
    return period.model_copy(update={"start": start, "end": shift(period.end or as_of, count, grain)})


def first_day(period: Period, as_of: date) -> date:
    return period.start or (period.window(as_of).base if period.kind == "trailing" else None) or as_of


def between(first: When, last: When, as_of: date) -> When:
    """The range from one day or period to another."""
    a, b = first.period, last.period
    if "fiscal" in (a.kind, b.kind):
        return When(period=a if a.kind == "fiscal" else b, ends=(a, b))
    if first.side or first.earnings:
        return first.model_copy(update={"until": b})
    start, end = first_day(a, as_of), b.end or b.start
    if b.kind == "named" and b.start and end and b.start <= as_of < end:
        end = None
    if end and end < start:
        raise InputError(f"The period ends on {end}, before it starts on {start}.")
    grain = a.grain if a.kind == "named" else "day"
    return When(period=Period(kind="range", start=start, end=end, grain=grain), ends=(a, b))


def _year_of(moment: Moment) -> int | None:
    period = moment.period
    if period is None or moment.note in ("ago", "weekday"):
        return moment.year
    return period.year or (period.start.year if period.start else None)


def _build(text: str, moments: list[Moment], as_of: date, earlier: When | None) -> None:
    """Give each moment its period. One with no year takes its neighbour's, or else the last that has passed."""
    for index, moment in enumerate(moments):
        before = [each for each in moments[:index] if each.period and each.period.kind != "now"]
        anchor = before[-1].period if before else earlier.period if earlier else None
        ahead = next((each for each in moments[index + 1 :] if _year_of(each)), None)
        if moment.relative and anchor is None and ahead:  # "against the month before, what was it in May 2025?"
            anchor = ahead.period or (ahead.build(ahead.year) if ahead.build and ahead.year else None)
        if moment.relative and (anchor or moment.relative[0]):
            moment.period = moved(anchor or NOW, *moment.relative, as_of)
            if not before and earlier and earlier.filed:
                moment.filed = moved(earlier.filed, *moment.relative, as_of)
            moment.note = moment.note or ("relative" if moment.relative[0] else "again")
        if moment.build is None:
            continue
        later = next((each for each in moments[index + 1 :] if _year_of(each)), None)
        prior = before[-1] if before and _year_of(before[-1]) else None
        joined = later and _TO.fullmatch(text[moment.end : later.start])
        neighbour = later if joined or not prior else prior
        year = (
            moment.year
            or (neighbour and _year_of(neighbour))
            or (anchor and (anchor.year or (anchor.start and anchor.start.year)))
        )
        try:
            moment.period = moment.build(year or as_of.year)
            start = moment.period.start
            other = neighbour and (neighbour.period or (neighbour.build and neighbour.build(year or 0)))
            if not year and start and start > as_of:
                moment.period = moment.build(as_of.year - 1)
            elif year and not moment.year and start and other and other.start:
                if neighbour is later and start > (other.end or other.start):
                    moment.period = moment.build(year - 1)
                elif (
                    neighbour is prior
                    and prior
                    and start < other.start
                    and _TO.fullmatch(text[prior.end : moment.start])
                ):
                    moment.period = moment.build(year + 1)
            if year and not moment.year:
                moment.filed = None
                if anchor and anchor.kind == "fiscal" and moment.period.grain == "quarter" and start:
                    moment.period = Period(kind="fiscal", grain="quarter", year=year, quarter=(start.month + 2) // 3)
        except ValueError:
            moment.period = None


def _edged(text: str, moment: Moment, floor: int) -> Span:
    """One moment with what stands around it: "the end of 2024", "the quarter ended in June"."""
    period, start, end = moment.period, moment.start, moment.end
    assert period is not None
    when, note = When(period=period, filed=moment.filed), moment.note
    edge, match = next(
        ((n, m) for n, p in reversed(_EDGE.items()) if (m := p.search(text, max(floor, start - 50), start))), ("", None)
    )
    suffix = _AFTER.match(text, end)
    if suffix and not edge and (suffix["end"] or (suffix["quarter"] and period.grain == "month")):
        edge, end = "end" if suffix["end"] else "ended", suffix.end()
    first, last = period.start, period.end or period.start
    if first and last and period.kind in ("day", "named"):
        if edge == "ended":
            said = match["length"].removeprefix("fiscal ") if match else "q"
            quarters = next(n for prefix, n in _QUARTERS.items() if said.startswith(prefix))
            filed = Period(
                kind="fiscal", grain="year" if quarters == 4 else "quarter", start=first, end=last, count=quarters
            )
            when = When(period=Period(kind="trailing", count=quarters * 3, grain="month", end=last), filed=filed)
        elif edge == "end" and period.kind == "named":
            filed = None if period.grain == "month" else period
            when, note = When(period=Period.on(last), filed=filed), ""
        elif edge == "start" or note == "start":
            note = "start"
        elif edge == "week":
            when = When(period=Period.named(first, "week"))
        elif edge in ("first", "after"):
            when = When(period=Period.on(first - ONE_DAY if edge == "first" else last), side="after")
        elif edge == "before":
            when = When(period=Period.on(first), side="before")
    return Span("period", "", match.start() if match else start, end, Timing(when, note))


def _joined(text: str, left: Span, right: Span, as_of: date) -> Span | None:
    gap, a, b = text[left.end : right.start], left.value.when, right.value.when
    if left.value.note == "weekday" and gap in (" ", ", ", " the ") and b.period.kind == "day":
        return replace(right, start=left.start)
    if a.period.kind == "trailing" and not a.period.end and _ENDING.fullmatch(gap) and b.period.kind != "fiscal":
        end, months = b.period.end or b.period.start, a.period.count * MONTHS_IN.get(a.period.grain, 0)
        filed = Period(kind="fiscal", grain="quarter", start=b.period.start, end=end, count=months // 3)
        when = When(
            period=a.period.model_copy(update={"end": end}), filed=filed if end and months in (3, 6, 9, 12) else None
        )
        if (
            "before" in gap
            and b.period.is_point
            and left.value.note == "bare"
            and not text[: left.start].endswith("the ")
        ):
            when = When(period=Period.on(first_day(when.period, as_of)))
        return Span("period", "", left.start, right.end, Timing(when))
    opened = _BETWEEN.search(text, max(0, left.start - 40), left.start)
    if (
        not (_TO.fullmatch(gap) or (opened and _AND.fullmatch(gap)))
        or a.ends
        or "trailing" in (a.period.kind, b.period.kind)
    ):
        return None
    if (
        b.period.start
        and first_day(a.period, as_of) > (b.period.end or b.period.start)
        and not _SINCE.search(text[: left.start])
    ):
        if not opened:
            return None  # "compare 2025 to 2024"
        a, b = b, a
    if right.value.note == "start" and b.period.start:
        b = When(period=Period.on(b.period.start - ONE_DAY))
    opened = opened or _SINCE.search(text, max(0, left.start - 40), left.start)
    return Span(
        "period", "", opened.start() if opened else left.start, right.end, Timing(between(a, b, as_of), left.value.note)
    )


def find_periods(text: Text, as_of: date, earlier: When | None = None) -> list[Span]:
    """`earlier` is the last question's period, which "a year before that" counts from."""
    lower = text.lower
    moments = find_moments(lower, as_of)
    _build(lower, moments, as_of, earlier)
    spans: list[Span] = []
    for moment in moments:
        if moment.period is None:
            if moment.relative is None:
                raise InputError(f'"{text.original[moment.start : moment.end]}" is not a date.')
            spans.append(Span("cue", "same", moment.start, moment.end))
            continue
        span = _edged(lower, moment, spans[-1].end if spans else 0)
        if spans and spans[-1].group == "period" and (joined := _joined(lower, spans[-1], span, as_of)):
            spans[-1] = joined
        else:
            spans.append(span)
    for span in spans:
        if span.group != "period":
            continue
        when = span.value.when
        since, onward = _SINCE.search(lower, max(0, span.start - 40), span.start), _AFTER.match(lower, span.end)
        opens = when.period.kind in ("day", "named") and not when.ends and not when.until
        if since and since[0].startswith("from") and span.value.note in ("relative", "same"):
            opens = False  # "up from the year before" compares; it opens no range
        if opens and (since or (onward and onward["on"])):
            span.start, span.end = (
                since.start() if since else span.start,
                onward.end() if onward and onward["on"] else span.end,
            )
            span.value = Timing(between(when, When(period=NOW), as_of), "since")
        elif span.value.note == "start" and when.period.kind == "named" and when.period.start:
            span.value = Timing(
                When(period=Period.on(bounds(when.period.start, when.period.grain)[0] - ONE_DAY)), "start"
            )
        span.name = span.value.when.period.kind
    return spans
