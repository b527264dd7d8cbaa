import numpy as np
import pytest

from tests.catalog.tiny import FUNDS, program
from tieout.market.recall.index import Recall
from tieout.planner.catalog.folder import products
from tieout.planner.catalog.lookups.formulas import Amount, Look, Step, amounts, drafted
from tieout.planner.catalog.lookups.growth import grown, paired
from tieout.planner.catalog.lookups.literal import literal
from tieout.planner.catalog.lookups.mentions import Mentions
from tieout.planner.catalog.lookups.roles import Roles
from tieout.planner.catalog.outcomes import outcome
from tieout.planner.catalog.reading.products import spellings
from tieout.planner.catalog.screens.values import clauses, values
from tieout.planner.learning.shelf import Shelf
from tieout.planner.learning.sparse import SparseRanker, crossed

CLOSE, OPEN = Look("查询收盘价", "今日", 0), Look("查询开盘价", "今日", 0)
ODDS = {CLOSE: 1.0, OPEN: 0.5}
CHANGE = Step("/", (Step("-", (CLOSE, OPEN)), OPEN))


def mentioned(planner, question):
    return Mentions(planner.read(f"请问紫藤医药今天的{question}").spans)


@pytest.mark.parametrize(
    ("question", "formula"),
    [
        ("收盘价比开盘价涨了多少百分比", Step("*", (CHANGE, 100))),
        ("收盘价和开盘价平均是多少", Step("/", (Step("+", (CLOSE, OPEN)), 2))),
    ],
)
def test_two_look_ups_are_joined_as_the_question_hints(planner, question, formula):
    assert (formula,) in paired(mentioned(planner, question), ODDS)
    assert list(paired(mentioned(planner, "收盘价和开盘价是多少"), ODDS)) == []


def test_a_draft_grows_by_a_step(planner):
    mentions, gap = mentioned(planner, "收盘价和开盘价差多少，以及变动的比例是多少"), CHANGE.operands[0]
    assert (gap, CHANGE) in grown((gap,), mentions, ODDS)


def test_a_slash_divides(planner):
    assert literal(mentioned(planner, "收盘价/开盘价是多少"), ODDS) == (Step("/", (CLOSE, OPEN)),)
    assert mentioned(planner, "收盘价是多少，我的成本是8元/股").signs == set()


def test_a_lot_is_a_hundred_shares(planner):
    plan = planner.plan("我昨天买了3手紫藤医药，今天卖出能赚多少钱").program
    assert outcome(plan) == outcome(program("(收盘价('今日') - 收盘价('昨日')) * 300", "紫藤医药"))


def test_each_of_several_products_is_looked_up(planner):
    plan = planner.plan("赤峰电力、青松银行和紫藤医药上周的最高价是多少").program
    assert sorted(products(plan)) == sorted(["赤峰电力", "青松银行", "紫藤医药"])


@pytest.mark.parametrize(
    ("question", "wanted"),
    [
        ("我有800元，用这800元买青松银行", [(800, "")]),
        ("我花800元买青松银行，后来又买了800元", [(800, ""), (800, "")]),
        ("我以每股7元买了青松银行2手", [(7, "price"), (200, "shares")]),
        ("我有60个单位的远山智选先锋A", [(60, "shares")]),
    ],
)
def test_amounts_are_told_apart(planner, question, wanted):
    assert [(said.value, each.unit) for each, said in amounts(planner.read(question).spans).items()] == wanted


def test_a_label_that_adds_two_amounts_in_its_head_still_teaches(planner):
    held = amounts(planner.read("我买了300元远山智选先锋A，又买了400元，申购费是多少").spans)
    total = Step("+", (Amount("#", 0), Amount("#", 1)))
    assert drafted(program("申购费率() * 700", FUNDS[0]), held) == (Step("*", (Look("查询申购费率", "", 0), total)),)
    assert drafted(program("申购费率() * 710", FUNDS[0]), held) is None


def test_a_fee_that_is_left_aside_is_not_mentioned(planner):
    assert planner.read("不计申购费，远山智选先锋A的基金经理是谁").spans.fields[0].name == "查询基金经理"


def test_the_same_time_is_the_last_period(planner):
    spans = planner.read("哪些股票上周开盘价高于5元并且同一时间收盘价低于9元").spans
    assert [each.name for each in spans.periods] == ["上周", "上周"]


def test_at_most_so_many_times_is_fewer_than_one_more(planner):
    spans = planner.read("哪些股票涨停不超过6次或者跌停少于4次").spans
    assert [each.said for each in values(spans, [])] == [7, 4]


def test_a_debt_is_not_below_zero(planner):
    spans = planner.read("哪些股票负债高于5亿元").spans
    assert not clauses(spans, values(spans, []))[0].falls()


@pytest.mark.parametrize(
    ("question", "name"),
    [("TMTLOF的规模", "远山中证TMT指数(LOF)"), ("5GETF的规模", "远山中证5G通信交易型开放式指数基金")],
)
def test_latin_words_that_are_run_together(question, name):
    names = ["远山中证TMT指数(LOF)", "远山中证5G通信交易型开放式指数基金", "长河5年债", "长河规模优选"]
    assert name in [each.key for each in Recall((each, spellings(each)) for each in names).find(question)[:2]]


def test_the_words_between_two_fields_teach_which_comes_first(planner):
    def options(first, joint, second):
        mentions = Mentions(planner.read(f"青松银行的{first}{joint}{second}是多少").spans)
        looks = Look(f"查询{first}", "", 0), Look(f"查询{second}", "", 0)
        return crossed(Roles(mentions, [(Step("/", looks),), (Step("/", looks[::-1]),)]).sites(), 2)

    taught = [(options("开盘价", joint, "收盘价"), [joint == "除以", joint == "去除"]) for joint in ("除以", "去除")]
    ranker = SparseRanker(Shelf(), "r", lambda: dict(enumerate(taught * 40)))
    assert [np.argmax(ranker.scores(options("最高价", joint, "总市值"))) for joint in ("除以", "去除")] == [0, 1]
