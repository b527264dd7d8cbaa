"""Two questions in one: "Who manages it, and how did it do in 2024?"."""

import re

from tieout.market.fields import FIELDS
from tieout.planner.request import Request

_ASKS = r"(?:what|whats|how|who|which|where|by how)\b"
_PRESENT = re.compile(r"(?i)\b(?:what|where|how much)(?:['’]?s| is| are)\b")
_JOIN = re.compile(rf",? and (?:also |then )?(?={_ASKS})", re.IGNORECASE)


def halves(question: str) -> tuple[str, str] | None:
    """The words before and after the "and" that joins two questions; None if there are not exactly two."""
    parts = _JOIN.split(question)
    if len(parts) != 2 or not re.search(rf"\b{_ASKS}", re.split(r"[.!;] ", parts[0])[-1], re.IGNORECASE):
        return None
    return parts[0], parts[1]


def is_complete(words: str, first: Request, second: Request) -> bool:
    """The first half owes nothing to the second. In "what was the close, and the volume on 3 March?" it does."""
    undated = all(FIELDS[ask.field].timing == "undated" for ask in first.asks) and not first.lots
    # "Where is it, and how much has it moved this month?" asks for today's level.
    is_of_today = _PRESENT.search(words) and all(FIELDS[ask.field].timing == "day" for ask in first.asks)
    if is_of_today and first.kind == "figure" and not any(when.period.is_point for when in second.periods):
        return True
    return undated or first.dated or not second.dated
