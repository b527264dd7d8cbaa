"""The two tracks of news: feeds, whose relevant headlines are searched for, and a sweep of themes."""

import hashlib
import uuid
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Protocol

from tieout.languages import language_of
from tieout.news.copies import NEAR_DAYS, canonical_url, really_new
from tieout.news.gathering import Gathered, Gatherer
from tieout.pipelines.relevance import BATCH, Classifier
from tieout.pipelines.report import IngestReport, Progress, Step
from tieout.values.data import Article
from tieout.values.errors import NotSetUpError, SourceError
from tieout.values.news import FeedReader, WebEngine, WebQuery

_REMEMBERED = timedelta(60)
_FRESH = timedelta(7)
"""An older headline is kept, but is not worth a credit."""
_ENOUGH_TEXT = 600
_MOST_FAILURES = 3


class ChoreLog(Protocol):
    """What has been done, so that a later run need not pay for it again."""

    def done(self, kind: str, since: date = date.min) -> set[str]: ...

    def mark(self, kind: str, keys: Collection[str], day: date) -> None: ...

    def forget(self, before: date) -> None: ...


class Metered:
    """Implements `WebEngine`, over one that charges a credit a search. `cap` is for the day, over all its runs."""

    def __init__(self, engine: WebEngine, cap: int, log: ChoreLog, today: date, report: IngestReport) -> None:
        self.name = engine.name
        self._engine, self._cap, self._log, self._today, self._report = engine, cap, log, today, report
        self._failures = 0
        self.stopped_by: SourceError | None = None
        """Why the engine is not asked again in this run."""

    @property
    def left(self) -> int:
        return 0 if self.stopped_by else self._cap - len(self._log.done("credit", self._today))

    def search(self, query: WebQuery) -> list[Article]:
        # Counted first, so that a run that is killed cannot spend it twice. One that fails may still be charged.
        self._log.mark("credit", [uuid.uuid4().hex], self._today)
        self._report.credits += 1
        try:
            return self._engine.search(query)
        except SourceError as error:
            self._failures += 1
            if self._failures >= _MOST_FAILURES or isinstance(error, NotSetUpError):
                self.stopped_by = error
            raise


@dataclass(frozen=True, slots=True)
class NewsJob:
    gatherer: Gatherer
    feeds: FeedReader
    classifier: Classifier
    paid: Metered
    free: Sequence[WebEngine]
    log: ChoreLog
    today: date
    report: IngestReport
    progress: Progress

    def run(self, feeds: Sequence[str], themes: Sequence[str], symbols: Sequence[str]) -> None:
        self.log.forget(self.today - _REMEMBERED)
        headlines = [each for url in feeds for each in self._read(url)]
        self._sweep(themes)
        self._look_up(headlines)
        for symbol in symbols:
            self.progress(f"Fetching the news of {symbol}")
            self._record("tickers", symbol, self.gatherer.about(symbol))

    def _read(self, url: str) -> list[Article]:
        """Store a feed's relevant items, and return them."""
        self.progress(f"Reading {(name := _shown(url))}")
        try:
            items = self.feeds.read(url)
        except SourceError as error:
            self.report.steps.append(Step("feeds", name, failure=str(error)))
            return []
        judged = self.log.done("relevant") | self.log.done("irrelevant")
        new = [each for each in items if _key(each) not in judged]
        for start in range(0, len(new), BATCH):
            batch = new[start : start + BATCH]
            verdicts = dict(
                zip(map(_key, batch), self.classifier.relevant([each.title for each in batch]), strict=True)
            )
            for kind, wanted in (("relevant", True), ("irrelevant", False)):
                self.log.mark(kind, [key for key, verdict in verdicts.items() if verdict == wanted], self.today)
        relevant = self.log.done("relevant")
        kept = self.gatherer.keep([each for each in items if _key(each) in relevant], name)
        self._record("feeds", name, kept)
        return kept.found

    def _sweep(self, themes: Sequence[str]) -> None:
        """Half of the credits at most go on themes, since a free search can do those too."""
        swept, spared = self.log.done("theme", self.today), self.paid.left // 2
        for theme in (each for each in themes if each not in swept):
            self.progress(f"Searching for {theme}")
            engines = [self.paid, *self.free] if self.paid.left > spared else self.free
            query = WebQuery(theme, language_of(theme), first=self.today - timedelta(2))
            if self._record("themes", theme, self.gatherer.search(query, engines)):
                self.log.mark("theme", [theme], self.today)

    def _look_up(self, headlines: Sequence[Article]) -> None:
        """The newest first. A free search would only give the headline again."""
        searched = self.log.done("headline")
        bare = [each for each in really_new(headlines, ()) if len(each.text) < _ENOUGH_TEXT]
        due = [each for each in bare if _key(each) not in searched and self.today - (each.day or self.today) <= _FRESH]
        due.sort(key=lambda each: each.day or self.today, reverse=True)
        while due and self.paid.left > 0:
            self.progress(f"Searching for {(headline := due[0]).title}")
            first = (headline.day or self.today) - timedelta(NEAR_DAYS)
            query = WebQuery(headline.title, language_of(headline.title), first=first, limit=3)
            gathered = self.gatherer.search(query, [self.paid])
            if self.paid.stopped_by:
                break
            if self._record("headlines", due.pop(0).title, gathered):
                self.log.mark("headline", [_key(headline)], self.today)
        if due:
            self._leave(due)

    def _leave(self, headlines: Sequence[Article]) -> None:
        """The end of the day's credits, or of what Tavily gives without a key, is no failure. An outage is."""
        error = self.paid.stopped_by
        if error and not isinstance(error, NotSetUpError):
            self.report.steps += [Step("headlines", each.title, failure=str(error)) for each in headlines]
        else:
            left = f"Headlines kept without their text, as Tavily could not be asked more: {len(headlines)}."
            self.report.note(f"{left} {error}" if error else left)

    def _record(self, part: str, name: str, gathered: Gathered) -> bool:
        """Whether a service answered."""
        problems = " ".join(gathered.problems)
        self.report.steps.append(Step(part, name, gathered.added, "" if gathered.source else problems))
        if gathered.source and problems:
            self.report.note(f"{problems} {gathered.source} was used instead.")
        return bool(gathered.source)


def _key(article: Article) -> str:
    return hashlib.sha256(f"{canonical_url(article.url)} {article.title}".encode()).hexdigest()[:24]


def _shown(url: str) -> str:
    """A private feed's address may hold a password or a token, and cron mails what is printed."""
    address = url.partition("://")[2].partition("?")[0]
    host, slash, path = address.partition("/")
    return host.rpartition("@")[2] + slash + path
