"""The draft that a question spells out word for word: "the sum of A and B, divided by C"."""

from typing import NamedTuple

from tieout.planner.catalog.lookups.formulas import Amount, Draft, Formula, Look, Step
from tieout.planner.catalog.lookups.mentions import Mentions
from tieout.planner.catalog.lookups.patterns import Odds
from tieout.planner.catalog.reading.keywords import keywords
from tieout.planner.catalog.reading.spans import Mention, fits

_MOST_TOKENS = 24


class _Sign(NamedTuple):
    sign: str
    follows: bool
    """It comes after both of its operands."""


def literal(mentions: Mentions, odds: Odds) -> Draft:
    """Empty if the question mentions no field."""
    stack: list[Formula | _Sign] = []
    for token in _tokens(mentions, odds)[:_MOST_TOKENS]:
        if not (isinstance(token, _Sign) and token.follows):
            stack.append(token)
        elif (
            len(stack) > 1 and not isinstance(first := stack[-2], _Sign) and not isinstance(second := stack[-1], _Sign)
        ):
            stack[-2:] = [Step(token.sign, (first, second))]
    results: list[Formula] = []
    waiting = None
    for token in stack:
        if isinstance(token, _Sign):
            waiting = token.sign
        elif waiting and results:
            results.append(Step(waiting, (results.pop(), token)))
            waiting = None
        elif not isinstance(token, Amount):
            results.append(token)
    return tuple(dict.fromkeys(results))


def _tokens(mentions: Mentions, odds: Odds) -> list[Formula | _Sign]:
    spans = mentions.spans
    found: list[tuple[int, Formula | _Sign]] = []
    taken = [(each.start, each.end) for each in spans.fields]
    for follows, signs in ((True, keywords().postfix), (False, keywords().infix)):
        for sign, way in signs.items():
            for match in way.finditer(spans.text):
                if not any(start < match.end() and match.start() < end for start, end in taken):
                    taken.append(match.span())
                    found.append((match.start(), _Sign(sign, follows)))
    for amount, said in mentions.amounts.items():
        if said.unit == "倍":
            found += [(said.start, amount), (said.start, _Sign("*", follows=True))]
        elif amount.kind in "#%":
            found.append((said.start, amount))
    found += _looks(mentions, odds)
    return [token for _, token in sorted(found, key=lambda each: each[0])]


def _looks(mentions: Mentions, odds: Odds) -> list[tuple[int, Look]]:
    """A field takes the periods said since the last field, or else that field's. A later period repeats it."""
    found: list[tuple[int, Look]] = []
    periods: list[Mention] = []
    start = 0

    def add(at: int, field: Mention, period: Mention | None) -> None:
        own = [look for look in odds if look.api == field.name]
        fitting = [look for look in own if period and fits(period, look.period)] or own
        if fitting and (not found or found[-1][1] != fitting[0]):
            found.append((at, fitting[0]))

    for field in mentions.spans.fields:
        periods = [each for each in mentions.spans.periods if start <= each.start < field.end] or periods
        for period in periods[-3:] or [None]:  # type: ignore[list-item]
            add(field.start, field, period)
        start = field.end
    for period in mentions.dated:
        if mentions.spans.fields and period.start >= start:
            add(period.start, mentions.spans.fields[-1], period)
    return found
