"""Finds the figures in a text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from tieout.team.guard import cues
from tieout.team.guard.labels import before_noun, is_level, is_year, labelled
from tieout.team.guard.measures import BARE, Dress, Kind, Measure, dress
from tieout.team.guard.numerals import ONE, Numeral, numerals
from tieout.team.guard.visible import Visible

MOST_COUNTING = 10
"""Up to here, "two risks" and "3 reasons" count the parts of an answer, and claim nothing about a market."""

_RANGE = re.compile(r" ?[-–—~至到] ?| to | or |에서 | and ")
_RATIO = re.compile(r"[- ]for[- ]|-to-|:| ?대 ?|比|分之|분의 ?")
_OCCASIONS = re.compile(r" times (?:a|per|in|this|last|since|over|so|before|during)\b| times\W{0,4}[.,]")
_TIME_BEFORE = re.compile(r"\b(?:in|of|since|for|during|by|its|the|fiscal|through|until|from) \Z", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Quoted:
    """A figure that is typed in a text."""

    start: int
    end: int
    text: str
    value: Decimal
    """In its own unit, with its scale and any written sign: 12 for "12%", and 1,200,000,000 for "$1.2B"."""
    kind: Kind
    of: str | None
    """The currency's code, or the thing counted where that is a known one."""
    step: Decimal
    """Its stated precision: the worth of its last place."""
    signed: bool = False
    direction: cues.Direction | None = None
    near_fall: bool = False
    hedge: cues.Hedge | None = None
    counting: bool = False
    """A noun follows it, so it is no price with the currency left off."""


@dataclass(frozen=True, slots=True)
class _Found:
    numeral: Numeral
    dress: Dress


def figures_in(text: str, names: Sequence[str] = ()) -> list[Quoted]:
    """Every figure, in order. Each end of a range is one, with the unit that they share."""
    visible = Visible(text)
    figures = []
    for figure, _ in read(visible.text, names):
        start, end = visible.span(figure.start, figure.end)
        figures.append(replace(figure, start=start, end=end, text=text[start:end]))
    return figures


def read(text: str, names: Sequence[str]) -> Iterator[tuple[Quoted, int]]:
    """The figures of a visible text, each with the place where its number starts."""
    marks = labelled(text, names)
    found = _dressed(text, marks)
    reaches = [(each.dress.start, each.dress.end) for each in found]
    for index in range(len(found) - 1):
        if joined := _range(text, found[index], found[index + 1], marks):
            found[index : index + 2] = joined
            # "Fell 5-7%" says that both ends are falls. "Rose 5% to $7" is no range.
            reaches[index] = reaches[index + 1] = (reaches[index][0], reaches[index + 1][1])
    for each, reach in zip(found, reaches, strict=True):
        if _is_figure(text, each, marks):
            numeral, worn = each.numeral, each.dress
            figure = Quoted(
                worn.start,
                worn.end,
                text[worn.start : worn.end],
                numeral.value * worn.measure.factor * (worn.sign or 1),
                worn.measure.kind,
                "?" if worn.clash else worn.measure.of,
                numeral.step * worn.measure.factor,
                signed=bool(worn.sign),
                direction=cues.direction(text, *reach),
                near_fall=cues.near_fall(text, *reach),
                hedge=cues.hedge(text, worn.start, worn.end),
                counting=before_noun(text, worn.end),
            )
            yield figure, numeral.start


def _dressed(text: str, marks: bytearray) -> list[_Found]:
    found: list[_Found] = []
    for numeral in numerals(text):
        floor = found[-1].dress.end if found else 0
        if numeral.start < floor:
            continue
        each = _Found(numeral, dress(text, numeral.start, numeral.end, floor))
        if numeral.script == "part" and each.dress.measure.kind == "count":
            each = _as_share(each, numeral.value)
        if found and (ratio := _ratio(text, found[-1], each, marks)):
            found[-1] = ratio
        else:
            found.append(each)
    return found


def _as_share(found: _Found, share: Decimal) -> _Found:
    """Two-thirds is 67%."""
    numeral = replace(found.numeral, value=round(share * 100, 0), step=ONE)
    return _Found(numeral, replace(found.dress, end=numeral.end, measure=Measure("percent")))


def _ratio(text: str, first: _Found, second: _Found, marks: bytearray) -> _Found | None:
    """A split such as "10-for-1", or a share such as "三分之一"."""
    above, below = first.numeral, second.numeral
    link = _RATIO.fullmatch(text, above.end, below.start)
    if not link or not above.value or not below.value or (marks[above.end - 1] and marks[below.start]):
        return None
    if first.dress.measure.kind != "count" or second.dress.measure.kind != "count":
        return None
    whole = _Found(
        replace(above, end=below.end, value=above.value / below.value, step=above.step / below.value, script="digits"),
        Dress(above.start, below.end, 0, Measure("ratio")),
    )
    if link[0].startswith(("分", "분")):
        return _as_share(whole, below.value / above.value)
    return whole if link[0] == "-for-" or (ONE in (above.value, below.value) and above.script != "chinese") else None


def _range(text: str, low: _Found, high: _Found, marks: bytearray) -> list[_Found] | None:
    """Both ends of a range, each with the scale and the unit that only one was given."""
    link = _RANGE.fullmatch(text, low.dress.end, high.dress.start)
    if not link or marks[low.numeral.start] or marks[high.numeral.start]:
        return None
    if link[0] == " and " and not text.endswith(("between ", "Between "), 0, low.dress.start):
        return None
    first, second = low.numeral, high.numeral
    tight = link[0].strip() in "-–—~"
    open_ended = low.dress.end == first.end
    if not tight and not open_ended:
        return None
    if is_year(text, first.start, first.end) and not (first.value < second.value < 2 * first.value):
        return None
    if (
        open_ended
        and first.scale == ONE != second.scale
        and first.value * second.scale < second.value * (1 if tight else 3)
    ):
        first = replace(first, value=first.value * second.scale, step=first.step * second.scale, scale=second.scale)
    left, right = low.dress.measure, high.dress.measure
    if left == BARE:
        left = right
    elif right == BARE and open_ended and not is_year(text, second.start, second.end):
        right = left
    if left != right or (not tight and low.dress.measure != BARE != high.dress.measure and first == low.numeral):
        return None
    return [_Found(first, replace(low.dress, measure=left)), _Found(second, replace(high.dress, measure=right))]


def _is_figure(text: str, found: _Found, marks: bytearray) -> bool:
    numeral, worn = found.numeral, found.dress
    counted = worn.measure.kind == "count"
    # A name may stand before a noun, as in "S&P 500 stocks", but a unit makes a figure of anything.
    priced = worn.measure.kind == "money" and worn.start < numeral.start  # "USD16" looks like a code
    if not priced and all(marks[numeral.start : numeral.end] if counted else marks[worn.start : worn.end]):
        return False
    if numeral.script in ("korean", "chinese") and not _is_number_word(text, found):
        return False
    if not counted:
        return not (worn.measure.kind == "multiple" and _is_small(numeral) and _OCCASIONS.match(text, numeral.end))
    if is_year(text, numeral.start, numeral.end):
        timed = _TIME_BEFORE.search(text, max(0, numeral.start - 10), numeral.start)
        return worn.measure.of is not None and not (timed and text[numeral.end] == " " and worn.measure.of != "points")
    if numeral.value == ONE and (
        worn.measure.of == "shares" or text.startswith("주", numeral.end)
    ):  # "each 1 share became..."
        return False
    if not _is_small(numeral) or worn.sign:
        return True
    if numeral.script != "digits":
        return numeral.script == "english" and numeral.value > 1 and is_level(text, numeral.start, numeral.end)
    return worn.measure.of in ("shares", "points", "barrels", "tons") or not before_noun(text, numeral.end)


def _is_small(numeral: Numeral) -> bool:
    return numeral.value <= MOST_COUNTING and numeral.step == ONE


def _is_number_word(text: str, found: _Found) -> bool:
    """Most runs of numeral syllables are ordinary words: 사원, 구조, 千万, 一点."""
    numeral, measure = found.numeral, found.dress.measure
    word, before = text[numeral.start : numeral.end], text[numeral.start - 1 : numeral.start]
    if numeral.script == "korean":
        if measure.kind == "count":
            return measure.of in ("shares", "people", "points") and len(word) > 1 and bool(re.search("[십백천]", word))
        return bool(re.search("[십백천만억점]|.조", word)) or text[numeral.end : found.dress.end].strip().startswith(
            "퍼"
        )
    if before in ("数", "几", "上") or (word == "一" and before in ("统", "单", "唯", "这", "同", "之", "周", "第")):
        return False
    if measure.kind != "count":
        return True
    if measure.of or before_noun(text, numeral.end):
        return bool(re.search("[十百千万亿]", word)) and word not in ("百", "千")
    return bool(re.match("[一二两三四五六七八九十].*[万亿]", word)) or is_level(text, numeral.start, numeral.end)
