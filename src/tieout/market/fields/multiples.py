"""A company's multiples, yields and returns on capital, from what had been filed by a day."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tieout.market.basis import split_factor
from tieout.market.fields import boards, statements, valuation
from tieout.market.fields.accounts import Accounts, mean, noted, total
from tieout.market.fields.base import Field, Query, currency_of, words
from tieout.market.fields.filed import OVERDUE_DAYS, combined
from tieout.market.fields.terms import Worked
from tieout.market.filings import Filings, Fiscal, Item
from tieout.market.vendor_filings import VendorFilings, statements_of
from tieout.market.view import CALENDAR_TAGS
from tieout.values.errors import NoDataError
from tieout.values.figures import Figure, Note
from tieout.values.periods import NOW
from tieout.values.units import FRACTION, NUMBER, Unit

_PRETAX = statements.item(
    "income before tax",
    "IncomeLossFromContinuingOperationsBeforeIncomeTaxesExtraordinaryItemsNoncontrollingInterest "
    "IncomeLossFromContinuingOperationsBeforeIncomeTaxesMinorityInterestAndIncomeLossFromEquityMethodInvestments",
)
# Options and a quarter's buybacks move a share count by less than this; a class that is left out moves it more.
_SAME_COUNT = 1.25
_LARGE_MINORITY = 0.25
_BALANCES = ("total_debt", "net_debt", "net_cash", "debt_to_equity", "cash_and_investments")
_market_value = boards.with_boards(valuation.MARKET_VALUE).compute


def accounts_of(query: Query, *, by_report: bool = False, whole_year: bool = True) -> tuple[Accounts, tuple[Note, ...]]:
    """The four quarters last filed by the query's day. `by_report` takes a named year or quarter for the company's."""
    view, period = query.view, query.period
    is_a_report = period.kind == "named" and period.grain in ("year", "half", "quarter") and by_report
    if period.kind == "fiscal" or is_a_report:
        filings = statements_of(view, query.instrument)
        fiscal, notes = filings.find(period)
        return Accounts(filings, Fiscal(fiscal.year, fiscal.last - 3, fiscal.last) if whole_year else fiscal), notes
    day = period.window(view.as_of).last
    filings = statements_of(view, query.instrument, day)
    year, notes = filings.latest(4), filings.find(NOW)[1]
    if (day - filings.end(year.year, year.last)).days > OVERDUE_DAYS:
        notes += (Note(f"Stale: the last filing held for {query.instrument.symbol} covers {year}.", gap=True),)
    return Accounts(filings, year), notes


def checked_value(query: Query, accounts: Accounts) -> Figure:
    """The market value, once it is shown to be that of the whole company and in its statements' currency."""
    value, filings = _market_value(query), accounts.filings
    assert isinstance(value, Figure)
    kept_in = max(filings.facts(CALENDAR_TAGS), key=lambda fact: (fact.end, fact.filed)).unit.partition("/")[0]
    if kept_in != value.unit.currency:
        raise NoDataError(
            f"{accounts.name} reports in {kept_in} and is quoted in {value.unit}, so I do not set its price against "
            "its statements."
        )
    if not isinstance(filings, VendorFilings):
        valuation.refuse_other_shares(filings)
        if isinstance(value, Worked):
            _check_the_count(filings)
    minorities = accounts.minorities()
    if minorities and minorities.number > _LARGE_MINORITY * max(value.number / 10, accounts.common_equity().number):
        text = f"Minority holders own much of the business of {accounts.name}, which its market value leaves out."
        return noted(value, Note(text, gap=True))
    return value


def _check_the_count(filings: Filings) -> None:
    counted, _ = valuation.latest_count(filings)
    averages = [fact for fact in filings.facts(statements.DILUTED.tags) if fact.value > 0]
    if not averages:
        return
    average = max(averages, key=lambda fact: (fact.end, fact.start or fact.end, fact.filed))
    diluted = average.value * split_factor(filings.view, filings.instrument, average.filed, counted.filed)
    if not 1 / _SAME_COUNT < counted.value / diluted < _SAME_COUNT:
        raise NoDataError(
            f"The share count of {filings.instrument.name} is far from its average diluted shares, "
            "so it may leave out a class of shares."
        )


def _enterprise_value(value: Figure, accounts: Accounts) -> Figure:
    meaning = Note("Enterprise value is market value plus net debt, and any minority interests and preferred stock.")
    return noted(total(value, accounts.claims()), meaning)


def _ev_to_ebitda(value: Figure, accounts: Accounts) -> Figure:
    ratio = combined(_enterprise_value(value, accounts), accounts.ebitda(), "÷")
    if ratio.number <= 0:
        raise NoDataError(f"That is not meaningful for {accounts.name}: its enterprise value is not above zero.")
    return ratio


def _return_on(balance: Item, accounts: Accounts) -> Figure:
    base = mean(*(each.read(balance) for each in (accounts.a_year_before(), accounts)))
    return combined(accounts.read(statements.NET), base, "÷")


def _tax_rate(accounts: Accounts) -> Figure:
    return combined(accounts.read(statements.TAX), accounts.read(_PRETAX), "÷")


def _roic(accounts: Accounts) -> Figure:
    def capital(own: Accounts) -> Figure:
        return total(own.read(statements.EQUITY), own.minorities(), own.net_debt())

    last, first = capital(accounts), capital(accounts.a_year_before())
    first = replace(first, notes=tuple(note for note in first.notes if note.gap))
    income, rate = accounts.read(statements.OPERATING), _tax_rate(accounts)
    if not 0 <= rate.number < 1:
        raise NoDataError(f"That is not meaningful for {accounts.name}: its tax rate is not between 0% and 100%.")
    formula, rows = f"[{income.formula}] × [1 − {rate.formula}]", income.rows + rate.rows
    after_tax = Worked(
        income.number * (1 - rate.number), income.unit, formula, income.day, rows, income.notes + rate.notes,
        term=(income, "×", (1.0, "−", rate)),
    )  # fmt: skip
    meaning = Note("ROIC is operating income after tax at the effective rate, over the mean of equity plus net debt.")
    return noted(combined(after_tax, mean(first, last), "÷"), meaning)


def _field(name: str, label: str, meaning: str, unit: Unit | None, compute: Callable[[Query], Figure]) -> Field:
    return Field(name, label, meaning, unit or currency_of, "day", compute, _WORDS[name], common=False)


def _priced(name: str, label: str, meaning: str, unit: Unit | None, of: Callable[[Figure, Accounts], Figure]) -> Field:
    def compute(query: Query) -> Figure:
        accounts, notes = accounts_of(query)
        value = checked_value(query, accounts)
        figure = of(value, accounts)
        used = Note(f"The statements of {accounts.name} are those to {accounts.ended}.")
        notes = (used, *notes, *figure.notes)
        return replace(figure, unit=unit or figure.unit, day=value.day, when=value.when, notes=notes)

    return replace(_field(name, label, meaning, unit, compute), lower_is_better=unit == NUMBER)


def _filed(name: str, label: str, meaning: str, unit: Unit | None, of: Callable[[Accounts], Figure]) -> Field:
    def compute(query: Query) -> Figure:
        accounts, notes = accounts_of(query, by_report=True, whole_year=not name.startswith("ebitda"))
        when = f"on {accounts.ended}" if name in _BALANCES else f"in {accounts.fiscal} (ended {accounts.ended})"
        return replace(noted(of(accounts), *notes), when=when)

    return replace(_field(name, label, meaning, unit, compute), priced=False, lower_is_better="debt" in name)


_WORDS = {
    "price_to_book": words(
        "price to book, p / b, p / b ratio, pb ratio, pbr, price to book ratio, price / book, price to book value, "
        "book multiple, times book, times book value",
        "PBR, 주가순자산비율, 피비알, p/b", "市净率, 股价净值比, pb, p/b",
    ),
    "price_to_sales": words(
        "price to sales, p / s, p / s ratio, ps ratio, psr, price to sales ratio, price / sales, price to revenue, "
        "sales multiple, revenue multiple",
        "PSR, 주가매출비율, 주가매출액비율, p/s", "市销率, 股价营收比, ps, p/s",
    ),
    "enterprise_value": words("enterprise value, enterprise values", "기업가치", "企业价值"),
    "ev_to_ebitda": words(
        "enterprise multiple, ev / ebitda, ev to ebitda, ev ebitda, ebitda multiple, enterprise value to ebitda, "
        "enterprise value / ebitda, times ebitda",
        "EV/EBITDA 배수, EV/EBITDA, 에비타 배수, ebitda 배수", "企业价值倍数, EV/EBITDA, ebitda倍数",
    ),
    "free_cash_flow_yield": words(
        "free cash flow yield, fcf yield, free cash flow yields, fcf yields, free cashflow yield",
        "잉여현금흐름 수익률, fcf 수익률", "自由现金流收益率, fcf收益率, 自由现金流殖利率",
    ),
    "price_to_free_cash_flow": words(
        "price to free cash flow, price to fcf, p / fcf, price / fcf, price / free cash flow, fcf multiple, "
        "free cash flow multiple, times free cash flow",
        "주가잉여현금흐름비율", "股价自由现金流比",
    ),
    "earnings_yield": words("earnings yield, earnings yields", "이익수익률", "盈利收益率"),
    "buyback_yield": words("buyback yield, repurchase yield", "자사주 매입 수익률", "回购收益率"),
    "ebitda": words("ebitda", "상각전 영업이익, EBITDA, 에비타", "息税折旧摊销前利润, EBITDA"),
    "ebitda_margin": words(
        "ebitda margin, ebitda margins", "EBITDA 마진, EBITDA 이익률, 에비타 마진", "EBITDA利润率, 息税折旧摊销前利润率"
    ),
    "total_debt": words("total debt, total borrowings, gross debt", "총차입금, 차입금", "有息负债, 总债务"),
    "net_debt": words("net debt", "순차입금, 순부채", "净负债, 净债务"),
    "trailing_free_cash_flow": words(
        "trailing free cash flow, trailing fcf", "직전 4개 분기 잉여현금흐름", "滚动自由现金流"
    ),
    "trailing_buybacks": words("trailing buybacks", "직전 4개 분기 자사주 매입액", "滚动回购金额"),
    "payout_ratio": words(
        "payout ratio, payout ratios, dividend payout ratio, dividend payout ratios",
        "배당성향", "派息率, 股利支付率, 股息支付率, 分红比例",
    ),
    "trailing_return_on_equity": words(
        "trailing return on equity, trailing roe", "직전 4개 분기 자기자본이익률", "滚动净资产收益率"
    ),
    "return_on_assets": words(
        "return on assets, roa", "총자산이익률, 총자산순이익률, ROA", "总资产收益率, 资产回报率, roa"
    ),
    "debt_to_equity": words(
        "debt to equity, debt to equity ratio, debt / equity, debt / equity ratio, debt equity ratio, d / e ratio",
        "자기자본 대비 차입금 비율, 차입금비율", "债务权益比, 债务股本比",
    ),
    "net_cash": words("net cash, net cash position", "순현금", "净现金"),
    "cash_and_investments": words(
        "cash and short term investments, cash and investments, cash pile, cash hoard, cash reserves",
        "현금 및 단기투자자산", "现金及短期投资",
    ),
    "tax_rate": words("effective tax rate, effective tax rates", "유효세율, 실효세율", "实际税率, 有效税率"),
    "paid_to_holders": words(
        "cash returned to shareholders, capital returned to shareholders", "주주환원액, 주주환원 금액", "股东回报总额"
    ),
    "peg": words("peg ratio, peg ratios, price to earnings growth", "PEG, 주가수익성장비율", "PEG, 市盈增长比率"),
    "roic": words(
        "return on invested capital, roic", "투하자본수익률, ROIC, 투하자본이익률", "投入资本回报率, 资本回报率, roic"
    ),
}  # fmt: skip

FIELDS = [
    _priced(
        "price_to_book", "P/B", "The market value ÷ the last filed equity, less any preferred stock.", NUMBER,
        lambda value, own: combined(value, own.common_equity(), "÷"),
    ),
    _priced(
        "price_to_sales", "P/S", "The market value ÷ the revenue of the last four quarters.", NUMBER,
        lambda value, own: combined(value, own.as_a_business().read(statements.REVENUE), "÷"),
    ),
    _priced(
        "enterprise_value", "enterprise value", "The market value + net debt + minority interests + preferred stock.",
        None, _enterprise_value,
    ),
    _priced(
        "ev_to_ebitda", "EV/EBITDA", "The enterprise value ÷ the EBITDA of the last four quarters.", NUMBER,
        _ev_to_ebitda,
    ),
    _priced(
        "free_cash_flow_yield", "free cash flow yield", "The trailing free cash flow ÷ the market value.", FRACTION,
        lambda value, own: combined(own.free_cash_flow(), value, "÷"),
    ),
    _priced(
        "price_to_free_cash_flow", "price to free cash flow", "The market value ÷ the trailing free cash flow.", NUMBER,
        lambda value, own: combined(value, own.free_cash_flow(), "÷"),
    ),
    _priced(
        "earnings_yield", "earnings yield", "The net income of the last four quarters ÷ the market value.", FRACTION,
        lambda value, own: combined(own.read(statements.NET), value, "÷"),
    ),
    _priced(
        "buyback_yield", "buyback yield", "The trailing buybacks ÷ the market value.", FRACTION,
        lambda value, own: combined(own.read(statements.BUYBACKS), value, "÷"),
    ),
    _filed(
        "ebitda", "EBITDA", "Operating income + depreciation and amortisation; by default, of the last four quarters.",
        None, Accounts.ebitda,
    ),
    _filed(
        "ebitda_margin", "EBITDA margin", "EBITDA ÷ revenue; by default, of the last four quarters.", FRACTION,
        lambda own: combined(own.ebitda(), own.read(statements.REVENUE), "÷"),
    ),
    _filed("total_debt", "total debt", "Long-term debt + current debt, without operating leases.", None, Accounts.debt),
    _filed("net_debt", "net debt", "Total debt − cash − short-term investments.", None, Accounts.net_debt),
    _filed(
        "trailing_free_cash_flow", "trailing free cash flow",
        "Operating cash flow − capital expenditure, of the last four quarters.", None, Accounts.free_cash_flow,
    ),
    _filed(
        "trailing_buybacks", "trailing buybacks", "Cash paid to buy back shares in the last four quarters.", None,
        lambda own: own.read(statements.BUYBACKS),
    ),
    _filed(
        "payout_ratio", "payout ratio", "Dividends paid ÷ net income, of the last four quarters.", FRACTION,
        lambda own: combined(own.read(statements.DIVIDENDS), own.read(statements.NET), "÷"),
    ),
    _filed(
        "trailing_return_on_equity", "trailing return on equity",
        "The net income of the last four quarters ÷ the mean of opening and closing equity.", FRACTION,
        partial(_return_on, statements.EQUITY),
    ),
    _filed(
        "return_on_assets", "return on assets",
        "The net income of the last four quarters ÷ the mean of opening and closing assets.", FRACTION,
        partial(_return_on, statements.ASSETS),
    ),
    _filed(
        "debt_to_equity", "debt-to-equity ratio", "Total debt ÷ shareholders' equity.", NUMBER,
        lambda own: replace(combined(own.debt(), own.read(statements.EQUITY), "÷"), unit=NUMBER),
    ),
    _filed("net_cash", "net cash", "Cash + short-term investments − total debt.", None, Accounts.net_cash),
    _filed(
        "cash_and_investments", "cash with short-term investments", "Cash and equivalents + short-term investments.",
        None, Accounts.liquid,
    ),
    _filed(
        "tax_rate", "effective tax rate", "Income tax ÷ income before tax, of the last four quarters.", FRACTION,
        _tax_rate,
    ),
    _filed(
        "paid_to_holders", "cash returned to shareholders", "Buybacks + dividends paid, of the last four quarters.",
        None, Accounts.paid_to_holders,
    ),
    replace(
        _field(
            "peg", "PEG ratio", "The P/E ÷ the growth of four quarters' diluted EPS on the year before, in percent.",
            NUMBER, valuation.peg,
        ),
        lower_is_better=True,
    ),
    _filed(
        "roic", "ROIC",
        "Four quarters' operating income × (1 − tax ÷ income before tax) ÷ the mean of opening and closing equity, "
        "minority interests and net debt.", FRACTION, _roic,
    ),
]  # fmt: skip
