"""A chart as data: all that is needed to draw it, and nothing about how."""

from datetime import date
from typing import Literal

from pydantic import BaseModel

ChartKind = Literal["price", "rebased", "drawdown", "bars", "series", "code"]


class Line(BaseModel, frozen=True):
    label: str
    symbol: str
    """Stands in for the label where no installed font can draw it."""
    days: list[date]
    values: list[float]


class Bar(BaseModel, frozen=True):
    label: str
    symbol: str
    value: float


class ChartSpec(BaseModel, frozen=True):
    """`bars` charts have bars, and the rest have lines. Rebased lines start at 100; drawdowns are zero or less."""

    kind: ChartKind
    title: str
    subtitle: str = ""
    unit: Literal["money", "fraction", "number"]
    currency: str | None = None
    axis: str
    """The value axis in words: "Close, USD"."""
    lines: list[Line] = []
    bars: list[Bar] = []
    source: str
    as_of: date
    code: str = ""
    """Of a `code` chart: what a model wrote to draw it. Its lines and bars are the data that the code was given."""
