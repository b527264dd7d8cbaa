"""The graph on a Neo4j server. A build writes a new generation of nodes beside the old, and then points to it."""

import json
import uuid
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import unquote, urlsplit

from tieout.stores.graphs.layout import EDGES, FORMAT, NODES, tables_of
from tieout.values.errors import InputError, StoreError
from tieout.values.graph import Generation, Snapshot

_BATCH = 5000
_SECONDS = 10
_POINTER = f"MATCH (p:TieoutPointer {{format: {FORMAT}}})"


class Neo4jStore:
    """Implements `GraphStore`. `url` may hold a user, a password and, as its path, a database."""

    def __init__(self, url: str) -> None:
        try:
            import neo4j
        except ImportError:
            raise InputError("TIEOUT_GRAPH_URL needs the Neo4j client: pip install 'tieout[neo4j]'") from None
        parts = urlsplit(url)
        self._address, self._database = parts.netloc.rpartition("@")[2], parts.path.strip("/") or None
        self._errors = (neo4j.exceptions.DriverError, neo4j.exceptions.Neo4jError, ValueError)
        self._modes = neo4j.READ_ACCESS, neo4j.WRITE_ACCESS
        self._driver = neo4j.GraphDatabase.driver(
            f"{parts.scheme}://{self._address}",
            auth=(unquote(parts.username), unquote(parts.password or "")) if parts.username else None,
            connection_timeout=_SECONDS,
            telemetry_disabled=True,
            notifications_min_severity="OFF",
        )

    def generation(self) -> Generation | None:
        found = self.rows(f"{_POINTER} MATCH (m:Meta {{key: p.prefix}}) RETURN m.body", {})
        return Generation(*json.loads(found[0][0])) if found else None

    def rows(self, cypher: str, parameters: Mapping[str, Any]) -> list[Sequence[Any]]:
        return self._run(cypher, parameters, writes=False)

    def _run(self, cypher: str, parameters: Mapping[str, Any] | None = None, *, writes: bool = True) -> list[Any]:
        try:
            with self._driver.session(database=self._database, default_access_mode=self._modes[writes]) as session:
                return session.run(cypher, dict(parameters or {})).values()
        except self._errors as error:
            raise StoreError(f"Neo4j at {self._address} failed: {error}") from None

    def replace(self, snapshot: Snapshot) -> None:
        for name in NODES:
            self._run(f"CREATE INDEX tieout_{name} IF NOT EXISTS FOR (n:{name}) ON (n.key)")
        self._run("CALL db.awaitIndexes()")
        # The generation before this one is kept until the next build, for readers that have begun on it.
        current, prefix = self.generation(), f"{uuid.uuid4().hex[:8]}:"
        self._run(
            "MATCH (n:Tieout) WHERE NOT n.key STARTS WITH $kept "
            f"CALL (n) {{ DETACH DELETE n }} IN TRANSACTIONS OF {_BATCH} ROWS",
            {"kept": current.prefix if current else prefix},
        )
        for name, rows in tables_of(snapshot, prefix).items():
            for start in range(0, len(rows), _BATCH):
                self._run(f"UNWIND $rows AS row {_creating(name)}", {"rows": rows[start : start + _BATCH]})
        self._run(f"{_POINTER.replace('MATCH', 'MERGE')} SET p.prefix = $prefix", {"prefix": prefix})

    def close(self) -> None:
        self._driver.close()


def _creating(name: str) -> str:
    """The label Tieout keeps a build from deleting anything else in the database."""
    if name in NODES:
        return f"CREATE (:{name}:Tieout {_properties(NODES[name], 0)})"
    start, end, columns = EDGES[name]
    ends = f"MATCH (a:{start} {{key: row[0]}}) MATCH (b:{end} {{key: row[1]}})"
    return f"{ends} CREATE (a)-[:{name} {_properties(columns, 2)}]->(b)"


def _properties(columns: Mapping[str, str], first: int) -> str:
    return "{" + ", ".join(f"{name}: row[{at}]" for at, name in enumerate(columns, first)) + "}"
