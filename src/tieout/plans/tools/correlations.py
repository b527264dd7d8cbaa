"""How alike the members of a set move."""

from dataclasses import replace
from itertools import combinations
from statistics import mean

from tieout.market.directory import Directory, title
from tieout.market.fields import FIELDS, Query
from tieout.market.view import View
from tieout.plans.tools.base import Args, Param, Tool, Type
from tieout.plans.tools.sets import symbols_in
from tieout.values.errors import NoDataError
from tieout.values.figures import Column, Figure, Note
from tieout.values.formats import show
from tieout.values.units import NUMBER


def _type(args: Args, directory: Directory) -> Type:
    return Type("column", NUMBER)


def _mean_correlation(args: Args, view: View) -> Column:
    instruments = view.directory.many(sorted(symbols_in(args["of"])))
    view.prefetch(instruments)
    field, pairs, problems = FIELDS["correlation"], dict[tuple[str, str], Figure](), dict[str, str]()
    for a, b in combinations(instruments, 2):
        try:
            found = field.compute(Query(view, a, args["period"], field.stats[0], against=b))
        except NoDataError as error:
            problems |= dict.fromkeys((a.symbol, b.symbol), str(error))
        else:
            assert isinstance(found, Figure)
            pairs[a.symbol, b.symbol] = found
    if not pairs:
        raise NoDataError(next(iter(problems.values()), "Correlations need two instruments or more."))
    closest = max(pairs, key=lambda pair: pairs[pair].number)
    first, second = map(title, view.directory.many(closest))
    size = show(pairs[closest].value, NUMBER)
    note = Note(f"Of the pairs, {first} and {second} moved most alike, with a correlation of {size}.")
    cells = {}
    for symbol in dict.fromkeys(each for pair in pairs for each in pair):
        own = [figure for pair, figure in pairs.items() if symbol in pair]
        cells[symbol] = replace(
            own[0],
            value=mean(each.number for each in own),
            formula=f"mean of {len(own):,} figures",
            rows=tuple(dict.fromkeys(row for each in own for row in each.rows)),
            notes=(note, *dict.fromkeys(said for each in own for said in each.notes)),
            subject=symbol,
        )
    ranked = dict(sorted(cells.items(), key=lambda each: -each[1].number))
    return Column(ranked, {symbol: why for symbol, why in problems.items() if symbol not in cells}, named=True)


TOOLS = [
    Tool(
        "mean_correlation", "For each of some instruments, the mean of its correlations with the others.",
        {"of": Param("subjects"), "period": Param("period")}, _type, _mean_correlation,
    )
]  # fmt: skip
