"""Runs the fixed templates of `data/templates.cypher`. Nothing else is ever run, and all values are parameters."""

import json
import re
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from tieout.graph.statements import statements
from tieout.values.graph import ALWAYS, SEED_TITLES, SEEDS, Amount, Citation, Entity, Fact, GraphStore, Template


def rows_of(store: GraphStore, name: str, parameters: Mapping[str, Any], tail: str = "") -> list[Sequence[Any]]:
    found: list[Sequence[Any]] = []
    for statement in statements()[name].cypher:
        cypher = f"{statement}\n{tail}"
        # Ladybug refuses a parameter that the statement does not use.
        found += store.rows(cypher, {name: parameters[name] for name in re.findall(r"\$(\w+)", cypher)})
    return found


def run(
    store: GraphStore, template: Template, keys: tuple[str, str], as_of: date, first: date | None, last: date
) -> list[Fact]:
    """Each fact has only the citations that were public by `as_of`."""
    last = last if template == "upcoming" else min(last, as_of)
    days = {"first": first.toordinal() if first else 0, "last": last.toordinal(), "as_of": as_of.toordinal()}
    parameters = {"of": keys[0], "to": keys[1], "always": ALWAYS.toordinal(), **days}
    rows = rows_of(store, template, parameters, statements()["citations"].cypher[0])
    facts: dict[str, Fact] = {}
    for key, kind, item, known, day, body, cited, sentence, amount, period, title, url in sorted(
        set(map(_filled, rows))
    ):
        if key not in facts:
            own = json.loads(body)
            subject, *other = (Entity(*each) for each in own["ends"])
            read, on = own["amount"] and Amount(*own["amount"]), date.fromordinal(day) if day else None
            facts[key] = Fact(kind, subject, item, date.fromordinal(known), [], next(iter(other), None), read, on)
        title = SEED_TITLES.get(kind, title) if (title, url) == (SEEDS, "") else title
        facts[key].citations.append(Citation(title, url, date.fromordinal(cited), sentence, amount, period))
    return sorted(facts.values(), key=lambda each: (-each.known.toordinal(), each.subject.id, each.statement))


def _filled(row: Sequence[Any]) -> tuple[Any, ...]:
    """Ladybug loads an empty text as null."""
    return tuple("" if cell is None else cell for cell in row)
