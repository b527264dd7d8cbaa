"""The knowledge graph's types: what articles claim, the facts that those add up to, and what a graph store does."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal, Protocol

from tieout.values.data import Article

ALWAYS = date(1900, 1, 1)
"""When a seed became known."""
SEEDS = "The seed catalog"
"""The title under which a store holds the seeds. A reader is given one of `SEED_TITLES`."""
SEED_TITLES = {"event": "tieout's list of FOMC dates", "theme": "tieout's list of companies by theme"}

EntityKind = Literal["company", "person", "indicator", "commodity", "currency", "index", "theme", "event", "other"]
FactKind = Literal[
    "result", "guidance", "estimate", "move", "rating", "policy", "reading", "relation", "theme", "event"
]
Template = str
"""A name in `graph/data/templates.cypher`."""


@dataclass(frozen=True, slots=True)
class Entity:
    """One thing, whatever it is called."""

    id: str
    """An instrument's symbol, or its kind and its name: `theme:quantum computing`."""
    kind: EntityKind
    name: str


@dataclass(frozen=True, slots=True)
class Claim:
    """What one sentence says, in its own words. Names are linked and amounts are read when a graph is built."""

    kind: FactKind
    subject: str
    """As the article has it; or `$` and a symbol."""
    item: str
    """A line of the results, an indicator, or how two are related."""
    sentence: str
    object: str = ""
    period: str = ""
    amount: str = ""


@dataclass(frozen=True, slots=True)
class Amount:
    value: float
    unit: str
    """A currency's code, `%` for a fraction, or empty for a count."""
    high: float | None = None
    """The upper end of a range."""
    step: float = 0
    """What its last digit is worth, and so how far it may have been rounded."""


@dataclass(frozen=True, slots=True)
class Citation:
    """Where a fact stands: an article's sentence, a filing or a file."""

    title: str
    url: str
    day: date
    sentence: str = ""
    """Empty where the fact comes from the record's own data."""
    amount: str = ""
    """As this source gives it."""
    period: str = ""


@dataclass(slots=True)
class Fact:
    """A state or a relation. It is never changed: a later source only adds a citation."""

    kind: FactKind
    subject: Entity
    item: str
    known: date
    """The day that it became known."""
    citations: list[Citation]
    """The earliest first."""
    object: Entity | None = None
    amount: Amount | None = None
    day: date | None = None
    """Of an event or a move, or the last of the period of a filed figure or a reading."""
    is_disputed: bool = False
    """Another fact in the same reply gives another figure for the same thing."""
    withdrawn: date | None = None
    """From this day an event's date no longer held. No template gives it, as that would be to look ahead."""

    @property
    def period(self) -> str:
        said = [each.period for each in self.citations if each.period]
        return max(said, key=said.count, default="")

    @property
    def best(self) -> Citation:
        """The source that gives the figure most exactly."""
        return max(self.citations, key=lambda each: sum(map(str.isdigit, each.amount)))

    @property
    def statement(self) -> str:
        """The fact in a few words, less its subject."""
        period = f" ({self.period})" if self.period else ""
        kind = f" {self.kind}" if self.kind in ("guidance", "estimate") else ""
        parts = [
            f"{self.item}{kind}",
            self.object.name if self.object and self.kind != "event" else "",
            self.best.amount,
        ]
        return " ".join(filter(None, parts)).replace("‑", "-") + period + " [sources differ]" * self.is_disputed

    @property
    def text(self) -> str:
        return f"{self.subject.name} {self.statement}"

    @property
    def is_dated(self) -> bool:
        return self.known > ALWAYS

    @property
    def line(self) -> str:
        """Compact, dated and cited by the number of its sources."""
        sources = f", {len(self.citations)} sources" if self.citations[1:] else ""
        return self.text + f" [{self.known}{sources}]" * self.is_dated

    @property
    def article(self) -> Article:
        """Its source, with the sentence as its text. A fact from the record's data has its statement."""
        best = self.best
        text = best.sentence or f"{self.text}."
        has_a_day = self.is_dated and self.kind != "event"  # nobody says when an event was announced
        return Article(best.title, text, best.url, day=best.day if has_a_day else None)


def within(facts: Iterable[Fact], characters: int) -> list[Fact]:
    """The first facts, as far as their lines fit."""
    kept = []
    for fact in facts:
        if (characters := characters - len(fact.line) - 1) < 0:
            break
        kept.append(fact)
    return kept


@dataclass(slots=True)
class Snapshot:
    """A whole graph."""

    stamp: str
    """Of all that it was made from."""
    entities: dict[str, Entity] = field(default_factory=dict)
    facts: list[Fact] = field(default_factory=list)
    vectors: dict[str, list[float]] = field(default_factory=dict)
    """By id, of the entities that can be found by meaning."""
    embedder: str = ""


@dataclass(frozen=True, slots=True)
class GraphBuilt:
    """What the graph holds after a build."""

    entities: int
    facts: int
    articles_read: int
    """By this build."""
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Generation:
    """The graph that a store holds now. Its nodes' keys all begin with `prefix`."""

    stamp: str
    prefix: str
    entities: int
    facts: int
    embedder: str


class GraphStore(Protocol):
    """Threads and processes may share one. A reader sees the whole of one snapshot."""

    def generation(self) -> Generation | None:
        """None before the first build. Also makes what other processes have built visible."""

    def replace(self, snapshot: Snapshot) -> None: ...

    def rows(self, cypher: str, parameters: Mapping[str, Any]) -> list[Sequence[Any]]:
        """Read only."""

    def close(self) -> None: ...


class ClaimStore(Protocol):
    def unread(self, extractor: str) -> tuple[int, Iterable[tuple[str, Article]]]:
        """How many dated articles an extractor has yet to read, and those with their ids, the newest first."""

    def add(self, extractor: str, claims: Mapping[str, Sequence[Claim]]) -> None:
        """By article id. The articles count as read, even those with no claim."""

    def stamp(self) -> str:
        """Changes when claims are added."""

    def all(self) -> Iterable[tuple[str, Claim, Article]]:
        """The earliest first, each with its extractor, and its article less the text."""


class FactSource(Protocol):
    def facts(
        self, template: Template, of: str, as_of: date, first: date | None, last: date, to: str = ""
    ) -> list[Fact]:
        """`of` and `to` are symbols or names. Raises GraphError, or NoDataError for no graph or no such entity."""
