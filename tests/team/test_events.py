import sqlite3
from contextlib import closing

import pytest

from tests.team.market import AS_OF
from tieout.stores.record import Record


@pytest.fixture
def stored(desk):
    with closing(Record(desk.home / "record.db")) as record:
        yield record.runs


def test_the_stored_stream_is_the_one_that_was_sent(desk, stored):
    events = list(desk.events("Chart Apple's price in 2024", as_of=AS_OF))
    answer = events[-1].data["answer"]

    assert [event.seq for event in events] == list(range(1, len(events) + 1))
    assert [event.final for event in events] == [False] * (len(events) - 1) + [True]
    assert {event.run_id for event in events} == {answer["run_id"]}
    assert "".join(event.data for event in events if event.tag == "MARKDOWN") == answer["markdown"]
    assert [event.data["path"] for event in events if event.tag == "IMAGES"] == [answer["charts"][0]["path"]]
    assert list(stored.run(answer["run_id"]).events) == events


def test_articles_are_announced_before_the_answer(desk):
    events = list(desk.events("Any news about Apple?", as_of=AS_OF))
    tags = [event.tag for event in events]
    (article,) = events[tags.index("URLS")].data["articles"]
    assert (article["url"], article["date"]) == ("https://example.com/a", "2024-12-30")
    assert tags.index("URLS") < tags.index("MARKDOWN")


def test_a_run_is_finished_and_stored_when_its_reader_leaves(desk, stored):
    events = desk.events("Apple's price", as_of=AS_OF)
    run_id = next(events).run_id
    events.close()
    run = stored.run(run_id)
    assert run.events[-1].final and run.answer["results"][0]["value"] == 125


def test_messages_charts_and_the_query_log_are_stored_and_deleted_together(desk, ask):
    def select(query):
        with closing(sqlite3.connect(desk.home / "record.db")) as database:
            return database.execute(query).fetchall()

    first = ask("Chart Apple's price in 2024", session="mine")
    ask("Got a recipe for banana bread?", session="mine")
    assert select("SELECT turn, status, as_of FROM runs ORDER BY turn") == [
        (1, "answered", AS_OF),
        (2, "unsupported", AS_OF),
    ]
    assert dict(select(f"SELECT role, content FROM messages WHERE run_id = '{first.run_id}'")) == {
        "user": "Chart Apple's price in 2024",
        "assistant": first.markdown,
    }
    assert select("SELECT path FROM charts") == [(first.charts[0].path,)]

    desk.delete_session("mine")
    for table in ("sessions", "runs", "messages", "events", "charts"):
        assert select(f"SELECT * FROM {table}") == []
    assert list((desk.home / "charts").iterdir()) == []
