"""Puts a run of `ingest` together."""

from tieout.jobs import following
from tieout.jobs.build import build
from tieout.news.tags import Tagger
from tieout.pipelines.calendars import CalendarJob
from tieout.pipelines.filings import FilingsJob
from tieout.pipelines.ingest import Ingest
from tieout.pipelines.news import Metered, NewsJob
from tieout.pipelines.relevance import Classifier, LocalClassifier, ModelClassifier
from tieout.pipelines.report import IngestReport, Progress
from tieout.pipelines.snapshots import SnapshotsJob
from tieout.sources.fed import fomc_calendar
from tieout.sources.news.feeds import Feeds
from tieout.sources.searches.tavily import Tavily
from tieout.sources.yahoo_companies import YahooCompanies
from tieout.values.calendars import FOMC
from tieout.values.errors import InputError
from tieout.wiring import Wiring


def ingest(parts: Wiring, what: str, max_credits: int, progress: Progress) -> IngestReport:
    web, live, gatherer = parts.web, parts.live, parts.gatherer
    if not (web and live and gatherer):
        raise InputError("Ingest calls outside services, so it cannot run offline or on the sample.")
    if max_credits < 0:
        raise InputError("The cap on credits cannot be negative.")
    report, record, today = IngestReport(), parts.shared, parts.now().date()
    followed = parts.directory().many(following.followed(parts))
    held = following.held(parts) if what in ("prices", "calendars", "all") else []
    priced = parts.directory().many(sorted({*(each.symbol for each in followed), *held}))

    def news() -> NewsJob:
        classifier: Classifier = LocalClassifier(Tagger(parts.name_index()).named)
        if model := parts.models.get("collector"):
            classifier = ModelClassifier(model, classifier, report.note)
        (tavily,) = (each for each in gatherer.engines if isinstance(each, Tavily))
        free = [each for each in gatherer.engines if each is not tavily]
        paid = Metered(tavily, max_credits, record.chores, today, report)
        return NewsJob(gatherer, Feeds(web), classifier, paid, free, record.chores, today, report, progress)

    def calendars() -> CalendarJob:
        read = [coming.day for each in record.calendars.all() if each.subject == FOMC for coming in each.coming]
        return CalendarJob(
            stocks=[each.symbol for each in priced if each.kind == "stock"],
            earnings=YahooCompanies(parts.yahoo, parts.now).calendar,
            meetings=lambda: fomc_calendar(web, today),
            last_meeting=max([*parts.seeds().fomc, *read]),
            keep=record.calendars.add,
            today=today,
            report=report,
            progress=progress,
        )

    told: set[tuple[str, int]] = set()

    def building(stage: str, done: int, total: int) -> None:
        if (tenth := (stage, 10 * done // max(total, 1))) not in told:
            told.add(tenth)
            progress(f"{stage}: {done:,} of {total:,}")

    Ingest(
        home=parts.home,
        watchlist=[each.symbol for each in priced],
        with_news=[each.symbol for each in followed if each.kind not in ("series", "fund")],
        news=news,
        series=live.update_series,
        prices=live.update_prices,
        calendars=calendars,
        build=lambda: build(parts, building),
        report=report,
        progress=progress,
        filings=FilingsJob(
            list(filter(live.filings.covers, followed)),
            lambda company, form, count: live.filings.fetch(company, [form], today, [], count),
            report,
            progress,
        ),
        snapshots=SnapshotsJob(followed, live.snapshots.fetch, report, progress),
        other_series=list(live.histories.served),
    ).run(what)
    return report
