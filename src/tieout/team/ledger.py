"""What the Manager decides, and the interfaces of those it works with."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from tieout.team.evidence import Evidence
from tieout.values.answers import Answer

Needs = tuple[tuple[str, ...], ...]
"""An agent can start once all the agents of any one group have reported: (A AND B) OR (C)."""

Writer = Callable[[Evidence, str], Iterator[str | Answer]]
"""Given a session's id, it yields the pieces that join up to an answer's Markdown, and then the answer."""


class Agent(Protocol):
    name: str
    description: str
    needs: Needs

    def work(self, instruction: str, evidence: Evidence) -> str:
        """Add to the evidence, and report in a line."""


def unmet(needs: Needs, reported: Collection[str]) -> str | None:
    """What an agent is still waiting for; None if it can start."""
    if not needs or any(all(name in reported for name in group) for group in needs):
        return None
    return " OR ".join(" AND ".join(group) for group in needs)


@dataclass(frozen=True, slots=True)
class Survey:
    given: list[str]
    to_look_up: list[str]
    to_derive: list[str]
    plan: list[str]


@dataclass(frozen=True, slots=True)
class Delegation:
    agent: str
    instruction: str


@dataclass(frozen=True, slots=True)
class Ledger:
    goal_met: bool
    progressing: bool = True
    repeating: bool = False
    next: tuple[Delegation, ...] = ()
    can_answer: bool = False
    """The evidence is enough for a useful answer, even if the goal is not fully met."""


class Policy(Protocol):
    """How the Manager decides."""

    def survey(self, evidence: Evidence, team: Sequence[Agent]) -> Survey: ...

    def ledger(self, evidence: Evidence, team: Sequence[Agent], refusals: Sequence[str]) -> Ledger:
        """`refusals` says why delegations of the last round were not made."""
