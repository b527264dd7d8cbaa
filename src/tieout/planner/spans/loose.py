"""Everyday words that name a figure only in a question about a company: "its margins", "how much cash"."""

import re
from collections.abc import Iterator

from tieout.languages import table
from tieout.market.fields import FIELDS
from tieout.planner.spans.instruments import Named
from tieout.planner.spans.scan import Scan, place
from tieout.planner.spans.text import Span

MARKET = "SPY"
_NOT_OF_A_FIGURE = frozenset("why news beyond will if buy sell".split())
_VERBS = frozenset("make makes making made earn earns earned".split())


def name_loose_figures(scan: Scan) -> None:
    """Only where that leaves no word unknown, since a longer question may want the articles."""
    words = table("en", "figures.toml")
    if any(span.group in ("money", "number") for span in scan.spans):
        return
    found: list[Span] = []
    for span in _candidates(scan):
        is_a_part = any(_overlap(span, each) and not _holds(span, each) for each in scan.spans)
        if not is_a_part and not any(_overlap(span, each) for each in found):
            found.append(span)
    if not found:
        return
    kept = [span for span in scan.spans if not any(_overlap(span, each) for each in found)]
    unknown = [index for index in scan.unknown if not any(each.first <= index <= each.last for each in found)]
    if unknown or any(span.name in _NOT_OF_A_FIGURE for span in kept) or re.search(words["narrates"], scan.text.lower):
        return
    if fields := [span for span in found if span.group == "field"]:
        # In "the cash that it paid in dividends", the word only belongs to the other field.
        others = [span for span in kept if span.group == "field" and span.name != "close"]
        if len(others) + len(fields) > 1 and not _are_listed(scan, fields):
            return
        kept = [span for span in kept if scan.said(span) not in (*_VERBS, "cash", "trading at", "trade at")]
    scan.spans, scan.unknown = sorted([*kept, *found], key=lambda span: span.first), []


def _candidates(scan: Scan) -> Iterator[Span]:
    """A span's value holds the fields that are given beside its own."""
    words, text = table("en", "figures.toml"), scan.text
    for entry in words["figures"]:
        if match := re.search(entry["pattern"], text.lower):
            first, *others = entry["fields"].split()
            yield from place(text, [Span("field", first, *match.span(match.lastindex or 0), others)])
    is_paired = any(span.group == "field" and FIELDS[span.name].paired for span in scan.spans)
    if not is_paired and (match := re.search(words["market"], text.lower)):
        yield from place(text, [Span("instrument", "stock", *match.span(1), Named([MARKET]))])


def _overlap(a: Span, b: Span) -> bool:
    return a.first <= b.last and b.first <= a.last


def _holds(loose: Span, other: Span) -> bool:
    """It has the other's words, and more than another field's."""
    is_inside = loose.first <= other.first and other.last <= loose.last
    is_longer = loose.last - loose.first > other.last - other.first
    return is_inside and (other.group == "cue" or (other.group != "instrument" and is_longer))


def _are_listed(scan: Scan, spans: list[Span]) -> bool:
    text = scan.text
    return all(
        re.search(r"(?:,|\band)(?: its| their)? $", text.lower[: span.start])
        or re.match(r",| and\b", text.lower[span.end :])
        for span in spans
    )
