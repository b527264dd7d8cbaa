"""`tieout import` and `tieout data`."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tieout.cli.options import AsJson, Sample, print_json
from tieout.cli.portfolio import show_transactions
from tieout.cli.tables import print_table
from tieout.cli.terminal import printable
from tieout.values.errors import InputError, SearchError

if TYPE_CHECKING:
    from tieout.importers.held import Holding
    from tieout.importers.report import ImportReport
    from tieout.values.data import Article


def register(app: typer.Typer) -> None:
    app.command("import")(import_command)
    app.command("data")(data_command)


def import_command(
    paths: Annotated[list[Path], typer.Argument(help="Files and folders.", show_default=False)],
    kind: Annotated[
        str | None,
        typer.Option(
            help="What the files hold, where their headings do not tell: names, prices, splits, dividends, "
            "earnings, series, facts, nav, profiles, returns, readings, articles, documents, fund_holdings, "
            "transactions or holdings."
        ),
    ] = None,
    symbol: Annotated[str | None, typer.Option(help="The symbol, where the file does not tell it.")] = None,
    currency: Annotated[str | None, typer.Option(help="The prices' currency: USD, or GBp for pence.")] = None,
    dates: Annotated[str | None, typer.Option(help="dmy or mdy, for dates such as 01/02/2024.")] = None,
    decimal: Annotated[str | None, typer.Option(help="point or comma, for numbers such as 1,234.")] = None,
    day: Annotated[
        str | None,
        typer.Option(help="For holdings or a Chinese table with no date: its day, or its report period's last."),
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Drop the held history of each symbol, and keep the file's.")
    ] = False,
    account: Annotated[str | None, typer.Option(metavar="NAME", help="The account that a broker's file is of.")] = None,
    mapping: Annotated[
        list[str] | None,
        typer.Option(
            "--map",
            metavar="A=B",
            help="For a broker's file: a column (date=Datum), an action (Kauf=buy) or a security (Bayer=BAYN.DE). "
            "Repeat it. It is remembered for files with the same headings.",
        ),
    ] = None,
    preview: Annotated[bool, typer.Option("--preview", help="Show what would be read, and write nothing.")] = False,
    as_json: AsJson = False,
) -> None:
    """Read your files into the record.

    They may hold prices, names, series, filings, funds, articles, or your transactions or holdings.
    """
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    from tieout.desk import Desk

    console = Console(stderr=True)
    columns = (BarColumn(), MofNCompleteColumn(), TextColumn("{task.description}", markup=False))
    with (
        Desk(offline=True, model=False) as desk,
        Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar,
    ):
        task = bar.add_task("Looking at the files", total=None)

        def show(done: int, total: int, path: Path) -> None:
            bar.update(task, completed=done, total=total, description=path.name)
            if not console.is_terminal and total > 1 and done % max(total // 10, 1) == 0:
                typer.echo(f"Reading file {done + 1} of {total}", err=True)

        report = desk.import_files(
            *paths, kind=kind, symbol=symbol, currency=currency, replace=replace, progress=show,
            dates=dates, decimal=decimal, day=day, account=account, mapping=mapping, preview=preview,
        )  # fmt: skip
        written = [] if preview else [each for each in report.files if not each.changes]
        if any(each.kind in ("articles", "documents") and each.status == "read" for each in written):
            # Now, so that the first question does not wait for it.
            desk.build(
                vectors=False,
                progress=lambda what, done, total: bar.update(task, completed=done, total=total, description=what),
            )
        elif any(each.status == "unchanged" for each in written):
            # An import that was killed may have stored its articles and not indexed them. If not now, a search will.
            with suppress(SearchError):
                desk.build(vectors=False)
    if as_json:
        print_json(report.to_json())
    elif preview:
        _show_new(report)
    for line in report.lines():
        if line.startswith("Refused"):
            typer.echo(line, err=True)
        elif not as_json:
            typer.echo(line)
    if report.refused:
        raise typer.Exit(2)


def _show_new(report: "ImportReport") -> None:
    for file in report.files:
        if (changes := file.changes) and changes.new:
            some = f", the first {len(changes.new_rows)}" if len(changes.new_rows) < changes.new else ""
            typer.echo(printable(f"New in {file.path}{some}:"))
            show_transactions(changes.new_rows)
            typer.echo()


def data_command(
    symbols: Annotated[list[str] | None, typer.Argument(help="Symbols to list or export.", show_default=False)] = None,
    search: Annotated[str | None, typer.Option(metavar="WORDS", help="Find articles with all these words.")] = None,
    limit: Annotated[int, typer.Option(min=1, max=100_000, help="The most articles to show.")] = 20,
    export: Annotated[Path | None, typer.Option(metavar="DIR", help="Write CSV files to this folder.")] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Let --export replace files.")] = False,
    sample: Sample = False,
    as_json: AsJson = False,
) -> None:
    """List, search or export what is held."""
    from tieout.desk import Desk

    if search is not None and (symbols or export):
        raise InputError('--search takes no symbols and no --export. Put quotes around several words: --search "a b".')
    with Desk(offline=True, sample=sample, model=False) as desk:
        if export:
            _show_files(desk.export(export, symbols or (), overwrite=overwrite), as_json)
        elif search is not None:
            _show_articles(desk.articles(search, limit), as_json)
        else:
            _show_held(desk.held(symbols or ()), by_symbol=bool(symbols), as_json=as_json)


def _show_files(paths: list[Path], as_json: bool) -> None:
    if as_json:
        print_json({"files": [str(path) for path in paths]})
    else:
        typer.echo("\n".join(f"Wrote {path}" for path in paths))


def _show_articles(articles: "list[Article]", as_json: bool) -> None:
    found = [
        {"date": str(one.day) if one.day else None, "title": one.title, "publisher": one.publisher, "url": one.url}
        for one in articles
    ]
    if as_json:
        print_json({"articles": found})
        return
    for one in found:
        typer.echo(printable(f"{one['date'] or 'undated':10}  {one['title']}"))
        typer.echo(printable(f"{'':10}  {one['publisher']}  {one['url']}"))
    if not found:
        typer.echo("No articles found.")


def _show_held(holdings: "list[Holding]", *, by_symbol: bool, as_json: bool) -> None:
    from tieout.importers.held import totals

    shown = holdings if by_symbol else totals(holdings)
    if as_json:
        print_json({"held": [one.to_json() for one in shown]})
    elif not shown:
        typer.echo("Nothing is held yet. `tieout import PATH` reads your files.")
    elif by_symbol:
        rows = [_cells(one.kind, one.symbol, one.rows, one.first, one.last, one.name) for one in shown]
        print_table(("Kind", "Symbol", "Rows", "First", "Last", "Name"), rows)
    else:
        sums = [_cells(one.kind, one.symbols, one.rows, one.first, one.last) for one in shown]
        print_table(("Kind", "Symbols", "Rows", "First", "Last"), sums)


def _cells(*values: object) -> list[str]:
    return [f"{each:,}" if each and isinstance(each, int) else str(each or "") for each in values]
