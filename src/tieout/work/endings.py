"""The answer of a run that could not make one, so that its question is kept and its end is stated."""

from collections.abc import Sequence
from datetime import UTC, datetime

from tieout.languages import language_of
from tieout.team.language import translator
from tieout.team.teaching import UNASKED
from tieout.values.answers import Answer
from tieout.values.errors import StoreError, TieoutError
from tieout.values.orders import Order
from tieout.values.runs import Event, StoredRun, Tag
from tieout.work.logs import log

STOPPED = "The run was stopped."
NOT_TAKEN = "No worker took this question in time. Ask it again."
BROKE_OFF = "The work on this question broke off several times. Ask it again."
MADE_AGAIN = "The answer broke off here, and is being made again."
_NO_STORE = "The server's store cannot be used. The server's log says why."
_FAULT = "Something went wrong in tieout. The server's log has the details."


def explained(error: BaseException) -> str:
    """What is not the user's fault is logged, since its message may name the server's files."""
    if isinstance(error, StoreError):
        log.error("%s", error)
        return _NO_STORE
    if isinstance(error, TieoutError):
        return str(error)
    log.error("Something went wrong.", exc_info=error)
    return _FAULT


def worded(order: Order, sentences: str) -> str:
    return translator(language_of(order.question)).sentences(sentences)


def continued(said: Sequence[Event], *more: tuple[Tag, object]) -> list[Event]:
    return [Event(tag, said[0].run_id, seq, data) for seq, (tag, data) in enumerate(more, len(said) + 1)]


def without_an_answer(order: Order, said: Sequence[Event], reason: str) -> StoredRun:
    text = worded(order, reason)
    answer = Answer(status="error", run_id=order.id, session_id=order.session_id, as_of=order.as_of, markdown=text)
    step = {"step": "interrupted"} if reason == STOPPED else {"step": "error", "message": text}
    gap = "\n\n" * any(each.tag == "MARKDOWN" for each in said)
    events = [*said, *continued(said, ("SYSTEM", step), ("MARKDOWN", gap + text))]
    events.append(Event("SYSTEM", order.id, len(events) + 1, {"step": "end", "answer": answer.to_json()}, final=True))
    seconds = (datetime.now(UTC) - order.asked_at).total_seconds()
    return StoredRun(
        order.id, order.session_id, order.asked_at, order.as_of, order.question or UNASKED, answer.status, text,
        answer.to_json(), None, {}, tuple(events), seconds=seconds,
    )  # fmt: skip
