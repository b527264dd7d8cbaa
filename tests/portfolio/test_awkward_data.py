"""Questions where the data is awkward: a foreign holding, a later split, mixed taxes, a day with no trading."""

import pytest

from tests.desks import add, table
from tests.portfolio.conftest import AS_OF, answer_to
from tests.portfolio.ledgers import buy, keep, row

SEOUL = {"account": "Seoul", "currency": "KRW"}
# Apple is 150, Samsung 84,000 and the dollar 1,400 won: $1,500 + $600, and $4,000 in cash.
ROWS = [
    row("2024-01-02", "deposit", 5000),
    buy("2024-01-02", "AAPL", 5, 100),
    buy("2024-01-03", "AAPL", 5, 100),
    row("2024-01-02", "deposit", 700_000, **SEOUL),
    buy("2024-01-02", "005930.KS", 10, 70_000, **SEOUL),
]


def figures(desk, question, as_of=AS_OF):
    answer = desk.ask(question, as_of=as_of)
    assert answer.status == "answered", answer.markdown
    assert desk.replay(answer.run_id).agrees
    return [float(each.value) for each in answer.results]


def test_a_foreign_holding_meets_the_whole_in_one_currency(desk):
    keep(desk, ROWS)
    for question, expected in {
        "What would I make if I sold 5 Samsung?": [5 * 14_000, 420_000, 5, 300 / 6100],
        "If I buy 10 more Samsung, what's my new average cost?": [77_000, 840_000, 20, 1200 / 6100],
        "What if my Samsung drops 15%?": [-90, -90 / 6100, 6010],
        "What if Apple and Samsung drop 10%?": [-210, -210 / 6100, 5890],
        "How many shares of Samsung can I buy with my cash?": [66, 4000 * 1400],
        "How far is my Samsung from break even?": [70 / 84 - 1, 70_000],
        "How close am I to breaking even on Samsung?": [70 / 84 - 1, 70_000],
    }.items():
        assert figures(desk, question) == pytest.approx(expected), question


def test_before_a_split_a_share_costs_what_it_traded_at(desk):
    keep(desk, [row("2024-01-02", "deposit", 5000), buy("2024-01-02", "NVDA", 2, 500)])
    assert figures(desk, "How many shares of Nvidia can I buy with my cash?", "2024-05-01") == [4000 // 600, 4000]
    assert figures(desk, "엔비디아 내 평단이랑 현재가 같이 보여줘", "2024-05-01") == [500, 600]


def test_only_the_tax_on_dividends_is_taken_from_them(desk):
    paid = [row("2024-06-14", "dividend", 20, "AAPL"), row("2024-09-13", "dividend", 10, "AAPL")]
    withheld = [row("2024-06-14", "tax", -3), row("2024-09-16", "tax", -1, "AAPL")]
    others = [row("2024-07-31", "interest", 50), row("2024-07-31", "tax", -7), row("2024-01-03", "tax", -2, "AAPL")]
    keep(desk, [*ROWS, *paid, *withheld, *others])
    assert figures(desk, "What were my dividends after tax in 2024?") == [30 - 4, 30, 4]
    assert answer_to(desk, "portfolio(measure='dividend_tax')").status == "answered"


def test_a_tax_that_may_be_on_anything_is_not_guessed_at(desk):
    keep(desk, [*ROWS, row("2024-06-14", "dividend", 20, "AAPL"), row("2024-08-01", "tax", -500)])
    answer = desk.ask("What were my dividends after tax in 2024?", as_of=AS_OF)
    assert (answer.status, [each.value for each in answer.results]) == ("partial", [20])
    assert "tax of 1 Aug 2024" in answer_to(desk, "portfolio(measure='dividend_tax')").markdown


def test_a_purchase_every_monday_is_made_each_week(desk):
    question = "If I had invested $120 in Apple each Monday since 2024-09-23, what is it worth?"
    assert figures(desk, question)[0] == pytest.approx((2 * 120 / 120 + 13 * 120 / 150) * 150)


@pytest.mark.parametrize("day", ["2024-03-30", "2024-04-01"])  # a Saturday, and the Monday after it
def test_a_report_moves_the_first_close_that_follows_it(desk, day):
    add(desk, {"earnings.csv": table("symbol,earnings_date", [("AAPL", day)])})
    assert figures(desk, "How did Apple move on its last earnings?", "2024-04-10") == pytest.approx([120 / 100 - 1])
