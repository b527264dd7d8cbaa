"""Checking, editing and running a plan, with no model."""

import asyncio

from fastapi import APIRouter

from tieout.desk import Desk, parts_of
from tieout.languages import Language
from tieout.plans.plan import Plan
from tieout.server.asking import order_of
from tieout.server.public import public_model
from tieout.server.schema import PlanToRun
from tieout.server.state import TheServer, User, UsersDesk
from tieout.values.reports import Diagram, Report

router = APIRouter(prefix="/plans", tags=["Plans"])


def _edited(given: PlanToRun, desk: Desk) -> Plan:
    plan = parts_of(desk).checked(given.plan, given.as_of or None)
    return desk.edit(plan, given.changes) if given.changes else plan


@router.post("/check")
def check_plan(given: PlanToRun, desk: UsersDesk, language: Language = "en") -> Diagram:
    """The plan, with any changes, as a diagram. One that cannot run is refused, with the call named."""
    return desk.diagram(_edited(given, desk), language=language)


@router.post("/run")
async def run_plan(given: PlanToRun, server: TheServer, user: User, desk: UsersDesk) -> Report:
    """Run the plan, with any changes, as the next turn of a session or in a new one."""
    order = order_of(server, user, given, await asyncio.to_thread(_edited, given, desk))
    await (await server.runs.start(order)).stored()
    return await asyncio.to_thread(lambda: public_model(desk.report(order.id)))
