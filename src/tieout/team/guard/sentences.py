"""Splits a text into sentences, each with the articles that its figures may come from."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tieout.team.guard.slots import SLOT, Slots
from tieout.team.guard.stream import ITEM, blocks

_END = re.compile(
    r"""[.!?]["'”’)]{0,3}(?=\s|$|SLOT)|。["”’)」]{0,3}|[!?](?=[^\x00-\x7f])|(?<=[다요])\.""".replace("SLOT", SLOT)
)
_ABBREVIATION = re.compile(
    r"(?:\b(?:[A-Z]|vs|Inc|Corp|Co|Ltd|No|Mr|Ms|Dr|St|approx|e\.g|i\.e|[ap]\.m|Jan|Feb|Mar|Apr|Aug|Sept?|Oct|Nov|Dec)"
    r"|^\W{0,8}\d\d?)\Z",
    re.MULTILINE,
)
_TRAILING = re.compile(rf" ?({SLOT})")


@dataclass(frozen=True, slots=True)
class Sentence:
    start: int
    end: int
    cited: tuple[str, ...]
    """The articles that it cites itself."""
    sources: tuple[str, ...]
    """Those, or else the ones of its list item or table row, or else the next that the paragraph cites."""


def sentences(text: str, slots: Slots) -> Iterator[Sentence]:
    offset = 0
    for block in blocks([text], thinking=False):
        spans = list(_spans(block, slots))
        cited = [_cited(block[start:end], slots) for start, end in spans]
        whole = _cited(block, slots) if ITEM.match(block) or block.lstrip().startswith("|") else ()
        sources, following = [], whole
        for keys in reversed(cited):
            following = keys or following
            sources.append(following)
        for (start, end), keys, reach in zip(spans, cited, reversed(sources), strict=True):
            yield Sentence(offset + start, offset + end, keys, reach)
        offset += len(block)


def _cited(text: str, slots: Slots) -> tuple[str, ...]:
    return tuple(dict.fromkeys(key for slot in slots.within(text) for key in slot.articles))


def _spans(block: str, slots: Slots) -> Iterator[tuple[int, int]]:
    start = 0
    for found in _END.finditer(block):
        if found.start() < start or (
            found[0] == "." and _ABBREVIATION.search(block, max(0, found.start() - 12), found.start())
        ):
            continue
        end = found.end()
        # A citation after the full stop belongs to the sentence before it.
        while (trailing := _TRAILING.match(block, end)) and slots[trailing[1]].articles:
            end = trailing.end()
        yield start, end
        start = end
    if start < len(block):
        yield start, len(block)
