"""What a prompt may hold about a question to the built-in catalog."""

import re

from tieout.planner.planner import Planner
from tieout.plans.tools import TOOLS
from tieout.team.evidence import Evidence
from tieout.team.model import briefing, toolbook
from tieout.team.panel.variants import Material

_ALWAYS = ("subtract", "multiply", "divide")


def material(evidence: Evidence, planner: Planner, *, is_example: bool = False) -> Material:
    names, fields = toolbook.recalled(evidence.question, evidence, planner)
    examples = toolbook.nearest(evidence.question, names, evidence.lessons, without=evidence.question * is_example)
    used = re.findall(r"^\w+ = (\w+)\(", "\n".join(each.plan for each in examples), re.MULTILINE)
    return Material(
        question=briefing.conversation(evidence, with_plans=True),
        names=toolbook.described(names, evidence, planner),
        intent=planner.intent(evidence.question, evidence.as_of),
        likely_tools=[toolbook.entry(TOOLS[name]) for name in dict.fromkeys([*fields, *used, *_ALWAYS])],
        tools=[*toolbook.field_lines(evidence.question, fields), *toolbook.other_tools()],
        examples=[f"{each.questions[0]}\n{each.plan}\n" for each in examples],
    )
