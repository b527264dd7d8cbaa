"""Which period goes with which field, and what is assumed when a question names none."""

from datetime import date
from itertools import pairwise

from tieout.market.fields import FIELDS
from tieout.market.tracks import GRAINS
from tieout.planner.request import Ask, Request, When
from tieout.planner.requests.asks import GRAIN_RETURNS, MOVES, RETURNS, Draft
from tieout.planner.requests.reading import IncompleteError, Reading, use
from tieout.planner.spans.periods import between, first_day, moved
from tieout.planner.spans.text import Span
from tieout.values.periods import MONTHS_IN, NOW, Grain, Period, bounds, shift

MOST_PERIODS = 60
A_YEAR = When(period=Period.trailing(1, "year"))
TODAY = When(period=NOW)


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


def yearly_ends(periods: list[When]) -> list[When]:
    if len(periods) == 1 and (ends := periods[0].ends):
        return [When(period=end) for end in ends]
    return []


def period_spans(reading: Reading, drafts: list[Draft]) -> list[Span]:
    """The periods named, less a "now" that only says when the question is asked."""
    spans = reading.group("period") + reading.group("period", role="end")
    if any(span.value.when.ends for span in spans):  # "the five years from 2020 to 2025"
        spans = [span for span in spans if not (span.value.note == "bare" and use([span]))]
    since = next((span for span in spans if span.value.note == "since"), None)
    if since and (
        start := [s for s in spans if s.name == "day" and s.value.when.period.start == since.value.when.period.start]
    ):
        spans = [span for span in spans if span not in use(start)]  # a day, then "since that day"
    spans = [span for span in spans if span.value.note != "relative" or len(spans) == 1 or reading.cues(*MOVES, "versus", "and", "more", "less") and not any(FIELDS[d.field].paired for d in drafts)]
    if any(span.value.note != "again" for span in spans):  # "that year" then only points back
        spans = [span for span in spans if not (span.value.note == "again" and use([span]))]
    dated = [span for span in spans if span.name != "now"]
    nows = use([span for span in spans if span.name == "now"])
    nows = [
        span
        for span in nows
        if not (reading.earlier and span.first <= 1 and reading.said(span) == "now" and len(reading.scan.spans) > 1)
    ]
    beside_a_day = (
        len(dated) == 1
        and dated[0].name == "day"
        and (reading.cues("and", "versus", "more", "less", "change", "up", "down") or reading.says("than", "to"))
    )
    if dated and not (beside_a_day or (nows and len(drafts) > 1)):
        nows = []
    unique = {span.value.when: span for span in sorted([*dated, *nows[:1]], key=lambda span: span.first)}
    use([span for span in spans if unique.get(span.value.when) not in (None, span)])
    return list(unique.values())


def _event(reading: Reading, drafts: list[Draft], periods: list[When]) -> list[When]:
    """ "The day after its October earnings"."""
    named = [draft for draft in drafts if draft.field == "earnings_date"]
    if not (
        use(reading.group("field", role="event"))
        or (named and (len(drafts) > 1 or reading.cues("after", "up", "down", "change")))
        or (
            reading.cues("after", "before")
            and reading.says("reported", "results", "report", "reporting")
            and drafts[0].field in (*RETURNS, "daily_return", "close")
        )
    ):
        return periods
    drafts[:] = [draft for draft in drafts if draft not in named] or [Draft(Ask(field="total_return"))]
    side = "after" if reading.take("after") else "before" if reading.take("before") else None
    when = periods[0] if periods else TODAY
    period = when.ends[0] if when.ends else when.period
    if period.kind == "fiscal" or period.grain == "quarter":
        raise IncompleteError("In which month was that earnings report? A quarter's report comes out in the next one.")
    since = reading.says("since") and not side
    return [When(period=period, earnings=True, side=side or when.side, until=NOW if since else None)]


def _each(reading: Reading, when: When, grain: Grain, *, filed: bool) -> list[When]:
    """ "By year since 2021" is one period for each year."""
    period, as_of = when.period, reading.as_of
    if period.kind == "trailing" and period.grain in MONTHS_IN:
        count = period.count * MONTHS_IN[period.grain] // MONTHS_IN.get(grain, 1)
        if filed:
            return [
                When(period=Period(kind="fiscal", grain=grain, count=back))
                for back in reversed(range(min(count, MOST_PERIODS)))
            ]
        start, last = shift(bounds(as_of, grain)[0], -count, grain), shift(as_of, -1, grain)
    elif period.kind == "fiscal":
        first, final = when.ends or (period, period)
        if not first.year:
            return [when]
        step = first.model_copy(
            update={"grain": grain, "quarter": (first.quarter or 1) if grain == "quarter" else None}
        )
        steps = [moved(step, n, grain, as_of) if n else step for n in range(MOST_PERIODS)]
        return [
            When(period=each)
            for each in steps
            if (each.year, each.quarter or 0) <= (final.year or as_of.year, final.quarter or 4)
        ]
    else:
        start, last = first_day(period, as_of), min(period.end or as_of, as_of)
        if filed and not period.end:
            last = shift(as_of, -1, grain)
    found = []
    while bounds(start, grain)[0] <= last:
        found.append(When(period=Period.named(start, grain)))
        start = shift(bounds(start, grain)[0], 1, grain)
        if len(found) > MOST_PERIODS:
            raise IncompleteError(f"That is more than {MOST_PERIODS} periods. Ask for fewer, or for a chart.")
    return found


def _filed_periods(reading: Reading, request: Request, *, two_ends: bool) -> None:
    """Filed figures come by year or by quarter."""
    quarterly = reading.take("grain_quarter") + [cue for cue in reading.take("every") if cue.value == "quarter"]
    yearly = reading.take("grain_year") + [cue for cue in reading.cues("every") if cue.value == "year"]
    grain: Grain = "quarter" if quarterly else "year"
    periods = request.periods
    if not periods or periods == [TODAY]:
        latest: Grain = "quarter" if quarterly or (periods and not yearly) else "year"
        request.periods = [When(period=Period(kind="fiscal", grain=latest))]
        if request.chart:
            request.periods = _each(
                reading, When(period=Period.trailing(2 if quarterly else 5, "year")), grain, filed=True
            )
        return
    period = periods[0].period
    if len(periods) == 1 and period.kind == "range" and period.grain in ("month", "day") and period.start and period.end:
        quarters, rest = divmod((period.end - period.start).days + 8, 91)
        if 1 <= quarters <= 4 and rest < 16:  # "October to December" is a quarter
            request.periods = [When(period=Period(kind="fiscal", grain="quarter", start=period.end, end=period.end, count=quarters))]
            return
    if len(periods) > 1 or two_ends or periods[0].filed:
        return
    if (
        period.kind == "trailing"
        and period.grain == "quarter"
        and (period.count > 4 or reading.cues("every") or request.chart)
    ) or (periods[0].ends and periods[0].ends[0].grain == "quarter"):
        grain = "quarter"
    long = period.kind == "trailing" and period.count * MONTHS_IN.get(period.grain, 0) > 12
    if (
        periods[0].ends
        or long
        or (grain == "quarter" and period.grain != "quarter" and period.kind != "day" and period.grain != "month")
        or (grain == "quarter" and period.kind == "trailing" and period.count > 1)
    ):
        request.periods = _each(reading, periods[0], grain, filed=True)


def _pair_up(reading: Reading, drafts: list[Draft], spans: list[Span]) -> bool:
    """ "The price today and the return this year" gives each field its own period."""
    placed = [draft for draft in drafts if draft.span]
    if len(spans) < 2 or len({draft.span for draft in placed}) < 2 or len(placed) < len(drafts):
        return False
    firsts = [draft.span.first for draft in placed if draft.span]
    if max(firsts) < spans[0].first or min(firsts) > spans[-1].first:
        return False
    for draft in placed:
        assert draft.span
        here = draft.span
        draft.set(when=reading.when(min(spans, key=lambda s: reading.distance(here, s) + 8 * reading.joined(here, s))))
    return all(span.used for span in spans)


def _default(reading: Reading, ask: Ask, request: Request, spans: list[Span]) -> When:
    today = any(span.value.note == "today" for span in spans)
    if (
        ask.stat in ("change", "growth")
        and request.subjects
        and (info := reading.directory[request.subjects[0]].series)
        and info.frequency in GRAINS
    ):
        return TODAY
    if not (spans_a_period(ask) or request.chart) or (today and ask.field in (*RETURNS[:2], "high", "low", "close")):
        return TODAY
    reading.assumptions.append("No period was named, so this covers the past year.")
    return A_YEAR


def read_periods(
    reading: Reading,
    drafts: list[Draft],
    request: Request,
    earlier: Request | None,
    spans: list[Span],
    *,
    two_ends: bool = False,
) -> None:
    """`two_ends` says that the question sets one period against another."""
    as_of, ask = reading.as_of, drafts[0].ask
    filed = FIELDS[ask.field].timing == "fiscal"
    if _pair_up(reading, drafts, spans):
        return
    if not spans and all(draft.ask.when for draft in drafts):
        return
    for draft in drafts if spans else []:
        draft.set(when=None)
    periods = [reading.when(span) for span in spans]
    if (
        len(spans) == 1
        and spans[0].value.note in ("relative", "same")
        and two_ends
        and not (earlier and earlier.periods)
    ):
        periods = []  # "up from the year before"
    if earlier:
        before = earlier.periods or [
            between(lot.bought, earlier.sold or TODAY, as_of) for lot in earlier.lots[:1] if lot.bought
        ]
        was_window = not earlier.asks or spans_a_period(earlier.asks[0])
        if (
            not periods
            and (two_ends or ask.field in RETURNS)
            and len(before) == 1 == len(earlier.earlier_periods)
            and not was_window
            and not earlier.earlier_subjects
        ):
            periods = [*earlier.earlier_periods, *before]
        elif not periods and not (spans_a_period(ask) and not was_window and before == [TODAY]):
            periods = before
        elif (
            len(periods) == 1
            and spans[0].name == "day"
            and was_window
            and ask.field in RETURNS
            and spans[0].value.note == "ago"
        ):
            periods = [between(periods[0], TODAY, as_of)]
    periods = _event(reading, drafts, periods)
    if len(periods) > 1 and reading.says("together", "combined", "cumulative") and ask.field in RETURNS and all(w.period.kind == "named" for w in periods):
        ordered = latest_first(periods, as_of)
        if all(a.period.start == shift(b.period.start or as_of, 1, b.period.grain) for a, b in pairwise(ordered)):
            periods = [between(ordered[-1], ordered[0], as_of)]
            reading.take("sum")
    points = len(periods) == 2 and all(when.period.is_point for when in periods)
    months = len(periods) == 2 and ask.stat in ("change", "growth") and not filed
    if months or (
        points
        and all(spans_a_period(draft.ask) for draft in drafts)
        and (two_ends or not reading.cues("and", "versus"))
    ):
        late, early = latest_first(periods, as_of)
        periods = [between(early, late, as_of)]
    request.periods = periods
    if filed:
        _filed_periods(reading, request, two_ends=two_ends)
    elif not periods or (periods == [TODAY] and not earlier):
        for draft in drafts:
            if (when := _default(reading, draft.ask, request, spans)) != TODAY and len(drafts) > 1:
                draft.set(when=draft.ask.when or when)
        request.periods = [drafts[0].ask.when or _default(reading, ask, request, spans)]
    elif (
        len(periods) == 1
        and not periods[0].period.is_point
        and (every := [c for c in reading.cues("every") if not c.used])
    ):
        request.periods = _each(reading, periods[0], use(every)[0].value, filed=False)
    elif (
        len(periods) == 1
        and not ask.stat
        and ask.field in GRAIN_RETURNS.values()
        and not request.chart
        and ask.field != "daily_return"
    ):
        grain = next(name for name, field in GRAIN_RETURNS.items() if field == ask.field).removeprefix("grain_")
        drafts[0].set(field="total_return")
        request.periods = _each(reading, periods[0], grain, filed=False)  # type: ignore[arg-type]
    _repeats(reading, request)


def _repeats(reading: Reading, request: Request) -> None:
    """Words such as "monthly" that only repeat the period's own length, or a series' own frequency."""
    grains = {when.period.grain for when in request.periods} | {
        end.grain for when in request.periods for end in when.ends or ()
    }
    grains |= {
        GRAINS[info.frequency]
        for each in reading.directory.many(request.subjects)
        if (info := each.series) and info.frequency in GRAINS
    }
    for cue in reading.cues(*GRAIN_RETURNS):
        adjective = reading.said(cue).endswith("ly") or reading.said(cue) == "annual"
        cue.used |= cue.name.removeprefix("grain_") in grains or (not adjective and not reading.cues("how_many", "when") and reading.scan.text.word(cue.first - 1) not in ("by", "per", "each", "every"))
