"""Finding the rows of a price history or a series that a kept figure points at."""

from datetime import date

import numpy as np

from tieout.values.data import Days, Floats
from tieout.values.protocols import MarketReader
from tieout.values.runs import Json

HISTORIES = ("bars", "series")
"""The datasets whose rows are kept as a range of days. Those of any other are copied."""


def rows_in(reader: MarketReader, kept: Json) -> tuple[Days, list[Floats]]:
    """The days of the range, and the cells of each column that was read."""
    symbol = kept["symbol"]
    if kept["dataset"] == "bars":
        bars = reader.bars([symbol])[symbol]
        days, columns = bars.days, [bars.columns[name] for name in kept["columns"]]
    else:
        vintage = dict(kept["cells"]).get("vintage")
        series = reader.vintage(symbol, date.fromisoformat(vintage)) if vintage else reader.series(symbol)
        assert series is not None
        days, columns = series.days, [series.values]
    start = days.searchsorted(np.datetime64(kept["first"]))
    stop = days.searchsorted(np.datetime64(kept["last"]), "right")
    return days[start:stop], [column[start:stop] for column in columns]
