"""Groups of funds: by type, by words in the name, by house, by manager or by share class."""

import re
from collections.abc import Mapping
from typing import Any

from tieout.values.figures import Note
from tieout.values.instruments import Instrument
from tieout.values.protocols import MarketReader

FUND_TRAITS = {
    "fund_type": 'of type "{}"',
    "named": 'with "{}" in the name',
    "house": 'with a name that begins "{}"',
    "manager": 'managed by "{}"',
    "share_class": 'of class "{}"',
}
"""The arguments of a universe, each with its wording. In a value, / parts alternatives and + what must all hold."""
_CLASS = re.compile(r"(?<![A-Z])([A-Z](?:/[A-Z])?)类?$")


def share_class(name: str) -> str:
    """The letter that ends a fund's name, if one does."""
    return found[1] if (found := _CLASS.search(name)) else ""


def managers(reader: MarketReader) -> set[str]:
    return {name for profile in reader.profiles().values() for name in profile.managers}


def in_group(funds: list[Instrument], universe: Mapping[str, Any], reader: MarketReader) -> list[Instrument]:
    if "fund_type" in universe:  # 债券型 takes in 债券型-长债
        types = tuple(f"{each}-".upper() for each in universe["fund_type"].split("/"))
        funds = [each for each in funds if f"{each.sector}-".upper().startswith(types)]
    for words in universe["named"].upper().split("+") if "named" in universe else ():
        funds = [each for each in funds if any(word in each.name.upper() for word in words.split("/"))]
    if "house" in universe:
        funds = [each for each in funds if each.name.startswith(universe["house"])]
    if "share_class" in universe:
        funds = [each for each in funds if universe["share_class"] in share_class(each.name).split("/")]
    if "manager" in universe:
        names = set(universe["manager"].split("/"))
        run = {symbol for symbol, profile in reader.profiles().items() if names.intersection(profile.managers)}
        funds = [each for each in funds if each.symbol in run]
    return funds


def group_words(universe: Mapping[str, Any]) -> str:
    """To follow "funds". Empty for all of them."""
    return " and ".join(wording.format(universe[name]) for name, wording in FUND_TRAITS.items() if name in universe)


def group_notes(universe: Mapping[str, Any], reader: MarketReader) -> tuple[Note, ...]:
    notes = []
    if "manager" in universe:
        held = len(reader.profiles())
        notes.append(Note(f"Managers are known for only {held:,} funds, from undated profiles: there may be others."))
    if "named" in universe:
        notes.append(Note("The funds are chosen by their names, and not by what they hold."))
    return tuple(notes)
