"""What a screen needs: its market's listing and board, and the members whose own data is worth fetching."""

import math
from datetime import date, datetime, time, timedelta
from functools import partial

from tieout.languages import about
from tieout.live.companies import VALUATIONS
from tieout.live.funds import LiveFunds
from tieout.live.keeper import Keeper, reported
from tieout.live.listings import Listings
from tieout.market.directory import Directory
from tieout.market.fields import FIELDS
from tieout.market.fields.reports import asked_period
from tieout.market.live import Refreshed, zone_of
from tieout.market.needs import Needs, Screen, Use
from tieout.market.screens import MARKETS, coverage, fits, is_served
from tieout.market.view import View
from tieout.sources.akshare_client import AKSHARE
from tieout.sources.china_prices import ChinaPrices
from tieout.sources.china_tables import ChinaTables, is_a_share
from tieout.sources.yahoo import YAHOO
from tieout.sources.yahoo_companies import YahooCompanies
from tieout.values.data import Board
from tieout.values.errors import NoDataError
from tieout.values.periods import ONE_DAY, add_months, bounds

MOST_HISTORIES, MOST_FILINGS = 40, 10
"""For one screen. Each is a whole download, and the services limit requests."""

_KEEP_BOARDS, _KEEP_REPORTS = timedelta(minutes=15), timedelta(days=1)
_EARLIEST_OPEN = time(9)
# By the month of the as-of date: the last quarter whose reports were all due by then, in months from January.
_REPORTED = (-3, -3, -3, -3, 3, 3, 3, 3, 6, 6, 9, 9)
_ONLY_TODAY = "A market's snapshot can be fetched only for today, so a screen for a past date covers what is held."
_FUNDS = "The table of fund returns covers Chinese open-end funds, without money-market funds or ETFs."


class LiveScreens:
    def __init__(
        self,
        keeper: Keeper,
        listings: Listings,
        funds: LiveFunds,
        yahoo: YahooCompanies,
        prices: ChinaPrices,
        china: ChinaTables,
    ) -> None:
        self._keeper, self._listings, self._funds = keeper, listings, funds
        self._yahoo, self._prices, self._china = yahoo, prices, china

    def provide(self, screen: Screen, needs: Needs, into: Refreshed) -> list[tuple[str, Use]]:
        """Fetches what serves all the members at once, and returns what is left to fetch one by one."""
        universe = screen.universe
        if universe.get("kind") == "fund" and universe.get("country", "CN") == "CN":
            with reported(into, "funds"):
                into.notes.append(_FUNDS if self._funds.provide_all(needs) else _ONLY_TODAY)
        if universe.get("kind", "stock") != "stock":
            return []
        default = "US" if "list" in universe else about(needs.language or "en").country
        markets = [market for market in universe.get("country", default).split(" or ") if market in MARKETS]
        return [need for market in markets for need in self._stocks(market, screen, needs, into)]

    def _stocks(self, market: str, screen: Screen, needs: Needs, into: Refreshed) -> list[tuple[str, Use]]:
        uses = list(screen.uses)
        with reported(into, f"listing {market}"):
            if market == "KR":
                self._listings.provide("KR")
            elif market == "US" and screen.universe.keys() & {"list", "sector", "industry"}:
                self._listings.provide("sp500")
            elif market == "CN" and (reports := [use for use in uses if FIELDS[use.field].timing == "fiscal"]):
                uses = [use for use in uses if use not in reports]
                self._listings.provide("CN")
                for period in {end for use in reports for end in _report_periods(use, needs.as_of)}:
                    self._keeper.fetch(
                        AKSHARE, f"reports {period}", _KEEP_REPORTS, partial(self._reports, period), needs.as_of
                    )
        if screen.uses and not uses:
            return []
        if not needs.backdated:
            with reported(into, f"board {market}"):
                self._board(market)
        view = View(Directory(self._keeper.record.market()), needs.as_of, backdated=needs.backdated)
        if not (uses := [use for use in uses if not is_served(view, market, use)]):
            return []
        most = (
            MOST_FILINGS
            if any(FIELDS[use.field].timing == "fiscal" or use.field in (*VALUATIONS, "forward_pe") for use in uses)
            else MOST_HISTORIES
        )
        return [(symbol, use) for symbol in _chosen(view, market, screen, most, into) for use in uses]

    def _reports(self, period: date) -> None:
        listed = set(filter(is_a_share, self._keeper.record.market().instruments()))
        self._keeper.take(self._china.earnings(period, listed), "readings")

    def _board(self, market: str) -> None:
        keeper = self._keeper
        held = keeper.record.market().board(market, date.max, date.max)
        if held and held.final and keeper.now() < _next_open(held):
            return
        service, load = (AKSHARE, self._prices.board) if market == "CN" else (YAHOO, partial(self._yahoo.board, market))
        keeper.fetch(service, f"board {market}", _KEEP_BOARDS, lambda: keeper.keep(load()))


def _next_open(board: Board) -> datetime:
    day = board.day + timedelta(days={4: 3, 5: 2}.get(board.day.weekday(), 1))
    return datetime.combine(day, _EARLIEST_OPEN, zone_of(board.symbols[0]))


def _chosen(view: View, market: str, screen: Screen, most: int, into: Refreshed) -> list[str]:
    """All the members of a small universe, or else its largest."""
    if "list" in screen.universe:
        members = [each.symbol for each in view.directory.everything if fits(each, screen.universe)]
        if len(members) <= most:
            return members
    # Today's largest are the past's winners, so they must not be the sample for a question about the past.
    if view.backdated or not (board := view.board(market)):
        into.notes += [_ONLY_TODAY] if view.backdated else []
        return []
    sizes = dict(zip(board.symbols, board.columns["market_value"].tolist(), strict=True))
    members = [each.symbol for each in coverage(view, screen).others if each.symbol in sizes]
    if len(members) > most:
        into.notes.append(
            f"The snapshot lacks that figure, so it was fetched only for the {most} largest by market value."
        )
    return sorted(members, key=lambda symbol: 0 if math.isnan(sizes[symbol]) else -sizes[symbol])[:most]


def _report_periods(use: Use, as_of: date) -> list[date]:
    """The ends of the periods whose tables give the figure."""
    try:
        asked = asked_period(use.period) if use.period else None
    except NoDataError:
        return []
    latest = add_months(date(as_of.year, 1, 1), _REPORTED[as_of.month - 1]) - ONE_DAY
    if asked is None and use.period and use.period.grain == "year":
        return [latest, date(latest.year - 1, 12, 31)]
    end, months = asked or (latest, 3 if use.period and use.period.grain == "quarter" else latest.month)
    before = bounds(add_months(end, -months), "quarter")[1]
    return [day for day in (end, before) if day.year == end.year and day < as_of]
