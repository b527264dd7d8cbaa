"""Writes drafts whose figures are known to be true or wrong. It shares no code with the guard."""

from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal

CURRENCIES = {
    "USD": ("$", "dollars", "달러", "美元"),
    "KRW": ("₩", "won", "원", "韩元"),
    "CNY": ("CN¥", "yuan", "위안", "元"),
    "EUR": ("€", "euros", "유로", "欧元"),
}
UNITS = {
    "percent": (["%", " percent", " per cent"], ["%", " 퍼센트"], ["%"]),
    "points": ([" percentage points", "pp"], ["%포인트", "%p"], ["个百分点"]),
    "multiple": (["x", " times"], ["배"], ["倍"]),
    "shares": ([" shares"], ["주"], ["股"]),
}
LANGUAGES = ("en", "ko", "zh")
SCALES = {
    "en": [(12, " trillion"), (12, "T"), (9, " billion"), (9, "B"), (9, "bn"), (6, " million"), (6, "M")],
    "ko": [(12, "조"), (8, "억"), (4, "만")],
    "zh": [(12, "万亿"), (8, "亿"), (4, "万")],
}
LEVELS = {
    "en": ["The figure for Q3 2024 was @#.", "Over 5 years it came to @#.", "At @, it leads the S&P 500#."],
    "ko": ["2024년 3분기 수치는 @입니다#.", "최근 3개월 기준 @로 집계됐다#.", "코스피 200 편입 후 @를 기록했다#."],
    "zh": ["2024年第三季度为@#。", "近一年录得@#。", "纳入沪深300后，数值是@#。"],
}
MOVES = {
    "en": (["It rose @#.", "It was up @ in 2024#."], ["It fell @#.", "That is a @ decline#."]),
    "ko": (["@ 상승했다#.", "전년보다 @ 늘었다#."], ["@ 하락했다#.", "전년보다 @ 감소했다#."]),
    "zh": (["同比增长@#。", "上涨了@#。"], ["同比下降@#。", "下跌了@#。"]),
}
ONES = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen".split()
ONES += ["seventeen", "eighteen", "nineteen"]
TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()


@dataclass(frozen=True)
class Fact:
    value: Decimal
    unit: str


def some_fact(random):
    unit = random.choice([*CURRENCIES, "percent", "percent", "percent", "points", "multiple", "shares"])
    digits = Decimal(random.randrange(101, 999) * 10 + random.randrange(1, 10))
    if unit in ("percent", "points"):
        size = random.choice([digits / 100, digits / 1000, Decimal(random.randrange(11, 100))])
        return Fact(size * random.choice([1, 1, -1]), unit)
    if unit == "multiple":
        return Fact(digits / 100, unit)
    return Fact(
        digits.scaleb(random.choice([0, 1, 3, 5, 7, 9] if unit in ("KRW", "shares") else [-2, -1, 3, 5, 7, 9])), unit
    )


def rounded(fact, figures):
    place = Decimal(1).scaleb(fact.value.adjusted() - figures + 1)
    return replace(fact, value=fact.value.quantize(place, ROUND_HALF_UP))


def spoiled(fact, random):
    """A wrong figure that is as like the true one as a model's slip would be."""
    value = fact.value
    last = Decimal(1).scaleb(value.normalize().as_tuple().exponent)
    slips = {
        "near miss": replace(fact, value=value + random.choice([-2, -1, 1, 2]) * last),
        "scale": replace(fact, value=value.scaleb(random.choice([-1, 1, 3, 4]))),
        "unit": replace(fact, unit=random.choice([each for each in [*CURRENCIES, *UNITS] if each != fact.unit])),
        "sign": replace(fact, value=-value),
    }
    if fact.unit in CURRENCIES:
        slips["currency"] = replace(fact, unit=random.choice([each for each in CURRENCIES if each != fact.unit]))
    return random.choice(list(slips.items()))


def could_round_to(fact, claim):
    """Generous, so that a slip which happens to be a rounding of some fact is not counted as wrong."""
    place = Decimal(1).scaleb(claim.value.normalize().as_tuple().exponent)
    return fact.unit == claim.unit and abs(fact.value - claim.value) <= place / 2


def sentence(fact, language, random, citation=""):
    """States the fact, with its sign as a minus or as a verb."""
    written = _amount(abs(fact.value), fact.unit, language, random)
    if fact.unit in ("percent", "points") and (random.random() < 0.6 or not written[0].isdigit()):
        frame = random.choice(MOVES[language][fact.value < 0])
    else:
        frame = random.choice(LEVELS[language])
        written = random.choice("-−") + written if fact.value < 0 else written
    return frame.replace("#", citation and f" [{citation}]").replace("@", _disguised(written, random))


def _amount(size, unit, language, random):
    column = LANGUAGES.index(language)
    if unit == "percent" and size == int(size) and 10 < size < 100 and random.random() < 0.5:
        return _spelled_percent(int(size), language)
    number = _number(size, language, random)
    if unit in UNITS:
        return number + random.choice(UNITS[unit][column])
    sign, *words = CURRENCIES[unit]
    if language == "en":
        return random.choice([sign + number, f"{unit} {number}", f"{number} {words[0]}"])
    return number + (random.choice(["", " "]) if language == "ko" else "") + words[column]


def _number(size, language, random):
    scales = [(power, word) for power, word in SCALES[language] if size >= 10**power]
    if not scales or random.random() < 0.15:
        return f"{size:,f}"
    if language == "ko" and size == int(size) and random.random() < 0.5:
        groups = [(int(size) // 10**power % 10_000, word) for power, word in [*SCALES["ko"], (0, "")]]
        return random.choice(["", " "]).join(f"{group:,}{word}" for group, word in groups if group)
    power, word = random.choice(scales[:3])
    return f"{size.scaleb(-power):,f}{word}"


def _spelled_percent(number, language):
    tens, ones = divmod(number, 10)
    if language == "en":
        words = ONES[number - 1] if tens < 2 else TENS[tens - 2] + (f"-{ONES[ones - 1]}" if ones else "")
        return f"{words} percent"
    digits, ten, frame = (
        (" 일이삼사오육칠팔구", "십", "{} 퍼센트") if language == "ko" else (" 一二三四五六七八九", "十", "百分之{}")
    )
    return frame.format((digits[tens] if tens > 1 else "") + ten + digits[ones].strip())


def _disguised(written, random):
    choice = random.random()
    if choice < 0.15:
        return f"**{written}**"
    if choice < 0.2:
        return written.translate({ord(each): ord(each) + 0xFEE0 for each in "0123456789%"})
    if choice < 0.25:
        return "\u200b".join(written)
    if choice < 0.3:
        return "".join(f"&#{ord(each)};" if each == "1" else each for each in written)
    return written
