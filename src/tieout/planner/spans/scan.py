"""One reading of a question's words: the longest spans that do not overlap, and the words left over."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field, replace
from datetime import date

from tieout.planner.request import When
from tieout.planner.spans.amounts import find_amounts
from tieout.planner.spans.instruments import Finder, Named
from tieout.planner.spans.periods import find_periods
from tieout.planner.spans.text import Span, Text

_PRIORITY = {"instrument": 0, "period": 1, "field": 2, "cue": 3}
_LEGAL_ENDINGS = frozenset(["inc", "corp", "corporation", "co", "company", "ltd", "plc", "group", "holdings"])
_YIELD_WORDS = frozenset(["yield", "yields", "treasury", "treasuries", "note", "notes", "bond", "rate", "rates", "spread"])
_JOINERS = frozenset({"and", "or", "vs", "versus", "against", "of", "in", "into", "for", "to", "with", "about"})


@dataclass(slots=True)
class Scan:
    text: Text
    spans: list[Span]
    unknown: list[int] = field(default_factory=list)
    """Tokens that are in no span and are not plain words."""

    def unknown_runs(self) -> list[tuple[int, int]]:
        """The first and last token of each group of unknown words that stand together."""
        runs: list[tuple[int, int]] = []
        for index in self.unknown:
            if runs and runs[-1][1] == index - 1 and self.text.tokens[index - 1].clause == self.text.tokens[index].clause:
                runs[-1] = runs[-1][0], index
            else:
                runs.append((index, index))
        return runs

    def copy(self) -> "Scan":
        """For a reading of its own, which marks the spans as it goes."""
        return Scan(self.text, [replace(span) for span in self.spans], list(self.unknown))


def _place(text: Text, spans: list[Span]) -> list[Span]:
    starts, ends = [token.start for token in text.tokens], [token.end for token in text.tokens]
    for span in spans:
        span.first, span.last = bisect_right(ends, span.start), bisect_left(starts, span.end) - 1
    return [span for span in spans if span.first <= span.last]


def _longest(spans: list[Span]) -> list[Span]:
    kept, taken = [], set[int]()
    for span in sorted(spans, key=lambda s: (s.first - s.last, _PRIORITY.get(s.group, 4), s.first)):
        if taken.isdisjoint(tokens := range(span.first, span.last + 1)):
            kept.append(span)
            taken.update(tokens)
    return sorted(kept, key=lambda span: span.first)


def _settle(text: Text, named: list[Span], others: list[Span], *, about_series: bool | None) -> list[Span]:
    """Drop the names that are better read as ordinary words. `about_series` is None for a first question."""
    periods = [span for span in others if span.group == "period"]

    def is_length(span: Span) -> bool:  # "10-year" is a bond and a period, and "3M" a company
        return any(period.first <= span.first and span.last <= period.last for period in periods)

    clear = [
        s
        for s in _longest([*others, *(s for s in named if not s.value.weak and not is_length(s))])
        if s.group == "instrument"
    ]
    kept = []
    for span in named:
        if is_length(span):
            securities = any(each.name != "series" for each in clear) or (not clear and about_series is False)
            other_use = any(each.key in ("cue:inflation", "cue:stocks") for each in others) or text.word(
                span.first - 1
            ) in ("last", "past", "over")
            if (
                text.word(span.last + 1) in _YIELD_WORDS
                or not (securities or other_use)
                or text.typed(span.first, span.last) == "3M"
            ):
                kept.append(span)
        elif not span.value.weak and not any(
            s.key == "cue:currency" and (s.first, s.last) == (span.first, span.last) for s in others
        ):
            kept.append(span)
        else:
            rival = next(
                (s for s in others if s.first <= span.first and span.last <= s.last and s.key != "cue:currency"), None
            )
            shouted = (
                text.typed(span.first).isupper() and len(text.typed(span.first)) > 1 and not text.original.isupper()
            )
            listed = any(abs(each.first - span.last) <= 2 or abs(span.first - each.last) <= 2 for each in clear) and (
                {text.word(span.first - 1), text.word(span.last + 1)}
                & (_JOINERS - {"of", "in", "into", "for", "to", "with", "about"})
                or text.lower[max(0, span.start - 2) : span.start] == ", "
                or text.lower[span.end : span.end + 1] == ","
            )
            alone = not [each for each in clear if each is not span] and not any(
                s.key in ("cue:inflation", "cue:target_range", "cue:jobs") for s in others
            )
            wordy = text.word(span.first) in ("a", "i") or (rival and not shouted) or (text.lower[span.end : span.end + 1] in ",!." and not shouted and not clear and text.opens_sentence(span.first) and about_series is not None)
            if span.name == "series" and any(s.key == "cue:currency" and s.first == span.first for s in others):
                if (
                    alone
                    and not any(s.group == "money" or s.key == "cue:stocks" for s in others)
                    and ((about_series is not False and text.word(span.first - 1) != "in") or about_series is None)
                ):
                    kept.append(span)
            elif not wordy and (
                (listed and (shouted or not rival))
                or (alone and (shouted or not any(s.key == "cue:stocks" for s in others)))
            ):
                span.role = "alone" if alone and not shouted else ""
                kept.append(span)
    return kept


def _corrected(text: Text, finder: Finder, spans: list[Span]) -> str | None:
    """The question with its typing slips mended; None if it has none."""
    covered = {index for span in spans for index in range(span.first, span.last + 1)}
    mended, position = "", 0
    for index, token in enumerate(text.tokens):
        if index not in covered and not finder.ordinary(token.word) and not finder.guess(text, index, index):
            named = text.typed(index)[0].isupper() and not text.opens_sentence(index)
            word = finder.lexicon.correct(token.word)
            if word and not (named and word in finder.lexicon.plain):
                mended, position = mended + text.original[position : token.start] + word, token.end
    return mended + text.original[position:] if position else None


def _guess_names(text: Text, finder: Finder, spans: list[Span]) -> list[Span]:
    """Read leftover words as misspelt names, or as part of a longer name that is not known."""
    covered = {index: span for span in spans for index in range(span.first, span.last + 1)}
    for index, token in enumerate(text.tokens):
        before = covered.get(index - 1)
        if index in covered:
            continue
        adjoins = before is not None and before.group == "instrument" and text.lower[before.end : token.start] == " "
        if before and adjoins and token.word in _LEGAL_ENDINGS:
            before.last, before.end, covered[index] = index, token.end, before
        if finder.ordinary(token.word) or token.word.startswith("'") or index in covered:
            continue
        for first, last in ((index - 1, index), (index, index + 1), (index, index)):
            if first >= 0 and last < len(text.tokens) and (guess := finder.guess(text, first, last)):
                inside = [covered[i] for i in (first, last) if i in covered]
                stray = guess.value.doubtful and text.typed(first).islower() and any(s.group == "instrument" for s in spans)
                if not stray and all(span.first >= first and span.last <= last for span in inside):
                    spans = [*(span for span in spans if span not in inside), guess]
                    covered.update(dict.fromkeys((first, last), guess))
                    break
        else:
            if (
                before
                and adjoins
                and before.name == "stock"
                and text.typed(index).istitle()
                and text.typed(before.first)[0].isupper()
            ):
                before.last, before.end, before.value, covered[index] = (
                    index,
                    token.end,
                    Named([]),
                    before,
                )  # "Apple Hospitality"
    return sorted(spans, key=lambda span: span.first)


def _with_codes(text: Text, spans: list[Span]) -> list[Span]:
    """In "Tencent Music (TME)" and "the gold fund 000218", the code says which one is meant."""
    for code in [span for span in spans if span.group == "instrument" and len(span.value.symbols) == 1]:
        typed = text.original[code.start : code.end]
        bracketed = re.search(r"\((\w+: ?)?$", text.lower[: code.start]) and text.lower[code.end : code.end + 1] == ")"
        if not code.value.symbols[0].startswith(typed.upper().partition(".")[0]) or not (bracketed or typed[0].isdigit()):
            continue
        before = code.first - 1 - (text.word(code.first - 1) in ("fund", "etf", "stock", "code"))
        name = next((span for span in spans if span.group == "instrument" and span.last == before), None)
        if name and not text.typed(name.first)[0].isdigit() and text.lower[name.end : code.start].strip() != ",":
            spans.remove(name)
            code.first, code.start = name.first, name.start
        while bracketed and code.first and text.typed(code.first - 1).istitle() and not text.opens_sentence(code.first - 1) and not any(s.last == code.first - 1 for s in spans):
            code.first -= 1
            code.start = text.tokens[code.first].start
    return spans


def scan(
    question: str, finder: Finder, as_of: date, earlier: When | None = None, about_series: bool | None = None
) -> Scan:
    def read(text: Text) -> list[Span]:
        others = _place(text, [*find_periods(text, as_of, earlier), *finder.lexicon.find(text), *find_amounts(text)])
        return _longest([*_settle(text, finder.find(text), others, about_series=about_series), *others])

    text = Text(question)
    spans = read(text)
    if mended := _corrected(text, finder, spans):
        text = Text(mended)
        spans = read(text)
    spans = _with_codes(text, _guess_names(text, finder, spans))
    covered = {index for span in spans for index in range(span.first, span.last + 1)}
    for span in spans:  # the comma in "March 3, 2025" ends no clause
        extra = text.tokens[span.last].clause - text.tokens[span.first].clause
        for index in range(span.first + 1, len(text.tokens)) if extra else ():
            token = text.tokens[index]
            token.clause = text.tokens[span.first].clause if index <= span.last else token.clause - extra
    unknown = [i for i, token in enumerate(text.tokens) if i not in covered and not finder.lexicon.is_plain(token.word)]
    # An ordinary word stands for a company only when nothing else could be the subject.
    if any(span.role == "alone" for span in spans):
        alone = [span for span in spans if span.role == "alone"]
        rivals = any(span.group == "instrument" and span.role != "alone" for span in spans) or any(
            text.typed(i).istitle() for i in unknown
        )
        spans = [span for span in spans if span not in alone or not rivals]
    return Scan(text, spans, unknown)
