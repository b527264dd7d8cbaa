"""Importing one file: telling what it holds, reading it, and writing it to the record whole or not at all."""

import hashlib
import os
from pathlib import Path
from typing import Any

from tieout.importers import fund_holdings
from tieout.importers.brokers.mappings import Mappings
from tieout.importers.brokers.run import import_sheet
from tieout.importers.brokers.sheet import Finder, Sheet
from tieout.importers.documents import reading as documents
from tieout.importers.filings import read_facts
from tieout.importers.joining import joined
from tieout.importers.kinds import READERS, kind_of
from tieout.importers.opening import open_content, read_file
from tieout.importers.report import (
    KINDS,
    OWN_KINDS,
    FileReport,
    Options,
    Status,
    UnknownFileError,
    counted,
)
from tieout.importers.source import Source
from tieout.importers.table import Table
from tieout.values.data import Bars, Load, Observations, Origin
from tieout.values.errors import InputError, StaleError
from tieout.values.protocols import ImportStore
from tieout.values.snapshots import Holdings

_SUFFIXES = (".csv", ".tsv", ".txt", ".json", ".jsonl", ".ndjson", ".gz", ".xlsx", ".xls", ".parquet")
_ATTEMPTS = 5
_MAP_ADVICE = 'For a broker\'s file, name its columns, as in --map "date=Trade day" --map "quantity=Units".'


class File:
    def __init__(
        self, store: ImportStore, path: Path, options: Options, named: bool, mappings: Mappings, uploaded: bool
    ) -> None:
        self.path = path
        self._store, self._options, self._named, self._mappings = store, options, named, mappings
        self._kind = options.kind
        # A name need not be valid UTF-8, but all that is stored or printed must be.
        self._shown = os.fsencode(path.name if uploaded else path).decode(errors="replace")
        self._url = "" if uploaded else path.resolve().as_uri()

    def rank(self) -> int:
        """Its place in the order of reading. Only the headings are looked at, and faults wait for `run`."""
        try:
            content, origin, receipt = self._content()
            if self._is_done(receipt):
                return 0
            if self._document_format(content):
                return KINDS.index("documents")
            opened = self._opened(content)
            if isinstance(opened, Sheet):
                return KINDS.index(opened.kind or "holdings")
            if isinstance(opened, dict):
                return KINDS.index("facts")
            source = Source(self.path, origin, opened, self._options, self._store.market())
            return KINDS.index(self._kind or kind_of(source))
        except (InputError, MemoryError):
            return len(KINDS)

    def run(self) -> FileReport:
        try:
            return self._import()
        except MemoryError:
            return FileReport(self._shown, "refused", self._kind, "It needs more memory than there is: split it.")
        except InputError as error:
            unrelated = isinstance(error, UnknownFileError) and not self._named
            is_unheaded = isinstance(error, UnknownFileError) and "headings" in str(error) and self._named
            detail = f"{error} {_MAP_ADVICE}" if is_unheaded else str(error)
            return FileReport(self._shown, "skipped" if unrelated else "refused", self._kind, detail)

    def _import(self) -> FileReport:
        content, origin, receipt = self._content()
        if self._is_done(receipt):
            return FileReport(self._shown, "unchanged", detail="it was imported before.")
        if format := self._document_format(content):
            return self._import_document(content, format, origin, receipt)
        if isinstance(opened := self._opened(content), Sheet):
            # With no receipt, so that it can be imported again after an undo.
            source = Source(self.path, origin, opened, self._options, self._store.market())
            return import_sheet(self._store, source, opened, self._mappings, self._shown)
        load, notes = self._read(opened, origin)
        load.receipt = receipt
        for attempt in range(1, _ATTEMPTS + 1):
            held = self._store.market()
            ready, changes = joined(load, held, overwrite=self._options.replace)
            try:
                revision = None if self._options.preview else self._store.write(ready)
                break
            except StaleError:
                if attempt == _ATTEMPTS:
                    raise
        rows, detail = _described(load, str(self._kind))
        if revision == held.revision:
            return FileReport(self._shown, "unchanged", self._kind, f"{detail}, all held already.", rows, tuple(notes))
        return FileReport(self._shown, "read", self._kind, f"{detail}.", rows, tuple(notes + changes))

    def _document_format(self, content: bytes) -> str | None:
        if self._options.kind not in (None, "documents"):
            return None
        if (format := documents.format_of(content, self.path)) or self._options.kind:
            return format or "text"
        if not documents.may_be_prose(content, self.path):
            return None
        try:
            opened = self._opened(content)
            if not isinstance(opened, dict | Sheet):
                kind_of(Source(self.path, Origin(self._shown), opened, self._options, self._store.market()))
        except InputError:
            return "text"
        return None

    def _import_document(self, content: bytes, format: str, origin: Origin, receipt: str) -> FileReport:
        self._kind, held = "documents", self._store.market()
        load, detail, notes = documents.read_document(
            content, format, self.path, origin, self._options, held, is_named=self._named
        )
        load.receipt = receipt
        is_new = self._options.preview or self._store.write(load) != held.revision
        status: Status = "read" if is_new else "unchanged"
        return FileReport(self._shown, status, self._kind, f"{detail}.", len(load.articles), tuple(notes))

    def _content(self) -> tuple[bytes, Origin, str]:
        if not self._named and self.path.suffix.lower() not in (*_SUFFIXES, *documents.SUFFIXES):
            raise UnknownFileError("It is not a CSV, JSON, Excel or Parquet file, or a document.")
        content = read_file(self.path)
        origin = Origin(Path(self._shown).name, self._url, hashlib.sha256(content).hexdigest())
        # The name and the options can change what the same bytes mean.
        meaning = f"{origin.digest} {origin.title} {self._options}{self._options.day or ''}"
        receipt = hashlib.sha256(meaning.encode()).hexdigest()
        return content, origin, receipt

    def _is_done(self, receipt: str) -> bool:
        return not self._options.replace and self._store.imported(receipt)

    def _opened(self, content: bytes) -> Table | dict[str, Any]:
        finder = Finder(self._options, self._mappings)
        first = fund_holdings.FundFinder(self._options, finder)
        opened = open_content(content, first.table, first.score)
        return opened if isinstance(opened, dict | Sheet) else finder.of_records(opened)

    def _read(self, opened: Table | dict[str, Any], origin: Origin) -> tuple[Load, list[str]]:
        held = self._store.market()
        if isinstance(opened, dict) and self._kind in (None, "facts"):
            self._kind = "facts"
            return read_facts(opened, origin, self._options.symbol, held)
        if isinstance(opened, dict) or self._kind in ("facts", *OWN_KINDS):
            raise InputError(f"It does not hold {self._kind}: leave out --kind.")
        source = Source(self.path, origin, opened, self._options, held)
        self._kind = self._kind or kind_of(source)
        return READERS[self._kind](source), opened.notes


def _described(load: Load, kind: str) -> tuple[int, str]:
    """The number of rows read, and the same in words."""
    histories: list[Bars | Observations] = [*load.bars, *load.series]
    if histories:
        rows = sum(len(one.days) for one in histories)
        whose = histories[0].symbol if len(histories) == 1 else counted(len(histories), "symbol")
        first, last = min(one.days[0] for one in histories), max(one.days[-1] for one in histories)
        return rows, f"{counted(rows, 'row')} of {kind} for {whose}, {first} to {last}"
    if kind == fund_holdings.KIND:
        (own,) = load.readings
        return len(Holdings.of(own).holdings), f"the holdings of {own.symbol} on {own.day}"
    if kind == "readings":
        items, symbols = {each.item for each in load.readings}, {each.symbol for each in load.readings}
        whose = f"{counted(len(items), 'item')} for {counted(len(symbols), 'symbol')}"
        return len(load.readings), f"{counted(len(load.readings), 'reading')} of {whose}"
    rows = len(load.actions or load.facts or load.profiles or load.snapshots or load.articles or load.instruments)
    return rows, f"{counted(rows, 'row')} of {kind}"
