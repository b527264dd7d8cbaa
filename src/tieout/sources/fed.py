"""The FOMC's scheduled meetings, from the Federal Reserve's calendar page."""

import re
from datetime import date, timedelta

from tieout.sources.policy import Service
from tieout.sources.web import Web
from tieout.values.calendars import FOMC, Calendar, Coming
from tieout.values.formats import MONTHS

FED = Service("The Federal Reserve's site", "TIEOUT_FED_URL", "https://www.federalreserve.gov")

_PAGE = "/monetarypolicy/fomccalendars.htm"
_KEEP = timedelta(days=7)
_CELL = re.compile(r"fomc-meeting__(month|date)\b[^>]*>(.*?)</div>", re.DOTALL)
_FEWEST_A_YEAR = 7
"""There are eight, and in 2020 one was cancelled. With fewer, the page has changed and is not believed."""


def fomc_calendar(web: Web, today: date) -> Calendar:
    """Raises SourceError."""
    days = web.client(FED).get(_PAGE, read=lambda body: _decision_days(body.decode(), today), keep=_KEEP)
    return Calendar(FOMC, today, tuple(Coming(day, day) for day in days), "Federal Reserve", FED.url + _PAGE)


def _decision_days(page: str, today: date) -> list[date]:
    """Each year has a heading, and each meeting a month ("Apr/May") and its days ("30-1*")."""
    days = set()
    _, *parts = re.split(r"(\d{4}) FOMC Meetings", page)
    for year, section in zip(map(int, parts[::2]), parts[1::2], strict=True):
        month = ""
        for cell, markup in _CELL.findall(section):
            text = re.sub(r"<[^>]*>", "", markup).strip()
            if cell == "month":
                month = text.rpartition("/")[2].strip()[:3].title()
            # Any remark after the days marks a meeting that was unscheduled or cancelled, or a vote by notation.
            elif plain := re.fullmatch(r"(?:\d+ ?[-–] ?)?(\d+)\*?", text):
                days.add(date(year, MONTHS.index(month) + 1, int(plain[1])))
    if sum(day.year == today.year for day in days) < _FEWEST_A_YEAR:
        raise ValueError("too few meetings")
    return sorted(day for day in days if day >= today)
