"""Every field, by name."""

from tieout.market.fields import company, funds, prices, returns, statements
from tieout.market.fields.base import Field, Query

__all__ = ["FIELDS", "Field", "Query"]

FIELDS: dict[str, Field] = {
    field.name: field for module in (prices, returns, company, statements, funds) for field in module.FIELDS
}
