"""What may be taught: a stored run's plan, or the user's own."""

from collections.abc import Sequence

from tieout.plans import dialects
from tieout.plans.dialects import to_data
from tieout.plans.plan import Plan
from tieout.values.errors import InputError, NotFoundError
from tieout.values.inputs import checked_question
from tieout.values.runs import Json, Lesson, StoredRun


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


def checked_words(question: str) -> str:
    if not any(map(str.isalnum, question := checked_question(question))):
        raise InputError("A question to teach needs words.")
    return question


def undated(plan: Plan) -> Json:
    """As a lesson keeps it."""
    return to_data(plan.model_copy(update={"as_of": None}))


def last_of(lessons: Sequence[Lesson], lesson_id: str | None) -> Lesson:
    if not (found := [each for each in lessons if lesson_id in (None, each.id)]):
        raise NotFoundError(f"There is no lesson {lesson_id!r}" if lesson_id else "Nothing has been taught")
    return found[-1]


UNASKED = "Run a plan."
"""Stands for the question of a plan that was run by itself."""
