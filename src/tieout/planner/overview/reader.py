"""A question that wants a whole picture becomes a plan, or the reason that there is none. Nothing here is trained."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, timedelta

from pydantic import ValidationError

from tieout.languages import about, language_of
from tieout.market.directory import Directory, title
from tieout.planner.compiler import compile_request
from tieout.planner.filling import Proposal
from tieout.planner.naming import Naming
from tieout.planner.overview.layout import MARKETS
from tieout.planner.overview.peers import MOST_COMPANIES, TOO_MANY, Peers
from tieout.planner.overview.phrases import Phrase, is_only_phrases, phrases_of
from tieout.planner.request import Overview, Request
from tieout.planner.spans.scan import Scan
from tieout.values.errors import NoDataError

_BESIDE_A_NAME = ("and", "stocks", "shares", "versus")
_AFTER_A_NAME = re.compile("(?i)(?:'s|[ ,.&]|inc|corp|co|ltd|plc)*")
_AND_CO = re.compile(r"(?i) (?:&|and) co(?:mpany)?\.?$")
_PRICED = ("stock", "etf", "index", "fund")
_STALE = timedelta(days=7)
_ONE_AT_A_TIME = "A research note is on one company. Which should it be?"


class _NoNameError(Exception):
    """Where a name belongs, there are only unknown words."""


@dataclass(frozen=True, slots=True)
class OverviewReader:
    naming: Naming
    scan: Callable[[str, date, str], Scan]
    is_live: bool

    def propose(self, question: str, as_of: date, earlier: Request | None) -> Proposal | None:
        """None for a question that the other readers should have."""
        before = earlier.overview if earlier else None
        unknown: list[str] = []
        for phrase in phrases_of(question, follows_one=before is not None):
            if before and phrase.topic == "again":
                if (before.topic == "market") != bool(phrase.place):
                    continue
                phrase = replace(phrase, topic=before.topic)
            language = language_of(question)
            overview = Overview(topic=phrase.topic, language=language, country=phrase.place or about(language).country)
            try:
                if proposal := self._read(phrase, Request(kind="overview", overview=overview), as_of, earlier):
                    return replace(proposal, is_overview=True, afresh=earlier is not None)
            except _NoNameError:
                unknown += [phrase.words] * (phrase.topic == "report")
            except (NoDataError, ValidationError):  # a date out of range, where a name was looked for
                continue
        if not unknown:
            return None
        # It is left open, since a model may write on a theme.
        message = f'I know of no listed instrument called "{min(unknown, key=len)}". If it has a ticker, ask with that.'
        return Proposal("no_data", message, is_overview=True, afresh=earlier is not None)

    def _read(self, phrase: Phrase, request: Request, as_of: date, earlier: Request | None) -> Proposal | None:
        overview, directory = request.overview, self.naming.directory
        assert overview
        peers = Peers(directory, self.is_live)
        if phrase.topic == "industry":
            if not self._take_the_group(phrase, overview, as_of):
                return None
            overview.topic, request.subjects = "peers", peers.among(overview)
            if not request.subjects and overview.country == about(overview.language).country != "US":
                overview.country = "US"  # Korea's list names no industries. The answer says whose stocks these are.
                request.subjects = peers.among(overview)
            if not request.subjects:
                message = f'I hold no prices for stocks under "{overview.groups[0]}" in that market.'
                return Proposal("no_data", f"{message} Name the companies to compare.", settled=True)
        elif phrase.topic == "market":
            overview.called = MARKETS[overview.country].called
        else:
            if isinstance(named := self._named(phrase, request, as_of, earlier), Proposal) or not named:
                return named if isinstance(named, Proposal) else None
            if refusal := _refusal(overview.topic, named):
                return refusal
            subjects = directory.many(named)
            kinds = ("stock",) if overview.topic == "peers" else _PRICED
            if any(each.kind not in kinds for each in subjects) or (overview.topic == "company" and len(named) > 1):
                message = f"A research note is on a company, a fund or an index, and {title(subjects[0])} is none."
                return Proposal("unsupported", message) if overview.topic == "report" else None
            request.subjects = named
            if overview.topic != "peers":
                overview.called = subjects[0].name if overview.language == "en" else phrase.words or subjects[0].name
            if len(named) == 1 and subjects[0].kind == "stock" and overview.topic != "company":
                peers.of(subjects[0], overview)
                if overview.topic == "peers" and not overview.peers:
                    message = f"I know of no peers of {title(subjects[0])} whose prices I hold."
                    return Proposal("no_data", f"{message} Name the companies to compare.", symbols=named, settled=True)
        if ended := _stale_end(directory, request.subjects or list(MARKETS[overview.country].indices), as_of):
            overview.ends = [None, ended] if self.is_live else [ended, None]
        return Proposal("planned", plan=compile_request(request, directory, as_of), request=request)

    def _take_the_group(self, phrase: Phrase, overview: Overview, as_of: date) -> bool:
        found = self.scan(phrase.words, as_of, overview.language)
        cues = {span.name: span.value for span in found.spans if span.name != "stocks"}
        overview.country = cues.pop("country", overview.country)
        if len(cues) == 1 and cues.keys() <= {"industry", "sector"} and not list(found.unknown_runs()):
            [(overview.basis, group)] = cues.items()
            overview.groups = [group]
            # Lists of Chinese stocks name their industries in Chinese.
            if overview.country != "CN":
                return True
        if phrase.words and (phrase.is_plural or phrase.words.endswith("s")):  # "gold" alone is the metal
            # "Banks" are both the "Diversified Banks" and the "Regional Banks".
            said = re.compile(rf"(?:^| ){re.escape(phrase.words.removesuffix('s'))}s?\b", re.IGNORECASE)
            stocks = (each for each in self.naming.directory.everything if each.country == overview.country)
            if industries := sorted(filter(said.search, {each.industry for each in stocks if each.industry})):
                overview.basis, overview.groups = "industry", industries
        return bool(overview.groups)

    def _named(self, phrase: Phrase, request: Request, as_of: date, earlier: Request | None) -> list[str] | Proposal:
        """No symbols if there is more than names where names belong."""
        assert request.overview
        if not (words := _AND_CO.sub("", phrase.words)):
            return earlier.subjects[:1] if earlier else []
        language = request.overview.language if words.isascii() else language_of(words)
        is_a_ticker = phrase.topic == "report" and language == "en" and re.fullmatch("[A-HJ-Z]", words)
        found = self.scan(f"ticker {words}" if is_a_ticker else words, as_of, language)
        spans = [span for span in found.spans if span.group == "instrument"]
        if any(span not in spans and span.name not in _BESIDE_A_NAME for span in found.spans):
            return []
        if not spans:
            if is_only_phrases(words):
                return []
            raise _NoNameError
        if list(found.unknown_runs()):
            return []
        names = found.names(spans)
        before, after = words.partition(names[0][1])[0], words.rpartition(names[-1][1])[2]
        if language == "en" and not (before.lower() in ("", "the ") and _AFTER_A_NAME.fullmatch(after)):
            return []  # a word that the scan passes over may be one that decides the topic
        if refusal := self.naming.settle(names, request.assumptions):
            if phrase.topic == "company":  # articles may tell of a company that is not listed
                return []
            return Proposal(refusal.status, refusal.message, symbols=refusal.symbols, settled=phrase.topic != "report")
        return list(dict.fromkeys(span.value.symbols[0] for span in spans))


def _stale_end(directory: Directory, symbols: list[str], as_of: date) -> date | None:
    """The last day on which any of them has a price, if that is well before the as-of date."""
    days: list[date] = [bars.days[-1].item() for bars in directory.reader.bars(symbols).values() if len(bars.days)]
    if not days and (funds := [each.symbol for each in directory.many(symbols) if each.kind == "fund"]):
        days = [each.day for own in directory.reader.snapshots(funds).values() for each in own]
    return max(days) if days and max(days) < as_of - _STALE else None


def _refusal(topic: str, named: list[str]) -> Proposal | None:
    if topic == "report" and len(named) > 1:
        return Proposal("clarify", _ONE_AT_A_TIME, symbols=named, settled=True)
    if topic == "peers" and len(named) > MOST_COMPANIES:
        return Proposal("clarify", TOO_MANY, settled=True)
    return None
