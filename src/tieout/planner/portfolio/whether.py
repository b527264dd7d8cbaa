"""Questions that want a yes or a no, where one figure settles it."""

import re

from tieout.planner.portfolio.terms import Terms
from tieout.planner.request import Own, Request

_ASKS_WHETHER = re.compile(r"(?i)\W*(?:(?:so|and|ok|but)\W+)?(?:am|are|is|was|were|did|have|has) ")
_UNCLEAR = ("or", "either", "not", "if", "fraction", "number", "sum", "which", "how", "how_much", "why")


def yes_if(terms: Terms, request: Request, own: Own) -> str:
    """Empty unless it is certain what a yes would mean."""
    is_one = len({each.clause for each in terms.row}) == 1 and len(request.periods) < 2 and len(own.accounts) < 2
    if own.topic == "ranking" and request.conditions and _ASKS_WHETHER.match(terms.text) and is_one:
        is_named = len(request.subjects) == 1 and terms.has("name") and not terms.has("not", "or")
        return request.subjects[0] if is_named else ""  # "is Nvidia over 10% of my portfolio?"
    is_one &= " or " not in terms.text.lower()
    if not (_ASKS_WHETHER.match(terms.text) and is_one) or terms.has(*_UNCLEAR) or len(request.subjects) > 1:
        return ""
    if own.topic == "ranking":  # "is Apple my largest holding?"
        is_named = terms.has("name") and len(request.subjects) == request.limit == len(request.orders) == 1
        return request.subjects[0] if is_named else ""
    ahead = terms.has("beat") or "better than" in terms.text.lower()
    behind = terms.has("lag") or "worse than" in terms.text.lower()
    if own.topic == "benchmark" and own.measures == ["twr"] and ahead != behind:
        # In "is the market beating me?" the sides are the other way round.
        is_mine = terms.row[0].is_a("me", "my") and not terms.has("loss", "down", "up")
        return ("ahead" if ahead else "behind") if is_mine else ""
    rose, fell = terms.has("up", "measure:gain"), terms.has("down", "loss")
    if own.topic == "figures" and own.measures == ["gain"] and not own.by and not own.without and rose != fell:
        return "" if terms.has("more", "less", "order", "versus") else "gain" if rose else "loss"
    return ""
