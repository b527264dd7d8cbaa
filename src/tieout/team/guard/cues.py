"""The words beside a figure that give it a direction ("fell") or loosen it ("about")."""

import re
from typing import Literal

Direction = Literal["up", "down", "gain", "loss", "level"]
"""
A "gain" (a return, growth, a profit) is taken to be positive unless it is written with a minus. A "loss" ("the drop in
sales was") may be the size of a negative value, but proves no sign. A "level" ("fell to") is where a move ended.
"""
Hedge = Literal["about", "over", "under"]

_FLAGS = re.IGNORECASE | re.ASCII
_FELL = (
    r"\b(?:fell|fall(?:s|en|ing)?|drop(?:s|ped|ping)?|(?:declin|decreas|plung|tumbl)(?:e[sd]?|ing)|down|lost"
    r"|los(?:es?|ing|s)|sl(?:id|ides?|iding|ips?|ipped|umps?|umped)|s[aui]nks?|plummet(?:s|ed)?|sheds?|shr[aui]nks?"
    r"|crash(?:e[sd])?|dip(?:s|ped)?|dive[sd]?|retreated|contracted|eased|lowered|cut|reduced|drawdown|underperformed)"
    r"|跌|下[降滑挫调行]|减少|降低|亏损|回[撤落调]|缩水|萎缩|贬值|负增长|[同环]比降|降幅|低[开走]|降息"
    r"|손실|적자|하락률|하락폭|낙폭|▼|↓"
)
_ROSE = (
    r"\b(?:rose|ris(?:es?|en|ing)|(?:gain|climb|jump|soar)(?:s|ed|ing)?|up|(?:surg|increas)(?:e[sd]?|ing)"
    r"|gr(?:ew|ows?|own|owing)|rall(?:y|ie[sd])|advanced|added|rebounded|raised|expanded|outperformed)"
    r"|涨(?!幅)|上[升调扬行]|(?<!负)增长|增加|提[高升]|升值|反弹|飙升|[同环]比增|高开|加息|↑|▲"
)
_KOREAN_FELL = (
    "잃|하락|급락|폭락|감소|급감|떨어|내[린렸려리림]|줄[어었은]|빠[져졌진]|낮[은아았습다]|하향|인하|밀[린렸려]"
)
_KOREAN_ROSE = "상승(?!률)|급등|폭등|증가(?!율)|급증|오[른르름]|올[랐라]|늘[어었은]|뛰|뛴|높[은아았습다]|상향|인상|반등"
_FILLER = (
    r"(?: (?:by|of|about|around|some|over|more than|less than|just|another|an?|further|as much as|at least|almost"
    r"|[a-z]{2,12}ly)){0,4} ?~?"
    r"|(?:幅度?|了|约|近|逾|超过?|达到?|为|高达|将近|大约|至少|[은는이가] ?|약| |:){0,4}"
)
_KOREAN_FILLER = (
    r"(?:[이가나을를의]|이나|가량|대|씩|만큼)? ?(?:(?:이상|넘게|가까이|가량|정도|안팎|더|크게|소폭|대폭|급격히) ?){0,2}"
)
_NOT_A_NEW_CLAUSE = r"(?! (?:from|to|by|near|rough|[\d$a\U000f0000-\U0010fffd]))"
_BEFORE: dict[Direction, str] = {
    "down": _FELL,
    "up": _ROSE,
    "loss": r"\b(?:drawdown|decline|drop|fall|loss|decrease)(?:e?s)?"
    r"(?:(?: (?:in|of|from|since) [^,.;]{1,30})? (?:was|is|were|came to|reached|totall?ed)| ?\|)",
    "gain": r"\b(?:growth|return(?:s|ed)?|profit)(?: was| is)?|涨幅|增[速幅]|[收回][益报]率|盈利"
    r"|수익률|성장률|증가율|상승률|이익|흑자",
    "level": r"(?<!\bup )(?<!amounted )(?<!came )(?<!comes )\b(?:to|from)|[涨跌升降落调少加长][至到]",
}
_AFTER: dict[Direction, str] = {
    "down": r" (?:drop|decline|decrease|fall|loss|slide|slump|plunge|dip|crash|drawdown|pullback|sell-?off|lower|less"
    rf"|below|down{_NOT_A_NEW_CLAUSE})\b|{_KOREAN_FILLER}(?:{_KOREAN_FELL}|순?손실|적자|역성장|↓)"
    r"|的(?:跌幅|降幅|下[跌降滑]|亏损|回撤)",
    "up": rf" (?:gain|rise|increase|jump|surge|rally|climb|higher|above|up{_NOT_A_NEW_CLAUSE})\b"
    rf"|{_KOREAN_FILLER}(?:{_KOREAN_ROSE}|성장(?!률)|↑)|的(?:上[涨升]|增长)",
    "gain": r" (?:growth|return|profit)\b|的(?:涨幅|增[速幅]|收益|回报)|의? ?(?:수익|이익|흑자|성장률|상승률)",
    "level": rf"(?:으?로|까지) ?(?:{_KOREAN_FELL}|{_KOREAN_ROSE})",
}
_DIRECTED_BEFORE = {way: re.compile(rf"(?:{words})(?:{_FILLER})\Z", _FLAGS) for way, words in _BEFORE.items()}
_DIRECTED_AFTER = {way: re.compile(words, _FLAGS) for way, words in _AFTER.items()}
_EITHER_WAY = re.compile(r"涨跌|(?:up|gain|rise|profit) (?:or|and) (?:down|loss|fall)|增减", _FLAGS)
_ANY_FALL = re.compile(
    rf"(?:{_FELL})(?![a-z])|{_KOREAN_FELL}|약세|축소|위축|부진|[减降低挫缩]|\b(?:lower|trim|less|reduc|cut|off\b|below"
    r"|deficit|sell|sold|crater|tank|weak|slash|miss|wiped|eras|correct|pull|discount|downside)",
    _FLAGS,
)
_FULL_STOP = re.compile(r"(?<=[a-z]{5}|.{4}[다%\d])\. |[。\n]")

_HEDGES: dict[Hedge, tuple[str, str]] = {
    "over": (
        r"\b(?:over|more than|above|at least|exceed(?:s|ed|ing)?)|超过?|逾|至少",
        r"\+| ?(?:이상|[을를이가]? ?넘)|以上",
    ),
    "under": (r"\b(?:under|less than|below|at most)|不到|不足|低于", " ?(?:미만|이하)|以下"),
    "about": (
        r"\b(?:about|around|roughly|nearly|almost|approximately|approx\.|some|close to)|≈|약|대략|거의|约为?|近",
        " ?(?:가량|정도|안팎|내외|가까이)|左右| or so",
    ),
}
_HEDGED = {
    each: (re.compile(rf"(?:{before}) ?\Z", re.IGNORECASE), re.compile(after))
    for each, (before, after) in _HEDGES.items()
}


def direction(text: str, start: int, end: int) -> Direction | None:
    """Korean puts its verb after the figure, so a word that follows comes first: "손실 5% 증가"."""
    found: list[Direction] = [way for way, pattern in _DIRECTED_AFTER.items() if pattern.match(text, end)]
    if not _EITHER_WAY.search(text, max(0, start - 20), start):
        before = [way for way, pattern in _DIRECTED_BEFORE.items() if pattern.search(text, max(0, start - 64), start)]
        # In English the verb leads: "fell 5% above its low" is a fall.
        found = before + found if text[end : end + 2].isascii() else found + before
    return next((way for way in found if way in ("up", "down")), found[0] if found else None)


def near_fall(text: str, start: int, end: int) -> bool:
    """Its sentence speaks of a fall somewhere, as in "cut its stake in the company by 9%"."""
    before, after = _FULL_STOP.split(text[max(0, start - 160) : start])[-1], _FULL_STOP.split(text[end : end + 60])[0]
    return bool(_ANY_FALL.search(f"{before} {after}"))


def hedge(text: str, start: int, end: int) -> Hedge | None:
    for each, (before, after) in _HEDGED.items():
        if before.search(text, max(0, start - 16), start) or after.match(text, end):
            return each
    return "over" if re.search("[\\d十百千万亿만천백억][여多余]", text[start : end + 1]) else None
