"""RSS and Atom feeds, and Google News, whose search answers with one."""

import io
import re
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any
from urllib.parse import urlsplit

from tieout.languages import about
from tieout.sources.news.items import article, plain_words, within
from tieout.sources.policy import Service
from tieout.sources.web import Web
from tieout.values.data import Article
from tieout.values.news import WebQuery

GOOGLE_NEWS = Service("Google News", "TIEOUT_GOOGLE_NEWS_URL", "https://news.google.com", per_second=1)

_KEEP = timedelta(minutes=10)
_MOST_ITEMS = 300
_BREAK = re.compile(r"</(?:p|div|li|tr|h\d)>|<br\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z][^<>]*>|<!--.*?-->", re.DOTALL)


class Feeds:
    """Implements `FeedReader`. The feeds of one host share its limits."""

    def __init__(self, web: Web) -> None:
        self._web = web

    def read(self, url: str) -> list[Article]:
        service = Service(urlsplit(url).netloc.rpartition("@")[2], per_second=1, max_bytes=10_000_000)
        return self._web.client(service).get(url, read=lambda body: read_feed(body, self._web.now())).value


class GoogleNews:
    """Implements `WebEngine`. It gives headlines alone, and links that pass through Google."""

    name = GOOGLE_NEWS.name

    def __init__(self, web: Web) -> None:
        self._web = web

    def search(self, query: WebQuery) -> list[Article]:
        words = [plain_words(query.text)]
        words += [f"after:{query.first - timedelta(1)}"] if query.first else []
        words += [f"before:{query.last + timedelta(1)}"] if query.last else []
        edition = about(query.language).news_edition
        params = dict(zip(("q", "hl", "gl", "ceid"), (" ".join(words), *edition), strict=True))
        client = self._web.client(GOOGLE_NEWS)
        found = client.get("/rss/search", params, read=lambda body: read_feed(body, self._web.now()), keep=_KEEP).value
        # The description only repeats the title, which ends with the publisher.
        return within(
            (replace(each, title=each.title.removesuffix(f" - {each.publisher}"), text="") for each in found), query
        )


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
