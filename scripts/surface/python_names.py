"""The names in `tieout.__all__`, and the classes that their methods hand out."""

import ast
import dataclasses
import inspect
import sys
from collections.abc import Iterator
from functools import cache, cached_property
from typing import Any, get_args, get_type_hints

import tieout
from scripts.surface.pin import REQUIRED, Entry
from tieout.importers.run import import_paths
from tieout.values.protocols import PriceSource

# What these hold and give is tieout's own, and so is the rest of a catalog's planner.
_LAST = {"Decision", "PriceSource"}
_ONLY = {"CatalogPlanner": {"plan"}}
# Desk.import_files passes its options on, and these are for tieout's own callers.
_NOT_OPTIONS = {"paths", "uploaded", "preview_own", "settings", "today"}


def entries() -> Iterator[Entry]:
    public = [getattr(tieout, name) for name in tieout.__all__]
    kinds = [*public, PriceSource]
    for kind in kinds:  # It grows.
        name = f"python {kind.__name__}"
        bases = [f"is a {each.__name__}" for each in kind.__mro__[1:] if each in public]
        yield name, [*bases, *["in __all__"] * (kind in public)]
        if kind is tieout.Desk or (kind in public and dataclasses.is_dataclass(kind)):
            yield from _parameters(name, kind.__init__)
        hints = _attributes(kind)
        yield from ((f"{name} .{each}", []) for each in hints)
        for member, function in _functions(kind):
            is_called = function is getattr(kind, member)
            # A user writes a PriceSource, so one more method would be one more thing asked of them.
            yield f"{name} .{member}{'()' * is_called}", [REQUIRED] * (kind is PriceSource)
            yield from _parameters(f"{name} .{member}()", function)
            hints[member] = get_type_hints(function, _namespace(function.__module__)).get("return")
        for found in _classes(*hints.values()):
            if found not in kinds and kind.__name__ not in _LAST:
                kinds.append(found)
    options = _parameters("python Desk .import_files()", import_paths)
    yield from (each for each in options if each[0].split()[-1] not in _NOT_OPTIONS)


def _is_ours(kind: Any) -> bool:
    return inspect.isclass(kind) and kind.__module__.startswith("tieout.")


def _classes(*annotations: Any) -> Iterator[type]:
    for each in annotations:
        yield from [each] if _is_ours(each) else _classes(*get_args(each))


def _attributes(kind: type) -> dict[str, Any]:
    hints: dict[str, Any] = {}
    for each in filter(_is_ours, reversed(kind.__mro__)):
        for name, hint in inspect.get_annotations(each, globals=_namespace(each.__module__), eval_str=True).items():
            if name[0] != "_" and name != "model_config":
                hints[name] = hint
    return hints


def _functions(kind: type) -> Iterator[tuple[str, Any]]:
    """Its own public methods and properties."""
    members = {name: each for base in filter(_is_ours, reversed(kind.__mro__)) for name, each in vars(base).items()}
    for name, each in members.items():
        function = each.func if isinstance(each, cached_property) else getattr(each, "fget", each)
        if name[0] != "_" and inspect.isfunction(function) and name in _ONLY.get(kind.__name__, {name}):
            yield name, function


def _parameters(name: str, function: Any) -> Iterator[Entry]:
    for position, each in enumerate(list(inspect.signature(function).parameters.values())[1:], 1):
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            yield f"{name} {'*' if each.kind is each.VAR_POSITIONAL else '**'}", []
            continue
        facts = [REQUIRED if each.default is each.empty else f"default {each.default!r}"]
        yield f"{name} {each.name}", [*facts, *[f"position {position}"] * (each.kind is not each.KEYWORD_ONLY)]


@cache
def _namespace(name: str) -> dict[str, Any]:
    """A module's names, with those that it imports only for the type checker."""
    names = dict(vars(sys.modules[name]))
    for node in ast.parse(inspect.getsource(sys.modules[name])).body:
        if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
            exec(compile(ast.Module(node.body, []), name, "exec"), names)
    return names
