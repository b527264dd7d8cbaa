"""A question cut into what it mentions."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from tieout.market.recall.folding import fold
from tieout.planner.catalog.folder import Api
from tieout.planner.catalog.reading.keywords import keywords
from tieout.planner.catalog.reading.numerals import Numeral, numerals, printed

PRODUCT = "◆"
Stretch = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Mention:
    """Of a field or a period."""

    start: int
    end: int
    name: str


@dataclass(frozen=True)
class Spans:
    text: str
    """Folded, with one mark in place of each product's name. Every offset is into this."""
    numerals: list[Numeral]
    periods: list[Mention]
    fields: list[Mention]

    @cached_property
    def values(self) -> list[Numeral]:
        """Amounts and dates."""
        return [each for each in self.numerals if not each.is_duration]

    @cached_property
    def amounts(self) -> list[Numeral]:
        return [each for each in self.numerals if not each.is_duration and each.unit not in ("date", "year")]

    def masked(self, *, kinds: bool = False) -> str:
        """Amounts give way to their units, so that nothing is learned of a value. `kinds` hides fields and periods."""
        swaps = [(each.start, each.end, f"#{each.unit}") for each in self.amounts]
        swaps += [(each.start, each.end, "◷" if kinds else each.name) for each in self.periods]
        swaps += [(each.start, each.end, "▣") for each in self.fields if kinds]
        return swapped(self.text, swaps)


def swapped(text: str, swaps: Iterable[tuple[int, int, str]]) -> str:
    """Of swaps that overlap, the first in the text is made."""
    pieces, at = [], 0
    for start, end, new in sorted(swaps):
        if start >= at:
            pieces += [text[at:start], new]
            at = end
    return "".join(pieces) + text[at:]


def fits(mention: Mention, period: str) -> bool:
    return period == mention.name or period in keywords().related.get(mention.name, ())


def looks_back(period: Mention, text: str) -> bool:
    """Whether a later clause may take it as its own period."""
    around = f"{text[: period.start][-2:]}@{text[period.end :][:2]}"
    return period.name != keywords().now and not (period.name[0].isdigit() and keywords().lengths.search(around))


def stem(api: str) -> str:
    """What a question would call an API's field."""
    return re.sub(r"^查询|\(.*\)$", "", fold(api))


class Scanner:
    """Finds the spans of questions to one tool."""

    def __init__(self, apis: Iterable[Api]) -> None:
        self._fields = []
        for api in apis:
            name = stem(api.name)
            ways = [re.escape(name), re.escape(name.removeprefix("近期")), keywords().fields.get(name)]
            self._fields.append((api.name, [re.compile(way) for way in dict.fromkeys(ways) if way]))

    def scan(self, question: str, named: Sequence[Stretch] = ()) -> Spans:
        text = swapped(fold(question), [(start, end, PRODUCT) for start, end in named])
        counted = list(numerals(text))
        periods = [Mention(*m.span(), name) for name, way in keywords().periods.items() for m in way.finditer(text)]
        periods += [Mention(n.start, n.end, printed(n.value) + n.unit) for n in counted if n.is_duration]
        periods += [Mention(n.start, n.end, printed(n.value)) for n in counted if n.unit == "year"]
        periods = _longest(periods)
        for found in keywords().meanwhile.finditer(text):
            if earlier := [each for each in periods if each.end <= found.start() and looks_back(each, text)]:
                periods = _longest([Mention(*found.span(), earlier[-1].name), *periods])
        fields = [
            Mention(*found.span(found.lastindex or 0), name)
            for name, ways in self._fields
            for way in ways
            if way.search(text)
            for found in way.finditer(text)
        ]
        fields += [Mention(*found.span(), "") for found in keywords().not_fields.finditer(text)]
        fields = [each for each in _longest(fields) if each.name]
        return Spans(text, counted, _longest(periods), _longest([*fields, *self._suffixed(text, fields)]))

    def _suffixed(self, text: str, fields: list[Mention]) -> Iterator[Mention]:
        """In "the return, and its rank", the second field is the return's rank."""
        names = {name for name, _ in self._fields}
        for suffix, way in keywords().suffixes.items():
            for found in way.finditer(text):
                if before := [each for each in fields if each.end <= found.start() and each.name + suffix in names]:
                    yield Mention(*found.span(), before[-1].name + suffix)


def _longest(mentions: list[Mention]) -> list[Mention]:
    kept: list[Mention] = []
    taken: set[int] = set()
    for each in sorted(mentions, key=lambda mention: mention.start - mention.end):
        if taken.isdisjoint(places := range(each.start, each.end)):
            kept.append(each)
            taken.update(places)
    return sorted(kept, key=lambda mention: mention.start)
