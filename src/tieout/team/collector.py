"""The DataCollector: an instruction becomes a plan, and the plan becomes values."""

from collections.abc import Callable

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
            evidence.proposals[instruction] = self.planner().propose(
                instruction, evidence.as_of, evidence.earlier, chart=evidence.wants_chart
            )
        return evidence.proposals[instruction]

    def work(self, instruction: str, evidence: Evidence) -> str:
        proposal = self.propose(instruction, evidence)
        if proposal.plan is None:
            return proposal.message
        outcome = self._executor.run(proposal.plan, evidence.as_of, backdated=evidence.backdated)
        evidence.outcomes.append(outcome)
        return f"Computed {len(outcome.values)} of {len(proposal.plan.calls)} values."
