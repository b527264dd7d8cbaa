"""Where the knowledge graph is kept: an embedded Ladybug file, or a Neo4j server."""

from pathlib import Path

from tieout.values.graph import GraphStore


def open_graph(url: str | None, folder: Path) -> GraphStore:
    if not url:
        from tieout.stores.graphs.ladybug import LadybugStore

        return LadybugStore(folder)
    from tieout.stores.graphs.neo4j import Neo4jStore

    return Neo4jStore(url)
