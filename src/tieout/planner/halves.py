"""Two questions in one: "Who manages it, and how did it do in 2024?"."""

import re

from tieout.market.fields import FIELDS
from tieout.planner.request import Request

_ASKS = r"(?:what|whats|how|who|which|where|by how)\b"
_ASKS_WHETHER = r"(?:is|was|did|does|has|are|were|have) (?:that|this|it|they)\b"
_PRESENT = re.compile(r"(?i)\b(?:what|where|how much)(?:['’]?s| is| are)\b")
_JOIN = re.compile(rf",? and (?:also |then )?(?={_ASKS}|{_ASKS_WHETHER})", re.IGNORECASE)


def halves(question: str) -> tuple[str, str] | None:
    """The words before and after the "and" that joins two questions; None if there are not exactly two."""
    parts = _JOIN.split(question)
    if len(parts) != 2:
        return None
    first = re.split(r"[.!;] ", parts[0])[-1]
    is_a_label = re.search(r"\w['’]s ", first) and asks_whether_too(question)  # "Apple's margin, and is that good?"
    return (parts[0], parts[1]) if is_a_label or re.search(rf"\b{_ASKS}", first, re.IGNORECASE) else None


def asks_whether_too(question: str) -> bool:
    return bool(re.search(rf"(?i) and {_ASKS_WHETHER}", question))


def is_complete(words: str, first: Request, second: Request) -> bool:
    """The first half owes nothing to the second. In "what was the close, and the volume on 3 March?" it does."""
    undated = all(FIELDS[ask.field].timing == "undated" for ask in first.asks) and not first.lots
    # "Where is it, and how much has it moved this month?" asks for today's level.
    is_of_today = _PRESENT.search(words) and all(FIELDS[ask.field].timing == "day" for ask in first.asks)
    if is_of_today and first.kind == "figure" and not any(when.period.is_point for when in second.periods):
        return True
    return undated or first.dated or not second.dated
