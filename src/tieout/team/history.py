"""What a new question may know of its session."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from pydantic import ValidationError

from tieout.languages import Language, language_of
from tieout.planner.request import Request
from tieout.plans import dialects
from tieout.plans.plan import Plan
from tieout.team.evidence import Exchange
from tieout.team.teaching import UNASKED
from tieout.values.documents import place_of
from tieout.values.runs import StoredRun

MOST_TURNS = 12
FOLLOWED_TURNS = 3
REFERS_BACK = re.compile(
    r"^(and|but|so|then|now|also|what about|how about|what if)\b"
    r"|\b(it|its|that|those|these|they|them|their|same|instead|too|both|there)\b",
    re.IGNORECASE,
)
_A_PRONOUN = re.compile(r"(?i)\b(?:its?|they|them|their|which one)\b")
_A_NUMBER_OR_A_TIME = re.compile(
    r"\d|\b(year|quarter|month|week)s?\b|[年月季周万萬千]|년|분기|다음|전해|만 ?원", re.IGNORECASE
)


def earlier_request(runs: Sequence[StoredRun], question: str = "") -> Request | None:
    """What a follow-up edits. Small talk is passed over; a misread turn with a name, a number or a time is not.

    Such a turn still gives "it" its meaning.
    """
    for run in reversed(runs):
        if run.request is not None:
            try:
                return _with_its_pick(Request.model_validate(run.request), run)
            except ValidationError:  # stored by another release; the session goes on without it
                return None
        if run.answer["instruments"] and "plan" not in run.evidence and _A_PRONOUN.search(question):
            return Request(kind="news", subjects=run.answer["instruments"])
        if run.answer["instruments"] or run.answer.get("context") or _A_NUMBER_OR_A_TIME.search(run.question):
            break
    return None


def _with_its_pick(request: Request, run: StoredRun) -> Request:
    """Which holdings a ranking or a test gave is known only from its answer."""
    sets = [each["value"] for each in run.answer.get("results", ()) if each["kind"] == "instruments"]
    if request.own and request.own.topic in ("ranking", "fields") and sets:
        request.own.picked = list(dict.fromkeys(symbol for each in sets for symbol in each))
    return request


def ends_with_a_bare_plan(runs: Sequence[StoredRun]) -> bool:
    return bool(runs) and runs[-1].request is None and "plan" in runs[-1].evidence


def ends_with_articles(runs: Sequence[StoredRun]) -> bool:
    return bool(runs and runs[-1].answer.get("context"))


def ends_with_documents(runs: Sequence[StoredRun]) -> bool:
    return bool(runs) and any(place_of(each.get("url", "")) for each in runs[-1].answer.get("sources", ()))


def last_questions(runs: Sequence[StoredRun]) -> list[str]:
    return [run.question for run in runs[-FOLLOWED_TURNS:]]


def exchanges(runs: Sequence[StoredRun], as_of: date) -> list[Exchange]:
    """The last turns, for a model to read. An answer from after the as-of date would show it the future."""
    found = []
    for run in runs[-MOST_TURNS:]:
        is_visible, plan = run.as_of <= as_of, ""
        if is_visible and "plan" in run.evidence:
            with suppress(ValidationError):
                plan = dialects.to_text(Plan.model_validate(run.evidence["plan"]))
        by_model = run.request is None and bool(run.answer["usage"]["model_calls"])
        answer = run.markdown if is_visible else "(Left out: it is of a later date.)"
        found.append(Exchange(run.question, answer, plan, by_model, asked_back=run.status == "clarify"))
    return found


def language(question: str, runs: Sequence[StoredRun]) -> Language:
    """A follow-up with no words of its own, such as "NVDA?" or "2024?", keeps the session's language."""
    for text in (question, *(run.question for run in reversed(runs) if run.question != UNASKED)):
        if (found := language_of(text)) != "en" or re.search("[a-z]{2}", text):
            return found
    return "en"
