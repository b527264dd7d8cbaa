import threading
from datetime import date, datetime, timedelta

import numpy as np
import pytest

from tests.yahoo_server import YahooServer, chart, failure
from tieout.market.live import LivePrices, Refreshed
from tieout.sources.yahoo import YahooSource
from tieout.stores.record import Record
from tieout.values.data import Bars, Load, Origin, Part
from tieout.values.errors import SourceError
from tieout.values.instruments import Instrument

# Monday to Wednesday, when the market is still open.
CLOSES = {"2024-07-08": 100.0, "2024-07-09": 102.0, "2024-07-10": 101.0}
MONDAY, TUESDAY, TODAY = date(2024, 7, 8), date(2024, 7, 9), date(2024, 7, 10)


class Desk:
    """The real record and the real client, with a clock that the test sets."""

    def __init__(self, folder, yahoo):
        self.now = datetime.fromisoformat("2024-07-10T11:01-04:00")
        self.yahoo = yahoo
        self.record = Record(folder / "record.db")
        self.source = YahooSource(folder / "yahoo", yahoo.session(), now=lambda: self.now, sleep=lambda _: None)
        self.live = LivePrices(self.record, self.source, lambda: self.now)

    def serve(self, closes, symbol="ACME", **options):
        self.yahoo.charts[symbol] = chart(symbol, closes, **{"traded": f"{max(closes)} 11:00"} | options)

    def import_file(self, closes, symbol="ACME"):
        origin, days = Origin("acme.csv", "file:///acme.csv"), np.array(list(closes), "datetime64[D]")
        part = Part(days[0].item(), days[-1].item(), origin)
        bars = Bars(symbol, days, {"close": np.array(list(closes.values()))}, part.last, (part,))
        self.record.write(Load(origin, [Instrument(symbol, "Acme")], [bars]))

    def held(self, symbol="ACME"):
        bars = self.record.market().bars([symbol])[symbol]
        return dict(zip(map(str, bars.days), bars.columns["close"].tolist(), strict=True))

    def refresh(self, as_of=TODAY, needs=None):
        return self.live.refresh(["ACME"], as_of, needs)


@pytest.fixture
def desk(tmp_path):
    with YahooServer() as yahoo:
        desk = Desk(tmp_path, yahoo)
        desk.serve(CLOSES)
        yield desk
        desk.record.close()


def test_finished_bars_are_kept_and_the_rest_is_a_quote(desk):
    refreshed = desk.live.refresh(["ACME", "NOSUCH", "ACME"], TODAY, None)
    assert desk.held() == {"2024-07-08": 100, "2024-07-09": 102}
    assert [(quote.price, quote.market_open) for quote in refreshed.quotes.values()] == [(101, True)]
    assert (refreshed.unknown, refreshed.problems) == ({"NOSUCH"}, {})
    acme = desk.record.market().instruments()["ACME"]
    assert (acme.name, acme.currency, acme.country) == ("ACME Corporation", "USD", "US")


def test_a_past_day_gets_prices_and_no_quote_and_is_fetched_once(desk):
    assert desk.refresh(MONDAY) == Refreshed()
    desk.now += timedelta(days=30)
    assert desk.refresh(TUESDAY, needs=date(1990, 1, 1)) == Refreshed()
    assert desk.yahoo.downloads() == ["ACME"]


@pytest.mark.parametrize(
    ("as_of", "needs", "fetched"),
    [
        ("2024-07-05", "2024-07-03", False),
        ("2024-07-07", None, False),
        ("2024-07-08", None, True),
        ("2024-07-05", "2024-04-01", True),
        ("2024-04-01", None, True),
        ("2024-07-05", "2024-06-01", True),
        ("2024-06-01", None, True),
    ],
    ids=["inside", "weekend", "after", "starts before", "before", "across a hole", "in a hole"],
)
def test_only_what_a_file_lacks_is_fetched(desk, as_of, needs, fetched):
    desk.import_file({"2024-05-01": 97.0, "2024-07-03": 98.0, "2024-07-05": 99.0})
    desk.refresh(date.fromisoformat(as_of), needs and date.fromisoformat(needs))
    assert bool(desk.yahoo.downloads()) == fetched


def test_series_chinese_funds_and_unlisted_companies_are_passed_over(desk):
    assert desk.live.refresh(["DGS10", "010876.OF", "~STRIPE"], TODAY, None) == Refreshed()
    assert desk.yahoo.requests == []


def test_a_quote_is_fetched_once_a_minute_and_the_same_bars_are_stored_once(desk):
    desk.refresh()
    revision = desk.record.market().revision
    desk.serve(CLOSES | {"2024-07-10": 105.0}, adjusted=[100.00001, 102.0, 105.0])
    desk.now += timedelta(seconds=59)
    assert desk.refresh().quotes["ACME"].price == 101
    desk.now += timedelta(seconds=2)
    assert desk.refresh().quotes["ACME"].price == 105
    assert desk.record.market().revision == revision


@pytest.mark.parametrize(
    ("symbol", "now", "quoted"),
    [
        ("ACME", "2024-07-11T00:01+09:00", True),
        ("ACME", "2024-07-11T14:00+09:00", False),
        ("005930.KS", "2024-07-10T21:00-04:00", True),
        ("005930.KS", "2024-07-11T00:01+09:00", False),
    ],
)
def test_a_day_is_past_once_it_is_over_for_the_user_and_the_exchange(desk, symbol, now, quoted):
    desk.serve(CLOSES, symbol)
    desk.now = datetime.fromisoformat(now)
    assert (symbol in desk.live.refresh([symbol], TODAY, None).quotes) == quoted


def test_a_download_after_a_split_replaces_the_one_before(desk):
    desk.serve(CLOSES, dividends={"2024-07-09": 1.0}, adjusted=[99.0, 102.0, 101.0])
    desk.refresh()
    desk.now += timedelta(days=1)
    halved = {"2024-07-08": 50.0, "2024-07-09": 51.0, "2024-07-10": 50.5}
    desk.serve(halved | {"2024-07-11": 52.0}, dividends={"2024-07-09": 0.5}, splits={"2024-07-11": 2})
    assert desk.refresh(date(2024, 7, 11)).quotes["ACME"].price == 52
    market = desk.record.market()
    assert desk.held() == halved
    assert market.bars(["ACME"])["ACME"].basis == date(2024, 7, 11)
    assert [(each.kind, each.value) for each in market.actions("ACME")] == [("dividend", 0.5), ("split", 2)]


def test_a_download_that_is_cut_short_loses_no_history(desk):
    desk.refresh()
    desk.now += timedelta(days=1)
    desk.serve({"2024-07-10": 101.0, "2024-07-11": 103.0})
    desk.refresh(date(2024, 7, 11))
    assert desk.held() == CLOSES


def test_a_download_extends_a_file_and_leaves_its_name(desk):
    desk.import_file({"2024-07-05": 99.0, "2024-07-08": 100.0})
    assert desk.refresh().quotes["ACME"].price == 101
    market = desk.record.market()
    assert desk.held() == {"2024-07-05": 99, "2024-07-08": 100, "2024-07-09": 102}
    assert (market.bars(["ACME"])["ACME"].parts[0].origin.title, market.instruments()["ACME"].name) == (
        "acme.csv",
        "Acme",
    )


def test_a_clash_with_a_file_changes_nothing_and_gives_no_quote(desk):
    desk.import_file({"2024-07-05": 990.0, "2024-07-08": 1000.0})
    desk.serve(CLOSES, splits={"2024-07-09": 10})
    revision = desk.record.market().revision
    refreshed = desk.refresh()
    assert refreshed.quotes == {}
    assert "10-for-1 split" in refreshed.problems["ACME"]
    assert desk.record.market().revision == revision


def test_a_file_imported_during_the_write_is_not_lost(desk, monkeypatch):
    write = desk.record.write

    def overtaken(load):
        monkeypatch.setattr(desk.record, "write", write)
        desk.import_file({"2024-07-05": 99.0, "2024-07-08": 100.0})
        return write(load)

    monkeypatch.setattr(desk.record, "write", overtaken)
    assert desk.refresh().problems == {}
    assert desk.held() == {"2024-07-05": 99, "2024-07-08": 100, "2024-07-09": 102}


@pytest.mark.parametrize(
    ("outage", "words"),
    [(None, "could not be reached"), ((500, failure("Error", "")), "status 500"), ((429, b""), "limiting requests")],
)
def test_a_source_that_is_down_leaves_dated_prices_and_says_why(desk, outage, words):
    desk.refresh()
    desk.now += timedelta(minutes=5)
    desk.yahoo.outage = outage
    if outage is None:
        desk.yahoo.stop()
    refreshed = desk.refresh()
    assert (refreshed.quotes, refreshed.unknown) == ({}, set())
    assert words in refreshed.problems["ACME"]
    assert desk.held() == {"2024-07-08": 100, "2024-07-09": 102}
    with pytest.raises(SourceError):
        desk.live.search("acme")


def test_symbols_are_fetched_side_by_side(desk, monkeypatch):
    symbols, history = ["ONE", "TWO", "THREE"], desk.source.history
    together = threading.Barrier(len(symbols), timeout=30)

    def once_all_have_started(symbol):
        together.wait()
        return history(symbol)

    monkeypatch.setattr(desk.source, "history", once_all_have_started)
    for symbol in symbols:
        desk.serve(CLOSES, symbol)
    assert list(desk.live.refresh(symbols, TODAY, None).quotes) == symbols
    assert desk.record.market().priced_symbols() == set(symbols)


def test_a_match_gets_the_currency_of_its_exchange(desk):
    desk.yahoo.searches["greggs"] = {"quotes": [{"symbol": "GRG.L", "quoteType": "EQUITY", "longname": "Greggs plc"}]}
    assert desk.live.search("greggs") == [
        Instrument("GRG.L", "Greggs plc", "stock", "GBP", "GB", source="Yahoo Finance")
    ]
