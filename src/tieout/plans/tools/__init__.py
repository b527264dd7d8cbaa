"""The built-in tools, by name."""

from tieout.plans.tools import (
    arithmetic,
    backtests,
    correlations,
    currencies,
    dcf,
    fields,
    graph,
    news,
    notable,
    portfolio,
    sets,
    snapshots,
    trading,
)
from tieout.plans.tools.base import Tool

__all__ = ["TOOLS", "Tool"]

_MODULES = (
    fields,
    arithmetic,
    sets,
    trading,
    currencies,
    news,
    notable,
    graph,
    portfolio,
    backtests,
    dcf,
    snapshots,
    correlations,
)

TOOLS: dict[str, Tool] = {tool.name: tool for module in _MODULES for tool in module.TOOLS}
