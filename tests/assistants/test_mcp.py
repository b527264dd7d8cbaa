"""The official client against the real command."""

import asyncio
import os
import subprocess
import sys

import pytest
from mcp import Client, StdioServerParameters

from tests.desks import articles, make_desk, named, weekdays
from tests.team.market import AS_OF, FILES, prices
from tieout.assistants import asking
from tieout.assistants.server import server
from tieout.market.fields import FIELDS
from tieout.plans.tools import TOOLS

NEWS = {"title": "Wind for servers", "url": "https://news.example/1", "date": "2024-07-22"}
SENTENCE = "On Monday Nvidia invested $2 billion in Skerry Energy."
YEAR = named("2024-01-01", "year")
PLAN = f'f1 = total_return(of="AAPL", period={YEAR})\nf2 = grow(amount=money(200, "USD"), rate=f1)\nresults = [f2]'
DAYS = weekdays("2023-12-29", AS_OF)


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    files = FILES | {"more.jsonl": articles(NEWS | {"text": SENTENCE})}
    files["KO.csv"] = prices(range(100, 100 + len(DAYS)), DAYS)
    with make_desk(tmp_path_factory.mktemp("mcp"), files) as desk:
        desk.build()
        yield desk


def talk(to, conversation):
    async def run():
        async with Client(to) as client:

            async def call(tool, **arguments):
                result = await client.call_tool(tool, arguments)
                return result.content[0].text if result.is_error else result.structured_content

            await conversation(call, {tool.name: tool for tool in (await client.list_tools()).tools})

    asyncio.run(run())


def test_every_tool_answers_over_stdio(desk):
    async def conversation(call, tools):
        assert all(tool.description and tool.output_schema for tool in tools.values())
        assert {name for name, tool in tools.items() if not tool.annotations.read_only_hint} == {"ask", "run_plan"}
        assert not any(tool.annotations.open_world_hint for tool in tools.values())

        answer = await call("ask", question="Apple's return in 2024", as_of=AS_OF)
        assert (answer["status"], answer["results"][0]["value"]) == ("answered", pytest.approx(125 / 100 - 1))
        follow_up = await call("ask", question="마이크로소프트는?", as_of=AS_OF, session=answer["session_id"])
        assert follow_up["results"][0]["value"] == pytest.approx(220 / 200 - 1)

        planned = await call("plan", question="Nvidia's return in 2024", as_of=AS_OF)
        assert (await call("run_plan", plan=planned["plan"]))["results"][0]["value"] == pytest.approx(90 / 50 - 1)
        assert "grow(" in (await call("check_plan", plan=PLAN))["plan"]
        ran = await call("run_plan", plan=PLAN, as_of="2024-06-30")
        assert ran["results"][0]["value"] == pytest.approx(200 * 90 / 100)
        worth, gain = (await call("explain", run_id=ran["run_id"]))["figures"]
        assert worth["inputs"] == ["f1"] and gain["read"][0]["rows"][-1] == ["2024-06-28", 90]

        reference = await call("fields", about="Apple's Calmar ratio, and 最长解套天数")
        assert [entry.partition("(")[0] for entry in reference["matches"]] == ["longest_recovery", "calmar"]
        assert all(name in str(reference) for name in {*FIELDS, *TOOLS} - {"times_100"})
        for example in (await call("fields"))["examples"]:
            assert "plan" in (checked := await call("check_plan", plan=example)) and isinstance(checked, dict)

        assert (await call("search", text="Nvidia Skerry"))["passages"][0]["url"] == NEWS["url"]
        assert (await call("search", text="Nvidia Skerry", as_of="2024-07-01"))["passages"] == []
        (fact,) = (await call("graph", entity="Nvidia", to="Skerry Energy"))["facts"]
        assert fact["sources"][0]["sentence"] == SENTENCE

        totals = {each["kind"]: each for each in (await call("held"))["holdings"]}
        assert totals["prices"]["symbols"] == 4
        (apple,) = (await call("held", name="apple", kind="prices"))["holdings"]
        assert (apple["symbol"], apple["rows"], apple["last"]) == ("AAPL", 7, AS_OF)

        assert "is not a date" in await call("ask", question="Apple's price", as_of="last week")
        assert "There is no run 'nope'" in await call("explain", run_id="nope")
        assert "different units" in await call(
            "check_plan", plan=PLAN.replace("grow(amount", "subtract(a").replace("rate", "b")
        )
        assert "timeline" in await call("graph", entity="Nvidia", template="MATCH (n) RETURN n")
        assert "less than or equal to 25" in await call("search", text="Apple", limit=1000)
        assert "Nothing is held for ZZZZ" in await call("held", symbols=["ZZZZ"])
        # Several at once, and still in step after the errors.
        asked = (call("ask", question=f"{name}'s price", as_of=AS_OF) for name in ("Apple", "Nvidia", "Microsoft"))
        assert [each["results"][0]["value"] for each in await asyncio.gather(*asked)] == [125, 90, 220]

    settings = os.environ | {"TIEOUT_HOME": str(desk.home), "LC_ALL": "C", "PYTHONUTF8": "0"}
    arguments = ["-m", "tieout", "mcp", "--offline", "--no-model"]
    talk(StdioServerParameters(command=sys.executable, args=arguments, env=settings), conversation)


def test_replies_are_bounded_and_say_what_they_leave_out(desk, monkeypatch):
    monkeypatch.setattr(asking, "_MOST_LISTED", 2)

    async def conversation(call, tools):
        assert "graph" not in tools and tools["ask"].annotations.open_world_hint
        many = await call("run_plan", plan='f1 = close(of=symbols("AAPL", "MSFT", "NVDA"))\nresults = [f1]')
        assert len(many["results"]) == 2 and "1 more results" in many["left_out"]
        answer = await call("ask", question="Coca-Cola's return in 2024", as_of=AS_OF)
        (read,) = (await call("explain", run_id=answer["run_id"], rows=4))["figures"][0]["read"]
        assert [row[0] for row in read["rows"]] == [*DAYS[:2], *DAYS[-2:]] and read["left_out"] == len(DAYS) - 4

    talk(server(desk, online=True, graph=False), conversation)


def test_the_help_loads_neither_the_sdk_nor_the_exports():
    command = [sys.executable, "-X", "importtime", "-m", "tieout", "--help"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert " mcp " in done.stdout and " export " in done.stdout
    assert loaded.isdisjoint({"mcp", "tieout.assistants", "tieout.exports", "xlsxwriter", "nh3"})
