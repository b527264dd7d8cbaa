"""From an empty data folder, with only AKShare's sites up. The real AKShare runs, in its own process."""

from dataclasses import replace
from datetime import date

import pytest
from pytest import approx

from tests.china_services import DATA_CENTRE, KLINES, SPOT, serve_china
from tests.live.answers import english_in, live, value
from tests.services import serve_yahoo
from tests.wire_server import LIMITED, MALFORMED, TRICKLE, Answer, WireServer
from tests.yahoo_server import chart
from tieout.sources import akshare_client

NAVS = "/pingzhongdata/900001.js"


@pytest.fixture(autouse=True)
def yahoo(wire, monkeypatch):
    serve_china(wire)
    with WireServer() as server:
        server.outage = Answer(status=503)
        monkeypatch.setenv("TIEOUT_YAHOO_URL", server.url)
        monkeypatch.setenv("TIEOUT_GITHUB_URL", server.url)
        yield server


@pytest.fixture
def ask(desk):
    def asked(question, status="answered", **options):
        answer = desk.ask(question, **options)
        assert not english_in(answer) and desk.replay(answer.run_id).agrees, answer.markdown
        return value(answer, status)

    return asked


def test_a_stock_is_looked_up_by_name(ask, yahoo):
    assert ask("潮宏基的股价") == 8.19
    # On 23 July each share became two and was paid 1 yuan, so the 21 of the day before stood for (21 − 1) ÷ 2.
    assert ask("读者传媒2026年7月22日的收盘价") == 10.5
    assert ask("读者传媒今年的收益率") == approx(21 / 20 * 11.22 / 10 - 1)
    assert ask("读者传媒2026年7月22日的成交量") == 50 * 100 * 2
    assert ask("读者传媒的市盈率") == approx(33.66)
    assert ask("上证指数") == 4003
    assert yahoo.requests == []


def test_names_come_from_eastmoney_when_an_exchange_is_down(wire, ask):
    wire.routes["/api/report/ShowReport"] = LIMITED
    assert ask("潮宏基的股价") == 8.19


def test_a_report_is_visible_from_its_last_change(ask, desk):
    assert ask("读者传媒2024年营收") == 7e8
    assert desk.ask("读者传媒2024年营收", as_of="2025-06-30").status == "no_data"


def test_during_trading_the_last_row_is_a_quote(wire, desk, open_desk):
    wire.clock.advance(hours=-20)
    answer = desk.ask("What is the price of 002345.SZ?")
    assert value(answer) == 8.19 and "the market is open" in answer.markdown and "Yahoo" not in answer.markdown
    assert value(open_desk(offline=True).ask("What is the price of 002345.SZ?")) == 9.1


def test_a_fund_is_looked_up_by_name(ask):
    assert ask("青松成长混合A的净值") == 1.197
    assert ask("青松成长混合A今年的收益率") == approx(1.2 * 1.05 * 0.95 - 1)
    assert ask("青松成长混合A的管理费率") == approx(0.012)


def test_stocks_are_screened(wire, ask):
    serve_china(wire, page=3)
    assert ask("今天涨幅最大的股票") == ["603999.SS"]
    assert ask("市值最大的2只A股") == ["601398.SS", "002345.SZ"]
    assert ask("A股市盈率低于16的股票", "partial") == ["601398.SS", "920001.BJ"]
    assert ask("净资产收益率大于20%的A股") == ["002345.SZ", "920001.BJ"]
    assert len(wire.asked(SPOT)) == 2


def test_a_snapshot_that_cannot_be_dated_is_not_kept(wire, desk):
    wire.routes[KLINES] = {"data": {"klines": ["2026-07-23,1,1,1,1,1,1,0,0,0,1"]}}
    assert desk.ask("今天涨幅最大的股票").status == "error"


def test_funds_are_screened_but_not_for_a_day_before_the_table(ask, desk):
    assert ask("近1年收益率超过10%的基金") == ["900001.OF"]
    assert desk.ask("近1年收益率超过10%的基金", as_of="2026-07-23").status == "no_data"


def test_an_update_stores_nothing_twice(wire, desk):
    symbols = ["603999.SS", "900001.OF", "999999.OF"]
    first = live(desk).update_prices(symbols)
    assert [(each.added, each.last) for each in first] == [(4, date(2026, 7, 24))] * 2 + [(0, None)]
    revision = desk._parts.record.market().revision
    wire.clock.advance(minutes=5)
    assert [each.added for each in live(desk).update_prices(symbols)] == [0, 0, 0]
    assert desk._parts.record.market().revision == revision


@pytest.mark.parametrize(("reply", "said"), [(MALFORMED, "could not be read"), (LIMITED, "is limiting requests")])
def test_akshares_failures_are_named(wire, desk, reply, said):
    wire.routes[NAVS] = reply
    answer = desk.ask("What is the NAV of 900001.OF?")
    assert answer.status == "error" and answer.markdown.startswith("AKShare") and said in answer.markdown


def test_it_backs_off_as_the_site_asks(wire, desk):
    wire.routes[NAVS] = [Answer(status=429, headers={"Retry-After": "4"}), wire.routes[NAVS]]
    assert (value(desk.ask("What is the NAV of 900001.OF?")), wire.clock.slept) == (1.197, [4])


def test_without_its_distributions_no_history_is_kept_and_yahoo_stands_in(wire, yahoo, desk):
    wire.routes[DATA_CENTRE] = MALFORMED
    yahoo.outage = None
    serve_yahoo(yahoo, {"603999.SS": chart("603999.SS", {"2026-07-24": 11.2}, currency="CNY", zone="Asia/Shanghai")})
    assert value(desk.ask("What is the price of 603999.SS?")) == 11.2


def test_a_missing_extra_is_named_with_its_install_command(desk, monkeypatch):
    monkeypatch.setattr(akshare_client, "find_spec", lambda name: None)
    for question in ("青松成长混合A的净值", "近1年收益率最高的基金", "What is the price of 603999.SS?"):
        assert "pip install" in desk.ask(question).markdown


def test_a_call_that_overruns_is_stopped(wire, desk, monkeypatch):
    wire.routes[NAVS] = TRICKLE
    monkeypatch.setattr(akshare_client, "AKSHARE", replace(akshare_client.AKSHARE, deadline=0.2))
    assert "AKShare took too long" in desk.ask("What is the NAV of 900001.OF?").markdown
    assert akshare_client._WORKER._process is None
