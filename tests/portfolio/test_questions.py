"""From a question's words to its figure. The readings alone are in tests/planner/data."""

import pytest

from tests.desks import add, table
from tests.portfolio.conftest import AS_OF
from tests.portfolio.ledgers import buy, keep, row, sell
from tieout.team.language import translator

# Apple is 150 and SPY 550 at the end. The cash is 5,000 − 1,000 − 1,200 + 750 = 3,550.
ROWS = [
    row("2024-01-02", "deposit", 5000),
    buy("2024-01-02", "AAPL", 10, 100),
    buy("2024-05-01", "AAPL", 10, 120),
    sell("2024-11-01", "AAPL", 5, 150),
]
WHAT_IF = "If I had put $1,000 into Apple on 1 May 2024 and sold on 1 November 2024, what would I have made?"


@pytest.fixture
def ask(desk):
    def last(*turns):
        session = None
        for turn in turns:
            answer = desk.ask(turn, as_of=AS_OF, session=session)
            session = answer.session_id
        return answer

    return last


def test_questions_and_follow_ups_reach_their_figures(desk, ask):
    keep(desk, ROWS)
    for turns, expected in [
        (["What is my portfolio worth?"], 15 * 150 + 3550),
        (["내 포트폴리오 얼마야?", "원화로는?"], 5800 * 1400),
        (["我在苹果上赚了多少？"], 800),
        (["What are my realised gains?"], 5 * (150 - 100)),
        (["What are my realised gains?", "and by average cost?"], 5 * (150 - 110)),
        (["What if it had all gone into SPY?"], 5000 * 550 / 400),
        (["How much of my portfolio is in cash?"], 3550 / 5800),
        (["I bought 2 AAPL on 1 May 2024, what's my gain?"], 2 * (150 - 120)),
        (["Backtest $1,000 in 50% AAPL and 50% SPY since 2 January 2024", "final value?"], 750 + 500 * 550 / 400),
    ]:
        values = [each.value for each in ask(*turns).results]
        assert pytest.approx(expected) in [float(each) for each in values], turns


def test_what_is_supposed_of_the_portfolio(desk, ask):
    keep(desk, [*ROWS, buy("2023-12-01", "NVDA", 1, 500), row("2023-12-01", "deposit", 500)])
    whole = 5800 + 10 * 80
    for question, expected in {
        "What if Apple drops 20%?": [-450, -450 / whole, whole - 450],
        "What would my Apple be worth if I hadn't sold?": [5 * 150, 750, 0],
        "How much must Apple go up for me to break even?": [1700 / 2250 - 1, 1700 / 15],
        "Are my gains long-term or short-term?": [800 - 500, 2250 - 1700],
        "What is my exposure to the Mag 7?": [2250 / whole, 800 / whole, 3050 / whole],
    }.items():
        answer = ask(question)
        assert [float(each.value) for each in answer.results] == pytest.approx(expected), question
        words = translator("zh", desk._parts.directory().many(answer.instruments))
        for block in answer.markdown.split("\n\n"):
            words.block(block)
        assert not words.unknown, question


def test_with_nothing_imported_it_says_how_to_import_or_asks_for_the_purchase(ask):
    assert "import" in ask("What is my portfolio worth?").markdown
    assert ask("How much have I made on Apple?").markdown.startswith("How much was invested, and when?")


def test_a_question_about_the_portfolio_is_never_answered_from_articles(desk, ask):
    keep(desk, ROWS)
    answer = ask("Why is my portfolio down since the new shop opened?")
    assert (answer.status, answer.sources) == ("unsupported", [])


def test_the_price_when_it_was_bought_or_sold_is_of_that_day(ask):
    assert ask(WHAT_IF, "What was Apple's price when I bought?").results[0].value == 120
    assert ask(WHAT_IF, "我卖的时候股价是多少？").results[0].value == 150
    assert ask("What was Apple's price when I bought?").status == "clarify"


@pytest.mark.parametrize(
    ("first", "second", "winner"),
    [
        ("How did Apple do in 2024?", "Did it beat SPY?", "AAPL"),  # 50% against 37.5%
        ("How did Microsoft do in 2024?", "Did it beat the market?", "SPY"),
        (WHAT_IF, "Did it beat Nvidia?", "NVDA"),  # 25% against 33%
    ],
)
def test_did_it_beat_compares_returns_over_the_same_days(ask, first, second, winner):
    assert ask(first, second).results[0].value == [winner]


@pytest.mark.parametrize("language", ["en", "ko", "zh"])
def test_portfolio_questions_are_suggested_once_there_is_one(desk, ask, language):
    before = desk.suggestions(language=language, as_of=AS_OF)
    keep(desk, ROWS)
    added = [each for each in desk.suggestions(language=language, as_of=AS_OF) if each not in before]
    assert [ask(each.question).status for each in added] == ["answered"] * 3


def test_what_is_asked_back_is_worded_in_the_users_language(desk, ask):
    keep(desk, ROWS)
    words = translator("zh")
    for question in (
        "Backtest 60/40",
        "What's my portfolio's high?",
        "Import my portfolio",
        "How much tax do I owe on my gains?",
    ):
        words.block(ask(question).markdown)
    assert not words.unknown


def test_a_supposed_trade_starts_from_the_lots_held(desk, ask):
    keep(desk, ROWS)  # 5 shares at 100 are left, and 10 at 120
    for turns, expected in [
        (["What would I make if I sold 8 Apple?"], [8 * 150 - 5 * 100 - 3 * 120, 1200, 7, 7 * 150 / 5800]),
        (["How much am I up on Apple?", "what if I sold a third at $160?"], [5 * 60, 800, 10, 1500 / 5800]),
        (["If I buy 5 more Apple, what's my new average cost?"], [(1700 + 750) / 20, 750, 20, 3000 / 5800]),
        (["If I put $1,500 more into Apple, what is its weight?"], [3750 / 5800, 3200 / 25, 1500, 25]),
        # It costs more than the cash, and Apple is all that is held.
        (["If I buy 100 more Apple, what would its weight be?"], [1, (1700 + 15000) / 115, 15000, 115]),
        (["If I buy 5 more Apple at $100, what would its weight be?"], [3000 / (3000 + 3050), 2200 / 20, 500, 20]),
    ]:
        answer = ask(*turns)
        assert [float(each.value) for each in answer.results] == pytest.approx(expected), turns
        assert desk.replay(answer.run_id).agrees
        words = translator("ko", desk._parts.directory().many(answer.instruments))
        for block in answer.markdown.split("\n\n"):
            words.block(block)
        assert not words.unknown
    too_many = ask("What if I sold 16 shares of Apple?")
    assert (too_many.status, too_many.results) == ("no_data", [])


def test_shares_of_unknown_cost_do_not_lower_a_supposed_average(desk, ask):
    keep(desk, [row("2023-12-04", "transfer_in", 0, "AAPL", 30), buy("2024-01-02", "AAPL", 10, 100)])
    answer = ask("If I buy 10 more Apple, what's my new average cost?")
    assert (answer.status, float(answer.results[0].value)) == ("partial", pytest.approx((1000 + 1500) / 20))


@pytest.mark.parametrize("as_of", ["2024-05-01", AS_OF])
def test_a_years_dividends_are_the_same_on_both_sides_of_a_split(desk, as_of):
    add(desk, {"dividends.csv": table("symbol,date,dividend", [("NVDA", "2024-03-05", 0.4)])})  # $4 before the split
    keep(desk, [buy("2024-01-02", "NVDA", 2, 500)])
    answer = desk.ask("What is my yield on cost on Nvidia?", as_of=as_of)
    assert [float(each.value) for each in answer.results] == pytest.approx([2 * 4 / 1000, 2 * 4])
    assert desk.replay(answer.run_id).agrees


def test_dividends_after_tax_and_their_yield(desk, ask):
    paid = [row("2023-12-15", "dividend", 3, "AAPL"), row("2024-06-14", "dividend", 20, "AAPL")]
    keep(desk, [*ROWS, *paid, row("2024-06-14", "tax", -3, "AAPL")])
    assert ask("What were my dividends after tax in 2024?").results[0].value == 20 - 3
    assert float(ask("What is my portfolio's dividend yield?").results[0].value) == pytest.approx(20 / (5800 + 20))


def test_regular_purchases_each_day_and_in_another_currency(ask):
    daily = ask("If I had put $10 into Apple every day since 27 September 2024, what is it worth?")
    assert float(daily.results[0].value) == pytest.approx((2 * 10 / 120 + 66 * 10 / 150) * 150)
    in_won = ask("If I had put 100,000 won a month into Apple since June 2024, what would it be worth in won?")
    shares = 100_000 * (1 / 1000 / 120 + 3 / 1400 / 120 + 3 / 1400 / 150)
    assert float(in_won.results[0].value) == pytest.approx(shares * 150 * 1400)


def test_it_means_the_stock_of_a_question_that_was_declined(desk, ask):
    keep(desk, [*ROWS, buy("2024-01-02", "SPY", 1, 400)])
    assert [each.value for each in ask("What is Apple's quick ratio?", "what did I pay for it?").results] == [1700]
    assert ask("What did I pay for it?").status == "clarify"
