"""Rows as a plain table."""

from collections.abc import Sequence

import typer

from tieout.cli.terminal import printable

_NUMBERS = ("Quantity", "Price", "Fee", "Amount", "Cost", "Rows", "Symbols")


def print_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Less its empty columns. Rich would cut numbers short to fit, and take minutes over a long list."""
    from rich.cells import cell_len

    lines = [[printable(cell) for cell in row] for row in (headings, *rows)]
    widths = {
        at: max(cell_len(row[at]) for row in lines) for at in range(len(headings)) if any(row[at] for row in rows)
    }

    def padded(cell: str, at: int) -> str:
        gap = " " * (widths[at] - cell_len(cell))
        return gap + cell if headings[at] in _NUMBERS else cell + gap

    typer.echo("\n".join("  ".join(padded(row[at], at) for at in widths).rstrip() for row in lines))
