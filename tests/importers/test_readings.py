"""Chinese statement, money-flow and fund tables, from the file to the answer."""

import csv
from datetime import date
from decimal import Decimal

import pytest

from tieout import Desk
from tieout.importers.run import import_paths
from tieout.values.errors import InputError

EARNINGS = (
    "序号,股票代码,股票简称,每股收益,营业总收入-营业总收入,营业总收入-同比增长,净利润-净利润,净资产收益率,最新公告日期\n"
    "1,600001,甲钢铁,0.5,{revenue},12.5,{income},3.2,{announced}\n"
    "2,2,乙地产,,4000,-0.8,-50,,{announced}\n"
)
FIRST = EARNINGS.format(revenue=1000, income=100, announced="2025-04-20")
HALF = EARNINGS.format(revenue=2500, income=240, announced="2025-08-20")
BALANCES = "股票代码,股票简称,资产-总资产,资产负债率,公告日期\n600001,甲钢铁,9000,53.25,2025-08-20\n"
CODES = [f"6000{n:02}" for n in range(1, 31)]
CHANGES = {"2025-10-15": -1.0, "2025-10-16": 0.0, "2025-10-17": 2.0}


def flows(day, inflow="1.5亿"):
    rows = (
        f"{code},股{code},{CHANGES[day] + n / 10:.2f}%,{inflow},7797.72万,-1.17亿\n" for n, code in enumerate(CODES)
    )
    return "股票代码,股票简称,涨跌幅,流入资金,流出资金,净额\n" + "".join(rows)


def prices():
    rows = (f"{day},{code},10,{move + n / 10:.2f}\n" for day, move in CHANGES.items() for n, code in enumerate(CODES))
    return "日期,股票代码,收盘,涨跌幅\n" + "".join(rows)


@pytest.fixture
def desk(tmp_path, empty_record_file):
    (tmp_path / "record.db").write_bytes(empty_record_file.read_bytes())
    with Desk(tmp_path, offline=True, model=False) as desk:
        yield desk


@pytest.fixture
def add(desk, tmp_path):
    def add(name, content, **options):
        (tmp_path / name).write_text(content, encoding="utf-8")
        (report,) = desk.import_files(tmp_path / name, **options).files
        assert report.status == "read", report.detail
        return report

    return add


@pytest.fixture
def get(desk):
    def get(field, as_of, more="", of="600001.SS"):
        answer = desk.run(f'a = {field}(of="{of}"{more and ", "}{more})\nresults = [a]', as_of=as_of)
        assert desk.replay(answer.run_id).agrees
        return answer

    return get


def seen(answer):
    return answer.status, *(result.value for result in answer.results)


def test_a_report_is_hidden_until_it_is_announced(add, get, desk):
    assert add("b.csv", BALANCES).kind == "readings"
    assert seen(get("assets", "2025-08-19")) == ("no_data",)
    answer = get("assets", "2025-08-20")
    assert seen(answer) == ("answered", 9000)
    assert "30 Jun 2025 or earlier" in answer.markdown
    (read,) = desk.explain(answer.run_id).read
    assert (read.source.title, read.rows[0]) == ("b.csv", ["total assets", "9,000"])
    assert seen(get("debt_ratio", "2025-08-20")) == ("answered", 0.5325)
    assert get("assets", "2026-08-20").status == "partial"


def test_a_flow_of_an_unstated_period_is_partial_until_the_period_is_given(add, get):
    assert "2025-06-30 or earlier" in add("e.csv", HALF).notes[0]
    assert seen(get("revenue", "2025-09-01")) == ("partial", 2500)
    add("e.csv", HALF, day="2025-06-30")
    answer = get("revenue", "2025-09-01")
    assert seen(answer) == ("answered", 2500)
    assert "6 months to 30 Jun 2025" in answer.markdown
    assert seen(get("revenue", "2025-09-01", 'stat="growth"', of="000002.SZ")) == ("answered", -0.008)
    assert seen(get("net_margin", "2025-09-01")) == ("answered", 240 / 2500)
    assert seen(get("eps", "2025-09-01")) == ("partial", 0.5)
    assert seen(get("basic_eps", "2025-09-01", of="000002.SZ")) == ("no_data",)


def test_a_cumulative_figure_never_stands_for_a_quarter(add, get):
    second = 'period=period(kind="fiscal", grain="quarter", year=2025, quarter=2)'
    add("half.csv", HALF, day="2025-06-30")
    assert seen(get("revenue", "2025-09-01", second)) == ("no_data",)
    assert seen(get("revenue", "2025-09-01", 'period=period(kind="fiscal", grain="year")')) == ("partial", 2500)
    add("first.csv", FIRST, day="2025-03-31")
    assert seen(get("revenue", "2025-09-01", second)) == ("answered", 1500)
    assert seen(get("revenue", "2025-09-01", 'period=period(kind="fiscal", grain="quarter")')) == ("answered", 1500)
    assert seen(get("return_on_equity", "2025-09-01", second)) == ("no_data",)
    assert seen(get("revenue", "2025-08-19")) == ("answered", 1000)


def test_money_flows_are_dated_by_the_prices_and_totalled_only_if_whole(add, get):
    add("prices.csv", prices())
    assert "2025-10-17" in add("f.csv", flows("2025-10-17")).notes[0]
    assert seen(get("inflow", "2025-10-16")) == ("no_data",)
    assert seen(get("outflow", "2025-10-18")) == ("answered", 77_977_200)
    assert seen(get("net_inflow", "2025-10-20")) == ("partial", -117_000_000)
    assert "inflow from large orders" in get("main_inflow", "2025-10-17").markdown
    two_days = 'period=period(kind="trailing", grain="session", count=2)'
    assert seen(get("inflow", "2025-10-17", two_days)) == ("no_data",)
    add("g.csv", flows("2025-10-16", "2500万"))
    assert seen(get("inflow", "2025-10-17", two_days)) == ("answered", 175_000_000)


def test_money_flows_that_nothing_dates_are_not_seen_in_the_past(add, get):
    assert "--day" in add("f.csv", flows("2025-10-17")).notes[0]
    assert seen(get("inflow", "2025-10-17")) == ("no_data",)
    assert seen(get("inflow", date.today())) == ("partial", 150_000_000)
    add("f.csv", flows("2025-10-17"), day="2025-10-17")
    assert seen(get("inflow", "2025-10-17")) == ("answered", 150_000_000)
    assert "17 Oct 2025" in get("inflow", date.today()).markdown


def test_a_heading_gives_the_scale_and_any_fund_item_can_be_imported(add, get, desk, tmp_path):
    add("v.csv", "代码,日期,总市值(亿元),流通股本(万股)\n600001,2025-10-17,12.5,300\n")
    assert seen(get("market_value", "2025-10-17")) == ("answered", 1_250_000_000)
    assert seen(get("float_shares", "2025-10-17")) == ("answered", 3_000_000)
    add("r.csv", "基金代码,风险等级,晨星评级,派息日\n600001,中风险,四星,2025/3/4\n", day="2025-06-01")
    assert seen(get("morningstar_rating", "2025-05-31", of="600001.OF")) == ("no_data",)
    assert seen(get("morningstar_rating", "2025-06-01", of="600001.OF")) == ("answered", "四星")
    assert seen(get("payment_date", "2025-06-01", of="600001.OF")) == ("answered", "2025-03-04")
    assert seen(get("risk_level", "2025-06-01")) == ("no_data",)
    exported = {path.name: path for path in desk.export(tmp_path / "out")}["readings.csv"]
    assert "600001.OF,risk_level,2025-06-01,True,2025-06-01,中风险" in exported.read_text(encoding="utf-8-sig")


def test_a_nav_file_gives_statuses_and_distributions(add, get):
    add(
        "000009.csv",
        "date,net_value,daily_growth_rate,purchase_status,dividend\n2025-06-09,1.2,0,开放申购,\n"
        "2025-06-10,1.17,0,暂停申购,每份派现金0.0300元\n2025-06-11,1.17,0,暂停申购,每份基金份额折算1.01份\n",
    )
    assert seen(get("purchase_status", "2025-06-09", of="000009.OF")) == ("answered", "开放申购")
    assert seen(get("purchase_status", "2025-06-12", of="000009.OF")) == ("answered", "暂停申购")
    assert seen(get("dividend_per_ten", "2025-06-09", of="000009.OF")) == ("no_data",)
    assert seen(get("dividend_per_ten", "2025-06-12", of="000009.OF")) == ("answered", 0.3)
    assert seen(get("ex_date", "2025-06-12", of="000009.OF")) == ("answered", "2025-06-10")


@pytest.mark.parametrize("written", ["600001.0", '"600,001"', "600 001"])
def test_a_code_that_was_saved_as_a_number_is_read(load, record, written):
    load("b.csv", BALANCES.replace("600001", written))
    assert list(record.market().readings("assets")) == ["600001.SS"]


def test_an_unreadable_extra_does_not_hold_a_fund_s_returns_back(load):
    report = load("r.csv", "基金代码,日期,近1年,手续费\n000009,2025-07-18,12.5,0.15\n")
    assert "Left out the column 手续费" in report.notes[0]


@pytest.mark.parametrize(
    ("content", "options", "said"),
    [
        (HALF, {"day": "2025-06-29"}, "ends with a quarter"),
        (HALF, {"day": "2025-09-30"}, "cannot be of a period ending on 2025-09-30"),
        (BALANCES + "600001,甲钢铁,9001,53.25,2025-08-20\n", {}, "Lines 2 and 3 give different values"),
        (BALANCES.replace("9000", "90%"), {}, "is a percentage"),
        (BALANCES.replace("9000", "很多"), {}, "Line 2: '很多' under '资产-总资产' is not a number"),
        (BALANCES.replace("600001", "AAPL"), {}, "not listed in mainland China"),
        ("基金代码,认购费率\n000009,1.2\n", {}, "could be a fraction or a percentage"),
    ],
)
def test_a_doubtful_table_is_refused(load, content, options, said):
    assert said in load("t.csv", content, "refused", **options).detail


def test_a_day_that_the_prices_contradict_is_refused(load, record):
    load("prices.csv", prices())
    assert "those of 2025-10-17" in load("f.csv", flows("2025-10-17"), "refused", day="2025-10-16").detail
    with pytest.raises(InputError, match="--day cannot be 'June'"):
        import_paths(record, ["f.csv"], day="June")


@pytest.mark.parametrize(
    ("name", "heading", "item", "scale"),
    [
        ("cn_balance_sheets", "负债-总负债", "liabilities", 0),
        ("cn_earnings", "销售毛利率", "gross_margin", -2),
        ("cn_money_flow", "净额", "net_inflow", 0),
    ],
)
def test_real_tables_read_to_the_same_figures(shared, load, record, name, heading, item, scale):
    lines = (shared / "data" / "layouts" / f"{name}.csv").read_text(encoding="utf-8-sig").splitlines()
    lines = [lines[0], *lines[1::20]]
    load(f"{name}.csv", "\n".join(lines))
    expected = {
        row["股票代码"].zfill(6): float(Decimal(row[heading].replace("万", "e4").replace("亿", "e8")).scaleb(scale))
        for row in csv.DictReader(lines)
        if row[heading]
    }
    held = {symbol[:6]: reading.value for symbol, (reading,) in record.market().readings(item).items()}
    assert held == pytest.approx(expected, rel=1e-12)
