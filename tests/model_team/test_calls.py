"""Which questions reach a model, and how many calls each kind takes."""

import threading

import pytest

from tests.desks import add
from tests.model_team.scripts import (
    ANALYSIS,
    COLLECT,
    KOREAN,
    OPEN,
    RETURN,
    SEARCH,
    figure,
    prose,
    research,
    roles,
    steps,
)
from tests.scripted import YEAR, Scripted, ledger, opening, step
from tests.team.market import AS_OF


@pytest.mark.parametrize(
    ("question", "status"),
    [
        ("What was Apple's return in 2024?", "answered"),
        ("Chart Apple's price in 2024", "answered"),
        ("Latest news about Apple", "answered"),
        ("Stripe's closing price", "no_data"),
        ("Why did Apple crash 50% in 2024?", "answered"),
    ],
)
def test_a_question_that_the_planner_understands_makes_no_call(ask, question, status):
    model = Scripted()
    answer = ask(question, model)
    assert (answer.status, answer.usage.model_calls, model.prompts) == (status, 0, {})
    assert answer.markdown == ask(question, False).markdown


def test_another_figure_question_takes_two_calls_and_ties_out(desk_with):
    desk = desk_with(figure("애플의 2024년 총수익률은 {f1}입니다."))
    answer = desk.ask(KOREAN, as_of=AS_OF)

    assert (answer.status, roles(answer)) == ("answered", ["manager", "writer"])
    assert prose(answer) == "애플의 2024년 총수익률은 25.00%입니다."
    assert "| 애플(AAPL)의 2024년 총수익률 | 25.00% | 1 | f1 |" in answer.markdown
    assert answer.markdown.endswith("**출처**\n\n1. AAPL.csv, 2024년 12월 31일")
    assert [(each.value, each.symbol) for each in answer.results] == [(125 / 100 - 1, "AAPL")]
    assert "125" in desk.explain(answer.run_id, "f1").formula and desk.replay(answer.run_id).agrees
    assert desk.answer(answer.run_id) == answer


def test_a_refused_plan_goes_back_once_and_a_figure_question_still_takes_two_calls(ask):
    model = figure("Unused.", RETURN.replace("total_return", "total_retrun"), collector={"plan": [RETURN]})
    answer = ask(KOREAN, model)
    assert (
        "Call gain uses the unknown tool 'total_retrun'; did you mean total_return?"
        in model.prompts["collector"][0].text
    )
    assert (roles(answer), answer.results[0].value) == (["manager", "collector"], 0.25)
    assert "총수익률은 **25.00%**입니다" in answer.markdown and "모델 없이" in answer.markdown


def test_a_plan_that_is_refused_twice_is_given_up(ask):
    bad = step("DataCollector", "x = nothing(of='AAPL')")
    answer = ask(OPEN, research(opening=opening("research", bad), collector={"plan": bad["plan"]}))
    assert (answer.status, answer.results, roles(answer)) == ("unsupported", [], ["manager", "collector", "manager"])
    assert "refused the plan twice" in answer.markdown


def test_the_collector_is_given_the_names_the_fields_and_the_nearest_examples(ask):
    task = step("DataCollector", instruction="애플에 매달 적립식으로 투자했다면?")
    model = research(opening=opening("research", task), collector={"plan": [RETURN]})
    ask(OPEN, model)
    text = model.prompts["collector"][0].text
    assert (
        '"애플": AAPL (Apple; stock; USD; history from 2022-12-30 to 2024-12-31; filings held' in text
        and "max_drawdown" in text
    )
    assert text.partition("## Example plans\n")[2].startswith("What if I had put $200 into SPY every month")


def test_an_instruction_that_the_planner_understands_needs_no_collectors_call(ask):
    task = step("DataCollector", instruction="What was Apple's return in 2024?")
    answer = ask(KOREAN, Scripted(opening=opening("figure", task), writer="{f1}"))
    assert (roles(answer), prose(answer)) == (["manager", "writer"], "25.00%")


def test_research_by_all_four_agents_has_a_ledger_from_the_model_in_each_round(desk_with):
    more = step("DataCollector", f"other = total_return(of='MSFT', period={YEAR})", "gap = subtract(a=f1, b=other)")
    model = research(
        lambda prompt: "Apple led by {f5} [a1].",
        analyst=ANALYSIS | {"compute": ["Microsoft's return"]},
        ledger=[ledger(more), ledger()],
        opening=opening("research", COLLECT, step("Analyst"), SEARCH, step("Visualizer"), given=["Apple"]),
    )
    desk = desk_with(model)
    events = list(desk.events(OPEN, as_of=AS_OF))
    answer = desk.answer(events[0].run_id)

    assert steps(events, "survey")[0]["given"] == ["Apple"]
    assert len(steps(events, "ledger")) == roles(answer).count("manager") == 3
    assert {each["agent"] for each in steps(events, "report")} == {
        "DataCollector",
        "WebSearcher",
        "Analyst",
        "Visualizer",
    }
    assert answer.usage.model_calls == 6
    assert "Asks for: Microsoft's return" in model.prompts["ledger"][0].text
    assert prose(answer) == "Apple led by 15.00 percentage points [1]."  # 25% less 10%
    assert answer.sources[0].url == "https://example.com/a" and len(answer.charts) == 1
    assert "".join(event.data for event in events if event.tag == "MARKDOWN") == answer.markdown
    assert desk.replay(answer.run_id).agrees

    written_from = model.prompts["writer"][0].text
    assert "Against: One year is short." in written_from and "Unknown: Its valuation." in written_from
    assert f"- {answer.charts[0].title}" in written_from and "kind: bars" in written_from


CONTENT = ANALYSIS | {"compute": []}


def test_research_ends_without_a_call_once_the_analyst_wants_nothing_more(desk_with):
    events = list((desk := desk_with(research(analyst=CONTENT))).events(OPEN, as_of=AS_OF))
    answer = desk.answer(events[0].run_id)
    assert sorted(roles(answer)) == ["analyst", "manager", "visualizer", "writer"] and answer.status == "answered"
    assert [each["goal_met"] for each in steps(events, "ledger")] == [False, True]


@pytest.mark.parametrize(
    ("first", "analysis"),
    [
        ([COLLECT, step("Analyst")], {"findings": [], "unknown": ["Everything."]}),
        ([COLLECT, step("Analyst"), step("WebSearcher", instruction="Apple news")], CONTENT),
        ([COLLECT, step("Oracle"), step("Analyst")], CONTENT),
        (
            [step("DataCollector", RETURN, RETURN.replace("gain", "old").replace("2024", "1990")), step("Analyst")],
            CONTENT,
        ),
        (
            [COLLECT, step("WebSearcher", "x = articles(words='zebras')", instruction="zebras"), step("Analyst")],
            CONTENT,
        ),
    ],
    ids=["no finding", "later evidence", "a refusal", "a failed call", "no article"],
)
def test_the_manager_is_asked_again_if_another_round_could_help(ask, first, analysis):
    model = research(opening=opening("research", *first), analyst=analysis)
    ask(OPEN, model)
    assert len(model.prompts["analyst"]) == len(model.prompts["ledger"]) == 1


def test_the_agents_of_a_round_work_side_by_side(ask):
    together = threading.Barrier(2, timeout=20)

    def meeting(reply):
        return lambda prompt: (together.wait(), reply)[1]

    answer = ask(OPEN, research(analyst=meeting(ANALYSIS), visualizer=meeting({"values": ["f1"]})))
    assert (answer.status, len(answer.charts)) == ("answered", 1)


def test_a_delegation_that_lacks_its_prerequisites_goes_back_with_the_reason(ask):
    model = research(opening=opening("research", step("Analyst"), step("Oracle")), ledger=[ledger(COLLECT), ledger()])
    answer = ask(OPEN, model)
    told = model.prompts["ledger"][0].text
    assert "- Analyst needs DataCollector OR WebSearcher first.\n- Oracle is not on the team." in told
    assert "analyst" not in roles(answer) and prose(answer) == "Apple returned 25.00%."


def test_a_concept_is_marked_as_general_knowledge_and_its_example_is_computed(ask):
    plan = "worth = compound(amount=money(1000, 'USD'), rate=fraction(0.1), periods=number(2), label='value')"
    draft = "Interest earns interest. {f1001} at {f1002} grows to {f1} in two years, and not to $1,250."
    answer = ask(
        "What is compounding?", Scripted(opening=opening("concept", step("DataCollector", plan)), writer=draft)
    )
    mark, text, *_ = answer.markdown.split("\n\n")
    assert mark.startswith("*General knowledge") and "made up" in mark
    assert text.endswith("$1,000.00 at 10.00% grows to $1,210.00 in two years, and not to [figure withheld].")
    assert (answer.results[0].value, answer.usage.model_calls, answer.sources) == (1210, 2, [])


@pytest.mark.parametrize(("kind", "status"), [("clarify", "clarify"), ("no_data", "no_data"), ("other", "unsupported")])
def test_a_question_that_needs_no_research_takes_one_call(ask, kind, status):
    answer = ask("그 회사 뚝심은 어때?", Scripted(opening=opening(kind, reply="어느 회사인가요? 7만 원짜리요?")))
    assert (answer.status, roles(answer)) == (status, ["manager"])
    assert answer.markdown.startswith("어느 회사인가요? [수치 보류]")


def test_what_no_tool_can_give_makes_the_answer_partial(ask):
    first = opening("figure", COLLECT)
    first["ledger"]["out_of_reach"] = ["I have no price targets."]
    answer = ask(KOREAN, Scripted(opening=first, writer="{f1}"))
    assert answer.status == "partial" and "I have no price targets." in answer.markdown


def test_everyone_is_given_the_sessions_history(desk_with):
    first = desk_with(False).ask("What was Microsoft's return in 2024?", as_of=AS_OF)
    model = research(
        opening=opening("research", step("DataCollector"), step("Analyst"), step("Visualizer")),
        collector={"plan": [RETURN]},
    )
    desk_with(model).ask(OPEN, as_of=AS_OF, session=first.session_id)
    assert model.prompts.keys() == {"opening", "collector", "analyst", "visualizer", "ledger", "writer"}
    for prompts in model.prompts.values():
        assert (
            "User: What was Microsoft's return in 2024?\nAnswer: Microsoft (MSFT) returned **10.00%**"
            in prompts[0].text
        )


def test_an_answer_of_a_later_date_is_not_shown_to_a_backdated_question(desk_with):
    model = figure("{f1}")
    desk = desk_with(model)
    first = desk.ask("What was Apple's return in 2024?", as_of=AS_OF)
    answer = desk.ask(KOREAN, as_of="2024-06-28", session=first.session_id)
    assert prose(answer) == "-10.00%"
    assert not any("25.00%" in prompt.text for prompts in model.prompts.values() for prompt in prompts)


@pytest.mark.parametrize(
    ("follow_up", "calls"),
    [("And Microsoft?", 2), ("What about Nvidia's return?", 2), ("What was Microsoft's return in 2024?", 0)],
)
def test_after_a_models_turn_the_planner_takes_only_a_question_that_stands_alone(desk_with, follow_up, calls):
    desk = desk_with(figure("{f1}"))
    first = desk.ask(KOREAN, as_of=AS_OF)
    assert desk.ask(follow_up, as_of=AS_OF, session=first.session_id).usage.model_calls == calls


def test_a_named_instrument_with_no_data_is_a_gap(ask):
    answer = ask(KOREAN, figure("{f1001}", f"both = total_return(of=symbols('AAPL', 'IBM'), period={YEAR})"))
    assert answer.status == "partial" and "IBM의 시세 자료가 없습니다" in answer.markdown


def test_news_with_a_further_question_is_not_taken_for_understood(ask):
    question = "What's been in the news about Apple lately, and did the stock react?"
    assert ask(question, research()).calls and ask(question, False).status == "partial"


def test_a_fund_is_recalled_by_the_start_of_its_name(desk_with):
    model = Scripted(opening=opening("other"))
    desk = desk_with(model)
    add(desk, {"funds.csv": "symbol,name\n009999.OF,晨光蓝海精选混合A\n008888.OF,晨光蓝海精工债券\n"})
    desk.ask("晨光蓝海精选有没有灵气？", as_of=AS_OF)
    assert '"晨光蓝海精选": 009999.OF' in (text := model.prompts["opening"][0].text) and "008888" not in text


def test_a_ranking_says_what_it_covers_and_lists_its_rows(ask):
    plan = [
        f"year = {YEAR}",
        "stocks = universe(country='US')",
        "moves = total_return(of=stocks, period=year)",
        "best = rank(column=moves, order='descending', limit=2)",
        "results = [year, best]",
    ]
    model = figure("1위는 엔비디아입니다.", *plan)
    answer = ask("뚝심이 제일인 종목은?", model)
    assert "시세 자료가 있는 미국 종목 3개만 대상으로 했습니다." in answer.assumptions
    assert "This covers only the 3 US instruments with prices held." in model.prompts["writer"][0].text
    rows = [line.split(" | ")[1] for line in answer.markdown.split("\n") if "총수익률" in line]
    assert (rows, answer.results[0].value) == (["80.00%", "25.00%"], ["NVDA", "AAPL"])


def test_a_difference_can_be_told_as_a_rate_and_an_input_either_way(ask):
    plan = ["fee = fraction(0.012)", "gap = subtract(a=fraction(0.07), b=fee)", "net = as_rate(value=gap)"]
    answer = ask("7% less a fee of 1.2%, if you please?", figure("It loses {f1002}, and nets {f2}.", *plan))
    assert prose(answer) == "It loses 1.20%, and nets 5.80%."


@pytest.mark.parametrize(
    "question",
    [
        "What does Nvidia do?",
        "Is Apple's price too high?",
        "How is the unemployment rate calculated?",
        "What drives the unemployment rate?",
        "Which is the better investment, Apple or Microsoft?",
        "Give me your honest take on Nvidia stock",
        "Summarise the news on Apple",
        "Why did Apple crash 50% in 2024, and has it recovered?",
    ],
)
def test_a_question_that_wants_words_is_not_answered_by_a_figure(ask, question):
    assert ask(question, research()).calls and ask(question, False).status != "answered"


@pytest.mark.parametrize(("question", "calls"), [("What is unemployment?", 2), ("What is the unemployment rate?", 0)])
def test_a_bare_name_may_ask_for_its_meaning(ask, question, calls):
    assert ask(question, Scripted(opening=opening("concept"), writer="It is.")).usage.model_calls == calls
