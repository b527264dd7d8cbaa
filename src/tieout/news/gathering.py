"""Brings articles from the web into the record, each story once."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta

from tieout.news.copies import NEAR_DAYS, canonical_url, really_new
from tieout.values.data import Article, Load, Origin
from tieout.values.errors import SourceError
from tieout.values.news import TickerNews, WebEngine, WebQuery
from tieout.values.protocols import MarketStore

_MOST_COMPARED = 20_000


@dataclass(slots=True)
class Gathered:
    found: list[Article] = field(default_factory=list)
    added: int = 0
    """How many of them were new to the record."""
    source: str = ""
    """The service that answered. Empty if none did."""
    problems: list[str] = field(default_factory=list)
    """Why each service that was tried before it failed."""


class Gatherer:
    """`engines` are tried in order. Threads may share one."""

    def __init__(self, store: MarketStore, engines: Sequence[WebEngine], tickers: TickerNews | None) -> None:
        self.engines = engines
        self._store, self._tickers = store, tickers
        self._lock = threading.Lock()

    def search(self, query: WebQuery, engines: Sequence[WebEngine] | None = None) -> Gathered:
        problems = []
        for engine in self.engines if engines is None else engines:
            try:
                found = engine.search(query)
            except SourceError as error:
                problems.append(str(error))
            else:
                return self.keep(found, engine.name, problems)
        return Gathered(problems=problems)

    def about(self, symbol: str) -> Gathered:
        try:
            return self.keep(self._tickers.news(symbol), "Yahoo Finance") if self._tickers else Gathered()
        except SourceError as error:
            return Gathered(problems=[str(error)])

    def keep(self, articles: Sequence[Article], source: str, problems: Sequence[str] = ()) -> Gathered:
        found = [replace(each, url=canonical_url(each.url)) for each in articles]
        with self._lock:
            if new := really_new(found, self._held_near(found)):
                self._store.write(Load(Origin(source), articles=new))
        return Gathered(found, len(new), source, list(problems))

    def _held_near(self, articles: Sequence[Article]) -> list[Article]:
        """Those that one of these could be a copy of."""
        market, near, held = self._store.market(), timedelta(NEAR_DAYS), list[Article]()
        days = sorted({each.day for each in articles if each.day})
        starts = [day for at, day in enumerate(days) if not at or day - days[at - 1] > 2 * near]
        ends = [day for at, day in enumerate(days, 1) if at == len(days) or days[at] - day > 2 * near]
        for start, end in zip(starts, ends, strict=True):
            held += market.articles([], first=start - near, last=end + near, undated=False, limit=_MOST_COMPARED)
        # A page's date moves when it is updated, and some have none.
        return held + market.articles_at([each.url for each in articles])
