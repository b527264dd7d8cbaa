"""The built-in catalog's rules for the vote, and the signs that its confidence is learned from."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace

import numpy as np
from pydantic import ValidationError

from tieout.planner.filling import Proposal
from tieout.planner.learning.shelf import Array
from tieout.planner.parses import Parse, Parsed
from tieout.planner.stages.confidence import UNSURE, Calibration, log_odds
from tieout.planner.stages.vote import Ballot, vote
from tieout.plans.plan import Argument, Plan, Ref
from tieout.values.errors import NoDataError

SURE = 2 / 3
"""Below this confidence the question is asked back: a wrong answer costs twice what a right one is worth."""


class _ParseRules:
    """Implements `Rules`."""

    def __init__(self, fill: Callable[[Parse], Proposal], first: Parse, proposal: Proposal) -> None:
        self._fill, self._first = fill, first
        self.proposals = {first: proposal}

    def is_valid(self, program: Parse) -> bool:
        # Where the best parse cannot use a span, passing over that span is no way out.
        if not self.proposals[self._first].plan and program.hides_more_than(self._first):
            return False
        if program not in self.proposals:
            try:
                self.proposals[program] = self._fill(program)
            except (NoDataError, ValidationError):  # in this role, a date or an amount is out of range
                return False
        return self.proposals[program].plan is not None

    def named(self, ballots: list[Ballot[Parse]]) -> list[Ballot[Parse]]:
        """Every parse has the same names. One that recall cannot settle has been asked back."""
        return ballots

    def computed(self, program: Parse) -> Hashable:
        """One compiler writes all these plans, so equal sums are equal trees of calls."""
        plan = self.proposals[program].plan
        return plan and _trees(plan)


def _trees(plan: Plan) -> Hashable:
    """The results, whatever their order, their labels and their calls' ids."""
    numbers: dict[str, int] = {}

    def resolved(argument: Argument) -> Hashable:
        if isinstance(argument, list):
            return tuple(map(resolved, argument))
        return ("ref", numbers[argument.ref]) if isinstance(argument, Ref) else argument

    for call in plan.calls:
        numbers[call.id] = hash((call.tool, frozenset((name, resolved(each)) for name, each in call.args.items())))
    return frozenset(numbers[id] for id in plan.results or plan.chart)


@dataclass(frozen=True, slots=True)
class Decided:
    first: Proposal
    """What came of the composer's best parse."""
    winner: Proposal | None = None
    signs: Array | None = None
    readings: tuple[Plan, ...] = ()

    def proposal(self, calibration: Calibration) -> Proposal:
        if self.winner is None or self.signs is None:
            return self.first
        if (confidence := calibration.chance(self.signs)) >= SURE:
            return replace(self.winner, confidence=confidence)
        if not (self.first.plan and self.first.request):
            return self.first
        return Proposal("clarify", UNSURE, symbols=self.first.request.subjects, readings=self.readings)


def decide(parsed: Parsed, fill: Callable[[Parse], Proposal]) -> Decided:
    best = parsed.ballots[0].program
    first = fill(best)
    if not first.plan and (first.request or best.intent == "other"):
        return Decided(first)  # it was understood, and no other parse would find the name or bring it into scope
    rules = _ParseRules(fill, best, first)
    if not (tallies := vote(rules, parsed.ballots)):
        return Decided(first)
    winner, near = tallies[0], parsed.near
    staked, valid = (sum(each.weight for each in cast) for cast in (parsed.ballots, tallies))
    agreement = near.votes.get("edit" if winner.program.edit else winner.program.intent, 0.0)
    signs = [log_odds(winner.weight / staked), winner.weight / valid, agreement, near.likeness, not first.plan]
    readings = tuple(plan for each in tallies[:3] if (plan := rules.proposals[each.program].plan))
    return Decided(first, rules.proposals[winner.program], np.array(signs), readings)
