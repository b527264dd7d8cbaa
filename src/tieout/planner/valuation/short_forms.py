"""Short forms of valuation fields, which only their place in a question shows to be so."""

import re

from tieout.languages import language_of, wording

_AS_A_FIGURE = re.compile(
    r"(?<![a-z/])(?<!\ban )ev(?=\s*(?:[?.!,？。，、]|$)"
    r"| (?:and|vs|versus|of|for|today|now|right now|as of|at the end|last|(?:on|in) (?:\d|\w+ \d))"
    r"|[는가를와랑]? ?(?:[?？]|$|얼마|알려|비교)|[是有为]?多少|[呢和与])",
    re.IGNORECASE,
)
_OF_VEHICLES = re.compile(
    r"\b(?:price|costs?|sales|sells?|sold|buy|range|new|next|first|best|cheapest|news|cars?|makes?|build|launch\w*)\b"
    r"|me about|latest on|가격|판매|신형|출시|뉴스|价格|售价|销量|新款|新闻",
    re.IGNORECASE,
)
_TWO_PES = re.compile(r"\b(trailing|forward)( and | vs\.? | versus )(?=(?:forward|trailing) p ?/? ?e)", re.IGNORECASE)
_MULTIPLES = dict.fromkeys(("free cash flow", "cash flow", "fcf"), "free cash flow yield")
_MULTIPLES |= {"sales": "P/S", "revenue": "P/S", "earnings": "P/E", "book": "P/B", "book value": "P/B"}
_ON_A_BASIS = re.compile(rf"(?i)\bon (?:an? )?({'|'.join(_MULTIPLES)})(?: basis)?(?=\W*$)")


def with_its_multiple(question: str) -> str:
    """After a valuation, "and on sales?" asks for the multiple, and not for the sales."""
    return _ON_A_BASIS.sub(lambda found: _MULTIPLES[found[1].lower()], question)


def with_both_pes(question: str) -> str:
    """The words "trailing and forward P/E" name two fields."""
    return _TWO_PES.sub(r"\1 P/E\2", question)


def with_ev_spelt_out(question: str) -> str | None:
    """None unless an "EV" stands as a figure does. Elsewhere it is an electric vehicle."""
    if not _AS_A_FIGURE.search(question) or _OF_VEHICLES.search(question):
        return None
    return _AS_A_FIGURE.sub(wording(language_of(question), "questions")["enterprise_value"], question)
