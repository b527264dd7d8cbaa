"""Which of the search's articles are really about a question."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tieout.languages import about, language_of, script_of
from tieout.news.glossary import glossed, speaks
from tieout.news.query import Concept, Query
from tieout.news.terms import terms
from tieout.values.search import Hit, Passage

Concepts = frozenset[Concept]

FIGURE = re.compile(r"[$€£₩]\s?\d|\d ?(?:%|％|percent|[bmt]r?illion|cents|[조억만亿万元원])|\d[.,/]\d")
_EXCHANGE = re.compile(r"(?i:nasdaq|nyse)\w*: ?(?=[A-Z]{1,5}\b)")
_ITEMS = ("revenue", "EPS", "profit", "operating income")
_MOST = 0.6
_NEARLY_ALL = 0.8
_SECOND_BEST = 0.7
_FEW_DAYS = 12
_ALIKE = 0.55


class Support(NamedTuple):
    firm: float
    """Says whether the question is answered at all."""
    loose: float
    """Says whether a passage may add to the answer."""


class Judge:
    def __init__(self, query: Query, weights: Mapping[Concept, float]) -> None:
        self.query, self._weights, self.language = query, weights, language_of(query.text)
        self._phrases = {each: [f" {phrase} " for phrase in each.match.phrases] for each in query.concepts}
        self.names, self.topic = frozenset(query.of("name")), frozenset(query.of("topic", "word"))
        # The stem of "Boeing" is also the oil industry's "BOE", and that of "Corning" is corn.
        self._cut_short = frozenset(
            each for each in self.names if each.label.isalpha() and len(terms(each.label)) <= len(each.label) - 3
        )
        self.hints, self.places = frozenset(query.of("hint")), frozenset(query.of("place"))
        self.premise = frozenset(each for each in query.concepts if each.is_premise)
        self._results = frozenset(each for each in query.concepts if each.gloss == "results")
        self.items = frozenset(each for each in query.concepts if each.gloss in _ITEMS)
        self._known = frozenset(query.of("topic")) & self.premise
        self._typed = frozenset(each for each in query.concepts if not each.is_implied and not each.is_a_period)
        moves = {"up", "down"} & query.cues
        self.move = frozenset(each for each in self.hints if each.gloss in ("rise", "fall"))
        is_brief = bool(query.scope.first and (query.scope.last - query.scope.first).days <= _FEW_DAYS)
        is_a_move = "why" in query.cues and bool(moves or is_brief)
        # A company's results, or its news of a few days, are the answer in whatever words they are asked for.
        self._is_open = bool(self.names & self.premise) and (is_a_move or "results" in query.cues)
        looks_ahead = speaks("preview", query.text) or any(each.gloss == "guidance" for each in self._known)
        self.is_of_results = "results" in query.cues and not looks_ahead

    def held_in(self, text: str) -> Concepts:
        own = f" {terms(_EXCHANGE.sub('', text))} "
        held = frozenset(each for each, spelt in self._phrases.items() if any(map(own.__contains__, spelt)))
        held -= {each for each in held & self._cut_short if each.label.casefold() not in text.casefold()}
        # A figure for revenue is a result, without the word.
        return held | self._results if held & self.items and FIGURE.search(text) else held

    def share(self, held: Concepts, among: Concepts, empty: float = 1.0) -> float:
        total = sum(self._weights[each] for each in among)
        return sum(self._weights[each] for each in among & held) / total if total else empty

    def subjects(self, passage: Passage) -> Concepts:
        """What the whole article is about."""
        return self.held_in(passage.title) | {each for each in self.names if each.match.symbol in passage.symbols}

    def support(self, hit: Hit) -> Support:
        """How much of the question, by IDF, a passage has. Its names and its country cannot be done without."""
        passage, names, topic = hit.passage, self.names & self.premise, self.topic & self.premise
        subjects, held = self.subjects(passage), [self.held_in(each) for each in passage.sentences]
        whole, language = subjects.union(*held), script_of(passage.title)
        is_about = bool(subjects & names) or any(own & names and own & self.move for own in held)
        if not any(each.match.symbol for each in names):
            is_about = names <= (whole if len(names) > 1 else subjects.union(*held[:2]))
        # An article at home need not name its country.
        names_a_place = any(gloss.role == "place" for *_, gloss in glossed(passage.title))
        home = "" if names_a_place else about(language).country_name
        abroad = {each for each in self.places & self.premise if each.gloss != home}
        if not topic:
            return Support(is_about and abroad <= whole, is_about)
        # Unless the article is about the one name, the names and the topic must stand together.
        if len(names) == 1 and names <= subjects:
            spans = [whole]
        else:
            spans = [subjects.union(*held[at : at + 2]) for at in range(len(held) or 1)]
        spans = [own for own in spans if len(own & names) >= len(names) - (len(names) > 2)]
        # Words cannot be looked for in another language, so there the vectors vouch for them.
        if hit.cosine >= _ALIKE and language != self.language and (names or self._known):
            topic = frozenset(each for each in topic if each.role == "topic" or each.label.isascii())
        loose = max((max(self.share(own, topic), 0.3 * (len(names) > 1)) for own in spans), default=0)
        firm = max((self._firmness(own, topic) for own in spans), default=0)
        if self._is_open and is_about and names <= whole and self._known <= whole:
            firm, loose = max(firm, _MOST), max(loose, 0.4)
        # Where the country is only taken for granted, or a statistic is not in the title, another article is likelier.
        is_in_passing = "indicator" in self.query.cues and not subjects & self._known
        if not names and (is_in_passing or not self.places & self.premise <= whole):
            firm *= _SECOND_BEST
        # Ordinary words can meet by chance, so the article must be titled by one.
        is_by_chance = not names and not self._known and not (subjects & topic and firm >= _MOST)
        # What the user may not be able to read cannot be the answer by a passing mention.
        is_aside = language not in (self.language, "en") and not names <= self.held_in(passage.title)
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
        quarters = frozenset(each for each in self.hints & self.premise if each.gloss == "quarter")
        if not self.is_of_results or not (quarters or "quarter" in self.query.cues):
            return True
        # Where no quarter's name can be looked for, a figure may be of any, unless the article is a report.
        if not quarters and not speaks("results", passage.title):
            return False
        asked = [each.gloss for each in self._known if each.gloss not in ("", "results")]

        def tells(text: str, items: Sequence[str]) -> bool:
            is_of_it = (not quarters or quarters & self.held_in(text)) and any(speaks(item, text) for item in items)
            return bool(is_of_it) and speaks("reported", text) and not speaks("preview", text)

        # Any sentence may mention "the results", so there only an item with a figure counts.
        figures = (text for text in passage.sentences if FIGURE.search(text))
        is_told = tells(passage.title, asked or (*_ITEMS, "quarterly results"))
        return not speaks("preview", passage.title) and (
            is_told or any(tells(text, asked or _ITEMS) for text in figures)
        )
