"""The days whose articles can speak of a period: news of a quarter comes out after it."""

import re
from collections.abc import Collection, Sequence
from datetime import date, timedelta

from tieout.news.query import Concept
from tieout.news.terms import terms
from tieout.values.errors import NoDataError
from tieout.values.periods import MONTHS_IN, Period, bounds
from tieout.values.search import Match

_MOVE_DAYS = 30
"""How far back "why did it fall?" looks, with no period."""
_AFTER = {"month": 45, "quarter": 120, "half": 120, "year": 150}
_EARLIEST = 12
"""Hardly a company reports in fewer days after its quarter."""
_A_YEAR = re.compile(r"(?i)\d\d|year|작년|지난해|올해|[去今]年")
_NUMBERED = re.compile(r"(?i)[1-4一二三四]|first|second|third|fourth")
_ORDINALS = ("first", "second", "third", "fourth")
_MONTHS = "January February March April May June July August September October November December".split()


def is_a_move(cues: Collection[str]) -> bool:
    return "why" in cues and "results" not in cues and ("up" in cues or "down" in cues)


def as_reported(period: Period, typed: str) -> Period:
    """With no year, a company's "Q3" is its own latest third quarter, and "last quarter" the last that it reported."""
    if period.kind != "named" or period.grain != "quarter" or not period.start or _A_YEAR.search(typed):
        return period
    return Period(
        kind="fiscal", grain="quarter", quarter=(period.start.month + 2) // 3 if _NUMBERED.search(typed) else None
    )


def days_of(periods: Sequence[Period], cues: Collection[str], as_of: date) -> tuple[date | None, date]:
    """Raises NoDataError for a period after the as-of date."""
    if not (spans := [_days(each, cues, as_of) for each in periods if each.kind != "all"]):
        return as_of - timedelta(days=_MOVE_DAYS) if is_a_move(cues) and not periods else None, as_of
    firsts = [first for first, _ in spans if first]
    return min(firsts) if len(firsts) == len(spans) else None, min(max(last for _, last in spans), as_of)


def _days(period: Period, cues: Collection[str], as_of: date) -> tuple[date | None, date]:
    if period.kind == "fiscal":
        return _of_a_fiscal_period(period, as_of)
    try:
        window = period.window(as_of)
    except NoDataError:
        if "outlook" in cues:  # next year's guidance is given now
            return None, as_of
        raise
    if period.is_point or window.sessions:
        # The cause of a day's move often came after the close before it, which for a Monday is Friday's.
        first = window.last - timedelta(days=2 * max(window.sessions - 1, 0))
        return first - timedelta(days=3 if first.weekday() in (0, 6) else 1), window.last + timedelta(days=2)
    if period.kind != "named" or period.grain not in MONTHS_IN or window.first is None:
        return window.first and window.first - timedelta(days=3), window.last + timedelta(days=3)
    end = bounds(window.first, period.grain)[1]
    if period.grain != "month" and {"results", "item"} & set(cues) and end < as_of:
        # A fiscal quarter can end a month or two before the calendar's.
        return end - timedelta(days=15 if period.grain == "year" else 65), end + timedelta(days=_AFTER[period.grain])
    if {"results", "item", "indicator"} & set(cues) or (period.grain != "month" and "why" not in cues):
        is_out = period.grain == "month" and end < as_of
        return end if is_out else window.first, end + timedelta(days=_AFTER[period.grain])
    return window.first, end + timedelta(days=7)


def _of_a_fiscal_period(period: Period, as_of: date) -> tuple[date | None, date]:
    """A fiscal year can end in any month of the year that it is named for."""
    if period.year:
        return date(period.year - (period.grain != "year"), 1, 1), date(period.year + 1, 4, 30)
    if period.end:
        return period.start or period.end + timedelta(days=_EARLIEST), period.end + timedelta(days=_AFTER["quarter"])
    # Any earlier, and it is the same quarter of the year before.
    return (as_of - timedelta(days=300) if period.quarter else None), as_of


def half_life(cues: Collection[str], first: date | None, last: date, as_of: date) -> float | None:
    """In days. Within a short period, or one that is over, no day is better than another."""
    if first and ((last - first).days <= 40 or last < as_of) and not (is_a_move(cues) and last == as_of):
        return None
    if "timeline" in cues:
        return None
    if is_a_move(cues):
        return 5
    return 15 if "results" in cues or "recent" in cues else 45


def as_words(period: Period, typed: str, as_of: date) -> Concept | None:
    """How an article would name a month, a quarter, a half or a year."""
    month = period.start.month if period.start and period.kind == "named" else 0
    if quarter := period.quarter or (period.grain == "quarter" and (month + 2) // 3):
        ordinal, numeral = _ORDINALS[quarter - 1], "一二三四"[quarter - 1]
        names = [f"Q{quarter}", f"{ordinal} quarter", f"{quarter}분기", f"{numeral}季度"]
    elif month and period.grain == "half":
        names = (
            ["H1", "first half", "상반기", "上半年", "半年度"]
            if month == 1
            else ["H2", "second half", "하반기", "下半年"]
        )
    elif month and period.grain == "month":
        names = [_MONTHS[month - 1], f"{month}월", f"{month}月"]
    elif period.grain == "year" and (year := period.year or (period.start.year if month and period.start else 0)):
        relative = {0: ["this year", "full year", "올해", "今年", "全年"], 1: ["last year", "작년", "지난해", "去年"]}
        names = [str(year), f"FY{year}", *relative.get(as_of.year - year, [])]
    else:
        return None
    return Concept(typed, Match(tuple(map(terms, names))), "hint", 0.7, gloss="quarter" if quarter else "period")
