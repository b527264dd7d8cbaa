"""A stored run as a page shows it."""

from tieout.jobs.suggestions import trial
from tieout.languages import Language
from tieout.market.view import View
from tieout.plans import dialects
from tieout.plans.executor import Outcome
from tieout.plans.plan import Plan
from tieout.plans.tools.base import named_symbols
from tieout.team import audit
from tieout.team.archive import answer_of
from tieout.team.audit.keeping import entries
from tieout.team.language import translator
from tieout.team.report import diagram as drawing
from tieout.team.report.choosing import choices
from tieout.team.report.citing import cited, used_facts
from tieout.team.report.linking import linked
from tieout.team.teaching import UNASKED
from tieout.values.errors import PlanError, TieoutError
from tieout.values.reports import Choice, Diagram, Report
from tieout.values.runs import StoredRun
from tieout.wiring import Wiring


def report(parts: Wiring, run_id: str) -> Report:
    run = parts.archive.run(run_id)
    return Report(
        question="" if run.question == UNASKED else run.question,
        asked_at=run.asked_at,
        seconds=run.seconds,
        language=audit.language_of_run(run),
        answer=answer_of(run),
        linked=linked(run),
        cited=cited(run),
        choices=_choices(parts, run) if run.status == "clarify" else [],
        diagram=_diagram_of(parts, run),
        facts=used_facts(run),
        steps=[event.data for event in run.events[:-1] if event.tag == "SYSTEM"],
    )


def diagram(parts: Wiring, plan: Plan, language: Language) -> Diagram:
    """With the values that the data held gives. Nothing is fetched."""
    day, directory = parts.day(plan.as_of), parts.directory()
    outcome = parts.executor.compute(plan, View(directory, day, backdated=day < parts.now().date()))
    named = directory.many(symbol for call in plan.calls for symbol in named_symbols(call.args))
    return drawing.diagram(outcome, entries(outcome), translator(language, named))


def _choices(parts: Wiring, run: StoredRun) -> list[Choice]:
    session = parts.archive.history(run.session_id)
    turn = [each.id for each in session].index(run.id)
    try:
        return choices(session[: turn + 1], trial(parts, audit.language_of_run(run), run.as_of))
    except TieoutError:  # such as a search for a name that fails; the question back stands without them
        return []


def _diagram_of(parts: Wiring, run: StoredRun) -> Diagram | None:
    """With the values that the run found, and its as-of date, which a model's plan lacks and a rerun needs."""
    if "plan" not in run.evidence:
        return None
    directory = parts.directory()
    try:
        plan = dialects.from_data(run.evidence["plan"]).model_copy(update={"as_of": run.as_of})
        parts.executor.check(plan)
    except PlanError:  # stored by another release; the answer stands without it
        return None
    words = audit.translator_of(run, directory, audit.language_of_run(run))
    return drawing.diagram(Outcome(plan, View(directory, run.as_of, backdated=True)), run.evidence["figures"], words)
