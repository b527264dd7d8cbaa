"""One period cut into several, for a table: "by year since 2021", "the last six quarters"."""

from datetime import date

from tieout.planner.request import IncompleteError, When
from tieout.planner.spans.periods import first_day, moved
from tieout.values.periods import MONTHS_IN, Grain, Period, bounds, shift

MOST_PERIODS = 60


def each_period(when: When, grain: Grain, as_of: date, *, filed: bool) -> list[When]:
    period = when.period
    if period.kind == "fiscal":
        return _fiscal(when, grain, as_of)
    if period.kind == "trailing" and period.grain in MONTHS_IN and grain in MONTHS_IN:
        count = period.count * MONTHS_IN[period.grain] // MONTHS_IN[grain]
        if filed:
            backs = reversed(range(min(count, MOST_PERIODS)))
            return [When(period=Period(kind="fiscal", grain=grain, count=back)) for back in backs]
        return _calendar(shift(bounds(as_of, grain)[0], -count, grain), shift(as_of, -1, grain), grain)
    # The period that is still running has no filing yet.
    last = shift(as_of, -1, grain) if filed and not period.end else min(period.end or as_of, as_of)
    first = period.window(as_of).first if grain == "day" else None
    return _calendar(first or first_day(period, as_of), last, grain)


def _fiscal(when: When, grain: Grain, as_of: date) -> list[When]:
    first, final = when.ends or (when.period, when.period)
    if not first.year:
        return [when]
    start = first.model_copy(update={"grain": grain, "quarter": (first.quarter or 1) if grain == "quarter" else None})
    steps = [start, *(moved(start, count, grain, as_of) for count in range(1, MOST_PERIODS))]
    last = (final.year or as_of.year, final.quarter or 4)
    return [When(period=step) for step in steps if (step.year, step.quarter or 0) <= last]


def _calendar(start: date, last: date, grain: Grain) -> list[When]:
    found = []
    while bounds(start, grain)[0] <= last:
        found.append(When(period=Period.named(start, grain)))
        start = shift(bounds(start, grain)[0], 1, grain)
        if len(found) > MOST_PERIODS:
            raise IncompleteError(f"That is more than {MOST_PERIODS} periods. Ask for fewer, or for a chart.")
    return found
