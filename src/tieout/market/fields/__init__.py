"""Every field, by name."""

from tieout.market.fields import (
    boards,
    company,
    forward,
    fund_facts,
    funds,
    multiples,
    pasts,
    peers,
    performance,
    prices,
    published,
    reactions,
    returns,
    risk,
    statements,
    trends,
    valuation,
)
from tieout.market.fields.base import Field, Query

__all__ = ["FIELDS", "FROM_ACCOUNTS", "OF_STATEMENTS", "VALUED", "Field", "Query", "is_reported"]

_MODULES = (prices, returns, risk, company, statements, valuation, multiples, funds, fund_facts, performance, peers)
_FIELDS = [
    *(published.for_chinese_companies(field) for module in _MODULES for field in module.FIELDS),
    *published.FIELDS,
    *forward.FIELDS,
    *trends.FIELDS,
    *reactions.FIELDS,
]

FIELDS: dict[str, Field] = {field.name: boards.with_boards(field) for field in _FIELDS}

VALUED = ("pe", "forward_pe", "dividend_yield", *(field.name for field in multiples.FIELDS))
"""The fields of a valuation. Each has a history, and a percentile in it."""
FROM_ACCOUNTS = tuple(field.name for field in multiples.FIELDS if not field.priced)
"""Those of them that read only statements."""
OF_STATEMENTS = frozenset(field.name for field in multiples.FIELDS)
"""Those of them that need whole statements, with or without a price."""
FIELDS |= {name: pasts.with_its_past(FIELDS[name]) for name in VALUED}


def is_reported(name: str) -> bool:
    """It comes from a company's reports alone, with no price."""
    return FIELDS[name].timing == "fiscal" or name in FROM_ACCOUNTS
