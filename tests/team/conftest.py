import pytest

from tests.team.market import AS_OF, fill
from tieout import Desk


@pytest.fixture
def desk(home, tmp_path_factory, monkeypatch):
    # tests/charts looks at the pictures; here only their specs matter.
    monkeypatch.setattr("tieout.charts.draw.draw", lambda spec: b"picture")
    fill(home, tmp_path_factory)
    with Desk(offline=True) as desk:
        yield desk


@pytest.fixture
def ask(desk):
    return lambda question, **options: desk.ask(question, as_of=AS_OF, **options)


@pytest.fixture
def run(desk):
    return lambda *lines: desk.run("\n".join(lines), as_of=AS_OF)
