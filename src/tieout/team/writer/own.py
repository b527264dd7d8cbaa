"""How a portfolio's figures and tables, and a backtest's results, are stated."""

from collections.abc import Callable

from tieout.market.directory import title
from tieout.portfolio.breakdowns import CASH, TOTAL
from tieout.portfolio.targets import DETAILS, detail_key
from tieout.team import own_labels
from tieout.team.labels import MOST_ROWS, sentence_case
from tieout.team.markdown import bold, plain, printed, table
from tieout.team.marks import marked
from tieout.team.writer.sentences import NAMED_IN_A_SENTENCE, Sentences
from tieout.team.writer.sets import result_of
from tieout.values.figures import Column, Figure, Series, parts_of
from tieout.values.formats import listing, show

Said = tuple[list[str], list[str]]
"""Sentences, and the blocks that follow them."""
Tables = list[tuple[str, Column]]

_HEADINGS = {"holding": "Holding", "sector": "Sector", "currency": "Currency", "account": "Account", "driver": "Cause"}


def state_figures(say: Sentences, figures: list[tuple[str, Figure]]) -> Said:
    """A few are said one by one. Of more, the first is said, and a table has them all."""
    labels = say.labels
    # Of one figure over many periods, lead with the latest.
    lead = figures[-1:] if len({labels.what(id) for id, _ in figures}) == 1 else figures[:1]
    sentences = [_figure(say, *each) for each in (figures if len(figures) < 3 else lead)]
    if len(figures) < 3:
        return sentences, []
    say.cite(*(id for id, _ in figures))
    calls, directory = [labels.calls[id] for id, _ in figures], labels.outcome.view.directory
    owners = {labels.owner(id) for id, _ in figures}
    names = [
        labels.what(each.id) if len(owners) > 1 or each.label else own_labels.bare_name(each, directory)
        for each in calls
    ]
    rows = [
        [
            sentence_case(name),
            sentence_case(figure.when.removeprefix("on ").removeprefix("in ")),
            printed(figure, id),
            id,
        ]
        for name, (id, figure) in zip(names, figures, strict=True)
    ]
    if len({row[1] for row in rows}) == 1:
        return sentences, [table(["Figure", "Value", "Id"], [[name, *rest] for name, _, *rest in rows])]
    return sentences, [table(["Figure", "Period", "Value", "Id"], rows, numeric_from=2)]


def _figure(say: Sentences, id: str, figure: Figure) -> str:
    name = f"{say.labels.what(id)} {figure.when}".strip()
    return f"The {plain(name)} was {bold(figure, id)}{say.cite(id)}."


def state_holdings(say: Sentences, id: str, symbols: tuple[str, ...]) -> Said:
    names = [f"**{marked(say.title(symbol), id)}**" for symbol in symbols[:NAMED_IN_A_SENTENCE]]
    names += [f"{len(symbols) - len(names):,} more"] * (len(symbols) > len(names))
    rows = [[title(each)] for each in say.labels.outcome.view.directory.many(symbols[:MOST_ROWS])]
    counted = result_of(say.labels, "size", id)
    lead = f"You have **{marked(f'{len(symbols):,}', counted)}** in all:" if counted else "You hold"
    blocks = [table(["Holding"], rows)] * (len(symbols) > NAMED_IN_A_SENTENCE)
    return [f"{lead} {listing(names)}{say.cite(id)}."], blocks


def _rows_of(column: Column) -> dict[str, tuple[str, Figure]]:
    """Each row's key and figure, by what it is of: the keys of groups go by size, and differ between columns."""
    cells = {symbol: (symbol, cell) for symbol, cell in column.cells.items()}
    return cells | {each.name: (key, each) for key, each in column.parts.items()}


def _row_name(say: Sentences, figure: Figure) -> str:
    return title(say.labels.outcome.view.directory[figure.subject]) if figure.subject else figure.name


def state_breakdowns(say: Sentences, columns: Tables, *, is_led: bool) -> Said:
    """Those of one grouping, in one table. `is_led`: another sentence opens the answer."""
    labels, rows_of = say.labels, {id: _rows_of(column) for id, column in columns}
    # Shares and prices say nothing of size, so a column that has a total sets the order.
    lead_id, lead = next((each for each in columns if TOTAL in each[1].parts), columns[0])
    names = {name: figure for own in (rows_of[lead_id], *rows_of.values()) for name, (_, figure) in own.items()}
    order = sorted(names, key=lambda name: (not names[name].subject, name == "Total"))
    hidden = [name for name in order if names[name].subject][MOST_ROWS:]

    def cell(id: str, column: Column, name: str) -> str:
        if name in rows_of[id]:
            key, figure = rows_of[id][name]
            return printed(figure, f"{id}.{key}")
        return "no data" if name in column.missing else ""

    rows = [[_row_name(say, names[n]), *(cell(*each, n) for each in columns)] for n in order if n not in hidden]
    whats = [labels.what(id) for id, _ in columns]
    whats = whats if len(set(whats)) == len(whats) else [labels.measure(id) for id, _ in columns]
    headings = [f"{sentence_case(what)} ({id})" for what, (id, _) in zip(whats, columns, strict=True)]
    text = table([_HEADINGS[str(labels.calls[lead_id].args["by"])], *headings], rows)
    if hidden:
        text += f"\n\nThese are the first {MOST_ROWS} of {MOST_ROWS + len(hidden):,}; the answer's JSON lists them all."
    sentences = [] if is_led else _lead(say, lead_id, lead)
    say.cite(*(id for id, _ in columns))
    return sentences, [text]


def _lead(say: Sentences, id: str, column: Column) -> list[str]:
    labels, call = say.labels, say.labels.calls[id]
    total, what, cited = column.parts.get(TOTAL), plain(labels.what(id)), say.cite(id)
    sentences = []
    if total and (call.args["measure"] != "weight" or "among" in call.args):
        whole = own_labels.name(call.model_copy(update={"tool": "portfolio"}), labels.outcome.view.directory)
        sentences.append(f"The {plain(whole)} {total.when} was {bold(total, f'{id}.{TOTAL}')}{cited}.")
        cited = ""
    rows = [(key, figure) for key, figure in _rows_of(column).values() if key not in (TOTAL, "net_deposits")]
    if call.args["by"] == "driver":
        for word, pick, sign in (("added", max, 1), ("took away", min, -1)):
            key, figure = pick(rows, key=lambda each: each[1].number, default=("", None))
            if figure and figure.number * sign > 0:
                sentences.append(f"{plain(_row_name(say, figure))} {word} the most: {bold(figure, f'{id}.{key}')}.")
    elif rows and total and (len(rows) > 1 or not sentences):
        key, figure = max(rows, key=lambda each: each[1].number)
        name = plain(_row_name(say, figure))
        sentences.append(f"{name} has the highest {what}: {bold(figure, f'{id}.{key}')}{cited}.")
    return sentences or [f"The table gives each one's {what}{cited}."]


def state_trades(say: Sentences, id: str, column: Column) -> Said:
    def part(key: str, shown: Callable[[Figure, str], str] = printed) -> str:
        return shown(column.parts[key], f"{id}.{key}")

    due = {symbol: cell for symbol, cell in column.cells.items() if abs(cell.number) >= 0.005}
    orders = [
        f"{'buy' if cell.number > 0 else 'sell'} "
        f"**{marked(plain(show(abs(cell.number), cell.unit)), f'{id}.{symbol}')}** of {say.title(symbol)}"
        for symbol, cell in due.items()
    ]
    lead = (
        f"To reach those weights, {listing(orders)}"
        if len(due) <= 4
        else f"It takes {len(due):,} trades to reach those weights"
    )
    rows = [
        [_row_name(say, cell), *(part(detail_key(each, symbol)) for each in DETAILS), printed(cell, f"{id}.{symbol}")]
        for symbol, cell in column.cells.items()
    ]
    sentences = [f"{lead if due else 'Your portfolio is already at those weights'}{say.cite(id)}."]
    sentences.append(f"That leaves {part(CASH, bold)} in cash.")
    return sentences, [
        table(["Holding", "Weight", "Target weight", "Shares to trade", f"Amount to trade ({id})"], rows)
    ]


def state_backtests(say: Sentences, runs: list[tuple[str, Series]]) -> Said:
    """Side by side, a column for each."""
    sentences: list[str] = []
    for id, run in runs:
        (first, last), end = say.labels.ends(run), bold(run.parts["final_value"], f"{id}.final_value")
        name, cited = say.title(run.subject), say.cite(id)
        if sentences and "like" in say.labels.calls[id].args:
            sentences.append(f"The same money in {name} came to {end}{cited}.")
        else:
            paid = printed(run.parts["paid_in"], f"{id}.paid_in")
            sentences.append(f"From {first} to {last}, {paid} put into {name} came to {end}{cited}.")
    rows = [
        [
            sentence_case(own_labels.measure_name(key)),
            *(printed(run.parts[key], f"{id}.{key}") if key in run.parts else "" for id, run in runs),
        ]
        for key in dict.fromkeys(key for _, run in runs for key in parts_of(run))
    ]
    return sentences, [table(["Figure", *(f"{sentence_case(run.subject)} ({id})" for id, run in runs)], rows)]
