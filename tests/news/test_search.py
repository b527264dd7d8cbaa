from datetime import date

import pytest

from tests.desks import add, articles
from tests.news.press import ARTICLES, AS_OF, Meanings, article, names
from tieout.news import indexing
from tieout.news.search import fused
from tieout.values.errors import InputError, ModelError
from tieout.values.search import Hit, Passage


def found(desk, text, as_of=AS_OF, **options):
    return names(hit.passage for hit in desk.search(text, as_of=as_of, **options).hits)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("배당", "samsung-dividend"),
        ("回购", "moutai-results"),
        ("엔비디아 풍력", "nvidia-wind"),
        ("特斯拉 二季度 业绩", "tesla-results"),
        ("NVDA optical switch", "nvidia-deal"),
        ('cocoa AND "harvest" title:(* OR', "cocoa"),
    ],
)
def test_the_first_hit(press, text, name):
    assert found(press, text)[0] == name


def test_a_story_is_shown_once_and_the_newer_comes_first(press):
    first, *others = found(press, "Oracle")
    assert first in ("oracle-falls", "oracle-copy")
    assert others == ["oracle-old"]


def test_a_period_in_the_question_chooses_the_days(press):
    assert found(press, "Oracle news in March 2026") == ["oracle-old"]


def test_until_a_build_the_search_says_that_it_is_by_keyword(press):
    result = press.search("Oracle", as_of=AS_OF)
    assert result.ranking == "keyword"
    assert "tieout build" in result.note
    with pytest.raises(InputError, match="no vectors"):
        press.search("Oracle", ranking="vector")


def test_later_articles_are_cut_before_ranking(opened):
    """More of them than there are candidates, and each a better match."""
    later = [article(f"later-{n}", "2026-08-03", f"Cocoa harvest {n}", f"Cocoa harvest {n}.") for n in range(130)]
    with opened(Meanings()) as desk:
        add(desk, {"later.jsonl": articles(*later)})
        desk.build()
        for ranking in ("keyword", "vector", "fused"):
            assert found(desk, "cocoa harvest", ranking=ranking, limit=1) == ["cocoa"]


def test_vectors_find_what_no_word_matches(opened):
    with opened(Meanings()) as desk:
        desk.build()
        assert found(desk, "chocolate", ranking="keyword") == []
        assert found(desk, "chocolate")[0] == "cocoa"
        assert desk.search("chocolate").note == ""


def test_an_article_with_no_vector_yet_is_found(opened):
    with opened(Meanings()) as desk:
        desk.build()
        add(desk, {"new.jsonl": articles(article("new", AS_OF, "Vanilla is scarce", "Vanilla pods are scarce."))})
        assert found(desk, "vanilla")[0] == "new"
        assert "newest articles" in desk.search("vanilla").note
        assert desk.build().embedded == 1


def test_a_build_that_stopped_goes_on(opened, home, monkeypatch):
    monkeypatch.setattr(indexing, "_BATCH", 5)
    with opened(first := Meanings(lasts=10)) as desk, pytest.raises(ModelError):
        desk.build()
    with next(home.rglob("*.vectors")).open("ab") as file:
        file.write(b"cut")  # a kill in the middle of a row
    with opened(second := Meanings()) as desk:
        built = desk.build()
        assert built.vectors == built.passages == 10 + len(second.embedded)
        assert len({*first.embedded, *second.embedded}) == len(ARTICLES)
        assert found(desk, "chocolate", ranking="vector")[0] == "cocoa"


def test_another_embedder_makes_every_vector_again(opened):
    with opened(Meanings("one")) as desk:
        passages = desk.build().embedded
        assert desk.build().embedded == 0
    with opened(Meanings("two")) as desk:
        assert desk.search("cocoa").ranking == "keyword"
        assert desk.build().embedded == passages >= len(ARTICLES) - 1


def test_when_the_embedder_fails_the_words_still_answer(opened):
    with opened(embedder := Meanings()) as desk:
        desk.build()
        embedder.lasts = 0
        result = desk.search("cocoa")
    assert (result.ranking, names(hit.passage for hit in result.hits)) == ("keyword", ["cocoa"])
    assert result.note.startswith("The embedder stopped.")


def test_reciprocal_ranks_are_summed():
    a, b, c = (Hit(Passage(n, range(n, n + 1), "", (), "", "", date(2026, 1, 1), ()), 1) for n in range(3))
    scores = [(hit.passage.row, hit.score) for hit in fused([(1, [a, b]), (0.5, [b, c])])]
    assert scores == [(1, pytest.approx(1 / 62 + 0.5 / 61)), (0, pytest.approx(1 / 61)), (2, pytest.approx(0.5 / 62))]
