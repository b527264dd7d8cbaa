"""Checks what is configured, and says how to mend what fails."""

import os
import re
import uuid
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from tieout.desk import Desk, parts_of
from tieout.graph.seeds import read_seeds
from tieout.llm.endpoint import PROVIDERS
from tieout.llm.settings import DEFAULT_MODEL, MAIN, ROLES, configured_models
from tieout.sandbox import choose
from tieout.sources.histories import history_sources
from tieout.sources.web import Web
from tieout.stores.files import FolderFiles
from tieout.stores.graphs import open_graph
from tieout.values.charts import ChartSpec
from tieout.values.errors import GraphError, InputError, ModelError, NotSetUpError, SourceError, StoreError, TieoutError
from tieout.values.models import Ending, Model, Prompt, Role
from tieout.wiring import Wiring

# There is room for a model that must think first, and time for a local one to load.
_PROBE = Prompt("Reply with the one word OK.", "Are you there?", max_tokens=256, seconds=60)
_KNOWN_SETTING = re.compile(f"{MAIN}(_({'|'.join(ROLES).upper()}))?(_(URL|KEY|CONTEXT|PRICE))?")


@dataclass(frozen=True, slots=True)
class Check:
    name: str
    status: Literal["ok", "note", "failed"]
    """A note is about something that tieout works without."""
    detail: str


def checks() -> Iterator[Check]:
    """Each check as it finishes. Every distinct model gets one short call, and so does each declared source."""
    yield from _store()
    models = configured_models(os.environ)
    yield from _models(models)
    yield from _unused_settings(os.environ, models)
    yield from _sources()
    yield from _sandbox()
    yield _fonts()


def _store() -> Iterator[Check]:
    setting = "TIEOUT_DATABASE_URL" if os.environ.get("TIEOUT_DATABASE_URL") else None
    try:
        with Desk(offline=True) as desk:
            desk.sessions()
            servers = list(_servers(parts_of(desk)))
    except StoreError as error:
        yield Check("record", "failed", str(error) + (f" It is named by {setting}." if setting else ""))
        return
    except InputError as error:  # a store's URL that is malformed, or whose client is not installed
        yield Check("setting", "failed", str(error))
        return
    except ValueError:  # a port that is no number. The error would repeat it, and it may be a misplaced password
        if not setting:
            raise
        yield Check("record", "failed", f"{setting} must look like dialect://user:password@host:port/database.")
        return
    file = desk.home / "record.db"
    if setting or os.access(file, os.W_OK):
        yield Check("record", "ok", f"The database that {setting} names is open." if setting else str(file))
    else:
        yield Check("record", "failed", f"{file} cannot be written: check its permissions.")
    try:
        files = FolderFiles(desk.home / "charts")
        files.remove(files.put(f"{uuid.uuid4().hex}.probe", b""))
    except StoreError as error:
        yield Check("data folder", "failed", f"{error} TIEOUT_HOME chooses another.")
    else:
        yield Check("data folder", "ok", str(desk.home))
    yield _graph(desk.home)
    yield from servers


def _servers(parts: Wiring) -> Iterator[Check]:
    """Of the other stores that a setting puts on a server."""
    servers = parts.servers

    def memory() -> str:
        if not (parts.redis and parts.redis.ping()):
            raise StoreError("The server that TIEOUT_REDIS_URL names does not answer: check its address and password.")
        return "The server that TIEOUT_REDIS_URL names answers."

    def search() -> str:
        assert servers.cluster
        return f"{' '.join(servers.cluster.version())} holds {parts.news().index.mark().rows:,} passages."

    def series() -> str:
        parts.probes()["series"]()
        return f"InfluxDB answers. This desk's points have the tag desk={servers.desk}."

    def files() -> str:
        parts.files.remove(path := parts.files.put(f"{uuid.uuid4().hex}.probe", b"probe"))
        return f"Charts are kept in {path.rpartition('/')[0]}."

    for check, server in {
        memory: parts.redis,
        search: servers.cluster,
        series: servers.influx,
        files: servers.bucket,
    }.items():
        try:
            yield from [Check(check.__name__, "ok", check())] if server else []
        except TieoutError as error:
            yield Check(check.__name__, "failed", str(error))


def _graph(home: Path) -> Check:
    url = os.environ.get("TIEOUT_GRAPH_URL")
    where = "on the Neo4j server that TIEOUT_GRAPH_URL names" if url else f"in {home / 'graph'}"
    try:
        read_seeds(home / "graph.toml")
        with closing(open_graph(url, home / "graph")) as store:
            held = store.generation()
    except (GraphError, InputError) as error:
        return Check("graph", "failed", str(error))
    if held is None:
        return Check("graph", "note", f"There is none {where} yet. `tieout build` makes it.")
    return Check("graph", "ok", f"{held.facts:,} facts about {held.entities:,} things, {where}.")


def _models(models: Mapping[Role, Model]) -> Iterator[Check]:
    if not models:
        advice = f"To use one, set GEMINI_API_KEY, or set {MAIN} to provider:name, such as {DEFAULT_MODEL}."
        yield Check("model", "note", f"No model is in use, so only the planner reads questions. {advice}")
    for model in dict.fromkeys(models.values()):
        roles = [role for role in models if models[role] is model]
        name = "model" if len(roles) == len(ROLES) else f"model ({', '.join(roles)})"
        own = f"{MAIN}_{roles[0].upper()}"
        yield _model(model, name, f"{own if os.environ.get(own) else MAIN}_PRICE")


def _model(model: Model, name: str, price_setting: str) -> Check:
    try:
        *text, ending = model.stream(_PROBE)
    except ModelError as error:
        return Check(name, "failed", str(error))
    assert isinstance(ending, Ending)
    if ending.finish in ("blocked", "cut_off"):
        how = ending.finish.replace("_", " ")
        return Check(name, "failed", f"{model.name} was reached, but its reply was {how}: try again, or use another.")
    if not text:
        return Check(name, "failed", f"{model.name} was reached, but wrote nothing: use a model that thinks less.")
    # Priced by the thousand, since some models charge more for a very long prompt.
    prices = model.cost(1000, 0), model.cost(0, 1000)
    if prices[0] is None or prices[1] is None:
        price = f"Its price is not known, so its cost is not counted: set {price_setting}."
    elif any(prices):
        price = f"A million tokens cost ${prices[0] * 1000:.2f} in and ${prices[1] * 1000:.2f} out."
    else:
        price = "It is free."
    return Check(name, "ok", f"{model.name} answers. Prompts are fitted to {model.context_tokens:,} tokens. {price}")


def _unused_settings(environ: Mapping[str, str], models: Mapping[Role, Model]) -> Iterator[Check]:
    given = sorted(name for name, value in environ.items() if value.strip())
    used = {model.name.partition(":")[0] for model in models.values()}
    for name in given:
        if name.startswith(MAIN) and not _KNOWN_SETTING.fullmatch(name):
            endings = ", ".join(ROLES).upper()
            advice = f"{MAIN} may be followed by a role ({endings}), and then by URL, KEY, CONTEXT or PRICE."
            yield Check("setting", "note", f"{name} is not a setting. {advice}")
    for provider in PROVIDERS.values():
        keys = [name for name in provider.key_variables if name in given]
        if keys and provider.name not in used:
            advice = f"To use it, set {MAIN}={provider.name}:NAME."
            yield Check("key", "note", f"{keys[0]} is set, but no role uses it, so it was not tried. {advice}")
        elif len({environ[name] for name in keys}) > 1:
            yield Check("key", "note", f"{keys[1]} is ignored, because {keys[0]} is set too.")


def _sources() -> Iterator[Check]:
    for source in history_sources():
        name, symbol = source.service.name, source.instruments[0].symbol
        try:
            with TemporaryDirectory() as cache:
                source.history(Web(Path(cache), os.environ), symbol)
        except SourceError as error:
            yield Check("source", "note" if isinstance(error, NotSetUpError) else "failed", str(error))
        else:
            yield Check("source", "ok", f"{name} answers.")


def _sandbox() -> Iterator[Check]:
    tests = choose.self_tests()
    if chosen := next((test for test in tests if test.passed), None):
        yield Check("sandbox", "ok", f"{chosen.name} is in use. {chosen.detail}")
        return
    yield Check("sandbox", "note", "None passed its self-test, so a model's code is not run, and charts use specs.")
    for test in tests:
        yield Check("sandbox", "note", f"{test.name}: {test.detail}")


def _fonts() -> Check:
    from tieout.charts.fonts import legible

    words = {"Korean": "삼성전자", "Chinese": "贵州茅台"}
    blank = ChartSpec(kind="price", title="", unit="number", axis="", source="", as_of=date.min)
    drawn = {name: legible(blank.model_copy(update={"title": word}))[0].title for name, word in words.items()}
    lacking = [name for name in words if drawn[name] != words[name]]
    if not lacking:
        return Check("fonts", "ok", "Charts can show Korean and Chinese names.")
    advice = "Install Noto Sans CJK, and delete matplotlib's font cache."
    return Check("fonts", "note", f"No font draws {' or '.join(lacking)}, so charts show symbols instead. {advice}")
