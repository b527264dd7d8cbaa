"""Takes the questions that ask what a document or a filing says, fetches the filings, and keeps what was found."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import Protocol

from tieout.news.documents.wanted import ANNUAL, FORMS, Wanted, wanted_in
from tieout.news.query import of_instrument
from tieout.planner.planner import Planner, Proposal
from tieout.planner.request import Request
from tieout.team.evidence import Evidence, Research
from tieout.team.progress import counted
from tieout.team.research.asking import asked, normal
from tieout.team.research.documents import Librarian, Sought, WhichOneError
from tieout.values.documents import RISK_FACTORS
from tieout.values.errors import NoDataError, SearchError, SourceError
from tieout.values.instruments import Instrument
from tieout.values.search import Scope

_MOST_FILERS = 3
_OF_A_NOTE = {"business": "1", "risks": RISK_FACTORS}
_AS_A_TOPIC = r"(?i)\b(?:about|on|regarding)\b.*"
_IT_SAYS = re.compile(r"(?i)\b(?:does|did) it (?:say|mention|claim)\b|^(?:and )?(?:anything )?(?:about|on) ")


class FilingSource(Protocol):
    def covers(self, company: Instrument) -> bool: ...

    def fetch(self, company: Instrument, forms: Sequence[str], as_of: date, years: Sequence[int], count: int) -> int:
        """Keep the latest `count` of each form, or those of the years. Raises SourceError."""


class Consultant:
    def __init__(self, planner: Callable[[], Planner], librarian: Librarian, source: FilingSource | None) -> None:
        self._planner, self._librarian, self._source = planner, librarian, source

    def takes(self, evidence: Evidence, proposal: Proposal) -> bool:
        """Decided once for a run, on the planner's own reading. It fetches the filings that are asked about."""
        try:
            evidence.sought = None if proposal.is_overview else self._sought(evidence, proposal)
        except SearchError:  # the search of the news meets this too, and says so
            evidence.sought = None
        return evidence.sought is not None

    def work(self, evidence: Evidence) -> str:
        sought, scope = evidence.sought, _scope(evidence)
        assert sought is not None
        try:
            if not (documents := self._librarian.meant(sought, scope)):
                raise NoDataError(self._librarian.none_held(sought, scope))
            brief = sought.brief or self._librarian.brief(sought, documents, scope)
        except (NoDataError, SearchError) as error:
            is_unclear = isinstance(error, WhichOneError)
            symbols = [each.symbol for each in sought.filers]
            evidence.proposals[evidence.question] = Proposal(
                "clarify" if is_unclear else "no_data", str(error), symbols=symbols
            )
            return str(error)
        named = (each.place.symbol for each in documents if each.place.symbol)
        subjects = self._planner().directory.many(dict.fromkeys(named))
        if subjects:  # so that "and its price?" has a subject
            request = Request(kind="news", subjects=[each.symbol for each in subjects])
            evidence.proposals[evidence.question] = replace(evidence.proposals[evidence.question], request=request)
        evidence.research = Research(brief, subjects, wants_a_figure=False)
        evidence.briefs.append(brief)
        return f"Read {counted(len(documents), 'document')}."

    def read_for_a_note(self, evidence: Evidence) -> str:
        """How the company's last annual report opens, and its first risk factors."""
        assert evidence.request
        company, scope = self._planner().directory[evidence.request.subjects[0]], _scope(evidence)
        for section, item in _OF_A_NOTE.items() if company.kind == "stock" else ():
            wanted = Wanted("", called=company.symbol, forms=(ANNUAL,), item=item)
            sought = Sought(wanted, [of_instrument(company.symbol, company)], [company])
            if item != RISK_FACTORS:  # both are in one filing
                self._fetch(sought, evidence)
            with suppress(NoDataError, SearchError):
                if documents := self._librarian.meant(sought, scope):
                    evidence.filed[section] = brief = self._librarian.brief(sought, documents, scope)
                    evidence.briefs.append(brief)
        return "Read its annual report." if evidence.filed else ""

    def _sought(self, evidence: Evidence, proposal: Proposal) -> Sought | None:
        wanted, scope = wanted_in(normal(evidence.question)) or self._following(evidence), _scope(evidence)
        if not (wanted or proposal.plan):
            wanted = self._librarian.by_author(normal(evidence.question), scope)
        if not wanted or not _may_want_text(wanted, proposal):
            return None
        # "Report", "note" and "file" have other senses, so they count only where a document is held.
        if not (wanted.forms or (wanted.is_own and wanted.says) or self._librarian.visible(scope)):
            return None
        sought = self._with_its_company(self._librarian.sought(wanted, scope), evidence)
        if wanted.forms and not (wanted.is_sure or sought.companies or sought.called) and sought.concepts:
            return None  # "the risk factors of a recession"
        self._fetch(sought, evidence)
        try:
            documents = self._librarian.meant(sought, scope)
            if documents and wanted.forms == FORMS:  # only some kinds of filing are held, and the news tells of all
                sought = replace(sought, brief=self._librarian.brief(sought, documents, scope))
        except NoDataError as error:
            return sought if isinstance(error, WhichOneError) and (wanted.is_sure or wanted.item) else None
        has_no_other_reading = not proposal.is_own and (wanted.says or (wanted.forms and not proposal.plan))
        if documents or (wanted.is_sure and has_no_other_reading):
            return sought
        is_named = any(each.match.symbol and each.role == "name" for each in sought.called)
        if is_named and wanted.says and wanted.forms != FORMS and not proposal.plan:
            evidence.notices.append(self._librarian.none_held(sought, scope))
        return None

    def _with_its_company(self, sought: Sought, evidence: Evidence) -> Sought:
        """A filing whose company is not named is of the one that the session was about."""
        wanted, earlier = sought.wanted, evidence.earlier
        if not wanted.forms or sought.called or not earlier or not earlier.subjects:
            return sought
        if (company := self._planner().directory[earlier.subjects[0]]).kind != "stock":
            return sought
        names = [each for each in sought.naming.names if each.match.symbol]
        if not all(re.search(_AS_A_TOPIC + re.escape(each.label), wanted.rest) for each in names):
            return sought
        name = of_instrument(company.symbol, company)
        return Sought(replace(wanted, called=f"{company.symbol} {wanted.called}"), [name, *sought.concepts], [company])

    def _following(self, evidence: Evidence) -> Wanted | None:
        """ "And what about capex?" asks the same document."""
        text = normal(evidence.question)
        for earlier in reversed(evidence.earlier_questions if evidence.follows_documents else []):
            if before := wanted_in(normal(earlier)):
                own = asked(text, self._planner(), evidence.as_of)
                if not (own.goes_on or _IT_SAYS.search(text)) or own.has_a_market_field or own.names_a_company:
                    return None
                said = wanted_in(f"{text} report")
                rest = f"{before.called} {said.rest if said else text}"
                return replace(before, rest=rest, says=True, is_of_changes=False)
        return None

    def _fetch(self, sought: Sought, evidence: Evidence) -> None:
        wanted = sought.wanted
        for company in sought.filers[:_MOST_FILERS] if self._source and wanted.forms and not wanted.is_own else []:
            assert self._source is not None
            years = (
                [*wanted.years, wanted.years[0] - 1]
                if wanted.is_of_changes and len(wanted.years) == 1
                else wanted.years
            )
            count = 4 if wanted.quarter else 1 + wanted.is_of_changes
            try:
                if self._source.covers(company) and not evidence.stop.is_set():
                    self._source.fetch(company, wanted.forms, evidence.as_of, years, count)
            except SourceError as error:
                evidence.notices += [str(error)] * (str(error) not in evidence.notices)


def _may_want_text(wanted: Wanted, proposal: Proposal) -> bool:
    """A figure that the planner reads in full is computed, even if the question names the form that it is filed on."""
    if proposal.is_own:
        return wanted.says and not wanted.forms
    if not wanted.forms:
        return wanted.says or wanted.is_own
    is_a_figure = proposal.request and any(ask.field != "close" for ask in proposal.request.asks)
    is_computed = proposal.plan and not proposal.left_out
    return not is_computed or bool(wanted.item) or (wanted.says and not (wanted.only_cites and is_a_figure))


def _scope(evidence: Evidence) -> Scope:
    return Scope(None, evidence.as_of, undated=not evidence.backdated)
