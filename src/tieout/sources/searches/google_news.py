"""Google News, whose search answers with a feed."""

from dataclasses import replace
from datetime import timedelta

from tieout.languages import about
from tieout.sources.news.feeds import read_feed
from tieout.sources.news.items import plain_words, within
from tieout.sources.policy import Service
from tieout.sources.searches import SearchSource
from tieout.sources.web import Web
from tieout.values.data import Article
from tieout.values.news import WebQuery

GOOGLE_NEWS = Service("Google News", "TIEOUT_GOOGLE_NEWS_URL", "https://news.google.com", per_second=1)

_KEEP = timedelta(minutes=10)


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
        found = client.get("/rss/search", params, read=lambda body: read_feed(body, self._web.now()), keep=_KEEP)
        # The description only repeats the title, which ends with the publisher.
        return within(
            (replace(each, title=each.title.removesuffix(f" - {each.publisher}"), text="") for each in found), query
        )


SOURCE = SearchSource(GoogleNews, place=30)
