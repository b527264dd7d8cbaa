"""Computed values. Each carries its unit, its formula and the rows behind it."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from datetime import date
from typing import Any, Literal

from tieout.values.data import Article, Days, Floats, Origin
from tieout.values.formats import Scalar
from tieout.values.graph import Fact
from tieout.values.units import Unit

Dataset = Literal["bars", "series", "actions", "facts", "funds", "readings", "names", "quote", "transactions"]


@dataclass(frozen=True, slots=True)
class Note:
    """An assumption or a warning that the answer must state."""

    text: str
    gap: bool = False
    """Part of what was asked is missing or stale, so the answer is only partial."""


@dataclass(frozen=True, slots=True)
class Rows:
    """The rows of the record that a figure read. `origin.digest` is the hash of what they came from."""

    dataset: Dataset
    symbol: str
    origin: Origin
    first: date | None = None
    last: date | None = None
    columns: tuple[str, ...] = ()
    cells: tuple[tuple[str, str], ...] = ()
    """Rows that are not a range of a history are copied here, as name and value."""


@dataclass(slots=True)
class Figure:
    value: Scalar
    unit: Unit
    formula: str
    """With its inputs written in."""
    day: date | None = None
    """The day that it is for: the close used, or the day of a high."""
    rows: tuple[Rows, ...] = ()
    notes: tuple[Note, ...] = ()
    when: str = ""
    """The period as it was found in the data, where that says more than the question did."""
    start: date | None = None
    """For a figure that spans two days, such as a drawdown's peak and trough: the earlier."""
    subject: str = ""
    is_fall: bool = False
    """It is the size of a fall, such as a drawdown, and so positive though the price went down."""
    name: str = ""
    """What it is called as one of a value's `parts`."""

    @property
    def number(self) -> float:
        if isinstance(self.value, date | str | tuple):
            raise TypeError(f"{self.value!r} is not a number")
        return float(self.value)

    @property
    def gaps(self) -> tuple[Note, ...]:
        return tuple(note for note in self.notes if note.gap)


class Deferred(Figure):
    """A figure with no gaps whose value is known. The rest of it is worked out when it is first read."""

    __slots__ = ("_work",)
    _work: Callable[[], Figure] | None

    @classmethod
    def of(cls, value: float, unit: Unit, work: Callable[[], Figure]) -> "Deferred":
        figure = cls.__new__(cls)
        figure.value, figure.unit, figure._work = value, unit, work
        return figure

    def __getattr__(self, name: str) -> Any:
        """Python calls this only for what has not been set."""
        if name == "_work":
            return None
        if name not in _WORKING or self._work is None:
            raise AttributeError(name)
        whole = self._work()
        for each in _WORKING:
            setattr(self, each, getattr(whole, each))
        self._work = None
        return getattr(self, name)

    @property
    def gaps(self) -> tuple[Note, ...]:
        return () if self._work else super().gaps


_WORKING = tuple(each.name for each in fields(Figure) if each.name not in ("value", "unit"))


@dataclass(slots=True)
class Series:
    """A field's history over a period, or the days of a schedule with their prices."""

    subject: str
    days: Days
    values: Floats
    unit: Unit
    formula: str
    rows: tuple[Rows, ...] = ()
    notes: tuple[Note, ...] = ()
    parts: dict[str, Figure] = field(default_factory=dict)
    """The figures that sum it up, such as a backtest's results."""


@dataclass(slots=True)
class Column:
    """One field over a set of instruments."""

    cells: dict[str, Figure]
    missing: dict[str, str] = field(default_factory=dict)
    """Why each of the others has no figure."""
    named: bool = False
    """The plan named each instrument, so one that is missing is a gap in the answer."""
    parts: dict[str, Figure] = field(default_factory=dict)
    """The rows that are no instruments, such as cash or a total. A key has small letters, so it is no symbol."""


@dataclass(slots=True)
class Headlines:
    subject: str
    articles: list[Article]
    terms: tuple[str, ...] = ()
    """The names and words that were searched for."""
    facts: tuple[Fact, ...] = ()
    """Where they come from the graph, the fact that each article states."""
    left_out: int = 0
    """How many more facts there was no room for."""


Value = Figure | Series | Column | Headlines


def parts_of(value: Value | None) -> dict[str, Figure]:
    return value.parts if isinstance(value, Series | Column) else {}
