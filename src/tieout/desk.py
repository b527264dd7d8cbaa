"""The public API, and the one place where settings become objects."""

import hashlib
import os
import threading
import uuid
from collections.abc import AsyncIterator, Callable, Generator, Iterable, Sequence
from dataclasses import asdict, dataclass
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, get_args

from platformdirs import user_data_path

from tieout.llm.settings import configured_models
from tieout.market.directory import Directory
from tieout.market.live import LivePrices
from tieout.market.names import NameIndex, same_name
from tieout.planner.planner import Planner, Proposal
from tieout.plans import dialects
from tieout.plans.executor import Executor
from tieout.plans.plan import Plan
from tieout.plans.tools import TOOLS
from tieout.sources.yahoo import YahooSource
from tieout.stores.files import FolderFiles
from tieout.stores.record import Record
from tieout.team import audit, history, teaching
from tieout.team.analyst import Analyst
from tieout.team.collector import DataCollector
from tieout.team.evidence import Evidence
from tieout.team.ledger import Agent
from tieout.team.policy import LocalPolicy
from tieout.team.run import Run
from tieout.team.visualizer import Visualizer
from tieout.values.answers import Answer, Explanation, Replay
from tieout.values.budget import Budget
from tieout.values.data import Article
from tieout.values.errors import InputError, NotPlannedError
from tieout.values.inputs import MAX_QUESTION as MAX_QUESTION
from tieout.values.inputs import checked_day, checked_question, checked_session, storable
from tieout.values.models import Model, Role, Sandbox
from tieout.values.protocols import PriceSource
from tieout.values.runs import Event, Lesson, Session, StoredRun

if TYPE_CHECKING:
    from tieout.importers.held import Holding
    from tieout.importers.report import ImportReport
    from tieout.planner.catalog import Catalog, CatalogPlanner
    from tieout.plans.afac.dialect import AfacDialect
    from tieout.team.panel.voters import Voter
    from tieout.tuning import Progress, Trained

SAMPLE = Path(__file__).with_name("sample")
SAMPLE_LAST_DAY = date(2023, 9, 21)

Day = date | str | None


@dataclass(frozen=True, slots=True)
class Turn:
    """A question of a session, and its answer."""

    question: str
    asked_at: datetime
    answer: Answer


@dataclass(frozen=True, slots=True)
class Draft:
    """A question's plan, and what the plan alone does not show."""

    plan: Plan
    notes: list[str]
    """What was assumed in reading the question, and any part of it that the plan leaves out."""


class Desk:
    """A research desk: a data folder, and the team that answers from it. Threads may share one.

    `home` is the data folder; by default `TIEOUT_HOME`, or the platform's. `offline` calls no data service.
    `sample` uses the packaged sample data in a record of its own, offline and as of its last day.
    `prices` replaces Yahoo Finance as the live source, and `now` the clock.
    `model` is True for the models that the settings name, False for none, or a `Model` for every role.
    `budget` limits what each answer may spend on them; by default, as the settings say.
    `thorough` puts each plan to a vote of that model, prompted in several ways, and of any tuned adapters.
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
    ) -> None:
        self._models = _models(model)
        self._budget = budget or (Budget.from_settings(os.environ) if self._models or thorough else Budget())
        self._thorough = thorough
        self._folder = folder = _data_folder(home)
        self.home = folder / "sample" if sample else folder
        self._sample = sample
        self._now = now or _local_now
        # The sample never goes into the user's database, wherever that is.
        url = None if sample else os.environ.get("TIEOUT_DATABASE_URL")
        self._record = Record(url or self.home / "record.db")
        self._files = FolderFiles(self.home / "charts")
        self._live = None
        if not (offline or sample):
            source = prices or YahooSource(self.home / "cache" / "yahoo", now=self._now)
            self._live = LivePrices(self._record, source, self._now)
        self._lock = threading.RLock()
        self._known: Directory | None = None
        self._names: tuple[str, NameIndex] | None = None
        self._panels: dict[Path, list[Voter]] = {}
        self._executor = Executor(TOOLS, self._directory, self._live)
        self._collector = DataCollector(self._planner, self._executor)
        if sample:
            self._load_sample()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._record.close()

    def models(self) -> dict[str, str]:
        """The name of each role's model. Empty if none is set."""
        return {role: model.name for role, model in self._models.items()}

    # Asking

    def ask(self, question: str, *, as_of: Day = None, session: str | None = None, chart: bool = False) -> Answer:
        """Answer a question. With the `session` of an earlier answer, it can be a follow-up; `chart` adds one."""
        return self._start(question, as_of, session, chart).finish()

    def events(
        self, question: str, *, as_of: Day = None, session: str | None = None, chart: bool = False
    ) -> Generator[Event, None, None]:
        """The run's events as they happen. The last is `final`, and holds the answer as JSON."""
        return self._start(question, as_of, session, chart).events()

    async def stream(
        self, question: str, *, as_of: Day = None, session: str | None = None, chart: bool = False
    ) -> AsyncIterator[Event]:
        """`events`, without blocking the event loop."""
        import asyncio
        from concurrent.futures import ThreadPoolExecutor

        # One thread, so that a cancelled stream is closed only after the step that it was in.
        worker, loop = ThreadPoolExecutor(1), asyncio.get_running_loop()
        events = None
        try:
            events = await loop.run_in_executor(
                worker, lambda: self.events(question, as_of=as_of, session=session, chart=chart)
            )
            while event := await loop.run_in_executor(worker, next, events, None):
                yield event
        finally:
            if events:
                worker.submit(events.close)
            worker.shutdown(wait=False)

    def answer(self, run_id: str) -> Answer:
        """The stored answer of an earlier run."""
        return _answer_of(self._stored(run_id))

    # Plans and their figures

    def plan(self, question: str, *, as_of: Day = None, session: str | None = None) -> Plan:
        """The plan for a question, not run. Raises NotPlannedError, with the reply, where there is none."""
        return self.draft(question, as_of=as_of, session=session).plan

    def draft(self, question: str, *, as_of: Day = None, session: str | None = None) -> Draft:
        """`plan`, with notes on how the question was read."""
        run = self._start(question, as_of, session)
        evidence = run.evidence
        if self._thorough:
            run.policy.survey(evidence, run.team)
        proposal = self._collector.propose(evidence.question, evidence)
        if proposal.plan is None:
            raise NotPlannedError(proposal.message, proposal.status)
        notes = [*evidence.notices, *(proposal.request.assumptions if proposal.request else ())]
        if proposal.left_out:
            notes.append(f'The plan does not answer "{proposal.left_out}".')
        return Draft(proposal.plan, notes)

    def run(self, plan: Plan | str | dict[str, Any], *, as_of: Day = None) -> Answer:
        """Check and run a plan, given as an object, as text, as JSON or in the AFAC format.

        `as_of` overrides the plan's own.
        """
        plan = self._checked(plan, as_of)
        run = self._start(teaching.UNASKED, as_of or plan.as_of, None)
        run.evidence.proposals[run.evidence.question] = Proposal("planned", plan=plan)
        return run.finish()

    def to_afac(self, plan: Plan) -> dict[str, Any]:
        """The plan in the AFAC format. Raises PlanError, naming the call, for one that the format cannot hold."""
        self._executor.check(plan)
        return self._afac(plan.as_of).print(plan)

    def catalog(self, folder: "str | Path | Catalog") -> "CatalogPlanner":
        """A planner over a catalog folder's APIs. The first call learns the catalog, and later ones find it cached."""
        from tieout.llm.local.embedders import configured_embedders
        from tieout.planner.catalog import Catalog, CatalogPlanner, read_catalog
        from tieout.team.panel.catalog import proposers

        own = folder if isinstance(folder, Catalog) else read_catalog(Path(folder).expanduser())
        return CatalogPlanner(
            own,
            self._folder / "cache" / "catalogs",
            proposers=proposers(self._voters(own), own, self._budget),
            embedders=configured_embedders(os.environ),
        )

    def explain(self, run_id: str, figure: str | None = None) -> Explanation:
        """Open a figure of an answer, by default its first, to its formula, its inputs and their rows."""
        return audit.explain(self._stored(run_id), figure, self._record)

    def replay(self, run_id: str) -> Replay:
        """Compute an answer's figures again from the data as it was held then."""
        return audit.replay(self._stored(run_id), self._record, self._executor)

    # Learning

    def teach(self, question: str, plan: Plan | str | dict[str, Any], *, as_of: Day = None) -> Lesson:
        """Keep an example. `as_of` is the day that the plan was written for; by default its own, or today."""
        plan = self._checked(plan, as_of)
        kept = plan.model_copy(update={"as_of": None}).model_dump(mode="json", exclude_defaults=True)
        lesson = Lesson(_new_id(), checked_question(question), kept, self._day(as_of or plan.as_of), self._now())
        self._record.lessons.add(lesson)
        return lesson

    def teach_run(self, run_id: str, *, question: str | None = None) -> Lesson:
        """Keep a run's plan as an example, under its own question or this one."""
        run = self._stored(run_id)
        plan = teaching.plan_of(run, self._history(run.session_id), is_reworded=question is not None)
        return self.teach(run.question if question is None else question, plan, as_of=run.as_of)

    def lessons(self) -> list[Lesson]:
        """What has been taught, the oldest first."""
        return self._record.lessons.all()

    def forget(self, lesson_id: str | None = None) -> Lesson:
        """Undo a lesson, by default the last, and return it."""
        if not (found := [each for each in self.lessons() if lesson_id in (None, each.id)]):
            raise InputError(f"There is no lesson {lesson_id!r}." if lesson_id else "Nothing has been taught.")
        self._record.lessons.remove(found[-1].id)
        return found[-1]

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
        from tieout import tuning
        from tieout.llm.local.lora import Recipe
        from tieout.planner.catalog import read_catalog
        from tieout.team.panel import sets

        own = read_catalog(Path(catalog).expanduser()) if catalog else None

        def pairs() -> Iterable[sets.Pair]:
            if own:
                return sets.of_catalog(self.catalog(own))
            # With no live search: the examples name companies that do not exist.
            planner = Planner(self._name_index(), self._directory())
            return sets.of_builtin(planner, self.lessons(), self._day(None))

        self._panels.clear()
        folder = tuning.folder_of(self._folder, own)
        return list(tuning.train(pairs, folder, base, variants, examples, Recipe(**recipe), progress))

    # Sessions

    def sessions(self) -> list[Session]:
        """The most recent first."""
        return self._record.runs.sessions()

    def session(self, session_id: str) -> list[Turn]:
        """Its turns, the oldest first."""
        return [Turn(run.question, run.asked_at, _answer_of(run)) for run in self._history(session_id)]

    def delete_session(self, session_id: str) -> None:
        """Remove its messages, runs and charts."""
        charts = [chart.path for run in self._history(session_id) for chart in run.charts]
        self._record.runs.delete(session_id)
        for path in charts:
            self._files.remove(path)

    # Data

    def import_files(self, *paths: str | Path, **options: Any) -> "ImportReport":
        """Read files and folders. The options are those of `tieout import`: kind, symbol, currency, dates,
        decimal and replace; `progress` is called with the files done, their total and the next path."""
        from tieout.importers.run import import_paths

        if self._sample:
            raise InputError("The sample desk takes no other data. Import into a desk without sample=True.")
        report = import_paths(self._record, paths, **options)
        self._planner()  # index the new names now, so that the next question does not wait for it
        return report

    def held(self, symbols: Iterable[str] = ()) -> "list[Holding]":
        """What is held of each instrument, with its date range."""
        from tieout.importers.held import held

        return held(self._record.market(), list(symbols))

    def export(self, folder: str | Path, symbols: Iterable[str] = (), *, overwrite: bool = False) -> list[Path]:
        """Write what is held as CSV files, and return their paths."""
        from tieout.importers.export import export

        return export(self._record.market(), Path(folder), list(symbols), overwrite=overwrite)

    def articles(self, words: str, limit: int = 20) -> list[Article]:
        """The articles held that have all these words."""
        from tieout.importers.held import search

        return search(self._record.market(), storable(words), limit)

    # Wiring

    def _directory(self) -> Directory:
        reader = self._record.market()
        with self._lock:
            if self._known is None or self._known.reader is not reader:
                self._known = Directory(reader)
            return self._known

    def _name_index(self) -> NameIndex:
        with self._lock:
            directory = self._directory()
            if self._names is None or self._names[0] != directory.stamp:
                self._names = directory.stamp, NameIndex.cached(directory, self.home / "cache" / "names.txt")
            return self._names[1]

    def _planner(self) -> Planner:
        with self._lock:
            return Planner(self._name_index(), self._directory(), self._search if self._live else None)

    def _checked(self, plan: Plan | str | dict[str, Any], as_of: Day) -> Plan:
        def from_afac(data: dict[str, Any]) -> Plan:
            return self._afac(as_of).read(data)

        if isinstance(plan, str):
            plan = dialects.read(plan, from_afac)
        elif not isinstance(plan, Plan):
            plan = dialects.from_data(plan, from_afac)
        self._executor.check(plan)
        return plan

    def _afac(self, as_of: Day) -> "AfacDialect":
        from tieout.plans.afac.dialect import AfacDialect

        return AfacDialect(self._directory(), self._day(as_of))

    def _day(self, as_of: Day) -> date:
        return checked_day(as_of) or (SAMPLE_LAST_DAY if self._sample else self._now().date())

    def _search(self, name: str) -> list[str]:
        """Yahoo's best match that really has this name or symbol."""
        found = self._live.search(name) if self._live else []
        return [each.symbol for each in found if same_name(name, each)][:1]

    def _start(self, question: str, as_of: Day, session: str | None, chart: bool = False) -> Run:
        today, day = self._now().date(), self._day(as_of)
        evidence = Evidence(_new_id(), checked_question(question), day, backdated=day < today, wants_chart=chart)
        runs = self._record.runs.history(checked_session(session)) if session is not None else []
        evidence.earlier, evidence.language = history.earlier_request(runs), history.language(evidence.question, runs)
        evidence.lessons = self._record.lessons.all()
        session, visualizer = session or _new_id(), Visualizer(self._files)
        if not (self._models or self._thorough):
            team: list[Agent] = [self._collector, Analyst(), visualizer]
            return Run(evidence, session, team, LocalPolicy(self._collector), self._record.runs)

        from tieout.team.model.staff import staff

        evidence.history = history.exchanges(runs, day)
        team, policy, writer = staff(
            self._models, self._budget, _sandbox, self._executor, self._collector, visualizer, self._voters(None)
        )
        return Run(evidence, session, team, policy, self._record.runs, writer)

    def _voters(self, catalog: "Catalog | None") -> "list[Voter]":
        """Kept, since an adapter takes seconds to load."""
        if not self._thorough:
            return []
        from tieout import tuning

        folder = tuning.folder_of(self._folder, catalog)
        with self._lock:
            if folder not in self._panels:
                self._panels[folder] = tuning.panel(folder, self._models.get("collector"))
            return self._panels[folder]

    def _stored(self, run_id: str) -> StoredRun:
        if run := self._record.runs.run(storable(run_id)):
            return run
        raise InputError(f"There is no run {run_id!r}{self._where_else()}.")

    def _history(self, session_id: str) -> list[StoredRun]:
        if runs := self._record.runs.history(storable(session_id)):
            return runs
        raise InputError(f"There is no session {session_id!r}{self._where_else()}.")

    def _where_else(self) -> str:
        return " on the sample desk" if self._sample else "; for one on the sample desk, add --sample"

    def _load_sample(self) -> None:
        """Import the packaged files on first use, and again when a release changes them."""
        files = sorted(SAMPLE.glob("*.csv*"))
        stamp = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
        marker = self.home / "loaded"
        if self._record.market().revision and marker.is_file() and marker.read_text("ascii") == stamp:
            return
        from tieout.importers.run import import_paths

        import_paths(self._record, files, replace=True)
        marker.write_text(stamp, "ascii")


def _data_folder(given: str | Path | None) -> Path:
    chosen = given or os.environ.get("TIEOUT_HOME") or user_data_path("tieout", appauthor=False)
    return Path(chosen).expanduser()


def _models(given: bool | Model) -> dict[Role, Model]:
    if isinstance(given, bool):
        return configured_models(os.environ) if given else {}
    if not hasattr(given, "stream"):
        raise InputError("`model` is True, False or a Model object. To name a model, set TIEOUT_MODEL.")
    return dict.fromkeys(get_args(Role), given)


def _sandbox() -> Sandbox | None:
    from tieout.sandbox.choose import trusted_sandbox

    return trusted_sandbox()


def _local_now() -> datetime:
    return datetime.now().astimezone()


def _new_id() -> str:
    return uuid.uuid4().hex[:12]


def _answer_of(run: StoredRun) -> Answer:
    """A run's JSON lacks the charts' data, which is stored beside it."""
    charts = [asdict(chart) for chart in run.charts]
    return Answer.model_validate(run.answer | {"charts": charts})
