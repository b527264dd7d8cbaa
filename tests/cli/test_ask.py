import json
from pathlib import Path

import pytest
from pytest import approx

RETURN = "What was Apple's return in 2024?"


def test_the_terminal_shows_the_figure_the_working_the_source_and_what_to_type_next(ask, tieout):
    done = ask(RETURN)
    *answer, follow_up, explain = done.out.splitlines()
    assert (done.code, done.err) == (0, "")
    assert [line.strip() for line in answer if line] == [
        "Apple (AAPL) returned 25.00% in 2024 [1].",
        "Working f1: adjusted close 125 (31 Dec 2024) ÷ 100 (29 Dec 2023) − 1 = 25.00%.",
        "Sources",
        "1 AAPL.csv, 31 Dec 2024",
    ]
    assert follow_up.startswith("As of 2024-12-31. Follow up: tieout ask --offline --session ")
    assert "25.00%" in tieout(*explain.removeprefix("Open a figure: tieout ").split()).out


def test_a_table_is_printed_without_padding(ask):
    out = ask("What were the returns of Apple and Nvidia in 2024?").out
    assert ["Nvidia", "(NVDA)", "80.00%", "f2"] in [line.split() for line in out.splitlines()]
    assert " \n" not in out and "\n\n\n" not in out


def test_json_has_the_documented_keys(ask):
    answer = ask("--json", "--no-model", "--no-graph", *RETURN.split()).json
    assert list(answer) == [
        "status", "run_id", "session_id", "as_of", "markdown", "results", "supporting",
        "instruments", "sources", "charts", "assumptions", "context", "usage", "calls",
    ]  # fmt: skip
    assert (answer["status"], answer["as_of"], answer["instruments"]) == ("answered", "2024-12-31", ["AAPL"])
    assert (answer["results"][0]["kind"], answer["results"][0]["value"]) == ("fraction", 0.25)
    assert answer["usage"] == {"model_calls": 0, "input_tokens": 0, "output_tokens": 0, "cost_usd": 0}


def test_as_of_hides_later_prices(ask):
    assert ask("--json", "Apple's price", "--as-of", "2024-06-28").value == 90


def test_a_chart_is_a_picture_and_a_preview(ask):
    out = ask("--chart", "Apple's price").out
    path = next(line for line in out.splitlines() if line.startswith("Chart: ")).removeprefix("Chart: ")
    assert Path(path).read_bytes().startswith(b"\x89PNG") and "● Apple $125.00" in out


def test_follow_ups_change_the_earlier_question(ask):
    first = ask("--json", "If I had put $2,000 into Apple on 29 December 2023, what would it be worth?")
    assert ask("--json", "--session", first.json["session_id"], "make it 7.5k").value == 7500 * 1.25
    assert ask("--json", "--continue", "and Microsoft?").value == approx(7500 * 1.1)


@pytest.mark.parametrize(("between", "builds"), [("thanks!", True), ("the zorbly year after", False)])
def test_a_follow_up_does_not_skip_a_change_that_was_not_understood(ask, between, builds):
    ask("--json", RETURN)
    assert ask("--json", "--continue", between).json["results"] == []
    assert bool(ask("--json", "--continue", "and its volatility?").json["results"]) == builds


@pytest.mark.parametrize(
    ("question", "status"),
    [
        ("Tesla's price", "no_data"),
        ("Got a recipe for banana bread?", "unsupported"),
        ("What was the return in 2024?", "clarify"),
    ],
)
def test_an_answer_without_a_figure_exits_with_0(ask, question, status):
    done = ask("--json", question)
    assert (done.code, done.json["status"], done.json["results"]) == (0, status, [])


def test_markup_in_other_peoples_text_is_printed_as_it_stands(ask, tieout):
    assert "Apple [red]wins[/red] *big*" in ask("Any news about Apple?").out
    ask("--session", "mine", "[/bold] **hi** :smile: \x1b[2J")
    for done in (tieout("sessions"), tieout("sessions", "show", "mine")):
        assert "[/bold] **hi** :smile:" in done.out and "\x1b" not in done.out


def test_a_question_may_have_4000_characters_and_no_more(ask):
    assert ask("--json", "Apple's price".ljust(3999) + "?").value == 125
    done = ask("x" * 4001)
    assert (done.code, done.err) == (2, "A question has at most 4,000 characters; this one has 4,001.\n")


def test_a_batch_answers_each_row_and_goes_on_after_a_bad_one(ask):
    lines = [
        json.dumps({"id": "a", "turns": [RETURN, "and Nvidia?"]}),
        "{not json",
        "",
        "null",
        json.dumps({"id": "b", "turns": RETURN}),
        json.dumps({"id": "c", "turns": [7]}),
        json.dumps({"id": "d", "as_of": "yesterday", "turns": [RETURN]}),
        json.dumps({"id": "e", "as-of": "2024-06-28", "turns": [RETURN]}),
        json.dumps(
            {"id": 9, "as_of": "2024-06-28", "turns": ["Apple's price"], "note": "a\u2028b"}, ensure_ascii=False
        ),
    ]
    done = ask("--batch", "-", "--json", stdin="\n".join(lines))
    first, *bad, last = map(json.loads, done.out.splitlines())

    assert done.code == 0
    assert (first["id"], first["results"][0]["value"]) == ("a", approx(0.8))
    assert (last["id"], last["results"][0]["value"]) == (9, 90)
    assert first["session_id"] != last["session_id"]
    assert [row["id"] for row in bad] == [None, None, "b", "c", "d", "e"]
    assert all(row["status"] == "error" and row.keys() == first.keys() for row in bad)
    assert done.err.splitlines() == [row["markdown"] for row in bad]
    assert [row["markdown"].partition(":")[0] for row in bad] == [f"Line {number}" for number in (2, 4, 5, 6, 7, 8)]


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")])
def test_a_batch_is_read_as_editors_and_shells_save_it(ask, tmp_path, encoding, newline):
    row = json.dumps({"id": "é", "turns": ["Apple’s price"]}, ensure_ascii=False)
    (tmp_path / "in.jsonl").write_bytes((row + newline + row).encode(encoding))
    answers = map(json.loads, ask("--batch", tmp_path / "in.jsonl").out.splitlines())
    assert [(each["id"], each["results"][0]["value"]) for each in answers] == [("é", 125)] * 2
