"""Which roles a span could have at all. The composer chooses among them."""

import re

from tieout.planner.spans.scan import Scan
from tieout.planner.spans.text import Span

SELF = frozenset({"i", "my", "we", "our", "me", "im"})
# Words for the close that are also verbs of a move: "closed down 5%".
_VERBS = frozenset("close closed closes finish finished".split())
_GENERAL = frozenset(
    "price,prices,closing prices,level,levels,reading,readings,print,sector,returns,daily returns,exchange rate".split(",")
)
_COLOUR = frozenset("up down beat lag best worst max min more less change growth gain buy sell".split())
_DEFINES = frozenset("minus less divided over using on based as by / plus i not".split())
_FIELD_CUES = frozenset(["max", "min", "best", "worst", "inflation", "held"])


def _is_remark(scan: Scan, span: Span) -> bool:
    """Its sentence names no instrument, field, period or amount."""
    sentence = scan.text.tokens[span.first].sentence
    return all(each.group == "cue" or scan.text.tokens[each.first].sentence != sentence for each in scan.spans)


def _sets_the_scene(scan: Scan, span: Span) -> bool:
    """It is in a remark that comes before everything else: "Looking for beaten-down names."."""
    return _is_remark(scan, span) and all(each.group == "cue" for each in scan.spans if each.first < span.first) and any(each.group != "cue" for each in scan.spans)


def _may_be_incidental(scan: Scan, span: Span, money: bool) -> bool:
    """A period can be passed over if it is "now", points back at another, or stands in a remark of its own."""
    if span.name == "now" or span.value.note in ("again", "weekday"):
        return True
    sentence = scan.text.tokens[span.first].sentence
    beside = [each for each in scan.spans if scan.text.tokens[each.first].sentence == sentence and each is not span]
    dated = any(c.isdigit() for c in scan.text.lower[span.start : span.end]) or span.value.note == "ago"
    remark = any(token.word in SELF for token in scan.text.tokens if token.sentence == sentence)
    return remark and not dated and not any(s.group != "cue" or (money and s.name in ("buy", "sell")) for s in beside)


def _may_be_wording(scan: Scan, span: Span) -> bool:
    """A field's word can be mere wording: a verb ("closed down"), a general noun, or part of a definition."""
    text = scan.text
    said, clause = text.lower[span.start : span.end], text.tokens[span.first].clause
    others = [each for each in scan.spans if each is not span]
    if said in _VERBS:
        moves = any(each.name in ("up", "down", "more", "less", "change") for each in others)
        return moves or text.word(span.first - 1) == "'s" or text.word(span.first - 2) == "at"
    if not any(each.group == "field" or each.name in _FIELD_CUES for each in others):
        return False
    apart = not any(each.group == "instrument" and text.tokens[each.first].clause == clause for each in others)
    defines = any(token.word in _DEFINES for token in text.tokens if token.clause == clause)
    return said in _GENERAL or (apart and defines)


def _has_evidence(scan: Scan, span: Span, role: str) -> bool:
    """The rarer roles need a word that speaks for them."""
    text = scan.text
    names = {each.name for each in scan.spans if each is not span}
    near = {each.name for each in scan.spans if each is not span and max(each.first - span.last, span.first - each.last) <= 3}
    words = {token.word for token in text.tokens}
    if role == "shock":
        return bool(near & {"up", "down", "gain"}) and bool(words & {"if", "suppose", "say", "assume", "imagine"}) and "fee" not in names
    if role == "fee":
        return bool(names & {"fee", "tax", "purchase_fee", "redemption_fee", "each_way"})
    if role == "end":
        verbs = [each for each in scan.spans if each.name in ("buy", "sell", "worth", "gain") and 0 < span.first - each.last <= 5]
        if verbs and verbs[-1].name == "buy" and text.word(span.first - 1) not in ("until", "till", "through", "by"):
            return False
        sentence = text.tokens[span.first].sentence
        beside = {each.name for each in scan.spans if text.tokens[each.first].sentence == sentence}
        return bool(beside & {"sell", "worth", "gain", "close", "total_return", "currency"} or words & {"until", "till", "by", "out", "through", "as"})
    if role in ("price", "sale"):
        return sum(each.group in ("money", "number") for each in scan.spans) > 1 or not names & {"afford", "whole", "how_many"}
    if role == "weight":
        return sum(each.group == "instrument" for each in scan.spans) > 1
    if role == "rate":
        return "sharpe" in names
    if role == "basis":
        return text.word(span.first) == "closing" and bool(near & {"high", "low"})
    if role == "base":
        return bool(names & {"off", "less", "more", "up", "down", "how_much"} or words & {"from", "under", "distance"})
    if role == "limit":
        return span.group != "number" or text.word(span.last + 1) not in ("share", "shares")
    if role == "old":
        return bool(names & {"instead", "without", "not"} or words & {"drop", "remove", "if"})
    if role == "claim":
        return span.group != "cue" or "yoy" not in names
    return True


def possible_roles(scan: Scan, span: Span, intent: str, seen: list[str]) -> list[str]:
    """What the examples allow, less what would let a mistake drop a part of the question unnoticed."""
    text = scan.text
    following = text.word(span.last + 1)
    money = intent in ("what_if", "afford", "required", "convert")
    banned = set() if intent in ("figure", "news") else {"claim"}
    if span.group in ("money", "percent", "number"):
        if span.name == "bound" and not money and intent != "news":
            return ["", "claim"] if intent == "figure" and span.group == "percent" else [""]
        if money and span.group == "number" and (following in ("share", "shares", "sh", "shs", "x") or text.word(span.first - 1) in ("x", "quantity", "qty")):
            return [role for role in ("shares", "sold", "lot") if role != "lot" or intent == "afford"]
        if money and span.group != "percent" and re.search(r"(@|\bat) ?$", text.lower[: span.start]) and _has_evidence(scan, span, "price"):
            return ["price", "sale"]
        banned |= {"none", ""} if money else {"none", "amount", "shares", "price", "sale", "sold", "fee", "weight"}
        banned |= {"amount", "target"} if span.name == "spelt" else set()
    elif span.group == "period":
        banned |= set() if _may_be_incidental(scan, span, money) else {"none"}
        banned |= {"length"} if span.name != "trailing" or not money else set()
    elif span.group == "field" and not money and not _may_be_wording(scan, span):
        banned.add("none")
    elif span.group == "cue":
        if span.name in _COLOUR and _sets_the_scene(scan, span):
            return ["none"]
        priced = any(each.group in ("money", "number") and 0 < each.first - span.last <= (6 if each.group == "money" else 2) for each in scan.spans)
        telling = (span.name == "average_cost" and not priced) or (span.name in ("up", "down") and not money)
        banned |= {"none"} if telling and not _is_remark(scan, span) else set()
    elif span.group == "instrument":
        banned |= {"none"} | ({"list"} if span.name != "index" else set())
    return [role for role in seen if role not in banned and _has_evidence(scan, span, role)] or [""]


