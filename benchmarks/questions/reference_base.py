"""What every part of the reference shares: the desk's files, the as-of date and a short notation for time.

A day is "today", an ISO date, or a distance back from the as-of date: "1d", "2w", "6m", "3y".
A period is one of those distances, "ytd", a named span ("2024", "2024H1", "2024Q2", "2024-03"), or "A..B",
where each end is a day or a named span and B may be left out.
"""

import re
from functools import cache
from pathlib import Path

import pandas as pd

DAY = pd.Timedelta(days=1)
DISTANCE_UNITS = {"d": "days", "w": "weeks", "m": "months", "y": "years"}
LONGEST_CLOSURE = pd.Timedelta(days=7)
CODE_COLUMNS = {"基金代码": str, "股票代码": str}


@cache
def read_table(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, dtype=CODE_COLUMNS, encoding="utf-8-sig")


def by_date(table: pd.DataFrame) -> pd.DataFrame:
    """Index a table by its first column, which holds the date in every layout of the desk."""
    return table.iloc[:, 1:].set_axis(pd.to_datetime(table.iloc[:, 0])).sort_index()


def named_span(text: str) -> tuple[pd.Timestamp, pd.Timestamp] | None:
    """The day before a named span and its last day, or None if the text names no span."""
    if half := re.fullmatch(r"(\d{4})H([12])", text):
        last = pd.Period(f"{half[1]}Q{2 * int(half[2])}")
        first = last - 1
    elif re.fullmatch(r"\d{4}(Q[1-4]|-\d\d)?", text):
        first = last = pd.Period(text)
    else:
        return None
    return first.start_time - DAY, last.end_time.normalize()


class DeskView:
    """A desk as seen on one date. It keeps the working and the instruments of the one question it serves."""

    def __init__(self, folder: Path, as_of: str) -> None:
        self.folder = folder
        self.as_of = pd.Timestamp(as_of)
        self.working: list[str] = []
        self.instruments: list[str] = []
        self.screened = False

    def table(self, name: str) -> pd.DataFrame:
        return read_table(self.folder / name)

    def note(self, symbol: str, text: str, value: float) -> float:
        self.working.append(f"{symbol} {text} = {value:.10g}")
        if symbol not in self.instruments:
            self.instruments.append(symbol)
        return float(value)

    def day(self, text: str) -> pd.Timestamp:
        if text == "today":
            return self.as_of
        if distance := re.fullmatch(r"(\d+)([dwmy])", text):
            return self.as_of - pd.DateOffset(**{DISTANCE_UNITS[distance[2]]: int(distance[1])})
        day = pd.Timestamp(text)
        if day > self.as_of:
            raise ValueError(f"{text} is after the as-of date")
        return day

    def period(self, text: str) -> tuple[pd.Timestamp, pd.Timestamp]:
        """The day whose close starts the period, and its last day."""
        if text == "ytd":
            text = f"{self.as_of.year}.."
        if ".." not in text:
            text = f"{text}..{text if named_span(text) else ''}"
        first, last = text.split("..")
        start = span[0] if (span := named_span(first)) else self.day(first)
        end = span[1] if (span := named_span(last)) else self.day(last or "today")
        if end > self.as_of:
            raise ValueError(f"{text} ends after the as-of date")
        return start, end

    def last_date(self, series: pd.Series, day: pd.Timestamp) -> pd.Timestamp:
        """The last date on or before a day. Stale data fails the build: such a question has no single answer."""
        found = series.loc[:day].index
        if found.empty or day - found[-1] > LONGEST_CLOSURE:
            raise LookupError(f"no value near {day:%F}")
        return found[-1]

    def with_start(self, series: pd.Series, period: str) -> pd.Series:
        """A period's values, led by the one that it starts from."""
        start, end = self.period(period)
        return series.loc[self.last_date(series, start) : self.last_date(series, end)]

    def inside(self, series: pd.Series, period: str) -> pd.Series:
        start, end = self.period(period)
        return series.loc[start + DAY : self.last_date(series, end)]
