"""Numbers in digits and in English, Korean and Chinese words, with their scales and without their units."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

ONE = Decimal(1)
GAP = r"(?:[ ]?\n|[ ])?"
"""A paragraph's line break shows as a space."""

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
).split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_WORDS = {word: n for n, word in enumerate(_SMALL)} | {word: 10 * n for n, word in enumerate(_TENS, 2)}
_PARTS = {"third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "tenth": 10}
_DIGITS = {each: n for row in ("영일이삼사오육칠팔구", "零一二三四五六七八九") for n, each in enumerate(row)}
_DIGITS |= {"两": 2, "〇": 0}
_NATIVE = {word: n for n, word in enumerate("한 두 세 네 다섯 여섯 일곱 여덟 아홉 열 스무".split(), 1)} | {"스무": 20}
_POWERS = {
    word: power
    for power, words in {
        1: "십 十",
        2: "백 百 hundred",
        3: "천 千 thousand k",
        4: "만 万",
        5: "lakh",
        6: "million mn mm mil mln m",
        7: "crore",
        8: "억 亿",
        9: "billion bn bil bln b",
        12: "조 兆 trillion tn trn tril t",
        15: "quadrillion",
    }.items()
    for word in words.split()
}

_FIGURE = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?"
_WORD = "|".join(sorted(_WORDS, key=len, reverse=True))
_BIG = "hundred|thousand|million|billion|trillion|quadrillion"
_START = re.compile(
    rf"""
    (?P<fraction>(?<![\d/.])(?:(?P<whole>\d{{1,2}})[- ])?(?P<above>[1357])/(?P<below>[248])(?![\d/])
        (?(whole)|(?=\ ?(?:%|per|to\ |point))))
    | (?P<digits>(?:{_FIGURE}|(?<![^\s$€£(+-])\.\d+)(?:e[+-]?\d{{1,2}}(?![\da-z]))?)
    | (?<![a-z])(?:
        (?P<part>(?P<parts>one|two|three|four|nine|a(?=\ (?:third|fifth|tenth)\ of))[- ](?P<of>{"|".join(_PARTS)})s?
            (?<!\ quarter)(?<!\ quarters)(?<![or]-quarter)(?<!ee-quarter))
        | (?P<half>(?:a\ )?(?:half|quarter)(?:[- ]of)?(?:[- ]a)?(?=[- ](?:{_BIG}|per\ ?cent)))
        | (?P<english>(?:{_WORD}|a(?=\ (?:{_BIG})\b))
            (?:(?:[- \n]|(?<=red)\ and\ |(?<=sand)\ and\ |\ point\ )(?:{_WORD}|{_BIG})(?![a-z])){{0,16}}
            (?:[- ]and[- ]a[- ]half)?)
      )(?=fold|[^a-z]|$)
    | (?<![가-힣])(?P<native>{"|".join(_NATIVE)})(?=\ ?배)
    | (?<![가-힣])(?P<korean>[영일이삼사오육칠팔구십백천만](?:[일이삼사오육칠팔구십백천만억조]
        |(?<=[만억조])\ (?=[일이삼사오육칠팔구]?[십백천])|\ ?점\ ?(?=[영일이삼사오육칠팔구])|영){{0,24}})
    | (?P<chinese>(?!百分|千分|万分)[零〇一二两三四五六七八九十百千]
        (?:[零〇一二两三四五六七八九十百千万亿]|点(?=[零一二三四五六七八九])|[多余](?=[万亿])){{0,24}})
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SCALE = re.compile(
    rf"""
    (?:{GAP}|-)(?P<long>(?i:{_BIG}|lakh|crore|mln|bln|trn|tril|mil|bil|bn|mn|tn))s?(?![A-Za-z])
    | (?P<letter>MM|mm|[KMBTkmbt]|\ [KMBT](?![-&.][A-Za-z]))(?![A-Za-z\d])
    | [여多余]?(?P<east>[십백천만억조十百千万亿兆]{{1,3}})(?!분|分[点位之比]|[科度瓦]|만큼)
    | \ (?P<spaced>[십백천만억조]{{1,3}}(?=[^가-힣]|$|원|달러|위안|엔|유로|주|명|개)
        |[十百千万亿]{{1,3}}(?![科度分瓦一]))
    """,
    re.VERBOSE,
)
# In "4억 3% 늘어" the 3 starts a figure of its own.
_LOWER = re.compile(
    r"\ ?(?:\d,?)?\d{3}(?=%|\ ?퍼)|"
    rf"(?:{_FIGURE})(?![\d%]|[.,]\d)|"
    rf"\ (?:{_FIGURE})(?=\ ?[십백천만억十百千万원元달위엔유주명개건대가톤배포~]|여)(?!개월)"
)


@dataclass(frozen=True, slots=True)
class Numeral:
    start: int
    end: int
    value: Decimal
    step: Decimal
    """The worth of its last place: 0.1 billion for "1.2B"."""
    script: Literal["digits", "english", "part", "native", "korean", "chinese"] = "digits"
    scale: Decimal = ONE
    """Its last scale word, which the other end of a range may share."""


def numerals(text: str) -> Iterator[Numeral]:
    at = 0
    while found := _START.search(text, at):
        numeral = _read(text, found)
        at = numeral.end
        yield numeral


def scale_after(text: str, at: int) -> tuple[Decimal, int]:
    """The scale that follows a number, or 1, and where it ends."""
    if not (found := _SCALE.match(text, at)):
        return ONE, at
    east = found["east"] or found["spaced"]
    words = list(east) if east else [(found["long"] or found["letter"]).strip().casefold()]
    return ONE.scaleb(sum(_POWERS.get(word, 0) for word in words)), found.end()


def _read(text: str, found: re.Match[str]) -> Numeral:
    start, end = found.span()
    if found["digits"]:
        return _digits(text, start, end)
    if found["korean"] or found["chinese"]:
        return Numeral(start, end, *_eastern(found[0]), "korean" if found["korean"] else "chinese")
    if found["native"]:
        return Numeral(start, end, Decimal(_NATIVE[found[0]]), ONE, "native")
    if found["part"]:
        share = Decimal(_WORDS.get(found["parts"].casefold(), 1)) / _PARTS.get(found["of"].casefold(), 1)
        return Numeral(start, end, share, Decimal("0.01"), "part")
    if found["fraction"]:
        value = int(found["whole"] or 0) + Decimal(found["above"]) / int(found["below"])
        numeral = Numeral(start, end, value, Decimal("0.01"))
    elif found["half"]:
        numeral = Numeral(start, end, ONE / (2 if "half" in found[0].lower() else 4), Decimal("0.01"), "english")
    else:
        numeral = Numeral(start, end, *_english(found[0]), "english")
    scale, end = scale_after(text, end)
    return replace(numeral, end=end, value=numeral.value * scale, step=numeral.step * scale, scale=scale)


def _plain(digits: str) -> tuple[Decimal, Decimal]:
    value = Decimal(digits.replace(",", "").strip()[:60].rstrip("eE+-"))
    return value, ONE.scaleb(int(value.as_tuple().exponent))


def _digits(text: str, start: int, end: int) -> Numeral:
    """Reads on through "1조 2,000억" and "3만 5천"."""
    value, step = _plain(text[start:end])
    terms: list[Decimal] = []
    last = ONE
    for _ in range(8):
        scale, scaled = scale_after(text, end)
        terms.append(value)
        if scaled == end:
            break
        # In "2천5백억" the 억 multiplies all that is smaller than itself, and 천만 is 천 and then 만.
        east = [ONE.scaleb(_POWERS[each]) for each in text[end:scaled] if each in _POWERS and not each.isascii()]
        for each in east or [scale]:
            _multiply(terms, each)
        step, last, end = step * scale, scale, scaled
        if not east or not (lower := _LOWER.match(text, end)):
            break
        value, lower_step = _plain(lower[0])
        if value >= east[-1] or (value * scale_after(text, lower.end())[0] >= sum(terms) and east[-1] > 1000):
            break
        step, last, end = lower_step, ONE, lower.end()
    return Numeral(start, end, sum(terms, Decimal(0)), step, scale=last)


def _multiply(terms: list[Decimal], scale: Decimal) -> None:
    group = terms.pop() if terms else ONE
    while terms and terms[-1] < scale:
        group += terms.pop()
    terms.append(group * scale)


def _english(words: str) -> tuple[Decimal, Decimal]:
    terms: list[Decimal] = []
    step, place = ONE, None
    for word in re.findall("[a-z]+", words.casefold().replace("and a half", "half").replace("and-a-half", "half")):
        if word == "point":
            place = ONE
        elif word == "half":
            terms.append(step / 2)
            step /= 10
        elif word in _POWERS:
            _multiply(terms, ONE.scaleb(_POWERS[word]))
            step, place = step.scaleb(_POWERS[word]), None
        elif word != "and":
            number = Decimal(_WORDS.get(word, 1))
            step = ONE
            if place:
                step = place / (100 if number > 9 else 10)
                place = step * (10 if number >= 20 else 1)
            terms.append(number * step)
    return sum(terms, Decimal(0)), step


def _eastern(words: str) -> tuple[Decimal, Decimal]:
    terms: list[Decimal] = []
    step, place, previous = ONE, None, ""
    words = re.sub("[ 多余]", "", words)
    for index, each in enumerate(words):
        if each in "점点":
            place = ONE
        elif each in _POWERS:
            scale = ONE.scaleb(_POWERS[each])
            if (
                previous in _POWERS
                and (scale < 10_000 or scale <= 10 ** _POWERS[previous])
                and previous + each != "亿亿"
            ):
                terms.append(ONE)  # 천백, 만천
                step = ONE
            _multiply(terms, scale)
            step, place = step * scale, None
        elif place:
            step = place = place / 10
            terms[-1:] = [sum(terms[-1:], _DIGITS[each] * place)]
        elif previous in _DIGITS and terms:
            terms[-1] = terms[-1] * 10 + _DIGITS[each]
        else:
            # 两万五 is 25,000.
            clipped = index == len(words) - 1 and previous in ("百", "千", "万", "亿")
            step = ONE.scaleb(_POWERS[previous] - 1) if clipped else ONE
            terms.append(_DIGITS[each] * step)
        previous = each
    return sum(terms, Decimal(0)), step
