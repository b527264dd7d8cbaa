"""The public API."""

from collections.abc import AsyncIterator, Callable, Generator, Iterable, Mapping, Sequence
from contextlib import aclosing
from copy import copy
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

from tieout.importers.sample import SAMPLE as SAMPLE
from tieout.importers.sample import SAMPLE_LAST_DAY as SAMPLE_LAST_DAY
from tieout.jobs import watchlist
from tieout.jobs.asking import start, start_plan
from tieout.jobs.draft import Draft as Draft
from tieout.jobs.draft import draft
from tieout.jobs.search import find
from tieout.languages import Language
from tieout.plans.plan import Plan
from tieout.team import audit, teaching
from tieout.team.archive import answer_of
from tieout.values.answers import Answer, Explanation, Replay
from tieout.values.budget import DAILY_CREDITS, Budget
from tieout.values.data import Article
from tieout.values.errors import InputError
from tieout.values.graph import Fact, Template
from tieout.values.inputs import MAX_QUESTION as MAX_QUESTION
from tieout.values.inputs import checked_search, storable
from tieout.values.instruments import Instrument
from tieout.values.models import Model
from tieout.values.protocols import PriceSource
from tieout.values.runs import Event, Lesson, Session
from tieout.values.search import BuildProgress, Built, Found, Ranking
from tieout.values.users import OWNER, checked_user
from tieout.wiring import Day, Wiring, new_id

if TYPE_CHECKING:
    from tieout.importers.held import Holding
    from tieout.importers.report import ImportReport
    from tieout.jobs.portfolio import Portfolio
    from tieout.jobs.watches import Watches
    from tieout.pipelines.report import IngestReport
    from tieout.planner.catalog import Catalog, CatalogPlanner
    from tieout.tuning import Progress, Trained
    from tieout.values.reports import Choice, Diagram, Report


@dataclass(frozen=True, slots=True)
class Turn:
    """A question of a session, and its answer."""

    question: str
    asked_at: datetime
    answer: Answer


class Desk:
    """A research desk: a data folder, and the team that answers from it. Threads may share one.

    `home` is the data folder; by default `TIEOUT_HOME`, or the platform's. `offline` calls no data service.
    `sample` uses the packaged sample data in a record of its own, offline and as of its last day.
    `prices` replaces Yahoo Finance as the live source, and `now` the clock.
    `model` is True for the models that the settings name, False for none, or a `Model` for every role.
    `budget` limits what each answer may spend on them; by default, as the settings say.
    `thorough` puts each plan to a vote of that model, prompted in several ways, and of any tuned adapters.
    `catalog` is a folder of examples, whose planner takes the Chinese questions that the built-in one cannot read.
    `graph` is False to answer and to build without the knowledge graph.
    """

    def __init__(
        self,
        home: str | Path | None = None,
        *,
        offline: bool = False,
        sample: bool = False,
        prices: PriceSource | None = None,
        now: Callable[[], datetime] | None = None,
        model: bool | Model = True,
        budget: Budget | None = None,
        thorough: bool = False,
        catalog: str | Path | None = None,
        graph: bool = True,
    ) -> None:
        self._parts = Wiring(home, offline, sample, prices, now, model, budget, thorough, catalog, graph=graph)
        self.home = self._parts.home

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._parts.close()

    def models(self) -> dict[str, str]:
        """The name of each role's model. Empty if none is set."""
        return {role: model.name for role, model in self._parts.models.items()}

    def for_user(self, name: str) -> "Desk":
        """The desk as a user of the server has it: its data, with their own sessions, lessons and imports."""
        from tieout.user_wiring import UserWiring

        owner, other = self._owners("act for a user"), copy(self)
        if (name := checked_user(name)) == OWNER:
            return self
        other._parts = UserWiring(owner, name)
        return other

    def _owners(self, job: str) -> Wiring:
        if self._parts.user != OWNER:
            raise InputError(f"Only the desk's owner can {job}.")
        return self._parts

    # Asking

    def ask(self, question: str, *, as_of: Day = None, session: str | None = None, chart: bool = False) -> Answer:
        """Answer a question. With the `session` of an earlier answer, it can be a follow-up; `chart` adds one."""
        return start(self._parts, question, as_of, session, chart).finish()

    def events(
        self, question: str, *, as_of: Day = None, session: str | None = None, chart: bool = False
    ) -> Generator[Event, None, None]:
        """The run's events as they happen. The last is `final`, and holds the answer as JSON."""
        return start(self._parts, question, as_of, session, chart).events()

    async def stream(
        self, question: str, *, as_of: Day = None, session: str | None = None, chart: bool = False
    ) -> AsyncIterator[Event]:
        """`events`, without blocking the event loop."""
        from tieout.team.streaming import from_a_thread

        events_of = partial(self.events, question, as_of=as_of, session=session, chart=chart)
        async with aclosing(from_a_thread(events_of)) as events:
            async for event in events:
                yield event

    def research(self, company: str, *, as_of: Day = None, language: Language | None = None) -> Answer:
        """A research note on a company, by name or symbol. It is stored and exported like any answer."""
        from tieout.jobs.research import question_for

        return self.ask(question_for(company, language), as_of=as_of)

    def answer(self, run_id: str) -> Answer:
        """The stored answer of an earlier run."""
        return answer_of(self._parts.archive.run(run_id))

    def report(self, run_id: str) -> "Report":
        """The stored answer with all that a page shows: linked figures, passages, the plan and the graph's facts."""
        from tieout.jobs.report import report

        return report(self._parts, run_id)

    def export_answer(self, run_id: str, format: Literal["md", "html", "xlsx"]) -> bytes:
        """A stored answer as a Markdown file, a self-contained page, or a workbook with live formulas."""
        from tieout.jobs.export import export_answer

        return export_answer(self._parts, run_id, format)

    def suggestions(self, *, language: Language = "en", as_of: Day = None) -> "list[Choice]":
        """Questions to try, which suit the data held."""
        from tieout.jobs.suggestions import suggestions

        return suggestions(self._parts, language, as_of)

    # Plans and their figures

    def plan(self, question: str, *, as_of: Day = None, session: str | None = None) -> Plan:
        """The plan for a question, not run. Raises NotPlannedError, with the reply, where there is none."""
        return self.draft(question, as_of=as_of, session=session).plan

    def draft(self, question: str, *, as_of: Day = None, session: str | None = None) -> Draft:
        """`plan`, with notes on how the question was read."""
        return draft(self._parts, question, as_of, session)

    def run(self, plan: Plan | str | dict[str, Any], *, as_of: Day = None, session: str | None = None) -> Answer:
        """Check and run a plan, given as an object, as text, as JSON or in the AFAC format.

        `as_of` overrides the plan's own. With a `session`, the answer is its next turn.
        """
        return start_plan(self._parts, plan, as_of, session).finish()

    def diagram(self, plan: Plan | str | dict[str, Any], *, language: Language = "en") -> "Diagram":
        """Check a plan, and list its calls and the inputs that `edit` can change."""
        from tieout.jobs.report import diagram

        return diagram(self._parts, self._parts.checked(plan, None), language)

    def edit(self, plan: Plan | str | dict[str, Any], changes: Mapping[str, str]) -> Plan:
        """The plan with new values, as they would be typed, for some of its diagram's inputs."""
        from tieout.jobs.editing import edit

        return edit(self._parts, self._parts.checked(plan, None), changes)

    def to_afac(self, plan: Plan) -> dict[str, Any]:
        """The plan in the AFAC format. Raises PlanError, naming the call, for one that the format cannot hold."""
        self._parts.executor.check(plan)
        return self._parts.afac(plan.as_of).print(plan)

    def catalog(self, folder: "str | Path | Catalog") -> "CatalogPlanner":
        """A planner over a catalog folder's APIs. The first call learns the catalog, and later ones find it cached."""
        return self._parts.catalog(folder)

    def explain(self, run_id: str, figure: str | None = None, *, language: Language = "en") -> Explanation:
        """Open a figure of an answer, by default its first, to its formula, its inputs and their rows."""
        return audit.explain(self._parts.archive.run(run_id), figure, self._parts.record, language)

    def replay(self, run_id: str) -> Replay:
        """Compute an answer's figures again from the data as it was held then."""
        return audit.replay(self._parts.archive.run(run_id), self._parts.record, self._parts.executor)

    # Learning

    def teach(self, question: str, plan: Plan | str | dict[str, Any], *, as_of: Day = None) -> Lesson:
        """Keep an example. `as_of` is the day that the plan was written for; by default its own, or today."""
        question, plan = teaching.checked_words(question), self._parts.checked(plan, as_of)
        day = self._parts.day(as_of or plan.as_of)
        lesson = Lesson(new_id(), question, teaching.undated(plan), day, self._parts.now())
        self._parts.record.lessons.add(lesson)
        return lesson

    def teach_run(self, run_id: str, *, question: str | None = None) -> Lesson:
        """Keep a run's plan as an example, under its own question or this one."""
        run = self._parts.archive.run(run_id)
        plan = teaching.plan_of(run, self._parts.archive.history(run.session_id), is_reworded=question is not None)
        return self.teach(run.question if question is None else question, plan, as_of=run.as_of)

    def lessons(self) -> list[Lesson]:
        """What has been taught, the oldest first."""
        return self._parts.record.lessons.all()

    def forget(self, lesson_id: str | None = None) -> Lesson:
        """Undo a lesson, by default the last, and return it."""
        lesson = teaching.last_of(self.lessons(), lesson_id)
        self._parts.record.lessons.remove(lesson.id)
        return lesson

    def train(
        self,
        base: str | None,
        *,
        catalog: str | Path | None = None,
        variants: Sequence[str] = (),
        examples: int | None = None,
        progress: "Progress | None" = None,
        **recipe: Any,
    ) -> "list[Trained]":
        """Write training sets and, with a `base` model, tune adapters. The options are those of `tieout train`."""
        from tieout.jobs.train import train

        return train(self._owners("train"), base, catalog, variants, examples, progress, recipe)

    # Sessions

    def sessions(self, search: str = "", *, limit: int | None = None, offset: int = 0) -> list[Session]:
        """The most recent first, of those that have each word of `search` in their title or in a message."""
        return self._parts.record.runs.sessions(checked_search(search), limit, offset)

    def rename_session(self, session_id: str, title: str) -> None:
        self._parts.archive.rename(session_id, title)

    def session(self, session_id: str) -> list[Turn]:
        """Its turns, the oldest first."""
        return [Turn(run.question, run.asked_at, answer_of(run)) for run in self._parts.archive.history(session_id)]

    def delete_session(self, session_id: str) -> None:
        """Remove its messages, runs and charts."""
        self._parts.archive.delete(session_id)

    # Data

    def import_files(self, *paths: str | Path, **options: Any) -> "ImportReport":
        """Read files and folders. The options are those of `tieout import`: kind, symbol, currency, dates,
        decimal, day, replace, account, mapping and preview.
        `progress` is called with the files done, their total and the next path."""
        from tieout.importers.run import import_paths

        if self._parts.sample:
            raise InputError("The sample desk takes no other data. Import into a desk without sample=True.")
        record = self._parts.record
        report = import_paths(record, paths, settings=record.settings, today=self._parts.now().date(), **options)
        if not report.preview:
            self._parts.name_index()  # now, so that the next question does not wait for it
        return report

    @property
    def portfolio(self) -> "Portfolio":
        """The user's own transactions and holdings: list, type in, undo and export them."""
        from tieout.jobs.portfolio import Portfolio

        return Portfolio(self._parts)

    def held(self, symbols: Iterable[str] = ()) -> "list[Holding]":
        """What is held of each instrument, with its date range."""
        from tieout.importers.held import held

        return held(self._parts.record.market(), list(symbols))

    def export(self, folder: str | Path, symbols: Iterable[str] = (), *, overwrite: bool = False) -> list[Path]:
        """Write what is held as CSV files, and return their paths."""
        from tieout.importers.export import export

        return export(self._parts.record.market(), Path(folder), list(symbols), overwrite=overwrite)

    def articles(self, words: str, limit: int = 20) -> list[Article]:
        """The articles held that have all these words."""
        from tieout.importers.held import search

        return search(self._parts.record.market(), storable(words), limit)

    def search(self, text: str, *, as_of: Day = None, limit: int = 10, ranking: Ranking = "fused") -> Found:
        """The passages that best match some words or a question, one for each story, of those public by `as_of`."""
        return find(self._parts, text, as_of, limit, ranking)

    def facts(
        self, entity: str, template: Template | None = None, *, to: str = "", since: Day = None, as_of: Day = None
    ) -> list[Fact]:
        """What the graph knew of something by `as_of`, the latest first. With `to`, what links the two."""
        from tieout.jobs.facts import facts

        return facts(self._parts, entity, template, to, since, as_of)

    def build(
        self,
        *,
        progress: BuildProgress | None = None,
        vectors: bool = True,
        model_calls: int = 0,
        model_usd: float = 1,
        rebuild: bool = False,
    ) -> Built:
        """Bring the search and the graph up to date. Unless offline, the first build downloads the embedder.

        `progress` is called with what is being done, how much of it is done, and how much there is. Without `vectors`
        only the words are indexed. With `model_calls` a model reads articles for facts too, for at most `model_usd`.
        `rebuild` makes every index again from the record, whatever state it is in.
        """
        from tieout.jobs.build import build

        return build(
            self._owners("build"),
            progress,
            vectors=vectors,
            model_calls=model_calls,
            model_usd=model_usd,
            rebuild=rebuild,
        )

    # Keeping up to date

    @property
    def watches(self) -> "Watches":
        """Saved questions and conditions, and the briefings on them."""
        from tieout.jobs.watches import Watches

        return Watches(self._parts)

    def ingest(
        self, what: str = "all", *, max_credits: int = DAILY_CREDITS, progress: Callable[[str], None] | None = None
    ) -> "IngestReport":
        """Fetch `news`, `series`, `prices`, `calendars`, `filings`, `snapshots` or `all`, then build.

        The report names a source that fails. `max_credits` caps the day's Tavily searches.
        Raises TieoutError if another ingest is running.
        """
        from tieout.jobs.ingest import ingest

        return ingest(self._owners("ingest"), what, max_credits, progress or (lambda text: None))

    def follow(self, *names: str) -> list[Instrument]:
        """Add instruments to the watchlist, by name or symbol, and return the watchlist."""
        return watchlist.follow(self._parts, names)

    def unfollow(self, *names: str) -> list[Instrument]:
        """Take instruments off the watchlist, and return the watchlist. Their prices stay."""
        return watchlist.unfollow(self._parts, names)


def parts_of(desk: Desk) -> Wiring:
    """For tieout's own server, which starts and cancels runs. Unlike `Desk`, it may change with any release."""
    return desk._parts
