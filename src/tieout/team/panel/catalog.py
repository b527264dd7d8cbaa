"""Models as proposers over a catalog folder."""

import logging
import threading
from collections.abc import Sequence
from datetime import date

from tieout.planner.catalog import Api, Catalog, Reading
from tieout.planner.catalog.folder import ARITHMETIC, LOGIC
from tieout.plans.afac.program import Program
from tieout.team.evidence import Evidence
from tieout.team.model.briefing import as_data
from tieout.team.model.caller import Caller
from tieout.team.model.fitting import Section
from tieout.team.model.meter import Meter
from tieout.team.panel import programs
from tieout.team.panel.variants import Material
from tieout.team.panel.voters import Voter
from tieout.values.budget import Budget
from tieout.values.errors import ModelError, PlanError

_MOST_CHOICES = 10
_UNLIKELY = 0.002


def material(reading: Reading, catalog: Catalog) -> Material:
    operations = LOGIC if reading.intent in catalog.screens else ARITHMETIC
    own = [api for api in catalog.apis.values() if api.tool == reading.intent or api.name in operations]
    likely = {call.api for example in reading.examples for call in example.program.calls}
    likely |= {mention.name for mention in reading.spans.fields}
    likely |= {subject for api in own if api.name in likely and (subject := catalog.subject(api))}
    names = [
        " | ".join(
            name for place, (name, chance) in enumerate(each.candidates.items()) if place < 3 or chance > _UNLIKELY
        )
        for each in reading.products
    ]
    return Material(
        question=[Section("Question", [as_data(reading.question)])],
        names=names,
        intent=reading.intent,
        likely_tools=[_signature(api, catalog) for api in own if api.name in likely or api.name in operations],
        tools=[_signature(api, catalog) for api in own],
        examples=[f"{as_data(each.question)}\n{programs.written(each.program)}\n" for each in reading.examples],
    )


def _signature(api: Api, catalog: Catalog) -> str:
    if api.name in ARITHMETIC | LOGIC:
        return f"{api.tool}.{api.name}(a, b)"
    if api.is_condition:
        operands = ["operator", "|".join(() if api.takes_period else api.choices[:_MOST_CHOICES]) or "value"]
    else:
        operands = [catalog.subject(api) or "[name]"]
    if api.takes_period:
        operands.append("|".join(catalog.periods(api)[:_MOST_CHOICES]))
    return f"{api.tool}.{api.name}({', '.join(operands)})"


def proposers(voters: Sequence[Voter], catalog: Catalog, budget: Budget) -> "list[ModelProposer]":
    shared = _Shared(budget)
    return [ModelProposer(voter, catalog, shared) for voter in voters]


class _Shared(threading.local):
    """The proposers of one question spend one budget."""

    def __init__(self, budget: Budget) -> None:
        self._budget, self._warned = budget, set[str]()
        self._current: tuple[Reading, Caller] | None = None

    def caller(self, reading: Reading) -> Caller:
        if self._current is None or self._current[0] is not reading:
            self._current = reading, Caller({}, Meter(self._budget))
        return self._current[1]

    def warn(self, failure: str) -> None:
        if failure not in self._warned:
            self._warned.add(failure)
            logging.getLogger("tieout").warning("%s So a proposer did not vote.", failure)


class ModelProposer:
    """Implements `Proposer`. A model that fails, or writes no plan, abstains."""

    def __init__(self, voter: Voter, catalog: Catalog, shared: _Shared) -> None:
        self.name = voter.name
        self._voter, self._catalog, self._shared = voter, catalog, shared

    def propose(self, reading: Reading) -> list[Program]:
        # A catalog's plans hold no date, and nothing is stored of the run.
        evidence = Evidence("", reading.question, date.min, backdated=False)
        shown, caller = material(reading, self._catalog), self._shared.caller(reading)
        try:
            return [programs.read(self._voter.reply(shown, ("catalog",), caller, evidence))]
        except ModelError as error:
            self._shared.warn(str(error))
        except PlanError:
            pass
        return []
