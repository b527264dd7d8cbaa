"""A tool for each field. Given a set of instruments, it is computed for all of them in one call."""

from functools import partial

from tieout.market.directory import Directory
from tieout.market.fields import FIELDS, Field, Query
from tieout.market.fields.funds import since_launch
from tieout.market.stats import COMPARE, COUNTS, stat_unit
from tieout.market.sweeps import swept
from tieout.market.symbols import stands_in_for
from tieout.market.view import View
from tieout.plans.plan import Symbols
from tieout.plans.tools.arithmetic import same_unit
from tieout.plans.tools.base import Args, Param, Tool, Type, is_held, named_symbols
from tieout.values.errors import NoDataError, PlanError
from tieout.values.figures import Column, Deferred, Figure, Series, Value
from tieout.values.instruments import Instrument
from tieout.values.periods import NOW, Period
from tieout.values.units import FRACTION, Unit, money


def _params(field: Field) -> dict[str, Param]:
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
    return params


def _unit(field: Field, args: Args, directory: Directory) -> Unit:
    units = {field.unit_for(each) for each in directory.many(named_symbols({"of": args["of"]}))}
    if len(units) <= 1:
        return units.pop() if units else field.unit_for(None)
    # A mixed set: its cells carry their own units, which are checked when two of them meet.
    return money(None) if any(unit.kind == "money" for unit in units) else min(units, key=str)


def _infer(field: Field, args: Args, directory: Directory) -> Type:
    stat, unit = args.get("stat", field.stats[0]), _unit(field, args, directory)
    single = isinstance(args["of"], str)
    if ("threshold" in args) != ("comparison" in args) or ("threshold" in args and stat not in (*COUNTS, "first")):
        raise PlanError("a comparison and a threshold go together, and only with stat count, share, streak or first")
    if "threshold" in args:
        same_unit(unit, args["threshold"].unit)
    if "rate" in args:
        same_unit(FRACTION, args["rate"].unit)
    if stat == "history":
        if not single:
            raise PlanError("a history is of one instrument")
        return Type("series", unit)
    if field.timing == "fiscal" and unit.kind == "fraction" and stat != "last":
        stat = "change"  # a margin moves by points
    return Type("scalar" if single else "column", stat_unit(unit, stat))


def _period(args: Args, view: View) -> Period:
    """`since` is a start that another call found in the data."""
    period: Period = args.get("period", NOW)
    if "since" not in args:
        return period
    first, last = args["since"].window(view.as_of).last, period.window(view.as_of).last
    if first > last:
        raise NoDataError("That period ends before it starts.")
    return Period(kind="range", start=first, end=None if period.kind == "now" else last)


def _one(field: Field, args: Args, view: View, instrument: Instrument) -> Figure | Series:
    if name := stands_in_for(instrument.symbol):
        raise NoDataError(f"I have no {field.label} for {name}: I know no single {instrument.kind} of that name.")
    query = Query(
        view,
        instrument,
        _period(args, view),
        args.get("stat", field.stats[0]),
        against=view.directory[args["against"]] if field.paired else None,
        rate=args["rate"].number if "rate" in args else 0.0,
        test=(args["comparison"], args["threshold"].number) if "threshold" in args else None,
        in_screen=isinstance(args["of"], Figure),
    )
    if "threshold" in args:  # in a set, only now is each one's currency known
        same_unit(field.unit_for(instrument), args["threshold"].unit)
    try:
        found = field.compute(query)
    except NoDataError as error:
        # Among a fund's many figures, "no NAV history" alone would not tell which one is missing.
        is_unnamed = field.name != "close" and field.label not in str(error)
        if is_unnamed and (instrument.country == "CN" or not field.common):
            raise NoDataError(f"I cannot tell the {field.label}. {error}") from None
        raise
    if instrument.kind == "fund":
        found.notes = since_launch(query, found.notes)
    found.subject = instrument.symbol
    return found


def _cell(field: Field, args: Args, view: View, instrument: Instrument) -> Figure:
    cell = _one(field, args, view, instrument)
    assert isinstance(cell, Figure)
    return cell


def _swept(field: Field, args: Args, view: View, instruments: list[Instrument]) -> dict[str, float]:
    if field.sweep is None or args.get("stat", field.stats[0]) != "last":
        return {}
    try:
        return swept(field.sweep, view, instruments, _period(args, view))
    except NoDataError:  # of the period, which each cell will report
        return {}


def _run(field: Field, args: Args, view: View) -> Value:
    of = args["of"]
    if isinstance(of, str):
        return _one(field, args, view, view.directory[of])
    instruments = view.directory.many(of.symbols if isinstance(of, Symbols) else of.value)
    view.prefetch(instruments)
    column = Column({}, named=isinstance(of, Symbols) or is_held(of))
    known, unit = {} if column.named else _swept(field, args, view, instruments), field.unit_for(None)
    for instrument in instruments:
        work = partial(_cell, field, args, view, instrument)
        try:
            value = known.get(instrument.symbol)
            column.cells[instrument.symbol] = work() if value is None else Deferred.of(value, unit, work)
        except NoDataError as error:
            column.missing[instrument.symbol] = str(error)
    if column.missing and not column.cells:
        raise NoDataError(next(iter(column.missing.values())))
    return column


def _tool(field: Field) -> Tool:
    return Tool(field.name, field.meaning, _params(field), partial(_infer, field), partial(_run, field))


TOOLS = [_tool(field) for field in FIELDS.values()]
