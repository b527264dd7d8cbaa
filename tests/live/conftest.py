import shutil

import pytest

from tests.wire_server import WireServer
from tests.yahoo_server import forget_replies
from tieout import Desk
from tieout.sources.policy import Gate


@pytest.fixture
def wire(monkeypatch):
    """Every service, at 18:00 in New York on Friday 24 July 2026."""
    with WireServer() as server:
        server.clock.advance(hours=4)
        for service in ("YAHOO", "FRED", "SEC", "GITHUB", "AKSHARE"):
            monkeypatch.setenv(f"TIEOUT_{service}_URL", server.url)
        start = Gate.__init__
        monkeypatch.setattr(
            Gate, "__init__", lambda gate, service, now, _: start(gate, service, now, server.clock.sleep)
        )
        forget_replies()
        yield server


@pytest.fixture
def open_desk(wire, home, empty_home, monkeypatch):
    """Opens a desk on the test's data folder, which starts empty, with these settings."""
    desks = []
    shutil.copytree(empty_home, home)

    def opened(offline=False, **settings):
        for name, value in settings.items():
            monkeypatch.setenv(name, value)
        desks.append(Desk(home, offline=offline, now=wire.clock.now, model=False))
        return desks[-1]

    yield opened
    for desk in desks:
        desk.close()


@pytest.fixture
def desk(open_desk):
    return open_desk()
