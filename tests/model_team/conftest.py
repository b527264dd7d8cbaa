import pytest

from tests.team.market import AS_OF, fill
from tieout import Desk


@pytest.fixture
def desk_with(home, tmp_path_factory, monkeypatch):
    """Opens the small market with a given model."""
    monkeypatch.setattr("tieout.charts.draw.draw", lambda spec: b"picture")
    fill(home, tmp_path_factory)
    opened = []

    def open_desk(model=True, **options):
        opened.append(Desk(offline=True, model=model, **options))
        return opened[-1]

    yield open_desk
    for desk in opened:
        desk.close()


@pytest.fixture
def ask(desk_with):
    def ask(question, model, budget=None, **options):
        return desk_with(model, budget=budget).ask(question, **{"as_of": AS_OF} | options)

    return ask
