"""Planning a question without running it."""

from dataclasses import dataclass

from tieout.jobs.asking import start
from tieout.plans.plan import Plan
from tieout.values.errors import NotPlannedError
from tieout.wiring import Day, Wiring


@dataclass(frozen=True, slots=True)
class Draft:
    """A question's plan, and what the plan alone does not show."""

    plan: Plan
    notes: list[str]
    """What was assumed in reading the question, and any part of it that the plan leaves out."""
    confidence: float | None = None
    """The chance that the plan is the one meant. None for a lesson's or a model's."""


def draft(parts: Wiring, question: str, as_of: Day, session: str | None) -> Draft:
    run = start(parts, question, as_of, session)
    evidence = run.evidence
    if parts.thorough:
        run.policy.survey(evidence, run.team)
    proposal = parts.collector.propose(evidence.question, evidence)
    if proposal.plan is None:
        raise NotPlannedError(proposal.message, proposal.status)
    notes = [*evidence.notices, *(proposal.request.assumptions if proposal.request else ())]
    if proposal.left_out:
        notes.append(f'The plan does not answer "{proposal.left_out}".')
    return Draft(proposal.plan, notes, proposal.confidence)
