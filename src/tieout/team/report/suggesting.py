"""Questions to try. Each has been planned, and unless its data can be fetched, answered from what is held."""

from collections.abc import Iterator
from datetime import date, timedelta
from decimal import Decimal
from itertools import islice

import numpy as np

from tieout.languages import about, wording
from tieout.market.catalog import catalog
from tieout.market.histories import level_track
from tieout.market.names import search_phrases
from tieout.team.language import translator
from tieout.team.report.trying import Trial, symbols_of
from tieout.values.errors import NoDataError
from tieout.values.formats import SIGNS
from tieout.values.local_formats import money_in, show_in
from tieout.values.periods import name_of
from tieout.values.reports import Choice
from tieout.values.units import DATE

_SPARE = ("risk", "chart")
"""For a desk that has too little for the other kinds."""
_OF_A_PORTFOLIO = ("portfolio", "allocation", "benchmark")
_ENOUGH = 6
_SERIES = ("UNRATE", "DGS10", "FEDFUNDS", "CPIAUCSL")
_OF_THE_SAMPLE = ("USQUNEMP",)
_MOST_TRIED = 4
_MOST_LOOKED_AT = 40
_FEWEST_SCREENED = 5
_YEARS_HELD = 5
_OF_TODAY = ("figure", "what_if")
_FRESH = timedelta(days=4)
_SUMS = {"KRW": 1_000_000, "JPY": 100_000, "CNY": 10_000}
# Before this day, some of the well-known names had no prices five years old, or no filings.
_WELL_KNOWN_SINCE = date(2024, 1, 1)

_Days = tuple[date, date, int]
"""A day to buy on, the last day, and the last whole year or else 0."""


def suggested(trial: Trial) -> list[Choice]:
    desk, found = _Desk(trial), list[Choice]()
    for kind, (label, *questions) in wording(trial.language, "suggestions").items():
        if (kind not in _SPARE or len(found) < _ENOUGH) and (question := next(desk.answered(kind, questions), "")):
            found.append(Choice(label=label, question=question))
    return found


class _Desk:
    def __init__(self, trial: Trial) -> None:
        self._trial, self._view, self._reader = trial, trial.view(), trial.directory.reader
        self._can_fetch = trial.planner.is_live and trial.as_of >= _WELL_KNOWN_SINCE
        self._days: dict[str, _Days | None] = {}
        priced = self._reader.priced_symbols()
        known = [each for each in about(trial.language).well_known if each in priced or self._can_fetch]
        others = sorted(priced, key=lambda symbol: (symbol not in catalog(), symbol))
        self._priced = self._dated([*known, *others])
        # What the user brought, and no service may know, leads on a desk that can fetch the rest.
        self._own = self._dated([each for each in others if each not in catalog()]) if self._can_fetch else []

    def answered(self, kind: str, wordings: list[str]) -> Iterator[str]:
        if kind in _OF_A_PORTFOLIO:
            yield from filter(self._is_computed, wordings if self._view.transactions() else ())
            return
        for symbols in self._subjects(kind):
            slots, names = self._slots(symbols), [self._trial.names(each) for each in symbols]
            is_stale = self._trial.as_of - self._span(symbols)[1] > _FRESH and kind in _OF_TODAY
            fitting = [each for each in wordings if slots["year"] or "{year}" not in each]
            fitting = [each for each in fitting if "{day}" in each or not is_stale]
            # A series' code tells a newcomer nothing, so it is offered only where there is nothing else.
            ways = (0,) if kind == "macro" and self._priced else (0, -1)
            questions = (
                each.format(name=names[0][way], other=names[-1][way], **slots) for way in ways for each in fitting
            )
            for question in dict.fromkeys(questions):
                if self._is_answered(kind, question, [] if kind == "screen" else symbols):
                    yield question

    def _is_answered(self, kind: str, question: str, symbols: list[str]) -> bool:
        if not (proposal := self._trial.planned(question)) or symbols_of(proposal) != symbols:
            return False
        return kind == "news" or (kind != "screen" and self._is_fetched(symbols)) or self._trial.is_answered(proposal)

    def _is_computed(self, question: str) -> bool:
        """A portfolio's files nearly always lack something, so an answer with a gap is still worth offering."""
        plan = (proposal := self._trial.planned(question)) and proposal.plan
        return bool(plan and {*plan.results} <= self._trial.computed(plan).values.keys())

    def _is_fetched(self, symbols: list[str]) -> bool:
        return self._can_fetch and {*symbols} <= {*about(self._trial.language).well_known, *_SERIES}

    def _subjects(self, kind: str) -> list[list[str]]:
        priced, held = self._priced, self._reader.series_symbols()
        if kind == "macro":
            known = [each for each in _SERIES if each in held or self._can_fetch]
            known += [each for each in _OF_THE_SAMPLE if each in held]
            return [[each] for each in self._dated([*known, *sorted(held)])]
        if kind == "compare":
            return [priced[first : first + 2] for first in range(len(priced) - 1)]
        if kind == "screen":
            return [priced[-1:]] if priced and len(self._reader.priced_symbols()) >= _FEWEST_SCREENED else []
        if kind == "chart" and not priced:
            return self._subjects("macro")
        if kind == "fundamentals":
            priced = [each for each in priced if self._is_fetched([each]) or self._has_statements(each)]
        if kind == "news" and (self._trial.backdated or not self._can_fetch):
            priced = list(islice(filter(self._is_in_the_news, priced), 1))
        # Each kind starts from another name, where there are several.
        turn = {"what_if": 1, "fundamentals": 1}.get(kind, 0)
        own = self._own[:1] if kind == "figure" else []
        return [[each] for each in (*own, *priced[turn:], *priced[:turn])]

    def _has_statements(self, symbol: str) -> bool:
        view, instrument = self._view, self._trial.directory[symbol]
        return bool(view.has_filings(instrument) or view.statements(instrument) or view.readings(instrument, "revenue"))

    def _is_in_the_news(self, symbol: str) -> bool:
        """Of the last days that have any. To list its headlines would be to read every article."""
        latest = self._view.articles([], None, self._trial.as_of, 1)
        if not (day := latest[0].day if latest else None):
            return False
        return bool(self._view.articles([search_phrases(self._trial.directory[symbol])], day - _FRESH * 2, day, 1))

    def _dated(self, symbols: list[str]) -> list[str]:
        """The first few that have data by the as-of date."""
        looked_at = list(dict.fromkeys(symbols))[:_MOST_LOOKED_AT]
        return list(islice(filter(self._days_of, looked_at), _MOST_TRIED))

    def _days_of(self, symbol: str) -> _Days | None:
        if symbol not in self._days:
            as_of = self._trial.as_of
            start = date(as_of.year - _YEARS_HELD, 1, 15)
            weekday = start + timedelta(days=(2 - start.weekday()) % 7)
            self._days[symbol] = (weekday, as_of, as_of.year - 1) if self._is_fetched([symbol]) else self._held(symbol)
        return self._days[symbol]

    def _held(self, symbol: str) -> _Days | None:
        try:
            days = level_track(self._view, self._trial.directory[symbol]).days
        except NoDataError:
            return None
        if not len(days):
            return None
        first, last = days[0].item(), days[-1].item()
        start = days[days.searchsorted(np.datetime64(date(last.year - _YEARS_HELD, 1, 1)))].item()
        year = last.year - ((last.month, last.day) < (12, 31))
        return start, last, year if first.year < year else 0

    def _span(self, symbols: list[str]) -> _Days:
        """What all of them cover."""
        days = [own for each in symbols if (own := self._days_of(each))]
        return max(each[0] for each in days), min(each[1] for each in days), min(each[2] for each in days)

    def _slots(self, symbols: list[str]) -> dict[str, object]:
        language, (start, last, year) = self._trial.language, self._span(symbols)
        instrument = self._trial.directory[symbols[0]]
        currency, is_quarterly = (
            instrument.home_currency,
            instrument.series and instrument.series.frequency == "quarterly",
        )
        size = _SUMS.get(currency, 1000)
        amount = f"{SIGNS[currency]}{size:,}" if currency in SIGNS else f"{size:,} {currency}"
        return {
            "start": show_in(language, start, DATE),
            "day": show_in(language, last, DATE),
            "month": translator(language).label(name_of(last, "quarter" if is_quarterly else "month")),
            "year": year,
            "sum": amount if language == "en" else money_in(language, Decimal(size), currency, f"{size:,}"),
        }
