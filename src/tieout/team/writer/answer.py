"""Putting an answer together: the figure, a table, the working, the assumptions and the sources."""

from datetime import date

from tieout.plans.executor import Outcome
from tieout.plans.tools.base import named_symbols
from tieout.team.evidence import Evidence
from tieout.team.labels import MOST_ROWS, Labels, sentence_case
from tieout.team.writer.markdown import Sources, plain
from tieout.team.writer.prose import Prose
from tieout.values.answers import Answer, Result, Status
from tieout.values.figures import Column, Figure, Headlines, Note, Series
from tieout.values.formats import show

_SENTENCES, _WORKINGS, _NOTES, _CONTEXT = 3, 2, 8, 400
_UNREAD = "I can list these articles, but I cannot read them for causes or opinions, so that part is unanswered."


def result(id: str, label: str, figure: Figure) -> Result:
    value = figure.value
    return Result(
        id=id,
        label=sentence_case(label),
        kind=figure.unit.kind,
        value=list(value)
        if isinstance(value, tuple)
        else str(value)
        if isinstance(value, date | str)
        else float(value),
        currency=figure.unit.currency,
        symbol=figure.subject or None,
        date=figure.day and figure.day.isoformat(),
        text=show(value, figure.unit)
        if not isinstance(value, tuple) or len(value) <= MOST_ROWS
        else f"{len(value):,} instruments",
        formula=figure.formula,
    )


def _cells(labels: Labels, id: str, column: Column, symbols: list[str]) -> list[Result]:
    return [
        result(f"{id}.{s}", labels.full(id, column.cells[s]), column.cells[s]) for s in symbols if s in column.cells
    ]


def _figures(outcome: Outcome, labels: Labels) -> tuple[list[Result], list[Result]]:
    asked: list[Result] = []
    supporting: dict[str, Result] = {}
    for id in outcome.plan.results:
        if isinstance(value := outcome.values.get(id), Figure):
            asked.append(result(id, labels.full(id, value), value))
            for own, column in labels.columns(id) if isinstance(value.value, tuple) else []:
                supporting |= {cell.id: cell for cell in _cells(labels, own, column, labels.shown(id))}
        elif isinstance(value, Column):
            asked += _cells(labels, id, value, list(value.cells))
    for id, value in outcome.values.items():
        if isinstance(value, Figure) and id not in outcome.plan.results and not isinstance(value.value, tuple):
            supporting[id] = result(id, labels.full(id, value), value)
    return asked, list(supporting.values())


def _body(outcome: Outcome, prose: Prose) -> tuple[list[str], list[str], list[str]]:
    """The opening sentences, the tables and lists, and the ids whose working is worth showing."""
    labels = prose.labels
    values = [(id, outcome.values[id]) for id in outcome.plan.results if id in outcome.values]
    sets = [(id, v) for id, v in values if isinstance(v, Figure) and isinstance(v.value, tuple)]
    # A date or a winner's figure is already in the sentence of what it belongs to.
    said = {
        id
        for id, _ in values
        if labels.calls[id].tool in ("date_of", "start_of", "pick", "size")
        and set(labels.calls[id].uses()) & set(outcome.plan.results)
    }
    figures = [
        (id, v) for id, v in values if isinstance(v, Figure) and not isinstance(v.value, tuple) and id not in said
    ]
    histories = [
        (id, v)
        for id in dict.fromkeys(outcome.plan.results or outcome.plan.chart)
        if isinstance(v := outcome.values.get(id), Series)
    ]

    sentences = [prose.members(id, members) for id, members in sets]
    sentences += [prose.figure(id, figure) for id, figure in (figures if len(figures) <= _SENTENCES else figures[:1])]
    blocks = [
        prose.cells(labels.shown(id), labels.columns(id), len(v.value)) for id, v in sets if isinstance(v.value, tuple)
    ]
    if len(figures) > 1:
        blocks.append(prose.figures(figures))
    if histories:
        sentence, lines = prose.lines(histories)
        sentences.append(sentence)
        blocks.append(lines)
    for id, value in values:
        if isinstance(value, Column):
            sentences.append(f"Here is the {plain(labels.full(id))} of each{prose.sources.cite(labels.rows(id))}.")
            blocks.append(prose.cells(list(value.cells), [(id, value)], len(value.cells)))
        elif isinstance(value, Headlines):
            blocks.append(prose.headlines(value))
    return sentences, list(dict.fromkeys(blocks)), [id for id, _ in (*sets[:1], *figures)]


def _notes(evidence: Evidence, outcome: Outcome, labels: Labels) -> list[Note]:
    proposal, wanted = evidence.proposal, [*outcome.plan.results, *outcome.plan.chart]
    request = proposal.request if proposal else None
    notes = [note for id in wanted if id in outcome.values for note in labels.notes(id)]
    notes += [Note(text) for text in (*(request.assumptions if request else ()), *outcome.problems)]
    notes += [Note(text, gap=True) for text in evidence.problems]
    if proposal and proposal.left_out:
        notes.append(Note(f'I have not answered "{proposal.left_out}".', gap=True))
    corrected = any(finding.corrects for finding in evidence.findings)
    if request and request.explain and not corrected and any(isinstance(v, Headlines) for v in outcome.values.values()):
        notes.append(Note(_UNREAD, gap=True))
    failed = [
        id for id in wanted if id in outcome.failures and not (corrected and labels.calls[id].tool == "headlines")
    ]
    notes += [Note(outcome.failures[id], gap=True) for id in failed]
    return list(dict.fromkeys(notes))


def _instruments(outcome: Outcome) -> list[str]:
    symbols = [symbol for call in outcome.plan.calls if call.tool != "universe" for symbol in named_symbols(call.args)]
    for id in outcome.plan.results:
        if isinstance(value := outcome.values.get(id), Figure) and isinstance(value.value, tuple):
            symbols += value.value
    symbols += [r.symbol for id, v in outcome.values.items() if isinstance(v, Figure) and not v.subject for r in v.rows]
    return [symbol for symbol in dict.fromkeys(symbols) if not symbol.startswith("~")]


def write(evidence: Evidence, session_id: str) -> tuple[Answer, list[str]]:
    """The answer, and its Markdown block by block."""
    outcome, proposal = evidence.outcome, evidence.proposal
    frame = Answer(status="error", run_id=evidence.run_id, session_id=session_id, as_of=evidence.as_of, markdown="")
    if outcome is None:
        refused = proposal if proposal and proposal.status != "planned" else None
        text = plain(refused.message if refused else " ".join(evidence.problems))
        return frame.model_copy(
            update={"markdown": text, **({"status": refused.status, "instruments": refused.symbols} if refused else {})}
        ), [text]

    labels, sources = Labels(outcome), Sources()
    prose, notes = Prose(labels, sources), _notes(evidence, outcome, labels)
    sentences, tables, worked = _body(outcome, prose)
    gaps, assumptions = ([note.text for note in notes if note.gap == gap] for gap in (True, False))
    status: Status = "partial" if gaps else "answered"
    if not sentences and not tables:
        status = "error" if outcome.source_failed else "no_data"
        blocks = [plain(" ".join([*outcome.problems, *gaps[:_NOTES]]))]
    else:
        findings = [[plain(f.text) for f in evidence.findings if f.corrects == first] for first in (True, False)]
        working = list(dict.fromkeys(f"{id}: {text}" for id in worked[:_WORKINGS] if (text := prose.working(id))))
        blocks = [
            " ".join([*findings[0], *sentences, *findings[1]]),
            f"**Not in full.** {plain(' '.join(gaps[:_NOTES]))}" if gaps else "",
            *tables,
            f"**Working** {'. '.join(working)}." if working else "",
            "**Notes**\n\n" + "\n".join(f"- {plain(text)}" for text in assumptions[:_NOTES]) if assumptions else "",
            sources.markdown(),
        ]
    blocks = [block for block in blocks if block]
    results, supporting = _figures(outcome, labels)
    articles = [a for value in outcome.values.values() if isinstance(value, Headlines) for a in value.articles]
    update = {
        "status": status,
        "markdown": "\n\n".join(blocks),
        "results": results,
        "supporting": supporting,
        "instruments": _instruments(outcome),
        "sources": sources.listed,
        "charts": evidence.charts,
        "assumptions": assumptions,
        "context": "\n\n".join(f"{article.title}\n{article.text[:_CONTEXT]}".strip() for article in articles),
    }
    return frame.model_copy(update=update), blocks
