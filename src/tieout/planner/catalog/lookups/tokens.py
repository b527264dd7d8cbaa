"""A question as a row of operands and of words of arithmetic."""

from collections.abc import Iterator
from typing import NamedTuple

from tieout.planner.catalog.lookups.formulas import Formula, Look
from tieout.planner.catalog.lookups.mentions import Mentions
from tieout.planner.catalog.lookups.patterns import Odds
from tieout.planner.catalog.reading.keywords import keywords
from tieout.planner.catalog.reading.spans import Mention, fits

_MOST_TOKENS = 32


class Word(NamedTuple):
    kind: str
    """`infix` or `postfix` for a sign, or a key of the keywords' `syntax`."""
    sign: str = ""


Token = Formula | Word


def tokens(mentions: Mentions, odds: Odds) -> list[Token]:
    words = list(_words(mentions))
    found: list[tuple[int, Token]] = []
    for amount, said in mentions.amounts.items():
        if said.unit == "倍" or (said.unit == "%" and mentions.spans.text[: said.start].endswith("的")):
            found += [(said.start, amount), (said.start, Word("postfix", "*"))]
        elif amount.kind in "#%":
            found.append((said.start, amount))
    found += [*_looks(mentions, odds, [at for at, word in words if word.sign]), *words]
    return [token for _, token in sorted(found, key=lambda each: each[0])][:_MOST_TOKENS]


def _words(mentions: Mentions) -> Iterator[tuple[int, Word]]:
    """Of words that overlap, the first listed stays."""
    known, spans = keywords(), mentions.spans
    taken = {at for each in spans.fields for at in range(each.start, each.end)}
    ways = [
        *((Word(kind), way) for kind, way in known.syntax.items()),
        *((Word("infix", sign), way) for sign, way in known.between.items()),
        *((Word("postfix", sign), way) for sign, way in known.after.items()),
        *((Word("postfix", sign), way) for sign, way in known.postfix.items()),
        *((Word("infix", sign), way) for sign, way in known.infix.items()),
        (Word("asks"), known.asks),
    ]
    for word, way in ways:
        for match in way.finditer(spans.text):
            if taken.isdisjoint(places := range(*match.span())):
                taken.update(places)
                yield match.start(), word


def _looks(mentions: Mentions, odds: Odds, signs: list[int]) -> list[tuple[int, Look]]:
    """A field takes the periods said since the last field, or else that field's. A period with no field repeats it."""
    fields, found = mentions.spans.fields, list[tuple[int, Look]]()
    periods: list[Mention] = []

    def add(at: int, field: Mention, period: Mention | None) -> None:
        own = [look for look in odds if look.api == field.name]
        if period:
            fitting = [look for look in own if fits(period, look.period)] or own
        else:  # in "the volume less yesterday's", the first is not yesterday's
            fitting = [look for look in own if not any(fits(each, look.period) for each in mentions.dated)] or own
        is_again = found and found[-1][1] in fitting[:1] and not any(found[-1][0] < sign < at for sign in signs)
        if fitting and not is_again:
            found.append((at, fitting[0]))

    for last, field in zip([None, *fields], [*fields, None], strict=True):
        start, end = last.end if last else 0, field.end if field else len(mentions.spans.text)
        said = [each for each in mentions.spans.periods if start <= each.start < end]
        if last:  # a sign after a period shows that it is an operand: "today's open less yesterday's, over ..."
            cut = max((sign for sign in signs if sign < end), default=0) if field else end
            for period in [each for each in said if each.start < cut and each in mentions.dated]:
                add(period.start, last, period)
                said.remove(period)
        if field:
            beside = [each for each in said if mentions.clause(each.start) == mentions.clause(field.start)]
            periods = beside or said or periods
            for each in periods[-3:] or [None]:  # type: ignore[list-item]
                add(field.start, field, each)
    return found
