"""What-ifs from the question to the figure, on prices that make the arithmetic easy to follow."""

import pytest

from tests.desks import closes, make_desk, weekdays

DAYS = weekdays("2025-01-02", "2025-06-30")


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    """Apple is 100 until the end of March and then 120; Microsoft is 300 and then 330."""
    prices = {
        f"{symbol}.csv": closes({day: before if day < "2025-04" else after for day in DAYS})
        for symbol, before, after in (("AAPL", 100, 120), ("MSFT", 300, 330))
    }
    with make_desk(tmp_path_factory.mktemp("money"), prices) as desk:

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
        (["I paid $2,000 in total for 20 Apple shares. What's my percent return?"], [0.2]),
        (["Total cost to buy 10 shares of Apple today including a 1% commission"], [1212]),
        (["80 Apple shares at $90 plus a $20 commission. What's my cost per share?"], [90.25]),
        (["My broker charges 25 bps. What's the fee on selling 400 shares of Apple today?"], [120]),
        (["10 Apple at $100. Dollar gain?", "if I sell today and owe 20% on the gain, how much is the tax?"], [40]),
        (["Bought 200 Apple at $90, sold 120 of them at $95. Realized P&L?"], [600]),
        (["I have 90 Apple shares and want to sell a third of them. How much would that raise?"], [3600]),
        (["I have 75 Apple shares at $100. If I add 25 at today's close, what's my average cost?"], [105]),
        (["Got 45 shares of Apple at $100 apiece. Where do I stand in dollars and as a percentage?"], [900, 0.2]),
        (["$1,000 in Apple or $1,000 in Microsoft on 3 March 2025: what would each be worth now?"], [1200, 1100]),
        (["On 3 March 2025 I bought as many whole Microsoft shares as $1,000 would get. Worth today?"], [990]),
        (["$1,000 each for Apple and Microsoft: how many whole shares of each?"], [8, 3]),
        (["How many whole shares of Microsoft can $1,000 buy today?", "how much is left over?"], [3, 10]),
        (["What amount invested in Apple on 3 March 2025 would have made me a $100 profit by today?"], [500]),
        (["$101 a month into Apple from January to March 2025, with a $1 fee each time. Worth now?"], [360]),
        (["$101 a month into Apple from January to March 2025, with a $1 fee. Worth now?"], [360]),
        (["My 20 Apple shares have a total cost basis of $2,000. What's the unrealized gain?"], [400]),
        (["What's my average price if I bought 30 Apple at $100 and 10 at $140?"], [110]),
        (["What's the all-in cost of 10 Apple shares today with a flat $5 commission?"], [1205]),
        (["Value my portfolio: 10 Apple, 5 Microsoft.", "Now take out the Microsoft."], [1200]),
        (["What's $100 a month into Apple from January to March 2025 worth?", "and at $200 a month?"], [720]),
        (["I had $1,000 on 3 March 2025 and bought Apple. What was it worth on 2 June 2025?"], [1200]),
        (["AAPL x10, MSFT x5, plus $150 cash. What's it all worth?"], [3000]),
        (["Value of 10 Apple and 5 Microsoft?", "I sold the Microsoft, leave it out", "add 1 Microsoft"], [1530]),
        (["$1,000 split 60/40 between Apple and Microsoft on 3 March 2025. Worth now?", "what about 80/20"], [1180]),
        (["I own 25 Apple at $100. P&L in dollars?", "the price was actually 110"], [250]),
        (["$120 a month into Apple from March to April 2025, versus a lump sum?"], [144 + 120, 288, 240]),
        (["2025年2月到3月每月定投100美元苹果，和一次性买入比哪个好？"], [240, 240, 200]),
    ],
)
def test_the_figure(ask, turns, expected):
    answer = ask(*turns)
    assert answer.status == "answered", answer.markdown
    assert [result.value for result in answer.results] == pytest.approx(expected)


def test_the_yearly_rate_of_regular_purchases_grows_each_to_their_worth(ask):
    (rate,) = ask(
        "If I put $100 a month into Apple from February to March 2025, what is the annualised return?"
    ).results
    days = (147, 119)  # from 3 February and 3 March to 30 June
    assert sum(100 * (1 + rate.value) ** (each / 365) for each in days) == pytest.approx(240)


@pytest.mark.parametrize(
    "question",
    [
        "My target is $100k and I have 85 shares of Apple. How many dollars short am I?",
        "What monthly amount, put into Apple every month since January 2025, would be worth $40,000 today?",
        "I have 100 Apple shares at $150. How many more would I have to buy at $100 to pull my average down to $120?",
        "I own 40 shares of Apple. At what share price is the position worth $15,000?",
        "I sold 70 Apple shares at $115. How many dollars did I miss out on compared with holding to today?",
        "On the 10th of Feb, March and April 2025 I put $400 each time into Apple. Current value?",
        "I had 90 Apple shares from $48.50 and sold a third at $70. What are the remaining shares worth?",
        "After 15% tax, what did 300 Apple shares pay me in dividends in 2025?",
    ],
)
def test_a_sum_that_it_cannot_follow_gets_no_figure(ask, question):
    answer = ask(question)
    assert (answer.status in ("clarify", "unsupported"), answer.results) == (True, [])
