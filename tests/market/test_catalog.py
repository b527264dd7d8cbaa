import csv
import re
from collections import defaultdict
from pathlib import Path

import pytest

import tieout.market
from tieout.market.catalog import catalog, catalog_stamp
from tieout.market.symbols import normalise
from tieout.values.instruments import SeriesInfo
from tieout.values.units import FRACTION, NUMBER, POINTS, Unit, money


def words(name):
    return tuple(re.findall(r"\w+", name.casefold()))


@pytest.fixture(scope="module")
def named():
    symbols = defaultdict(set)
    for instrument in catalog().values():
        for name in (instrument.name, *instrument.aliases):
            symbols[words(name)].add(instrument.symbol)
    return symbols


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_every_row_is_whole_and_has_a_symbol_of_its_own():
    listed = [row for path in (Path(tieout.market.__file__).parent / "data").glob("*.csv") for row in rows(path)]
    assert len(listed) == len(catalog())
    for row in listed:
        assert None not in row and None not in row.values(), row
        assert row["symbol"] == normalise(row["symbol"])
    assert re.fullmatch("[0-9a-f]{16}", catalog_stamp())


def test_each_kind_has_what_the_engine_needs():
    for symbol, instrument in catalog().items():
        assert all(words(name) for name in (instrument.name, *instrument.aliases)), symbol
        assert (instrument.kind == "series") == (instrument.series is not None), symbol
        assert (instrument.kind == "unlisted") == symbol.startswith("~"), symbol
        assert instrument.fallback is None or catalog()[instrument.fallback].currency == instrument.currency, symbol
        if instrument.kind in ("stock", "etf", "currency", "commodity", "crypto"):
            assert instrument.currency, symbol
    assert len({each.sector for each in catalog().values() if each.kind == "stock"}) == 11


def test_only_truly_ambiguous_names_are_shared(named):
    assert {" ".join(name): symbols for name, symbols in named.items() if len(symbols) > 1} == {
        "dow": {"^DJI", "DOW"},
        "hyundai": {"005380.KS", "012330.KS", "329180.KS"},
        "morgan": {"JPM", "MS"},
        "ping an": {"000001.SZ", "601318.SS"},
        "平安": {"000001.SZ", "601318.SS"},
    }


@pytest.mark.parametrize(
    ("name", "symbol"),
    [
        ("HP", "HPQ"), ("Helmerich & Payne", "HP"), ("Google", "GOOGL"), ("Berkshire", "BRK-B"), ("Coke", "KO"),
        ("the Dow", "^DJI"), ("Dow Inc", "DOW"), ("Nasdaq", "^IXIC"), ("삼전", "005930.KS"), ("茅台", "600519.SS"),
        ("Hyundai Motor", "005380.KS"), ("oil", "DCOILWTICO"), ("won", "DEXKOUS"), ("2s10s", "T10Y2Y"),
        ("华为", "~HUAWEI"), ("Stripe", "~STRIPE"),
    ],
)  # fmt: skip
def test_a_nickname_goes_to_the_one_people_mean(named, name, symbol):
    assert named[words(name)] == {symbol}


def test_everyday_words_name_nothing(named):
    for word in ("it", "all", "now", "a", "so", "low", "cost", "on", "inflation", "core inflation", "target range"):
        assert words(word) not in named


def test_currencies_are_the_main_unit_of_the_quote():
    expected = {"TSCO.L": "GBP", "RY.TO": "CAD", "KRW=X": "KRW", "EURUSD=X": "USD", "0700.HK": "HKD", "^KS11": "KRW"}
    assert {symbol: catalog()[symbol].currency for symbol in expected} == expected


def test_series_carry_their_unit_and_calendar():
    expected = {
        "CPIAUCSL": SeriesInfo("monthly", NUMBER, lag_days=15),
        "PAYEMS": SeriesInfo("monthly", Unit("number", counts="jobs"), 1000, lag_days=3, weekday=4),
        "DGS10": SeriesInfo("daily", FRACTION, 0.01, lag_days=1),
        "T10Y2Y": SeriesInfo("daily", POINTS, 0.01),
        "GDP": SeriesInfo("quarterly", money("USD"), 1e9, lag_days=30),
        "DEXKOUS": SeriesInfo("daily", money("KRW"), lag_days=1, per="USD"),
        "DEXUSEU": SeriesInfo("daily", money("USD"), lag_days=1, per="EUR"),
    }
    assert {symbol: catalog()[symbol].series for symbol in expected} == expected


def test_it_agrees_with_the_exchanges_own_lists(shared):
    desk = shared / "data/desk"
    for folder in ("prices/us", "prices/kr", "series"):
        assert {path.stem for path in (desk / folder).iterdir()} <= catalog().keys()
    for row in rows(desk / "names/sp500_constituents.csv"):
        if ours := catalog().get(normalise(row["Symbol"])):
            assert ours.sector == row["GICS Sector"], ours
            assert ours.cik in (None, int(row["CIK"])), ours
    markets = {row["Code"]: row["Market"] for row in rows(desk / "names/krx_listing.csv")}
    for symbol, ours in catalog().items():
        if ours.kind == "stock" and ours.country == "KR":
            assert (markets[symbol[:6]] == "KOSPI") == symbol.endswith(".KS"), ours
