"""What each kind of file puts in the record, and in which units."""

import json
import re
from datetime import UTC, date, datetime

import pytest

from tieout.values.instruments import Instrument


def test_pence_become_pounds_and_are_never_assumed(load, record, column):
    prices = "Date,Close,Volume\n2024-07-01,243.08,1000\n"
    assert "--currency GBp" in load("BARC.L.csv", prices, "refused").detail
    load("BARC.L.csv", prices, currency="GBp")
    assert 1000 * column("BARC.L")["2024-07-01"] == pytest.approx(2430.80)
    assert column("BARC.L", "volume") == {"2024-07-01": 1000}
    assert record.market().instruments()["BARC.L"].currency == "GBP"


def test_euro_prices_are_not_filed_under_a_dollar_listing(load):
    assert "trades in USD" in load("AAPL.csv", "Date,Close\n2024-07-01,€201.50\n", "refused").detail


@pytest.mark.parametrize("volume", [30, 3000])
def test_chinese_volume_is_stored_in_shares(load, column, volume):
    load("a.csv", f"日期,股票代码,收盘,成交量,成交额,涨跌幅,换手率\n2025-01-02,1,10.0,{volume},30000,-1.5,0.5\n")
    held = [column("000001.SZ", name)["2025-01-02"] for name in ("volume", "turnover", "change", "turnover_rate")]
    assert held == [3000, 30000, -0.015, 0.005]


def test_volume_of_unknown_unit_is_left_out(load, record):
    assert "lots or shares" in load("a.csv", "日期,股票代码,收盘,成交量\n2025-01-02,600519,10,30\n").notes[0]
    assert list(record.market().bars(["600519.SS"])["600519.SS"].columns) == ["close"]


def test_yfinance_history_brings_its_actions_and_is_marked_as_adjusted(load, record):
    load("ACME.csv", "Date,Close,Dividends,Stock Splits\n2024-07-01,10,0.0,0.0\n2024-07-02,10.1,0.25,2.0\n")
    market = record.market()
    assert market.bars(["ACME"])["ACME"].close_has_dividends
    assert [(one.kind, one.day.day, one.value) for one in market.actions("ACME")] == [
        ("dividend", 2, 0.25),
        ("split", 2, 2),
    ]


def test_prices_side_by_side(load, column):
    load("both.csv", "Date,AAPL,MSFT\n2024-07-01,10,\n2024-07-02,11,20\n")
    assert (column("AAPL"), column("MSFT")) == ({"2024-07-01": 10, "2024-07-02": 11}, {"2024-07-02": 20})


def test_a_column_of_remarks_beside_prices_or_series_is_left_out(load, column, record):
    report = load("both.csv", "Date,AAPL,My notes,MSFT\n2024-07-01,$10,split 4 for 1,\n2024-07-02,$11,,20\n")
    assert (column("AAPL"), column("MSFT")) == ({"2024-07-01": 10, "2024-07-02": 11}, {"2024-07-02": 20})
    assert report.notes == ("Left out the column 'My notes', which holds no numbers.",)
    load("spread.csv", "observation_date,T10Y2Y,Remarks\n2024-07-01,(0.29),ok\n2024-07-02,−0.31,ok\n")
    assert record.market().series("T10Y2Y").values.tolist() == [-0.29, -0.31]
    assert "'20x' under 'MSFT'" in load("typo.csv", "Date,AAPL,MSFT\n2024-07-03,12,20x\n", "refused").detail


def test_names_survive_a_price_file(load, record):
    load("sp500.csv", "Symbol,Security,GICS Sector,GICS Sub-Industry,CIK\nBRK.B,Berkshire,Financials,Holdings,0042\n")
    load("BRK-B.csv", "date,close\n2024-07-01,400\n")
    assert record.market().instruments()["BRK-B"] == Instrument(
        "BRK-B", "Berkshire", sector="Financials", industry="Holdings", cik=42, lists=("sp500",), source="sp500.csv"
    )


def test_six_digit_codes_get_their_market(load, record):
    load("kr.csv", "Code,Name,Market\n28513K,가,KOSPI\n000250,나,KOSDAQ GLOBAL\n")
    load("cn.csv", "ts_code,symbol,name\n600000.SH,600000,甲\n000001.SZ,000001,乙\n")
    load("funds.csv", "基金代码,基金简称,基金类型\n000001,丙,混合型\n")
    held = record.market().instruments()
    assert set(held) == {"28513K.KS", "000250.KQ", "600000.SS", "000001.SZ", "000001.OF"}
    assert (held["000001.OF"].kind, held["000001.OF"].sector, held["000001.SZ"].name) == ("fund", "混合型", "乙")
    assert "several exchanges" in load("other.csv", "code,name\n123456,Who\n", "refused").detail


def test_splits_dividends_and_earnings(load, record):
    load("a.csv", "symbol,date,split_ratio\nACME,2020-01-06,4:1\nACME,2021-01-06,1-for-8\n")
    load("b.csv", "symbol,ex_date,dividend\nACME,2022-01-06,0.4\n")
    load("c.csv", "symbol,report_date\nACME,2023-01-06\n")
    held = [(one.day.year, one.kind, one.value) for one in record.market().actions("ACME")]
    assert held == [(2020, "split", 4), (2021, "split", 0.125), (2022, "dividend", 0.4), (2023, "earnings", None)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("UNRATE.csv", "Date,Value\n2025-09-01,4.4\n2025-10-01,.\n2025-11-01,4.5\n"),
        ("fredgraph.csv", "observation_date,UNRATE\n2025-09-01,4.4%\n2025-10-01,\n2025-11-01,4.5%\n"),
        ("current.csv", "sasdate,UNRATE,S&P 500\nTransform:,2,5\n9/1/2025,4.4,1\n10/1/2025,,2\n11/1/2025,4.5,3\n"),
    ],
)
def test_series_layouts(load, record, name, content):
    load(name, content)
    series = record.market().series("UNRATE")
    assert (series.days.tolist(), series.values.tolist()) == ([date(2025, 9, 1), date(2025, 11, 1)], [4.4, 4.5])
    assert record.market().instruments()["UNRATE"] == Instrument("UNRATE", kind="series", source=name)


def test_a_stock_does_not_become_a_series(load, column):
    assert "--kind prices" in load("AAPL.csv", "date,value\n2024-07-01,10\n", "refused").detail
    load("AAPL.csv", "date,value\n2024-07-01,10\n", kind="prices")
    assert column("AAPL") == {"2024-07-01": 10}


@pytest.mark.parametrize(
    ("headings", "growths"),
    [("净值日期,单位净值,日增长率", (0, 2, 1, 2, 0)), ("date,net_value,daily_growth_rate", (0, 0.02, 0.01, 0.02, 0))],
)
def test_fund_growth_compounds_across_a_distribution(load, column, headings, growths):
    # The third day pays out 0.0302, and the last pays out 0.02 with no growth.
    rows = zip(range(6, 11), (1.0, 1.02, 1.0, 1.02, 1.0), growths, strict=True)
    load("000001.csv", headings + "\n" + "".join(f"2025-01-{day:02},{nav},{growth}\n" for day, nav, growth in rows))
    adjusted = column("000001.OF", "adj_close")
    assert adjusted["2025-01-10"] / adjusted["2025-01-06"] == pytest.approx(1.02 * 1.01 * 1.02)
    assert column("000001.OF")["2025-01-10"] == 1.0


def test_weekly_navs_with_growth_written_as_zero_still_count(load, column):
    load(
        "000001.csv",
        "净值日期,单位净值,日增长率\n2025-01-03,1,0\n2025-01-10,1.2,0\n2025-01-17,1.1,0\n2025-01-20,1.21,10\n",
    )
    assert list(column("000001.OF", "adj_close").values()) == pytest.approx([1, 1.2, 1.1, 1.21])


def test_fund_profiles_and_published_returns(load, record):
    load(
        "p.csv",
        "基金代码,基金全称,基金简称,成立日期/规模,资产规模,基金经理人,管理费率,最高申购费率\n"
        "850,某某混合型基金,某某混合,2014年11月26日 / 10.071亿份,2.64亿元,张三、李四,1.20%（每年）,---\n",
    )
    report = load(
        "r.csv", "基金代码,基金简称,日期,单位净值,近1年,近3年\n000850,某混,2025-07-18,1.5,-12.5,\n000851,乙,,,1,\n"
    )
    market = record.market()
    profile, (snapshot,) = market.profiles()["000850.OF"], market.snapshots()["000850.OF"]
    assert (profile.managers, profile.launched, profile.size) == (("张三", "李四"), date(2014, 11, 26), 264_000_000)
    assert (profile.management_fee, profile.purchase_fee) == (0.012, None)
    assert (snapshot.day, snapshot.nav, snapshot.returns) == (date(2025, 7, 18), 1.5, {"1y": -0.125})
    assert report.notes == ("Left out 1 row with no date, the first on line 3.",)
    fund = market.instruments()["000850.OF"]
    assert (fund.name, fund.aliases) == ("某某混合", ("某某混合型基金", "某混"))


def test_company_facts_are_linked_only_on_request(load, record):
    row = {"end": "2024-12-31", "val": 7, "accn": "1-2", "fy": 2024, "fp": "FY", "form": "10-K", "filed": "2025-02-01"}
    text = json.dumps({"cik": 42, "entityName": "Acme", "facts": {"dei": {"Odd": {"units": {"shares": [row]}}}}})
    assert "--symbol" in load("facts.json", text).notes[0]
    (fact,) = record.market().facts(42, ["dei:Odd"])
    assert (fact.start, fact.end, fact.value, fact.filed) == (None, date(2024, 12, 31), 7, date(2025, 2, 1))
    assert record.market().instruments() == {}
    assert "AAPL is CIK 320193" in load("facts.json", text, "refused", symbol="AAPL").detail
    load("facts.json", text, symbol="ACME")
    assert record.market().instruments()["ACME"].cik == 42
    assert "dei:Odd" in load("cut.json", text.replace("filed", "x"), "refused").detail


def test_articles_keep_their_day_and_lose_their_repeats(load, record):
    flash = {"headline": "甲", "content": "乙", "datetime": "2026-08-04 06:52", "timezone": "Asia/Taipei", "url": "u"}
    other = {"title": "Acmeâ\x80\x99s &amp; co", "summary": "<p>Up</p>", "link": "https://www.example.org/a"}
    lines = "\n".join(map(json.dumps, [flash, flash, flash | {"headline": "丙"}, other]))
    assert load("news.jsonl", lines).rows == 3
    held = {article.title: article for article in record.market().all_articles()}
    assert (held["甲"].day, held["甲"].published) == (date(2026, 8, 4), datetime(2026, 8, 3, 22, 52, tzinfo=UTC))
    undated = held["Acme’s & co"]
    assert (undated.day, undated.text, undated.publisher) == (None, "Up", "example.org")
    assert re.match("Line 5 is not valid JSON", load("cut.jsonl", lines + '\n{"title": "x', "refused").detail)


def test_fomc_minutes_are_dated_by_their_release(load, record):
    load(
        "fed.csv",
        "date,title,body\n20260128,A statement,3—\x911/2 percent\n"
        "20260128,Minutes of the Federal Open Market Committee,Text\n",
    )
    held = [(article.day, article.text) for article in record.market().all_articles()]
    assert held == [(date(2026, 1, 28), "3-1/2 percent"), (date(2026, 2, 18), "Text")]
