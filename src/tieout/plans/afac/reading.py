"""From the format's calls to a plan. Call N becomes fN; dead calls are kept, so that it prints back the same."""

import re
import unicodedata
from datetime import date, datetime
from decimal import Decimal

from tieout.market.directory import Directory
from tieout.market.fields import FIELDS
from tieout.market.fields.items import ITEMS
from tieout.market.stats import stat_unit
from tieout.plans.afac.apis import APIS, ARITHMETIC, COMPARISONS, LOGIC, LOOK_UP, SCREEN, Api, Kind
from tieout.plans.afac.periods import read_period, read_year
from tieout.plans.afac.products import Products
from tieout.plans.afac.program import ApiCall, Link, Operand, Program
from tieout.plans.afac.units import Sum, guess_for, quantity, with_units
from tieout.plans.plan import Argument, Call, Plan, Quantity, Ref, Symbols, check_count
from tieout.values.errors import PlanError
from tieout.values.instruments import Instrument
from tieout.values.periods import Period
from tieout.values.units import Unit

NAME_JOINT = " | "

_KINDS: dict[str, Kind] = {tool: kind for tools in (LOOK_UP, SCREEN) for kind, tool in tools.items()}
_NUMBER = re.compile(r"[-+]?(?:\d{1,17}(?:\.\d*)?|\.\d+)(?:[eE]-\d\d?)?")
_PLACES = {"亿": 8, "万": 4, "元": 0, "角": -1, "分": -2}
_AMOUNT = re.compile("([-负]?)" + "".join(rf"(?:(\d{{1,8}}(?:\.\d+)?){word})?" for word in _PLACES))
_PRICES = ("close", "open", "high", "low", "limit_up", "limit_down")


def to_plan(program: Program, products: Products, directory: Directory, as_of: date) -> Plan:
    """Raises PlanError, naming the call. The plan is not checked: its units may still fail to meet."""
    reader = _Reader(program, products, as_of)
    for place, call in enumerate(program.calls):
        try:
            reader.add(f"f{place}", call)
        except PlanError as error:
            raise PlanError(f"Call {place} ({call.api[:40]}): {error}.") from None
    if prose := [each for each in program.results if not isinstance(each, Link)]:
        raise PlanError(f"The result {str(prose[0])[:60]!r} is not one call's value, such as api_1的结果.")
    calls = reader.calls | {call.id: call for call in with_units(reader.sums, reader.units, reader.prices, directory)}
    check_count(calls)
    results = [f"f{each.place}" for each in program.results if isinstance(each, Link)]
    return Plan(as_of=as_of, calls=[calls[id] for id in reader.order], results=results)


def _number(operand: Operand) -> Decimal | Quantity | None:
    """Also `5%`, and an amount such as `1亿1106万3485元37分`."""
    text = unicodedata.normalize("NFKC", operand) if isinstance(operand, str) else ""
    if _NUMBER.fullmatch(text):
        return Decimal(text)
    if text.endswith("%") and _NUMBER.fullmatch(text[:-1]):
        return quantity(Decimal(text[:-1]).scaleb(-2), "fraction")
    if (amount := _AMOUNT.fullmatch(text)) and any(parts := amount.groups()[1:]):
        total = sum(Decimal(part or 0).scaleb(place) for part, place in zip(parts, _PLACES.values(), strict=True))
        return Decimal(-total if amount[1] else total)
    return None


def _shown(operand: Operand) -> str:
    return f"api_{operand.place}的结果" if isinstance(operand, Link) else repr(operand)[:60]


def _expect(call: ApiCall, *what: str) -> None:
    if len(call.operands) != len(what):
        raise PlanError(
            f"it takes {len(what)} parameter{'s' * (len(what) > 1)} ({', '.join(what)}), and has {len(call.operands)}"
        )


def _unit(field: str, api: Api, kind: Kind) -> Unit:
    return stat_unit(FIELDS[field].unit_for(Instrument("", kind=kind, currency="CNY")), api.stat or "last")


class _Reader:
    def __init__(self, program: Program, products: Products, as_of: date) -> None:
        self.program, self.products, self.as_of = program, products, as_of
        self.order: list[str] = []
        self.calls: dict[str, Call] = {}
        self.sums: list[Sum] = []
        self.units: dict[str, Unit] = {}
        self.prices: set[str] = set()

    def _put(self, id: str, tool: str, label: str = "", **args: Argument) -> Ref:
        self.order.append(id)
        self.calls[id] = Call(id=id, tool=tool, args=args, label=label)
        return Ref(ref=id)

    def add(self, id: str, call: ApiCall) -> None:
        if call.api in ARITHMETIC:
            self._arithmetic(id, call)
        elif call.api in LOGIC:
            sets: list[Ref | Quantity] = [Ref(ref=f"f{each.place}") for each in call.operands if isinstance(each, Link)]
            if len(sets) < max(len(call.operands), 2):
                raise PlanError("it takes the results of two screens")
            self._put(id, LOGIC[call.api], sets=sets)
        elif call.tool not in APIS:
            raise PlanError(f"the format has no such API under the tool {call.tool[:40]!r}")
        elif call.api not in APIS[call.tool]:
            raise PlanError(f"the tool {call.tool} has no such API")
        elif call.tool in SCREEN.values():
            self._screen(id, call, APIS[call.tool][call.api], _KINDS[call.tool])
        elif call.api == "查询代码":
            self._code(id, call, _KINDS[call.tool])
        else:
            self._look_up(id, call, APIS[call.tool][call.api], _KINDS[call.tool])

    def _arithmetic(self, id: str, call: ApiCall) -> None:
        if len(call.operands) < 2 or ARITHMETIC[call.api] in ("subtract", "divide"):
            _expect(call, "a number", "a number")
        operands = []
        for each in call.operands:
            if (operand := Ref(ref=f"f{each.place}") if isinstance(each, Link) else _number(each)) is None:
                raise PlanError(f"{_shown(each)} is neither a number nor a call's result")
            operands.append(operand)
        self.order.append(id)
        self.sums.append(Sum(id, ARITHMETIC[call.api], tuple(operands)))

    def _code(self, id: str, call: ApiCall, kind: Kind) -> None:
        _expect(call, "a list of names")
        given = call.operands[0]
        names = () if isinstance(given, Link) else (given,) if isinstance(given, str) else given
        if not all(names) or not 0 < len(label := NAME_JOINT.join(names)) <= 300:
            raise PlanError("it takes a list of names, of at most 300 characters in all")
        symbols = tuple(self.products.symbol(name, kind) for name in names)
        self._put(id, "symbol", label, of=symbols[0] if len(symbols) == 1 else Symbols(symbols=symbols))
        self.units[id] = Unit("text")

    def _args(self, api: Api, period: Operand | None) -> dict[str, Argument]:
        args: dict[str, Argument] = {"stat": api.stat} if api.stat else {}
        if api.years:
            return args | {"period": Period.trailing(api.years, "year")}
        if period is None:
            return args
        if not isinstance(period, str):
            raise PlanError(f"{_shown(period)} is not a period")
        when = read_year(period) if api.timed == "year" else read_period(period, self.as_of)
        return {"period": when} | ({} if when.is_point and api.stat == "first" else args)

    def _look_up(self, id: str, call: ApiCall, api: Api, kind: Kind) -> None:
        _expect(call, "a code", *["a period"] * (api.timed != "no"))
        source = call.operands[0]
        origin = self.program.calls[source.place] if isinstance(source, Link) else None
        if origin and origin.tool == call.tool and origin.api in ("查询代码", *["查询基金经理"] * api.of_manager):
            assert isinstance(source, Link)
            of = self.calls[f"f{source.place}"].args["of"]
        elif isinstance(source, tuple) and source and all(re.fullmatch(r"\d{6}(\.\w\w)?", each) for each in source):
            symbols = tuple(self.products.symbol(code, kind) for code in source)
            of = symbols[0] if len(symbols) == 1 else Symbols(symbols=symbols)
        elif origin and isinstance(source, Link) and self._screens(origin, kind):
            of = Ref(ref=f"f{source.place}")
        else:
            raise PlanError(f"{_shown(source)} is not the result of {call.tool}'s 查询代码")
        self._put(id, api.field, "", of=of, **self._args(api, call.operands[1] if api.timed != "no" else None))
        self.units[id] = _unit(api.field, api, kind)
        if api.field in _PRICES and api.stat != "change":
            self.prices.add(id)

    def _screens(self, call: ApiCall, kind: Kind) -> bool:
        """Whether the call gives a set of instruments of this kind."""
        while call.api in LOGIC and isinstance(first := call.operands[0], Link):
            call = self.program.calls[first.place]
        return call.tool == SCREEN[kind]

    def _screen(self, id: str, call: ApiCall, api: Api, kind: Kind) -> None:
        _expect(call, "an operator", "a value", *["a period"] * (api.timed != "no"))
        operator, value, period = (*call.operands, None)[:3]
        if api.timed == "year" and not re.fullmatch(r"(19|20)\d\d(\.0|年)?", str(period)):
            value, period = period, value  # one definition gives the year first
        if not isinstance(operator, str) or operator not in COMPARISONS:
            raise PlanError(f"its operator is not one of {', '.join(COMPARISONS)}")
        if isinstance(value, tuple) and len(value) == 1:
            value = value[0]
        field = api.band if api.band and isinstance(value, str) and _number(value) is None else api.field
        bound = _bound(value, _unit(field, api, kind), api)
        column = self._put(f"c{id[1:]}", field, "", of=self._universe(kind), **self._args(api, period))
        self._put(id, "filter", column=column, comparison=COMPARISONS[operator], value=bound)

    def _universe(self, kind: Kind) -> Ref:
        """Published tables cover many stocks and funds whose prices are not held."""
        if (id := f"{kind}s") not in self.calls:
            apis = [APIS[call.tool].get(call.api) for call in self.program.calls if call.tool == SCREEN[kind]]
            needs_prices = all(api and FIELDS[api.field].priced and api.field not in ITEMS for api in apis)
            self._put(id, "universe", kind=kind, country="CN", having="prices" if needs_prices else "names")
        return Ref(ref=id)


def _bound(value: Operand | None, unit: Unit, api: Api) -> Argument:
    """What a screen compares with, in the field's own unit."""
    if isinstance(value, Link):
        return Ref(ref=f"f{value.place}")
    if not isinstance(value, str) or not value:
        raise PlanError("its value must be one number, date or name")
    if unit.kind == "text":
        return value.removesuffix(".0")
    if unit.kind == "date":
        try:
            return str(datetime.strptime(value.removesuffix(".0").replace("-", "").rjust(8, "?"), "%Y%m%d").date())
        except ValueError:
            raise PlanError(f"{_shown(value)} is not a date such as 20130925") from None
    if (number := _number(value)) is None:
        raise PlanError(f"{_shown(value)} is not a number")
    if isinstance(number, Quantity):
        return number
    return quantity(number.scaleb(-2) if api.in_percent else number, guess_for(unit))
