"""The units and signs that stand around a number."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from tieout.team.guard.numerals import GAP, ONE

Kind = Literal["percent", "points", "basis points", "multiple", "ratio", "money", "count"]


@dataclass(frozen=True, slots=True)
class Measure:
    kind: Kind = "count"
    of: str | None = None
    """A currency's code, or the thing counted where that is a known one."""
    factor: Decimal = ONE
    """What turns cents into dollars, or 三成 into 30%."""


BARE = Measure()
YEN_OR_YUAN = "¥"

_CURRENCIES = {
    "USD": "$|US$|U.S.$|US $|dollar|dollars|US dollars|U.S. dollars|bucks|달러|미국 달러|미 달러|불|美元|美金",
    "KRW": "₩|won|Korean won|South Korean won|원|韩元|韓元|韩币",
    "CNY": "CN¥|RMB|yuan|Chinese yuan|renminbi|위안|위안화|元|元人民币|人民币|块钱",
    "JPY": "JP¥|yen|Japanese yen|엔|日元|日圆|円",
    "EUR": "€|euro|euros|유로|欧元|歐元",
    "GBP": "£|pound|pounds|pounds sterling|파운드|英镑",
    "CAD": "C$|CA$|Canadian dollars|캐나다 달러|캐나다달러|加元",
    "HKD": "HK$|Hong Kong dollars|홍콩 달러|홍콩달러|港元|港币",
    "AUD": "A$|AU$|Australian dollars|호주 달러|호주달러|澳元",
    "TWD": "NT$|Taiwan dollars|대만 달러|대만달러|新台币|元新台币|台币",
    "SGD": "S$|Singapore dollars|싱가포르 달러|新加坡元|新元",
    "INR": "₹|Rs|rupee|rupees|루피|卢比",
    "CHF": "francs|Swiss francs|프랑|스위스프랑|瑞郎|瑞士法郎",
    "BRL": "R$|reais|헤알|雷亚尔",
    "RUB": "₽|rubles|roubles|루블|卢布",
    "BTC": "₿|bitcoins",
    YEN_OR_YUAN: "¥",
} | dict.fromkeys(["NZD", "SEK", "NOK", "DKK", "MXN", "ZAR", "PLN", "IDR", "THB", "VND", "ILS"], "")
_COUNTED = {
    "shares": "shares|주|股",
    "people": "people|persons|employees|workers|jobs|staff|users|customers|subscribers|명|人|名",
    "points": "point|points|pts|pt|포인트|p|선|点|个点",
    "companies": "stocks|companies|firms|종목|개 종목|개사|家|只",
    "units": "units|vehicles|cars|대|台|辆",
    "barrels": "barrel|barrels|배럴|桶",
    "tons": "ton|tons|tonnes|톤|吨",
    "years": "years|년|年",
    "months": "months|개월|个月",
    "days": "days|일|天",
}
_OTHERS = {
    Measure("percent"): "%|percent|per cent|per-cent|pct|퍼센트|프로",
    Measure("percent", factor=Decimal(10)): "成",
    Measure("percent", factor=Decimal("0.1")): "‰",
    Measure("points"): "percentage point|percentage points|percentage-point|percent points|% points|% point|%p|%pt|pp|"
    "ppt|ppts|%포인트|% 포인트|퍼센트포인트|퍼센트 포인트|个百分点|百分点",
    Measure("basis points"): "basis point|basis points|basis-point|bp|bps|베이시스포인트|베이시스 포인트|个基点|基点",
    Measure("multiple"): "x|×|times|fold|배|倍",
    Measure("money", "USD", Decimal("0.01")): "cent|cents|¢|센트|美分",
    Measure("money", "GBP", Decimal("0.01")): "pence|GBX|펜스|便士",
}
_MONEY = {
    word.casefold(): Measure("money", code)
    for code, words in _CURRENCIES.items()
    for word in [code, *words.split("|")]
    if word
}
_MEASURES = (
    {word: Measure("count", thing) for thing, words in _COUNTED.items() for word in words.split("|")}
    | {word.casefold(): measure for measure, words in _OTHERS.items() for word in words.split("|")}
    | _MONEY
)


def _any(words: list[str]) -> str:
    """The longest first. A Latin word must end there."""
    ordered = sorted(words, key=len, reverse=True)
    return "|".join(re.escape(word) + ("(?![a-z])" if "a" <= word[-1] <= "z" else "") for word in ordered)


# Words that only begin like a unit.
_LOOKALIKES = (
    "원[인자유전칙래료가본]|배[당터경송정출분]|엔[비진터화]|프로[그젝세모]|불[과확가안구]|주[가요식주년간일택]"
    "|대[비상표출형]|선[물정언]|"
    "일[부반]|成[本员分交长立功为果品熟都就效份色不]|元[化素旦件锂月]|股[东价票份权市指]|人[工民]|p\\.m|won't"
    "|point(?:s|ed)? (?:to|out) [a-z]"
)
_AFTER = re.compile(
    rf"(?P<gap>{GAP}|-|\+ ?|여 ?|[多余])(?!(?!人民币)(?:{_LOOKALIKES}))"
    rf"(?P<unit>%(?= points? to [a-z])|{_any(list(_MEASURES))})",
    re.IGNORECASE,
)
_PARTICLE = re.compile("[^가-힣]|$|[은는이가을를의에으로와과도만씩대선까부보였입인일짜어가정수규안미넘나라다밖당]")
_PREFIXES = [word for word in _MONEY if not word.isalpha() and " d" not in word and word[-1] in "$¥€£₩₹₽₿"]
_PREFIXES += [code.casefold() for code in _CURRENCIES] + ["rmb", "rs", "人民币"]
_BEFORE = re.compile(
    rf"(?:(?P<money>(?:(?<![a-z])|(?=[^a-z]))(?:{_any(_PREFIXES)})) ?"
    r"|(?P<share>[百千万])分之(?P<less>负)?)(?P<sign>[-+–])?\Z",
    re.IGNORECASE,
)
_SIGN = re.compile(
    r"(?:(?<![A-Za-z\d%)\-])[-–]|(?<![\d%])\+|(?<![a-z])(?:minus|negative) |마이너스 ?|负)\Z",
    re.IGNORECASE,
)
_SHARES = {"百": ONE, "千": Decimal("0.1"), "万": Decimal("0.01")}


@dataclass(frozen=True, slots=True)
class Dress:
    """A number's sign and unit, and the span that they make with it."""

    start: int
    end: int
    sign: int
    measure: Measure
    clash: bool = False
    """It has two units that disagree, as "$5%" has."""


def dress(text: str, start: int, end: int, floor: int = 0) -> Dress:
    """Looks no further back than `floor`, where the figure before it ended."""
    before, sign = None, 0
    if found := _BEFORE.search(text, max(floor, start - 10), start):
        start = found.start()
        before = (
            Measure("percent", factor=_SHARES[found["share"]])
            if found["share"]
            else _MONEY.get(found["money"].casefold())
        )
        sign = -1 if found["less"] else {"-": -1, "–": -1, "+": 1}.get(found["sign"], 0)
    # A dash straight after another figure joins a range.
    if (found := _SIGN.search(text, max(floor, start - 10), start)) and not 0 < floor == found.start():
        start, sign = found.start(), 1 if found[0] == "+" else -1
    after, after_end = unit_after(text, end)
    if before is None or after is None:
        return Dress(start, after_end, sign, before or after or BARE)
    if after.kind == "count" or (after.kind == "multiple" and text[end] == " "):  # "$5 shares", "$5 x 2"
        return Dress(start, end, sign, before)
    narrows = after.kind == "money" and (
        (before.of == "USD" and after.of in ("CAD", "HKD", "AUD", "TWD", "SGD", "NZD"))
        or (before.of == YEN_OR_YUAN and after.of in ("JPY", "CNY"))
    )
    if narrows or (before.kind == "money" and after.of == "CNY" and text[after_end - 1] == "元" == text[end]):
        return Dress(start, after_end, sign, after if narrows else before)
    return Dress(start, after_end, sign, before, clash=before != after)


def unit_after(text: str, at: int) -> tuple[Measure | None, int]:
    found = _AFTER.match(text, at)
    if not found or (measure := _MEASURES.get(found["unit"].casefold())) is None:
        return None, at
    if found["gap"] and "가" <= found["unit"][0] <= "힣" and not _PARTICLE.match(text, found.end()):
        return None, at
    if found["gap"] and found["unit"][0] in "$¥€£₩" and text[found.end() : found.end() + 1].isalnum():
        return None, at  # the sign of the next figure, or of a ticker
    if found["unit"].upper() in _CURRENCIES and re.match(r" ?\d|/", text[found.end() : found.end() + 2]):
        return None, at
    return measure, found.end()
