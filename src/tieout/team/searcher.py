"""The WebSearcher's live side: it brings articles from the web into the record, where the search then finds them."""

import re
from collections.abc import Callable
from datetime import date, timedelta

from tieout.languages import language_of, wording
from tieout.news.gathering import Gathered, Gatherer
from tieout.news.query import Concept, Query
from tieout.planner.planner import Proposal
from tieout.planner.request import Request
from tieout.team.evidence import Evidence
from tieout.team.ledger import Needs
from tieout.team.privacy import is_private
from tieout.team.progress import counted
from tieout.team.research import Researcher
from tieout.values.errors import NoDataError, SearchError
from tieout.values.news import WebQuery

MOST_SEARCHES = 4
"""In one run, since each can cost a credit."""
_MOST_WORDS = 10
_MOST_TICKERS = 4
_YAHOOS_REACH = timedelta(14)
_HALF_LIVES = 6
"""How far back a question with no period looks. Older articles would hardly rank."""
_RELATIVE = re.compile(r"(?i)\b(?:this|last|past|so far|to date|ytd)\b|이번|지난|올해|작년|[本这上个]月|[今去]年")


class WebSearcher:
    name = "WebSearcher"
    description = "Searches the web for news."
    needs: Needs = ()

    def __init__(self, gatherer: Gatherer, researcher: Researcher, today: Callable[[], date]) -> None:
        self._gatherer, self._researcher, self._today = gatherer, researcher, today

    def is_wanted(self, evidence: Evidence, proposal: Proposal) -> bool:
        """A question that may only be a figure in unknown words stays on this machine."""
        request = proposal.request
        if evidence.sought:
            return False
        if route := self._researcher.route(evidence, proposal):
            is_of_a_company = proposal.symbols and not route.wants_a_figure
            return route.is_sure or bool(route.plan or is_of_a_company)
        return bool(proposal.plan and request and (request.kind == "news" or _in_the_news(request)))

    def work(self, instruction: str, evidence: Evidence) -> str:
        if not (query := self._query(instruction, evidence)) or not (words := _keywords(query)):
            return ""
        if words in evidence.searched or len(evidence.searched) >= MOST_SEARCHES or evidence.stop.is_set():
            return ""
        evidence.searched.append(words)
        first, last = query.scope.first, query.scope.last
        since = first or (last - timedelta(_HALF_LIVES * query.half_life) if query.half_life else None)
        until = last if evidence.backdated or last < evidence.as_of else None
        gathered = self._gatherer.search(WebQuery(words, language_of(words), "news", since, until))
        if gathered.source and gathered.problems:  # or a wrong key would go unseen
            _notice(evidence, " ".join([*gathered.problems, f"So {gathered.source} was searched instead."]))
        if gathered.source and not gathered.found and len(evidence.searched) < MOST_SEARCHES:
            evidence.searched.append(words)
            gathered = self._gatherer.search(WebQuery(words, language_of(words), "general", first, until))
        if not gathered.source:
            _notice(evidence, " ".join([*gathered.problems, "So the web was not searched."]))
            return "The web could not be searched."
        return f"{gathered.source} gave {counted(_keep(gathered, evidence), 'article')}."

    def fetch_tickers(self, instruction: str, evidence: Evidence) -> None:
        """For the DataCollector: Yahoo's news of the instruments that are named."""
        if not (query := self._query(instruction, evidence)) or self._today() - query.scope.last > _YAHOOS_REACH:
            return
        traded = [each.symbol for each in self._researcher.named(query) if each.kind in ("stock", "etf", "index")]
        for symbol in traded[:_MOST_TICKERS]:
            if symbol not in evidence.tickers_read and not evidence.stop.is_set():
                evidence.tickers_read.append(symbol)
                _keep(gathered := self._gatherer.about(symbol), evidence)
                for problem in gathered.problems:
                    _notice(evidence, f"{problem} So its news was not read.")

    def _query(self, instruction: str, evidence: Evidence) -> Query | None:
        if _may_name_holdings(instruction, evidence):
            return None
        if instruction == evidence.question and (name := _in_the_news(evidence.request)):
            instruction = name
        try:
            return self._researcher.query_for(instruction, evidence)
        except (NoDataError, SearchError):  # it asks about later days, or nothing that is found could be searched
            return None


def _in_the_news(request: Request | None) -> str:
    """For a note or an overview, whose other words are no keywords."""
    return request.overview.called if request and request.overview else ""


def _may_name_holdings(instruction: str, evidence: Evidence) -> bool:
    """Once a model could have seen the holdings, no words of its own leave this machine."""
    proposal = evidence.proposals.get(evidence.question)
    if evidence.reads_holdings or (proposal and is_private(proposal.plan)):
        return True
    return evidence.recalls_holdings and instruction != evidence.question


def _keywords(query: Query) -> str:
    """Not the whole question: Google News wants every word to match, and the user's amounts are nobody's business."""
    said = query.text.casefold()
    own = [_as_written(each) for each in query.concepts if each.label and each.label.casefold() in said]
    is_specific = bool(query.of("name", "topic", "word"))
    names = {each.label for each in query.of("name")}
    words = [word for word in own if word in names or (word and not re.search(r"(?<![A-Za-z])\d", word))]
    return " ".join(list(dict.fromkeys(words))[:_MOST_WORDS]) if is_specific else ""


def _as_written(concept: Concept) -> str:
    """As an article would have it. "올랐" is only the stem of a verb, and the search's dates stand for "this month"."""
    if concept.gloss in ("rise", "fall"):
        return str(wording(language_of(concept.label), "questions")[concept.gloss])
    return "" if concept.gloss == "period" and _RELATIVE.search(concept.label) else concept.label


def _keep(gathered: Gathered, evidence: Evidence) -> int:
    """All is in the record by now. The run is shown only what was public by its date."""
    seen = [each for each in gathered.found if (each.day <= evidence.as_of if each.day else not evidence.backdated)]
    evidence.gathered += seen
    return len(seen)


def _notice(evidence: Evidence, text: str) -> None:
    if text not in evidence.notices:
        evidence.notices.append(text)
