import json

import pytest
from typer.testing import CliRunner

from tests.llm.calls import KEY
from tests.model_server import chat, refusal
from tieout.cli.main import app
from tieout.sandbox.choose import SelfTest

BROKEN, SOUND = SelfTest("bubblewrap", False, "Install it."), SelfTest("landlock", True, "It held.")


@pytest.fixture
def doctor(monkeypatch):
    def run(settings=None, sandboxes=(SOUND,), options=("--json",)):
        monkeypatch.setattr("tieout.sandbox.choose.self_tests", lambda: list(sandboxes))
        return CliRunner().invoke(app, ["doctor", *options], env=settings, catch_exceptions=False)

    return run


def found(done, name):
    checks = json.loads(done.stdout)["checks"]
    return [f"{check['status']} {check['detail']}" for check in checks if check["name"] == name]


def test_no_model_is_not_a_failure(doctor, home):
    done = doctor(options=())
    assert done.exit_code == 0 and "set GEMINI_API_KEY" in done.stdout and "fonts: " in done.stdout
    assert f"ok      data folder: {home}" in done.stdout and not list((home / "charts").iterdir())


def test_each_distinct_model_gets_one_call(doctor, serve):
    server = serve(lambda request: "OK" if request.body["model"] == "scripted" else refusal(401, f"Bad key {KEY}"))
    others = {"TIEOUT_MODEL_WRITER": "openai-chat:big", "TIEOUT_MODEL_KEY": KEY, "TIEOUT_MODEL_PRICE": "0.3/2.5"}
    done = doctor(server.settings | others)
    assert done.exit_code == 1 and not json.loads(done.stdout)["ok"] and len(server.requests) == 2
    (good,), (bad,) = found(done, "model (manager, collector, analyst, visualizer)"), found(done, "model (writer)")
    assert good.startswith("ok openai-chat:scripted") and "$0.30 in and $2.50 out" in good
    assert bad.startswith("failed") and "TIEOUT_MODEL_KEY" in bad and KEY not in done.output


@pytest.mark.parametrize(
    ("reply", "code", "words"),
    [
        (chat("On and on", finish="length"), 0, "TIEOUT_MODEL_PRICE"),
        (chat("OK", finish=None), 1, "cut off"),
        (chat("", finish="length"), 1, "wrote nothing"),
    ],
)
def test_a_model_must_write_something_and_end_properly(doctor, serve, reply, code, words):
    done = doctor(serve(reply).settings)
    assert done.exit_code == code and words in found(done, "model")[0]


def test_a_bad_setting_fails(doctor):
    done = doctor({"TIEOUT_MODEL": "gemini"})
    assert done.exit_code == 1 and "provider:name" in found(done, "model")[0]


def test_settings_that_do_nothing_are_noted(doctor):
    done = doctor({"OPENAI_API_KEY": KEY, "TIEOUT_MODEL_WRITTER": "ollama:x"})
    assert done.exit_code == 0 and KEY not in done.output
    assert "OPENAI_API_KEY" in found(done, "key")[0] and "WRITTER" in found(done, "setting")[0]


def test_a_damaged_record(doctor, home):
    home.mkdir()
    (home / "record.db").write_text("not a database, " * 99)
    done = doctor()
    assert done.exit_code == 1 and "move it aside" in found(done, "record")[0] and found(done, "sandbox")


@pytest.mark.parametrize("url", [f"nosuch://me:{KEY}@127.0.0.1/db", f"postgresql://me:{KEY}", KEY])
def test_a_database_url_that_cannot_be_used(doctor, url):
    done = doctor({"TIEOUT_DATABASE_URL": url})
    assert done.exit_code == 1 and "TIEOUT_DATABASE_URL" in found(done, "record")[0] and KEY not in done.output


def test_a_data_folder_that_cannot_be_written(doctor, home):
    home.mkdir()
    (home / "charts").write_text("a file in the way")
    done = doctor()
    assert done.exit_code == 1 and found(done, "data folder")[0].startswith("failed")


def test_the_sandbox_in_use_is_named(doctor):
    assert found(doctor(sandboxes=[BROKEN, SOUND]), "sandbox") == ["ok landlock is in use. It held."]
    done = doctor(sandboxes=[BROKEN])
    assert done.exit_code == 0 and "note bubblewrap: Install it." in found(done, "sandbox")
