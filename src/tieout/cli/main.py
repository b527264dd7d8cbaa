"""The `tieout` command."""

import atexit
import errno
import gc
import os
import sys
from copy import copy
from typing import Annotated

import typer

from tieout.cli import (
    ask,
    backup,
    data,
    doctor,
    evals,
    export,
    graph,
    ingest,
    learning,
    mcp,
    plans,
    portfolio,
    report,
    search,
    serve,
    sessions,
    watches,
    worker,
)
from tieout.cli.terminal import prepare_streams, printable
from tieout.values.errors import InputError, TieoutError

app = typer.Typer(
    help="Investment answers in which every figure ties out to its formula, inputs and source.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for commands in (
    ask,
    report,
    serve,
    worker,
    mcp,
    search,
    graph,
    data,
    portfolio,
    ingest,
    watches,
    plans,
    export,
    learning,
    evals,
    sessions,
    backup,
    doctor,
):
    commands.register(app)


def _version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"tieout {version('tieout')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


def _for_command(named: list[str]) -> typer.Typer:
    """The app with that command alone, since Typer works out the options of all that it has."""
    if not (own := [each for each in app.registered_commands if [each.name] == named]):
        return app
    narrow = copy(app)
    narrow.registered_commands, narrow.registered_groups = own, []
    return narrow


def main() -> None:
    # Starting up makes many long-lived objects and little garbage, and nothing needs collecting on the way out.
    gc.set_threshold(1_000_000 if sys.argv[1:2] == ["ask"] else 100_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # looking for them opens every installed package
    prepare_streams()
    try:
        _for_command(sys.argv[1:2])(prog_name="tieout")
    except TieoutError as error:
        typer.echo(printable(str(error)), err=True)
        sys.exit(2 if isinstance(error, InputError) else 1)
    except BrokenPipeError:  # `tieout ... | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        where = f" of {error.filename}" if error.filename else ""
        typer.echo(printable(f"The disk{where} is full: free some space, and run the command again."), err=True)
        sys.exit(1)
