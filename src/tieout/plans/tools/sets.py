"""Sets of instruments: a universe, and filtering, ranking and reducing a field over one."""

import statistics
from collections.abc import Callable
from functools import reduce
from typing import Any

from tieout.market.directory import Directory
from tieout.market.fields import expectations
from tieout.market.fund_groups import FUND_TRAITS, group_notes, group_words, in_group
from tieout.market.needs import Screen
from tieout.market.screens import TRAITS, coverage, fits
from tieout.market.stats import COMPARE
from tieout.market.view import View
from tieout.plans.plan import Symbols
from tieout.plans.tools.arithmetic import same_unit, written
from tieout.plans.tools.base import Args, Param, Tool, Type, returns
from tieout.plans.tools.texts import check_text_test, passes_text_test
from tieout.values.errors import NoDataError, UnitError
from tieout.values.figures import Column, Figure, Note
from tieout.values.formats import listing
from tieout.values.instruments import Instrument
from tieout.values.snapshots import Consensus
from tieout.values.units import INSTRUMENTS, NUMBER

# A screen that lacks more than this part of its market is only partial.
_FEW = 0.1
_A_HANDFUL = 5
_REDUCERS: dict[str, Callable[[list[float]], float]] = {
    "sum": sum,
    "mean": statistics.mean,
    "median": statistics.median,
}


def _has_data(view: View, instrument: Instrument) -> bool:
    if view.has_bars(instrument) or view.snapshots(instrument):
        return True
    profile = view.profile(instrument)
    return profile is not None and (profile.launched or view.as_of) <= view.as_of


def _members(args: Args, view: View, having: str) -> list[Instrument]:
    """Only data that the as-of date shows makes a member: a later listing must not be counted."""
    directory = view.directory
    if having == "prices" and args.get("kind") != "fund" and not group_words(args):
        members = [each for each in directory.many(sorted(directory.reader.priced_symbols())) if fits(each, args)]
        view.prefetch(members)
        return [each for each in members if view.has_bars(each)]
    members = in_group([each for each in directory.everything if fits(each, args)], args, directory.reader)
    if having == "filings" and args.get("country") == "CN":
        view.prefetch(members)
        return [each for each in members if view.readings(each, "assets") or view.readings(each, "net_income")]
    if having == "estimates":
        view.prefetch(members)
        return [each for each in members if view.readings(each, Consensus.item)]
    if having == "filings":
        # One symbol for each filer, with prices if possible: its share classes have the same statements.
        filers = sorted(filter(view.has_filings, members), key=lambda each: (view.has_bars(each), each.symbol))
        others = [each for each in members if view.statements(each) and not view.has_filings(each)]
        return [*{each.cik: each for each in filers}.values(), *others]
    if having == "prices":
        view.prefetch(members)
        return [each for each in members if _has_data(view, each)]
    return members


def symbols_in(subjects: Any) -> set[str]:
    if isinstance(subjects, str):
        return {subjects}
    return set(subjects.symbols if isinstance(subjects, Symbols) else subjects.value)


def _scope(args: Args) -> str:
    """A universe in words, such as "S&P 500 Energy stocks"."""
    listed = "S&P 500" if args.get("list") == "sp500" else args.get("list")
    kind = "ETF" if args.get("kind") == "etf" else args.get("kind", "instrument")
    words = (listed, args.get("country"), args.get("sector"), args.get("industry"), f"{kind}s", group_words(args))
    return " ".join(filter(None, words))


def _universe(args: Args, view: View) -> Figure:
    """The executor adds `uses`, the fields that the plan reads of the members: a board has only some."""
    having = args.get("having", "prices")
    left_out = symbols_in(args["without"]) if "without" in args else set()
    boards = coverage(view, Screen(args, args.get("uses", ())))
    members = {each.symbol for each in (*_members(args, view, having), *boards.quoted)} - left_out
    scope = _scope(args)
    if not members and having == "estimates":
        raise NoDataError(f"I hold no estimates for any {scope}. {expectations.HOW_KEPT}")
    if not members:
        raise NoDataError(f"I hold no {having} for any {scope}. Import their names and {having} first.")
    notes = (*boards.notes, *group_notes(args, view.directory.reader))
    if lacking := {each.symbol for each in boards.others} - members - left_out:
        text = f"{len(lacking):,} more stocks are listed, but their {having} are not held, so they are not covered."
        notes += (Note(text, gap=len(lacking) > _FEW * len(members)),)
    if any(name in args for name in ("list", "sector", "industry")):
        notes += (Note("Membership and sectors are undated: past changes to them are not reflected."),)
    symbols = tuple(sorted(members))
    return Figure(symbols, INSTRUMENTS, f"the {len(symbols):,} {scope} with {having} held", notes=notes)


def usable(column: Column, args: Args) -> tuple[dict[str, Figure], tuple[Note, ...]]:
    """The cells that can stand side by side, and a note of the rest."""
    cells, missing = column.cells, dict(column.missing)
    if "within" in args:
        cells = {symbol: cells[symbol] for symbol in args["within"].value if symbol in cells}
        missing = {symbol: missing[symbol] for symbol in args["within"].value if symbol in missing}
    stale = {s: note.text for s, cell in cells.items() for note in cell.gaps}
    dropped: dict[str, str] = {}
    # One that was named or is held stays in: without it, "the higher of the two" could be the lower.
    if 0 < len(stale) < len(cells) and not (column.parts or column.named):
        cells, dropped, stale = {s: cell for s, cell in cells.items() if s not in stale}, stale, {}
    notes = tuple(Note(text, gap=True) for text in list(stale.values())[:1])
    # A universe states its coverage, but among a handful, or where most were dropped, one of those may be the answer.
    for own, is_a_gap in ((missing, column.named), (dropped, len(cells) < max(_A_HANDFUL, len(dropped)))):
        if own:
            named = listing(list(own)) if len(own) <= _A_HANDFUL else f"{len(own):,} instruments"
            notes += (Note(f"Left out: {named}. {next(iter(own.values()))}", gap=is_a_gap),)
    if cells:
        try:
            reduce(same_unit, {cell.unit for cell in cells.values()})
        except UnitError as error:
            raise NoDataError(f"These cannot be set side by side: {error}. Ask about one market.") from None
    return cells, notes


def _filter_type(args: Args, directory: Directory) -> Type:
    column = args["column"].unit
    if isinstance(args["value"], str):
        check_text_test(column, args["comparison"], args["value"])
        return Type("scalar", INSTRUMENTS)
    value = args["value"].unit
    if value != NUMBER or column.kind not in ("money", "number"):  # a bare number fits a price or a count
        same_unit(column, value)
    return Type("scalar", INSTRUMENTS)


def _filter(args: Args, view: View) -> Figure:
    column, bound = args["column"], args["value"]
    if isinstance(bound, str):
        return _filter_by_text(args)
    if currency := bound.unit.currency:
        other = {s: f"{s} is not quoted in {currency}." for s, cell in column.cells.items() if cell.unit != bound.unit}
        if len(other) == len(column.cells):
            raise NoDataError(f"None of those is quoted in {currency}.")
        column = Column({s: c for s, c in column.cells.items() if s not in other}, column.missing | other, column.named)
    cells, notes = usable(column, args)
    passes = COMPARE[args["comparison"]]
    # Rounded, so that a rise of exactly 10% is not "more than 10%" by floating-point dust.
    digits = 12
    if args["comparison"] in ("=", "!=") and bound.unit.kind == "fraction" and round(bound.number, 4) == bound.number:
        digits = 4  # a rate equals 15.84% if it is printed so
    limit = round(bound.number, digits)
    kept = tuple(symbol for symbol, cell in cells.items() if passes(round(cell.number, digits), limit))
    return _passed(args, kept, len(cells), written(bound), notes)


def _filter_by_text(args: Args) -> Figure:
    cells, notes = usable(args["column"], args)
    kept = tuple(symbol for symbol, cell in cells.items() if passes_text_test(cell, args["comparison"], args["value"]))
    return _passed(args, kept, len(cells), args["value"], notes)


def _passed(args: Args, kept: tuple[str, ...], tested: int, bound: str, notes: tuple[Note, ...]) -> Figure:
    if not kept and len(args["column"].missing) > tested:
        notes += (Note(f"Only {tested:,} could be tested, so one of the others may pass.", gap=True),)
    return Figure(kept, INSTRUMENTS, f"{len(kept):,} of {tested:,} are {args['comparison']} {bound}", notes=notes)


def _rank(args: Args, view: View) -> Figure:
    cells, notes = usable(args["column"], args)
    if any(isinstance(cell.value, str) for cell in cells.values()):
        raise NoDataError("Text cannot be ranked.")
    is_a_contest = "within" not in args and ("limit" in args or args["column"].named)  # and not a group's list
    if len(cells) == 1 and (missing := args["column"].missing) and is_a_contest:
        why = next(iter(missing.values()))
        raise NoDataError(f"Only {next(iter(cells))} has that figure, so there is nothing to rank. {why}")
    order = sorted(cells, key=lambda symbol: cells[symbol].value, reverse=args["order"] == "descending")
    kept = order[: args.get("limit")]
    if kept and len(kept) < len(order) and cells[kept[-1]].value == cells[order[len(kept)]].value:
        notes += (Note(f"{kept[-1]} ties with {order[len(kept)]}."),)
    first = "highest" if args["order"] == "descending" else "lowest"
    return Figure(tuple(kept), INSTRUMENTS, f"{len(cells):,} sorted, {first} first", notes=notes)


def _logic(word: str, keep: Callable[..., bool]) -> Tool:
    def run(args: Args, view: View) -> Figure:
        sets = [set(each.value) for each in args["sets"]]
        kept = tuple(sorted(symbol for symbol in set().union(*sets) if keep(symbol in each for each in sets)))
        return Figure(kept, INSTRUMENTS, f"{len(kept):,} are in {word} of {len(sets)} sets")

    return Tool(
        f"{word}_of", f"The instruments in {word} of the sets.", {"sets": Param("sets")}, returns(INSTRUMENTS), run
    )


def _pick(args: Args, view: View) -> Figure:
    members, place = args["of"].value, args.get("place", 1)
    cell: Figure | None = args["column"].cells.get(members[place - 1]) if place <= len(members) else None
    if cell is None:
        raise NoDataError("No instrument is left to give a figure for.")
    return cell


def _reduce(args: Args, view: View) -> Figure:
    cells, notes = usable(args["column"], args)
    if not cells:
        raise NoDataError("No instrument is left to give a figure for.")
    numbers = [cell.number for cell in cells.values()]
    value = _REDUCERS[args["how"]](numbers)
    first = next(iter(cells.values()))
    return Figure(value, first.unit, f"{args['how']} of {len(cells):,} figures", notes=notes, is_fall=first.is_fall)


def _cell_type(args: Args, directory: Directory) -> Type:
    if "how" in args and args["column"].unit.kind in ("text", "date"):
        raise UnitError("only numbers can be reduced")
    return Type("scalar", args["column"].unit)


_TEXT, _WITHIN = Param("text", required=False), Param("set", required=False)

TOOLS = [
    Tool(
        "universe",
        "The instruments of a kind, country, list, sector or industry for which data is held. Funds also go by "
        "type (债券型), words in the name (医药/医疗), house (易方达), manager or share class.",
        {
            **dict.fromkeys(("list", *TRAITS, *FUND_TRAITS), _TEXT),
            "having": Param("text", False, ("prices", "filings", "estimates", "names")),
            "without": Param("subjects", False),
        },
        returns(INSTRUMENTS), _universe,
    ),
    Tool(
        "filter", "The instruments whose figure passes a comparison. A name or a date is given as text.",
        {"column": Param("column"), "comparison": Param("text", choices=tuple(COMPARE)), "value": Param("bound")},
        _filter_type, _filter,
    ),
    _logic("all", all),
    _logic("any", any),
    Tool(
        "rank", "The instruments in the order of their figures.",
        {
            "column": Param("column"), "order": Param("text", choices=("descending", "ascending")),
            "limit": Param("int", False), "within": _WITHIN,
        },
        returns(INSTRUMENTS), _rank,
    ),
    Tool(
        "pick", "The figure of a set's first instrument, or of the one at `place`.",
        {"column": Param("column"), "of": Param("set"), "place": Param("int", False)}, _cell_type, _pick,
    ),
    Tool(
        "reduce", "The sum, mean or median of a field over a set.",
        {"column": Param("column"), "how": Param("text", choices=tuple(_REDUCERS)), "within": _WITHIN},
        _cell_type, _reduce,
    ),
    Tool(
        "size", "How many instruments a set holds.", {"of": Param("set")}, returns(NUMBER),
        lambda args, view: Figure(float(len(args["of"].value)), NUMBER, "the size of the set"),
    ),
]  # fmt: skip
