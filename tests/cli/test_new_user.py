"""No key and nothing imported: the real yfinance client, against a loopback server."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from pytest import approx

from tests.yahoo_server import YahooServer, chart

QUESTION = "How has Nvidia done this year?"


@pytest.fixture
def yahoo(monkeypatch):
    now = datetime(2024, 7, 2, 11, 5, tzinfo=ZoneInfo("America/New_York"))
    with YahooServer() as server:
        closes = {"2023-12-29": 50.0, "2024-07-01": 125.0, "2024-07-02": 120.0}
        server.charts["NVDA"] = chart("NVDA", closes, traded="2024-07-02 11:00")

        monkeypatch.setenv("TIEOUT_YAHOO_URL", server.url)
        monkeypatch.setattr("tieout.wiring._local_now", lambda: now)
        yield server


def test_the_first_question_is_answered_from_the_latest_quote(tieout, yahoo):
    done = tieout("ask", "--json", QUESTION)
    assert done.value == approx(120 / 50 - 1)
    assert "the market is open" in done.json["markdown"]
    assert all(source["url"].startswith("https://finance.yahoo.com/") for source in done.json["sources"])

    yahoo.requests.clear()
    assert "2024-07-02T11:00:00-04:00" in tieout("explain", done.json["run_id"]).out
    assert tieout("replay", done.json["run_id"]).code == 0
    # The finished bars stayed in the record, and the unfinished one did not.
    assert tieout("ask", "--offline", "--json", QUESTION).value == approx(125 / 50 - 1)
    assert yahoo.requests == []


def test_an_outage_is_an_error_and_never_the_sample(tieout, yahoo):
    yahoo.outage = (503, b"")
    done = tieout("ask", "--json", QUESTION)
    assert (done.code, done.json["status"], done.json["results"]) == (1, "error", [])
    assert "Yahoo Finance" in done.json["markdown"]


def test_offline_it_says_where_to_look(tieout, yahoo):
    out = tieout("ask", "--offline", QUESTION).out
    assert "I have no prices for Nvidia" in out and "tieout data" in out
    assert yahoo.requests == []
