"""Days and periods in their context: missing years, "the end of", "since", and ranges."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date

from tieout.planner.request import When
from tieout.planner.spans import dates, relative
from tieout.planner.spans.moments import Moment, find_moments
from tieout.planner.spans.text import Span, Text
from tieout.values.errors import InputError
from tieout.values.periods import MONTHS_IN, NOW, ONE_DAY, Grain, Period, shift

_DAY = r"(?:trading |business |market )?(?:day|session|close)"
_EDGES = {
    "end": rf"(?:end(?: of)?|(?:(?<=the )|(?<=at )|^)close of|(?:year|month|quarter)[ -]end(?: of)?"
    rf"|(?:last|final) {_DAY} (?:of|in))[ -](?:the )?",
    "start": r"(?:start|beginning|outset|turn) of (?:the )?",
    "first": rf"(?:first|opening|1st) {_DAY} (?:of|in) (?:the )?",
    "before": rf"{_DAY} (?:before|prior to) ",
    "after": rf"{_DAY} (?:after|following) ",
    "week": r"week (?:of|starting|beginning) ",
    "ended": r"(?P<length>(?:fiscal )?(?:quarter|year)|fy|(?:three|3|six|6|nine|9|twelve|12)[ -]months?(?: period)?)"
    r"(?: that| which)? end(?:ed|ing|s)(?: on| in| at)? ",
}
_EDGE = {name: re.compile(rf"\b{pattern}$") for name, pattern in _EDGES.items()}
_AFTER = re.compile(r"(?:'s)? (?:(?P<end>(?:year|month|quarter)[ -]end)|(?P<quarter>quarter)|(?P<on>onwards?))\b")
_SINCE = re.compile(
    r"\b(?:since|starting(?: in| on| from| at| with)?|beginning(?: in| on)?|from)"
    r"(?: the| its)?(?: close(?: on| of)?)? $"
)
_OVER = re.compile(r"\b(?:over|in|during|across) $")
_STRETCH = re.compile(r"(?:that|the same) (?:period|time|stretch|span|window)")
_BETWEEN = re.compile(r"\bbetween(?: the| its)?(?: close(?:s)?(?: on| of)?)? $")
_CLOSE = r"(?: the| its)?(?: close(?: on| of)?)? "
_TO = re.compile(
    rf"(?:'s)?(?: close)?(?: ?(?:-|–|—|->|→|\.\.) ?|,? (?:up |all the way |right |and held (?:it )?)?"
    rf"(?:to|through|thru|until|till|til|and ending(?: in| on)?){_CLOSE})"
)
_AND = re.compile(rf"(?:'s)?(?: close)? and{_CLOSE}")
_ENDING = re.compile(
    r"(?: period)?,? (?:ending|ended|to|through|up to|until|before|leading up to|as of)(?: on| in| at)?(?: the)? "
)
# How many quarters a length is, by its first letters.
_QUARTERS = {("q", "th", "3"): 1, ("s", "6"): 2, ("n", "9"): 3, ("y", "f", "tw", "1"): 4}
_LATEST_QUARTER = Period(kind="fiscal", grain="quarter")
_REACH = 50
"""How many characters before a date can belong to it."""


@dataclass(slots=True)
class Timing:
    when: When
    note: str = ""
    """How it was worded: a Moment's note, "start" for "the start of", or "relative"."""


def moved(period: Period, count: int, grain: Grain, as_of: date) -> Period:
    """The same kind of period, so much later; the same year or month around it for a count of zero."""
    if period.kind == "fiscal":
        return _moved_fiscal(period, count, grain)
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


def _moved_fiscal(period: Period, count: int, grain: Grain) -> Period:
    quarters = count * MONTHS_IN.get(grain, 0) // 3
    if period.year:
        year, quarter = divmod(period.year * 4 + (period.quarter or 4) - 1 + quarters, 4)
        if period.quarter is None or (not count and grain == "year"):
            return Period(kind="fiscal", grain="year", year=year)
        return period.model_copy(update={"year": year, "quarter": quarter + 1})
    if period.start and period.end:
        return period.model_copy(
            update={"start": shift(period.start, count, grain), "end": shift(period.end, count, grain)}
        )
    if period.grain == "year" and quarters % 4:  # the quarter before the latest year is no year
        return Period(kind="fiscal", grain="quarter")
    back = period.count - quarters // (4 if period.grain == "year" else 1)
    return period.model_copy(update={"count": max(0, back)})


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
    """Give each moment its period, counting from the one before it where it is relative or has no year."""
    for index, moment in enumerate(moments):
        prior = next((m for m in reversed(moments[:index]) if m.period and m.period.kind != "now"), None)
        later = next((m for m in moments[index + 1 :] if _year_of(m)), None)
        anchor = prior.period if prior else earlier.period if earlier else None
        if moment.relative:
            if anchor is None and later:  # "against the month before, what was it in May 2025?"
                anchor = later.period or (later.build(later.year) if later.build and later.year else None)
            count, grain = moment.relative
            if anchor or count:
                moment.period = (not anchor and moment.alone) or moved(anchor or NOW, count, grain, as_of)
                if not anchor and moment.alone and grain == "quarter":
                    moment.filed = Period(kind="fiscal", grain="quarter")  # the last one reported
                elif not prior and earlier and earlier.filed:
                    moment.filed = moved(earlier.filed, count, grain, as_of)
                moment.note = moment.note or ("relative" if count else "again")
        elif moment.note == "ago" and moment.filed and moment.filed.grain == "year":
            beside = (prior.filed or prior.period) if prior else earlier and (earlier.filed or earlier.period)
            if beside == _LATEST_QUARTER:  # a year before a quarter is that quarter
                moment.filed = moved(_LATEST_QUARTER, -moment.filed.count, "year", as_of)
        elif moment.build:
            with suppress(ValueError):  # no such date
                moment.period = _in_its_year(
                    text, moment, prior if prior and _year_of(prior) else None, later, anchor, as_of
                )


def _in_its_year(
    text: str, moment: Moment, prior: Moment | None, later: Moment | None, anchor: Period | None, as_of: date
) -> Period:
    """One with no year takes its neighbour's, or the earlier question's, or else the last that has passed."""
    assert moment.build
    if moment.year:
        return moment.build(moment.year)
    opens_a_range = later and _TO.fullmatch(text[moment.end : later.start])
    neighbour = later if opens_a_range or not prior else prior
    year = _year_of(neighbour) if neighbour else _year_of(Moment(0, 0, period=anchor))
    if not year:
        period = moment.build(as_of.year)
        return moment.build(as_of.year - 1) if period.start and period.start > as_of else period
    moment.filed, period = None, moment.build(year)
    if period.start and anchor and anchor.kind == "fiscal" and period.grain == "quarter":
        return Period(kind="fiscal", grain="quarter", year=year, quarter=(period.start.month + 2) // 3)
    other = neighbour and (neighbour.period or (neighbour.build and neighbour.build(year)))
    if neighbour and other and other.start and period.start:  # "from November to February 2025" spans a new year
        if neighbour is later and period.start > (other.end or other.start):
            return moment.build(year - 1)
        if neighbour is prior and period.start < other.start and _TO.fullmatch(text[neighbour.end : moment.start]):
            return moment.build(year + 1)
    return period


def _edged(text: str, moment: Moment, floor: int) -> Span:
    """One moment with what stands around it: "the end of 2024", "the quarter ended in June"."""
    assert moment.period
    span = Span("period", "", moment.start, moment.end)
    edge = length = ""
    for name, pattern in reversed(_EDGE.items()):
        if match := pattern.search(text, max(floor, moment.start - _REACH), moment.start):
            edge, length, span.start = name, match.groupdict().get("length", ""), match.start()
            break
    suffix = _AFTER.match(text, moment.end)
    if suffix and not edge and (suffix["end"] or (suffix["quarter"] and moment.period.grain == "month")):
        edge, length, span.end = "end" if suffix["end"] else "ended", "quarter", suffix.end()
    when = _at_edge(moment.period, edge, length.removeprefix("fiscal "))
    note = "start" if edge == "start" and moment.period.kind in ("day", "named") else moment.note
    span.value = Timing(when or When(period=moment.period, filed=moment.filed), "" if when and edge == "end" else note)
    return span


def _at_edge(period: Period, edge: str, length: str) -> When | None:
    first, last = period.start, period.end or period.start
    if not (first and last and period.kind in ("day", "named")):
        return None
    match edge:
        case "ended":
            quarters = next(count for beginnings, count in _QUARTERS.items() if length.startswith(beginnings))
            grain: Grain = "year" if quarters == 4 else "quarter"
            filed = Period(kind="fiscal", grain=grain, start=first, end=last, count=quarters)
            return When(period=Period(kind="trailing", count=quarters * 3, grain="month", end=last), filed=filed)
        case "end" if period.kind == "named":
            return When(period=Period.on(last), filed=None if period.grain == "month" else period)
        case "week":
            return When(period=Period.named(first, "week"))
        case "first":
            return When(period=Period.on(first - ONE_DAY), side="after")
        case "after":
            return When(period=Period.on(last), side="after")
        case "before":
            return When(period=Period.on(first), side="before")
    return None


def _joined(text: str, left: Span, right: Span, as_of: date) -> Span | None:
    """Two neighbours as one: "Monday, 3 March", "the year to June", "from A to B"."""
    gap, a, b = text[left.end : right.start], left.value.when, right.value.when
    if left.value.note == "weekday" and gap in (" ", ", ", " the ") and b.period.kind == "day":
        return replace(right, start=left.start)
    if a.period.kind == "trailing" and not a.period.end and _ENDING.fullmatch(gap) and b.period.kind != "fiscal":
        when = ending(a.period, b.period)
        counts_back = "before" in gap and left.value.note == "bare" and not text[: left.start].endswith("the ")
        if counts_back and b.period.is_point:  # "two weeks before 3 March" is a day
            when = When(period=Period.on(first_day(when.period, as_of)))
        return Span("period", "", left.start, right.end, Timing(when))
    opened, since = _before(_BETWEEN, text, left), _before(_SINCE, text, left)
    is_a_range = _TO.fullmatch(gap) or (opened and _AND.fullmatch(gap))
    if not is_a_range or a.ends or "trailing" in (a.period.kind, b.period.kind):
        return None
    if b.period.start and first_day(a.period, as_of) > (b.period.end or b.period.start) and not since:
        if not opened:
            return None  # "compare 2025 to 2024"
        a, b = b, a
    if right.value.note == "start" and b.period.start:
        b = When(period=Period.on(b.period.start - ONE_DAY))
    opened = opened or since
    start = opened.start() if opened else left.start
    return Span("period", "", start, right.end, Timing(between(a, b, as_of), left.value.note))


def ending(length: Period, last: Period) -> When:
    """A trailing period that ends with another day or period."""
    end, months = last.end or last.start, length.count * MONTHS_IN.get(length.grain, 0)
    filed = None
    if end and months in (3, 6, 9, 12):
        filed = Period(kind="fiscal", grain="quarter", start=last.start, end=end, count=months // 3)
    return When(period=length.model_copy(update={"end": end}), filed=filed)


def _before(pattern: re.Pattern[str], text: str, span: Span) -> re.Match[str] | None:
    return pattern.search(text, max(0, span.start - _REACH), span.start)


def _open_ended(text: str, span: Span, as_of: date) -> None:
    """Apply "since" and "onwards". Without them, "the start of" a period is the day before it."""
    when, note = span.value.when, span.value.note
    since, after = _before(_SINCE, text, span), _AFTER.match(text, span.end)
    onwards = after if after and after["on"] else None
    compares = since and since[0].startswith("from") and note in ("relative", "same")  # "up from the year before"
    if note == "again" and when.period.kind == "day" and _STRETCH.match(text, span.start):  # "over that time"
        since = since or _before(_OVER, text, span)
    if (since or onwards) and when.period.kind in ("day", "named") and not (when.ends or when.until or compares):
        span.start, span.end = since.start() if since else span.start, onwards.end() if onwards else span.end
        span.value = Timing(between(when, When(period=NOW), as_of), "since")
    elif note == "start" and when.period.kind == "named" and when.period.start:
        span.value = Timing(When(period=Period.on(when.period.start - ONE_DAY)), "start")


def find_periods(text: Text, as_of: date, earlier: When | None = None) -> list[Span]:
    """`earlier` is the last question's period, which "a year before that" counts from."""
    lower = text.lower
    moments = find_moments([*dates.RULES, *relative.RULES], lower, as_of)
    _build(lower, moments, as_of, earlier)
    spans: list[Span] = []
    for moment in moments:
        if moment.period is None and moment.relative is None:
            raise InputError(f'"{text.quoted(moment.start, moment.end)}" is not a date.')
        if moment.period is None:  # "that year", with no year before it
            spans.append(Span("cue", "same", moment.start, moment.end))
            continue
        span = _edged(lower, moment, spans[-1].end if spans else 0)
        before = spans[-1].value.when if spans and spans[-1].group == "period" else None
        if before and before.ends and moment.note == "again" and _STRETCH.match(lower, moment.start):
            span.value = Timing(before, "again")  # the whole range, not its last day
        if before and (joined := _joined(lower, spans[-1], span, as_of)):
            spans[-1] = joined
        else:
            spans.append(span)
    for span in spans:
        if span.group == "period":
            _open_ended(lower, span, as_of)
            span.name = span.value.when.period.kind
    return spans
