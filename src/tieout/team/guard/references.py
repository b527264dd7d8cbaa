"""Prints a computed figure where the draft refers to it, unless the words around it would change its meaning."""

import math
import re
from decimal import Decimal

from tieout.team.guard import cues
from tieout.team.guard.measures import BARE, Measure, dress
from tieout.team.guard.numerals import ONE, scale_after
from tieout.team.guard.reading import Quoted
from tieout.team.guard.support import measure_of, same_currency
from tieout.team.guard.visible import Edit, clean
from tieout.values.figures import Figure
from tieout.values.local_formats import show_in
from tieout.values.units import NUMERIC

REFERENCE = re.compile(
    r"(?:\\?[{｛]){1,3} {0,3}[fF][_ ]?(?P<braced>\d{1,6})(?::[^{}\n]{0,20})? {0,3}(?:\\?[}｝]){1,3}"
    r"|\\?[\[【]{1,2} ?[fF](?P<bracketed>\d{1,6}) ?\\?[\]】]{1,2}"
)
PLACEHOLDER = re.compile(r"(?<![A-Za-z}^_])\{\{? ?[A-Za-z_][\w., ]{0,30}\}\}?|\{\{?[fF]\d{0,6}")
"""A reference that the model made up or left open, such as `{price}` or `{f1`."""

_MORE_DIGITS = re.compile(r"\.?\d|,\d{3}(?!\d)")
_NO_UNITS = ("units", "companies", "years", "months", "days")
_SCALE_WORDS = {Decimal("1e9"): "billion", Decimal("1e12"): "trillion"}


def printed(text: str, at: int, figure: Figure, floor: int, language: str) -> tuple[Edit, bool]:
    """The edit for the reference at `at`, which takes in any unit that was doubled, and whether it may be shown."""
    value, shown = figure.value, _text(figure, language) if _is_finite(figure) else ""
    if figure.unit.kind not in NUMERIC or not isinstance(value, float | int | Decimal):
        worn = dress(text, at, at + 1, floor)
        fits = worn.measure.kind == "count"
        return (Edit(at, at + 1, shown, at) if fits else Edit(worn.start, worn.end, "", at)), fits

    scale, end = scale_after(text, at + 1)
    worn = dress(text, at, end, floor)
    ours, start, end = measure_of(figure.unit), worn.start, worn.end
    # In "{f1}대" and "{f2} days later" the word is no unit, and the printed value brings its own.
    beside = ours.kind != "count" and (worn.measure.of in _NO_UNITS or text[end - 1] == "선")
    given = BARE if beside else worn.measure
    fits = bool(shown) and not worn.clash and _agrees(given, ours) and not _MORE_DIGITS.match(text, at + 1)
    if scale != ONE:
        fits = fits and _SCALE_WORDS.get(scale, "?") in shown
    if not fits:
        return Edit(start, end, "", at), False

    way = cues.direction(text, start, end)
    # A constant of the plan is a size: which way it goes is for the words to say.
    move = -value if figure.is_fall else 0 if figure.formula == "given" and value > 0 else value
    if (move < 0 and (way == "up" or worn.sign > 0)) or (move > 0 and (way == "down" or worn.sign < 0)):
        return Edit(start, end, "", at), False
    if way == "down" and not worn.sign:
        shown = shown.removeprefix("-")
    if worn.sign > 0:
        shown = f"+{shown}"
    elif worn.sign < 0 < value:
        shown = f"-{shown}"
    if ours == BARE or beside:
        end = at + 1  # the printed value has no such word, so "times" or "stocks" stays
    elif figure.unit.counts and (doubled := re.match(rf" {re.escape(figure.unit.counts)}\b", text[end : end + 40])):
        end += doubled.end()
    if start and text[start - 1].isdigit():
        shown = f" {shown}"  # "沪深300{f1}"
    return Edit(start, end, shown, at), True


def in_place_of(typed: Quoted, figure: Figure, language: str) -> str:
    """The figure itself, for a typed rounding of it. Empty where the typed one's unit would be lost."""
    shown = _text(figure, language) if measure_of(figure.unit) != BARE or not typed.of else ""
    return shown if typed.signed else shown.removeprefix("-")


def _text(figure: Figure, language: str) -> str:
    """A value that is text came from a file or a service, so it is kept from acting as Markdown."""
    return re.sub(
        r"[\\`*_\[\]<|~]|^\(", r"\\\g<0>", " ".join(clean(show_in(language, figure.value, figure.unit)).split())
    )


def _is_finite(figure: Figure) -> bool:
    return not isinstance(figure.value, float | Decimal) or math.isfinite(figure.value)


def _agrees(given: Measure, ours: Measure) -> bool:
    if given == BARE:
        return True
    if ours == BARE:
        return given.kind in ("count", "multiple")
    if ours.kind == "points" and given == Measure("count", "points"):
        return True
    return given.kind == ours.kind and given.factor == ONE and same_currency(given.of, ours.of)
