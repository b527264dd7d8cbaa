"""Scheduled events. On any as-of date one report or meeting is one event: the date that was believed then."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta

from tieout.values.calendars import Calendar, Coming
from tieout.values.data import Origin
from tieout.values.formats import show_day
from tieout.values.graph import Citation, Entity, Fact

CALENDAR = Entity("event:calendar", "event", "Calendar")
"""Every scheduled event is also a state of this one, so that all can be listed."""
EARNINGS_NOTICE, FOMC_NOTICE = timedelta(21), timedelta(180)
"""A list of dates does not say when each was announced. These are the least notice that is usual."""
_SAME_REPORT, _SAME_MEETING = timedelta(45), timedelta(20)

Listed = Iterable[tuple[date, Origin]]


def earnings(company: Entity, listed: Listed, read: Sequence[Calendar]) -> Iterator[Fact]:
    yield from _listed(company, "reports earnings", listed, EARNINGS_NOTICE, read, _SAME_REPORT)
    yield from _read(company, "reports earnings", read)


def meetings(fed: Entity, listed: Listed, read: Sequence[Calendar]) -> Iterator[Fact]:
    yield from _listed(fed, "decides on rates", listed, FOMC_NOTICE, read, _SAME_MEETING)
    yield from _read(fed, "decides on rates", read)


def _listed(
    entity: Entity, item: str, listed: Listed, notice: timedelta, read: Sequence[Calendar], same: timedelta
) -> Iterator[Fact]:
    """A date from a file or from the seeds gives way to the first calendar that speaks of its time."""
    for day, origin in dict(listed).items():
        over = (each.seen for each in read if each.coming and each.seen <= day <= each.coming[-1].last + same)
        until, known = next(over, None), max(day, date.min + notice) - notice
        if until is None or until > known:
            cited = Citation(origin.title, origin.url, known, period=show_day(day))
            yield Fact("event", entity, item, known, [cited], CALENDAR, day=day, withdrawn=until)


def _read(entity: Entity, item: str, read: Sequence[Calendar]) -> Iterator[Fact]:
    """Each date is known from the first calendar that has it, and withdrawn by the next that does not."""
    standing: dict[Coming, Fact] = {}
    for calendar in read:
        for gone in standing.keys() - calendar.coming:
            standing[gone].withdrawn = calendar.seen
            yield standing.pop(gone)
        for each in calendar.coming:
            cited = Citation(calendar.title, calendar.url, calendar.seen, period=_when(each))
            standing.setdefault(each, Fact("event", entity, item, calendar.seen, [cited], CALENDAR, day=each.day))
    yield from standing.values()


def _when(coming: Coming) -> str:
    days = show_day(coming.day) + f" to {show_day(coming.last)}" * (coming.last > coming.day)
    return f"estimated: {days}" if coming.is_estimate else days
