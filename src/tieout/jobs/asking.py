"""Starts a run: what it knows of its session, and the team that carries it out."""

from collections.abc import Callable
from typing import Any

from tieout.planner.planner import Proposal
from tieout.plans.plan import Plan
from tieout.team import history, privacy
from tieout.team.agents import Means, specialists
from tieout.team.evidence import Evidence
from tieout.team.policy import LocalPolicy
from tieout.team.remembering import history_of
from tieout.team.run import Run
from tieout.team.teaching import UNASKED
from tieout.values.inputs import checked_question, checked_session
from tieout.values.models import Model, Sandbox
from tieout.values.runs import StoredRun
from tieout.values.transactions import CONSENT
from tieout.wiring import Day, Wiring, new_id


def start(
    parts: Wiring,
    question: str,
    as_of: Day,
    session: str | None,
    chart: bool = False,
    run_id: str = "",
    wrap: Callable[[Model], Model] = lambda model: model,
) -> Run:
    evidence, runs = _evidence(parts, question, as_of, session, run_id)
    evidence.wants_chart = chart
    if not (parts.models or parts.thorough):
        return _local_run(parts, evidence, session)

    from tieout.team.model.staff import staff

    is_hosted = any(map(privacy.is_hosted, parts.models.values()))
    evidence.may_share_holdings = not is_hosted or parts.record.settings.get(CONSENT) is True
    shown = runs if evidence.may_share_holdings else privacy.public(runs)
    evidence.recalls_holdings = any(map(privacy.tells_of_holdings, shown[-history.MOST_TURNS :]))
    evidence.history = history.exchanges(shown, evidence.as_of)
    models, means = {role: wrap(model) for role, model in parts.models.items()}, Means(parts.executor, parts.files)
    team, policy, writer = staff(models, parts.budget, _sandbox, parts.collector, means, parts.voters(None))
    return Run(evidence, session or new_id(), team, policy, parts.record.runs, writer, parts.memory)


def start_plan(
    parts: Wiring, plan: Plan | str | dict[str, Any], as_of: Day, session: str | None, run_id: str = ""
) -> Run:
    """A run of a given plan. No model has a part in it."""
    plan = parts.checked(plan, as_of)
    evidence, runs = _evidence(parts, UNASKED, as_of or plan.as_of, session, run_id)
    evidence.language = history.language("", runs)
    evidence.proposals[UNASKED] = Proposal("planned", plan=plan)
    return _local_run(parts, evidence, session)


def _evidence(
    parts: Wiring, question: str, as_of: Day, session: str | None, run_id: str
) -> tuple[Evidence, list[StoredRun]]:
    """What a run starts from, and its session's earlier runs."""
    today, day = parts.now().date(), parts.day(as_of)
    evidence = Evidence(run_id or new_id(), checked_question(question), day, backdated=day < today)
    runs = [] if session is None else history_of(checked_session(session), parts.record.runs, parts.memory)
    evidence.earlier = history.earlier_request(runs, evidence.question)
    evidence.language = history.language(evidence.question, runs)
    evidence.is_first, evidence.follows_a_plan = not runs, history.ends_with_a_bare_plan(runs)
    evidence.earlier_questions = history.last_questions(privacy.public(runs))  # a search of the web reads these
    evidence.follows_a_brief = history.ends_with_articles(runs)
    evidence.follows_documents = history.ends_with_documents(runs)
    evidence.lessons = parts.record.lessons.all()
    return evidence, runs


def _local_run(parts: Wiring, evidence: Evidence, session: str | None) -> Run:
    collector, others = parts.collector, specialists(Means(parts.executor, parts.files))
    team, policy = [collector, *others, *filter(None, [collector.web])], LocalPolicy(collector, others)
    return Run(evidence, session or new_id(), team, policy, parts.record.runs, memory=parts.memory)


def _sandbox() -> Sandbox | None:
    from tieout.sandbox.choose import trusted_sandbox

    return trusted_sandbox()
