"""What may be taught: a stored run's plan, or the user's own."""

from collections.abc import Sequence

from tieout.plans import dialects
from tieout.plans.plan import Plan
from tieout.values.errors import InputError
from tieout.values.runs import StoredRun


def plan_of(run: StoredRun, session: Sequence[StoredRun], *, is_reworded: bool) -> Plan:
    """Raises InputError."""
    if "plan" not in run.evidence or run.status not in ("answered", "partial"):
        raise InputError(f"The run {run.id} computed nothing, so it has no plan to teach. Give one with --plan.")
    if run.question == UNASKED and not is_reworded:
        raise InputError(f"The run {run.id} had a plan and no question. Give its question with --question.")
    if session[0].id != run.id and not is_reworded:
        raise InputError(
            f"The run {run.id} follows other questions of its session, and its words may lean on them. "
            "Give the whole question with --question."
        )
    return dialects.from_data(run.evidence["plan"])


UNASKED = "Run a plan."
"""Stands for the question of a plan that was run by itself."""
