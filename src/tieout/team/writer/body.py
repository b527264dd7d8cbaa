"""The part of an answer that states what was asked for: sentences first, then tables and lists."""

from dataclasses import dataclass, field

from tieout.team.labels import Labels, members
from tieout.team.writer import tables
from tieout.team.writer.sentences import Sentences
from tieout.team.writer.sets import state_set, state_summary
from tieout.values.figures import Column, Figure, Headlines, Series
from tieout.values.formats import show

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
    for id in outcome.plan.results or outcome.plan.chart:
        value = outcome.values.get(id)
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


def _is_said_with_another(labels: Labels, id: str, figure: Figure) -> bool:
    """A high's date, or a winner's figure, is already in the sentence or the table of what it belongs to."""
    call = labels.calls[id]
    owners = [own for own in call.uses() if own in labels.outcome.plan.results]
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


def _add_figures(body: Body, say: Sentences, figures: list[tuple[str, Figure]]) -> None:
    ids = [id for id, _ in figures]
    one_measure = len({(say.labels.what(id), figure.subject) for id, figure in figures}) == 1
    if together := say.side_by_side(figures):
        body.sentences.append(together)
    elif len(figures) > _MOST_SENTENCES:
        # Too many to say. Of one figure over many periods, lead with the latest; of anything else, the first.
        lead, figure = figures[-1] if one_measure else figures[0]
        body.sentences.append(_state(say, lead, figure))
        ids = [lead]
    elif one_measure and len(figures) > 1 and all(say.labels.is_field(id) for id in ids):
        body.sentences.append(say.over_periods(figures))
    else:
        body.sentences += [_state(say, id, figure) for id, figure in figures]
    if len(figures) > 1:
        say.cite(*(id for id, _ in figures))
        body.blocks.append(tables.figures_table(say.labels, figures))
    body.worked += ids
