from pathlib import Path

import pytest

from tests.catalog.tiny import write_catalog
from tests.team.market import fill
from tieout import Desk


@pytest.fixture
def open_desk(home, tmp_path_factory):
    fill(home, tmp_path_factory)
    desks = []

    def opened(**options):
        desks.append(Desk(offline=True, **options))
        return desks[-1]

    yield opened
    for desk in desks:
        desk.close()


@pytest.fixture(scope="session")
def catalog(tmp_path_factory):
    return write_catalog(tmp_path_factory.mktemp("catalog") / "tiny")


@pytest.fixture
def downloaded():
    """The folder of a model that `scripts/download_test_models.py` has fetched: no test reaches the network."""

    def folder(name):
        hub = pytest.importorskip("huggingface_hub", reason="needs the train and embed extras")
        if not isinstance(config := hub.try_to_load_from_cache(name, "config.json"), str):
            pytest.skip(f"needs {name}: run scripts/download_test_models.py")
        return str(Path(config).parent)

    return folder
