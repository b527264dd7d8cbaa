"""Fiscal calendars, statement items, and the share basis on which they meet a price."""

import pytest
from pytest import approx

from tests.desks import add, closes, company_facts, fact, fiscal, make_desk, named, on, refusal, run, trailing, value

AS_OF = "2024-03-01"
NEW_TAG = "RevenueFromContractWithCustomerExcludingAssessedTax"
COUNT = "WeightedAverageNumberOfDilutedSharesOutstanding"
# Years end on the last Saturday of September: fiscal 2022 has 52 weeks, and fiscal 2023 has 53.
FY21, FY22, FY23 = "2020-09-27/2021-09-25", "2021-09-26/2022-09-24", "2022-09-25/2023-09-30"
Q1_23, H1_23, NINE_23, Q1_24 = (
    "2022-09-25/2022-12-31", "2022-09-25/2023-04-01", "2022-09-25/2023-07-01", "2023-10-01/2023-12-30",
)  # fmt: skip
FLOWS = {
    "cost_of_revenue": ("CostOfRevenue", 720), "operating_income": ("OperatingIncomeLoss", 300),
    "research": ("ResearchAndDevelopmentExpense", 60), "sga": ("SellingGeneralAndAdministrativeExpense", 120),
    "operating_expenses": ("OperatingExpenses", 180), "income_tax": ("IncomeTaxExpenseBenefit", 55),
    "operating_cash_flow": ("NetCashProvidedByUsedInOperatingActivities", 330),
    "capex": ("PaymentsToAcquireProductiveAssets", 90), "buybacks": ("PaymentsForRepurchaseOfCommonStock", 70),
    "dividends_paid": ("PaymentsOfDividends", 15), "stock_compensation": ("ShareBasedCompensation", 11),
}  # fmt: skip
BALANCES = {
    "cash": ("CashAndCashEquivalentsAtCarryingValue", 31), "assets": ("Assets", 900),
    "liabilities": ("Liabilities", 500), "equity": ("StockholdersEquity", 400), "inventory": ("InventoryNet", 6),
    "long_term_debt": ("LongTermDebtNoncurrent", 95),
}  # fmt: skip
# Each span with its filing day, revenue, net income and EPS. A 4-for-1 split falls on 2024-02-15.
REPORTS = [
    (FY21, "2021-10-29", 800, 160, 1.6), (FY22, "2022-10-28", 1000, 200, 2.0), (Q1_23, "2023-02-03", 280, 50, 0.5),
    (H1_23, "2023-05-05", 560, 110, 1.1), (NINE_23, "2023-08-04", 850, 170, 1.7), (FY23, "2023-11-03", 1200, 240, 2.4),
    (Q1_24, "2024-02-02", 350, 90, 0.9),
]  # fmt: skip
FACTS = [
    *(fact("Revenues" if day < "2023" else NEW_TAG, span, sales, day) for span, day, sales, _, _ in REPORTS),
    *(fact("NetIncomeLoss", span, income, day) for span, day, _, income, _ in REPORTS),
    *(fact("EarningsPerShareDiluted", span, eps, day, "USD/shares") for span, day, _, _, eps in REPORTS),
    *(fact(tag, FY23, amount, "2023-11-03") for tag, amount in FLOWS.values()),
    *(fact(tag, "2023-09-30", amount, "2023-11-03") for tag, amount in BALANCES.values()),
    fact(NEW_TAG, FY22, 960, "2023-11-03"),
    fact("AssetsCurrent", "2023-09-30", 300, "2023-11-03"),
    fact("LiabilitiesCurrent", "2023-09-30", 200, "2023-11-03"),
    fact("EarningsPerShareBasic", FY23, 2.5, "2023-11-03", "USD/shares"),
    fact(COUNT, FY22, 125, "2022-10-28", "shares"),
    fact(COUNT, FY23, 100, "2023-11-03", "shares"),
    fact("dei:EntityCommonStockSharesOutstanding", "2024-01-19", 98, "2024-02-02", "shares"),
    fact("dei:EntityPublicFloat", "2023-03-31", 3800, "2023-11-03"),
]
# The next annual report gives fiscal 2023 again, on the new share basis.
AFTER_THE_SPLIT = [
    fact("NetIncomeLoss", "2023-10-01/2024-09-28", 300, "2024-11-01"),
    fact(COUNT, FY23, 400, "2024-11-01", "shares"),
    fact("EarningsPerShareDiluted", FY23, 0.6, "2024-11-01", "USD/shares"),
]
PRICES = {"2023-03-31": 10, "2023-09-29": 12, "2023-12-29": 15, "2024-01-15": 18, AS_OF: 21}
SPLITS = "symbol,date,split_ratio\nACME,2024-02-15,4\n"


def files(prices=PRICES, facts=FACTS + AFTER_THE_SPLIT):
    return {
        "names.csv": "Symbol,Security,CIK\nACME,Acme,42\n",
        "facts.json": company_facts(42, facts),
        "ACME.csv": closes(prices),
    }


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    with make_desk(tmp_path_factory.mktemp("filings"), files() | {"splits.csv": SPLITS}) as desk:
        yield desk


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        *((field, amount) for field, (_, amount) in (FLOWS | BALANCES).items()),
        ("revenue", 1200), ("net_income", 240), ("gross_profit", 480), ("free_cash_flow", 240), ("eps", 2.4),
        ("basic_eps", 2.5), ("diluted_shares", 100), ("gross_margin", 0.4), ("operating_margin", 0.25),
        ("net_margin", 0.2), ("free_cash_flow_margin", 0.2), ("research_margin", 0.05), ("current_ratio", 1.5),
    ],
)  # fmt: skip
def test_a_year_of_53_weeks(desk, field, expected):
    assert value(run(desk, AS_OF, f'{field}(of="ACME", period={fiscal(2023)})')) == approx(expected)


@pytest.mark.parametrize(
    ("period", "expected"),
    [
        ('period(kind="now")', 350),
        (fiscal(2023, 3), 850 - 560),
        (fiscal(2023, 4), 1200 - 850),
        (trailing(1, "year"), 350 + 1200 - 280),
        ('period(kind="fiscal", year=2023)', 1200),
        ('period(kind="fiscal", grain="year", count=2)', 800),
        ('period(kind="fiscal", grain="year", start="2023-01-01", end="2023-12-31")', 1200),
        (named("2023-01-01", "year"), 1200),
        ('period(kind="named", start="2023-01-01", grain="year", calendar=True)', 1270),
        (named("2023-03-01", "month"), 560 - 280),
    ],
)
def test_which_fiscal_period_is_meant(desk, period, expected):
    assert value(run(desk, AS_OF, f'revenue(of="ACME", period={period})')) == expected


def test_a_year_that_ends_in_december_is_not_the_next_years(tmp_path):
    years = [fact("Revenues", f"{year}-01-01/{year}-12-31", year, f"{year + 1}-02-01") for year in (2022, 2023)]
    call = 'revenue(of="ACME", period=period(kind="fiscal", grain="year", start="2023-01-01", end="2023-12-31"))'
    with make_desk(tmp_path, files(facts=years)) as desk:
        assert value(run(desk, AS_OF, call)) == 2023
        assert "No quarter" in refusal(run(desk, "2024-01-31", call))


@pytest.mark.parametrize(("as_of", "expected"), [("2023-11-02", 1000), ("2023-11-03", 960)])
def test_the_latest_visible_filing_wins_across_tags(desk, as_of, expected):
    assert value(run(desk, as_of, f'revenue(of="ACME", period={fiscal(2022)})')) == expected


def test_a_quarter_derived_across_a_restatement_is_flagged(tmp_path):
    with make_desk(tmp_path, files(facts=[*FACTS, fact(NEW_TAG, FY23, 1000, "2024-02-20")])) as desk:
        assert value(run(desk, AS_OF, f'revenue(of="ACME", period={fiscal(2023, 4)})'), "partial") == 150


@pytest.mark.parametrize(
    ("as_of", "call", "expected"),
    [
        (AS_OF, 'revenue(of="ACME", stat="growth")', 350 / 280 - 1),
        (AS_OF, 'net_income(of="ACME", stat="step_growth")', 90 / 70 - 1),
        (AS_OF, f'revenue(of="ACME", period={fiscal(2023)}, stat="change")', 240),
        (AS_OF, f'net_margin(of="ACME", period={fiscal(2023)}, stat="growth")', 0.2 - 200 / 960),
        # Only the later of the two years has been filed again since the split.
        ("2024-12-01", f'eps(of="ACME", period={fiscal(2023)}, stat="growth")', 0.2),
        ("2024-12-01", f'diluted_shares(of="ACME", period={fiscal(2023)}, stat="growth")', -0.2),
        ("2024-12-01", f'eps_adjusted(of="ACME", period={fiscal(2022)})', 0.5),
        (AS_OF, 'shares_outstanding(of="ACME")', 98),
        (AS_OF, 'market_value(of="ACME")', 21 * 98 * 4),
        (AS_OF, 'pe(of="ACME")', 21 / ((0.9 + 2.4 - 0.5) / 4)),
        (AS_OF, f'pe(of="ACME", period={on("2024-01-15")})', 18 / 0.6),
        ("2024-01-15", 'pe(of="ACME")', 18 / 0.6),
        (AS_OF, f'pe(of="ACME", period={fiscal(2023)})', 12 / 0.6),
    ],
)
def test_changes_and_valuations_are_on_one_share_basis(desk, as_of, call, expected):
    assert value(run(desk, as_of, call)) == approx(expected)


def test_a_ratio_for_a_period_is_of_its_last_day(desk):
    answer = run(desk, AS_OF, f'pe(of="ACME", period={named("2023-01-01", "year")})')
    assert value(answer) == approx(15 / 0.6)
    assert "the period's last day" in answer.markdown


@pytest.mark.parametrize(
    ("as_of", "call", "said"),
    [
        (AS_OF, f'revenue(of="ACME", period={fiscal(2024)})', "the latest filed is fiscal Q1 2024"),
        (AS_OF, f'eps(of="ACME", period={fiscal(2023, 4)})', "does not add up"),
        (AS_OF, f'revenue(of="ACME", period={trailing(3, "week")})', "by fiscal year or quarter"),
        ("2021-10-28", 'revenue(of="ACME")', "no filings"),
    ],
)
def test_what_was_not_filed(desk, as_of, call, said):
    assert said in refusal(run(desk, as_of, call))


def test_old_filings_are_stale(desk):
    assert (
        value(run(desk, "2025-12-01", 'net_income(of="ACME", period=period(kind="fiscal", grain="year"))'), "partial")
        == 300
    )


@pytest.mark.parametrize("facts", [FACTS, FACTS + AFTER_THE_SPLIT], ids=["by the float", "by a later count"])
def test_a_split_that_is_not_on_record_is_declined(tmp_path, facts):
    with make_desk(tmp_path, files(facts=facts)) as desk:
        said = refusal(run(desk, AS_OF, 'pe(of="ACME")'))
    assert "cannot tell the share basis" in said
    assert "Nov 2024" not in said


def test_prices_saved_before_a_split_meet_earnings_as_filed(tmp_path):
    before = {day: 4 * close for day, close in PRICES.items() if day < "2024-02-15"}
    with make_desk(tmp_path, files(before) | {"splits.csv": SPLITS}) as desk:
        assert value(run(desk, "2024-12-01", f'pe(of="ACME", period={fiscal(2023)})')) == approx(48 / 2.4)
        add(desk, {"dividends.csv": "symbol,ex_date,dividend\nACME,2023-11-10,0.06\n"})
        assert "saved before a split" in refusal(run(desk, "2024-01-15", 'dividend_yield(of="ACME")'))
