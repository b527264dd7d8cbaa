"""Sums of money put into a stock of another currency."""

import pytest

from tests.desks import closes, make_desk, series, weekdays

DAYS = weekdays("2025-01-02", "2025-06-30")
SAMSUNG = "Samsung Electronics on 4 March 2025"
MIXED = "60% Apple and 40% Samsung Electronics"


def stepping(before, after):
    return {day: before if day < "2025-04" else after for day in DAYS}


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    """Apple gains 20%. Samsung doubles in won, while a dollar goes from 1,000 to 1,250 won: 60% in dollars."""
    files = {
        "AAPL.csv": closes(stepping(100, 120)),
        "MSFT.csv": closes(stepping(300, 330)),
        "005930.KS.csv": closes(stepping(50_000, 100_000)),
        "DEXKOUS.csv": series("DEXKOUS", stepping(1000, 1250)),
    }
    with make_desk(tmp_path_factory.mktemp("currencies"), files) as desk:

        def last(*turns):
            session = None
            for turn in turns:
                answer = desk.ask(turn, as_of="2025-06-30", session=session)
                session = answer.session_id
            return answer

        yield last


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        ([f"What would five grand in dollars put into {SAMSUNG} be worth?"], 8000),
        ([f"What would 5k bucks put into {SAMSUNG} be worth?"], 8000),
        ([f"If I put 5000 in USD into {SAMSUNG}, what is it worth?"], 8000),
        ([f"If I put 5000 American dollars into {SAMSUNG}, what is it worth?"], 8000),
        (["If I put 5 million in won into Apple on 4 March 2025, what is it worth?"], 7_500_000),
        (["How many Samsung Electronics shares can I buy with five grand in dollars?"], 62),
        ([f"What is the return of {MIXED} since 4 March 2025?"], 0.6 * 0.2 + 0.4 * 0.6),
        ([f"What is the return in won of {MIXED} since 4 March 2025?"], 0.6 * 0.5 + 0.4 * 1),
        (["What is the return of 40% Samsung Electronics and 60% Apple since 4 March 2025?"], 0.6 * 0.5 + 0.4 * 1),
    ],
)
def test_the_figure(ask, turns, expected):
    answer = ask(*turns)
    assert [each.value for each in answer.results] == [pytest.approx(expected)], answer.markdown


@pytest.mark.parametrize(
    "question",
    [
        f"What would five grand put into {SAMSUNG} be worth?",
        f"If I put 5000 into {SAMSUNG}, what is it worth in dollars?",
        f"If I put 10000 60% in Apple and 40% in {SAMSUNG}, what is it worth?",
        f"I put $5,000 in Apple and 5000 in {SAMSUNG}. What is it worth?",
        f"What is the return of {MIXED} since 4 March 2025, ignoring currency?",
    ],
)
def test_a_currency_in_doubt_is_asked_back(ask, question):
    answer = ask(question)
    assert (answer.status, "currenc" in answer.markdown) == ("clarify", True), answer.markdown


def test_a_currency_that_is_assumed_is_said(ask):
    assert "The amount is read as KRW." in ask(f"If I put 500000 into {SAMSUNG}, what is it worth?").assumptions
    assert "valued in USD" in ask(f"What is the return of {MIXED} since 4 March 2025?").markdown


def test_regular_purchases_in_won_are_converted_on_their_days(tmp_path):
    days = ("2025-04-30", "2025-05-01", "2025-06-02", "2025-06-20")
    files = {
        "NKE.csv": closes(dict(zip(days, (50, 50, 100, 80), strict=True))),
        "DEXKOUS.csv": series("DEXKOUS", dict(zip(days, (1000, 1000, 1250, 1500), strict=True))),
    }
    with make_desk(tmp_path, files) as desk:
        answer = desk.ask("나이키 2025년 5월부터 매달 50만원씩 모았으면 평가금액이랑 수익 얼마야", as_of="2025-06-27")
    worth = (500 / 50 + 400 / 100) * 80 * 1500
    assert [each.value for each in answer.results] == pytest.approx([worth, worth - 1_000_000])
