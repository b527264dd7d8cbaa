"""Company facts and the text of filings from the SEC's EDGAR, and the CIK of a ticker."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from tieout.sources.downloads import Download
from tieout.sources.filings import Filing
from tieout.sources.policy import RefusedError, Service
from tieout.sources.web import Client, Web
from tieout.values.errors import NotSetUpError
from tieout.values.instruments import Instrument

# The SEC allows ten requests a second over all its hosts, and bans a caller that exceeds them for ten minutes.
DATA = Service(
    "SEC EDGAR", "TIEOUT_SEC_URL", "https://data.sec.gov", per_second=4, burst=1, deadline=60, max_bytes=80_000_000,
    block=600,
)  # fmt: skip
FILES = replace(DATA, url="https://www.sec.gov")

_CONTACT = re.compile(r"[ -~]*[!-~]@[!-~]+\.[ -~]+")
_KEEP_LIST = timedelta(hours=6)
_MOST_PAGES = 30
_A_FILE = re.compile(r"\w[\w.-]*")
# A row of the table of documents in a filing's index: its link, and then its type.
_EXHIBIT = re.compile(
    rb'(?is)href="[^"]*?([\w.-]+\.(?:html?|txt))"(?:(?!<tr).){0,400}?<td[^>]*>\s*EX-99(?:\.0?(\d+))?\s*<'
)


class Edgar:
    """Implements `Registry`."""

    service = DATA

    def __init__(self, web: Web) -> None:
        self._web = web

    def cik(self, symbol: str) -> int | None:
        """The SEC writes share classes as Yahoo does: BRK-B."""
        ciks = self._client(FILES).get("/files/company_tickers.json", read=_ciks, keep=timedelta(days=7), stale=True)
        return ciks.get(symbol)

    def facts(self, cik: int) -> Download | None:
        """None for a filer with no XBRL facts, such as most funds."""
        path = f"/api/xbrl/companyfacts/CIK{cik:010d}.json"
        try:
            return Download.of(DATA.name, DATA.url + path, self._client(DATA).get(path, read=bytes))
        except RefusedError as error:
            if error.status == 404:
                return None
            raise

    def filings(self, company: Instrument, forms: Sequence[str], first: date, last: date) -> list[Filing]:
        if not (cik := company.cik or self.cik(company.symbol)):
            return []
        submissions = self._submissions(f"CIK{cik:010d}.json")
        # The latest thousand or so are in the first reply, and the rest in pages of their own.
        older = [
            each["name"]
            for each in submissions["filings"].get("files", [])
            if each["filingFrom"] <= str(last) and each["filingTo"] >= str(first) and _A_FILE.fullmatch(each["name"])
        ]
        pages = [submissions["filings"]["recent"], *map(self._submissions, older[:_MOST_PAGES])]
        found = (each for page in pages for each in _filings(page, cik, submissions["name"], forms))
        return sorted(
            (each for each in found if first <= each.filed <= last), key=lambda each: each.filed, reverse=True
        )

    def text(self, filing: Filing) -> Download | None:
        """Of an 8-K, the first of its exhibits 99, which is the release."""
        folder, name = f"/Archives/edgar/data/{filing.filer}/{filing.id.replace('-', '')}/", filing.file
        client = self._client(FILES)
        if filing.form == "8-K":
            exhibits = client.get(f"{folder}{filing.id}-index.htm", read=_exhibits)
            name = min(exhibits, default=(0, ""))[1]
        if not _A_FILE.fullmatch(name):
            return None
        return Download.of(DATA.name, FILES.url + folder + name, client.get(folder + name, read=bytes))

    def _submissions(self, name: str) -> Any:
        return self._client(DATA).get(f"/submissions/{name}", read=json.loads, keep=_KEEP_LIST)

    def _client(self, service: Service) -> Client:
        contact = self._web.settings.get("TIEOUT_SEC_CONTACT", "").strip()
        if not _CONTACT.fullmatch(contact):
            raise NotSetUpError(
                "To fetch filings from the SEC, which asks who is calling, set TIEOUT_SEC_CONTACT to your name and "
                "email address, in Latin letters."
            )
        return self._web.client(service, headers={"User-Agent": contact})


def _filings(page: Any, cik: int, company: str, forms: Sequence[str]) -> Iterator[Filing]:
    """A page has a list for each column."""
    columns = (
        page[name] for name in ("accessionNumber", "form", "filingDate", "reportDate", "primaryDocument", "items")
    )
    for id, form, filed, end, file, items in zip(*columns, strict=True):
        if form in forms and (form != "8-K" or "2.02" in items.split(",")) and _A_FILE.fullmatch(id):
            period = date.fromisoformat(end) if end and form != "8-K" else None
            yield Filing(id, str(cik), company, form, date.fromisoformat(filed), period, file)


def _exhibits(body: bytes) -> list[tuple[int, str]]:
    if b"Document Format Files" not in body:
        raise ValueError("no index")
    return [(int(number or 0), name.decode()) for name, number in _EXHIBIT.findall(body)]


def _ciks(body: bytes) -> dict[str, int]:
    found = {row["ticker"]: int(row["cik_str"]) for row in json.loads(body).values()}
    if not found:
        raise ValueError("no tickers")
    return found
