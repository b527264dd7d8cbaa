"""What a field is. Each is declared once; tools, the planner's words and the reference page derive from it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, get_args

from tieout.market import stats
from tieout.market.histories import level_track
from tieout.market.stats import Stat, Test
from tieout.market.sweeps import Sweep
from tieout.market.tracks import Track
from tieout.market.view import View
from tieout.values.errors import NoDataError
from tieout.values.figures import Figure, Note, Series
from tieout.values.instruments import Instrument
from tieout.values.periods import Period
from tieout.values.units import Unit, money

Timing = Literal["day", "window", "fiscal", "undated"]
TRACK_STATS: tuple[Stat, ...] = tuple(stat for stat in get_args(Stat) if stat != "percentile")
UNDATED = Note("This rests on undated reference data, which may have changed.")


@dataclass(frozen=True, slots=True)
class Query:
    """One field of one instrument, as a plan asks for it."""

    view: View
    instrument: Instrument
    period: Period
    stat: Stat = "last"
    against: Instrument | None = None
    rate: float = 0.0
    """The risk-free rate."""
    test: Test | None = None
    """What a value must pass to be counted."""
    in_screen: bool = False
    """The instrument is one of a set that the plan found, and did not name."""

    def measure(self, track: Track) -> Figure | Series:
        return stats.measure(track, self.period, self.view.as_of, self.stat, self.test)

    def close(self) -> Figure:
        """The close that a ratio to the price uses: for a period, that of its last day."""
        close = stats.last(level_track(self.view, self.instrument), self.period, self.view.as_of)
        if close.number <= 0:
            raise NoDataError(f"The close of {self.instrument.symbol} {close.when} is not above zero.")
        if not self.period.is_point:
            close.notes += (Note(f"This is for the period's last day, at the close {close.when}; it is no average."),)
        return close


Compute = Callable[[Query], Figure | Series]


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    label: str
    meaning: str
    unit: Unit | Callable[[Instrument], Unit]
    timing: Timing
    """`day`: it has a value on each day. `window`: it needs a period. `fiscal`: it comes from filings."""
    compute: Compute
    words: Mapping[str, str] = field(default_factory=dict)
    """By language, the phrases that name it, separated by commas."""
    stats: tuple[Stat, ...] = ("last",)
    """The first is the default."""
    paired: bool = False
    """It relates the instrument to another one, `against`."""
    priced: bool = True
    """It reads daily bars, so a live source may have to be asked first."""
    lower_is_better: bool = False
    balance: bool = False
    """It is filed as of a day, so its latest value is the last quarter's and not the last year's."""
    common: bool = True
    """A model is always told of it, and not only when a question names it."""
    sweep: Sweep | None = None
    """A quicker way to the same values, for a screen."""

    def unit_for(self, instrument: Instrument | None) -> Unit:
        if isinstance(self.unit, Unit):
            return self.unit
        return self.unit(instrument or Instrument(""))


def en(words: str) -> dict[str, str]:
    return {"en": words}


def words(en: str, ko: str, zh: str) -> dict[str, str]:
    return {"en": en, "ko": ko, "zh": zh}


def currency_of(instrument: Instrument) -> Unit:
    return money(instrument.currency)
