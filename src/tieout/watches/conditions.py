"""Reads "when NVDA is 10% below its high" as a plan for a figure, and a test of it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

import numpy as np

from tieout.languages import language_of, wording
from tieout.market.stats import Comparison, passes
from tieout.planner.compiler import compile_request
from tieout.planner.planner import Planner
from tieout.planner.request import Ask, Own, Request, When
from tieout.planner.requests.reading import AMOUNTS
from tieout.planner.spans.text import Text
from tieout.plans.checker import check
from tieout.plans.executor import Outcome
from tieout.plans.plan import Plan, Quantity
from tieout.plans.tools import TOOLS
from tieout.values.errors import InputError, NoDataError
from tieout.values.figures import Column, Figure
from tieout.values.formats import show
from tieout.values.periods import NOW, Period
from tieout.values.units import NUMERIC, Unit
from tieout.values.watches import Side
from tieout.watches.words import take_words

_EXAMPLES = '"NVDA is 10% below its high", "Apple falls 5% in a day" or "the 10-year yield is above 5%"'
_LEVELS: dict[str, Comparison] = {
    "above": ">",
    "below": "<",
    "less": "<",
    "at_most": "<=",
    "over": ">",
    "at_least": ">=",
}
_EXTREMES = {"high": "from_high", "from_high": "from_high", "low": "from_low", "from_low": "from_low"}
_RETURNS = ("total_return", "price_return", "daily_return")
_ENDING = re.compile("^[가-힣]+")
"""What a Korean word has after its amount: a particle, or the end of a verb."""
_A_YEAR = When(period=Period(kind="trailing", count=1, grain="year"))


@dataclass(frozen=True, slots=True)
class Condition:
    """With no `bound`, the plan's results come in two halves, and each of the first is tested against its twin."""

    plan: Plan
    comparison: Comparison | None
    """None for "hits $200", until it is known on which side the figure starts."""
    bound: Quantity | None = None
    is_daily: bool = False
    """It is of one day's move, so it can be met again on the very next."""

    def pairs(self, outcome: Outcome) -> Iterator[tuple[str, Figure, float]]:
        """Each figure that could be computed: its id, and what it is tested against."""
        ids = self.plan.results
        half = len(ids) if self.bound else len(ids) // 2
        for place, id in enumerate(ids[:half]):
            others = {} if self.bound else dict(_figures(ids[half + place], outcome).values())
            for own, (subject, figure) in _figures(id, outcome).items():
                if self.bound or subject in others:
                    yield own, figure, float(self.bound.value) if self.bound else others[subject].number

    def met(self, outcome: Outcome) -> dict[str, str]:
        """The ids of the figures that pass, by a key that stays the same for as long as one goes on passing."""
        assert self.comparison
        return {
            f"{figure.subject} {figure.day if self.is_daily else ''}".strip(): id
            for id, figure, bound in self.pairs(outcome)
            if passes(np.array([figure.number]), (self.comparison, bound))[0]
        }

    def from_side(self, side: Side | None) -> "Condition":
        return self if self.comparison or not side else replace(self, comparison=">=" if side == "above" else "<=")

    def test(self, unit: Unit, bound: float) -> str:
        signs = {">=": "≥ ", "<=": "≤ ", "beyond": "≥ ±"}
        return signs.get(str(self.comparison), f"{self.comparison} ") + show(bound, unit)


def _figures(id: str, outcome: Outcome) -> dict[str, tuple[str, Figure]]:
    value = outcome.values.get(id)
    if isinstance(value, Column):
        return {f"{id}.{symbol}": (symbol, cell) for symbol, cell in value.cells.items()}
    return {id: (value.subject, value)} if isinstance(value, Figure) else {}


def read_condition(text: str, planner: Planner, as_of: date) -> Condition:
    """Raises InputError, with what could not be read."""
    try:
        return _Reader(text, planner, as_of).read()
    except NoDataError as error:
        raise InputError(str(error)) from None


class _Reader:
    def __init__(self, text: str, planner: Planner, as_of: date) -> None:
        self._text, self._planner, self._as_of = Text(text).original, planner, as_of
        self._language = language_of(self._text)
        # The planner reads the whole first, so that no word is taken out of a name, a field or a period.
        scan = planner.scan(self._text, as_of, self._language)
        said = {span: scan.text.quoted(span.start, span.end) for span in scan.spans}
        whole = [words for span, words in said.items() if span.group == "instrument" and not span.value.doubtful]
        whole += [words for span, words in said.items() if span.group == "period" and span.name != "now"]
        self._is_dated = any(span.group == "period" and span.name != "now" for span in said)
        self._kinds, bare = take_words(self._text, whole)
        if not any(span.group in AMOUNTS for span in said):  # "跌破150美元" was read as one phrase, asking the price
            again = planner.scan(bare, as_of, self._language)
            said = {span: again.text.quoted(span.start, span.end) for span in again.spans}
        amounts = [span for span in said if span.group in AMOUNTS]
        if len(amounts) > 1:
            raise self._unread("It has more than one amount; save a watch for each")
        self._amount, rest = next(iter(amounts), None), self._text
        if self._amount:
            before, _, after = rest.rpartition(said[self._amount])
            rest = f"{before} {_ENDING.sub('', after)}"
        rest = take_words(rest, whole)[1]
        self._has_an_average = any(span.name == "moving_average" for span in scan.spans)
        self._rest = " ".join([*rest.split(), *(self._word(each) for each in self._kinds & {"new_high", "new_low"})])

    def _word(self, name: str) -> str:
        return str(wording(self._language, "questions")[name])

    def _unread(self, why: str) -> InputError:
        return InputError(f'The condition "{self._text}" cannot be read. {why.rstrip(".?")}. Examples are {_EXAMPLES}.')

    def _planned(self, *words: str) -> tuple[Request, Plan]:
        proposal = self._planner.propose(" ".join([self._rest, *words]), self._as_of)
        if not (proposal.plan and proposal.request) or proposal.left_out:
            raise self._unread(proposal.message or f'It has more than a figure: "{proposal.left_out}"')
        return proposal.request, proposal.plan

    def _asking(self, request: Request, *asks: Ask) -> Plan:
        """Each ask for all the subjects, and then the next."""
        first, *then = (request.model_copy(update={"asks": [ask]}) for ask in asks)
        return compile_request(first, self._planner.directory, self._as_of, then=next(iter(then), None))

    def _unit(self, plan: Plan) -> Unit:
        steps = [step for step in check(plan, TOOLS, self._planner.directory) if step.call.id in plan.results]
        kinds = {(step.call.tool, step.call.args.get("measure"), step.type.unit) for step in steps}
        if len(kinds) > 1 or steps[0].type.shape not in ("scalar", "column") or steps[0].type.unit.kind not in NUMERIC:
            raise self._unread("It has to name one figure, in one currency")
        return steps[0].type.unit

    def read(self) -> Condition:
        if not self._rest:
            raise self._unread("It names nothing to watch")
        if "unread" in self._kinds:
            raise self._unread("A condition is one test of one figure, as it stands on the day")
        request, plan = self._planned()
        field = request.asks[0].field if request.kind == "figure" and len(request.asks) == 1 else ""
        if self._amount is None:
            return self._against_a_figure(request, field)
        directory = self._planner.directory
        home = directory[request.subjects[0]].currency if request.subjects else None
        amount = self._amount.value.quantity(self._amount.group, home)
        if "within" in self._kinds and field not in _EXTREMES:
            raise self._unread("Only a distance from a high or a low can be within an amount")
        if request.own:
            return self._of_the_portfolio(request, request.own, amount)
        if amount.unit != "fraction":
            if self._has_an_average or field in _EXTREMES:
                raise self._unread("Give a distance from a high or a low in percent")
            if field in _RETURNS or (field == "close" and self._is_dated):
                raise self._unread("A level takes no period, and a move is in percent")
            return self._level(plan, amount)
        if field in _EXTREMES:
            return self._from_an_extreme(request, _EXTREMES[field], amount)
        is_a_return = any(call.tool in _RETURNS for call in plan.calls)
        if field == "close" and self._has_an_average:
            raise self._unread("A distance from a moving average cannot be watched; crossing it can")
        if not is_a_return and (self._kinds & {"fall", "rise", "move"}) and not self._is_a_rate(plan, field):
            _, plan = self._planned(*[self._word("today")] * (not self._is_dated), self._word("return"))
            is_a_return = True
        if is_a_return and self._kinds & {"fall", "rise", "move"}:
            return self._move(plan, amount)
        return self._level(plan, amount)

    def _of_the_portfolio(self, request: Request, own: Own, amount: Quantity) -> Condition:
        """One that names no figure is of its value, or of its return. With "any of", it is of each holding's return."""
        is_a_move = amount.unit == "fraction" and bool(self._kinds & {"fall", "rise", "move"})
        periods, asks = request.periods, request.asks
        if own.topic == "holdings" or "twr" in own.measures or own.measures == ["shares", "value"]:
            is_a_return = is_a_move or "twr" in own.measures
            own = own.model_copy(update={"topic": "figures", "measures": ["twr" if is_a_return else "value"]})
            periods = periods or [When(period=Period.on(self._as_of))] * is_a_move
            if "any" in self._kinds:
                own = own.model_copy(update={"topic": "fields", "measures": []})
                asks = [Ask(field="total_return" if is_a_return else "close")]
        else:
            is_a_move = False
        request = request.model_copy(update={"own": own, "periods": periods, "asks": asks})
        plan = compile_request(request, self._planner.directory, self._as_of)
        return self._move(plan, amount) if is_a_move else self._level(plan, amount)

    def _is_a_rate(self, plan: Plan, field: str) -> bool:
        """A yield or a ratio, as against a price, which "falls 5%" by its return."""
        steps = [step for step in check(plan, TOOLS, self._planner.directory) if step.call.id in plan.results]
        return field not in ("", "close") or all(step.type.unit.kind == "fraction" for step in steps)

    def _level(self, plan: Plan, amount: Quantity) -> Condition:
        unit, kinds = self._unit(plan), self._kinds
        if (unit.kind == "fraction") != (amount.unit == "fraction"):
            raise self._unread(
                "Its figure is a percentage" if unit.kind == "fraction" else "Its figure is no percentage"
            )
        if amount.currency and unit.currency and amount.currency != unit.currency:
            raise self._unread(f"Its figure is in {unit.currency}, not in {amount.currency}")
        moves, says_where = kinds & {"fall", "rise", "move"}, kinds & {"above", "below", "at_most", "reach"}
        if "by" in kinds or (moves and not says_where):
            raise self._unread("It could be a level or the size of a move. Say above or below, or give a percentage")
        if len(comparisons := {_LEVELS[kind] for kind in kinds & _LEVELS.keys()}) > 1:
            raise self._unread("It has more than one comparison; save a watch for each")
        side: Side | None = "below" if "fall" in kinds else "above" if "rise" in kinds else None
        return Condition(plan, next(iter(comparisons), None), amount).from_side(side)

    def _move(self, plan: Plan, amount: Quantity) -> Condition:
        kinds = self._kinds
        if kinds & {"above", "below", "less", "at_most"} or self._unit(plan).kind != "fraction":
            raise self._unread("It could be a level or the size of a move")
        is_daily = not self._is_dated
        if "move" in kinds or {"fall", "rise"} <= kinds:
            return Condition(plan, "beyond", _signed(amount, 1), is_daily)
        return Condition(
            plan, "<=" if "fall" in kinds else ">=", _signed(amount, -1 if "fall" in kinds else 1), is_daily
        )

    def _from_an_extreme(self, request: Request, field: str, amount: Quantity) -> Condition:
        away = {"fall", "below"} if field == "from_high" else {"rise", "above"}
        if self._kinds & ({"fall", "below", "rise", "above", "at_most"} - away):
            raise self._unread("A price can be watched for how far it is below its high, or above its low")
        plan = self._asking(request, request.asks[0].model_copy(update={"field": field, "stat": None, "dated": False}))
        is_under = (field == "from_high") != bool(self._kinds & {"within", "less"})
        return Condition(plan, "<=" if is_under else ">=", _signed(amount, -1 if field == "from_high" else 1))

    def _against_a_figure(self, request: Request, field: str) -> Condition:
        if field in ("high", "low") and not self._kinds & {"fall" if field == "high" else "rise", "from"}:
            # The last day's own high is the period's.
            today = Ask(field=field, when=When(period=NOW))
            period = request.asks[0].when or next(iter(request.periods), _A_YEAR)
            if not self._kinds & {"below" if field == "high" else "above"}:
                plan = self._asking(request, today, Ask(field=field, when=period))
                return Condition(plan, ">=" if field == "high" else "<=")
        if field == "close" and self._has_an_average and len(sides := self._kinds & {"above", "below"}) == 1:
            plan = self._asking(request, Ask(field="close", when=When(period=NOW)), request.asks[0])
            return Condition(plan, _LEVELS[sides.pop()])
        raise self._unread("It has no amount to test its figure against")


def _signed(amount: Quantity, sign: int) -> Quantity:
    return amount.model_copy(update={"value": Decimal(sign) * abs(amount.value)})
