"""The format's words for periods. Some count from a day, so a plan that is read is pinned to its as-of date."""

import re
from datetime import date

from tieout.values.errors import PlanError
from tieout.values.periods import NOW, ONE_DAY, Grain, Period, shift

_LENGTHS: dict[str, Grain] = {"日": "session", "周": "week", "个月": "month", "季度": "quarter", "年": "year"}
_TRAILING = re.compile(rf"近?([1-9]\d{{0,2}})({'|'.join(_LENGTHS)}|月)")
_YEAR = re.compile(r"((?:19|20)\d\d)(?:\.0|年)?")


def _whole_year(year: int) -> Period:
    """As a range, so that it is told from the named year of an API for calendar years."""
    return Period(kind="range", start=date(year, 1, 1), end=date(year, 12, 31), grain="year")


def _named(as_of: date) -> dict[str, Period]:
    return {
        "今日": NOW,
        "昨日": Period.on(as_of - ONE_DAY),
        "本周": Period.named(as_of, "week"),
        "上周": Period.named(shift(as_of, -1, "week"), "week"),
        "本月": Period.named(as_of, "month"),
        "上月": Period.named(shift(as_of, -1, "month"), "month"),
        "今年来": Period.named(as_of, "year"),
        "去年": _whole_year(as_of.year - 1),
        "成立以来": Period(kind="all"),
    }


def read_year(text: str) -> Period:
    if not (year := _YEAR.fullmatch(text)):
        raise PlanError(f"{text[:40]!r} is not a year such as 2022")
    return Period.named(date(int(year[1]), 1, 1), "year")


def read_period(text: str, as_of: date) -> Period:
    if period := _named(as_of).get(text):
        return period
    if length := _TRAILING.fullmatch(text):
        return Period.trailing(int(length[1]), _LENGTHS.get(length[2], "month"))
    if year := _YEAR.fullmatch(text):
        return _whole_year(int(year[1])) if int(year[1]) < as_of.year else read_year(text)
    raise PlanError(
        f"{text[:40]!r} is not a period such as 今日, 昨日, 上周, 上月, 5日, 3个月, 1年, 今年来 or 成立以来"
    )


def year_text(period: Period, as_of: date) -> str | None:
    is_year = period.kind == "named" and period.grain == "year"
    return str(period.start.year) if is_year and period.start and period.start.year < as_of.year else None


def period_text(period: Period, as_of: date) -> str | None:
    """None for a period that the format has no word for."""
    if period.kind == "named" and period.start:
        period = Period.named(period.start, period.grain)
    elif period.kind == "day" and period.start:
        period = NOW if period.start == as_of else Period.on(period.start)
    elif period.kind == "range" and period.start and period.end in (None, as_of):
        if period.grain == "day":
            period = _back_to(period.start, as_of) or period
        elif period.start == date(as_of.year, 1, 1):
            period = Period.named(as_of, "year")
    if word := next((word for word, named in _named(as_of).items() if named == period), None):
        return word
    if period.kind == "trailing" and period.end in (None, as_of):
        return next((f"{period.count}{word}" for word, grain in _LENGTHS.items() if grain == period.grain), None)
    return str(period.start.year) if period.start and period == _whole_year(period.start.year) else None


def _back_to(start: date, as_of: date) -> Period | None:
    """The trailing period that starts from the close of `start`."""
    months = (as_of.year - start.year) * 12 + as_of.month - start.month
    if months > 0 and shift(as_of, -months, "month") == start:
        return Period.trailing(months, "month") if months % 12 else Period.trailing(months // 12, "year")
    return Period.trailing(1, "week") if (as_of - start).days == 7 else None
