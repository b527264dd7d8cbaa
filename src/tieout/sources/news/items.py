"""One item of a feed or of a search's results, as an article."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from urllib.parse import urlsplit

from tieout.values.data import Article
from tieout.values.news import WebQuery, tidied

MOST_TEXT = 20_000
_MOST_TITLE = 500
_MOST_QUERY = 400
_YEAR_FIRST = re.compile(r"(\d{4})[-./年년] ?(\d\d?)[-./月월] ?(\d\d?)(?!\d)|(20\d\d)(\d\d)(\d\d)\d{6}$")


def article(
    title: object, text: object, url: object, stamp: object, now: datetime, publisher: object = ""
) -> Article | None:
    """None without a title and a web address. A service may send null, or any other type, for any of these."""
    title, text, url, publisher = (
        tidied(each) if isinstance(each, str) else "" for each in (title, text, url, publisher)
    )
    try:
        address = urlsplit(url)
    except ValueError:
        return None
    if not (title and address.scheme in ("http", "https") and address.hostname):
        return None
    if len(text) > MOST_TEXT:  # at a sentence's end, so that no figure is cut in two
        text = re.sub(r"(?s)(.*(?:[.!?]\s|[。！？\n])).*", r"\1", text[:MOST_TEXT]).strip()
    day = published = None
    if moment := read_time(stamp):
        # Some feeds call their local time GMT. What has been read is public, whatever its stamp says.
        day = min(moment.date(), now.date())
        published = min(moment, now).astimezone(UTC) if moment.tzinfo else None
    host = address.hostname.removeprefix("www.")
    return Article(" ".join(title.split())[:_MOST_TITLE], text, url, publisher or host, day, published)


def read_time(stamp: object) -> datetime | None:
    """In its own zone, or with none if it names none."""
    if not isinstance(stamp, str):
        return None
    for read in (datetime.fromisoformat, _with_the_year_first, _with_the_month_first, parsedate_to_datetime):
        with suppress(ValueError, OverflowError):
            # A missing date is often sent as the year 1 or 1970.
            return found if (found := read(stamp.strip())).year > 1970 else None
    return None


def _with_the_year_first(stamp: str) -> datetime:
    """As Korean and Chinese feeds write it: `2026.10.16 21:15`, `2026年10月16日`, `20261016211559`."""
    if not (day := _YEAR_FIRST.match(stamp)):
        raise ValueError(stamp)
    return datetime.strptime(" ".join(filter(None, day.groups())), "%Y %m %d")


def _with_the_month_first(stamp: str) -> datetime:
    return datetime.strptime(stamp, "%b %d, %Y %H:%M GMT").replace(tzinfo=UTC)


def within(articles: Iterable[Article | None], query: WebQuery) -> list[Article]:
    """No service keeps strictly to the days that it is given."""

    def fits(each: Article) -> bool:
        if each.day is None:
            return not (query.first or query.last)
        return (query.first or each.day) <= each.day <= (query.last or each.day)

    return [each for each in articles if each and fits(each)][: query.limit]


def plain_words(text: str) -> str:
    """Without the marks that a search engine would take for its own operators: `site:`, `-word`, `!bang`, quotes."""
    words = " ".join(re.findall(r"\w+(?:[.&'’-]\w+)*%?", text))
    return words if len(words) <= _MOST_QUERY else words[: _MOST_QUERY + 1].rpartition(" ")[0] or words[:_MOST_QUERY]
