"""Reading and writing what only live sources bring: vintages, boards and undated statements."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date

import numpy as np
from sqlalchemy import Connection, select

from tieout.stores import queries, rows, tables
from tieout.stores.rows import AnyRow, OriginId, Values
from tieout.values.data import Board, Origin, StatementLine, Vintage


def vintage_row(vintage: Vintage, origin_id: OriginId) -> Values:
    return rows.series_row(vintage.series, origin_id) | {"day": vintage.day}


def vintage(connection: Connection, revision: int, symbol: str, day: date) -> "AnyRow | None":
    table = tables.vintages
    query = select(table).where(table.c.symbol == symbol, table.c.day == day, queries.is_current(table, revision))
    return connection.execute(query).first()


def board_row(board: Board, origin_id: OriginId) -> Values:
    """Packed as bars are: each row's day, and then each column."""
    names = sorted(board.columns)
    arrays = [board.days.astype("<i8"), *(board.columns[name].astype("<f8") for name in names)]
    return {name: getattr(board, name) for name in ("market", "day", "fetched", "final", "listed")} | {
        "origin": origin_id(board.origin),
        "column_names": ",".join(names),
        "symbols": "\n".join(board.symbols),
        "packed": b"".join(array.tobytes() for array in arrays),
    }


def board(connection: Connection, revision: int, market: str, last: date, fetched_by: date) -> "AnyRow | None":
    column = tables.boards.c
    wanted = (column.market == market, column.day <= last, column.fetched <= fetched_by, column.revision <= revision)
    order = (column.day.desc(), column.fetched.desc(), column.revision.desc())
    return connection.execute(select(tables.boards).where(*wanted).order_by(*order).limit(1)).first()


def to_board(row: AnyRow, origins: Mapping[str, Origin]) -> Board:
    symbols, names = tuple(row.symbols.split("\n")), row.column_names.split(",")
    days = np.frombuffer(row.packed, "<M8[D]", count=len(symbols))
    values = np.frombuffer(row.packed, "<f8", offset=days.nbytes).reshape(len(names), len(symbols))
    columns = dict(zip(names, values, strict=True))
    return Board(row.market, row.day, row.fetched, row.final, row.listed, symbols, days, columns, origins[row.origin])


def statements(
    connection: Connection, revision: int, symbols: list[str] | None, origins: Mapping[str, Origin]
) -> dict[str, list[StatementLine]]:
    found: dict[str, list[StatementLine]] = {}
    for row in sorted(queries.current(connection, tables.statements, revision, symbols), key=lambda row: row.seen):
        line = StatementLine(
            row.symbol, row.tag, row.last_day, row.months, row.unit, row.value, row.seen, origins[row.origin]
        )
        found.setdefault(row.symbol, []).append(line)
    return found


def changed_statement_rows(
    lines: list[StatementLine], held: Mapping[str, list[StatementLine]], origin_id: OriginId
) -> list[Values]:
    """A line that is seen again unchanged keeps the day on which it was first seen."""
    latest = {(old.symbol, old.tag, old.end, old.months): old for own in held.values() for old in own}
    new = {(line.symbol, line.tag, line.end, line.months): line for line in lines}
    return [
        {name: getattr(line, name) for name in ("symbol", "tag", "months", "seen", "unit", "value")}
        | {"last_day": line.end, "origin": origin_id(line.origin)}
        for key, line in new.items()
        if key not in latest or replace(latest[key], seen=line.seen, origin=line.origin) != line
    ]
