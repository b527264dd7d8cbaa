"""Conversations in which a word points at the last answer, or changes the figure that is meant."""

import numpy as np
import pytest

from tests.portfolio.conftest import AS_OF, DAYS
from tests.portfolio.ledgers import buy, keep, row
from tieout.team.language import translator

# At the end Apple is worth 1,500 (+50%), SPY 1,100 (+37.5%) and Microsoft 330 (+10%). The cash is 2,900.
ROWS = [
    row("2024-01-02", "deposit", 5000),
    buy("2024-01-02", "AAPL", 10, 100),
    buy("2024-01-02", "SPY", 2, 400),
    buy("2024-01-02", "MSFT", 10, 30),
]
WHOLE = 5830


@pytest.fixture
def ask(desk):
    keep(desk, ROWS)

    def last(*turns):
        session = None
        for turn in turns:
            answer = desk.ask(turn, as_of=AS_OF, session=session)
            session = answer.session_id
        for language in ("ko", "zh"):
            words = translator(language, desk._parts.directory().many(["AAPL", "SPY", "MSFT"]))
            for block in answer.markdown.split("\n\n"):
                words.block(block)
            assert not words.unknown, turns
        return answer

    return last


def test_follow_ups_reach_their_figures(ask):
    for turns, expected in [
        (["what are my top 2 positions", "how much of the portfolio are they together"], 2600 / WHOLE),
        (["which of my stocks are up more than 20%", "what's the total gain on those"], 800),
        (["which of my stocks are up more than 20%", "which of those is the smallest"], 1100),
        (["what's my worst stock", "how much have I made on it"], 30),
        (["what's my largest position", "any news on it", "what if it falls 20%"], -300),
        (["is SPY my biggest position", "what did I pay for it"], 800),
        (["how many shares of Apple do I have and what did I pay"], 1000),
        (["what's my Apple worth", "how far is it from my cost"], 0.5),
        (["how much cash do I have", "what percent of the account is that"], 2900 / WHOLE),
        (["how much cash do I have", "how many shares of Apple could I buy with it"], 19),
        (["what's my portfolio worth without the SPY"], WHOLE - 1100),
        (["how much of my gain came from Apple"], 500 / 830),
        (["what's the total cost of my top 2 holdings"], 1800),
        (["how much are my winners up in total"], 830),
        (["what are my 2 worst performers this year", "how much have they cost me"], 330),
        (["what's my portfolio's worst day this year", "did it beat SPY"], 830 / 5000),
        (["what's my biggest position and how much have I made on it"], 500),
        (["what's my Apple worth", "and Microsoft", "and the two together"], 1830),
        (["what's my Apple worth if it hits $200"], 2000),
        (["what's my biggest winner in dollars"], 500),
    ]:
        assert pytest.approx(expected) in [each.value for each in ask(*turns).results], turns


def test_the_whole_portfolio_does_not_stand_in_for_what_was_pointed_at(ask):
    for turns in [
        ["which ones am I down on", "what are they worth"],
        ["what if I sell 5 shares of Apple", "how much cash would I have then"],
        ["what's my portfolio's worst day this year", "and last year?"],
        ["what gain would I realize on that"],
        ["what if I sold my Apple and put the money in SPY"],
    ]:
        answer = ask(*turns)
        assert answer.status in ("clarify", "unsupported"), turns


def test_a_yes_or_a_no_is_given_only_where_it_is_certain(ask):
    for question, opening in [
        ("did I make money this year", "Yes."),
        ("did I lose money this year", "No."),
        ("am I beating SPY", "No."),
        ("is Apple my biggest position", "Yes."),
        ("is Microsoft more than 10% of my portfolio", "No."),
        ("am I up or down on Apple", "The"),
    ]:
        assert ask(question).markdown.split()[0] == opening, question


def test_a_holding_that_only_an_answer_named_stays_in_private_plans(desk, ask):
    answer = ask("what's my largest position", "any news on it")
    assert "Apple opens a shop" in answer.markdown
    assert "portfolio_news" in str(desk._parts.record.runs.run(answer.run_id).evidence["plan"])


def test_the_mean_correlation_is_of_every_pair(ask):
    returns = np.zeros((3, sum(day > "2023-12-31" for day in DAYS)))
    returns[:, :2] = [[0.2, 0.25], [0.25, 0.1], [0, 0.1]]  # the steps of April and October
    pairs = np.corrcoef(returns)[np.triu_indices(3, 1)]
    assert ask("how correlated are my holdings with each other").results[-1].value == pytest.approx(pairs.mean())
