"""Price moves, analysts' ratings, central banks' decisions and indicators' readings."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tieout.graph.amounts import MONEY, PERCENT, periods_in
from tieout.graph.extraction.mentions import Mention
from tieout.graph.extraction.results import Setting
from tieout.values.graph import Claim

_UP = (
    r"rose|rises|jump(?:ed|s)|surge[sd]|soar(?:ed|s)|gain(?:ed|s)|climb(?:ed|s)|rall"
    r"(?:ied|ies)|popped|pops|(?:is|are|was|were) up|closed up"
)
_DOWN = (
    r"fell|falls|drop(?:ped|s)|plunge[sd]|tumble[sd]|slid(?:es)?|sank|sinks|slump"
    r"(?:ed|s)|decline[sd]|(?:is|are|was|were) down|closed down"
)
_MOVED = re.compile(
    rf"(?i)(?P<stock>(?:['’]s?)? (?:stock|shares))? (?:(?P<up>{_UP})|{_DOWN}) (?:by )?"
    r"(?:(?:about|nearly|almost|over|more than|as much as|roughly) )?"
    rf"(?P<amount>{PERCENT})"
)
_THAT_DAY = re.compile(
    r"(?i)\b(?:after|on \w+day|\w+day['’]s|today|premarket|pre-market|extended trading|following|on news)\b"
)
_LONGER = re.compile(r"(?i)\b(?:year|month|week|quarter|since|YTD|20\d\d|past|days|from its)")
_TARGET = re.compile(
    r"(?i)\b(?P<verb>rais|lift|boost|increas|up|cut|lower|reduc|trim|set)\w* "
    rf"(?:its|their|the|an?) (?:(?P<first>{MONEY}) )?"
    r"(?:price target|target price|price objective) (?:on|for) (?:shares of )?$"
)
_TO = re.compile(rf"(?: stock)?(?: from {MONEY})? to ({MONEY})")
_GRADED = re.compile(r"(?i) (?:analysts? )?(up|down)grade[sd] (?:shares of )?")
_GRADE = re.compile(
    r"(?i)(?: stock)?(?: from an? .{3,24}?| from [\w -]{3,18}?)? to (?:an? )?[“\"]?((?:strong[- ])?buy"
    r"|sell|hold|neutral|(?:over|under|equal[- ]?)weight|(?:out|under)perform)"
)
_RATE = r"\d(?:-\d/\d)? to \d(?:-\d/\d)? percent|\d/\d to \d(?:-\d/\d)? percent"
_COMMITTEE = re.compile(
    r"Committee decided to (?P<verb>maintain|lower|raise|keep) the target range for the federal funds rate "
    rf"(?:by .{{3,24}}? )?(?:at|to) (?P<amount>{_RATE})"
)
_DECIDED = re.compile(
    r"(?i) (?:on \w+day )?(?P<verb>held|kept|left|cut|lowered|raised|hiked) "
    r"(?:its )?(?:key |benchmark |policy )*(?:interest )?rates? "
    rf"(?:steady |unchanged )?(?:by .{{3,24}}? )?(?:at|to) (?P<amount>{PERCENT})(?!\s*(?:-|to)\s*\d)"
)
_DECIDED_KO = re.compile(
    rf"기준금리를 (?:현 수준인 )?연? ?(?P<amount>{PERCENT})로 (?P<verb>동결|유지|인하|인상)(?:했|하기로)"
)
_DECISIONS = {
    **dict.fromkeys(("maintain", "keep", "held", "kept", "left", "동결", "유지"), "holds its rate at"),
    **dict.fromkeys(("lower", "cut", "lowered", "인하"), "cuts its rate to"),
    **dict.fromkeys(("raise", "raised", "hiked", "인상"), "raises its rate to"),
}
_READINGS = {
    "$UNRATE": ("rate", rf"(?:unemployment|jobless) rate (?:[a-z]+ ){{1,3}}?(?:to|at) ({PERCENT})"),
    "$CPIAUCSL": (
        "year on year",
        r"(?<!core )(?:consumer prices?(?: index)?|CPI) (?:rose|increased|climbed) "
        rf"({PERCENT}) (?:in \w+ )?(?:from a year|year[- ]o|on an annual)",
    ),
    "$PAYEMS": ("jobs added", r"(?:economy|employers) added (\d{2,3},\d{3}) jobs"),
}
_OF_THE_US = re.compile(r"\bU\.?S\b|Labor Department|Bureau of Labor|\bFed\b")
_ELSEWHERE = re.compile(
    r"(?i)\b(?:expect|forecast|estimat|if|could|Canad|China|Chinese|Japan|Euro|U\.?K\b|Brit|German|Korea|India|Austral)"
)
_MONTH = re.compile(r"\b(?:January|February|March|April|May|June|July|August|September|October|November|December)\b")


def happenings_in(sentence: str, mentions: list[Mention], setting: Setting) -> Iterator[Claim]:
    yield from _moves(sentence, mentions)
    yield from _ratings(sentence, mentions)
    yield from _decisions(sentence, mentions, setting)
    for symbol, (item, pattern) in _READINGS.items():
        found = re.search(pattern, sentence, re.IGNORECASE)
        if found and _OF_THE_US.search(sentence) and not _ELSEWHERE.search(sentence[: found.end()]):
            month = _MONTH.search(sentence)
            yield Claim("reading", symbol, item, sentence, period=month[0] if month else "", amount=found[1])


def _moves(sentence: str, mentions: list[Mention]) -> Iterator[Claim]:
    """Of one day or one session, and not over the year."""
    for each in mentions if _THAT_DAY.search(sentence) and not re.search(r"\bIs (?:Up|Down)\b", sentence) else ():
        found = _MOVED.match(sentence, each.end) if each.is_company else None
        if found and not _LONGER.search(re.split(r"(?i)\b(?:after|following|as)\b", sentence[found.end() :])[0]):
            is_of_the_stock = found["stock"] or re.search(r"(?i)shares of $", sentence[: each.start])
            if is_of_the_stock or sentence[each.end - 1] == ")":
                yield Claim("move", each.name, "rose" if found["up"] else "fell", sentence, amount=found["amount"])


def _ratings(sentence: str, mentions: list[Mention]) -> Iterator[Claim]:
    for broker, rated in pairwise(mentions):
        between = sentence[broker.end : rated.start]
        if not rated.is_company:
            continue
        if (target := _TARGET.search(between)) and target.start() == 1:
            then = _TO.match(sentence, rated.end)
            if amount := target["first"] or (then and then[1]):
                yield Claim("rating", rated.name, "price target from", sentence, broker.name, amount=amount)
        elif (graded := _GRADED.fullmatch(between)) and (grade := _GRADE.match(sentence, rated.end)):
            yield Claim(
                "rating", rated.name, f"{graded[1].lower()}graded to {grade[1].lower()} by", sentence, broker.name
            )


def _decisions(sentence: str, mentions: list[Mention], setting: Setting) -> Iterator[Claim]:
    if found := _COMMITTEE.search(sentence.replace("‑", "-")):
        amount = sentence[found.start("amount") : found.end("amount")]
        yield Claim("policy", "$FOMC", _DECISIONS[found["verb"]], sentence, amount=amount)
    for bank in (each for each in mentions if each.id and not each.is_company):
        found = _DECIDED.match(sentence, bank.end) or _DECIDED_KO.search(sentence, bank.end)
        if found and not periods_in(sentence, setting.day):
            yield Claim("policy", bank.name, _DECISIONS[found["verb"].lower()], sentence, amount=found["amount"])
            return
