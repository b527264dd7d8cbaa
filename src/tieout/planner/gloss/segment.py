"""A question cut into pieces: of all the ways to cover it with known words, the one that takes fewest."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import dropwhile, pairwise, takewhile

from tieout.planner.gloss.conjugation import PAST, final_of
from tieout.planner.gloss.fund_groups import find_fund_groups
from tieout.planner.gloss.latin import find_latin
from tieout.planner.gloss.names import find_misspelt, find_names, find_short_names, name_piece, recall_name
from tieout.planner.gloss.numerals import find_numerals
from tieout.planner.gloss.pieces import Piece, of_kind
from tieout.planner.gloss.vocabulary import Vocabulary
from tieout.planner.spans.instruments import Finder, Named
from tieout.planner.spans.moments import MONTHS
from tieout.values.patterns import lazy
from tieout.values.periods import shift

_LONGEST_WORD = 18
_LONGEST_ENDING = 7
_MOST_UNKNOWN = 24
"""Names are sought for so many unknown characters. A question with more is not going to be answered."""
_MARKS = {"comma": ",:()[]【】—", "stop": ".?!;。\n…", "list": "、/·ㆍ・ᆞ", "dash": "~〜-–→"}
_PUNCTUATION = {mark: kind for kind, marks in _MARKS.items() for mark in marks}
_UNKNOWN = 3.0
"""The cost of a character that nothing explains. A word costs about one."""
_SPLIT_NAME = 1.8
"""Less than two words of one character."""
_FUND_GROUP = -0.5
"""Before "funds", such a word outweighs any longer one that it is a part of."""
_DEGREES = frozenset({"more", "less", "good", "bad"})
_HANGUL = lazy("[가-힣]")
_WITH_A_CLASS = lazy("[一-鿿]{3,12}[a-eiy](?![a-z股])")
_PARTICLES = ("topic", "and", "at", "by", "than", "from", "to")
_BETWEEN_WORDS = (*_MARKS, "of", "and", "or", "plain", "story", "than", "to", "from", "by", "buy", "sell", "and_this")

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
    if split := _split_name(text, pieces, finder):
        pieces = _cheapest(text, options := [*options, *split])
    begun = [piece for _, piece in split]  # it may be the start of a fund's name too
    if unknown := [each for each in pieces if each.kind == "unknown" or each in begun or _may_be_a_class(text, each)]:
        short = list(find_short_names(text, unknown[:_MOST_UNKNOWN], finder.names, finder.directory))
        options += _names(text, [each for each in short if each.named and not each.named.doubtful], 1.2)
        options += _names(text, [each for each in short if each.named and each.named.doubtful], 2.6)
        pieces = _cheapest(text, options)
        if recalled := list(_recalled(text, pieces, finder)):
            pieces = _cheapest(text, options := [*options, *_names(text, recalled, 2.7)])
    if vocabulary.funds and (
        groups := find_fund_groups(text, pieces, vocabulary.funds, finder.names, finder.directory)
    ):
        pieces = _cheapest(text, [*options, *((_FUND_GROUP, each) for each in groups)])
    pieces = _whole_unknowns(text, [piece for piece in pieces if piece.kind != "space"])
    return _with_slips(text, pieces, finder)


def _split_name(text: str, pieces: list[Piece], finder: Finder) -> list[Priced]:
    """Where nothing is named, two opening characters that are each a word may begin a company's name, as 光大 does."""
    opening = list(dropwhile(lambda each: each.kind in ("plain", "then", "now") and each.end - each.start > 1, pieces))
    pairs = [pair for pair in pairwise(opening[:3]) if all(_is_one_character(text, each) for each in pair)]
    if not pairs or any(piece.named for piece in pieces):
        return []
    places = {(a.start, b.end) for a, b in pairs}
    found = find_short_names(text, [a for a, _ in pairs], finder.names, finder.directory)
    names = [(_SPLIT_NAME, each) for each in found if (each.start, each.end) in places]
    # "Only" and "big" mean nothing together, so before a figure they are a name that is not known.
    kinds = [piece.kind for piece in opening[:3]]
    is_odd = "plain" in kinds[:2] and not _DEGREES.isdisjoint(kinds[:2]) and kinds[2:] in (["now"], ["field"], ["of"])
    if not names and is_odd and pairs[0][0] is opening[0]:
        return [(_SPLIT_NAME, Piece("unknown", "", opening[0].start, opening[1].end))]
    return names


def _is_one_character(text: str, piece: Piece) -> bool:
    return piece.end - piece.start == 1 and "一" <= text[piece.start] <= "鿿"


def _recalled(text: str, pieces: list[Piece], finder: Finder) -> Iterator[Piece]:
    """Funds named without the start of their names. The class letter shows that the words are a name at all."""
    unknown = of_kind(pieces, "unknown")
    for match in _WITH_A_CLASS.finditer(text) if len(unknown) <= _MOST_UNKNOWN else ():
        first = next((each.start for each in unknown if match.start() <= each.start < match.end()), -1)
        for start in (each.start for each in pieces if match.start() <= each.start <= first):
            named = recall_name(text[start : match.end()], finder.names, finder.directory)
            if named.symbols and all(finder.directory[symbol].kind == "fund" for symbol in named.symbols):
                yield name_piece(named, start, match.end(), finder.directory)
                break


def _may_be_a_class(text: str, piece: Piece) -> bool:
    """After Chinese characters, C is likelier a fund's class than Citigroup."""
    return bool(re.fullmatch("[一-鿿][a-z]", text[max(0, piece.start - 1) : piece.end])) and piece.start > 0


def _with_slips(text: str, pieces: list[Piece], finder: Finder) -> list[Piece]:
    """An unknown word, with the beginning of a name before it, may be a misspelt name."""
    if sum(piece.end - piece.start for piece in of_kind(pieces, "unknown")) > _MOST_UNKNOWN:
        return pieces
    found: list[Piece] = []
    for piece in pieces:
        if piece.kind == "unknown":
            begun = found[-1] if found and found[-1].end == piece.start and found[-1].named else None
            if name := find_misspelt(text, (begun or piece).start, piece.end, finder.names, finder.directory):
                found[len(found) - bool(begun) :] = [name]
                continue
        found.append(piece)
    return found


def _inside_a_word(text: str, at: int) -> bool:
    """Korean has spaces, so most words start after one."""
    return bool(at and _HANGUL.match(text[at - 1]) and _HANGUL.match(text[at : at + 1]))


def _follows_a_syllable(text: str, at: int) -> bool:
    """Most Korean words of two or three syllables are made of one-syllable roots, and mean more than their parts."""
    is_no_root = text[at - 1 : at] in ("몇", "거", "뭐") or text[max(0, at - 3) : at] in ("몇 불", "몇 원", "몇 주")
    return _inside_a_word(text, at) and not text[at - 2 : at - 1].isalnum() and not is_no_root


def _cuts_latin(text: str, at: int) -> bool:
    return bool(at and re.fullmatch("[a-z]{2}", text[at - 1 : at + 1]))


def _words(text: str, vocabulary: Vocabulary, finder: Finder, as_of: date) -> Iterator[Priced]:
    months = [shift(as_of, -back, "month") for back in range(3)]
    this, last, before = (f"{MONTHS[each.month - 1]} {each.year}" for each in months)
    relative = {"this_month": this, "last_month": last, "month_before_last": before, "year_before_last": as_of.year - 2}
    for start in range(len(text)):
        compounds = _follows_a_syllable(text, start) and text[start - 1] not in vocabulary.prefixes
        if text[start] == " " or compounds or _cuts_latin(text, start):
            continue
        inside = _inside_a_word(text, start)
        for end in range(start + 1, min(start + _LONGEST_WORD, len(text)) + 1):
            said = text[start:end]
            entry = vocabulary.words.get(said.replace(" ", ""))
            if not entry or said[-1] == " " or _cuts_latin(text, end) or (inside and (len(said) == 1 or " " in said)):
                continue
            cost = (
                1 + 0.2 * (len(said) == 1) + 0.3 * inside + 0.1 * (" " in said) + 0.1 * (entry[0] in ("plain", "story"))
            )
            cost += 0.5 * (said[-2:-1] == " " and _inside_a_word(text, end))  # 현재 가치 is not 현재가
            if entry[0] == "series":
                yield cost, name_piece(Named([entry[1]]), start, end, finder.directory)
            else:
                yield cost, Piece(entry[0], entry[1].format(**relative), start, end)


def _tails(text: str, vocabulary: Vocabulary) -> Iterator[Priced]:
    for start in range(1, len(text)) if vocabulary.tails else ():
        # A particle may stand apart from a ticker or a number.
        if text[start - 1] != " " or (start > 1 and text[start - 2].isascii()):
            for end in range(start + 1, min(start + 5, len(text)) + 1):
                compounds = _follows_a_syllable(text, start) and text[start:end] in vocabulary.roots
                if not compounds and (entry := vocabulary.tails.get(text[start:end])):
                    kind = "tail" if entry[0] == "plain" else entry[0]
                    yield 0.7 + 0.8 * (text[start - 1] == " "), Piece(kind, entry[1], start, end)


def _number_cost(text: str, piece: Piece) -> float:
    """One that counts nothing gives way to a word or a code of the same length."""
    bare = piece.kind in ("number", "maybe_year") and text[piece.end - 1] not in "点wk"
    return 1.9 if bare else 1.04 + 0.25 * (piece.kind == "count") + 0.1 * (" " in text[piece.start : piece.end])


def _names(text: str, pieces: Iterable[Piece], cost: float) -> Iterator[Priced]:
    for piece in pieces:
        inside, spaced = _inside_a_word(text, piece.start), " " in text[piece.start : piece.end]
        if not (inside and (spaced or cost > 1.1)):
            yield cost + 0.5 * inside + 0.4 * spaced, piece


def _is_an_ending(text: str, at: int) -> bool:
    """Whatever follows the past tense in a Korean word only says how it is meant."""
    stem = takewhile(_HANGUL.match, reversed(text[max(0, at - _LONGEST_ENDING) : at]))
    past = any(final_of(syllable) == PAST for syllable in stem)
    return past and _inside_a_word(text, at) and text[at] not in "않없못안"


def _characters(text: str) -> Iterator[Priced]:
    for at, character in enumerate(text):
        laughs = "\u1100" <= character <= "\u11ff"  # ㅋㅋ and ㅠㅠ
        if character in _PUNCTUATION:
            cost, kind = 0.1, _PUNCTUATION[character]
        elif _is_an_ending(text, at):
            cost, kind = 1.5, "tail"
        elif (character.isalnum() and not laughs) or character in "%$<>≥≤":
            cost, kind = _UNKNOWN, "unknown"
        else:
            cost, kind = 2.0 * (character in "&+"), "space"
        yield cost, Piece(kind, "bracket" if character in "([" else "", at, at + 1)


def _cheapest(text: str, options: list[Priced]) -> list[Piece]:
    best: dict[int, tuple[float, Piece | None]] = {0: (0.0, None)}
    for cost, piece in sorted(options, key=lambda option: option[1].start):
        total = best[piece.start][0] + cost
        if piece.end not in best or total < best[piece.end][0]:
            best[piece.end] = total, piece
    found, at = [], len(text)
    while last := best[at][1]:
        found.append(last)
        at = last.start
    return found[::-1]


def _is_a_root(text: str, piece: Piece) -> bool:
    """A lone Chinese character, which beside an unknown one is likelier a part of the same word."""
    return _is_one_character(text, piece) and piece.kind not in _BETWEEN_WORDS


def _whole_unknowns(text: str, pieces: list[Piece]) -> list[Piece]:
    """An unknown word takes in the short words that were found inside it by chance, but not its particle."""
    found: list[Piece] = []
    for piece in pieces:
        before = found[-1] if found and found[-1].end == piece.start else None
        is_a_particle = piece.kind in _PARTICLES or text[piece.start : piece.end] in ("의", "이", "도")
        ends_its_word = not _inside_a_word(text, piece.end)
        goes_on = before and before.kind == "unknown" and (_inside_a_word(text, piece.start) or _is_a_root(text, piece))
        if piece.kind != "unknown" and (not goes_on or (is_a_particle and ends_its_word) or piece.kind == "pause"):
            found.append(piece)
            continue
        start = piece.start
        while found and found[-1].end == start:
            joined = _cuts_latin(text, start) or _inside_a_word(text, start) or _is_a_root(text, found[-1])
            if found[-1].kind != "unknown" and not joined:
                break
            start = found.pop().start
        found.append(Piece("unknown", "", start, piece.end))
    return found
