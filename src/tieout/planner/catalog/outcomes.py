"""What a plan computes, whatever its spelling: its results on a stand-in back end, where a look-up returns a hash."""

import hashlib
import math
import re
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from fractions import Fraction

from tieout.planner.catalog.folder import ARITHMETIC, LOGIC
from tieout.plans.afac.program import Link, Operand, Program

_NUMBER = re.compile(
    r"([-+]?(?:[0-9]{1,40}\.?[0-9]{0,40}|\.[0-9]{1,40})(?:[eE][-+]?[0-9]{1,2})?|[0-9]+/0*[1-9][0-9]*)(%?)"
)
_MOST_BITS = 100_000  # a plan that squares its own result again and again would fill the memory

_Value = Fraction | str | tuple[Fraction | str, ...]
_Multiset = frozenset[tuple[Hashable, int]]


@dataclass(frozen=True, slots=True)
class Outcome:
    results: _Multiset
    """Equal just when two plans compute the same."""
    calls: _Multiset
    """Equal when they also take the same steps, in any order."""


def number(text: str) -> Fraction | None:
    found = _NUMBER.fullmatch(text) if len(text) < 100 else None
    return Fraction(found[1]) / (100 if found[2] else 1) if found else None


def outcome(program: Program) -> Outcome | None:
    """None if it cannot run."""
    values: list[_Value] = []
    calls: Counter[Hashable] = Counter()

    def value(operand: Operand) -> _Value:
        if isinstance(operand, Link):
            return values[operand.place]
        return _literal(operand) if isinstance(operand, str) else tuple(map(_literal, operand))

    try:
        for call in program.calls:
            given = [value(each) for each in call.operands]
            if sign := ARITHMETIC.get(call.api) or LOGIC.get(call.api):
                numbers = [each for each in given if isinstance(each, Fraction)]
                if len(numbers) < len(given):
                    return None
                values.append(_computed(sign, numbers))
                calls[sign, *(numbers if sign in "-/" else sorted(numbers))] += 1
            else:
                key = (call.tool, call.api, *given)
                values.append(Fraction(int.from_bytes(hashlib.sha256(repr(key).encode()).digest())))
                calls[key] += 1
        return Outcome(frozenset(Counter(map(value, program.results)).items()), frozenset(calls.items()))
    except (IndexError, ValueError, ZeroDivisionError):
        return None


def _literal(text: str) -> Fraction | str:
    return text if (value := number(text)) is None else value


def _computed(sign: str, numbers: list[Fraction]) -> Fraction:
    first, *rest = numbers
    if sum(each.numerator.bit_length() + each.denominator.bit_length() for each in numbers) > _MOST_BITS:
        raise ValueError("too large")
    match sign:
        case "+":
            return first + sum(rest)
        case "-":
            return first - sum(rest)
        case "*":
            return first * math.prod(rest)
        case "/":
            return first / math.prod(rest)
    (second,) = rest
    return Fraction(int(first) & int(second) if sign == "&" else int(first) | int(second))
