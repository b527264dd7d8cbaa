"""What a field is. Each is declared once; tools, the planner's words and the reference page derive from it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, get_args

from tieout.market.stats import Comparison, Stat
from tieout.market.view import View
from tieout.values.figures import Figure, Series
from tieout.values.instruments import Instrument
from tieout.values.periods import Period
from tieout.values.units import Unit

Timing = Literal["day", "window", "fiscal", "undated"]
TRACK_STATS: tuple[Stat, ...] = get_args(Stat)


@dataclass(frozen=True, slots=True)
class Query:
    """One field of one instrument, as a plan asks for it."""

    view: View
    instrument: Instrument
    period: Period
    stat: Stat = "last"
    against: Instrument | None = None
    amount: float | None = None
    """A risk-free rate, or the threshold of a count."""
    comparison: Comparison | None = None


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    label: str
    meaning: str
    unit: Unit | Callable[[Instrument], Unit]
    timing: Timing
    """`day`: it has a value on each day. `window`: it needs a period. `fiscal`: it comes from filings."""
    compute: Callable[[Query], Figure | Series]
    words: Mapping[str, str] = field(default_factory=dict)
    """By language, the phrases that name it, separated by commas."""
    stats: tuple[Stat, ...] = ("last",)
    """The first is the default."""
    paired: bool = False
    """It relates the instrument to another one, `against`."""
    priced: bool = True
    """It reads daily bars, so a live source may have to be asked first."""
    lower_is_better: bool = False

    def unit_for(self, instrument: Instrument | None) -> Unit:
        if isinstance(self.unit, Unit):
            return self.unit
        return self.unit(instrument or Instrument(""))


def en(words: str) -> dict[str, str]:
    return {"en": words}
