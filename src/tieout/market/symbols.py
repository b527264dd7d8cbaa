"""What a symbol's own spelling tells."""

import re

from tieout.values.instruments import Instrument, InstrumentKind

# Yahoo's exchange suffixes: country and the currency's main unit.
EXCHANGES = {
    "KS": ("KR", "KRW"), "KQ": ("KR", "KRW"), "KN": ("KR", "KRW"), "SS": ("CN", "CNY"), "SZ": ("CN", "CNY"),
    "BJ": ("CN", "CNY"), "OF": ("CN", "CNY"), "HK": ("HK", "HKD"), "T": ("JP", "JPY"), "TW": ("TW", "TWD"),
    "L": ("GB", "GBP"), "TO": ("CA", "CAD"), "V": ("CA", "CAD"), "AX": ("AU", "AUD"), "DE": ("DE", "EUR"),
    "F": ("DE", "EUR"), "PA": ("FR", "EUR"), "AS": ("NL", "EUR"), "MI": ("IT", "EUR"), "MC": ("ES", "EUR"),
    "SW": ("CH", "CHF"), "ST": ("SE", "SEK"), "CO": ("DK", "DKK"), "OL": ("NO", "NOK"), "NS": ("IN", "INR"),
    "BO": ("IN", "INR"), "SA": ("BR", "BRL"), "SI": ("SG", "SGD"), "JO": ("ZA", "ZAR"), "TA": ("IL", "ILS"),
}  # fmt: skip

# Quotes in hundredths, and their main unit.
MINOR_UNITS = {"GBp": "GBP", "GBX": "GBP", "ZAc": "ZAR", "ZAC": "ZAR", "ILA": "ILS", "USX": "USD"}


def normalise(symbol: str) -> str:
    """Yahoo's spelling: `brk.b` is `BRK-B`, and `600519.SH` is `600519.SS`."""
    symbol = symbol.strip().upper()
    if symbol.endswith(".SH"):
        return symbol[:-3] + ".SS"
    if match := re.fullmatch(r"([A-Z]{1,4})[./]([ABC])", symbol):
        return f"{match[1]}-{match[2]}"
    return symbol


def stand_in(name: str, kind: str) -> str:
    """A symbol for a Chinese stock or fund whose name is not known. Nothing is ever held for it."""
    return normalise(f"~{name}.{'OF' if kind == 'fund' else 'SS'}")


def stands_in_for(symbol: str) -> str | None:
    return symbol[1:-3] if symbol.startswith("~") and symbol.endswith((".OF", ".SS")) else None


def from_symbol(symbol: str) -> Instrument:
    """The kind, country and currency that Yahoo's conventions imply."""
    if pair := re.fullmatch(r"(?:[A-Z]{3})?([A-Z]{3})=X", symbol):
        return Instrument(symbol, kind="currency", currency=pair[1])
    if symbol.endswith("=F"):
        return Instrument(symbol, kind="commodity", currency="USD")
    if symbol.startswith("^"):
        return Instrument(symbol, kind="index")
    if coin := re.fullmatch(r"[A-Z0-9]+-(USD|EUR|GBP|KRW|JPY)", symbol):
        return Instrument(symbol, kind="crypto", currency=coin[1])
    _, dot, suffix = symbol.rpartition(".")
    kind: InstrumentKind = "fund" if dot and suffix == "OF" else "stock"
    if not dot:
        return Instrument(symbol, kind=kind, currency="USD", country="US")
    if suffix not in EXCHANGES:
        return Instrument(symbol, kind=kind)
    country, currency = EXCHANGES[suffix]
    return Instrument(symbol, kind=kind, country=country, currency=currency)
