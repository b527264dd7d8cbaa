"""No answer changes when everything published after its as-of date is deleted.

The share basis is metadata, so both desks keep the splits and the day on which the prices were saved.
"""

import shutil
from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from tieout import Desk
from tieout.market.view import View
from tieout.stores.record import Record
from tieout.values.data import Action, Article, Bars, FiledFact, FundSnapshot, Load, Observations, Origin, Part
from tieout.values.instruments import Instrument

FIRST, SPLIT, LAST = date(2022, 1, 3), date(2024, 6, 10), date(2025, 6, 30)
ORIGIN = Origin("made up")
TRADING_DAYS = list(pd.bdate_range(FIRST, LAST).date)
MONTHS = list(pd.date_range("2021-01-01", LAST, freq="MS").date)
QUARTER_ENDS = list(pd.date_range("2021-01-01", LAST, freq="QE").date)
LISTED = {"NVDA": FIRST, "SPY": FIRST, "MSFT": date(2024, 3, 1)}
FILERS = {1045810: date(2021, 1, 1), 789019: date(2023, 12, 1)}
FUND = "000850.OF"

QUESTIONS = {
    "prices": [
        "What is Nvidia's share price?",
        "How has Nvidia done this year?",
        "What was Nvidia's total return in 2024?",
        "What is Nvidia's 52-week high?",
        "What was Nvidia's best month over the past year?",
        "Nvidia's beta against SPY over the past year",
        "Nvidia's maximum drawdown over the past year",
        "What is Microsoft's share price?",
        "If I had invested $500 in Nvidia every month since January 2023, what would it be worth now?",
        "Which 2 US stocks had the highest return over the past month?",
        "Which US stocks have a price above $1?",
    ],
    "series": ["What is the inflation rate?", "What is the 10-year Treasury yield?", "What was CPI in March 2024?"],
    "facts": [
        "What was Nvidia's revenue last quarter?",
        "What was Nvidia's revenue in fiscal 2022?",
        "What is Nvidia's P/E?",
        "What is Nvidia's market cap?",
        "Rank all companies by revenue in fiscal 2022",
    ],
    "actions": ["What is Nvidia's dividend yield?", "When did Nvidia last report earnings?"],
    "snapshots": [f"What is the NAV of {FUND}?", f"What was the return of {FUND} over the past year?"],
    "articles": ["What is the latest news on Nvidia?"],
}
ALL = [question for some in QUESTIONS.values() for question in some]


def next_weekday(day):
    return day + timedelta(days=7 - day.weekday()) if day.weekday() > 4 else day


def history(days, values, kept):
    """The first rows, as arrays, with the part that says where they came from."""
    cells = {name: column[:kept] for name, column in values.items()}
    return np.array(days[:kept], "datetime64[D]"), cells, (Part(days[0], days[kept - 1], ORIGIN),)


def prices(until):
    for seed, (symbol, listed) in enumerate(LISTED.items()):
        days = [day for day in TRADING_DAYS if day >= listed]
        close = 20 * np.cumprod(1 + np.random.default_rng(seed).normal(0.001, 0.01, len(days)))
        columns = {"close": close, "high": close * 1.01, "low": close * 0.99, "adj_close": close.copy()}
        for ex_date in QUARTER_ENDS if symbol == "NVDA" else ():
            columns["adj_close"][np.array(days) < ex_date] *= 0.995
        if kept := sum(day <= until for day in days):
            kept_days, cells, parts = history(days, columns, kept)
            yield Bars(symbol, kept_days, cells, LAST, parts)


def observations(until):
    month_ends = [(pd.Timestamp(day) + pd.offsets.MonthEnd()).date() for day in MONTHS]
    for symbol, days, ends, lag in (("CPIAUCSL", MONTHS, month_ends, 15), ("DGS10", TRADING_DAYS, TRADING_DAYS, 1)):
        kept = sum(next_weekday(end + timedelta(days=lag)) <= until for end in ends)
        kept_days, cells, parts = history(days, {"value": 3 + np.arange(len(days)) / 100}, kept)
        yield Observations(symbol, kept_days, cells["value"], parts)


def facts(cik, since):
    """Each report gives the year to date, and restates the same span of the year before."""
    for end in [day for day in QUARTER_ENDS if day >= since]:
        filed, form = end + timedelta(days=32), "10-K" if end.month == 12 else "10-Q"
        shares = 1000 if filed >= SPLIT or cik != 1045810 else 100
        rows = [("dei:EntityCommonStockSharesOutstanding", "shares", None, end, shares)]
        for year, restated in ((end.year, 1), (end.year - 1, 1.02)):
            span, income = (date(year, 1, 1), end.replace(year=year)), (year - 2000) * end.month * restated
            rows.append(("us-gaap:Revenues", "USD", *span, income * 5 + cik % 7))
            rows.append(("us-gaap:EarningsPerShareDiluted", "USD/shares", *span, income / shares))
        yield from (FiledFact(cik, *row, filed, form, f"{cik}-{filed}", end.year, None) for row in rows)


def published(until):
    """All that had come out by a day. The undated article is kept only in the whole record."""
    actions = [Action("NVDA", "dividend", day, 0.1 + day.month / 100, ORIGIN) for day in QUARTER_ENDS]
    actions += [Action("NVDA", "earnings", day + timedelta(days=30), None, ORIGIN) for day in QUARTER_ENDS]
    snapshots = [
        FundSnapshot(FUND, day, 1 + row / 50, None, {"1y": row / 99}, ORIGIN) for row, day in enumerate(MONTHS)
    ]
    articles = [Article(f"Nvidia in {day:%B %Y}", url=f"https://example.org/{day}", day=day) for day in MONTHS[30:]]
    return Load(
        ORIGIN,
        instruments=[Instrument(FUND, "A fund", "fund")],
        bars=list(prices(until)),
        series=list(observations(until)),
        actions=[each for each in actions if each.day <= until] + [Action("NVDA", "split", SPLIT, 10.0, ORIGIN)],
        facts=[fact for filer in FILERS.items() for fact in facts(*filer) if fact.filed <= until],
        snapshots=[each for each in snapshots if each.day <= until],
        articles=[each for each in articles if each.day <= until]
        + ([Article("Nvidia, undated")] if until == LAST else []),
    )


@pytest.fixture(scope="module")
def desk_until(tmp_path_factory):
    """Makes desks by copying an empty one, which is quicker than migrating."""
    empty = tmp_path_factory.mktemp("empty")
    Record(empty / "record.db").close()

    def make(until):
        home = shutil.copytree(empty, tmp_path_factory.mktemp("desk") / "home")
        record = Record(home / "record.db")
        record.write(published(until))
        record.close()
        return Desk(home, offline=True)

    return make


@pytest.fixture(scope="module")
def whole(desk_until):
    with desk_until(LAST) as desk:
        yield desk


def seen(desk, question, as_of):
    return desk.ask(question, as_of=as_of).model_dump(exclude={"run_id", "session_id", "charts"})


def test_the_questions_have_answers_to_compare(whole):
    statuses = {question: whole.ask(question, as_of="2025-03-03").status for question in ALL}
    assert statuses == dict.fromkeys(ALL, "answered")


# Shrinking a date tells nothing, and each try builds a desk.
@settings(max_examples=5, phases=[Phase.explicit, Phase.generate])
@given(st.dates(date(2023, 1, 1), date(2025, 6, 1)))
@example(date(2024, 1, 31))  # the eve of an annual report, and of a filer's first
@example(date(2024, 4, 14))  # a Sunday, and the eve of a release
@example(date(2024, 6, 7))  # the last close before the split
def test_what_is_published_later_changes_no_answer(whole, desk_until, as_of):
    with desk_until(as_of) as cut:
        for question in ALL:
            assert seen(whole, question, as_of) == seen(cut, question, as_of), question


@pytest.fixture(scope="module")
def early(desk_until):
    with desk_until(date(2024, 1, 31)) as desk:
        yield desk


@pytest.mark.parametrize(("kind", "method"), [("prices", "prefetch"), ("series", "series"), ("facts", "has_filings")])
def test_a_leaky_view_is_caught(whole, early, monkeypatch, kind, method):
    honest = getattr(View, method)

    def leaky(view, *args):
        later = View(view.directory, LAST)
        later._bars = view._bars
        return honest(later, *args)

    monkeypatch.setattr(View, method, leaky)
    as_of = date(2024, 1, 31)
    assert any(seen(whole, question, as_of) != seen(early, question, as_of) for question in QUESTIONS[kind])
