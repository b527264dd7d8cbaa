"""Keeps what a source sends in the record, and remembers when, so that it is not fetched again too soon."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date, datetime, timedelta
from pathlib import Path

from tieout.market.live import Refreshed
from tieout.sources.downloads import Download
from tieout.sources.policy import Service, readable
from tieout.stores.record import Record
from tieout.values.data import Load
from tieout.values.errors import InputError, NotSetUpError, SourceError, StaleError, StoreError


class Keeper:
    """Threads may share one. `now` gives the time in the user's own zone."""

    def __init__(self, record: Record, now: Callable[[], datetime]) -> None:
        self.record, self.now = record, now
        self._locks: dict[str, threading.Lock] = {}

    def fetch(
        self, service: Service, key: str, keep: timedelta, work: Callable[[], object], as_of: date | None = None
    ) -> None:
        """Do the work, unless it was done within `keep`, or well after `as_of`. Raises SourceError."""
        with self._locks.setdefault(key, threading.Lock()):
            now, last = self.now(), self.record.fetches.last(key)
            # A whole day after, since the as-of date ends at another time in each market.
            if last and (timedelta(0) <= now - last < keep or (as_of and (last.date() - as_of).days > 1)):
                return
            try:
                with readable(service):
                    work()
                self.record.fetches.note(key, now)
            except (InputError, StoreError) as error:
                raise SourceError(f"The reply of {service.name} was not used. {error}") from error

    def read(self, download: Download, kind: str, symbol: str | None = None) -> Load:
        """As a file of that kind would be. Raises ValueError if it is not one."""
        # Imported late: a question on held data needs none of it.
        from tieout.importers.filings import read_facts
        from tieout.importers.kinds import READERS
        from tieout.importers.opening import open_content
        from tieout.importers.report import Options
        from tieout.importers.source import Source

        held = self.record.market()
        try:
            opened = open_content(download.content)
            if isinstance(opened, dict) != (kind == "facts"):
                raise ValueError(f"not {kind}")
            if isinstance(opened, dict):
                return read_facts(opened, download.origin, symbol, held)[0]
            return READERS[kind](Source(Path(), download.origin, opened, Options(kind, symbol), held))
        except InputError as error:  # its advice is about a user's file
            raise ValueError(str(error)) from error

    def take(self, download: Download | None, kind: str, symbol: str | None = None) -> None:
        if download:
            self.keep(self.read(download, kind, symbol))

    def keep(self, load: Load | None) -> None:
        """Its histories are joined to those held. A name that is held stays, and a listing's becomes an alias."""
        if load is None:
            return
        try:
            self._write(load)
        except StaleError:
            self._write(load)

    def _write(self, load: Load) -> None:
        from tieout.market.splice import splice, splice_series

        held = self.record.market()
        named = {
            symbol for symbol, each in held.instruments([one.symbol for one in load.instruments]).items() if each.name
        }
        instruments = [
            replace(each, name="", aliases=(each.name, *each.aliases)) if each.symbol in named else each
            for each in load.instruments
            if not (each.symbol in named and each.name and load.boards)
        ]
        bars = [splice(held.bars([new.symbol]).get(new.symbol), new, held.actions(new.symbol)) for new in load.bars]
        series = [splice_series(held.series(new.symbol), new) for new in load.series]
        self.record.write(replace(load, instruments=instruments, bars=bars, series=series, based_on=held.revision))


@contextmanager
def reported(into: Refreshed, key: str) -> Iterator[None]:
    """A source that fails does not stop the others, or an answer from what is held."""
    try:
        yield
    except NotSetUpError as error:
        into.notes.append(str(error))
    except SourceError as error:
        into.problems[key] = str(error)
