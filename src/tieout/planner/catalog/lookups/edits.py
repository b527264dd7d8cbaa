"""Drafts that need no pattern: plain lists of look-ups, and small changes to a promising draft."""

from collections.abc import Iterator
from itertools import combinations, islice, product

from tieout.planner.catalog.lookups.formulas import Amount, Draft, Formula, Leaf, Look, Step, leaves, swapped
from tieout.planner.catalog.lookups.patterns import Odds


def plain(odds: Odds) -> Iterator[Draft]:
    """The likeliest few look-ups, and those with one left out."""
    best = list(islice(odds, 12))
    likely = sum(odds[look] > -2 for look in best)
    for size in range(1, min(likely + 2, len(best)) + 1):
        yield tuple(best[:size])
        if size > 1:
            yield (*best[: size - 2], best[size - 1])


def edited(draft: Draft, odds: Odds) -> Iterator[Draft]:
    """A result more or less, a look-up or a period for another, or two look-ups that change places."""
    looks = list(dict.fromkeys(leaf for formula in draft for leaf in leaves(formula) if isinstance(leaf, Look)))
    spare = [look for look in islice(odds, len(looks) + 3) if look not in looks and odds[look] > -4][:3]
    steps = [formula for formula in draft if isinstance(formula, Step)]
    yield from ((look, *draft) for look in [*looks[:3], *spare[:2]] if look not in draft)
    if 1 < len(draft) < 12:
        yield from (draft[:at] + draft[at + 1 :] for at in range(len(draft)))
    swaps: list[dict[Leaf, Formula]] = []
    for new in spare:
        swaps += [{old: new} for old in looks if old.api == new.api or (steps and _is_like(old, new))]
        for period in dict.fromkeys(old.period for old in looks if old.api == new.api):
            swaps.append(
                {k: other for k in looks if k.period == period and (other := k._replace(period=new.period)) in odds}
            )
    if steps:
        yield from ((*draft, inner) for inner in steps[-1].operands if isinstance(inner, Step) and inner not in draft)
        yield from (
            (*(each for each in draft if each != steps[-1]), inner)
            for inner in steps[-1].operands
            if isinstance(inner, Step)
        )
        if steps[-1].sign == "+" and not any(isinstance(each, (Amount, int)) for each in steps[-1].operands):
            yield (*(each for each in draft if each != steps[-1]), *steps[-1].operands)
        for new, old in product(spare[:1], looks[:3]):  # one more fee
            if odds[new] > -1 and not new.period and not old.period:
                swaps.append({old: Step("+", (old, new))})
        swaps += [{first: second, second: first} for first, second in islice(combinations(looks, 2), 3)]
    for swap in swaps:
        yield tuple([swapped(formula, swap) for formula in draft])


def _is_like(old: Look, new: Look) -> bool:
    return old.period == new.period or not (old.period and new.period)
