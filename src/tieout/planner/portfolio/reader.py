"""A question about the user's portfolio, or a backtest, becomes a plan or the reason that there is none."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date

from pydantic import ValidationError

from tieout.planner.afresh import is_aside
from tieout.planner.compiler import compile_request
from tieout.planner.filling import Proposal, could_not_use, is_the_same
from tieout.planner.judgement import means, wants_words
from tieout.planner.naming import Naming
from tieout.planner.portfolio import backtests, holdings, idioms, referents, sequels, shocks, trades
from tieout.planner.portfolio.choosing import Chooser
from tieout.planner.portfolio.finding import TermFinder
from tieout.planner.portfolio.subjects import Asking
from tieout.planner.portfolio.terms import ASKS, Terms, use
from tieout.planner.request import IncompleteError, Own, Request, When
from tieout.planner.spans.instruments import Finder, Named
from tieout.plans.checker import check
from tieout.plans.tools import TOOLS
from tieout.values.errors import NoDataError, PlanError, UnitError

_NO_ADVICE = (
    "I give no advice or forecasts. I can tell you what your portfolio is worth, how it has done and how risky it is."
)
_NO_TAX = (
    "I do not work out tax. I can give your realised gains and dividends for a year, and the tax already withheld."
)
_NO_CHANGES = (
    "A question changes nothing in your portfolio. "
    "Import a broker's file with `tieout import`, or edit your holdings on the portfolio page."
)
_NO_LOG = "I do not list trades or their days in an answer. The portfolio page lists them all."
_NO_SWAP = "I can work out one supposed trade at a time. Ask about the sale, and then about the purchase."
_AFTER_TAX = ("after tax", "after taxes", "세후", "税后")
_LONGEST = 600
"""A longer text is no single question."""
_RESTATES = (
    *ASKS,
    *"period now name account currency method by every own order portfolio holdings rebalance both".split(),
)
"""A follow-up that changes nothing, and has none of these, was not understood."""
_READERS = {
    "portfolio": (holdings.read_own, holdings.HARMLESS),
    "shock": (shocks.read_shock, holdings.HARMLESS),
    "trade": (trades.read_trade, holdings.HARMLESS),
    "backtest": (backtests.read_backtest, backtests.HARMLESS),
    "trade_day": (sequels.read_trade_day, sequels.HARMLESS),
    "way_back": (sequels.read_way_back, sequels.HARMLESS),
    "contest": (sequels.read_contest, sequels.HARMLESS),
}
"""Each with the terms that change nothing where it does not take them."""


class PortfolioReader:
    def __init__(self, finder: Finder, naming: Naming) -> None:
        self._naming, self._directory = naming, finder.directory
        held = finder.directory.reader.transactions()
        self._owned = frozenset(each.symbol for each in held if each.symbol)
        self._since = held[0].day if held else None
        self._finder = TermFinder(finder, tuple(sorted({each.account for each in held})), self._owned)

    def propose(
        self, question: str, as_of: date, earlier: Request | None, chart: bool, usual: Callable[[], Proposal]
    ) -> Proposal:
        """`usual` reads it as any other question."""
        if len(question) > _LONGEST or is_aside(question):
            return usual()
        try:
            terms = self._finder.find(question, as_of, earlier.periods[-1] if earlier and earlier.periods else None)
        except (NoDataError, ValidationError):  # a date out of range, which the usual reading reports
            return usual()
        picks = earlier and earlier.own and terms.has("which") and terms.has("order")  # "which is worse?"
        # "How is it calculated?"
        if wants_words(question) and not (picks or terms.has("my", "me", "drivers", "why", "name")):
            return usual()
        self._prefer_owned(terms)
        _price_beside_the_cost(terms)
        asking = Asking(terms, as_of, self._directory, self._owned, self._since)
        earlier = referents.with_its_pick(terms, earlier)
        idioms.reword(asking, earlier)
        why = idioms.and_why(terms)
        if not (choice := Chooser(asking, earlier, usual).choose()):
            return usual()
        own = self._read(replace(asking, earlier=choice.edits), choice.reader, chart)
        if not own.plan and (choice.yields == "always" or (choice.yields == "to_a_plan" and usual().plan)):
            return usual()
        own = replace(own, left_out=own.left_out or why) if own.plan else own
        # A follow-up that is declined leaves the conversation where it was.
        return replace(
            own,
            request=own.request or choice.edits or _only_its_subject(terms, choice.reader),
            is_own=True,
            afresh=choice.edits is None,
        )

    def _prefer_owned(self, terms: Terms) -> None:
        """Of the instruments that a name may mean, or the classes of its shares, the one that is held."""
        for term in terms.all("name"):
            meant = [symbol for symbol in term.value.symbols if symbol in self._owned]
            cik = self._directory[term.value.symbols[0]].cik if len(term.value.symbols) == 1 and not meant else None
            if cik and terms.said(term).upper() != term.value.symbols[0]:
                meant = [each.symbol for each in self._directory.many(self._owned) if each.cik == cik]
            if len(meant) == 1:
                term.value = Named(meant, corrected=term.value.corrected or term.value.doubtful)

    def _read(self, asking: Asking, reader: str, chart: bool) -> Proposal:
        terms, (read, harmless) = asking.terms, _READERS[reader]
        left_out = _tax_on_a_sale(asking) if reader in ("portfolio", "trade") else ""
        if reader == "portfolio":
            _dividends_after_tax(terms)
            left_out = left_out or _an_industry(asking) or _too_much(asking)
        if terms.all("tax"):
            return Proposal("unsupported", _NO_TAX, settled=True)
        if terms.has("manage") and reader == "portfolio":
            return Proposal("unsupported", _NO_CHANGES, settled=True)
        if reader == "portfolio" and (habit := means(terms.text, "habit")):
            return Proposal("unsupported", could_not_use([habit]))
        if terms.has("log") and reader == "portfolio":
            return Proposal("unsupported", _NO_LOG, settled=True)
        if trades.is_a_swap(terms) and reader == "portfolio":
            return Proposal("unsupported", _NO_SWAP, settled=True)
        names = [(term.value, terms.said(term)) for term in terms.all("name")]
        if refusal := self._naming.settle(names, asking.assumptions, keep=self._owned):
            return Proposal(refusal.status, refusal.message, symbols=refusal.symbols)
        request = None
        try:
            request = read(asking)
            if terms.all("advice"):
                return Proposal("unsupported", _NO_ADVICE)
            if left := [terms.said(term) for term in terms.left_over(harmless)]:
                return Proposal("unsupported", could_not_use(list(dict.fromkeys(left))))
            if asking.earlier and is_the_same(request, asking.earlier) and not terms.has(*_RESTATES):
                raise IncompleteError("What should I change in the last question?")
            if request.own and asking.earlier and referents.is_picked(asking.earlier) and not terms.has("name"):
                request.own.picked = asking.earlier.subjects
            if request.own and asking.earlier and terms.has("name") and request.subjects != asking.earlier.subjects:
                request.earlier_subjects = [] if referents.is_picked(asking.earlier) else asking.earlier.subjects
            request.assumptions = asking.assumptions
            drawn = request.model_copy(update={"chart": "any"}) if chart and not request.chart else request
            plan = compile_request(drawn, self._directory, asking.as_of)
            check(plan, TOOLS, self._directory)
        except IncompleteError as error:
            if terms.all("advice") and terms.has("name"):  # "should I trim it?"
                return Proposal("unsupported", _NO_ADVICE)
            return Proposal("clarify", str(error), request=request)  # so that the reply can finish it
        except NoDataError as error:
            return Proposal("no_data", str(error))
        except (PlanError, UnitError, ValidationError):
            return Proposal("unsupported", "I cannot give that of a portfolio. Try it in other words.")
        return Proposal("planned", plan=plan, request=request, left_out=left_out)


def _only_its_subject(terms: Terms, reader: str) -> Request | None:
    """What a declined question leaves: that the talk is of the portfolio, and of which days."""
    if reader != "portfolio" or terms.language != "en" or terms.has("name", "sector", "account", "unknown", "advice"):
        return None
    whens = [each.value.when for each in terms.row if each.is_a("period")]
    periods = [When(period=each.period) for each in whens if each.period.kind != "fiscal" and not each.earnings]
    return Request(kind="portfolio", periods=periods, own=Own()) if terms.has("my", "me") else None


def _too_much(asking: Asking) -> str:
    """Whether it is too much is for the user to say. How much it is can be given."""
    terms = asking.terms
    if not (said := terms.take("too")):
        return ""
    if not terms.has(*ASKS):
        is_of_a_part = said[0].value == "weight" or terms.has("name")
        meaning = ("risk", "") if said[0].value == "risk" else ("measure", "weight" if is_of_a_part else "diversified")
        terms.add([meaning], said[0].start, said[0].start, said[0].clause)
    asking.assumptions.append("I give no advice or forecasts.")
    return terms.said(said[0])


def _tax_on_a_sale(asking: Asking) -> str:
    """The words that ask for it, which are left out. The gain that it would fall on can still be given."""
    terms = asking.terms
    if not (terms.has("tax") and terms.has("if") and terms.has("sell")):
        return ""
    said = terms.take("tax", "measure:taxes")
    if not trades.is_supposed(terms, follows_one=False):
        terms.add([("unrealised", ""), ("term", "")], said[0].start, said[0].start, said[0].clause)
    asking.assumptions.append("I do not work out tax.")
    return terms.text[said[0].start : said[-1].end]


def _price_beside_the_cost(terms: Terms) -> None:
    """In "my average cost and its price", the price is one more figure of the holding."""
    is_listed = terms.has("measure:average_cost") and terms.has("and") and len(terms.all("name")) == 1
    if is_listed and not terms.has("buy", "sell", "adding", "sum", "number", "period"):
        for term in terms.all("field:close"):
            term.kind = "measure"


def _dividends_after_tax(terms: Terms) -> None:
    """Tax that was withheld is in the files, and needs no working out."""
    after = [each for each in terms.all("tax") if terms.said(each).lower() in _AFTER_TAX]
    if (
        after
        and len(asked := terms.all("measure")) == 1
        and asked[0].value == "dividends"
        and not terms.has("by", "name", "every")
    ):
        use(*after)
        asked[0].value = "dividends_after_tax"


def _an_industry(asking: Asking) -> str:
    """Its words, which are left out. The weights by sector are the nearest that can be given."""
    terms = asking.terms
    if not (terms.has("measure:weight") and (said := terms.take("unread:industry"))):
        return ""
    terms.add([("by", "sector")], said[0].start, said[0].start, said[0].clause)
    asking.assumptions.append("Holdings are grouped by sector, and not by industry.")
    return terms.said(said[0])
