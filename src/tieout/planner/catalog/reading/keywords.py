"""The keyword lists in `data/zh.toml`."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from tieout.planner.stages.neighbours import Correction


@dataclass(frozen=True, slots=True)
class Keywords:
    constants: frozenset[int]
    now: str
    conjunctions: re.Pattern[str]
    after_field: list[re.Pattern[str]]
    not_fields: re.Pattern[str]
    suffixes: dict[str, re.Pattern[str]]
    meanwhile: re.Pattern[str]
    lengths: re.Pattern[str]
    takers: dict[str, re.Pattern[str]]
    at_most: re.Pattern[str]
    counts: dict[str, int]
    pieces: re.Pattern[str]
    priced: re.Pattern[str]
    again: re.Pattern[str]
    infix: dict[str, re.Pattern[str]]
    postfix: dict[str, re.Pattern[str]]
    between: dict[str, re.Pattern[str]]
    after: dict[str, re.Pattern[str]]
    syntax: dict[str, re.Pattern[str]]
    measures: dict[str, re.Pattern[str]]
    hints: dict[str, re.Pattern[str]]
    cues: dict[str, re.Pattern[str]]
    either: re.Pattern[str]
    losing: re.Pattern[str]
    days: dict[str, int]
    falls: re.Pattern[str]
    operators: dict[str, re.Pattern[str]]
    asks: re.Pattern[str]
    generic: re.Pattern[str]
    connectors: re.Pattern[str]
    corrections: list[Correction]
    short: dict[str, str]
    houses: dict[str, list[str]]
    periods: dict[str, re.Pattern[str]]
    related: dict[str, list[str]]
    texts: list[tuple[str, re.Pattern[str]]]
    fields: dict[str, str]


@cache
def keywords() -> Keywords:
    source = files("tieout.planner.catalog").joinpath("data/zh.toml").read_text(encoding="utf-8")
    data = tomllib.loads(source)

    def table(name: str) -> dict[str, re.Pattern[str]]:
        return {key: re.compile(pattern) for key, pattern in data[name].items()}

    return Keywords(
        constants=frozenset(data["constants"]),
        now=data["now"],
        conjunctions=re.compile(data["conjunctions"]),
        after_field=list(map(re.compile, data["after_field"])),
        not_fields=re.compile(data["not_fields"]),
        suffixes=table("suffixes"),
        meanwhile=re.compile(data["meanwhile"]),
        lengths=re.compile(data["lengths"]),
        takers=table("takers"),
        at_most=re.compile(data["at_most"]),
        counts=data["counts"],
        pieces=re.compile(data["pieces"]),
        priced=re.compile(data["priced"]),
        again=re.compile(data["again"]),
        infix=table("infix"),
        postfix=table("postfix"),
        between=table("between"),
        after=table("after"),
        syntax=table("syntax"),
        measures=table("measures"),
        hints=table("hints"),
        cues=table("cues"),
        either=re.compile(data["either"]),
        losing=re.compile(data["losing"]),
        days=data["days"],
        falls=re.compile(data["falls"]),
        operators=table("operators"),
        asks=re.compile(data["asks"]),
        generic=re.compile("|".join(data["generic"])),
        connectors=re.compile(data["connectors"]),
        corrections=Correction.listed(data["corrections"]),
        short=data["short"],
        houses=data["houses"],
        periods=table("periods"),
        related=data["related"],
        texts=[(kind, re.compile(pattern)) for kind, patterns in data["texts"].items() for pattern in patterns],
        fields=data["fields"],
    )
