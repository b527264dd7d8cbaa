"""Every field, by name."""

from tieout.market.fields import (
    boards,
    company,
    fund_facts,
    funds,
    peers,
    performance,
    prices,
    published,
    returns,
    risk,
    statements,
    valuation,
)
from tieout.market.fields.base import Field, Query

__all__ = ["FIELDS", "Field", "Query"]

_MODULES = (prices, returns, risk, company, statements, valuation, funds, fund_facts, performance, peers)
_FIELDS = [
    *(published.for_chinese_companies(field) for module in _MODULES for field in module.FIELDS),
    *published.FIELDS,
]

FIELDS: dict[str, Field] = {field.name: boards.with_boards(field) for field in _FIELDS}
