"""One parse of a question becomes a Request and its plan, or the reason that there is none."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal

from tieout.planner.compiler import compile_request
from tieout.planner.judgement import means, of_a_business
from tieout.planner.naming import UNKNOWN, Naming
from tieout.planner.own_money import supposes_a_trade
from tieout.planner.request import IncompleteError, Request
from tieout.planner.requests.figure import read_figure
from tieout.planner.requests.money import read_budget, read_conversion, read_what_if
from tieout.planner.requests.news import further_question, read_news
from tieout.planner.requests.reading import Reading
from tieout.planner.requests.select import read_select
from tieout.planner.spans.lexicon import Lexicon
from tieout.planner.spans.scan import Scan
from tieout.planner.unread import unanswered_form, unread
from tieout.plans.checker import check
from tieout.plans.plan import Plan
from tieout.plans.tools import TOOLS
from tieout.values.errors import PlanError, UnitError
from tieout.values.formats import listing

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
_SHOULD = ("should i", "should we")
_NO_STAKES = "I have no list of what a company owns. I can give a fund's holdings, or your own."
_BOOKKEEPING = {"assumptions", "dated", "earlier_subjects", "earlier_periods"}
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
    confidence: float | None = None
    """The chance that the plan is the one meant, where the planner voted on it."""
    readings: tuple[Plan, ...] = ()
    """Where the planner was not sure enough, the plans that it had in mind."""
    afresh: bool = False
    """The question changes the subject, and was read as if it were the first of its session."""
    is_own: bool = False
    """It is about the user's portfolio, or a backtest, so no article can answer it."""
    is_valuation: bool = False
    """It asks for a valuation, or another thing that no article gives either."""
    is_overview: bool = False
    """It asks for a research note, peers or an overview, whose plan chooses its own articles."""
    may_be_news: bool = False
    """If its plan finds no snapshot, the question is read again without them, since articles may answer it."""
    scan: Scan | None = field(default=None, compare=False, repr=False)
    """The spans of the words that were read, where `Planner.scan` would find the same."""


class Filler:
    def __init__(self, naming: Naming, lexicon: Lexicon) -> None:
        self._naming, self._lexicon = naming, lexicon

    def fill(self, reading: Reading, chart: bool) -> Proposal:
        if (reading.cues("advice") or means(reading.scan.text.question, "future")) and reading.intent != "news":
            return Proposal("unsupported", f"I do not forecast or advise. {SCOPE}", symbols=_symbols(reading.scan))
        if reading.intent == "news" and not reading.cues("news", "why"):  # headlines would only stand in for it
            if any(reading.said(cue) in _SHOULD for cue in reading.cues("beyond")):
                return _no_advice(reading)
            if supposes_a_trade(reading.scan.text.original):
                reading.intent = "other"
        if reading.intent == "other":
            return Proposal("unsupported", f"That is not something I can answer. {SCOPE}")
        found, intent, earlier = reading.scan, reading.intent, reading.earlier
        unnamed = self._naming.identify(reading)
        refusal = Proposal(unnamed.status, unnamed.message, symbols=unnamed.symbols) if unnamed else None
        try:
            request = _READERS[intent](reading)
            request.dated = any(span.group == "period" for span in found.spans)
            if earlier:
                remember(request, earlier)
            if refusal:
                known = not any(UNKNOWN in span.value.symbols for span in found.spans if span.group == "instrument")
                settled = known and not request.explain and not unread(reading, self._lexicon).blocking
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
        loose = unread(reading, self._lexicon, request)
        remarks = [f'"{words}" is taken as a passing remark.' for words in loose.remarks]
        request.assumptions = list(dict.fromkeys([*reading.assumptions, *remarks]))
        is_bare = request.kind == "figure" and not (reading.group("field") or reading.group("money"))
        verb = of_a_business(reading.scan.text.original) if is_bare else ""
        if not (unused := loose.blocking or [verb] * bool(verb)):
            unheard = reading.scan.unknown or all(span.group == "cue" for span in reading.spans)
            if reading.edit and unheard and reading.earlier and is_the_same(request, reading.earlier):
                raise IncompleteError("What should I change in the last question?")
            added = {"chart": "any", "with_parts": not request.operations} if chart and not request.chart else {}
            plan = compile_request(request.model_copy(update=added), reading.directory, reading.as_of)
            units = [step.type.unit for step in check(plan, TOOLS, reading.directory) if step.call.id in plan.results]
            if not (unused := unanswered_form(reading, units)):
                return Proposal(
                    "planned", plan=plan, request=request, left_out=loose.left_out or further_question(reading)
                )
        if any(words.lower() in _SHOULD for words in unused):
            return _no_advice(reading)
        if unused == [verb] and verb in ("own", "hold"):
            return Proposal("unsupported", _NO_STAKES, symbols=_symbols(reading.scan))
        return Proposal("unsupported", could_not_use(unused), symbols=_symbols(reading.scan))


def _no_advice(reading: Reading) -> Proposal:
    return Proposal("unsupported", f"I give no advice or forecasts. {SCOPE}", symbols=_symbols(reading.scan))


def could_not_use(unused: list[str]) -> str:
    quoted = listing([f'"{words}"' for words in unused[:4]])
    return f"I could not use {quoted}, and without it I would be answering a different question. Try it in other words."


def _symbols(found: Scan) -> list[str]:
    named = [span.value.symbols for span in found.spans if span.group == "instrument"]
    return [symbols[0] for symbols in named if len(symbols) == 1 and not symbols[0].startswith(UNKNOWN)]


def is_the_same(request: Request, earlier: Request) -> bool:
    return request.model_dump(exclude=_BOOKKEEPING) == earlier.model_dump(exclude=_BOOKKEEPING)


def remember(request: Request, earlier: Request) -> None:
    """Keep what a follow-up replaced, so that a later one can set the two against each other."""
    same_periods = request.periods == earlier.periods
    request.earlier_periods = earlier.earlier_periods if same_periods else earlier.periods
    if request.subjects != earlier.subjects:
        request.earlier_subjects = earlier.subjects
    else:
        request.earlier_subjects = earlier.earlier_subjects if same_periods else []
