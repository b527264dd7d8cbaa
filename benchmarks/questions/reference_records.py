"""The reference for published records: macro series, company filings and Chinese funds."""

import json
from functools import cache
from pathlib import Path

import pandas as pd

from .reference_base import DAY, DeskView, by_date

# Usual days from a month's end to its release. Questions keep their as-of dates clear of these edges.
MONTHLY_LAGS = {"CPIAUCSL": 14, "CPILFESL": 14, "UNRATE": 7, "PAYEMS": 7, "FEDFUNDS": 2, "M2SL": 27}
SAME_DAY_SERIES = {"DFEDTARL", "DFEDTARU"}
PERCENT_SERIES = {"UNRATE", "FEDFUNDS", "DGS10", "DGS2", "T10Y2Y", *SAME_DAY_SERIES}
SCALES = {"PAYEMS": 1e3, "M2SL": 1e9} | dict.fromkeys(PERCENT_SERIES, 0.01)

TAGS = {
    "revenue": ["Revenues", "RevenueFromContractWithCustomerExcludingAssessedTax"],
    "gross_profit": ["GrossProfit"],
    "operating_income": ["OperatingIncomeLoss"],
    "net_income": ["NetIncomeLoss"],
    "research": ["ResearchAndDevelopmentExpense"],
    "operating_cash": ["NetCashProvidedByUsedInOperatingActivities"],
    "capex": ["PaymentsToAcquirePropertyPlantAndEquipment", "PaymentsToAcquireProductiveAssets"],
    "buybacks": ["PaymentsForRepurchaseOfCommonStock"],
    "eps": ["EarningsPerShareDiluted"],
    "assets": ["Assets"],
    "liabilities": ["Liabilities"],
    "cash": ["CashAndCashEquivalentsAtCarryingValue"],
    "inventory": ["InventoryNet"],
}
BALANCES = {"assets", "liabilities", "cash", "inventory"}

PUBLISHED_PERIODS = {"1m": "近1月", "3m": "近3月", "6m": "近6月", "1y": "近1年", "3y": "近3年", "ytd": "今年来"}
FEES = {"management": "管理费率", "custody": "托管费率"}


class Macro(DeskView):
    def series(self, name: str) -> pd.Series:
        """The observations released by the as-of date, in fractions and ones."""
        values = pd.to_numeric(by_date(self.table(f"series/{name}.csv")).iloc[:, 0], errors="coerce").dropna()
        if name in MONTHLY_LAGS:
            released = values.index + pd.offsets.MonthEnd() + MONTHLY_LAGS[name] * DAY
        else:
            released = values.index + (0 if name in SAME_DAY_SERIES else 1) * DAY
        return values[released <= self.as_of] * SCALES.get(name, 1)

    def reading(self, name: str, when: str = "today", months_before: int = 0) -> float:
        series = self.series(name)
        if name in MONTHLY_LAGS:
            month = series.index[-1] if when == "today" else pd.Timestamp(when)
            date = month - pd.DateOffset(months=months_before)
        else:
            date = self.last_date(series, self.day(when))
        return self.note(name, f"{date:%F}", series[date])

    def yearly_change(self, name: str, month: str = "today") -> float:
        return self.reading(name, month) / self.reading(name, month, months_before=12) - 1

    def monthly_change(self, name: str, month: str = "today") -> float:
        return self.reading(name, month) / self.reading(name, month, months_before=1) - 1

    def jobs_added(self, month: str = "today", months: int = 1) -> float:
        return self.reading("PAYEMS", month) - self.reading("PAYEMS", month, months_before=months)

    def readings(self, name: str, period: str) -> pd.Series:
        start, end = self.period(period)
        values = self.series(name).loc[start + DAY : end]
        self.note(name, f"readings in {period}", len(values))
        return values

    def won_per_dollar(self, when: str) -> float:
        """The rate for a conversion, which does not make the series a subject of the answer."""
        rate = self.reading("DEXKOUS", when)
        self.instruments.remove("DEXKOUS")
        return rate


@cache
def read_facts(path: Path) -> pd.DataFrame:
    facts = json.loads(path.read_text(encoding="utf-8"))["facts"]["us-gaap"]
    rows = [
        {"item": item, **fact}
        for item, tags in TAGS.items()
        for tag in tags
        for unit in facts.get(tag, {}).get("units", {}).values()
        for fact in unit
        if fact["form"].startswith("10-")
    ]
    table = pd.DataFrame(rows)
    return table.assign(**{column: pd.to_datetime(table[column]) for column in ("start", "end", "filed")})


class Filings(DeskView):
    """A fiscal period is "2025", "2025Q3", "year" (the latest filed) or "quarter" (the latest filed)."""

    def facts(self, symbol: str, item: str) -> pd.DataFrame:
        cik = self.table("names/sp500_constituents.csv").set_index("Symbol").CIK[symbol]
        facts = read_facts(self.folder / f"filings/CIK{cik:010}.json")
        return facts[(facts["item"] == item) & (facts.filed <= self.as_of)].sort_values("filed", kind="stable")

    def fiscal_calendar(self, symbol: str) -> dict[str, tuple[pd.Timestamp, pd.Timestamp]]:
        """The first and last day of each filed year and quarter. A year is named for the one in which it ends."""
        facts = self.facts(symbol, "net_income")
        years = facts[(facts.end - facts.start).dt.days > 350]
        calendar = {}
        for last_year_end in sorted(set(years.end)):
            year, start = last_year_end.year + 1, last_year_end + DAY
            ends = sorted(set(facts.end[facts.start == start]))
            for number, (before, end) in enumerate(zip([last_year_end, *ends], ends, strict=False), 1):
                calendar[f"{year}Q{number}"] = (before + DAY, end)
            if len(ends) == 4:
                calendar[str(year)] = (start, ends[-1])
        return calendar

    def filed(self, symbol: str, item: str, period: str) -> float:
        calendar = self.fiscal_calendar(symbol)
        if period in ("year", "quarter"):
            period = max(name for name in calendar if ("Q" in name) == (period == "quarter"))
        start, end = calendar[period]
        facts = self.facts(symbol, item)
        found = facts[(facts.end == end) & ((facts.start == start) | (item in BALANCES))]
        if not found.empty:
            fact = found.iloc[-1]
            value = fact.val / self.splits_after(symbol, fact.filed) if item == "eps" else fact.val
            return self.note(symbol, f"{item} {start:%F}..{end:%F} (filed {fact.filed:%F})", value)
        if item == "eps":
            raise LookupError("earnings per share are not additive")
        to_date = facts[facts.start == calendar[f"{period[:4]}Q1"][0]].groupby("end").val.last()
        derived = to_date[end] - to_date[start - DAY]
        return self.note(symbol, f"{item} {start:%F}..{end:%F} (derived from year-to-date figures)", derived)

    def splits_after(self, symbol: str, day: pd.Timestamp) -> float:
        splits = self.table("actions/splits.csv")
        return float(splits.split_ratio[(splits.symbol == symbol) & (pd.to_datetime(splits.date) > day)].prod())

    def margin(self, symbol: str, item: str, period: str) -> float:
        return self.filed(symbol, item, period) / self.filed(symbol, "revenue", period)

    def growth(self, symbol: str, item: str, earlier: str, later: str) -> float:
        return self.filed(symbol, item, later) / self.filed(symbol, item, earlier) - 1

    def free_cash_flow(self, symbol: str, period: str) -> float:
        return self.filed(symbol, "operating_cash", period) - self.filed(symbol, "capex", period)

    def trailing_year(self, symbol: str, item: str) -> float:
        quarters = sorted(name for name in self.fiscal_calendar(symbol) if "Q" in name)
        return sum(self.filed(symbol, item, quarter) for quarter in quarters[-4:])


class Funds(DeskView):
    def fund_history(self, symbol: str) -> pd.DataFrame:
        """The unit NAV as "close", and the compounded daily growth as "adj close"."""
        table = by_date(self.table(f"funds/nav/{symbol.removesuffix('.OF')}.csv"))
        if "单位净值" in table:
            nav, growth = table["单位净值"], table["日增长率"] / 100
        else:
            nav, growth = table.net_value, table.daily_growth_rate
        return pd.DataFrame({"close": nav, "adj close": (1 + growth.fillna(0)).cumprod()})

    def fund_field(self, file: str, symbol: str, column: str) -> str:
        self.working.append(f"{symbol} {column} in {file}")
        self.instruments.append(symbol)
        return str(self.table(f"funds/{file}").set_index("基金代码")[column][symbol.removesuffix(".OF")])

    def published_return(self, symbol: str, period: str) -> float:
        """A return from the snapshot of the as-of date, for a fund with no NAV history."""
        return float(self.fund_field(f"returns_{self.as_of:%F}.csv", symbol, PUBLISHED_PERIODS[period])) / 100

    def fund_returns(self) -> pd.DataFrame:
        """The snapshot of the as-of date, by symbol, with returns in percent."""
        self.screened = True
        table = self.table(f"funds/returns_{self.as_of:%F}.csv")
        self.working.append(f"{len(table)} funds in the snapshot of {self.as_of:%F}")
        return table.set_axis(table["基金代码"] + ".OF")

    def manager(self, symbol: str) -> str:
        return self.fund_field("profiles.csv", symbol, "基金经理")

    def fee(self, symbol: str, name: str) -> float:
        return float(self.fund_field("profiles_with_fees.csv", symbol, FEES[name]).split("%")[0]) / 100
