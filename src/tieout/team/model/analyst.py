"""The Analyst with a model: findings that point at evidence, the case against, and what is unknown."""

import re
from typing import Literal

from tieout.team.agents.analyst import Analyst
from tieout.team.evidence import Evidence, Insight
from tieout.team.guard import Grounds, marker, vet
from tieout.team.model import briefing
from tieout.team.model.caller import Caller
from tieout.team.model.excerpts import clipped
from tieout.team.model.exhibits import Exhibits
from tieout.team.model.fitting import Section
from tieout.team.model.replies import Analysis, Point
from tieout.team.progress import counted
from tieout.values.errors import ModelError

_MOST_POINTS = 8
_POINT_CHARACTERS = 800


class ModelAnalyst:
    name = Analyst.name
    description = (
        "Reads all the figures and articles, and gives findings, the case against and what is unknown. "
        "It may ask for more computation."
    )
    needs = Analyst.needs

    def __init__(self, caller: Caller, exhibits: Exhibits) -> None:
        self._caller, self._exhibits = caller, exhibits

    def work(self, instruction: str, evidence: Evidence) -> str:
        evidence.is_weighed = False
        if evidence.kind != "research" or evidence.is_withheld:
            return Analyst().work(instruction, evidence)
        figures, articles = self._exhibits.figures(evidence), self._exhibits.articles(evidence)
        if not (figures or articles):
            return "There is no evidence to analyse."
        sections = [
            briefing.figures(figures),
            briefing.articles(articles),
            *briefing.cautions(evidence),
            briefing.analysis(evidence),
            *briefing.conversation(evidence),
            Section("Your task", [instruction]),
        ]
        try:
            analysis = self._caller.ask("analyst", ("analyst", "references"), sections, evidence, Analysis)
        except ModelError as error:
            evidence.notices.append(f"{error} So the Analyst's work was done without the model.")
            return Analyst().work(instruction, evidence)

        grounds = self._exhibits.grounds(evidence)
        offered: list[tuple[Literal["for", "against", "unknown"], Point]] = [
            *(("for", point) for point in analysis.findings[:_MOST_POINTS]),
            *(("against", point) for point in analysis.against[:_MOST_POINTS]),
            *(("unknown", Point(text=text)) for text in analysis.unknown[:_MOST_POINTS]),
        ]
        kept = [insight for side, point in offered if (insight := _supported(side, point, grounds))]
        evidence.insights += [insight for insight in dict.fromkeys(kept) if insight not in evidence.insights]
        report = f"Made {counted(len(kept), 'point')}."
        if dropped := len(offered) - len(kept):
            report += f" Dropped {dropped} that pointed at no evidence."
        if wanted := [vet(text[:_POINT_CHARACTERS], grounds).text for text in analysis.compute[:_MOST_POINTS]]:
            report += f" Asks for: {'; '.join(wanted)}"
        evidence.is_weighed = not wanted and any(each.side != "unknown" for each in kept)
        return report


def _supported(side: Literal["for", "against", "unknown"], point: Point, grounds: Grounds) -> Insight | None:
    text = clipped(" ".join(point.text.split()), _POINT_CHARACTERS)
    listed = [key.strip("{}[] ") for key in point.evidence]
    if uncited := [f"[{key}]" for key in listed if key in grounds.articles and f"[{key}]" not in text]:
        text = f"{text} {''.join(uncited)}"
    for typed in vet(text, grounds).withheld:  # so that the Writer cannot pick it up
        text = re.sub(rf"(?<![\w.,]){re.escape(typed)}(?!\d)", marker(grounds.language), text, flags=re.ASCII)
    vetted = vet(text, grounds)
    keys = [*listed, *vetted.used, *vetted.cited]
    rests_on = tuple(dict.fromkeys(key for key in keys if key in grounds.figures or key in grounds.articles))
    if vetted.withheld or not vetted.text.strip() or not (rests_on or side == "unknown"):
        return None
    return Insight(side, text, rests_on)
