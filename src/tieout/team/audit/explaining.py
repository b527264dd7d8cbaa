"""Opening a stored figure to its formula, its inputs and their rows."""

import math

from tieout.languages import Language
from tieout.market.directory import Directory
from tieout.team.audit.history import HISTORIES, rows_in
from tieout.team.audit.telling import figures_of
from tieout.team.language import Translator, translator
from tieout.values.answers import Explanation, RowsRead, Source
from tieout.values.errors import InputError, NotFoundError
from tieout.values.formats import listing
from tieout.values.protocols import MarketReader, MarketStore
from tieout.values.runs import Json, StoredRun

_DEEPEST = 30
_MOST_IDS = 30


def explain(run: StoredRun, figure: str | None, store: MarketStore, language: Language = "en") -> Explanation:
    """A figure, down to its rows. Without an id, the run's first result."""
    figures = figures_of(run)
    if not figures:
        raise InputError(f"Run {run.id} computed no figures.")
    first = figure if figure and figure in figures else _chosen(run, figure)
    reader = store.market(run.evidence["revision"])
    words = translator_of(run, Directory(reader), language)
    # The first releases kept a figure's day only in the answer.
    days = {each["id"]: each.get("date") for each in (*run.answer["results"], *run.answer.get("supporting", []))}
    return explanation(first, figures, reader, words, days)


def explanation(
    first: str, figures: dict[str, Json], reader: MarketReader, words: Translator, days: dict[str, str | None]
) -> Explanation:
    """From the entries of `keeping`, whether or not they were stored."""
    opened: set[str] = set()

    def node(id: str, depth: int) -> Explanation:
        entry = figures[id]
        inputs, read = [], []
        # A value that is used twice is opened once, and a long chain only so far: its end can be opened by id.
        if id not in opened and depth < _DEEPEST:
            opened.add(id)
            inputs = [node(each, depth + 1) for each in entry["uses"]]
            read = [_read(each, reader) for each in entry["rows"]]
        return Explanation(
            id=id,
            label=words.label(entry["label"]),
            text=words.label(entry["text"]),
            formula=words.formula(entry["formula"]),
            notes=[words.sentences(each) for each in entry["notes"]],
            inputs=inputs,
            read=read,
            date=entry.get("day") or days.get(id),
        )

    return node(first, 0)


def translator_of(run: StoredRun, directory: Directory, language: Language) -> Translator:
    if language == "en":
        return translator(language)
    read = [rows["symbol"] for entry in figures_of(run).values() for rows in entry["rows"]]
    return translator(language, directory.many(dict.fromkeys([*run.answer["instruments"], *read])))


def _chosen(run: StoredRun, figure: str | None) -> str:
    figures, plan = run.evidence["figures"], run.evidence["plan"]
    if not figure:
        return str(next(id for id in (*plan["results"], *plan.get("chart", []), *figures) if id in figures))
    ids = sorted(figures, key=lambda id: ("." in id, len(id), id))
    if len(ids) > _MOST_IDS:
        ids[_MOST_IDS:] = [f"{len(ids) - _MOST_IDS:,} more"]
    raise NotFoundError(f"Run {run.id} has no figure {figure!r}; it has {listing(ids)}")


def _read(kept: Json, reader: MarketReader) -> RowsRead:
    headings = ["name", "value"]
    rows: list[list[str | float | None]] = [list(cell) for cell in kept["cells"]]
    if kept["dataset"] in HISTORIES:
        days, columns = rows_in(reader, kept)
        headings = ["date", *kept["columns"]]
        rows = [[str(day), *map(_cell, cells)] for day, *cells in zip(days, *columns, strict=True)]
    source = Source(title=kept["title"], url=kept["url"], date=kept["last"])
    return RowsRead(symbol=kept["symbol"], source=source, sha256=kept["sha256"], columns=headings, rows=rows)


def _cell(value: float) -> float | None:
    return None if math.isnan(value) else float(value)
