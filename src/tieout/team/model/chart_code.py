"""The data that a model's chart code is given, and a check that the code draws nothing else."""

import ast
import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from tieout.market.directory import title
from tieout.team.guard import figures_in
from tieout.team.labels import Labels, members, sentence_case
from tieout.values.charts import Bar, Line
from tieout.values.figures import Column, Figure, Series
from tieout.values.units import NUMERIC, Unit

MOST_CHARACTERS = 12_000
# A list of numbers given to one of these says how to draw, and not what.
_STYLE = re.compile(r"ticks|quantile|percentile|axes|dashes|reindex|range|cut$")
_DRAWS = re.compile(r"plot|barh?|scatter|pie|step|stem|fill_between|ax[hv](?:line|span)|[hv]lines")
_LEVELS = (0, 1, 100)
_LARGEST_SETTING = 20
_FORMAT = re.compile(r"\{[^{}]*\}|%[-+#0-9.]*[a-zA-Z]|^#[0-9a-fA-F]+$|^(C?\d|0?\.\d+|\d+[A-Z]{1,2})$")


@dataclass(slots=True)
class Table:
    """A copy of one value of the plan."""

    description: str
    csv: str
    lines: list[Line] = field(default_factory=list)
    bars: list[Bar] = field(default_factory=list)


def tables(labels: Labels) -> dict[str, Table]:
    """By id, every value that can be drawn."""
    found, directory = {}, labels.outcome.view.directory
    for id, value in labels.outcome.values.items():
        if isinstance(value, Series):
            name, days, values = title(directory[value.subject]), value.days.tolist(), value.values.tolist()
            about = f"{labels.full(id, value)}. Columns date, value ({_unit(value.unit)}); {len(days):,} rows"
            line = Line(label=name, symbol=value.subject, days=days, values=values)
            found[id] = Table(about, _csv(("date", "value"), zip(days, values, strict=True)), lines=[line])
        elif cells := _cells(labels, id):
            bars = [Bar(label=label, symbol=cell.subject or id, value=cell.number) for label, cell in cells]
            rows = [(bar.symbol, bar.label, bar.value) for bar in bars]
            name = labels.full(id, value if isinstance(value, Figure) else None)
            about = f"{name}. Columns symbol, name, value ({_unit(cells[0][1].unit)}); {len(rows):,} rows"
            found[id] = Table(about, _csv(("symbol", "name", "value"), rows), bars=bars)
    return found


def _cells(labels: Labels, id: str) -> list[tuple[str, Figure]]:
    value, directory = labels.outcome.values[id], labels.outcome.view.directory
    cells: list[tuple[str, Figure]] = []
    if isinstance(value, Column):
        cells = [(directory[symbol].name, cell) for symbol, cell in value.cells.items()]
    elif members(value) is not None:
        for _, column in labels.columns(id)[:1]:
            cells = [(directory[each].name, column.cells[each]) for each in labels.shown(id) if each in column.cells]
    elif isinstance(value, Figure):
        cells = [(sentence_case(labels.full(id, value)), value)]
    return [(label, cell) for label, cell in cells if cell.unit.kind in NUMERIC]


def _unit(unit: Unit) -> str:
    return "a fraction: 0.05 is 5%" if unit.kind == "fraction" else str(unit)


def _csv(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([headings, *rows])
    return text.getvalue()


def complaint(code: str, names: Sequence[str]) -> str | None:
    """Why the code may not run. It catches figures typed as data or as labels, and not every wrong sum."""
    if len(code) > MOST_CHARACTERS:
        return f"The code is longer than {MOST_CHARACTERS:,} characters."
    try:
        tree = ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return f"The code is not valid Python: {getattr(error, 'msg', 'it cannot be read')}."
    if not any(isinstance(node, ast.Name) and node.id == "data" for node in ast.walk(tree)):
        return "The code does not use `data`."
    styling = {id(each) for node in ast.walk(tree) for part in _styling(node) for each in ast.walk(part)}
    numbers = _named_numbers(tree)
    for node in ast.walk(tree):
        if isinstance(node, ast.expr) and id(node) not in styling and _is_typed(node, names, numbers):
            return f"Line {node.lineno} types a figure. Every number drawn or printed must be computed from `data`."
    return None


def _styling(node: ast.AST) -> list[ast.expr]:
    if isinstance(node, ast.FormattedValue) and node.format_spec:
        return [node.format_spec]
    if not isinstance(node, ast.Call):
        return []
    if _STYLE.search(getattr(node.func, "attr", getattr(node.func, "id", ""))):
        return node.args
    return [
        each.value for each in node.keywords if re.search(r"color|bins|rect|ratios|bbox|style|ticks", each.arg or "")
    ]


def _number(node: ast.expr, numbers: Mapping[str, float]) -> float | None:
    """The size of a literal, or of a name that stands for one."""
    match node.operand if isinstance(node, ast.UnaryOp) else node:
        case ast.Constant(value=int(size) | float(size)):
            return size
        case ast.Name(id=name):
            return numbers.get(name)
    return None


def _named_numbers(tree: ast.AST) -> dict[str, float]:
    found = {}
    for node in ast.walk(tree):
        match node:
            case ast.Assign(targets=[ast.Name(id=name)], value=value) if (size := _number(value, {})) is not None:
                found[name] = size
    return found


def _is_typed(node: ast.expr, names: Sequence[str], numbers: Mapping[str, float]) -> bool:
    match node:
        case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Dict(values=items):
            return sum(_number(item, {}) is not None for item in items) > 2
        case ast.Call(func=ast.Attribute(attr=method), args=given, keywords=named) if _DRAWS.fullmatch(method):
            given = [*given, *(each.value for each in named if each.arg in ("x", "y", "height"))]
            points = [item for each in given for item in getattr(each, "elts", [each])]
            return any(_number(point, numbers) not in (None, *_LEVELS) for point in points)
        case ast.Constant(value=float(number)):
            return number > _LARGEST_SETTING and not number.is_integer() and number != 365.25
        case ast.Constant(value=str(text)):
            return _has_figure(text, names)
        case ast.JoinedStr(values=parts):
            return _has_figure("".join(_spelt(part, numbers) for part in parts), names)
    return False


def _spelt(part: ast.expr, numbers: Mapping[str, float]) -> str:
    if isinstance(part, ast.FormattedValue):
        return "…" if (size := _number(part.value, numbers)) is None else str(size)
    return str(getattr(part, "value", ""))


def _has_figure(text: str, names: Sequence[str]) -> bool:
    """A bare 100 is the level that lines are rebased to."""
    return any(each.text != "100" for each in figures_in(_FORMAT.sub(" ", text), names))
