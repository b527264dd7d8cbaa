"""Collecting a plan's calls."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from tieout.market.directory import Directory, title
from tieout.planner.request import Request, When
from tieout.plans.plan import MAX_CALLS, Argument, Call, Plan, Ref
from tieout.values.errors import PlanError
from tieout.values.formats import listing
from tieout.values.periods import NOW, Period


class Builder:
    def __init__(self, request: Request, directory: Directory, as_of: date) -> None:
        self.request, self.directory, self.as_of = request, directory, as_of
        self.results: list[Ref] = []
        self.chart: list[Ref] = []
        self._calls: dict[str, Call] = {}

    def call(self, tool: str, label: str = "", **args: Argument | None) -> Ref:
        return self.call_with(tool, args, label)

    def call_with(self, tool: str, args: Mapping[str, Argument | None], label: str = "") -> Ref:
        """Add a call, unless the same one is already there."""
        given = {name: argument for name, argument in args.items() if argument is not None}
        key = repr((tool, given))
        if key not in self._calls:
            if len(self._calls) == MAX_CALLS:
                raise PlanError(f"That question needs more than {MAX_CALLS:,} calls. Ask for less at a time.")
            self._calls[key] = Call(id=f"f{len(self._calls) + 1}", tool=tool, args=given, label=label[:300])
        return Ref(ref=self._calls[key].id)

    def name(self, ref: Ref, label: str) -> Ref:
        """Give a call the label that an answer calls it by."""
        key, call = next((key, call) for key, call in self._calls.items() if call.id == ref.ref)
        self._calls[key] = call.model_copy(update={"label": label[:300]})
        return ref

    def subjects_of(self, refs: list[Ref]) -> list[str]:
        """The symbols that these values are computed from, in the request's order."""
        used = [call.args.get("of") for call in self._needed([each.ref for each in refs])]
        return [symbol for symbol in self.request.subjects if symbol in used]

    def titles(self, symbols: list[str]) -> str:
        return listing([title(each) for each in self.directory.many(dict.fromkeys(symbols))])

    def day(self, symbol: str, when: When | None) -> Period | Ref:
        """A period as it stands, or the calls that find its day in the data."""
        if when is None:
            return NOW
        found: Period | Ref = when.period
        if when.earnings:
            found = self.call("earnings_date", of=symbol, period=found)
            for _ in range(when.back):
                eve = self.call("trading_day", of=symbol, period=found, side="before")
                found = self.call("earnings_date", of=symbol, period=eve)
        return self.call("trading_day", of=symbol, period=found, side=when.side) if when.side else found

    def _needed(self, ids: list[str]) -> list[Call]:
        needed, kept = set(ids), []
        for call in reversed(self._calls.values()):  # each call comes after those that it uses
            if call.id in needed:
                needed.update(call.uses())
                kept.append(call)
        return kept[::-1]

    def plan(self) -> Plan:
        """The calls that the results and the chart need, numbered in order."""
        results, chart = ([*dict.fromkeys(each.ref for each in refs)] for refs in (self.results, self.chart))
        for_results = self._needed(results)
        kept = [*for_results, *(call for call in self._needed(chart) if call not in for_results)]
        ids = {call.id: f"f{number}" for number, call in enumerate(kept, 1)}

        def renamed(argument: Any) -> Any:
            if isinstance(argument, list):
                return [renamed(each) for each in argument]
            return Ref(ref=ids[argument.ref]) if isinstance(argument, Ref) else argument

        calls = [
            call.model_copy(
                update={"id": ids[call.id], "args": {name: renamed(arg) for name, arg in call.args.items()}}
            )
            for call in kept
        ]
        return Plan(as_of=self.as_of, calls=calls, results=[ids[id] for id in results], chart=[ids[id] for id in chart])
