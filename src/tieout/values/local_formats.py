"""Values as a language other than English has them, by the formats in its `language.toml`."""

from datetime import date
from decimal import Decimal

from tieout.languages import about
from tieout.values.formats import SIGNS, Scalar, show
from tieout.values.units import Unit


def show_in(language: str, value: Scalar, unit: Unit) -> str:
    text = show(value, unit)
    if language == "en" or isinstance(value, str | tuple):
        return text
    if isinstance(value, date):
        return date_in(language, value.year, value.month, value.day)
    if unit.kind == "money" and unit.currency:
        digits = text.lstrip("-").removeprefix(SIGNS.get(unit.currency, "")).partition(" ")[0]
        return money_in(language, value, unit.currency, None if "illion" in text else digits)
    for english, own in about(language).units.items():
        text = text.replace(english, own)
    return text


def date_in(language: str, year: int | str, month: int, day: int | str | None = None) -> str:
    own = about(language)
    return (own.day if day else own.month).format(
        year=year, month=own.months[month - 1] if own.months else month, day=day
    )


def money_in(language: str, value: float | Decimal, currency: str, digits: str | None) -> str:
    """With no `digits` it is a large sum."""
    own = about(language)
    digits = digits or _large(language, abs(float(value)))
    text = own.money.format(digits=digits, currency=own.currencies.get(currency, f" {currency}"))
    return "-" * (value < 0) + " ".join(text.split())


def _large(language: str, size: float) -> str:
    form = next(each for each in about(language).large_sums if size >= each["from"])
    if "text" in form:
        return str(form["text"]).format(size / form["unit"])
    text, left = "", round(size / form["unit"])
    for word, worth in form["parts"].items():
        count, left = divmod(left, worth)
        text += f"{count:,}{word}" if count else ""
    return text
