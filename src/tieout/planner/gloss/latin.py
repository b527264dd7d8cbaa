"""Tickers, English words and numeric dates inside a Korean or Chinese question, read as English reads them."""

import re
from collections.abc import Iterator
from datetime import date

from tieout.planner.gloss.names import name_piece
from tieout.planner.gloss.pieces import Piece
from tieout.planner.gloss.vocabulary import Vocabulary, english_for
from tieout.planner.spans import dates, relative
from tieout.planner.spans.instruments import Finder, Named
from tieout.planner.spans.moments import MONTHS, find_moments
from tieout.planner.spans.text import Span, Text

_RUN = re.compile(r"[A-Za-z0-9^$][ -+\--9=A-Z^a-zé]*")
_QUARTER = re.compile(r"(?<![a-z])(?:q([1-4])(?!\d)|(?<![\d.])([1-4])q(?![a-z]))")
_SHORT_YEAR = re.compile(r"(?<![\d.])[12]\d(?= ?(?:q[1-4]|h[12])(?!\d))")
_HALF = re.compile(r"(?<![a-z])h([12])(?!\d)")
_NUMERIC_DAY = re.compile(
    r"(?:(?<![\d./-])|(?<=[./]\d-)|(?<=[./]\d\d-))"  # or the second day of a range
    r"(?:(\d{4}|\d\d(?=\.))[./-] ?(\d\d?)[./-] ?(\d\d?)|(\d\d?)/(\d\d?))(?![\d/%]|\.\d)"
)
_NUMERIC_MONTH = re.compile(r"(?<![\d./-])((?:19|20)\d\d)[./-](0[1-9]|1[0-2])(?![\d/%]|[.-]\d)")
_PERIOD_KINDS = {"trailing": "trailing", "day": "day", "now": "now", "all": "range"}


def find_latin(typed: str, finder: Finder, vocabulary: Vocabulary, as_of: date) -> Iterator[Piece]:
    """`typed` keeps the question's capitals."""
    yield from _dates(typed.lower())
    for run in _RUN.finditer(typed):
        text, offset = Text(run[0]), run.start()
        for span in finder.find(text):
            # In Spanish, "de" is no ticker.
            is_plain = vocabulary.words.get(run[0][span.start : span.end]) == ("plain", "")
            if not is_plain and _is_a_name(text, span, finder):
                # A code stands for every instrument that has it, until the rest of the question says which.
                code = text.lower[span.start : span.end]
                symbols = (
                    finder.names.codes[code] if code.isdigit() and code in finder.names.codes else span.value.symbols
                )
                yield name_piece(Named(symbols), span.start + offset, span.end + offset, finder.directory)
        if re.search("[a-z]", text.lower):
            yield from _words(text, offset, finder, vocabulary, as_of)


def _dates(lower: str) -> Iterator[Piece]:
    """The year comes first, as both languages write it."""
    for match in _NUMERIC_DAY.finditer(lower):
        year, month, day = match[1], int(match[2] or match[4]), int(match[3] or match[5])
        if 1 <= month <= 12 and 1 <= day <= 31:
            said = f"{MONTHS[month - 1]} {day}"
            whole = f"{said} {year if len(year) == 4 else f'20{year}'}" if year else said
            yield Piece("day" if year else "date", whole, *match.span())
    for match in _NUMERIC_MONTH.finditer(lower):
        yield Piece("month", f"{MONTHS[int(match[2]) - 1]} {match[1]}", *match.span())
    for match in _QUARTER.finditer(lower):
        yield Piece("quarters", match[1] or match[2], *match.span())
    for match in _SHORT_YEAR.finditer(lower):
        yield Piece("years", f"20{match[0]}", *match.span())
    for match in _HALF.finditer(lower):
        yield Piece("half", "the first half" if match[1] == "1" else "the second half", *match.span())


def _is_a_name(text: Text, span: Span, finder: Finder) -> bool:
    """Among words of another script, an English word is likelier a name than it is in English."""
    typed = text.original[span.start : span.end]
    if typed.lower() == "a" or text.lower[span.end : span.end + 1].isalnum():
        return False
    return not span.value.weak or typed.isupper() or (len(typed) > 1 and not finder.lexicon.knows(typed.lower()))


def _words(text: Text, offset: int, finder: Finder, vocabulary: Vocabulary, as_of: date) -> Iterator[Piece]:
    for moment in find_moments([*dates.RULES, *relative.RULES], text.lower, as_of):
        said = text.lower[moment.start : moment.end]
        if re.search("[a-z]", said) and not _QUARTER.fullmatch(said) and not _HALF.fullmatch(said):
            kind = _PERIOD_KINDS.get(moment.period.kind if moment.period else "", "named")
            kind = "range" if said.endswith("td") else "fy" if re.fullmatch(r"fy ?\d+", said) else kind
            yield Piece(kind, said, moment.start + offset, moment.end + offset)
    for span in finder.lexicon.find(text):
        said = text.lower[span.start : span.end]
        if span.group == "field":
            kind, said = "field", "closing price" if "clos" in said and span.name == "close" else english_for(span.name)
        else:
            kind = "unread" if span.name == "beyond" else vocabulary.kinds.get(said, "word")
        yield Piece(kind, said, span.start + offset, span.end + offset)
    for index, token in enumerate(text.tokens):
        place = token.start + offset, token.end + offset
        if len(token.word) > 1 and token.word.isalpha():
            if finder.lexicon.is_plain(token.word):
                yield Piece("plain", "", *place)
            elif (guess := finder.guess(text, index, index)) and guess.value.corrected:
                yield name_piece(guess.value, *place, finder.directory)
