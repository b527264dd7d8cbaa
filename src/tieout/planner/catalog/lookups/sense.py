"""Whether a formula makes sense: a sale less a purchase, the later less the earlier, no price times a price."""

import re
from collections import Counter
from functools import cache, lru_cache

from tieout.planner.catalog.lookups import terms
from tieout.planner.catalog.lookups.formulas import Formula, Look, leaves
from tieout.planner.catalog.lookups.mentions import Mentions
from tieout.planner.catalog.lookups.quantities import measure
from tieout.planner.catalog.reading.keywords import keywords


def sense(formula: Formula, mentions: Mentions) -> list[float]:
    """Measures that the ranker weighs, since labels do not always make sense either."""
    sides = terms.sides(formula)
    turn = -1 if keywords().losing.search(mentions.spans.text) else 1
    found = [0.0] * 8
    for look, is_up in sides.items():
        if measure(look) == "price":
            for by, starts in enumerate(_starts(look, mentions)):
                if len(legs := set(map(mentions.leg, starts)) - {""}) == 1:
                    found[2 * by + (("sell" in legs) == (is_up == (turn > 0)))] += 1
    for up, down in terms.opposed(formula):
        if measure(up) == measure(down):
            found[4 + (measure(up) == "price")] += turn * _sign(_age(down.period) - _age(up.period))
            first, second = (_starts(each, mentions)[up.api == down.api] for each in (up, down))
            found[6] += turn * _sign(second[0] - first[0]) if first and second else 0
            found[7] += _sign(down.product - up.product)
    return [*found, *_oddities(formula)]


def _sign(number: float) -> int:
    return (number > 0) - (number < 0)


def _starts(look: Look, mentions: Mentions) -> tuple[list[int], list[int]]:
    """Where its field is said, and where its period is."""
    return [m.start for m in mentions.of_field(look.api)], [m.start for m in mentions.of_look(look)]


@cache
def _age(period: str) -> float:
    """In days."""
    count, unit = re.match(r"([0-9]{1,6}(?:\.[0-9]+)?)?(.*)", period, re.DOTALL).groups()  # type: ignore[union-attr]
    return float(count or 1) * keywords().days.get(unit, 0)


@lru_cache(30_000)
def _oddities(formula: Formula) -> list[float]:
    """A square, leaves that cancel, two of a measure multiplied, and a constant factor."""
    found = terms.terms(formula)
    left = {leaf for factors in found for factor, _ in factors for leaf in leaves(factor)}
    measures = [Counter(measure(factor) for factor, power in factors if power > 0) for factors in found]
    return [
        any(abs(power) > 1 for factors in found for _, power in factors),
        len(set(leaves(formula)) - left),
        any(count > 1 and name != "ratio" for each in measures for name, count in each.items()),
        any(abs(size) != 1 for size in found.values()),
    ]
