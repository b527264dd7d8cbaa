"""The public surface, as entries of tests/surface.txt. `python -m scripts.surface` records additions to it."""

import re
from collections.abc import Iterator
from enum import EnumType
from tempfile import TemporaryDirectory
from typing import Any

from scripts.surface import python_names, schemas
from scripts.surface.pin import REQUIRED, Entry, Surface
from scripts.write_commands import commands
from tieout import Desk
from tieout.market.fields import FIELDS
from tieout.plans.tools import TOOLS


def current() -> Surface:
    with TemporaryDirectory() as home, Desk(home, offline=True, model=False) as desk:
        entries = [*python_names.entries(), *_commands(), *_plan_tools(), *schemas.entries(desk)]
    surface: Surface = {}
    for name, facts in entries:
        surface.setdefault(name, set()).update(facts)
    return surface


def _commands() -> Iterator[Entry]:
    for name, command in commands():
        yield f"command {name}", []
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        for each in command.params:
            facts = [REQUIRED if each.required else f"default {getattr(each.default, 'value', each.default)!r}"]
            facts += ["several"] * (each.multiple or each.nargs == -1) + [f"or {each.envvar}"] * bool(each.envvar)
            facts += map(repr, _choices(each))
            if each in arguments:
                yield f"command {name} #{arguments.index(each) + 1}", facts
            else:
                for flag in (*each.opts, *each.secondary_opts):
                    yield f"command {name} {flag}", [*facts, "flag" if each.is_flag else "takes a value"]


def _choices(parameter: Any) -> list[str]:
    """Those of its type, or else those that --help lists."""
    if isinstance(kind := parameter.type_descriptor.annotation, EnumType):
        return [each.value for each in kind]
    listed = re.search(r"(?:^|: )((?:\w+, ){3,}\w+(?: or \w+)?)\.$", parameter.help or "")
    if "|" in (parameter.metavar or ""):
        return re.findall(r"[a-z]+", parameter.metavar)
    return re.split(", | or ", listed[1]) if listed else []


def _plan_tools() -> Iterator[Entry]:
    for name, tool in TOOLS.items():
        if name in FIELDS:  # One line, since every field's arguments are alike.
            yield f"field {name}", [f"default {FIELDS[name].stats[0]}", *FIELDS[name].stats, *tool.params]
            continue
        yield f"tool {name}", []
        for argument, param in tool.params.items():
            yield f"tool {name} {argument}", [*[REQUIRED] * param.required, *map(repr, param.choices)]
