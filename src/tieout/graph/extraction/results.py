"""A company's results, its guidance, and what analysts expect of it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from tieout.graph.amounts import BETWEEN, MONEY, PERCENT, WON, YUAN, periods_in
from tieout.graph.extraction.mentions import Mention, is_headline
from tieout.graph.wording import listed
from tieout.values.graph import Claim, FactKind

_ITEMS = {
    "revenue": r"(?:net )?(?:revenues?|sales)|매출액?|营业总?收入|营收",
    "EPS": r"EPS|earnings per (?:diluted )?share|(?:earnings|profit)(?= of \S+ "
    r"(?:cents )?(?:per|a) (?:diluted )?share)|每股收益",
    "operating income": r"operating (?:income|profit)|영업이?익|营业利润|经营利润",
    "operating loss": r"operating loss|영업손실",
    "net loss": r"net loss|(?:당기)?순손실|净亏损",
    "gross profit": r"gross profit",
    "net income": r"net (?:income|profit|earnings)|profit|(?:당기)?순이?익|净利润",
    "net interest income": r"net interest income",
    "free cash flow": r"free cash flow|自由现金流",
    "operating cash flow": r"operating cash flow",
    "capex": r"capital (?:expenditures?|spending)|capex|资本开支|资本支出",
    "EBITDA": r"EBITDA",
    "backlog": r"backlog|remaining performance obligations?|수주잔고",
    "fees": r"(?<=banking )fees",
    "gross margin": r"gross margins?|毛利率",
    "operating margin": r"operating margins?|영업이익률",
    "ratio": r"(?:(?<=care )|(?<=cost )|(?<=loss )|(?<=CET1 )|(?<=efficiency ))ratio",
    "dividend": r"(?<=quarterly )dividend",
}
_NAMES = list(_ITEMS)
_ITEM = re.compile("(?i)(?<![a-z-])(?:" + "|".join(f"({each})" for each in _ITEMS.values()) + r")(?![a-z률-])")
_ABOUT = r"(?:(?:about|approximately|roughly|around|nearly|a record|a range of|between|just) )*"
_WHEN = (
    r"(?: (?:for|in|during) (?:the |its )?(?:[\w-]+ ){0,3}(?:quarter|year"
    r"|period|Q\d|20\d\d)(?: (?:of )?20\d\d)?| this year)?"
)
_PART = (
    r"(?: (?:from|in|at|for) (?:its |the )?(?P<part>(?!20\d\d|Q\d|the |fiscal)[A-Za-z&]+"
    r"(?: (?!quarter|year)[A-Za-z&]+){0,3}?))??"
)
_BY = (
    rf"(?: (?:by )?{_ABOUT}{PERCENT})?(?: (?:year[- ]over[- ]year|year[- ]on[- ]year"
    r"|YoY|from a year (?:earlier|ago)|sequentially))?"
)
_MOVED = (
    r"(?:rose|grew|increased|climbed|jumped|surged|soared|fell|dropped|declined|decreased|slipped"
    r"|plunged|doubled|up|down|rising|growing|jumping|climbing|surging|falling)"
)
_IS = (
    r"(?:of|at|was|were|is|are|to be|will be|came in at|coming in at|totall?ed"
    r"|reached|reaching|hit|hitting|amounted to|stood at|to reach|to)"
)
_AFTER = re.compile(
    rf"(?i){_PART}(?P<guides> (?:guidance|outlook|forecast|floor|plan|budget|target))?{_WHEN},?(?: \(\w+\))?"
    rf"(?: (?:has |have |that |which )?{_MOVED}{_BY},? to| {_IS}|:) {_ABOUT}(?P<amount>{BETWEEN}|{MONEY}|{PERCENT})"
)
_BEFORE = re.compile(rf"(?i)(?P<amount>{MONEY}) (?:in|of) (?P<words>(?:[\w-]+ ){{0,3}})$")
_AFTER_KO = re.compile(
    rf"(?:은|는|이|가|도)? ?(?:(?:전년|전분기)(?: ?동기)? ?(?:대비|보다) ?)?(?:[\d.]+% ?[가-힣]{{2,3}} )?"
    rf"(?P<amount>{WON})(?! ?(?:증가|감소|늘|줄|에서))"
)
_AFTER_ZH = re.compile(rf"(?:约为|为|达到?|约)?(?:人民币)? ?(?P<amount>{YUAN}|{PERCENT})")

_EXPECTED = re.compile(
    r"(?i)analysts?\b|consensus|wall street|the street|estimate|economists|"
    r"(?:is|are) (?:\w+ )?(?:expected|projected|forecast)"
    r"|연구원|증권|컨센서스|추정|市场预期|分析师"
)
_GUIDED = re.compile(
    r"(?i)\bguid|\bexpects?\b|outlook|forecast|\bplan(?:s|ned)?\b|\bwill\b|target|\bproject(?:s|ed|ing)\b|anticipat|\bsees\b"
    r"|\b(?:raised|raises|raising|lift(?:s|ed)|boost(?:s|ed)|hike[sd]|lower(?:s|ed)|narrow(?:s|ed))\b|预计|预告|指引"
)
_SUPPOSED = re.compile(
    r"(?i)\b(?:could|would|might|may|if|should|cumulative|combined|collectively|assum\w+|impl(?:y|ies|ying)|believes?)\b"
    r"|narrative|included in|projected free|looking back|last time|path to|annualized|run[- ]rate"
    r"|\bthe (?:segment|unit|division|business)\b"
    r"|\blast year\b|year[- ]ago|prior[- ]year|a year earlier|previous"
    r"|compar|versus|\bvs\b|up from|上年同期$|扣除|扣非|合计|总和"
)
_COMPARISON = re.compile(
    r"(?i)\b(?:beat(?:ing)?|topp(?:ed|ing)|miss(?:ed|ing)|exceed(?:ed|ing)|surpass(?:ed|ing)|ahead of|above|below)\b"
    r"[^,;]{0,60}?(?:estimates?|expectations|consensus(?: estimate)?|forecasts?)"
)
_OF_A_PART = re.compile(r"(?i)\b(?:segment|division|unit|business|arm|region|services|products?|cloud)\b")
_PART_AFTER = re.compile(r"(?i) (?:from|in|for|at) (?:its |the )?(?:[\w-]+ ){0,3}(?:segment|division|unit|business)")
_SAYS = re.compile(
    r"(?i)['’]s?(?= )|,? (?:also |just |now |has |recently )?(?:report|post|said|say|expect|guid|rais|generat|deliver"
    r"|announc|forecast|project|record|earn|saw|grew|plan|will|is |lift"
    r"|boost|beat)|은|는|이 |가 |의 |,|公告|：|:|发布|披露|预计"
)
_SMALL = ("EPS", "dividend", "gross margin", "operating margin", "ratio")
_MOST_WORDS = 3
_REACH = 110
_BESIDE = 7


@dataclass(frozen=True, slots=True)
class Setting:
    """What the article has established by a sentence."""

    day: date
    company: Mention | None
    """The one company that it is about, unless another has been spoken of since."""
    period: str
    """That of its title."""


def results_in(sentence: str, mentions: list[Mention], setting: Setting) -> Iterator[Claim]:
    last_end, kind_before = 0, None
    for found in _ITEM.finditer(sentence):
        item = _NAMES[(found.lastindex or 1) - 1]
        if found.start() < last_end or not (read := _figure(sentence, found, last_end)):
            continue
        amount, words, start, end = read
        if amount.endswith(("%", "percent")) != item.endswith(("margin", "ratio")):
            continue
        # A feed cuts its text anywhere, and no company earns $70.
        if item not in _SMALL and not re.search(r"[A-Za-z조억만亿万]|\d,\d{3},\d", amount.removeprefix("US")):
            continue
        lead, own = _COMPARISON.sub("", sentence[max(0, start - _REACH) : start]), sentence[start:end]
        if _SUPPOSED.search(lead + own) or re.match(
            r" (?:a year (?:ago|earlier)|last year|in the (?:same|year-ago|prior))", sentence[end:]
        ):
            continue
        subject = _subject(sentence, [each for each in mentions if each.start < found.start()], mentions, setting)
        if not subject or any(each.id and each.id != subject.id and each.name in words for each in mentions):
            continue
        if _is_of_a_part(sentence[last_end : found.start()], subject, words, mentions) or _PART_AFTER.match(
            sentence, end
        ):
            continue
        if item == "EPS" and not words and re.search(r"(?i)adjusted|non-GAAP", sentence[last_end:end]):
            words = "adjusted"
        if re.match(r" (?:per|a) (?:diluted )?share", sentence[end:]) and item not in ("EPS", "dividend"):
            continue
        is_korean = re.search("[가-힣]", found[0])
        kind = (
            _korean_kind(sentence) if is_korean else _kind(sentence[max(last_end, start - _REACH) : end], kind_before)
        )
        # Guidance that follows a result is for another period.
        floor = last_end if kind_before not in (None, kind) else 0
        period = _period(sentence, floor, start, end, setting.day)
        if not period and kind == "result" and not re.search(r"(?i)(?:last|previous) quarter|annual|twelve", sentence):
            period = setting.period
        words = re.sub(rf"{re.escape(subject.name)}(?:['’]s?)?", "", words).strip()
        yield Claim(kind, subject.name, f"{words} {item}".strip(), sentence, period=period, amount=amount)
        last_end, kind_before = end, kind


def _period(sentence: str, floor: int, start: int, end: int, day: date) -> str:
    """That of the figure from `start` to `end`: one that follows it at once, or else the last before it."""
    periods = periods_in(sentence, day)
    later = [name for at, name in periods if end <= at < end + 30 and not re.search("[,;，]|from", sentence[end:at])]
    if not sentence[start:end].isascii():  # in Korean and Chinese the period comes first
        later = []
    elif not later:
        later = re.findall(r"^[^.;]*?\bby (20\d\d)", re.sub(r"\d\.\d", "", sentence[end:]))
    earlier = [name for at, name in periods if floor <= at < end]
    if not any(0 < start - at < _BESIDE for at, _ in periods):  # "2026 capex" is the year's
        earlier = [name for name in earlier if name[0] in "QH"] or earlier
    return (later or earlier[-1:] or [""])[0]


def _is_of_a_part(lead: str, subject: Mention, words: str, mentions: list[Mention]) -> bool:
    """Another capital before the figure is likely a segment: "Intelligent Cloud grew, with revenue of..."."""
    lead = re.split(rf"{re.escape(subject.name)}|\bcompany\b", lead)[-1].removesuffix(f"{words} ")
    return bool(_OF_A_PART.search(lead)) or any(
        not each.id
        and each.name in lead
        and each.name not in words
        and each.start >= subject.end * (subject in mentions)
        for each in mentions
    )


def _figure(sentence: str, item: re.Match[str], floor: int) -> tuple[str, str, int, int] | None:
    """The amount, the words that narrow the item, and where the two begin and end."""
    if not item[0].isascii():
        after = (_AFTER_KO if re.match("[가-힣]", item[0]) else _AFTER_ZH).match(sentence, item.end())
        is_a_part = re.search(
            r"(?:부문|사업|해외|국내|수출|별도(?: ?기준)?|业务|板块|产品)의? ?$", sentence[: item.start()]
        )
        return (after["amount"], "", item.start(), after.end()) if after and not is_a_part else None
    before = _BEFORE.search(sentence, max(floor, item.start() - 70), item.start())
    if not before and (after := _AFTER.match(sentence, item.end())):
        words = _narrowing(sentence[floor : item.start()])
        part = re.sub(r" (?:business|unit|segment|division)$", "", after["part"] or "")
        return None if words is None else (after["amount"], f"{part} {words}".strip(), item.start(), after.end())
    if before and not re.match(
        r" (?:from|growth|tied|at|by|of|opportunit|over|through|to|per)\b", sentence[item.end() :]
    ):
        words = _narrowing(before["words"])
        return None if words is None else (before["amount"], words, before.start(), item.end())
    return None


def _narrowing(before: str) -> str | None:
    """ "Data center" of "its data center revenue". None where it runs on, and so is not understood."""
    found: list[str] = []
    for word in reversed(before.split()):
        if word.lower() in listed("before_an_item") or word.endswith((",", ":", ")", "'s", "’s", ";", "—", "-", "%")):
            break
        if re.fullmatch(r"(?:FY|Q)?[\d.]+", word):
            break
        found.insert(
            0, word if not word.istitle() or word.lower() not in ("adjusted", "diluted", "net") else word.lower()
        )
    text = " ".join(word for word in found if word not in ("diluted", "GAAP")).replace("non-GAAP", "adjusted")
    return None if len(found) > _MOST_WORDS or re.search(r"[$“\"(]", text) else text.replace("Non-GAAP", "adjusted")


def _subject(sentence: str, before: list[Mention], mentions: list[Mention], setting: Setting) -> Mention | None:
    speakers = [each for each in before if _SAYS.match(sentence, each.end) and (each.is_company or not each.id)]
    companies = {each.id: each for each in mentions if each.is_company}
    if speakers and speakers[-1].is_company:
        # Among several companies, only the nearest can be trusted to be the one meant.
        return speakers[-1] if speakers[-1] is [each for each in before if each.is_company][-1] else None
    if speakers and sentence.isascii() and not sentence.startswith(("'", "’"), speakers[-1].end):
        return None
    if len(companies) == 1 and before and before[-1].is_company:
        # "Amazon Business" is not Amazon.
        is_a_part = re.match(
            r"\w| (?!Q\d|FY|Inc|Stock|Reports?|Posts?|Revenue|Earnings|Sales)[A-Z]", sentence[before[-1].end :]
        )
        return None if is_a_part and before[-1].end + 30 < len(sentence) and is_headline(sentence) else before[-1]
    own = setting.company
    return own if own and companies.keys() <= {own.id} and not speakers else None


def _korean_kind(sentence: str) -> FactKind:
    """The verb comes last, and an analyst also repeats what was reported."""
    if not re.search("목표|전망|예상|추정|것으로|기대|컨센서스는", sentence):
        return "result"
    return "estimate" if _EXPECTED.search(sentence) else "guidance"


def _kind(said: str, before: FactKind | None) -> FactKind:
    """A later figure of the sentence is of the kind of the one before it, unless it says otherwise."""
    said = _COMPARISON.sub("", said)
    if _EXPECTED.search(said):
        return "estimate"
    if _GUIDED.search(said):
        return "guidance"
    return "result" if re.search(r"\b(?:reported|posted|came in)\b", said) else before or "result"
