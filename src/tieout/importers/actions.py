"""Splits, dividends and earnings dates."""

import re
from typing import Literal

import numpy as np

from tieout.importers import identity
from tieout.importers.dates import read_days
from tieout.importers.exchanges import shared_zone
from tieout.importers.numbers import read_numbers
from tieout.importers.source import Rows, Source
from tieout.values.data import Action, Days, Floats, Load

ActionKind = Literal["split", "dividend", "earnings"]

_RATIO = re.compile(r"(\d+(?:\.\d+)?)\s*(?::|/|-?\s*for\s*-?)\s*(\d+(?:\.\d+)?)", re.IGNORECASE)


def read_actions(source: Source, kind: ActionKind) -> Load:
    groups = identity.groups(source, "actions")
    days = read_days(source.table, source.options.dates, shared_zone(source, list(groups)))
    # yfinance writes splits and dividends in one table.
    both = kind != "earnings" and source.table.has("split", "dividend")
    kinds: tuple[ActionKind, ...] = ("split", "dividend") if both else (kind,)
    return Load(source.origin, actions=[action for one in kinds for action in actions_in(source, one, groups, days)])


def actions_in(source: Source, kind: ActionKind, groups: dict[str, Rows], days: Days) -> list[Action]:
    if kind == "earnings":
        return [
            Action(symbol, kind, day, None, source.origin)
            for symbol, rows in groups.items()
            for day in np.unique(days[rows]).tolist()
        ]
    column = "value" if source.table.has("value") and not source.table.has(kind) else kind
    values = _values(source, kind, column)
    if (values < 0).any():
        raise source.table.fault(np.argmax(values < 0), column, "is below zero: correct it, or remove the row")
    if not source.table.has("close"):
        source.note_left_out(np.flatnonzero(np.isnan(values)).tolist(), f"with no {kind}")
    actions = []
    for symbol, rows in groups.items():
        # Beside prices, a day with no action holds 0, or 1 for a split.
        rows = rows[(values[rows] > 0) & ((values[rows] != 1) | (kind == "dividend"))]
        units = source.currency(symbol, rows[0], column)[1] if kind == "dividend" and len(rows) else 1
        for row in source.by_day(symbol, rows, days, [values]):
            actions.append(Action(symbol, kind, days[row].item(), float(values[row]) / units, source.origin))
    return actions


def _values(source: Source, kind: ActionKind, column: str) -> Floats:
    cells = source.table.cells(column)
    if kind == "split":
        # New shares come first, as Yahoo writes them: 4:1 is four for one.
        for row, cell in enumerate(cells.tolist()):
            if (ratio := _RATIO.fullmatch(cell)) and float(ratio[2]):
                cells[row] = f"{float(ratio[1]) / float(ratio[2]):.16f}"
    return read_numbers(source.table, [column], source.options.decimal)[0]
