"""The Manager's local policy, which needs no model."""

from collections.abc import Iterator, Sequence

from tieout.market.fields import FIELDS
from tieout.plans.plan import Call, Quantity
from tieout.team.agents import Specialist
from tieout.team.collector import DataCollector
from tieout.team.evidence import Evidence
from tieout.team.ledger import Agent, Delegation, Ledger, Survey, unmet
from tieout.values.formats import show


class LocalPolicy:
    """The planner's reading of the question is the survey, and one round carries it out."""

    def __init__(self, collector: DataCollector, specialists: Sequence[Specialist]) -> None:
        self._collector, self._specialists = collector, specialists

    def _delegations(self, evidence: Evidence) -> list[Delegation]:
        proposal = self._collector.propose(evidence.question, evidence)
        web = self._collector.web
        steps = [Delegation(web.name, evidence.question)] if web and web.is_wanted(evidence, proposal) else []
        if proposal.plan or self._collector.researcher.route(evidence, proposal):
            steps.append(Delegation(DataCollector.name, evidence.question))
        tasks = {each: task for each in self._specialists if (task := each.task(proposal.plan, evidence))}
        # Each comes after those that it needs. One whose needs nobody meets is left out.
        while ready := [each for each in tasks if not unmet(each.needs, [step.agent for step in steps])]:
            steps += [Delegation(each.name, tasks.pop(each)) for each in ready]
        return steps

    def survey(self, evidence: Evidence, team: Sequence[Agent]) -> Survey:
        plan = self._collector.propose(evidence.question, evidence).plan
        calls = plan.calls if plan else []
        return Survey(
            given=[f"as of {evidence.as_of}", *dict.fromkeys(_constants(calls))],
            to_look_up=[f"{call.id}: {FIELDS[call.tool].label}" for call in calls if call.tool in FIELDS],
            to_derive=[f"{call.id}: {call.label or call.tool}" for call in calls if call.tool not in FIELDS],
            plan=[f"{step.agent}: {step.instruction}" for step in self._delegations(evidence)],
        )

    def ledger(self, evidence: Evidence, team: Sequence[Agent], refusals: Sequence[str]) -> Ledger:
        pending = tuple(step for step in self._delegations(evidence) if step.agent not in evidence.reported)
        return Ledger(goal_met=not pending, progressing=not refusals, next=pending, can_answer=not pending)


def _constants(calls: Sequence[Call]) -> Iterator[str]:
    """The amounts and rates that the question supplied."""
    for call in calls:
        for argument in call.args.values():
            items = argument if isinstance(argument, list) else [argument]
            yield from (show(item.value, item.measures) for item in items if isinstance(item, Quantity))
