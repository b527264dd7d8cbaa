"""From a plan to the format's calls. The format is a subset, so a call outside it is refused by name."""

from datetime import date
from decimal import Decimal

from tieout.market.directory import Directory
from tieout.market.fields import FIELDS
from tieout.plans.afac import apis
from tieout.plans.afac.apis import APIS, LOOK_UP, SCREEN, Api, Kind
from tieout.plans.afac.periods import period_text, year_text
from tieout.plans.afac.products import Products
from tieout.plans.afac.program import ApiCall, Link, Operand, Program
from tieout.plans.afac.reading import NAME_JOINT
from tieout.plans.checker import ordered
from tieout.plans.plan import Argument, Call, Plan, Quantity, Ref, Symbols
from tieout.values.errors import PlanError
from tieout.values.periods import NOW, Period

_OPERATIONS = {tool: name for name, tool in (apis.ARITHMETIC | apis.LOGIC).items()}
_OPERATORS = {sign: word for word, sign in reversed(apis.COMPARISONS.items())}
_QUOTIENTS = ("divide", "share", "shares_for")
# Fields that the format does not tell from the one that an API of its own is read as.
_SAME: dict[Kind, dict[str, str]] = {
    "stock": {"eps": "basic_eps", "total_return": "price_return", "daily_return": "price_return"},
    "fund": {"purchase_fee": "charged_purchase_fee", "daily_return": "total_return"},
}


def to_program(plan: Plan, products: Products, directory: Directory, as_of: date) -> Program:
    """Raises PlanError for a plan outside the format. `as_of` is the day that 昨日 and 上月 count from."""
    if plan.chart:
        raise PlanError(f"Call {plan.chart[0]} is drawn, and the AFAC format has no charts.")
    printer = _Printer(plan, products, directory, as_of)
    for call in ordered(plan):
        try:
            printer.add(call)
        except PlanError as error:
            raise PlanError(f"Call {call.id} ({call.tool}) is outside the AFAC format: {error}.") from None
    if unprinted := [id for id in plan.results if id not in printer.links]:
        call = printer.by_id[unprinted[0]]
        raise PlanError(f"Call {call.id} ({call.tool}) is outside the AFAC format: a whole market is only screened.")
    return Program(tuple(printer.calls), tuple(printer.links[id] for id in plan.results))


def _digits(value: Decimal) -> str:
    return f"{value:f}"


def _symbols(of: str | Symbols) -> tuple[str, ...]:
    return of.symbols if isinstance(of, Symbols) else (of,)


class _Printer:
    def __init__(self, plan: Plan, products: Products, directory: Directory, as_of: date) -> None:
        self.by_id = {call.id: call for call in plan.calls}
        self.products, self.directory, self.as_of = products, directory, as_of
        self.calls: list[ApiCall] = []
        self.links: dict[str, Link] = {}
        self._sources: dict[tuple[str, str | Symbols], Link] = {}
        self._markets: dict[str, Kind] = {}
        """Of each universe and each column over one. They print only as part of a screen."""
        self._kinds: dict[str, Kind] = {}
        """Of each screen's members."""

    def _put(self, tool: str, api: str, *operands: Operand) -> Link:
        self.calls.append(ApiCall(tool, api, operands))
        return Link(len(self.calls) - 1)

    def _do(self, tool: str, *operands: Operand) -> Link:
        return self._put(
            apis.LOGIC_TOOL if tool.endswith("_of") else apis.ARITHMETIC_TOOL, _OPERATIONS[tool], *operands
        )

    def _fold(self, tool: str, operands: list[Operand]) -> Link:
        """Every operation of the format takes two."""
        if len(operands) == 1 and isinstance(operands[0], Link):
            return operands[0]
        link = self._do(tool, *(*operands, "1" if tool == "multiply" else "0")[:2])
        for each in operands[2:]:
            link = self._do(tool, link, each)
        return link

    def _operand(self, argument: Argument) -> Operand:
        if isinstance(argument, Quantity):
            if argument.currency not in (None, "CNY"):
                raise PlanError(f"its amounts are in yuan, and this one is in {argument.currency}")
            return _digits(argument.value)
        if not isinstance(argument, Ref) or argument.ref not in self.links:
            raise PlanError("it works on a whole market")
        return self.links[argument.ref]

    def add(self, call: Call) -> None:
        of = call.args.get("of")
        if call.tool == "universe":
            self._markets[call.id] = _market(call)
        elif call.tool in FIELDS and isinstance(of, Ref) and of.ref in self._markets:
            self._markets[call.id] = self._markets[of.ref]
        elif call.tool in FIELDS:
            self.links[call.id] = self._look_up(call)
        elif call.tool == "filter":
            self.links[call.id] = self._screen(call)
        else:
            self.links[call.id] = self._operation(call)

    def _operation(self, call: Call) -> Link:
        tool, args = call.tool, call.args
        if tool in ("add", "multiply", "average", "all_of", "any_of"):
            (given,) = args.values()
            assert isinstance(given, list)
            if kind := next((self._kinds[id] for id in call.uses() if id in self._kinds), None):
                self._kinds[call.id] = kind
            total = self._fold("add" if tool == "average" else tool, [self._operand(each) for each in given])
            return self._do("divide", total, str(len(given))) if tool == "average" else total
        if tool in ("times_100", "as_rate"):
            return self._fold("multiply", [self._operand(args["value"]), *["100"] * (tool == "times_100")])
        if tool not in ("subtract", "percent_change", "grow", "deduct", "discount", *_QUOTIENTS):
            raise PlanError("it has no such operation")
        a, b = (self._operand(args[name]) for name in ("a", "amount", "b", "rate", "price") if name in args)
        if tool == "percent_change":
            return self._do("divide", self._do("subtract", a, b), b)
        if tool in ("grow", "deduct", "discount"):
            factor = self._do("subtract" if tool == "deduct" else "add", "1", b)
            return self._do("divide" if tool == "discount" else "multiply", a, factor)
        return self._do("divide" if tool in _QUOTIENTS else tool, a, b)

    def _kind(self, of: Argument) -> Kind:
        if isinstance(of, Ref):
            if of.ref not in self._kinds:
                raise PlanError("its instruments come from no screen")
            return self._kinds[of.ref]
        instruments = self.directory.many(of.symbols if isinstance(of, Symbols) else [str(of)])
        kind: Kind = "fund" if instruments[0].kind == "fund" else "stock"
        if others := [each.symbol for each in instruments if (each.country, each.kind) != ("CN", kind)]:
            raise PlanError(f"it covers Chinese stocks or Chinese funds, and {others[0]} is not among them")
        return kind

    def _source(self, field: str, of: str | Symbols, kind: Kind, names: tuple[str, ...] = ()) -> Link:
        """The call that gives the code or the manager of `of`. One is added if the plan has none."""
        if names or (field, of) not in self._sources:
            if field == "symbol":
                link = self._put(LOOK_UP[kind], "查询代码", names or tuple(map(self.products.name, _symbols(of))))
            else:
                link = self._put(LOOK_UP[kind], "查询基金经理", self._source("symbol", of, kind))
            self._sources[field, of] = link
        return self._sources[field, of]

    def _look_up(self, call: Call) -> Link:
        of = call.args["of"]
        kind = self._kind(of)
        name, api, period = self._api(call, LOOK_UP[kind], kind)
        if not isinstance(of, str | Symbols):
            if call.tool == "symbol":
                raise PlanError("it looks codes up only by name")
            return self._put(LOOK_UP[kind], name, self._operand(of), *period)
        if call.tool == "symbol":
            # A plan that was read from the format keeps each name as it was written, in the label.
            names = tuple(filter(None, call.label.split(NAME_JOINT)))
            meant = tuple(self.products.symbol(name, kind) for name in names)
            return self._source("symbol", of, kind, names if meant == _symbols(of) else ())
        link = self._put(
            LOOK_UP[kind], name, self._source("manager" if api.of_manager else "symbol", of, kind), *period
        )
        if call.tool == "manager":
            self._sources["manager", of] = link
        return link

    def _screen(self, call: Call) -> Link:
        column, value = call.args["column"], call.args["value"]
        if not isinstance(column, Ref) or column.ref not in self._markets:
            raise PlanError("it screens only a whole market")
        if call.args["comparison"] not in _OPERATORS:
            raise PlanError(f"it has no comparison {call.args['comparison']}")
        kind = self._kinds[call.id] = self._markets[column.ref]
        name, api, period = self._api(self.by_id[column.ref], SCREEN[kind], kind)
        if isinstance(value, str):
            is_date = FIELDS[api.field].unit_for(None).kind == "date"
            bound: Operand = f"{value.replace('-', '')}.0" if is_date else value
        elif isinstance(value, Quantity) and api.in_percent:
            bound = _digits(value.value.scaleb(2))
        elif api.in_percent:
            raise PlanError("it compares this field only with a constant")
        else:
            bound = self._operand(value)
        # One definition gives the year before the value.
        rest = (*period, bound) if name == "查询年度收益率" else (bound, *period)
        return self._put(SCREEN[kind], name, _OPERATORS[str(call.args["comparison"])], *rest)

    def _api(self, call: Call, tool: str, kind: Kind) -> tuple[str, Api, tuple[str, ...]]:
        """The API for a field's call, and its period if it takes one."""
        if extra := [name for name in call.args if name not in ("of", "period", "stat")]:
            raise PlanError(f"its {call.tool} takes no {extra[0]}")
        period, default = call.args.get("period"), FIELDS[call.tool].stats[0]
        if not isinstance(period, Period | None):
            raise PlanError("it takes no period from another call")
        field, stat = _SAME[kind].get(call.tool, call.tool), call.args.get("stat", default)
        is_point = period is None or period.is_point
        own = {name: api for name, api in APIS[tool].items() if field in (api.field, api.band)}
        if not own:
            raise PlanError(f"{tool} has no API for the {FIELDS[call.tool].label}")
        if call.tool == "daily_return" and not is_point:
            raise PlanError("it has a daily return only for one day")
        fitting = [
            (name, api, words)
            for name, api in own.items()
            if ((api.stat or default) == stat or (api.stat == "first" and is_point and stat == default))
            and (words := self._period(api, period)) is not None
        ]
        if not fitting:
            what = FIELDS[call.tool].label if stat == default else f"{stat} of the {FIELDS[call.tool].label}"
            raise PlanError(f"it cannot ask for the {what} {(period or NOW).describe(self.as_of)}")
        # 当前价 and 收盘价 of 今日 are one figure; a plan tells them apart by whether it gives the period.
        return min(fitting, key=lambda each: bool(each[2]) == (period is None))

    def _period(self, api: Api, period: Period | None) -> tuple[str, ...] | None:
        """The API's operands for the period; None if it cannot express it."""
        period = period or NOW
        if api.years:
            return () if period == Period.trailing(api.years, "year") else None
        text = (year_text if api.timed == "year" else period_text)(period, self.as_of)
        if api.timed == "no":
            is_latest = period == Period(kind="fiscal", grain=period.grain)
            return () if text == "今日" or is_latest else None
        return (text,) if text else None


def _market(call: Call) -> Kind:
    args = {name: value for name, value in call.args.items() if name != "having"}
    if args == {"kind": "stock", "country": "CN"}:
        return "stock"
    if args in ({"kind": "fund", "country": "CN"}, {"kind": "fund"}):
        return "fund"
    raise PlanError("it screens all Chinese stocks or all Chinese funds, and no other set")
