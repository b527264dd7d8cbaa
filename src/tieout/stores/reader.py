"""The market data at one revision. Rows never change, so whatever is read is kept."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from datetime import date
from functools import cache, cached_property, partial
from typing import Any, Generic, TypeVar

from sqlalchemy import ColumnElement, Date, Table, and_, case, false, func, literal, or_, select, true

from tieout.stores import batches, live_rows, queries, rows, tables
from tieout.stores.database import Database
from tieout.stores.rows import AnyRow, AnySelect
from tieout.stores.series.mirror import Mirror
from tieout.values.data import (
    Action,
    Article,
    Bars,
    Board,
    Extent,
    FiledFact,
    FundProfile,
    FundSnapshot,
    Observations,
    Origin,
    Reading,
    StatementLine,
)
from tieout.values.instruments import Instrument
from tieout.values.transactions import Batch, Transaction, combined

T = TypeVar("T")
_ARTICLES_AT_ONCE = 500


class _Cache(Generic[T]):
    """Values by key, fetched once each. It also remembers which keys have none.

    It does not keep `fetch`, a method of its reader: with that cycle, old readers would outlive a long import.
    """

    def __init__(self) -> None:
        self._found: dict[str, T] = {}
        self._asked: set[str] = set()
        self._complete = False
        self._lock = threading.Lock()

    def get(self, keys: Sequence[str] | None, fetch: Callable[[list[str] | None], Mapping[str, T]]) -> dict[str, T]:
        with self._lock:
            if keys is None:
                if not self._complete:
                    self._found.update(fetch(None))
                    self._complete = True
                return dict(self._found)
            if not self._complete and (missing := [key for key in keys if key not in self._asked]):
                self._found.update(fetch(missing))
                self._asked.update(missing)
            return {key: self._found[key] for key in keys if key in self._found}

    def forget(self, key: str) -> None:
        with self._lock:
            self._asked.discard(key)


class Reader:
    """Implements `MarketReader`, `Inventory` and `ArticleFeed`."""

    def __init__(self, database: Database, identity: str, revision: int, mirror: Mirror | None = None) -> None:
        self._mirror = mirror
        self._database = database
        self._identity = identity
        self._revision = revision
        self._instruments = _Cache[Instrument]()
        self._bars = _Cache[Bars]()
        self._series = _Cache[Observations]()
        self._actions = _Cache[list[Action]]()
        self._profiles = _Cache[FundProfile]()
        self._snapshots = _Cache[list[FundSnapshot]]()
        self._statements = _Cache[list[StatementLine]]()
        self._facts: dict[int, _Cache[list[FiledFact]]] = {}
        self._readings: dict[str, _Cache[list[Reading]]] = {}
        self._key_sets: dict[str, frozenset[Any]] = {}

    @property
    def revision(self) -> int:
        return self._revision

    @cached_property
    def names_stamp(self) -> str:
        # A load's token is random, so two copies of a record that then diverge get different stamps.
        loads = tables.loads
        query = select(loads.c.token).where(loads.c.changed_names, loads.c.revision <= self._revision)
        found = self._rows(query.order_by(loads.c.revision.desc()).limit(1))
        return str(found[0].token) if found else self._identity

    def instruments(self, symbols: Sequence[str] | None = None) -> dict[str, Instrument]:
        return self._instruments.get(symbols, self._fetch_instruments)

    def priced_symbols(self) -> frozenset[str]:
        return self._keys(tables.bars, "symbol")

    def series_symbols(self) -> frozenset[str]:
        return self._keys(tables.series, "symbol")

    def filers(self) -> frozenset[int]:
        return self._keys(tables.filers, "cik")

    def listed_filers(self) -> frozenset[int]:
        return self._keys(tables.instruments, "cik") - {None}

    def bars(self, symbols: Sequence[str], *, keep: bool = True) -> dict[str, Bars]:
        return self._bars.get(symbols, self._fetch_bars) if keep else self._fetch_bars(list(symbols))

    def series(self, symbol: str) -> Observations | None:
        if (found := self._series.get([symbol], self._fetch_series).get(symbol)) and found.note:
            self._series.forget(symbol)  # or later answers would say that a server is down which is back
        return found

    def vintage(self, symbol: str, day: date) -> Observations | None:
        if symbol not in self._keys(tables.vintages, "symbol"):
            return None
        with self._database.reading() as connection:
            row = live_rows.vintage(connection, self._revision, symbol, day)
        return self._observations(row) if row else None

    def board(self, market: str, last: date, fetched_by: date) -> Board | None:
        if market not in self._keys(tables.boards, "market"):
            return None
        with self._database.reading() as connection:
            row = live_rows.board(connection, self._revision, market, last, fetched_by)
        return live_rows.to_board(row, self._origins) if row else None

    def statements(self, symbol: str) -> list[StatementLine]:
        if symbol not in self._keys(tables.statements, "symbol"):
            return []
        return list(self._statements.get([symbol], self._fetch_statements)[symbol])

    def actions(self, symbol: str) -> list[Action]:
        # A screen asks for thousands of symbols, and few of them have any.
        if symbol not in self._keys(tables.actions, "symbol"):
            return []
        return list(self._actions.get([symbol], self._fetch_actions)[symbol])

    def facts(self, cik: int, tags: Sequence[str]) -> list[FiledFact]:
        by_tag = self._facts.setdefault(cik, _Cache())
        return [fact for facts in by_tag.get(tags, partial(self._fetch_facts, cik)).values() for fact in facts]

    def all_facts(self, cik: int) -> list[FiledFact]:
        with self._database.reading() as connection:
            return queries.facts(connection, self._revision, cik, None)

    def profiles(self, symbols: Sequence[str] | None = None) -> dict[str, FundProfile]:
        return self._profiles.get(symbols, self._fetch_profiles)

    def snapshots(self, symbols: Sequence[str] | None = None) -> dict[str, list[FundSnapshot]]:
        return {symbol: list(found) for symbol, found in self._snapshots.get(symbols, self._fetch_snapshots).items()}

    def readings(self, item: str, symbols: Sequence[str] | None = None) -> dict[str, list[Reading]]:
        by_symbol = self._readings.setdefault(item, _Cache()).get(symbols, partial(self._fetch_readings, item))
        return {symbol: list(found) for symbol, found in by_symbol.items()}

    def articles(
        self, terms: Sequence[Sequence[str]], *, first: date | None, last: date | None, undated: bool, limit: int
    ) -> list[Article]:
        column = tables.articles.c
        # Each pattern reads every article that is left, so the group with the fewest goes first.
        groups = sorted(map(rows.like_patterns, terms), key=len)
        dated = and_(
            column.day.is_not(None), column.day >= first if first else true(), column.day <= last if last else true()
        )
        in_title = [case((_holds(column.title_words, group), 1), else_=0) for group in groups]
        query = (
            self._articles()
            .where(or_(dated, column.day.is_(None)) if undated else dated)
            .where(~rows.IS_A_PART, *(_holds(column.words, group) for group in groups))
            .order_by(*([sum(in_title[1:], in_title[0]).desc()] if groups else []))
            .order_by(column.day.desc().nulls_last(), column.published.desc().nulls_last(), column.id)
            .limit(max(limit, 0))
        )
        return [rows.to_article(row) for row in self._rows(query)]

    def articles_at(self, urls: Sequence[str]) -> list[Article]:
        return [rows.to_article(row) for row in self._rows(self._articles().where(tables.articles.c.url.in_(urls)))]

    def transactions(self) -> Sequence[Transaction]:
        return self._transactions

    def batches(self) -> Sequence[Batch]:
        return self._batches

    @cached_property
    def public(self) -> "Reader":
        """As other users may read it: the same data and caches, less the owner's transactions."""
        other = copy(self)
        other._batches, other._transactions = (), ()
        return other

    @cached_property
    def _batches(self) -> Sequence[Batch]:
        with self._database.reading() as connection:
            return tuple(batches.read(connection, self._revision))

    @cached_property
    def _transactions(self) -> Sequence[Transaction]:
        return tuple(combined(self._batches))

    def all_articles(self) -> list[Article]:
        column = tables.articles.c
        query = self._articles().order_by(column.day.asc().nulls_last(), column.id)
        return [rows.to_article(row) for row in self._rows(query)]

    def stamp_at(self, revision: int) -> str:
        found = self._rows(select(tables.loads.c.token).where(tables.loads.c.revision == revision))
        return str(found[0].token) if found else ""

    def articles_after(self, revision: int) -> tuple[int, Iterable[Article]]:
        column = tables.articles.c
        added = select(*column["revision", "day", "id"]).where(column.revision.between(revision + 1, self._revision))
        ids = [row.id for row in sorted(self._rows(added), key=lambda row: (row[0], row[1] or date.max, row[2]))]

        def read() -> Iterable[Article]:
            for start in range(0, len(ids), _ARTICLES_AT_ONCE):
                wanted = ids[start : start + _ARTICLES_AT_ONCE]
                query = self._articles().add_columns(column.id).where(column.id.in_(wanted))
                found = {row.id: rows.to_article(row) for row in self._rows(query)}
                yield from (found[id] for id in wanted)

        return len(ids), read()

    def extents(self) -> list[Extent]:
        def spread(day: ColumnElement[Any]) -> tuple[ColumnElement[Any], ...]:
            return func.count(), func.min(day), func.max(day)

        def current(table: Table) -> ColumnElement[bool]:
            return queries.is_current(table, self._revision)

        actions, snapshots, facts, articles = tables.actions, tables.snapshots, tables.facts, tables.articles
        readings = tables.readings
        selects: list[AnySelect] = [
            select(literal(kind), *table.c["symbol", "length", "first_day", "last_day"]).where(current(table))
            for kind, table in (("prices", tables.bars), ("series", tables.series))
        ]
        selects += [
            select(actions.c.kind, actions.c.symbol, *spread(actions.c.day))
            .where(current(actions))
            .group_by(actions.c.kind, actions.c.symbol),
            select(literal("snapshots"), snapshots.c.symbol, *spread(snapshots.c.day))
            .where(current(snapshots))
            .group_by(snapshots.c.symbol),
            select(
                literal("readings"), readings.c.symbol, *spread(func.nullif(readings.c.day, rows.UNDATED, type_=Date))
            )
            .where(current(readings))
            .group_by(readings.c.symbol),
            select(literal("facts"), facts.c.cik, *spread(facts.c.filed))
            .where(facts.c.revision <= self._revision)
            .group_by(facts.c.cik),
            *(
                select(literal(kind), literal(""), *spread(articles.c.day)).where(
                    articles.c.revision <= self._revision, which
                )
                for kind, which in (("articles", ~rows.IS_A_PART), ("documents", rows.IS_A_PART))
            ),
        ]
        found = (row for query in selects for row in self._rows(query))
        return [Extent(kind, str(key), count, first, last) for kind, key, count, first, last in found if count]

    def _articles(self) -> AnySelect:
        column = tables.articles.c
        wanted = column["title", "text", "url", "publisher", "day", "published"]
        return select(*wanted).where(column.revision <= self._revision)

    def _rows(self, query: AnySelect) -> Sequence[AnyRow]:
        with self._database.reading() as connection:
            return connection.execute(query).all()

    def _current(self, table: Table, symbols: Iterable[str] | None) -> list[AnyRow]:
        with self._database.reading() as connection:
            return list(queries.current(connection, table, self._revision, symbols))

    def _keys(self, table: Table, column: str) -> frozenset[Any]:
        if table.name not in self._key_sets:
            query = select(table.c[column]).where(table.c.revision <= self._revision).distinct()
            self._key_sets[table.name] = frozenset(row[0] for row in self._rows(query))
        return self._key_sets[table.name]

    @cached_property
    def _origins(self) -> Mapping[str, Origin]:
        with self._database.reading() as connection:
            return queries.origins(connection)

    def _fetch_instruments(self, symbols: list[str] | None) -> dict[str, Instrument]:
        return {row[0]: rows.to_instrument(row) for row in self._current(tables.instruments, symbols)}

    def _fetch_bars(self, symbols: list[str] | None) -> dict[str, Bars]:
        # Instruments from one file mostly share their parts.
        parts = cache(lambda text: rows.to_parts(text, self._origins))
        return {row[0]: rows.to_bars(row, parts) for row in self._current(tables.bars, symbols)}

    def _fetch_series(self, symbols: list[str] | None) -> dict[str, Observations]:
        return {row.symbol: self._observations(row) for row in self._current(tables.series, symbols)}

    def _observations(self, row: AnyRow) -> Observations:
        held = rows.to_series(row, self._origins)
        return self._mirror.read(row, held) if self._mirror else held

    def _fetch_actions(self, symbols: list[str] | None) -> dict[str, list[Action]]:
        found = defaultdict(list)
        for row in sorted(self._current(tables.actions, symbols), key=lambda row: (row.day, row.kind)):
            found[row.symbol].append(Action(row.symbol, row.kind, row.day, row.value, self._origins[row.origin]))
        return found

    def _fetch_facts(self, cik: int, tags: list[str] | None) -> dict[str, list[FiledFact]]:
        found = defaultdict(list)
        with self._database.reading() as connection:
            for fact in queries.facts(connection, self._revision, cik, tags):
                found[fact.tag].append(fact)
        return found

    def _fetch_statements(self, symbols: list[str] | None) -> dict[str, list[StatementLine]]:
        origins = self._origins
        with self._database.reading() as connection:
            return live_rows.statements(connection, self._revision, symbols, origins)

    def _fetch_profiles(self, symbols: list[str] | None) -> dict[str, FundProfile]:
        return {row.symbol: rows.to_profile(row, self._origins) for row in self._current(tables.profiles, symbols)}

    def _fetch_readings(self, item: str, symbols: list[str] | None) -> dict[str, list[Reading]]:
        found, origins = defaultdict(list), self._origins
        with self._database.reading() as connection:
            for row in queries.readings(connection, self._revision, item, symbols):
                found[row[1]].append(rows.to_reading(row, origins))
        return found

    def _fetch_snapshots(self, symbols: list[str] | None) -> dict[str, list[FundSnapshot]]:
        found = defaultdict(list)
        by_day = sorted(self._current(tables.snapshots, symbols), key=lambda row: row[1])
        for symbol, day, _, nav, cumulative_nav, returns, origin in by_day:
            found[symbol].append(FundSnapshot(symbol, day, nav, cumulative_nav, returns, self._origins[origin]))
        return found


def _holds(column: ColumnElement[str], patterns: list[str]) -> ColumnElement[bool]:
    return or_(false(), *(and_(column.like(rows.quick_pattern(each)), column.like(each)) for each in patterns))
