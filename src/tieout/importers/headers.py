"""What column headings mean, in the languages that publishers use."""

import re
import unicodedata
from functools import lru_cache

# Headings as `fold` leaves them. Where a table has two for one role, the earlier here wins.
_ROLES = {
    "date": "date exdate exdividenddate reportdate earningsdate observationdate sasdate tradedate tradingday "
    "publishedat published publisheddate pubdate datetime timestamp day time datum data fecha "
    "日期 净值日期 交易日期 除权除息日 时间 发布时间 날짜 일자 거래일",
    "fund": "基金代码 fundcode",
    "symbol": "tscode symbol ticker tickersymbol seriesid 股票代码 证券代码 종목코드 단축코드 code 代码",
    "open": "open openprice otwarcie eroffnung erster ouverture apertura 开盘 开盘价 시가 오픈",
    "high": "high highprice najwyzszy hoch plushaut maximo 最高 最高价 고가",
    "low": "low lowprice najnizszy tief plusbas minimo 最低 最低价 저가",
    "close": "close closelast closeprice closingprice zamkniecie schlusskurs schluss cloture cierre 收盘 收盘价 종가 "
    "last lastprice zuletzt dernier ultimo price kurs",
    "adj_close": "adjclose adjustedclose closeadj 수정종가",
    "volume": "volume vol wolumen volumen stuck stucke 成交量 거래량",
    "turnover": "turnover 成交额 成交金额 거래대금",
    "turnover_percent": "换手率 换手率% turnoverrate%",
    "turnover_fraction": "turnoverfraction",
    "change_percent": "change% %change chg% pctchg 涨跌幅 涨跌幅% 변동% 등락률",
    "change_fraction": "changefraction",
    "basis": "splitbasis",
    "has_dividends": "closehasdividends",
    "dividend": "dividend dividends dividendamount dividende 分红送配 배당금",
    "split": "splitratio stocksplits stocksplit split splits",
    "value": "value wert",
    "vintage": "realtimestart",
    "vintage_end": "realtimeend",
    "quantity": "quantity qty shares units side action 数量 수량",
    "nav": "单位净值 netvalue unitnav nav",
    "cumulative_nav": "累计净值 cumulativenetvalue cumulativenav",
    "growth": "日增长率 日增长率% dailygrowthrate dailygrowth",
    "1w": "近1周 return1w",
    "1m": "近1月 return1m",
    "3m": "近3月 return3m",
    "6m": "近6月 return6m",
    "1y": "近1年 return1y",
    "2y": "近2年 return2y",
    "3y": "近3年 return3y",
    "ytd": "今年来 returnytd",
    "all": "成立来 returnall",
    "name": "name security companyname securityname 基金简称 基金名称 股票简称 股票名称 名称 종목명 회사명",
    "full_name": "基金全称 fullname",
    "aliases": "aliases",
    "lists": "lists",
    "sector": "gicssector sector 基金类型",
    "industry": "gicssubindustry subindustry industry 行业 所属行业 업종",
    "cik": "cik",
    "market": "market exchange 시장구분",
    "kind": "kind type",
    "currency": "currency wahrung",
    "managers": "基金经理 基金经理人 managers",
    "company": "基金公司 基金管理人 fundcompany",
    "launched": "成立时间 成立日期 成立日期规模 launched",
    "size": "最新规模 资产规模 fundsize",
    "benchmark": "业绩比较基准 benchmark",
    "management_fee": "管理费率 managementfee",
    "custody_fee": "托管费率 custodyfee",
    "service_fee": "销售服务费率 servicefee",
    "purchase_fee": "最高申购费率 purchasefee",
    "redemption_fee": "最高赎回费率 redemptionfee",
    "title": "title headline 标题 제목",
    "text": "content body fulltext text partialtext summary description 正文 内容 본문",
    "url": "url link 链接",
    "publisher": "publishername publisher source 来源 언론사",
    "timezone": "timezone",
    "announced": "最新公告日期 公告日期",
    "period": "报告期 报告日期 报告日 截止日期",
}
_BY_HEADING = {word: (role, rank) for role, words in _ROLES.items() for rank, word in enumerate(words.split())}


@lru_cache(maxsize=4096)
def fold(heading: str) -> str:
    """Without case, accents, spaces, punctuation or a unit in brackets: `Adj. Close (USD)` is `adjclose`."""
    text = unicodedata.normalize("NFKC", heading).casefold()
    text = re.sub(r"\((?:[a-z]{3}|[$€£元手股원주])\)", "", text)
    text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    return re.sub(r"[^\w%]|_", "", unicodedata.normalize("NFC", text))


def role(heading: str) -> str | None:
    return _BY_HEADING.get(fold(heading), (None, 0))[0]


def roles(headings: list[str]) -> dict[str, list[int]]:
    """For each role present, the positions of its columns, best first."""
    known = [(*_BY_HEADING[word], at) for at, heading in enumerate(headings) if (word := fold(heading)) in _BY_HEADING]
    found: dict[str, list[int]] = {}
    for name, _, at in sorted(known):
        found.setdefault(name, []).append(at)
    return found
