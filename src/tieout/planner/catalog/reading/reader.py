"""From a question to its `Reading`, which is all that a proposer is given."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tieout.market.recall.folding import fold
from tieout.planner.catalog.folder import Catalog, Example
from tieout.planner.catalog.reading.keywords import keywords
from tieout.planner.catalog.reading.products import Named, Products
from tieout.planner.catalog.reading.spans import Scanner, Spans
from tieout.planner.learning.shelf import Shelf
from tieout.planner.stages.neighbours import Embedder, Labelled, Neighbours


@dataclass(frozen=True, slots=True)
class Reading:
    question: str
    intent: str
    """The tool that it calls for."""
    agreement: float
    """The share of the neighbours that voted for the intent."""
    products: list[Named]
    """In the question's order, each with up to 13 candidates. A screen has none."""
    spans: Spans
    examples: list[Example]
    """The six nearest."""
    own: int | None = None
    """Set while learning, when the question is itself an example, which every model must then leave out."""


class Reader:
    def __init__(self, shelf: Shelf, catalog: Catalog, taught: Sequence[int], embedders: Sequence[Embedder]) -> None:
        self._catalog = catalog
        self._neighbours = neighbours(shelf, catalog.examples, embedders)
        self._spans: dict[int, Spans] = {}
        self.products = Products(shelf, catalog, taught, self._voted)
        self._stretches: list[list[list[int]]] = shelf.keep_json(
            "stretches", lambda: list(map(self.products.stretches, catalog.examples))
        )
        self._scanners = {
            tool: Scanner(api for api in catalog.apis.values() if api.tool == tool)
            for tool in {example.intent for example in catalog.examples}
        }

    def read(self, question: str, own: int | None = None, *, without: str | None = None) -> Reading:
        nearness = self._neighbours.near(question, text := plain(question), own)
        intent = nearness.voted if without == "corrections" else self._neighbours.corrected(nearness.voted, text)
        named = []
        if intent not in self._catalog.screens:
            named = self.products.find(question, nearness.votes, own, plain=without == "reranker")
            # The reranker has weighed the vote, so the list that the name is in settles which look-up this is.
            intent = self.products.tools[named[0].name] if named else intent
        spans = self._scanners[intent].scan(question, [stretch for each in named for stretch in each.stretches])
        examples = [self._catalog.examples[place] for place in self._neighbours.examples(nearness, intent)]
        return Reading(question, intent, nearness.votes.get(intent, 0.0), named, spans, examples, own)

    def spans(self, own: int) -> Spans:
        """An example's."""
        if own not in self._spans:
            example = self._catalog.examples[own]
            stretches = [(start, end) for start, end in self._stretches[own]]
            self._spans[own] = self._scanners[example.intent].scan(example.question, stretches)
        return self._spans[own]

    def _voted(self, own: int) -> dict[str, float]:
        question = self._catalog.examples[own].question
        return self._neighbours.near(question, plain(question), own).votes


def plain(question: str) -> str:
    return re.sub(r"[0-9][0-9.]*", "0", fold(question))


def neighbours(shelf: Shelf, examples: Sequence[Example], embedders: Sequence[Embedder]) -> Neighbours:
    questions = [example.question for example in examples]
    labelled = Labelled(questions, list(map(plain, questions)), [example.intent for example in examples])
    return Neighbours(shelf, labelled, keywords().corrections, embedders)
