"""A field for each published item, and the same items behind the fields that US filings fill."""

from dataclasses import replace
from functools import partial

from tieout.market.fields.base import Field, Query, Timing, currency_of
from tieout.market.fields.items import ITEMS, OF_A_REPORT, PublishedItem
from tieout.market.fields.readings import read_item
from tieout.market.fields.reports import read_report
from tieout.values.figures import Figure, Series


def _compute(item: PublishedItem, query: Query) -> Figure:
    return read_report(query, item.name) if item.nature in OF_A_REPORT else read_item(query, item)


def _field(item: PublishedItem) -> Field:
    timing: Timing = "fiscal" if item.nature in OF_A_REPORT else "undated" if item.nature == "reference" else "day"
    total = ", and over a period its total" if item.nature == "flow" else ""
    return Field(
        item.name,
        item.label,
        f"The {item.label}{total}, from an imported column {item.headings[0]}.",
        currency_of if item.unit.kind == "money" else item.unit,
        timing,
        partial(_compute, item),
        item.words,
        ("sum",) if item.nature == "flow" else ("last",),
        priced=False,
        lower_is_better=item.name.endswith("_fee"),
        balance=item.nature == "balance",
        common=False,
    )


def for_chinese_companies(field: Field) -> Field:
    """The field, reading the published item of its name for a company that files in China."""
    if field.name not in ITEMS or ITEMS[field.name].kind != "stock":
        return field

    def compute(query: Query) -> Figure | Series:
        if query.instrument.country == "CN" and query.instrument.cik is None:
            return _compute(ITEMS[field.name], query)
        return field.compute(query)

    return replace(field, compute=compute)


FIELDS = [_field(item) for item in ITEMS.values() if item.words]
