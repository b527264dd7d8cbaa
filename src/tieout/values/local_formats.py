"""Values as Korean and Chinese sentences have them. Where `formats` prints no English word, they print the same."""

from datetime import date

from tieout.values.formats import Scalar, show
from tieout.values.units import Unit

_DAYS = {"ko": "{0.year}년 {0.month}월 {0.day}일", "zh": "{0.year}年{0.month}月{0.day}日"}
_WORDS = {
    "ko": {" percentage points": "%p", " shares": "주"},
    "zh": {" percentage points": "个百分点", " shares": "股"},
}
_CURRENCIES = {
    "ko": {"USD": "달러", "KRW": "원", "CNY": "위안", "JPY": "엔", "EUR": "유로"},
    "zh": {"USD": "美元", "KRW": "韩元", "CNY": "元", "JPY": "日元", "EUR": "欧元"},
}


def show_in(language: str, value: Scalar, unit: Unit) -> str:
    text = show(value, unit)
    if language not in _DAYS or isinstance(value, str | tuple):
        return text
    if isinstance(value, date):
        return _DAYS[language].format(value)
    if unit.kind == "money" and "illion" in text:
        currency = _CURRENCIES[language].get(unit.currency or "", unit.currency or "")
        return "-" * (value < 0) + _in_myriads(language, abs(float(value)), currency)
    for english, own in _WORDS[language].items():
        text = text.replace(english, own)
    return text


def _in_myriads(language: str, size: float, currency: str) -> str:
    """Both languages count in steps of ten thousand: 억 and 亿 are 10^8, and 조 and 万亿 are 10^12."""
    if size < 1e12:
        return f"{size / 1e8:,.{0 if size >= 1e11 else 2}f}{'억 ' if language == 'ko' else '亿'}{currency}"
    if language == "zh":
        return f"{size / 1e12:,.3f}万亿{currency}"
    large, small = divmod(round(size / 1e8), 10_000)
    return f"{large:,}조 {small:,}억 {currency}" if small else f"{large:,}조 {currency}"
