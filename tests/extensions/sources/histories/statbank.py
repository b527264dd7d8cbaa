from tieout.sources.downloads import Download
from tieout.sources.histories import HistorySource
from tieout.sources.policy import Service
from tieout.values.instruments import Instrument, SeriesInfo
from tieout.values.units import FRACTION

STATBANK = Service("Statbank", "TIEOUT_STATBANK_URL", "https://statbank.example")
VACANCIES = SeriesInfo("monthly", FRACTION, scale=0.01, lag_days=20)


def fetch(client, key, symbol):
    table = client.get(f"/tables/{symbol}", {"key": key}, read=bytes)
    return Download.of("Statbank", f"{STATBANK.url}/tables/{symbol}", table)


SOURCE = HistorySource(
    STATBANK,
    [
        Instrument("RURVAC", "Ruritanian vacancy rate", "series", series=VACANCIES),
        Instrument("ZENDA", "Zenda Mills", "stock", currency="EUR"),
    ],
    fetch,
    key_setting="STATBANK_API_KEY",
)
