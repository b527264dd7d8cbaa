"""A snapshot as nodes and edges. Both engines hold exactly these, so one template serves both.

    (Entity)-[:HAS]->(State)      a state of one entity
    (Entity)-[:PARTY]->(State)    each end of a relation, or of a theme's membership
    (State)-[:CITES]->(Source)    with the sentence, and the day that it was published

Days are ordinals, which every engine compares alike, and 0 for none.
"""

import json
from typing import Any

from tieout.values.graph import Snapshot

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


def tables_of(snapshot: Snapshot, prefix: str) -> dict[str, list[list[Any]]]:
    """By the name of a node or an edge. An edge's row begins with the keys of its two ends."""
    rows: dict[str, list[list[Any]]] = {name: [] for name in (*NODES, *EDGES)}
    meta = [snapshot.stamp, prefix, len(snapshot.entities), len(snapshot.facts), snapshot.embedder]
    rows["Meta"].append([prefix, json.dumps(meta)])
    for id, entity in snapshot.entities.items():
        vector = snapshot.vectors.get(id)
        rows["Entity"].append([prefix + id, id, entity.kind, entity.name, json.dumps(vector)])
        rows["MEANS"] += [[prefix, prefix + id]] if vector else []
    sources: dict[tuple[str, str], str] = {}
    for number, fact in enumerate(snapshot.facts):
        key, amount = f"{prefix}{number}", fact.amount
        ends = [fact.subject, *([fact.object] if fact.object else [])]
        # What no template filters by travels as one value, which is the quickest to fetch.
        body = {
            "ends": [[each.id, each.kind, each.name] for each in ends],
            "amount": amount and [amount.value, amount.unit, amount.high, amount.step],
        }
        days = (day.toordinal() if day else 0 for day in (fact.known, fact.withdrawn, fact.day))
        rows["State"].append([key, fact.kind, fact.item, *days, json.dumps(body)])
        rows["PARTY" if fact.kind in ("relation", "theme") else "HAS"] += [[prefix + each.id, key] for each in ends]
        for each in fact.citations:
            source = sources.setdefault((each.title, each.url), f"{prefix}{len(sources)}")
            rows["CITES"].append([key, source, each.day.toordinal(), each.sentence, each.amount, each.period])
    rows["Source"] = [[key, title, url] for (title, url), key in sources.items()]
    return rows
