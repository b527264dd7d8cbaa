"""The series and prices of the services that `sources/histories` declares."""

from datetime import date, timedelta

from tieout.live.keeper import Keeper
from tieout.sources.histories import history_sources
from tieout.sources.web import Web
from tieout.values.data import Load, Origin

_KEEP = timedelta(hours=1)


class LiveHistories:
    def __init__(self, keeper: Keeper, web: Web) -> None:
        self._keeper, self._web, self._sources = keeper, web, history_sources()
        self.served = {each.symbol: (source, each) for source in self._sources for each in source.instruments}

    def introduce(self) -> None:
        """Put their names and units in the record, where the planner finds them."""
        for source in self._sources:
            held = self._keeper.record.market().instruments([each.symbol for each in source.instruments])
            if new := [each for each in source.instruments if not (each.symbol in held and held[each.symbol].name)]:
                self._keeper.keep(Load(Origin(source.service.name, source.service.url), new))

    def provide(self, symbol: str, as_of: date | None, keep: timedelta = _KEEP) -> None:
        """Raises SourceError."""
        source, instrument = self.served[symbol]
        kind = "series" if instrument.kind == "series" else "prices"

        def work() -> None:
            self._keeper.take(source.history(self._web, symbol), kind, symbol)

        self._keeper.fetch(source.service, f"history {symbol}", keep, work, as_of)

    def update(self, symbol: str) -> None:
        self.provide(symbol, None, timedelta(0))
