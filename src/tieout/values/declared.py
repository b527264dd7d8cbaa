"""Finds what the modules of a package declare, so that adding a module is all that it takes."""

import pkgutil
from importlib import import_module
from typing import Any


def declared(package: str, name: str) -> list[Any]:
    """What each module calls `name`, in the order of the modules' own names."""
    modules = pkgutil.iter_modules(import_module(package).__path__)
    return [getattr(import_module(f"{package}.{each.name}"), name) for each in modules]
