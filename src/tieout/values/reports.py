"""An answer as a page shows it: with everything that a reader can open."""

from datetime import date, datetime
from typing import Any, Literal

from pydantic import BaseModel

from tieout.languages import Language
from tieout.values.answers import Answer


class Cited(BaseModel, frozen=True, defer_build=True):
    """One of an answer's numbered sources."""

    number: int
    title: str
    url: str
    """Empty unless it is a web address."""
    publisher: str = ""
    date: str | None
    passages: list[str] = []
    """What the answer took from an article, in the article's own words."""
    figures: list[str] = []
    """The ids of the figures that read its rows."""


class Node(BaseModel, frozen=True, defer_build=True):
    """A call of a plan."""

    id: str
    tool: str
    label: str
    text: str = ""
    """Its value as the answer prints it; empty if it has none."""
    uses: list[str] = []
    is_result: bool = False


class Input(BaseModel, frozen=True, defer_build=True):
    """Something in a plan that a reader may change."""

    id: str
    kind: Literal["money", "percent", "number", "date", "instrument"]
    label: str
    value: str
    """As it is typed: 2000, 4.5 for 4.5%, 2020-03-02, or AAPL."""
    unit: str = ""
    """A currency's code, or what a number counts."""
    calls: list[str]
    """The calls that change with it."""
    text: str = ""
    """As an answer would print it: an instrument's name, or "Q2 2024" for a date that stands for its quarter."""


class Diagram(BaseModel, frozen=True, defer_build=True):
    plan: dict[str, Any]
    """In the JSON format."""
    text: str
    """In the text format."""
    nodes: list[Node]
    """Each comes after those that it uses."""
    inputs: list[Input]


class Named(BaseModel, frozen=True, defer_build=True):
    id: str
    kind: str
    name: str


class UsedFact(BaseModel, frozen=True, defer_build=True):
    """A fact of the knowledge graph."""

    kind: str
    subject: Named
    item: str
    """What is stated of the subject, or how it is related to the object."""
    object: Named | None = None
    statement: str
    known: date | None
    sentence: str = ""
    """The article's own words. Empty where the fact comes from the record's data."""
    title: str
    url: str


class Choice(BaseModel, frozen=True, defer_build=True):
    """A question to offer: a reply to a question back, or something to try."""

    label: str
    question: str
    """What to ask when it is chosen."""


class Report(BaseModel, frozen=True, defer_build=True):
    question: str
    """Empty for a plan that was run by itself."""
    asked_at: datetime
    seconds: float
    language: Language
    answer: Answer
    linked: str
    """The answer's Markdown, less its list of sources, in which each figure is a link to `#figure-ID` and each
    citation's number a link to `#source-NUMBER`."""
    cited: list[Cited] = []
    choices: list[Choice] = []
    diagram: Diagram | None = None
    facts: list[UsedFact] = []
    steps: list[dict[str, Any]] = []
    """The data of the run's SYSTEM events, less the last."""
