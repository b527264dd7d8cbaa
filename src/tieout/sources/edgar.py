"""Company facts from the SEC's EDGAR, and the CIK of a ticker."""

import json
import re
from dataclasses import replace
from datetime import timedelta

from tieout.sources.downloads import Download
from tieout.sources.policy import RefusedError, Service
from tieout.sources.web import Client, Web
from tieout.values.errors import NotSetUpError

# The SEC allows ten requests a second over all its hosts, and bans a caller that exceeds them for ten minutes.
DATA = Service(
    "SEC EDGAR", "TIEOUT_SEC_URL", "https://data.sec.gov", per_second=4, burst=1, deadline=60, max_bytes=80_000_000,
    block=600,
)  # fmt: skip
FILES = replace(DATA, url="https://www.sec.gov")

_CONTACT = re.compile(r"[ -~]*[!-~]@[!-~]+\.[ -~]+")


class Edgar:
    def __init__(self, web: Web) -> None:
        self._web = web

    def cik(self, symbol: str) -> int | None:
        """The SEC writes share classes as Yahoo does: BRK-B."""
        reply = self._client(FILES).get("/files/company_tickers.json", read=_ciks, keep=timedelta(days=7), stale=True)
        return reply.value.get(symbol)

    def facts(self, cik: int) -> Download | None:
        """None for a filer with no XBRL facts, such as most funds."""
        path = f"/api/xbrl/companyfacts/CIK{cik:010d}.json"
        try:
            return Download.of(DATA.name, DATA.url + path, self._client(DATA).get(path, read=bytes).value)
        except RefusedError as error:
            if error.status == 404:
                return None
            raise

    def _client(self, service: Service) -> Client:
        contact = self._web.settings.get("TIEOUT_SEC_CONTACT", "").strip()
        if not _CONTACT.fullmatch(contact):
            raise NotSetUpError(
                "To fetch filings from the SEC, which asks who is calling, set TIEOUT_SEC_CONTACT to your name and "
                "email address, in Latin letters."
            )
        return self._web.client(service, headers={"User-Agent": contact})


def _ciks(body: bytes) -> dict[str, int]:
    found = {row["ticker"]: int(row["cik_str"]) for row in json.loads(body).values()}
    if not found:
        raise ValueError("no tickers")
    return found
