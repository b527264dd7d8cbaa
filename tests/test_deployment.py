"""The deployment files name only settings, commands and options that exist. deploy/check runs them."""

import os
import re
import shlex
import subprocess
import tomllib
from dataclasses import fields
from pathlib import Path

import pytest
import typer
import yaml

from tieout.cli.main import app
from tieout.values.orders import INGEST_PARTS
from tieout.work.timing import Timing
from tieout.work.worker import checked_schedules

ROOT = Path(__file__).parents[1]
NAMES = "Dockerfile deploy/compose.yaml deploy/cloudbuild.yaml deploy/crontab docs/operations.md"
TEXTS = {name: (ROOT / name).read_text(encoding="utf-8") for name in NAMES.split()}


def check_command(name, *arguments):
    command = typer.main.get_command(app).commands[name]
    given = command.make_context(name, list(arguments)).params
    assert name != "ingest" or given["what"] in (*INGEST_PARTS, "all")


def test_every_setting_is_one_that_is_read():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "src").rglob("*.py"))
    known = {
        *re.findall(r'"(TIEOUT_\w+)"', source),
        *(f"TIEOUT_{each.name.upper()}_SECONDS" for each in fields(Timing)),
    }
    assert set(re.findall(r"TIEOUT_\w+", "".join(TEXTS.values()))) - known == set()
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["optional-dependencies"]
    assert re.search(r"EXTRAS=(\w+)", TEXTS["Dockerfile"])[1] in extras


def test_every_command_is_understood():
    lines = re.findall(r"(?m)^[\d*][^a-z]* tieout ([^>&\n]+)", TEXTS["deploy/crontab"])
    lines += re.findall(r'exec tieout (.+)"\]', TEXTS["Dockerfile"].replace(r"\"$PORT\"", "8080"))
    blocks = "".join(re.findall(r"(?s)```sh\n(.*?)```", TEXTS["docs/operations.md"]))
    lines += re.findall(r"(?m)(?:^| )tieout (?!tieout)([a-z][^#\n]*)", blocks)
    assert len(lines) > 10
    for line in lines:
        check_command(*shlex.split(line))
    worker = yaml.safe_load(TEXTS["deploy/compose.yaml"])["services"]["worker"]
    check_command(*worker["command"][1:])
    assert checked_schedules([worker["environment"]["TIEOUT_SCHEDULES"].partition("-")[2].rstrip("}")])


@pytest.mark.skipif(os.name == "nt", reason="needs bash")
def test_what_cloud_build_would_tell_gcloud():
    build = yaml.safe_load(TEXTS["deploy/cloudbuild.yaml"])
    values = {name: default or "x" for name, default in build["substitutions"].items()}
    values |= {"_SETTINGS": "TIEOUT_MODEL=m", "_SECRETS": "", "BUILD_ID": "1", "PATH": os.defpath}
    printing = 'gcloud() { printf "%s\\t" "$@"; echo; }; docker() { :; }\n'
    script = printing + "\n".join(step["script"] for step in build["steps"])
    said = subprocess.run(["bash", "-c", script], env=values, check=True, capture_output=True, text=True).stdout
    _, job, worker, server = (dict(each.partition("=")[::2] for each in line.split("\t")) for line in said.splitlines())
    for each in (job, worker):
        check_command(*each["--args"].split(","))
    settings = dict(each.split("=", 1) for each in worker["--set-env-vars"].split(","))
    assert Timing.from_settings(settings).drain < 10 and checked_schedules([settings["TIEOUT_SCHEDULES"]])
    assert settings["TIEOUT_MODEL"] == "m" and "--no-cpu-throttling" in server
