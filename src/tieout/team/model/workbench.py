"""Where the plans of a run are added to its one plan, checked and run."""

import re
import threading

from tieout.plans.executor import Executor
from tieout.plans.merging import merge
from tieout.plans.plan import Plan
from tieout.team.evidence import Evidence
from tieout.values.errors import PlanError
from tieout.values.figures import Headlines

_MOST_FAILURES = 5


class Workbench:
    """Threads may share one."""

    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        self._lock = threading.Lock()

    def run(self, addition: Plan, evidence: Evidence) -> str:
        """Add the plan's values to the evidence, and report. Raises PlanError, in terms of the addition's own ids."""
        with self._lock:
            plan, ids = merge(evidence.outcome.plan if evidence.outcome else None, addition)
            try:
                self._executor.check(plan)
            except PlanError as error:
                own = {new: old for old, new in ids.items()}
                raise PlanError(re.sub(r"\bf\d+\b", lambda id: own.get(id[0], id[0]), str(error))) from None
            outcome = self._executor.run(plan, evidence.as_of, backdated=evidence.backdated, language=evidence.language)
            if evidence.interrupted:  # the answer is already being written
                return "Stopped."
            evidence.outcomes.append(outcome)

        values = {id: outcome.values[id] for id in ids.values() if id in outcome.values}
        articles = {each for value in values.values() if isinstance(value, Headlines) for each in value.articles}
        computed = [id for id, value in values.items() if not isinstance(value, Headlines)]
        failures = dict.fromkeys(outcome.failures[id] for id in ids.values() if id in outcome.failures)
        said = [f"Computed {', '.join(computed)}."] * bool(computed)
        said += [f"Found {len(articles)} articles."] * bool(articles)
        return " ".join([*said, *list(failures)[:_MOST_FAILURES]]) or "Nothing new was computed."
