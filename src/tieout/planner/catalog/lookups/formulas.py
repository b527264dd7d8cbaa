"""A look-up plan as formulas: trees whose leaves are look-ups, the question's amounts, and constants."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from tieout.planner.catalog.folder import ARITHMETIC, Catalog, products
from tieout.planner.catalog.outcomes import number
from tieout.planner.catalog.reading.keywords import keywords
from tieout.planner.catalog.reading.numerals import Numeral, printed
from tieout.planner.catalog.reading.spans import Spans
from tieout.plans.afac.program import ApiCall, Link, Operand, Program

_MOST_CALLS = 24  # a longer example is no pattern for others, and its trees could be vast
_MOST_STEPS = 16
_MOST_AMOUNTS = 8


class Look(NamedTuple):
    api: str
    period: str
    product: int


class Amount(NamedTuple):
    kind: str
    place: int
    """Among the question's amounts of that kind."""
    unit: str = ""
    """Of a sum or a count: `shares`, or `price` if it is for one share, or else nothing."""


class Step(NamedTuple):
    sign: str
    operands: tuple["Formula", ...]


Leaf = Look | Amount
Formula = Look | Amount | Step | int
Draft = tuple[Formula, ...]
"""A formula for each result."""


def amounts(spans: Spans) -> dict[Amount, Numeral]:
    """Sums and counts (#), rates (%), and durations, as they are said (n) and in months (m)."""
    kinds = {
        "#": [_in_shares(each) for each in spans.amounts if each.unit != "%" and not _is_aside(each, spans)],
        "%": [each for each in spans.amounts if each.unit == "%"],
        "n": [each for each in spans.numerals if each.is_duration and each.value != 1],
        "m": [replace(each, value=each.value * 12) for each in spans.numerals if each.unit == "年" and each.value != 1],
    }
    return {
        Amount(kind, place, _unit(each, spans) if kind == "#" else ""): each
        for kind, said in kinds.items()
        for place, each in enumerate(said[:_MOST_AMOUNTS])
    }


def _in_shares(said: Numeral) -> Numeral:
    return replace(said, value=said.value * keywords().counts.get(said.unit, 1))


def _is_aside(said: Numeral, spans: Spans) -> bool:
    """It is part of a field's name, or it refers to an earlier amount: "those 1,000 yuan"."""
    is_repeated = any(each.start < said.start and each.value == said.value for each in spans.amounts)
    return bool(is_repeated and keywords().again.search(spans.text, 0, said.start)) or any(
        each.start <= said.start and said.end <= each.end for each in spans.fields
    )


def _unit(said: Numeral, spans: Spans) -> str:
    if said.unit in keywords().counts or keywords().pieces.match(spans.text, said.end):
        return "shares"
    return "price" if keywords().priced.search(f"{spans.text[: said.start][-12:]}@{spans.text[said.end :][:4]}") else ""


def leaves(formula: Formula) -> Iterator[Leaf]:
    if isinstance(formula, Step):
        for operand in formula.operands:
            yield from leaves(operand)
    elif not isinstance(formula, int):
        yield formula


def steps(formula: Formula) -> Iterator[Step]:
    """The innermost first."""
    if isinstance(formula, Step):
        for operand in formula.operands:
            yield from steps(operand)
        yield formula


def swapped(formula: Formula, swaps: Mapping[Leaf, Formula]) -> Formula:
    if isinstance(formula, Step):
        return Step(formula.sign, tuple([swapped(each, swaps) for each in formula.operands]))
    return formula if isinstance(formula, int) else swaps.get(formula, formula)


def drafted(program: Program, held: Mapping[Amount, Numeral]) -> Draft | None:
    """None if the plan holds a number that its question does not, or is not made of look-ups and arithmetic."""
    if len(program.calls) > _MOST_CALLS:
        return None
    names = products(program)
    made: list[Formula] = []
    sizes: list[int] = []
    written = [number(each) for call in program.calls for each in call.operands if isinstance(each, str)]
    turns: dict[Fraction, int] = {}

    def formula(operand: Operand) -> Formula:
        if isinstance(operand, Link):
            return made[operand.place]
        if not isinstance(operand, str) or (value := number(operand)) is None:
            raise ValueError(operand)
        equal = [amount for amount, said in held.items() if said.value == value]
        if not equal or (equal[0].kind in "nm" and value in keywords().constants):
            return int(value) if value in keywords().constants else _derived(value, held)
        # An amount that is said twice and used twice is two amounts.
        turns[value] = turns.get(value, -1) + 1
        return equal[turns[value] if written.count(value) == len(equal) else 0]

    try:
        for call in program.calls:
            sizes.append(1 + sum(sizes[each.place] for each in call.operands if isinstance(each, Link)))
            match call.operands:
                case (_, _, *_) if call.api in ARITHMETIC and sizes[-1] <= 3 * _MOST_STEPS:
                    made.append(Step(ARITHMETIC[call.api], tuple(map(formula, call.operands))))
                case ((str(name),),):
                    made.append(Look(call.api, "", names.index(name)))
                case (Link(place), *rest) if isinstance(subject := made[place], Look) and call.api not in ARITHMETIC:
                    made.append(Look(call.api, "".join(map(str, rest)), subject.product))
                case _:
                    return None
        return tuple(map(formula, program.results)) or None
    except ValueError:
        return None


def _derived(value: Fraction, held: Mapping[Amount, Numeral]) -> Formula:
    """A label may do a step in its head: it adds two sums, or halves one. Raises ValueError."""
    sums = {amount: Fraction(said.value) for amount, said in held.items() if amount.kind == "#"}
    ways = [(Step("+", (one, other)), sums[one] + sums[other]) for one, other in combinations(sums, 2)]
    for amount, size in sums.items():
        ways += [(Step("*", (amount, times)), size * times) for times in (2, 12)]
        ways.append((Step("/", (amount, 2)), size / 2))
    for step, size in ways:
        if size == value:
            return step
    raise ValueError(value)


def built(draft: Draft, tool: str, names: list[str], spans: Spans, catalog: Catalog) -> Program:
    """A call that is needed twice is made once."""
    calls: dict[ApiCall, Link] = {}
    held, arithmetic = amounts(spans), {sign: api for api, sign in ARITHMETIC.items()}

    def call(tool: str, api: str, *operands: Operand) -> Link:
        return calls.setdefault(ApiCall(tool, api, operands), Link(len(calls)))

    def looked_up(name: str, period: str, product: int, depth: int = 0) -> Link:
        api = catalog.apis.get((tool, name))
        subject = catalog.subject(api) if api and depth < _MOST_CALLS else None
        first = looked_up(subject, "", product, depth + 1) if subject else (names[product],)
        return call(tool, name, first, *([period] if period else []))

    def operand(formula: Formula) -> Operand:
        if isinstance(formula, Step):
            api = arithmetic[formula.sign]
            return call(catalog.tool_of(api) or "", api, *map(operand, formula.operands))
        if isinstance(formula, Look):
            return looked_up(*formula)
        return printed(held[formula].value) if isinstance(formula, Amount) else str(formula)

    for formula in draft:  # the look-ups come first, as a reader expects
        for leaf in leaves(formula):
            operand(leaf)
    if not calls:  # sums alone need no look-up, yet labels still say which product they are about
        for finder in sorted(name for owner, name in catalog.finders if owner == tool)[:1]:
            call(tool, finder, tuple(names[:1]))
    results = tuple(map(operand, draft))
    return Program(tuple(calls), results)
