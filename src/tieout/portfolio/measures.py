"""Any measure of the books, by its name."""

from dataclasses import replace

from tieout.portfolio import daily, earned, grounds, history, sales, standing
from tieout.portfolio.asked import Asked
from tieout.portfolio.history import RETURNS, RISKS, History
from tieout.values.errors import NoDataError
from tieout.values.figures import Figure, Note, Series
from tieout.values.formats import show_day
from tieout.values.periods import NOW, ONE_DAY, shift
from tieout.values.transactions import STATEMENTS

MEASURES = (*standing.MEASURES, *earned.MEASURES, *sales.MEASURES, *RETURNS, *RISKS)
BY_METHOD = ("cost_basis", "average_cost", "realised_gain", "unrealised_gain", "unrealised_return")
"""Those that depend on how shares sold are matched to shares bought."""
LINES = ("value", "twr", "max_drawdown")
OF_ANOTHER = ("value", "gain", *RETURNS, *RISKS)
"""Those that can be asked of the same money put into something else."""
_EXPLAINED = {
    "twr": Note("A time-weighted return leaves out the effect of when you put money in or took it out."),
    "mwr": Note("A money-weighted return is the yearly rate that your deposits earned, given their timing (XIRR)."),
}


def history_of(asked: Asked, instead: str = "") -> History:
    asked, notes = asked.as_far_as_known()
    notes = tuple(replace(each, gap=each.gap or bool(instead)) for each in notes)
    scope, view = asked.scope, asked.scope.books.view
    key = (id(scope.books), scope.currency, scope.accounts, scope.symbols, scope.tills, asked.base, asked.last)
    if key not in view.books:
        rows, said = grounds.valued(scope, asked.base, asked.last)
        said += grounds.unlisted_dividends(scope, asked.base, asked.last, gap=False)
        view.books[key] = replace(daily.history_of(scope, asked.base, asked.last), rows=rows, notes=said)
    own: History = replace(view.books[key], notes=notes + view.books[key].notes)
    if len(scope.symbols) == 1 and not scope.tills:
        own = replace(own, name=min(scope.symbols))
    return daily.put_into(instead, own, asked.last, view, scope.books.rates) if instead else own


def _for_risk(asked: Asked, instead: str) -> History:
    """A statement has no past of its own, but what it lists has one."""
    scope = asked.scope
    rows = (row for account in scope.accounts for row in scope.books.accounts[account])
    if instead or any(row.kind not in STATEMENTS for row in rows):
        return history_of(asked, instead)
    base = shift(asked.last, -1, "year") if asked.is_whole_life else asked.base
    found = daily.as_now_held(scope, base, asked.last)
    read, notes = grounds.valued(scope, asked.last, asked.last)
    start = show_day(found.first)
    text = f"Your files have no trades, so this is the risk of what you hold now, had you held it from {start}."
    return replace(found, rows=read + found.rows, notes=(Note(text), *notes))


def measure(asked: Asked, name: str, instead: str = "", against: str = "SPY", rate: float = 0.0) -> Figure:
    if name in RISKS:
        return history.risk_of(_for_risk(asked, instead), name, asked.scope.books.view, against, rate)
    if name in RETURNS:
        figure = RETURNS[name](history_of(asked, instead))
        return replace(figure, notes=(_EXPLAINED[name.removeprefix("annualised_")], *figure.notes))
    if not instead:
        return (standing.MEASURES | earned.MEASURES | sales.MEASURES)[name](asked)
    if name == "gain":
        if asked.is_whole_life and any(each.cost is not None for each in asked.openings):
            raise NoDataError("Your files do not tell when all of the money went in, so the gains cannot be compared.")
        return history.gain(history_of(asked, instead))
    return history.final_value(history_of(_so_far(asked), instead))


def line(asked: Asked, name: str, instead: str = "") -> Series:
    found = _for_risk(asked, instead) if name == "max_drawdown" else history_of(_so_far(asked), instead)
    if len(found.days) < 2:
        raise NoDataError("That period has too few days to draw.")
    return found.line(name)


def _so_far(asked: Asked) -> Asked:
    """A value on a day comes of all that went before."""
    return replace(asked, base=asked.scope.moves[0].day - ONE_DAY, period=NOW) if asked.period.is_point else asked
