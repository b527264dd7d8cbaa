"""The phrases that code reads and not the phrasebook: dates, amounts and the names of instruments."""

import calendar
import re
from collections.abc import Iterable
from decimal import Decimal
from functools import cache

from tieout.languages import about
from tieout.market.catalog import catalog
from tieout.values.formats import MONTHS, SIGNS
from tieout.values.instruments import Instrument
from tieout.values.local_formats import date_in, money_in

_MONTH_NUMBERS = {name: number for names in (MONTHS, calendar.month_name[1:]) for number, name in enumerate(names, 1)}
DAY = re.compile(rf"(?<![\w.,])(?:(?P<day>\d\d?) )?(?P<month>{'|'.join(_MONTH_NUMBERS)}) (?P<year>\d{{4}})\b")
_CURRENCIES = {sign: code for code, sign in SIGNS.items()}
MONEY = re.compile(
    rf"(?P<minus>-?)(?P<sign>{'|'.join(map(re.escape, sorted(_CURRENCIES, key=len, reverse=True)))})"
    r"(?P<digits>\d(?:[\d,]*\d)?(?:\.\d+)?)(?: (?P<scale>billion|trillion))?"
)
_SCALES = {None: 1, "billion": 10**9, "trillion": 10**12}
_PLAIN = re.compile(r"[-+]?\d[\d,]*(?:\.\d+)?(?:e-?\d+)?%?(?: (?:billion |trillion )?[A-Z]{3})?")
_SYMBOL = re.compile(r"[A-Z\d^][A-Z\d.^=&-]*")


def day(language: str, found: re.Match[str]) -> str:
    return date_in(language, found["year"], _MONTH_NUMBERS[found["month"]], found["day"])


def day_pattern(language: str) -> str:
    """Matches what `day` writes."""
    own = about(language)
    parts = {"year": r"\d{4}", "month": f"(?:{'|'.join(own.months)})" if own.months else r"\d\d?", "day": r"\d\d?"}
    return "|".join(
        re.sub(r"\\\{(\w+)\\\}", lambda slot: parts[slot[1]], re.escape(each)) for each in (own.day, own.month)
    )


def money(language: str, found: re.Match[str]) -> str:
    value = Decimal(found["minus"] + found["digits"].replace(",", "")) * _SCALES[found["scale"]]
    return money_in(language, value, _CURRENCIES[found["sign"]], None if found["scale"] else found["digits"])


def amount(language: str, text: str) -> str | None:
    if found := MONEY.fullmatch(text):
        return money(language, found)
    return text if _PLAIN.fullmatch(text) else None


@cache
def _shipped() -> dict[str, Instrument]:
    return {each.name: each for each in catalog().values()}


class Names:
    def __init__(self, language: str, instruments: Iterable[Instrument]) -> None:
        self._language = about(language)
        self._known = _shipped() | {each.name: each for each in instruments}

    def bare(self, text: str) -> str | None:
        """The first of its names that is in the user's script. A series has its name in the phrasebook."""
        if instrument := self._known.get(text):
            if instrument.kind == "series" and text in _shipped():
                return None
            if self._language.keeps_capitals and text.isupper():
                return text
            return next((name for name in (text, *instrument.aliases) if re.search(self._language.letters, name)), text)
        # Any other name is told from a phrase by having no English word.
        return None if re.search(r"[a-z]{2}", text) or text[0] in '"(' or ", " in text else text


def symbol(text: str) -> str | None:
    return text if _SYMBOL.fullmatch(text) else None
