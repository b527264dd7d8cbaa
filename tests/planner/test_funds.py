"""A fund buyer's questions, in Chinese, on a few made-up funds."""

import pytest

from tests.desks import add, make_desk, table

DAY = "2025-07-18"
# Code, name, type, return this year, return over a year, and the purchase fee.
FUNDS = [
    ("900001", "青松医药精选混合A", "混合型-偏股", 30, 40, "0.15%"),
    ("900002", "青松医药精选混合C", "混合型-偏股", 29, 39, "0.00%"),
    ("900003", "白杨医疗指数A", "指数型-股票", 20, 25, "0.10%"),
    ("900004", "白杨稳利债券A", "债券型-长债", 2, 4, "0.08%"),
    ("900005", "白杨安心短债C", "债券型-中短债", 1, 2, "0.00%"),
    ("900006", "白杨环球股票(QDII)", "QDII-普通股票", -5, 10, "0.15%"),
    *((f"90001{n}", f"青松光伏{n}号股票", "股票型", n, n, "0.15%") for n in range(8)),
]
NAVS = {"2025-03-31": 1.0, "2025-04-01": 1.0, "2025-05-02": 2.0, "2025-06-02": 1.0, "2025-07-01": 2.0, DAY: 2.0}


FEES = "基金代码,基金全称,基金简称,基金类型,管理费率,托管费率,销售服务费率,最高申购费率,最高赎回费率"


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    returns = [(code, name, DAY, 2, 2, year, ytd, fee) for code, name, _, ytd, year, fee in FUNDS]
    profiles = [
        ("900001", "青松医药精选混合A", "青松医药精选混合型证券投资基金", "2020-01-02", "3亿", "林一"),
        ("900004", "白杨稳利债券A", "白杨稳利债券型证券投资基金", "2020-01-02", "150亿", "林一 周二"),
    ]
    files = {
        "names.csv": table("基金代码,基金简称,基金类型", [each[:3] for each in FUNDS]),
        "returns.csv": table("基金代码,基金简称,日期,单位净值,累计净值,近1年,今年来,手续费", returns),
        "profiles.csv": table("基金代码,基金名称,基金全称,成立时间,最新规模,基金经理", profiles),
        "fees.csv": table(
            FEES,
            [
                (
                    "900002",
                    "青松医药精选混合型证券投资基金",
                    "青松医药精选混合C",
                    "混合型-偏股",
                    "1.20%",
                    "0.20%",
                    "0.40%",
                    "0.00%",
                    "1.50%",
                ),
                (
                    "900003",
                    "白杨医疗指数型证券投资基金",
                    "白杨医疗指数A",
                    "指数型-股票",
                    "0.50%",
                    "0.10%",
                    "0.00%",
                    "1.00%",
                    "1.50%",
                ),
            ],
        ),
        "900003.csv": table("净值日期,单位净值", NAVS.items()),
    }
    with make_desk(tmp_path_factory.mktemp("funds"), files) as desk:
        yield desk


def ask(desk, turns):
    session = None
    for turn in turns.split(" > "):
        answer = desk.ask(turn, as_of=DAY, session=session)
        session = answer.session_id
    return answer


@pytest.mark.parametrize(
    ("turns", "codes"),
    [
        ("今年涨得最好的2只基金", "01 02"),
        ("今年涨得最好的2只基金 > 只看债券基金呢", "04 05"),
        ("今年收益最高的指数基金", "03"),
        ("QDII基金有哪些", "06"),
        ("医药基金今年怎么样", "01 02 03"),
        ("今年收益前两名的光伏主题基金", "17 16"),
        ("青松旗下今年收益最低的基金", "10"),
        ("林一今年业绩怎么样", "01 04"),
        ("我想买个债基，哪只今年收益高", "04"),
        ("林一管哪些基金", "01 04"),
        ("手续费为0的债基有哪些", "05"),
        ("C类基金里今年跌最多的", "05"),
        ("规模最大的基金是哪只", "04"),
        ("青松医药精选A的基金经理是谁 > 他还管哪些基金？", "01 04"),
        ("白杨稳利债券A的经理还管理其他什么基金", "01 04"),
        ("有没有费率比较低的医药基金推荐一下", "03 02"),
    ],
)
def test_a_screen_keeps_to_the_funds_meant(desk, turns, codes):
    assert list(ask(desk, turns).results[0].value) == [f"9000{code}.OF" for code in codes.split()]


@pytest.mark.parametrize(
    ("turns", "values"),
    [
        ("纯债基金今年平均赚了多少", [0.015]),
        ("青松医药精选A和C今年涨了多少", [0.30, 0.29]),
        ("青松医药精选今年涨了多少 > C", [0.29]),
        ("青松医药精选A今年涨了多少 > C类的手续费", [0]),
        ("青松医药精选A的申购费", [0.0015]),
        ("青松医药精选C今年在同类里排第几", [2]),
        ("一年前买1万元青松医药精选A，扣掉申购费现在值多少", [10_000 / 1.0015 * 1.4]),
        ("申购1万元青松医药精选A，手续费要多少", [10_000 - 10_000 / 1.0015, 10_000 / 1.0015 / 2]),
        ("青松医药精选C买10万块持有两年总共要交多少费用", [3600, 0, 2400, 400, 800]),
        ("白杨医疗指数A买10010元持有一年要多少费用", [70, 10, 50, 10, 0]),
        ("青松医药精选C买10万一年管理费多少钱 > 半年呢", [600]),
        ("青松医药精选C买10万一年管理费多少钱 > 托管费呢", [200]),
        ("我有8000份白杨医疗指数A，赎回费多少", [8000 * 2 * 0.015]),
        # 1,000 units at 1, and 500 at today's 2.
        ("净值1的时候买了1000块白杨医疗指数A，收益率多少 > 再补仓1000成本能降到多少", [2000 / 1500]),
        ("白杨医疗指数A持有不到7天赎回要扣多少手续费", [0.015]),
        ("白杨医疗指数A今年6月的最高点 > 现在比那高多少", [1]),
        ("白杨医疗指数A比6月的最高点涨了多少", [2 / 1 - 1]),
        # 100 buys 100, 50, 100 and 50 units. At once, 400 buys 400.
        ("从2025年4月开始每月定投100元白杨医疗指数A > 和一次性买入比哪个划算", [600, 800, 400]),
        ("从2025年4月开始每天定投100元白杨医疗指数A，现在值多少", [(100 + 50 + 100 + 50 + 50) * 2]),
    ],
)
def test_figures(desk, turns, values):
    assert [each.value for each in ask(desk, turns).results] == pytest.approx(values)


@pytest.mark.parametrize(
    ("question", "status"),
    [
        ("青松医药精选今年涨了多少", "clarify"),
        ("股票型和债券型基金今年哪个收益高", "unsupported"),
        ("推荐几只基金", "unsupported"),
        ("白杨安心短债C的净值 > 他还管哪些基金", "unsupported"),
        ("白杨医疗指数A的持仓", "no_data"),
        ("白杨安心短债C什么时候成立的", "no_data"),
        ("白杨医疗指数A净值什么时候会超过1.5", "unsupported"),
        ("白杨医疗指数A净值第一次超过3是哪天", "no_data"),
        ("货币基金哪个收益高", "no_data"),
    ],
)
def test_what_is_not_answered(desk, question, status):
    assert ask(desk, question).status == status


def test_the_group_is_stated_in_chinese(desk):
    text = ask(desk, "林一的债券基金有哪些").markdown
    assert "1只类型为“债券型”且由林一管理的基金" in text
    assert "只有4只基金有基金经理资料" in text


def test_a_redemption_is_in_units_and_says_that_its_fee_is_left_out(desk):
    text = ask(desk, "我有8000份白杨医疗指数A，全部赎回能拿多少钱").markdown
    assert "8,000份 × 2.00元" in text
    assert "赎回费取决于持有时间" in text


def test_a_ranking_counts_only_those_that_took_part(desk):
    """A month on, the published returns are stale, and one fund alone has a later NAV."""
    add(desk, {"900010.csv": table("净值日期,单位净值", [("2024-12-31", 1.0), ("2025-08-18", 1.5)])})
    answer = desk.ask("今年收益最高的光伏基金", as_of="2025-08-18")
    assert answer.status == "partial"
    assert answer.markdown.startswith("在有数据的1只")


@pytest.mark.parametrize(
    ("question", "day"),
    [
        ("白杨医疗指数A净值第一次超过1.5是哪天", "2025-05-02"),
        ("白杨医疗指数A净值5月以来什么时候跌破1.5的", "2025-06-02"),
    ],
)
def test_the_day_that_a_level_was_crossed(desk, question, day):
    assert str(desk.ask(question, as_of=DAY).results[-1].value) == day


def test_the_yearly_rate_of_regular_purchases_is_that_of_the_money(desk):
    """100 on each of four days is worth 600, so at that rate they grow to 600."""
    rate = ask(desk, "从2025年4月开始每月定投100元白杨医疗指数A，现在值多少 > 年化收益率呢").results[0].value
    assert sum(100 * (1 + rate) ** (days / 365) for days in (108, 77, 46, 17)) == pytest.approx(600)


def test_a_follow_up_adds_a_figure_to_a_ranking(desk):
    text = ask(desk, "今年涨得最好的2只医药C类基金 > 它们的管理费分别多少").markdown
    assert "| 29.00% | 1.20% |" in text
