"""From Yahoo Finance: a company's statements, report dates and valuation, and a market's largest stocks."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import UTC, date, datetime, timedelta
from typing import Any
from urllib.parse import quote
from zoneinfo import ZoneInfo

import numpy as np

from tieout.sources.policy import RefusedError, readable, unreadable
from tieout.sources.yahoo import YAHOO, YahooSource
from tieout.sources.yahoo_replies import MINOR_UNITS, TITLE
from tieout.values.calendars import Calendar, Coming
from tieout.values.data import Action, Board, Load, Origin, StatementLine
from tieout.values.instruments import SCREENER, Instrument

Json = Mapping[str, Any]

# Yahoo's name for each line, and the SEC's.
_FLOWS = {
    "TotalRevenue": "Revenues", "CostOfRevenue": "CostOfRevenue", "GrossProfit": "GrossProfit",
    "OperatingIncome": "OperatingIncomeLoss", "NetIncome": "NetIncomeLoss",
    "ResearchAndDevelopment": "ResearchAndDevelopmentExpense",
    "SellingGeneralAndAdministration": "SellingGeneralAndAdministrativeExpense",
    "TaxProvision": "IncomeTaxExpenseBenefit", "DilutedEPS": "EarningsPerShareDiluted",
    "BasicEPS": "EarningsPerShareBasic", "DilutedAverageShares": "WeightedAverageNumberOfDilutedSharesOutstanding",
    "OperatingCashFlow": "NetCashProvidedByUsedInOperatingActivities",
    "InvestingCashFlow": "NetCashProvidedByUsedInInvestingActivities",
    "FinancingCashFlow": "NetCashProvidedByUsedInFinancingActivities",
    "StockBasedCompensation": "ShareBasedCompensation",
}  # fmt: skip
_PAYMENTS = {
    "CapitalExpenditure": "PaymentsToAcquireProductiveAssets",
    "RepurchaseOfCapitalStock": "PaymentsForRepurchaseOfCommonStock", "CashDividendsPaid": "PaymentsOfDividends",
}  # fmt: skip
_BALANCES = {
    "CashAndCashEquivalents": "CashAndCashEquivalentsAtCarryingValue", "TotalAssets": "Assets",
    "TotalLiabilitiesNetMinorityInterest": "Liabilities", "StockholdersEquity": "StockholdersEquity",
    "Inventory": "InventoryNet", "LongTermDebt": "LongTermDebtNoncurrent", "CurrentAssets": "AssetsCurrent",
    "CurrentLiabilities": "LiabilitiesCurrent", "AccountsReceivable": "AccountsReceivableNetCurrent",
    "AccountsPayable": "AccountsPayableCurrent",
}  # fmt: skip
LINES = _FLOWS | _PAYMENTS | _BALANCES

_MARKETS = {"US": ("USD", ("NMS", "NGM", "NCM", "NYQ", "ASE")), "KR": ("KRW", ("KSC", "KOE"))}
_PAGE, _LARGEST = 250, 2500
# Yahoo gives a preferred share or a warrant the market value of its whole company.
_NOT_COMMON = re.compile(r".*-(P[A-Z]?|WT|UN|RI)|[A-Z]{4}[GHILMNOPRUWZ]|\d{5}[1-9A-Z]\.K[SQ]")
_VOTING_CLASSES = ("GOOGL",)
_TRADING = {
    "close": "regularMarketPrice", "open": "regularMarketOpen", "high": "regularMarketDayHigh",
    "low": "regularMarketDayLow", "volume": "regularMarketVolume", "change": "regularMarketChangePercent",
}  # fmt: skip
_VALUATION = {"market_value": "marketCap", "pe": "trailingPE"}
_SETTLING = timedelta(minutes=30)


class YahooCompanies:
    def __init__(self, yahoo: YahooSource, now: Callable[[], datetime]) -> None:
        self._yahoo, self._now = yahoo, now

    def statements(self, symbol: str) -> Load:
        """By yfinance's connection, but not its frames, which leave out the currency."""
        now, name = self._now(), quote(symbol, safe="")
        url = f"https://query2.finance.yahoo.com/ws/fundamentals-timeseries/v1/finance/timeseries/{name}"
        results = []
        for scale in ("annual", "quarterly"):
            types = ",".join(scale + line for line in LINES)
            params = {"symbol": symbol, "type": types, "period1": 1483142400, "period2": int(now.timestamp())}
            results += self._yahoo.get_json(url, params)["timeseries"]["result"]
        origin = origin_of(TITLE, f"quote/{name}/financials/", results)
        return Load(origin, statements=[line for each in results for line in _lines(symbol, each, now.date(), origin)])

    def earnings_dates(self, symbol: str, zone: ZoneInfo) -> Load:
        """Only reports that are out: a coming date is often Yahoo's guess."""
        times = [time for time, _ in self._yahoo.reported(symbol) if time <= self._now()]
        days = sorted({time.astimezone(zone).date() for time in times})
        origin = origin_of(TITLE, f"calendar/earnings?symbol={quote(symbol)}", days)
        return Load(origin, actions=[Action(symbol, "earnings", day, None, origin) for day in days])

    def calendar(self, symbol: str) -> Calendar | None:
        """The next report's date. None for a symbol that Yahoo has no calendar of."""
        today, name = self._now().date(), quote(symbol, safe="")
        with readable(YAHOO):
            if not (found := summary(self._yahoo, symbol, "calendarEvents")):
                return None
            report = found["calendarEvents"].get("earnings") or {}
            # The times are nominal, and only their days in UTC are meant. Two are the ends of a range.
            days = sorted({datetime.fromtimestamp(each, UTC).date() for each in report.get("earningsDate", ())})
        is_estimate = len(days) > 1 or report.get("isEarningsDateEstimate") is not False
        coming = (Coming(max(days[0], today), days[-1], is_estimate),) if days and days[-1] >= today else ()
        return Calendar(symbol, today, coming, TITLE, f"https://finance.yahoo.com/quote/{name}/")

    def valuation(self, symbol: str) -> Load | None:
        """A board of that one stock, with Yahoo's own market value and P/E."""
        now, url = self._now(), "https://query1.finance.yahoo.com/v7/finance/quote"
        found = self._yahoo.get_json(url, {"symbols": symbol, "formatted": "false"})["quoteResponse"]["result"]
        # Yahoo's ratios for a stock quoted in pence are at times off a hundredfold.
        rows = [
            row for row in found if row["symbol"] == symbol and _has_traded(row) and row["currency"] not in MINOR_UNITS
        ]
        if not rows:
            return None
        load = _board(symbol, rows, 1, _VALUATION, now, f"quote/{quote(symbol)}/")
        load.instruments.append(Instrument(symbol, currency=rows[0]["currency"], source=TITLE))
        return load

    def board(self, market: str) -> Load:
        now, (currency, exchanges) = self._now(), _MARKETS[market]
        quotes: list[Json] = []
        listed = _LARGEST
        while len(quotes) < min(listed, _LARGEST):
            page = self._yahoo.largest(exchanges, len(quotes), _PAGE)
            if not page["quotes"] or page.get("start", len(quotes)) != len(quotes):
                raise unreadable(YAHOO)
            quotes, listed = quotes + page["quotes"], int(page["total"])
        # The order can change between two pages, and repeat a stock.
        by_symbol = {row["symbol"]: row for row in quotes if row.get("currency") == currency and _has_traded(row)}
        rows = [by_symbol[symbol] for symbol in sorted(by_symbol) if _is_common(symbol)]
        load = _board(market, rows, listed, _TRADING | _VALUATION, now, "research-hub/screener/")
        for row in rows:
            name = " ".join((row.get("longName") or row.get("shortName") or "").split())
            load.instruments.append(Instrument(row["symbol"], name, source=SCREENER))
        return load


def summary(yahoo: YahooSource, symbol: str, modules: str) -> Json:
    """By module. Empty for a symbol that Yahoo has none of them for."""
    url = f"https://query2.finance.yahoo.com/v10/finance/quoteSummary/{quote(symbol, safe='')}"
    try:
        reply = yahoo.get_json(url, {"modules": modules, "formatted": "false", "symbol": symbol})
    except RefusedError as error:
        if error.status != 404:
            raise
        return {}
    return dict(reply["quoteSummary"]["result"][0])


def _is_common(symbol: str) -> bool:
    return symbol in _VOTING_CLASSES or not _NOT_COMMON.fullmatch(symbol)


def _has_traded(row: Json) -> bool:
    return bool(row.get("regularMarketPrice") and row.get("regularMarketTime"))


def origin_of(title: str, page: str, content: object) -> Origin:
    return Origin(title, f"https://finance.yahoo.com/{page}", hashlib.sha256(repr(content).encode()).hexdigest())


def _lines(symbol: str, result: Json, seen: date, origin: Origin) -> Iterator[StatementLine]:
    (kind,) = result["meta"]["type"]
    name = kind.removeprefix("annual").removeprefix("quarterly")
    for row in filter(None, result.get(kind, ()) if name in LINES else ()):
        value = float(row["reportedValue"]["raw"])
        if name == "DilutedAverageShares":
            unit = "shares"
        elif (unit := row.get("currencyCode", "")) in MINOR_UNITS or not re.fullmatch("[A-Z]{3}", unit):
            continue
        months = 0 if name in _BALANCES else int(row["periodType"].removesuffix("M"))
        end, signed = date.fromisoformat(row["asOfDate"]), 0 - value if name in _PAYMENTS else value
        yield StatementLine(symbol, f"us-gaap:{LINES[name]}", end, months, unit, signed, seen, origin)


def _board(market: str, rows: Sequence[Json], listed: int, keys: Mapping[str, str], now: datetime, page: str) -> Load:
    zone = ZoneInfo(rows[0]["exchangeTimezoneName"])
    times = [datetime.fromtimestamp(row["regularMarketTime"], zone) for row in rows]
    days = [time.date() for time in times]
    columns = {name: np.array([row.get(key) for row in rows], float) for name, key in keys.items()}
    for name, cells in columns.items():
        if name == "change":
            columns[name] = (cells / 100).round(12)
        elif name != "volume":
            cells[~(np.isfinite(cells) & (cells > 0))] = np.nan
    final = now >= max(times) + _SETTLING and all(row.get("marketState") != "REGULAR" for row in rows)
    origin = origin_of(f"{TITLE}, {now.astimezone(zone):%Y-%m-%d %H:%M %Z}", page, rows)
    symbols, day = tuple(row["symbol"] for row in rows), Counter(days).most_common(1)[0][0]
    board = Board(market, day, now.date(), final, listed, symbols, np.array(days, "datetime64[D]"), columns, origin)
    return Load(origin, boards=[board])
