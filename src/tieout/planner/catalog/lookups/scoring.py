"""Measures of how well each draft fits a question."""

import math
import zlib
from collections.abc import Hashable, Iterable, Sequence

import numpy as np

from tieout.planner.catalog.learning.memory import Facts
from tieout.planner.catalog.learning.shelf import Array
from tieout.planner.catalog.lookups.drafting import Odds
from tieout.planner.catalog.lookups.experience import Hunch
from tieout.planner.catalog.lookups.formulas import Amount, Draft, Formula, Look, Step, amounts
from tieout.planner.catalog.lookups.mentions import Mentions
from tieout.planner.catalog.lookups.terms import LEVELS, Teller, terms
from tieout.planner.catalog.reading.spans import fits

_UNLIKELY = -8.0
_SPELLING = LEVELS.index("spelling")


class Scorer:
    """Collects one question's drafts. Of those that compute the same, it keeps the likeliest spelling."""

    def __init__(self, levels: Sequence[Facts], hunch: Hunch, mentions: Mentions, odds: Odds, tool: int) -> None:
        self._levels, self._mentions, self._odds, self._tool = levels, mentions, odds, tool
        self._teller = Teller(mentions.place)
        self._amounts = amounts(mentions.spans)
        self._values: dict[Formula, float] = {amount: float(value) for amount, value in self._amounts.items()}
        # All the levels side by side. Each ends in a column for the facts that no example has.
        self._table = np.hstack(hunch.levels)
        self._ends = np.cumsum([each.shape[1] for each in hunch.levels]).tolist()
        self._starts = [0, *self._ends[:-1]]
        self._tops = np.array([each[:2].max(axis=1) for each in hunch.levels]).T
        self._gains = (self._table[:2].mean(axis=0) - 0.2).tolist()
        self._seen: set[Draft] = set()
        self._kept: dict[Hashable, tuple[float, float, Draft, list[list[int]]]] = {}

    def meaning(self, draft: Draft) -> Hashable:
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

    def add(self, drafts: Iterable[Draft]) -> None:
        gains = self._gains
        for draft in drafts:
            if draft in self._seen:
                continue
            self._seen.add(draft)
            meaning, level = self.meaning(draft), self._levels[_SPELLING]
            spellings = [level.places.get(self._teller.result(f).spelling, len(level.names)) for f in draft]
            spelling = sum([gains[self._starts[_SPELLING] + place] for place in spellings])
            if meaning in self._kept and self._kept[meaning][1] >= spelling:
                continue
            columns = [
                [start + level.places.get(fact, end - start - 1) for fact in facts]
                for level, facts, start, end in zip(
                    self._levels, self._teller.facts(draft), self._starts, self._ends, strict=True
                )
            ]
            used = self._used(draft)
            guess = sum([gains[column] for each in columns for column in each]) / 2
            guess += sum([self._odds.get(leaf, _UNLIKELY) if isinstance(leaf, Look) else 1.0 for leaf in used]) / 2
            self._kept[meaning] = (guess, spelling, draft, columns)

    def _used(self, draft: Draft) -> set[Look | Amount]:
        return {leaf for formula in draft for leaf in self._teller.result(formula).leaves}

    def best(self, count: int) -> list[Draft]:
        """By a rough guess."""
        return [each[2] for each in sorted(self._kept.values(), key=lambda each: -round(each[0], 6))[:count]]

    def rows(self, drafts: Sequence[Draft]) -> Array:
        """A row for each draft, and a last for none of them, which is the first draft's with a mark."""
        if not drafts:
            return np.zeros((0, 0))
        kept = [self._kept[self.meaning(draft)] for draft in drafts]
        groups = [each for *_, columns in kept for each in columns]
        sizes = np.array(list(map(len, groups)))
        starts = np.cumsum(sizes) - sizes
        found = self._table[:, [column for each in groups for column in each]]
        shape = (-1, len(drafts), len(LEVELS))
        least = np.minimum.reduceat(found, starts, axis=1).reshape(shape)
        several = [n for n, level in enumerate(LEVELS) if not level.startswith("plan")]
        totals = np.add.reduceat(found[:2], starts, axis=1).reshape(shape)[:, :, several]
        guesses = np.array([each[0] for each in kept])
        rows = np.column_stack(
            [
                guesses - guesses.max(),
                *np.sqrt(least[:2].clip(0)),
                np.log1p(least[2]),
                *(totals - totals.max(axis=1, keepdims=True)),
                sizes.reshape(shape)[0][:, several],
                [self._explained(draft) for draft in drafts],
                np.zeros(len(drafts)),
            ]
        )
        rows = np.vstack([rows, rows[0]])
        rows[-1, [0, -1]] = -3, 1
        return rows

    def _explained(self, draft: Draft) -> list[float]:
        """What the draft leaves unused of the question, and what it uses that the question does not say."""
        mentions, used = self._mentions, self._used(draft)
        looks = [leaf for leaf in used if isinstance(leaf, Look)]
        odds = [self._odds.get(look, _UNLIKELY) for look in looks] or [0.0]
        spare = [score for look, score in self._odds.items() if look not in used]
        fields, periods = {look.api for look in looks}, {look.period for look in looks if look.period}
        steps = [formula for formula in draft if isinstance(formula, Step)]
        paired = [self._paired(formula) for formula in steps]
        inner = {leaf for formula in steps for leaf in self._teller.result(formula).leaves}
        return [
            sum([min(score, 0) for score in odds]),
            sum([max(score, 0) for score in spare]),
            min(odds),
            max(spare, default=_UNLIKELY),
            sum([name not in fields for name in mentions.fields]),
            sum([name not in mentions.fields for name in fields]),
            sum([not any(fits(each, period) for period in periods) for each in mentions.periods]),
            sum([not mentions.of_period(period) for period in periods]),
            *[sum([each.kind == kind and each not in used for each in self._amounts]) for kind in "#%"],
            sum([each.kind in "nm" for each in used if isinstance(each, Amount)]),
            sum([each[0] for each in paired]),
            sum([each[1] for each in paired]),
            len(draft),
            len(steps),
            len(looks),
            sum([formula in inner for formula in draft]),
            sum([isinstance(formula, Look) and formula.api not in mentions.fields for formula in draft]),
            mentions.asks,
            len(draft) - mentions.asks,
            len(draft) - len(mentions.fields),
            self._tool,
        ]

    def _paired(self, formula: Formula) -> tuple[int, int]:
        """How many terms join a sum to the period that is said with it, and how many to another."""
        same = other = 0
        for factors in terms(formula):
            periods = [each.period for each, _ in factors if isinstance(each, Look) and each.period]
            for each, _ in factors:
                if periods and isinstance(each, Amount) and (said := self._mentions.period_of(each)):
                    is_same = any(fits(said, period) for period in periods)
                    same, other = same + is_same, other + (not is_same)
        return same, other
