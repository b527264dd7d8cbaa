"""The few sentences that answer a question: each relevant, and each with something that the others lack."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from tieout.news.choosing import choose
from tieout.news.query import Query, cues_of
from tieout.news.relevance import FIGURE, Judge, Sentence
from tieout.news.search import Search
from tieout.values.data import Article
from tieout.values.search import Hit

CONTEXT_CHARACTERS = 2500
_DEPTH = 150
ENOUGH = 0.45
_BESIDE_THE_BEST = 0.25


@dataclass(frozen=True, slots=True)
class Excerpt:
    article: Article
    """With only the chosen sentences as its text."""
    sentences: tuple[str, ...]
    """None if its title says all that it adds."""


@dataclass(slots=True)
class Brief:
    query: Query
    chosen: list[Sentence] = field(default_factory=list)
    """The most telling first. None if nothing relevant is held."""
    note: str = ""
    """How the search fell short of a hybrid one."""

    def excerpts(self, some: Sequence[Sentence] | None = None) -> list[Excerpt]:
        """The chosen sentences, or some of them, by article."""
        grouped: dict[int, list[Sentence]] = defaultdict(list)
        for sentence in self.chosen if some is None else some:
            grouped[sentence.article.rows.start].append(sentence)
        found = []
        for own in grouped.values():
            texts = tuple(each.text for each in sorted(own, key=lambda each: each.place) if each.place >= 0)
            source = own[0].article
            found.append(
                Excerpt(Article(source.title, " ".join(texts), source.url, source.publisher, source.day), texts)
            )
        return found

    @property
    def context(self) -> str:
        articles = (each.article for each in self.excerpts())
        return "\n\n".join(f"{each.title} ({each.day or 'undated'})\n{each.text}".strip() for each in articles)

    @property
    def gives_a_figure(self) -> bool:
        """Whether one sentence has the question's names, one of its topics and a figure, and its period is named."""
        names, topics = set(self.query.of("name")), set(self.query.of("topic", "word"))
        periods = {each for each in self.query.of("hint") if each.gloss == "period"}
        has_period = not periods or any(periods & each.has for each in self.chosen)
        stated = (each for each in self.chosen if FIGURE.search(f"{each.text} {each.article.title}"))
        return has_period and any(names <= each.has and (topics & each.has or not topics) for each in stated)

    def speaks_of(self, clause: str) -> bool:
        """Whether the sentences can be taken to answer this part of the question."""
        met = (concept.label for each in self.chosen for concept in each.has if concept.role != "name")
        is_open = bool(cues_of(clause) & {"why", "which", "news", "timeline", "results"})
        return bool(self.chosen) and (is_open or any(label and label in clause for label in met))

    @property
    def unmet(self) -> list[str]:
        """The names and topics, as they were typed, that no chosen sentence or title has."""
        met = {concept for each in self.chosen for concept in each.has}
        return [each.label for each in self.query.of("name", "topic") if each not in met and each.weight >= 1]


def make_brief(search: Search, query: Query, enough: float = ENOUGH) -> Brief:
    """`enough` is the share of the question's topic that some article must have, or else none is relevant."""
    weights = search.weights(query)
    found = search.ranked(query, weights, "fused", _DEPTH)
    judge = Judge(query, weights)
    supports = [judge.support(hit) for hit in found.hits]
    if not query.of("name", "topic", "word") or (best := max((each.firm for each in supports), default=0)) < enough:
        return Brief(query, note=found.note)
    hits = [Hit(hit.passage, each.loose) for hit, each in zip(found.hits, supports, strict=True)]
    sentences = judge.sentences([hit for hit in hits if hit.score >= best * _BESIDE_THE_BEST], search.index)
    return Brief(query, choose(sentences, query, weights, CONTEXT_CHARACTERS), found.note)
