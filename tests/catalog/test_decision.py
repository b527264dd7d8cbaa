from dataclasses import dataclass, field

import pytest

from tests.catalog.tiny import FUNDS, program
from tieout import InputError
from tieout.planner.catalog import CatalogPlanner, Proposal
from tieout.planner.catalog.checking import fault
from tieout.planner.catalog.outcomes import outcome
from tieout.plans.afac.program import ApiCall, Link, Program

GAIN = "我昨天买了700股紫藤医药，今天卖出能赚多少钱"
RIGHT = program("(收盘价('今日') - 收盘价('昨日')) * 700", "紫藤医药")
BACKWARDS = program("(收盘价('昨日') - 收盘价('今日')) * 700", "紫藤医药")


@dataclass
class Fixed:
    name: str
    plans: list
    asked: list = field(default_factory=list)

    def propose(self, reading):
        self.asked.append(reading)
        return self.plans


@pytest.fixture
def voting(folder, cache):
    return lambda *proposers: CatalogPlanner(folder, cache, proposers=proposers)


def test_a_wrong_proposer_is_outvoted_and_costs_confidence(planner, voting):
    decision = voting(Fixed("wrong", [BACKWARDS])).plan(GAIN)
    assert outcome(decision.program) == outcome(RIGHT)
    assert any(set(tally.backers) >= {"wrong"} for tally in decision.tallies[1:])
    assert decision.confidence < planner.plan(GAIN).confidence


def test_repeating_a_plan_buys_no_more_than_one_vote(voting):
    decision = voting(Fixed("loud", [Proposal(BACKWARDS, 50)] * 9), Fixed("right", [RIGHT])).plan(GAIN)
    assert outcome(decision.program) == outcome(RIGHT)


def test_spellings_of_one_sum_vote_together(voting):
    spellings = [
        "(最高价('今日') - 开盘价('昨日')) * 700",
        "700 * 最高价('今日') - 700.0 * 开盘价('昨日')",
        "0 - (开盘价('昨日') - 最高价('今日')) * 700",
    ]
    planner = voting(*(Fixed(each, [program(each, "紫藤医药")]) for each in spellings))
    assert outcome(planner.plan(GAIN).program).results == outcome(program(spellings[0], "紫藤医药")).results
    assert outcome(planner.plan(GAIN, without="meaning").program) == outcome(RIGHT)


def test_no_more_proposers_are_asked_once_three_agree(voting):
    first, second = Fixed("first", [RIGHT]), Fixed("second", [BACKWARDS])
    voting(first, second).plan(GAIN)
    assert (len(first.asked), second.asked) == (1, [])


def test_a_proposer_is_given_the_intent_the_names_and_six_examples(voting):
    voting(spy := Fixed("spy", [])).plan(GAIN)
    (reading,) = spy.asked
    assert (reading.intent, reading.products[0].name, len(reading.examples)) == ("股票查询", "紫藤医药", 6)
    assert "今天卖出能赚多少钱" in reading.examples[0].question


def test_proposers_can_outvote_recall_on_a_name(planner, voting):
    question, class_c = "远山智选先锋的申购费率是多少", program("申购费率()", FUNDS[1])
    assert planner.plan(question).program == program("申购费率()", FUNDS[0])
    assert voting(Fixed("one", [Proposal(class_c, 1)])).plan(question).program == class_c


def test_a_misspelt_name_in_a_proposal_counts_for_the_standard_one(voting):
    decision = voting(Fixed("sloppy", [program("(收盘价('今日') - 收盘价('昨日')) * 700", "紫藤医药股份")])).plan(GAIN)
    assert "sloppy" in decision.tallies[0].backers


CODE = ApiCall("股票查询", "查询代码", (("紫藤医药",),))
CAP = ApiCall("股票查询", "查询总市值", (Link(0),))


def calls(*given):
    return Program(given, (Link(len(given) - 1),))


@pytest.mark.parametrize(
    ("plan", "reason"),
    [
        (program("市销率()", "紫藤医药"), "is not an API of 股票查询"),
        (program("收盘价()", "紫藤医药"), "takes 2 operands"),
        (program("收盘价('后天')", "紫藤医药"), "has no period 后天"),
        (program("总市值() * '很多'", "紫藤医药"), "takes numbers"),
        (program("总市值() & 总市值()", "紫藤医药"), "takes two conditions"),
        (program("总市值('大于', 5) + 1"), "takes numbers"),
        (program("总市值('约', 5)"), "has no operator 约"),
        (calls(CODE, ApiCall("数值计算", "加法计算", (Link(0), "1"))), "takes numbers"),
        (calls(CODE, CAP, ApiCall("股票查询", "查询总市值", (Link(1),))), "takes the result of 查询代码"),
        (calls(ApiCall("股票查询", "查询代码", ("紫藤医药",))), "takes a list of names"),
        (calls(CAP), "not earlier"),
        (Program((CODE, CAP), ("差额",)), "not the value of a call"),
        (Program((CODE, CAP), ()), "no result"),
    ],
)
def test_an_ill_formed_plan_is_dropped_however_many_back_it(voting, plan, reason):
    planner = voting(*(Fixed(name, [Proposal(plan, 1)]) for name in "abc"))
    assert reason in fault(plan, planner.catalog)
    assert outcome(planner.plan(GAIN).program) == outcome(RIGHT)


def test_a_plan_that_divides_by_zero_has_no_outcome():
    assert outcome(program("总市值() / (总市值() - 总市值())", "紫藤医药")) is None


def test_proposers_need_distinct_names(voting):
    with pytest.raises(InputError, match="a name of its own"):
        voting(Fixed("composer", []))
