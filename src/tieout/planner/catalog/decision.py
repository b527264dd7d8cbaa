"""The rules by which plans over a folder's APIs are voted on."""

from collections import defaultdict
from collections.abc import Collection, Hashable
from dataclasses import dataclass, field, replace

from rapidfuzz import fuzz, process

from tieout.planner.catalog.checking import fault
from tieout.planner.catalog.folder import Catalog, products
from tieout.planner.catalog.outcomes import outcome
from tieout.planner.catalog.reading.reader import Reading
from tieout.planner.stages.vote import Ballot
from tieout.plans.afac.program import Program


@dataclass(slots=True)
class CatalogRules:
    """Implements `Rules`."""

    catalog: Catalog
    reading: Reading
    following_recall: Collection[str]
    """The proposers that take their names from recall, and so have no vote on them."""
    by_spelling: bool = False
    names: list[dict[str, float]] = field(default_factory=list)
    """For each product of the question, its candidates' shares in the last vote, best first."""

    def is_valid(self, program: Program) -> bool:
        return not fault(program, self.catalog)

    def named(self, ballots: list[Ballot[Program]]) -> list[Ballot[Program]]:
        """Recall casts one vote, split by its chances."""
        reading, catalog = self.reading, self.catalog
        votes = [defaultdict(float, named.candidates) for named in reading.products]
        for ballot in (each for each in ballots if each.proposer not in self.following_recall):
            for name in (given := products(ballot.program)):
                if place := _placed(name, reading, catalog, len(given)):
                    votes[place[0]][place[1]] += ballot.weight
        self.names = [{name: v[name] / sum(v.values()) for name in sorted(v, key=lambda n: -v[n])} for v in votes]
        return [
            replace(ballot, program=program)
            for ballot in ballots
            if (program := _renamed(ballot.program, reading, self.names, catalog))
        ]

    def computed(self, program: Program) -> Hashable | None:
        found = outcome(program)
        return found and (program if self.by_spelling else found.results)


def _placed(name: str, reading: Reading, catalog: Catalog, count: int) -> tuple[int, str] | None:
    """Which of the question's products a proposer's name stands for, and the standard name that it spells."""
    places = {each: place for place, named in reversed(list(enumerate(reading.products))) for each in named.candidates}
    if name in places:
        return places[name], name
    if name in catalog.listed:  # one that recall missed, or a product that it did not see
        return (0, name) if count == len(reading.products) == 1 else None
    nearest = process.extractOne(name, list(places), scorer=fuzz.ratio)
    return (places[nearest[0]], nearest[0]) if nearest else None


def _renamed(program: Program, reading: Reading, names: list[dict[str, float]], catalog: Catalog) -> Program | None:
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
