"""Whether a question is about the imported portfolio, a backtest, or neither."""

from tieout.planner.portfolio.terms import ASKS, Term, Terms

# What may stand between "my" and what is mine.
_QUALIFIES = (
    "tax",
    "unread",
    "term",
    "name",
    "period",
    "now",
    "total",
    "sector",
    "currency",
    "country",
    "annualised",
    "every",
    "number",
    "by",
)
_THE_WHOLE = ("portfolio", "holdings", "account")
_MINE = (*_THE_WHOLE, *ASKS, "money", "holding", "shares", "target", "order", "field", "method", "chart", "fx", "too")
_I_DO = (
    *("measure:gain", "measure:net_deposits", "measure:average_cost", "measure:weight", "measure:diversified"),
    *("measure:concentration", "loss", "up", "down", "either", "doing", "did", "beat", "lag", "received", "paid"),
    *("realised", "unrealised", "rebalance", "target", "trades", "versus", "measure:withdrawals"),
    *("drivers", "advice", "too", "kept", "tax"),
)
# These are of nothing but a portfolio, so they need no "my".
_PERSONAL = (
    *("realised", "unrealised", "method", "measure:twr", "measure:mwr", "measure:cost_basis", "measure:average_cost"),
    *("measure:net_deposits", "measure:withdrawals", "by:account", "harvest"),
)
_MOSTLY_OWN = (
    *("measure:weight", "measure:cash", "measure:gain", "measure:income", "measure:dividends", "measure:fees"),
    *("either", "target", "loss"),
)
_OF_AN_OWNER = ("물린", "물려", "손해", "손실")
_RULES = ("golden", "death", "momentum")
_PARTICLE = 2
_NEAR = 12
"""Characters that may part "my" from "portfolio", as "whole entire" does."""


def _touches(terms: Terms, a: Term, b: Term) -> bool:
    return terms.between(a, b) == "" or (terms.language != "en" and len(terms.between(a, b)) <= _PARTICLE)


def _is_mine(terms: Terms, my: Term) -> bool:
    following = next((each for each in terms.row if each is not my and each.start >= my.end), None)
    if following is None or terms.said(my).lower().endswith("mine") or my.start == my.end:
        return True
    is_a_stake = my.is_a("my") and following.is_a("name") and not terms.has("field", "advice")  # "my Apple"
    if not (is_a_stake or terms.after(my, *_MINE, over=(*_QUALIFIES, "how_many"))):
        return False
    return _touches(terms, my, following) or (following.is_a(*_THE_WHOLE) and len(terms.between(my, following)) < _NEAR)


def _is_my_doing(terms: Terms, me: Term, has_a_subject: bool) -> bool:
    if not has_a_subject and terms.before(me, "beat", "lag", over=("name", "market")):  # "how far behind it am I?"
        return True
    if terms.beside(me, *_I_DO, over=("now", "total")) or (terms.has("sell") and terms.has("all")):
        return True
    owns = any(
        each.clause == me.clause for each in terms.all("own", "have", "shares" if terms.language != "en" else "")
    )
    if owns and (not has_a_subject or asks_whether_held(terms)):
        return True
    if terms.language == "en":
        return False
    # Korean and Chinese put the verb far from "I", and say "I" for "my".
    does = any(
        each.clause == me.clause
        for each in terms.all(*_I_DO)
        if not each.is_a("up", "down", "doing", "beat", "lag", "versus")
    )
    return does or _is_mine(terms, me) or (not has_a_subject and terms.has(*ASKS, "beat", "lag"))


def asks_whether_held(terms: Terms) -> bool:
    """ "How many do I own?" and "do I own it?", but not "I own it. What is its price?"."""
    if not terms.has("own", "have", "shares") or terms.has(*ASKS, "field", "news", "why", "chart", "order", "earnings"):
        return False
    return len({term.clause for term in terms.row}) == 1 and not terms.has(
        "buy", "sell", "doing", "how", "paid", "unknown"
    )


def claims(terms: Terms, has_a_subject: bool) -> list[Term]:
    """The terms that make the question one about the user's own money."""
    found = [term for term in terms.all("my") if _is_mine(terms, term)]
    found += [term for term in terms.all("me") if _is_my_doing(terms, term, has_a_subject)]
    found += [term for term in terms.all(*_PERSONAL) if not terms.text[: term.start].endswith("'s ")]
    is_nobody_elses = terms.language == "ko" and len(terms.all("name")) == 1 and not terms.has("unknown")
    if terms.language == "en" or terms.has("me", "my") or not has_a_subject or is_nobody_elses:
        found += terms.all("log")
    found += terms.all("tax") if terms.has("me") and terms.has("sell") else []
    found += [term for term in terms.all("shares") if terms.said(term).startswith(("보유", "持"))]
    if terms.language != "en" and len(terms.all("name")) == 1 and terms.has("how_many") and asks_whether_held(terms):
        found += terms.all("own")  # 몇 주 보유 중이야?
    if not has_a_subject:
        found += terms.all("tax") if terms.language == "ko" and terms.has("how_much") else []  # it leaves out "I"
        found += terms.all("trades") if terms.has("fraction", "equal") and terms.has("me", "target") else []
        bare = [
            term for term in terms.all(*_THE_WHOLE, "holding" * (terms.language == "en")) if _stands_alone(terms, term)
        ]
        found += [*bare, *terms.all("money" if terms.language != "en" else "")]
        found += terms.all("rebalance") if terms.has("fraction", "number", "equal") or not terms.has("name") else []
        found += terms.all("own", "have") if terms.language != "en" and terms.has("holding", "holdings") else []
        # Only an owner is at a loss: "is any stock at a loss?".
        at_a_loss = [term for term in terms.all("loss") if terms.said(term).startswith(_OF_AN_OWNER)]
        found += at_a_loss if terms.has("holding", "holdings") and not terms.has("country", "sector") else []
    return found


def implies_the_portfolio(terms: Terms) -> bool:
    """It names nothing, and asks what is mostly asked of one's own money: "weights by sector"."""
    asks = terms.has(*_MOSTLY_OWN) or (terms.has("why", "drivers") and terms.has("measure:change"))
    asks |= terms.has("measure:value", "by:holding") and terms.language != "en"
    asks |= terms.has("measure:taxes") and terms.has("paid") and terms.has("how_much")
    asks |= terms.has("me", "account", "portfolio") and terms.has(*ASKS, "by", "sector", "annualised", "how_much")
    return asks and not terms.has("name", "unknown", "unread", "economy", "it", "field", "market")


def _stands_alone(terms: Terms, term: Term) -> bool:
    """ "Portfolio value" and "holdings" are the user's. "Stocks" and "a portfolio" are anyone's."""
    if terms.language != "en":
        return not terms.said(term).endswith("들")
    if term.is_a("holding"):
        return terms.said(term).lower() in ("holding", "position") and bool(terms.before(term, "which"))
    is_general = terms.text[: term.start].lower().endswith((" a ", " an "))
    return terms.said(term).lower().startswith(("portfolio", "holdings", "positions", "account")) and not is_general


def names_the_whole(terms: Terms) -> bool:
    return terms.has("portfolio", "account") or any(_stands_alone(terms, each) for each in terms.all("holdings"))


def asks_for_a_weight(terms: Terms) -> bool:
    """ "How many shares of SPY would make it 40% of my portfolio?"."""
    is_of_one = len(terms.all("name")) == len(terms.all("fraction")) == 1 and not terms.has("if", "sum", "number")
    return is_of_one and terms.has("portfolio", "measure:weight") and terms.has("buy", "sell", "trades")


def asks_what_a_sale_made(terms: Terms) -> bool:
    """With no purchase and no size, only the files can tell. Korean may leave out who sold, unless another did."""
    would_bring = terms.language == "ko" and terms.has("if") and terms.has("how_much")
    if not (terms.has("sell") and (would_bring or terms.has("measure:gain", "loss", "either")) and terms.has("name")):
        return False
    is_anothers = any(terms.text[term.end : term.end + 1] in ("이", "가") for term in terms.all("name"))
    is_mine = terms.has("me", "my") or (terms.language == "ko" and not is_anothers)
    return is_mine and not terms.has("buy", "sum", "number", "fraction", "unknown")


def states_a_purchase(terms: Terms) -> bool:
    """It gives its own holdings, as sums, shares or weights, or as a trade on a day."""
    names = terms.all("name")
    sizes = [each for each in terms.all("sum", "number", "fraction") if not each.value.comparison]
    sizes = [each for each in sizes if not terms.beside(each, "order", "risk_free", "holdings")]
    is_dated = (
        terms.has("period") and terms.has("buy", "sell", "trade_day") and not terms.has("all", "instead", "realised")
    )
    return bool(sizes and (names or terms.has("buy", "sell", "shares"))) or bool(names and is_dated)


def has_a_rule(terms: Terms) -> bool:
    """It trades on a signal. "Is it above its moving average?" does not."""
    acts = terms.has("else", "strategy", "backtest", "switch", "per_trade") or (
        terms.has("own", "holding", "buy", "sell", "measure:cash") and terms.has("when", "if", "only", "above", "below")
    )
    averages = terms.has("moving_average", "window", "cross") or (terms.has("above", "below") and terms.has("else"))
    if averages and acts and (terms.language != "en" or terms.has("when", "if", "strategy", "backtest", "else")):
        return True
    picks = terms.has("every") and terms.has("own", "buy", "switch") and terms.has("order") and terms.has("period")
    named = terms.has(*_RULES) and (acts or terms.has("every", "order", "return", "doing", "versus", "beat", "how"))
    asks_for_a_day = terms.has("when", "why", "news") and not acts
    return (named and not asks_for_a_day) or (picks and len(terms.all("name")) > 1)


def is_a_backtest(terms: Terms) -> bool:
    if terms.has("backtest") or (has_a_rule(terms) and terms.has("name")):
        return True
    is_repeated = terms.has("every", "period", "if") and not terms.has("trades", "target")
    return terms.has("rebalance") and is_repeated and len(terms.all("name")) > 1


def could_be_a_backtest(terms: Terms) -> bool:
    """A mix of instruments, or regular purchases, with no rule."""
    is_a_mix = len(terms.all("name")) > 1 and (terms.has("equal", "strategy") or len(terms.all("fraction")) > 1)
    return (is_a_mix or (terms.has("sum") and terms.has("every") and terms.has("name"))) and not terms.has("shares")
