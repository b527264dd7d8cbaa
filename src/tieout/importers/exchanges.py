"""Each market's time zone, and an hour by which its day's bar is final."""

from zoneinfo import ZoneInfo

from tieout.importers.source import Source
from tieout.market.symbols import from_symbol

_MARKETS = {
    "US": ("America/New_York", 16), "CA": ("America/Toronto", 16), "BR": ("America/Sao_Paulo", 18),
    "KR": ("Asia/Seoul", 16), "CN": ("Asia/Shanghai", 15), "HK": ("Asia/Hong_Kong", 17), "JP": ("Asia/Tokyo", 16),
    "TW": ("Asia/Taipei", 14), "SG": ("Asia/Singapore", 18), "IN": ("Asia/Kolkata", 16), "AU": ("Australia/Sydney", 17),
    "GB": ("Europe/London", 17), "ZA": ("Africa/Johannesburg", 17), "IL": ("Asia/Jerusalem", 18),
} | dict.fromkeys(("DE", "FR", "NL", "IT", "ES", "CH", "SE", "DK", "NO"), ("Europe/Berlin", 18))  # fmt: skip


def market_hours(source: Source, symbol: str) -> tuple[ZoneInfo, int] | None:
    country = from_symbol(symbol).country or ((known := source.known(symbol)) and known.country)
    if country not in _MARKETS:
        return None
    zone, closes = _MARKETS[country]
    return ZoneInfo(zone), closes


def shared_zone(source: Source, symbols: list[str]) -> ZoneInfo | None:
    """The zone of the symbols' exchanges, if they have just one."""
    zones = {hours[0] if (hours := market_hours(source, symbol)) else None for symbol in symbols}
    return zones.pop() if len(zones) == 1 else None
