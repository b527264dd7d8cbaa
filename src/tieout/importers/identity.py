"""Which instrument a row or a file is about. What cannot be told is asked for, never guessed."""

import re
from functools import cache

import numpy as np

from tieout.importers import headers
from tieout.importers.source import Rows, Source
from tieout.importers.table import distinct
from tieout.market.catalog import catalog
from tieout.market.symbols import normalise
from tieout.values.errors import InputError

SYMBOL = re.compile(r"\^?[A-Z0-9]([A-Z0-9_&.=-]{0,38}[A-Z0-9])?")
_TICKER = re.compile(r"\^[A-Z0-9.]+|[A-Z]{1,5}(-[A-Z]{1,3})?|[A-Z0-9&-]+\.[A-Z]{1,2}|[A-Z0-9]+=[FX]|\d{4}[0-9A-Z]{2}")
# A code that a spreadsheet took for a number: 601026.0, or 601,026.
_AS_A_NUMBER = re.compile(r"\d{1,6}\.0|\d{1,3}[,.\s]\d{3}")
_KOREAN_MARKETS = {"KOSPI": "KS", "KOSDAQ": "KQ", "KONEX": "KN", "코스피": "KS", "코스닥": "KQ", "코넥스": "KN"}
_COMMON_WORDS = re.compile(
    "DATA|PRICES?|STOCKS?|QUOTES?|DAILY|CLOSE|OHLCV?|EOD|CSV|COPY|FINAL|NEW|OLD|TEST|TABLE|EXPORT|DOWNLOAD|HISTORY|"
    "HISTORICAL|YAHOO|STOOQ|FRED|FREDGRAPH|NASDAQ|NYSE|COM|US|USD|ETF|NAV|SERIES|VALUES?|SPLITS?|DIVIDENDS?|Q[1-4]"
)


def given_symbol(text: str) -> str:
    symbol = normalise(text)
    if not SYMBOL.fullmatch(symbol):
        raise InputError(f"{text!r} is not a symbol: write it as Yahoo does, such as BRK-B or 005930.KS.")
    return symbol


def groups(source: Source, kind: str) -> dict[str, Rows]:
    """Each symbol's rows."""
    table = source.table
    if not (table.has("fund") or table.has("symbol")):
        return {file_symbol(source, kind): np.arange(len(table))}
    symbols, of_rows = _symbols(source, kind)
    names, of_symbols = distinct(np.array(symbols, object))
    codes = of_symbols[of_rows]
    order = np.argsort(codes, kind="stable")
    return dict(zip(names, np.split(order, np.flatnonzero(np.diff(codes[order])) + 1), strict=True))


def row_symbols(source: Source, kind: str) -> list[str]:
    symbols, codes = _symbols(source, kind)
    return [symbols[code] for code in codes]


def _symbols(source: Source, kind: str) -> tuple[list[str], Rows]:
    """The symbol of each different cell, and which of them each row has."""
    table = source.table
    column = "fund" if table.has("fund") else "symbol"
    cells = table.cells(column)
    texts, codes = distinct(cells)
    if source.options.symbol:
        if len(texts) > 1:
            raise InputError(f"It holds {len(texts)} symbols, so --symbol cannot apply: leave the option out.")
        return [given_symbol(source.options.symbol)], codes
    firsts = np.unique(codes, return_index=True)[1]
    markets = table.cells("market")[firsts].tolist() if table.has("market") else [""] * len(texts)
    symbols = []
    for text, row, market in zip(texts, firsts, markets, strict=True):
        symbol = normalise(text.removeprefix("=").strip("'\""))
        if kind != "series" and _AS_A_NUMBER.fullmatch(symbol):
            symbol = re.sub(r"\.0$|\D", "", symbol)
        if not SYMBOL.fullmatch(symbol) or (re.fullmatch(r"[\d.]+E\d+", symbol) and "." in symbol):
            raise table.fault(row, column, "is not a symbol: write it as Yahoo does, such as BRK-B or 005930.KS")
        if found := re.fullmatch(r"(SH|SZ|BJ)\.?(\d{6})", symbol):
            symbol = normalise(f"{found[2]}.{found[1]}")
        if kind != "series" and re.fullmatch(r"\d{1,6}|\d{4}[0-9A-Z]{2}", symbol):
            listed = listed_code(source, symbol, kind, market)
            if not listed:
                raise table.fault(row, column, "could be on several exchanges: add a suffix such as .KS, .SS or .T")
            symbol = listed
        symbols.append(symbol.removesuffix(".US"))
    return symbols, codes


def listed_code(source: Source, code: str, kind: str, market: str = "") -> str | None:
    """The symbol for a bare code. Korean shares, Chinese shares and Chinese funds all use six digits."""
    # A spreadsheet drops leading zeros.
    table, full = source.table, code.zfill(6)
    if table.has("fund") or kind in ("nav", "profiles", "returns"):
        return f"{full}.OF"
    if suffix := _KOREAN_MARKETS.get(market.upper().partition(" ")[0]):
        return f"{full}.{suffix}"
    headings = "".join(table.headings)
    if re.search("[\u4e00-\u9fff]", headings):
        if len(code) == 5 and code.startswith("0"):  # Hong Kong.
            return None
        suffix = "BJ" if full.startswith(("4", "8", "92")) else "SS" if full.startswith(("5", "6", "9")) else "SZ"
        return f"{full}.{suffix}"
    korean = re.search("[가-힣]", headings)
    if len(code) < 6 and not korean:
        return None
    suffixes = ("KS", "KQ", "KN") if korean else ("KS", "KQ", "KN", "SS", "SZ", "BJ")
    known = [symbol for suffix in suffixes if source.known(symbol := f"{full}.{suffix}")]
    return known[0] if len(known) == 1 else None


def file_symbol(source: Source, kind: str) -> str:
    """From `--symbol`, or else from the file's name."""
    if source.options.symbol:
        symbol = given_symbol(source.options.symbol)
        if kind == "series" or not re.fullmatch(r"\d{6}", symbol):
            return symbol
        if listed := listed_code(source, symbol, kind):
            return listed
        raise InputError(f"{symbol} could be on several exchanges: add its suffix, such as {symbol}.KS or {symbol}.SS.")
    stem = re.sub(r"( ?\(\d+\))?(\.(csv|tsv|txt|xlsx|parquet|jsonl?|gz))*$", "", source.path.name, flags=re.IGNORECASE)
    stem = re.sub(r"^([a-z-]+)[_.]us(_d)?$", lambda stooq: stooq[1].upper(), stem)
    # `=` is often replaced when a file is saved.
    stem = re.sub(r"([A-Z]+)_([FX])$", lambda s: f"{s[1]}={s[2]}" if source.known(f"{s[1]}={s[2]}") else s[0], stem)
    stem = re.sub(r"\b([A-Z]{3})_([A-Z]{3})\b", lambda s: s[1] + s[2] if _pair(s[1] + s[2]) else s[0], stem)
    stem = re.sub(r"(?<![A-Za-z])(BRK|BF)_([AB])\b", r"\1-\2", stem)
    words = [word for word in re.split(r"[_\s,]+|-(?=[a-z]{3}|\d{4})|(?<=[a-z]{3})-", stem) if word]
    found = {meant for word in words if (meant := _word_symbol(source, word, kind, alone=len(words) == 1))}
    if len(found) != 1:
        doubt = f"could mean {' or '.join(sorted(found))}" if found else "does not tell its symbol"
        raise InputError(f"Its name {doubt}: pass --symbol, or name the file after the symbol, as in AAPL.csv.")
    return found.pop()


def _word_symbol(source: Source, word: str, kind: str, *, alone: bool) -> str | None:
    symbol = normalise(word)
    if _COMMON_WORDS.fullmatch(symbol) or not SYMBOL.fullmatch(symbol):
        return None
    known = source.known(symbol)
    # Among other words, only capitals mark a symbol: `low`, `all` and `cost` are tickers too.
    if word != word.upper() and not (alone and (known or "." in word)):
        return None
    if kind == "series":
        return symbol if known or (len(symbol) > 1 and symbol[0].isalpha()) else None
    if re.fullmatch(r"\d{4}[0-9A-Z]{2}", symbol):
        return listed_code(source, symbol, kind)
    if known and known.kind != "series":
        return symbol
    return _pair(symbol) or _by_name().get(headers.fold(word)) or (symbol if _TICKER.fullmatch(symbol) else None)


def _pair(word: str) -> str | None:
    spellings = (f"{word}=X", f"{word.removeprefix('USD')}=X") if len(word) == 6 else ()
    return next((symbol for symbol in spellings if symbol in catalog()), None)


@cache
def _by_name() -> dict[str, str]:
    """Catalog names that cannot be tickers themselves, and that only one instrument bears: NVIDIA, SP500."""
    owners: dict[str, set[str]] = {}
    for one in catalog().values():
        if one.kind not in ("series", "unlisted"):
            for name in map(headers.fold, (one.name, *one.aliases)):
                if len(name) > 5 or not name.isalpha():
                    owners.setdefault(name, set()).add(one.symbol)
    return {name: symbols.pop() for name, symbols in owners.items() if len(symbols) == 1 and not name.isdigit()}
