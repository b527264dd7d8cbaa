"""Amounts, dates and durations in folded Chinese text, by grammar."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

_DIGITS = str.maketrans("零〇一二两三四五六七八九点", "001223456789.", ",")
_SCALES = {"十": 10, "百": 100, "千": 1000, "k": 1000, "万": 10**4, "w": 10**4, "亿": 10**8}
_D = "[零〇一二两三四五六七八九]"
_PLAIN = rf"(?:[0-9]{{1,3}}(?:,[0-9]{{3}})+(?![0-9])|[0-9]{{1,18}}|{_D}{{1,18}})(?:[.点](?:[0-9]+|{_D}+))?"
_SCALE = r"(?:多?(?:[十百千](?!分[之比点])|[万亿])|[kw](?![a-z]))"
_NUMBER = rf"(?:{_PLAIN}|十)(?:{_SCALE}{{1,3}}(?:零?{_PLAIN})?|(?<=十){_D}){{0,12}}"
_SMALL = rf"(?:[0-9]{{1,4}}|{_D}?十{_D}?|{_D}{{1,2}})"
_SMALL_CHANGE = rf"(?:(?P<dimes>{_SMALL})[毛角])?(?:零?(?P<cents>{_SMALL})分(?!别|红|之))?(?:(?P<mills>{_SMALL})厘)?"
_MONEY = re.compile(
    rf"(?:(?P<whole>{_NUMBER})多?(?:块钱?|元)(?:[零和又加]+(?={_SMALL}[毛角分]))?)?{_SMALL_CHANGE}"
    rf"(?:(?<=[块元毛角分])(?P<rest>半(?!年|个)|{_SMALL}(?![0-9.%年个月天日周股份手次万千百块元下共起直样般些半])))?"
)
_PARTS = re.compile(
    rf"(?P<of>[百千万])分之(?P<minus>负|-)?(?P<n>{_NUMBER})|(?P<short>[千万])(?P<m>[0-9]+(?:\.[0-9]+)?)"
)
_COUNTED = re.compile(rf"(?P<n>{_NUMBER})多?(?P<unit> ?%|个?百分点|[股份手次名位倍])?")
_DATE = re.compile(rf"((?:19|20)[0-9]{{2}})[年/.-]的?({_SMALL})[月/.-]({_SMALL})[日号]?")
_YEAR = re.compile(r"((?:19|20)[0-9]{2})年度?")
_DAY = re.compile(rf"{_SMALL}月(?:份|{_SMALL}[日号])")
_DURATION = re.compile(rf"(?P<n>{_NUMBER}|半)多?个?(?P<unit>年(?!化)|月|周|星期|礼拜|天|交易日|日|季度)")
_UNITS = {"月": "个月", "星期": "周", "礼拜": "周", "天": "日", "交易日": "日"}
_START = re.compile(rf"[0-9十百千万半]|{_D}")
_MINUS = re.compile(r"(?:负的?|(?<![0-9])[-−])$")


@dataclass(frozen=True, slots=True)
class Numeral:
    start: int
    end: int
    value: Decimal
    unit: str
    """元, %, 股 and the like; `date` or `year`; a duration's 年, 个月, 周 or 日; or nothing."""

    @property
    def is_duration(self) -> bool:
        return self.unit in ("年", "个月", "周", "日")


def printed(value: Decimal) -> str:
    return f"{value.normalize():f}"


def number(text: str) -> Decimal:
    """1亿1106万3485, 三千五 and 2.5万."""
    groups: list[tuple[Decimal, int]] = []
    loose, last = None, 1
    for token in re.findall(rf"{_PLAIN}|[十百千万亿kw]", text):
        if not (scale := _SCALES.get(token)):
            digits = token.translate(_DIGITS)
            loose = Decimal(digits)
            if len(digits) > 1:
                last = 1
            continue
        # A scale multiplies all that is smaller and stands before it.
        held = loose or Decimal(0)
        while groups and groups[-1][1] <= scale:
            held += groups.pop()[0]
        groups.append(((held or Decimal(1)) * scale, scale))
        loose, last = None, scale
    if loose and last > 10 and text[-2] != "零":  # 一万五 is 15,000
        loose *= last // 10
    return sum((value for value, _ in groups), loose or Decimal(0))


def numerals(text: str) -> Iterator[Numeral]:
    at = 0
    while start := _START.search(text, at):
        at = start.start()
        if skipped := _DAY.match(text, at):
            at = skipped.end()
        elif found := _dated(text, at) or _lasting(text, at) or _money(text, at) or _counted(text, at):
            end, value, unit = found
            minus = _MINUS.search(text, max(at - 2, 0), at)
            yield Numeral(minus.start() if minus else at, end, -value if minus else value, unit)
            at = end
        else:
            at += 1


def _dated(text: str, at: int) -> tuple[int, Decimal, str] | None:
    if found := _DATE.match(text, at):
        return found.end(), Decimal(found[1]) * 10000 + number(found[2]) * 100 + number(found[3]), "date"
    if found := _YEAR.match(text, at):
        return found.end(), Decimal(found[1]), "year"
    return None


def _lasting(text: str, at: int) -> tuple[int, Decimal, str] | None:
    if not (found := _DURATION.match(text, at)):
        return None
    count = Decimal("0.5") if found["n"] == "半" else number(found["n"])
    unit = _UNITS.get(found["unit"], found["unit"])
    if unit == "季度" or (unit == "年" and found["n"] == "半"):
        return found.end(), count * (3 if unit == "季度" else 12), "个月"
    return found.end(), count, unit


def _money(text: str, at: int) -> tuple[int, Decimal, str] | None:
    found = _MONEY.match(text, at)
    if not found or found.end() == at or found[0] == "十分":
        return None
    # Each part is the next decimal places, however many digits it has: 4块35 and 10块25毛 are both said.
    dimes, cents, mills, rest = (
        "" if not part else "5" if part == "半" else part if part.isascii() else str(number(part))
        for part in found.group("dimes", "cents", "mills", "rest")
    )
    if cents and not dimes:
        cents = cents.zfill(2)
    elif found["rest"] and found["rest"].startswith("零"):
        rest = rest.zfill(2)
    places = dimes + cents
    places = (places.ljust(2, "0") + mills if mills else places) + rest
    return found.end(), number(found["whole"] or "0") + Decimal(f"0.{places}0"), "元"


def _counted(text: str, at: int) -> tuple[int, Decimal, str] | None:
    if found := _PARTS.match(text, at):
        value = number(found["n"] or found["m"]) / _SCALES[found["of"] or found["short"]]
        return found.end(), -value if found["minus"] else value, "%"
    if not (found := _COUNTED.match(text, at)):
        return None
    unit, is_rank = (found["unit"] or "").strip(), text[at - 1 : at] == "第"
    if not (unit or is_rank or found["n"][0].isascii() or len(found["n"]) > 1):
        return None  # the 一 of 一下 and 一共
    if found["n"] == "一" and not is_rank and unit != "手":
        return None  # 五元一股
    if unit == "%" or unit.endswith("点"):
        return found.end(), number(found["n"]) / 100, "%"
    return found.end(), number(found["n"]), "名" if is_rank or unit == "位" else unit
