"""Chinese open-end funds: one fund's NAVs and profile, and the returns of them all."""

from collections.abc import Collection
from datetime import timedelta

from tieout.live.keeper import Keeper
from tieout.live.listings import Listings
from tieout.market.fields import FIELDS, funds
from tieout.market.live import covers
from tieout.market.needs import Needs
from tieout.sources.akshare_client import AKSHARE
from tieout.sources.china_tables import ChinaTables

_KEEP_NAVS, _KEEP_RETURNS, _KEEP_PROFILES = timedelta(hours=1), timedelta(hours=6), timedelta(days=7)
_IN_THE_PROFILE = frozenset(
    {"fund_age", "charged_purchase_fee", "offering_fee", "custodian", "tracked_index", "fund_units", "share_class"}
    | {field.name for field in funds.FIELDS}
)
# A table fetched today may still be that of a day this far back, over a holiday.
_RECENT_DAYS = 10


class LiveFunds:
    """Its methods raise SourceError."""

    def __init__(self, keeper: Keeper, china: ChinaTables, listings: Listings) -> None:
        self._keeper, self._china, self._listings = keeper, china, listings

    def provide(self, symbol: str, fields: Collection[str], needs: Needs) -> None:
        keeper = self._keeper
        is_ranked = any(name.endswith("_rank") for name in fields)
        wants_navs = is_ranked or "nav_date" in fields or any(FIELDS[name].priced for name in fields)
        held = keeper.record.market().bars([symbol]).get(symbol)
        if wants_navs and not covers(held, needs.earliest, needs.as_of):
            self.update(symbol, _KEEP_NAVS, needs)
        if not _IN_THE_PROFILE.isdisjoint(fields):
            key = f"profile {symbol}"
            keeper.fetch(AKSHARE, key, _KEEP_PROFILES, lambda: keeper.take(self._china.profile(symbol), "profiles"))
        if is_ranked:
            self.provide_all(needs)

    def update(self, symbol: str, keep: timedelta = timedelta(0), needs: Needs | None = None) -> None:
        def work() -> None:
            self._keeper.take(self._china.nav(symbol), "nav")

        self._keeper.fetch(AKSHARE, f"nav {symbol}", keep, work, needs.as_of if needs else None)

    def provide_all(self, needs: Needs) -> bool:
        """False if the as-of date is too long ago for today's table to serve."""
        keeper = self._keeper
        if (keeper.now().date() - needs.as_of).days > _RECENT_DAYS:
            return False
        self._listings.provide("funds")
        keeper.fetch(AKSHARE, "fund returns", _KEEP_RETURNS, lambda: keeper.take(self._china.fund_returns(), "returns"))
        return True
