"""The items that published Chinese tables hold, read from `items.csv`.

A row with words is a field of its own. One without is a column behind a field that is declared elsewhere.
"""

import csv
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, cast

from tieout.values.units import DATE, FRACTION, NUMBER, SHARES, TEXT, Unit, money

Nature = Literal["cumulative", "ratio", "balance", "flow", "quote", "state", "reference"]
"""Of a report: `cumulative` adds up from the start of the year, `ratio` covers the same months but does not add
up, and `balance` is of their last day. Of a trading day: `flow` adds up over days, and `quote` does not.
A `state` holds until the next one, and `reference` data needs no date."""
OF_A_REPORT: tuple[Nature, ...] = ("cumulative", "ratio", "balance")

_UNITS = {
    "money": money("CNY"), "percent": FRACTION, "fraction": FRACTION, "number": NUMBER, "shares": SHARES,
    "text": TEXT, "date": DATE,
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class PublishedItem:
    name: str
    kind: str
    """Of the instruments that have it: stock or fund."""
    label: str
    unit: Unit
    nature: Nature
    headings: tuple[str, ...]
    """The imported columns that hold it. Where a table has two, the earlier here wins."""
    words: Mapping[str, str]
    in_percent: bool
    """Publishers write it in percent with no sign. Any other rate needs its % sign."""


def _read() -> dict[str, PublishedItem]:
    with Path(__file__).with_suffix(".csv").open(encoding="utf-8", newline="") as file:
        return {
            row["name"]: PublishedItem(
                row["name"],
                row["kind"],
                row["label"],
                _UNITS[row["unit"]],
                cast(Nature, row["nature"]),
                tuple(row["headings"].split()),
                {language: row[language].replace("|", ", ") for language in ("en", "ko", "zh") if row[language]},
                row["unit"] == "percent",
            )
            for row in csv.DictReader(file)
        }


ITEMS = _read()
