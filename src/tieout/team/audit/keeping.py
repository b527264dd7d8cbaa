"""A run's evidence as JSON. Stored runs outlive releases, so add keys and never change one."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable

from tieout.plans.dialects import to_data
from tieout.plans.executor import Outcome
from tieout.team.audit.history import HISTORIES, rows_in
from tieout.team.labels import Labels, members, sentence_case
from tieout.team.writer.results import as_data, as_text
from tieout.values.data import Origin
from tieout.values.figures import Column, Figure, Headlines, Rows, Series, Value, parts_of
from tieout.values.graph import Fact
from tieout.values.protocols import MarketReader
from tieout.values.runs import Json

FORMAT = 1


def keep(outcome: Outcome) -> Json:
    """The record never changes a row, so its revision, the plan and the live quotes are all of the evidence.

    The rest is what `explain` prints, and what `replay` has to reproduce.
    """
    view, figures = outcome.view, entries(outcome)
    quotes = [[quote.symbol, quote.price, quote.time.isoformat(), quote.market_open] for quote in view.quotes.values()]
    return {
        "format": FORMAT,
        "plan": to_data(outcome.plan),
        "revision": view.directory.reader.revision,
        "backdated": view.backdated,
        "quotes": quotes,
        "values": {id: checksum(value) for id, value in outcome.values.items()},
        "figures": figures,
        "row_hashes": _row_hashes(figures, view.directory.reader),
    }


def _row_hashes(figures: dict[str, Json], reader: MarketReader) -> dict[str, str]:
    """By symbol, a hash of the rows that the figures point at: `explain` prints rows that no value depends on."""
    content: defaultdict[str, list[bytes]] = defaultdict(list)
    for entry in figures.values():
        for kept in entry["rows"]:
            if kept["dataset"] in HISTORIES:
                days, columns = rows_in(reader, kept)
                content[kept["symbol"]].append(days.astype("<i8").tobytes())
                content[kept["symbol"]] += [column.astype("<f8").tobytes() for column in columns]
    # Sorted, because a database need not keep the order of a JSON object's keys.
    return {symbol: hashlib.sha256(b"".join(sorted(parts))).hexdigest()[:16] for symbol, parts in content.items()}


def entries(outcome: Outcome) -> dict[str, Json]:
    """An entry for each value, and for each cell of a column that the answer shows."""
    labels = Labels(outcome)
    sets = [id for id in outcome.plan.results if members(outcome.values.get(id)) is not None]
    shown = list(dict.fromkeys(symbol for id in sets for symbol in labels.shown(id)))
    figures = {}
    for id, value in outcome.values.items():
        uses = list(dict.fromkeys(labels.calls[id].uses()))
        if isinstance(value, Column):
            for symbol in value.cells if value.parts else shown or value.cells:
                if cell := value.cells.get(symbol):
                    figures[f"{id}.{symbol}"] = entry_of(labels.full(id, cell), cell, [])
                    uses.append(f"{id}.{symbol}")
        for key, part in parts_of(value).items():
            figures[f"{id}.{key}"] = entry_of(labels.part(id, key, part), part, [])
            uses += [f"{id}.{key}"] * isinstance(value, Column)
        label = labels.full(id, value if isinstance(value, Figure | Series) else None)
        figures[id] = entry_of(label, value, uses)
    return figures


def entry_of(label: str, value: Value, uses: list[str]) -> Json:
    entry = {"label": sentence_case(label), "text": _text(value), "uses": uses, "formula": "", "notes": [], "rows": []}
    if isinstance(value, Figure) and value.day:
        entry["day"] = value.day.isoformat()
    if isinstance(value, Figure | Series):
        notes = list(dict.fromkeys(note.text for note in value.notes))
        return entry | {"formula": value.formula, "notes": notes, "rows": [_rows(each) for each in value.rows]}
    return entry | {"rows": [_rows(_cited(each)) for each in value.facts]} if isinstance(value, Headlines) else entry


def _cited(fact: Fact) -> Rows:
    """Copied, since a later build can add to the graph."""
    best = fact.best
    cells = (("fact", fact.text), *[("sentence", best.sentence)] * bool(best.sentence))
    return Rows("facts", fact.subject.id, Origin(best.title, best.url), last=fact.article.day, cells=cells)


def _text(value: Value) -> str:
    if isinstance(value, Figure):
        return as_text(value)
    if isinstance(value, Headlines):
        return f"{len(value.articles):,} {'facts' if value.facts else 'articles'}"
    count = len(value.cells or value.parts) if isinstance(value, Column) else len(value.days)
    return f"{count:,} values"


def _rows(rows: Rows) -> Json:
    return {
        "dataset": rows.dataset,
        "symbol": rows.symbol,
        "first": rows.first.isoformat() if rows.first else None,
        "last": rows.last.isoformat() if rows.last else None,
        "columns": rows.columns,
        "cells": rows.cells,
        "title": rows.origin.title,
        "url": rows.origin.url,
        "sha256": rows.origin.digest,
    }


def checksum(value: Value) -> float | str | list[str]:
    """A figure's own value, or a hash of a value with many parts."""
    if isinstance(value, Figure):
        return as_data(value)
    if isinstance(value, Series):
        return _hashed([*value.days.tolist(), *value.values.tolist()])
    if isinstance(value, Column):
        return _hashed(item for symbol, cell in (value.cells | value.parts).items() for item in (symbol, as_data(cell)))
    return _hashed(item for article in value.articles for item in (article.title, article.url))


def _hashed(items: Iterable[object]) -> str:
    # Ten digits, which every platform agrees on.
    texts = [f"{item:.10g}" if isinstance(item, float) else str(item) for item in items]
    return hashlib.sha256("|".join(texts).encode()).hexdigest()
