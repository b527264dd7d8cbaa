"""Statement items, the ratios between them, and valuation."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date

from tieout.market import stats
from tieout.market.basis import price_basis, split_factor
from tieout.market.fields.base import Field, Query, en
from tieout.market.filings import Filings, Fiscal, Item, fact_rows
from tieout.market.tracks import level_track
from tieout.values.errors import NoDataError
from tieout.values.figures import Figure, Note
from tieout.values.formats import exact, show_day
from tieout.values.periods import Period
from tieout.values.units import FRACTION, NUMBER, SHARES, Unit, money

Read = Callable[[Filings, Fiscal], Figure]
# Companies file every quarter, within about six weeks of its end.
_OVERDUE_DAYS = 200


def _item(label: str, tags: str, nature: str = "flow") -> Item:
    return Item(label, tuple(f"us-gaap:{tag}" for tag in tags.split()), nature)  # type: ignore[arg-type]


REVENUE = _item("revenue", "Revenues RevenueFromContractWithCustomerExcludingAssessedTax SalesRevenueNet")
COST = _item("cost of revenue", "CostOfRevenue CostOfGoodsAndServicesSold")
GROSS = _item("gross profit", "GrossProfit")
OPERATING = _item("operating income", "OperatingIncomeLoss")
NET = _item("net income", "NetIncomeLoss")
RESEARCH = _item("R&D expense", "ResearchAndDevelopmentExpense")
CASH_FLOW = _item(
    "operating cash flow",
    "NetCashProvidedByUsedInOperatingActivities NetCashProvidedByUsedInOperatingActivitiesContinuingOperations",
)
CAPEX = _item("capital expenditure", "PaymentsToAcquirePropertyPlantAndEquipment PaymentsToAcquireProductiveAssets")
EPS = _item("diluted EPS", "EarningsPerShareDiluted", "per_share")
_OUTSTANDING = ("dei:EntityCommonStockSharesOutstanding", "us-gaap:CommonStockSharesOutstanding")


def _line(item: Item, basis: Callable[[Filings], date] | None = None, *, derive: bool = False) -> Read:
    """`basis` gives the day whose share basis a per-share figure is put on; without it, it stays as filed."""

    def read(filings: Filings, fiscal: Fiscal) -> Figure:
        view, instrument = filings.view, filings.instrument
        terms = filings.terms(item, fiscal, derive=derive)
        day = basis(filings) if basis else None
        total, parts, notes = 0.0, [], []
        for sign, fact in terms:
            factor = split_factor(view, instrument, fact.filed, day) if day else 1.0
            total += sign * fact.value / factor
            span = f"{show_day(fact.start)} to {show_day(fact.end)}" if fact.start else show_day(fact.end)
            parts.append(
                f"{'+' if sign > 0 else '−'} {exact(fact.value)}{f' ÷ {exact(factor)}' * (factor != 1)} ({span})"
            )
            if factor != 1:
                notes.append(Note(f"Filed per-share figures are divided by {exact(factor)} for later splits."))
            elif item.nature == "per_share" and any(
                s.day > fact.filed for s in view.actions(instrument.symbol, "split")
            ):
                notes.append(Note(f"This is as filed on {show_day(fact.filed)}, and not adjusted for a later split."))
        if len(terms) > 1:
            notes.append(
                Note(f"Derived: {item.label} for {fiscal} is not filed alone, and comes from year-to-date figures.")
            )
        if len(units := {fact.unit.split("/")[0] for _, fact in terms}) > 1:
            raise NoDataError(f"{instrument.name} filed its {item.label} in more than one currency.")
        unit = SHARES if units == {"shares"} else money(units.pop())
        formula = f"{item.label} {' '.join(parts).removeprefix('+ ')}"
        return Figure(total, unit, formula, terms[0][1].end, filings.rows(terms), tuple(notes))

    return read


def _combine(first: Read, second: Read, sign: str) -> Read:
    def read(filings: Filings, fiscal: Fiscal) -> Figure:
        return _combined(first(filings, fiscal), second(filings, fiscal), sign)

    return read


def _combined(a: Figure, b: Figure, sign: str) -> Figure:
    if a.unit != b.unit:
        raise NoDataError(f"The two figures are in {a.unit} and {b.unit}, and cannot be combined.")
    if sign == "÷" and b.number <= 0:
        raise NoDataError(f"That ratio is not meaningful: its base is not above zero ({b.formula}).")
    value, unit = (a.number / b.number, FRACTION) if sign == "÷" else (a.number - b.number, a.unit)
    texts = [f"[{each.formula}]" if len(each.rows) > 1 else each.formula for each in (a, b)]
    return Figure(value, unit, f" {sign} ".join(texts), a.day, a.rows + b.rows, a.notes + b.notes)


def _gross_profit(filings: Filings, fiscal: Fiscal) -> Figure:
    try:
        return _line(GROSS)(filings, fiscal)
    except NoDataError:
        return _combine(_line(REVENUE), _line(COST), "−")(filings, fiscal)


def _last_filed(filings: Filings) -> date:
    return max(fact.filed for fact in filings.facts(EPS.tags))


def _filed(
    name: str, label: str, read: Read, words: str, unit: Unit | None = None, *, compared: Read | None = None
) -> Field:
    """`compared` reads the figure when two periods are set against each other, where that differs."""

    def compute(query: Query) -> Figure:
        filings = Filings(query.view, query.instrument)
        fiscal, notes = filings.find(query.period)
        if query.stat == "last":
            figure = read(filings, fiscal)
        else:
            earlier = fiscal.back(fiscal.length if query.stat == "step_growth" else 4)
            now, then = ((compared or read)(filings, each) for each in (fiscal, earlier))
            if query.stat == "change" or now.unit.kind == "fraction":
                figure = replace(_combined(now, then, "−"), unit=stats.stat_unit(now.unit, "change"))
            else:
                figure = _combined(now, then, "÷")
                figure.value, figure.formula = figure.number - 1, f"{figure.formula} − 1"
        end = filings.end(fiscal.year, fiscal.last)
        if query.period.start is None and query.period.year is None:
            newest = filings.latest(1)
            if (query.view.as_of - filings.end(newest.year, newest.last)).days > _OVERDUE_DAYS:
                notes += (
                    Note(f"Stale: the last filing held for {query.instrument.symbol} is for {newest}.", gap=True),
                )
        figure.notes += notes
        figure.when = f"in {fiscal} (ended {show_day(end)})"
        return figure

    of = unit or (lambda instrument: money(instrument.currency))
    kinds: tuple[stats.Stat, ...] = ("last", "growth", "step_growth", "change")
    meaning = f"{label[0].upper()}{label[1:]}, from the latest visible filing."
    return Field(name, label, meaning, of, "fiscal", compute, en(words), kinds, priced=False)


def _plain(name: str, item: Item, words: str) -> Field:
    compared = _line(item, _last_filed) if item.nature == "per_share" else None
    return _filed(name, item.label, _line(item), words, SHARES if item.nature == "average" else None, compared=compared)


def _margin(name: str, label: str, part: Read, words: str) -> Field:
    field = _filed(name, label, _combine(part, _line(REVENUE), "÷"), words, FRACTION)
    return replace(field, meaning=f"The {label}: that item ÷ revenue, for the same period.")


def _valued(query: Query) -> tuple[Filings, Fiscal, Figure]:
    """The filings, the last four quarters and the close that a valuation uses.

    On a day, only what had been filed by then counts. For a fiscal period, the close is that of its last day.
    """
    view, period = query.view, query.period
    if period.kind == "fiscal":
        filings = Filings(view, query.instrument)
        fiscal = filings.find(period)[0]
        year, period = (
            Fiscal(fiscal.year, fiscal.last - 3, fiscal.last),
            Period.on(filings.end(fiscal.year, fiscal.last)),
        )
    else:
        filings = Filings(view, query.instrument, period.window(view.as_of).last)
        year = filings.latest(4)
    close = stats.last(level_track(view, query.instrument), period, view.as_of)
    if close.day and (close.day - filings.end(year.year, year.last)).days > _OVERDUE_DAYS:
        close.notes += (Note(f"Stale: the last filing held for {query.instrument.symbol} covers {year}.", gap=True),)
    return filings, year, close


def _pe(query: Query) -> Figure:
    filings, year, close = _valued(query)
    earnings = _line(EPS, lambda _: price_basis(query.view, query.instrument), derive=True)(filings, year)
    close.formula = f"close {exact(close.number)}"
    ratio = _combined(close, earnings, "÷")
    note = Note(f"The P/E is trailing: it uses the diluted EPS of {year}, {exact(earnings.number)}.")
    return replace(ratio, unit=NUMBER, when=close.when, notes=(note, *ratio.notes))


def _outstanding(filings: Filings) -> Figure:
    facts = filings.facts(_OUTSTANDING)
    if not facts:
        raise NoDataError(f"{filings.instrument.name} has filed no share count.")
    fact = max(facts, key=lambda fact: (fact.end, fact.filed))
    when = f"on {show_day(fact.end)}"
    formula = f"shares outstanding {exact(fact.value)} ({show_day(fact.end)})"
    return Figure(
        fact.value, SHARES, formula, fact.end, (fact_rows(filings.instrument, fact),), when=when, start=fact.filed
    )


def _shares(query: Query) -> Figure:
    if query.period.kind == "fiscal":
        item = _item("shares outstanding", "CommonStockSharesOutstanding", "balance")
        filings = Filings(query.view, query.instrument)
        return _line(item)(filings, filings.find(query.period)[0])
    return _outstanding(Filings(query.view, query.instrument, query.period.window(query.view.as_of).last))


def _market_value(query: Query) -> Figure:
    view, instrument = query.view, query.instrument
    _, _, close = _valued(query)
    shares = _outstanding(Filings(view, instrument, close.day))
    assert shares.start and shares.day and close.day
    if (close.day - shares.day).days > 400:
        raise NoDataError(
            f"The last share count that {instrument.name} filed is of {show_day(shares.day)}: too old to use."
        )
    factor = split_factor(view, instrument, shares.start, price_basis(view, instrument))
    formula = f"close {exact(close.number)} × {shares.formula}{f' × {exact(factor)} for later splits' * (factor != 1)}"
    note = Note(f"Every filed share, of any class, is valued at the close of {instrument.symbol}.")
    value = close.number * shares.number * factor
    return Figure(value, close.unit, formula, close.day, close.rows + shares.rows, (*close.notes, note), close.when)


_FREE_CASH_FLOW = _combine(_line(CASH_FLOW), _line(CAPEX), "−")

FIELDS = [
    _plain("revenue", REVENUE, "revenue, revenues, sales, net sales, total revenue, total revenues, top line, topline, rev, revs, total sales, total net sales, net revenue"),
    _plain("cost_of_revenue", COST, "cost of revenue, cost of revenues, cost of sales, cost of goods sold, cogs"),
    _filed("gross_profit", "gross profit", _gross_profit, "gross profit, gross profits, gross income"),
    _plain("operating_income", OPERATING, "operating income, operating profit, operating earnings, income from operations, ebit, op income"),
    _plain("net_income", NET, "net income, net profit, net profits, net earnings, bottom line, earnings, profits, profit after tax, after tax profit"),
    _plain("research", RESEARCH, "r & d, r and d, research and development, research & development, r & d expense, r & d expenses, r & d spend, r & d spending, research spending"),
    _plain("sga", _item("SG&A expense", "SellingGeneralAndAdministrativeExpense"), "sg & a, selling general and administrative"),
    _plain("operating_expenses", _item("operating expenses", "OperatingExpenses"), "operating expenses, opex, operating expense"),
    _plain("income_tax", _item("income tax expense", "IncomeTaxExpenseBenefit"), "income tax, income taxes, tax expense, income tax expense, provision for income taxes, tax provision"),
    _plain("eps", EPS, "eps, diluted eps, earnings per share, diluted earnings per share, earnings per diluted share, per share earnings"),
    _filed("eps_adjusted", "diluted EPS", _line(EPS, _last_filed), ""),
    _plain("basic_eps", _item("basic EPS", "EarningsPerShareBasic", "per_share"), "basic eps, basic earnings per share"),
    _plain("operating_cash_flow", CASH_FLOW, "operating cash flow, cash flow from operations, cash from operations, ocf, cash flow from operating activities, cash from operating activities, operating cashflow"),
    _plain("capex", CAPEX, "capex, capital expenditure, capital expenditures, capital spending, purchases of property and equipment, property plant and equipment purchases"),
    _filed("free_cash_flow", "free cash flow", _FREE_CASH_FLOW, "free cash flow, fcf, free cashflow, free cash"),
    _plain("buybacks", _item("share buybacks", "PaymentsForRepurchaseOfCommonStock"), "buyback, buybacks, buy backs, share buybacks, stock buybacks, share repurchases, stock repurchases, repurchases, buying back, buy back, bought back, repurchasing, repurchase"),
    _plain("dividends_paid", _item("dividends paid", "PaymentsOfDividends PaymentsOfDividendsCommonStock"), "total dividends paid, cash paid for dividends, spent on dividends, spend on dividends"),
    _plain("stock_compensation", _item("stock-based compensation", "ShareBasedCompensation AllocatedShareBasedCompensationExpense"), "stock based compensation, share based compensation, sbc, stock comp, stock based comp"),
    _plain("cash", _item("cash and equivalents", "CashAndCashEquivalentsAtCarryingValue", "balance"), "cash and equivalents, cash and cash equivalents, cash & equivalents, cash & cash equivalents, cash on hand, cash balance, cash position"),
    _plain("assets", _item("total assets", "Assets", "balance"), "total assets, assets"),
    _plain("liabilities", _item("total liabilities", "Liabilities", "balance"), "total liabilities, liabilities"),
    _plain("equity", _item("shareholders' equity", "StockholdersEquity", "balance"), "shareholders equity, stockholders equity, shareholder equity, total equity, book value"),
    _plain("inventory", _item("inventory", "InventoryNet", "balance"), "inventory, inventories"),
    _plain("long_term_debt", _item("non-current long-term debt", "LongTermDebtNoncurrent", "balance"), "long term debt"),
    _plain("diluted_shares", _item("average diluted shares", "WeightedAverageNumberOfDilutedSharesOutstanding", "average"), "diluted shares, diluted share count, weighted average diluted shares, diluted shares outstanding"),
    _margin("gross_margin", "gross margin", _gross_profit, "gross margin, gross margins, gross profit margin"),
    _margin("operating_margin", "operating margin", _line(OPERATING), "operating margin, operating margins, op margin, ebit margin, operating profit margin"),
    _margin("net_margin", "net margin", _line(NET), "net margin, net margins, profit margin, net profit margin, net income margin, profit margins"),
    _margin("free_cash_flow_margin", "free cash flow margin", _FREE_CASH_FLOW, "free cash flow margin, fcf margin"),
    _margin("research_margin", "R&D share of revenue", _line(RESEARCH), "r & d intensity"),
    Field(
        "shares_outstanding", "shares outstanding", "The latest count filed by that day.", SHARES, "day", _shares,
        en("shares outstanding, outstanding shares, share count"), priced=False,
    ),
    Field(
        "pe", "P/E", "The close ÷ the diluted EPS of the last four quarters filed by that day, on one share basis.",
        NUMBER, "day", _pe, lower_is_better=True,
        words=en(
            "pe, p / e, pe ratio, p / e ratio, price to earnings, price to earnings ratio, price / earnings, "
            "price earnings ratio, price / earnings ratio, earnings multiple, trailing pe, trailing p / e, "
            "times earnings, times trailing earnings"
        ),
    ),
    Field(
        "market_value", "market value", "The close × the latest filed share count, on one share basis.",
        lambda instrument: money(instrument.currency), "day", _market_value,
        en("market cap, market caps, market capitalization, market capitalisation, market value, mcap, mkt cap"),
    ),
]  # fmt: skip
