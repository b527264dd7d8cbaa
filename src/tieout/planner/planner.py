"""From a question to a plan over the built-in catalog: find its spans, gather parses, and decide among them."""

import re
from dataclasses import replace
from datetime import date
from functools import cache, partial
from typing import TYPE_CHECKING

from pydantic import ValidationError

from tieout.languages import language_of, script_of
from tieout.market.directory import Directory
from tieout.market.names import NameIndex
from tieout.planner.afresh import compares_with_more, is_aside, is_whole, keeps_the_period
from tieout.planner.compiler import compile_request
from tieout.planner.decision import decide
from tieout.planner.earnings import EarningsReader
from tieout.planner.filling import Filler, Proposal, remember
from tieout.planner.halves import asks_whether_too, halves, is_complete
from tieout.planner.judgement import means, wants_words
from tieout.planner.learned import Learned, shipped_learning
from tieout.planner.naming import Lookup, Naming
from tieout.planner.overview.reader import OverviewReader
from tieout.planner.own_money import asks_own_result, asks_why
from tieout.planner.parses import Parse, Parsed, parse_english, parse_gloss
from tieout.planner.portfolio.marks import is_marked
from tieout.planner.request import Ask, Request, When
from tieout.planner.requests.reading import Reading
from tieout.planner.rewording import as_a_move, asks_if_high, reworded
from tieout.planner.spans.classes import are_classes
from tieout.planner.spans.instruments import Finder
from tieout.planner.spans.lexicon import lexicon
from tieout.planner.spans.loose import name_loose_figures
from tieout.planner.spans.scan import Scan, scan
from tieout.planner.spans.strangers import is_foreign, mark_unknown_names
from tieout.planner.valuation.reader import ValuationReader
from tieout.planner.valuation.short_forms import with_both_pes, with_ev_spelt_out, with_its_multiple
from tieout.planner.valuation.snapshots import SnapshotReader
from tieout.values.errors import NoDataError
from tieout.values.instruments import Instrument

__all__ = ["Planner", "Proposal"]

if TYPE_CHECKING:
    from tieout.planner.gloss.reader import Gloss

_HOW_IT_DID = re.compile(r"(?i)\bhow (?:did|has|have|is|are) (?:it|they) (?:been )?do(?:ne|ing)?\b")
_HOW_THE_STOCK_DID = re.compile(r"(?i)(?:and )?how(?:['’]?s| is| has) (the stock) (?:been )?do(?:ne|ing)\W*$")
_THE_MARKET = re.compile(r"(?i)(\b(?:how|why) (?:did|has|is|was) )the (?:stock )?market\b(?! (?:cap|value|share))")
_FOR_THE_MARKET = "No benchmark was named, so S&P 500 (^GSPC) stands for the market."
_ANY_QUESTION = "What was the volatility of SPY in 2001?"


class Planner:
    def __init__(
        self, names: NameIndex, directory: Directory, lookup: Lookup | None = None, learned: Learned | None = None
    ) -> None:
        self.directory = directory
        self._finder = Finder(names, directory, lexicon())
        self._lookup = lookup
        self._naming = Naming(directory, lookup and cache(lookup))  # each parse would search again
        self._filler = Filler(self._naming, self._finder.lexicon)
        self._own = learned

    @property
    def _learned(self) -> Learned:
        return self._own or shipped_learning()

    @property
    def is_live(self) -> bool:
        """Prices that are not held can be fetched."""
        return self._lookup is not None

    def propose(self, question: str, as_of: date, earlier: Request | None = None, *, chart: bool = False) -> Proposal:
        """`earlier` is what the last question of the session asked; `chart` adds one to whatever is asked."""
        found = SnapshotReader(self._naming, self.scan).propose(question, as_of, earlier)
        found = found or EarningsReader(self._naming, self.scan).propose(question, as_of, earlier)
        return found or self.without_snapshots(question, as_of, earlier, chart)

    def without_snapshots(self, question: str, as_of: date, earlier: Request | None, chart: bool) -> Proposal:
        if whole := OverviewReader(self._naming, self.scan, self.is_live).propose(question, as_of, earlier):
            return whole
        if asks_if_high(question := reworded(with_both_pes(question), earlier)):
            return Proposal("clarify", "What should I compare it with? Name another instrument or date.")
        if spelt_out := with_ev_spelt_out(question):
            own = self.without_snapshots(spelt_out, as_of, earlier, chart)
            if own.plan and not own.left_out and any(call.tool == "enterprise_value" for call in own.plan.calls):
                return replace(own, is_valuation=True)
        if earlier and (earlier.overview or earlier.snapshots):
            earlier = _as_subjects(earlier, question)
        if valued := ValuationReader(self._naming, self.scan).propose(question, as_of, earlier, chart):
            return valued
        if earlier and earlier.valuation:
            question = question if earlier.valuation.is_a_dcf else with_its_multiple(question)
            earlier = _as_subjects(earlier, question)
        if earlier and earlier.subjects and not earlier.lots and (stock := _HOW_THE_STOCK_DID.match(question)):
            question = f"{question[: stock.start(1)]}it{question[stock.end(1) :]}"
            earlier = Request(subjects=earlier.subjects, asks=[Ask(field="total_return")])
        follows_own = earlier is not None and earlier.kind in ("portfolio", "backtest")
        before = _as_subjects(earlier, question) if earlier and follows_own else earlier
        usual = cache(partial(self._of_the_market, question, as_of, before, chart))
        may_be_own = follows_own or is_marked(question, follows=earlier is not None)
        if not may_be_own and (usual().plan or not self.directory.reader.transactions()):
            return usual()
        from tieout.planner.portfolio.reader import PortfolioReader

        return PortfolioReader(self._finder, self._naming).propose(question, as_of, earlier, chart, usual)

    def _of_the_market(self, question: str, as_of: date, earlier: Request | None, chart: bool) -> Proposal:
        if earlier is None or not self.changes_the_subject(question, as_of, earlier):
            return self._read(question, as_of, earlier, chart)
        alone, following = self._read(question, as_of, None, chart), self._read(question, as_of, earlier, chart)
        if alone.plan != following.plan and keeps_the_period(question, alone.request, following.request):
            return following
        if alone.request:
            remember(alone.request, earlier)
        return replace(alone, afresh=True)

    def changes_the_subject(self, question: str, as_of: date, earlier: Request | None) -> bool:
        try:
            if is_aside(question):
                return True
            found = self.scan(question, as_of)
            typed = [words for _, words in found.names(found.spans)]
            return is_whole(question, found, earlier) and not are_classes(typed, earlier, self.directory)
        except (NoDataError, ValidationError):  # a date out of range
            return False

    def _read(self, question: str, as_of: date, earlier: Request | None, chart: bool) -> Proposal:
        proposal = self._whole_or_halves(question, as_of, earlier, chart)
        if proposal.status == "clarify" and not proposal.symbols and _THE_MARKET.search(question):
            of_the_index = self._whole_or_halves(_THE_MARKET.sub(r"\1the S&P 500", question), as_of, None, chart)
            if of_the_index.plan and of_the_index.request:
                of_the_index.request.assumptions.append(_FOR_THE_MARKET)
                proposal = of_the_index
        if _lacks_the_purchase(proposal, earlier) and asks_own_result(question) and not asks_why(question):
            symbols = proposal.request.subjects if proposal.request else []
            return Proposal("clarify", "How much was invested, and when?", symbols=symbols)
        if not proposal.plan and (move := as_a_move(question)):
            moved = self._whole_or_halves(move, as_of, earlier, chart)
            proposal = moved if moved.plan else proposal
        verdict = (
            question.strip(" ?？.") if _is_assumed_return(proposal, earlier) and means(question, "verdict") else ""
        )
        if clause := wants_words(question) or verdict:
            return replace(proposal, left_out=proposal.left_out or clause, settled=False)
        return proposal

    def _whole_or_halves(self, question: str, as_of: date, earlier: Request | None, chart: bool) -> Proposal:
        try:
            whole = self._propose(question, as_of, earlier, chart)
            if whole.plan and len({*whole.plan.results, *whole.plan.chart}) > 1 and not whole.left_out:
                both = self._in_halves(question, as_of, earlier, chart) if asks_whether_too(question) else None
                return both if both and not both.left_out else whole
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
            return self._gloss(question, language, as_of, None).scan
        return self._scan(question, as_of, None)

    def intent(self, question: str, as_of: date) -> str:
        """The likeliest kind of question. Empty if it is none that the planner knows."""
        try:
            intent = self.parsed(question, as_of).ballots[0].program.intent
        except (NoDataError, ValidationError):
            return ""
        return "" if intent == "other" else intent

    def _scan(self, question: str, as_of: date, earlier: Request | None) -> Scan:
        before = self.directory.many(earlier.subjects if earlier else ())
        series = any(each.kind == "series" for each in before) if earlier else None
        found = scan(question, self._finder, as_of, _last_period(earlier), series)
        named = self.directory.many(symbol for name, _ in found.names(found.spans) for symbol in name.symbols[:1])
        kinds = {each.kind for each in named or before}
        if (kinds or any(span.name == "stocks" for span in found.spans)) and kinds <= {"stock", "index", "commodity"}:
            name_loose_figures(found)
        return found

    def _in_halves(self, question: str, as_of: date, earlier: Request | None, chart: bool) -> Proposal | None:
        """Where one reading does not answer both of two questions, the second is read as a follow-up to the first."""
        language = language_of(question)
        if not (parts := self._halves(question, language, as_of)):
            return None
        first = self._propose(parts[0], as_of, earlier, chart)
        if not (first.plan and first.request) or first.left_out or first.request.kind == "news":
            return None
        second = self._propose(parts[1], as_of, first.request, False)
        if not (second.plan and second.request) or second.left_out or second.request.kind == "news":
            dated = any(span.group == "period" for span in self.scan(parts[1], as_of, language).spans)
            return replace(first, left_out=parts[1].rstrip("?.! ")) if first.request.dated or not dated else None
        if not is_complete(parts[0], first.request, second.request):
            return None
        plan = compile_request(first.request, self.directory, as_of, then=second.request)
        if plan.results == first.plan.results:  # the second half was not told from the first
            return replace(first, left_out=parts[1].rstrip("?.! "))
        second.request.assumptions = list(dict.fromkeys([*first.request.assumptions, *second.request.assumptions]))
        return replace(second, plan=plan, confidence=(first.confidence or 1) * (second.confidence or 1))

    def _propose(self, question: str, as_of: date, earlier: Request | None, chart: bool) -> Proposal:
        parsed = self.parsed(question, as_of, earlier)
        proposal = decide(parsed, partial(self.filled, parsed, as_of, earlier, chart)).proposal(
            self._learned.calibration
        )
        left_out = proposal.left_out or parsed.left_out
        settled = proposal.settled and not parsed.left_out
        return replace(proposal, left_out=left_out, settled=settled, scan=parsed.alone)

    def filled(self, parsed: Parsed, as_of: date, earlier: Request | None, chart: bool, parse: Parse) -> Proposal:
        remarks = [f'"{words}" is taken as a passing remark.' for words in parsed.remarks]
        found = parsed.scan.with_roles(parse.roles)
        return self._filler.fill(
            Reading(found, parse.intent, as_of, self.directory, earlier, parse.edit, remarks), chart
        )

    def parsed(self, question: str, as_of: date, earlier: Request | None = None) -> Parsed:
        # A letter alone answers "class A or class C?".
        language = "zh" if are_classes([question.strip()], earlier, self.directory) else language_of(question)
        if language == "en":
            found = self._scan(question, as_of, earlier)
            alone = None if earlier or found.unknown else found.with_roles([span.role for span in found.spans])
            mark_unknown_names(found, self._finder.lexicon, follows=earlier is not None)
            named = [span for span in found.spans if span.group == "instrument"]
            if not is_foreign(found) or any(self._naming.unlisted(span.value) for span in named):
                return replace(parse_english(question, found, earlier, self._learned), alone=alone)
            language = script_of(question, otherwise="zh")
        return parse_gloss(question, self._gloss(question, language, as_of, earlier), earlier, self._learned)

    # An English question does not wait for the other languages' reader to load.

    def _gloss(self, question: str, language: str, as_of: date, earlier: Request | None) -> "Gloss":
        from tieout.planner.gloss.reader import gloss

        return gloss(question, language, self._finder, as_of, earlier, _last_period(earlier))

    def _halves(self, question: str, language: str, as_of: date) -> tuple[str, str] | None:
        if language == "en":
            return halves(question)
        from tieout.planner.gloss.reader import two_questions

        return two_questions(question, language, self._finder, as_of)


def _as_subjects(earlier: Request, question: str) -> Request | None:
    """All that a question about the market can take from one about a portfolio or a valuation: "and its P/E?"."""
    if not earlier.subjects or (earlier.own and earlier.own.picked == earlier.subjects):  # which are private
        return None
    if _HOW_IT_DID.search(question):  # after news, this could as well ask for more news
        return Request(kind="figure", subjects=earlier.subjects, asks=[Ask(field="total_return")])
    if earlier.valuation and earlier.asks and compares_with_more(question):
        return Request(kind="figure", subjects=earlier.subjects, asks=earlier.asks)
    return Request(kind="news", subjects=earlier.subjects)


def _is_assumed_return(proposal: Proposal, earlier: Request | None) -> bool:
    """Nothing but "better" chose the figure: no period is named, and no question came before."""
    request = proposal.request
    return bool(request and not (request.dated or earlier) and [ask.field for ask in request.asks] == ["total_return"])


def _lacks_the_purchase(proposal: Proposal, earlier: Request | None) -> bool:
    """The plan is for a stock's own figure or news, at a time that nobody named."""
    request = proposal.request
    if not (proposal.plan and request) or request.kind not in ("figure", "news"):
        return False
    return not request.dated and not (earlier and earlier.kind != "news" and (earlier.dated or earlier.lots))


def _last_period(earlier: Request | None) -> When | None:
    whens = [*earlier.periods, *(lot.bought for lot in earlier.lots if lot.bought)] if earlier else []
    return whens[-1] if whens else None
