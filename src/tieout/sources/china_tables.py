"""Eastmoney's and the exchanges' tables, through AKShare, under the headings that the importers read."""

import re
from collections.abc import Collection, Sequence
from datetime import date

from tieout.sources.akshare_client import AKSHARE, EXCHANGES, WHOLE_MARKET, AkShare
from tieout.sources.downloads import Download, Row
from tieout.sources.policy import unreadable
from tieout.values.errors import SourceError
from tieout.values.instruments import MARKED_NAME

TITLE = "Eastmoney, through AKShare"
MARKET_PAGE = "https://quote.eastmoney.com/center/gridlist.html"

_A_SHARE = re.compile(r"6\d{5}\.SS|(00|30)\d{4}\.SZ|\d{6}\.BJ")
_INDICATORS = {
    "TOTALOPERATEREVE": "营业总收入", "TOTALOPERATEREVETZ": "营业总收入同比", "PARENTNETPROFIT": "归母净利润",
    "PARENTNETPROFITTZ": "净利润同比", "KCFJCXSYJLR": "扣非净利润", "EPSJB": "基本每股收益", "BPS": "每股净资产",
    "MGJYXJJE": "每股经营现金流量", "ROEJQ": "加权净资产收益率", "XSMLL": "销售毛利率", "XSJLL": "销售净利率",
    "ZCFZL": "资产负债率",
}  # fmt: skip
_VALUATION = {
    "数据日期": "日期", "总市值": "总市值", "流通市值": "流通市值", "总股本": "总股本", "流通股本": "流通股本",
    "PE(TTM)": "市盈率ttm", "PE(静)": "静态市盈率",
}  # fmt: skip


def is_a_share(symbol: str) -> bool:
    """Indices and funds share the exchanges' suffixes, and 000001.SS is not the stock 000001."""
    return bool(_A_SHARE.fullmatch(symbol))


def a_share_symbol(code: str) -> str:
    return f"{code}.{'SS' if code[0] == '6' else 'SZ' if code[0] in '03' else 'BJ'}"


def plain_name(name: str) -> str:
    """Shenzhen pads short names with spaces. A marked name is left out, since the mark may have cut it short."""
    return "" if MARKED_NAME.match(name) else "".join(name.split())


def quote_page(symbol: str) -> str:
    exchange = {"SS": "sh", "SZ": "sz", "BJ": "bj/"}[symbol[-2:]]
    return f"https://quote.eastmoney.com/{exchange}{symbol[:6]}.html"


class ChinaTables:
    """A method for one stock or fund gives None where the source has nothing on it."""

    def __init__(self, akshare: AkShare) -> None:
        self._akshare = akshare

    def stock_names(self) -> Download:
        title, url = "The Shanghai, Shenzhen and Beijing exchanges, through AKShare", "https://www.sse.com.cn/"
        try:
            listed = [(row["code"], row["name"]) for row in self._akshare.rows("stock_info_a_code_name", EXCHANGES)]
        except SourceError:  # Eastmoney's table is slower, but does not need three sites to be up
            title, url = TITLE, MARKET_PAGE
            listed = [(row["代码"], row["名称"]) for row in self._akshare.rows("stock_zh_a_spot_em", WHOLE_MARKET)]
        return _whole(
            title, url, [{"股票代码": a_share_symbol(code), "股票简称": plain_name(name)} for code, name in listed]
        )

    def fund_names(self) -> Download:
        rows = self._akshare.rows("fund_name_em", WHOLE_MARKET)
        return _whole(TITLE, "https://fund.eastmoney.com/fund.html", rows)

    def fund_returns(self) -> Download:
        rows = self._akshare.rows("fund_open_fund_rank_em", WHOLE_MARKET, symbol="全部")
        return _whole(TITLE, "https://fund.eastmoney.com/data/fundranking.html", rows)

    def earnings(self, period: date, symbols: Collection[str]) -> Download | None:
        """The reports for one period. The table also has unlisted companies, so `symbols` says which to keep."""
        rows = self._akshare.rows("stock_yjbb_em", WHOLE_MARKET, date=f"{period:%Y%m%d}")
        rows = [{**row, "报告期": str(period)} for row in rows if a_share_symbol(row["股票代码"]) in symbols]
        return _some(f"https://data.eastmoney.com/bbsj/{period:%Y%m}/yjbb.html", rows)

    def nav(self, symbol: str) -> Download | None:
        code = symbol[:6]
        rows = self._akshare.rows_if_known("fund_open_fund_info_em", symbol=code, indicator="单位净值走势")
        cumulative = self._akshare.rows("fund_open_fund_info_em", symbol=code, indicator="累计净值走势") if rows else []
        by_day = {row["净值日期"]: row["累计净值"] for row in cumulative}
        rows = [{"基金代码": code, **row, "累计净值": by_day.get(row["净值日期"], "")} for row in rows]
        return _some(f"https://fund.eastmoney.com/{code}.html", rows)

    def profile(self, symbol: str) -> Download | None:
        code = symbol[:6]
        rows = self._akshare.rows_if_known("fund_overview_em", symbol=code)
        # The page of a code that does not exist has dashes in every cell. A real code is followed by a remark.
        known = [row for row in rows if row["基金简称"].strip("-")]
        renamed = [{name.replace("净资产规模", "资产规模"): cell for name, cell in row.items()} for row in known]
        return _some(f"https://fundf10.eastmoney.com/jbgk_{code}.html", [row | {"基金代码": code} for row in renamed])

    def reports(self, symbol: str) -> Download | None:
        rows = self._akshare.rows("stock_financial_analysis_indicator_em", symbol=symbol.replace(".SS", ".SH"))
        table = [
            # A row holds its latest restatement, so it is not dated by the report's first announcement.
            {"股票代码": symbol, "报告期": row["REPORT_DATE"][:10]}
            | {"公告日期": max(row["NOTICE_DATE"], row.get("UPDATE_DATE", ""))[:10]}
            | {heading: row.get(column, "") for column, heading in _INDICATORS.items()}
            for row in rows
        ]
        dated = [row for row in table if row["公告日期"] > row["报告期"]]
        return _some(f"https://data.eastmoney.com/bbsj/{symbol[:6]}.html", dated)

    def valuation(self, symbol: str) -> Download | None:
        """The last day only: nothing shows that the earlier ratios are as they stood at the time."""
        rows = self._akshare.rows("stock_value_em", symbol=symbol[:6])[-1:]
        table = [
            # A loss has no P/E.
            {"股票代码": symbol} | {ours: "" if row[own][:1] == "-" else row[own] for own, ours in _VALUATION.items()}
            for row in rows
        ]
        return _some(f"https://data.eastmoney.com/gzfx/detail/{symbol[:6]}.html", table)


def _whole(title: str, url: str, rows: Sequence[Row]) -> Download:
    if not rows:
        raise unreadable(AKSHARE)
    return Download.table(title, url, rows)


def _some(url: str, rows: Sequence[Row]) -> Download | None:
    return Download.table(TITLE, url, rows) if rows else None
