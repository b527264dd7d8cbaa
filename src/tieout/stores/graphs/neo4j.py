"""The graph on a Neo4j server. A build writes a new generation of nodes beside the old, and then points to it."""

import json
import uuid
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any
from urllib.parse import unquote

from tieout.stores.extras import from_extra
from tieout.stores.graphs.layout import EDGES, FORMAT, NODES, tables_of
from tieout.stores.remote import Rest, checked_url
from tieout.values.errors import GraphError
from tieout.values.graph import Generation, Snapshot

_BATCH = 5000
_SECONDS = 5
_POINTER = f"(p:TieoutPointer {{format: {FORMAT}}})"
_ADVICE = "TIEOUT_GRAPH_URL must look like bolt://user:password@host:7687, or neo4j:// with the same."
_SCHEMES = [name + tls for name in ("bolt", "neo4j") for tls in ("", "+s", "+ssc")]


class Neo4jStore:
    """Implements `GraphStore`. `url` may hold a user, a password and, as its path, a database."""

    def __init__(self, url: str) -> None:
        parts = checked_url(url, _SCHEMES, _ADVICE)
        with from_extra("neo4j", "TIEOUT_GRAPH_URL"):
            import neo4j
        self._address, self._database = parts.netloc.rpartition("@")[2], parts.path.strip("/") or None
        self._errors = (neo4j.exceptions.DriverError, neo4j.exceptions.Neo4jError, ValueError)
        self._lost, self._rest = neo4j.exceptions.DriverError, Rest()
        self._modes = neo4j.READ_ACCESS, neo4j.WRITE_ACCESS
        self._driver = neo4j.GraphDatabase.driver(
            f"{parts.scheme}://{self._address}",
            auth=(unquote(parts.username), unquote(parts.password or "")) if parts.username else None,
            connection_timeout=_SECONDS,
            connection_acquisition_timeout=_SECONDS,  # of a server that accepts and then says nothing
            telemetry_disabled=True,
            notifications_min_severity="OFF",
        )

    def generation(self) -> Generation | None:
        found = self.rows(f"MATCH {_POINTER} MATCH (m:Meta {{key: p.prefix}}) RETURN m.body", {})
        return Generation(*json.loads(found[0][0])) if found else None

    def rows(self, cypher: str, parameters: Mapping[str, Any]) -> list[Sequence[Any]]:
        return self._run(cypher, parameters, writes=False)

    def _run(self, cypher: str, parameters: Mapping[str, Any] | None = None, *, writes: bool = True) -> list[Any]:
        self._rest.check()
        try:
            with self._driver.session(database=self._database, default_access_mode=self._modes[writes]) as session:
                return session.run(cypher, dict(parameters or {})).values()
        except self._errors as error:
            why = getattr(error, "message", None) or str(error).partition("\n")[0].partition(" (resolved")[0]
            failure = GraphError(f"Neo4j at {self._address} failed ({why.rstrip('.')}): check TIEOUT_GRAPH_URL.")
            raise (self._rest.after(failure) if isinstance(error, self._lost) else failure) from None

    def replace(self, snapshot: Snapshot) -> None:
        for name in NODES:
            self._run(f"CREATE INDEX tieout_{name} IF NOT EXISTS FOR (n:{name}) ON (n.key)")
        self._run("CALL db.awaitIndexes()")
        own = {"prefix": (prefix := f"{uuid.uuid4().hex[:8]}:")}
        # Of builds from two machines, the later one wins: the earlier neither deletes its nodes nor moves the pointer.
        older = [row[0] for row in self._run(f"MATCH (n:Tieout) RETURN DISTINCT left(n.key, {len(prefix)})")]
        current = self._run(f"MERGE {_POINTER} SET p.building = $prefix RETURN p.prefix", own)[0][0]
        # The current generation is kept until the next build, for readers that have begun on it.
        self._run(
            f"MATCH (n:Tieout) WHERE left(n.key, {len(prefix)}) IN $gone "
            f"CALL (n) {{ DETACH DELETE n }} IN TRANSACTIONS OF {_BATCH} ROWS",
            {"gone": [each for each in older if each != current]},
        )
        for name, rows in tables_of(snapshot, prefix).items():
            left = iter(rows)
            while batch := list(islice(left, _BATCH)):
                self._run(f"UNWIND $rows AS row {_creating(name)}", {"rows": batch})
        if not self._run(f"MATCH {_POINTER} WHERE p.building = $prefix SET p.prefix = $prefix RETURN 1", own):
            raise GraphError(f"Another build began on Neo4j at {self._address}, and takes this one's place.")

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
