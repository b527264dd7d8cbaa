"""What kind of quantity a formula is: a fee, a gain or a whole, in money, in shares or as a ratio.

"How much do I pay in fees" and "how much do I get back" take the same look-ups, and labels spell each in many ways.
What they have in common is the kind.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from tieout.planner.catalog.lookups.formulas import Amount, Formula, Look
from tieout.planner.catalog.reading.keywords import keywords

Factors = frozenset[tuple[Formula, int]]
"""Leaves, and sums that are divided by, with their powers."""
Terms = Mapping[Factors, float]

_UNITS = {"money": (1, 0), "price": (1, -1), "shares": (0, 1)}  # as powers of money and of shares
_NAMES = {powers: name for name, powers in _UNITS.items()} | {(0, 0): "ratio"}


class Quantity(NamedTuple):
    size: str
    """`whole`, `gain` or `fee`, or `none` if it computes with text."""
    fees: str
    """Whether fees are added (+) or taken off (-), if there are any."""
    unit: str
    """`mixed` if it adds terms of different units."""


@cache
def _of_field(api: str) -> str:
    return next((name for name, way in keywords().measures.items() if way.search(api)), "text")


def measure(leaf: Formula) -> str:
    if isinstance(leaf, Look):
        return _of_field(leaf.api)
    if isinstance(leaf, Amount):
        return {"#": leaf.unit or "money", "%": "fee"}.get(leaf.kind, "ratio")
    return "ratio"


def _unit(factors: Iterable[tuple[Formula, int]]) -> str:
    powers = [(_UNITS.get(measure(factor), (0, 0)), power) for factor, power in factors]
    money, shares = (sum(unit[at] * power for unit, power in powers) for at in (0, 1))
    return _NAMES.get((money, shares), "odd")


def quantity(terms: Terms) -> Quantity:
    totals: dict[str, float] = defaultdict(float)
    for factors, size in terms.items():
        found = {measure(factor) for factor, power in factors if power > 0}
        totals[next((name for name in ("text", "fee", "growth") if name in found), "whole")] += size
    if "text" in totals:
        return Quantity("none", "", "")
    # Wholes that cancel, such as one price less another, leave a gain.
    kind = "whole" if totals.get("whole") else "gain" if totals.keys() & {"whole", "growth"} else "fee"
    fees = "" if "fee" not in totals else "+" if totals["fee"] > 0 else "-"
    units = set(map(_unit, terms))
    return Quantity(kind, fees, units.pop() if len(units) == 1 else "mixed")
