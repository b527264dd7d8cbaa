"""Dividends, splits, report dates and sectors."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from itertools import pairwise

import numpy as np

from tieout.market import stats
from tieout.market.directory import title
from tieout.market.fields.base import UNDATED, Field, Query, currency_of, en
from tieout.market.histories import growth_track
from tieout.values.data import Action, Bars, Origin
from tieout.values.errors import NoDataError
from tieout.values.figures import Figure, Note, Rows, Series
from tieout.values.formats import exact, show, show_day
from tieout.values.periods import Period
from tieout.values.units import DATE, FRACTION, NUMBER, TEXT, money

_NOUNS = {"dividend": "dividends", "split": "splits", "earnings": "earnings dates"}
# An adjusted close moves against the close by more than rounding only on an ex-date.
_EX_DATE_STEP = 5e-4
_REPORT_LEEWAY = 7
"""Days by which a report may come later than the company's usual interval."""


def _first_day(query: Query) -> date | None:
    """Of the period; None for a single day or the whole history."""
    period, window = query.period, query.period.window(query.view.as_of)
    if period.is_point or not window.sessions:
        return window.first
    closes = growth_track(query.view, query.instrument)
    return closes.day(closes.first_row(period, window, closes.last_row(period, window)[0]))


def actions_in(query: Query, kind: str) -> list[Action]:
    """Those inside the period; for a single day, all up to it."""
    held = query.view.actions(query.instrument.symbol, kind)
    if not held:
        raise NoDataError(
            f"I have no {_NOUNS[kind]} on record for {title(query.instrument)}; that does not prove there were none."
        )
    window = query.period.window(query.view.as_of)
    first = _first_day(query) or date.min
    inside = [each for each in held if first <= each.day <= window.last]
    if not inside:
        when = query.period.describe(query.view.as_of)
        raise NoDataError(f"I have no {_NOUNS[kind]} on record for {title(query.instrument)} {when}.")
    return inside


def action_rows(actions: list[Action]) -> tuple[Rows, ...]:
    by_origin: dict[Origin, list[Action]] = {}
    for action in actions:
        by_origin.setdefault(action.origin, []).append(action)
    return tuple(
        Rows(
            "actions", some[0].symbol, origin, some[0].day, some[-1].day,
            cells=tuple((f"{each.kind} {each.day}", "" if each.value is None else exact(each.value)) for each in some),
        )
        for origin, some in by_origin.items()
    )  # fmt: skip


def implied_ex_dates(bars: Bars) -> list[date]:
    if not {"close", "adj_close"} <= bars.columns.keys():
        return []
    factor = bars.columns["adj_close"] / bars.columns["close"]
    return list(bars.days[1:][factor[1:] / factor[:-1] - 1 > _EX_DATE_STEP].tolist())


def _unlisted_ex_dates(query: Query, paid: list[Action]) -> tuple[Note, ...]:
    """A dividend file can end early. The adjusted closes show every ex-date, so they tell."""
    if not query.view.has_bars(query.instrument):
        return ()
    bars, window = query.view.bars(query.instrument), query.period.window(query.view.as_of)
    steps = implied_ex_dates(bars)
    since = _first_day(query) or paid[-1].day
    unlisted = [d for d in steps if since <= d <= window.last and all(abs((d - each.day).days) > 7 for each in paid)]
    if not unlisted:
        return ()
    return (Note(f"The adjusted closes show a payout on {show_day(unlisted[0])} that is not on record.", gap=True),)


def _dividends(query: Query) -> Figure | Series:
    paid = actions_in(query, "dividend")
    unit = money(query.instrument.currency)
    notes = (Note("Dividends are per share, by ex-date."), *_unlisted_ex_dates(query, paid))
    if query.stat == "last" or (query.period.is_point and query.stat not in ("count", "history")):
        latest = paid[-1]
        when = f"with the ex-date {show_day(latest.day)}"
        return Figure(latest.value or 0.0, unit, f"the dividend {when}", latest.day, action_rows([latest]), notes, when)
    amounts = np.array([each.value or 0.0 for each in paid])
    terms = [f"{exact(each.value or 0)} ({show_day(each.day)})" for each in paid]
    joint = " + " if query.stat == "sum" else ", "
    scope = joint.join(terms) if len(terms) <= 6 else f"{len(terms)} dividends, {terms[0]} to {terms[-1]}"
    if query.stat == "history":
        days = np.array([each.day for each in paid], dtype="datetime64[D]")
        return Series(query.instrument.symbol, days, amounts, unit, scope, action_rows(paid), notes)
    figure = Figure(0.0, unit, f"{query.stat} of {scope}", paid[-1].day, action_rows(paid), notes)
    if query.stat == "sum":
        figure.value, figure.formula = round(float(amounts.sum()), 8), scope
    elif query.stat == "mean":
        figure.value = float(amounts.mean())
    elif query.stat == "count":
        figure.value, figure.unit = float(stats.passes(amounts, query.test).sum()), NUMBER
        if query.test:
            figure.formula += f", that are {query.test[0]} {show(query.test[1], unit)}"
        if query.period.is_point:
            figure.when = f"from {show_day(paid[0].day)} to {show_day(paid[-1].day)}"
    else:
        place = int(amounts.argmax() if query.stat == "max" else amounts.argmin())
        figure.value, figure.day = float(amounts[place]), paid[place].day
    return figure


def _dividend_yield(query: Query) -> Figure:
    view, symbol = query.view, query.instrument.symbol
    close, basis = query.close(), view.bars(query.instrument).basis
    if any(split.day > basis for split in view.basis_splits(symbol)):
        raise NoDataError(
            f"The prices of {symbol} were saved before a split, so they may be on another share basis than its "
            "dividends. Import newer prices."
        )
    year = Period(kind="trailing", count=1, grain="year", end=query.period.window(view.as_of).last)
    paid = _dividends(replace(query, period=year, stat="sum"))
    assert isinstance(paid, Figure)
    formula = f"a year's dividends ({paid.formula}) ÷ close {exact(close.number)}"
    rows, notes = paid.rows + close.rows, paid.notes + close.notes
    return Figure(paid.number / close.number, FRACTION, formula, close.day, rows, notes, close.when)


def overdue_report(query: Query, reports: list[Action]) -> tuple[Note, ...]:
    """A calendar can end early, and its last report is then not the company's last."""
    gaps, last = [(b.day - a.day).days for a, b in pairwise(reports)], reports[-1].day
    if query.period.kind != "now" or not gaps or (query.view.as_of - last).days <= np.median(gaps) + _REPORT_LEEWAY:
        return ()
    return (Note(f"{query.instrument.symbol} has probably reported again since {show_day(last)}."),)


def _earnings_date(query: Query) -> Figure:
    reports = actions_in(query, "earnings")
    notes: tuple[Note, ...] = ()
    if len(reports) > 1 and not query.period.is_point:
        notes = (Note(f"There are {len(reports)} reports in that period; this is the last."),)
    day = reports[-1].day
    notes += overdue_report(query, reports)
    when = "last reported" if query.period.is_point else ""
    return Figure(day, DATE, "the report date on record", day, action_rows(reports[-1:]), notes, when)


def _split(query: Query) -> Figure:
    split = actions_in(query, "split")[-1]
    formula = f"new shares for each old one, from {show_day(split.day)}"
    return Figure(
        split.value or 1.0, NUMBER, formula, split.day, action_rows([split]), when=f"on {show_day(split.day)}"
    )


def _reference(attribute: str) -> Callable[[Query], Figure]:
    def compute(query: Query) -> Figure:
        instrument = query.instrument
        if not (value := getattr(instrument, attribute)):
            raise NoDataError(f"I have no {attribute} for {title(instrument)}.")
        origin = Origin(instrument.source or "tieout's catalog")
        rows = Rows("names", instrument.symbol, origin, cells=((attribute, show(value, TEXT)),))
        return Figure(value, TEXT, f"{attribute}, from the list of names", rows=(rows,), notes=(UNDATED,))

    return compute


FIELDS = [
    Field(
        "dividends", "dividends per share", "Over a period, the sum by ex-date; on a day, the latest dividend.",
        currency_of, "day", _dividends,
        stats=("sum", "last", "max", "min", "mean", "count", "history"),
        words=en(
            "dividend, dividends, dividend per share, dividends per share, dps, div, divs, divvy, payout, payouts, "
            "distributions, dividend payment, dividend payments, dividend income, cash dividend, cash dividends"
        ),
    ),
    Field(
        "dividend_yield", "dividend yield", "The dividends of the past year ÷ the close.",
        FRACTION, "day", _dividend_yield, en("dividend yield, dividend yields, div yield, trailing yield"),
    ),
    Field(
        "split_ratio", "split ratio", "New shares for each old one, in the period's last split.",
        NUMBER, "day", _split, en("stock split, share split, split ratio, split its stock, split its shares"),
    ),
    Field(
        "earnings_date", "earnings date", "The day of the period's last earnings report.",
        DATE, "day", _earnings_date, priced=False,
        words=en(
            "earnings date, earnings report, earnings release, earnings call, earnings announcement, report earnings, "
            "reported earnings, reports earnings, earnings day, earnings print, release earnings, announce earnings"
        ),
    ),
    Field(
        "sector", "sector", "From the imported list of names, or the catalog.",
        TEXT, "undated", _reference("sector"), en("sector, sectors, gics sector"), priced=False,
    ),
    Field(
        "industry", "industry", "From the imported list of names.",
        TEXT, "undated", _reference("industry"), en("industry, sub industry, gics sub industry"), priced=False,
    ),
    Field(
        "symbol", "symbol", "As Yahoo writes it.",
        TEXT, "undated", _reference("symbol"), en("ticker for, ticker of, symbol for, symbol of"), priced=False,
    ),
]  # fmt: skip
