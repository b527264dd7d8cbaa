"""The Manager's loop."""

from collections.abc import Collection, Iterator, Mapping, Sequence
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
        yield {"step": "ledger", **asdict(ledger), "next": [asdict(each) for each in ledger.next], "stalls": stalls}
        if ledger.goal_met:
            return

        size_before, refusals = evidence.size, []
        for delegation in ledger.next:
            if refusal := _refusal(delegation, agents, evidence, done):
                refusals.append(refusal)
                yield {"step": "refused", "agent": delegation.agent, "reason": refusal}
                continue
            done.add(delegation)
            yield {"step": "delegate", **asdict(delegation)}
            report = agents[delegation.agent].work(delegation.instruction, evidence)
            evidence.reported.append(delegation.agent)
            yield {"step": "report", "agent": delegation.agent, "report": report}

        # The policy's own word is not enough: code sees whether the evidence grew.
        if not ledger.progressing or ledger.repeating or evidence.size == size_before:
            stalls += 1
        if stalls == STALL_CAP:
            break
    evidence.problems.append("The research stopped before it was finished; this is what it had found.")
    yield {"step": "stalled", "stalls": stalls}


def _refusal(
    delegation: Delegation, agents: Mapping[str, Agent], evidence: Evidence, done: Collection[Delegation]
) -> str | None:
    """Why a delegation cannot be made; None if it can."""
    name = delegation.agent
    if name not in agents:
        return f"{name} is not on the team."
    if waiting := unmet(agents[name].needs, evidence.reported):
        return f"{name} needs {waiting} first."
    if delegation in done:
        return f"{name} has already done that."
    return None
