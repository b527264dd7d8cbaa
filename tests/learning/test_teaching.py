"""Every expected figure is worked out by hand from tests/team/market.py."""

import pytest

from tests.catalog.tiny import STOCKS, label, pairs, write_catalog, write_rows
from tests.desks import add, closes
from tests.scripted import YEAR, Scripted, opening, step
from tests.team.market import AS_OF
from tieout import InputError

OOMPH = "What is the oomph of $1,000 in Apple in 2024?"
PLAN = [
    f"gain = total_return(of='AAPL', period={YEAR})",
    "worth = grow(amount=money(1000, 'USD'), rate=gain, label='oomph of Apple')",
    "results = [worth]",
]


def values(answer):
    return [each.value for each in answer.results]


@pytest.fixture
def desk(open_desk):
    desk = open_desk()
    desk.teach(OOMPH, "\n".join(PLAN), as_of=AS_OF)
    return desk


def test_a_question_that_needed_a_model_is_free_once_taught_and_not_after_undo(open_desk):
    model = Scripted(opening=opening("figure", step("DataCollector", *PLAN)), writer="It is {f2}.")
    desk = open_desk(model=model)
    first = desk.ask(OOMPH, as_of=AS_OF)
    lesson = desk.teach_run(first.run_id)

    again = open_desk(model=model).ask(OOMPH, as_of=AS_OF)
    assert (first.usage.model_calls, again.usage.model_calls) == (2, 0)
    assert (again.status, values(again)) == ("answered", [1250])
    assert lesson.id in again.markdown and desk.replay(again.run_id).agrees
    assert [each.question for each in desk.lessons()] == [OOMPH]

    assert desk.forget(lesson.id).question == OOMPH
    assert (desk.lessons(), desk.ask(OOMPH, as_of=AS_OF).usage.model_calls) == ([], 2)


@pytest.mark.parametrize(
    ("question", "name", "expected"),
    [
        ("what is the oomph of $1,000 in AAPL in 2024", "Apple", 1250),
        ("What is the oomph of $1,000 in Microsoft in 2024?", "Microsoft", 1100),
        ("What is the oomph of $2.5k in Apple in 2024?", "Apple", 3125),
        ("What is the oomph of $400 in Nvidia in 2023?", "Nvidia", 2000),
    ],
)
def test_names_amounts_and_periods_come_from_the_new_question(desk, question, name, expected):
    answer = desk.ask(question, as_of=AS_OF)
    assert values(answer) == [pytest.approx(expected)]
    assert answer.results[0].label == f"Oomph of {name}"


@pytest.mark.parametrize(
    "question",
    [
        "What is the oomph of $1,000 in Apple in 2024 after tax?",
        "What is the oomph of €1,000 in Apple in 2024?",
        "What is the oomph of $1,000 in Samsung Electronics in 2024?",
        "What is the oomph of $1,000 in unemployment in 2024?",
        "What is the oomph of more than $1,000 in Apple in 2024?",
        "What is the oomph of $1,000 in Apple and Microsoft in 2024?",
    ],
)
def test_another_question_does_not_get_the_lessons_plan(desk, question):
    answer = desk.ask(question, as_of=AS_OF)
    assert not answer.results and "taught" not in answer.markdown


def test_a_lesson_in_korean_takes_another_name_and_year(open_desk):
    desk = open_desk()
    desk.teach("애플의 2024년 뚝심 점수는?", f"{PLAN[0]}\nresults = [gain]", as_of=AS_OF)
    answer = desk.ask("엔비디아의 2023년 뚝심 점수는?", as_of=AS_OF)
    assert values(answer) == [4] and "가르쳐 주신" in answer.markdown
    assert not desk.ask("엔비디아의 2023년 배짱 점수는?", as_of=AS_OF).results


def test_a_lesson_in_chinese_takes_another_amount(open_desk):
    desk = open_desk()
    desk.teach("1000美元的苹果在2024年有多少灵气？", "\n".join(PLAN), as_of=AS_OF)
    assert values(desk.ask("两千美元的微软在2024年有多少灵气", as_of=AS_OF)) == [pytest.approx(2200)]


def test_this_year_moves_with_the_as_of_date(open_desk):
    desk = open_desk()
    desk.teach("Apple's oomph this year", f"{PLAN[0]}\nresults = [gain]", as_of=AS_OF)
    assert values(desk.ask("Nvidia's oomph this year", as_of="2023-12-29")) == [4]


@pytest.mark.parametrize(
    ("taught", "lines", "asked", "as_of"),
    [
        (
            "Apple against its arch-rival",
            ["a = close(of='AAPL')", "b = close(of='MSFT')", "c = divide(a=a, b=b)"],
            "Nvidia against its arch-rival",
            AS_OF,
        ),
        (
            "Apple's oomph on twice $1,000",
            [PLAN[0], "c = grow(amount=money(2000, 'USD'), rate=gain)"],
            "Apple's oomph on twice $3,000",
            AS_OF,
        ),
        (
            "Apple after a 50% haircut",
            ["a = close(of='AAPL')", "c = multiply(values=[a, fraction(0.5)])"],
            "Apple after a 20% haircut",
            AS_OF,
        ),
        (
            "50 Apple less my usual fee",
            ["a = close(of='AAPL')", "b = multiply(values=[a, shares(50)])", "c = subtract(a=b, b=money(50, 'USD'))"],
            "200 Apple less my usual fee",
            AS_OF,
        ),
        (
            "Apple's oomph lately",
            ["c = total_return(of='AAPL', period=period(kind='range', start='2024-09-30'))"],
            "Apple's oomph lately",
            "2025-06-30",
        ),
    ],
)
def test_a_constant_that_was_worked_out_from_the_question_is_not_carried_over(open_desk, taught, lines, asked, as_of):
    desk = open_desk()
    desk.teach(taught, "\n".join([*lines, "results = [c]"]), as_of=AS_OF)
    assert "taught" in desk.ask(taught, as_of=AS_OF).markdown
    assert "taught" not in desk.ask(asked, as_of=as_of).markdown


def test_a_lesson_corrects_the_planner_and_the_latest_wins(open_desk):
    desk, question = open_desk(), "How did Apple do in 2024?"
    desk.teach(question, f"f = max_drawdown(of='AAPL', period={YEAR})\nresults = [f]")
    desk.teach(question, "f = close(of='AAPL')\nresults = [f]")
    assert values(desk.ask(question, as_of=AS_OF)) == [125]
    desk.forget()
    assert desk.plan(question, as_of=AS_OF).calls[0].tool == "max_drawdown"


def test_a_taught_answer_is_not_followed_up_as_a_new_question(desk):
    session = desk.ask(OOMPH, as_of=AS_OF).session_id
    assert desk.ask("And Microsoft?", as_of=AS_OF, session=session).status == "clarify"
    session = desk.ask(OOMPH, as_of=AS_OF).session_id
    assert values(desk.ask("How did Nvidia do in 2023?", as_of=AS_OF, session=session)) == [4]


@pytest.mark.parametrize("question", ["What about 2023?", "What is its oomph?"])
def test_a_lesson_does_not_take_over_a_follow_up(open_desk, question):
    desk = open_desk()
    desk.teach(question, "f = close(of='AAPL')\nresults = [f]", as_of=AS_OF)
    session = desk.ask("How did Nvidia do in 2024?", as_of=AS_OF).session_id
    assert "AAPL" not in desk.ask(question, as_of=AS_OF, session=session).instruments


def test_what_cannot_be_taught_says_why(open_desk):
    desk = open_desk()
    first = desk.ask("How did Apple do in 2024?", as_of=AS_OF)
    second = desk.ask("And Nvidia?", as_of=AS_OF, session=first.session_id)
    with pytest.raises(InputError, match="--question"):
        desk.teach_run(second.run_id)
    with pytest.raises(InputError, match="no plan"):
        desk.teach_run(desk.ask(OOMPH, as_of=AS_OF).run_id)
    with pytest.raises(InputError, match="unknown tool"):
        desk.teach(OOMPH, "a = oomph(of='AAPL')\nresults = [a]")
    with pytest.raises(InputError, match="Nothing has been taught"):
        desk.forget()
    desk.teach_run(second.run_id, question="Nvidia's 2024 oomph")
    assert values(desk.ask("Nvidia's 2024 oomph", as_of=AS_OF)) == [pytest.approx(0.8)]


def test_a_catalog_plans_what_the_builtin_planner_cannot_read(open_desk, tmp_path):
    folder = write_catalog(tmp_path / "own")
    taught = [(f"{name}昨天的灵气是多少", label("收盘价('昨日')", name)) for name in STOCKS[:4]]
    write_rows(folder / "train.jsonl", ({"query": text, "label": plan} for text, plan in [*pairs(), *taught]))
    desk, question = open_desk(catalog=folder), "紫藤医药昨天的灵气是多少"
    prices = closes({"2024-12-30": 7.5, "2024-12-31": 8})
    add(desk, {"names.csv": "symbol,name\n600999.SS,紫藤医药\n", "600999.SS.csv": prices})

    assert open_desk().ask(question, as_of=AS_OF).status == "unsupported"
    answer = desk.ask(question, as_of=AS_OF)
    assert values(answer) == [7.5] and "该方案学自您的目录" in answer.markdown


def test_a_model_is_shown_a_lesson_that_is_near(desk, open_desk):
    model = Scripted(opening=opening("other"))
    open_desk(model=model).ask("Rank my ideas by oomph", as_of=AS_OF)
    assert f"{OOMPH}\ngain = total_return(" in model.prompts["opening"][0].text
