"""What each value of a plan is called, and what stands behind it."""

from datetime import date

from tieout.market.directory import title
from tieout.market.fields import FIELDS
from tieout.market.fields.snapshots import Detailed
from tieout.plans.executor import Outcome
from tieout.plans.plan import Call, Quantity, Ref, Symbols
from tieout.team import own_labels
from tieout.values.figures import Column, Figure, Note, Rows, Series, Value, parts_of
from tieout.values.formats import show, show_day
from tieout.values.periods import NOW, Grain, Period, name_of

MOST_ROWS = 50
"""Of a table in an answer."""
RETURN_LENGTHS: dict[str, Grain] = {
    "daily_return": "day",
    "weekly_return": "week",
    "monthly_return": "month",
    "quarterly_return": "quarter",
    "yearly_return": "year",
}
_STATS = {
    "first": "first {}",
    "max": "highest {}",
    "min": "lowest {}",
    "mean": "average {}",
    "median": "median {}",
    "sum": "total {}",
    "percentile": "percentile of the {}",
    "change": "change in the {}",
    "growth": "percentage change in the {}",
}
_FILED_STATS = {
    "growth": "year-on-year change in {}",
    "change": "year-on-year change in {}",
    "step_growth": "change on the previous period in {}",
}
_COUNTS = {"count": "number", "share": "share", "streak": "longest run"}
_COMPARISONS = {
    ">": "above",
    ">=": "of at least",
    "<": "below",
    "<=": "of at most",
    "=": "equal to",
    "!=": "other than",
    "beyond": "in either direction beyond",
}
_FREQUENCIES: dict[str, Grain] = {"monthly": "month", "quarterly": "quarter", "annual": "year"}
_SETS = {
    "rank": "ranking",
    "universe": "instruments covered",
    "filter": "instruments that pass",
    "all_of": "instruments that pass",
    "any_of": "instruments that pass",
}
# What the result of a tool that is named by a verb is called, where its call has no label.
_RESULTS = {
    "add": "sum",
    "subtract": "difference",
    "multiply": "product",
    "divide": "ratio",
    "percent_change": "percentage change",
    "grow": "amount after the return",
    "deduct": "amount after the deduction",
    "discount": "amount before the return",
    "compound": "compounded amount",
    "as_rate": "rate",
    "times_100": "product",
    "shares_for": "number of shares",
    "at_least_zero": "amount, if above zero",
    "ceiling": "number, rounded up",
    "floor": "number, rounded down",
    "annualise": "annualised return",
    "size": "number of instruments",
    "purchases": "number of purchases",
    "simulate": "total of the purchases",
    "convert": "converted amount",
    "coming_earnings": "facts",
    "dcf": "DCF value per share",
    "dcf_steps": "steps of the DCF",
    "dcf_sensitivity": "sensitivity table",
}


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def members(value: Value | None) -> tuple[str, ...] | None:
    """The symbols of a set of instruments; None for any other value."""
    return value.value if isinstance(value, Figure) and isinstance(value.value, tuple) else None


class Labels:
    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome
        self.calls = {call.id: call for call in outcome.plan.calls}
        self._directory = outcome.view.directory

    def _ref(self, id: str, name: str) -> str:
        argument = self.calls[id].args.get(name)
        return argument.ref if isinstance(argument, Ref) else ""

    def source_call(self, id: str) -> Call:
        """The call that computed this figure: for a pick, its column's."""
        return self.calls[self._ref(id, "column") if self.calls[id].tool == "pick" else id]

    def is_field(self, id: str) -> bool:
        """Whether the figure goes by its field's own name."""
        call = self.source_call(id)
        return call.tool in FIELDS and not call.label

    def bound(self, id: str, name: str) -> str:
        """A call's comparison in words: "above 20%"."""
        call = self.calls[id]
        given, found = call.args[name], self.outcome.values.get(self._ref(id, name))
        text = show(given.value, given.measures) if isinstance(given, Quantity) else ""
        if isinstance(given, str):
            text = given
        if isinstance(found, Figure):
            owner = f"{self._directory[found.subject].name}'s " if found.subject else ""
            text = owner + show(found.value, found.unit)
        return f"{_COMPARISONS[str(call.args['comparison'])]} {text}"

    def what(self, id: str) -> str:
        """The figure's name alone: "highest close"."""
        call = self.source_call(id)
        if call.tool in ("date_of", "start_of") and not call.label:
            inner = self._ref(call.id, "value")
            if self.calls[inner].tool == "max_drawdown":
                return "date of the peak" if call.tool == "start_of" else "date of the trough"
            edge = "first day" if call.tool == "start_of" else "date"
            return f"{edge} of the {self.what(inner)}"
        if call.tool == "reduce" and not call.label:
            return f"{call.args['how']} of the {self.what(self._ref(call.id, 'column'))}"
        if call.tool == "backtest_result" and not call.label:
            joint = "for" if call.args["measure"] in ("beta", "correlation", "paid_in", "trades", "costs") else "of"
            return f"{own_labels.bare_name(call, self._directory)} {joint} {self.owner(call.id)}"
        if call.tool in own_labels.TOOLS and not call.label:
            return own_labels.name(call, self._directory)
        if isinstance(found := self.outcome.values.get(call.id), Detailed):
            return found.name
        if call.label or call.tool not in FIELDS:
            return call.label or _RESULTS.get(call.tool, call.tool.replace("_", " "))
        label = self._with_stat(call, self._field_label(call))
        if FIELDS[call.tool].paired:
            return f"{label} against {title(self._directory[str(call.args['against'])])}"
        return label

    def owner(self, id: str) -> str:
        """Whose a figure of a portfolio or of a backtest is."""
        if self.calls[id].tool != "backtest_result":
            return own_labels.owner(self.calls[id], self._directory)
        run = self.outcome.values.get(self._ref(id, "backtest"))
        return title(self._directory[run.subject]) if isinstance(run, Series) else "the strategy"

    def part(self, id: str, key: str, figure: Figure) -> str:
        """The full name of one of a value's parts."""
        whole = self.outcome.values[id]
        if isinstance(whole, Series):
            return f"{own_labels.measure_name(key)} for {title(self._directory[whole.subject])} {figure.when}"
        if figure.subject:
            return f"{figure.name} of {title(self._directory[figure.subject])}"
        return figure.name if self.calls[id].tool == "rebalance" else f"{self.what(id)} {figure.when}: {figure.name}"

    def _field_label(self, call: Call) -> str:
        of = call.args["of"]
        first = of.symbols[0] if isinstance(of, Symbols) else of
        if call.tool == "close" and isinstance(first, str):
            return {"series": "value", "fund": "NAV"}.get(self._directory[first].kind or "", "close")
        if call.tool == "close" and isinstance(of, Ref) and self.calls[of.ref].args.get("kind") == "fund":
            return "NAV"
        return FIELDS[call.tool].label

    def _with_stat(self, call: Call, label: str) -> str:
        field, stat, period = FIELDS[call.tool], str(call.args.get("stat", "")), call.args.get("period", NOW)
        if stat in _COUNTS:
            if call.tool == "dividends":
                return "number of dividends"
            counted = RETURN_LENGTHS.get(call.tool, "reading" if label == "value" else "day")
            counted = "report" if call.tool == "earnings_move" else counted
            test = f" with a {label} {self.bound(call.id, 'threshold')}" if "threshold" in call.args else ""
            return f"{_COUNTS[stat]} of {counted}s{test}"
        if stat == "first" and "threshold" in call.args:
            level, side = call.args["threshold"], "above" if ">" in str(call.args["comparison"]) else "below"
            if isinstance(level, Quantity):
                return f"first {label} to cross {side} {show(level.value, level.measures)}"
        if stat in ("max", "min") and call.tool in RETURN_LENGTHS:
            return f"{'best' if stat == 'max' else 'worst'} {label}"
        if not stat and field.stats[0] == "sum" and isinstance(period, Period) and not period.is_point:
            stat = "sum"
        templates = _FILED_STATS if field.timing == "fiscal" else _STATS
        return templates.get(stat, "{}").format(label)

    def when(self, id: str, figure: Figure | Series | None = None) -> str:
        """The figure's period, as a phrase that can follow its name."""
        if isinstance(figure, Figure) and figure.when:
            return figure.when
        call = self.source_call(id)
        if call.tool in ("subtract", "divide", "share", "add", "average"):
            return self._shared_period(call)
        if call.tool == "reduce":
            return self.when(self._ref(call.id, "column"))
        if call.tool == "breakdown" and isinstance(column := self.outcome.values.get(call.id), Column):
            return [*column.cells.values(), *column.parts.values()][-1].when
        if call.tool not in FIELDS or FIELDS[call.tool].timing == "undated":
            return ""
        period, since = call.args.get("period", NOW), self.outcome.values.get(self._ref(call.id, "since"))
        if isinstance(since, Figure):
            return f"since {show(since.value, since.unit)}"
        return period.describe(self.outcome.view.as_of) if isinstance(period, Period) else ""

    def _shared_period(self, call: Call) -> str:
        """A difference, a ratio or a sum of fields over one period is for that period."""
        ids = set(call.uses())
        figures = {id: value for id in ids if isinstance(value := self.outcome.values.get(id), Figure)}
        if len(ids) < 2 or len(figures) < len(ids) or any(self.calls[id].tool not in FIELDS for id in ids):
            return ""
        # As each figure gives it, or else as it was asked for: two companies' fiscal years end on different days.
        for phrases in ({self.when(*each) for each in figures.items()}, {self.when(id) for id in ids}):
            if len(phrases) == 1:
                phrase = phrases.pop()
                return "" if phrase in call.label else phrase
        return ""

    def measure(self, id: str) -> str:
        """The name with its period: "total return in 2025"."""
        return f"{self.what(id)} {self.when(id)}".strip()

    def full(self, id: str, figure: Figure | Series | None = None) -> str:
        """The name with its subject and period."""
        call = self.calls[id]
        if call.tool in _SETS and not call.label:
            return _SETS[call.tool]
        name = self.what(id)
        subject = figure.subject if figure else call.args.get("of")
        is_named = call.label or (call.tool == "portfolio" and "stat" not in call.args)
        if subject and isinstance(subject, str) and not is_named:
            name += f" of {title(self._directory[subject])}"
        return f"{name} {self.when(id, figure)}".strip().rstrip(",")  # that comma is for a sentence that goes on

    def reached(self, id: str, figure: Figure) -> str:
        """When an extreme was reached: "on 3 May 2024". Nothing for any other figure."""
        call = self.source_call(id)
        if figure.day is None or figure.when.startswith("on ") or call.label:
            return ""
        if call.tool == "max_drawdown" and figure.start and figure.number:
            return f"from {show_day(figure.start)} to {show_day(figure.day)}"
        stat = call.args.get("stat", FIELDS[call.tool].stats[0]) if call.tool in FIELDS else ""
        if stat not in ("max", "min") and not (stat == "first" and "threshold" in call.args):
            return ""
        grain = RETURN_LENGTHS.get(call.tool) or self._grain_of(figure.subject)
        return f"{'on' if grain == 'day' else 'in'} {name_of(figure.day, grain)}"

    def dates_of(self, id: str) -> dict[str, date]:
        """By id, the results that are days of this figure."""
        own = [each for each in self.outcome.plan.results if self._ref(each, "value") == id]
        found = {each: value.value for each in own if isinstance(value := self.outcome.values.get(each), Figure)}
        return {each: day for each, day in found.items() if isinstance(day, date)}

    def _grain_of(self, symbol: str) -> Grain:
        info = self._directory[symbol].series
        return _FREQUENCIES.get(info.frequency, "day") if info else "day"

    def day_of(self, symbol: str, day: date) -> str:
        """The name of a row's day. A monthly reading is dated the 1st, but belongs to its whole month."""
        return name_of(day, self._grain_of(symbol))

    def ends(self, series: Series) -> tuple[str, str]:
        """The names of a history's first and last day."""
        first, last = series.days[0].item(), series.days[-1].item()
        return self.day_of(series.subject, first), self.day_of(series.subject, last)

    def columns(self, id: str) -> list[tuple[str, Column]]:
        """The fields that a set was chosen by, the ranking's first."""
        ids = [self._ref(id, "column"), *self.outcome.behind([id])]
        picks = [result for result in self.outcome.plan.results if self._ref(result, "of") == id]
        ids += [self._ref(pick, "column") for pick in picks]
        found = ((own, self.outcome.values.get(own)) for own in dict.fromkeys(ids))
        return [(own, value) for own, value in found if isinstance(value, Column)]

    def shown(self, id: str) -> list[str]:
        """The rows of a set's table. Among instruments that the question named, the others are shown too."""
        rows, columns = list(members(self.outcome.values[id]) or ()), self.columns(id)
        if columns and columns[0][1].named:
            cells = columns[0][1].cells
            descending = self.calls[id].args.get("order") != "ascending"
            rest = (symbol for symbol in cells if symbol not in rows)
            rows += sorted(rest, key=lambda symbol: cells[symbol].value, reverse=descending)
        return rows[:MOST_ROWS]

    def figures(self, id: str) -> list[Figure | Series]:
        """Every figure that this value rests on. Of a set's columns, only the cells on show."""
        found: list[Figure | Series] = []
        tool = self.calls[id].tool
        for own in self.outcome.behind([id]):
            value = self.outcome.values.get(own)
            if isinstance(value, Figure | Series):
                found.append(value)
            if members(value) is not None and (own == id or tool == "size"):
                for _, column in self.columns(own):
                    symbols = self.shown(own) or list(column.cells)[:MOST_ROWS]
                    found += [column.cells[symbol] for symbol in symbols if symbol in column.cells]
            elif isinstance(value, Column) and (own == id or tool == "reduce"):
                found += value.cells.values()
            if own == id:
                found += parts_of(value).values()
        return found

    def rows(self, id: str) -> list[Rows]:
        return [row for figure in self.figures(id) for row in figure.rows]

    def notes(self, id: str) -> list[Note]:
        return [note for figure in self.figures(id) for note in figure.notes]
