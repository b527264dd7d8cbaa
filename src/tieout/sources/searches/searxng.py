"""The user's own SearXNG."""

import json
from datetime import timedelta

from tieout.sources.news.items import article, plain_words, within
from tieout.sources.policy import RefusedError, Service
from tieout.sources.searches import SearchSource
from tieout.sources.web import Web
from tieout.values.data import Article
from tieout.values.errors import SourceError
from tieout.values.news import WebQuery

SEARXNG = Service("SearXNG", "TIEOUT_SEARXNG_URL", timeout=15)

_KEEP = timedelta(minutes=10)
_MOST_PAGES = 3
_RANGES = {"day": 0, "month": 27, "year": 364}


class Searxng:
    """Implements `WebEngine`."""

    name = SEARXNG.name

    def __init__(self, web: Web) -> None:
        self._web = web

    def search(self, query: WebQuery) -> list[Article]:
        """It takes no dates, so pages are read until enough of the results fall within them."""
        found: dict[str, Article] = {}
        for page in range(1, _MOST_PAGES + 1):
            try:
                new = {each.url: each for each in self._page(query, page) if each and each.url not in found}
            except SourceError:
                if page == 1:
                    raise
                break
            found |= new
            if not new or len(within(found.values(), query)) == query.limit:
                break
        return within(found.values(), query)

    def _page(self, query: WebQuery, page: int) -> list[Article | None]:
        now = self._web.now()
        params: dict[str, str | int] = {"q": plain_words(query.text), "format": "json", "pageno": page}
        params |= {"categories": query.topic, "language": query.language}
        covering = [name for name, days in _RANGES.items() if query.first and (now.date() - query.first).days <= days]
        params |= {"time_range": covering[0]} if covering else {}

        def read(body: bytes) -> list[Article | None]:
            rows = json.loads(body)["results"]
            return [
                article(row.get("title"), row.get("content"), row.get("url"), row.get("publishedDate"), now)
                for row in rows
            ]

        try:
            return self._web.client(SEARXNG).get("/search", params, read=read, keep=_KEEP)
        except RefusedError as error:
            if error.status != 403:
                raise
            raise SourceError("SearXNG refused to send JSON: add json to search.formats in its settings.yml.") from None


SOURCE = SearchSource(Searxng, place=20, needs=SEARXNG.setting)
