import shutil

import pytest

from tests.desks import make_desk
from tests.news.press import FILES
from tieout import Desk


@pytest.fixture(scope="session")
def press_home(tmp_path_factory):
    """A data folder with the invented articles, and no vectors."""
    with make_desk(tmp_path_factory.mktemp("press"), FILES) as desk:
        desk.search("Oracle")  # so that each copy has the names and the words indexed
    return desk.home


@pytest.fixture(scope="module")
def press(press_home, tmp_path_factory):
    with Desk(shutil.copytree(press_home, tmp_path_factory.mktemp("copy") / "home"), offline=True) as desk:
        yield desk


@pytest.fixture
def opened(press_home, home, monkeypatch):
    """Opens this test's own copy, with an embedder."""
    shutil.copytree(press_home, home)

    def open_with(embedder):
        monkeypatch.setattr("tieout.llm.embedding.configured_embedder", lambda *_, **__: embedder)
        return Desk(home, offline=True)

    return open_with
