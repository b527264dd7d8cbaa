"""From an empty data folder: the US and Korean markets."""

import pytest
from pytest import approx

from tests.live.answers import english_in, value
from tests.services import KRX, SCREENER, SP500, quote, serve_fred, serve_yahoo
from tests.wire_server import LIMITED, MALFORMED
from tests.yahoo_server import CHART, SEARCH, chart

GAINER = "Which US stock rose the most today?"
YEAR = {"AAPL": (250.0, 300.0), "XOM": (100.0, 150.0), "ACME": (1.0, 9.0), "VFINX": (500.0, 550.0)}


@pytest.fixture(autouse=True)
def quotes(wire):
    charts = {
        symbol: chart(symbol, {"2025-12-31": first, "2026-07-23": last, "2026-07-24": last})
        for symbol, (first, last) in YEAR.items()
    }
    charts["VFINX"] = chart("VFINX", {"2026-07-23": 550.0}, kind="MUTUALFUND")
    charts["999990.KS"] = chart("999990.KS", {"2026-07-24": 2000.0}, currency="KRW", zone="Asia/Seoul")
    quotes = [
        quote("AAPL", 300, 0.5, 4e12, trailingPE=35),
        quote("XOM", 150, 2.5, 6e11, trailingPE=14),
        quote("ACME", 9, 12.5, 1e9),
        quote("XOM-PB", 25, 30, 6e11),
        quote("HALT", 5, 90, 1e8, day="2026-07-21"),
        quote("005930.KS", 70000, 1.2, 4e14),
        quote("999990.KS", 2000, 5, 1e11),
    ]
    serve_yahoo(wire, charts, quotes, page=2)
    wire.routes[SP500] = "Symbol,Security,GICS Sector\nAAPL,Apple,Information Technology\nXOM,Exxon,Energy\n"
    wire.routes[KRX + "2026-07-23.csv"] = ",Code,Name,Market,Close\n0,999990,누리소재,KOSPI,1990\n"
    return quotes


def test_a_stock_and_a_fund_are_looked_up(wire, desk):
    wire.routes[SEARCH] = {"quotes": [{"symbol": "VFINX", "longname": "Vanguard 500", "quoteType": "MUTUALFUND"}]}
    assert value(desk.ask("What is Apple's share price?")) == 300
    assert value(desk.ask("What is the NAV of VFINX?")) == 550
    assert value(desk.ask("누리소재 주가 얼마야?")) == 2000


def test_a_name_to_follow_is_looked_for_in_its_markets_listing(desk):
    assert [each.symbol for each in desk.follow("누리소재")] == ["999990.KS"]


def test_a_screen_reads_every_page_and_says_what_it_covered(wire, desk):
    answer = desk.ask(GAINER)
    assert value(answer) == ["ACME"] and answer.results[1].value == approx(0.125)
    assert "holds 4 common stocks, the largest of 5 listings" in answer.markdown
    assert value(desk.ask("US stocks with a P/E below 20")) == ["XOM"]
    assert len(wire.asked(SCREENER)) == 3 and not wire.asked(CHART)
    assert desk.replay(answer.run_id).agrees


def test_an_earlier_days_rise_does_not_compete_with_todays(wire, desk):
    wire.routes[CHART + "HALT"] = chart("HALT", {"2026-07-20": 1.0, "2026-07-21": 1.9})
    desk.ask("What is the price of ticker HALT?")
    assert value(desk.ask(GAINER)) == ["ACME"]


def test_the_names_that_a_screen_brings_take_no_ordinary_word(wire, desk, quotes):
    quotes.append(quote("ZFD", 70, 0, 2e10, longName="US Foods Holding Corp."))
    serve_fred(wire, {"UNRATE": {"2026-07-02": {"2026-06-01": 4.5}}})
    desk.ask(GAINER)
    assert desk.ask("What's the US jobless rate right now?").instruments == ["UNRATE"]
    assert "ZFD" not in desk.ask("What's US inflation running at right now?").markdown
    assert desk.ask("Market cap of US Foods Holding Corp.").instruments == ["ZFD"]


def test_a_question_in_korean_screens_the_korean_market(desk):
    answer = desk.ask("오늘 가장 많이 오른 종목")
    assert (value(answer), english_in(answer)) == (["999990.KS"], []) and "누리소재" in answer.markdown


def test_a_figure_that_the_snapshot_lacks_is_fetched_for_the_largest_only(desk, monkeypatch):
    monkeypatch.setattr("tieout.live.screens.MOST_HISTORIES", 2)
    answer = desk.ask("Which US stock did best this year?")
    assert value(answer, "partial") == ["XOM"]
    assert "2 more stocks are listed" in answer.markdown and "only for the 2 largest" in answer.markdown
    assert value(desk.ask("Which S&P 500 stock did best this year?")) == ["XOM"]


def test_a_stock_that_leaves_the_index_leaves_its_screens(wire, desk):
    question = "Which S&P 500 stock rose the most today?"
    assert value(desk.ask(question)) == ["XOM"]
    wire.routes[SP500] = "Symbol,Security\nAAPL,Apple\n"
    wire.clock.advance(days=7)
    assert value(desk.ask(question)) == ["AAPL"]


def test_what_a_screen_chose_is_fetched_afterwards(wire, desk):
    plan = """
        f1 = universe(kind="stock", country="US")
        f2 = total_return(of=f1, period=period(kind="now"))
        f3 = rank(column=f2, order="descending", limit=1)
        f4 = total_return(of=f3, period=period(kind="named", start="2026-01-01", grain="year"))
        f5 = pick(column=f4, of=f3)
        results = [f5]
    """
    assert value(desk.run("\n".join(map(str.strip, plan.splitlines())))) == approx(8)
    assert {each.path for each in wire.asked(CHART)} == {CHART + "ACME"}


def test_a_snapshot_serves_no_day_before_it_was_fetched(wire, desk):
    wire.clock.advance(days=1)
    assert value(desk.ask(GAINER)) == ["ACME"]
    wire.requests.clear()
    answer = desk.ask(GAINER, as_of="2026-07-24")
    assert (answer.status, wire.requests) == ("no_data", []) and "only for today" in answer.markdown


def test_a_snapshot_taken_during_trading_is_never_that_days_close(wire, desk, quotes):
    quotes[:] = [quote("ACME", 8, 1, 1e9, at="11:00")]
    wire.clock.advance(hours=-7)
    assert "before the day's trading ended" in desk.ask(GAINER).markdown
    wire.clock.advance(days=1)
    assert desk.ask(GAINER, as_of="2026-07-24").status == "no_data"


def test_when_yahoo_is_down_an_old_snapshot_answers_with_its_date(wire, desk):
    desk.ask(GAINER)
    wire.clock.advance(days=14)
    wire.stop()
    answer = desk.ask(GAINER)
    assert value(answer, "partial") == ["ACME"]
    assert "24 Jul 2026" in answer.markdown and "could not be reached" in answer.markdown


@pytest.mark.parametrize("reply", [MALFORMED, LIMITED, {"finance": {"result": [{"total": 5, "quotes": []}]}}])
def test_half_a_snapshot_is_not_kept(wire, desk, reply):
    wire.routes[SCREENER] = [wire.routes[SCREENER], reply]
    answer = desk.ask(GAINER)
    assert (answer.status, answer.results) == ("error", []) and answer.markdown.startswith("Yahoo Finance")
