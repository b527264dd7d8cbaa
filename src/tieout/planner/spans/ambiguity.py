"""Words that are a name and also something else: "NOW", "Target", "10-year", "won"."""

from tieout.planner.spans.text import Span, Text, longest

_YIELD_WORDS = frozenset("yield yields treasury treasuries note notes bond rate rates spread".split())
_LISTS_NAMES = frozenset("and or vs versus against".split())
_OTHER_SUBJECTS = frozenset({"cue:inflation", "cue:target_range", "cue:jobs"})


class Ambiguity:
    """Decides which of the possible names to keep. `about_series` is None for a first question."""

    def __init__(self, text: Text, named: list[Span], others: list[Span], about_series: bool | None) -> None:
        self._text, self._named, self._others, self._about_series = text, named, others, about_series
        self._keys = {span.key for span in others}
        sure = [span for span in named if not span.value.weak and not self._is_in_a_period(span)]
        self._clear = [span for span in longest([*others, *sure]) if span.group == "instrument"]

    def names(self) -> list[Span]:
        return [span for span in self._named if self._is_a_name(span)]

    def _around(self, span: Span) -> list[Span]:
        return [other for other in self._others if other.first <= span.first and span.last <= other.last]

    def _is_in_a_period(self, span: Span) -> bool:
        return any(other.group == "period" for other in self._around(span))

    def _is_a_name(self, span: Span) -> bool:
        if self._is_in_a_period(span):
            return self._length_is_a_name(span)
        currencies = [other for other in self._others if other.key == "cue:currency" and other.first == span.first]
        if not span.value.weak and not any(other.last == span.last for other in currencies):
            return True
        alone = all(each is span for each in self._clear) and not self._keys & _OTHER_SUBJECTS
        if span.name == "series" and currencies:
            return alone and self._currency_is_a_rate(span)
        return self._word_is_a_name(span, alone=alone)

    def _length_is_a_name(self, span: Span) -> bool:
        """The "10-year" is a bond and a period, and "3M" a company and a period."""
        text = self._text
        if text.word(span.last + 1) in _YIELD_WORDS or text.typed(span.first, span.last) == "3M":
            return True
        securities = any(each.name != "series" for each in self._clear) if self._clear else self._about_series is False
        as_a_period = self._keys & {"cue:inflation", "cue:stocks"} or text.word(span.first - 1) in (
            "last",
            "past",
            "over",
        )
        return not (securities or as_a_period)

    def _currency_is_a_rate(self, span: Span) -> bool:
        """It is "the won", and not "in won"."""
        if self._keys & {"money", "cue:stocks"}:
            return False
        return self._about_series is None or (self._about_series and self._text.word(span.first - 1) != "in")

    def _word_is_a_name(self, span: Span, *, alone: bool) -> bool:
        """It is one among other names, or if nothing else could be the subject; that is marked by the role "alone"."""
        text, typed = self._text, self._text.typed(span.first)
        shouted = typed.isupper() and len(typed) > 1 and not text.original.isupper()
        has_a_meaning = any(other.key != "cue:currency" for other in self._around(span))
        exclaims = text.opens_sentence(span.first) and text.lower[span.end : span.end + 1] in ",!."  # "Well, ..."
        reacts = exclaims and self._about_series is not None and not self._clear
        if typed.lower() in ("a", "i") or (not shouted and (has_a_meaning or reacts)):
            return False
        in_a_list = typed.isupper() and any(self._is_counted(each) for each in self._clear)  # "85 CVX, 3,000 T"
        counted = (shouted or in_a_list) and self._is_counted(span)
        if not (
            counted or self._is_listed(span, shouted=shouted) or (alone and (shouted or "cue:stocks" not in self._keys))
        ):
            return False
        span.role = "alone" if alone and not shouted else ""
        return True

    def _is_counted(self, span: Span) -> bool:
        """As in "15 COST"."""
        return self._text.word(span.first - 1).replace(",", "").isdigit()

    def _is_listed(self, span: Span, *, shouted: bool) -> bool:
        text = self._text
        beside = any(abs(each.first - span.last) <= 2 or abs(span.first - each.last) <= 2 for each in self._clear)
        beside |= shouted and any(self._text.typed(each.first).isupper() for each in self._clear)
        comma = text.lower[: span.start].endswith(", ") or text.lower[span.end :].startswith(",")
        return beside and (comma or bool({text.word(span.first - 1), text.word(span.last + 1)} & _LISTS_NAMES))
