import json
import sqlite3
import struct
from contextlib import closing

import pytest

from tests.desks import add, named
from tests.team.market import CLOSES, DAYS, prices
from tieout import Desk, InputError

YEAR = named("2024-01-01", "year")
RETURN = "What was Apple's return in 2024?"
RANKING = "Rank Apple, Microsoft and Nvidia by return in 2024"


def edit(desk, column, change):
    """Alter the JSON that is stored for the desk's only run."""
    with closing(sqlite3.connect(desk.home / "record.db")) as database, database:
        ((text,),) = database.execute(f"SELECT {column} FROM runs")
        stored = json.loads(text)
        change(stored)
        database.execute(f"UPDATE runs SET {column} = ?", [json.dumps(stored)])


def replace_price(desk, old, new):
    with closing(sqlite3.connect(desk.home / "record.db")) as database, database:
        ((packed,),) = database.execute("SELECT packed FROM bars WHERE symbol = 'AAPL'")
        packed = packed.replace(struct.pack("<d", old), struct.pack("<d", new))
        database.execute("UPDATE bars SET packed = ? WHERE symbol = 'AAPL'", [packed])


def differences(answer):
    with Desk(offline=True) as fresh:
        return fresh.replay(answer.run_id).differences


def test_a_figure_opens_down_to_its_rows(desk, ask):
    answer = ask("If I had put $2,000 into Apple on 29 December 2023, what would it be worth?")
    worth = desk.explain(answer.run_id)
    assert (worth.text, worth.formula) == ("$2,500.00", "$2,000.00 × (1 + 25.00%)")
    (read,) = worth.inputs[0].read
    assert (read.source.title, read.columns, len(read.sha256)) == ("AAPL.csv", ["date", "adj_close"], 64)
    assert read.rows == [list(row) for row in zip(DAYS[1:], CLOSES["AAPL"][1:], strict=True)]


def test_a_filed_figure_opens_to_its_filing(desk, ask):
    (read,) = desk.explain(ask("Apple's revenue in fiscal 2023").run_id).read
    assert read.source.date == "2023-11-01" and "us-gaap:Revenues" in read.rows[0][0]


def test_every_id_of_an_answer_can_be_opened(desk, ask):
    answer = ask(RANKING)
    assert len(answer.supporting) == 3
    for result in (*answer.results, *answer.supporting):
        assert desk.explain(answer.run_id, result.id).text == result.text
    with pytest.raises(InputError, match=r"no figure 'f9'; it has f1, f2, f1\.AAPL"):
        desk.explain(answer.run_id, "f9")


def test_later_imports_change_neither_a_replay_nor_an_explanation(desk, ask):
    answer = ask(RETURN)
    before = desk.explain(answer.run_id)
    add(desk, {"AAPL.csv": prices([80, 100, 1, 2, 3, 4, 150])}, replace=True)
    assert ask(RETURN).results[0].value == 0.5
    assert differences(answer) == [] and desk.explain(answer.run_id) == before


def test_a_changed_price_changes_the_figure(desk, ask):
    answer = ask(RETURN)
    replace_price(desk, 125, 150)
    assert differences(answer)[0] == "f1 was 0.25, and is now 0.5."


def test_a_changed_row_is_found_even_if_the_figure_stays(desk, ask):
    answer = ask(RETURN)
    replace_price(desk, 110, 111)
    assert differences(answer) == ["The rows held for AAPL are not those that the run read."]


@pytest.mark.parametrize(
    ("question", "column", "change", "expected"),
    [
        (RETURN, "answer", lambda it: it["results"][0].update(value=0.3), "f1 was 0.3, and is now 0.25."),
        (RANKING, "answer", lambda it: it["supporting"][0].update(value=9), "f1.NVDA was 9, and is now 0.8."),
        (RETURN, "evidence", lambda it: it["values"].update(f1=0.3), "f1 was 0.3, and is now 0.25."),
        (RANKING, "evidence", lambda it: it["values"].update(f1="0"), "f1 now holds other values."),
        (RETURN, "evidence", lambda it: it.update(revision=0), "f1 can no longer be computed. I have no prices"),
        (RETURN, "evidence", lambda it: it["plan"]["calls"][0].update(tool="gone"), "The stored plan no longer runs."),
        (RETURN, "evidence", lambda it: it["figures"]["f1"]["rows"][0].update(sha256="0"), "f1 now rests on other"),
        (RETURN, "evidence", dict.clear, "f1 has no stored evidence."),
    ],
)
def test_a_changed_run_does_not_replay(desk, ask, question, column, change, expected):
    answer = ask(question)
    assert desk.replay(answer.run_id).agrees
    edit(desk, column, change)
    assert desk.replay(answer.run_id).differences[0].startswith(expected)


def test_a_run_stored_without_row_hashes_still_replays(desk, ask):
    answer = ask(RETURN)
    edit(desk, "evidence", lambda kept: kept.pop("row_hashes"))
    assert desk.replay(answer.run_id).agrees


def test_a_request_that_no_longer_reads_does_not_end_its_session(desk, ask):
    first = ask(RETURN)
    edit(desk, "request", lambda request: request.update(kind="retired"))
    assert ask("Microsoft's price", session=first.session_id).results[0].value == 220
