"""The AFAC format: reading, running and printing."""

import json
import runpy
from datetime import date

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

from tieout import Desk
from tieout.cli.main import app
from tieout.market.directory import Directory
from tieout.market.fields import FIELDS
from tieout.market.view import View
from tieout.plans import dialects
from tieout.plans.afac.apis import APIS, ARITHMETIC, LOGIC
from tieout.plans.afac.dialect import AfacDialect
from tieout.plans.afac.products import Products
from tieout.plans.afac.program import as_labelled
from tieout.plans.executor import Executor
from tieout.plans.tools import TOOLS
from tieout.stores.record import Record
from tieout.values.errors import PlanError

AS_OF = date(2025, 7, 18)
DAYS = pd.bdate_range("2022-01-03", AS_OF)
RANDOM = np.random.default_rng(4)
INDEX = pd.Series(4000 * np.cumprod(1 + RANDOM.normal(0, 0.01, len(DAYS))), DAYS).round(2)
NAV = (INDEX / 4000 * np.cumprod(1 + RANDOM.normal(0.0002, 0.002, len(DAYS)))).round(4)
CLOSE = (INDEX / 400).round(2)[-60:]
STOCK = pd.DataFrame({"Open": CLOSE - 0.1, "High": CLOSE + 0.3, "Low": CLOSE - 0.2, "Close": CLOSE}).round(2)
FILES = {
    "stocks.csv": "symbol,name\n000001.SZ,甲银行\n600002.SS,*ST乙钢\n",
    "funds.csv": "基金代码,基金简称,基金类型\n"
    "000001,甲沪深300指数增强A,指数型\n000002,甲先锋一年持有混合A,混合型-偏股\n"
    "000003,甲先锋一年持有混合C,混合型-偏股\n000004,甲短债债券A,债券型\n000005,乙成长混合,混合型-偏股\n",
    "profiles.csv": "基金代码,基金经理,基金公司,成立日期,管理费率,跟踪标的\n"
    "000001,张三 李四,甲基金,2013-09-25,1.20%,沪深300指数\n000002,张三丰,乙基金,2021-01-04,0.50%,该基金无跟踪标的\n",
    "returns.csv": "基金代码,日期,单位净值,近6月,近1年,手续费\n000002,2025-07-18,1.25,5,18.33,0.15%\n"
    "000003,2025-07-18,1.2,4,17,0.00%\n000005,2025-07-18,2,9,30,0.15%\n",
    "earnings.csv": "股票代码,净资产收益率,报告期,公告日期\n000001,2.94,2025-03-31,2025-04-20\n",
    "000001.OF.csv": NAV.rename("nav").to_csv(index_label="date"),
    "000300.SS.csv": INDEX.rename("Close").to_csv(index_label="Date"),
    "000001.SZ.csv": STOCK.to_csv(index_label="Date"),
}
PIONEER, TRACKER, BANK = "甲先锋一年持有期混合型证券投资基金A类", "甲沪深300指数增强型证券投资基金A类", "甲银行"
TOOL_OF = {"fund": "基金查询", "stock": "股票查询", "funds": "条件选基", "stocks": "条件选股"}


def program(*calls):
    """Each call is a tool and an API, or only an operation; an integer operand is a call's result."""
    rows = []
    for place, (first, *rest) in enumerate(calls):
        tool = TOOL_OF.get(first) or ("逻辑运算" if first in LOGIC else "数值计算")
        api, *operands = (f"查询{rest[0]}", *rest[1:]) if first in TOOL_OF else (first, *rest)
        given = [f"api_{each}的结果" if isinstance(each, int) else each for each in operands]
        relied = list(dict.fromkeys(str(each) for each in operands if isinstance(each, int)))
        rows.append(
            {
                "api_id": str(place),
                "api_name": api,
                "required_parameters": given,
                "rely_apis": relied,
                "tool_name": tool,
            }
        )
    return {"relevant APIs": rows, "result": [f"api_{len(calls) - 1}的结果"]}


def code(kind, name):
    return kind, "代码", [name]


@pytest.fixture(scope="module")
def cn(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    for name, content in FILES.items():
        (folder / name).write_text(content, encoding="utf-8")
    with Desk(tmp_path_factory.mktemp("home"), offline=True, model=False) as desk:
        assert not desk.import_files(folder).refused
        yield desk


@pytest.fixture(scope="module")
def directory(cn):
    record = Record(cn.home / "record.db")
    yield Directory(record.market())
    record.close()


@pytest.fixture
def result(cn):
    def result(*calls):
        answer = cn.run(program(*calls), as_of=AS_OF)
        assert answer.status == "answered", answer.markdown
        assert cn.replay(answer.run_id).agrees
        (found,) = answer.results
        return found

    return result


GAIN = [
    code("fund", PIONEER),
    ("fund", "近期收益率", 0, "1年"),
    ("乘法计算", "2000", 1),
    ("fund", "近期收益率", 0, "6个月"),
    ("乘法计算", "3000", 3),
    ("加法计算", 2, 4),
]


def test_a_plan_file_runs_though_it_has_a_dead_call_and_wrong_links(cn, tmp_path, monkeypatch):
    plan = program(*GAIN, ("fund", "风险等级", 0)) | {"result": ["api_5的结果"]}
    plan["relevant APIs"][5]["rely_apis"] = ["9"]
    (tmp_path / "plan.json").write_text(json.dumps(plan), encoding="utf-8")
    monkeypatch.setenv("TIEOUT_HOME", str(cn.home))
    done = CliRunner().invoke(app, ["run", str(tmp_path / "plan.json"), "--as-of", str(AS_OF), "--json", "--offline"])
    answer = json.loads(done.stdout)
    assert (answer["status"], answer["instruments"]) == ("answered", ["000002.OF"])
    assert (answer["results"][0]["value"], answer["results"][0]["currency"]) == (516.6, "CNY")


@pytest.mark.parametrize(
    ("steps", "kind", "value"),
    [
        ([("加法计算", "1", 1), ("乘法计算", "5000", 3)], "money", 5916.5),
        ([("乘法计算", 1, "100")], "number", 18.33),
        ([("乘法计算", 1, "100"), ("加法计算", 3, 2)], "money", 19.58),
        ([("乘法计算", "100", "2"), ("乘法计算", 3, 1)], "money", 36.66),
        ([("乘法计算", 1, "2000"), ("除法计算", 3, "2000")], "number", 0.1833),
        ([("除法计算", 1, "12")], "fraction", 0.1833 / 12),
        ([("减法计算", 1, "5%")], "fraction", 0.1333),
        ([("除法计算", "1万", 2)], "number", 8000),
        ([("乘法计算", "1000", 1), ("乘法计算", 3, 2)], "money", 229.125),
    ],
)
def test_units_are_inferred(result, steps, kind, value):
    found = result(*GAIN[:2], ("fund", "单位净值", 0), *steps)
    assert (found.kind, found.value) == (kind, pytest.approx(value))


@pytest.mark.parametrize(
    ("look_up", "value"),
    [
        (("收盘价", 0, "昨日"), CLOSE["2025-07-17"]),
        (("开盘价", 0, "上周"), STOCK.Open["2025-07-07"]),
        (("收盘价", 0, "上周"), CLOSE["2025-07-11"]),
        (("最高价", 0, "上月"), STOCK.High["2025-06"].max()),
        (("涨跌额", 0, "今日"), CLOSE.diff().iloc[-1]),
        (("涨跌幅", 0, "1个月"), CLOSE.iloc[-1] / CLOSE["2025-06-18"] - 1),
        (("涨跌幅", 0, "5日"), CLOSE.pct_change(5).iloc[-1]),
        (("振幅", 0), 0.5 / CLOSE.iloc[-2]),
    ],
)
def test_a_stock_s_periods(result, look_up, value):
    assert result(code("stock", BANK), ("stock", *look_up)).value == pytest.approx(value)


def longest_under_water(closes):
    peak, longest, is_under = closes.index[0], 0, False
    for day, close in closes.items():
        if is_under or close < closes[peak]:
            longest = max(longest, (day - peak).days)
        is_under = close < closes[peak]
        peak = peak if is_under else day
    return longest


YEAR, YEARS_INDEX = NAV["2024-07-18":], INDEX["2024-07-18":]
HALF_A_YEAR = pd.DateOffset(months=6)


@pytest.mark.parametrize(
    ("look_up", "value"),
    [
        (("近期收益率", 0, "今年来"), NAV.iloc[-1] / NAV["2024-12-31"] - 1),
        (("年度收益率", 0, "2023"), NAV["2023-12-29"] / NAV["2022-12-30"] - 1),
        (("近期创新高次数", 0, "1年"), (YEAR.cummax().shift() < YEAR).sum()),
        (("近期最长解套天数", 0, "1年"), longest_under_water(YEAR)),
        (("近期超大盘收益率", 0, "1年"), YEAR.iloc[-1] / YEAR.iloc[0] - YEARS_INDEX.iloc[-1] / YEARS_INDEX.iloc[0]),
        (("近期跟踪误差", 0, "1年"), (YEAR.pct_change() - YEARS_INDEX.pct_change()).std() * 252**0.5),
        (
            ("近一年买入持有6个月历史盈利概率", 0),
            np.mean([YEAR.asof(day + HALF_A_YEAR) > nav for day, nav in YEAR[:"2025-01-18"].items()]),
        ),
        (("成立年限", 0), (AS_OF - date(2013, 9, 25)).days / 365.25),
        (("基金份额类型", 0), "A"),
        (("单位净值同步日期", 0), "2025-07-18"),
    ],
)
def test_a_fund_s_measures(result, look_up, value):
    assert result(code("fund", TRACKER), ("fund", *look_up)).value == pytest.approx(value)


def test_a_rank_is_among_the_funds_of_the_type(result):
    assert result(code("fund", PIONEER), ("fund", "近期收益率同类排名", 0, "1年")).value == 2


@pytest.mark.parametrize(
    ("calls", "symbols"),
    [
        ([("funds", "基金经理", "等于", "张三")], ["000001.OF"]),
        ([("funds", "基金公司", "等于", "乙基金管理有限公司")], ["000002.OF"]),
        ([("funds", "类型", "等于", "混合型")], ["000002.OF", "000003.OF", "000005.OF"]),
        ([("funds", "成立年限", "大于", "20130925.0")], ["000002.OF"]),
        ([("funds", "近期收益率", "等于", f"{YEAR.iloc[-1] / YEAR.iloc[0] - 1:.4f}", "1年")], ["000001.OF"]),
        (
            [("funds", "申购费率", "大于", "0.0"), ("funds", "管理费率", "小于", "0.01"), ("与运算", 0, 1)],
            ["000002.OF"],
        ),
        (
            [("funds", "单位净值", "等于", "2.0"), ("funds", "管理费率", "小于", "0.01"), ("或运算", 0, 1)],
            ["000002.OF", "000005.OF"],
        ),
        ([("stocks", "净资产收益率", "等于", "2.94")], ["000001.SZ"]),
        ([("stocks", "代码", "等于", "600002.SH")], ["600002.SS"]),
    ],
)
def test_screens(result, calls, symbols):
    assert sorted(result(*calls).value) == symbols


def test_a_screen_that_could_test_few_does_not_say_that_none_passes(cn):
    assert cn.run(program(("funds", "管理费率", "等于", "0.03")), as_of=AS_OF).status == "partial"


@pytest.mark.parametrize(
    ("name", "kind", "symbol"),
    [
        ("000001", "stock", "000001.SZ"),
        ("000001", "fund", "000001.OF"),
        ("ST 乙钢", "stock", "600002.SS"),
        ("甲先锋1年持有期混合型发起式证券投资基金C类", "fund", "000003.OF"),
        ("甲短债债券型证券投资基金A类", "fund", "000004.OF"),
        ("甲30天滚动持有短债债券型证券投资基金A类", "fund", None),
        ("甲先锋一年持有期混合型证券投资基金", "fund", None),
        ("乙成长股票型证券投资基金", "fund", None),
        (BANK, "fund", None),
    ],
)
def test_a_name_is_never_replaced_by_a_look_alike(cn, directory, name, kind, symbol):
    found = Products(directory).symbol(name, kind)
    assert found == symbol if symbol else found.startswith("~")
    if not symbol:
        answer = cn.run(program(code(kind, name), (kind, "管理费率", 0)), as_of=AS_OF)
        assert answer.status == "no_data"
        assert f"no management fee for {name}" in answer.markdown


@pytest.mark.parametrize(
    ("calls", "said"),
    [
        ([code("stock", BANK), ("stock", "单位净值", 0)], "Call 1 .查询单位净值.: the tool 股票查询 has no such API"),
        ([code("stock", BANK), ("fund", "单位净值", 0)], "is not the result of 基金查询's 查询代码"),
        ([code("stock", BANK), ("stock", "收盘价", 0)], "it takes 2 parameters"),
        ([code("stock", BANK), ("stock", "收盘价", 0, "明天")], "'明天' is not a period"),
        ([code("stock", "\ud800")], "not valid Unicode"),
        ([("stock", "代码", [])], "a list of names"),
        ([("加法计算", "1", "很多")], "'很多' is neither a number nor"),
        ([("stocks", "当前价", "约", "3")], "its operator is not one of"),
        ([("stocks", "当前价", "等于", "高")], "'高' is not a number"),
        ([("funds", "成立年限", "等于", "2013")], "is not a date"),
        ([*GAIN[:2], ("fund", "单位净值", 0), ("加法计算", 1, 2)], "Call f3 .add.: fraction and CNY are different"),
    ],
)
def test_a_bad_call_is_named(cn, calls, said):
    with pytest.raises(PlanError, match=said):
        cn.run(program(*calls))


def test_the_planner_s_plan_prints_and_computes_the_same(cn, monkeypatch):
    question = "If I had put 2000 yuan into 000002.OF a year ago, what would it be worth now?"
    monkeypatch.setenv("TIEOUT_HOME", str(cn.home))
    done = CliRunner().invoke(app, ["plan", question, "--as-of", str(AS_OF), "--format", "afac", "--offline"])
    printed = json.loads(done.stdout)
    assert printed["relevant APIs"][0]["required_parameters"] == [["甲先锋一年持有混合A"]]
    assert cn.run(printed, as_of=AS_OF).results[0].value == pytest.approx(2366.6)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('a = close(of="AAPL")', "Call a .close. is outside the AFAC format: .* AAPL is not among them"),
        ('a = volatility(of="000001.OF", period=period(kind="all"))', "has no API for the annualised volatility"),
        ('a = close(of="000001.SZ", period=period(kind="day", start="2025-01-02"))', "the close on 2 Jan 2025"),
        ('b = close(of="000001.SZ")\na = floor(value=b)', "Call a .floor. is outside"),
        ('a = add(values=[money(1, "USD"), money(2, "USD")])', "this one is in USD"),
    ],
)
def test_a_plan_outside_the_format_is_refused(cn, text, said):
    with pytest.raises(PlanError, match=said):
        cn.to_afac(dialects.read(f'as_of = "{AS_OF}"\n{text}\nresults = [a]'))


def test_every_api_runs_or_names_its_field_and_prints_back(shared, directory):
    defined = json.loads((shared / "data" / "afac" / "apis.json").read_text(encoding="utf-8"))
    assert {(as_labelled(each["tool_name"]), as_labelled(each["api_name"])) for each in defined} == {
        *((tool, name) for tool, apis in APIS.items() for name in apis),
        *(("数值计算", name) for name in ARITHMETIC),
        *(("逻辑运算", name) for name in LOGIC),
    }
    dialect, executor = AfacDialect(directory, AS_OF), Executor(TOOLS, lambda: directory, None)
    for kind, tool in TOOL_OF.items():
        for api in (each for each in APIS[tool].values() if each.name != "代码"):
            field = FIELDS[api.field]
            period = {"no": [], "yes": ["3年"], "year": ["2023"]}[api.timed]
            if kind.endswith("s"):
                rest = ["20130925.0", *period]
                calls = [(kind, api.name, "等于", *(rest[::-1] if api.name == "年度收益率" else rest))]
                calls = [tuple("甲" if "." in x and field.unit_for(None).kind == "text" else x for x in calls[0])]
            else:
                calls = [code(kind, BANK if kind == "stock" else PIONEER), *[(kind, "基金经理", 0)] * api.of_manager]
                calls.append((kind, api.name, len(calls) - 1, *period))
            plan = dialect.read(program(*calls))
            assert dialect.print(plan) == program(*calls)
            failure = executor.compute(plan, View(directory, AS_OF)).failures.get(plan.results[0], field.label)
            assert field.label in failure or api.field == "close", (api.name, failure)


def test_the_competition_s_labels_come_back_equal(shared, directory):
    execute = runpy.run_path(str(shared / "tools" / "grade"))["execute"]
    dialect, unread = AfacDialect(directory, AS_OF), []
    for part, step in (("dev", 3), ("train", 40)):
        for line in (shared / "data" / "afac" / f"{part}.jsonl").read_text(encoding="utf-8").splitlines()[::step]:
            label = json.loads(line)["label"]
            try:
                plan = dialects.read(dialects.to_text(dialect.read(label)))
            except PlanError as error:
                unread.append(str(error))
            else:
                assert execute(dialect.print(plan)) == execute(label)
    assert len(unread) < 10
    assert all("is not one call's value" in each or "is not the result of" in each for each in unread), unread
