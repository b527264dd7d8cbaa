from decimal import Decimal

import pytest

from tests.planner.conftest import AS_OF
from tieout import InputError
from tieout.planner.examples import generate
from tieout.planner.spans import dates, relative
from tieout.planner.spans.amounts import find_amounts
from tieout.planner.spans.periods import find_periods
from tieout.planner.spans.text import Text


def period(words):
    (span,) = find_periods(Text(words), AS_OF)
    return span.value.when.period


@pytest.mark.parametrize(
    ("words", "day"),
    [
        ("March 3, 2025", "2025-03-03"),
        ("the 3rd of Mar '25", "2025-03-03"),
        ("2025-03-03", "2025-03-03"),
        ("03/14/2025", "2025-03-14"),
        ("14/03/2025", "2025-03-14"),
        ("07.02.2022", "2022-02-07"),
        ("3 March", "2026-03-03"),
        ("3 November", "2025-11-03"),
        ("yesterday", "2026-06-29"),
        ("last Friday", "2026-06-26"),
        ("last Tuesday", "2026-06-23"),
        ("Monday, 3 March 2025", "2025-03-03"),
        ("four months ago", "2026-02-28"),
        ("a year and a half ago", "2024-12-30"),
        ("Thanksgiving 2025", "2025-11-27"),
        ("Christmas Eve", "2025-12-24"),
        ("the end of 2024", "2024-12-31"),
        ("at the start of 2024", "2023-12-31"),
        ("two weeks before 3 March 2025", "2025-02-17"),
    ],
)
def test_a_day(words, day):
    assert (period(words).kind, str(period(words).start)) == ("day", day)


@pytest.mark.parametrize(
    ("words", "base", "last"),
    [
        ("in 2024", "2023-12-31", "2024-12-31"),
        ("this year", "2025-12-31", "2026-06-30"),
        ("last year", "2024-12-31", "2025-12-31"),
        ("the past year", "2025-06-30", "2026-06-30"),
        ("the previous calendar quarter", "2025-12-31", "2026-03-31"),
        ("last week", "2026-06-21", "2026-06-28"),
        ("Q3 2025", "2025-06-30", "2025-09-30"),
        ("the second half of 2023", "2023-06-30", "2023-12-31"),
        ("since 3 March 2025", "2025-03-03", "2026-06-30"),
        ("since March 2025", "2025-02-28", "2026-06-30"),
        ("from November to February 2025", "2024-10-31", "2025-02-28"),
        ("between 2 June 2025 and 3 March 2025", "2025-03-03", "2025-06-02"),
        ("March 3-7, 2025", "2025-03-03", "2025-03-07"),
        ("the 6 months to 31 August 2025", "2025-02-28", "2025-08-31"),
        ("past 90 days", "2026-04-01", "2026-06-30"),
    ],
)
def test_the_closes_that_a_period_runs_between(words, base, last):
    window = period(words).window(AS_OF)
    assert (str(window.base), str(window.last)) == (base, last)


@pytest.mark.parametrize(
    ("words", "year", "quarter"),
    [("FY24", 2024, None), ("fiscal Q2 2025", 2025, 2), ("the third quarter of fiscal 2023", 2023, 3)],
)
def test_a_fiscal_period(words, year, quarter):
    found = period(words)
    assert (found.kind, found.year, found.quarter) == ("fiscal", year, quarter)


@pytest.mark.parametrize("words", ["$2024", "2000 shares", "I put 2000 into it", "$500 a month", "a 50/30/20 mix"])
def test_an_amount_is_no_period(words):
    assert find_periods(Text(words), AS_OF) == []


@pytest.mark.parametrize("words", ["30 February 2025", "2025-13-01", "from 5 June 2025 to 3 March 2025"])
def test_a_date_that_cannot_be_is_refused(words):
    with pytest.raises(InputError):
        find_periods(Text(words), AS_OF)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("$7.5k", [("7500", "USD", None)]),
        ("two hundred and fifty dollars", [("250", "USD", None)]),
        ("half a million won", [("500000", "KRW", None)]),
        ("a quarter of a million dollars", [("250000", "USD", None)]),
        ("HK$1,200.50", [("1200.5", "HKD", None)]),
        ("25 bps", [("0.0025", None, None)]),
        ("5% or more", [("0.05", None, ">=")]),
        ("between 10 and 20%", [("0.1", None, ">="), ("0.2", None, "<=")]),
        ("above 30% or below -10%", [("0.3", None, ">"), ("-0.1", None, "<")]),
        ("60/40", [("0.6", None, None), ("0.4", None, None)]),
        ("3,000 T", [("3000", None, None)]),
        ("which one", []),
    ],
)
def test_amounts(words, expected):
    found = [(each.value.number, each.value.currency, each.value.comparison) for each in find_amounts(Text(words))]
    assert found == [(Decimal(number), currency, comparison) for number, currency, comparison in expected]


@pytest.mark.parametrize(
    ("question", "symbols"),
    [
        ("price of brk.b", ["BRK-B"]),
        ("Mircosoft's price", ["MSFT"]),
        ("JP Morgan and Coke prices", ["JPM", "KO"]),
        ("What is the price of Apple now?", ["AAPL"]),
        ("NOW stock price", ["NOW"]),
        ("How low did Costco go in 2025?", ["COST"]),
        ("the 10-year yield", ["DGS10"]),
        ("Apple's 10-year return", ["AAPL"]),
        ("3M price", ["MMM"]),
        ("I started my job on 6 September 2022. How has the Nasdaq done since that day?", ["^IXIC"]),
        ("Headline and core CPI, y/y", ["CPIAUCSL", "CPILFESL"]),
    ],
)
def test_names(read, question, symbols):
    assert read(question).subjects == symbols


def test_a_rule_needs_only_what_its_matches_hold():
    texts = {each.text.lower() for each in generate(2)} | {
        "next week",
        "2h 25",
        "go back two days",
        "last fy",
        "3/4/25",
    }
    for rule in (*dates.RULES, *relative.RULES):
        assert [text for text in texts if not rule.needs.search(text) and rule.pattern.search(text)] == []
