"""Signing in, and what a first screen shows."""

import os
from dataclasses import asdict
from importlib.metadata import version

from fastapi import APIRouter, Request, Response

from tieout.desk import parts_of
from tieout.languages import Language
from tieout.server.holdings import held_totals
from tieout.server.limits import MAX_FILES, WINDOW
from tieout.server.problems import Refusal
from tieout.server.schema import Home, Me, Setup, SignIn
from tieout.server.state import COOKIE, TheServer, User, UsersDesk, secret_of
from tieout.stores.watches import WatchStore
from tieout.values.errors import GraphError
from tieout.values.inputs import MAX_QUESTION
from tieout.wiring import Wiring

router = APIRouter(tags=["Account"])
_COOKIE_SECONDS = 90 * 24 * 3600
_NO_TOKEN = {"security": list[object]()}


@router.get("/me", openapi_extra=_NO_TOKEN)
async def me(request: Request, server: TheServer) -> Me:
    """Who is signed in, if anyone needs to be."""
    user = await server.user_of(secret_of(request))
    return Me(user=user if server.tokens else None, needs_sign_in=user is None)


@router.post("/sign-in", openapi_extra=_NO_TOKEN)
async def sign_in(given: SignIn, request: Request, response: Response, server: TheServer) -> Me:
    """Keep a token in a cookie that no script can read. Clients other than the app send it as a bearer token."""
    if server.tokens is None:
        return Me(user=None, needs_sign_in=False)
    if (user := await server.user_of(secret := given.token.strip())) is None:
        raise Refusal("sign_in", "That is not an access token of this server, or it has been revoked.")
    is_secure = request.url.scheme == "https" or request.headers.get("origin", "").startswith("https:")
    response.set_cookie(COOKIE, secret, _COOKIE_SECONDS, httponly=True, samesite="strict", secure=is_secure)
    return Me(user=user, needs_sign_in=False)


@router.post("/sign-out", status_code=204, openapi_extra=_NO_TOKEN)
async def sign_out(response: Response) -> None:
    response.delete_cookie(COOKIE, httponly=True, samesite="strict")


@router.get("/home")
def home(server: TheServer, user: User, desk: UsersDesk, language: Language = "en", as_of: str | None = None) -> Home:
    """What is set up and held, questions to try, and the limits."""
    parts = parts_of(desk)
    setup = Setup(
        models=list(dict.fromkeys(desk.models().values())),
        sample=parts.sample,
        live_data=not parts.offline,
        web_search=not parts.offline,
        filings=not parts.offline and bool(os.environ.get("TIEOUT_SEC_CONTACT", "").strip()),
        graph=_has_a_graph(parts),
        imports=not parts.sample,
    )
    return Home(
        version=version("tieout"),
        user=user if server.tokens else None,
        today=parts.day(None),
        setup=setup,
        held=held_totals(desk),
        suggestions=desk.suggestions(language=language, as_of=as_of or None),
        unread=WatchStore(parts.shared.database, parts.user).unread(),
        limits={"question": MAX_QUESTION, "files": MAX_FILES, "window": WINDOW, **asdict(server.limits)},
    )


def _has_a_graph(parts: Wiring) -> bool:
    try:
        return parts.uses_a_graph and parts.graph.is_built
    except GraphError:
        return False
