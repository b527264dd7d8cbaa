"""The vote: drop the plans that cannot be right, settle the products' names, then count what the plans compute."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace

from rapidfuzz import fuzz, process

from tieout.planner.catalog.checking import fault
from tieout.planner.catalog.folder import Catalog, products
from tieout.planner.catalog.outcomes import outcome
from tieout.planner.catalog.proposals import Proposal
from tieout.planner.catalog.reading.reader import Reading
from tieout.plans.afac.program import Program

Ballots = Mapping[str, list[Proposal]]
"""By proposer."""


@dataclass(slots=True)
class Tally:
    """The plans that compute one thing."""

    spellings: dict[Program, float] = field(default_factory=lambda: defaultdict(float))
    backers: dict[str, float] = field(default_factory=lambda: defaultdict(float))

    @property
    def weight(self) -> float:
        return sum(self.backers.values())

    @property
    def program(self) -> Program:
        return max(self.spellings, key=self.spellings.__getitem__)


def valid(proposals: list[Proposal], catalog: Catalog) -> list[Proposal]:
    return [each for each in proposals if not fault(each.program, catalog)]


def voted_names(reading: Reading, ballots: Ballots, catalog: Catalog) -> list[dict[str, float]]:
    """For each product of the question, its candidates' shares, best first.

    Recall casts one vote, split by its chances. So pass only the ballots of proposers that chose names for themselves.
    """
    votes = [defaultdict(float, named.candidates) for named in reading.products]
    for proposals in ballots.values():
        for each in proposals:
            for name in products(each.program):
                if place := _placed(name, reading, catalog, len(products(each.program))):
                    votes[place[0]][place[1]] += each.weight
    return [{name: vote[name] / sum(vote.values()) for name in sorted(vote, key=lambda n: -vote[n])} for vote in votes]


def _placed(name: str, reading: Reading, catalog: Catalog, count: int) -> tuple[int, str] | None:
    """Which of the question's products a proposer's name stands for, and the standard name that it spells."""
    places = {each: place for place, named in reversed(list(enumerate(reading.products))) for each in named.candidates}
    if name in places:
        return places[name], name
    if name in catalog.listed:  # one that recall missed, or a product that it did not see
        return (0, name) if count == len(reading.products) == 1 else None
    nearest = process.extractOne(name, list(places), scorer=fuzz.ratio)
    return (places[nearest[0]], nearest[0]) if nearest else None


def renamed(program: Program, reading: Reading, names: list[dict[str, float]], catalog: Catalog) -> Program | None:
    """With the names that won. None if it keeps a name that no list has."""
    given = products(program)
    chosen = {}
    for name in given:
        place = _placed(name, reading, catalog, len(given))
        chosen[name] = next(iter(names[place[0]])) if place else name
    if not catalog.listed.issuperset(chosen.values()):
        return None
    calls = tuple(
        replace(
            call, operands=tuple(tuple(map(chosen.__getitem__, o)) if isinstance(o, tuple) else o for o in operands)
        )
        for call in program.calls
        for operands in [call.operands]
    )
    return Program(calls, program.results)


def tallies(ballots: Ballots, *, by_spelling: bool = False) -> list[Tally]:
    """Best first. A plan that cannot run, as when it divides by zero, has no vote."""
    found: dict[Hashable, Tally] = defaultdict(Tally)
    for proposer, proposals in ballots.items():
        for each in proposals:
            if computed := outcome(each.program):
                tally = found[each.program if by_spelling else computed.results]
                tally.spellings[each.program] += each.weight
                tally.backers[proposer] += each.weight
    return sorted(found.values(), key=lambda tally: -tally.weight)
