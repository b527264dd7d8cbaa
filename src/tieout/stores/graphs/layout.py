"""A snapshot as nodes and edges. Both engines hold exactly these, so one template serves both.

    (Entity)-[:HAS]->(State)      a state of one entity
    (Entity)-[:PARTY]->(State)    each end of a relation, or of a theme's membership
    (State)-[:CITES]->(Source)    with the sentence, and the day that it was published

Days are ordinals, which every engine compares alike, and 0 for none.
"""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from tieout.values.graph import Entity, Fact, Snapshot

Row = list[Any]

NODES = {
    "Entity": {"key": "STRING", "id": "STRING", "kind": "STRING", "name": "STRING", "vector": "STRING"},
    "State": {
        "key": "STRING", "kind": "STRING", "item": "STRING", "known": "INT64", "withdrawn": "INT64", "day": "INT64",
        "body": "STRING",
    },
    "Source": {"key": "STRING", "title": "STRING", "url": "STRING"},
    "Meta": {"key": "STRING", "body": "STRING"},
}  # fmt: skip
EDGES = {
    "HAS": ("Entity", "State", {}),
    "PARTY": ("Entity", "State", {}),
    "CITES": ("State", "Source", {"known": "INT64", "sentence": "STRING", "amount": "STRING", "period": "STRING"}),
    "MEANS": ("Meta", "Entity", {}),
}
"""MEANS leads to the entities that have vectors."""
FORMAT = 1
"""Raise it when the layout changes."""


def tables_of(snapshot: Snapshot, prefix: str) -> dict[str, Iterable[Row]]:
    """By the name of a node or an edge, the nodes first. An edge's row begins with the keys of its two ends.

    Rows are made as they are read, since all of them would take as much memory as the snapshot.
    """

    def facts() -> Iterator[tuple[str, Fact]]:
        return ((f"{prefix}{number}", fact) for number, fact in enumerate(snapshot.facts))

    def ends(*, of_relations: bool) -> Iterator[Row]:
        for key, fact in facts():
            if (fact.kind in ("relation", "theme")) == of_relations:
                yield from ([prefix + each.id, key] for each in _ends(fact))

    cited = dict.fromkeys((each.title, each.url) for fact in snapshot.facts for each in fact.citations)
    sources = {source: f"{prefix}{number}" for number, source in enumerate(cited)}
    meta = [snapshot.stamp, prefix, len(snapshot.entities), len(snapshot.facts), snapshot.embedder]
    return {
        "Entity": (
            [prefix + id, id, each.kind, each.name, json.dumps(snapshot.vectors.get(id))]
            for id, each in snapshot.entities.items()
        ),
        "State": (_state(key, fact) for key, fact in facts()),
        "Source": ([key, *source] for source, key in sources.items()),
        "Meta": [[prefix, json.dumps(meta)]],
        "HAS": ends(of_relations=False),
        "PARTY": ends(of_relations=True),
        "CITES": (
            [key, sources[each.title, each.url], each.day.toordinal(), each.sentence, each.amount, each.period]
            for key, fact in facts()
            for each in fact.citations
        ),
        "MEANS": ([prefix, prefix + id] for id in snapshot.entities if snapshot.vectors.get(id)),
    }


def _ends(fact: Fact) -> list[Entity]:
    return [fact.subject, *([fact.object] if fact.object else [])]


def _state(key: str, fact: Fact) -> Row:
    # What no template filters by travels as one value, which is the quickest to fetch.
    body = {
        "ends": [[each.id, each.kind, each.name] for each in _ends(fact)],
        "amount": (amount := fact.amount) and [amount.value, amount.unit, amount.high, amount.step],
    }
    days = (day.toordinal() if day else 0 for day in (fact.known, fact.withdrawn, fact.day))
    return [key, fact.kind, fact.item, *days, json.dumps(body)]
