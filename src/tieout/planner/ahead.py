"""The coming days that a question names: "next week", "the next 10 days"."""

import re
from collections.abc import Callable
from datetime import date
from functools import partial

from tieout.values.patterns import lazy
from tieout.values.periods import ONE_DAY, Grain, bounds

Days = tuple[int, int]
"""The first and the last, counted from the as-of date."""

_COUNT = lazy(r"(?i)\b(?:next|coming) (\d{1,3}|two|three|four|few|couple of) (day|week|month)s\b")
_COUNTS = {"two": 2, "three": 3, "four": 4, "few": 3, "couple of": 2, "day": 1, "week": 7, "month": 31}


def _rest_of(grain: Grain, day: date) -> Days:
    return 0, (bounds(day, grain)[1] - day).days


def _next(grain: Grain, day: date) -> Days:
    first, last = bounds(bounds(day, grain)[1] + ONE_DAY, grain)
    return (first - day).days, (last - day).days


_AHEAD: list[tuple[str, Callable[[date], Days]]] = [
    (r"next week|다음 ?주|下周|下个?星期", partial(_next, "week")),
    (r"coming week|week ahead|未来一周|앞으로 (?:일주일|한 주)", lambda day: (0, 7 + 2 * (day.weekday() >= 4))),
    (r"next month|다음 ?달|下个?月", partial(_next, "month")),
    (r"tomorrow|내일|明天", lambda _: (1, 1)),
]
_UNDER_WAY: list[tuple[str, Callable[[date], Days]]] = [
    (r"this week|이번 ?주|本周|这周", partial(_rest_of, "week")),
    (r"this month|이번 ?달|本月|这个月", partial(_rest_of, "month")),
    (r"today|tonight|오늘|今[天晚]", lambda _: (0, 0)),
]


def days_ahead(question: str, as_of: date, *, is_not_yet: bool) -> Days | None:
    """With `is_not_yet`, "this week" means the rest of it."""
    if count := _COUNT.search(question.lower()):
        return 0, (_COUNTS.get(count[1]) or int(count[1])) * _COUNTS[count[2]]
    for pattern, span in (*_AHEAD, *(_UNDER_WAY if is_not_yet else ())):
        if re.search(pattern, question, re.IGNORECASE):
            return span(as_of)
    return None
