"""Which of the search's articles are really about a question, and how well each of their sentences answers it."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tieout.news.glossary import glossed, speaks
from tieout.news.query import Concept, Query
from tieout.news.search import freshness
from tieout.news.terms import IS_CJK, terms
from tieout.news.words import listed, phrases
from tieout.values.languages import language_of
from tieout.values.search import Hit, Passage, PassageIndex

Concepts = frozenset[Concept]

FIGURE = re.compile(r"[$€£₩]\s?\d|\d ?(?:%|％|percent|[bmt]r?illion|cents|[조억만亿万元원])|\d[.,/]\d")
_AMOUNT = re.compile(r"[$€£]\s?\d|\d ?[조억亿]")
_MOST_ARTICLES = 40
_MOST_PASSAGES = 14
_REPORTED = ("revenue", "EPS", "profit", "operating income", "quarterly results")
_MOST = 0.6
_NEARLY_ALL = 0.8
_WEAK = 0.7
_FEW_DAYS = 12
_AT_HOME = {"en": "United States", "ko": "Korea", "zh": "China"}
_ALIKE = 0.55
_NOT_A_STATEMENT = re.compile(r"[?？:]$|^[a-z]|\b(?:[Yy]ou|[Yy]our|I|[Ll]et['’]s|Discover|Explore)\b|\|")
_HANGUL = re.compile("[가-힣]")


@dataclass(frozen=True, slots=True, eq=False)
class Sentence:
    text: str
    article: Passage
    """Any passage of its article."""
    place: int
    """-1 for the title."""
    has: Concepts
    """With what its article is about."""
    score: float
    is_background: bool = False
    """Nothing shows that it answers the question. A model may judge that, but a brief does not quote it."""


class Support(NamedTuple):
    firm: float
    """Says whether the question is answered at all."""
    loose: float
    """Says whether a passage may add to the answer."""


class Judge:
    def __init__(self, query: Query, weights: Mapping[Concept, float]) -> None:
        self._query, self._weights, self._language = query, weights, language_of(query.text)
        self._phrases = {each: [f" {phrase} " for phrase in each.match.phrases] for each in query.concepts}
        self._names, self._topic = frozenset(query.of("name")), frozenset(query.of("topic", "word"))
        self._hints, self._places = frozenset(query.of("hint")), frozenset(query.of("place"))
        self._premise = frozenset(each for each in query.concepts if each.is_premise)
        self._results = frozenset(each for each in query.concepts if each.gloss == "results")
        self._items = frozenset(each for each in query.concepts if each.gloss in _REPORTED)
        self._known = frozenset(query.of("topic")) & self._premise
        self._typed = frozenset(each for each in query.concepts if not each.is_implied and not each.is_a_period)
        moves = {"up", "down"} & query.cues
        self._move = frozenset(each for each in self._hints if each.gloss in ("rise", "fall"))
        self._opposite = ("fall" if "up" in moves else "rise") if len(moves) == 1 else ""
        is_brief = bool(query.scope.first and (query.scope.last - query.scope.first).days <= _FEW_DAYS)
        is_a_move = "why" in query.cues and bool(moves or is_brief)
        # A company's results, or its news of a few days, are the answer in whatever words they are asked for.
        self._is_open = bool(self._names & self._premise) and (is_a_move or "results" in query.cues)
        self._is_of_the_future = speaks("preview", query.text) or any(
            each.gloss == "guidance" and each.is_premise for each in self._topic
        )

    def held_in(self, text: str) -> Concepts:
        own = f" {terms(text)} "
        held = frozenset(each for each, spelt in self._phrases.items() if any(map(own.__contains__, spelt)))
        # A figure for revenue is a result, without the word.
        return held | self._results if held & self._items and FIGURE.search(text) else held

    def _share(self, held: Concepts, among: Concepts, empty: float = 1.0) -> float:
        total = sum(self._weights[each] for each in among)
        return sum(self._weights[each] for each in among & held) / total if total else empty

    def _subjects(self, passage: Passage) -> Concepts:
        """What the whole article is about."""
        return self.held_in(passage.title) | {each for each in self._names if each.match.symbol in passage.symbols}

    def support(self, hit: Hit) -> Support:
        """How much of the question, by IDF, a passage has. Its names and its country cannot be done without."""
        passage, names, topic = hit.passage, self._names & self._premise, self._topic & self._premise
        subjects, held = self._subjects(passage), [self.held_in(each) for each in passage.sentences]
        whole, language = subjects.union(*held), _language(passage.title)
        is_about = bool(subjects & names) or any(own & names and own & self._move for own in held)
        if not any(each.match.symbol for each in names):
            is_about = names <= (whole if len(names) > 1 else subjects.union(*held[:2]))
        # An article at home need not name its country.
        home = "" if any(gloss.role == "place" for *_, gloss in glossed(passage.title)) else _AT_HOME[language]
        abroad = {each for each in self._places & self._premise if each.gloss != home}
        if not topic:
            return Support(is_about and abroad <= whole, is_about)
        # Unless the article is about the one name, the names and the topic must stand together.
        if len(names) == 1 and names <= subjects:
            spans = [whole]
        else:
            spans = [subjects.union(*held[at : at + 2]) for at in range(len(held) or 1)]
        spans = [own for own in spans if len(own & names) >= len(names) - (len(names) > 2)]
        # Words cannot be looked for in another language, so there the vectors vouch for them.
        if hit.cosine >= _ALIKE and language != self._language and (names or self._known):
            topic = frozenset(each for each in topic if each.role == "topic" or each.label.isascii())
        loose = max((max(self._share(own, topic), 0.3 * (len(names) > 1)) for own in spans), default=0)
        firm = max((self._firmness(own, topic) for own in spans), default=0)
        if self._is_open and is_about and names <= whole and self._known <= whole:
            firm, loose = max(firm, _MOST), max(loose, 0.4)
        # Ordinary words can meet by chance, so the article must be titled by one.
        is_by_chance = not names and not self._known and not (subjects & topic and firm >= _MOST)
        # What the user may not be able to read cannot be the answer by a passing mention.
        is_aside = language not in (self._language, "en") and not names <= self.held_in(passage.title)
        is_elsewhere = not names and not abroad <= whole
        return Support(0 if is_by_chance or is_aside or is_elsewhere or not self._reports(passage) else firm, loose)

    def _firmness(self, held: Concepts, topic: Concepts) -> float:
        """All that is met counts for it, so a rare name makes up for a turn of phrase where a common one does not."""
        if topic and not held & topic:
            return 0
        met = sum(self._weights[each] for each in held & self._typed)
        share = met / (met + sum(self._weights[each] for each in topic - held) or 1)
        # The glossary's words are sure to be the subject, where another word may only be a turn of phrase.
        return share if held & self._known or not self._known or share >= _NEARLY_ALL else 0

    def _reports(self, passage: Passage) -> bool:
        """If a quarter's results are asked for, whether this tells them. Before they are out, there are previews."""
        quarters = frozenset(each for each in self._hints & self._premise if each.gloss == "quarter")
        if (
            "results" not in self._query.cues
            or self._is_of_the_future
            or not (quarters or "quarter" in self._query.cues)
        ):
            return True
        items = [each.gloss for each in self._topic & self._premise if each.gloss not in ("", "results")] or _REPORTED
        told = (
            text
            for text in (passage.title, *passage.sentences)
            if (not quarters or quarters & self.held_in(text))
            and speaks("reported", text)
            and any(speaks(item, text) for item in items)
        )
        return not speaks("preview", passage.title) and any(not speaks("preview", text) for text in told)

    def sentences(self, hits: Sequence[Hit], index: PassageIndex, answering: Container[int]) -> list[Sentence]:
        """Those of the best articles that bear on the question.

        A hit's score is its support, and `answering` holds the first rows of the articles that may be quoted.
        """
        best: dict[int, Hit] = {}
        for hit in hits:
            if len(best) < _MOST_ARTICLES:
                best.setdefault(hit.passage.rows.start, hit)
        rows = {row for each in best.values() for row in each.passage.rows[:_MOST_PASSAGES]}
        passages = index.passages(rows | {hit.passage.row for hit in hits if hit.passage.rows.start in best})
        found: list[Sentence] = []
        for rank, (start, hit) in enumerate(best.items()):
            texts = [text for each in passages if each.rows.start == start for text in each.sentences]
            standing = hit.score**0.5 * freshness(hit.passage.day, self._query) / (1 + rank / 25)
            found += self._of_article(hit.passage, texts, standing, is_background=start not in answering)
        return found

    def _of_article(
        self, article: Passage, texts: list[str], standing: float, *, is_background: bool
    ) -> Iterator[Sentence]:
        subjects, held = self._subjects(article), [self.held_in(text) for text in (article.title, *texts)]
        wanted = self._topic or self._hints
        is_about = bool(subjects & self._names) or not self._names
        least = 0 if self._topic & self._premise else 0.1
        on_topic = is_about * max(self._share(subjects.union(*held[:2]), wanted), least) ** 0.5
        if not self._places <= subjects.union(*held):
            standing *= 0.4
        if self._move and "why" in self._query.cues and not self._move & subjects.union(*held[:2]):
            standing *= 0.6
        is_of_results = "results" in self._query.cues and not self._is_of_the_future
        if is_of_results and speaks("preview", article.title):
            standing *= 0.3
        opening = _content(" ".join([article.title, *texts[:2]]))
        for place, (text, own) in enumerate(zip((article.title, *texts), held, strict=True), -1):
            near = own | subjects | held[max(place, 0)]
            sayings = ((1, own), (0.9, own | subjects), (0.65, near))
            named = max(weight * self._share(said, self._names) for weight, said in sayings)
            topic = 0.65 * self._share(own, wanted, 0) + 0.35 * self._share(near, wanted, 0)
            lead = on_topic / (1 + max(place, 0) / 12)
            score = named**2 * (topic + 0.7 * lead + 0.4 * self._share(own, self._hints, 0))
            if own & self._move and own & self._names and any(each.gloss == "after" for each in own):
                score *= 2  # it says that it moved, and on what
            if self._items & own and _AMOUNT.search(text):
                score *= 1.4  # an amount says more than "strong"
            if not score:
                continue
            fitness = self._fitness(text, place, own)
            # Pages end in other stories and in their authors' lives, which share nothing with the opening.
            is_tied = bool(own & (self._names | self._topic)) or len(_content(text) & opening) >= 2
            follows = place <= 1 or (bool(FIGURE.search(text)) and bool(own or held[place] & self._topic))
            is_stray = not (is_tied or (follows and is_about)) or not _is_a_statement(text, place)
            is_outdated = is_of_results and speaks("preview", text)
            is_weak = is_background or is_stray or is_outdated
            yield Sentence(
                text, article, place, own | subjects, score * standing * fitness * (_WEAK if is_weak else 1), is_weak
            )

    def _fitness(self, text: str, place: int, held: Concepts) -> float:
        """Less for what the user may not read, for what is no statement, and for a move the other way."""
        language = _language(text)
        fitness = 1.0 if language == self._language else 0.5 if language == "en" else 0.25
        is_whole = len(text) >= 12 if language != "en" else len(text) >= 35 and text[-1] in '.”"’…'
        if place >= 0 and (not is_whole or not _is_a_statement(text, place)):
            fitness *= 0.3
        if any(map(text.lower().__contains__, phrases("routine"))) and not held & self._topic:
            fitness *= 0.15
        if self._opposite and not held & self._move and speaks(self._opposite, text):
            fitness *= 0.6
        return fitness


def _is_a_statement(text: str, place: int) -> bool:
    return place < 0 or not _NOT_A_STATEMENT.search(text)


def _content(text: str) -> set[str]:
    plain = listed("plain")
    return set(terms(" ".join(word for word in text.split() if word.lower() not in plain)).split())


def _language(text: str) -> str:
    return "ko" if _HANGUL.search(text) else "zh" if IS_CJK.search(text) else "en"
