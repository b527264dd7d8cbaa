"""Each country's exchange: its time zone, and an hour by which its day's bar is final."""

from zoneinfo import ZoneInfo

_MARKETS = {
    "US": ("America/New_York", 16), "CA": ("America/Toronto", 16), "BR": ("America/Sao_Paulo", 18),
    "KR": ("Asia/Seoul", 16), "CN": ("Asia/Shanghai", 15), "HK": ("Asia/Hong_Kong", 17), "JP": ("Asia/Tokyo", 16),
    "TW": ("Asia/Taipei", 14), "SG": ("Asia/Singapore", 18), "IN": ("Asia/Kolkata", 16), "AU": ("Australia/Sydney", 17),
    "GB": ("Europe/London", 17), "ZA": ("Africa/Johannesburg", 17), "IL": ("Asia/Jerusalem", 18),
} | dict.fromkeys(("DE", "FR", "NL", "IT", "ES", "CH", "SE", "DK", "NO"), ("Europe/Berlin", 18))  # fmt: skip


def hours_in(country: str | None) -> tuple[ZoneInfo, int] | None:
    if country not in _MARKETS:
        return None
    zone, closes = _MARKETS[country]
    return ZoneInfo(zone), closes
