"""What follows from a fund's name, profile, NAVs and distributions."""

from collections.abc import Callable
from dataclasses import replace

from tieout.market.directory import title
from tieout.market.fields import company, funds, prices
from tieout.market.fields.base import UNDATED, Field, Query, Timing, currency_of, words
from tieout.market.fields.items import ITEMS
from tieout.market.fields.readings import read_item
from tieout.market.fields.returns import DAYS_A_YEAR
from tieout.market.fund_groups import share_class
from tieout.values.data import Origin
from tieout.values.errors import NoDataError
from tieout.values.figures import Figure, Note, Rows, Series
from tieout.values.formats import exact, show_day
from tieout.values.instruments import Instrument
from tieout.values.periods import Period
from tieout.values.units import DATE, FRACTION, NUMBER, TEXT, Unit

_KNOWN = {field.name: field for module in (company, funds, prices) for field in module.FIELDS}


def _other(query: Query, name: str) -> Figure:
    found = _KNOWN[name].compute(replace(query, stat="last"))
    assert isinstance(found, Figure)
    return found


def _age(query: Query) -> Figure:
    launch, day = _other(query, "launch_date"), query.period.window(query.view.as_of).last
    profile = query.view.profile(query.instrument)
    assert profile and profile.launched
    if profile.launched > day:
        raise NoDataError(f"I have no age in years for {title(query.instrument)} on {show_day(day)}.")
    years = (day - profile.launched).days / DAYS_A_YEAR
    formula = f"days from {show_day(profile.launched)} to {show_day(day)} ÷ {DAYS_A_YEAR}"
    return Figure(years, NUMBER, formula, day, launch.rows)


def _share_class(query: Query) -> Figure:
    fund = query.instrument
    if fund.kind != "fund" or fund.name == fund.symbol or not (found := share_class(fund.name)):
        raise NoDataError(f"I have no share class for {title(fund)}: its name gives none.")
    rows = Rows("names", fund.symbol, Origin(fund.source or "tieout's catalog"), cells=(("name", fund.name),))
    return Figure(found, TEXT, "the letter that ends the fund's name", rows=(rows,), notes=(UNDATED,))


def _nav_date(query: Query) -> Figure:
    nav = _other(query, "close")
    assert nav.day
    return Figure(nav.day, DATE, f"the day of the {nav.formula}", nav.day, nav.rows, nav.notes)


def _charged_purchase_fee(query: Query) -> Figure:
    item = ITEMS["charged_purchase_fee"]
    if query.view.readings(query.instrument, item.name):
        figure = read_item(query, item)
        note = Note("The purchase fee is the one that the table's publisher charges, after any discount.")
    else:
        figure = _other(query, "purchase_fee")
        note = Note("The purchase fee is the highest in the fund's profile: a seller may discount it.")
    figure.notes += (note,)
    return figure


def _ex_date(query: Query) -> Figure:
    paid = _other(query, "dividends")
    assert paid.day
    return replace(paid, value=paid.day, unit=DATE, when="")


def _per_ten(query: Query) -> Figure:
    paid = _other(query, "dividends")
    return replace(paid, value=round(10 * paid.number, 8), formula=f"10 × {exact(paid.number)}, {paid.formula}")


def _paying_years(query: Query) -> Figure:
    _other(query, "dividends")
    whole = Period(kind="all", end=query.period.window(query.view.as_of).last)
    paid = _KNOWN["dividends"].compute(replace(query, period=whole, stat="history"))
    assert isinstance(paid, Series)
    years = ", ".join(dict.fromkeys(str(day.year) for day in paid.days.tolist()))
    note = Note("Only the distributions on record count: there may have been earlier ones.")
    return Figure(years, TEXT, f"the years of {paid.formula}", rows=paid.rows, notes=(note,))


def _fact(
    name: str,
    label: str,
    meaning: str,
    unit: Unit | Callable[[Instrument], Unit],
    compute: Callable[[Query], Figure],
    named: dict[str, str],
    timing: Timing = "day",
) -> Field:
    return Field(name, label, meaning, unit, timing, compute, named, priced=False, common=False)


FIELDS = [
    _fact(
        "fund_age", "age in years", "Days since a fund's launch ÷ 365.25.", NUMBER, _age,
        words("fund age", "펀드 운용 연수", "成立年限"),
    ),
    _fact(
        "share_class", "share class", "The letter that ends a fund's name.", TEXT, _share_class,
        words("fund share class", "펀드 클래스", "份额类型"), "undated",
    ),
    _fact(
        "nav_date", "date of the last NAV", "The day of the last NAV held.", DATE, _nav_date,
        words("last nav date", "기준가 기준일", "单位净值同步日期, 净值日期"),
    ),
    _fact(
        "charged_purchase_fee", "purchase fee charged",
        "The purchase fee after a seller's discount, from an imported column 手续费; or else the profile's highest.",
        FRACTION, _charged_purchase_fee, words("discounted purchase fee", "할인 매수 수수료", "优惠申购费率"),
    ),
    _fact(
        "ex_date", "last ex-date", "The ex-date of the latest dividend on record.", DATE, _ex_date,
        words("distribution ex date", "분배락일", "除息日"),
    ),
    _fact(
        "dividend_per_ten", "last distribution per ten units", "The latest dividend on record × 10.", currency_of,
        _per_ten, words("distribution per ten units", "10좌당 분배금", "每十份派息, 每十份收益单位派息"),
    ),
    _fact(
        "dividend_years", "list of years with a distribution", "The years that have a dividend on record.", TEXT,
        _paying_years, words("distribution years", "분배 연도", "分红年度"),
    ),
]  # fmt: skip
