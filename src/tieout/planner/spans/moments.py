"""A day or period as it is found in a question, and the rules that find them."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from tieout.values.patterns import lazy
from tieout.values.periods import Grain, Period

MONTHS = "january february march april may june july august september october november december".split()

MONTH = (
    r"(?P<month>"
    + "|".join(f"{m[:3]}(?:{m[3:]})?" if m != "september" else "sep(?:t|tember)?" for m in MONTHS)
    + r")\b\.?"
)


@dataclass(slots=True)
class Moment:
    """A day or period as it was found. One whose year was left out is built once that is known."""

    start: int
    end: int
    build: Callable[[int], Period] | None = None
    year: int | None = None
    period: Period | None = None
    filed: Period | None = None
    relative: tuple[int, Grain] | None = None
    """So many of these from the period that was named before it; none of them means that same period."""
    alone: Period | None = None
    """What a relative one means when there is nothing to count from: "the previous quarter" is the last one."""
    note: str = ""
    """How it was worded, where that matters: "today", "bare" for a length alone, "guess" for 03/04/2025."""


Maker = Callable[[re.Match[str], date], Moment | None]


class Rule(NamedTuple):
    pattern: re.Pattern[str]
    maker: Maker
    needs: re.Pattern[str]


class Rules(list[Rule]):
    def add(self, *patterns: str, needs: str = "") -> Callable[[Maker], Maker]:
        """Make a function the reader of these patterns. None of them matches inside a word or an amount.

        `needs` is a short pattern that every match holds. Without it in the text, the long ones are not even compiled.
        """

        def register(maker: Maker) -> Maker:
            whole = (lazy(rf"(?<![\w$€£₩¥])(?<!\d[.,])(?:{each})(?!\w)") for each in patterns)
            self.extend(Rule(each, maker, lazy(needs)) for each in whole)
            return maker

        return register


def group(match: re.Match[str], name: str) -> str:
    return match.groupdict().get(name) or ""


def fixed(match: re.Match[str], period: Period, filed: Period | None = None, note: str = "") -> Moment:
    return Moment(*match.span(), period=period, filed=filed, note=note)


def find_moments(rules: list[Rule], text: str, as_of: date) -> list[Moment]:
    """Longest first where two overlap. A date that does not exist keeps its place, with no period."""
    found = []
    for pattern, maker, needs in rules:
        for match in pattern.finditer(text) if needs.search(text) else ():
            try:
                moment = maker(match, as_of)
            except ValueError:
                moment = Moment(*match.span())
            if moment:
                found.append(moment)
    kept: list[Moment] = []
    for moment in sorted(found, key=lambda each: each.start - each.end):
        if all(moment.end <= other.start or moment.start >= other.end for other in kept):
            kept.append(moment)
    return sorted(kept, key=lambda each: each.start)
