"""A letter that stands for a class of the fund named before it: "X A and C", or after a question on X, "and C?"."""

import re

from tieout.market.fund_groups import share_class
from tieout.market.names import words
from tieout.planner.gloss.names import name_piece
from tieout.planner.gloss.pieces import Piece
from tieout.planner.request import Request
from tieout.planner.spans.classes import CLASS_LETTERS, last_subject, with_a_class
from tieout.planner.spans.instruments import Finder, Named
from tieout.values.instruments import Instrument


def with_classes(pieces: list[Piece], text: str, finder: Finder, earlier: Request | None) -> list[Piece]:
    """`text` is the question as its pieces count it."""
    for match in CLASS_LETTERS.finditer(text.lower()):
        start, end = match.span()
        under = [each for each in pieces if each.start < end and start < each.end]
        if any(each.kind != "unknown" and (each.start < start or each.end > end) for each in under):
            continue  # it is a part of a longer name or word
        if any(each.kind == "fund_group" for each in under) and text[end:].startswith("基"):
            continue
        name = next((each for each in reversed(pieces) if each.end <= start and each.named), None)
        if not (
            fund := with_a_class(name.named.symbols if name and name.named else last_subject(earlier), finder.directory)
        ):
            continue
        classes = [
            name_piece(Named(_of_class(fund, letter, finder)), start, end, finder.directory)
            for letter in re.findall("[a-z]", match[0])
        ]
        has_no_letter = name and not re.search(r"\d$|[a-z]类?\)?$", text[name.start : name.end].lower())
        kept = [each for each in pieces if each not in under and not (has_no_letter and each is name)]
        kept += [part for each in under for part in _outside(each, start, end)]
        pieces = sorted([*kept, *classes], key=lambda each: each.start)
    return pieces


def _of_class(fund: Instrument, letter: str, finder: Finder) -> list[str]:
    stem = fund.name.removesuffix("类").removesuffix(share_class(fund.name))
    return finder.names.names.get(" ".join(words(stem + letter)), [])


def _outside(unknown: Piece, start: int, end: int) -> list[Piece]:
    ends = ((unknown.start, start), (end, unknown.end))
    return [Piece("unknown", "", first, last) for first, last in ends if first < last]
