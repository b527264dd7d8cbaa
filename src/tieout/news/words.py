"""The word lists in `data/words.toml`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def _lists() -> dict[str, Any]:
    return tomllib.loads(files("tieout.news").joinpath("data", "words.toml").read_text("utf-8"))


@cache
def listed(name: str) -> frozenset[str]:
    """A list of single words."""
    return frozenset(_lists()[name].split())


@cache
def phrases(name: str) -> tuple[str, ...]:
    """A list whose entries are separated by commas."""
    return tuple(filter(None, (each.strip() for each in _lists()[name].split(","))))
