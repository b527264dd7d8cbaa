"""Amounts and periods as articles write them, in English, Korean and Chinese."""

import math
import re
from collections.abc import Iterator
from datetime import date

from tieout.values.graph import Amount
from tieout.values.patterns import lazy

_DIGITS = r"\d{1,3}(?:,\d{3}){1,5}(?:\.\d{1,6})?|\d{1,15}(?:\.\d{1,6})?"
_SCALES = {
    **dict.fromkeys(("trillion", "t", "tn", "조", "万亿"), 1e12),
    **dict.fromkeys(("billion", "bn", "b"), 1e9),
    **dict.fromkeys(("억", "亿"), 1e8),
    **dict.fromkeys(("million", "mn", "m"), 1e6),
    **dict.fromkeys(("만", "万"), 1e4),
    **dict.fromkeys(("thousand", "k", "천"), 1e3),
}
_SIGNS = {"T$": "TWD", "HK$": "HKD", "C$": "CAD", "A$": "AUD", "$": "USD", "€": "EUR", "£": "GBP"}
_WORDS = {"美元": "USD", "港元": "HKD", "欧元": "EUR", "韩元": "KRW", "日元": "JPY", "台币": "TWD", "元": "CNY"}
_WORDS |= {
    "달러": "USD",
    "위안": "CNY",
    "유로": "EUR",
    "엔": "JPY",
    "원": "KRW",
    "cent": "USD",
    "%": "%",
    "percent": "%",
}

_SCALE = r"(?: ?(?:[Tt]rillion|[Bb]illion|[Mm]illion|bn|mn|tn|[BMTbm])\b)"
_SIGNED = rf"(?:US|N?T|HK|C|A)?[$€£] ?(?:{_DIGITS}){_SCALE}?"
MONEY = rf"(?:{_SIGNED}(?:(?: to |[-–]| [-–] )(?:{_SIGNED}|(?:{_DIGITS}){_SCALE}))?|\d{{1,2}} cents)(?![\d%]|[.,]\d)"
BETWEEN = rf"(?<=between ){_SIGNED} and {_SIGNED}"
PERCENT = rf"(?:{_DIGITS})(?: ?%| percent\b)"
WON = rf"(?:(?:{_DIGITS})[조억만] ?)+(?:\d+)? ?(?:원|달러)"
_CHINESE = rf"(?:{_DIGITS})(?:万亿|亿|万)"
_IN_CHINESE = "美元|港元|欧元|韩元|日元|元?新?台币|元"
YUAN = rf"(?:{_CHINESE}(?:美元|港元|元)?(?:[-–—~～至到]|到人民币))?{_CHINESE}(?:{_IN_CHINESE})"

_PART = lazy(rf"(?i)({_DIGITS}) ?((?:{'|'.join(sorted(_SCALES, key=len, reverse=True))})(?![a-z]))?")
_RANGE = lazy(r" (?:to|and) |(?<=[^\s$(])(?: ?[-–—~～] ?|[至到])(?=[^\d]{0,4}\d)")
_FRACTION = lazy(r"(?:(\d+)[-‑])?([13])/([24])")

_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "一": 1, "二": 2, "三": 3, "四": 4}
_QUARTER = lazy(
    r"(?i)(?:(?P<before>20\d\d)[ 年년]* ?)?(?:\bF?Q(?P<q>[1-4])\b|\b"
    r"(?P<nth>first|second|third|fourth)[- ](?:fiscal )?quarter"
    r"|(?P<ko>[1-4])(?:·4)?분기|第?(?<!前)(?P<zh>[一二三四])季度)(?:,? (?:of )?"
    r"(?:fiscal (?:year )?|FY ?)?(?P<after>20\d\d))?"
)
_HALF = lazy(
    r"(?i)(?:(20\d\d)[ 年년]* ?)?(?:(first[- ]half|\bH1\b|상반기|上半年|半年度"
    r"|1月1日\S{1,7}6月30日)|(second[- ]half|하반기|下半年))"
)
_YEAR = lazy(
    r"(?i)\b(?:fiscal (?:year )?|FY ?|full[- ]year |(?:in|for|by|its) )"
    r"(?P<year>20\d\d)\b|(?P<bare>\b20\d\d)(?= [a-z]|년|年)"
    r"|(?P<this>full[- ]year|this year|for the year|올해|今年|全年)|"
    r"(?P<last>지난해|작년|去年全年)|(?P<next>next year|내년|明年)"
)


def read_amount(said: str) -> Amount | None:
    """None if it has no number."""
    said = _FRACTION.sub(lambda found: f"{int(found[1] or 0) + int(found[2]) / int(found[3]):.2f}", said)
    ends = [parts for each in _RANGE.split(said, 1) if (parts := _PART.findall(each))]
    if not ends:
        return None
    unit = next((code for mark, code in (*_SIGNS.items(), *_WORDS.items()) if mark in said.replace("percent", "%")), "")
    factor = 0.01 if unit == "%" or re.search(r"\bcents?\b", said) else 1.0
    values, step = [], 0.0
    for parts in ends:
        # In "$61 to $64 billion" the scale is said once.
        scales = [_SCALES.get((scale or (ends[-1][-1][1] if len(parts) == 1 else "")).lower(), 1) for _, scale in parts]
        values.append(
            sum(float(digits.replace(",", "")) * scale for (digits, _), scale in zip(parts, scales, strict=True))
        )
        step = scales[-1] * 10.0 ** -len(parts[-1][0].partition(".")[2])
    sign = -1 if said.startswith(("-", "−")) else 1
    return Amount(sign * values[0] * factor, unit, values[1] * factor if values[1:] else None, step * factor)


def amounts_in(text: str) -> Iterator[Amount]:
    for found in re.finditer(f"{BETWEEN}|{MONEY}|{PERCENT}|{WON}|{YUAN}", text):
        if amount := read_amount(found[0]):
            yield amount


def agree(one: Amount | None, other: Amount | None) -> bool:
    """Whether they can be one figure, rounded in two ways. "$2 billion" is not taken for $2.4 billion."""
    if one is None or other is None:
        return one is other
    slack = min(max(one.step, other.step) * 0.51, abs(one.value) * 0.02)
    ends = [(one.value, other.value), (one.high or 0, other.high or 0)]
    return one.unit == other.unit and all(math.isclose(a, b, abs_tol=slack) for a, b in ends)


def periods_in(text: str, day: date) -> list[tuple[int, str]]:
    """Where each period stands, and its usual name. A quarter keeps a year only if the text gives one."""
    found = []
    for each in _QUARTER.finditer(text):
        number = each["q"] or each["ko"] or _ORDINALS[(each["nth"] or each["zh"]).lower()]
        found.append((each.span(), f"Q{number} {each['before'] or each['after'] or ''}".strip()))
    found += [(each.span(), f"H{1 if each[2] else 2} {each[1] or ''}".strip()) for each in _HALF.finditer(text)]
    for each in _YEAR.finditer(text):
        # "Last year's fourth quarter" is one period.
        if not any(start - 2 <= each.end() and each.start() <= end for (start, end), _ in found):
            year = each["year"] or each["bare"] or day.year + bool(each["next"]) - bool(each["last"])
            found.append((each.span(), "full year" if each["this"] and "full" in each[0].lower() else str(year)))
    return sorted((start, name) for (start, _), name in found)
