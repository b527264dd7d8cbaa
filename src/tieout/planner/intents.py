"""Which kinds of question a set of spans could be at all. The composer chooses among them."""

import re

from tieout.planner.request import Request
from tieout.planner.roles import counts_shares, is_opening_remark
from tieout.planner.spans.scan import Scan
from tieout.planner.spans.text import Span

_UNIVERSES = ("stocks", "sector", "country", "funds", "etfs", "held", "basket", "industry")
_MEMBERS = ("stock", "company", "performer", "performers", "winners", "losers", "gainers", "laggards")
_GAPS = ("difference", "by_how_much", "how_much", "how_many", "beat", "lag", "points", "less")
_CHOICES = (
    "which rank or versus best worst max min more less beat lag up down gain double risky calm busy how_many without"
).split()
_CARRY_ON = ("sector", "country", "mean", "median", "sum", "difference", "ratio")
_HOLDING_FIELDS = frozenset({"total_return", "annualised_return", "price_return", "close", "dividends"})


class _Shape:
    """What a question is made of. Each public method says whether it could be that kind of question."""

    def __init__(self, scan: Scan, earlier: Request | None) -> None:
        self._scan, self._earlier = scan, earlier
        self._cues = {span.name for span in scan.spans if span.group == "cue"}
        self._groups = [span.group for span in scan.spans]
        self._sums = [span for span in scan.spans if span.group in ("money", "number") and span.name != "bound"]
        named = {tuple(span.value.symbols) for span in scan.spans if span.group == "instrument"}
        self._subjects = len(named) + ("inflation" in self._cues or ("jobs" in self._cues and not named))

    def _cue(self, *names: str) -> bool:
        return not self._cues.isdisjoint(names)

    def _has(self, *groups: str) -> bool:
        return any(group in groups for group in self._groups)

    def _has_amount(self) -> bool:
        """A small number in words is one only if it counts shares, or is traded."""
        counts = any(s.name != "spelt" or self._scan.text.word(s.last + 1) in ("shares", "lots") for s in self._sums)
        return counts or (bool(self._sums) and self._cue("buy", "own", "sell"))

    def _has_universe(self) -> bool:
        one_index = self._subjects == 1 and any(s.group == "instrument" and s.name == "index" for s in self._scan.spans)
        plural = self._cue(*_UNIVERSES) or self._scan.says(*_MEMBERS)
        return plural and (not self._subjects or one_index or self._cue("without"))

    def _asks_for_an_amount(self) -> bool:
        """Of several subjects, as against a choice among them."""
        choice = self._cue("which", "or", "rank", "stocks") or any(span.name == "bound" for span in self._scan.spans)
        return self._subjects > 1 and self._cue("how_many", "how_much", "by_how_much") and not choice

    def _opens_a_choice(self, span: Span) -> bool:
        """It is the "which" of "which did better", not of "on which day" or "which means"."""
        before, after = self._scan.text.word(span.first - 1), self._scan.text.word(span.last + 1)
        relative = before in ("for", "of", "on", "in") or after in ("was", "means", "day", "month")
        return span.name == "which" and not relative

    def _must_choose(self) -> bool:
        either = self._cue("or") and self._cue("best", "worst", "more", "less", "risky", "calm")
        of_them = any(
            span.name in ("max", "min") and self._scan.text.word(span.last + 1) in ("of", "among") and span.first < 5
            for span in self._scan.spans
        )  # "the largest of A, B and C"
        asks = either or (of_them and not self._has("field")) or any(map(self._opens_a_choice, self._scan.spans))
        among_named = self._subjects > 1 and asks and not self._asks_for_an_amount() and not self._cue("both")
        listing = self._has_universe() and self._cue("which", "rank", "held", "stocks")
        return among_named or (listing and not self._cue("mean", "median", "sum"))

    def only_edits(self) -> bool:
        """A word or two after another question: "and Microsoft?"."""
        short = len({token.word for token in self._scan.text.tokens}) <= 3
        asks_anew = self._has("field", "money", "number") or self._cue("why", "news", "which", "difference")
        return self.edit() and short and not asks_anew

    def _is_a_portfolio(self) -> bool:
        parts = [span.value.number for span in self._scan.spans if span.group == "percent" and span.name != "bound"]
        with_the_rest = self._cue("rest") and self._subjects == len(parts) + 1
        return bool(parts) and (with_the_rest or (len(parts) > 1 and abs(sum(parts) - 1) < 0.011))

    def _asks_for_a_gap(self) -> bool:
        """It is "how much more ... than"."""
        asks = (span for span in self._scan.spans if span.name in ("how_many", "how_much"))
        ends = {span.last + step for span in asks for step in (1, 2)}
        return self._scan.says("than") and any(s.name in ("more", "less") and s.first in ends for s in self._scan.spans)

    def _asks_who_won(self) -> bool:
        return self._cue("or") and self._cue("best", "worst") and self._scan.says("who", "which")

    def figure(self) -> bool:
        return not (self._is_a_portfolio() or self._must_choose() or self._asks_for_a_gap())

    def difference(self) -> bool:
        asks_which = (self._cue("which") or self._asks_who_won()) and not self._cue("difference") and self._subjects > 1
        after_a_choice = self._earlier and self._earlier.orders and len(self._earlier.subjects) == 2
        if self._cue("how_many") and self._cue("stocks") and not self._cue("points"):
            return False  # it counts them
        if after_a_choice and not self._subjects and not self._has("field", "period"):
            return False  # "by how much?" is the winner's lead
        return bool(self._subjects or self._earlier) and self._cue(*_GAPS) and not asks_which

    def ratio(self) -> bool:
        return self._cue("ratio")

    def select(self) -> bool:
        candidates = self._subjects > 1 or self._cue("basket") or self._has_universe() or self._earlier is not None
        of_all = not self._subjects and self._cue("best", "worst", "max")
        tests = any(span.name == "bound" for span in self._scan.spans)
        side_by_side = self._subjects > 1 and not (tests or self._cue(*_CHOICES) or self._scan.says("won", "list"))
        return of_all or (candidates and not side_by_side and not self._asks_for_an_amount())

    def what_if(self) -> bool:
        needs = any(s.key == "cue:need" and not is_opening_remark(self._scan, s) for s in self._scan.spans)
        in_the_past = needs and self._scan.says("had", "needed", "required", "taken", "did", "would")
        has_a_goal = (
            self._has("money") and self._has("period") and not self._cue("break_even", "shares", "sell", "every")
        )
        weighted = self._subjects > 1 and (self._groups.count("percent") > 1 or self._is_a_portfolio())
        follows_one = self._earlier is not None and bool(self._earlier.lots)
        if self.afford() and self._cue("whole") and self._cue("left"):
            return False
        return follows_one or weighted or (self._has_amount() and not (in_the_past and has_a_goal))

    def afford(self) -> bool:
        budget = any(span.group == "money" or span.name == "large" for span in self._sums)
        return self._has_amount() and budget and self._cue("how_many", "shares", "afford", "whole")

    def required(self) -> bool:
        return self._has_amount() and (self._cue("worth") or not self._cue("break_even", "own"))

    def convert(self) -> bool:
        return self._has("money") and self._cue("currency")

    def news(self) -> bool:
        open_ended = bool(self._subjects and self._scan.unknown) and not self._has("field", "period", "money")
        # "I missed the news. What did it close at?" asks for none.
        news = [span for span in self._scan.spans if span.key == "cue:news"]
        return open_ended or self._cue("why") or any(not is_opening_remark(self._scan, span) for span in news)

    def edit(self) -> bool:
        if self._earlier is None or not self._scan.spans:
            return False
        chooses = self._cue("best", "worst", "more", "less") and any(map(self._opens_a_choice, self._scan.spans))
        return self._earlier.kind != "figure" or not chooses

    def other(self) -> bool:
        swaps = self._subjects > 0 and re.search(r"\b(what|how) about ", self._scan.text.lower) is not None
        follows_up = self._earlier is not None and (swaps or self._has("period", "field") or self._cue(*_CARRY_ON))
        figured = self._has("field") or (self._cue("it") and self._cue("up", "down", "worth"))
        lacks_a_subject = figured and not self._scan.unknown and not self._cue("beyond")
        return not (follows_up or lacks_a_subject) and not (self._subjects and self._has("field", "period", "money"))


_INTENTS = (
    "figure",
    "difference",
    "ratio",
    "select",
    "what_if",
    "afford",
    "required",
    "convert",
    "news",
    "edit",
    "other",
)


def possible_intents(found: Scan, earlier: Request | None) -> list[str]:
    shape = _Shape(found, earlier)
    if shape.only_edits():
        return ["edit"]
    return [intent for intent in _INTENTS if getattr(shape, intent)()] or ["other"]


def _measures_a_move(found: Scan) -> bool:
    """After the news, "how far has it fallen?" is for the prices to answer. An article's figure would be of its day."""
    cues = {span.name for span in found.spans if span.group == "cue"}
    asks = cues & {"how_much", "by_how_much", "percent", "need"} and cues & {"up", "down", "gain", "off"}
    asks_for_a_day = "grain_day" in cues and cues & {"max", "min", "best", "worst"}
    has_no_subject = all(span.group in ("cue", "period") for span in found.spans)  # as is usual in Korean and Chinese
    is_of_the_stock = "it" in cues or found.says("stock", "shares") or has_no_subject
    is_of_more = found.unknown or cues & {"why", "news", "buy", "sell", "paid"}
    return bool(asks or asks_for_a_day) and is_of_the_stock and not is_of_more


def edited_intent(found: Scan, earlier: Request) -> str:
    """The kind of question that a follow-up makes of the earlier one."""
    fields = {span.name for span in found.spans if span.group == "field"}
    if earlier.kind == "news" and _measures_a_move(found):
        return "figure"
    if earlier.kind == "select" or (earlier.kind in ("convert", "news") and not fields):
        return earlier.kind
    amounts = [span for span in found.spans if span.name != "bound"]
    shares = any(counts_shares(found, span) for span in amounts)
    invests = earlier.lots or shares or any(span.group == "money" for span in amounts)
    return "what_if" if invests and fields <= _HOLDING_FIELDS else "figure"
