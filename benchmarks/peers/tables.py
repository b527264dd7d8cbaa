"""The 800,000 rows of A-share prices: screening and importing them, beside pandas."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import pandas as pd

from benchmarks.peers.bench import AS_OF, Bench, desk_at
from benchmarks.peers.timing import Row, in_turn

SCREEN = "Which A-shares returned more than 50% in 2025 with a maximum drawdown of less than 20%?"
_DAY, _CODE, _CLOSE = "日期", "股票代码", "收盘"


def screen(bench: Bench) -> Iterator[Row]:
    """tieout goes from the question's text to a stored answer."""
    frame = pd.read_csv(bench.a_shares, usecols=[_DAY, _CODE, _CLOSE], dtype={_CODE: str}, parse_dates=[_DAY])

    def with_pandas() -> set[str]:
        year = frame[frame[_DAY].between("2024-12-31", "2025-12-31")]
        closes = year.groupby(_CODE)[_CLOSE]
        drawdown = (1 - year[_CLOSE] / closes.cummax()).groupby(year[_CODE]).max()
        return set(drawdown.index[(closes.last() / closes.first() - 1 > 0.5) & (drawdown.round(12) < 0.2)])

    with desk_at(bench.home) as desk:
        found = {symbol[:6] for symbol in desk.ask(SCREEN, as_of=AS_OF).results[0].value}
        # pandas also passes stocks that were listed during the year, or that stopped trading before its end.
        whole = set(frame[_CODE][frame[_DAY] <= "2024-12-31"]) & set(frame[_CODE][frame[_DAY] >= "2025-12-24"])
        assert found == with_pandas() & whole, found ^ (with_pandas() & whole)
        times = in_turn(21, lambda: desk.ask(SCREEN, as_of=AS_OF), with_pandas)
    yield Row("A return-and-drawdown screen of 3,041 stocks, beside a pandas groupby in memory", *times, 1)


def importing(bench: Bench) -> Iterator[Row]:
    """Each into a new SQLite file, where rows are found by symbol and day."""

    def with_tieout() -> None:
        with tempfile.TemporaryDirectory(dir=bench.scratch) as home, desk_at(Path(home)) as desk:
            assert desk.import_files(bench.a_shares).files[0].rows > 800_000

    def with_pandas() -> None:
        with tempfile.TemporaryDirectory(dir=bench.scratch) as home, closing(sqlite3.connect(f"{home}/db")) as db:
            pd.read_csv(bench.a_shares, dtype={_CODE: str}).set_index([_CODE, _DAY]).to_sql("bars", db)

    yield Row("Importing the A-share file, beside `read_csv` and `to_sql`", *in_turn(5, with_tieout, with_pandas), 1)
