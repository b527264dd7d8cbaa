"""One run of `ingest`: the parts that were asked for, each going on whatever the others meet, and then the build."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from tieout.live.updates import Updated
from tieout.pipelines import lists
from tieout.pipelines.calendars import CalendarJob
from tieout.pipelines.filings import FilingsJob
from tieout.pipelines.news import NewsJob
from tieout.pipelines.report import IngestReport, Progress, Step
from tieout.pipelines.snapshots import SnapshotsJob
from tieout.values.errors import AlreadyRunningError, GraphError, InputError, SeriesError, StoreError, TieoutError
from tieout.values.orders import INGEST_PARTS
from tieout.values.search import Built

_AT_ONCE = 8

Updater = Callable[[Sequence[str]], Sequence[Updated]]


@dataclass(frozen=True, slots=True)
class Ingest:
    home: Path
    watchlist: Sequence[str]
    with_news: Sequence[str]
    """Those of the watchlist that Yahoo has news of."""
    news: Callable[[], NewsJob]
    series: Updater
    prices: Updater
    calendars: Callable[[], CalendarJob]
    build: Callable[[], Built]
    report: IngestReport
    progress: Progress
    filings: FilingsJob
    snapshots: SnapshotsJob
    other_series: Sequence[str]
    """Fetched beside those of the user's list."""

    def run(self, what: str) -> None:
        if what not in (*INGEST_PARTS, "all"):
            raise InputError(f"Ingest takes {', '.join(INGEST_PARTS)} or all, not {what!r}.")
        parts = INGEST_PARTS if what == "all" else (what,)
        with _alone(self.home / "ingest.lock"):
            # Read first, so that a slip in one list is refused before anything is fetched.
            feeds, themes = (lists.feeds(self.home), lists.themes(self.home)) if "news" in parts else ((), ())
            series = list(dict.fromkeys([*lists.series(self.home), *self.other_series])) if "series" in parts else []
            calendars = self.calendars() if "calendars" in parts else None
            if "news" in parts:
                self.news().run(feeds, themes, self.with_news)
            self._update("series", series, self.series)
            if "prices" in parts:
                self._update("prices", self.watchlist, self.prices)
                if not self.watchlist:
                    self.report.note("The watchlist is empty, so no prices were fetched: see `tieout follow`.")
            if calendars:
                calendars.run()
            if "filings" in parts:
                self.filings.run(is_asked_for=what == "filings")
            if "snapshots" in parts:
                self.snapshots.run()
            self._build()

    def _update(self, part: str, symbols: Sequence[str], update: Updater) -> None:
        for start in range(0, len(symbols), _AT_ONCE):
            self.progress(f"Fetching {', '.join(some := symbols[start : start + _AT_ONCE])}")
            self.report.steps += [
                Step(part, each.symbol, each.added, each.problem, each.revised) for each in update(some)
            ]

    def _build(self) -> None:
        self.progress("Building the search")
        try:
            built = self.build()
        except TieoutError as error:
            stores: dict[type, str] = {GraphError: "the graph", SeriesError: "the series' server"}
            self.report.steps.append(Step("build", stores.get(type(error), "the search"), failure=str(error)))
        else:
            self.report.steps.append(Step("build", "the search", built.embedded))
            if built.note:
                self.report.note(built.note)


@contextmanager
def _alone(path: Path) -> Iterator[None]:
    """The system frees the lock when its process ends, however it ends."""
    try:
        held = FileLock(path).acquire(blocking=False)
    except Timeout:
        raise AlreadyRunningError("Another ingest is running in this data folder.") from None
    except OSError as error:
        raise StoreError(f"{path} cannot be used: {error.strerror}.") from None
    with held:
        yield
