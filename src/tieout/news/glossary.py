"""The glossary in `data/glossary.txt`, and finding its entries in a question."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

from tieout.news.terms import IS_CJK, folded, terms
from tieout.values.patterns import lazy
from tieout.values.search import Match

_PIECE = lazy(rf"{IS_CJK.pattern}|(?:(?!{IS_CJK.pattern})[^\W_])+")
_GOES_ON = lazy("(?![에으보까부이])[가-힣]{3}")
_LONGEST = 8
_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"))


@dataclass(frozen=True)
class Gloss:
    role: str
    spellings: tuple[str, ...]

    @property
    def label(self) -> str:
        return self.spellings[0].lstrip("+?")

    @cached_property
    def match(self) -> Match:
        return Match(tuple(dict.fromkeys(terms(each) for each in self.spellings if each[0] != "?")))


@cache
def glosses() -> list[Gloss]:
    text = files("tieout.news").joinpath("data", "glossary.txt").read_text("utf-8")
    entries = re.findall(r"^(\w+): (.*(?:\n +.*)*)", text, re.MULTILINE)
    return [Gloss(role, tuple(each.strip() for each in listed.split(","))) for role, listed in entries]


@cache
def gloss_of(label: str) -> Gloss:
    return next(each for each in glosses() if each.label == label)


def speaks(label: str, text: str) -> bool:
    """Whether an article's text has one of an entry's spellings."""
    own = f" {terms(text)} "
    return any(f" {phrase} " in own for phrase in gloss_of(label).match.phrases)


@cache
def _by_pieces() -> dict[tuple[str, ...], Gloss]:
    spelt = ((each, gloss) for gloss in glosses() for each in gloss.spellings if each[0] != "+")
    return {tuple(_PIECE.findall(each.lower())): gloss for each, gloss in spelt}


@cache
def _openers() -> frozenset[str]:
    """The first pieces of the spellings that have several."""
    return frozenset(pieces[0] for pieces in _by_pieces() if pieces[1:])


def glossed(text: str) -> Iterator[tuple[int, int, Gloss]]:
    """The start, the end and the entry of each longest spelling."""
    pieces, known, after = list(_PIECE.finditer(text)), _by_pieces(), 0
    words = [folded(each[0]) for each in pieces]
    for first, piece in enumerate(pieces):
        # Inside a Korean word, a short spelling is more likely an accident: 인수 in 개인수급.
        is_inside = "가" <= text[piece.start() - 1 : piece.start()] <= "힣" and "가" <= piece[0] <= "힣"
        longest = _LONGEST if words[first] in _openers() else 1
        for last in range(min(first + longest, len(pieces)), first, -1) if first >= after else ():
            *start, word = words[first:last]
            bases = [word, *(word.removesuffix(old) + new for old, new in _ENDINGS if word.endswith(old))]
            if gloss := next(filter(None, (known.get((*start, base)) for base in bases)), None):
                if is_inside and last - first < 3 and gloss.role != "topic":
                    break
                # 한국투자증권 is no more about Korea than Bank of America is about America.
                if gloss.role == "place" and _GOES_ON.match(text, pieces[last - 1].end()):
                    break
                after = last
                yield piece.start(), pieces[last - 1].end(), gloss
                break
