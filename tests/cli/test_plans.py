import sqlite3
from contextlib import closing

import pytest

from tests.team.market import AS_OF

WHAT_IF = "If I had put $2,000 into Apple on 29 December 2023, what would it be worth?"
IN_PART = "Apple's return in 2024 and what's the weather in Paris?"


@pytest.fixture
def plan(tieout, market):
    return lambda *arguments: tieout("plan", "--offline", "--as-of", AS_OF, *arguments)


@pytest.mark.parametrize("format", ["text", "json"])
def test_a_printed_plan_can_be_edited_and_run(plan, tieout, tmp_path, format):
    printed = plan("--format", format, WHAT_IF).out
    assert tieout("sessions").out == "There are no sessions yet.\n"
    assert tieout("run", "-", "--offline", "--json", stdin=printed).value == 2000 * 125 / 100

    (tmp_path / "plan").write_text(printed.replace("2000", "3000"), "utf-16", newline="\r")
    assert tieout("run", tmp_path / "plan", "--offline", "--json", "--as-of", "2024-06-28").value == 3000 * 90 / 100


def test_plan_can_run_what_it_prints(plan):
    out = plan("--run", WHAT_IF).out
    assert out.startswith('as_of = "2024-12-31"\nf1 = total_return(of="AAPL"') and "$2,500.00" in out
    done = plan("--run", "--json", WHAT_IF)
    assert done.value == 2500 and done.json["plan"] == plan("--json", WHAT_IF).json


def test_a_plan_for_part_of_a_question_says_so(plan):
    done = plan(IN_PART)
    assert "weather" in done.err and "weather" not in done.out
    assert plan("--run", "--json", IN_PART).json["status"] == "partial"


def test_a_follow_up_can_be_planned_and_run_in_its_session(ask, plan, tieout):
    ask("--session", "mine", "What was Apple's return in 2024?")
    assert 'of="NVDA"' in plan("--session", "mine", "and Nvidia?").out
    assert plan("--session", "mine", "--run", "--json", "and Nvidia?").json["session_id"] == "mine"


def test_a_question_with_no_plan_gets_the_reason(plan):
    assert "not something I can answer" in plan("Got a recipe for banana bread?").out
    assert plan("--json", "Got a recipe for banana bread?").json["status"] == "unsupported"


def test_explain_prints_a_tree_down_to_the_rows(ask, tieout):
    run_id = ask("--json", WHAT_IF).json["run_id"]
    out = tieout("explain", run_id).out
    assert out.startswith("f2  ") and "$2,000.00 × (1 + 25.00%)" in out
    assert "6 rows from AAPL.csv" in out and "2024-06-28  90" in out
    assert tieout("explain", run_id, "f1", "--json").json["read"][0]["rows"][0] == ["2023-12-29", 100]


def test_explain_shortens_many_rows_unless_told(ask, tieout):
    run_id = ask("--json", "Chart the US unemployment rate in 2024").json["run_id"]
    assert "2024-06-01" not in tieout("explain", run_id).out
    assert "2024-06-01  4.1" in tieout("explain", run_id, "--all").out


def test_replay_exits_with_1_when_a_figure_differs(ask, tieout, home):
    run_id = ask("--json", WHAT_IF).json["run_id"]
    agreed = tieout("replay", run_id)
    assert (agreed.code, agreed.out) == (0, "2 of 2 values agree.\n")

    with closing(sqlite3.connect(home / "record.db")) as database, database:
        database.execute("UPDATE runs SET answer = json_set(answer, '$.results[0].value', 2600)")
    differed = tieout("replay", run_id)
    assert (differed.code, differed.out) == (1, "f2 was 2600, and is now 2500.0.\n")
    assert tieout("replay", run_id, "--json").json["agrees"] is False
