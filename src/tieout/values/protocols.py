"""What the domain packages ask of stores and sources. `desk.py` hands them the real ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, Protocol

from tieout.values.data import (
    Action,
    Article,
    Bars,
    Board,
    Extent,
    FiledFact,
    FundProfile,
    FundSnapshot,
    Load,
    Observations,
    Quote,
    Reading,
    StatementLine,
)
from tieout.values.instruments import Instrument
from tieout.values.runs import Json, Lesson, Session, StoredRun
from tieout.values.transactions import Batch, Transaction


class MarketReader(Protocol):
    """The market data as it stood at one revision of the record. It is not cut at any date.

    Later writes never show through, so it may cache all that it reads. It is safe to share between threads.
    Where `symbols` is None, every symbol is meant; a symbol with nothing held is left out of the result.
    """

    @property
    def revision(self) -> int: ...

    @property
    def names_stamp(self) -> str:
        """Changes when, and only when, an instrument is added or changed; differs between records."""

    def instruments(self, symbols: Sequence[str] | None = None) -> dict[str, Instrument]:
        """What all the loads said of each, merged: a later value wins, and every name stays as an alias."""

    def priced_symbols(self) -> frozenset[str]:
        """Symbols with bars."""

    def series_symbols(self) -> frozenset[str]: ...

    def bars(self, symbols: Sequence[str], *, keep: bool = True) -> dict[str, Bars]:
        """Without `keep`, they do not stay in memory: for one pass over a whole market."""

    def series(self, symbol: str) -> Observations | None: ...

    def vintage(self, symbol: str, day: date) -> Observations | None:
        """The series as it stood on exactly that day."""

    def board(self, market: str, last: date, fetched_by: date) -> Board | None:
        """The latest of a trading day up to `last`, among those that had been fetched by then."""

    def statements(self, symbol: str) -> list[StatementLine]:
        """In the order in which they were seen."""

    def actions(self, symbol: str) -> list[Action]:
        """Oldest first, one for each kind and day."""

    def filers(self) -> frozenset[int]:
        """CIKs with company facts."""

    def listed_filers(self) -> frozenset[int]:
        """CIKs that an instrument has been given."""

    def facts(self, cik: int, tags: Sequence[str]) -> list[FiledFact]: ...

    def profiles(self, symbols: Sequence[str] | None = None) -> dict[str, FundProfile]:
        """Merged field by field, as instruments are."""

    def snapshots(self, symbols: Sequence[str] | None = None) -> dict[str, list[FundSnapshot]]:
        """Oldest first."""

    def readings(self, item: str, symbols: Sequence[str] | None = None) -> dict[str, list[Reading]]:
        """By their days, and then by when they were published. The undated come first."""

    def articles(
        self, terms: Sequence[Sequence[str]], *, first: date | None, last: date | None, undated: bool, limit: int
    ) -> list[Article]:
        """Articles of those days that hold one phrase from each group of `terms`.

        Case is ignored, and Latin phrases match whole words. Matches in the title come first, then the newest.
        """

    def articles_at(self, urls: Sequence[str]) -> list[Article]: ...

    def transactions(self) -> Sequence[Transaction]:
        """This user's alone, as `combined` gives them."""

    def batches(self) -> Sequence[Batch]:
        """The imports and typed entries that they come from, the oldest first."""


class MarketStore(Protocol):
    def market(self, revision: int | None = None) -> MarketReader:
        """A reader at this revision, or at the latest. An empty record is at revision 0."""

    def write(self, load: Load) -> int:
        """Add a load in one transaction, and return the revision. One that adds nothing new changes nothing."""


class Inventory(MarketReader, Protocol):
    """A reader that can also list all that it holds."""

    def extents(self) -> list[Extent]: ...

    def all_facts(self, cik: int) -> list[FiledFact]: ...

    def all_articles(self) -> list[Article]:
        """In the order of their days, the undated last."""


class ImportStore(MarketStore, Protocol):
    def imported(self, receipt: str) -> bool:
        """Whether a load with this receipt was written, even one that added nothing."""


class RunSaver(Protocol):
    def save(self, run: StoredRun) -> None:
        """Store a run with its messages, events and charts, and start its session if that is new."""


class RunStore(RunSaver, Protocol):
    def run(self, run_id: str) -> StoredRun | None: ...

    def history(self, session_id: str) -> list[StoredRun]:
        """A session's runs, oldest first, without their events."""

    def run_ids(self, session_id: str) -> list[str]:
        """Oldest first."""

    def sessions(self, search: str = "", limit: int | None = None, offset: int = 0) -> list[Session]:
        """The most recent first, of those that have each word of `search` in their title or in a message."""

    def title(self, session_id: str) -> str | None: ...

    def rename(self, session_id: str, title: str) -> bool:
        """False if there is no such session."""

    def delete(self, session_id: str) -> bool:
        """Remove a session and all its rows; False if there is none."""


class Memory(Protocol):
    """One user's part of a store that other processes can read, and that may forget or fail. No method raises."""

    def keep_work(self, run_id: str, work: Json) -> bool:
        """False if it could not."""

    def work(self, run_id: str) -> Json | None: ...

    def keep_turns(self, runs: Sequence[StoredRun]) -> None:
        """Of one session."""

    def turns(self, session_id: str, run_ids: Sequence[str]) -> list[StoredRun] | None:
        """None unless it has them all."""

    def forget(self, session_id: str, run_ids: Sequence[str]) -> None: ...


class LessonStore(Protocol):
    def add(self, lesson: Lesson) -> None: ...

    def all(self) -> list[Lesson]:
        """The oldest first."""

    def remove(self, id: str) -> None: ...


class SettingStore(Protocol):
    """One user's settings. A value is anything that JSON can hold."""

    def get(self, key: str) -> Any:
        """None if it is not set."""

    def set(self, key: str, value: Any) -> None:
        """None removes it."""


class OwnRecord(ImportStore, Protocol):
    """The record as one user has it: their runs and lessons, and the market data that they may see."""

    @property
    def runs(self) -> RunStore: ...

    @property
    def lessons(self) -> LessonStore: ...

    @property
    def settings(self) -> SettingStore: ...

    def market(self, revision: int | None = None) -> Inventory: ...


class FileStore(Protocol):
    def put(self, name: str, content: bytes) -> str:
        """Keep a file, and return where it can be opened."""

    def get(self, path: str) -> bytes | None:
        """None if it is gone."""

    def remove(self, path: str) -> None: ...


@dataclass(frozen=True, slots=True)
class Fetched:
    load: Load
    """The instrument, its finished bars, and its splits and dividends."""
    quote: Quote | None


class PriceSource(Protocol):
    """Both methods raise SourceError when the service cannot be used."""

    def history(self, symbol: str) -> Fetched | None:
        """The whole daily history; None if the service does not know the symbol."""

    def search(self, text: str) -> list[Instrument]:
        """The service's best matches, best first."""
