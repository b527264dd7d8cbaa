"""The word lists in `data/words.toml`."""

import tomllib
from functools import cache
from importlib.resources import files


@cache
def listed(name: str) -> frozenset[str]:
    lists = tomllib.loads(files("tieout.graph").joinpath("data", "words.toml").read_text("utf-8"))
    return frozenset(lists[name].split())
