"""What a word given to `follow` stands for."""

import re

from tieout.market.directory import Directory, title
from tieout.market.names import NameIndex, words
from tieout.market.symbols import normalise
from tieout.values.errors import InputError
from tieout.values.formats import listing

MOST_FOLLOWED = 500
_SYMBOL = re.compile(r"[A-Z^][A-Z0-9.=&^-]{0,23}|\w{1,12}\.[A-Za-z]{1,3}", re.ASCII)


def symbol_of(name: str, index: NameIndex, directory: Directory) -> str:
    """A name has to be known, whole and of one instrument. A symbol is taken as it is, since Yahoo knows more."""
    name = name.strip()
    coded, named = index.codes.get(name.upper()), index.names.get(" ".join(words(name)))
    symbols = directory.many((coded or named if name.isupper() else named or coded) or ())
    if len(symbols) > 1:
        raise InputError(f'By "{name}", do you mean {listing([title(each) for each in symbols[:6]], "or")}?')
    if symbols and symbols[0].kind == "unlisted":
        raise InputError(f"I know of no listing for {symbols[0].name}.")
    if symbols:
        return symbols[0].symbol
    if _SYMBOL.fullmatch(name):
        return normalise(name)
    raise InputError(f'I know of no instrument called "{name}". Give its symbol, such as NVDA or 005930.KS.')
