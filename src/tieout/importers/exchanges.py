"""The hours of the exchanges that a file's symbols trade on."""

from zoneinfo import ZoneInfo

from tieout.importers.source import Source
from tieout.market.hours import hours_in
from tieout.market.symbols import from_symbol


def market_hours(source: Source, symbol: str) -> tuple[ZoneInfo, int] | None:
    return hours_in(from_symbol(symbol).country or (known.country if (known := source.known(symbol)) else None))


def shared_zone(source: Source, symbols: list[str]) -> ZoneInfo | None:
    """The zone of the symbols' exchanges, if they have just one."""
    zones = {hours[0] if (hours := market_hours(source, symbol)) else None for symbol in symbols}
    return zones.pop() if len(zones) == 1 else None
