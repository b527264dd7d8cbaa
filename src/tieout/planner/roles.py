"""Which roles a span could have at all. The composer chooses among them.

The role "none" passes a span over, so a mistake there would drop a part of the question unnoticed. It, and each of
the rarer roles, is open only where something in the question speaks for it.
"""

import re
from collections.abc import Callable

from tieout.planner.spans.scan import Scan
from tieout.planner.spans.text import Span

SELF = frozenset({"i", "my", "we", "our", "me", "im"})
MONEY_INTENTS = ("what_if", "afford", "required", "convert")
_MONEY_ROLES = frozenset({"amount", "shares", "price", "sale", "sold", "fee", "weight"})
# Words for the close that are also verbs of a move: "closed down 5%".
_VERBS = frozenset("close closed closes finish finished".split())
_GENERAL = frozenset(
    {"closing prices", "daily returns", "exchange rate"}
    | set("price prices level levels reading readings print sector returns".split())
)
_COLOUR = frozenset("up down beat lag best worst max min more less change growth gain buy sell".split())
_DEFINES = frozenset("minus less divided over using on based as by / plus i not".split())
_TRADES = frozenset("buys purchases deposits trades tranches".split())
_BEFORE_A_PRICE = re.compile(
    r"(@|\b(at|for|from|paid|pay|paying|cost|costs|costing|price|avg|average|basis|entry|x))"
    r"( about| around| roughly| actually| really| me| just)*[ :]*$"
)
_AFTER_A_PRICE = re.compile(
    r" ?(each|apiece|a share|per share|a pop|a piece|/ ?sh|avg|average|cost|entry|basis|purchase)"
)
_RISES_TO = re.compile(r"\b(gets?|go(es)?|went|rises?|climbs?|falls?|drops?|rose|fell) to $|\b(hits?|reach(es)?) $")
_FIELD_CUES = frozenset("max min best worst inflation held".split())


def possible_roles(scan: Scan, span: Span, intent: str, seen: list[str]) -> list[str]:
    """`seen` are the roles that such a span has had in the examples."""
    if forced := _forced(scan, span, intent):
        return forced
    banned = _banned(scan, span, money=intent in MONEY_INTENTS)
    if intent not in ("figure", "news"):
        banned.add("claim")
    return [role for role in seen if role not in banned and _EVIDENCE.get(role, _always)(scan, span)] or [""]


def counts_shares(scan: Scan, span: Span) -> bool:
    before, after = scan.text.word(span.first - 1), scan.text.word(span.last + 1)
    of_them = after == "of" and scan.text.word(span.last + 2) in ("them", "those", "these")
    board_lots = after == "lots" and span.name != "spelt"  # "three lots" are usually three purchases
    counted = after in ("share", "shares", "sh", "shs", "x") or before in ("x", "quantity", "qty")
    return span.group == "number" and (counted or of_them or board_lots)


def _forced(scan: Scan, span: Span, intent: str) -> list[str]:
    """The roles that a span's own wording settles: "more than 5%", "40 shares", "at $150"."""
    text = scan.text
    if span.group == "cue" and scan.said(span) == "above or below":  # a gain, but no company's income
        return [""]
    if span.group == "cue":
        return ["none"] if span.name in _COLOUR and is_opening_remark(scan, span) else []
    if span.group not in ("money", "percent", "number") or intent == "news":
        return []
    if intent not in MONEY_INTENTS:
        if span.name != "bound":
            return []
        return ["", "claim"] if intent == "figure" and span.group == "percent" else [""]
    if span.name == "spelt" and {text.word(span.last + 1), text.word(span.last + 2)} & _TRADES:
        return ["count"]
    if counts_shares(scan, span):
        return ["shares", "sold", "lot"] if intent == "afford" else ["shares", "sold"]
    if span.group == "number" and re.match(r" ?(@|at) ?[$€£₩¥]", text.lower[span.end :]):
        return ["shares", "sold", "amount"] if span.name == "large" else ["shares", "sold"]
    if span.group == "money" and any(each.name == "every" and each.first == span.last + 1 for each in scan.spans):
        return ["amount", "fee"] if _names(scan, span, 3) & {"fee"} else ["amount"]
    if span.group != "percent" and re.search(r"(@|\bat) ?$", text.lower[: span.start]) and _may_be_a_price(scan, span):
        return ["price", "sale"]
    corrected = re.search(r"\bprice (is|was)( actually| really)? $", text.lower[: span.start])
    if span.group != "percent" and (corrected or text.lower[span.end :].startswith((" a share", " per share"))):
        return ["price", "sale"]
    if span.group == "money" and re.search(r"\b(be worth|grow to|end up with) $", text.lower[: span.start]):
        return ["target"]
    supposed = span.group != "percent" and intent == "what_if" and scan.says("if")
    return ["sale"] if supposed and _RISES_TO.search(text.lower[: span.start]) else []


def _banned(scan: Scan, span: Span, *, money: bool) -> set[str]:
    if span.group in ("money", "percent", "number"):
        banned = {"none", ""} if money else {"none", *_MONEY_ROLES}
        if span.group != "number":  # only a plain number can be a mere count: "my three buys"
            banned.add("count")
        if span.name == "part":
            banned.add("fee")
        return banned | {"amount", "target"} if span.name == "spelt" else banned
    if span.group == "instrument":
        return {"none"} if span.name == "index" else {"none", "list"}
    if span.group == "period":
        banned = set() if money and span.name == "trailing" else {"length"}
        return banned if _may_be_incidental(scan, span, money=money) else banned | {"none"}
    if span.group == "field":
        return set() if money or _may_be_wording(scan, span) else {"none"}
    return {"none"} if _is_telling(scan, span, money=money) and not _is_remark(scan, span) else set()


def _is_telling(scan: Scan, span: Span, *, money: bool) -> bool:
    """A cue that is nearly always a part of the request."""
    if span.name == "average_cost":  # unless it brings in a price: "at an average cost of $150"
        reach = {"money": 6, "number": 2}
        return not any(0 < each.first - span.last <= reach.get(each.group, 0) for each in scan.spans)
    if span.name == "mean":  # "what's my average?"
        priced = any(each.group in ("money", "number") and 0 < each.first - span.last <= 7 for each in scan.spans)
        asked = scan.text.word(span.first - 3) == "what" or scan.text.word(span.first - 2) == "whats"
        return money and (asked or not priced) and scan.text.word(span.first - 1) in ("my", "our", "the")
    if span.name == "paid":
        priced = any(each.group == "money" and 0 < each.first - span.last <= 3 for each in scan.spans)
        named = scan.said(span) in ("cost", "total cost") and scan.text.word(span.last + 1) in ("to", "of", "for")
        return money and named and not priced
    if span.name == "gain":
        return money and scan.text.word(span.first - 1) in ("my", "our")
    return span.name in ("up", "down") and not money


def _is_remark(scan: Scan, span: Span) -> bool:
    """Its sentence asks nothing, and names no instrument, field, period or amount."""
    sentence = scan.text.tokens[span.first].sentence
    tokens = [token for token in scan.text.tokens if token.sentence == sentence]
    asks = tokens[0].word in ("what", "whats") or scan.text.lower[tokens[-1].end :].startswith("?")
    return not asks and all(each.group == "cue" for each in scan.in_sentence(span))


def is_opening_remark(scan: Scan, span: Span) -> bool:
    """It is in a remark that comes before everything else, such as "Looking for beaten-down names"."""
    first = next((each for each in scan.spans if each.group != "cue"), None)
    return first is not None and span.first < first.first and _is_remark(scan, span)


def _may_be_incidental(scan: Scan, span: Span, *, money: bool) -> bool:
    """A period can be passed over if it is "now", points back at another, or stands in a remark of its own."""
    if span.value.note == "today" and not money and scan.text.word(span.last + 1) == "'s":
        return False  # "today's close"
    if span.name == "now" or span.value.note in ("again", "weekday"):
        return True
    if span.value.note == "ago" or any(character.isdigit() for character in scan.said(span)):
        return False
    sentence = scan.text.tokens[span.first].sentence
    personal = any(token.word in SELF for token in scan.text.tokens if token.sentence == sentence)
    beside = [each for each in scan.in_sentence(span) if each is not span]
    trades = money and any(each.name in ("buy", "sell") for each in beside)
    return personal and not trades and all(each.group == "cue" for each in beside)


def _may_be_wording(scan: Scan, span: Span) -> bool:
    """A field's word can be mere wording: a verb ("closed down"), a general noun, or part of a definition."""
    dated = any(each.name == "now" and abs(each.first - span.first) == 1 for each in scan.spans)
    if dated and scan.said(span) == "price" and _names(scan, span, 9) & {"high", "low"}:
        return False  # "its high, its low and its price today"
    text = scan.text
    if scan.said(span) in _VERBS:
        moves = _names(scan, span) & {"up", "down", "more", "less", "change"}
        return bool(moves) or text.word(span.first - 1) == "'s" or text.word(span.first - 2) == "at"
    if not any(each.group == "field" or each.name in _FIELD_CUES for each in scan.spans if each is not span):
        return False
    clause = text.tokens[span.first].clause
    apart = not any(each.group == "instrument" and text.tokens[each.first].clause == clause for each in scan.spans)
    defines = any(token.word in _DEFINES for token in text.tokens if token.clause == clause)
    return scan.said(span) in _GENERAL or (apart and defines)


def _names(scan: Scan, span: Span, within: float = float("inf")) -> set[str]:
    """The names of the other spans, or of those at most so many words away."""
    others = (each for each in scan.spans if each is not span)
    return {each.name for each in others if max(each.first - span.last, span.first - each.last) <= within}


def _always(scan: Scan, span: Span) -> bool:
    return True


def _may_be_a_shock(scan: Scan, span: Span) -> bool:
    supposed = scan.says("if", "suppose", "say", "assume", "imagine")
    return supposed and bool(_names(scan, span, 3) & {"up", "down", "gain"}) and "fee" not in _names(scan, span)


def _may_be_an_end(scan: Scan, span: Span) -> bool:
    verbs = [s for s in scan.spans if s.name in ("buy", "sell", "worth", "gain") and 0 < span.first - s.last <= 5]
    closes = scan.text.word(span.first - 1) in ("until", "till", "through", "by")
    if span.name == "range" or (verbs and verbs[-1].name == "buy" and not closes):
        return False
    beside = {each.name for each in scan.in_sentence(span)}
    valued = bool(beside & {"sell", "worth", "gain", "close", "total_return", "currency"})
    return valued or scan.says("until", "till", "by", "out", "through", "as")


def _may_be_a_price(scan: Scan, span: Span) -> bool:
    """The only amount in a question about what a budget buys is the budget."""
    several = sum(each.group in ("money", "number") for each in scan.spans) > 1
    return several or not _names(scan, span) & {"afford", "whole", "how_many"}


def _is_worded_as_a_price(scan: Scan, span: Span) -> bool:
    lower = scan.text.lower
    stated = re.search(r"\b(price|avg|average|cost|basis|entry)\b[^.?!]* (of|is|was)( about)? $", lower[: span.start])
    return bool(stated or _BEFORE_A_PRICE.search(lower[: span.start]) or _AFTER_A_PRICE.match(lower, span.end))


def _may_be_a_base(scan: Scan, span: Span) -> bool:
    measured = _names(scan, span) & {"off", "less", "more", "up", "down", "how_much"}
    return bool(measured) or scan.says("from", "under", "distance")


def _may_be_a_limit(scan: Scan, span: Span) -> bool:
    all_of_them = re.search(r"\bof (the|these|those) $", scan.text.lower[: span.start])  # "the better of the two"
    return span.group != "number" or not (all_of_them or scan.text.word(span.last + 1) in ("share", "shares"))


def _may_be_a_claim(scan: Scan, span: Span) -> bool:
    names = _names(scan, span)
    if span.group != "cue":
        return bool(names & {"up", "down", "gain", "good", "bad"})
    counts = names & {"how_many", "share_of", "streak"} and names & {"grain_day", "grain_week", "grain_month"}
    return "yoy" not in names and not counts


def _may_be_dropped(scan: Scan, span: Span) -> bool:
    return bool(_names(scan, span) & {"instead", "without", "not"}) or scan.says("drop", "remove", "if")


_EVIDENCE: dict[str, Callable[[Scan, Span], bool]] = {
    "shock": _may_be_a_shock,
    "end": _may_be_an_end,
    "price": lambda scan, span: _may_be_a_price(scan, span) and _is_worded_as_a_price(scan, span),
    "sale": _may_be_a_price,
    "base": _may_be_a_base,
    "old": _may_be_dropped,
    "fee": lambda scan, span: bool(_names(scan, span) & {"fee", "tax", "purchase_fee", "redemption_fee", "each_way"}),
    "weight": lambda scan, span: sum(each.group == "instrument" for each in scan.spans) > 1,
    "rate": lambda scan, span: "sharpe" in _names(scan, span),
    "basis": lambda scan, span: (
        scan.text.word(span.first) == "closing" and bool(_names(scan, span, 3) & {"high", "low"})
    ),
    "limit": _may_be_a_limit,
    "claim": _may_be_a_claim,
}
