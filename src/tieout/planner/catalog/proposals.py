"""What a proposer is given, and what it gives back."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from tieout.planner.catalog.reading.reader import Reading
from tieout.planner.stages.vote import Ballot
from tieout.plans.afac.program import Program


@dataclass(frozen=True, slots=True)
class Proposal:
    program: Program
    weight: float = 0.5
    """Its say in the vote: about the chance that it is right. One proposer's weights are scaled to at most 1 in all."""


class Proposer(Protocol):
    @property
    def name(self) -> str: ...

    def propose(self, reading: Reading) -> Iterable[Program | Proposal]:
        """None, one or several. They need not be valid. A bare `Program` has the default weight."""


def ballots(proposer: Proposer, reading: Reading) -> list[Ballot[Program]]:
    found = [each if isinstance(each, Proposal) else Proposal(each) for each in proposer.propose(reading)]
    found = [each for each in found if each.weight > 0]
    total = max(sum(each.weight for each in found), 1.0)
    return [Ballot(proposer.name, each.program, each.weight / total) for each in found]
