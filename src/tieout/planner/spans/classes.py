"""Whether a letter is a class of the fund that was last asked about: C is then not Citigroup."""

import re

from tieout.market.directory import Directory
from tieout.market.fund_groups import share_class
from tieout.planner.request import Request
from tieout.values.instruments import Instrument

CLASS_LETTERS = re.compile(r"(?<![a-z\d])(?:ac|[a-eiy])(?![a-z\d股])(?:两?类)?(?:份额)?")


def are_classes(names: list[str], earlier: Request | None, directory: Directory) -> bool:
    """`names` are the words that were taken for names."""
    are_letters = bool(names) and all(CLASS_LETTERS.fullmatch(each.lower()) for each in names)
    return are_letters and with_a_class(last_subject(earlier), directory) is not None


def last_subject(earlier: Request | None) -> list[str]:
    return [*earlier.subjects, *(lot.symbol for lot in earlier.lots)][-1:] if earlier else []


def with_a_class(symbols: list[str], directory: Directory) -> Instrument | None:
    """The first of them, if it is a fund whose name ends in a class."""
    return next((each for each in directory.many(symbols[:1]) if each.kind == "fund" and share_class(each.name)), None)
