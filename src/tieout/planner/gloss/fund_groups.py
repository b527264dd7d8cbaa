"""Words that say which funds are meant: a type, a theme, a house or a manager, as in 易方达旗下的医药基金."""

import re
from collections.abc import Iterator

from tieout.market.directory import Directory
from tieout.market.fund_groups import managers
from tieout.market.names import NameIndex
from tieout.planner.gloss.pieces import Piece, has
from tieout.planner.gloss.vocabulary import FundWords

_OF_SEVERAL = ("which", "most", "how_many", "order", "top", "mean", "max", "min", "best", "cmp", "count", "sorted")
_LONGEST = 10
_LEAST_OF_A_THEME = 3
_LEAST_OF_A_HOUSE = 10


def find_fund_groups(
    text: str, pieces: list[Piece], words: FundWords, index: NameIndex, directory: Directory
) -> list[Piece]:
    """`pieces` are the text as cut without them. A fund that is named there keeps its words."""
    nouns = list(words.noun.finditer(text))
    if not nouns:  # "how has Zhang Kun done?"
        is_bare = has(pieces, "unknown") and not any(each.named for each in pieces) and not has(pieces, "news", "why")
        return list(_managers(text, words, directory)) if is_bare else []
    of_several = has(pieces, *_OF_SEVERAL)
    named = [each for each in pieces if each.named and _is_a_fund(each, directory)]
    kept = [each for each in named if not of_several or (each.named and not each.named.doubtful)]
    found = [piece for noun in nouns for piece in _before(text, noun, pieces, words, index)]
    for match in words.owner.finditer(text):
        found += _house(text, match, index)
    if has(pieces, "unknown", "name"):
        found += _managers(text, words, directory)
    return [each for each in found if not any(each.start < name.end and name.start < each.end for name in kept)]


def _is_a_fund(piece: Piece, directory: Directory) -> bool:
    return piece.named is not None and any(each.kind == "fund" for each in directory.many(piece.named.symbols[:1]))


def _before(text: str, noun: re.Match[str], pieces: list[Piece], words: FundWords, index: NameIndex) -> Iterator[Piece]:
    """The words that lead up to "funds", from the last to the first. A type can be the noun itself, as 债基 is."""
    end = noun.end() if noun[0].replace(" ", "") in words.listed else noun.start()
    while True:
        link = words.link.search(text, 0, end)
        stop = link.start() if link else end
        found = _listed(text, end, words) or _listed(text, stop, words) or _of_names(text, stop, pieces, index)
        if not found:
            return
        start, traits = found
        if verb := words.verb.search(text, 0, start):
            start = verb.start()
        elif text[:end].endswith(words.clause_end) and traits.startswith("named"):
            return  # "funds that beat the index" are not the index's funds
        yield Piece("fund_group", traits, start, end)
        end = start


def _listed(text: str, end: int, words: FundWords) -> tuple[int, str] | None:
    """Where the longest listed word that ends here starts, and what it says of the funds."""
    starts = (start for start in range(max(0, end - _LONGEST), end) if text[start:end] in words.listed)
    return next(((start, words.listed[text[start:end]]) for start in starts), None)


def _of_names(text: str, end: int, pieces: list[Piece], index: NameIndex) -> tuple[int, str] | None:
    """Any other word counts if it means nothing else here, and funds have it in their names."""
    for start in range(max(0, end - _LONGEST), end - 1):
        inside = [each for each in pieces if each.start < end and start < each.end]
        if has(inside, "unknown", "name", "index", "sector", "abroad") and " " not in (said := text[start:end]):
            begun, within = _counts(said, index)
            if begun >= _LEAST_OF_A_HOUSE and begun > within:
                return start, f"house={said}"
            if within >= _LEAST_OF_A_THEME and not any(each.start < start for each in inside if each.kind != "unknown"):
                return start, f"named={said.upper()}"
    return None


def _counts(said: str, index: NameIndex) -> tuple[int, int]:
    """How many funds' names begin with these words, and how many have them further on."""
    key = " ".join(re.findall(r"\d+|[a-z]+|\S", said))
    places = [name.find(key) for name, symbols in index.names.items() if key in name and symbols[0].endswith(".OF")]
    return places.count(0), len(places) - places.count(0)


def _house(text: str, owner: re.Match[str], index: NameIndex) -> Iterator[Piece]:
    """A house may stand far from the noun: "of E Fund's, the three best funds"."""
    for start in range(max(0, owner.start() - _LONGEST), owner.start() - 1):
        begun, within = _counts(said := text[start : owner.start()], index)
        if begun >= _LEAST_OF_A_HOUSE and begun > within:
            yield Piece("fund_group", f"house={said}", start, owner.end())
            return


def _managers(text: str, words: FundWords, directory: Directory) -> Iterator[Piece]:
    for name in managers(directory.reader):
        if len(name) > 1 and (start := text.find(name)) >= 0:
            title, runs = words.title.search(text, 0, start), words.runs.match(text, start + len(name))
            end = runs.end() if runs else start + len(name)
            yield Piece("fund_group", f"manager={name}", title.start() if title else start, end)
