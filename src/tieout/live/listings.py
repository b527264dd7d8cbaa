"""Lists of names, fetched when a question first needs one."""

import re
from dataclasses import replace
from datetime import timedelta
from typing import Literal

from tieout.live.keeper import Keeper, reported
from tieout.market.live import Refreshed
from tieout.sources.akshare_client import AKSHARE
from tieout.sources.china_tables import ChinaTables
from tieout.sources.name_lists import GITHUB, NameLists
from tieout.values.patterns import lazy

Listing = Literal["sp500", "KR", "CN", "funds"]

_KEEP = timedelta(days=7)
# Six digits that end in 000 are nearly always an amount.
_CODE = r"(?<![\d.,$])(?:600000|\d{3}(?!000)\d{3})(?![\d,.]?\d)"
_CALLED_FOR: dict[Listing, re.Pattern[str]] = {
    "KR": lazy(rf"[가-힣]|^[^\u3400-\u9fff]*{_CODE}"),
    "CN": lazy(rf"^[^가-힣]*([\u3400-\u9fff]|{_CODE})"),
    "funds": lazy(rf"^[^가-힣]*([\u3400-\u9fff]|{_CODE})"),
}


class Listings:
    def __init__(self, keeper: Keeper, lists: NameLists, china: ChinaTables) -> None:
        self._keeper = keeper
        self._sources = {
            "sp500": (GITHUB, lists.sp500),
            "KR": (GITHUB, lists.krx),
            "CN": (AKSHARE, china.stock_names),
            "funds": (AKSHARE, china.fund_names),
        }

    def provide(self, listing: Listing) -> None:
        """Raises SourceError."""
        service, download = self._sources[listing]

        def work() -> None:
            load = self._keeper.read(download(), "names")
            if listing == "sp500":
                members = [replace(each, lists=(listing,)) for each in load.instruments]
                load = replace(load, instruments=members, whole_list=listing)
            self._keeper.keep(load)

        self._keeper.fetch(service, f"listing {listing}", _KEEP, work)

    def provide_for(self, question: str) -> Refreshed:
        """Those that could hold a name in the question, going by its script or by a six-digit code."""
        outcome = Refreshed()
        for listing, pattern in _CALLED_FOR.items():
            if pattern.search(question):
                with reported(outcome, listing):
                    self.provide(listing)
        return outcome
