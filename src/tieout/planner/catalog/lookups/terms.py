"""A formula multiplied out into terms, and described in several views.

Spellings that compute the same have the same terms, and a term such as "minus the fee times the amount" recurs in
plans that are otherwise unlike. So what is learned of terms carries over to plans that no example has.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from tieout.planner.catalog.lookups.formulas import Amount, Draft, Formula, Leaf, Look, Step, leaves
from tieout.planner.catalog.lookups.quantities import Factors, Quantity, Terms, quantity

View = Callable[[Leaf], str]


def family(leaf: Leaf) -> str:
    """Fields of a kind end alike: every price in 价, and every fee in 费率."""
    if isinstance(leaf, Look):
        return leaf.api[-2:] if leaf.api.endswith("率") else leaf.api[-1:]
    return leaf.kind + leaf.unit


_VIEWS: list[View] = [
    lambda leaf: "x" if isinstance(leaf, Look) else leaf.kind,
    family,
    lambda leaf: leaf.api if isinstance(leaf, Look) else leaf.kind + leaf.unit,
    lambda leaf: (leaf.period or "x") if isinstance(leaf, Look) else leaf.kind,
    lambda leaf: leaf.api + leaf.period if isinstance(leaf, Look) else leaf.kind,
]
SUMMED = [*range(1, 2 * len(_VIEWS), 2), -2]
"""Which of a result's groups of facts, told and then placed, hold its terms."""
WHOLES = [4, 6, 10, -2]
"""Which of those told hold the whole of it: by family, by field, by field and period, and by kind."""


@lru_cache(30_000)
def terms(formula: Formula) -> Terms:
    if isinstance(formula, int):
        return {frozenset(): formula}
    if not isinstance(formula, Step):
        return {frozenset([(formula, 1)]): 1}
    found = terms(formula.operands[0])
    for operand in formula.operands[1:]:
        other = terms(operand)
        total: dict[Factors, float] = defaultdict(float)
        if formula.sign in "+-":
            total.update(found)
            for factors, size in other.items():
                total[factors] += size if formula.sign == "+" else -size
        else:
            if formula.sign == "/" and len(other) == 1:
                other = {frozenset((f, -power) for f, power in factors): 1 / size for factors, size in other.items()}
            elif formula.sign == "/":
                other = {frozenset([(operand, -1)]): 1}
            for factors, size in found.items():
                for others, times in other.items():
                    total[_product(factors, others)] += size * times
        found = {factors: size for factors, size in total.items() if abs(size) > 1e-12}
    return found


def _product(first: Factors, second: Factors) -> Factors:
    powers = dict(first)
    for factor, power in second:
        powers[factor] = powers.get(factor, 0) + power
    return frozenset(each for each in powers.items() if each[1])


@lru_cache(30_000)
def kind(formula: Formula) -> Quantity:
    return quantity(terms(formula))


def viewed(formula: Formula, view: View) -> list[str]:
    found = []
    for factors, size in terms(formula).items():
        names = [
            ("*" if power > 0 else "/") * abs(power)
            + (f"({''.join(viewed(each, view))})" if isinstance(each, (Step, int)) else view(each))
            for each, power in factors
        ]
        found.append(f"{size:+.3g}" + "".join(sorted(names)))
    return sorted(found) or ["0"]


@lru_cache(30_000)
def spelt(formula: Formula) -> str:
    """Its steps, with no regard to which look-ups and amounts they take."""
    if isinstance(formula, Step):
        operands = [spelt(each) for each in formula.operands]
        return f"({formula.sign.join(sorted(operands) if formula.sign in '+*' else operands)})"
    return "x" if isinstance(formula, Look) else formula.kind if isinstance(formula, Amount) else str(formula)


@lru_cache(30_000)
def sides(formula: Formula) -> Mapping[Look, bool]:
    """Whether each look-up of a step raises the result."""
    found: dict[Look, bool] = {}
    for factors, size in sorted(terms(formula).items(), key=lambda term: (len(term[0]), term[1])):
        found |= {k: size * power > 0 for k, power in factors if isinstance(k, Look) and k not in found}
    return found if isinstance(formula, Step) else {}


def opposed(formula: Formula) -> list[tuple[Look, Look]]:
    found = sides(formula)
    return [(up, down) for up in found if found[up] for down in found if not found[down]]


@lru_cache(30_000)
def orders(formula: Formula) -> list[tuple[str, str, str]]:
    """Which field, or period, is set against which: the high less the low, today over yesterday."""
    pairs = opposed(formula)
    found = {("field", up.api, down.api) for up, down in pairs} | {
        ("period", up.period, down.period) for up, down in pairs
    }
    return sorted(each for each in found if each[1] != each[2])


class Told(NamedTuple):
    """The facts of one result. A fact is text, so that it can be counted among the examples."""

    groups: list[list[str]]
    """For each view, its terms and then the whole."""
    wholes: list[str]


def _told(formula: Formula, views: Sequence[View], first: int) -> Told:
    groups, wholes = [], []
    for number, view in enumerate(views, first):
        found = viewed(formula, view)
        wholes.append("".join(found))
        # A look-up that is itself a result is not a term of a sum.
        mark = "t" if isinstance(formula, Step) else "l"
        groups += [[f"{mark}{number} {term}" for term in found], [f"r{number} {wholes[-1]}"]]
    return Told(groups, wholes)


def told(formula: Formula) -> Told:
    """In the views that are the same for every question. Its spelling is the first group."""
    found = _told(formula, _VIEWS, 0)
    size, fees, unit = kind(formula)
    kinds = [[f"size {size}{isinstance(formula, Step)}"], [f"kind {size}{fees}"], [f"unit {unit}"]]
    return Told([[f"s {spelt(formula)}"], *found.groups, *kinds], [*found.wholes, size + fees])


def placed(formula: Formula, place: View) -> Told:
    """In one more view: by where the question mentions each leaf."""
    return _told(formula, [place], len(_VIEWS))


def plan_facts(draft: Draft, wholes: Sequence[Sequence[str]]) -> list[str]:
    """`wholes` has each result's, in each view."""
    steps = sum([isinstance(formula, Step) for formula in draft])
    plans = [f"p{number} {';'.join(sorted(view))}" for number, view in enumerate(zip(*wholes, strict=True))]
    return [f"{len(draft)} results", f"{steps} computed", *plans]


def facts(draft: Draft, place: View) -> list[str]:
    results = [(told(formula), placed(formula, place)) for formula in draft]
    looks = [leaf for formula in draft for leaf in leaves(formula) if isinstance(leaf, Look)]
    return [
        *(fact for look in looks for fact in (look.api, f"{look.api} {look.period}", f"period {look.period}")),
        *(fact for pair in results for each in pair for group in each.groups for fact in group),
        *(" ".join(order) for formula in draft for order in orders(formula)),
        *plan_facts(draft, [first.wholes + second.wholes for first, second in results]),
    ]
