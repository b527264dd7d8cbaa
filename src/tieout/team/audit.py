"""What is kept of a run's figures, so that each can be opened to its rows and computed again."""

import hashlib
import math
from datetime import datetime

import numpy as np

from tieout.market.directory import Directory
from tieout.market.view import View
from tieout.plans.executor import Executor, Outcome
from tieout.plans.plan import Plan
from tieout.team.labels import Labels, members, sentence_case
from tieout.team.writer.results import as_data, as_text
from tieout.values.answers import Explanation, Replay, RowsRead, Source
from tieout.values.data import Quote
from tieout.values.errors import InputError
from tieout.values.figures import Column, Figure, Headlines, Rows, Series, Value
from tieout.values.formats import listing
from tieout.values.protocols import MarketReader, MarketStore
from tieout.values.runs import Json, StoredRun

FORMAT = 1


def _checksum(value: Value) -> float | str | list[str]:
    """What a replay has to reproduce. Many numbers are hashed at ten digits, which every platform agrees on."""

    def hashed(items: list[object]) -> str:
        return hashlib.sha256(
            "|".join(f"{i:.10g}" if isinstance(i, float) else str(i) for i in items).encode()
        ).hexdigest()

    if isinstance(value, Figure):
        return as_data(value)
    if isinstance(value, Series):
        return hashed([*value.days.tolist(), *value.values.tolist()])
    if isinstance(value, Column):
        return hashed([item for symbol, cell in value.cells.items() for item in (symbol, _checksum(cell))])
    return hashed([item for article in value.articles for item in (article.title, article.url)])


def _rows(rows: Rows) -> Json:
    first, last = (day and day.isoformat() for day in (rows.first, rows.last))
    return {
        "dataset": rows.dataset, "symbol": rows.symbol, "first": first, "last": last, "columns": rows.columns,
        "cells": rows.cells, "title": rows.origin.title, "url": rows.origin.url, "sha256": rows.origin.digest,
    }  # fmt: skip


def _entry(label: str, value: Value, uses: list[str]) -> Json:
    entry: Json = {"label": sentence_case(label), "uses": uses, "formula": "", "notes": [], "rows": []}
    if isinstance(value, Figure | Series):
        entry |= {
            "formula": value.formula,
            "notes": [note.text for note in value.notes],
            "rows": [*map(_rows, value.rows)],
        }
    if isinstance(value, Figure):
        return entry | {"text": as_text(value)}
    if isinstance(value, Headlines):
        return entry | {"text": f"{len(value.articles):,} articles"}
    return entry | {"text": f"{len(value.cells if isinstance(value, Column) else value.days):,} values"}


def keep(outcome: Outcome) -> Json:
    """The record never changes a row, so its revision, the plan and the live quotes are all of the evidence."""
    labels, view = Labels(outcome), outcome.view
    figures: dict[str, Json] = {}
    sets = [id for id in outcome.plan.results if members(outcome.values.get(id)) is not None]
    shown = list(dict.fromkeys(symbol for id in sets for symbol in labels.shown(id)))
    for id, value in outcome.values.items():
        uses = list(dict.fromkeys(labels.calls[id].uses()))
        if isinstance(value, Column):
            for symbol in (s for s in shown or value.cells if s in value.cells):
                uses.append(f"{id}.{symbol}")
                figures[uses[-1]] = _entry(labels.full(id, value.cells[symbol]), value.cells[symbol], [])
        figures[id] = _entry(labels.full(id, value if isinstance(value, Figure | Series) else None), value, uses)
    return {
        "format": FORMAT,
        "plan": outcome.plan.model_dump(mode="json", exclude_defaults=True),
        "revision": view.directory.reader.revision,
        "backdated": view.backdated,
        "quotes": [[q.symbol, q.price, q.time.isoformat(), q.market_open] for q in view.quotes.values()],
        "values": {id: _checksum(value) for id, value in outcome.values.items()},
        "figures": figures,
    }


def _read(stored: Json, reader: MarketReader) -> RowsRead:
    columns: list[str] = ["name", "value"]
    rows: list[list[str | float | None]] = [list(cell) for cell in stored["cells"]]
    if stored["dataset"] in ("bars", "series"):
        if stored["dataset"] == "bars":
            bars = reader.bars([stored["symbol"]])[stored["symbol"]]
            days, cells = bars.days, [bars.columns[name] for name in stored["columns"]]
        else:
            series = reader.series(stored["symbol"])
            assert series is not None
            days, cells = series.days, [series.values]
        inside = np.flatnonzero((days >= np.datetime64(stored["first"])) & (days <= np.datetime64(stored["last"])))
        columns = ["date", *stored["columns"]]
        rows = [[str(days[row]), *(None if np.isnan(c[row]) else float(c[row]) for c in cells)] for row in inside]
    source = Source(title=stored["title"], url=stored["url"], date=stored["last"])
    return RowsRead(symbol=stored["symbol"], source=source, sha256=stored["sha256"], columns=columns, rows=rows)


def explain(run: StoredRun, figure: str | None, store: MarketStore) -> Explanation:
    """A figure, down to its rows. Without an id, the run's first result."""
    figures: dict[str, Json] = run.evidence.get("figures", {})
    if not figures:
        raise InputError(f"Run {run.id} computed no figures.")
    plan = run.evidence["plan"]
    figure = figure or next(
        (id for id in (*plan["results"], *plan.get("chart", [])) if id in figures), next(iter(figures))
    )
    if figure not in figures:
        raise InputError(f"Run {run.id} has no figure {figure!r}; it has {listing(list(figures)[:30])}.")
    reader, opened = store.market(run.evidence["revision"]), set()

    def node(id: str, depth: int) -> Explanation:
        # A value that is used twice is opened once, and a long chain only so far: its end can be opened by id.
        entry, fresh = figures[id], id not in opened and depth < 30
        opened.add(id)
        inputs = [node(each, depth + 1) for each in entry["uses"]] if fresh else []
        read = [_read(each, reader) for each in entry["rows"]] if fresh else []
        return Explanation(
            id=id,
            label=entry["label"],
            text=entry["text"],
            formula=entry["formula"],
            notes=entry["notes"],
            inputs=inputs,
            read=read,
        )

    return node(figure, 0)


def _agree(before: object, after: object) -> bool:
    if isinstance(before, float | int) and isinstance(after, float):
        return math.isclose(before, after, rel_tol=1e-9, abs_tol=1e-12)
    return before == after


def replay(run: StoredRun, store: MarketStore, executor: Executor) -> Replay:
    kept = run.evidence
    if not kept:
        return Replay(run_id=run.id, checked=0, differences=[])
    quotes = {
        symbol: Quote(symbol, price, datetime.fromisoformat(time), open) for symbol, price, time, open in kept["quotes"]
    }
    view = View(Directory(store.market(kept["revision"])), run.as_of, backdated=kept["backdated"], quotes=quotes)
    again = executor.compute(Plan.model_validate(kept["plan"]), view)
    now = {id: _checksum(value) for id, value in again.values.items()}
    # What the answer stated is checked too, not only what was kept beside it.
    stated = [
        *kept["values"].items(),
        *((each["id"], each["value"]) for each in run.answer["results"] if "." not in each["id"]),
    ]
    differences = []
    for id, before in [*stated, *((id, None) for id in now if id not in kept["values"])]:
        after = now.get(id)
        if not _agree(before, after):
            differences.append(f"{id} was {before}, and is now {again.failures.get(id, after)}")
    return Replay(run_id=run.id, checked=len(kept["values"]), differences=list(dict.fromkeys(differences)))
