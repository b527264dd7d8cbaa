"""An example's draft with some of its particulars left open, and the ways to fill them in for a new question."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, islice, product
from typing import Any, NamedTuple

from tieout.planner.catalog.lookups.formulas import Amount, Draft, Formula, Leaf, Look, Step, leaves, swapped
from tieout.planner.catalog.lookups.mentions import Mentions
from tieout.planner.catalog.lookups.terms import spelt
from tieout.planner.catalog.reading.spans import fits

Odds = Mapping[Look, float]
"""The log odds that the plan has each look-up, best first."""

_MOST_LOOKS = 6


class Openness(NamedTuple):
    """Whether a slot keeps its field and its period by name, by its place among the mentions, or not at all."""

    field: str
    period: str
    patterns: int
    """How many of the likeliest are tried."""
    fills: int


OPENNESS = [
    Openness("name", "name", 12, 1),
    Openness("name", "place", 16, 1),
    Openness("name", "", 12, 2),
    Openness("place", "place", 10, 1),
    Openness("", "", 8, 2),
]


class Pattern(NamedTuple):
    draft: Draft
    slots: list[Look]
    """A slot's `product` is only its number."""
    amounts: list[Amount]


def _ordered(formula: Formula) -> Formula:
    if not isinstance(formula, Step):
        return formula
    operands = [_ordered(each) for each in formula.operands]
    return Step(formula.sign, tuple(sorted(operands, key=spelt) if formula.sign in "+*" else operands))


def opened(draft: Draft, mentions: Mentions) -> Iterator[str]:
    """Its pattern for each openness, as text."""
    draft = tuple(sorted(map(_ordered, draft), key=lambda f: (spelt(f), f[:2] if isinstance(f, Look) else ())))
    _, looks, amounts = _pattern(draft)
    for openness in OPENNESS:
        slots: dict[Leaf, Leaf] = {
            each: Amount(each.kind, [other for other in amounts if other.kind == each.kind].index(each))
            for each in amounts
        }
        for number, look in enumerate(looks):
            field, period = mentions.places(look)
            by_field, by_period = {"name": look.api, "place": field}, {"name": look.period, "place": period}
            slots[look] = Look(by_field.get(openness.field, ""), by_period.get(openness.period, ""), number)
        yield json.dumps([swapped(formula, slots) for formula in draft], ensure_ascii=False)


def _pattern(draft: Draft) -> Pattern:
    found = list(dict.fromkeys(leaf for formula in draft for leaf in leaves(formula)))
    return Pattern(draft, [k for k in found if isinstance(k, Look)], sorted(k for k in found if isinstance(k, Amount)))


@lru_cache(20_000)
def pattern(text: str) -> Pattern:
    def formula(held: Any) -> Formula:
        match held:
            case [str(sign), list(operands)]:
                return Step(sign, tuple(map(formula, operands)))
            case [str(kind), int(place), _]:
                return Amount(kind, place)
        return held if isinstance(held, int) else Look(*held)

    return _pattern(tuple(map(formula, json.loads(text))))


class Filler:
    def __init__(self, mentions: Mentions, odds: Odds, amounts: Sequence[Amount]) -> None:
        self._mentions, self._odds, self._amounts = mentions, odds, amounts
        self._fitting: dict[tuple[str, str], list[Look]] = {}
        self._choices: dict[tuple[Amount, ...], list[list[Amount]]] = {}

    def filled(self, pattern: Pattern, count: int) -> list[Draft]:
        """With the likeliest look-ups that fit its slots. Empty if the question cannot fill it."""
        if not (choices := self._chosen(tuple(pattern.amounts))):
            return []
        beam: list[tuple[float, tuple[Look, ...]]] = [(0.0, ())]
        for slot in pattern.slots:
            fitting = self._looks(slot.api, slot.period)
            grown = [(cost - self._odds[k], (*held, k)) for cost, held in beam for k in fitting if k not in held]
            beam = sorted(grown)[:count]
        found = []
        for (_, looks), amounts in product(beam, choices):
            swaps: dict[Leaf, Leaf] = dict(zip([*pattern.slots, *pattern.amounts], [*looks, *amounts], strict=True))
            found.append(tuple([swapped(formula, swaps) for formula in pattern.draft]))
        return found

    def _chosen(self, slots: tuple[Amount, ...]) -> list[list[Amount]]:
        """Amounts keep their order."""
        if slots not in self._choices:
            kinds = [each.kind for each in slots]
            ways = [
                islice(combinations([each for each in self._amounts if each.kind == kind], kinds.count(kind)), 3)
                for kind in dict.fromkeys(kinds)
            ]
            self._choices[slots] = [[each for group in way for each in group] for way in islice(product(*ways), 3)]
        return self._choices[slots]

    def _looks(self, field: str, period: str) -> list[Look]:
        if (field, period) not in self._fitting:
            fields, periods = self._mentions.fields, self._mentions.periods
            found = list(self._odds)
            if field:
                names = fields[int(field[1:]) :][:1] if field[0] == "@" else [field]
                found = [look for look in found if look.api in names]
            if period.startswith("@"):
                found = [k for k in found if any(fits(said, k.period) for said in periods[int(period[1:]) :][:1])]
            elif period:
                found = [look for look in found if look.period == period]
            self._fitting[field, period] = found[:_MOST_LOOKS]
        return self._fitting[field, period]
