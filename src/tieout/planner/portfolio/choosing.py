"""Which reader a question goes to, what it edits, and when the usual reading of it stands instead."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from tieout.planner.afresh import points_back
from tieout.planner.filling import Proposal
from tieout.planner.portfolio import backtests, holdings, idioms, referents, sequels, shocks, trades, whose
from tieout.planner.portfolio.subjects import Asking, yardsticks
from tieout.planner.portfolio.terms import ASKS, Term
from tieout.planner.request import Request

_FROM = re.compile(r"(?i)\b(?:is|was|came|comes) from\b")
_OF_A_STOCK = ("field", "news", "earnings")
_OF_THE_ECONOMY = ("economy", "unread:inflation", "unread:jobs", "unread:target_range")
_OF_A_STAKE = ("measure:value", "measure:weight", "part_of")
_ASKS_ANEW = (*ASKS, "did", "how_much", "chart")
_ONLY_OF_A_STAKE = tuple(
    f"measure:{each}" for each in ("affordable", "yearly_dividends", "yield_on_cost", "gain_share")
)
_NO_EDIT = ("me", "my", "and", "how", "it", "or", "own", "have", "did")


@dataclass(frozen=True, slots=True)
class Choice:
    reader: Literal["portfolio", "shock", "trade", "backtest", "trade_day", "contest", "way_back"]
    edits: Request | None = None
    yields: Literal["never", "to_a_plan", "always"] = "never"
    """If it makes no plan: whether the usual reading answers instead."""


class Chooser:
    """`usual` reads the question as one about the market."""

    def __init__(self, asking: Asking, earlier: Request | None, usual: Callable[[], Proposal]) -> None:
        self._asking, self._terms, self._earlier, self._usual = asking, asking.terms, earlier, usual
        terms = asking.terms
        self._is_supposed, self._rebalances = holdings.is_supposed(terms), terms.has("rebalance", "target", "trades")
        self._rebalances |= whose.asks_for_a_weight(terms)
        against = yardsticks(terms)
        self._named = [term for term in terms.all("name") if term not in against]
        self._subjects = [] if self._is_supposed or self._rebalances else self._named
        self._claims = whose.claims(terms, bool(self._subjects))
        self._points_back = points_back(terms.text)

    def choose(self) -> Choice | None:
        return self._trade() or self._shock() or self._sequel() or self._backtest() or self._portfolio() or self._mix()

    def _trade(self) -> Choice | None:
        terms, earlier = self._terms, self._earlier
        follows_one = bool(earlier and earlier.own and earlier.own.trade)
        is_supposed = trades.is_supposed(terms, follows_one=follows_one) or trades.asks_at_a_price(terms)
        if (earlier and (earlier.lots or earlier.backtest)) or not is_supposed:
            return None
        named = [symbol for term in terms.all("name") for symbol in term.value.symbols]
        subjects = {*(named or (earlier.subjects if earlier else ()))}
        # With nothing imported, its plan says so.
        is_claimed = not self._asking.since and terms.has("my") and self._usual().status == "unsupported"
        is_held = len(subjects) == 1 and (subjects <= self._asking.owned or is_claimed)
        return Choice("trade", None if named else earlier, "to_a_plan") if is_held else None

    def _shock(self) -> Choice | None:
        terms, earlier, asking = self._terms, self._earlier, self._asking
        if not asking.since or not shocks.is_a_shock(terms) or (earlier and (earlier.lots or earlier.backtest)):
            return None
        named = asking.directory.many(each for term in terms.all("name") for each in term.value.symbols[:1])
        is_held = any(each.symbol in asking.owned for each in named) or {each.kind for each in named} <= {
            "index",
            "etf",
        }
        is_of_those = terms.has("it") or bool(
            earlier and earlier.own and earlier.subjects and (self._points_back or referents.points_at_several(terms))
        )
        if not is_held or not (named or is_of_those or terms.has("me", "my", "sector", "market")):
            return None
        return Choice("shock", earlier if is_of_those else None, "never" if terms.has("me", "my") else "always")

    def _sequel(self) -> Choice | None:
        terms, earlier = self._terms, self._earlier
        if idioms.asks_the_way_back(terms, earlier):
            return Choice("way_back", earlier)
        if sequels.asks_of_a_trade(terms):
            return Choice("trade_day", earlier)
        if not earlier or earlier.own or earlier.backtest or not sequels.asks_who_won(terms, earlier):
            return None
        return Choice("contest", earlier) if earlier.kind == "news" or not self._usual().plan else None

    def _backtest(self) -> Choice | None:
        terms, earlier = self._terms, self._earlier
        if earlier and earlier.backtest and self._edits_a_backtest():
            return Choice("backtest", earlier)
        if whose.is_a_backtest(terms):
            # A what-if that is only called a backtest can have terms that a backtest has not, such as a tax.
            is_plain = terms.has("sum") and not (terms.has("rebalance", "number") or whose.has_a_rule(terms))
            return Choice("backtest", yields="to_a_plan" if is_plain else "never")
        if earlier and earlier.lots and terms.has("rebalance") and terms.has("every"):
            return Choice("backtest", backtests.from_a_what_if(earlier))
        return None

    def _edits_a_backtest(self) -> bool:
        terms = self._terms
        is_of_the_market = terms.has(*_OF_A_STOCK, *_OF_THE_ECONOMY, "why") and not terms.has("above", "below")
        if is_of_the_market or self._names_a_series() or not self._can_edit() or (terms.has("my") and self._claims):
            return False
        if self._named and whose.is_a_backtest(terms):
            return self._points_back and not terms.has("backtest")
        return not self._named or self._points_back or not terms.has(*_ASKS_ANEW, "sum", "period")

    def _can_edit(self) -> bool:
        """It has a term that bears on the answer, and no word that may be a new subject."""
        return not self._terms.has("unknown") and bool(self._terms.left_over(_NO_EDIT) or self._terms.has("me"))

    def _mix(self) -> Choice | None:
        """A mix of instruments with no rule is a backtest only where it cannot be a what-if."""
        if not whose.could_be_a_backtest(self._terms):
            return None
        usual = self._usual()
        asks_back = usual.status == "clarify" and self._terms.has("sum", "number")
        return None if usual.plan or usual.settled or asks_back else Choice("backtest", yields="always")

    def _portfolio(self) -> Choice | None:
        terms, earlier = self._terms, self._earlier
        follows = earlier if earlier and earlier.own else None
        is_of_a_what_if = earlier is not None and bool(earlier.lots)
        if whose.asks_what_a_sale_made(terms) and self._are_owned(self._named) and not is_of_a_what_if:
            return Choice("portfolio")
        if self._asks_of_its_weight():
            return Choice("portfolio")
        if follows and not self._named and self._points_at_a_pick(follows):
            return Choice("portfolio", follows)
        if terms.has(*_ONLY_OF_A_STAKE) or self._leaves_out_a_holding():
            return Choice("portfolio", follows if terms.has("it") or not self._named else None)
        if self._is_of_the_market(follows):
            return None
        if follows and self._edits_the_portfolio():
            return Choice("portfolio", follows)
        is_whole = whose.names_the_whole(terms)
        is_supposed = self._is_supposed and terms.has("name", "market")
        is_supposed &= bool(self._asking.since or terms.has("all") or is_whole)
        if not (self._claims or is_supposed):
            return self._implied()
        if (self._subjects and not self._is_of_a_holding()) or self._is_of_the_last_question(is_whole=is_whole):
            return None
        is_carried = earlier and earlier.kind in ("figure", "news") and not (self._subjects or is_supposed)
        edits = holdings.carried_over(earlier, terms) if earlier and is_carried else None
        is_mine = any(term.is_a("my") for term in self._claims) or (terms.has("me") and terms.has("holdings"))
        is_mine |= terms.has("log") and self._are_owned(self._subjects) and bool(self._subjects)
        if (is_supposed and terms.has("all")) or (is_mine and (is_whole or self._subjects or not terms.has("unknown"))):
            return Choice("portfolio", edits)
        if self._asks_of_the_stake():
            return Choice("portfolio", edits)
        return Choice("portfolio", edits, "always" if self._subjects or terms.has("unknown") else "to_a_plan")

    def _leaves_out_a_holding(self) -> bool:
        is_mine = self._terms.has("my") and whose.names_the_whole(self._terms)
        return is_mine and self._terms.has("without") and bool(self._named) and self._are_owned(self._named)

    def _asks_of_its_weight(self) -> bool:
        terms = self._terms
        is_bounded = any(each.value.comparison for each in terms.all("fraction")) and terms.has("portfolio")
        return (
            is_bounded
            and terms.has("my")
            and len(self._named) == 1
            and self._are_owned(self._named)
            and not terms.has("if", "buy", "sell", "target", "rebalance")
        )

    def _points_at_a_pick(self, follows: Request) -> bool:
        terms = self._terms
        is_narrow = referents.is_picked(follows) or bool(follows.own and follows.own.among)
        points = referents.points_at_several(terms) or referents.points_at_one(terms)
        return is_narrow and points and not terms.has("sum", "number", "economy")

    def _asks_of_the_stake(self) -> bool:
        """ "What did I make on Apple, ...?" is declined if it cannot be read. Apple's own figure would be no answer."""
        terms, clauses = self._terms, {term.clause for term in self._claims}
        asks = any(term.clause in clauses for term in terms.all(*ASKS, "paid", "log", "trade_day"))
        if not (asks and self._subjects and self._are_owned(self._subjects)) or terms.has("if"):
            return False
        request = self._usual().request
        return request is None or request.kind in ("figure", "news")

    def _is_of_the_market(self, follows: Request | None) -> bool:
        """It states a purchase of its own, or asks what is the same for every holder."""
        terms = self._terms
        gives_targets = terms.has("rebalance", "target") or (self._rebalances and bool(self._claims or follows))
        edits_targets = follows and follows.own and follows.own.topic == "rebalance"
        if whose.states_a_purchase(terms) and not (gives_targets or edits_targets):
            return True
        is_of_one = self._subjects or (follows and follows.subjects and not terms.has("holdings"))  # "and its P/E?"
        asks_why = terms.has("why") and terms.has("it") and not self._claims
        return bool(is_of_one and (terms.has(*_OF_A_STOCK) or asks_why)) or self._names_a_series()

    def _names_a_series(self) -> bool:
        named = self._asking.directory.many(each for term in self._subjects for each in term.value.symbols[:1])
        return any(each.kind == "series" for each in named)

    def _implied(self) -> Choice | None:
        """With no "my", it is the portfolio's only if nothing else could be meant."""
        terms, earlier = self._terms, self._earlier
        is_possible = (self._asking.since or terms.has("me")) and not (earlier and earlier.subjects)
        is_implied = is_possible and whose.implies_the_portfolio(terms) and not self._usual().plan
        return Choice("portfolio", yields="always") if is_implied else None

    def _is_of_the_last_question(self, *, is_whole: bool) -> bool:
        """After a what-if, or with nothing imported, "how much have I made?" is of what was last asked about."""
        terms, earlier, asking = self._terms, self._earlier, self._asking
        if not earlier or earlier.own or earlier.backtest:
            return False
        is_unheld = not asking.since or (terms.has("it") and not {*earlier.subjects} <= asking.owned)
        is_of_that = earlier.lots or (earlier.subjects and is_unheld and not whose.asks_whether_held(terms))
        if is_of_that and not (self._subjects or is_whole or terms.has("holdings")):
            return True
        stated = {lot.symbol for lot in earlier.lots}
        is_stated = len(stated) > bool(asking.since) or any(stated & {*each.value.symbols} for each in self._subjects)
        return is_stated and self._usual().plan is not None

    def _are_owned(self, names: list[Term]) -> bool:
        return all(self._asking.owned.intersection(term.value.symbols) for term in names)

    def _is_of_a_holding(self) -> bool:
        """It asks of the user's own stake, and not of a stock that they only say they have."""
        terms = self._terms
        asks, clauses = terms.all(*ASKS, "did", "chart", "paid"), {term.clause for term in self._claims}
        is_paid = any(each.is_a("measure:cost_basis") and each.clause in clauses for each in asks)
        if asks and asks[-1].clause not in clauses and terms.has("it", "period", "chart") and not is_paid:
            return False
        if self._are_owned(self._subjects):
            return not terms.has("why", "advice")
        is_a_share = terms.has("measure:weight", "part_of", "percent", "too") and terms.has("portfolio", "money")
        is_a_share |= any(terms.before(each, "my", "me") for each in terms.all("measure:weight"))  # "my exposure to"
        return is_a_share or whose.asks_whether_held(terms)

    def _edits_the_portfolio(self) -> bool:
        terms, subjects = self._terms, self._subjects
        if not self._can_edit() or (terms.has(*_OF_THE_ECONOMY) and len(terms.row) < 3):
            return False
        is_dated = bool(self._earlier and self._earlier.periods) and not terms.has("period", "now", "my", "total")
        if is_dated and terms.has("which") and terms.has("order") and terms.has("me") and not subjects:
            return True  # "which one cost me the most?" is of the same days
        is_of_one = terms.has("measure:average_cost") or (terms.has("shares") and terms.has("how_many"))
        is_of_one &= not terms.has("holdings", "portfolio", "each", "by", "which")
        if is_of_one and self._earlier and self._earlier.subjects and not subjects:
            return True  # the whole portfolio has no such figure
        if self._claims:
            is_bare = not (subjects or terms.has("my", "me", "portfolio", "holdings"))  # "realised?"
            asks = terms.has(*ASKS, *_OF_A_STOCK, "did", "own", "have", "order", "why", "drivers", "beat", "chart")
            return self._points_back or is_bare or terms.has("it") or not (asks or terms.has("holdings", "portfolio"))
        if subjects:  # "How did Apple do in 2024?" is of Apple
            narrows = (terms.has("only") and self._points_back) or (
                terms.has(*_OF_A_STAKE) and self._are_owned(subjects)
            )
            is_a_part = terms.has("how_much") and _FROM.search(terms.text) and not terms.has(*ASKS)
            narrows |= bool(is_a_part or terms.has("without")) and self._are_owned(subjects)
            is_bare = self._points_back or (self._are_owned(subjects) and not terms.has("period"))
            return narrows or (is_bare and not terms.has(*_ASKS_ANEW, "order"))
        if (
            terms.has("market", "holdings")
            and terms.has("did", "doing")
            and not terms.has("it", "order", "versus", "beat")
        ):
            return False  # "how did stocks do today?"
        picks = terms.has("holdings", "holding", "country") and terms.has("order", "which")
        return self._points_back or not (picks and terms.has("period", "field"))  # a screen of the whole market
