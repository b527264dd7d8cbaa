"""A question's spans with their roles, and what the question before it asked."""

from dataclasses import dataclass, field
from datetime import date

from tieout.market.directory import Directory
from tieout.planner.request import Request, When
from tieout.planner.spans.scan import Scan
from tieout.planner.spans.text import Span
from tieout.plans.plan import Quantity

AMOUNTS = ("money", "percent", "number")


@dataclass
class Reading:
    scan: Scan
    intent: str
    as_of: date
    directory: Directory
    earlier: Request | None = None
    edit: bool = False
    """It only changes a part of the earlier request."""
    assumptions: list[str] = field(default_factory=list)
    guessed: bool = False
    """It names no field that is known, so an unknown word could be the one that was meant."""

    @property
    def spans(self) -> list[Span]:
        return [span for span in self.scan.spans if span.role != "none"]

    def cues(self, *names: str, role: str = "") -> list[Span]:
        return [s for s in self.scan.spans if s.group == "cue" and s.name in names and s.role == role]

    def cue(self, *names: str) -> Span | None:
        return next(iter(self.cues(*names)), None)

    def take(self, *names: str, role: str = "") -> list[Span]:
        return use(self.cues(*names, role=role))

    def group(self, *groups: str, role: str = "") -> list[Span]:
        return [span for span in self.scan.spans if span.group in groups and span.role == role]

    def fields(self, *names: str) -> list[Span]:
        return [span for span in self.group("field") if span.name in names]

    def dated(self) -> list[Span]:
        """The periods that name a time of their own: neither "now", nor "that year"."""
        return [span for span in self.group("period") if span.name != "now" and span.value.note != "again"]

    def says_now(self) -> bool:
        return any(span.name == "now" for span in self.group("period"))

    def is_series(self, symbol: str) -> bool:
        return self.directory[symbol].kind == "series"

    def word_before(self, span: Span, distance: int = 1) -> str:
        return self.scan.text.word(span.first - distance)

    def word_after(self, span: Span, distance: int = 1) -> str:
        return self.scan.text.word(span.last + distance)

    def preceded_by(self, span: Span, *phrases: str) -> bool:
        return self.scan.text.lower[: span.start].endswith(tuple(f"{phrase} " for phrase in phrases))

    def said(self, span: Span) -> str:
        return self.scan.said(span)

    def quote(self, span: Span) -> str:
        """For a message. Unlike `said`, it is in the question's own language."""
        return self.scan.text.as_read(span.start, span.end)

    def says(self, *words: str) -> bool:
        return self.scan.says(*words)

    def clause(self, span: Span) -> int:
        return self.scan.text.tokens[span.first].clause

    def sentence(self, span: Span) -> int:
        return self.scan.text.tokens[span.first].sentence

    def distance(self, a: Span, b: Span) -> int:
        """In words, with a clause or a sentence between them counting for more."""
        words = max(a.first - b.last, b.first - a.last)
        return words + 3 * abs(self.clause(a) - self.clause(b)) + 6 * abs(self.sentence(a) - self.sentence(b))

    def near(self, span: Span, *names: str, within: int = 3) -> list[Span]:
        found = [each for each in self.cues(*names) if each is not span and self.distance(span, each) <= within]
        return sorted(found, key=lambda each: self.distance(span, each))

    def joined(self, a: Span, b: Span, *by: str) -> bool:
        """An "and", or one of the cues `by`, stands between the two, so they are two things."""
        low, high = sorted((a.first, b.first))
        return any(low < each.first < high for each in self.cues(*by or ("and",)))

    def symbols(self, role: str = "") -> list[str]:
        found = [symbol for span in use(self.group("instrument", role=role)) for symbol in span.value.symbols[:1]]
        baskets = [symbol for span in self.take("basket") for symbol in span.value.split()] if not role else []
        return list(dict.fromkeys([*found, *baskets]))

    def quantity(self, span: Span, symbol: str | None = None) -> Quantity:
        span.used = True
        found: Quantity = span.value.quantity(span.group, self.directory[symbol].currency if symbol else None)
        return found

    def when(self, span: Span) -> When:
        span.used = True
        if span.value.note == "guess":
            day = span.value.when.period.describe(self.as_of).removeprefix("on ")
            self.assumptions.append(f'"{self.quote(span)}" is read as {day}.')
        found: When = span.value.when
        return found


def use(spans: list[Span]) -> list[Span]:
    """Mark spans as explained by the request."""
    for span in spans:
        span.used = True
    return spans


def unused(spans: list[Span]) -> list[Span]:
    return [span for span in spans if not span.used]


def following(span: Span, others: list[Span], within: int) -> list[Span]:
    """Those of `others` that begin at most so many words after `span`."""
    return [other for other in others if 0 < other.first - span.last <= within]


def alternate(these: list[Span], those: list[Span]) -> bool:
    """They are as many, and come in pairs: one of these, one of those, and so on, or the other way round."""
    in_order = sorted([*these, *those], key=lambda span: span.first)
    return len(these) == len(those) and these in (in_order[::2], in_order[1::2])
