"""How well each sentence of the relevant articles answers a question."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

from tieout.languages import script_of
from tieout.news.glossary import speaks
from tieout.news.relevance import FIGURE, Concepts, Judge
from tieout.news.search import freshness
from tieout.news.terms import terms
from tieout.news.words import listed, phrases
from tieout.values.search import Hit, Passage, Passages

_MOST_ARTICLES = 40
_MOST_PASSAGES = 14
_BACKGROUND = 0.7
_AMOUNT = re.compile(r"[$€£]\s?\d|\d ?[조억亿]")
_NOT_A_STATEMENT = re.compile(
    r"[?？:]$|^[a-z]|\b(?:[Yy]ou|[Yy]our|I(?!\.)|[Ll]et['’]s|Discover|Explore|Click|Uncover|[Ww]e['’]ll)\b|\|"
)
_OF_AN_EARLIER_QUARTER = re.compile(r"(?i)\b(?:last quarter|a quarter ago|most recently reported|previous quarter)\b")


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


def scored(judge: Judge, hits: Sequence[Hit], index: Passages, answering: Container[int]) -> list[Sentence]:
    """A hit's score is its support, and `answering` holds the first rows of the articles that may be quoted."""
    best: dict[int, Hit] = {}
    for hit in hits:
        if len(best) < _MOST_ARTICLES:
            best.setdefault(hit.passage.rows.start, hit)
    rows = {row for each in best.values() for row in each.passage.rows[:_MOST_PASSAGES]}
    passages = index.passages(rows | {hit.passage.row for hit in hits if hit.passage.rows.start in best})
    found: list[Sentence] = []
    for rank, (start, hit) in enumerate(best.items()):
        texts = [text for each in passages if each.rows.start == start for text in each.sentences]
        standing = hit.score**0.5 * freshness(hit.passage.day, judge.query) / (1 + rank / 25)
        found += _Page(judge, hit.passage, texts).sentences(standing, is_answering=start in answering)
    return found


class _Page:
    """One article. Its lines are its title and then its sentences."""

    def __init__(self, judge: Judge, article: Passage, texts: list[str]) -> None:
        self._judge, self._article, self._lines = judge, article, [article.title, *texts]
        self._subjects, self._held = judge.subjects(article), [judge.held_in(text) for text in self._lines]
        self._is_about = bool(self._subjects & judge.names) or not judge.names
        title = _content(article.title)
        # Where a page opens with its author's life, that has nothing of the title.
        self._opening = title.union(*(own for own in map(_content, texts[:2]) if own & title))

    def sentences(self, standing: float, *, is_answering: bool) -> Iterator[Sentence]:
        standing *= self._standing()
        for line, (text, own) in enumerate(zip(self._lines, self._held, strict=True)):
            if score := self._score(line):
                is_background = not (is_answering and self._is_tied(line)) or self._may_mislead(line)
                score *= standing * self._fitness(line) * (_BACKGROUND if is_background else 1)
                yield Sentence(text, self._article, line - 1, own | self._subjects, score, is_background)

    def _standing(self) -> float:
        """Less for another country, for an article that does not open with the move, and for a preview."""
        judge, standing = self._judge, 1.0
        if not judge.places <= self._subjects.union(*self._held):
            standing *= 0.4
        if judge.move and "why" in judge.query.cues and not judge.move & self._subjects.union(*self._held[:2]):
            standing *= 0.6
        if judge.is_of_results and speaks("preview", self._article.title):
            standing *= 0.3
        return standing

    def _score(self, line: int) -> float:
        judge, subjects, own = self._judge, self._subjects, self._held[line]
        if "link" in judge.query.cues and not (judge.names <= own or (own and judge.names <= self._held[0])):
            return 0  # it tells of only one of the two
        wanted, near = judge.topic or judge.hints, own | subjects | self._held[max(line - 1, 0)]
        sayings = ((1, own), (0.9, own | subjects), (0.65, near))
        named = max(weight * judge.share(said, judge.names) for weight, said in sayings)
        topic = 0.65 * judge.share(own, wanted, 0) + 0.35 * judge.share(near, wanted, 0)
        least = 0 if judge.topic & judge.premise else 0.1
        on_topic = self._is_about * max(judge.share(subjects.union(*self._held[:2]), wanted), least) ** 0.5
        lead = on_topic / (1 + max(line - 1, 0) / 12)
        score: float = named**2 * (topic + 0.7 * lead + 0.4 * judge.share(own, judge.hints, 0))
        if own & judge.move and own & judge.names and any(each.gloss == "after" for each in own):
            score *= 2  # it says that it moved, and on what
        if own & judge.items and _AMOUNT.search(self._lines[line]):
            score *= 1.4  # an amount says more than "strong"
        return score

    def _fitness(self, line: int) -> float:
        """Less for what the user may not read, for what is no statement, and for a move the other way."""
        judge, text, own = self._judge, self._lines[line], self._held[line]
        script = script_of(text)
        fitness = 1.0 if script == judge.language else 0.5 if script == "en" else 0.25
        is_whole = len(text) >= 12 if script != "en" else len(text) >= 35 and text[-1] in '.”"’…'
        if line and (not is_whole or _NOT_A_STATEMENT.search(text)):
            fitness *= 0.3
        if self._is_routine(line):
            fitness *= 0.15
        moves = {"up", "down"} & judge.query.cues
        if len(moves) == 1 and not own & judge.move and speaks("fall" if "up" in moves else "rise", text):
            fitness *= 0.6
        return fitness

    def _is_routine(self, line: int) -> bool:
        asked = {each for each in self._held[line] & self._judge.topic if each.gloss != "results"}
        return not asked and any(map(self._lines[line].lower().__contains__, phrases("routine")))

    def _is_tied(self, line: int) -> bool:
        """Pages end in other stories and in their authors' lives, which share nothing with the opening."""
        judge, text, own = self._judge, self._lines[line], self._held[line]
        if (line and _NOT_A_STATEMENT.search(text)) or self._is_routine(line):
            return False
        if own & (judge.names | judge.topic) or len(_content(text) & self._opening) >= 2:
            return True
        return self._is_about and bool(FIGURE.search(text) and (line <= 2 or own or self._held[line - 1] & judge.topic))

    def _may_mislead(self, line: int) -> bool:
        """Among a company's figures: what may be another company's, a forecast, or an earlier quarter's."""
        judge, text = self._judge, self._lines[line]
        is_shared = len(judge.names) == 1 and len(self._article.symbols) > 1
        is_named = any(each & judge.names for each in self._held[max(line - 1, 1) : line + 1]) or not line
        if is_shared and not is_named and judge.query.cues & {"results", "item"}:
            return True
        return judge.is_of_results and (speaks("preview", text) or bool(_OF_AN_EARLIER_QUARTER.search(text)))


def _content(text: str) -> set[str]:
    plain = listed("plain")
    return set(terms(" ".join(word for word in text.split() if word.lower() not in plain)).split())
