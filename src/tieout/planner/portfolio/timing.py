"""The days that a portfolio's figures are for."""

from itertools import chain

from tieout.market.fields import FIELDS
from tieout.planner.ahead import days_ahead
from tieout.planner.portfolio.measures import LEVELS
from tieout.planner.portfolio.subjects import Asking
from tieout.planner.request import IncompleteError, Own, Request, When
from tieout.values.periods import MONTHS_IN, NOW, ONE_DAY, Period, shift

_MOST_PERIODS = 24
_OF_ITS_OWN = ("news", "holdings", "count", "fields")
"""These take a day as it stands."""


def settle_periods(asking: Asking, request: Request, own: Own) -> None:
    """Once it is known what is asked."""
    fields = [FIELDS[ask.field] for ask in chain(request.asks, *request.conditions) if own.topic == "fields"]
    _check_apart(asking, request, own)
    if own.topic == "ranking" and own.measures == ["change"] and not request.periods:
        raise IncompleteError("Which period is it for?")  # over its whole life, that is only its value
    if own.topic == "instead":
        request.periods = [_from_then_on(when) for when in request.periods if when.period != NOW]
    elif own.topic == "earnings":
        _only_ahead(asking, request, own)
    elif own.topic == "figures" and (grain := asking.terms.one("every")):
        request.periods = _each(asking, request.periods, grain)
    elif not request.periods and any(field.timing == "window" for field in fields):
        request.periods = [When(period=Period.trailing(1, "year"))]
        asking.assumptions.append("No period was named, so this covers the past year.")
    elif own.topic not in _OF_ITS_OWN and not {*own.measures} <= LEVELS:
        request.periods = [_as_a_stretch(asking, when) for when in request.periods]


def _check_apart(asking: Asking, request: Request, own: Own) -> None:
    """In "what is it worth, and what did I make last year?", the year is not the value's."""
    if len(set(request.periods)) < len(request.periods):
        raise IncompleteError("Which period is it for?")
    clauses = {term.clause for term in asking.terms.row if term.is_a("measure")}
    is_past = any((when.period.end or asking.as_of) < asking.as_of for when in request.periods)
    if is_past and len(clauses) > 1 and len({each in LEVELS for each in own.measures}) > 1:
        raise IncompleteError("Those are for different days. Ask for one at a time.")


def _from_then_on(when: When) -> When:
    """Money that went into something else "in 2020" has stayed there."""
    period = when.period
    is_a_start = period.kind in ("day", "named")
    return When(period=Period(kind="range", start=period.start, grain=period.grain)) if is_a_start else when


def _only_ahead(asking: Asking, request: Request, own: Own) -> None:
    days = days_ahead(asking.terms.text, asking.as_of, is_not_yet=True)
    periods = [when.period for when in request.periods if request.dated and not days]
    own.days = days or (own.days if own.measures and not periods else None)
    is_ahead = "next" in asking.terms.text.lower()  # "the next 30 days" is read as a length
    for period in periods:
        if (period.end or period.start or asking.as_of) < asking.as_of or (period.kind == "trailing" and not is_ahead):
            raise IncompleteError(
                "I can list the next earnings date of each holding. For a past one, name the company."
            )
        asking.assumptions.append("These are the next dates of all your holdings, not only those in that period.")
    request.periods = []


def _as_a_stretch(asking: Asking, when: When) -> When:
    """A gain "on Monday" is that day's, and one "as of Monday" is all of it until then."""
    period = when.period
    if asking.terms.has("as_of") and period.kind in ("now", "day", "named"):
        last = period.end or period.start
        return When(period=Period(kind="all", end=last if last and last < asking.as_of else None))
    return When(period=Period.on(period.start or asking.as_of)) if period.is_point else when


def _each(asking: Asking, periods: list[When], grain: str) -> list[When]:
    """Each year, quarter or month of a period, or of the portfolio's life."""
    if not periods and grain == "month" and asking.since and asking.since < shift(asking.as_of, -23, "month"):
        periods = [When(period=Period.trailing(11, "month"))]
        asking.assumptions.append("No period was named, so this is for the past twelve months.")
    window = (periods[0].period if periods else Period(kind="all")).window(asking.as_of)
    day, found = max(window.first or asking.since or window.last, asking.since or window.last), list[When]()
    while day <= window.last and grain in MONTHS_IN and len(found) <= _MOST_PERIODS:
        period = Period.named(day, grain)
        found.append(When(period=period))
        day = (period.end or day) + ONE_DAY
    if not 0 < len(found) <= _MOST_PERIODS or len(periods) > 1:
        raise IncompleteError(
            "I can give that by year, quarter or month, for up to 24 of them. Which period is it for?"
        )
    return found
