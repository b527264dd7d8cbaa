"""The nearest examples' plans, with this question's products, amounts, periods and fields in place of their own."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from tieout.planner.catalog.folder import ARITHMETIC, Catalog, Example, products
from tieout.planner.catalog.outcomes import number
from tieout.planner.catalog.proposals import Proposal
from tieout.planner.catalog.reading.keywords import keywords
from tieout.planner.catalog.reading.numerals import printed
from tieout.planner.catalog.reading.reader import Reader, Reading
from tieout.planner.catalog.reading.spans import Mention, fits
from tieout.planner.stages.vote import examples_says
from tieout.plans.afac.program import ApiCall, Operand, Program


class Rebinder:
    name = "examples"

    def __init__(self, catalog: Catalog, reader: Reader) -> None:
        self._catalog, self._reader = catalog, reader

    def propose(self, reading: Reading) -> Iterator[Proposal]:
        for example, say in zip(reading.examples, examples_says(len(reading.examples)), strict=True):
            if program := self.rebound(example, reading):
                yield Proposal(program, say)

    def rebound(self, example: Example, reading: Reading) -> Program | None:
        """None if the question lacks a product or an amount that the plan needs."""
        old, new = self._reader.spans(example.place), reading.spans
        names = dict(zip(products(example.program), [each.name for each in reading.products], strict=False))
        if len(names) < len(products(example.program)) or len(old.values) != len(new.values):
            return None
        amounts = [(Fraction(was.value), now.value) for was, now in zip(old.values, new.values, strict=True)]
        fields = {was.name: now.name for was, now in _paired(old.fields, new.fields)}

        def amount(operand: Operand, *, is_constant: bool) -> Operand | None:
            if not isinstance(operand, str):
                return operand
            if (value := number(operand)) is None:
                return operand if operand in reading.question else None
            if places := [place for place, (was, _) in enumerate(amounts) if was in (value, -value)]:
                was, now = amounts[places[0]]
                if len(places) > 1:  # the same amount twice: each is used in its turn
                    amounts[places[0]] = (Fraction(0), now)
                return printed(now if was == value else -abs(now))
            return operand if is_constant and value in keywords().constants else None

        calls = []
        for call in example.program.calls:
            api = self._catalog.apis[call.tool, call.api]
            operands: list[Operand | None] = [
                tuple(names[name] for name in each) if isinstance(each, tuple) else each for each in call.operands
            ]
            if call.api in ARITHMETIC:
                operands = [amount(each, is_constant=True) for each in call.operands]
            elif operands and len(operands) == api.arity:
                if api.is_condition:
                    operands[1] = amount(call.operands[1], is_constant=False)
                other = self._catalog.apis.get((call.tool, fields.get(call.api, call.api)), api)
                api = other if other.arity == api.arity else api
                if api.takes_period:
                    offered = self._catalog.periods(api)
                    swaps = [now for was, now in _paired(old.periods, new.periods) if fits(was, str(operands[-1]))]
                    if swaps and not fits(swaps[0], str(operands[-1])):
                        operands[-1] = next((each for each in offered if fits(swaps[0], each)), swaps[0].name)
            if None in operands:
                return None
            calls.append(ApiCall(call.tool, api.name, tuple(each for each in operands if each is not None)))
        return Program(tuple(calls), example.program.results)


def _paired(old: Sequence[Mention], new: Sequence[Mention]) -> list[tuple[Mention, Mention]]:
    """In order, if the two questions have as many."""
    old, new = ([*{each.name: each for each in side if each.name != keywords().now}.values()] for side in (old, new))
    return list(zip(old, new, strict=True)) if len(old) == len(new) else []
