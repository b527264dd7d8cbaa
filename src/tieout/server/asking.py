"""Starting a run, for the stream and the REST API alike. Bad input is refused here, before there is one."""

from datetime import UTC, datetime

from tieout.desk import parts_of
from tieout.plans.dialects import to_data
from tieout.plans.plan import Plan
from tieout.server.schema import PlanToRun, Question
from tieout.server.state import Server
from tieout.values.inputs import checked_question, checked_session
from tieout.values.orders import Order
from tieout.wiring import new_id


def order_of(server: Server, user: str, given: Question | PlanToRun, plan: Plan | None = None) -> Order:
    return Order(
        id=new_id(),
        user=user,
        session_id=checked_session(given.session_id) if given.session_id else new_id(),
        question=checked_question(given.question) if isinstance(given, Question) else "",
        as_of=parts_of(server.desk_of(user)).day(given.as_of or (plan.as_of if plan else None)),
        asked_at=datetime.now(UTC),
        chart=isinstance(given, Question) and given.chart,
        plan=to_data(plan) if plan else None,
    )
