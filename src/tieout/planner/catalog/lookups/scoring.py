"""Measures of how well each draft fits a question."""

import math
import zlib
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tieout.planner.catalog.lookups import terms
from tieout.planner.catalog.lookups.experience import Experience, Hunch
from tieout.planner.catalog.lookups.formulas import Amount, Draft, Formula, Leaf, Look, Step, leaves, steps
from tieout.planner.catalog.lookups.mentions import Mentions
from tieout.planner.catalog.lookups.patterns import Odds
from tieout.planner.catalog.lookups.sense import sense
from tieout.planner.catalog.reading.spans import fits
from tieout.planner.learning.shelf import Array

_UNLIKELY = -8.0
_HINTED = {"half": "/2)", "rate": "-x)/x)", "percent": "*100)"}  # how a draft that takes the hint is spelt
_WORTH = {"#": 1.5, "%": 1.0, "n": -0.5, "m": -0.5}  # of using each kind of amount


@dataclass(frozen=True, slots=True)
class _Result:
    formula: Formula
    leaves: frozenset[Leaf]
    columns: list[list[int]]
    wholes: list[str]
    paired: tuple[int, int]
    gain: float


@dataclass(frozen=True, slots=True)
class _Kept:
    draft: Draft
    results: list[_Result]
    spelling: float
    guess: float


class Scorer:
    """Collects one question's drafts. Of those that compute the same, it keeps the likeliest spelling."""

    def __init__(
        self, experience: Experience, hunch: Hunch, mentions: Mentions, odds: Odds, readings: Sequence[Draft]
    ) -> None:
        self._experience, self._table, self._mentions, self._odds = experience, hunch.table, mentions, odds
        self._by_part = hunch.by_part
        self._values: dict[Formula, float] = {amount: float(said.value) for amount, said in mentions.amounts.items()}
        # The root, because a fact that is seldom seen may still be the best there is.
        self._gains = np.sqrt(hunch.table[:3].mean(axis=0).clip(0)) - 0.3
        self._literal, self._readings = readings[0], set(map(self.meaning, readings))
        self._read_steps = {each for draft in readings for f in draft for each in self.meaning(tuple(steps(f)))}
        self._hinted = [mark for hint, mark in _HINTED.items() if hint in mentions.hints]
        self._products = {look.product for look in odds}
        self._results: dict[Formula, _Result] = {}
        self._seen: set[Draft] = set()
        self._kept: dict[Hashable, _Kept] = {}

    def meaning(self, draft: Draft) -> tuple[str, ...]:
        return tuple(sorted([f"{self._value(formula):.9g}" for formula in draft]))

    def _value(self, formula: Formula) -> float:
        """With an arbitrary number for each look-up."""
        if (value := self._values.get(formula)) is None:
            if isinstance(formula, Step):
                first, *rest = map(self._value, formula.operands)
                if formula.sign in "+-":
                    value = first + sum(rest) if formula.sign == "+" else first - sum(rest)
                else:
                    value = first * math.prod(rest) if formula.sign == "*" else first / (math.prod(rest) or math.nan)
            else:
                value = formula if isinstance(formula, int) else math.sin(zlib.crc32(repr(formula).encode())) + 2
            self._values[formula] = value
        return value

    def _result(self, formula: Formula) -> _Result:
        if not (found := self._results.get(formula)):
            columns, wholes = self._experience.told(formula)
            gain = sum([min(map(self._gains.item, group)) for group in columns])
            paired = self._paired(formula) if len(self._mentions.periods) > 1 else (0, 0)
            gain += 0.5 * (paired[0] - paired[1])
            found = _Result(formula, frozenset(leaves(formula)), columns, wholes, paired, gain)
            self._results[formula] = found
        return found

    def add(self, drafts: Iterable[Draft]) -> None:
        gain, odds = self._gains.item, self._odds
        for draft in drafts:
            if not draft or draft in self._seen:
                continue
            self._seen.add(draft)
            meaning = self.meaning(draft)
            spellings = self._experience.facts.columns([f"s {terms.spelt(formula)}" for formula in draft])
            spelling = sum(map(gain, spellings))
            if meaning in self._kept and self._kept[meaning].spelling >= spelling:
                continue
            results = list(map(self._result, draft))
            plans = self._experience.facts.columns(terms.plan_facts(draft, [each.wholes for each in results]))
            used = frozenset[Leaf]().union(*[each.leaves for each in results])
            guess = sum([each.gain for each in results]) / len(results) * 0.7 + sum(map(gain, plans))
            guess += sum(
                [odds.get(leaf, _UNLIKELY) * 0.6 if isinstance(leaf, Look) else _WORTH[leaf.kind] for leaf in used]
            )
            guess -= 3 * self._unasked(used)
            spelt = "".join(map(terms.spelt, draft))
            guess -= sum([sign not in spelt for sign in self._mentions.signs])
            guess += sum([mark in spelt for mark in self._hinted])
            if meaning in self._readings:  # the more steps it spells out, the less that can be chance
                guess += 1.0 + _depth(draft) * (2.25 if meaning == self._literally[0] else 1.5)
            self._kept[meaning] = _Kept(draft, results, spelling, round(guess, 6))

    def _unasked(self, used: Iterable[Leaf]) -> int:
        """How many of several products are named, and not looked up."""
        if len(self._products) < 2:
            return 0
        return len(self._products - {leaf.product for leaf in used if isinstance(leaf, Look)})

    @cached_property
    def _literally(self) -> tuple[Hashable, list[str], set[Leaf], set[float]]:
        draft = self._literal
        used = {leaf for formula in draft for leaf in leaves(formula)}
        return self.meaning(draft), sorted(map(terms.spelt, draft)), used, {abs(self._value(f)) for f in draft}

    def best(self, count: int) -> list[Draft]:
        """By a rough guess."""
        return [each.draft for each in sorted(self._kept.values(), key=lambda each: -each.guess)[:count]]

    def rows(self, drafts: Sequence[Draft]) -> Array:
        """A row for each draft, and a last for none of them, which is the first draft's with a mark."""
        facts = self._experience.facts
        kept = [self._kept[self.meaning(draft)] for draft in drafts]
        results = {result.formula: result for each in kept for result in each.results}
        placed = {formula: terms.placed(formula, self._mentions.place) for formula in results}
        groups = [g for f, each in results.items() for g in [*each.columns, *map(facts.columns, placed[f].groups)]]
        found = self._scaled([column for group in groups for column in group])
        # For each result and each group of its facts: the least estimate, and for groups of terms their sum.
        least = _reduced(np.minimum, found, groups).reshape(len(results), -1)
        total = _reduced(np.add, found[:, :3], groups).reshape(len(results), -1, 3)[:, terms.SUMMED].mean(axis=2)
        total = np.column_stack(
            [
                total,
                [
                    [len(each.columns[1]), *each.paired, *self._ordered(f), *sense(f, self._mentions)]
                    for f, each in results.items()
                ],
            ]
        )
        numbers = {formula: number for number, formula in enumerate(results)}
        order = [numbers[formula] for draft in drafts for formula in draft]
        wholes = [[[*result.wholes, *placed[result.formula].wholes] for result in each.results] for each in kept]
        plans = [fact for pair in zip(drafts, wholes, strict=True) for fact in terms.plan_facts(*pair)]
        guesses = np.array([each.guess for each in kept])
        total = _reduced(np.add, total[order], drafts)
        rows = np.column_stack(
            [
                guesses - guesses.max(),
                _reduced(np.minimum, least[order], drafts),
                total - total[0],
                self._scaled(facts.columns(plans)).reshape(len(drafts), -1),
                [self._explained(each) for each in kept],
                self._answered(list(results.values()), order, drafts),
                np.zeros(len(drafts)),
            ]
        )
        rows = np.vstack([rows, rows[0]])
        rows[-1, [0, -1]] = -3, 1
        return rows

    def _answered(self, results: list[_Result], order: list[int], drafts: Sequence[Draft]) -> Array:
        """How well each draft's results answer the part of the question that they answer worst, in several views."""
        columns = [[each.columns[group][0] for group in terms.WHOLES] for each in results]
        fit = np.sqrt(self._by_part[:, columns].clip(0)).transpose(1, 0, 2)
        worst: Array = _reduced(np.maximum, fit[order], drafts).min(axis=1)
        worst -= worst.max(axis=0)
        return worst

    def _scaled(self, columns: list[int]) -> Array:
        found = self._table[:, columns].T
        return np.column_stack([np.sqrt(found[:, :3].clip(0)), np.log1p(found[:, 3])])

    def _explained(self, kept: _Kept) -> list[float]:
        """What the draft leaves unused of the question, and what it uses that the question does not say."""
        mentions, draft = self._mentions, kept.draft
        used = frozenset[Leaf]().union(*[each.leaves for each in kept.results])
        looks = [leaf for leaf in used if isinstance(leaf, Look)]
        odds = [self._odds.get(look, _UNLIKELY) for look in looks] or [0.0]
        spare = [score for look, score in self._likely if look not in used]
        fields, periods = {look.api for look in looks}, {look.period for look in looks if look.period}
        made = [each for each in kept.results if isinstance(each.formula, Step)]
        spelling = "".join([terms.spelt(each.formula) for each in made])
        meaning, spellings, leaves_, sizes = self._literally
        is_read, kinds = self.meaning(draft) in self._readings, [terms.kind(each.formula) for each in made]
        inner = set(self.meaning(tuple([step for formula in draft for step in steps(formula)])))
        return [
            sum([min(score, 0) for score in odds]),
            sum([max(score, 0) for score in spare]),
            min(odds),
            max(spare, default=_UNLIKELY),
            len(set(mentions.fields) - fields),
            len(fields.difference(mentions.fields)),
            sum([not any(fits(each, period) for period in periods) for each in mentions.periods]),
            sum([not mentions.of_period(period) for period in periods]),
            *[sum([each.kind == kind and each not in used for each in mentions.amounts]) for kind in "#%"],
            sum([each.kind in "nm" for each in used if isinstance(each, Amount)]),
            self._unasked(used),
            len(draft),
            len(made),
            len(looks),
            len(spelling),
            sum([formula in each.leaves for formula in draft for each in made]),
            sum([isinstance(formula, Look) and formula.api not in mentions.fields for formula in draft]),
            mentions.asks,
            len(draft) - mentions.asks,
            len(draft) - len(mentions.fields),
            self.meaning(draft) == meaning,
            bool(made) and self.meaning(draft) == meaning,
            bool(made) and used == leaves_ and sorted(map(terms.spelt, draft)) == spellings,
            sum([abs(self._value(each.formula)) in sizes for each in made]),
            is_read,
            is_read * _depth(draft),
            sum([each in self._read_steps for each in inner]),
            sum([each not in self._read_steps for each in inner]) * bool(self._read_steps),
            sum([each.size == "none" for each in kinds]),
            *[sum([each.unit == unit for each in kinds]) for unit in ("mixed", "odd")],
            *[(mark in spelling) * (1 if mark in self._hinted else -1) for mark in _HINTED.values()],
            *[sign in spelling for sign in "+-*/"],
            *[(sign in spelling) - 0.5 if sign in mentions.signs else 0 for sign in "+-*/"],
        ]

    @cached_property
    def _likely(self) -> list[tuple[Look, float]]:
        return list(self._odds.items())[:12]

    def _ordered(self, formula: Formula) -> list[float]:
        """For fields and then periods, how much more the examples set them this way round than the other."""
        found = [0.0] * 4
        for kind, up, down in terms.orders(formula):
            this, other = self._table[
                :, self._experience.facts.columns([f"{kind} {up} {down}", f"{kind} {down} {up}"])
            ].T.tolist()
            at = 2 * (kind == "period")
            found[at] += this[0] - other[0]
            found[at + 1] += (this[3] - other[3]) / (this[3] + other[3] + 2)
        return found

    def _paired(self, formula: Formula) -> tuple[int, int]:
        """How many terms join a sum to the period that is said with it, and how many to another."""
        same = other = 0
        for factors in terms.terms(formula):
            periods = [each.period for each, _ in factors if isinstance(each, Look) and each.period]
            for each, _ in factors:
                if periods and isinstance(each, Amount) and (said := self._mentions.period_of(each)):
                    is_same = any(fits(said, period) for period in periods)
                    same, other = same + is_same, other + (not is_same)
        return same, other


def _depth(draft: Draft) -> int:
    """The steps of its longest result."""
    return max([terms.spelt(formula).count("(") for formula in draft])


def _reduced(how: np.ufunc, rows: Array, groups: Sequence[Sequence[object]]) -> Array:
    sizes = np.array(list(map(len, groups)))
    reduced: Array = how.reduceat(rows, np.cumsum(sizes) - sizes)
    return reduced
