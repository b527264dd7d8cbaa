"""Turning filed facts into a figure: one line of a statement, two combined, or one against an earlier period."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from typing import Literal

from tieout.market.basis import split_factor
from tieout.market.fields.base import Query
from tieout.market.fields.terms import Term, Worked
from tieout.market.filings import Filings, Fiscal, Item
from tieout.market.stats import stat_unit
from tieout.market.vendor_filings import statements_of
from tieout.values.errors import NoDataError
from tieout.values.figures import Figure, Note
from tieout.values.formats import exact, show_day
from tieout.values.units import FRACTION, SHARES, money

Read = Callable[[Filings, Fiscal], Figure]
Operator = Literal["÷", "−", "+"]
# Companies file every quarter, within about six weeks of its end.
OVERDUE_DAYS = 200
_NEXT_IS_DUE = 105
"""Days after a quarter's end from which the next one's results may be out."""
LATER_QUARTER = "A later quarter"


def line(item: Item, basis: Callable[[Filings], date] | None = None, *, derive: bool = False) -> Read:
    """`basis` gives the day whose share basis a per-share figure or a count is put on; without it, it is as filed."""

    def read(filings: Filings, fiscal: Fiscal) -> Figure:
        view, instrument = filings.view, filings.instrument
        terms = filings.terms(item, fiscal, derive=derive)
        if len(units := {fact.unit.split("/")[0] for _, fact in terms}) > 1:
            raise NoDataError(f"{instrument.name} filed its {item.label} in more than one currency.")
        unit = SHARES if units == {"shares"} else money(units.pop())
        day = basis(filings) if basis else None
        splits = view.actions(instrument.symbol, "split") if unit == SHARES or item.nature == "per_share" else []
        total, parts, notes = 0.0, [], []
        rows = filings.rows(terms)
        term: Term | None = None
        for (sign, fact), row in zip(terms, rows, strict=True):
            factor = split_factor(view, instrument, fact.filed, day) if day else 1.0
            total += sign * (fact.value * factor if unit == SHARES else fact.value / factor)
            part = f"{'+' if sign > 0 else '−'} {exact(fact.value)}"
            own: Term = Figure(fact.value, unit, item.label, fact.end, (row,))
            if factor != 1:
                own = (own, "×" if unit == SHARES else "÷", factor)
                part += f" {'×' if unit == SHARES else '÷'} {exact(factor)}"
                what = "share counts are multiplied" if unit == SHARES else "per-share figures are divided"
                notes.append(Note(f"Filed {what} by {exact(factor)} for later splits."))
            elif any(split.day > fact.filed for split in splits):
                notes.append(Note(f"This is as filed on {show_day(fact.filed)}, and not adjusted for a later split."))
            span = f"{show_day(fact.start)} to {show_day(fact.end)}" if fact.start else show_day(fact.end)
            parts.append(f"{part} ({span})")
            term = own if term is None else (term, "+" if sign > 0 else "−", own)
        notes += filings.derived(item, fiscal, terms) if len(terms) > 1 else []
        formula = f"{item.label} {' '.join(parts).removeprefix('+ ')}"
        return Worked(total, unit, formula, terms[0][1].end, rows, tuple(notes), term=term or 0.0)

    return read


def combine(first: Read, second: Read, operator: Operator) -> Read:
    def read(filings: Filings, fiscal: Fiscal) -> Figure:
        return combined(first(filings, fiscal), second(filings, fiscal), operator)

    return read


def combined(a: Figure, b: Figure, operator: Operator) -> Worked:
    if a.unit != b.unit:
        raise NoDataError(f"The two figures are in {a.unit} and {b.unit}, and cannot be combined.")
    if operator == "÷" and b.number <= 0:
        raise NoDataError(f"That ratio is not meaningful: its base is not above zero ({b.formula}).")
    sign = -1 if operator == "−" else 1
    value, unit = (a.number / b.number, FRACTION) if operator == "÷" else (a.number + sign * b.number, a.unit)
    needs_brackets = " [−×÷] " if operator == "+" else " [+−×÷] "
    texts = [f"[{each.formula}]" if re.search(needs_brackets, each.formula) else each.formula for each in (a, b)]
    formula = f" {operator} ".join(texts)
    return Worked(value, unit, formula, a.day, a.rows + b.rows, a.notes + b.notes, term=(a, operator, b))


def filed_figure(query: Query, read: Read, compared: Read) -> Figure:
    """The figure of the query's fiscal period, or its change, for which both periods are read by `compared`."""
    filings = statements_of(query.view, query.instrument)
    fiscal, notes = filings.find(query.period)
    if query.stat == "last":
        figure = read(filings, fiscal)
    else:
        earlier = fiscal.back(fiscal.length if query.stat == "step_growth" else 4)
        now, then = compared(filings, fiscal), compared(filings, earlier)
        if query.stat == "change" or now.unit.kind == "fraction":
            figure = replace(combined(now, then, "−"), unit=stat_unit(now.unit, "change"))
        else:
            ratio = combined(now, then, "÷")
            figure = replace(ratio, value=ratio.number - 1, formula=f"{ratio.formula} − 1", term=(ratio, "−", 1.0))
    if query.period.start is None and query.period.year is None:
        newest = filings.latest(1)
        age = (query.view.as_of - filings.end(newest.year, newest.last)).days
        if age > OVERDUE_DAYS:
            notes += (Note(f"Stale: the last filing held for {query.instrument.symbol} is for {newest}.", gap=True),)
        elif age > _NEXT_IS_DUE and fiscal == newest:
            notes += (Note(f"{LATER_QUARTER} of {query.instrument.symbol} has ended, and I hold no filing for it."),)
    figure.notes += notes
    figure.when = f"in {fiscal} (ended {show_day(filings.end(fiscal.year, fiscal.last))})"
    return figure
