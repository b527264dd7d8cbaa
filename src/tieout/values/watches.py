"""Saved questions, and the briefings that say what became of them."""

from datetime import date, datetime
from typing import Literal

from pydantic import BaseModel

from tieout.languages import Language

Every = Literal[
    "day", "week", "month", "quarter", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"
]  # fmt: skip
Side = Literal["above", "below"]


class Watch(BaseModel, frozen=True, use_attribute_docstrings=True):
    """A question, a condition, or a question to ask when a condition is met."""

    id: str
    question: str = ""
    when: str = ""
    """The condition, in the user's words. It is read afresh at each check, so "this week" moves on."""
    every: Every | None = None
    """It is reported at most once in each."""
    side: Side | None = None
    """For "hits $200": where the level lay when the watch was saved."""
    reading: str = ""
    """How the condition was read, and where its figure stood then."""
    made_at: datetime
    reported_on: date | None = None
    problem: str = ""
    """Why its last check failed, if it did."""

    @property
    def title(self) -> str:
        return f"{self.question} ({self.when})" if self.question and self.when else self.question or self.when


class Told(BaseModel, frozen=True):
    """What the user has been told of a watch, so that nothing is told twice."""

    met: list[str] = []
    figures: dict[str, str] | None = None
    """The last answer's figures as it printed them. None before the first."""
    articles: list[str] = []
    trouble: str = ""


class Change(BaseModel, frozen=True, use_attribute_docstrings=True):
    label: str
    text: str
    was: str | None = None
    """What the last briefing said, where it had the same figure."""


class Item(BaseModel, frozen=True, use_attribute_docstrings=True):
    """One watch's part of a briefing."""

    watch_id: str
    title: str
    language: Language
    kind: Literal["met", "first", "changed", "problem"]
    changes: list[Change] = []
    articles: list[str] = []
    """The titles of those that are new."""
    markdown: str
    """The whole answer."""
    session_id: str | None = None
    """The session that holds the answer, where its figures open."""
    is_partial: bool = False
    """The answer warns of missing or stale data, which `changes` alone do not show."""


class Briefing(BaseModel, frozen=True):
    id: str
    made_at: datetime
    as_of: date
    items: list[Item]
    is_read: bool = False


class Briefed(BaseModel, frozen=True, use_attribute_docstrings=True):
    """What came of checking one user's watches."""

    checked: int
    briefing: Briefing | None = None
    """None if nothing has changed."""
    failures: list[str] = []
    """Notices that could not be sent. They are tried again next time."""
