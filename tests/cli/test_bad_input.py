import pytest

PLAN = 'f1 = close(of="AAPL")\nresults = [f1]'


@pytest.mark.parametrize(
    ("arguments", "stdin", "said"),
    [
        (["ask", "--offline"], "", "Ask a question"),
        (["ask", "--offline", "  "], "", "The question is empty."),
        (["ask", "--offline", "--json", "--as-of", "2024-13-01", "price"], "", "not a date such as"),
        (["ask", "--offline", "--as-of", "0001-01-01", "price"], "", "between the years"),
        (["ask", "--offline", "--session", "a/b", "price"], "", "A session id has"),
        (["ask", "--offline", "--session", "a", "--continue", "price"], "", "not both"),
        (["ask", "--offline", "--batch", "-", "price"], "", "give no question"),
        (["ask", "--offline", "--batch", "-", "--as-of", "soon"], '{"turns": ["price"]}', "not a date such as"),
        (["ask", "--offline", "--batch", "-"], "\n", "Standard input is empty."),
        (["ask", "--offline", "--batch", "missing.jsonl"], "", "missing.jsonl cannot be read"),
        (["ask", "--offline", "--batch", "latin.txt"], "", "not UTF-8"),
        (["plan", "--offline", "--format", "yaml", "price"], "", "text, json or afac"),
        (["run", "--offline", "."], "", "cannot be read"),
        (["run", "--offline", "-"], "x" * 2_000_001, "larger than the limit of 2 MB"),
        (["run", "--offline", "-"], "buy low", "Line 1 of the plan"),
        (["run", "--offline", "-"], '{"calls": [', "not valid JSON"),
        (["run", "--offline", "-"], PLAN.replace("close", "clothes"), "unknown tool"),
        (["run", "--offline", "-"], f'as_of = "0001-01-01"\n{PLAN}', "between the years"),
        (["explain", "nope"], "", "There is no run 'nope'"),
        (["replay", "nope"], "", "There is no run 'nope'"),
        (["sessions", "show", "nope"], "", "There is no session 'nope'"),
        (["sessions", "delete", "nope"], "", "There is no session 'nope'"),
    ],
    ids=lambda value: str(value)[:50],
)
def test_bad_input_gets_one_line_and_exits_with_2(tieout, market, tmp_path, monkeypatch, arguments, stdin, said):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "latin.txt").write_bytes("Nestlé".encode("latin-1"))
    done = tieout(*arguments, stdin=stdin)
    assert (done.code, done.out, done.err.count("\n")) == (2, "", 1)
    assert said in done.err


def test_a_damaged_record_exits_with_1_and_says_what_to_do(tieout, home):
    home.mkdir()
    (home / "record.db").write_text("This is not a database.")
    done = tieout("sessions")
    assert done.code == 1 and "move it aside" in done.err
