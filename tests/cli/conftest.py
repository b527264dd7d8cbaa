import gc
import io
import json
import sys
from dataclasses import dataclass

import pytest

from tests.team.market import AS_OF, fill
from tieout.cli.main import main


@dataclass
class Done:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def value(self):
        assert self.code == 0, self.err
        (result,) = self.json["results"]
        return result["value"]


@pytest.fixture
def tieout(monkeypatch, capsys):
    """Runs the real entry point in this process."""
    for name in ("COLUMNS", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(gc, "set_threshold", lambda *_: None)

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "argv", ["tieout", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with pytest.raises(SystemExit) as stopped:
            main()
        return Done(stopped.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def market(home, tmp_path_factory):
    fill(home, tmp_path_factory)


@pytest.fixture
def ask(tieout, market):
    return lambda *arguments, **options: tieout("ask", "--offline", "--as-of", AS_OF, *arguments, **options)
