"""The portfolio at a glance. Its figures come from one plan, which opens them when it is run."""

import json
from datetime import date
from typing import Any

from pydantic import BaseModel

from tieout.languages import Language
from tieout.plans.dialects import to_data
from tieout.plans.executor import Outcome
from tieout.team.audit.explaining import explanation
from tieout.team.audit.keeping import entries
from tieout.team.labels import Labels, members
from tieout.team.language import Translator, translator
from tieout.team.writer.results import instruments, results
from tieout.values.answers import Explanation, Result
from tieout.values.errors import NotFoundError
from tieout.values.figures import Figure, Series, parts_of
from tieout.wiring import Day, Wiring

_TOTALS = ("value", "cash", "cost_basis", "unrealised_gain", "realised_gain", "gain", "income", "twr", "mwr")
_COLUMNS = ("value", "shares", "weight", "cost_basis", "unrealised_gain", "unrealised_return")


class Position(BaseModel, defer_build=True, use_attribute_docstrings=True):
    symbol: str
    name: str
    figures: dict[str, Result]
    """By measure: value, shares, weight, cost_basis, unrealised_gain, unrealised_return. One not known is absent."""


class Overview(BaseModel, defer_build=True, use_attribute_docstrings=True):
    as_of: date
    plan: dict[str, Any]
    """Run as of the same day, it gives an answer in which each figure's `id` opens."""
    totals: dict[str, Result]
    """By measure: value, cash, cost_basis, unrealised_gain, realised_gain, gain, income, twr and mwr."""
    missing: dict[str, str]
    """Why each of the other totals, or the `history`, is not known."""
    positions: list[Position]
    """The largest first. Those with no price come last."""
    sectors: list[Result]
    currencies: list[Result]
    """Weights, each labelled with its group."""
    days: list[date]
    values: list[float]
    """The value at the close of each of `days`."""
    notes: list[str]
    """What was assumed or left out."""
    gaps: list[str]
    """Those of the notes that would make an answer partial."""


def _call(tool: str, account: str | None, **args: str) -> str:
    given = args | ({"account": account} if account else {})
    return f"{tool}({', '.join(f'{name}={json.dumps(value, ensure_ascii=False)}' for name, value in given.items())})"


def _plan(calls: list[str]) -> str:
    ids = [f"f{number}" for number in range(1, len(calls) + 1)]
    return "\n".join([*map(" = ".join, zip(ids, calls, strict=True)), f"results = [{', '.join(ids)}]"])


def holdings_plan(account: str | None = None) -> str:
    columns = [_call("breakdown", account, measure=each, by="holding") for each in _COLUMNS[:-1]]
    return _plan([_call("portfolio", account, measure="value"), *columns])


def _computed(parts: Wiring, account: str | None, as_of: Day) -> tuple[Outcome, dict[str, str]]:
    """And each call's id, by name. It is not stored as a run, since a page asks for it after every change."""
    calls = {each: _call("portfolio", account, measure=each) for each in _TOTALS}
    calls |= {f"each {each}": _call("breakdown", account, measure=each, by="holding") for each in _COLUMNS}
    calls |= {each: _call("breakdown", account, measure="weight", by=each) for each in ("sector", "currency")}
    calls |= {
        "held": _call("holdings", account),
        "history": _call("portfolio", account, measure="value", stat="history"),
    }
    day, plan = parts.day(as_of), parts.checked(_plan(list(calls.values())), as_of)
    outcome = parts.executor.run(plan, day, backdated=day < parts.now().date())
    return outcome, {name: call.id for name, call in zip(calls, plan.calls, strict=True)}


def _words(labels: Labels, language: Language) -> Translator:
    return translator(language, labels.outcome.view.directory.many(instruments(labels)))


def overview(parts: Wiring, account: str | None, as_of: Day, language: Language = "en") -> Overview:
    outcome, ids = _computed(parts, account, as_of)
    words = _words(labels := Labels(outcome), language)
    found = {
        each.id: each.model_copy(update={"label": words.label(each.label), "text": words.label(each.text)})
        for each in results(labels)[0]
    }
    symbols, history = members(outcome.values.get(ids["held"])) or (), outcome.values.get(ids["history"])

    def position(symbol: str) -> Position:
        figures = {each: found[id] for each in _COLUMNS if (id := f"{ids[f'each {each}']}.{symbol}") in found}
        return Position(symbol=symbol, name=words.label(outcome.view.directory[symbol].name), figures=figures)

    def weights(by: str) -> list[Result]:
        names = {key: words.label(x.name) for key, x in parts_of(outcome.values.get(ids[by])).items() if key != "total"}
        return [found[f"{ids[by]}.{key}"].model_copy(update={"label": name}) for key, name in names.items()]

    notes = [note for each in outcome.values.values() if isinstance(each, Figure | Series) for note in each.notes]
    failures = {each: outcome.failures.get(ids[each]) for each in (*_TOTALS, "history")}
    return Overview(
        as_of=outcome.view.as_of,
        plan=to_data(outcome.plan),
        totals={each: found[ids[each]] for each in _TOTALS if ids[each] in found},
        missing={each: words.sentences(why) for each, why in failures.items() if why},
        positions=list(map(position, symbols)),
        sectors=weights("sector"),
        currencies=weights("currency"),
        days=history.days.tolist() if isinstance(history, Series) else [],
        values=history.values.tolist() if isinstance(history, Series) else [],
        notes=list(map(words.sentences, dict.fromkeys([*(note.text for note in notes), *outcome.problems]))),
        gaps=list(map(words.sentences, dict.fromkeys(note.text for note in notes if note.gap))),
    )


def open_figure(parts: Wiring, figure: str, account: str | None, as_of: Day, language: Language) -> Explanation:
    """One of the overview's, computed again."""
    outcome, _ = _computed(parts, account, as_of)
    if figure not in (figures := entries(outcome)):
        raise NotFoundError(f"The portfolio has no figure {figure[:40]!r}")
    return explanation(figure, figures, outcome.view.directory.reader, _words(Labels(outcome), language), {})
