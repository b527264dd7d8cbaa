from datetime import date

import pytest
from pytest import approx

from tests.live.answers import english_in, live, value
from tests.services import GRAPH, OBSERVATIONS, serve_fred, serve_yahoo
from tests.wire_server import LIMITED, MALFORMED, Answer
from tests.yahoo_server import chart
from tieout.live.updates import Updated

QUESTION = "What was the unemployment rate in May 2026?"
KEY = {"FRED_API_KEY": "good-key"}


@pytest.fixture(autouse=True)
def releases(wire):
    early = {"2026-03-01": ".", "2026-04-01": 4.2}
    vintages = {
        "2026-06-05": early | {"2026-05-01": 4.3},
        "2026-07-02": early | {"2026-05-01": 4.4, "2026-06-01": 4.5},
        "2026-08-07": early | {"2026-05-01": 4.4, "2026-06-01": 4.6, "2026-07-01": 4.7},
    }
    serve_fred(wire, {"UNRATE": vintages, "NEWONE": vintages}, page=2)
    return vintages


def test_with_a_key_a_past_day_gets_that_days_vintage(wire, open_desk):
    desk = open_desk(**KEY)
    assert value(desk.ask(QUESTION)) == approx(0.044)
    then = desk.ask(QUESTION, as_of="2026-06-10")
    assert value(then) == approx(0.043) and "as FRED showed it on 10 Jun 2026" in then.markdown
    assert "may have been revised" not in then.markdown and "good-key" not in then.model_dump_json()
    assert "4.3" in desk.explain(then.run_id).model_dump_json() and desk.replay(then.run_id).agrees

    wire.requests.clear()
    wire.clock.advance(days=90)
    korean = desk.ask("2026년 5월 미국 실업률", as_of="2026-06-10")
    assert (value(korean), english_in(korean), wire.requests) == (approx(0.043), [], [])


@pytest.mark.parametrize(("settings", "as_of"), [({}, "2026-06-10"), (KEY, "2026-05-20")])
def test_without_a_vintage_the_answer_says_that_it_may_be_revised(open_desk, settings, as_of):
    answer = open_desk(**settings).ask("What is the unemployment rate?", as_of=as_of)
    assert value(answer) == approx(0.042 if settings else 0.044) and "may have been revised" in answer.markdown


def test_a_release_ahead_of_its_usual_day_is_seen_at_once_but_not_before(desk, releases):
    releases["2026-07-24"] = releases["2026-08-07"]
    assert value(desk.ask("What is the unemployment rate?")) == approx(0.047)
    assert "June 2026" in desk.ask("What is the unemployment rate?", as_of="2026-07-23").markdown


def test_when_fred_is_down_what_is_held_answers(wire, desk):
    desk.ask(QUESTION)
    desk.ask(QUESTION)
    assert len(wire.requests) == 1
    wire.clock.advance(hours=2)
    wire.outage = LIMITED
    answer = desk.ask(QUESTION)
    assert value(answer) == approx(0.044) and "FRED is limiting requests" in answer.markdown


@pytest.mark.parametrize(
    ("key", "route", "said"),
    [
        ("", MALFORMED, "could not be read"),
        ("", "observation_date,UNRATE\n", "no observations"),
        ("", "observation_date,GDP\n2026-01-01,1\n", "could not be read"),
        ("good-key", {"count": 0, "offset": 0, "observations": []}, "no observations"),
        ("good-key", {"count": 9, "offset": 0, "observations": [{"date": "2026-05-01", "value": "4"}]}, "not be read"),
        ("good-key", Answer({"error_code": 423}, 423), "423"),
        ("good-key", LIMITED, "is limiting"),
        ("wrong-key", None, "check FRED"),
    ],
)
def test_a_bad_reply_is_an_error_and_nothing_is_kept(wire, open_desk, key, route, said):
    if route:
        wire.routes[OBSERVATIONS if key else GRAPH] = route
    desk = open_desk(FRED_API_KEY=key)
    answer = desk.ask(QUESTION)
    assert (answer.status, desk.held()) == ("error", []) and said in answer.markdown


def test_when_yahoo_has_no_exchange_rate_freds_is_used(wire, desk):
    serve_yahoo(wire)
    serve_fred(wire, {"DEXUSEU": {"2026-07-23": {"2026-07-21": 1.24, "2026-07-22": 1.25}}})
    assert value(desk.ask("Convert 100 USD to EUR")) == 80


def test_offline_nothing_is_called(wire, open_desk):
    desk = open_desk(offline=True, TIEOUT_SEC_CONTACT="A User user@example.org")
    for question in (QUESTION, "Apple's revenue", "Top 3 US stocks by market cap", "读者传媒的股价", "삼성전기 주가"):
        assert desk.ask(question).status != "answered"
    assert wire.requests == []


def test_an_update_reports_what_was_added_and_revised_and_stores_nothing_twice(wire, open_desk):
    serve_yahoo(wire, {"GC=F": chart("GC=F", {"2026-07-22": 4000.0, "2026-07-23": 4010.0}, kind="FUTURE")})
    desk = open_desk(**KEY)
    record, update = desk._parts.record, live(desk).update_series
    assert update(["unrate", "GC=F", "NOSUCH", "NEWONE"]) == [
        Updated("UNRATE", 3, 0, date(2026, 6, 1)),
        Updated("GC=F", 2, 0, date(2026, 7, 23)),
        Updated("NOSUCH", problem="FRED has no series NOSUCH."),
        Updated("NEWONE", 3, 0, date(2026, 6, 1)),
    ]
    assert record.market().instruments()["NEWONE"].name == "Title of NEWONE"
    revision = record.market().revision
    wire.clock.advance(minutes=5)
    assert [each.added for each in update(["UNRATE", "GC=F", "NEWONE"])] == [0, 0, 0]
    assert record.market().revision == revision

    wire.clock.advance(days=20)
    assert update(["UNRATE"]) == [Updated("UNRATE", 1, 1, date(2026, 7, 1))]
    assert record.market(revision).series("UNRATE").values[-1] == 4.5


def test_an_update_of_prices_names_what_failed(wire, desk):
    serve_yahoo(wire, {"ACME": chart("ACME", {"2026-07-23": 9.0, "2026-07-24": 10.0})})
    assert live(desk).update_series(["SPY"])[0].problem == "No source has a history of SPY."
    acme, unknown = live(desk).update_prices(["ACME", "NOSUCH"])
    assert (acme, unknown.problem) == (Updated("ACME", 2, 0, date(2026, 7, 24)), "No source has a history of NOSUCH.")
    wire.clock.advance(days=1)
    wire.stop()
    (acme,) = live(desk).update_prices(["ACME"])
    assert acme.last == date(2026, 7, 24) and acme.problem.startswith("Yahoo Finance could not be reached")


def test_recorded_replies(wire, open_desk, shared):
    wire.routes[OBSERVATIONS] = shared / "data/wire/fred/series_observations_GDP.json"
    assert value(open_desk(**KEY).ask("What was US GDP in Q1 1947?")) == approx(243.164e9)
