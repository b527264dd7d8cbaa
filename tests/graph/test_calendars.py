"""`ingest calendars`, with the real clients and loopback services."""

import shutil
from datetime import UTC, date, datetime

import pytest
from typer.testing import CliRunner

from tests.services import serve_yahoo
from tests.wire_server import MALFORMED, Answer, WireServer
from tieout import Desk
from tieout.cli.main import app
from tieout.graph import events
from tieout.sources.fed import fomc_calendar
from tieout.sources.policy import Gate
from tieout.values.calendars import Calendar, Coming
from tieout.values.data import Origin
from tieout.values.errors import InputError, SourceError
from tieout.values.graph import Entity

FED, ORACLE = "/monetarypolicy/fomccalendars.htm", "/v10/finance/quoteSummary/ORCL"
# The seeds have July 29, September 16, October 28 and December 9. Here September's meeting has moved by a week.
THIS_YEAR = "January 27-28; March 17-18*; April 28-29; June 16-17*; July 28-29; September 22-23*; October 27-28"
THIS_YEAR += "; August 22 (notation vote); November 13 (unscheduled); November 17-18 (cancelled); December 8-9*"


def page(years):
    """With the markup of the Fed's page, whose every other row is shaded."""
    parts = []
    for year, meetings in years.items():
        parts.append(f'<div class="panel-heading"><h4><a id="1">{year} FOMC Meetings</a></h4></div>')
        for row, (month, days) in enumerate(each.split(" ", 1) for each in meetings.split("; ")):
            shade = "fomc-meeting--shaded " * (row % 2)
            parts.append(
                f'<div class="{shade}row fomc-meeting" ">\n'
                f'<div class="{shade}fomc-meeting__month col-xs-5"><strong>{month}</strong></div>\n'
                f'<div class="fomc-meeting__date col-xs-4">{days}</div>\n'
                '<div class="fomc-meeting__minutes">(Released February 18, 2026)</div></div>'
            )
    return "\n".join(parts)


def summary(*days, is_estimate=False):
    times = [int(datetime.fromisoformat(f"{day} 20:00").replace(tzinfo=UTC).timestamp()) for day in days]
    earnings = {"earningsDate": times, "isEarningsDateEstimate": is_estimate}
    return {"quoteSummary": {"result": [{"calendarEvents": {"earnings": earnings}}], "error": None}}


@pytest.fixture
def server(monkeypatch):
    """Its day is July 24, 2026."""
    monkeypatch.setattr(Gate, "_wait_for_turn", lambda self: None)
    with WireServer() as server:
        for name in ("FED", "YAHOO"):
            monkeypatch.setenv(f"TIEOUT_{name}_URL", server.url)
        serve_yahoo(server)
        server.routes |= {FED: page({2026: THIS_YEAR}), ORACLE: summary("2026-09-09")}
        yield server


@pytest.fixture
def desk(server, home, empty_home, monkeypatch):
    monkeypatch.setenv("TIEOUT_SEARCH_EMBEDDER", "none")
    shutil.copytree(empty_home, home)
    with Desk(model=False, now=server.clock.now) as desk:
        desk.follow("ORCL", "UNRATE")
        yield desk


@pytest.fixture
def unbuilt(desk, monkeypatch):
    """For the tests that do not look at the graph, which takes most of an ingest's time."""
    monkeypatch.setattr(desk._parts, "uses_a_graph", False)
    return desk


def ingest(desk):
    report = desk.ingest("calendars")
    return {step.name: step.failure or step.added for step in report.steps if step.part == "calendars"}, report.notes


def coming(desk, name, as_of):
    return [each.period for each in desk.facts(name, "upcoming", as_of=as_of)]


def test_a_moved_date_holds_from_the_day_that_it_was_read(desk, server):
    server.routes[ORACLE] = summary("2026-09-08", "2026-09-14", is_estimate=True)
    assert ingest(desk)[0] == {"ORCL": 1, "FOMC": 4}
    assert ingest(desk)[0] == {"ORCL": 0, "FOMC": 0}
    assert (len(server.asked(FED)), len(desk._parts.record.calendars.all())) == (1, 2)
    server.clock.advance(days=10)
    server.routes[ORACLE] = summary("2026-09-10")
    assert ingest(desk)[0] == {"ORCL": 1, "FOMC": 0}

    assert coming(desk, "Oracle", "2026-07-23") == []
    assert coming(desk, "Oracle", "2026-08-02") == ["estimated: 8 Sep 2026 to 14 Sep 2026"]
    assert coming(desk, "Oracle", "2026-08-03") == ["10 Sep 2026"]
    assert coming(desk, "FOMC", "2026-07-23") == ["29 Jul 2026", "16 Sep 2026"]
    assert coming(desk, "FOMC", "2026-07-28") == ["29 Jul 2026", "23 Sep 2026"]
    # The page ends with this year, so next year's seeds stand.
    assert coming(desk, "FOMC", "2026-12-01") == ["9 Dec 2026", "27 Jan 2027"]


def test_the_command_shows_what_it_fetched(desk, server):
    day = date(date.today().year + 1, 6, 15)
    server.routes |= {ORACLE: summary(day), FED: Answer(status=404)}
    done = CliRunner().invoke(app, ["ingest", "calendars"], catch_exceptions=False)
    assert done.exit_code == 0 and "Calendars: 1 of 1 done; new dates: 1." in done.stdout
    shown = CliRunner().invoke(app, ["graph", "Oracle", "--as-of", f"{day.year}-06-01"], catch_exceptions=False)
    assert f"Oracle reports earnings (15 Jun {day.year}) [1]" in shown.stdout


@pytest.mark.parametrize("reply", [summary(), summary("2026-06-10"), Answer(status=404)], ids=["none", "past", "404"])
def test_a_stock_with_no_coming_date_is_no_failure(unbuilt, server, reply):
    server.routes[ORACLE] = reply
    assert ingest(unbuilt)[0] == {"ORCL": 0, "FOMC": 4}


@pytest.mark.parametrize("reply", [Answer(), MALFORMED, Answer({"quoteSummary": {"result": None}}), None])
def test_services_that_fail_leave_the_dates_that_are_held(unbuilt, server, reply):
    ingest(unbuilt)
    held = unbuilt._parts.record.calendars.all()
    server.clock.advance(days=8)
    server.routes |= {ORACLE: reply, FED: reply}
    if reply is None:
        server.stop()
    steps, notes = ingest(unbuilt)
    why = "could not be read" if reply else "could not be reached"
    assert list(steps) == ["ORCL"] and why in steps["ORCL"]
    assert why in notes[0] and "The FOMC dates held end on" in notes[0] and "graph.toml" not in notes[0]
    assert unbuilt._parts.record.calendars.all() == held


def test_the_user_is_told_when_the_meetings_run_out(unbuilt, server):
    server.clock.advance(days=7300)
    assert ingest(unbuilt)[1][0].endswith("Add later ones to graph.toml.")


def test_a_slip_in_the_seeds_is_refused_before_anything_is_fetched(desk, server, home, monkeypatch):
    (home / "graph.toml").write_text("fomc = [soon]")
    monkeypatch.setattr("tieout.pipelines.news.NewsJob.run", lambda *_: pytest.fail("news was fetched"))
    with pytest.raises(InputError, match=r"graph\.toml is not TOML"):
        desk.ingest("all")
    assert server.requests == []


def test_the_feds_page_gives_the_last_day_of_each_scheduled_meeting_to_come(server, tmp_path):
    server.routes[FED] = page({2026: THIS_YEAR, 2025: "December 9-10*", 2027: "Jan/Feb 31-1; Apr/May 30–1*; June 9"})
    found = fomc_calendar(server.web(tmp_path, "TIEOUT_FED_URL"), date(2026, 7, 29))
    expected = "2026-07-29 2026-09-23 2026-10-28 2026-12-09 2027-02-01 2027-05-01 2027-06-09"
    assert [str(each.day) for each in found.coming] == expected.split()


@pytest.mark.parametrize(
    "meetings", ["July 28-29", f"{THIS_YEAR}; Thermidor 8-9", f"{THIS_YEAR}; June 30-31"], ids=["few", "month", "day"]
)
def test_a_page_that_has_changed_is_not_believed(server, tmp_path, meetings):
    server.routes[FED] = page({2026: meetings})
    with pytest.raises(SourceError, match="could not be read"):
        fomc_calendar(server.web(tmp_path, "TIEOUT_FED_URL"), date(2026, 7, 24))


def test_a_listed_date_is_known_three_weeks_ahead_until_a_calendar_speaks_of_it():
    listed = [(date(2026, month, 22), Origin("earnings.csv")) for month in (3, 6, 9)]
    read = Calendar("ORCL", date(2026, 6, 5), (Coming(date(2026, 6, 24), date(2026, 6, 24)),), "Yahoo", "")
    found = events.earnings(Entity("ORCL", "company", "Oracle"), listed, [read])
    assert [(f"{each.day:%m-%d}", f"{each.known:%m-%d}", each.withdrawn) for each in found] == [
        ("03-22", "03-01", None),
        ("06-22", "06-01", read.seen),
        ("09-22", "09-01", None),
        ("06-24", "06-05", None),
    ]
