"""Five ways to prompt for a plan. Each withholds something else, so that one bad hint cannot mislead them all."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from tieout.team.model.fitting import Section


@dataclass(frozen=True, slots=True)
class Material:
    """All that a prompt may hold about one question, whichever catalog it is of."""

    question: Sequence[Section]
    names: Sequence[str]
    intent: str
    likely_tools: Sequence[str]
    """Those that the question's words or its nearest examples point to."""
    tools: Sequence[str]
    examples: Sequence[str]


@dataclass(frozen=True, slots=True)
class Variant:
    name: str
    names: bool
    intent: bool
    tools: Literal["none", "likely", "all"]
    examples: bool

    def sections(self, material: Material) -> list[Section]:
        tools = {"none": (), "likely": material.likely_tools, "all": material.tools}[self.tools]
        return [
            Section("Tools", tools),
            Section("Examples", material.examples if self.examples else (), "examples"),
            Section("Names that may be meant", material.names if self.names else ()),
            Section("Likely kind of question", [material.intent] if self.intent and material.intent else ()),
            *material.question,
        ]


VARIANTS = {
    each.name: each
    for each in (
        Variant("full", names=True, intent=True, tools="likely", examples=True),
        Variant("tools", names=True, intent=True, tools="all", examples=False),
        Variant("examples", names=True, intent=False, tools="none", examples=True),
        Variant("unnamed", names=False, intent=True, tools="likely", examples=True),
        Variant("short", names=True, intent=False, tools="likely", examples=False),
    )
}
"""In the order in which they are asked."""
