"""The notation of a question set: `kind(as_of, turn, ..., answer)`.

The answer is a function of the reference that gives the expected results, or a `Plain` expectation with no figures.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd

from .reference import Reference

Result = dict[str, Any]


@dataclass(frozen=True)
class Plain:
    statuses: tuple[str, ...]
    why: str
    charted: tuple[str, ...] = ()


Answer = Plain | Callable[[Reference], Result | list[Result]]


@dataclass(frozen=True)
class Question:
    kind: str
    as_of: str
    turns: list[str]
    answer: Answer


def entry(kind: str, as_of: str, *turns_then_answer: Any) -> Question:
    *turns, answer = turns_then_answer
    return Question(kind, as_of, turns, answer)


lookup = partial(entry, "lookup")
returns = partial(entry, "return")
what_if = partial(entry, "what_if")
compare = partial(entry, "compare")
risk = partial(entry, "risk")
macro = partial(entry, "macro")
fundamentals = partial(entry, "fundamentals")
screen = partial(entry, "screen")
fund = partial(entry, "fund")
follow_up = partial(entry, "follow_up")
chart = partial(entry, "chart")
trap = partial(entry, "trap")
qualifier = partial(entry, "qualifier")  # holds words that a careless reader would drop


def figure(kind: str, value: float, **more: str) -> Result:
    return {"kind": kind, "value": float(f"{value:.12g}"), **more}


usd = partial(figure, "money", currency="USD")
krw = partial(figure, "money", currency="KRW")
cny = partial(figure, "money", currency="CNY")
fraction = partial(figure, "fraction")
number = partial(figure, "number")


def text(value: str) -> Result:
    return {"kind": "text", "value": value}


def date(value: pd.Timestamp) -> Result:
    return {"kind": "date", "value": f"{value:%F}"}


def names(symbols: list[str], ordered: bool = False) -> Result:
    if not symbols:
        raise ValueError("an empty list is too easy to match by accident")
    return {"kind": "instruments", "value": symbols, "ordered": ordered}


ranking = partial(names, ordered=True)


def peak(unit: Callable[[float], Result], values: pd.Series) -> list[Result]:
    """The highest value and its day."""
    return [unit(values.max()), date(values.idxmax())]


def trough(unit: Callable[[float], Result], values: pd.Series) -> list[Result]:
    """The lowest value and its day."""
    return [unit(values.min()), date(values.idxmin())]


def top(values: pd.Series, count: int) -> list[str]:
    """The symbols with the highest values, highest first."""
    leaders = values.nlargest(count + 1)
    if not leaders.is_unique:
        raise ValueError("a tie leaves more than one right order")
    return list(leaders.index[:count])


def where(passes: pd.Series) -> list[str]:
    return sorted(passes.index[passes])


def drawn(symbols: str) -> Plain:
    return Plain(("answered",), f"a chart of {symbols}", tuple(symbols.split()))


clarify = partial(Plain, ("clarify",))
no_data = partial(Plain, ("no_data",))
unsupported = partial(Plain, ("unsupported",))
# The data cannot meet the qualifier, so anything passes but an answer that claims to be complete.
not_in_full = partial(Plain, ("partial", "clarify", "unsupported", "no_data"))
