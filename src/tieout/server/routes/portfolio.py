"""The user's portfolio and watchlist. Files go in, and are previewed, at `/imports`."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field

from tieout.desk import Desk, parts_of
from tieout.importers.brokers.actions import MEANINGS
from tieout.importers.brokers.columns import ROLES
from tieout.importers.brokers.listing import shown
from tieout.importers.brokers.mappings import Remembered
from tieout.importers.report import Listed
from tieout.jobs.overview import Overview, open_figure, overview
from tieout.jobs.portfolio import Import
from tieout.jobs.typing_in import KINDS, changeable
from tieout.languages import Language
from tieout.server.public import public_model
from tieout.server.routes.data import check_room
from tieout.server.schema import Given, Shown
from tieout.server.state import TheServer, UsersDesk
from tieout.values.answers import Explanation
from tieout.values.instruments import Instrument
from tieout.values.transactions import plain

router = APIRouter(prefix="/portfolio", tags=["Portfolio"])

Text = Annotated[str, Field(max_length=200)]
Number = Text | float
"""Text keeps it exact."""


class Followed(Shown):
    symbol: str
    name: str


class PortfolioSetup(Shown):
    accounts: list[str]
    holdings: list[Listed]
    """What the accounts that have no transactions hold today, which `/portfolio/holdings` can change."""
    targets: dict[str, str]
    """Fractions, by symbol."""
    currency: str | None
    """Of the totals, if the user has chosen one."""
    models_allowed: bool
    """Whether a hosted model may see the holdings."""
    watchlist: list[Followed]
    kinds: list[str]
    """Of a typed transaction."""
    roles: list[str]
    """What a mapping can make of a column."""
    meanings: list[str]
    """What a mapping can make of an action word."""


class PortfolioChoices(Given):
    """What is left out stays as it is."""

    targets: dict[Text, Number] | None = None
    """Fractions, or text such as "60%". They take the place of all the earlier ones."""
    currency: Text | None = None
    """Empty leaves it to the holdings."""
    models_allowed: bool | None = None


class TransactionPage(Shown):
    transactions: list[Listed]
    """The most recent first."""
    total: int


class TypedTransaction(Given):
    """Numbers have no sign."""

    kind: Text
    symbol: Text | None = None
    """Or a name."""
    quantity: Number | None = None
    price: Number | None = None
    amount: Number | None = None
    fee: Number | None = None
    day: Text | None = None
    account: Text | None = None
    currency: Text | None = None
    note: Text | None = None
    replacing: int | None = None
    """The `batch` of a typed transaction that this corrects."""


class TypedHolding(Given):
    symbol: Text
    """Or a name; or `cash`, for the balance."""
    quantity: Number
    """0 removes it."""
    cost: Number | None = None
    """Of all the shares."""
    bought: Text | None = None
    account: Text | None = None
    currency: Text | None = None
    day: Text | None = None


class WatchlistChange(Given):
    add: list[Text] = Field(default=[], max_length=100)
    """Names or symbols."""
    remove: list[Text] = Field(default=[], max_length=100)


@router.get("")
def portfolio_setup(desk: UsersDesk) -> PortfolioSetup:
    """The accounts and the user's choices. Figures are at `/portfolio/overview`."""
    own = desk.portfolio
    return PortfolioSetup(
        accounts=own.accounts(),
        holdings=list(map(shown, changeable(parts_of(desk)))),
        targets={symbol: plain(each) for symbol, each in own.targets().items()},
        currency=own.currency(),
        models_allowed=own.models_allowed(),
        watchlist=_followed(desk.follow()),
        kinds=list(KINDS),
        roles=list(ROLES),
        meanings=list(MEANINGS),
    )


@router.patch("")
def choose_for_portfolio(given: PortfolioChoices, desk: UsersDesk) -> PortfolioSetup:
    if given.currency is not None:
        desk.portfolio.set_currency(given.currency)
    if given.targets is not None:
        desk.portfolio.set_targets(given.targets)
    if given.models_allowed is not None:
        desk.portfolio.allow_models(given.models_allowed)
    return portfolio_setup(desk)


@router.get("/overview")
def portfolio_overview(
    desk: UsersDesk, account: str | None = None, as_of: str | None = None, language: Language = "en"
) -> Overview:
    """Its figures open at `/portfolio/figures`. To keep them as an answer, give `plan` and `as_of` to `/plans/run`."""
    return overview(parts_of(desk), account, as_of or None, language)


@router.get("/figures/{figure:path}")
def open_portfolio_figure(
    figure: str, desk: UsersDesk, account: str | None = None, as_of: str | None = None, language: Language = "en"
) -> Explanation:
    """The formula, inputs and rows of a figure of the overview with the same account and date. Nothing is stored."""
    return public_model(open_figure(parts_of(desk), figure, account, as_of or None, language))


@router.get("/transactions")
def list_transactions(
    desk: UsersDesk,
    account: str | None = None,
    symbol: str | None = None,
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
    offset: Annotated[int, Query(ge=0)] = 0,
) -> TransactionPage:
    rows = desk.portfolio.transactions(account=account, symbol=symbol)[::-1]
    return TransactionPage(transactions=list(map(shown, rows[offset : offset + limit])), total=len(rows))


@router.get("/transactions.csv", response_class=Response, responses={200: {"content": {"text/csv": {}}}})
def export_transactions(desk: UsersDesk, account: str | None = None) -> Response:
    """A file that imports again."""
    headers = {"Content-Disposition": 'attachment; filename="transactions.csv"'}
    return Response(desk.portfolio.export(account=account), 200, headers, "text/csv")


@router.post("/transactions")
def add_transaction(given: TypedTransaction, server: TheServer, desk: UsersDesk) -> Import:
    """To remove it, undo its entry."""
    return _with_room(desk, server).portfolio.add(**given.model_dump())


@router.post("/holdings")
def set_holding(given: TypedHolding, server: TheServer, desk: UsersDesk) -> Import:
    return _with_room(desk, server).portfolio.hold(**given.model_dump())


@router.get("/imports")
def list_imports(desk: UsersDesk) -> list[Import]:
    """Files and typed entries, the oldest first."""
    return desk.portfolio.imports()


@router.delete("/imports/{id}")
def undo_import(id: int, desk: UsersDesk) -> Import:
    return desk.portfolio.undo(id)


@router.get("/mappings")
def list_mappings(desk: UsersDesk) -> list[Remembered]:
    return desk.portfolio.mappings()


@router.delete("/mappings/{id}")
def forget_mapping(id: str, desk: UsersDesk) -> Remembered:
    return desk.portfolio.forget_mapping(id)


@router.post("/watchlist")
def change_watchlist(given: WatchlistChange, desk: UsersDesk) -> list[Followed]:
    if given.remove:
        desk.unfollow(*given.remove)
    return _followed(desk.follow(*given.add))


def _with_room(desk: Desk, server: TheServer) -> Desk:
    check_room(desk, server.limits)
    return desk


def _followed(instruments: list[Instrument]) -> list[Followed]:
    return [Followed(symbol=each.symbol, name=each.name) for each in instruments]
