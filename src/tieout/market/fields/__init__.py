"""Every field, by name."""

from tieout.market.fields import company, funds, prices, returns, risk, statements, valuation
from tieout.market.fields.base import Field, Query

__all__ = ["FIELDS", "Field", "Query"]

_MODULES = (prices, returns, risk, company, statements, valuation, funds)

FIELDS: dict[str, Field] = {field.name: field for module in _MODULES for field in module.FIELDS}
