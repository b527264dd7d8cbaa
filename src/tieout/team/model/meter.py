"""What a run has spent on models, and whether it may make one more call."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from tieout.values.answers import ModelCall, Usage
from tieout.values.budget import Budget, setting
from tieout.values.errors import BudgetError
from tieout.values.models import Model, Role

SHORTEST_REPLY = 300
"""In tokens. A call that cannot afford this much is not worth making."""
FIGURE_CALLS = 2
_WRITERS_SHARE = 0.25


@dataclass(slots=True)
class Ticket:
    """Leave to make one call. Until it is settled, it counts as if all of it were spent."""

    role: Role
    model: Model
    input_tokens: int
    max_tokens: int
    seconds: float
    output_tokens: int = 0
    finish: str = ""

    @property
    def held(self) -> tuple[int, int]:
        return self.input_tokens, self.output_tokens if self.finish else self.max_tokens


class Meter:
    """Threads may share one."""

    def __init__(self, budget: Budget, clock: Callable[[], float] = time.monotonic) -> None:
        self._budget, self._clock = budget, clock
        self._started = clock()
        self._tickets: list[Ticket] = []
        self._lock = threading.Lock()
        self.is_figure = False
        """The question asks for figures alone, and gets no more than FIGURE_CALLS."""
        self.saves_for_writer = False
        """Research would be wasted if it left nothing to write the answer with."""

    @property
    def calls_left(self) -> int:
        """For the research: the Writer's call is not among them."""
        return max(0, int(self._budget.calls) - len(self._tickets) - 1)

    def tokens_left(self, role: Role) -> int:
        return int(self._budget.tokens * self._share(role)) - sum(sum(each.held) for each in self._tickets)

    def allow(self, role: Role, model: Model, input_tokens: int, wanted: int) -> Ticket:
        """A ticket for as long a reply as every limit leaves room for. Raises BudgetError."""
        budget, share = self._budget, self._share(role)
        with self._lock:
            if len(self._tickets) + (share < 1) >= budget.calls:
                raise _spent("calls", f"{budget.calls:,} model call{'' if budget.calls == 1 else 's'}")
            if self.is_figure and len(self._tickets) >= FIGURE_CALLS:
                raise BudgetError("A question about figures gets no more than two model calls.")
            if (seconds := budget.seconds * share - (self._clock() - self._started)) <= 0:
                raise _spent("seconds", f"{budget.seconds:g} seconds")
            by_tokens = self.tokens_left(role) - input_tokens
            if by_tokens < SHORTEST_REPLY:
                raise _spent("tokens", f"{budget.tokens:,} tokens")
            by_dollars = self._affordable(model, input_tokens, wanted, budget.usd * share)
            if by_dollars < min(wanted, SHORTEST_REPLY):
                raise _spent("usd", f"${budget.usd:g}")
            self._tickets.append(Ticket(role, model, input_tokens, min(wanted, by_tokens, by_dollars), seconds))
            return self._tickets[-1]

    def _share(self, role: Role) -> float:
        return 1 - _WRITERS_SHARE if self.saves_for_writer and role != "writer" else 1

    def _affordable(self, model: Model, input_tokens: int, wanted: int, dollars: float) -> int:
        """The longest reply that the money left can buy. A model with no known price cannot be held to it."""
        least, most = model.cost(input_tokens, 0), model.cost(input_tokens, wanted)
        left = dollars - sum(each.model.cost(*each.held) or 0 for each in self._tickets)
        if least is None or most is None or most <= max(left, 0):
            return wanted
        return int(wanted * (left - least) / (most - least)) if left > least else 0

    @property
    def calls(self) -> list[ModelCall]:
        return [
            ModelCall(
                role=each.role,
                model=each.model.name,
                input_tokens=each.input_tokens,
                output_tokens=each.output_tokens,
                cost_usd=each.model.cost(each.input_tokens, each.output_tokens) if each.input_tokens else 0,
                finish=each.finish or "cut_off",
            )
            for each in self._tickets
        ]


def usage(calls: list[ModelCall]) -> Usage:
    return Usage(
        model_calls=len(calls),
        input_tokens=sum(call.input_tokens for call in calls),
        output_tokens=sum(call.output_tokens for call in calls),
        cost_usd=sum(call.cost_usd or 0 for call in calls),
    )


def _spent(limit: str, amount: str) -> BudgetError:
    return BudgetError(f"The budget of {amount} ({setting(limit)}) allows no further model call.")
