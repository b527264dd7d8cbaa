"""The converted encoder against a plain one in NumPy."""

import shutil

import pytest

from tests.news.bert import reference, write_tiny
from tests.news.press import AS_OF, names
from tieout import Desk
from tieout.llm.embedding import DEFAULT
from tieout.llm.embedding.local import LocalEmbedder
from tieout.values.errors import InputError


def test_the_converted_model_gives_the_same_vectors(tmp_path):
    folder, texts = write_tiny(tmp_path / "tiny", ["oil", "rose", "fell"]), ["oil rose", "fell", "oil fell oil zinc"]
    vectors = LocalEmbedder(str(folder), tmp_path / "kept").embed(texts)
    assert (vectors * reference(folder, texts)).sum(axis=1) == pytest.approx([1, 1, 1], abs=0.01)


def test_a_damaged_model_is_refused_and_nothing_is_kept(tmp_path):
    folder = write_tiny(tmp_path / "tiny", ["oil"])
    (folder / "model.safetensors").write_bytes(b"not weights")
    with pytest.raises(InputError, match="tiny"):
        LocalEmbedder(str(folder), tmp_path / "kept").prepare(download=False)
    assert list((tmp_path / "kept").iterdir()) == []


def test_offline_a_model_that_is_not_held_is_not_looked_for(tmp_path):
    assert LocalEmbedder("nobody/nothing", tmp_path).prepare(download=False) is False


@pytest.mark.embedder
def test_the_default_embedder_finds_english_articles_for_korean_and_chinese(press_home, home):
    from huggingface_hub import try_to_load_from_cache

    assert try_to_load_from_cache(DEFAULT, "model.safetensors"), "run scripts/download_test_models.py"
    with Desk(shutil.copytree(press_home, home), offline=True) as desk:
        assert desk.build().note == ""
        for text in ("가뭄으로 코코아 흉작", "干旱导致可可歉收"):
            assert desk.search(text, as_of=AS_OF, ranking="keyword").hits == []
            assert names(hit.passage for hit in desk.search(text, as_of=AS_OF).hits)[0] == "cocoa"
