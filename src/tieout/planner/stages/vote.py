"""The decision: drop the plans that cannot be right, settle the names, then count what the plans compute."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

P = TypeVar("P", bound=Hashable)
"""A program: a plan in the form that its catalog's proposers write."""

ENOUGH = 3
EXAMPLES_SAY = 0.08
"""Of all six re-bound examples together: they settle near ties, and with more they overrule better plans."""


@dataclass(frozen=True, slots=True)
class Ballot(Generic[P]):
    proposer: str
    program: P
    weight: float


@dataclass(frozen=True, slots=True)
class Tally(Generic[P]):
    """The ballots that compute one thing, the earliest first."""

    ballots: list[Ballot[P]]

    @property
    def weight(self) -> float:
        return sum(each.weight for each in self.ballots)

    @property
    def backers(self) -> dict[str, float]:
        return _summed((each.proposer, each.weight) for each in self.ballots)

    @property
    def spellings(self) -> dict[P, float]:
        return _summed((each.program, each.weight) for each in self.ballots)

    @property
    def program(self) -> P:
        spellings = self.spellings
        return max(spellings, key=spellings.__getitem__)


class Rules(Protocol[P]):
    """What a catalog knows about its programs, for one question."""

    def is_valid(self, program: P) -> bool:
        """Its calls are known and well typed."""

    def named(self, ballots: list[Ballot[P]]) -> list[Ballot[P]]:
        """With the names that win their own vote."""

    def computed(self, program: P) -> Hashable | None:
        """Equal for programs with the same results. None for one that has no vote, as when it divides by zero."""


def examples_says(count: int) -> list[float]:
    """The nearest has the most."""
    says = [1 / (rank + 3) for rank in range(count)]
    return [EXAMPLES_SAY * say / sum(says) for say in says]


def three_agree(tallies: Sequence[Tally[P]]) -> bool:
    """Enough proposers like the winner best."""
    backers = [tally.backers for tally in tallies]
    return sum(all(weight >= each.get(name, 0) for each in backers) for name, weight in backers[0].items()) >= ENOUGH


def vote(
    rules: Rules[P],
    own: Iterable[Ballot[P]],
    others: Iterable[Iterable[Ballot[P]]] = (),
    is_settled: Callable[[list[Tally[P]]], bool] = three_agree,
) -> list[Tally[P]]:
    """Best first. Each of `others` costs a model's call, so it is drawn only while the vote is open."""
    ballots: list[Ballot[P]] = []
    waiting, cast = iter(others), own
    while True:
        ballots += [each for each in cast if rules.is_valid(each.program)]
        alike: defaultdict[Hashable, list[Ballot[P]]] = defaultdict(list)
        for ballot in rules.named(ballots):
            if (computed := rules.computed(ballot.program)) is not None:
                alike[computed].append(ballot)
        tallies = sorted(map(Tally, alike.values()), key=lambda tally: -tally.weight)
        if (tallies and is_settled(tallies)) or (more := next(waiting, None)) is None:
            return tallies
        cast = more


def _summed(weights: Iterable[tuple[P, float]]) -> dict[P, float]:
    sums: dict[P, float] = {}
    for key, weight in weights:
        sums[key] = sums.get(key, 0.0) + weight
    return sums
