"""Write docs/commands.md from the declarations of the commands."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer

from tieout.cli.main import app

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
INTRO = """\
# Commands

<!-- Written by scripts/write_commands.py. Change the declarations, and run it again. -->

[Operations](operations.md#exit-codes) has the exit codes. These options mean the same wherever they are taken:
"""


def commands(command: Any = None, name: str = "tieout") -> Iterator[tuple[str, Any]]:
    """Each command under its whole name, a group before its members."""
    command = command or typer.main.get_command(app)
    yield name, command
    context = typer.Context(command)
    for member in command.list_commands(context) if hasattr(command, "list_commands") else ():
        yield from commands(command.get_command(context, member), f"{name} {member}")


def _written(parameter: Any) -> str:
    if parameter.param_type_name == "argument":
        word = (parameter.metavar or parameter.name.upper()).strip("[].") + "..." * (parameter.nargs == -1)
        return word if parameter.required else f"[{word}]"
    flags = ", ".join([*parameter.opts, *parameter.secondary_opts])
    return flags if parameter.is_flag else f"{flags} {parameter.metavar or parameter.name.upper()}"


def _line(parameter: Any) -> str:
    meaning = parameter.help or ""
    if parameter.required and parameter.param_type_name == "option":
        meaning += " Required."
    elif parameter.default and "default" not in meaning and not getattr(parameter, "is_flag", False):
        meaning += f" By default, `{getattr(parameter.default, 'value', parameter.default)}`."
    if parameter.envvar:
        meaning += f" Or set `{parameter.envvar}`."
    return f"- `{_written(parameter)}`: {meaning.strip()}"


def _section(name: str, command: Any, shared: list[str]) -> list[str]:
    usage, own = [name], []
    for each in command.params:
        is_described = each.help and _line(each) not in shared
        if each.param_type_name == "argument":
            usage.append(_written(each))
        elif not is_described:
            usage.append(f"[{_written(each)}]")
        if is_described:
            own.append(_line(each))
    about = " ".join(command.help.split())
    return [f"## {name}", f"`{' '.join(usage)}`: {about}" if usage[1:] else about, *own, ""]


def page() -> str:
    listed = list(commands())
    options = [_line(each) for _, command in listed for each in command.params if each.param_type_name == "option"]
    shared = [line for line in dict.fromkeys(options) if options.count(line) > 3]
    return "\n".join([INTRO, *shared, "", *(line for each in listed for line in _section(*each, shared))])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
