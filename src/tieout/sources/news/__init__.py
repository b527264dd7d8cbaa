"""Where articles come from. No page is crawled: the text is what a feed or a search service gives."""

from tieout.sources.news.feeds import GoogleNews
from tieout.sources.news.searxng import SEARXNG, Searxng
from tieout.sources.news.tavily import Tavily
from tieout.sources.web import Web
from tieout.values.news import WebEngine


def engines(web: Web) -> list[WebEngine]:
    """In the order in which they are tried."""
    own = [Searxng(web)] if web.settings.get(SEARXNG.setting, "").strip() else []
    return [Tavily(web), *own, GoogleNews(web)]
