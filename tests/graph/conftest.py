import os
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from tieout.stores.graphs import open_graph

# Read on import, since the settings are cleared before any test runs.
NEO4J = os.environ.get("TIEOUT_GRAPH_URL", "")


@pytest.fixture(scope="module")
def neo4j_url():
    """Each module begins with no graph on the server, so it must be one that is kept for tests."""
    if not NEO4J:
        pytest.skip("needs Neo4j: run scripts/neo4j/start, and set the TIEOUT_GRAPH_URL that it prints")
    assert urlsplit(NEO4J).hostname == "127.0.0.1", "these tests replace the graph, so they take only 127.0.0.1"
    with closing(open_graph(NEO4J, None)) as store:
        store._run("MATCH (n) WHERE n:Tieout OR n:TieoutPointer DETACH DELETE n")
    return NEO4J


@pytest.fixture(scope="module", params=["ladybug", pytest.param("neo4j", marks=pytest.mark.neo4j)])
def graph_url(request):
    """What TIEOUT_GRAPH_URL is for each engine."""
    return request.getfixturevalue("neo4j_url") if request.param == "neo4j" else ""
