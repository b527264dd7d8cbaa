"""Numbers in digits, characters or both, with what they count: 1,500만 원, 五万块, 万2.5, 三季度."""

import re
from collections.abc import Iterator
from decimal import Decimal

from tieout.planner.gloss.pieces import Piece
from tieout.planner.gloss.vocabulary import Vocabulary

_DIGITS = re.compile(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?(?!\d)|\d+(?:\.\d+)?")
_CHINESE_DIGITS = "零一二三四五六七八九"
_PART = re.compile(rf"\d+|[{_CHINESE_DIGITS}]")
_RATIO = re.compile(
    r"(?<![\d/.])(?:\d\d?(?: ?[:대比] ?\d\d?)+|\d\d(?:/\d\d)+)(?![\d/])|[二三四五六七八]{2}(?:开|(?=的?比例))"
)
_SMALL_CHANGE = re.compile(
    rf"(?:(?P<tenths>[\d{_CHINESE_DIGITS}])[角毛])?(?:零?(?P<cents>\d\d?|[{_CHINESE_DIGITS}])分(?![之红别]))?"
)
_CLIPPED_CHANGE = re.compile(rf"[\d{_CHINESE_DIGITS}](?=[,;。 的买卖]|$)(?!,\d{{3}})")
_SIGNS = {"$": "dollars", "₩": "won", "¥": "yuan", "€": "euros", "£": "pounds"}
_LENGTHS = ("years", "months", "length", "quarters")
_AFTER_A_SCALE = (*_LENGTHS, "money", "percent", "weeks_or_shares", "shares", "days", "fold", "count", "number")
_YEARS = range(1950, 2100)
_MYRIAD = 10_000
_MOST = {"tenths": 10, "years": _MYRIAD, "months": _MYRIAD, "length": _MYRIAD}
"""1万成本 is a sum and a cost, and 10万一年 a sum and a year."""
_LARGEST = 10**18
_LONGEST_NUMBER = 48
_LONGEST_COUNTER = 7


def _figures(text: str, at: int, digits: dict[str, int], *, spelt_out: bool) -> tuple[Decimal, int] | None:
    """Digits with no scale among them. Chinese also spells them out one by one: 二〇二五, 二点五."""
    if match := _DIGITS.match(text, at):
        return Decimal(match[0].replace(",", "")), match.end()
    each = f"[{''.join(digits)}]"
    pattern = rf"{each}{{4}}(?=年)|(?:零(?={each}))?{each}(?:点{each}+)?" if spelt_out else each
    if digits and (match := re.compile(pattern).match(text, at)):
        return Decimal("".join(str(digits.get(c, ".")) for c in match[0])), match.end()
    return None


def _readings(text: str, at: int, vocabulary: Vocabulary) -> Iterator[tuple[Decimal, int]]:
    """Each number that starts here, with its end: 三 and 三千 of 三千."""
    digits, scales = vocabulary.numerals["digits"], vocabulary.numerals["scales"]
    chinese, start = vocabulary.language == "zh", at
    total = section = Decimal(0)
    last = 0
    while at < min(len(text), start + _LONGEST_NUMBER):
        found = _figures(text, at, digits, spelt_out=chinese)
        value, end = found or (None, at)
        gap = int(text[end : end + 1] == " " and value is not None and text[at].isdigit())
        scale = scales.get(text[end + gap : end + gap + 1], 0)
        if scale and text[end + gap].isascii() and (value is None or re.match("[a-z]", text[end + gap + 1 :])):
            scale = 0  # the k of "5 krw"
        if value is not None and (at == start or value < last):
            clipped = chinese and last > 10 and end - at == 1 and text[at - 1] in scales  # 两万五 is 25,000
            yield total + section + (value * last / 10 if clipped else value), end
        if not scale or (value is None and scale < _MYRIAD and at > start and chinese):
            return
        if scale >= _MYRIAD:
            lot = section + (value or 0)
            if total and total < scale:  # 一万亿
                lot, total = lot + total, Decimal(0)
            total, section = total + (lot or 1) * scale, Decimal(0)
        elif section and scale >= last:
            return
        else:
            section += (1 if value is None else value) * scale
        last, at = scale, end + gap + 1
        yield total + section, at
        if not chinese and re.match(r" (\d|[일이삼사오육칠팔구]?[천백십만])", text[at:]):  # 1억 5천만
            at += 1


def _shown(value: Decimal, kind: str) -> str:
    """With commas, so that an amount is never taken for a year."""
    return format(value.normalize(), "f" if kind in ("years", "maybe_year") else ",f")


def _counted(text: str, start: int, end: int, value: Decimal, vocabulary: Vocabulary) -> Iterator[Piece]:
    at = end + (text[end : end + 1] == " ")
    for stop in range(at + 1, min(at + _LONGEST_COUNTER, len(text)) + 1):
        entry = text[stop - 1] != " " and vocabulary.counters.get(text[at:stop].replace(" ", ""))
        fits = entry and value <= _MOST.get(entry[0], value)
        if entry and fits and not re.fullmatch("[a-z]{2}", text[stop - 1 : stop + 1]):  # it must not cut a word
            yield Piece(entry[0], entry[1].format(n=_shown(value, entry[0])), start, stop)
            if entry[1] == "{n} yuan" and (change := _SMALL_CHANGE.match(text, stop)) and change[0]:  # 8元5角2分
                exact = value + Decimal(10 * _digit(change["tenths"] or "0") + _digit(change["cents"] or "0")) / 100
                yield Piece("money", f"{_shown(exact, 'money')} yuan", start, change.end())
            elif text[at:stop] == "块" and (tenths := _CLIPPED_CHANGE.match(text, stop)):  # 168块5
                exact = value + Decimal(_digit(tenths[0])) / 10
                yield Piece("money", f"{_shown(exact, 'money')} yuan", start, tenths.end())


def _digit(written: str) -> int:
    return int(written) if written.isdigit() else _CHINESE_DIGITS.index(written)


def _bare(text: str, start: int, end: int, value: Decimal, vocabulary: Vocabulary) -> Piece | None:
    typed = text[start:end]
    if sign := _SIGNS.get(text[start - 1 : start]):
        return Piece("money", f"{_shown(value, 'money')} {sign}", start - 1, end)
    if typed.isdigit() and len(typed) == 4 and int(value) in _YEARS:
        return Piece("maybe_year", typed, start, end)
    if vocabulary.language == "ko" and value >= _MYRIAD and typed[-1] in vocabulary.numerals["scales"]:
        return Piece("money", f"{_shown(value, 'money')} won", start, end) if len(typed) > 1 else None
    # Korean's digits are also its commonest syllables, and Chinese scales begin many words.
    is_a_number = typed[0].isdigit() or (vocabulary.language == "zh" and (len(typed) > 1 or value <= 10))
    return Piece("number", _shown(value, "number"), start, end) if is_a_number else None


def _parts(text: str, at: int, vocabulary: Vocabulary) -> Iterator[Piece]:
    """万2.5 is 2.5 in ten thousand."""
    for prefix, whole in vocabulary.numerals.get("parts", {}).items():
        if text.startswith(prefix, at):
            for value, end in _readings(text, at + len(prefix), vocabulary):
                yield Piece("percent", f"{_shown(value * 100 / whole, 'percent')}%", at, end)


def _weights(text: str) -> Iterator[Piece]:
    """6:4, 6대 4, 六四 and 60/40 are all 60% and 40%."""
    for match in _RATIO.finditer(text):
        parts = [_digit(each) for each in _PART.findall(match[0])]
        if sum(parts) in (10, 100):
            yield Piece("weights", "/".join(str(part * 100 // sum(parts)) for part in parts), *match.span())


def _is_inside_a_number(text: str, at: int, vocabulary: Vocabulary) -> bool:
    before = text[at - 1 : at]
    if vocabulary.language == "ko" and not text[at].isdigit():
        return before.isalnum()
    if text[at].isdigit():
        return before.isdigit() or bool(re.search(r"\d\.$", text[max(0, at - 2) : at]))
    return text[at] in vocabulary.numerals["scales"] and (before.isdigit() or before in vocabulary.numerals["digits"])


def find_numerals(text: str, vocabulary: Vocabulary) -> Iterator[Piece]:
    yield from _weights(text)
    numerals = "".join(map(re.escape, [*vocabulary.numerals["digits"], *vocabulary.numerals["scales"]]))
    # A longer run is no number, and reading one from each of its characters would take long.
    runs = re.finditer(rf"[\d{numerals}]{{{_LONGEST_NUMBER},}}", text)
    endless = {at for run in runs for at in range(*run.span())}
    for at in range(len(text)):
        if at in endless or _is_inside_a_number(text, at, vocabulary):
            continue
        yield from _parts(text, at, vocabulary)
        for value, end in _readings(text, at, vocabulary):
            if value >= _LARGEST:
                break
            counted = list(_counted(text, at, end, value, vocabulary))
            if vocabulary.language == "ko" and end - at == 1 and not text[at].isdigit():  # 오 년, but not 이 종목
                kinds = _AFTER_A_SCALE if text[at] in vocabulary.numerals["scales"] else _LENGTHS
                counted = [each for each in counted if each.kind in kinds]
            yield from counted
            if bare := _bare(text, at, end, value, vocabulary):
                yield bare
        for spelt, count in vocabulary.numerals.get("words", {}).items():
            if text.startswith(spelt, at):
                yield from _counted(text, at, at + len(spelt), Decimal(count), vocabulary)
