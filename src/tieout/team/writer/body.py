"""The part of an answer that states what was asked for: sentences first, then tables and lists."""

from dataclasses import dataclass, field

from tieout.team import own_labels
from tieout.team.labels import Labels, members
from tieout.team.marks import unmarked
from tieout.team.writer import own, snapshots, tables, valuation
from tieout.team.writer.sentences import Sentences
from tieout.team.writer.sets import state_set, state_summary
from tieout.values.figures import Column, Figure, Headlines, Series
from tieout.values.formats import show
from tieout.values.periods import Period

_MOST_SENTENCES = 3


@dataclass(slots=True)
class Body:
    sentences: list[str] = field(default_factory=list)
    blocks: list[str] = field(default_factory=list)
    worked: list[str] = field(default_factory=list)
    """The ids whose working is worth showing, the most useful first."""


def write_body(say: Sentences) -> Body:
    labels, outcome, body = say.labels, say.labels.outcome, Body()
    figures: list[tuple[str, Figure]] = []
    histories: list[tuple[str, Series]] = []
    articles: list[tuple[str, Headlines]] = []
    ids = [id for id in outcome.plan.results or outcome.plan.chart if id in outcome.values]
    stated = _add_own(body, say, ids)
    for state in (valuation.state_dcfs, valuation.state_multiples, snapshots.state_snapshots):
        sentences, blocks, said = state(say, ids)
        body.sentences += sentences
        body.blocks += blocks
        body.worked += said[:1]
        say.cite(*said)
        stated += said
    for id in (each for each in ids if each not in stated):
        value = outcome.values[id]
        if (chosen := members(value)) is not None:
            body.sentences.append(state_set(say, id, chosen))
            body.blocks.append(tables.columns_table(labels, labels.shown(id), labels.columns(id), len(chosen)))
            body.worked = body.worked or [id]
        elif isinstance(value, Figure) and not _is_said_with_another(labels, id, value):
            figures.append((id, value))
        elif isinstance(value, Series):
            histories.append((id, value))
        elif isinstance(value, Column):
            body.sentences.append(say.column(id))
            body.blocks.append(tables.columns_table(labels, list(value.cells), [(id, value)], len(value.cells)))
            body.worked = body.worked or [id]
        elif isinstance(value, Headlines):
            articles.append((id, value))
    if figures:
        _add_figures(body, say, figures)
    if histories:
        body.sentences.append(say.histories(histories))
        body.blocks.append(tables.histories_table(labels, histories))
        body.worked = body.worked or [id for id, _ in histories]
    # Last, so that the sources are numbered in the order of reading.
    body.blocks += [say.headlines(*each) for each in articles]
    return body


def _add_own(body: Body, say: Sentences, ids: list[str]) -> list[str]:
    """State the results that are of a portfolio or a backtest, and return their ids."""
    calls, values = say.labels.calls, say.labels.outcome.values
    ids = [id for id in ids if calls[id].tool in own_labels.TOOLS and not isinstance(values[id], Headlines)]
    ids = [id for id in ids if "stat" not in calls[id].args]
    figures = [(id, each) for id in ids if isinstance(each := values[id], Figure) and members(each) is None]
    runs = [(id, each) for id in ids if isinstance(each := values[id], Series)]
    said = [own.state_figures(say, figures)]
    said += [own.state_backtests(say, runs)] if runs else []
    groupings: dict[str, own.Tables] = {}
    for id in ids:
        if (held := members(value := values[id])) is not None:
            said.append(own.state_holdings(say, id, held))
        elif isinstance(value, Column) and calls[id].tool == "rebalance":
            said.append(own.state_trades(say, id, value))
        elif isinstance(value, Column):
            groupings.setdefault(str(calls[id].args["by"]), []).append((id, value))
    for by, columns in groupings.items():
        said.append(own.state_breakdowns(say, columns, is_led=bool(figures) and by != "driver"))
    for sentences, blocks in said:
        body.sentences += [each for each in sentences if unmarked(each) not in map(unmarked, body.sentences)]
        body.blocks += blocks
    body.worked += [id for id, _ in figures] or [id for id in ids if isinstance(values[id], Column)][:1]
    return ids


def _is_said_with_another(labels: Labels, id: str, figure: Figure) -> bool:
    """A high's date, or a winner's figure, is already in the sentence or the table of what it belongs to."""
    call = labels.calls[id]
    owners = [each for each in call.uses() if each in labels.outcome.plan.results]
    if not owners:
        return False
    owner = labels.outcome.values.get(owners[0])
    if call.tool in ("date_of", "start_of") and isinstance(owner, Figure):
        return bool(labels.reached(owners[0], owner)) or show(figure.value, figure.unit) in owner.when
    return call.tool in ("pick", "size")


def _state(say: Sentences, id: str, figure: Figure) -> str:
    if say.labels.calls[id].tool == "reduce":
        return state_summary(say, id, figure)
    return say.figure(id, figure)


def _are_of_one_field(say: Sentences, figures: list[tuple[str, Figure]]) -> bool:
    names = {(say.labels.what(id), figure.subject) for id, figure in figures}
    return len(names) == 1 and all(say.labels.is_field(id) for id, _ in figures)


def _is_counted_back(say: Sentences, id: str) -> bool:
    """Of "the last eight quarters", the course is wanted: where it began and where it ended."""
    period = say.labels.source_call(id).args.get("period")
    return isinstance(period, Period) and period.kind == "fiscal" and period.year is None


def _add_figures(body: Body, say: Sentences, figures: list[tuple[str, Figure]]) -> None:
    ids = [id for id, _ in figures]
    one_measure = len({(say.labels.what(id), figure.subject) for id, figure in figures}) == 1
    is_all_said = False
    if together := say.side_by_side(figures):
        body.sentences.append(together)
    elif len(figures) == _MOST_SENTENCES and _are_of_one_field(say, figures[1:]) and not say.labels.is_field(ids[0]):
        body.sentences += [say.over_periods(figures[1:]), _state(say, *figures[0])]  # two figures, and their change
    elif len(figures) > _MOST_SENTENCES and _are_of_one_field(say, figures) and _is_counted_back(say, ids[0]):
        body.sentences.append(say.over_periods([figures[0], figures[-1]]))
        ids = ids[-1:]
    elif len(figures) > _MOST_SENTENCES:
        # Too many to say. Lead with the first measure: of each subject, or else of the latest period.
        first = [each for each in figures if say.labels.what(each[0]) == say.labels.what(ids[0])]
        is_a_course = one_measure or (_are_of_one_field(say, first) and _is_counted_back(say, ids[0]))
        lead, figure = first[-1] if is_a_course else first[0]
        body.sentences.append(say.side_by_side(first) or _state(say, lead, figure))
        ids = [lead]
    elif len(figures) > 1 and _are_of_one_field(say, figures):
        body.sentences.append(say.over_periods(figures))
    else:
        body.sentences += [_state(say, id, figure) for id, figure in figures]
        is_all_said = len(figures) == 2
    if len(figures) > 1 and not is_all_said:
        say.cite(*(id for id, _ in figures))
        body.blocks.append(tables.figures_table(say.labels, figures))
    body.worked += ids
