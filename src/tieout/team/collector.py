"""The DataCollector: an instruction becomes a plan, and the plan becomes values."""

from collections.abc import Callable

from tieout.planner.lessons import taught_plan
from tieout.planner.planner import Planner, Proposal
from tieout.plans.executor import Executor
from tieout.team.evidence import Evidence
from tieout.team.ledger import Needs


class DataCollector:
    name = "DataCollector"
    description = "Computes figures from prices, filings, funds and macro series, and finds the articles held."
    needs: Needs = ()

    def __init__(self, planner: Callable[[], Planner], executor: Executor) -> None:
        self.planner = planner
        self._executor = executor

    def propose(self, instruction: str, evidence: Evidence) -> Proposal:
        if instruction not in evidence.proposals:
            evidence.proposals[instruction] = self._taught(instruction, evidence) or self.planner().propose(
                instruction, evidence.as_of, evidence.earlier, chart=evidence.wants_chart
            )
        return evidence.proposals[instruction]

    def _taught(self, instruction: str, evidence: Evidence) -> Proposal | None:
        """A lesson comes before the planner's reading, so that a user can correct that."""
        if not (found := taught_plan(instruction, evidence.as_of, evidence.lessons, self.planner())):
            return None
        lesson, plan = found
        evidence.is_taught = True
        evidence.notices.append(f'The plan follows the example that you taught as "{lesson.id}".')
        return Proposal("planned", plan=plan.charted() if evidence.wants_chart else plan)

    def work(self, instruction: str, evidence: Evidence) -> str:
        proposal = self.propose(instruction, evidence)
        if proposal.plan is None:
            return proposal.message
        outcome = self._executor.run(proposal.plan, evidence.as_of, backdated=evidence.backdated)
        evidence.outcomes.append(outcome)
        return f"Computed {len(outcome.values)} of {len(proposal.plan.calls)} values."
