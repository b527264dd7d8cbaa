"""A figure's explanation as a tree: its formula, its inputs and their rows."""

from rich.text import Text
from rich.tree import Tree

from tieout.cli.terminal import printable
from tieout.values.answers import Explanation, RowsRead

_EDGE_ROWS = 4


def explanation_tree(node: Explanation, *, every_row: bool) -> Tree:
    label = Text()
    label.append(printable(f"{node.id}  {node.label}: {node.text}"), "bold")
    for line in (node.formula, *node.notes):
        if line and line != node.text:
            label.append(f"\n{printable(line)}")
    tree = Tree(label)
    tree.children += [explanation_tree(each, every_row=every_row) for each in node.inputs]
    for read in node.read:
        tree.add(Text(_origin(read), "dim")).add(Text(_rows(read, every_row)))
    return tree


def _origin(read: RowsRead) -> str:
    count = "1 row" if len(read.rows) == 1 else f"{len(read.rows):,} rows"
    text = f"{count} from {printable(read.source.title)}"
    if read.sha256:
        text += f", SHA-256 {read.sha256[:12]}"
    if read.source.url:
        text += f"\n{printable(read.source.url)}"
    return text


def _rows(read: RowsRead, every_row: bool) -> str:
    rows = [[_cell(cell) for cell in row] for row in read.rows]
    # Copied rows name their own cells, and need no headings.
    headings = [read.columns] if read.columns[0] == "date" else []
    widths = [max(map(len, column)) for column in zip(*headings, *rows, strict=False)]

    def aligned(row: list[str]) -> str:
        return "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=False)).rstrip()

    lines = [aligned(row) for row in rows]
    hidden = len(lines) - 2 * _EDGE_ROWS
    if hidden > 1 and not every_row:
        lines[_EDGE_ROWS:-_EDGE_ROWS] = [f"… {hidden:,} more; --all prints them"]
    return "\n".join([*map(aligned, headings), *lines])


def _cell(cell: str | float | None) -> str:
    if isinstance(cell, float):
        return f"{cell:.0f}" if cell.is_integer() else f"{cell:.10g}"
    return printable(cell or "")
