"""What only a new process can show."""

import io
import json
import os
import subprocess
import sys

from tests.team.market import AS_OF
from tieout.cli.render import Screen
from tieout.cli.terminal import prepare_streams
from tieout.desk import Desk

ASK = ["-m", "tieout", "ask", "--offline", "--as-of", AS_OF]


def test_a_simple_question_loads_no_heavy_library(market):
    command = [sys.executable, "-X", "importtime", *ASK, "What was Apple's return in 2024?"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}
    assert "25.00%" in done.stdout and "numpy" in loaded
    assert loaded.isdisjoint({"pandas", "matplotlib", "alembic", "sklearn", "yfinance", "ladybug", "neo4j"})
    assert loaded.isdisjoint({"filelock", "tantivy"}) and "sqlalchemy.dialects.postgresql" not in done.stderr


def test_the_help_loads_only_the_commands():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "tieout", "--help"], capture_output=True, text=True
    )
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "Commands:" in done.stdout and "typer" in loaded
    assert loaded.isdisjoint({"numpy", "sqlalchemy", "tieout.desk", "tieout.values.periods"})


def test_an_ascii_locale_loses_nothing_on_the_way_in_or_out(market, tieout):
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": ""}
    question = "Apple’s return in 2024"
    done = subprocess.run([sys.executable, *ASK, "--json", question], capture_output=True, env=ascii_only, check=True)
    assert "125 (31 Dec 2024) ÷ 100" in json.loads(done.stdout.decode("utf-8"))["markdown"]
    assert tieout("sessions", "--json").json["sessions"][0]["title"] == question


class Latin1Terminal(io.TextIOWrapper):
    def __init__(self):
        super().__init__(io.BytesIO(), "latin-1", write_through=True)

    def isatty(self):
        return True


def test_a_terminal_that_lacks_characters_gets_stand_ins(market, monkeypatch):
    terminal = Latin1Terminal()
    monkeypatch.setattr(sys, "stdout", terminal)
    monkeypatch.setenv("COLUMNS", "200")
    prepare_streams()
    screen = Screen()
    screen.question("≈ ₩1조 茅台")
    with Desk(offline=True) as desk:
        screen.stream(desk.events("Apple's return in 2024", as_of=AS_OF, chart=True))
    question, _, answer = terminal.buffer.getvalue().decode("latin-1").partition("\n")
    assert "~ ?1? ??" in question
    assert "÷ 100 (29 Dec 2023) - 1 = 25.00%" in answer and "Chart: " in answer and "??" not in answer
