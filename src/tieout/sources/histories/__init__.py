"""Services that give the whole history of a few named series or prices. Each module here declares one as `SOURCE`.

Questions then know its instruments by name and fetch them, `ingest` keeps them up to date, and `doctor` tries it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tieout.sources.downloads import Download
from tieout.sources.policy import Service
from tieout.sources.web import Client, Web
from tieout.values.declared import declared
from tieout.values.errors import NotSetUpError
from tieout.values.instruments import Instrument


@dataclass(frozen=True, slots=True)
class HistorySource:
    service: Service
    instruments: Sequence[Instrument]
    """No other service is asked for these."""
    fetch: Callable[[Client, str, str], Download]
    """Given the key and a symbol, its history as a table that `tieout import` could read. Raises SourceError."""
    key_setting: str = ""
    """The variable that holds its key, if it needs one."""

    def history(self, web: Web, symbol: str) -> Download:
        key = web.settings.get(self.key_setting, "").strip()
        if self.key_setting and not key:
            raise NotSetUpError(f"Set {self.key_setting} to fetch from {self.service.name}.")
        return self.fetch(web.client(self.service, secrets=[key]), key, symbol)


def history_sources() -> list[HistorySource]:
    return declared(__name__, "SOURCE")
