"""Checking one watch. Its runs are stored only if it has something to report."""

from dataclasses import dataclass, field
from datetime import date

from tieout.jobs.asking import start, start_plan
from tieout.languages import language_of
from tieout.plans.executor import Outcome
from tieout.team.markdown import plain
from tieout.team.run import Run
from tieout.values.answers import Answer
from tieout.values.errors import InputError
from tieout.values.runs import StoredRun
from tieout.values.watches import Change, Item, Told, Watch
from tieout.watches.changes import compared
from tieout.watches.conditions import Condition, read_condition
from tieout.wiring import Wiring, new_id

_ANSWERED = ("answered", "partial")


@dataclass(slots=True)
class Trial:
    """Implements `RunSaver`: the runs of one session, held back until it is known whether they are wanted."""

    parts: Wiring
    day: date
    session_id: str = field(default_factory=new_id)
    runs: list[StoredRun] = field(default_factory=list)

    def save(self, run: StoredRun) -> None:
        self.runs.append(run)

    def _finish(self, run: Run) -> Answer:
        run.store, run.memory, run.session_id = self, None, self.session_id
        return run.finish()

    def ask(self, question: str) -> Answer:
        return self._finish(start(self.parts, question, self.day, None))

    def test(self, condition: Condition, text: str) -> tuple[Answer, Outcome]:
        run = start_plan(self.parts, condition.plan, self.day, None)
        run.evidence.language = language_of(text)
        answer = self._finish(run)
        assert run.evidence.outcome
        return answer, run.evidence.outcome

    def keep(self, title: str) -> None:
        for run in self.runs:
            self.parts.record.runs.save(run)
        if self.runs:
            self.parts.record.runs.rename(self.session_id, " ".join(title.split())[:200])

    def drop(self) -> None:
        for chart in (chart for run in self.runs for chart in run.charts):
            self.parts.files.remove(chart.path)


def check(parts: Wiring, watch: Watch, told: Told, day: date) -> tuple[Item | None, Watch, Told]:
    """What to report, if anything, and the watch and what it has told after that."""
    trial = Trial(parts, day)
    try:
        found, told, trouble = (_condition if watch.when else _question)(trial, watch, told)
    except InputError as error:
        found, trouble = None, _Trouble("unread", plain(str(error)))
    is_reported = found is not None
    if trouble and not found and trouble.key != told.trouble:
        found = _Found("problem", trouble.markdown)
    told = told.model_copy(update={"trouble": trouble.key if trouble else ""})
    state = {"problem": trouble.markdown if trouble else "", "reported_on": day if is_reported else watch.reported_on}
    watch = watch.model_copy(update=state)
    if found is None:
        trial.drop()
        return None, watch, told
    trial.keep(watch.title)
    about = {"watch_id": watch.id, "title": watch.title, "language": language_of(watch.question or watch.when)}
    kept = {"session_id": trial.session_id if trial.runs else None, "is_partial": is_reported and trouble is not None}
    return Item.model_validate(vars(found) | about | kept), watch, told


@dataclass
class _Found:
    kind: str
    markdown: str
    changes: list[Change] = field(default_factory=list)
    articles: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class _Trouble:
    key: str
    """The same for as long as the trouble lasts, though its words name each day."""
    markdown: str


def _condition(trial: Trial, watch: Watch, told: Told) -> tuple[_Found | None, Told, _Trouble | None]:
    condition = read_condition(watch.when, trial.parts.planner(), trial.day).from_side(watch.side)
    answer, outcome = trial.test(condition, watch.when)
    # Silence has to mean "not met", so stale or missing data is said, once.
    trouble = None if answer.status == "answered" else _Trouble(answer.status, answer.markdown)
    met = condition.met(outcome)
    # A figure that is missing today has not stopped passing.
    seen = {figure.subject for _, figure, _ in condition.pairs(outcome)}
    unseen = [key for key in told.met if key.partition(" ")[0] not in seen]
    new = {id for key, id in met.items() if key not in told.met}
    told = told.model_copy(update={"met": [*met, *unseen]})
    if not new:
        return None, told, trouble
    changes = [Change(label=each.label, text=each.text) for each in answer.results if each.id in new]
    markdown = (
        f"{answer.markdown}\n\n---\n\n{trial.ask(watch.question).markdown}" if watch.question else answer.markdown
    )
    return _Found("met", markdown, changes), told, trouble


def _question(trial: Trial, watch: Watch, told: Told) -> tuple[_Found | None, Told, _Trouble | None]:
    answer = trial.ask(watch.question)
    if answer.status not in _ANSWERED:
        return None, told, _Trouble(answer.status, answer.markdown)
    found = [each for event in trial.runs[-1].events if event.tag == "URLS" for each in event.data["articles"]]
    changes, articles, now = compared(answer, found, told)
    if told.figures is not None and not (changes or articles):
        return None, now, _Trouble(answer.status, answer.markdown) if answer.status == "partial" else None
    trouble = _Trouble(answer.status, "") if answer.status == "partial" else None  # the answer itself says it
    return _Found("first" if told.figures is None else "changed", answer.markdown, changes, articles), now, trouble
