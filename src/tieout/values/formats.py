"""How values are printed. This is the only place where a figure becomes text."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from tieout.values.units import Unit

MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
SIGNS = {"USD": "$", "KRW": "₩", "CNY": "CN¥", "JPY": "JP¥", "EUR": "€", "GBP": "£", "CAD": "C$", "HKD": "HK$"}
WHOLE_CURRENCIES = ("KRW", "JPY")

Scalar = float | Decimal | date | str | tuple[str, ...]


def show_day(day: date) -> str:
    return f"{day.day} {MONTHS[day.month - 1]} {day.year}"


def show_number(value: float, decimals: int = 2) -> str:
    """Grouped, with more decimals for small values, and none for whole ones."""
    if value == round(value):
        return f"{value:,.0f}"
    if abs(value) < 0.1:
        return f"{value:.4g}" if abs(value) >= 1e-4 else f"{value:.8f}"
    return f"{value:,.{decimals}f}"


def exact(value: float | Decimal) -> str:
    """An input to a formula, with enough digits to redo the sum."""
    number = float(value)
    if abs(number) < 0.1:
        return show_number(number)
    return f"{number:,.4f}".rstrip("0").rstrip(".")


def _money(value: float, currency: str | None) -> str:
    size = abs(value)
    if size >= 1e12:
        digits = f"{size / 1e12:,.3f} trillion"
    elif size >= 1e9:
        digits = f"{size / 1e9:,.3f} billion"
    elif currency in WHOLE_CURRENCIES and (size >= 10_000 or size == round(size)):
        digits = f"{size:,.0f}"
    elif size < 10 and abs(size - round(size, 2)) > 5e-5:  # NAVs, dividends and exchange rates
        digits = f"{size:.4f}" if size >= 0.01 else show_number(size)
    else:
        digits = f"{size:,.2f}"
    sign = "-" if value < 0 else ""
    if currency in SIGNS:
        return f"{sign}{SIGNS[currency]}{digits}"
    return f"{sign}{digits} {currency or ''}".rstrip()


def _percent(fraction: float) -> str:
    """Two decimals, and more where they would hide a small rate such as a fee of 0.015%."""
    percent, size = fraction * 100, abs(fraction)
    if size < 1e-10:  # what is left when two equal floats are subtracted
        return "0.00"
    if size < 1e-5:
        return show_number(percent)
    if size < 1e-3 and abs(percent - round(percent, 2)) > 1e-9:
        return f"{percent:.3f}"
    return f"{percent:,.2f}"


def show(value: Scalar, unit: Unit) -> str:
    if isinstance(value, date):
        return show_day(value)
    if isinstance(value, str):
        return value
    if isinstance(value, tuple):
        return ", ".join(value) or "none"
    number = float(value)
    if unit.kind == "money":
        return _money(number, unit.currency)
    if unit.kind == "fraction":
        digits = _percent(number)
        return f"{digits} percentage points" if unit.counts == "points" else f"{digits}%"
    digits = f"{number:,.0f}" if unit.counts and abs(number) >= 10_000 else show_number(number)
    return f"{digits} {unit.counts}" if unit.counts else digits


def listing(items: Sequence[str], word: str = "and") -> str:
    return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else "".join(items)
