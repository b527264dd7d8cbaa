"""Choosing sentences greedily, by what each adds for its length. What several articles tell counts for more."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date

from tieout.news.query import Concept, Query
from tieout.news.relevance import FIGURE
from tieout.news.scoring import Sentence
from tieout.news.terms import IS_CJK, terms
from tieout.news.words import listed

Points = dict[str, float]
"""What a text tells, and how much each point counts."""

# What each kind of point counts, beside an amount.
_PERCENT, _MOVE, _NAME, _NAME_ASKED_FOR, _WORD, _PAIR = 0.6, 0.15, 0.3, 0.7, 0.15, 0.06
_MOST_CANDIDATES = 300
_WEAKEST = 0.05
"""A candidate's score, beside the best one's."""
_LEAST_NEW = 0.25
"""A sentence with less of its points untold is a repeat."""
_LEAST_WORTH = 0.015
_NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?")
_CAPITALISED = re.compile(r"\b[A-Z][A-Za-z\d]+")
_YEAR_OR_DAY = re.compile(r"20[12]\d|[12]?\d|3[01]")
_OF_THE_SHARES = re.compile(r"(?i)\b(?:shares|stock)\b|주가|股价")
_TICKER_WITH_A_MOVE = re.compile(r"\([A-Z][A-Za-z]*:? ?[A-Z.]* ?[+-]?[\d.]*%?\)")


def _points(text: str, query: Query) -> Points:
    text, plain = _TICKER_WITH_A_MOVE.sub("", text), listed("plain")
    words = " ".join(word for word in text.split() if word.lower() not in plain)
    points = {term: _PAIR if IS_CJK.match(term) else _WORD for term in terms(words).split() if not term[0].isdigit()}
    # In a title every word has a capital.
    if IS_CJK.search(text) or sum(word[0].islower() for word in text.split()) > len(text.split()) / 3:
        names = (name for name in _CAPITALISED.findall(text) if name.lower() not in plain)
        points |= {terms(name): _NAME_ASKED_FOR if "which" in query.cues else _NAME for name in names}
    # Each article gives the day's move as of another minute.
    percent = _MOVE if _OF_THE_SHARES.search(text) else _PERCENT
    for number in _NUMBER.finditer(text):
        if FIGURE.search(text, max(number.start() - 1, 0), number.end() + 9) or not _YEAR_OR_DAY.fullmatch(number[0]):
            # $28.24 billion and $28.2 billion are one figure.
            points[f"{float(number[0].replace(',', '')):.3g}"] = (
                percent if text[number.end() : number.end() + 1] == "%" else 1.0
            )
    return points


def _echoes(points: Mapping[Sentence, Points], query: Query) -> Points:
    """How widely each point is told. The question's own words tell nothing."""
    told_by: dict[str, dict[int, float]] = defaultdict(dict)
    for sentence, own in points.items():
        start = sentence.article.rows.start
        for point in own:
            told_by[point][start] = max(told_by[point].get(start, 0), sentence.score)
    asked = {term for concept in query.concepts for phrase in concept.match.phrases for term in phrase.split()}
    return {point: sum(scores.values()) ** 0.5 for point, scores in told_by.items() if point not in asked}


def choose(sentences: Sequence[Sentence], query: Query, weights: Mapping[Concept, float], room: int) -> list[Sentence]:
    """The most telling first, each with its worth beside the first as its score. `room` is in characters."""
    candidates = sorted(sentences, key=lambda each: -each.score)[:_MOST_CANDIDATES]
    candidates = [each for each in candidates if each.score >= candidates[0].score * _WEAKEST]
    points = {each: _points(each.text, query) for each in candidates}
    titles = {each.article.rows.start: _points(each.article.title, query) for each in candidates}
    echo = _echoes(points, query)
    told, unanswered = set[str](), set(query.of("topic", "word"))
    whole = sum(weights[each] for each in unanswered) or 1
    cited, days = Counter[int](), Counter[date | None]()
    # A course of events, or a list of names, is spread over many days.
    is_spread = bool(query.cues & {"timeline", "which"}) and "results" not in query.cues

    def cost(each: Sentence) -> int:
        title = 0 if cited[each.article.rows.start] else len(each.article.title) + 15
        return title + (len(each.text) + 1 if each.place >= 0 else 0)

    def news(own: Points) -> float:
        return sum(weight * echo.get(point, 0) for point, weight in own.items() if point not in told)

    def worth(each: Sentence) -> float:
        own, start = points[each], each.article.rows.start
        novelty = sum(weight for point, weight in own.items() if point not in told) / (sum(own.values()) or 1)
        if novelty < _LEAST_NEW:
            return 0
        gain = news(own) + (0.5 * news(titles[start]) if each.place >= 0 else 0)
        length = 100 + cost(each) + (len(each.text) if each.place < 0 else 0)
        answers = 1 + sum(weights[concept] for concept in each.has & unanswered) / whole
        crowding = 1 + 0.3 * days[each.article.day] * is_spread
        return float(each.score * answers * (novelty * gain) ** 0.5 / length**0.7 / crowding)

    chosen: list[Sentence] = []
    first = 0.0
    while fitting := [each for each in candidates if 0 < cost(each) <= room]:
        # The first must answer the question, even if another has more to tell.
        best = max(fitting, key=worth if chosen else lambda each: (not each.is_background, worth(each) * each.score**2))
        first = max(first, worth(best)) or 1
        if chosen and worth(best) <= first * _LEAST_WORTH:
            break
        chosen.append(replace(best, score=worth(best) / first))
        room -= cost(best)
        candidates.remove(best)
        cited[best.article.rows.start] += 1
        days[best.article.day] += 1
        told.update(points[best], titles[best.article.rows.start])
        unanswered -= best.has
    return chosen
