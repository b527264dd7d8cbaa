"""The Manager's loop."""

import re
import threading
from collections.abc import Collection, Iterator, Mapping, Sequence
from concurrent.futures import Future, wait
from dataclasses import asdict

from tieout.team.evidence import Evidence, Report
from tieout.team.ledger import Agent, Delegation, Policy, unmet
from tieout.values.runs import Json

STALL_CAP = 3
MOST_ROUNDS = 20
_GRACE_SECONDS = 2


def manage(evidence: Evidence, team: Sequence[Agent], policy: Policy) -> Iterator[Json]:
    """Gather evidence until the goal is met or the team stalls, and yield each step."""
    agents = {agent.name: agent for agent in team}
    yield {"step": "survey", **asdict(policy.survey(evidence, team))}

    done: set[tuple[str, ...]] = set()
    refusals: list[str] = []
    stalls = 0
    for _ in range(MOST_ROUNDS):
        ledger = policy.ledger(evidence, team, refusals)
        yield {"step": "ledger", **asdict(ledger), "next": [asdict(each) for each in ledger.next], "stalls": stalls}
        if ledger.goal_met or (ledger.can_answer and not ledger.next):
            return

        size_before, refusals = evidence.size, []
        for wave in _waves(ledger.next, agents):
            started = []
            for delegation in wave:
                if refusal := _refusal(delegation, agents, evidence, done):
                    refusals.append(refusal)
                    yield {"step": "refused", "agent": delegation.agent, "reason": refusal}
                    continue
                done.add(_gist(delegation))
                yield {"step": "delegate", **asdict(delegation)}
                started.append(delegation)
            for report in _work(started, agents, evidence):
                evidence.reports.append(report)
                yield {"step": "report", "agent": report.agent, "report": report.text}

        # The policy's own word is not enough: code sees whether the evidence grew.
        if not ledger.progressing or ledger.repeating or evidence.size == size_before:
            stalls += 1
        if stalls == STALL_CAP:
            break
    evidence.problems.append("The research stopped before it was finished; this is what it had found.")
    yield {"step": "stalled", "stalls": stalls}


def _gist(delegation: Delegation) -> tuple[str, ...]:
    """The same for two delegations that differ only in case and punctuation."""
    return delegation.agent, *re.findall(r"\w+", delegation.instruction.casefold())


def _refusal(
    delegation: Delegation, agents: Mapping[str, Agent], evidence: Evidence, done: Collection[tuple[str, ...]]
) -> str | None:
    """Why a delegation cannot be made; None if it can."""
    name = delegation.agent
    if name not in agents:
        return f"{name} is not on the team."
    if waiting := unmet(agents[name].needs, evidence.reported):
        return f"{name} needs {waiting} first."
    if _gist(delegation) in done:
        return f"{name} has already done that."
    return None


def _waves(delegations: Sequence[Delegation], agents: Mapping[str, Agent]) -> list[list[Delegation]]:
    """A round's delegations in groups that work side by side. One that builds on another's work waits for it."""
    waves: list[list[Delegation]] = [[]]
    for delegation in delegations:
        needs = agents[delegation.agent].needs if delegation.agent in agents else ()
        if any(each.agent in group for each in waves[-1] for group in needs):
            waves.append([])
        waves[-1].append(delegation)
    return waves


def _work(wave: Sequence[Delegation], agents: Mapping[str, Agent], evidence: Evidence) -> Iterator[Report]:
    def work(delegation: Delegation) -> Report:
        text = agents[delegation.agent].work(delegation.instruction, evidence)
        return Report(delegation.agent, delegation.instruction, text)

    def in_background(delegation: Delegation, future: Future[Report]) -> None:
        try:
            future.set_result(work(delegation))
        except BaseException as error:
            future.set_exception(error)

    # Only a model keeps an agent waiting. The others take turns, so that their figures are numbered in order.
    waiting = [each for each in wave if evidence.kind and (each.agent, each.instruction) not in evidence.drafts]
    yield from (work(each) for each in wave if each not in waiting)
    futures = [Future[Report]() for _ in waiting]
    for delegation, future in zip(waiting, futures, strict=True):
        # Not a pool: the process would wait for its threads after Ctrl-C.
        threading.Thread(target=in_background, args=(delegation, future), daemon=True).start()
    try:
        yield from (future.result() for future in futures)
    except KeyboardInterrupt:
        evidence.stop.set()
        wait(futures, _GRACE_SECONDS)  # to exit while a thread is inside matplotlib can abort the process
        raise
