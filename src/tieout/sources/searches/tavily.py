"""Tavily's search, with a key or keyless. One search costs one credit."""

import json
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from tieout.sources.news.items import article, plain_words, within
from tieout.sources.policy import BusyError, RefusedError, Service
from tieout.sources.searches import SearchSource
from tieout.sources.web import Web
from tieout.values.data import Article
from tieout.values.errors import NotSetUpError, SourceError
from tieout.values.news import WebQuery

TAVILY = Service("Tavily", "TIEOUT_TAVILY_URL", "https://api.tavily.com", per_second=1.5, timeout=20)

_KEEP = timedelta(minutes=15)
_REST = timedelta(hours=1)
_MOST_RESULTS = 20
_LASTING = {
    401: "Tavily refused the key: check TAVILY_API_KEY.",
    432: "The Tavily plan's credits are used up.",
    433: "The Tavily pay-as-you-go limit has been reached.",
}


class Tavily:
    """Implements `WebEngine`."""

    name = TAVILY.name

    def __init__(self, web: Web) -> None:
        self._key = web.settings.get("TAVILY_API_KEY", "").strip()
        headers = {"Authorization": f"Bearer {self._key}"} if self._key else {"X-Tavily-Access-Mode": "keyless"}
        self._web, self._client = web, web.client(TAVILY, headers=headers, secrets=[self._key])
        self._refusal: tuple[datetime, str] | None = None

    def search(self, query: WebQuery) -> list[Article]:
        if self._refusal and self._web.now() < self._refusal[0]:
            raise self._refused(self._refusal[1])
        try:
            found = self._client.post("/search", _body(query), read=self._read, keep=_KEEP)
        except RefusedError as error:
            if not (reason := self._lasting(error)):
                raise
            self._refusal = self._web.now() + _REST, reason
            raise self._refused(reason) from None
        except BusyError as error:
            if self._key or not error.limited:
                raise
            raise NotSetUpError(f"{error} {_KEYLESS}") from None
        return within(found, query)

    def _refused(self, reason: str) -> SourceError:
        return SourceError(reason) if self._key else NotSetUpError(reason)

    def _read(self, body: bytes) -> list[Article | None]:
        now = self._web.now()
        return [
            article(
                row.get("title"),
                row.get("raw_content") or row.get("content"),
                row.get("url"),
                row.get("published_date"),
                now,
            )
            for row in json.loads(body)["results"]
        ]

    def _lasting(self, error: RefusedError) -> str:
        """Why no other search would be served either."""
        if self._key:
            return _LASTING.get(error.status, "")
        with suppress(ValueError, LookupError, TypeError):
            if json.loads(error.body)["error"]["code"]:
                return _KEYLESS
        return _KEYLESS if error.status in (401, 403) else ""


_KEYLESS = "Tavily will not search without a key now: set TAVILY_API_KEY."


def _body(query: WebQuery) -> dict[str, Any]:
    body: dict[str, Any] = {
        "query": plain_words(query.text),
        "topic": query.topic,
        "search_depth": "basic",
        "max_results": min(query.limit, _MOST_RESULTS),
        "include_raw_content": "text",
        "include_published_date": True,
    }
    # A day more on each side: whether the ends count, and in which zone, is not documented.
    if query.first:
        body |= {"start_date": str(query.first - timedelta(1)), "filter_by_published_date": True}
    if query.last:
        body |= {"end_date": str(query.last + timedelta(1)), "filter_by_published_date": True}
    return body


SOURCE = SearchSource(Tavily, place=10)
