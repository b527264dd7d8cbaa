"""A question cut into pieces: of all the ways to cover it with known words, the one that takes fewest."""

import re
from collections.abc import Iterable, Iterator
from datetime import date

from tieout.planner.gloss.latin import find_latin
from tieout.planner.gloss.names import find_names, find_short_names, name_piece
from tieout.planner.gloss.numerals import find_numerals
from tieout.planner.gloss.pieces import SUBJECTS, Piece, of_kind
from tieout.planner.gloss.vocabulary import Vocabulary
from tieout.planner.spans.instruments import Finder, Named
from tieout.planner.spans.moments import MONTHS
from tieout.values.periods import shift

_LONGEST_WORD = 18
_MARKS = {"comma": ",:()[]【】—", "stop": ".?!;。\n…", "list": "、/·ㆍ・ᆞ", "dash": "~〜-–→"}
_PUNCTUATION = {mark: kind for kind, marks in _MARKS.items() for mark in marks}
_UNKNOWN = 3.0
"""The cost of a character that nothing explains. A word costs about one."""
_HANGUL = re.compile("[가-힣]")

Priced = tuple[float, Piece]


def segment(typed: str, finder: Finder, vocabulary: Vocabulary, as_of: date) -> list[Piece]:
    """`typed` is in simplified script and half width, and keeps its capitals."""
    text = "".join(c.lower() if len(c.lower()) == 1 else c for c in typed)
    options = [
        *_words(text, vocabulary, finder, as_of),
        *_tails(text, vocabulary),
        *((_number_cost(text, piece), piece) for piece in find_numerals(text, vocabulary)),
        *(
            (1.3 if piece.kind == "plain" else 1.1 - 0.04 * bool(piece.named), piece)
            for piece in find_latin(typed, finder, vocabulary, as_of)
        ),
        *_names(text, find_names(text, finder.names, finder.directory), 1.05),
        *_characters(text),
    ]
    pieces = _cheapest(text, options)
    if unknown := of_kind(pieces, "unknown"):
        short = list(find_short_names(text, unknown, finder.names, finder.directory))
        options += _names(text, [each for each in short if each.named and not each.named.doubtful], 1.2)
        options += _names(text, [each for each in short if each.named and each.named.doubtful], 2.6)
        pieces = _cheapest(text, options)
    return _whole_unknowns(text, [piece for piece in pieces if piece.kind != "space"], vocabulary)


def _inside_a_word(text: str, at: int) -> bool:
    """Korean has spaces, so most words start after one."""
    return bool(at and _HANGUL.match(text[at - 1]) and _HANGUL.match(text[at : at + 1]))


def _cuts_latin(text: str, at: int) -> bool:
    return bool(at and re.fullmatch("[a-z]{2}", text[at - 1 : at + 1]))


def _words(text: str, vocabulary: Vocabulary, finder: Finder, as_of: date) -> Iterator[Priced]:
    months = [shift(as_of, -back, "month") for back in range(3)]
    this, last, before = (f"{MONTHS[each.month - 1]} {each.year}" for each in months)
    relative = {"this_month": this, "last_month": last, "month_before_last": before, "year_before_last": as_of.year - 2}
    for start in range(len(text)):
        if text[start] == " " or _cuts_latin(text, start):
            continue
        inside = _inside_a_word(text, start)
        for end in range(start + 1, min(start + _LONGEST_WORD, len(text)) + 1):
            said = text[start:end]
            entry = vocabulary.words.get(said.replace(" ", ""))
            if not entry or said[-1] == " " or _cuts_latin(text, end) or (inside and (len(said) == 1 or " " in said)):
                continue
            cost = 1 + 0.2 * (len(said) == 1) + 0.3 * inside + 0.1 * (" " in said) + 0.02 * (entry[0] == "plain")
            if entry[0] == "series":
                yield cost, name_piece(Named([entry[1]]), start, end, finder.directory)
            else:
                yield cost, Piece(entry[0], entry[1].format(**relative), start, end)


def _tails(text: str, vocabulary: Vocabulary) -> Iterator[Priced]:
    for start in range(1, len(text)) if vocabulary.tails else ():
        # A particle may stand apart from a ticker or a number.
        if text[start - 1] != " " or (start > 1 and text[start - 2].isascii()):
            for end in range(start + 1, min(start + 5, len(text)) + 1):
                if entry := vocabulary.tails.get(text[start:end]):
                    kind = "tail" if entry[0] == "plain" else entry[0]
                    yield 0.7 + 0.8 * (text[start - 1] == " "), Piece(kind, entry[1], start, end)


def _number_cost(text: str, piece: Piece) -> float:
    """One that counts nothing gives way to a word or a code of the same length."""
    bare = piece.kind in ("number", "maybe_year") and text[piece.end - 1] != "点"
    return 1.5 if bare else 1.04 + 0.1 * (" " in text[piece.start : piece.end])


def _names(text: str, pieces: Iterable[Piece], cost: float) -> Iterator[Priced]:
    for piece in pieces:
        inside, spaced = _inside_a_word(text, piece.start), " " in text[piece.start : piece.end]
        if not (inside and (spaced or cost > 1.1)):
            yield cost + 0.5 * inside + 0.4 * spaced, piece


def _characters(text: str) -> Iterator[Priced]:
    for at, character in enumerate(text):
        if character in _PUNCTUATION:
            yield 0.1, Piece(_PUNCTUATION[character], character, at, at + 1)
        elif character.isalnum() and not "\u1100" <= character <= "\u11ff":  # ㅋㅋ and ㅠㅠ say nothing
            yield _UNKNOWN, Piece("unknown", "", at, at + 1)
        else:
            yield (
                (_UNKNOWN, Piece("unknown", "", at, at + 1))
                if character in "%$<>"
                else (0.0, Piece("space", "", at, at + 1))
            )


def _cheapest(text: str, options: list[Priced]) -> list[Piece]:
    best: dict[int, tuple[float, Piece | None]] = {0: (0.0, None)}
    for cost, piece in sorted(options, key=lambda option: option[1].start):
        # A sign such as ">" or "&" is passed over only if no word has it.
        total = best[piece.start][0] + cost + 2 * (piece.kind == "space" and text[piece.start] in "&+≥≤")
        if piece.end not in best or total < best[piece.end][0]:
            best[piece.end] = total, piece
    found, at = [], len(text)
    while last := best[at][1]:
        found.append(last)
        at = last.start
    return found[::-1]


def _whole_unknowns(text: str, pieces: list[Piece], vocabulary: Vocabulary) -> list[Piece]:
    """An unknown word takes in the short words that were found inside it by chance."""
    found: list[Piece] = []
    for piece in pieces:
        if piece.kind != "unknown" and not (
            found and found[-1].kind == "unknown" and _goes_on(text, piece, vocabulary)
        ):
            found.append(piece)
            continue
        start = piece.start
        while found and found[-1].end == start and _is_part(text, found[-1], start, vocabulary):
            start = found.pop().start
        found.append(Piece("unknown", "", start, piece.end))
    return found


def _goes_on(text: str, piece: Piece, vocabulary: Vocabulary) -> bool:
    if vocabulary.language == "ko":
        return _inside_a_word(text, piece.start) and piece.kind in ("tail", *SUBJECTS)
    return False


def _is_part(text: str, before: Piece, at: int, vocabulary: Vocabulary) -> bool:
    if before.kind == "unknown" or _cuts_latin(text, at):
        return True
    if vocabulary.language == "ko":
        return _inside_a_word(text, at)
    return False
