"""`tieout portfolio`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tieout.cli.answers import show_answer
from tieout.cli.export import write_file
from tieout.cli.options import AsJson, AsOf, Offline, Overwrite, print_json
from tieout.cli.tables import print_table
from tieout.cli.terminal import printable
from tieout.values.errors import InputError

if TYPE_CHECKING:
    from tieout.importers.report import Listed
    from tieout.jobs.portfolio import Import, Portfolio

Account = Annotated[str | None, typer.Option(metavar="NAME", help="The account.")]
Currency = Annotated[str | None, typer.Option(metavar="CODE", help="By default, the instrument's or the account's.")]
Day = Annotated[str | None, typer.Option(metavar="DATE", help="By default, today.")]


def register(app: typer.Typer) -> None:
    group = typer.Typer(
        help="Show and edit your own holdings. `tieout import` reads a broker's files.", rich_markup_mode=None
    )
    group.callback(invoke_without_command=True)(_holdings)
    for command in (transactions, imports, undo, add, hold, targets, export, mappings, currency, allow_models):
        group.command()(command)
    app.add_typer(group, name="portfolio")


@contextmanager
def _portfolio() -> "Iterator[Portfolio]":
    from tieout.desk import Desk

    with Desk(offline=True, model=False) as desk:
        yield desk.portfolio


def _holdings(
    context: typer.Context,
    account: Account = None,
    as_of: AsOf = None,
    offline: Offline = False,
    as_json: AsJson = False,
) -> None:
    if context.invoked_subcommand is not None:  # options may stand before the subcommand too
        context.default_map = {context.invoked_subcommand: {"as_json": as_json, "account": account}}
        return
    from tieout.desk import Desk
    from tieout.jobs.overview import holdings_plan

    with Desk(offline=offline, model=False) as desk:
        answer = desk.run(holdings_plan(account), as_of=as_of)
    show_answer(answer, as_json=as_json, offline=offline)


def transactions(
    symbol: Annotated[str | None, typer.Argument(metavar="[SYMBOL]")] = None,
    account: Account = None,
    as_json: AsJson = False,
) -> None:
    """List the transactions, the oldest first."""
    from tieout.importers.brokers.listing import shown

    with _portfolio() as portfolio:
        rows = [shown(each) for each in portfolio.transactions(account=account, symbol=symbol)]
    if as_json:
        print_json({"transactions": [asdict(each) for each in rows]})
    elif rows:
        show_transactions(rows)
    else:
        typer.echo("There are no transactions. `tieout import FILE` reads a broker's file.")


def show_transactions(rows: "Sequence[Listed]") -> None:
    headings = ["Date", "Account", "Kind", "Symbol", "Quantity", "Price", "Fee", "Amount", "Cost", "Currency", "Import"]
    cells = []
    for each in rows:
        numbers = [
            one if one and one != "0" else "" for one in (each.quantity, each.price, each.fee, each.amount, each.cost)
        ]
        cells.append([each.day, each.account, each.kind, each.symbol, *numbers, each.currency, str(each.batch or "")])
    print_table(headings, cells)


def _json(entry: "Import") -> dict[str, Any]:
    days = {"first": str(entry.first), "last": str(entry.last)}
    return asdict(entry) | days | {"added_at": entry.added_at and entry.added_at.isoformat()}


def imports(as_json: AsJson = False) -> None:
    """List the imports and the typed entries."""
    with _portfolio() as portfolio:
        found = portfolio.imports()
    if as_json:
        print_json({"imports": list(map(_json, found))})
    elif found:
        rows = [[str(x.id), f"{x.rows:,}", str(x.first), str(x.last), ", ".join(x.accounts), x.title] for x in found]
        print_table(["ID", "Rows", "First", "Last", "Accounts", "Source"], rows)
        for each in found:
            for caveat in each.caveats:
                typer.echo(printable(f"Note on {each.id}: {caveat}"))
    else:
        typer.echo("Nothing has been imported or typed in.")


def undo(id: Annotated[int | None, typer.Argument(metavar="[ID]")] = None, as_json: AsJson = False) -> None:
    """Take back an import or a typed entry, by default the last."""
    with _portfolio() as portfolio:
        before, undone = len(portfolio.transactions()), portfolio.undo(id)
        after = len(portfolio.transactions())
    if as_json:
        print_json({"undone": _json(undone)})
    else:
        typer.echo(printable(f"Undid {undone.id} ({undone.title}). Rows in the portfolio: {after:,}, from {before:,}."))


def add(
    kind: Annotated[
        str,
        typer.Argument(
            help="buy, sell, dividend, interest, fee, tax, deposit, withdrawal, split, transfer_in or transfer_out."
        ),
    ],
    symbol: Annotated[str | None, typer.Argument(metavar="[SYMBOL]")] = None,
    quantity: Annotated[str | None, typer.Argument(metavar="[QUANTITY]", help="For a split, the shares added.")] = None,
    price: Annotated[str | None, typer.Argument(metavar="[PRICE]")] = None,
    amount: Annotated[str | None, typer.Option(metavar="MONEY", help="The cash that moved, with no sign.")] = None,
    fee: Annotated[str | None, typer.Option(metavar="MONEY")] = None,
    day: Day = None,
    account: Account = None,
    currency: Currency = None,
    note: Annotated[str | None, typer.Option()] = None,
    replacing: Annotated[int | None, typer.Option(metavar="ID", help="A typed transaction that this corrects.")] = None,
    as_json: AsJson = False,
) -> None:
    """Type in a transaction, as in `add buy AAPL 10 185.50` or `add deposit --amount 5000`."""
    with _portfolio() as portfolio:
        entry = portfolio.add(
            kind, symbol, quantity, price, amount=amount, fee=fee, day=day, account=account, currency=currency,
            note=note, replacing=replacing,
        )  # fmt: skip
        _show_entry(portfolio, entry, as_json)


def hold(
    symbol: Annotated[str, typer.Argument(help="A symbol or a name; or `cash`.")],
    quantity: Annotated[str, typer.Argument(help="0 removes it.")],
    cost: Annotated[str | None, typer.Option(metavar="MONEY", help="What all the shares cost.")] = None,
    bought: Annotated[str | None, typer.Option(metavar="DATE")] = None,
    day: Day = None,
    account: Account = None,
    currency: Currency = None,
    as_json: AsJson = False,
) -> None:
    """Set a holding, as in `hold AAPL 10 --cost 1855`."""
    with _portfolio() as portfolio:
        entry = portfolio.hold(symbol, quantity, cost=cost, bought=bought, account=account, currency=currency, day=day)
        _show_entry(portfolio, entry, as_json)


def _show_entry(portfolio: "Portfolio", entry: "Import", as_json: bool) -> None:
    from tieout.importers.brokers.listing import shown

    if as_json:
        print_json({"added": _json(entry)})
    elif rows := [shown(each) for each in portfolio.transactions() if each.batch == entry.id]:
        show_transactions(rows)
    else:
        typer.echo(f"It is entry {entry.id}. An import has the same transaction, so it counts once.")


def targets(
    weights: Annotated[list[str] | None, typer.Argument(metavar="[SYMBOL=PERCENT]...")] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Remove all the targets.")] = False,
    as_json: AsJson = False,
) -> None:
    """Set the target weights, as in `targets SPY=60 TLT=40`, and print them."""
    from tieout.values.transactions import plain

    pairs = [each.rpartition("=")[::2] for each in weights or ()]
    if (clear and pairs) or not all(name for name, _ in pairs) or len(dict(pairs)) < len(pairs):
        raise InputError("Give each target once, in percent, as in SPY=60 TLT=40; or --clear alone.")
    with _portfolio() as portfolio:
        if pairs or clear:
            portfolio.set_targets({name: f"{percent.rstrip('%')}%" for name, percent in pairs})
        found = portfolio.targets()
    if as_json:
        print_json({"targets": {symbol: plain(each) for symbol, each in found.items()}})
    else:
        typer.echo(
            "\n".join(f"{symbol} {plain(each * 100)}%" for symbol, each in found.items()) or "There are no targets."
        )


def export(
    output: Annotated[Path, typer.Argument(metavar="[FILE]", help="By default, standard output.")] = Path("-"),
    account: Account = None,
    overwrite: Overwrite = False,
) -> None:
    """Write the transactions as a CSV file, which imports again."""
    with _portfolio() as portfolio:
        content = portfolio.export(account=account)
    if str(output) == "-":
        typer.echo(content, nl=False)
    else:
        write_file(output, content, overwrite, "Name another file")


def mappings(
    forget: Annotated[str | None, typer.Option(metavar="ID", help="Forget this one.")] = None, as_json: AsJson = False
) -> None:
    """List the remembered column mappings."""
    with _portfolio() as portfolio:
        if forget:
            portfolio.forget_mapping(forget)
        found = portfolio.mappings()
    if as_json:
        print_json({"mappings": [asdict(each) for each in found]})
        return
    lines = [f"{x.id}  {', '.join(x.headings)}\n          {'; '.join(map('='.join, x.pairs)) or x.kind}" for x in found]
    typer.echo("\n".join(map(printable, "\n".join(lines).splitlines())) or "There are no mappings.")


def currency(code: Annotated[str | None, typer.Argument(metavar="[CODE|auto]")] = None) -> None:
    """Set the currency of the totals, and print it."""
    with _portfolio() as portfolio:
        if code:
            portfolio.set_currency(None if code == "auto" else code)
        typer.echo(portfolio.currency() or "auto")


def allow_models(no: Annotated[bool, typer.Option("--no", help="Take the permission back.")] = False) -> None:
    """Let a hosted model see your holdings."""
    with _portfolio() as portfolio:
        portfolio.allow_models(not no)
    typer.echo(f"A hosted model {'may not' if no else 'may now'} see your holdings.")
