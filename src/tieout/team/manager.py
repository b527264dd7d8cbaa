"""The Manager's loop."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from tieout.team.evidence import Evidence
from tieout.team.ledger import Agent, Delegation, Policy, unmet
from tieout.values.runs import Json

STALL_CAP = 3
MOST_ROUNDS = 20


def manage(evidence: Evidence, team: Sequence[Agent], policy: Policy) -> Iterator[Json]:
    """Gather evidence until the goal is met or the team stalls, and yield each step."""
    agents = {agent.name: agent for agent in team}
    yield {"step": "survey", **asdict(policy.survey(evidence, team))}

    done: set[Delegation] = set()
    refusals: list[str] = []
    stalls = 0
    for _ in range(MOST_ROUNDS):
        ledger = policy.ledger(evidence, team, refusals)
        yield {"step": "ledger", **asdict(ledger), "stalls": stalls}
        if ledger.goal_met:
            return

        size, refusals = evidence.size, []
        for delegation in ledger.next:
            if delegation.agent not in agents:
                reason = "is not on the team"
            elif waiting := unmet(agents[delegation.agent].needs, evidence.reported):
                reason = f"needs {waiting} first"
            elif delegation in done:
                reason = "has already done that"
            else:
                done.add(delegation)
                yield {"step": "delegate", **asdict(delegation)}
                report = agents[delegation.agent].work(delegation.instruction, evidence)
                evidence.reported.append(delegation.agent)
                yield {"step": "report", "agent": delegation.agent, "report": report}
                continue
            refusals.append(f"{delegation.agent} {reason}.")
            yield {"step": "refused", "agent": delegation.agent, "reason": refusals[-1]}

        # The policy's own word is not enough: code sees whether the evidence grew.
        stalls += not ledger.progressing or ledger.repeating or evidence.size == size
        if stalls == STALL_CAP:
            break
    evidence.problems.append("The research stopped before it was finished; this is what it had found.")
    yield {"step": "stalled", "stalls": stalls}
