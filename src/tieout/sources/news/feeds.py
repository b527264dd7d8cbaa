"""RSS and Atom feeds."""

import io
import re
from datetime import datetime
from typing import Any
from urllib.parse import urlsplit

from tieout.sources.news.items import article
from tieout.sources.policy import Service
from tieout.sources.web import Web
from tieout.values.data import Article

_MOST_ITEMS = 300
_BREAK = re.compile(r"</(?:p|div|li|tr|h\d)>|<br\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z][^<>]*>|<!--.*?-->", re.DOTALL)


class Feeds:
    """Implements `FeedReader`. The feeds of one host share its limits."""

    def __init__(self, web: Web) -> None:
        self._web = web

    def read(self, url: str) -> list[Article]:
        service = Service(urlsplit(url).netloc.rpartition("@")[2], per_second=1, max_bytes=10_000_000)
        return self._web.client(service).get(url, read=lambda body: read_feed(body, self._web.now()))


def read_feed(body: bytes, now: datetime) -> list[Article]:
    import feedparser

    # As a stream: given bytes, feedparser first tries them as the name of a file.
    feed = feedparser.parse(io.BytesIO(body), resolve_relative_uris=False)
    if not feed.get("version") or (feed.bozo and not feed.entries):
        raise ValueError("It is not a feed.")
    return [found for entry in feed.entries[:_MOST_ITEMS] if (found := _item(entry, now))]


def _item(entry: Any, now: datetime) -> Article | None:
    text = max([*(each.get("value", "") for each in entry.get("content", ())), entry.get("summary", "")], key=len)
    is_marked_up = entry.get("title_detail", {}).get("type") != "text/plain"
    title = _TAG.sub("", entry.get("title", "")) if is_marked_up else entry.get("title")
    stamp = entry.get("published") or dict.get(entry, "updated")
    publisher = entry.get("source", {}).get("title")
    return article(title, _TAG.sub("", _BREAK.sub("\n", text)), entry.get("link"), stamp, now, publisher)
