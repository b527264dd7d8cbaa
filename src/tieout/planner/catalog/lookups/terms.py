"""A formula multiplied out into terms, and described at several levels of detail.

Spellings that compute the same have the same terms, and a term such as "minus the fee times the amount" recurs in
plans that are otherwise unlike. So what is learned of terms carries over to plans that no example has.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from tieout.planner.catalog.lookups.formulas import Amount, Draft, Formula, Leaf, Look, Step, leaves

_Factors = frozenset[tuple[Formula, int]]
"""Leaves, and sums that are divided by, with their powers."""
Terms = Mapping[_Factors, float]

_VIEWS = ("kind", "field", "period", "look", "place")
LEVELS = [
    "fields",
    "looks",
    "count",
    "spelling",
    *(f"{p} {view}" for view in _VIEWS for p in ("term", "result", "plan")),
]


@lru_cache(50_000)
def terms(formula: Formula) -> Terms:
    if isinstance(formula, int):
        return {frozenset(): formula}
    if not isinstance(formula, Step):
        return {frozenset([(formula, 1)]): 1}
    found = terms(formula.operands[0])
    for operand in formula.operands[1:]:
        other = terms(operand)
        total: dict[_Factors, float] = defaultdict(float)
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


def _product(first: _Factors, second: _Factors) -> _Factors:
    powers = dict(first)
    for factor, power in second:
        powers[factor] = powers.get(factor, 0) + power
    return frozenset(each for each in powers.items() if each[1])


def _told(formula: Formula, name: Callable[[Leaf], str]) -> list[str]:
    def factor(each: Formula) -> str:
        return f"({''.join(_told(each, name))})" if isinstance(each, Step | int) else name(each)

    return sorted(
        f"{size:+.3g}" + "".join(sorted([("*" if power > 0 else "/") + factor(each) for each, power in factors]))
        for factors, size in terms(formula).items()
    )


def spelt(formula: Formula) -> str:
    """Its steps, with no regard to which look-ups and amounts they take."""
    if isinstance(formula, Step):
        operands = [spelt(each) for each in formula.operands]
        return f"({formula.sign.join(sorted(operands) if formula.sign in '+*' else operands)})"
    return "x" if isinstance(formula, Look) else formula.kind if isinstance(formula, Amount) else str(formula)


class Told(NamedTuple):
    """One result."""

    leaves: tuple[Leaf, ...]
    spelling: str
    views: list[list[str]]
    """Its terms, in each view."""


@lru_cache(50_000)
def _unplaced(formula: Formula) -> Told:
    def view(of: Callable[[Look], str]) -> list[str]:
        return _told(formula, lambda leaf: of(leaf) if isinstance(leaf, Look) else leaf.kind)

    views = [
        view(lambda _: "x"),
        view(lambda k: k.api),
        view(lambda k: k.period or "x"),
        view(lambda k: k.api + k.period),
    ]
    return Told(tuple(dict.fromkeys(leaves(formula))), spelt(formula), views)


class Teller:
    """Describes the drafts for one question. `place` says where the question mentions a look-up."""

    def __init__(self, place: Callable[[Look], str]) -> None:
        self._place = place
        self._told: dict[Formula, Told] = {}

    def result(self, formula: Formula) -> Told:
        if not (told := self._told.get(formula)):
            told = _unplaced(formula)
            placed = _told(formula, lambda k: self._place(k) if isinstance(k, Look) else f"{k.kind}{k.place}")
            told = self._told[formula] = told._replace(views=[*told.views, placed])
        return told

    def facts(self, draft: Draft) -> list[set[str]]:
        """For each of `LEVELS`. None is empty."""
        told = [self.result(formula) for formula in draft]
        looks = {leaf for each in told for leaf in each.leaves if isinstance(leaf, Look)}
        facts = [
            {look.api for look in looks} or {""},
            {look.api + look.period for look in looks} or {""},
            {f"{len(draft)} results", f"{len(looks)} looks", f"{sum(isinstance(f, Step) for f in draft)} computed"},
            {each.spelling for each in told},
        ]
        for view in zip(*[each.views for each in told], strict=True):
            results = sorted(map("".join, view))
            computed = [each for each, formula in zip(view, draft, strict=True) if isinstance(formula, Step)]
            facts += [set(chain.from_iterable(computed)) or {""}, set(results), {";".join(results)}]
        return facts
