"""Korean companies' reports and financial statements, from the Financial Supervisory Service's OpenDART."""

import io
import json
import re
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date, timedelta
from typing import Any, TypeVar
from xml.etree.ElementTree import iterparse

from tieout.sources.downloads import Download
from tieout.sources.filings import Filing
from tieout.sources.policy import Service
from tieout.sources.web import Web
from tieout.values.data import DART_PREFIX, Load, Origin, StatementLine
from tieout.values.errors import NotSetUpError, SourceError
from tieout.values.instruments import Instrument
from tieout.values.periods import bounds

T = TypeVar("T")

DART = Service("OpenDART", "TIEOUT_DART_URL", "https://opendart.fss.or.kr", per_second=5, timeout=15, deadline=60)
KEY = "DART_API_KEY"

_VIEWER = "https://dart.fss.or.kr/dsaf001/main.do?rcpNo="
_NOTHING = ("013", "014")
_FAULTS = {
    **dict.fromkeys(("010", "011", "012", "901"), f"OpenDART refused the key: check {KEY}."),
    "020": "OpenDART's daily limit of requests is used up: try again tomorrow.",
    "800": "OpenDART is closed for maintenance: try again later.",
}
_PERIODIC = re.compile(r"(\[[^]]*\])?\s*(사업|반기|분기)보고서 ?\((\d{4})\.(\d\d)\)")
_REPORT_CODES = {3: "11013", 6: "11012", 9: "11014", 12: "11011"}
_MOST_PAGES, _MOST_UNPACKED = 10, 200_000_000
_KEEP_LIST = timedelta(hours=6)

# By statement: DART's id for each account, less its taxonomy, and the SEC's tag for the same line.
_INCOME = {
    "Revenue": "Revenues", "CostOfSales": "CostOfRevenue", "GrossProfit": "GrossProfit",
    "OperatingIncomeLoss": "OperatingIncomeLoss", "ProfitLossAttributableToOwnersOfParent": "NetIncomeLoss",
    "IncomeTaxExpenseContinuingOperations": "IncomeTaxExpenseBenefit",
    "BasicEarningsLossPerShare": "EarningsPerShareBasic", "DilutedEarningsLossPerShare": "EarningsPerShareDiluted",
}  # fmt: skip
_BALANCE = {
    "Assets": "Assets", "Liabilities": "Liabilities", "EquityAttributableToOwnersOfParent": "StockholdersEquity",
    "CashAndCashEquivalents": "CashAndCashEquivalentsAtCarryingValue", "Inventories": "InventoryNet",
    "CurrentAssets": "AssetsCurrent", "CurrentLiabilities": "LiabilitiesCurrent",
}  # fmt: skip
_CASH = {
    "CashFlowsFromUsedInOperatingActivities": "NetCashProvidedByUsedInOperatingActivities",
    "CashFlowsFromUsedInInvestingActivities": "NetCashProvidedByUsedInInvestingActivities",
    "CashFlowsFromUsedInFinancingActivities": "NetCashProvidedByUsedInFinancingActivities",
    "PurchaseOfPropertyPlantAndEquipmentClassifiedAsInvestingActivities": "PaymentsToAcquirePropertyPlantAndEquipment",
    "DividendsPaidClassifiedAsFinancingActivities": "PaymentsOfDividends",
}
_ACCOUNTS = {"IS": _INCOME, "CIS": _INCOME, "BS": _BALANCE, "CF": _CASH}
# A company with no subsidiaries has no other owners.
_OF_A_SINGLE_COMPANY = {
    "ProfitLoss": "ProfitLossAttributableToOwnersOfParent",
    "Equity": "EquityAttributableToOwnersOfParent",
}


class Dart:
    """Implements `Registry`."""

    service = DART

    def __init__(self, web: Web) -> None:
        self._web = web

    @property
    def is_set_up(self) -> bool:
        return bool(self._web.settings.get(KEY, "").strip())

    def filings(self, company: Instrument, forms: Sequence[str], first: date, last: date) -> list[Filing]:
        found = self.reports(company, first, last) if {"10-K", "10-Q"} & set(forms) else []
        if "8-K" in forms:  # preliminary results are disclosures to the exchange
            rows = (row for row in self._listed(company, "I", first, last) if "(잠정)실적" in row["report_nm"])
            found += [_filing(row, "8-K", None) for row in rows]
        own = (each for each in found if each.form in forms and "정정]" not in each.label)
        return sorted(own, key=lambda each: each.filed, reverse=True)

    def reports(self, company: Instrument, first: date, last: date) -> list[Filing]:
        """The annual, half-year and quarterly ones, with their amendments."""
        found = []
        for row in self._listed(company, "A", first, last):
            if named := _PERIODIC.match(row["report_nm"]):
                end = bounds(date(int(named[3]), int(named[4]), 1), "month")[1]
                found.append(_filing(row, "10-K" if named[2] == "사업" else "10-Q", end))
        return found

    def text(self, filing: Filing) -> Download | None:
        def read(body: bytes) -> bytes | None:
            if (archive := _archive(body)) is None:
                return None
            # The other files are attachments, such as the auditor's report.
            return _unpacked(archive, min(archive.namelist(), key=len)).replace(b"&cr;", b" ")

        content = self._get("document.xml", {"rcept_no": filing.id}, read)
        return Download.of(DART.name, _VIEWER + filing.id, content) if content else None

    def statements(self, symbol: str, report: Filing, listed: Sequence[Filing]) -> Load | None:
        """Consolidated, if it has any. The service gives a report's last amendment, which `listed` dates."""
        assert report.end is not None
        asked = {
            "corp_code": report.filer,
            "bsns_year": str(report.end.year),
            "reprt_code": _REPORT_CODES[report.end.month],
        }
        for basis in ("CFS", "OFS"):
            if rows := self._get("fnlttSinglAcntAll.json", asked | {"fs_div": basis}, _reply).get("list"):
                given = next((each for each in listed if each.id == rows[0]["rcept_no"]), None)
                if not given or given.end != report.end:
                    return None
                name = f"{DART.name}, {given.company} {given.label}{', not consolidated' * (basis == 'OFS')}"
                origin = Download.of(name, _VIEWER + given.id, json.dumps(rows).encode()).origin
                return Load(origin, statements=list(_lines(symbol, rows, given, basis, origin)))
        return None

    def _listed(self, company: Instrument, kind: str, first: date, last: date) -> list[dict[str, str]]:
        codes = self._get("corpCode.xml", {}, _corp_codes, timedelta(days=7))
        if not (code := codes.get(company.symbol.partition(".")[0])):
            return []
        asked = {"corp_code": code, "bgn_de": f"{first:%Y%m%d}", "end_de": f"{last:%Y%m%d}", "pblntf_ty": kind}
        rows: list[dict[str, str]] = []
        for page in range(1, _MOST_PAGES + 1):
            reply = self._get("list.json", asked | {"page_no": str(page), "page_count": "100"}, _reply, _KEEP_LIST)
            rows += reply.get("list", [])
            if page >= int(reply.get("total_page", 0)):
                break
        return rows

    def _get(self, name: str, asked: dict[str, str], read: Callable[[bytes], T], keep: timedelta | None = None) -> T:
        if not self.is_set_up:
            raise NotSetUpError(f"To fetch filings from OpenDART, set {KEY} to your key.")
        key = self._web.settings[KEY].strip()
        client = self._web.client(DART, secrets=[key])
        return client.get(f"/api/{name}", {"crtfc_key": key, **asked}, read=read, keep=keep)


def _check(status: str) -> None:
    """A fault comes with HTTP status 200."""
    if status != "000" and status not in _NOTHING:
        raise SourceError(_FAULTS.get(status, f"OpenDART refused the request with status {int(status):03d}."))


def _reply(body: bytes) -> dict[str, Any]:
    _check((reply := dict(json.loads(body)))["status"])
    return reply


def _archive(body: bytes) -> zipfile.ZipFile | None:
    if not body.startswith(b"PK") and (status := re.search(rb'status(?:>|": ?")(\d{3})', body)):
        _check(status[1].decode())
        return None
    return zipfile.ZipFile(io.BytesIO(body))


def _unpacked(archive: zipfile.ZipFile, name: str) -> bytes:
    if archive.getinfo(name).file_size > _MOST_UNPACKED:
        raise SourceError("OpenDART sent a reply that is too large.")
    return archive.read(name)


def _corp_codes(body: bytes) -> dict[str, str]:
    """By the stock's code. Most companies are unlisted, and have none."""
    if (archive := _archive(body)) is None:
        raise ValueError("no companies")
    found = {}
    for _, element in iterparse(io.BytesIO(_unpacked(archive, archive.namelist()[0]))):
        if element.tag == "list":
            if stock := element.findtext("stock_code", "").strip():
                found[stock] = element.findtext("corp_code", "")
            element.clear()
    return found


def _filing(row: Mapping[str, str], form: str, end: date | None) -> Filing:
    filed, label = date.fromisoformat(row["rcept_dt"]), " ".join(row["report_nm"].split())
    return Filing(row["rcept_no"], row["corp_code"], row["corp_name"], form, filed, end, label=label)


def _lines(
    symbol: str, rows: Sequence[Mapping[str, str]], report: Filing, basis: str, origin: Origin
) -> Iterator[StatementLine]:
    """An interim income statement gives the quarter and the year to date; a cash flow statement only the latter."""
    assert report.end is not None
    to_date, found = report.end.month, dict[tuple[str, int, str], set[float]]()
    for row in rows:
        account = row["account_id"].partition("_")[2]
        account = _OF_A_SINGLE_COMPANY.get(account, account) if basis == "OFS" else account
        accounts = _ACCOUNTS.get(row["sj_div"], {})
        if not (tag := accounts.get(account)):
            continue
        months = {"thstrm_amount": 0 if accounts is _BALANCE else to_date}
        if accounts is _INCOME and to_date < 12:
            months = {"thstrm_amount": 3, "thstrm_add_amount": to_date}
        unit = (row.get("currency") or "KRW") + "/shares" * tag.startswith("EarningsPerShare")
        for column, length in months.items():
            if re.fullmatch(r"-?[\d,]+(?:\.\d+)?", amount := (row.get(column) or "").strip()):
                value = float(amount.replace(",", ""))
                # Companies give payments either sign.
                found.setdefault((tag, length, unit), set()).add(
                    abs(value) if tag.startswith(("Pay", "Cost")) else value
                )
    for (tag, length, unit), values in found.items():
        if len(values) == 1:  # two rows that differ under one id leave it unknown
            yield StatementLine(symbol, DART_PREFIX + tag, report.end, length, unit, min(values), report.filed, origin)
