"""The built-in tools, by name."""

from tieout.plans.tools import arithmetic, fields, sets, trading
from tieout.plans.tools.base import Tool

__all__ = ["TOOLS", "Tool"]

TOOLS: dict[str, Tool] = {tool.name: tool for module in (fields, arithmetic, sets, trading) for tool in module.TOOLS}
