"""Write docs/reference.md from the declarations of the fields and the tools."""

from pathlib import Path

from tieout.market.fields import FIELDS, Field
from tieout.plans.tools import TOOLS
from tieout.plans.tools.base import Tool

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"
STATS = FIELDS["close"].stats
GROUPS = {
    "day": "With a value on each day",
    "window": "Over a period",
    "fiscal": "From filings, by fiscal year or quarter",
    "undated": "Undated",
}
FIELDS_INTRO = f"""\
# Fields and tools

<!-- Written by scripts/write_reference.py. Change the declarations, and run it again. -->

Every field is a tool of the same name. [Asking](asking.md#plans) shows how a plan is written.

| Argument | Meaning |
|---|---|
| `of` | A symbol, or a set of instruments. A set gives a column, with a cell for each |
| `period` | A day or a period. By default, the as-of date |
| `since` | A start that another call found, such as an earnings date |
| `stat` | What to take of the period's values, by default a field's first: {", ".join(STATS)} |
| `comparison`, `threshold` | What a value must pass, for the stats `count`, `share` and `streak` |
| `against` | The benchmark of `beta` and `correlation` |
| `rate` | The risk-free rate of `sharpe`. By default, zero |

`change` is the last value less the first, and `growth` the same as a fraction. Of a filed figure, both are against the
year before, and `step_growth` is against the period before. `history` is the series that a chart draws.
"""


def field_row(field: Field) -> str:
    words = ", ".join(word.strip() for word in field.words.get("en", "").split(",")[:3])
    stats = f"{field.stats[0]}, or any other" if set(field.stats) == set(STATS) else ", ".join(field.stats)
    return f"| `{field.name}` | {field.meaning} | {stats} | {words} |"


def tool_row(tool: Tool) -> str:
    arguments = []
    for name, param in tool.params.items():
        kind = " or ".join(f"`{choice}`" for choice in param.choices) or param.accepts
        arguments.append(f"`{name}`{'' if param.required else '?'}: {kind}")
    return f"| `{tool.name}` | {tool.meaning} | {'; '.join(arguments)} |"


def page() -> str:
    lines = [FIELDS_INTRO]
    for timing, heading in GROUPS.items():
        rows = [field_row(field) for field in FIELDS.values() if field.timing == timing]
        lines += [f"## {heading}\n", "| Field | Meaning | Stats | Asked for as |", "|---|---|---|---|", *rows, ""]
    rows = [tool_row(tool) for tool in TOOLS.values() if tool.name not in FIELDS]
    lines += ["## Other tools\n", "An argument marked ? may be left out.\n"]
    return "\n".join([*lines, "| Tool | Gives | Arguments |", "|---|---|---|", *rows, ""])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
