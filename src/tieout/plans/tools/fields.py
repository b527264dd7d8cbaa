"""A tool for each field. Given a set of instruments, it is computed for all of them in one call."""

from tieout.market.directory import Directory
from tieout.market.fields import FIELDS, Field, Query
from tieout.market.stats import COMPARE, COUNTS, stat_unit
from tieout.market.view import View
from tieout.plans.plan import Symbols
from tieout.plans.tools.arithmetic import same_unit
from tieout.plans.tools.base import Args, Param, Tool, Type, named_symbols
from tieout.values.errors import NoDataError, PlanError
from tieout.values.figures import Column, Figure, Series, Value
from tieout.values.instruments import Instrument
from tieout.values.periods import NOW, Period
from tieout.values.units import FRACTION, Unit, money


def _tool(field: Field) -> Tool:
    params = {"of": Param("subjects")}
    if field.timing != "undated":
        params["period"] = Param("period", required=field.timing == "window")
    if field.timing in ("day", "window"):
        params["since"] = Param("period", required=False)
    if len(field.stats) > 1:
        params["stat"] = Param("text", required=False, choices=field.stats)
    if "count" in field.stats:
        params["comparison"] = Param("text", required=False, choices=tuple(COMPARE))
        params["threshold"] = Param("number", required=False)
    if field.paired:
        params["against"] = Param("symbol")
    if field.name == "sharpe":
        params["rate"] = Param("number", required=False)

    def unit_of(of: object, directory: Directory) -> Unit:
        symbols = [of] if isinstance(of, str) else list(of.symbols) if isinstance(of, Symbols) else []
        units = {field.unit_for(each) for each in directory.many(symbols)} or {field.unit_for(None)}
        if len(units) == 1:
            return units.pop()
        # A mixed set: its cells carry their own units, which are checked when two of them meet.
        return money(None) if any(unit.kind == "money" for unit in units) else min(units, key=str)

    def infer(args: Args, directory: Directory) -> Type:
        stat, single, unit = (
            args.get("stat", field.stats[0]),
            isinstance(args["of"], str),
            unit_of(args["of"], directory),
        )
        if ("threshold" in args) != ("comparison" in args) or ("threshold" in args and stat not in COUNTS):
            raise PlanError("a comparison and a threshold go together, and only with stat count, share or streak")
        if "threshold" in args:
            same_unit(unit, args["threshold"].unit)
        if "rate" in args:
            same_unit(FRACTION, args["rate"].unit)
        if stat == "history" and not single:
            raise PlanError("a history is of one instrument")
        if field.timing == "fiscal" and unit.kind == "fraction" and stat != "last":
            stat = "change"
        return Type("series" if stat == "history" else "scalar" if single else "column", stat_unit(unit, stat))

    def one(args: Args, view: View, instrument: Instrument) -> Figure | Series:
        amount = args.get("threshold") or args.get("rate")
        against = view.directory[args["against"]] if field.paired else None
        period, stat = args.get("period", NOW), args.get("stat", field.stats[0])
        if "since" in args:  # a start that another call found in the data
            first, last = (each.window(view.as_of).last for each in (args["since"], period))
            if first > last:
                raise NoDataError("That period ends before it starts.")
            period = Period(kind="range", start=first, end=last)
        found = field.compute(
            Query(view, instrument, period, stat, against, amount and amount.number, args.get("comparison"))
        )
        found.subject = instrument.symbol
        return found

    def run(args: Args, view: View) -> Value:
        of = args["of"]
        if isinstance(of, str):
            return one(args, view, view.directory[of])
        instruments = view.directory.many(of.symbols if isinstance(of, Symbols) else of.value)
        view.prefetch(instruments)
        column = Column({}, named=isinstance(of, Symbols))
        for instrument in instruments:
            try:
                cell = one(args, view, instrument)
                assert isinstance(cell, Figure)
                column.cells[instrument.symbol] = cell
            except NoDataError as error:
                column.missing[instrument.symbol] = str(error)
        if column.missing and not column.cells:
            raise NoDataError(next(iter(column.missing.values())))
        return column

    return Tool(
        field.name,
        field.meaning,
        params,
        infer,
        run,
        named_symbols if field.priced or field.name == "dividends" else None,
    )


TOOLS = [_tool(field) for field in FIELDS.values()]
