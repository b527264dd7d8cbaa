"""The embedded search index: tantivy for the words, and files for the vectors. Deleting its folder loses nothing."""

import json
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Literal

from filelock import FileLock
from tantivy import DocAddress, Document, FieldType, Index, Occur, Query, Schema, SchemaBuilder, Searcher

from tieout.stores.disks import has_less_room
from tieout.stores.entries import TAG_WEIGHT, WEIGHTS, idf, packed, unpacked, vector_stem
from tieout.stores.vectors import UNDATED, VectorFiles, day_number
from tieout.values.errors import SearchError
from tieout.values.search import Entry, Hit, Mark, Match, Passage, Scope, Vectors

_MARK_ROW = -1
"""The mark is a document too, so that one commit holds it and the passages."""


def _schema() -> Schema:
    builder = SchemaBuilder()
    builder.add_integer_field("row", indexed=True)
    builder.add_integer_field("day", fast=True)
    for name in ("title", "text", "symbols"):
        builder.add_text_field(name, tokenizer_name="whitespace")
    builder.add_text_field("fingerprints", tokenizer_name="whitespace", index_option="basic")
    builder.add_bytes_field("stored", stored=True)
    return builder.build()


class LocalIndex:
    """Implements `PassageIndex`."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._schema = folder, _schema()
        self._vectors: dict[str, VectorFiles] = {}
        with self._failing():
            words = folder / "words"
            words.mkdir(parents=True, exist_ok=True)
            with FileLock(folder / "opening.lock"):
                self._index = Index(self._schema, str(words))
            self._index.config_reader("manual")
        self._series = self.mark().series

    @contextmanager
    def _failing(self) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError) as error:
            if has_less_room(self._folder):  # tantivy then says only that a thread has failed
                raise SearchError(
                    f"The search index in {self._folder} cannot be written: free some space on its disk."
                ) from error
            raise SearchError(
                f"The search index in {self._folder} cannot be used: {error}. "
                "If it is damaged, run `tieout build --rebuild`."
            ) from error
        except BaseException as error:
            if type(error).__name__ != "PanicException":  # tantivy's, at some kinds of damage
                raise
            raise SearchError(f"The search index in {self._folder} is damaged. Run `tieout build --rebuild`.") from None

    @classmethod
    def mended(cls, folder: Path) -> "LocalIndex":
        """Emptied if it cannot be opened."""
        try:
            return cls(folder)
        except SearchError:
            shutil.rmtree(folder / "words", ignore_errors=True)
            return cls(folder)

    def mark(self) -> Mark:
        with self._failing():
            self._index.reload()
            searcher = self._index.searcher()
            hits = searcher.search(Query.term_query(self._schema, "row", _MARK_ROW), 1).hits
            mark = Mark(**json.loads(searcher.doc(hits[0][1])["stored"][0])) if hits else Mark()
        self._series = mark.series
        return mark

    def writing(self, part: Literal["words", "vectors"]) -> FileLock:
        return FileLock(self._folder / f"{part}.lock")

    def add(self, entries: Iterable[Entry], mark: Callable[[], Mark], *, anew: bool) -> None:
        with self._failing():
            writer = self._index.writer(100_000_000, 1)
            try:
                if anew:
                    writer.delete_all_documents()
                writer.delete_documents_by_term("row", _MARK_ROW)
                for entry in entries:
                    writer.add_document(_document(entry))
                writer.add_document(_stored(_MARK_ROW, asdict(mark())))
                writer.commit()
            finally:
                writer.wait_merging_threads()  # this also lets go of tantivy's own lock
        self.mark()

    def seen(self, fingerprints: Sequence[str]) -> Mapping[str, int]:
        searcher = self._index.searcher()
        return {each: searcher.doc_freq("fingerprints", each) for each in fingerprints}

    def count(self, match: Match | None, scope: Scope) -> int:
        query = self._days(scope) if match is None else _all(self._meeting([match]), self._days(scope))
        return int(self._index.searcher().search(query, 1).count)  # type: ignore[attr-defined]

    def by_words(
        self, weighted: Sequence[tuple[Match, float]], among: Sequence[Match], scope: Scope, limit: int
    ) -> list[Hit]:
        searcher = self._index.searcher()
        scored = _any(Query.boost_query(self._scored(match, searcher), weight) for match, weight in weighted)
        filters = [self._days(scope), *([self._meeting(among)] if among else [])]
        query = _all(scored, *(Query.const_score_query(each, 0) for each in filters))
        hits = [Hit(_passage(searcher, at), score) for score, at in searcher.search(query, limit, count=False).hits]
        return sorted(hits, key=lambda hit: (-hit.score, hit.passage.row))

    def passages(self, rows: Iterable[int]) -> list[Passage]:
        if not (rows := list(rows)):
            return []
        searcher = self._index.searcher()
        hits = searcher.search(Query.term_set_query(self._schema, "row", rows), len(rows), count=False).hits
        return sorted((_passage(searcher, address) for _, address in hits), key=lambda each: each.row)

    def vector_count(self, embedder: str) -> int:
        return len(self._files(embedder))

    def add_vectors(self, embedder: str, passages: Sequence[Passage], vectors: Vectors) -> None:
        with self._failing():
            self._files(embedder).append([each.day for each in passages], vectors)

    def by_vector(self, embedder: str, vector: Vectors, scope: Scope, limit: int) -> list[Hit]:
        with self._failing():
            cosines = self._files(embedder).nearest(vector, scope, limit)
        hits = [Hit(each, cosines[each.row], cosines[each.row]) for each in self.passages(cosines)]
        return sorted(hits, key=lambda hit: -hit.score)

    def _files(self, embedder: str) -> VectorFiles:
        stem = vector_stem(self._series, embedder)
        return self._vectors.setdefault(stem, VectorFiles(self._folder / "vectors", stem))

    def _days(self, scope: Scope) -> Query:
        spans = [(max(day_number(scope.first), 1), day_number(scope.last)), *[(UNDATED, UNDATED)] * scope.undated]
        ranges = [Query.range_query(self._schema, "day", FieldType.Integer, *span) for span in spans]
        return _any(ranges) if scope.undated else ranges[0]

    def _phrase(self, field: str, phrase: str) -> Query:
        """Built from terms and never parsed, so that a user's words stay words."""
        if " " in phrase:
            return Query.phrase_query(self._schema, field, list(phrase.split()))
        return Query.term_query(self._schema, field, phrase, "freq")

    def _meeting(self, matches: Sequence[Match]) -> Query:
        tags = [self._phrase("symbols", match.symbol) for match in matches if match.symbol]
        phrases = [phrase for match in matches for phrase in match.phrases]
        return _any([*tags, *(self._phrase(field, phrase) for field in ("title", "text") for phrase in phrases)])

    def _scored(self, match: Match, searcher: Searcher) -> Query:
        """The best spelling's score in each field. Tantivy's IDF is divided out, since it counts later days too."""
        fields, total = [], searcher.num_docs
        for field, weight in WEIGHTS.items():
            spellings = []
            for phrase in match.phrases:
                counts = [searcher.doc_freq(field, term) for term in phrase.split()]
                if all(counts):
                    own = sum(idf(count, total) for count in counts)
                    spellings.append(Query.boost_query(self._phrase(field, phrase), weight / own))
            if spellings:
                fields.append(Query.disjunction_max_query(spellings) if spellings[1:] else spellings[0])
        if match.symbol:
            fields.append(Query.const_score_query(self._phrase("symbols", match.symbol), TAG_WEIGHT))
        return _any(fields)


def _all(*queries: Query) -> Query:
    return Query.boolean_query([(Occur.Must, query) for query in queries])


def _any(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])


def _stored(row: int, content: object) -> Document:
    document = Document()
    document.add_integer("row", row)
    document.add_bytes("stored", json.dumps(content, ensure_ascii=False).encode())
    return document


def _document(entry: Entry) -> Document:
    own = entry.passage
    document = _stored(own.row, packed(own))
    document.add_integer("day", day_number(own.day))
    document.add_text("title", entry.title_terms)
    document.add_text("text", entry.text_terms)
    document.add_text("symbols", " ".join(own.symbols))
    document.add_text("fingerprints", " ".join(entry.fingerprints))
    return document


def _passage(searcher: Searcher, address: DocAddress) -> Passage:
    return unpacked(json.loads(searcher.doc(address)["stored"][0].decode()))
