"""Which day each row of a table of readings is for, and from when it may be seen.

Eastmoney's tables state neither a report's period nor a money flow's day. Only what is certain is inferred.
"""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import numpy as np

from tieout.importers.dates import read_stamps
from tieout.importers.numbers import as_fractions
from tieout.importers.source import Source
from tieout.values.errors import InputError
from tieout.values.periods import ONE_DAY, bounds

# So many stocks do not repeat their changes, to a hundredth of a percent, on another day.
_LEAST_STOCKS, _LEAST_AGREEING, _MOST_COMPARED = 20, 0.9, 400


class When(NamedTuple):
    day: date
    published: date
    exact: bool


def _column(source: Source, role: str) -> list[date | None]:
    return [stamp.day if stamp else None for stamp in read_stamps(source.table, role, source.options.dates)]


def _stated(source: Source, *roles: str) -> list[date | None] | None:
    """From the first of these columns that the table has, or else from --day."""
    role = next((role for role in roles if source.table.has(role)), None)
    if role is None:
        return [source.options.day] * len(source.table) if source.options.day else None
    if source.options.day:
        raise InputError(f"Its column {source.table.heading(role)!r} gives the days: leave out --day.")
    days = _column(source, role)
    source.note_left_out([row for row, day in enumerate(days) if day is None], "with no date")
    return days


def days_of_reports(source: Source, symbols: Sequence[str]) -> list[When | None]:
    table = source.table
    announced: list[date | None] = [date.today()] * len(table)
    if table.has("announced"):
        announced = _column(source, "announced")
        source.note_left_out([row for row, day in enumerate(announced) if day is None], "with no announcement date")
    else:
        source.note("It has no announcement dates, so its figures are visible only from today.")
    if (ends := _stated(source, "period")) is None:
        # One table is of one period, and that had ended when its first report came out.
        latest = bounds(min(filter(None, announced), default=date.today()), "quarter")[0] - ONE_DAY
        source.note(
            f"It does not state its report period, which ends on {latest} or earlier. Answers will say so; "
            "to state it, import the file again with --day and the period's last day."
        )
        return [When(latest, day, exact=False) if day else None for day in announced]
    for row, (end, day) in enumerate(zip(ends, announced, strict=True)):
        if end and end != bounds(end, "quarter")[1]:
            raise InputError(f"A report period ends with a quarter, and {end} does not.")
        if end and day and end >= day:
            raise InputError(f"Line {table.line(row)} was out by {day}, so it cannot be of a period ending on {end}.")
    return [When(end, day, exact=True) if end and day else None for end, day in zip(ends, announced, strict=True)]


def days_of_quotes(source: Source, symbols: Sequence[str]) -> list[When | None]:
    if source.table.has("date") or not (matched := _day_of_changes(source, symbols)):
        return days_of_states(source, symbols)
    if source.options.day not in (None, matched):
        raise InputError(f"Its price changes are those of {matched}, not of {source.options.day}: leave out --day.")
    source.note(f"It has no date. Its price changes are those held for {matched}, so it is taken to be of that day.")
    return [When(matched, matched, exact=True)] * len(symbols)


def days_of_states(source: Source, symbols: Sequence[str]) -> list[When | None]:
    if (days := _stated(source, "date")) is not None:
        return [When(day, day, exact=True) if day else None for day in days]
    source.note(
        "It does not say which day it is for, so what changes with time is visible only from today. "
        "To state the day, import the file again with --day."
    )
    return [When(date.today(), date.today(), exact=False)] * len(symbols)


def _day_of_changes(source: Source, symbols: Sequence[str]) -> date | None:
    """The one day on which the published changes that are held agree with the table's."""
    if not source.table.has("change_percent"):
        return None
    changes = as_fractions(source.table, "change_percent", source.numbers("change_percent")["change_percent"])
    priced = source.held.priced_symbols()
    moves = [
        (symbol, move) for symbol, move in zip(symbols, changes, strict=True) if symbol in priced and abs(move) > 0
    ]
    # Spread over the table, whose first rows are all at the price limit.
    sample = dict(moves[:: len(moves) // _MOST_COMPARED + 1])
    agreeing, traded = Counter[date](), Counter[date]()
    for symbol, bars in source.held.bars(list(sample)).items():
        if "change" in bars.columns:
            traded.update(bars.days.tolist())
            agreeing.update(bars.days[np.abs(bars.columns["change"] - sample[symbol]) < 1.5e-4].tolist())
    days = [day for day, count in agreeing.items() if count >= max(_LEAST_STOCKS, _LEAST_AGREEING * traded[day])]
    return days[0] if len(days) == 1 else None
