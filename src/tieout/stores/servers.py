"""The search's, the series' and the files' servers, for those that the settings name. None is called until needed."""

from collections.abc import Callable, Mapping
from functools import cached_property, partial
from pathlib import Path

from tieout.stores.buckets import open_bucket
from tieout.stores.locks import desk_name, turn
from tieout.stores.record import Record
from tieout.stores.search.cluster import Cluster
from tieout.stores.series.influx import Influx
from tieout.stores.series.mirror import Mirror
from tieout.values.search import PassageIndex


class Servers:
    """With a series' server, `record` reads and writes through it from now on."""

    def __init__(self, settings: Mapping[str, str], record: Record) -> None:
        self._record = record
        self.cluster = Cluster(url) if (url := settings.get("TIEOUT_SEARCH_URL")) else None
        self.influx = Influx(url, self.desk) if (url := settings.get("TIEOUT_SERIES_URL")) else None
        self.bucket = open_bucket(url) if (url := settings.get("TIEOUT_FILES_URL")) else None
        if self.influx:
            record.mirror = Mirror(self.influx, record.database)

    @cached_property
    def desk(self) -> str:
        return desk_name(self._record.database, self._record.identity())

    def index(self, format: str, locks: Path) -> PassageIndex | None:
        if not self.cluster:
            return None
        from tieout.stores.search.index import ServerIndex

        return ServerIndex(self.cluster, f"tieout-{self.desk}-{format}", partial(turn, self._record.database, locks))

    def probes(self) -> dict[str, Callable[[], None]]:
        servers = {"search": self.cluster, "series": self.influx, "files": self.bucket}
        return {name: each.ping for name, each in servers.items() if each}

    def close(self) -> None:
        for each in (self.cluster and self.cluster.http, self.influx and self.influx.http, self.bucket):
            if each:
                each.close()
