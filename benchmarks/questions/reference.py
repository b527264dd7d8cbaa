"""An independent calculation of every expected figure, from the desk's files. It imports nothing from tieout.

This file holds prices, returns, risk, what-ifs and screens. `reference_base` gives the notation for days and periods.
"""

import math
from collections.abc import Callable

import pandas as pd

from .reference_base import DAY, by_date
from .reference_records import Filings, Funds, Macro

TRADING_DAYS = 252
DAYS_IN_YEAR = 365.25
A_SHARE_COLUMNS = {"开盘": "open", "收盘": "close", "最高": "high", "最低": "low", "成交量": "volume"}
A_SHARE_LOT = 100


class Reference(Macro, Filings, Funds):
    # Prices

    def bars(self, symbol: str) -> pd.DataFrame:
        if symbol.endswith(".OF"):
            bars = self.fund_history(symbol)
        elif symbol.endswith((".SS", ".SZ")):
            table = self.table("prices/cn/a_shares.csv.gz")
            bars = by_date(table[table["股票代码"] == symbol[:6]]).rename(columns=A_SHARE_COLUMNS)
            bars["volume"] *= A_SHARE_LOT
        else:
            market = "kr" if symbol.endswith(".KS") or symbol == "^KS11" else "us"
            bars = by_date(self.table(f"prices/{market}/{symbol}.csv")).rename(columns=str.lower)
        if "adj close" not in bars:
            bars["adj close"] = bars["close"]
        return bars.loc[: self.as_of]

    def price(self, symbol: str, when: str = "today", field: str = "close") -> float:
        series = self.bars(symbol)[field]
        date = self.last_date(series, self.day(when))
        return self.note(symbol, f"{field} {date:%F}", series[date])

    def values(self, symbol: str, period: str, field: str = "close") -> pd.Series:
        """One field on each day inside a period, for highs, lows, averages and totals."""
        values = self.inside(self.bars(symbol)[field], period)
        self.note(symbol, f"{field} {values.index[0]:%F}..{values.index[-1]:%F}, days", len(values))
        return values

    def high(self, symbol: str, period: str) -> float:
        return float(self.values(symbol, period, "high").max())

    def low(self, symbol: str, period: str) -> float:
        return float(self.values(symbol, period, "low").min())

    def dividends(self, symbol: str, period: str) -> float:
        start, end = self.period(period)
        table = self.table("actions/dividends.csv")
        paid = by_date(table.loc[table.symbol == symbol, ["ex_date", "dividend"]]).dividend.loc[start + DAY : end]
        if paid.empty:
            raise LookupError(f"no dividends on record for {symbol}")
        return self.note(symbol, f"{len(paid)} dividends by ex-date in {period}", paid.sum())

    # Returns and risk

    def path(self, symbol: str, period: str, field: str = "adj close") -> pd.Series:
        path = self.with_start(self.bars(symbol)[field], period)
        self.note(symbol, f"{field} {path.index[0]:%F} -> {path.index[-1]:%F}, ratio", path.iloc[-1] / path.iloc[0])
        return path

    def total_return(self, symbol: str, period: str) -> float:
        path = self.path(symbol, period)
        return float(path.iloc[-1] / path.iloc[0] - 1)

    def price_return(self, symbol: str, period: str) -> float:
        path = self.path(symbol, period, "close")
        return float(path.iloc[-1] / path.iloc[0] - 1)

    def annualised(self, symbol: str, period: str) -> float:
        path = self.path(symbol, period)
        return float((path.iloc[-1] / path.iloc[0]) ** (DAYS_IN_YEAR / (path.index[-1] - path.index[0]).days) - 1)

    def lead(self, symbol: str, other: str, period: str) -> float:
        return self.total_return(symbol, period) - self.total_return(other, period)

    def daily(self, symbol: str, period: str) -> pd.Series:
        return self.path(symbol, period).pct_change().dropna()

    def monthly(self, symbol: str, period: str) -> pd.Series:
        return self.path(symbol, period).resample("ME").last().pct_change().dropna()

    def after_earnings(self, symbol: str, month: str) -> float:
        """The return on the trading day after the report of that month."""
        table = self.table("calendar/earnings_dates.csv")
        report = table.report_date[(table.symbol == symbol) & table.report_date.str.startswith(month)].item()
        return self.note(symbol, f"day after {report}", self.daily(symbol, f"{report}..").iloc[0])

    def volatility(self, symbol: str, period: str) -> float:
        return self.note(symbol, "volatility", self.daily(symbol, period).std() * math.sqrt(TRADING_DAYS))

    def drawdown(self, symbol: str, period: str) -> float:
        path = self.path(symbol, period)
        return self.note(symbol, "maximum drawdown", (1 - path / path.cummax()).max())

    def correlation(self, symbol: str, other: str, period: str) -> float:
        return float(self.daily(symbol, period).corr(self.daily(other, period)))

    def beta(self, symbol: str, market: str, period: str) -> float:
        both = pd.concat([self.daily(symbol, period), self.daily(market, period)], axis=1, join="inner").cov()
        return float(both.iloc[0, 1] / both.iloc[1, 1])

    # What-ifs

    def worth(self, symbol: str, amount: float, period: str) -> float:
        return amount * (1 + self.total_return(symbol, period))

    def gain(self, symbol: str, amount: float, period: str) -> float:
        return amount * self.total_return(symbol, period)

    def share_gain(self, symbol: str, shares: float, bought: str, sold: str = "today") -> float:
        return shares * (self.price(symbol, sold) - self.price(symbol, bought))

    def holdings(self, shares: dict[str, float], when: str = "today") -> float:
        return sum(count * self.price(symbol, when) for symbol, count in shares.items())

    def affordable(self, symbol: str, cash: float, when: str = "today") -> int:
        return math.floor(cash / self.price(symbol, when))

    def left_over(self, symbol: str, cash: float, when: str = "today") -> float:
        return cash % self.price(symbol, when)

    def average_cost(self, symbol: str, lots: dict[str, float]) -> float:
        return sum(shares * self.price(symbol, when) for when, shares in lots.items()) / sum(lots.values())

    def regular(self, symbol: str, amount: float, months: str, day: int | None = None, until: str = "today") -> float:
        """What a purchase in each of the months is worth."""
        closes = self.inside(self.bars(symbol)["adj close"], months)
        buys = closes.groupby(closes.index.to_period("M")).head(1)
        if day:
            # A named day with no trading raises: readers would differ on whether to buy before or after it.
            buys = closes[[date.replace(day=day) for date in buys.index]]
        units = self.note(symbol, f"{len(buys)} purchases of {amount:g}, units", (amount / buys).sum())
        return units * self.price(symbol, until, "adj close")

    # Rankings and screens

    def members(self, sector: str | None = None) -> list[str]:
        """The S&P 500 members that have prices."""
        self.screened = True
        table = self.table("names/sp500_constituents.csv")
        symbols = (table[table["GICS Sector"] == sector] if sector else table).Symbol.str.replace(".", "-")
        return [symbol for symbol in symbols if (self.folder / f"prices/us/{symbol}.csv").exists()]

    def korean_stocks(self) -> list[str]:
        self.screened = True
        return sorted(path.stem for path in (self.folder / "prices/kr").glob("*.KS.csv"))

    def a_shares(self, when: str = "today") -> pd.DataFrame:
        """Every A-share's bar on one day, by symbol, in the file's own columns and units."""
        self.screened = True
        table = self.table("prices/cn/a_shares.csv.gz")
        bars = table[table["日期"] == f"{self.day(when):%F}"]
        self.working.append(f"{len(bars)} A-shares with a bar on {self.day(when):%F}")
        return bars.set_axis([code + (".SS" if code.startswith("6") else ".SZ") for code in bars["股票代码"]])

    def rank(self, symbols: str | list[str], measure: Callable[[str, str], float], period: str) -> list[str]:
        """Symbols, given as a list or with spaces between them, from the highest measure to the lowest."""
        symbols = symbols.split() if isinstance(symbols, str) else symbols
        return sorted(symbols, key=lambda symbol: measure(symbol, period), reverse=True)

    def screen(self, sector: str | None, passes: Callable[[str], bool]) -> list[str]:
        return sorted(filter(passes, self.members(sector)))
