"""Keeps the calendars current: the watchlist's next earnings dates, and the FOMC's meetings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from tieout.pipelines.report import IngestReport, Progress, Step
from tieout.values.calendars import Calendar
from tieout.values.errors import SourceError
from tieout.values.formats import show_day

_RUNNING_OUT = timedelta(120)


@dataclass(frozen=True, slots=True)
class CalendarJob:
    stocks: Sequence[str]
    earnings: Callable[[str], Calendar | None]
    meetings: Callable[[], Calendar]
    last_meeting: date
    """Of those held already."""
    keep: Callable[[Calendar], int]
    today: date
    report: IngestReport
    progress: Progress

    def run(self) -> None:
        self.progress("Fetching the calendars")
        for symbol in self.stocks:
            try:
                found = self.earnings(symbol)
            except SourceError as error:
                self.report.steps.append(Step("calendars", symbol, failure=str(error)))
            else:
                self.report.steps.append(Step("calendars", symbol, self.keep(found) if found else 0))
        try:
            self.report.steps.append(Step("calendars", "FOMC", self.keep(self.meetings())))
        except SourceError as error:  # no failure, since meetings are set over a year ahead and seldom move
            advice = " Add later ones to graph.toml." * (self.last_meeting < self.today + _RUNNING_OUT)
            self.report.note(f"{error} The FOMC dates held end on {show_day(self.last_meeting)}.{advice}")
