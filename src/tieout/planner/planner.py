"""From a question to a plan: find its spans, give them roles, fill a Request, and compile it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Literal

from pydantic import ValidationError

from tieout.market.directory import Directory
from tieout.market.names import NameIndex
from tieout.planner.compiler import compile_request
from tieout.planner.composer import composer
from tieout.planner.gloss.reader import gloss, two_questions
from tieout.planner.halves import halves, is_complete
from tieout.planner.intents import edited_intent, possible_intents
from tieout.planner.judgement import wants_words
from tieout.planner.naming import UNKNOWN, Lookup, Naming
from tieout.planner.request import IncompleteError, Request, When
from tieout.planner.requests.figure import read_figure
from tieout.planner.requests.money import read_budget, read_conversion, read_what_if
from tieout.planner.requests.news import further_question, read_news
from tieout.planner.requests.reading import Reading
from tieout.planner.requests.select import read_select
from tieout.planner.spans.instruments import Finder
from tieout.planner.spans.lexicon import lexicon
from tieout.planner.spans.scan import Scan, scan
from tieout.planner.spans.strangers import is_foreign, mark_unknown_names
from tieout.planner.unread import unanswered_form, unread
from tieout.plans.checker import check
from tieout.plans.plan import Plan
from tieout.plans.tools import TOOLS
from tieout.values.errors import NoDataError, PlanError, UnitError
from tieout.values.formats import listing
from tieout.values.instruments import Instrument
from tieout.values.languages import language_of

_READERS: dict[str, Callable[[Reading], Request]] = {
    "figure": read_figure,
    "difference": read_figure,
    "ratio": read_figure,
    "select": read_select,
    "news": read_news,
    "what_if": read_what_if,
    "afford": read_budget,
    "required": read_budget,
    "convert": read_conversion,
}
_BOOKKEEPING = {"assumptions", "dated", "earlier_subjects", "earlier_periods"}
_ANY_QUESTION = "What was the volatility of SPY in 2001?"
SCOPE = (
    "I answer questions about prices, returns, risk, company filings, funds, the economy "
    "and what-ifs on your own money."
)


@dataclass(slots=True)
class Proposal:
    """A plan, or the reason that there is none."""

    status: Literal["planned", "clarify", "no_data", "unsupported"]
    message: str = ""
    plan: Plan | None = None
    request: Request | None = None
    """Kept even without a plan, so that the reply to "which one?" can finish it."""
    symbols: list[str] = field(default_factory=list)
    left_out: str = ""
    """A separate part of the question that the plan does not answer."""
    settled: bool = False
    """There is no plan, yet all of the question was understood: a name is not listed, or is ambiguous."""


class Planner:
    def __init__(self, names: NameIndex, directory: Directory, lookup: Lookup | None = None) -> None:
        self.directory = directory
        self._finder = Finder(names, directory, lexicon())
        self._lookup = lookup
        self._naming = Naming(directory, lookup)

    @property
    def is_live(self) -> bool:
        """Prices that are not held can be fetched."""
        return self._lookup is not None

    def propose(self, question: str, as_of: date, earlier: Request | None = None, *, chart: bool = False) -> Proposal:
        """`earlier` is what the last question of the session asked; `chart` adds one to whatever is asked."""
        proposal = self._whole_or_halves(question, as_of, earlier, chart)
        if clause := wants_words(question):
            return replace(proposal, left_out=proposal.left_out or clause, settled=False)
        return proposal

    def _whole_or_halves(self, question: str, as_of: date, earlier: Request | None, chart: bool) -> Proposal:
        try:
            whole = self._propose(question, as_of, earlier, chart)
            if whole.plan and len({*whole.plan.results, *whole.plan.chart}) > 1 and not whole.left_out:
                return whole
            return self._in_halves(question, as_of, earlier, chart) or whole
        except NoDataError as error:
            return Proposal("no_data", str(error))
        except ValidationError:
            return Proposal(
                "unsupported", "A date or an amount in that question is out of the range that I can work with."
            )

    def recall(self, text: str, as_of: date) -> tuple[dict[str, list[Instrument]], list[str]]:
        """By the words that name them, the instruments that a text may be about; and the fields that it names."""
        try:
            found = self.scan(text, as_of)
        except (NoDataError, ValidationError):  # a date out of range
            return {}, []
        names = {
            found.text.quoted(span.start, span.end): self.directory.many(span.value.symbols[:6])
            for span in found.spans
            if span.group == "instrument" and span.value.symbols and not span.value.weak
        }
        for words, symbols in self._finder.names.begun_in(text).items():
            if not any(words in known for known in names):
                names[words] = self.directory.many(symbols[:6])
        return names, [span.name for span in found.spans if span.group == "field"]

    def leans_back(self, question: str, as_of: date) -> bool:
        """Whether it would be read otherwise after another question, as "And Apple?" would."""
        before = self.propose(_ANY_QUESTION, as_of).request
        return self.propose(question, as_of, before).plan != self.propose(question, as_of).plan

    def scan(self, question: str, as_of: date, language: str = "") -> Scan:
        """Of a question by itself, by default in the language that its words show."""
        if (language := language or language_of(question)) != "en":
            return gloss(question, language, self._finder, as_of, None, None).scan
        return self._scan(question, as_of, None)

    def intent(self, question: str, as_of: date) -> str:
        """The likeliest kind of question. Empty if it is none that the planner knows."""
        try:
            if (language := language_of(question)) != "en":
                intent = gloss(question, language, self._finder, as_of, None, None).intent
            else:
                found = self._scan(question, as_of, None)
                intent = composer().likely_intents(found, possible_intents(found, None))[0]
        except (NoDataError, ValidationError):
            return ""
        return "" if intent == "other" else intent

    def _scan(self, question: str, as_of: date, earlier: Request | None) -> Scan:
        if earlier is None:
            return scan(question, self._finder, as_of)
        series = any(each.kind == "series" for each in self.directory.many(earlier.subjects))
        return scan(question, self._finder, as_of, _last_period(earlier), series)

    def _in_halves(self, question: str, as_of: date, earlier: Request | None, chart: bool) -> Proposal | None:
        """Where one reading does not answer both of two questions, the second is read as a follow-up to the first."""
        language = language_of(question)
        if not (
            parts := halves(question) if language == "en" else two_questions(question, language, self._finder, as_of)
        ):
            return None
        first = self._propose(parts[0], as_of, earlier, chart)
        if not (first.plan and first.request) or first.left_out or first.request.kind == "news":
            return None
        second = self._propose(parts[1], as_of, first.request, False)
        if not (second.plan and second.request) or second.left_out or second.request.kind == "news":
            dated = any(span.group == "period" for span in self.scan(parts[1], as_of, language).spans)
            return replace(first, left_out=parts[1].rstrip("?.! ")) if first.request.dated or not dated else None
        if not is_complete(first.request, second.request):
            return None
        plan = compile_request(first.request, self.directory, as_of, then=second.request)
        if plan.results == first.plan.results:  # the second half was not told from the first
            return replace(first, left_out=parts[1].rstrip("?.! "))
        second.request.assumptions = list(dict.fromkeys([*first.request.assumptions, *second.request.assumptions]))
        return replace(second, plan=plan)

    def _propose(self, question: str, as_of: date, earlier: Request | None, chart: bool) -> Proposal:
        if (language := language_of(question)) != "en":
            return self._propose_glossed(question, language, as_of, earlier, chart)
        found = self._scan(question, as_of, earlier)
        mark_unknown_names(found, self._finder.lexicon, follows=earlier is not None)
        named = [span for span in found.spans if span.group == "instrument"]
        if is_foreign(found) and not any(self._naming.unlisted(span.value) for span in named):
            return self._propose_glossed(
                question, "ko" if re.search("[가-힣]", question) else "zh", as_of, earlier, chart
            )
        # A reading that leaves part of the question unused gives way to one that is nearly as likely and does not.
        first = None
        for intent in composer().likely_intents(found, possible_intents(found, earlier)):
            proposal = self._read(found.copy(), intent, as_of, earlier, chart)
            first = first or proposal
            if proposal.plan or intent == "other" or proposal.request:
                return proposal if proposal.plan else first
        assert first is not None
        return first

    def _propose_glossed(
        self, question: str, language: str, as_of: date, earlier: Request | None, chart: bool
    ) -> Proposal:
        """Korean and Chinese mark each part's role themselves, so their grammar takes the composer's place."""
        found = gloss(question, language, self._finder, as_of, earlier, _last_period(earlier))
        if found.intent == "other":
            return _out_of_scope()
        carried = found.edit and earlier and found.intent == "figure" and not earlier.lots
        intent = edited_intent(found.scan, earlier) if carried and earlier else found.intent
        remarks = [f'"{words}" is taken as a passing remark.' for words in found.remarks]
        proposal = self._fill(Reading(found.scan, intent, as_of, self.directory, earlier, found.edit, remarks), chart)
        return replace(
            proposal, left_out=proposal.left_out or found.left_out, settled=proposal.settled and not found.left_out
        )

    def _read(self, found: Scan, intent: str, as_of: date, earlier: Request | None, chart: bool) -> Proposal:
        if intent == "other":
            return _out_of_scope()
        edit = intent == "edit"
        if edit and earlier:
            intent = edited_intent(found, earlier)
        composer().assign_roles(found, intent)
        return self._fill(Reading(found, intent, as_of, self.directory, earlier, edit), chart)

    def _fill(self, reading: Reading, chart: bool) -> Proposal:
        found, intent, earlier = reading.scan, reading.intent, reading.earlier
        unnamed = self._naming.identify(reading)
        refusal = Proposal(unnamed.status, unnamed.message, symbols=unnamed.symbols) if unnamed else None
        try:
            request = _READERS[intent](reading)
            request.dated = any(span.group == "period" for span in found.spans)
            if earlier:
                _remember(request, earlier)
            if refusal:
                known = not any(UNKNOWN in span.value.symbols for span in found.spans if span.group == "instrument")
                settled = known and not request.explain and not unread(reading, self._finder.lexicon).blocking
                return replace(refusal, request=request, settled=settled)
            return self._plan(reading, request, chart)
        except IncompleteError as error:
            if not refusal and (beyond := reading.cues("beyond")):
                return Proposal("unsupported", f'I cannot work with "{reading.quote(beyond[0])}". {SCOPE}')
            return refusal or Proposal("clarify", str(error), symbols=_symbols(found))
        except UnitError as error:
            return Proposal("unsupported", f"Those figures cannot be combined: {str(error).partition(': ')[2]}")
        except PlanError:  # the reading left nothing to compute
            return Proposal("clarify", "Which stock, fund or series do you mean?", symbols=_symbols(found))

    def _plan(self, reading: Reading, request: Request, chart: bool) -> Proposal:
        """The request's plan, unless it would answer another question than the one asked."""
        loose = unread(reading, self._finder.lexicon)
        remarks = [f'"{words}" is taken as a passing remark.' for words in loose.remarks]
        request.assumptions = list(dict.fromkeys([*reading.assumptions, *remarks]))
        if not (unused := loose.blocking):
            unheard = reading.scan.unknown or all(span.group == "cue" for span in reading.spans)
            if reading.edit and unheard and reading.earlier and _same(request, reading.earlier):
                raise IncompleteError("What should I change in the last question?")
            added = {"chart": "any", "with_parts": not request.operations} if chart and not request.chart else {}
            plan = compile_request(request.model_copy(update=added), self.directory, reading.as_of)
            units = [step.type.unit for step in check(plan, TOOLS, self.directory) if step.call.id in plan.results]
            if not (unused := unanswered_form(reading, units)):
                return Proposal(
                    "planned", plan=plan, request=request, left_out=loose.left_out or further_question(reading)
                )
        quoted = listing([f'"{words}"' for words in unused[:4]])
        message = f"I could not use {quoted}, and without it I would be answering a different question."
        return Proposal("unsupported", f"{message} Try it in other words.", symbols=_symbols(reading.scan))


def _out_of_scope() -> Proposal:
    return Proposal("unsupported", f"That is not something I can answer. {SCOPE}")


def _last_period(earlier: Request | None) -> When | None:
    whens = [*earlier.periods, *(lot.bought for lot in earlier.lots if lot.bought)] if earlier else []
    return whens[-1] if whens else None


def _symbols(found: Scan) -> list[str]:
    named = [span.value.symbols for span in found.spans if span.group == "instrument"]
    return [symbols[0] for symbols in named if len(symbols) == 1 and not symbols[0].startswith(UNKNOWN)]


def _same(request: Request, earlier: Request) -> bool:
    return request.model_dump(exclude=_BOOKKEEPING) == earlier.model_dump(exclude=_BOOKKEEPING)


def _remember(request: Request, earlier: Request) -> None:
    """Keep what a follow-up replaced, so that a later one can set the two against each other."""
    same_periods = request.periods == earlier.periods
    request.earlier_periods = earlier.earlier_periods if same_periods else earlier.periods
    if request.subjects != earlier.subjects:
        request.earlier_subjects = earlier.subjects
    else:
        request.earlier_subjects = earlier.earlier_subjects if same_periods else []
