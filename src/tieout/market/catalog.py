"""The names, nicknames and symbols that ship with tieout, read from the CSV files in `data/`.

A row gives only what the symbol's own spelling does not tell. Aliases are separated by `|`. An alias that two
instruments share makes tieout ask which one is meant, so it is shared only where people mean either about equally.
"""

import csv
import hashlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import cast

from tieout.market.symbols import from_symbol
from tieout.values.instruments import Frequency, Instrument, InstrumentKind, SeriesInfo
from tieout.values.units import FRACTION, NUMBER, POINTS, Unit, money

SOURCE = "tieout's catalog"

_FOLDER = Path(__file__).with_name("data")
_FILE_KINDS = {"series": "series", "unlisted": "unlisted"}
_UNITS = {"fraction": FRACTION, "points": POINTS, "number": NUMBER}
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday")


@cache
def catalog() -> Mapping[str, Instrument]:
    """Every shipped instrument, by symbol."""
    found = {}
    for path in _files():
        with path.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                found[row["symbol"]] = _instrument(row, _FILE_KINDS.get(path.stem) or row.get("kind", "stock"))
    return MappingProxyType(found)


@cache
def catalog_stamp() -> str:
    """Changes when the catalog does, so that what is built from it can be cached."""
    return hashlib.sha256(b"".join(path.read_bytes() for path in _files())).hexdigest()[:16]


def _files() -> list[Path]:
    return sorted(_FOLDER.glob("*.csv"))


def _instrument(row: dict[str, str], kind: str) -> Instrument:
    symbol = row["symbol"]
    series = _series(row) if kind == "series" else None
    if series:
        currency, country = series.unit.currency, None
    elif kind == "unlisted":
        currency = country = None
    elif kind == "index":
        currency, country = row["currency"] or None, row["country"] or None
    else:
        implied = from_symbol(symbol)
        currency, country = implied.currency, implied.country
    return Instrument(
        symbol,
        name=row["name"],
        kind=cast(InstrumentKind, kind),
        currency=currency,
        country=country,
        sector=row.get("sector") or None,
        cik=int(row["cik"]) if row.get("cik") else None,
        aliases=tuple(row["aliases"].split("|")) if row["aliases"] else (),
        series=series,
        fallback=row.get("fallback") or None,
        source=SOURCE,
    )


def _series(row: dict[str, str]) -> SeriesInfo:
    """The `unit` column holds a kind of value, a currency's code, or else the thing counted."""
    unit = row["unit"]
    return SeriesInfo(
        frequency=cast(Frequency, row["frequency"]),
        unit=_UNITS.get(unit) or (money(unit) if unit.isupper() else Unit("number", counts=unit)),
        scale=float(row["scale"]),
        lag_days=int(row["lag_days"]),
        weekday=_WEEKDAYS.index(row["weekday"]) if row["weekday"] else None,
        per=row["per"] or None,
    )
