"""Finding names beside difflib, and articles beside bm25s."""

from collections.abc import Iterator
from datetime import date
from functools import partial

import numpy as np

from benchmarks import recall
from benchmarks.peers.bench import AS_OF, Bench, desk_at
from benchmarks.peers.timing import Row, seconds
from benchmarks.questions.research import questions
from tieout.news.terms import terms
from tieout.values.search import Match, Scope

_HITS = 10


def names(bench: Bench) -> Iterator[Row]:
    ways, asked = recall.ways_and_questions(bench.data / "afac")
    works = [ways["index, learned"], ways["difflib"]]
    works[0](asked[0][0])
    times = [[seconds(partial(find, question)) for find in works] for question, _ in asked[:: recall.DIFFLIB_EVERY]]
    yield Row("Name recall over 27,043 names, beside difflib with LCS reranking", *zip(*times, strict=True), 1 / 200)


def articles(bench: Bench) -> Iterator[Row]:
    """Both go from a question's text to ten articles up to its day, and both cut words in tieout's way."""
    import bm25s

    with desk_at(bench.scratch / "news") as desk:
        desk.import_files(bench.data / "desk/names", bench.data / "desk/news", bench.data / "more-news")
        held = desk._parts.record.market().all_articles()
        days = np.array([each.day or date.max for each in held], "datetime64[D]")
        index = bm25s.BM25()
        index.index([terms(f"{each.title} {each.text}").split() for each in held], show_progress=False)

        def with_bm25s(text: str, day: str) -> object:
            visible = (days <= np.datetime64(day)).astype(np.float32)
            rows = index.retrieve([terms(text).split()], k=_HITS, weight_mask=visible, show_progress=False).documents
            return [held[row] for row in rows[0]]

        def with_the_index(text: str, day: str) -> object:
            weighted = [(Match((term,)), 1.0) for term in terms(text).split()]
            return own.by_words(weighted, [], Scope(None, date.fromisoformat(day)), _HITS)

        def whole(text: str, day: str) -> object:
            return desk.search(text, as_of=day, limit=_HITS, ranking="keyword")

        own, works = desk._parts.search().index, (whole, with_the_index, with_bm25s)
        for text in ("What did Nvidia announce?", "삼성전자 반도체 소식", "美联储降息"):  # these load what is kept
            assert all(work(text, AS_OF) for work in works)
        asked = [(each["turns"][0], each["as_of"]) for each in questions("unseen") + questions("practice")]
        searched, found, theirs = zip(
            *([seconds(partial(work, *each)) for work in works] for each in asked), strict=True
        )
    yield Row(f"Keyword search of {len(held):,} articles with date filters, beside bm25s", found, theirs, 2)
    yield Row("A whole `tieout search`, with names, periods and synonyms, beside the same", searched, theirs, 2)
