"""The built-in catalog's proposers. Each proposes a `Parse`, from which the question's own spans make the plan."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rapidfuzz.distance import Levenshtein

from tieout.planner.composer import Composer, intent_features, items
from tieout.planner.intents import edited_intent, possible_intents
from tieout.planner.learned import Learned
from tieout.planner.nearest import Near, spelt
from tieout.planner.request import Request
from tieout.planner.roles import possible_roles
from tieout.planner.spans.scan import Scan
from tieout.planner.stages.vote import Ballot, examples_says
from tieout.values.errors import NoDataError

if TYPE_CHECKING:
    from tieout.planner.gloss.reader import Gloss

_CLOSE_INTENT, _CLOSE_ROLE = 0.9, 0.6
"""How far below the best score another is still proposed."""
_SOFTNESS = 0.2
"""A score that is lower by this has e times less say."""
_NEIGHBOURS_SAY = 0.5
"""What all 20 votes add to an intent's score."""
_MOST_DOUBTS = 3
_MOST_SPANS = 400
"""Each is weighed against all the others."""


@dataclass(frozen=True, slots=True)
class Parse:
    intent: str
    roles: tuple[str, ...]
    """One for each span."""
    edit: bool = False
    """It only changes a part of the question before."""

    def hides_more_than(self, other: "Parse") -> bool:
        return any(own == "none" != role for own, role in zip(self.roles, other.roles, strict=True))


@dataclass(frozen=True, slots=True)
class Parsed:
    scan: Scan
    near: Near
    ballots: list[Ballot[Parse]]
    """The composer's best is first."""
    remarks: Sequence[str] = ()
    left_out: str = ""
    alone: Scan | None = None
    """What `Planner.scan` would give, where that was found on the way."""


def _check_size(scan: Scan) -> None:
    if len(scan.spans) > _MOST_SPANS:
        raise NoDataError(f"That question has more than {_MOST_SPANS} names, dates and terms. Ask for less at a time.")


def parse_english(question: str, scan: Scan, earlier: Request | None, learned: Learned) -> Parsed:
    _check_size(scan)
    allowed = possible_intents(scan, earlier)
    near, composer = learned.nearest.near(question, items(scan), allowed), learned.composer
    return Parsed(
        scan, near, [*_composed(composer, scan, allowed, near, earlier), *_rebound(composer, scan, near, earlier)]
    )


def parse_gloss(question: str, gloss: "Gloss", earlier: Request | None, learned: Learned) -> Parsed:
    """Korean and Chinese mark each part's role themselves, so their grammar is the composer."""
    scan, intent = gloss.scan, gloss.intent
    _check_size(scan)
    if gloss.edit and earlier and intent == "figure" and not earlier.lots:
        intent = edited_intent(scan, earlier)
    own = Ballot("composer", Parse(intent, tuple(span.role for span in scan.spans), gloss.edit), 1.0)
    near = learned.nearest.near(question, items(scan), {*possible_intents(scan, earlier), gloss.intent})
    # Where it tells of money, the instrument's own figure would answer another question.
    others = _rebound(learned.composer, scan, near, earlier)
    ballots = [own, *(each for each in others if intent != "what_if" or each.program.intent == intent)]
    return Parsed(scan, near, ballots, gloss.remarks, gloss.left_out if intent != "other" else "")


def _composed(
    composer: Composer, scan: Scan, allowed: Collection[str], near: Near, earlier: Request | None
) -> list[Ballot[Parse]]:
    """For each likely intent, its best roles, and those with one doubtful role changed. The best of all is first."""
    scored = composer.intents.ranked(intent_features(items(scan)), allowed)
    intents = sorted(
        ((score + _NEIGHBOURS_SAY * near.votes.get(name, 0), name) for score, name in scored), reverse=True
    )
    behind: dict[Parse, float] = {}
    for score, name in intents:
        if (gap := intents[0][0] - score) > _CLOSE_INTENT:
            break
        intent = _intent(name, scan, earlier)
        ranked = composer.ranked_roles(scan, intent)
        roles = tuple(each[0][1] for each in ranked)
        behind[Parse(intent, roles, name == "edit")] = gap
        doubts = sorted((each[0][0] - each[1][0], at) for at, each in enumerate(ranked) if len(each) > 1)
        for margin, at in doubts[:_MOST_DOUBTS]:
            if gap + margin <= _CLOSE_ROLE:
                behind[Parse(intent, (*roles[:at], ranked[at][1][1], *roles[at + 1 :]), name == "edit")] = gap + margin
    says = {parse: math.exp(-gap / _SOFTNESS) for parse, gap in behind.items()}
    return [Ballot("composer", parse, say / sum(says.values())) for parse, say in says.items()]


def _rebound(composer: Composer, scan: Scan, near: Near, earlier: Request | None) -> Iterator[Ballot[Parse]]:
    """Each span takes the role of the example's span that it lines up with."""
    line, possible = items(scan), dict[tuple[int, str], list[str]]()
    own = spelt(line)
    for example, say in zip(near.examples, examples_says(len(near.examples)), strict=True):
        taken = {
            step.src_start + offset: example.roles[step.dest_start + offset]
            for step in Levenshtein.opcodes(own, example.line)
            if step.tag in ("equal", "replace")
            for offset in range(step.src_end - step.src_start)
        }
        intent, roles = _intent(example.intent, scan, earlier), []
        for position, item in enumerate(line):
            if item.span:
                if (position, intent) not in possible:
                    seen = composer.choices.get(item.span.key, [""])
                    possible[position, intent] = possible_roles(scan, item.span, intent, seen)
                choices = possible[position, intent]
                roles.append(taken[position] if taken.get(position) in choices else choices[0])
        yield Ballot("examples", Parse(intent, tuple(roles), example.intent == "edit"), say)


def _intent(name: str, scan: Scan, earlier: Request | None) -> str:
    return edited_intent(scan, earlier) if name == "edit" and earlier else name
