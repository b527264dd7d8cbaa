"""Faults that users of similar tools have met, each asked as they would ask it."""

import time
from contextlib import contextmanager
from datetime import datetime

import pytest
from pytest import approx

from tests.desks import add, articles, closes, company_facts, fact, make_desk, refusal, series, value, weekdays
from tests.yahoo_server import YahooServer, chart, failure
from tieout import Desk
from tieout.sources.yahoo import YahooSource

AS_OF = "2024-07-01"
NOW = datetime.fromisoformat("2024-07-10T11:01-04:00")
WORDS = ("IT", "ALL", "NOW", "A", "SO", "LOW", "COST")
NVIDIA = {"2023-07-28": 46, "2024-01-12": 54, "2024-06-06": 121, "2024-06-07": 120, "2024-06-10": 123, AS_OF: 124}
# Filed before the 10-for-1 split: each span with its filing day and EPS.
EARNINGS = [
    ("2022-01-01/2022-09-30", "2022-11-01", 3), ("2022-01-01/2022-12-31", "2023-02-01", 5),
    ("2023-01-01/2023-09-30", "2023-11-01", 7), ("2023-01-01/2023-12-31", "2024-02-01", 12),
]  # fmt: skip
FACTS = [
    *(fact("EarningsPerShareDiluted", span, eps, filed, "USD/shares") for span, filed, eps in EARNINGS),
    fact("Revenues", "2023-01-01/2023-06-30", 1_988_633, "2023-08-01"),
    fact("Revenues", "2023-01-01/2023-09-30", 3_042_396, "2023-11-01"),
]
CPI = {f"{year}-{month:02}-01": 300 + 12 * (year - 2024) + month for year in (2024, 2025) for month in range(1, 13)}


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    files = {
        "krx.csv": "Code,Name,Market\n285130,SK케미칼,KOSPI\n28513K,SK케미칼우,KOSPI\n",
        "cn.csv": "ts_code,symbol,name\n600015.SH,600015,华夏银行\n",
        "us.csv": "Symbol,Security\nSTRP,Stripes Holdings\n",
        **{f"{symbol}.csv": closes({AS_OF: 9}) for symbol in (*WORDS, "STRP", "600015.SS")},
        "HP.csv": closes({AS_OF: 36}),
        "HPQ.csv": closes({"2023-06-30": 30, AS_OF: 35}),
        "RY.TO.csv": closes({"2023-06-30": 126.5, AS_OF: 145.65}),
        "285130.KS.csv": closes({AS_OF: 49_000}),
        "28513K.KS.csv": closes({AS_OF: 24_000}),
        "AAPL.csv": closes({day: 200 + row for row, day in enumerate(weekdays("2024-05-31", AS_OF))}),
        "NVDA.csv": closes(NVIDIA),
        "splits.csv": "symbol,date,split_ratio\nNVDA,2024-06-10,10\n",
        "facts.json": company_facts(1045810, FACTS),
        "CPIAUCSL.csv": series("CPIAUCSL", CPI | {"2025-10-01": "", "2026-01-01": 325}),
        "news.jsonl": articles(
            {"title": "Apple opens a shop", "date": "2024-06-20", "url": "https://example.org/earlier"},
            {"title": "Apple shuts a shop", "date": "2024-07-20", "url": "https://example.org/later"},
            {"title": "Apple paints a shop", "url": "https://example.org/undated"},
        ),
    }
    with make_desk(tmp_path_factory.mktemp("faults"), files) as desk:
        add(desk, {"BARC.L.csv": closes({AS_OF: 243.08})}, currency="GBp")
        yield desk


@pytest.fixture
def yahoo():
    with YahooServer() as server:
        yield server


@contextmanager
def online(home, yahoo):
    source = YahooSource(home / "yahoo", yahoo.session(), now=lambda: NOW, sleep=lambda _: None)
    with Desk(home, prices=source, now=lambda: NOW) as desk:
        yield desk


# Identity


def test_the_ticker_hp_is_not_the_company_hp(desk):
    ticker = desk.ask("Price of ticker HP", as_of=AS_OF)
    assert value(ticker) == 36 and "Helmerich & Payne (HP)" in ticker.markdown
    company = desk.ask("How are HP's printers selling?", as_of=AS_OF, session=ticker.session_id)
    assert company.instruments == ["HPQ"] and "HP Inc." in company.markdown


def test_a_follow_up_keeps_the_listing_and_its_currency(desk):
    first = desk.ask("Quote RY.TO", as_of=AS_OF)
    (result,) = desk.ask("and a year ago?", as_of=AS_OF, session=first.session_id).results
    assert (value(first), result.symbol, result.value, result.currency) == (145.65, "RY.TO", 126.5, "CAD")


def test_a_code_may_hold_letters(desk):
    answer = desk.ask("SK케미칼우 (28513K) price", as_of=AS_OF)
    assert (value(answer), answer.instruments) == (24_000, ["28513K.KS"])


@pytest.mark.parametrize("question", ["What did 华为 close at yesterday?", "Stripe's closing price"])
def test_an_unlisted_company_gets_no_look_alike(desk, question):
    answer = desk.ask(question, as_of="2024-07-02")
    assert "no listing" in refusal(answer)
    assert answer.instruments == []


@pytest.mark.parametrize(
    ("question", "symbol"),
    [
        ("So what does A share of Apple cost NOW?", "AAPL"),
        ("How low did Apple go in June 2024?", "AAPL"),
        ("Apple's price, that's ALL, what is IT?", "AAPL"),
        ("Price of ticker NOW", "NOW"),
        ("$LOW price", "LOW"),
    ],
)
def test_words_are_tickers_only_where_the_context_says_so(desk, question, symbol):
    assert desk.ask(question, as_of=AS_OF).instruments == [symbol]


# Missing data


@pytest.mark.parametrize("question", ["What is the news on Nvidia?", "What is the sentiment on Nvidia?"])
def test_no_articles_is_not_neutral(desk, question):
    said = refusal(desk.ask(question, as_of=AS_OF))
    assert "No articles found" in said and "neutral" not in said


def test_a_source_that_is_down_gives_dated_data_or_an_error(home, yahoo):
    yahoo.outage = 500, failure("Internal", "Down")
    with online(home, yahoo) as desk:
        add(desk, {"MSFT.csv": closes({"2024-07-08": 466.24})})
        held, absent = desk.ask("Microsoft's share price"), desk.ask("Apple's share price")
    assert (held.results[0].value, held.results[0].date) == (466.24, "2024-07-08")
    assert (absent.status, absent.results) == ("error", [])
    assert "Yahoo" in held.markdown and "Yahoo" in absent.markdown


def test_a_new_user_gets_a_live_answer_that_replays(home, yahoo):
    prices = {"2023-12-28": 49, "2023-12-29": 50, "2024-07-09": 131, "2024-07-10": 135}
    yahoo.charts["NVDA"] = chart("NVDA", prices, adjusted=[48.9, 49.9, 131, 135], traded="2024-07-10 11:00")
    with online(home, yahoo) as desk:
        answer = desk.ask("How has Nvidia done this year?")
    assert value(answer) == approx(135 / 49.9 - 1)
    assert "11:00 EDT on 10 Jul 2024; the market is open" in answer.markdown
    with Desk(home, offline=True, now=lambda: NOW) as desk:
        replay = desk.replay(answer.run_id)
        assert replay.agrees and replay.checked
        assert value(desk.ask("Nvidia's share price")) == 131  # the unfinished bar was not kept


def test_inflation_is_matched_by_date_across_a_missing_month(desk):
    assert value(desk.ask("Year-on-year CPI for January 2026", as_of="2026-03-01")) == approx(325 / 313 - 1)


# Premise


def test_a_split_is_not_a_crash(desk):
    answer = desk.ask("Why did Nvidia crash 90% on 10 June 2024?", as_of=AS_OF)
    assert value(answer) == approx(123 / 120 - 1)
    assert answer.markdown.startswith("Nvidia did not fall 90") and "10-for-1 split" in answer.markdown


# Look-ahead


def test_a_past_day_sees_only_earlier_articles(desk):
    answer = desk.ask("What is the latest news on Apple?", as_of=AS_OF)
    assert [source.url for source in answer.sources] == ["https://example.org/earlier"]


@pytest.mark.parametrize(
    ("question", "as_of"), [("What is Nvidia's P/E?", "2024-01-15"), ("Nvidia's P/E on 15 January 2024", AS_OF)]
)
def test_a_pe_uses_only_the_earnings_filed_by_its_day(desk, question, as_of):
    assert value(desk.ask(question, as_of=as_of)) == approx(54 / ((7 + 5 - 3) / 10))


# Periods


def test_a_third_quarter_is_derived_and_marked(desk):
    answer = desk.ask("What was Nvidia's revenue in Q3 2023?", as_of=AS_OF)
    assert value(answer) == 1_053_763 and "Derived" in answer.markdown


# Time zones


@pytest.fixture(params=["America/Los_Angeles", "Pacific/Kiritimati"])
def far_host(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", request.param)
        time.tzset()
        yield
    time.tzset()


def test_a_bar_belongs_to_its_exchanges_date(tmp_path, far_host):
    stamped = closes({"2024-06-28T00:00+09:00": 81_500, "2024-07-01T00:00+09:00": 81_800})
    with make_desk(tmp_path, {"005930.KS.csv": stamped}) as desk:
        (result,) = desk.ask("Samsung Electronics' close on 1 July 2024", as_of="2024-07-02").results
    assert (result.value, result.date) == (81_800, "2024-07-01")


# Units


def test_pence_become_pounds(desk):
    answer = desk.ask("What are 1,000 shares of BARC.L worth?", as_of=AS_OF)
    assert value(answer) == approx(2430.80) and "£2,430.80" in answer.markdown


def test_earnings_filed_before_a_split_are_put_on_the_prices_basis(desk):
    answer = desk.ask("What is Nvidia's P/E?", as_of=AS_OF)
    assert value(answer) == approx(124 / 1.2)
    assert answer.results[0].formula.startswith("close 124 ÷ [diluted EPS ")  # not 124 ÷ 12 ÷ 10


def test_volume_in_lots_and_in_shares_is_one_unit(tmp_path):
    files = {
        "lots.csv": "日期,股票代码,收盘,成交量,成交额\n2024-06-26,600519,10,20,20000\n2024-06-27,600519,10,30,30000\n",
        "600519.SS.csv": "Date,Close,Volume\n2024-06-27,10,3000\n2024-06-28,10,4000\n",
    }
    with make_desk(tmp_path, files) as desk:
        answer = desk.ask("Total volume of 600519.SS from 26 June 2024 to 28 June 2024", as_of=AS_OF)
    assert value(answer) == 2000 + 3000 + 4000


def test_a_file_saved_before_a_split_does_not_corrupt_the_history(tmp_path):
    with make_desk(tmp_path, {"NVDA.csv": closes(NVIDIA)}) as desk:
        older = closes({day: close * 10 for day, close in NVIDIA.items() if day < "2024-06-10"})
        assert "split" in add(desk, {"older.csv": older}, "refused", symbol="NVDA").detail
        assert value(desk.ask("Nvidia's close on 7 June 2024", as_of=AS_OF)) == 120
