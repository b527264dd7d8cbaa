"""Macro series: `date,value`, or a column for each series as FRED writes them."""

import numpy as np

from tieout.importers import identity
from tieout.importers.dates import read_days
from tieout.importers.source import Rows, Source
from tieout.values.data import Load, Observations
from tieout.values.errors import InputError
from tieout.values.instruments import Instrument


def read_series(source: Source) -> Load:
    table = source.table
    layout = _layout(source)
    days = read_days(table, source.options.dates)
    places = list(dict.fromkeys(at for at, _ in layout.values()))
    columns = source.numbers_at(places)
    for at, values in columns.items():
        # A series is held in its publisher's unit, in which 4.3% is 4.3.
        columns[at] = np.where(np.strings.endswith(table.cells(at), "%"), (values * 100).round(12), values)
    load = Load(source.origin)
    for symbol, (at, rows) in layout.items():
        known = source.known(symbol)
        if (known and known.kind not in (None, "series")) or symbol in source.held.priced_symbols():
            raise InputError(f"{symbol} is not a macro series: pass --kind prices, or another --symbol.")
        values = columns[at]
        rows = source.by_day(symbol, rows[~np.isnan(values[rows])], days, [values])
        if len(rows):
            load.series.append(Observations(symbol, days[rows], values[rows], source.parts(days[rows])))
            load.instruments.append(Instrument(symbol, kind="series", source=source.origin.title))
    if not load.series:
        raise InputError("No row has a value.")
    source.note_left_out(np.flatnonzero(np.isnan(list(columns.values())).all(axis=0)).tolist(), "with no value")
    return load


def _layout(source: Source) -> dict[str, tuple[int, Rows]]:
    """Each series' column and rows."""
    table = source.table
    if role := next((role for role in ("value", "close") if table.has(role)), None):
        return {symbol: (table.at(role), rows) for symbol, rows in identity.groups(source, "series").items()}
    places = source.side_by_side()
    every_row = np.arange(len(table))
    if source.options.symbol:
        if len(places) != 1:
            raise InputError(f"It holds {len(places)} series, so --symbol cannot apply: leave the option out.")
        return {identity.file_symbol(source, "series"): (places[0], every_row)}
    layout = {}
    for at in places:
        # FRED-MD has a few headings such as `S&P div yield`.
        symbol = identity.given_symbol(table.headings[at].replace(":", "").replace(" ", "_"))
        if symbol in layout:
            raise InputError(f"It has two columns headed {table.headings[at]!r}: remove one.")
        layout[symbol] = (at, every_row)
    return layout
