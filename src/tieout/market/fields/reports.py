"""Figures from Chinese statement tables. A fiscal year is the calendar's, and flows are cumulative within it."""

from dataclasses import replace
from datetime import date

from tieout.market.directory import title
from tieout.market.fields.base import Query
from tieout.market.fields.filed import OVERDUE_DAYS, combined
from tieout.market.fields.items import ITEMS, PublishedItem
from tieout.market.fields.readings import as_figure, not_held
from tieout.values.data import Reading
from tieout.values.errors import NoDataError
from tieout.values.figures import Figure, Note
from tieout.values.formats import show_day
from tieout.values.periods import MONTHS_IN, ONE_DAY, Period, add_months, bounds

# Where the column is not quite what the field of the same name is in a US filing.
_CAVEATS = {
    "cash": "This is monetary funds (货币资金), which can include restricted cash.",
    "equity": "This is total equity, with minority interests.",
    "return_on_equity": "The return on equity is as published, and is not annualised.",
}


def read_report(query: Query, name: str) -> Figure:
    if query.stat == "change":
        raise NoDataError(f"I have no change in the {ITEMS[name].label} of {title(query.instrument)} as an amount.")
    if query.stat != "last":
        if f"{name}_{query.stat}" not in ITEMS:
            raise NoDataError(f"I have no growth in the {ITEMS[name].label} of {title(query.instrument)}.")
        return _figure(query, ITEMS[f"{name}_{query.stat}"])
    if query.view.readings(query.instrument, name):
        return _figure(query, ITEMS[name])
    if name == "net_margin" and query.view.readings(query.instrument, "revenue"):
        return _net_margin(query)
    if name == "eps" and query.view.readings(query.instrument, "basic_eps"):
        figure = _figure(query, ITEMS["basic_eps"])
        figure.notes += (Note("The table gives only basic EPS, and that is the figure shown.", gap=True),)
        return figure
    raise not_held(query, ITEMS[name], f"up to {show_day(query.view.as_of)}")


def _net_margin(query: Query) -> Figure:
    income, revenue = _figure(query, ITEMS["net_income"]), _figure(query, ITEMS["revenue"])
    if income.when != revenue.when:
        raise NoDataError(
            f"I have no net margin for {title(query.instrument)}: its two parts are of different reports."
        )
    return replace(combined(income, revenue, "÷"), when=income.when)


def asked_period(period: Period) -> tuple[date, int] | None:
    """The last day and the months of the period that is named; None where the latest is wanted."""
    if period.kind == "now" or period == Period(kind="fiscal", grain=period.grain):
        return None
    if period.kind == "fiscal" and period.year:
        size = 1 if period.quarter else 4
        quarters = period.count or {"year": 4, "half": 2}.get(period.grain, size)
        return bounds(date(period.year, 3 * (period.quarter or 4), 1), "quarter")[1], 3 * quarters
    if period.kind == "named" and period.start and period.grain in ("quarter", "half", "year"):
        return bounds(period.start, period.grain)[1], MONTHS_IN[period.grain]
    day = period.end or period.start
    if period.kind in ("day", "fiscal") and day and day == bounds(day, "quarter")[1]:
        return day, 3 * period.count or MONTHS_IN.get(period.grain, day.month)
    raise NoDataError("Reported figures come by year, half or quarter. Name one, such as 2024 or Q2 2025.")


def _figure(query: Query, item: PublishedItem) -> Figure:
    held = {each.day: each for each in query.view.readings(query.instrument, item.name) if each.day}
    if not held:
        raise not_held(query, item, f"up to {show_day(query.view.as_of)}")
    if (asked := asked_period(query.period)) is None:
        return _latest(query, item, held)
    end, months = asked
    # The publisher's quarter-on-quarter change is of the last quarter alone.
    covered = 3 if item.name.endswith("_step_growth") else end.month
    if end in held and (item.nature == "balance" or months == covered):
        return _stated(item, held[end], is_asked_for=True)
    before = add_months(end + ONE_DAY, -months) - ONE_DAY
    is_derivable = item.nature == "cumulative" and before.year == end.year
    if is_derivable and all(day in held and held[day].exact for day in (end, before)):
        figure = combined(_stated(item, held[end]), _stated(item, held[before]), "−")
        note = Note(f"Derived: the {item.label} of those months is the difference of two year-to-date figures.")
        return replace(figure, when=f"in the {months} months to {show_day(end)}", notes=(note,))
    when = f"on {show_day(end)}" if item.nature == "balance" else f"in the {months} months to {show_day(end)}"
    raise NoDataError(
        f"I have no {item.label} for {title(query.instrument)} {when}; "
        f"the latest held is {_stated(item, held[max(held)]).when}."
    )


def _latest(query: Query, item: PublishedItem, held: dict[date, Reading]) -> Figure:
    day, period = max(held), query.period
    if period.kind == "fiscal" and period.grain == "year":
        day = max((each for each in held if each.month == 12 and held[each].exact), default=day)
    months = {"year": 12, "quarter": 3}.get(period.grain) if period.kind == "fiscal" else None
    figure = _stated(item, held[day])
    if item.nature != "balance" and held[day].exact and months not in (None, day.month):
        try:
            figure = _figure(replace(query, period=Period.named(day, period.grain)), item)
        except NoDataError:
            figure.notes += (Note(f"No {period.grain} is held by itself, so this is the latest report.", gap=True),)
    if (query.view.as_of - max(held)).days > OVERDUE_DAYS:
        newest = show_day(max(held)) + ("" if held[max(held)].exact else " or earlier")
        figure.notes += (Note(f"Stale: the last report held for {query.instrument.symbol} is to {newest}.", gap=True),)
    return figure


def _stated(item: PublishedItem, reading: Reading, *, is_asked_for: bool = False) -> Figure:
    assert reading.day and reading.published
    figure, end = as_figure(reading, item), show_day(reading.day)
    if item.name in _CAVEATS:
        figure.notes += (Note(_CAVEATS[item.name]),)
    if reading.exact:
        months = 3 if item.name.endswith("_step_growth") else reading.day.month
        figure.when = f"on {end}" if item.nature == "balance" else f"in the {months} months to {end}"
    else:
        figure.when = f"in the report published by {show_day(reading.published)}"
        text = f"The file {reading.origin.title} does not state its report period, which ends on {end} or earlier"
        if item.nature != "balance":
            text += " and may be 3, 6, 9 or 12 months long"
        gap = is_asked_for or item.nature != "balance"
        figure.notes += (Note(f"{text}. Import it again with --day to state it.", gap=gap),)
    figure.formula = (
        f"{item.label} {figure.rows[0].cells[0][1]} ({figure.when.removeprefix('in ').removeprefix('on ')})"
    )
    return figure
