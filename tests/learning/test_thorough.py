"""The vote. A scripted model's `planner` replies are its answers to the five prompts, in turn."""

import json

import pytest

from tests.catalog.tiny import FUNDS, label, pairs, program
from tests.scripted import YEAR, Scripted, opening, step
from tests.team.market import AS_OF
from tieout import Budget, InputError
from tieout.plans.afac.program import ApiCall, Link, Program, read_program
from tieout.team.panel import programs
from tieout.values.errors import ModelError, PlanError
from tieout.values.models import Ending

UNDERSTOOD, UNREAD = "How did Apple do in 2024?", "What was Apple's oomph in 2024?"
RETURN = f"r = total_return(of='AAPL', period={YEAR})\nresults = [r]"
BY_HAND = """Here it is:
```
a = close(of='AAPL')
b = close(of='AAPL', period=period(kind='day', start='2023-12-29'))
c = percent_change(a=a, b=b)
results = [c]
```"""
PRICE = "p = close(of='AAPL')\nresults = [p]"
HIGH = "p = high(of='AAPL', period=period(kind='day', start='2024-03-28'))\nresults = [p]"


@pytest.fixture
def ask(open_desk):
    def asked(question, *replies, first=None, **options):
        lines = first.split("\n") if first else []
        model = Scripted(planner=list(replies), opening=opening("figure", step("DataCollector", *lines)))
        answer = open_desk(model=model, thorough=True, **options).ask(question, as_of=AS_OF)
        return answer, [each.value for each in answer.results], model.prompts["planner"]

    return asked


def test_one_model_that_agrees_with_the_planner_is_enough(ask):
    answer, values, prompts = ask(UNDERSTOOD, RETURN)
    assert (answer.status, values, len(prompts), answer.usage.model_calls) == ("answered", [0.25], 1, 1)
    assert "2 of 2 plans agreed" in answer.markdown


def test_a_wrong_proposer_is_outvoted_by_plans_that_compute_alike(ask):
    answer, values, prompts = ask(UNREAD, RETURN, BY_HAND, json.dumps({"plan": RETURN.split("\n")}), first=PRICE)
    assert (answer.status, values, len(prompts)) == ("answered", [0.25], 3)
    assert "3 of 4 plans agreed" in answer.markdown


def test_three_models_outvote_the_planner(ask):
    answer, values, _ = ask(UNDERSTOOD, PRICE)
    assert values == [125] and 'read it as "total return of Apple (AAPL) in 2024"' in answer.markdown


def test_plans_that_find_nothing_outvote_none_that_finds_something(ask):
    answer, values, _ = ask(UNDERSTOOD, RETURN.replace("2024", "2010"))
    assert values == [0.25] and "the planner's reading alone" in answer.markdown


def test_the_name_is_voted_on_first(ask):
    answer, values, prompts = ask(UNREAD, RETURN.replace("AAPL", "MSFT"), RETURN, first=RETURN)
    assert (values, len(prompts), answer.instruments) == ([0.25], 2, ["AAPL"])
    assert "1 had named another instrument" in answer.markdown


@pytest.mark.parametrize(
    "bad",
    [
        "r = oomph(of='AAPL')\nresults = [r]",
        "p = close(of='AAPL')\nq = add(values=[p, fraction(1)])\nresults = [q]",
        "p = close(of='AAPL')\nq = multiply(values=[p, number(181.3)])\nresults = [q]",
        "It rose 25%.",
        (PRICE, Ending("length")),
    ],
)
def test_a_plan_that_is_unknown_ill_typed_invented_or_cut_off_has_no_vote(ask, bad):
    assert ask(UNREAD, bad, bad, bad, RETURN, RETURN)[1] == [0.25]


def test_a_tie_asks_back_and_a_lone_plan_is_declined(ask):
    tied = ask(UNREAD, PRICE, RETURN, PRICE, "none", first=RETURN)[0]
    assert (tied.status, tied.results) == ("clarify", [])
    assert '"total return of Apple (AAPL) in 2024" or "close of Apple' in tied.markdown
    assert ask(UNREAD, "none", first=RETURN)[0].status == "unsupported"


def test_the_planners_reading_is_marked_where_no_model_agrees(ask):
    answer, values, _ = ask(UNDERSTOOD, PRICE, HIGH, "none")
    assert (answer.status, values) == ("partial", [0.25])


def test_a_failing_model_and_the_budget_leave_the_planners_answer(ask):
    answer, values, prompts = ask(UNDERSTOOD, ModelError("The key was refused.", lasting=True))
    assert (values, len(prompts)) == ([0.25], 1) and "The key was refused." in answer.markdown
    assert len(ask(UNDERSTOOD, "none", budget=Budget(calls=2))[2]) == 2


def test_the_five_prompts_differ_in_what_they_hold(ask):
    prompts = ask(UNDERSTOOD, "none")[2]
    parts = ('"Apple": AAPL', "## Likely kind of question\nfigure", "## Examples", "## Tools", "market_value")
    assert ["".join(str(int(part in each.text)) for part in parts) for each in prompts] == [
        "11110",
        "11011",
        "10100",
        "01110",
        "10010",
    ]


def test_thorough_needs_somebody_to_ask(open_desk):
    with pytest.raises(InputError, match="TIEOUT_MODEL"):
        open_desk(thorough=True).ask(UNDERSTOOD)


def test_models_decide_what_a_catalogs_examples_cannot(open_desk, catalog):
    """No example divides, so the catalog's own proposers are wrong here."""
    question, formula = "白鹭科技今天的最高价是开盘价的几倍", "最高价('今日') / 开盘价('今日')"
    wanted = program(formula, "白鹭科技")
    replies = [programs.written(program("总市值()", "白鹭科技")), programs.written(wanted)]
    model = Scripted(planner=[*replies, json.dumps(label(formula, "白鹭科技"), ensure_ascii=False), replies[1]])

    assert open_desk().catalog(catalog).plan(question).program != wanted
    assert open_desk(model=model, thorough=True).catalog(catalog).plan(question).program == wanted
    assert "股票查询.查询最高价(查询代码, " in model.prompts["planner"][0].text


def test_a_catalogs_plan_comes_back_from_its_lines():
    bracketed = (
        ApiCall("基金查询", "查询代码", ((f"{FUNDS[0]}(LOF)",),)),
        ApiCall("股票查询", "查询市盈率(ttm)", (Link(0), "今日")),
    )
    for each in [*(read_program(plan) for _, plan in pairs()), Program(bracketed, (Link(1),))]:
        assert programs.read(f"```\n{programs.written(each)}\n```") == each


@pytest.mark.parametrize("reply", ["", "a0 = 甲.乙(a7)\nresults = [a0]", "results = [print(1)]", '"relevant APIs"'])
def test_a_reply_that_is_no_plan_is_refused(reply):
    with pytest.raises(PlanError):
        programs.read(reply)
