"""A field, a source, a search, an agent, a graph template and a language are each added in one place: `extensions/`.

That folder is laid out as the package is. A file that ends in `.append` goes at the end of its namesake.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import tieout
from tests import desks
from tests.news.press import article
from tests.scripted import YEAR, Scripted, ledger, opening, step
from tests.wire_server import Clock, WireServer
from tieout import Desk, doctor
from tieout.sources import histories, searches
from tieout.team import agents

EXTENSIONS = Path(__file__).with_name("extensions")
# Of its four moves in 2024, three are up.
APPLE = {"2023-12-29": 100, "2024-03-11": 101, "2024-03-12": 103.5, "2024-03-13": 102, "2024-12-31": 110}
STORY = article("racks", "2024-06-03", "Nvidia wins an order", "Nvidia supplies Oracle with 10 cooling racks.")

USING = """
import json, sys
from tieout import Desk
from tieout.team.model.toolbook import other_tools

with Desk(sys.argv[1], offline=True, model=False) as desk:
    found = {each: desk.ask(each, as_of="2025-01-02").to_json() for each in sys.argv[2:]}
    found["plan"] = desk.run("f1 = facts(template='ties', of='NVDA')\\nresults = [f1]").markdown
    found["facts"] = [each.statement for each in desk.facts("NVDA", "ties")]
    print(json.dumps(found | {"tools": other_tools()}))
"""
HIT_RATES = {"What was Apple's hit rate in 2024?": "hit rate", "애플의 2024년 적중률은?": "적중률"}
IN_SPANISH = "¿Cuál fue el precio de Apple el 12 de marzo de 2024?"


def overlay(package, additions, into):
    """Makes `into` the package with the additions, of links wherever they change nothing."""
    into.mkdir()
    for added in additions.iterdir():
        own = package / added.name.removesuffix(".append")
        if own.is_file():
            (into / own.name).write_bytes(own.read_bytes() + added.read_bytes())
        elif own.is_dir() and own.name != "__pycache__":
            overlay(own, added, into / own.name)
        else:
            (into / own.name).symlink_to(added)
    for own in package.iterdir():
        # A changed module's bytecode must not be written among the real package's.
        if not (into / own.name).exists() and not (own.name == "__pycache__" and any(additions.glob("*.py.append"))):
            (into / own.name).symlink_to(own)


@pytest.fixture(scope="module", autouse=True)
def no_embedder():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TIEOUT_SEARCH_EMBEDDER", "none")
        yield


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    """What a copy of the package gives, with the additions. Fields, templates and languages are read on import."""
    folder = tmp_path_factory.mktemp("extended")
    overlay(Path(tieout.__file__).parent, EXTENSIONS, folder / "tieout")
    with desks.make_desk(folder, {"AAPL.csv": desks.closes(APPLE), "news.jsonl": desks.articles(STORY)}) as desk:
        desk.build()
        command = [sys.executable, "-c", USING, desk.home, *HIT_RATES, IN_SPANISH]
    return json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(folder)}))


@pytest.mark.parametrize(("question", "name"), HIT_RATES.items())
def test_a_field_is_one_declaration(extended, question, name):
    (result,) = extended[question]["results"]
    assert (result["value"], name in result["label"].lower()) == (0.75, True)


def test_a_graph_template_is_one_block_of_cypher(extended):
    (fact,) = extended["facts"]
    assert "Oracle" in fact and "Oracle" in extended["plan"]
    assert "ties" in next(each for each in extended["tools"] if "facts(" in each)


def test_a_language_is_one_folder(extended):
    answer = extended[IN_SPANISH]
    assert answer["markdown"].startswith("Apple (AAPL) cerró a **103.50 dólares** el 12 de marzo de 2024")
    assert "**Sources**" in answer["markdown"]  # what its phrasebook lacks stays in English


@pytest.fixture
def with_an_auditor(monkeypatch):
    monkeypatch.setattr(agents, "__path__", [*agents.__path__, str(EXTENSIONS / "team" / "agents")])
    monkeypatch.setattr(agents, "_hirers", agents._hirers.__wrapped__)


def test_an_agent_is_one_module(with_an_auditor, tmp_path):
    with desks.make_desk(tmp_path, {"AAPL.csv": desks.closes(APPLE)}) as desk:
        events = list(desk.events("What was Apple's close on 12 March 2024?"))
    reported = [each.data["agent"] for each in events if each.tag == "SYSTEM" and each.data["step"] == "report"]
    assert reported == ["DataCollector", "Analyst", "Auditor"]
    assert "No figure is missing." in events[-1].data["answer"]["markdown"]

    collect = step("DataCollector", f"f1 = total_return(of='AAPL', period={YEAR})", "results = [f1]")
    first = opening("research", collect, step("Analyst"), step("Auditor"))
    model = Scripted(opening=first, analyst={"findings": []}, ledger=ledger(), writer="It returned {f1}.")
    with Desk(desk.home, offline=True, model=model) as desk:
        desk.ask("Is Apple a sound business to own?", as_of="2025-01-02")
    assert "Auditor: Says whether every figure" in str(model.prompts["opening"])
    assert "No figure is missing." in str(model.prompts["writer"])


def test_a_source_is_one_module(monkeypatch, home):
    monkeypatch.setattr(histories, "__path__", [str(EXTENSIONS / "sources" / "histories")])
    assert [each.status for each in doctor._sources()] == ["note"]
    with WireServer() as server:
        monkeypatch.setenv("TIEOUT_STATBANK_URL", server.url)
        monkeypatch.setenv("STATBANK_API_KEY", "secret")
        server.routes["/tables/RURVAC"] = desks.series("RURVAC", {"2026-04-01": 2.5, "2026-05-01": 2.7})
        server.routes["/tables/ZENDA"] = desks.closes({"2026-07-22": 41, "2026-07-23": 42.5})
        assert [each.detail for each in doctor._sources()] == ["Statbank answers."]

        with Desk(model=False, now=Clock().now, graph=False) as desk:
            assert desks.value(desk.ask("What is the Ruritanian vacancy rate?")) == pytest.approx(0.027)
            assert "€42.50" in desk.ask("What did Zenda Mills close at on 23 July 2026?").markdown
            (home / "series.txt").write_text("")
            server.routes["/tables/RURVAC"] += "2026-06-01,2.9\n"
            steps = [(each.name, each.added) for each in desk.ingest("series").steps if each.part == "series"]
    assert steps == [("RURVAC", 1), ("ZENDA", 0)]
    assert {each.params["key"] for each in server.requests} == {"secret"}


def test_a_web_search_is_one_module(monkeypatch, home):
    monkeypatch.setattr(searches, "__path__", [*searches.__path__, str(EXTENSIONS / "sources" / "searches")])
    with WireServer() as server:
        assert [each.name for each in searches.engines(server.web(home))] == ["Tavily", "Google News"]
        for service in ("FINDALL", "TAVILY", "GOOGLE_NEWS", "YAHOO"):
            monkeypatch.setenv(f"TIEOUT_{service}_URL", server.url)
        said = "Copper tariffs were doubled on Wednesday, and smelters warned of higher costs."
        page = {"title": "Copper tariffs double", "text": said, "url": "https://news.example/1", "day": "2026-07-23"}
        server.routes["/find"] = {"pages": [page]}
        with Desk(model=False, now=Clock().now, graph=False) as desk:
            assert said in desk.ask("What is the latest news on copper tariffs?").markdown
            (home / "feeds.txt").write_text("")
            (home / "themes.txt").write_text("copper")
            report = desk.ingest("news", max_credits=0)  # the cap is Tavily's, wherever that stands in the order
    assert (report.credits, report.failures, server.requests[-1].params) == (0, [], {"words": "copper"})
