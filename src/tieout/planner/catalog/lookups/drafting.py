"""Candidate drafts: the examples' shapes, filled with the look-ups and amounts that this question makes likely."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, islice, permutations, product

from tieout.planner.catalog.lookups.formulas import Amount, Draft, Formula, Leaf, Look, Step, leaves, swapped
from tieout.planner.catalog.lookups.terms import spelt

Odds = Mapping[Look, float]
"""The log odds that the plan has each look-up, best first."""

_MOST_LOOKS = 7


def _ordered(formula: Formula) -> Formula:
    if not isinstance(formula, Step):
        return formula
    operands = [_ordered(each) for each in formula.operands]
    return Step(formula.sign, tuple(sorted(operands, key=spelt) if formula.sign in "+*" else operands))


def shape(draft: Draft, *, fields: bool) -> Draft:
    """Its look-ups become numbered slots, which may keep their fields, and its amounts are counted from 0."""
    draft = tuple(sorted(map(_ordered, draft), key=lambda f: (spelt(f), f.api if isinstance(f, Look) else "")))
    found = list(dict.fromkeys(leaf for formula in draft for leaf in leaves(formula)))
    looks = [leaf for leaf in found if isinstance(leaf, Look)]
    sums = sorted(leaf for leaf in found if isinstance(leaf, Amount))

    def slot(leaf: Leaf) -> Leaf:
        if isinstance(leaf, Look):
            return Look(leaf.api if fields else "", "", looks.index(leaf))
        return Amount(leaf.kind, [each for each in sums if each.kind == leaf.kind].index(leaf))

    return tuple(swapped(formula, slot) for formula in draft)


def filled(shaped: Draft, odds: Odds, amounts: Sequence[Amount], count: int) -> Iterator[Draft]:
    """The likeliest sets of look-ups for its slots, each in its first few orders."""
    found = list(dict.fromkeys(leaf for formula in shaped for leaf in leaves(formula)))
    slots = [leaf for leaf in found if isinstance(leaf, Look)]
    sums = sorted(leaf for leaf in found if isinstance(leaf, Amount))
    ways = [
        list(islice(combinations([each for each in amounts if each.kind == kind], size), 3))
        for kind in dict.fromkeys(each.kind for each in sums)
        for size in [sum(each.kind == kind for each in sums)]
    ]
    choices = [[each for group in way for each in group] for way in islice(product(*ways), 3)]
    if not choices:
        return
    beam: list[tuple[float, tuple[Look, ...]]] = [(0.0, ())]
    for slot in slots:
        fitting = list(islice((look for look in odds if slot.api in ("", look.api)), _MOST_LOOKS))
        grown = [
            (score + odds[look], (*chosen, look)) for score, chosen in beam for look in fitting if look not in chosen
        ]
        beam = sorted(grown, key=lambda each: -round(each[0], 6))[:count]
    for _, chosen in beam:
        for choice in choices:
            swaps: dict[Leaf, Leaf] = dict(zip([*slots, *sums], [*chosen, *choice], strict=True))
            yield tuple([swapped(formula, swaps.__getitem__) for formula in shaped])


def plain(odds: Odds) -> Iterator[Draft]:
    """Look-ups with no arithmetic: the likeliest few, and those with one left out."""
    best = list(islice(odds, 10))
    likely = sum(odds[look] > -2 for look in best)
    for size in range(1, min(likely + 2, len(best)) + 1):
        yield tuple(best[:size])
        if size > 1:
            yield (*best[: size - 2], best[size - 1])


def edited(draft: Draft, odds: Odds) -> Iterable[Draft]:
    """Near neighbours: a result more or less, a look-up for another, or two that change places."""
    used = list(dict.fromkeys(leaf for formula in draft for leaf in leaves(formula)))
    looks = [leaf for leaf in used if isinstance(leaf, Look)]
    best = list(islice(odds, _MOST_LOOKS))
    spare = [look for look in best if look not in looks][:2]
    yield from ((look, *draft) for look in [*looks[:3], *spare] if look not in draft)
    if len(draft) > 1:
        yield from (draft[:at] + draft[at + 1 :] for at in range(len(draft)))
    steps = [formula for formula in draft if isinstance(formula, Step)]
    if not steps:
        return
    yield from ((*draft, inner) for inner in steps[-1].operands if isinstance(inner, Step) and inner not in draft)
    swaps: list[dict[Leaf, Leaf]] = [
        {old: new} for new in spare for old in looks if old.api == new.api or old.period == new.period
    ]
    swaps += [{first: second, second: first} for first, second in islice(permutations(looks, 2), 6) if first < second]
    for swap in swaps:
        yield tuple([swapped(formula, lambda leaf, swap=swap: swap.get(leaf, leaf)) for formula in draft])  # type: ignore[misc]
