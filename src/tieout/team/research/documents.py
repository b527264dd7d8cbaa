"""The search of documents and filings: from a question to the pages that answer it, or to why there are none."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tieout.market.directory import title
from tieout.news.brief import Brief
from tieout.news.documents import choosing, risks
from tieout.news.documents.accounting import accounting_terms
from tieout.news.documents.choosing import Naming
from tieout.news.documents.passages import within
from tieout.news.documents.quoting import opening_of, quotations
from tieout.news.documents.ranking import ranked_parts, weights_of
from tieout.news.documents.shelf import EVER, ORDINALS, QUARTER, YEAR, Document, quarter_in, years_in
from tieout.news.documents.wanted import ANNUAL, QUARTERLY, Wanted, wanted_in
from tieout.news.query import HINT_WEIGHT, Concept, Query, merged, of_instrument
from tieout.news.search import Search
from tieout.news.wording import read_concepts
from tieout.planner.planner import Planner
from tieout.planner.spans.lexicon import lexicon
from tieout.team.research.asking import asked
from tieout.values.data import Article
from tieout.values.documents import RISK_FACTORS, place_of
from tieout.values.errors import NoDataError
from tieout.values.formats import listing, show_day
from tieout.values.instruments import Instrument
from tieout.values.search import Hit, Match, Scope

_HALF = 0.5
_MOST_NAMED = 3
_MOST_PASSAGES = 5000
_IN_A_10_Q = {"7": "2", "7A": "3", "8": "1"}
"""By its number in a 10-K."""
_OLDER = 0.9
_A_NAME = r"(?<![A-Za-z])(?![a-z])(?i:{})(?![A-Za-z])"


class WhichOneError(NoDataError):
    """The question has to be asked back."""


@dataclass(frozen=True, slots=True)
class Sought:
    """A question about documents, as it was understood."""

    wanted: Wanted
    concepts: list[Concept]
    companies: list[Instrument]
    brief: Brief | None = None
    """Where it had to be made to tell whether the documents answer."""

    @property
    def naming(self) -> Naming:
        return Naming(self.wanted.rest, [each for each in self.concepts if each.role == "name"])

    @property
    def called(self) -> list[Concept]:
        own = (each for each in self.concepts if each.role not in ("hint", "place"))
        return [each for each in own if each.label in self.wanted.called]

    @property
    def filers(self) -> list[Instrument]:
        symbols = {each.match.symbol for each in self.called}
        return [each for each in self.companies if each.symbol in symbols] or self.companies


class Librarian:
    def __init__(self, planner: Callable[[], Planner], search: Callable[[], Search]) -> None:
        self._planner, self._search = planner, search

    def visible(self, scope: Scope) -> list[Document]:
        return [each for each in self._search().shelf().documents if each.is_visible(scope)]

    def by_author(self, text: str, scope: Scope) -> Wanted | None:
        """For "what does Bernwell expect?", where that word only begins the name of one of the user's files."""
        own = (each for each in self.visible(scope) if not each.is_fetched)
        names = {word for each in own for word in choosing.own_words(each)[:1]}
        said = [found for name in sorted(names) if (found := re.search(_A_NAME.format(re.escape(name)), text))]
        known = asked(text, self._planner(), scope.last).instruments if said else {}
        for found in said:
            is_listed = any(start < found.end() and found.start() < end for start, end in known)
            if len(found[0]) > 3 and not is_listed and not lexicon().is_known_english(found[0].lower()):
                return wanted_in(f"the {found[0]} report says {text[: found.start()]} {text[found.end() :]}")
        return None

    def sought(self, wanted: Wanted, scope: Scope) -> Sought:
        search = self._search()
        own = asked(wanted.rest, self._planner(), scope.last)
        # A report's own "margin" or "target" is no figure or company of ours.
        names = {place: each for place, each in own.instruments.items() if each.kind != "series"}
        concepts = [of_instrument(own.text[slice(*place)], each) for place, each in names.items()]
        rest = own.text
        for start, end in names:
            rest = f"{rest[:start]}{' ' * (end - start)}{rest[end:]}"
        terms, rest = accounting_terms(rest)
        years = [Concept(str(each), Match((str(each),)), "hint", HINT_WEIGHT) for each in years_in(rest)]
        if quarter := quarter_in(rest):
            spellings = Match((f"q{quarter}", f"{ORDINALS[quarter - 1]} quarter"))
            years.append(Concept(f"Q{quarter}", spellings, "hint", HINT_WEIGHT))
        rest = re.sub(r"\bFY\b", " ", QUARTER.sub(" ", YEAR.sub(" ", rest)))
        others = read_concepts(rest, {}, lambda phrase: search.is_held(phrase, EVER), lexicon().is_known_english)
        if terms:  # the reader took a verb for the topic, since it saw none
            others = [
                replace(each, role="hint") if each.role == "word" and each.weight < 1 else each for each in others
            ]
        companies = [each for each in names.values() if each.kind in ("stock", "unlisted")]
        if len(set(companies)) > 1:  # then it compares companies, and not years
            wanted = replace(wanted, is_of_changes=False)
        return Sought(wanted, merged([*concepts, *terms, *others, *years]), list(dict.fromkeys(companies)))

    def meant(self, sought: Sought, scope: Scope) -> list[Document]:
        """Raises WhichOneError if it names no company, and the filings of several are held."""
        wanted, visible = sought.wanted, self.visible(scope)
        if not wanted.forms:
            papers = choosing.papers_meant(visible, wanted, sought.called)
            return choosing.named_among(papers, sought.naming) or papers
        companies = choosing.filings_meant(visible, wanted, sought.naming)
        if len(companies) > 1 and not (sought.companies or sought.called):
            raise WhichOneError("Which company's filing do you mean?")
        if wanted.is_of_changes:
            return _two_years(companies[0], wanted.years) if companies else []
        return [each for filings in companies for each in choosing.of_the_period(filings, wanted)]

    def brief(self, sought: Sought, documents: Sequence[Document], scope: Scope) -> Brief:
        """Raises NoDataError if they do not answer."""
        index, wanted = self._search().index, sought.wanted
        query = Query(wanted.rest, tuple(_topics(sought, documents)), scope, frozenset({"documents"}))
        if wanted.is_of_changes:
            return Brief(query, changes=self._changes(documents))
        # A form that is only named so, or a Korean one, has no Items.
        item = _IN_A_10_Q.get(wanted.item, wanted.item) if wanted.forms == (QUARTERLY,) else wanted.item
        item = item if any(index.count(within(each.place.key, item), EVER) for each in documents) else ""
        if wanted.item and not item:
            risk = accounting_terms("risks")[0] if wanted.item == RISK_FACTORS else []
            if not risk:
                raise NoDataError(f"I found no Item {wanted.item} in {_names(documents)}.")
            query = replace(query, concepts=(*query.concepts, *risk))
        if not query.of("name", "topic", "word", "place"):
            listed = risks.headings(self._risk_factors(documents[0])) if item == RISK_FACTORS else []
            chosen = opening_of(index, documents[0], item, listed)
            note = f"These are the opening statements of {documents[0].name}, and not a summary."
            note = f"{documents[0].name} lists {len(listed)} risk factors, and these come first." if listed else note
            if chosen:
                return Brief(replace(query, concepts=()), chosen, note)
            raise NoDataError(f"Ask what {documents[0].name} says about something.")
        weights = weights_of(index, query.concepts)
        standings = {each: 1 if each is documents[0] else _OLDER for each in documents}
        if chosen := quotations(ranked_parts(index, weights, standings, item), weights):
            return Brief(query, chosen)
        about = " ".join(dict.fromkeys(each.label for each in query.of("name", "topic", "word", "place")))
        raise NoDataError(f'I found nothing on "{about}" in {_names(documents)}.')

    def pages(self, text: str, scope: Scope) -> list[Hit]:
        """For a search: the best passage of each page that matches well, or is of a document that is named."""
        if not (visible := self.visible(scope)):
            return []
        wanted = wanted_in(text) or Wanted(text)
        sought, index = self.sought(wanted, scope), self._search().index
        named = choosing.named_among(visible, sought.naming)
        standings = {each: choosing.standing(each, text, wanted.forms) for each in named or visible}
        weights = weights_of(index, _topics(sought, named, is_a_search=True) or sought.concepts)
        parts = ranked_parts(index, weights, standings)
        return [replace(each.hits[0], score=each.score) for each in parts if named or each.share >= _HALF]

    def none_held(self, sought: Sought, scope: Scope) -> str:
        wanted, day = sought.wanted, show_day(scope.last)
        if not wanted.forms:
            held = self._search().shelf().documents
            if not scope.undated and any(not each.day for each in choosing.papers_meant(held, wanted, sought.called)):
                return "That document has no date, so a question about the past cannot see it."
            return f"I hold no such document as of {day}. Add it with `tieout import`."
        form = wanted.forms[0] if len(wanted.forms) == 1 else "filing"
        which = " ".join(
            [
                *map(str, wanted.years[:1] * (not wanted.is_of_changes)),
                *[f"Q{wanted.quarter}"] * bool(wanted.quarter),
                form,
            ]
        )
        whose = f" of {title(sought.filers[0])}" if sought.filers else ""
        return f"I hold no {which}{whose} as of {day}. Add it with `tieout import`."

    def _changes(self, documents: Sequence[Document]) -> risks.RiskChanges:
        if len(documents) < 2:
            raise NoDataError(f"I hold {documents[0].name}, but not the annual report to compare it with.")
        now, then = (self._risk_factors(each) for each in documents)
        if not (now and then and (changes := risks.compare(then, now))):
            raise NoDataError(f"I found no lists of risk factors to compare in {_names(documents)}.")
        return changes

    def _risk_factors(self, document: Document) -> list[Article]:
        hits = self._search().index.by_words([(within(document.place.key, RISK_FACTORS), 1)], [], EVER, _MOST_PASSAGES)
        parts = self._planner().directory.reader.articles_at(list({hit.passage.url for hit in hits}))
        return sorted(parts, key=lambda each: place.part if (place := place_of(each.url)) else 0)


def _topics(sought: Sought, documents: Sequence[Document], *, is_a_search: bool = False) -> list[Concept]:
    """What is looked for in the documents: not what only said which they are."""
    called = [] if is_a_search else sought.called
    words = {word for each in documents for word in choosing.own_words(each)}
    authors = {each.match.symbol for each in called}
    of_one_company = [each for each in documents if is_a_search or len(set(each.symbols) - authors) < 2]

    def names_them(concept: Concept) -> bool:
        if concept.role != "name":
            return False
        is_spelt = is_a_search and any(concept.label.lower() in word for word in words)
        return is_spelt or any(choosing.is_about(each, concept) for each in of_one_company)

    return [each for each in sought.concepts if each not in called and not names_them(each)]


def _two_years(filings: Sequence[Document], years: Sequence[int]) -> list[Document]:
    """The later annual report, and the earlier if it is held."""
    annual = {each.year: each for each in reversed(filings) if each.form == ANNUAL and "/" not in each.place.form}
    last = max(years, default=max(annual, default=0))
    first = min(years) if len(set(years)) > 1 else last - 1
    return [annual[year] for year in (last, first) if year in annual] if last in annual else []


def _names(documents: Sequence[Document]) -> str:
    names = [each.name for each in documents]
    return listing(names) if len(names) <= _MOST_NAMED else f"{len(names)} documents"
