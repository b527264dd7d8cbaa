"""Every instrument known: the record's, over the shipped catalog, over what a symbol implies."""

from collections.abc import Iterable
from dataclasses import fields, replace
from functools import cached_property
from operator import attrgetter

from tieout.market.catalog import catalog, catalog_stamp
from tieout.market.symbols import from_symbol
from tieout.values.instruments import Instrument
from tieout.values.protocols import MarketReader

_values = attrgetter(*(field.name for field in fields(Instrument)))


def _first_stated(layers: list[Instrument]) -> Instrument:
    values = _values(layers[0])
    for layer in layers[1:]:
        values = tuple(own or other or own for own, other in zip(values, _values(layer), strict=True))
    return Instrument(*values)


def _merge(symbol: str, held: Instrument | None) -> Instrument:
    shipped = catalog().get(symbol)
    stated = [each for each in (held, shipped) if each]
    # A series' id says nothing of a country or a currency.
    layers = stated if any(each.kind == "series" for each in stated) else [*stated, from_symbol(symbol)]
    merged = _first_stated(layers)
    if held and shipped:  # the catalog's everyday name reads better than a registry's
        aliases = dict.fromkeys((*shipped.aliases, held.name, *held.aliases))
        return replace(merged, name=shipped.name, aliases=tuple(filter(None, aliases)))
    return merged if merged.name else replace(merged, name=symbol)


class Directory:
    def __init__(self, reader: MarketReader) -> None:
        self.reader = reader
        self._seen: dict[str, Instrument] = {}

    @property
    def stamp(self) -> str:
        return f"{self.reader.names_stamp}-{catalog_stamp()}"

    def __getitem__(self, symbol: str) -> Instrument:
        return self._seen.get(symbol) or self.many([symbol])[0]

    def many(self, symbols: Iterable[str]) -> list[Instrument]:
        symbols = list(symbols)
        if unseen := [symbol for symbol in symbols if symbol not in self._seen]:
            held = self.reader.instruments(unseen)
            self._seen.update({symbol: _merge(symbol, held.get(symbol)) for symbol in unseen})
        return [self._seen[symbol] for symbol in symbols]

    @cached_property
    def held(self) -> frozenset[str]:
        """Symbols with prices or observations."""
        return self.reader.priced_symbols() | self.reader.series_symbols()

    @cached_property
    def everything(self) -> list[Instrument]:
        held = self.reader.instruments()
        for symbol in sorted({*held, *catalog(), *self.held}):
            if symbol not in self._seen:
                self._seen[symbol] = _merge(symbol, held.get(symbol))
            held[symbol] = self._seen[symbol]
        return list(held.values())


def title(instrument: Instrument) -> str:
    """The name with its symbol, as an answer states its choice."""
    if instrument.kind == "unlisted" or instrument.name == instrument.symbol:
        return instrument.name
    return f"{instrument.name} ({instrument.symbol})"
