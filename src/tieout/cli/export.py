"""`tieout export`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tieout.cli.options import Overwrite, Sample
from tieout.cli.terminal import printable
from tieout.values.errors import InputError


class Format(StrEnum):
    md = "md"
    html = "html"
    xlsx = "xlsx"


_SUFFIXES = {f".{each}": each for each in Format} | {".markdown": Format.md, ".htm": Format.html}


def register(app: typer.Typer) -> None:
    app.command()(export)


def export(
    run_id: Annotated[str, typer.Argument(metavar="RUN_ID")],
    format: Annotated[Format | None, typer.Option(help="By default, as the file's suffix says, or else md.")] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="By default tieout-RUN_ID.FORMAT; - is standard output."),
    ] = None,
    overwrite: Overwrite = False,
    sample: Sample = False,
) -> None:
    """Save an answer as Markdown, as a page that prints well, or as a workbook of live formulas."""
    from tieout.desk import Desk

    is_piped = str(output) == "-"
    chosen = format_of(format, None if is_piped else output, ", or add --format")
    with Desk(offline=True, sample=sample, model=False) as desk:
        content = desk.export_answer(run_id, chosen.value)
    if is_piped:
        typer.echo(content, nl=False)
        return
    write_file(output or Path(f"tieout-{run_id}.{chosen}"), content, overwrite, "Name another file with -o")


def write_file(path: Path, content: bytes, overwrite: bool, advice: str, *, is_aside: bool = False) -> None:
    try:
        with path.open("wb" if overwrite else "xb") as file:
            file.write(content)
    except FileExistsError:
        raise InputError(f"{path} exists. {advice}, or add --overwrite.") from None
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from None
    typer.echo(printable(f"Wrote {path}."), err=is_aside)


def format_of(given: Format | None, path: Path | None, advice: str) -> Format:
    if path is None:
        return given or Format.md
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file, such as {path / f'answer.{given or Format.md}'}.")
    named = _SUFFIXES.get(path.suffix.lower())
    if given and named not in (None, given):
        raise InputError(f"--format {given} does not go with a file that ends in {path.suffix}.")
    if chosen := given or named:
        return chosen
    raise InputError(f"The name {path} does not tell the format. End it in .md, .html or .xlsx{advice}.")
