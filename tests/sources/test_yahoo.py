import json
import logging
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime, timedelta

import numpy as np
import pytest

from tests.yahoo_server import YahooServer, chart, failure
from tieout.sources.yahoo import YahooSource
from tieout.values.errors import SourceError

CLOSES = {"2024-07-01": 100.0, "2024-07-02": 102.0, "2024-07-03": 101.0}
SEOUL = {"currency": "KRW", "zone": "Asia/Seoul", "hours": ("09:00", "15:00")}


class Clock:
    def __init__(self):
        self.set("2024-07-05T12:00Z")
        self.waits = []

    def set(self, text):
        self.time = datetime.fromisoformat(text)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def yahoo():
    with YahooServer() as server:
        server.charts["ACME"] = chart("ACME", CLOSES)
        yield server


@pytest.fixture
def source(yahoo, clock, tmp_path):
    return YahooSource(tmp_path / "yahoo", yahoo.session(), now=lambda: clock.time, sleep=clock.waits.append)


@pytest.fixture
def recorded(shared, yahoo, source, clock):
    """Serves a recorded chart reply, and returns what the source makes of it."""

    def fetch(name, now):
        reply = json.loads((shared / "data/wire" / name).read_text())
        symbol = reply["chart"]["result"][0]["meta"]["symbol"]
        yahoo.charts[symbol] = reply
        clock.set(now)
        return source.history(symbol)

    return fetch


def days(fetched):
    return [str(day) for day in fetched.load.bars[0].days]


def actions(fetched):
    return [(each.kind, str(each.day), each.value) for each in fetched.load.actions]


def test_recorded_closes_are_kept_apart_from_adjusted_ones(recorded, shared):
    name = "yahoo/history_chart_AAPL.json"
    fetched = recorded(name, "2025-10-30T01:00Z")
    raw = json.loads((shared / "data/wire" / name).read_text())["chart"]["result"][0]["indicators"]
    (bars,), (apple,) = fetched.load.bars, fetched.load.instruments
    for column in ("open", "high", "low", "close", "volume"):
        assert bars.columns[column].tolist() == raw["quote"][0][column]
    assert bars.columns["adj_close"].tolist() == raw["adjclose"][0]["adjclose"]
    assert (days(fetched)[0], days(fetched)[-1], bars.basis) == ("2025-04-30", "2025-10-29", date(2025, 10, 29))
    assert actions(fetched) == [("dividend", "2025-05-12", 0.26), ("dividend", "2025-08-11", 0.26)]
    assert (apple.name, apple.kind, apple.currency) == ("Apple Inc.", "stock", "USD")
    assert (fetched.quote.price, fetched.quote.market_open) == (269.7, False)
    assert bars.parts[0].origin.url == "https://finance.yahoo.com/quote/AAPL/history/"


def test_a_recorded_split(recorded):
    fetched = recorded("yahoo_2/chart-AAPL-2020-08-31-to-2020-11-07.json", "2025-02-20T11:00Z")
    assert actions(fetched) == [("split", "2020-08-31", 4), ("dividend", "2020-11-06", 0.205)]


def test_a_recorded_reply_from_the_middle_of_a_day_in_seoul(recorded):
    fetched = recorded("yahoo_3/chart_360750.KS.json", "2026-05-27T05:59Z")
    assert days(fetched)[-2:] == ["2026-05-22", "2026-05-26"]
    assert not np.isnan(fetched.load.bars[0].columns["close"]).any()
    quote = fetched.quote
    assert (quote.price, quote.time.isoformat(), quote.market_open) == (27995, "2026-05-27T14:39:51+09:00", True)


@pytest.mark.parametrize(
    ("name", "kind", "currency", "first", "close", "latest"),
    [
        ("OCDO.L", "stock", "GBP", "2020-01-02", 12.595, 3.053),
        ("BTC-USD", "crypto", "USD", "2020-01-01", 7200.174, 97208.17),
        ("EURUSD_X", "currency", "USD", "2020-01-01", 1.122083, 1.0436),
        ("GC_F", "commodity", "USD", "2020-01-02", 1524.5, 2952.5),
    ],
)
def test_recorded_replies_of_each_kind(recorded, name, kind, currency, first, close, latest):
    fetched = recorded(f"yahoo_2/chart-{name}-2020-01-01-to-2020-01-03.json", "2025-02-20T11:50Z")
    (instrument,) = fetched.load.instruments
    assert (instrument.kind, instrument.currency, days(fetched)[0]) == (kind, currency, first)
    assert fetched.load.bars[0].columns["close"][0] == pytest.approx(close)
    assert (fetched.quote.price, fetched.quote.market_open) == (pytest.approx(latest), True)


@pytest.mark.parametrize("name", ["yahoo/history_chart_VFINX.json", "yahoo_3/chart_GC_F.json"])
def test_monthly_bars_never_pass_for_daily_ones(recorded, name):
    with pytest.raises(SourceError, match="did not send daily prices"):
        recorded(name, "2026-05-27T01:30Z")


def test_a_recorded_search_leaves_out_options(shared, yahoo, source):
    yahoo.searches["apple"] = (shared / "data/wire/yahoo_2/search-AAPL.json").read_bytes()
    found = [(each.symbol, each.kind, each.name) for each in source.search(" apple ")]
    assert found == [("AAPL", "stock", "Apple Inc."), ("AAPU", "etf", "Direxion Daily AAPL Bull 2X Shares")]
    assert source.search("no such name") == source.search("  ") == []


@pytest.fixture(params=["America/Los_Angeles", "UTC", "Pacific/Auckland"])
def host_zone(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", request.param)
        time.tzset()
        yield
    time.tzset()


def test_a_bar_stamped_midnight_in_seoul_keeps_its_day_on_every_host(yahoo, source, host_zone):
    reply = chart("005930.KS", {"2024-07-01": 81800.0}, **SEOUL)
    reply["chart"]["result"][0]["timestamp"] = [int(datetime.fromisoformat("2024-07-01T00:00+09:00").timestamp())]
    yahoo.charts["005930.KS"] = reply
    assert days(source.history("005930.KS")) == ["2024-07-01"]


@pytest.mark.parametrize(("quoted", "main"), [("GBp", "GBP"), ("ZAc", "ZAR"), ("ILA", "ILS"), ("USX", "USD")])
def test_hundredths_become_the_main_unit(yahoo, source, quoted, main):
    closes = {"2024-07-01": 250.0, "2024-07-02": 243.08}
    yahoo.charts["X.L"] = chart("X.L", closes, adjusted=[245.0, 243.08], dividends={"2024-07-02": 5}, currency=quoted)
    fetched = source.history("X.L")
    columns = fetched.load.bars[0].columns
    assert fetched.load.instruments[0].currency == main
    for price in (fetched.quote.price, *(columns[name][-1] for name in ("open", "high", "low", "close", "adj_close"))):
        assert 1000 * price == pytest.approx(2430.80)
    assert columns["volume"][-1] == 1000
    assert actions(fetched) == [("dividend", "2024-07-02", 0.05)]


@pytest.mark.parametrize(
    ("now", "options", "last_bar", "is_open"),
    [
        ("2024-07-03T11:01-04:00", {"traded": "2024-07-03 11:00"}, "2024-07-02", True),
        ("2024-07-03T16:05-04:00", {"traded": "2024-07-03 15:50"}, "2024-07-02", False),
        ("2024-07-03T18:00-04:00", {}, "2024-07-03", False),
        ("2024-07-03T16:05-04:00", {"session": "2024-07-05"}, "2024-07-02", False),
        ("2024-07-03T22:00-04:00", {"session": "2024-07-05"}, "2024-07-03", False),
        ("2024-07-04T11:00-04:00", {"session": "2024-07-04"}, "2024-07-03", False),
        ("2024-07-03T15:25+09:00", {"traded": "2024-07-03 15:05", **SEOUL}, "2024-07-02", True),
        ("2024-07-03T23:00-04:00", {"traded": "2024-07-03 17:00", "hours": ("00:00", "23:59")}, "2024-07-02", False),
    ],
    ids=["trading", "just closed", "evening", "next session early", "next session", "holiday", "Seoul", "all day"],
)
def test_only_finished_bars_are_closes(yahoo, source, clock, now, options, last_bar, is_open):
    yahoo.charts["ACME"] = chart("ACME", CLOSES, **options)
    clock.set(now)
    fetched = source.history("ACME")
    assert (days(fetched)[-1], fetched.quote.price, fetched.quote.market_open) == (last_bar, 101, is_open)
    assert fetched.load.bars[0].basis == clock.time.date()


def test_a_first_day_of_trading_has_a_quote_and_no_bars(yahoo, source, clock):
    yahoo.charts["NEW"] = chart("NEW", {"2024-07-03": 31.0}, traded="2024-07-03 12:00")
    clock.set("2024-07-03T12:01-04:00")
    fetched = source.history("NEW")
    assert (fetched.load.bars, fetched.quote.price) == ([], 31)


def test_a_funds_nav_waits_for_the_next_day(yahoo, source, clock):
    yahoo.charts["FUNDX"] = chart("FUNDX", CLOSES, kind="MUTUALFUND")
    clock.set("2024-07-03T17:30-04:00")
    fetched = source.history("FUNDX")
    assert (days(fetched)[-1], fetched.quote) == ("2024-07-02", None)


@pytest.mark.parametrize(("kind", "close", "kept"), [("EQUITY", None, 2), ("EQUITY", 0.0, 2), ("FUTURE", -37.63, 3)])
def test_a_missing_close_is_left_out_and_a_future_may_go_negative(yahoo, source, kind, close, kept):
    yahoo.charts["ACME"] = chart("ACME", CLOSES | {"2024-07-02": close}, kind=kind)
    assert len(days(source.history("ACME"))) == kept


def test_an_adjusted_close_that_cannot_be_right_is_dropped(yahoo, source):
    yahoo.charts["NEG"] = chart("NEG", CLOSES, adjusted=[-3.0, 102.0, 101.0])
    yahoo.charts["NONE"] = chart("NONE", CLOSES, dividends={"2024-07-02": 1.0})
    del yahoo.charts["NONE"]["chart"]["result"][0]["indicators"]["adjclose"]
    for symbol in ("NEG", "NONE"):
        assert source.history(symbol).load.bars[0].columns.keys() == {"open", "high", "low", "close", "volume"}


def test_dividends_in_another_currency_are_not_taken_for_the_quotes(yahoo, source):
    reply = yahoo.charts["ACME"] = chart("ACME", CLOSES, adjusted=[99.0, 102.0, 101.0], dividends={"2024-07-02": 1.0})
    for dividend in reply["chart"]["result"][0]["events"]["dividends"].values():
        dividend["currency"] = "EUR"
    fetched = source.history("ACME")
    assert actions(fetched) == []
    assert "adj_close" not in fetched.load.bars[0].columns


def test_an_unknown_symbol_is_none(yahoo, source):
    assert source.history("../quote?x") is None
    assert yahoo.requests == []
    assert source.history("NOSUCH") is None
    assert source.history("ACME") is not None
    del yahoo.charts["ACME"]
    assert source.history("ACME") is None


@pytest.mark.parametrize(
    "outage",
    [
        (500, failure("Internal Server Error", "Try later")),
        (503, b"<html>Will be right back</html>"),
        (401, {"finance": {"error": {"code": "Unauthorized"}}}),
        (404, b"<html>A proxy's own page</html>"),
        (200, b'{"chart": {"result": [{"meta"'),
        (200, {"chart": {"result": [{}], "error": None}}),
        (200, []),
    ],
    ids=["500", "503", "401", "not Yahoo's 404", "cut off", "hollow", "wrong shape"],
)
def test_a_failing_server_is_an_error_and_not_an_unknown_symbol_and_is_soon_forgotten(yahoo, source, outage):
    yahoo.outage = outage
    with pytest.raises(SourceError, match="Yahoo Finance"):
        source.history("ACME")
    with pytest.raises(SourceError, match="Yahoo Finance"):
        source.search("acme")
    yahoo.outage = None
    assert days(source.history("ACME")) == list(CLOSES)
    assert source.search("acme") == []


def test_a_network_that_is_down_is_an_error_and_prints_nothing(yahoo, source, capfd, recwarn, monkeypatch):
    # Without pytest's handlers, as in a real process, Python prints any warning that no handler takes.
    monkeypatch.setattr(logging.root, "handlers", [])
    assert source.history("ACME") and source.history("NOSUCH") is None
    yahoo.stop()
    with pytest.raises(SourceError, match="could not be reached"):
        source.history("ACME")
    assert tuple(capfd.readouterr()) == ("", "")
    assert [str(each.message) for each in recwarn if each.category is not ResourceWarning] == []


def test_many_symbols_wait_for_one_time_out(yahoo, tmp_path):
    source = YahooSource(tmp_path, yahoo.session(), timeout=0.1)
    yahoo.silent = True
    with ThreadPoolExecutor(4) as pool:
        errors = [each.exception() for each in [pool.submit(source.history, symbol) for symbol in "ABCD"]]
    assert all(isinstance(error, SourceError) and "could not be reached" in str(error) for error in errors)
    assert len(yahoo.requests) <= 1


def test_a_passing_rate_limit_is_waited_out(yahoo, source, clock):
    # yfinance sends each refused request a second time, so these are two refusals.
    yahoo.failures = [(429, b"Too Many Requests")] * 4
    assert days(source.history("ACME")) == list(CLOSES)
    assert clock.waits == [0.5, 1.5]


def test_a_lasting_rate_limit_is_an_error_and_then_a_rest(yahoo, source, clock):
    yahoo.outage = (429, b"Too Many Requests")
    for symbol in ("ACME", "OTHER", "THIRD"):
        with pytest.raises(SourceError, match="limiting requests"):
            source.history(symbol)
    assert len(yahoo.requests) == 6
    yahoo.outage = None
    clock.time += timedelta(minutes=1)
    assert days(source.history("ACME")) == list(CLOSES)


def test_making_a_source_imports_neither_yfinance_nor_pandas():
    code = "import sys, tieout.sources.yahoo as y; y.YahooSource('.'); print({'yfinance', 'pandas'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
