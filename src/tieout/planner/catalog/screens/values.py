"""The values that a screen's conditions may compare with, and the clause around each."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

from tieout.market.recall.folding import fold
from tieout.planner.catalog.outcomes import number
from tieout.planner.catalog.reading.keywords import keywords
from tieout.planner.catalog.reading.numerals import Numeral, printed
from tieout.planner.catalog.reading.spans import Mention, Spans, swapped

VALUE = "@"
MOST_VALUES = 16


@dataclass(frozen=True, slots=True)
class Value:
    start: int
    end: int
    said: Decimal | str
    kind: str
    """A numeral's unit, or the kind of a text."""

    def operand(self, *, negated: bool) -> str:
        if isinstance(self.said, str):
            return self.said
        text = printed(-self.said if negated and self.said > 0 else self.said)
        return text if "." in text else f"{text}.0"

    def likeness(self, operand: str) -> float:
        """1 if a label's operand is this value, whatever its sign; less if the question rounds it; else 0."""
        if isinstance(self.said, str):
            return 1.0 if self.said == operand else 0.5 * (self.said in operand or operand in self.said)
        if (wanted := number(operand)) is None:
            return 0.0
        said, wanted = abs(Fraction(self.said)), abs(wanted)
        if said == wanted:
            return 1.0
        return 0.5 * any(abs(said * scale - wanted) <= wanted / 10 for scale in (1, 100, Fraction(1, 100)))


def _value(said: Numeral, spans: Spans) -> Value:
    """No operator is "at most", so at most three times is fewer than four."""
    is_most = said.unit == "次" and bool(keywords().at_most.search(spans.text, 0, said.start))
    return Value(said.start, said.end, said.value + is_most, said.unit)


def values(spans: Spans, words: Iterable[str]) -> list[Value]:
    """`words` are the texts that conditions are known to take. Of texts that overlap, the first found stays."""
    found = [_value(each, spans) for each in spans.numerals if not each.is_duration or each.unit == "日"]
    texts = [Value(*m.span(), word, "word") for word in words if (m := re.search(re.escape(fold(word)), spans.text))]
    texts.sort(key=lambda each: each.start - each.end)
    for kind, pattern in keywords().texts:
        texts += [Value(*m.span(1), m[1].upper(), kind) for m in pattern.finditer(spans.text)]
    for text in texts:
        if all(text.end <= other.start or other.end <= text.start for other in found):
            found.append(text)
    return sorted(found, key=lambda each: each.start)[: MOST_VALUES + 1]


@dataclass(frozen=True, slots=True)
class Clause:
    """The stretch of a question that states one condition."""

    spans: Spans
    value: Value
    start: int
    end: int

    def has(self, mention: Mention) -> bool:
        return self.start <= mention.start < self.end and not self.value.start <= mention.start < self.value.end

    def sides(self) -> tuple[str, str]:
        return masked(self.spans, self.start, self.value.start), masked(self.spans, self.value.end, self.end)

    def operator(self) -> str | None:
        """The one that its words name."""
        before, after = self.sides()
        near = f"{before[-8:]}{VALUE}{after[:3]}"
        cues = [(m.end(), len(m[0]), name) for name, way in keywords().operators.items() for m in way.finditer(near)]
        return max(cues)[2] if cues else None

    def falls(self) -> bool:
        before, after = self.sides()
        return bool(keywords().falls.search(f"{before[-12:]}{VALUE}{after[:5]}"))


def masked(spans: Spans, start: int, end: int) -> str:
    """With no amount left in it, so that none is learned."""
    swaps = [(each.start, each.end, f"#{each.unit}") for each in spans.values]
    swaps += [(each.start, each.end, each.name) for each in spans.periods]
    inside = [(first - start, last - start, new) for first, last, new in swaps if start <= first and last <= end]
    return swapped(spans.text[start:end], inside)


def clauses(spans: Spans, found: Sequence[Value]) -> list[Clause]:
    cuts = [0, *(_cut(spans, before.end, after.start) for before, after in pairwise(found))]
    ends = [*cuts[1:], len(spans.text)]
    return [Clause(spans, value, start, end) for value, start, end in zip(found, cuts, ends, strict=False)]


def _cut(spans: Spans, start: int, end: int) -> int:
    """At the first connector between two values, or else the first comma, or before the next period or field."""
    for pattern in (keywords().connectors, re.compile("[,、]"), re.compile("和|以及|跟")):
        if found := pattern.search(spans.text, start, end):
            return found.start()
    return min((m.start for m in [*spans.periods, *spans.fields] if start <= m.start < end), default=start)
