"""News articles, under whatever field names their file uses."""

import re
from datetime import UTC, datetime, timedelta, tzinfo
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from tieout.importers.dates import read_stamps
from tieout.importers.report import counted
from tieout.importers.source import Source
from tieout.values.data import Article, Load
from tieout.values.news import tidied

# The minutes of an FOMC meeting are dated by its last day, and are released three weeks after.
_MINUTES = re.compile(r"Minutes of the Federal Open Market Committee", re.IGNORECASE)
_MINUTES_DELAY = timedelta(21)


def read_articles(source: Source) -> Load:
    table = source.table
    titles, texts, urls, publishers = (_first_given(source, role) for role in ("title", "text", "url", "publisher"))
    stamps = read_stamps(table, "date", source.options.dates) if table.has("date") else [None] * len(table)
    zones = table.texts("timezone")
    articles: dict[tuple[object, ...], Article] = {}
    empty, delayed = [], 0
    for row, stamp in enumerate(stamps):
        text, url = tidied(texts[row]), urls[row]
        title = " ".join((tidied(titles[row]) or text[:80]).split())
        if not title:
            empty.append(row)
            continue
        day, published = stamp.day if stamp else None, None
        # A time with no zone could be any of 24, so only its date is kept.
        if stamp and stamp.clock and (zone := stamp.zone or _zone(source, row, zones[row])):
            published = datetime.combine(stamp.day, stamp.clock, zone).astimezone(UTC)
        # The address holds the meeting's date. Minutes that are dated later already carry their release.
        if day and _MINUTES.match(title) and ("fomcminutes" not in url or f"{day:%Y%m%d}" in url) and not published:
            day, delayed = day + _MINUTES_DELAY, delayed + 1
        article = Article(title, text, url, tidied(publishers[row]) or _host(url), day, published)
        articles.setdefault((url or text, title, day), article)
    source.note_left_out(empty, "with no title or text")
    if repeats := len(table) - len(empty) - len(articles):
        source.note(f"Left out {counted(repeats, 'repeated article')}.")
    if delayed:
        source.note(f"Dated {counted(delayed, 'set')} of FOMC minutes by their release, three weeks after the meeting.")
    if undated := sum(article.day is None for article in articles.values()):
        source.note(f"{counted(undated, 'article')} without a date will not be seen by questions about the past.")
    return Load(source.origin, articles=list(articles.values()))


def _first_given(source: Source, role: str) -> list[str]:
    """For each row, its first cell that is not blank among the role's columns: full text, or else a summary."""
    table = source.table
    others = [table.cells(at).tolist() for at in table.roles.get(role, [])[1:]]
    return [next(filter(None, cells), "") for cells in zip(table.texts(role), *others, strict=True)]


def _zone(source: Source, row: int, name: str) -> tzinfo | None:
    try:
        return ZoneInfo(name) if name else None
    except (KeyError, ValueError, OSError):
        raise source.table.fault(row, "timezone", "is not a time zone such as Asia/Seoul or UTC") from None


def _host(url: str) -> str:
    try:
        return (urlsplit(url).hostname or "").removeprefix("www.")
    except ValueError:
        return ""
