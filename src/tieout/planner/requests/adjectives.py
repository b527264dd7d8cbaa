"""Words that describe a company and not its stock, where no field is named: "bigger", "more profitable"."""

import re

from tieout.planner.request import Ask
from tieout.planner.requests.drafts import MOVES
from tieout.planner.requests.reading import Reading

_SIZE = re.compile(r"(?i)(?:how )?(?:big|bigg(?:er|est)|larg(?:e|er|est)|small(?:er|est))\b|[커큰크클작大小]")
_OF_THE_STOCK = re.compile(r"(?i)\b(?:winner|loser|gainer|mover|move|bet|investment|trade)s?\b")


def described(reading: Reading) -> Ask | None:
    """With a period or a move, as in "the bigger winner this year", they do speak of the stock."""
    kinds = {span.name for span in reading.group("instrument") if span.role != "list"}
    if kinds - {"stock"} or reading.cues("funds", "etfs") or _OF_THE_STOCK.search(reading.scan.text.lower):
        return None
    is_its_growth = any(reading.word_before(cue) == "'s" for cue in reading.cues("growth")) and not reading.dated()
    if (reading.says("growing", "grows") or is_its_growth) and not reading.says(
        "stock", "stocks", "share", "shares", "price"
    ):
        return Ask(field="revenue", stat="growth")
    if reading.dated() or reading.cues(*MOVES, "best", "worst"):
        return None
    if reading.says("profitable"):
        return Ask(field="net_margin")
    sized = any(_SIZE.search(reading.quote(cue)) for cue in reading.cues("more", "less", "max", "min", "how_much"))
    return Ask(field="market_value") if sized else None
