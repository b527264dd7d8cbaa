"""A run that a server has accepted, as data that any process can carry out."""

from dataclasses import dataclass
from datetime import date, datetime

from tieout.values.runs import Event, Json

INGEST_PARTS = ("news", "series", "prices", "calendars", "filings", "snapshots")
"""What `ingest` fetches, and so what a worker can be asked to."""


@dataclass(frozen=True, slots=True)
class Order:
    id: str
    """Of the run."""
    user: str
    session_id: str
    question: str
    """Empty if it has a plan."""
    as_of: date
    asked_at: datetime
    chart: bool = False
    plan: Json | None = None

    @property
    def first(self) -> Event:
        return Event("SYSTEM", self.id, 1, {"step": "start", "session_id": self.session_id, "question": self.question})


@dataclass(frozen=True, slots=True)
class Lease:
    """The sole right to carry an order on. It passes to a later attempt if it is not renewed."""

    order: Order
    attempt: int
    """Counts from 1."""
    said: tuple[Event, ...]
    """What clients may have been sent already."""
    is_cancelled: bool
