import json

import pytest
import typer
from typer.testing import CliRunner

from tieout.cli.data import register
from tieout.values.errors import InputError


@pytest.fixture
def run():
    app = typer.Typer()
    register(app)
    return lambda *arguments: CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_import_then_list_search_and_export(run, tmp_path):
    folder = tmp_path / "in"
    folder.mkdir()
    (folder / "ACME.csv").write_text("Date,Close\n2024-06-06,10\n2024-06-07,11\n")
    (folder / "news.jsonl").write_text('{"title": "Acme [bold] move", "url": "u", "date": "2024-06-07"}')
    (folder / "notes.txt").write_text("Buy milk")
    assert "Nothing is held yet" in run("data").stdout

    imported = run("import", folder, "--json")
    report = json.loads(imported.stdout)
    assert (imported.exit_code, report["read"], report["skipped"]) == (0, 2, 1)
    assert "Reading file 1 of 3" in imported.stderr

    assert run("data", "acme").stdout.splitlines()[1].split() == ["prices", "ACME", "2", "2024-06-06", "2024-06-07"]
    kinds = [(line["kind"], line["rows"]) for line in json.loads(run("data", "--json").stdout)["held"]]
    assert kinds == [("prices", 2), ("articles", 1)]
    assert "2024-06-07  Acme [bold] move" in run("data", "--search", "acme").stdout
    assert run("data", "--search", "other").stdout == "No articles found.\n"
    run("data", "ACME", "--export", tmp_path / "out")
    assert [file.name for file in (tmp_path / "out").iterdir()] == ["prices.csv"]


def test_a_refused_file_exits_with_2_and_the_others_go_in(run, tmp_path):
    (tmp_path / "GOOD.csv").write_text("Date,Close\n2024-06-06,10\n")
    (tmp_path / "BAD.csv").write_text("Date,Close\n2024-06-06,ten\n")
    result = run("import", tmp_path / "GOOD.csv", tmp_path / "BAD.csv")
    assert result.exit_code == 2
    assert "BAD.csv: Line 2: 'ten'" in result.stderr
    assert "1 row of prices for GOOD" in result.stdout
    with pytest.raises(InputError, match="Nothing is held for BAD"):
        run("data", "BAD")
