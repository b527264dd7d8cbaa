"""Reads of the market tables at one revision, shared by the reader and the writer."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, func, select

from tieout.stores import rows, tables
from tieout.stores.rows import AnyRow, AnySelect
from tieout.values.data import FiledFact, Origin

# Well under every database's limit on parameters.
_CHUNK = 4000


def is_current(table: Table, revision: int) -> ColumnElement[bool]:
    """True of each key's latest row up to the revision."""
    latest, its_revision = _latest(table)
    return table.c.revision == latest.where(its_revision <= revision).scalar_subquery()


@cache
def _latest(table: Table) -> tuple[AnySelect, ColumnElement[int]]:
    """Built once: making an alias takes longer than running the query."""
    other = table.alias()
    same_key = [other.c[column.name] == column for column in table.primary_key if column.name != "revision"]
    return select(func.max(other.c.revision)).where(*same_key), other.c.revision


def among(
    connection: Connection, query: AnySelect, column: ColumnElement[Any], keys: Iterable[object] | None
) -> Iterator[AnyRow]:
    """The query's rows where the column is one of the keys; all of them if `keys` is None."""
    if keys is None:
        yield from connection.execute(query).all()
        return
    wanted = list(dict.fromkeys(keys))
    for start in range(0, len(wanted), _CHUNK):
        yield from connection.execute(query.where(column.in_(wanted[start : start + _CHUNK]))).all()


def current(connection: Connection, table: Table, revision: int, symbols: Iterable[str] | None) -> Iterator[AnyRow]:
    return among(connection, select(table).where(is_current(table, revision)), table.c.symbol, symbols)


def readings(connection: Connection, revision: int, item: str, symbols: Iterable[str] | None) -> Iterator[AnyRow]:
    table = tables.readings
    query = select(table).where(table.c.item == item, is_current(table, revision))
    return among(connection, query.order_by(*table.c["symbol", "day", "published"]), table.c.symbol, symbols)


def origins(connection: Connection) -> Mapping[str, Origin]:
    return {key: Origin(title, url, digest) for key, title, url, digest in connection.execute(select(tables.origins))}


def facts(connection: Connection, revision: int, cik: int, tags: Sequence[str] | None) -> list[FiledFact]:
    table = tables.facts
    query = select(table).where(table.c.cik == cik, table.c.revision <= revision).order_by(table.c.id)
    found = (FiledFact(*row[2:]) for row in among(connection, query, table.c.tag, tags))
    return list({rows.fact_key(fact): fact for fact in found}.values())
