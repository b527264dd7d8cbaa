"""Two lists of names that open projects keep on GitHub, since neither S&P nor the KRX gives its own without a login."""

from datetime import timedelta
from zoneinfo import ZoneInfo

from tieout.sources.downloads import Download
from tieout.sources.policy import RefusedError, Service
from tieout.sources.web import Web

GITHUB = Service("GitHub", "TIEOUT_GITHUB_URL", "https://raw.githubusercontent.com", per_second=4, burst=12)

_SP500 = "/datasets/s-and-p-500-companies/main/data/constituents.csv"
_KRX = "/FinanceData/fdr_krx_data_cache/refs/heads/master/data/listing/krx/{day}.csv"
# There is a file for each trading day, and Korea's longest holidays last ten days.
_DAYS_BACK = 14


class NameLists:
    def __init__(self, web: Web) -> None:
        self._client, self._now = web.client(GITHUB), web.now

    def sp500(self) -> Download:
        return self._download("S&P 500 members (Frictionless Data)", _SP500)

    def krx(self) -> Download:
        today = self._now().astimezone(ZoneInfo("Asia/Seoul")).date()
        *recent, oldest = (day for back in range(_DAYS_BACK) if (day := today - timedelta(days=back)).weekday() < 5)
        title = "KRX listing (FinanceDataReader)"
        for day in recent:
            try:
                return self._download(title, _KRX.format(day=day))
            except RefusedError as error:
                if error.status != 404:
                    raise
        return self._download(title, _KRX.format(day=oldest))

    def _download(self, title: str, path: str) -> Download:
        return Download.of(title, GITHUB.url + path, self._client.get(path, read=bytes))
