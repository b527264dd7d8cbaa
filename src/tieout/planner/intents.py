"""Which kinds of question a set of spans could be at all. The composer chooses among them."""

from tieout.planner.request import Request
from tieout.planner.spans.scan import Scan

_UNIVERSES = frozenset(["stocks", "sector", "country", "funds", "etfs", "held", "basket", "industry"])
_HOLDING_FIELDS = frozenset({"total_return", "annualised_return", "price_return", "close", "dividends"})


def possible_intents(found: Scan, earlier: Request | None) -> list[str]:
    spans, words = found.spans, {token.word for token in found.text.tokens}
    cues = {span.name for span in spans if span.group == "cue"}
    groups = [span.group for span in spans]
    sums = [s for s in spans if s.group in ("money", "number") and s.name != "bound"]
    amounts = any(
        s.name != "spelt" or found.text.word(s.last + 1) in ("shares", "lots") or cues & {"buy", "own", "sell"}
        for s in sums
    )
    named = {tuple(span.value.symbols) for span in spans if span.group == "instrument"}
    subjects = len(named) + ("inflation" in cues)
    index = any(span.group == "instrument" and span.name == "index" for span in spans)
    universe = bool(cues & _UNIVERSES or words & {"stock", "performer", "performers"}) and (
        subjects == 0 or (index and subjects == 1) or "without" in cues
    )
    choosing = (
        subjects > 1
        or "basket" in cues
        or universe
        or (earlier is not None and (subjects < 2 or earlier.kind == "select"))
    )
    asks_which = "which" in cues and "difference" not in cues and subjects > 1
    bare = earlier is not None and bool(spans) and not {"field", "money", "number"} & set(groups) and len(words) <= 3
    works_back = "need" in cues and "money" in groups and "period" in groups and not cues & {"break_even", "shares", "sell", "every"} and bool(words & {"had", "needed", "required", "taken"})
    amount_asked = subjects > 1 and bool(cues & {"how_many", "how_much", "by_how_much"}) and not cues & {"which", "or", "rank"} and not any(s.name == "bound" for s in spans)
    comparative = bool(cues & {"best", "worst", "more", "less", "risky", "calm"})
    opens_which = any(s.name == "which" and found.text.word(s.last + 1) not in ("was", "means", "day", "month") and found.text.word(s.first - 1) not in ("for", "of", "on", "in") for s in spans)
    chooses = subjects > 1 and choosing and not amount_asked and "both" not in cues and (opens_which or ("or" in cues and comparative))
    parts = sum(span.group == "percent" and span.name == "part" for span in spans)
    possible = {
        "figure": not chooses and not (universe and cues & {"which", "rank", "held", "stocks"} and not cues & {"mean", "median", "sum"}) and parts < 2,
        "difference": bool(subjects or earlier)
        and not asks_which
        and bool(cues & {"difference", "by_how_much", "how_much", "how_many", "beat", "lag", "points", "less"}),
        "ratio": "ratio" in cues,
        "select": (choosing and not amount_asked) or (not subjects and bool(cues & {"best", "worst", "max"})),
        "what_if": (amounts and not works_back) or (earlier is not None and bool(earlier.lots))
        or (groups.count("percent") > 1 and subjects > 1),
        "afford": amounts
        and any(s.group == "money" or s.name == "large" for s in sums)
        and bool(cues & {"how_many", "shares", "afford", "whole"}),
        "required": (amounts and not cues & {"break_even", "own"}) or (amounts and "worth" in cues),
        "convert": "money" in groups and "currency" in cues,
        "news": bool(cues & {"why", "news"})
        or (bool(subjects and found.unknown) and not {"field", "period", "money"} & set(groups)),
        "edit": earlier is not None and bool(spans),
        "other": (("field" not in groups and not (subjects and {"period", "money"} & set(groups))) or not subjects) and not (earlier is not None and "period" in groups),
    }
    return (
        ["edit"]
        if bare and not cues & {"why", "news", "which", "difference"}
        else [intent for intent, fits in possible.items() if fits]
    )


def edited_intent(found: Scan, earlier: Request) -> str:
    """The kind of question that a follow-up makes of the earlier one."""
    new_field = any(span.group == "field" and span.name not in _HOLDING_FIELDS for span in found.spans)
    sums = [
        s
        for s in found.spans
        if s.name != "bound" and (s.group == "money" or (found.text.word(s.last + 1) == "shares" and s.group == "number"))
    ]
    if earlier.kind == "select":
        return "select"
    if earlier.kind in ("convert", "news") and not any(span.group == "field" for span in found.spans):
        return earlier.kind
    return "what_if" if (earlier.lots or sums) and not new_field else "figure"
