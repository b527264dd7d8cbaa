"""How a question's mentions of fields, periods and amounts stand to one another, and to a look-up."""

import re
from bisect import bisect
from functools import cache, cached_property

from tieout.planner.catalog.lookups.formulas import Amount, Leaf, Look, amounts
from tieout.planner.catalog.reading.keywords import keywords
from tieout.planner.catalog.reading.spans import Mention, Spans, fits, stem

_FAR = 30
_MOST = 4  # mentions of one field or period that are weighed
_MOST_PARTS = 3


class Mentions:
    def __init__(self, spans: Spans) -> None:
        self.spans = spans
        self.amounts = amounts(spans)
        self.dated = [each for each in spans.periods if each.name != keywords().now]
        self.fields = list(dict.fromkeys(each.name for each in spans.fields))
        self.periods = list({each.name: each for each in self.dated}.values())
        self.asks = len(keywords().asks.findall(spans.text))
        self._breaks = [found.end() for found in re.finditer("[,;?。!]", spans.text)]
        self.asking = sorted({self.clause(found.start()) for found in keywords().asks.finditer(spans.text)})
        self._pairs = {spans.text[at : at + 2] for at in range(len(spans.text))}
        self._of_field = {name: [each for each in spans.fields if each.name == name] for name in self.fields}
        self.place = cache(self._place)
        self.leg = cache(self._leg)
        self.period_of = cache(self._period_of)
        self.of_period = cache(lambda period: [each for each in spans.periods if fits(each, period)])

    def clause(self, at: int) -> int:
        return bisect(self._breaks, at)

    def bounds(self, clause: int) -> tuple[int, int]:
        start, end = [0, *self._breaks, len(self.spans.text)][clause : clause + 2]
        return start, end

    def of_field(self, name: str) -> list[Mention]:
        return self._of_field.get(name, [])

    def of_look(self, look: Look) -> list[Mention]:
        """The periods that it fits. One that takes no period is of the present."""
        return self.of_period(look.period or keywords().related[keywords().now][0])

    def _leg(self, at: int) -> str:
        """Whether what is said here belongs to a purchase or to a sale, by the nearest verb of its clause."""
        near = [(abs(start - at), name) for start, name in self._trades if self.clause(start) == self.clause(at)]
        return min(near)[1] if near else ""

    @cached_property
    def _trades(self) -> list[tuple[int, str]]:
        return [(m.start(), name) for name in ("buy", "sell") for m in keywords().cues[name].finditer(self.spans.text)]

    def places(self, look: Look) -> tuple[str, str]:
        """Its field and its period: "@1" for the second that is mentioned, or by name for one that is not."""
        field = f"@{self.fields.index(look.api)}" if look.api in self.fields else look.api
        return field, next((f"@{n}" for n, each in enumerate(self.periods) if fits(each, look.period)), look.period)

    def _place(self, leaf: Leaf) -> str:
        if isinstance(leaf, Amount):
            return f"{leaf.kind}{leaf.place}"
        field, period = self.places(leaf)
        return (field if field[0] == "@" else "?") + period

    def _period_of(self, amount: Amount) -> Mention | None:
        """The period said with a sum: the last before it in its clause, or else the nearest."""
        if amount.kind != "#" or not self.dated:
            return None
        at = self.amounts[amount].start
        return min(self.dated, key=lambda p: (self.clause(p.start) != self.clause(at), p.start > at, abs(p.start - at)))

    def parts(self) -> list["Mentions"]:
        """Where several clauses ask, a question for each: the others that ask are blanked, and so is all after it."""
        spans = self.spans
        asking = self.asking
        if not 1 < len(asking) <= _MOST_PARTS:
            return []
        parts = []
        for clause in asking:
            kept = [
                (own := self.clause(at)) == clause or (own < clause and own not in asking)
                for at in range(len(spans.text))
            ]
            part = Spans(
                "".join(letter if keep else "\0" for letter, keep in zip(spans.text, kept, strict=True)),
                [each for each in spans.numerals if kept[each.start] or each.start < kept.index(True)],
                [each for each in spans.periods if kept[each.start]],
                [each for each in spans.fields if kept[each.start]],
            )
            parts.append(Mentions(part))
        return parts

    @cached_property
    def outline(self) -> str:
        """Its text, with a mark for each field, period and amount."""
        return self.spans.masked(kinds=True).replace("\0", "")

    @cached_property
    def signs(self) -> set[str]:
        """The arithmetic that it names."""
        ways = [*keywords().infix.items(), *keywords().postfix.items()]
        return {sign for sign, way in ways if way.search(self.spans.text)}

    @cached_property
    def hints(self) -> set[str]:
        """The arithmetic that it may want."""
        return self.signs | {name for name, way in keywords().hints.items() if way.search(self.outline)}

    def measures(self, look: Look) -> list[float]:
        """The first is whether the question says the field, and with it the period."""
        fields, periods = self.of_field(look.api)[:_MOST], self.of_period(look.period)[:_MOST]
        name = stem(look.api)
        found: list[float] = [
            bool(fields),
            len(fields) > 1,
            sum(name[at : at + 2] in self._pairs for at in range(len(name) - 1)) / max(len(name) - 1, 1),
            bool(look.period),
            any(each.name == look.period for each in periods),
            any(each.name != keywords().now for each in periods),
            bool(periods),
            bool(periods) and periods[0] is self.spans.periods[0],
            bool(periods) and periods[-1] is self.spans.periods[-1],
            len(self.fields),
            len(self.periods),
        ]
        text = self.spans.text
        for way in keywords().after_field:
            found.append(any(way.match(text, each.end) for each in fields))
        found.append(
            any(
                0 <= other.start - each.end < 6 and other.name.startswith(each.name)
                for each in fields
                for other in self.spans.fields
            )
        )
        found.append(any(self.clause(each.start) in self.asking for each in fields))
        pairs = [self._pair(field, period) for field in fields for period in periods]
        best = [max(each) for each in zip(*pairs, strict=True)] if pairs else [0.0] * 7
        is_attached = best[0] or best[3] or (periods and len(self.periods) < 2)
        found = [bool(fields and (is_attached or not look.period)), *found, *best]
        # The field has a period of its own, and the period a field of its own.
        found.append(any(self._is_next(period, field) for field in fields for period in self.dated))
        found.append(any(self._is_next(period, field) for field in self.spans.fields for period in periods))
        # No period is said before the field, or none in its clause, so it may be of the present.
        found.append(any(all(period.start > field.end for period in self.dated) for field in fields))
        found.append(any(all(self.clause(p.start) != self.clause(f.start) for p in self.dated) for f in fields))
        return found

    def _is_next(self, period: Mention, field: Mention) -> bool:
        return 0 <= field.start - period.end < 8 and self.clause(period.start) == self.clause(field.start)

    def _pair(self, field: Mention, period: Mention) -> list[float]:
        is_before = period.start < field.start
        start, end = (period.end, field.start) if is_before else (field.end, period.start)
        periods = [each for each in self.dated if start <= each.start < end]
        has_field = any(start <= each.start < end for each in self.spans.fields)
        is_beside = self.clause(period.start) == self.clause(field.start)
        return [
            is_before and not periods,
            is_before and not has_field,
            is_before and not periods and is_beside,
            is_before and bool(periods) and periods[0].start - period.end <= 2,  # 今天和昨天的
            not is_before and not periods and not has_field and is_beside,
            is_beside,
            1 - min(end - start, _FAR) / _FAR,
        ]
