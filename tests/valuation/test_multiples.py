import statistics

import pytest
from pytest import approx

from tests.desks import between, fact, fiscal, on, refusal, run, value
from tests.valuation.company import AS_OF, FY22, FY23, PRICES, company, facts

# 200 shares at $20. Four quarters: revenue 1,200, profit 200, operating income 250, EBITDA 300, free cash flow 160.
EXPECTED = {
    "price_to_book": 4, "price_to_sales": 4000 / 1200, "total_debt": 500, "net_debt": 400, "enterprise_value": 4400,
    "ebitda": 300, "ev_to_ebitda": 4400 / 300, "trailing_free_cash_flow": 160, "free_cash_flow_yield": 0.04,
    "trailing_buybacks": 80, "buyback_yield": 0.02, "payout_ratio": 0.25, "trailing_return_on_equity": 0.25,
    "roic": 250 * 0.8 / 1100, "net_cash": -400, "cash_and_investments": 100, "debt_to_equity": 0.5, "tax_rate": 0.2,
    "paid_to_holders": 80 + 50, "earnings_yield": 0.05, "price_to_free_cash_flow": 25,
}  # fmt: skip


def asked(desk, field, more=""):
    return run(desk, AS_OF, f'{field}(of="ACME"{more})')


def test_each_field(acme):
    assert {field: value(asked(acme, field)) for field in EXPECTED} == approx(EXPECTED)
    assert value(asked(acme, "ebitda", f", period={fiscal(2024, 1)}")) == 90


def test_the_return_on_assets_and_the_peg_ratio(tmp_path):
    years = [(FY22, 2.0, "2023-02-10"), (FY23, 2.5, "2024-02-09")]
    earnings = [fact("EarningsPerShareDiluted", *each, "USD/shares") for each in years]
    with company(tmp_path, [*facts(Assets=(900, 1100, 1500, 2500)), *earnings]) as desk:
        assert value(asked(desk, "return_on_assets")) == approx(200 / 2000)
        # The later split halves the EPS, which grew by 25%.
        assert value(asked(desk, "peg", f", period={on('2024-03-01')}")) == approx(PRICES["2024-03-01"] / 1.25 / 25)


def test_a_day_and_a_history_use_only_what_had_been_filed(acme):
    assert value(asked(acme, "price_to_sales", f", period={on('2024-05-02')}")) == approx(PRICES["2024-05-02"] / 5)
    daily = [200 * close / (1200 if day >= "2024-05-03" else 1000) for day, close in PRICES.items() if day >= "2024-03"]
    below = sum(each <= daily[-1] for each in daily) / len(daily)
    for stat, expected in {"percentile": below, "median": statistics.median(daily), "max": max(daily)}.items():
        more = f', period={between("2024-03-01", AS_OF)}, stat="{stat}"'
        assert value(asked(acme, "price_to_sales", more)) == approx(expected)


def test_a_dividend_leaves_the_yield_a_year_after_its_ex_date(acme):
    paid = {
        day: 0.3 if day < "2024-04-10" else 0.2 if day < "2024-05-10" else 0.6 for day in PRICES if day >= "2024-03"
    }
    found = asked(acme, "dividend_yield", f', period={between("2024-03-01", AS_OF)}, stat="mean"')
    assert value(found) == approx(statistics.fmean(each / PRICES[day] for day, each in paid.items()))


@pytest.mark.parametrize(
    ("changes", "fields", "why"),
    [
        ({"StockholdersEquity": (5, 5, 600, -1)}, "price_to_book trailing_return_on_equity", "not meaningful"),
        ({"AssetsCurrent": None}, "ev_to_ebitda net_debt free_cash_flow_yield roic dcf", "bank or an insurer"),
        ({"LongTermDebtNoncurrent": None}, "enterprise_value net_debt dcf", "not take that for zero"),
        ({"WeightedAverageNumberOfDilutedSharesOutstanding": (300,) * 4}, "price_to_book", "a class of shares"),
        ({"PaymentsToAcquirePropertyPlantAndEquipment": (0, 900, 0, 0)}, "dcf implied_growth", "not meaningful"),
    ],
)
def test_what_is_declined(tmp_path, changes, fields, why):
    with company(tmp_path, **changes) as desk:
        for field in fields.split():
            assert why in refusal(asked(desk, field))


def test_a_foreign_filer_and_another_currency_are_declined(tmp_path):
    abroad = [(tag, unit, row | {"form": "20-F"}) for tag, unit, row in facts()]
    with company(tmp_path / "a", abroad) as desk:
        assert "foreign filer" in refusal(asked(desk, "price_to_sales"))
        assert value(asked(desk, "roic")) == approx(EXPECTED["roic"])
    with company(tmp_path / "b", [(tag, unit.replace("USD", "CNY"), row) for tag, unit, row in facts()]) as desk:
        assert "reports in CNY" in refusal(asked(desk, "price_to_sales"))


def test_debt_that_is_no_longer_filed_is_a_gap(tmp_path):
    with company(tmp_path, CommercialPaper=(0, 90, 0, None)) as desk:
        answer = asked(desk, "net_debt")
        assert value(answer, "partial") == 370
        assert "filed no short-term borrowings" in answer.markdown


def test_a_proxy_statement_restates_nothing(tmp_path):
    tag, unit, row = fact("NetIncomeLoss", FY23, 0.2, "2024-04-20")
    with company(tmp_path, [*facts(), (tag, unit, row | {"form": "DEF 14A"})]) as desk:
        assert value(asked(desk, "net_income", f", period={fiscal(2023)}")) == 150
