"""A field that is being asked for, while the words around it are still changing it."""

from dataclasses import dataclass
from typing import Any

from tieout.market.fields import FIELDS
from tieout.planner.request import Ask
from tieout.planner.requests.reading import Reading
from tieout.planner.spans.text import Span

GRAIN_RETURNS = {
    "grain_day": "daily_return",
    "grain_week": "weekly_return",
    "grain_month": "monthly_return",
    "grain_quarter": "quarterly_return",
    "grain_year": "yearly_return",
}
PLAIN_RETURNS = ("total_return", "price_return")
RETURNS = (*PLAIN_RETURNS, "annualised_return", "annualised_price_return")
RISKS = ("volatility", "beta", "correlation", "sharpe", "max_drawdown")
EXTREMES = ("high", "low")
FROM_EXTREMES = ("from_high", "from_low")
SUPERLATIVES = ("max", "min", "best", "worst")
MOVES = ("up", "down", "change", "growth", "gain")


@dataclass(eq=False)
class Draft:
    ask: Ask
    span: Span | None = None
    """None for one that is carried over from the earlier question, or assumed."""

    @property
    def field(self) -> str:
        return self.ask.field

    @property
    def filed(self) -> bool:
        return is_filed(self.ask)

    @property
    def place(self) -> int:
        return self.span.first if self.span else 0

    def set(self, **changes: Any) -> None:
        self.ask = self.ask.model_copy(update=changes)

    def changed(self, span: Span | None, **changes: Any) -> "Draft":
        return Draft(self.ask.model_copy(update=changes), span)

    def wording(self, reading: Reading) -> str:
        return reading.said(self.span) if self.span else ""


def is_filed(ask: Ask) -> bool:
    return FIELDS[ask.field].timing == "fiscal"


def having(drafts: list[Draft], *fields: str) -> list[Draft]:
    return [draft for draft in drafts if draft.field in fields]


def drop(drafts: list[Draft], unwanted: list[Draft]) -> None:
    drafts[:] = [draft for draft in drafts if draft not in unwanted]


def nearest(reading: Reading, cue: Span, drafts: list[Draft]) -> Draft | None:
    """A modifier usually stands before its field, so one that follows is nearer than one as far before."""

    def distance(draft: Draft) -> float:
        if draft.span is None:
            return float("inf")
        words = reading.distance(cue, draft.span)
        if draft.span.first >= cue.first:
            return words
        return words + (3.5 if reading.joined(cue, draft.span) else 0.5)

    return min(drafts, key=distance, default=None)


def target(reading: Reading, cue: Span, drafts: list[Draft], draft: Draft, *, taken: bool = False) -> Draft:
    """The draft for a cue to change. In "revenue and growth", or if it is `taken`, that is a copy of `draft`."""
    cue.used = True
    if taken or (draft.span and draft.span.first < cue.first and reading.joined(draft.span, cue)):
        drafts.append(draft := Draft(draft.ask, cue))
    return draft
