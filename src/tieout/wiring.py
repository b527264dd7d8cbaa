"""The one place where settings become objects: what a `Desk` works with."""

import os
import re
import threading
import uuid
from collections.abc import Callable, Mapping
from datetime import date, datetime
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

from platformdirs import user_data_path

from tieout.graph.graph import Graph
from tieout.graph.linking import Linker
from tieout.graph.seeds import Seeds, read_seeds
from tieout.importers.sample import SAMPLE_LAST_DAY, load_sample
from tieout.llm.settings import configured_models
from tieout.market.directory import Directory
from tieout.market.names import CJK, NameIndex, same_name
from tieout.market.needs import Provider
from tieout.news import indexing
from tieout.news.gathering import Gatherer
from tieout.news.search import RecordSearch, Search
from tieout.news.tags import Tagger
from tieout.planner.learned import Learned, with_embedders
from tieout.planner.planner import Planner
from tieout.plans import dialects
from tieout.plans.executor import Executor
from tieout.plans.plan import Plan
from tieout.plans.tools import TOOLS
from tieout.stores.files import FolderFiles
from tieout.stores.graphs import open_graph
from tieout.stores.record import Record
from tieout.stores.servers import Servers
from tieout.stores.uploads import Uploads
from tieout.team.archive import Archive
from tieout.team.catalogued import Catalogued
from tieout.team.collector import DataCollector
from tieout.team.graphing import Grapher
from tieout.team.research import Researcher
from tieout.team.searcher import WebSearcher
from tieout.values.budget import Budget
from tieout.values.errors import InputError
from tieout.values.inputs import checked_day
from tieout.values.models import Model, Role
from tieout.values.protocols import FileStore, OwnRecord, PriceSource
from tieout.values.search import PassageIndex, TextEmbedder
from tieout.values.users import OWNER

if TYPE_CHECKING:
    from tieout.planner.catalog import Catalog, CatalogPlanner
    from tieout.plans.afac.dialect import AfacDialect
    from tieout.team.panel.voters import Voter

Day = date | str | None


class Wiring:
    """Its arguments are those of `Desk`; `apart` is a folder for a record of its own. Threads may share one."""

    def __init__(
        self,
        home: str | Path | None,
        offline: bool,
        sample: bool,
        prices: PriceSource | None,
        now: Callable[[], datetime] | None,
        model: bool | Model,
        budget: Budget | None,
        thorough: bool,
        catalog: str | Path | None,
        *,
        apart: Path | None = None,
        graph: bool = True,
    ) -> None:
        self.models = _models(model)
        self.budget = budget or (Budget.from_settings(os.environ) if self.models or thorough else Budget())
        self.thorough = thorough
        self.folder = folder = _data_folder(home)
        self.home = apart or (folder / "sample" if sample else folder)
        self.sample = sample
        self.now = now or _local_now
        # The sample never goes into the user's database, wherever that is.
        self.settings: Mapping[str, str] = {} if sample or apart else dict(os.environ)
        """Those that name stores."""
        self.shared = Record(self.settings.get("TIEOUT_DATABASE_URL") or self.home / "record.db", home=self.home)
        self.uploads = Uploads(self.shared.database, self.home)
        self.redis = None
        if url := self.settings.get("TIEOUT_REDIS_URL"):
            from tieout.stores.memory import RedisMemory

            self.redis = RedisMemory(url, self.shared.identity())
        self.user, self.own_folder = OWNER, self.home
        self.record: OwnRecord = self.shared
        self.servers = Servers(self.settings, self.shared)
        self.files: FileStore = self.servers.bucket or FolderFiles(self.home / "charts")
        self.web = None
        self.live = None
        self.gatherer = None
        if not (offline or sample):
            from tieout.live.data import LiveData
            from tieout.sources.searches import engines
            from tieout.sources.web import Web
            from tieout.sources.yahoo import YAHOO, YahooSource

            self.web = Web(self.home / "cache" / "web", dict(os.environ), now=self.now)
            # yfinance has one connection for the whole process, so a given YahooSource serves for everything.
            own = prices if isinstance(prices, YahooSource) else None
            self.yahoo = own or YahooSource(self.home / "cache" / "yahoo", url=self.web.address(YAHOO), now=self.now)
            self.live = LiveData(self.shared, self.web, self.yahoo, self.now, prices)
            self.gatherer = Gatherer(self.shared, engines(self.web), self.yahoo)
        self.panels: dict[Path, list[Voter]] = {}
        self._news: RecordSearch | None = None
        self._may_call_models, self.offline = model is not False, offline or sample
        self.uses_a_graph = graph
        self._linker: tuple[Directory, Seeds, Linker] | None = None
        self._learn_catalog = self._catalog_to_learn(catalog) if catalog else None
        self._assemble(self.live)
        if sample:
            load_sample(self.record, self.home)

    def _assemble(self, provider: Provider | None) -> None:
        """All that depends on whose record it is."""
        self._lock = threading.RLock()
        self._known: Directory | None = None
        self._names: tuple[str, NameIndex] | None = None
        self.memory = self.redis.of(self.user) if self.redis else None
        self.archive = Archive(self.record.runs, self.files, self.memory, is_the_sample=self.sample)
        self.grapher = Grapher(self._built_graph, self.planner)
        self.researcher = Researcher(self.planner, self.search, self.grapher, self.live.filings if self.live else None)
        self.executor = Executor(
            TOOLS, self.directory, provider, lambda: self.graph if self.uses_a_graph else None, self.record.settings.get
        )
        catalogued = Catalogued(self._learn_catalog, self.checked) if self._learn_catalog else None
        listings = self.live.fetch_listings if self.live else None
        web = WebSearcher(self.gatherer, self.researcher, lambda: self.now().date()) if self.gatherer else None
        self.collector = DataCollector(
            self.planner, self.executor, self.researcher, catalogued, listings, web, self.grapher
        )

    def directory(self) -> Directory:
        reader = self.record.market()
        with self._lock:
            if self._known is None or self._known.reader is not reader:
                self._known = Directory(reader)
            return self._known

    def name_index(self) -> NameIndex:
        with self._lock:
            directory = self.directory()
            if self._names is None or self._names[0] != directory.stamp:
                self._names = directory.stamp, NameIndex.cached(directory, self.own_folder / "cache" / "names.txt")
            return self._names[1]

    def planner(self) -> Planner:
        with self._lock:
            return Planner(self.name_index(), self.directory(), self._look_up if self.live else None, self._learned)

    @cached_property
    def _learned(self) -> Learned | None:
        from tieout.llm.local.embedders import configured_embedders

        embedders = configured_embedders(os.environ)
        return with_embedders(embedders, self.folder / "cache" / "catalogs") if embedders else None

    def news(self, *, mend: bool = False) -> RecordSearch:
        """Of the shared articles. With `mend`, an embedded index that cannot be opened is emptied."""
        with self._lock:
            if mend or not self._news:
                index = self.servers.index(str(indexing.FORMAT), self.home) or self._local_index(mend=mend)
                self._news = self._search_of(self.shared, index, self.embedder)
            return self._news

    def search(self) -> Search:
        """Of all the articles that this user may see."""
        return self.news()

    def _local_index(self, *, mend: bool = False) -> PassageIndex:
        from tieout.stores.passages import LocalIndex

        return (LocalIndex.mended if mend else LocalIndex)(self.own_folder / "search" / str(indexing.FORMAT))

    def _search_of(self, record: Record, index: PassageIndex, embedder: TextEmbedder | None) -> RecordSearch:
        return RecordSearch(
            index, record.market, lambda: Tagger(self.name_index()), lambda: self.directory().stamp, embedder
        )

    @cached_property
    def embedder(self) -> TextEmbedder | None:
        from tieout.llm.embedding import configured_embedder

        return configured_embedder(os.environ, self.folder / "embedders", may_call_models=self._may_call_models)

    @cached_property
    def graph(self) -> Graph:
        return Graph(open_graph(self.settings.get("TIEOUT_GRAPH_URL"), self.home / "graph"), self.linker, self.embedder)

    def _built_graph(self) -> Graph | None:
        return self.graph if self.uses_a_graph and self.graph.is_built else None

    def seeds(self) -> Seeds:
        return read_seeds(self.home / "graph.toml")

    def linker(self) -> Linker:
        with self._lock:
            directory, seeds = self.directory(), self.seeds()
            if self._linker is None or self._linker[:2] != (directory, seeds):
                self._linker = directory, seeds, Linker(self.name_index(), directory, seeds)
            return self._linker[2]

    def probes(self) -> dict[str, Callable[[], None]]:
        """A quick check, which raises TieoutError, for each of search, graph, series and files that is on a server."""

        def graph() -> None:
            self.graph.store.generation()

        has_one = self.uses_a_graph and self.settings.get("TIEOUT_GRAPH_URL")
        return self.servers.probes() | ({"graph": graph} if has_one else {})

    def close(self) -> None:
        self.servers.close()
        self.shared.close()
        if self.redis:
            self.redis.close()
        if "graph" in vars(self):
            self.graph.store.close()

    def checked(self, plan: Plan | str | dict[str, Any], as_of: Day) -> Plan:
        def from_afac(data: dict[str, Any]) -> Plan:
            return self.afac(as_of).read(data)

        if isinstance(plan, str):
            plan = dialects.read(plan, from_afac)
        elif not isinstance(plan, Plan):
            plan = dialects.from_data(plan, from_afac)
        self.executor.check(plan)
        return plan

    def afac(self, as_of: Day) -> "AfacDialect":
        from tieout.plans.afac.dialect import AfacDialect

        return AfacDialect(self.directory(), self.day(as_of))

    def day(self, as_of: Day) -> date:
        return checked_day(as_of) or (SAMPLE_LAST_DAY if self.sample else self.now().date())

    def _look_up(self, name: str) -> list[str]:
        """Yahoo's best match that really has this name or symbol."""
        # Yahoo knows no Korean or Chinese name, and no code without its suffix: the listings have those.
        found = self.live.search(name) if self.live and not re.search(rf"[{CJK}]|^\d{{6}}$", name) else []
        return [each.symbol for each in found if same_name(name, each)][:1]

    def voters(self, catalog: "Catalog | None") -> "list[Voter]":
        """Kept, since an adapter takes seconds to load."""
        if not self.thorough:
            return []
        from tieout import tuning

        folder = tuning.folder_of(self.folder, catalog)
        with self._lock:
            if folder not in self.panels:
                self.panels[folder] = tuning.panel(folder, self.models.get("collector"))
            return self.panels[folder]

    def catalog(self, folder: "str | Path | Catalog") -> "CatalogPlanner":
        from tieout.llm.local.embedders import configured_embedders
        from tieout.planner.catalog import Catalog, CatalogPlanner, read_catalog
        from tieout.team.panel.catalog import proposers

        own = folder if isinstance(folder, Catalog) else read_catalog(Path(folder).expanduser())
        return CatalogPlanner(
            own,
            self.folder / "cache" / "catalogs",
            proposers=proposers(self.voters(own), own, self.budget),
            embedders=configured_embedders(os.environ),
        )

    def _catalog_to_learn(self, folder: str | Path) -> "Callable[[], CatalogPlanner]":
        """The folder is read now, so that a bad one is refused at once, and learned only when a question needs it."""
        from tieout.planner.catalog import read_catalog

        own = read_catalog(Path(folder).expanduser())
        return cache(lambda: self.catalog(own))


def _data_folder(given: str | Path | None) -> Path:
    chosen = given or os.environ.get("TIEOUT_HOME") or user_data_path("tieout", appauthor=False)
    return Path(chosen).expanduser()


def _models(given: bool | Model) -> dict[Role, Model]:
    if isinstance(given, bool):
        return configured_models(os.environ) if given else {}
    if not hasattr(given, "stream"):
        raise InputError("`model` is True, False or a Model object. To name a model, set TIEOUT_MODEL.")
    return dict.fromkeys(get_args(Role), given)


def _local_now() -> datetime:
    return datetime.now().astimezone()


def new_id() -> str:
    return uuid.uuid4().hex[:12]
