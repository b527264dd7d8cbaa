"""Whatever has been released stays: tests/surface.txt lists it."""

import pytest

from scripts.surface import current, pin, python_names
from tieout import Desk

PINNED = {
    "command ask": set(),
    "command ask --limit": {"default 10"},
    "command ask #1": {"required"},
    "http-out Answer status": {"always", "'answered'"},
}


def test_the_surface_is_as_recorded():
    pinned, now = pin.read(), current()
    assert pin.breaks(pinned, now) == [], "this breaks what was released"
    added = {name: facts for name, facts in now.items() if facts != pinned.get(name)}
    assert added == {}, "run python -m scripts.surface"


def test_a_real_change_is_seen(monkeypatch):
    def ask(self, text, *, language, as_of=None, chart=True):
        pass

    monkeypatch.setattr(Desk, "ask", ask)
    monkeypatch.delattr(Desk, "lessons")
    pinned = {name: facts for name, facts in pin.read().items() if name.startswith("python Desk")}
    assert pin.breaks(pinned, {name: set(facts) for name, facts in python_names.entries()}) == [
        "python Desk .ask() chart lost: default False",
        "python Desk .ask() language is new and required",
        "python Desk .ask() question is gone",
        "python Desk .ask() session is gone",
        "python Desk .ask() text is new and required",
        "python Desk .lessons() is gone",
    ]


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "surface.txt").touch()
    pin.record(PINNED, path)
    return path


@pytest.mark.parametrize(
    "change",
    [
        {"command ask --limit": None},
        {"command ask --limit": {"default 20"}},
        {"command ask --limit": {"default 10", "required"}},
        {"command ask --key": {"required"}},
        {"http-out Answer status": {"'answered'"}},
        {"http-out Answer status": {"always", "'answered'", "may be null"}},
    ],
)
def test_a_break_is_not_recorded(path, change):
    with pytest.raises(pin.BrokenPromiseError, match=next(iter(change))):
        pin.record({name: facts for name, facts in (PINNED | change).items() if facts is not None}, path)
    assert pin.read(path) == PINNED


def test_an_addition_is_recorded(path):
    now = PINNED | {"command ask #1": {"default None"}, "command new": set(), "command new #1": {"required"}}
    pin.record(now, path)
    assert pin.read(path) == now
