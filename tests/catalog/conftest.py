import pytest

from tests.catalog.tiny import write_catalog
from tieout.planner.catalog import CatalogPlanner


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    return write_catalog(tmp_path_factory.mktemp("catalog") / "tiny")


@pytest.fixture(scope="session")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("learned")


@pytest.fixture(scope="session")
def planner(folder, cache):
    return CatalogPlanner(folder, cache)
