"""The threads of one process that carry out orders."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

from opentelemetry.trace import NoOpTracer, Span, Tracer

from tieout.desk import Desk, parts_of
from tieout.jobs.asking import start, start_plan
from tieout.team.run import Run
from tieout.values.models import Model
from tieout.values.orders import Order
from tieout.values.protocols import RunSaver
from tieout.values.runs import Event
from tieout.work.logs import current_run, happened
from tieout.work.traces import TracedAgent, TracedModel
from tieout.work.turns import TakingTurns, Turns

GRACE_SECONDS = 10
"""For a cancelled run to end and be stored."""
_DESKS_KEPT = 64
_MOST_THREADS = 10_000


class Attempt:
    """Any thread may cancel it, also before it has begun."""

    def __init__(self, order: Order) -> None:
        self.order = order
        self.run: Run | None = None
        self._is_cancelled = False
        self._lock = threading.Lock()

    def cancel(self) -> None:
        with self._lock:
            self._is_cancelled = True
            if self.run:
                self.run.cancel()

    def begin(self, run: Run) -> None:
        with self._lock:
            self.run = run
            if self._is_cancelled:
                run.cancel()


class Hands:
    def __init__(self, desk: Desk, tracer: Tracer | None = None) -> None:
        self.desk_of = lru_cache(_DESKS_KEPT)(desk.for_user)
        self.threads = ThreadPoolExecutor(_MOST_THREADS, "tieout-run")
        self.busy: set[Attempt] = set()
        self._tracer, self._turns = tracer or NoOpTracer(), Turns()

    def carry_out(
        self, attempt: Attempt, said: Sequence[Event], publish: Callable[[Event], None], store: RunSaver | None = None
    ) -> None:
        """In the caller's thread. Events are numbered after those `said`, and the run is stored before the last."""
        order = attempt.order
        current_run.set(order.id)
        with (
            self._turns.turn(),
            self._tracer.start_as_current_span("run", attributes={"tieout.run_id": order.id}) as span,
        ):
            try:
                for event in self._events(attempt, said, store, span):
                    publish(event)
            finally:
                attempt.run = None
            answer = event.data["answer"]
            span.set_attributes({"tieout.status": answer["status"], "tieout.cost_usd": answer["usage"]["cost_usd"]})
        seconds = round(time.time() - order.asked_at.timestamp(), 3)
        happened("run ended", user=order.user, status=answer["status"], seconds=seconds, **answer["usage"])

    def _events(self, attempt: Attempt, said: Sequence[Event], store: RunSaver | None, span: Span) -> Iterator[Event]:
        def wrap(model: Model) -> Model:
            return TakingTurns(TracedModel(model, self._tracer), self._turns)

        order = attempt.order
        parts = parts_of(self.desk_of(order.user))
        if order.plan is None:
            run = start(parts, order.question, order.as_of, order.session_id, order.chart, order.id, wrap)
        else:
            run = start_plan(parts, order.plan, order.as_of, order.session_id, order.id)
        run.said, run.store = tuple(said), store or run.store
        run.team = [TracedAgent(each, self._tracer, span) for each in run.team]
        attempt.begin(run)
        return run.events()

    def drain(self, seconds: float) -> None:
        """Let the runs finish for so long. Any that is left then ends with what it has."""
        self._wait(seconds)
        for attempt in list(self.busy):
            attempt.cancel()
        self._wait(GRACE_SECONDS)

    def _wait(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while self.busy and time.monotonic() < deadline:
            time.sleep(0.02)
