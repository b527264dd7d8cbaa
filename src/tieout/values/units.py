"""What a value measures."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["money", "fraction", "number", "date", "text", "instruments"]
NUMERIC = ("money", "fraction", "number")
"""The kinds that arithmetic and charts can use."""


@dataclass(frozen=True, slots=True)
class Unit:
    kind: Kind
    currency: str | None = None
    """An ISO code, for money. None only while a plan is checked and the currency depends on the data."""
    counts: str | None = None
    """What a number counts ("shares", "jobs"), or "points" for a fraction that is a difference of two rates."""

    def __str__(self) -> str:
        return self.currency or self.counts or self.kind


FRACTION = Unit("fraction")
POINTS = Unit("fraction", counts="points")
NUMBER = Unit("number")
SHARES = Unit("number", counts="shares")
DATE = Unit("date")
TEXT = Unit("text")
INSTRUMENTS = Unit("instruments")


def money(currency: str | None) -> Unit:
    return Unit("money", currency)
