"""A-share prices from Eastmoney, through AKShare: a stock's or an index's history, and the whole market's day."""

import hashlib
import re
from collections.abc import Callable, Sequence
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import numpy as np

from tieout.sources.akshare_client import AKSHARE, INSTALL, WHOLE_MARKET, AkShare
from tieout.sources.china_tables import MARKET_PAGE, TITLE, a_share_symbol, is_a_share, plain_name, quote_page
from tieout.sources.downloads import Row
from tieout.sources.policy import readable, unreadable
from tieout.values.data import Action, BarColumn, Bars, Board, Days, Floats, Load, Origin, Part, Quote
from tieout.values.errors import SourceError
from tieout.values.instruments import Instrument
from tieout.values.protocols import Fetched, PriceSource

_ZONE = ZoneInfo("Asia/Shanghai")
_SESSIONS = ((time(9, 30), time(11, 30)), (time(13), time(15)))
# Two boards go on trading at the closing price until 15:30.
_SETTLED = time(16)
_LOT = 100
_INDEX = re.compile(r"000\d{3}\.SS|399\d{3}\.SZ")
_PRICES: dict[BarColumn, str] = {"open": "开盘", "high": "最高", "low": "最低", "close": "收盘"}
_BOARD = {
    "close": ("最新价", 1), "open": ("今开", 1), "high": ("最高", 1), "low": ("最低", 1), "change": ("涨跌幅", 0.01),
    "volume": ("成交量", _LOT), "turnover": ("成交额", 1), "turnover_rate": ("换手率", 0.01),
    "market_value": ("总市值", 1), "float_value": ("流通市值", 1), "dynamic_pe": ("市盈率-动态", 1),
    "ytd_change": ("年初至今涨跌幅", 0.01),
}  # fmt: skip
# Large stocks that are hardly ever suspended.
_WITNESSES = ("601398", "000001")


class ChinaPrices:
    """Implements `PriceSource`: AKShare for what it has, and `other` for the rest and for when AKShare fails."""

    def __init__(self, akshare: AkShare, other: PriceSource, now: Callable[[], datetime]) -> None:
        self._akshare, self._other, self._now = akshare, other, now

    def search(self, text: str) -> list[Instrument]:
        return self._other.search(text)

    def history(self, symbol: str) -> Fetched | None:
        if not (is_a_share(symbol) or _INDEX.fullmatch(symbol)):
            return self._other.history(symbol)
        failure = INSTALL
        if self._akshare.is_installed:
            try:
                with readable(AKSHARE):
                    fetched = self._stock(symbol) if is_a_share(symbol) else self._index(symbol)
                if fetched:
                    return fetched
                failure = ""
            except SourceError as error:
                failure = str(error)
        try:
            return self._other.history(symbol)
        except SourceError as error:
            raise SourceError(f"{error} {failure}".strip()) from error

    def _stock(self, symbol: str) -> Fetched | None:
        """Eastmoney adjusts by adding dividends back, which bends returns, so the traded prices are adjusted here."""
        now = self._now().astimezone(_ZONE)
        if not (rows := self._akshare.rows("stock_zh_a_hist", symbol=symbol[:6])):
            return None
        days, origin = _days(rows, "日期"), _origin(quote_page(symbol), rows)
        raw = {name: _numbers(rows, heading) for name, heading in _PRICES.items()}
        shares, cash = _distributions(self._akshare.rows("stock_fhps_detail_em", symbol=symbol[:6]), days)
        later = np.append(np.cumprod(shares[:0:-1])[::-1], 1)  # what one share of each day has since become
        columns = {name: prices / later for name, prices in raw.items()}
        columns["adj_close"] = _adjusted(raw["close"], shares, cash, _numbers(rows, "涨跌额"))
        columns["volume"] = _numbers(rows, "成交量") * _LOT * later
        columns["turnover"] = _numbers(rows, "成交额")
        columns["turnover_rate"] = (_numbers(rows, "换手率") / 100).round(12)
        actions = [Action(symbol, "split", days[at].item(), shares[at], origin) for at in np.flatnonzero(shares != 1)]
        actions += [
            Action(symbol, "dividend", days[at].item(), round(cash[at] / shares[at] / later[at], 10), origin)
            for at in np.flatnonzero(cash)
        ]
        return _fetched(
            Load(origin, [Instrument(symbol, kind="stock", source=TITLE)], actions=actions), days, columns, now
        )

    def _index(self, symbol: str) -> Fetched | None:
        now, exchange = self._now().astimezone(_ZONE), "sh" if symbol.endswith(".SS") else "sz"
        if not (rows := self._akshare.rows("stock_zh_index_daily_em", symbol=exchange + symbol[:6])):
            return None
        origin = _origin(f"https://quote.eastmoney.com/zs{symbol[:6]}.html", rows)
        load = Load(origin, [Instrument(symbol, kind="index", source=TITLE)])
        return _fetched(load, _days(rows, "date"), {name: _numbers(rows, name) for name in _PRICES}, now)

    def board(self) -> Load:
        asked = self._now()
        listed = self._akshare.rows("stock_zh_a_spot_em", WHOLE_MARKET)
        # Suspended and delisted stocks have no price; before the open, none has.
        by_code = {row["代码"]: row for row in listed if row["最新价"] and float(row["最新价"]) > 0}
        if 2 * len(by_code) <= len(listed):
            raise SourceError("AKShare has no A-share prices for today yet: try again after the market opens.")
        rows, local = [by_code[code] for code in sorted(by_code)], asked.astimezone(_ZONE)
        day = self._day_of(by_code, local.date())
        columns = {name: (_numbers(rows, heading) * scale).round(12) for name, (heading, scale) in _BOARD.items()}
        columns["dynamic_pe"][columns["dynamic_pe"] <= 0] = np.nan
        symbols = tuple(a_share_symbol(row["代码"]) for row in rows)
        origin = _origin(MARKET_PAGE, rows, f"{TITLE}, {local:%Y-%m-%d %H:%M %Z}")
        days = np.full(len(rows), day, "datetime64[D]")
        board = Board("CN", day, asked.date(), _is_over(day, local), len(rows), symbols, days, columns, origin)
        names = [plain_name(row["名称"]) for row in rows]
        return Load(
            origin, [Instrument(*each, source=TITLE) for each in zip(symbols, names, strict=True)], boards=[board]
        )

    def _day_of(self, by_code: dict[str, Row], today: date) -> date:
        """The table has no date. It is that of a stock's last bar, if the two start from the same previous close."""
        for code in filter(by_code.__contains__, _WITNESSES):
            bars = self._akshare.rows("stock_zh_a_hist", symbol=code, start_date=f"{today - timedelta(days=30):%Y%m%d}")
            if bars and abs(float(bars[-1]["收盘"]) - float(bars[-1]["涨跌额"]) - float(by_code[code]["昨收"])) < 0.005:
                return date.fromisoformat(bars[-1]["日期"])
        raise unreadable(AKSHARE)


def _numbers(rows: Sequence[Row], heading: str) -> Floats:
    return np.array([float(row[heading] or "nan") for row in rows])


def _days(rows: Sequence[Row], heading: str) -> Days:
    days = np.array([date.fromisoformat(row[heading]) for row in rows], "datetime64[D]")
    if (days[1:] <= days[:-1]).any():
        raise unreadable(AKSHARE)
    return days


def _origin(url: str, rows: Sequence[Row], title: str = TITLE) -> Origin:
    return Origin(title, url, hashlib.sha256(repr(rows).encode()).hexdigest())


def _is_over(day: date, now: datetime) -> bool:
    return now >= datetime.combine(day, _SETTLED, _ZONE)


def _distributions(rows: Sequence[Row], days: Days) -> tuple[Floats, Floats]:
    """For each day, the shares that one share became and the cash that it was paid. The table gives both per ten."""
    shares, cash = np.ones(len(days)), np.zeros(len(days))
    for row in rows:
        # A plan has no ex-date yet, and one that falls in a suspension shows on the first day after it.
        at = int(days.searchsorted(np.datetime64(row["除权除息日"]))) if row["除权除息日"] else 0
        if 0 < at < len(days):
            cash[at] += shares[at] * float(row["现金分红-现金分红比例"] or 0) / 10
            shares[at] *= 1 + float(row["送转股份-送转总比例"] or 0) / 10
    return shares, cash


def _adjusted(close: Floats, shares: Floats, cash: Floats, moves: Floats) -> Floats:
    """Compounds each day's close against its reference price, as the exchanges do. It ends at the last close."""
    reference = (close[:-1] - cash[1:]) / shares[1:]
    # A rights issue is in no table of distributions, but shows where the published move starts from another price.
    published = close[1:] - moves[1:]
    is_unlisted = (reference == close[:-1]) & (np.abs(published / reference - 1) > 0.01) & (published > 0)
    index = np.append(1, np.cumprod(close[1:] / np.where(is_unlisted, published, reference)))
    return np.asarray(index / index[-1] * close[-1])


def _fetched(load: Load, days: Days, columns: dict[BarColumn, Floats], now: datetime) -> Fetched:
    """During trading the last row is no bar yet, and serves as the quote."""
    if not all((columns[name] > 0).all() for name in ("close", "adj_close") if name in columns):
        raise unreadable(AKSHARE)
    symbol, last = load.instruments[0].symbol, days[-1].item()
    if count := len(days) - (not _is_over(last, now)):
        finished = {name: cells[:count] for name, cells in columns.items()}
        part = Part(days[0].item(), days[count - 1].item(), load.origin)
        load.bars.append(Bars(symbol, days[:count], finished, now.date(), (part,)))
    is_open = last == now.date() and any(start <= now.time() < end for start, end in _SESSIONS)
    ends = [datetime.combine(last, end, _ZONE) for _, end in _SESSIONS]
    traded = now if is_open else max((end for end in ends if end <= now), default=now)
    source = Origin(f"{TITLE}, latest quote", load.origin.url)
    return Fetched(load, Quote(symbol, float(columns["close"][-1]), traded, is_open, source))
