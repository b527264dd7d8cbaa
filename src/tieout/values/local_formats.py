"""Values as Korean and Chinese sentences have them."""

from datetime import date
from decimal import Decimal

from tieout.values.formats import SIGNS, Scalar, show
from tieout.values.units import Unit

_DAYS = {"ko": "{0.year}년 {0.month}월 {0.day}일", "zh": "{0.year}年{0.month}月{0.day}日"}
_WORDS = {
    "ko": {" percentage points": "%p", " shares": "주"},
    "zh": {" percentage points": "个百分点", " shares": "股"},
}
_CURRENCIES = {
    "ko": {"USD": "달러", "KRW": "원", "CNY": "위안", "JPY": "엔", "EUR": "유로", "GBP": "파운드", "HKD": "홍콩달러"},
    "zh": {"USD": "美元", "KRW": "韩元", "CNY": "元", "JPY": "日元", "EUR": "欧元", "GBP": "英镑", "HKD": "港元"},
}


def show_in(language: str, value: Scalar, unit: Unit) -> str:
    text = show(value, unit)
    if language not in _DAYS or isinstance(value, str | tuple):
        return text
    if isinstance(value, date):
        return _DAYS[language].format(value)
    if unit.kind == "money" and unit.currency:
        digits = text.lstrip("-").removeprefix(SIGNS.get(unit.currency, "")).partition(" ")[0]
        return money_in(language, value, unit.currency, None if "illion" in text else digits)
    for english, own in _WORDS[language].items():
        text = text.replace(english, own)
    return text


def money_in(language: str, value: float | Decimal, currency: str, digits: str | None) -> str:
    """With no `digits` it is a large sum. 억 and 亿 are 10^8, and 조 and 万亿 are 10^12."""
    sign, size, name = "-" * (value < 0), abs(float(value)), _CURRENCIES[language].get(currency, f" {currency}")
    if digits:
        return f"{sign}{digits}{name}"
    if language == "zh":
        return f"{sign}{size / 1e12:,.3f}万亿{name}" if size >= 1e12 else f"{sign}{size / 1e8:,.2f}亿{name}"
    if size < 1e11:
        return f"{sign}{size / 1e8:,.2f}억 {name.strip()}"
    large, small = divmod(round(size / 1e8), 10_000)
    parts = [f"{count:,}{word}" for count, word in ((large, "조"), (small, "억")) if count]
    return sign + " ".join([*parts, name.strip()])
