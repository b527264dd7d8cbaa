"""Dates that are still to come. They are kept apart from the market data, so no figure can rest on one."""

from dataclasses import dataclass
from datetime import date

FOMC = "$FOMC"
"""The subject of the Federal Reserve's calendar. Any other subject is a stock's symbol."""


@dataclass(frozen=True, slots=True, order=True)
class Coming:
    day: date
    last: date
    """Later than `day` where the source gives only a range."""
    is_estimate: bool = False


@dataclass(frozen=True, slots=True)
class Calendar:
    """All that a source listed for one subject on one day. It holds until the next one."""

    subject: str
    seen: date
    coming: tuple[Coming, ...]
    title: str
    url: str
