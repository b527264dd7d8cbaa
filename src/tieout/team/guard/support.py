"""Whether a typed figure says what an article, the question or a computed figure says."""

from decimal import Decimal

from tieout.team.guard.measures import YEN_OR_YUAN, Kind, Measure
from tieout.team.guard.reading import Quoted
from tieout.values.figures import Figure
from tieout.values.units import NUMERIC, Unit

MOST_ROUNDED = Decimal("0.15")
"""3% may stand for 3.4%, but $1 trillion may not stand for $1.4 trillion."""
MOST_LOOSE = Decimal("0.05")
"""How far off a round number may be when its zeros are not meant, as in "about $200"."""

_PEOPLE = ("jobs", "people", "persons", "claims")


def measure_of(unit: Unit) -> Measure:
    if unit.kind == "money":
        return Measure("money", unit.currency)
    if unit.kind == "fraction":
        return Measure("points" if unit.counts == "points" else "percent")
    return Measure("count", "people" if unit.counts in _PEOPLE else unit.counts)


def same_currency(one: str | None, other: str | None) -> bool:
    return one == other or {one, other} in ({YEN_OR_YUAN, "JPY"}, {YEN_OR_YUAN, "CNY"})


def quotes(typed: Quoted, source: Quoted) -> bool:
    """The same amount in the same unit, in any language or notation. Only a hedged figure may be rounded."""
    if not _same_unit(typed, source.kind, source.of):
        return False
    size = _size(source.value, source.kind)
    if _size(typed.value, typed.kind) != size and not (typed.hedge and not source.hedge and _rounds(typed, size)):
        return False
    ours, theirs = _way(typed), _way(source)
    if typed.value < 0 or source.value < 0:
        return ours == theirs
    return ours * theirs >= 0


def rounds(typed: Quoted, figure: Figure) -> bool:
    if figure.unit.kind not in NUMERIC or not isinstance(figure.value, float | int | Decimal):
        return False
    value, measure = Decimal(str(figure.value)), measure_of(figure.unit)
    if not value.is_finite():
        return False
    if figure.unit.kind == "fraction":
        value *= 100
    # A P/E is a plain number, and so is a count, which is whole.
    plain = measure == Measure() and (typed.kind == "ratio" or (typed.kind == "multiple" and value % 1 != 0))
    if not (plain or _same_unit(typed, measure.kind, measure.of)) or not _rounds(typed, abs(value)):
        return False
    if value < 0:
        return _way(typed) < 0 and typed.direction != "up"
    return value == 0 or (_way(typed) >= 0 and typed.direction != "down")


def _way(figure: Quoted) -> int:
    if figure.signed:
        return -1 if figure.value < 0 else 1
    return {None: 0, "down": -1}.get(figure.direction, 1)


def _size(value: Decimal, kind: Kind) -> Decimal:
    return abs(value) / (100 if kind == "basis points" else 1)


def _same_unit(typed: Quoted, kind: Kind, of: str | None) -> bool:
    if {typed.kind, kind} <= {"points", "basis points"}:
        return typed.of == of
    if typed.kind == kind == "count":
        return typed.of == of or None in (typed.of, of)
    if typed.kind == "count" and kind in ("money", "multiple"):
        # "Closed at 181.30" leaves the currency off, and claims no other unit. A bare "81" could be anything.
        return typed.of is None and not typed.counting and (typed.step != 1 or abs(typed.value) >= 100)
    return typed.kind == kind and same_currency(typed.of, of)


def _rounds(typed: Quoted, true: Decimal) -> bool:
    size, step = _size(typed.value, typed.kind), _size(typed.step, typed.kind)
    error = abs(size - true)
    if error <= true * Decimal("1e-14"):
        return True
    if (typed.hedge == "over" and true < size) or (typed.hedge == "under" and true > size):
        return False
    slack = Decimal(1) if typed.hedge in ("over", "under") else Decimal("0.500001")
    if error <= step * slack:
        return error <= true * MOST_ROUNDED or (size == 0 and step < 1)
    # The zeros of "3,400" and "1조 2,000억" only hold places. Those of "200" and "120" are meant, unless hedged.
    _, digits, exponent = size.normalize().as_tuple()
    place = Decimal(1).scaleb(int(exponent))
    loose = typed.hedge is not None or (len(digits) > 1 and place >= 100 * step)
    return loose and size > 0 and error <= place * slack and error <= true * MOST_LOOSE
