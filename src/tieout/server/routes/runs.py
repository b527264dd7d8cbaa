"""Asking, and opening an answer."""

import asyncio
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Response

from tieout.desk import parts_of
from tieout.languages import Language
from tieout.server.asking import order_of
from tieout.server.problems import Refusal
from tieout.server.public import public, public_model
from tieout.server.schema import Question, WorkingMemory
from tieout.server.state import TheServer, User, UsersDesk
from tieout.values.answers import Answer, Explanation, Replay
from tieout.values.reports import Report

router = APIRouter(tags=["Runs"])
_MEDIA = {
    "md": "text/markdown; charset=utf-8",
    "html": "text/html; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


async def _ended(run_id: str, server: TheServer, user: User) -> str:
    """A chart's frame comes before its run is stored, so a request for any part of a live run waits for that."""
    if feed := await server.runs.feed(user, run_id):
        await feed.stored()
    return run_id


Ended = Annotated[str, Depends(_ended)]


@router.post("/ask")
async def ask(question: Question, server: TheServer, user: User, desk: UsersDesk) -> Answer:
    """Answer a question, and wait for all of it. `/chat-stream` gives the same as it happens."""
    order = order_of(server, user, question)
    await (await server.runs.start(order)).stored()
    return await asyncio.to_thread(lambda: public_model(desk.answer(order.id)))


@router.get("/runs/{run_id}")
def open_run(run: Ended, desk: UsersDesk) -> Report:
    """An answer, with all that a reader can open. For a run in progress, this waits for its end."""
    return public_model(desk.report(run))


@router.post("/runs/{run_id}/cancel", status_code=204)
async def cancel_run(run_id: str, server: TheServer, user: User, desk: UsersDesk) -> None:
    """The run ends with what it has. One that has ended is left as it is."""
    if not await server.runs.cancel(user, run_id):
        await asyncio.to_thread(desk.answer, run_id)


@router.get("/runs/{run_id}/memory")
async def working_memory(run_id: str, server: TheServer, user: User) -> WorkingMemory:
    """What the team has so far. It is there while the run is, and in Redis for an hour."""
    if (found := await server.runs.memory(user, run_id)) is None:
        raise Refusal("not_found", "No working memory of that run is held.")
    return WorkingMemory(**public(found))


@router.get("/runs/{run_id}/figures/{figure:path}")
def open_figure(run: Ended, figure: str, desk: UsersDesk, language: Language = "en") -> Explanation:
    """A figure's formula, inputs, sources and rows."""
    return public_model(desk.explain(run, figure, language=language))


@router.get("/runs/{run_id}/replay")
def replay_run(run: Ended, desk: UsersDesk) -> Replay:
    """Compute the figures again from the data as it was held. All agree if there are no `differences`."""
    return desk.replay(run)


@router.get(
    "/runs/{run_id}/charts/{number}.png", response_class=Response, responses={200: {"content": {"image/png": {}}}}
)
def open_chart(run: Ended, number: int, desk: UsersDesk) -> Response:
    """Charts are counted from 1. The data of each is in the answer, as its `spec`."""
    return Response(parts_of(desk).archive.picture(run, number), media_type="image/png")


@router.get(
    "/runs/{run_id}/export",
    response_class=Response,
    responses={200: {"content": {each: {} for each in _MEDIA.values()}}},
)
def export_run(run: Ended, desk: UsersDesk, format: Literal["md", "html", "xlsx"] = "md") -> Response:
    """As Markdown, as one HTML file, or as a workbook with live formulas."""
    content = desk.export_answer(run, format)  # only the id of a stored run gets past this, and into the header
    return Response(
        content, 200, {"Content-Disposition": f'attachment; filename="tieout-{run}.{format}"'}, _MEDIA[format]
    )
