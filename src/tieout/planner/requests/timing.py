"""Which period goes with which field, and what is assumed when a question names none."""

import re
from datetime import date
from itertools import pairwise

from tieout.market.fields import FIELDS
from tieout.market.tracks import GRAINS
from tieout.planner.request import Ask, IncompleteError, Request, Side, When
from tieout.planner.requests.drafts import (
    EXTREMES,
    GRAIN_RETURNS,
    MOVES,
    PLAIN_RETURNS,
    RETURNS,
    RISKS,
    Draft,
    drop,
    having,
)
from tieout.planner.requests.reading import Reading, alternate, unused, use
from tieout.planner.requests.tables import each_period
from tieout.planner.spans.periods import Timing, between, ending
from tieout.planner.spans.text import Span
from tieout.values.errors import NoDataError
from tieout.values.periods import MONTHS_IN, NOW, Grain, Period, shift

A_YEAR = When(period=Period.trailing(1, "year"))
A_YEAR_ASSUMED = "No period was named, so this covers the past year."
TODAY = When(period=NOW)
_LATEST_FILED = (Period(kind="fiscal", grain="year"), Period(kind="fiscal", grain="quarter"))
_LISTS = re.compile(r"\b(?:show|list|(?:each|every one) of (?:the|its) (?:last|past))\b")
_CLOSING_WORDS = ("as of", "as at", "at", "on", "ending", "ended", "ending on", "ending in", "through", "to")
_TABLES: dict[str, Grain] = {
    "weekly_return": "week",
    "monthly_return": "month",
    "quarterly_return": "quarter",
    "yearly_return": "year",
}


def spans_a_period(ask: Ask) -> bool:
    """It needs a stretch of days, not one."""
    return FIELDS[ask.field].timing == "window" or ask.stat not in (None, "last")


def is_lone_year(spans: list[Span]) -> bool:
    return bool(spans) and all(span.name == "named" and span.value.when.period.grain == "year" for span in spans)


def latest_first(periods: list[When], as_of: date) -> list[When]:
    def order(when: When) -> tuple[int, int, int]:
        period = when.period
        day = period.start or (period.end if period.kind == "trailing" else None) or as_of
        if period.kind == "fiscal" and not period.start:
            return period.year or as_of.year, (period.quarter or 4) * 3, -period.count
        return day.year, day.month, day.day

    return sorted(periods, key=order, reverse=True)


def two_ends(periods: list[When]) -> list[When]:
    """The ends of a lone range, as they were named."""
    ends = periods[0].ends if len(periods) == 1 else None
    return [When(period=end) for end in ends or ()]


def two_closes(periods: list[When], as_of: date) -> list[When]:
    """The days between which a return over a lone period would run."""
    if len(periods) != 1 or periods[0].earnings or periods[0].side:
        return []
    period = periods[0].period
    try:
        window = period.window(as_of)
    except NoDataError:  # a fiscal period, or a later one
        return []
    return [When(period=Period.on(day)) for day in (window.base, window.last)] if window.base else []


def period_spans(reading: Reading, drafts: list[Draft]) -> list[Span]:
    """The periods named, less those that repeat another, and a "now" that only says when the question is asked."""
    spans = reading.group("period") + reading.group("period", role="end")
    if reading.earlier and len(reading.scan.spans) > 1:  # "now do Microsoft"
        opening = use([span for span in spans if span.first <= 1 and reading.said(span) == "now"])
        spans = [span for span in spans if span not in opening]
    spans = _ended(reading, _without_repeats(reading, drafts, spans))
    dated = [span for span in spans if span.name != "now"]
    nows = use([span for span in spans if span.name == "now"])
    contrasts = reading.cues("and", "versus", "more", "less", "change", "up", "down") or reading.says("than", "to")
    beside_a_day = len(dated) == 1 and dated[0].name == "day" and contrasts
    if dated and not beside_a_day and len(drafts) < 2:
        nows = []
    unique = {span.value.when: span for span in sorted([*dated, *nows[:1]], key=lambda span: span.first)}
    use([span for span in spans if unique.get(span.value.when) not in (None, span)])
    return list(unique.values())


def _ended(reading: Reading, spans: list[Span]) -> list[Span]:
    """In "the one-year return as at 31 December", the day ends the length, though words stand between them."""
    lengths = [span for span in spans if span.name == "trailing" and not span.value.when.period.end]
    others = [span for span in spans if span not in lengths]
    if not lengths or len(others) != 1 or others[0].name not in ("day", "named") or others[0].value.when.side:
        return spans
    last = others[0]
    closes = reading.preceded_by(last, *_CLOSING_WORDS, *(f"{words} the" for words in _CLOSING_WORDS))
    if not closes or reading.joined(last, min(lengths, key=lambda span: reading.distance(span, last))):
        return spans
    last.used = True
    for span in lengths:
        span.value = Timing(ending(span.value.when.period, last.value.when.period))
    return lengths


def _widens(span: Span, spans: list[Span]) -> bool:
    others = [other for other in spans if other is not span and other.name != "now"]
    return span.name == "named" and bool(others) and all(other.name == "day" for other in others)


def _is_emphasis(reading: Reading, ever: Span, spans: list[Span]) -> bool:
    return any(span is not ever and not reading.joined(ever, span) for span in spans)


def _without_repeats(reading: Reading, drafts: list[Draft], spans: list[Span]) -> list[Span]:
    def noted(note: str) -> list[Span]:
        return [span for span in spans if span.value.note == note]

    def without(repeats: list[Span]) -> list[Span]:
        return [span for span in spans if span not in repeats]

    if any(span.value.when.ends for span in spans):  # "the five years from 2020 to 2025"
        spans = without(use(noted("bare")))
    if len(spans) > 1:  # "ever since March", "the lowest it ever traded in 2025"
        spans = without(
            use([span for span in spans if reading.said(span) == "ever" and _is_emphasis(reading, span, spans)])
        )
    if since := noted("since"):  # a day, then "since that day"
        start = since[0].value.when.period.start
        spans = without(use([span for span in spans if span.name == "day" and span.value.when.period.start == start]))
    compares = reading.cues(*MOVES, "versus", "and", "more", "less") and not any(FIELDS[d.field].paired for d in drafts)
    if len(spans) > 1 and not compares:
        spans = without(noted("relative"))
    if noted("again") != spans:  # "that year" then only points back, unless it widens a day to its year
        spans = without(use([span for span in noted("again") if not _widens(span, spans)]))
    return spans


def read_periods(
    reading: Reading,
    drafts: list[Draft],
    request: Request,
    earlier: Request | None,
    spans: list[Span],
    *,
    compares: bool = False,
) -> None:
    """`compares` says that the question sets one period against another."""
    if _one_for_each_subject(reading, drafts, request, spans) or _pair_up(reading, drafts, spans):
        return
    if not spans and all(draft.ask.when for draft in drafts):
        return
    first = drafts[0]
    if spans:
        for draft in drafts:
            draft.set(when=None)
    periods = [reading.when(span) for span in spans]
    if request.subjects and all(map(reading.is_series, request.subjects)):  # "the latest annual inflation"
        periods = [TODAY if when.period in _LATEST_FILED else when for when in periods]
    only_relative = len(spans) == 1 and spans[0].value.note in ("relative", "same")
    if only_relative and compares and not (earlier and earlier.periods):
        periods = []  # "up from the year before"
    if earlier and not periods:
        periods = _carried(reading, first.ask, earlier, compares=compares)
    elif earlier and len(spans) == 1 and _moves_the_start(spans[0], first.ask, earlier):
        periods = [between(periods[0], TODAY, reading.as_of)]
    request.periods = _joined(reading, first.ask, drafts, _around_earnings(reading, drafts, periods), compares=compares)
    if not request.periods and len({draft.filed for draft in drafts}) > 1 and not (request.chart or compares):
        _each_its_own(reading, drafts, request, spans)
    elif first.filed:
        request.periods = _filed_periods(reading, first.ask, request, compares=compares)
    elif not request.periods or (request.periods == [TODAY] and not earlier):
        for draft in drafts:
            if not draft.ask.when and (when := _default(reading, draft.ask, request, spans)) != TODAY and drafts[1:]:
                draft.set(when=when)
        request.periods = [drafts[0].ask.when or _default(reading, first.ask, request, spans)]
    elif len(request.periods) == 1:
        _table(reading, first, request)
    else:  # "in 2022 and 2023, each year"
        use([cue for cue in reading.cues("every") if all(w.period.grain == cue.value for w in request.periods)])
    _use_repeats(reading, request)


def _each_its_own(reading: Reading, drafts: list[Draft], request: Request, spans: list[Span]) -> None:
    """In "its revenue and P/E", the one is the last filed and the other is today's, whichever comes first."""
    for draft in (each for each in drafts if not each.ask.when):
        filed = _filed_periods(reading, draft.ask, request, compares=False)[0] if draft.filed else None
        draft.set(when=filed or _default(reading, draft.ask, request, spans))
    request.periods = [drafts[0].ask.when or TODAY]


def _one_for_each_subject(reading: Reading, drafts: list[Draft], request: Request, spans: list[Span]) -> bool:
    """In "Apple's return in 2024 and Tesla's in 2025", each subject has its own period."""
    names = reading.group("instrument")
    listed = [span.value.symbols[0] for span in names] == request.subjects and request.kind == "figure"
    if not listed or len(names) < 2 or not alternate(names, spans) or any(draft.ask.symbol for draft in drafts):
        return False
    pairs = list(zip(request.subjects, map(reading.when, spans), strict=True))
    drafts[:] = [draft.changed(draft.span, symbol=symbol, when=when) for draft in drafts for symbol, when in pairs]
    return True


def _pair_up(reading: Reading, drafts: list[Draft], spans: list[Span]) -> bool:
    """In "the price today and the return this year", each field has its own period. True if all found one."""
    placed = [(draft, draft.span) for draft in drafts if draft.span]
    if len(spans) < 2 or len({span for _, span in placed}) < 2 or len(placed) < len(drafts):
        return False
    places = [draft.place for draft in drafts]
    if max(places) < spans[0].first or min(places) > spans[-1].first:
        return False
    if alternate(spans, [span for _, span in placed]):  # "down in 2024 but up in 2025"
        for draft, span in zip(sorted(drafts, key=lambda draft: draft.place), spans, strict=True):
            draft.set(when=reading.when(span))
        return True
    for draft, here in placed:
        near = _reaching(reading, here, [span for _, span in placed], spans) or spans
        own = min(near, key=lambda span: reading.distance(here, span) + (8 if reading.joined(here, span) else 0))
        draft.set(when=reading.when(own))
    return not unused(spans)


def _reaching(reading: Reading, here: Span, fields: list[Span], spans: list[Span]) -> list[Span]:
    """For a field with no period of its own, those that head or end its list: "this year's high and low"."""
    if not all(reading.joined(here, span) for span in spans):
        return []
    before, after = [s for s in spans if s.first < here.first][-1:], [s for s in spans if s.first > here.first][:1]
    return [
        span
        for span in (*before, *after)
        for other in fields
        if min(span.first, here.first) < other.first < max(span.first, here.first) and not reading.joined(other, span)
    ]


def _was_a_stretch(earlier: Request) -> bool:
    return not earlier.asks or spans_a_period(earlier.asks[0])


def _carried(reading: Reading, ask: Ask, earlier: Request, *, compares: bool) -> list[When]:
    """The periods of a follow-up that names none."""
    held = [between(lot.bought, earlier.sold or TODAY, reading.as_of) for lot in earlier.lots[:1] if lot.bought]
    before = earlier.periods or held
    two = len(before) == 1 == len(earlier.earlier_periods) and not earlier.earlier_subjects
    of_two_days = not _was_a_stretch(earlier) and (compares or ask.field in RETURNS)  # "the change between them"
    of_both = len(earlier.subjects) == 1 and (reading.cues("both") or reading.intent in ("difference", "ratio"))
    if two and (of_two_days or (of_both and not reading.group("instrument", "field"))):
        return latest_first([*earlier.earlier_periods, *before], reading.as_of)
    if _was_a_stretch(earlier):
        return before
    return [] if spans_a_period(ask) and before == [TODAY] else before


def _moves_the_start(span: Span, ask: Ask, earlier: Request) -> bool:
    """After a return, "and a year ago?" is the return since then."""
    return span.name == "day" and span.value.note == "ago" and ask.field in RETURNS and _was_a_stretch(earlier)


def _around_earnings(reading: Reading, drafts: list[Draft], periods: list[When]) -> list[When]:
    """The period of "the day after its October earnings"."""
    named = having(drafts, "earnings_date")
    moves = reading.cues("after", "up", "down", "change") or re.search(r"\b(?:do|fare) on\b", reading.scan.text.lower)
    as_an_event = named and (len(drafts) > 1 or moves)
    reported = reading.cues("after", "before") and reading.says("reported", "results", "report", "reporting")
    of_the_price = drafts[0].field in (*RETURNS, "daily_return", "close")
    if not (use(reading.group("field", role="event")) or as_an_event or (reported and of_the_price)):
        return periods
    drop(drafts, named)
    if not drafts:
        drafts.append(Draft(Ask(field="total_return")))
    side: Side | None = "after" if reading.take("after") else "before" if reading.take("before") else None
    when = periods[0] if periods else TODAY
    period = when.ends[0] if when.ends else when.period
    if period.kind == "fiscal" or period.grain == "quarter":
        raise IncompleteError("In which month was that earnings report? A quarter's report comes out in the next one.")
    since = reading.says("since") and not side
    return [When(period=period, earnings=True, side=side or when.side, until=NOW if since else None)]


def _joined(reading: Reading, ask: Ask, drafts: list[Draft], periods: list[When], *, compares: bool) -> list[When]:
    """Several periods as one, where they are its parts or its two ends."""
    ordered = latest_first(periods, reading.as_of)
    together = len(periods) > 1 and ask.field in RETURNS and reading.says("together", "combined", "cumulative")
    if together and _are_consecutive(ordered):
        reading.take("sum")
        return [between(ordered[-1], ordered[0], reading.as_of)]
    if len(periods) != 2:
        return periods
    change = ask.stat in ("change", "growth") and FIELDS[ask.field].timing != "fiscal" and not reading.says("than")
    two_days = all(when.period.is_point for when in periods) and all(spans_a_period(draft.ask) for draft in drafts)
    if change or (two_days and (compares or not reading.cues("and", "versus"))):
        return [between(ordered[1], ordered[0], reading.as_of)]
    return periods


def _are_consecutive(ordered: list[When]) -> bool:
    periods = [when.period for when in ordered]
    return all(period.kind == "named" for period in periods) and all(
        early.start and late.start == shift(early.start, 1, early.grain) for late, early in pairwise(periods)
    )


def _filed_periods(reading: Reading, ask: Ask, request: Request, *, compares: bool) -> list[When]:
    """Filed figures come by year or by quarter."""
    every = {cue.value for cue in reading.take("every")}
    quarterly = bool(reading.take("grain_quarter")) or "quarter" in every
    yearly = bool(reading.take("grain_year")) or "year" in every
    grain: Grain = "quarter" if quarterly else "year"
    periods = request.periods
    if not periods or periods == [TODAY]:
        if request.chart:
            recent = When(period=Period.trailing(2 if quarterly else 5, "year"))
            return each_period(recent, grain, reading.as_of, filed=True)
        latest = (periods or FIELDS[ask.field].balance) and not yearly
        return [When(period=Period(kind="fiscal", grain="quarter" if latest else grain))]
    when, period = periods[0], periods[0].period
    if len(periods) == 1 and (quarters := _whole_quarters(period)):
        return [When(period=Period(kind="fiscal", grain="quarter", start=period.end, end=period.end, count=quarters))]
    if len(periods) > 1 or compares or when.filed:
        return periods
    trailing = period.kind == "trailing"
    # "The last four quarters" is their total, unless it is to be shown, or has none.
    is_a_list = bool(_LISTS.search(reading.scan.text.lower)) or any(
        span.name == "eps" for span in reading.group("field")
    )
    is_a_list &= period.count > 1 and not (reading.cues("sum") or reading.says("trailing", "over"))
    listed_quarters = (
        trailing and period.grain == "quarter" and (period.count > 4 or every or request.chart or is_a_list)
    )
    if listed_quarters or (when.ends and when.ends[0].grain == "quarter"):
        grain = "quarter"
    over_a_year = trailing and period.count * MONTHS_IN.get(period.grain, 0) > 12
    one_quarter = (period.kind == "day" or period.grain in ("quarter", "month")) and not (trailing and period.count > 1)
    if when.ends or over_a_year or (grain == "quarter" and not one_quarter):
        return each_period(when, grain, reading.as_of, filed=True)
    return periods


def _whole_quarters(period: Period) -> int:
    """How many quarters, up to four, a range such as "October to December" is. Zero if it is no whole number."""
    if period.kind != "range" or period.grain not in ("month", "day") or not (period.start and period.end):
        return 0
    quarters, rest = divmod((period.end - period.start).days + 8, 91)  # a company's quarters end on a weekday
    return quarters if quarters <= 4 and rest < 16 else 0


def _default(reading: Reading, ask: Ask, request: Request, spans: list[Span]) -> When:
    series = reading.directory[request.subjects[0]].series if request.subjects else None
    if ask.stat in ("change", "growth") and series and series.frequency in GRAINS:
        return TODAY  # against the observation before
    todays = any(span.value.note == "today" for span in spans) and ask.field in (*PLAIN_RETURNS, *EXTREMES, "close")
    if todays or not (spans_a_period(ask) or request.chart):
        return TODAY
    if re.search(r"\b(?:since|during) (?:the|its|covid)\b", reading.scan.text.lower) and not reading.cues("when"):
        raise IncompleteError("Which period is it for?")  # an event stands for one: "since the last Fed meeting"
    if re.search(r"\brecord (?:high|low|close)", reading.scan.text.lower) or (
        ask.field == "yearly_return" and ask.stat
    ):
        return When(period=Period(kind="all"))
    reading.assumptions.append(A_YEAR_ASSUMED)
    return A_YEAR


def _table(reading: Reading, draft: Draft, request: Request) -> None:
    """Cut the one period up, for "by year" or "monthly returns"."""
    when = request.periods[0]
    if not when.period.is_point and (every := use(unused(reading.cues("every")))):
        request.periods = each_period(when, every[0].value, reading.as_of, filed=False)
    elif not when.period.is_point and not draft.ask.stat and not request.chart and _asks_for_each_day(reading):
        days = each_period(when, "day", reading.as_of, filed=False)
        request.periods = [day for day in days if day.period.start and day.period.start.weekday() < 5]
    elif draft.field in _TABLES and not draft.ask.stat and not request.chart:
        request.periods = each_period(when, _TABLES[draft.field], reading.as_of, filed=False)
        draft.set(field="total_return")


def _asks_for_each_day(reading: Reading) -> bool:
    cues = reading.cues("grain_day")
    said = any(reading.said(cue) == "each day" or reading.word_before(cue) in ("each", "every", "by") for cue in cues)
    return said and reading.intent == "figure" and not reading.fields(*RISKS)


def _use_repeats(reading: Reading, request: Request) -> None:
    """Words such as "monthly" that only repeat the period's own length, or a series' own frequency."""
    grains = {period.grain for when in request.periods for period in (when.period, *(when.ends or ()))}
    series = [each.series for each in reading.directory.many(request.subjects) if each.series]
    grains |= {GRAINS[info.frequency] for info in series if info.frequency in GRAINS}
    assumed = A_YEAR_ASSUMED in reading.assumptions
    for cue in reading.cues(*GRAIN_RETURNS):
        adjective = reading.said(cue).endswith("ly") or reading.said(cue) == "annual"
        counted = reading.cues("how_many", "when") or reading.word_before(cue) in ("by", "per", "each", "every")
        # With no period named, "the quarter" may have been meant for one.
        missed = assumed and cue.name != "grain_day" and reading.word_before(cue) not in ("a", "any")
        if (cue.name.removeprefix("grain_") in grains and not missed) or not (adjective or counted or missed):
            cue.used = True
