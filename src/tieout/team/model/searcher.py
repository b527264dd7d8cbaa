"""The WebSearcher: it finds articles for the Analyst and the Writer to read. It makes no model call."""

import re
from collections.abc import Callable
from contextlib import suppress

from tieout.planner.planner import Planner
from tieout.planner.spans.lexicon import lexicon
from tieout.plans.plan import Argument, Call, Plan
from tieout.team.evidence import Evidence
from tieout.team.ledger import Needs
from tieout.team.model.drafts import read_draft
from tieout.team.model.workbench import Workbench
from tieout.team.research import Researcher
from tieout.values.errors import PlanError

_MOST_SUBJECTS = 4
_OF_THE_TASK = frozenset("find search look article articles news recent latest headlines coverage".split())


class WebSearcher:
    name = "WebSearcher"
    description = "Runs a plan of `articles` or `headlines` calls, which search the news held. It cannot browse."
    needs: Needs = ()

    def __init__(self, bench: Workbench, planner: Callable[[], Planner], researcher: Researcher) -> None:
        self._bench, self._planner, self._researcher = bench, planner, researcher

    def work(self, instruction: str, evidence: Evidence) -> str:
        # The user's own words say more of the period and the subject than a model's summary of them.
        question, researcher = evidence.question, self._researcher
        is_news = not evidence.briefs and researcher.is_news(question, evidence, evidence.proposals[question])
        found = researcher.search_for(question, evidence) if is_news else ""
        refused = ""
        if draft := evidence.drafts.get((self.name, instruction)):
            try:
                return f"{found} {self._bench.run(read_draft(draft, evidence.users_words), evidence)}".strip()
            except PlanError as complaint:
                refused = f"The plan was refused, so the instruction's words were searched for. {complaint} "
        if found := researcher.search_for(instruction, evidence) or found:
            return refused + found
        with suppress(PlanError):
            return refused + self._bench.run(self._from_words(instruction, evidence), evidence)
        return f"{refused}There was nothing to search for."

    def _from_words(self, instruction: str, evidence: Evidence) -> Plan:
        names, _ = self._planner().recall(instruction, evidence.as_of)
        for name in names:
            instruction = instruction.replace(name, " ")
        words = re.findall(r"[^\W\d_]{2,}", instruction.casefold())
        words = [word for word in words if not lexicon().is_plain(word) and word not in _OF_THE_TASK]
        searches: list[dict[str, Argument]] = [{"of": found[0].symbol} for found in names.values()]
        del searches[_MOST_SUBJECTS:]
        if words:
            searches = [search | {"words": " ".join(words)} for search in searches or [{}]]
        tool = "articles" if words else "headlines"
        calls = [Call(id=f"search{number}", tool=tool, args=args) for number, args in enumerate(searches)]
        if not calls:
            raise PlanError("The plan has no call.")
        return Plan(calls=calls, results=[call.id for call in calls])
