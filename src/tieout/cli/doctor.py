"""`tieout doctor`."""

from dataclasses import asdict

import typer

from tieout.cli.options import AsJson, print_json
from tieout.cli.terminal import printable


def register(app: typer.Typer) -> None:
    app.command()(doctor)


def doctor(as_json: AsJson = False) -> None:
    """Check the store, each model and the sandbox, and say how to mend what fails."""
    from tieout.doctor import checks

    done = []
    for check in checks():
        done.append(check)
        if not as_json:
            typer.echo(f"{check.status:<7} {check.name}: {printable(check.detail)}")
    is_well = all(check.status != "failed" for check in done)
    if as_json:
        print_json({"ok": is_well, "checks": [asdict(check) for check in done]})
    if not is_well:
        raise typer.Exit(1)
