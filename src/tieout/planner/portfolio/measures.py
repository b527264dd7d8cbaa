"""Which of a portfolio's measures a question's terms ask for."""

import re

from tieout.planner.portfolio.terms import Terms, use
from tieout.values.periods import NOW

LEVELS = frozenset(
    "value cash cash_weight without_cash shares cost_basis average_cost weight unrealised_gain unrealised_return "
    "concentration income_yield break_even unsold long_term_gain short_term_gain "
    "yearly_dividends yield_on_cost affordable".split()
)
"""These are of a day. The others are of a period."""
CASH_WEIGHT = "cash_weight"
GENERAL = ("gain", "twr", "mwr")
"""For "how have I done?"."""
RISKS = ["volatility", "max_drawdown", "sharpe", "beta", "concentration"]
_EVEN = re.compile("even|본전|回本|解套")
_STILL_TO_GO = re.compile(r"(?i)남았|还差|\bhow (?:far|close)\b")
_GAINS = ("measure:gain", "loss", "up", "down", "either")
_IN_PERCENT = {
    "gain": "twr",
    "change": "twr",
    "unrealised_gain": "unrealised_return",
    "value": "weight",
    "cash": CASH_WEIGHT,
}
_IN_MONEY = {"twr": "gain", "unrealised_return": "unrealised_gain", "weight": "value"}
_BY_THE_YEAR = {"twr": "annualised_twr", "gain": "annualised_twr", "unrealised_return": "annualised_twr"}
# After "made" or "earned", these say what was earned.
_EARNED = ("measure:dividends", "measure:interest", "measure:income", "measure:fees", "measure:taxes")


def read_method(terms: Terms, earlier: str | None) -> str | None:
    """Beside a gain, and with no "and" between them, "average cost" says how the gain is worked out."""
    named = [each for each in terms.all("measure:average_cost") if "even" not in terms.said(each).lower()]
    of_a_gain = terms.has("realised", "unrealised", "measure:gain", "measure:cost_basis")
    is_listed = any(terms.beside(each, "and", over=("my",)) for each in named) and of_a_gain
    if named and ((of_a_gain and not is_listed) or (earlier and not of_a_gain) or terms.has("method:fifo")):
        use(*named)
        return "average" if not terms.take("method:fifo") else "both"
    methods = terms.values("method:fifo", "method:average")
    return "both" if len(methods) > 1 else next(iter(methods), None)


def read_measures(terms: Terms, *, of_a_holding: bool, is_dated: bool) -> list[str]:
    """In the order asked. Empty if none is named."""
    is_now = all(each.value.when.period == NOW for each in terms.row if each.is_a("period"))
    if is_now and (terms.has("kept") or (terms.has("if") and terms.has("not") and terms.has("sell"))):
        terms.take("kept", "if", "not", "sell", "shares", "period", "measure:value", "more", *_GAINS)
        return ["unsold"]
    if terms.has("measure:cash"):  # "the cash that I am sitting on"
        terms.row = [each for each in terms.row if terms.said(each).lower() != "sitting on"]
    if terms.has("term") and terms.has(*_GAINS, "unrealised") and is_now and not _is_of_past_sales(terms):
        terms.take("if", "sell", "all", "period")
        terms.take("term", "unrealised", "part_of", "versus", "measure:weight", "measure:value", *_GAINS)
        return ["long_term_gain", "short_term_gain"]
    if (
        terms.has("if") and is_now and not terms.has("buy", "not", "sell:half") and terms.take("sell")
    ):  # "if I sold it all"
        terms.take("if", "all", "measure:value")
        return ["unrealised_gain"] if terms.take(*_GAINS) else ["value", "unrealised_gain"]
    if of_a_holding and _asks_for_the_way_back(terms):
        terms.take("measure:average_cost", "measure:gain", "up", "percent", "if", "need", "until", "shares")
        return ["break_even"]
    found = _gains(terms)
    if terms.has("measure:average_cost") or (of_a_holding and terms.has("paid") and terms.has("mean")):
        found += ["average_cost"] * bool(terms.take("mean") and not terms.has("measure:average_cost"))
    terms.take("annualised" if terms.has("measure:volatility", "measure:sharpe") and not terms.has("return") else "")
    for term in terms.take("measure", "return", "doing", "risk", "shares"):
        if term.is_a("measure:diversified"):
            found += ["concentration"]
        elif term.is_a("measure"):
            found.append(term.value)
        elif term.is_a("risk") and not set(RISKS) & {
            *found,
            *(each.value for each in terms.row if each.is_a("measure")),
        }:
            found += RISKS[: -1 if of_a_holding else None]
        elif term.is_a("shares") and _counts_shares(terms):
            found.append("shares")
        elif (
            term.is_a("return")
            and not terms.has("measure:twr", "measure:mwr", "realised", "unrealised")
            and not _is_of_a_risk(terms)
        ):
            found += ["unrealised_return", "twr"] if of_a_holding and not is_dated else ["twr", "mwr"]
        elif term.is_a("doing") and not found and not terms.has("measure", "return"):
            found += GENERAL
    if not found and terms.has("annualised") and terms.has("my", "me", "portfolio"):
        found = ["twr", "mwr"]
    if not found and terms.has("how", "versus", "order:best", "order:worst") and terms.has("did"):
        found = [*GENERAL]
    found = list(dict.fromkeys(_settled(terms, found, of_a_holding=of_a_holding, is_dated=is_dated and not is_now)))
    if len(found) > 1:
        terms.take("versus")
    return found


def _asks_for_the_way_back(terms: Terms) -> bool:
    """ "How far must it rise for me to break even?" wants more than the price at which that is."""
    is_even = any(_EVEN.search(terms.said(each).lower()) for each in terms.all("measure:average_cost"))
    return is_even and (terms.has("up", "percent", "measure:gain") or bool(_STILL_TO_GO.search(terms.text)))


def _is_of_past_sales(terms: Terms) -> bool:
    return terms.has("realised") or (terms.has("sell") and not terms.has("if"))


def _is_of_a_risk(terms: Terms) -> bool:
    """ "The volatility of my returns"."""
    return terms.has("measure:volatility", "measure:correlation") and not terms.has("and")


def _gains(terms: Terms) -> list[str]:
    kinds = [f"{term.kind}_gain" for term in terms.all("realised", "unrealised")]
    if terms.has("return") and "unrealised_gain" in kinds:
        kinds[kinds.index("unrealised_gain")] = "unrealised_return"
    gains = terms.take(*_GAINS)
    if terms.take("realised", "unrealised"):
        terms.take(*(("sell", "trade_day:sold") if "realised_gain" in kinds and not terms.has("if") else ()))
        is_listed = any(terms.before(each, "and") or terms.after(each, "and") for each in terms.all("total"))
        return [*kinds, "gain"] if is_listed and len(kinds) > 1 else kinds
    if gains and not terms.has("if", "all") and terms.take("sell", "trade_day:sold"):  # "what did I make selling it?"
        return ["realised_gain"]
    is_earned = terms.has(*_EARNED) and not any(terms.beside(each, "and") for each in gains)
    return ["gain"] if gains and not is_earned and not (terms.has("return") and not terms.has("and")) else []


def _counts_shares(terms: Terms) -> bool:
    """ "How many shares", but not "what are my shares worth?"."""
    return terms.has("how_many") or not terms.has(
        "measure", "return", "doing", "did", "paid", *_GAINS, "unrealised", "realised"
    )


def _settled(terms: Terms, found: list[str], *, of_a_holding: bool, is_dated: bool) -> list[str]:
    """Words that name one measure alone, and together name another."""
    is_listed = terms.has("and")
    if terms.take("part_of") and {*found} <= {"cash", "value"}:  # "how much of it is in cash?", but not "...is profit?"
        found.append("weight")
    if terms.has("part_of") and found == ["gain"] and not terms.has("period"):  # dividends are no part of the value
        found = ["unrealised_gain"]
    if "without_cash" in found:
        found = [each for each in found if each != "value"]
    if "change" in found and "value" in found and not is_listed:
        found.remove("value")
    if "income" in found and {"dividends", "interest"} & {*found} and not is_listed:
        found.remove("income")
    if "weight" in found and "cash" in found:
        return [CASH_WEIGHT]
    if {*found} == {"weight", "value"} and not is_listed:
        return ["weight"]  # "the shares of my assets"
    if "weight" in found and len(found) > 1 and not is_listed and not terms.has("percent"):
        found.remove("weight")  # "a breakdown of my dividends"
        terms.add([("each", "")], 0, 0, 0)
    if "value" in found and {"cash", *(each.partition(":")[2] for each in _EARNED)} & {*found} and not is_listed:
        found.remove("value")
    if of_a_holding:
        put_in = "deposits" if is_dated and terms.has("period") else "cost_basis"  # a year's purchases are not its cost
        found = [put_in if each == "net_deposits" else each for each in found]
    if not found and (terms.has("paid") or (terms.all("buy") and terms.has("how_much"))):
        terms.take("buy")
        found = ["cost_basis" if of_a_holding or terms.has("paid") else "net_deposits"]
    return found


def reworded(terms: Terms, measures: list[str], *, is_new: bool) -> list[str]:
    """In percent, in money or by the year. A word that changes none of them is left over."""
    for kind, others in (("percent", _IN_PERCENT), ("in_money", _IN_MONEY), ("annualised", _BY_THE_YEAR)):
        changed = [others.get(each, each) for each in measures]
        if terms.has(kind) and {*changed} & {*others.values(), *(["mwr"] if kind != "in_money" else [])}:
            terms.take(kind)
            keeps_both = is_new and kind == "percent" and terms.has("and")
            measures = list(dict.fromkeys([*measures, *changed] if keeps_both else changed))
    return measures
