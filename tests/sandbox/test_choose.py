import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.sandbox.pictures import LINE
from tieout.sandbox import choose, runtime
from tieout.sandbox.choose import self_tests, trusted_sandbox
from tieout.sandbox.inside.drawing import render
from tieout.sandbox.inside.limits import Limits
from tieout.values.models import Drawing

# Each stands in for one wall of a sandbox, in code that really runs in this process.
WALLS = {
    "files": ("open(", "refuse("),
    "network": ("socket.socket()", "refuse()"),
    "environment": ("os.environ[", "{}["),
    "processes": ("os.fork()", "refuse()"),
}


class Fake:
    advice = "Mend it."

    def __init__(self, name, without=None, gives=None, lacks=""):
        self.name, self.without, self.gives, self.lacks, self.draws = name, without, gives, lacks, 0

    def lacking(self):
        return self.lacks

    def draw(self, code, tables, *, footer=""):
        self.draws += 1
        for wall, change in WALLS.items():
            code = code if wall == self.without else code.replace(*change)
        code = "def refuse(*_): raise PermissionError\n" + code.replace("os.fork()", "1").replace("os.wait()", "")
        result = render(code, tables, footer, [], Limits())
        return self.gives or (Drawing(result) if isinstance(result, bytes) else Drawing(None, result))


@pytest.fixture
def offer(monkeypatch):
    monkeypatch.setattr(choose, "_results", {})
    return lambda *backends: monkeypatch.setattr(choose, "_PLATFORMS", {sys.platform: list(backends)})


@pytest.mark.parametrize(
    ("wall", "leak"),
    [
        ("files", "read a planted file, write a file"),
        ("network", "reach a loopback listener"),
        ("environment", "see a planted variable"),
        ("processes", "start a process"),
    ],
)
def test_a_backend_that_leaks_is_not_trusted(offer, wall, leak):
    offer(Fake("leaky", without=wall))
    assert trusted_sandbox() is None
    assert self_tests() == [choose.SelfTest("leaky", False, f"The sandbox let code {leak}. Mend it.")]
    assert not any(name.startswith("PLANTED") for name in os.environ)


def test_a_backend_that_crashes_or_pretends_is_not_trusted(offer):
    canned = Drawing(render(LINE, {}, "", [], Limits()))
    offer(
        Fake("crashes", gives=Drawing(None, "It stopped.")),
        Fake("pretends", gives=canned),
        Fake("hides", without="network", gives=canned),
    )
    assert trusted_sandbox() is None
    assert [test.detail for test in self_tests()] == [
        "It could not draw a test chart. It stopped. Mend it.",
        "It returned a picture that the test did not draw. Mend it.",
        "The sandbox let code reach a loopback listener. Mend it.",
    ]


def test_the_first_to_pass_is_chosen_and_tested_once(offer):
    absent, sound, spare = Fake("absent", lacks="Install it."), Fake("sound"), Fake("spare")
    offer(absent, sound, spare)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: trusted_sandbox(), range(4))) == [sound] * 4
    assert (absent.draws, sound.draws, spare.draws) == (0, 1, 0)
    assert [(test.name, test.passed) for test in self_tests()] == [("absent", False), ("sound", True), ("spare", True)]


@pytest.mark.parametrize(
    ("setting", "chosen"), [("Second ", "second"), ("leaky", None), ("none", None), ("typo", None)]
)
def test_the_setting_narrows_the_choice_and_skips_no_test(offer, monkeypatch, setting, chosen):
    offer(Fake("first"), Fake("second"), Fake("leaky", without="files"))
    monkeypatch.setenv("TIEOUT_SANDBOX", setting)
    assert getattr(trusted_sandbox(), "name", None) == chosen
    detail = self_tests()[0].detail
    assert "TIEOUT_SANDBOX" in detail and ("none, first, second, leaky" in detail) == (setting == "typo")


def test_a_platform_with_no_backend_has_no_sandbox(monkeypatch):
    monkeypatch.setattr(choose, "_PLATFORMS", {})
    assert (trusted_sandbox(), self_tests()) == (None, [])


def test_a_data_folder_among_the_libraries_is_not_put_at_risk(offer, monkeypatch):
    offer(Fake("sound"))
    monkeypatch.setenv("TIEOUT_HOME", str(runtime.runtime().packages[0] / "data"))
    assert trusted_sandbox() is None
    assert "lies among Python's libraries" in self_tests()[0].detail
