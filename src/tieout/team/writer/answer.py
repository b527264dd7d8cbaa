"""Putting an answer together: the figure, a table, the working, the assumptions and the sources."""

import re
from dataclasses import dataclass, field

from tieout.team.evidence import Evidence
from tieout.team.labels import Labels, members, sentence_case
from tieout.team.writer import results, tables
from tieout.team.writer.markdown import Sources, plain
from tieout.team.writer.sentences import Sentences
from tieout.values.answers import Answer, Status
from tieout.values.figures import Column, Figure, Headlines, Note, Series
from tieout.values.formats import listing

_MOST_SENTENCES = 3
_MOST_WORKINGS = 2
_MOST_GAPS = 6
_CONTEXT_CHARACTERS = 400
_UNREAD = "I can list these articles, but I cannot read them for causes or opinions, so that part is unanswered."


@dataclass(slots=True)
class _Body:
    sentences: list[str] = field(default_factory=list)
    blocks: list[str] = field(default_factory=list)
    worked: list[str] = field(default_factory=list)
    """The ids whose working is worth showing."""


def _is_said_with_another(labels: Labels, id: str) -> bool:
    """A high's date, or a winner's figure, is already in the sentence of what it belongs to."""
    call = labels.calls[id]
    part = call.tool in ("date_of", "start_of", "pick", "size")
    return part and not set(call.uses()).isdisjoint(labels.outcome.plan.results)


def _state_figures(body: _Body, say: Sentences, figures: list[tuple[str, Figure]]) -> None:
    if together := say.side_by_side(figures):
        body.sentences.append(together)
    elif len(figures) <= _MOST_SENTENCES:
        body.sentences += [say.figure(id, figure) for id, figure in figures]
    else:  # of one figure over many periods, the latest; of anything else, the first
        alike = len({(say.labels.what(id), figure.subject) for id, figure in figures}) == 1
        body.sentences.append(say.figure(*figures[-1 if alike else 0]))
    if len(figures) > 1:
        say.sources.cite(row for id, _ in figures for row in say.labels.rows(id))
        body.blocks.append(tables.figures_table(say.labels, figures))
    body.worked += [id for id, _ in figures]


def _body(say: Sentences) -> _Body:
    labels, outcome, body = say.labels, say.outcome, _Body()
    figures: list[tuple[str, Figure]] = []
    histories: list[tuple[str, Series]] = []
    for id in outcome.plan.results or outcome.plan.chart:
        value = outcome.values.get(id)
        if (chosen := members(value)) is not None:
            body.sentences.append(say.chosen(id, chosen))
            body.blocks.append(tables.columns_table(labels, labels.shown(id), labels.columns(id), len(chosen)))
            body.worked = body.worked or [id]
        elif isinstance(value, Figure) and not _is_said_with_another(labels, id):
            figures.append((id, value))
        elif isinstance(value, Series):
            histories.append((id, value))
        elif isinstance(value, Column):
            body.sentences.append(say.column(id))
            body.blocks.append(tables.columns_table(labels, list(value.cells), [(id, value)], len(value.cells)))
        elif isinstance(value, Headlines):
            body.blocks.append(say.headlines(value))
    if figures:
        _state_figures(body, say, figures)
    if histories:
        body.sentences.append(say.histories(histories))
        body.blocks.append(tables.histories_table(labels, histories))
    return body


def _notes(evidence: Evidence, labels: Labels) -> list[Note]:
    outcome, proposal = labels.outcome, evidence.proposal
    request = proposal.request if proposal else None
    wanted = [*outcome.plan.results, *outcome.plan.chart]
    notes = [Note(text) for text in request.assumptions] if request else []
    notes += [note for id in wanted if id in outcome.values for note in labels.notes(id)]
    notes += [Note(text) for text in outcome.problems]
    notes += [Note(text, gap=True) for text in evidence.problems]
    if proposal and proposal.left_out:
        notes.append(Note(f'I have not answered "{proposal.left_out}".', gap=True))
    # Once the premise is corrected there is nothing left to explain, so no articles are missing.
    corrected = any(finding.corrects for finding in evidence.findings)
    if request and request.explain and not corrected and _articles(labels):
        notes.append(Note(_UNREAD, gap=True))
    for id in wanted:
        if id in outcome.failures and not (corrected and labels.calls[id].tool == "headlines"):
            notes.append(Note(outcome.failures[id], gap=True))
    return list(dict.fromkeys(notes))


def _merged(texts: list[str], symbols: list[str]) -> list[str]:
    """One note for all the instruments of which the same thing is said."""
    said: dict[str, list[str]] = {}
    for text in texts:
        own = [word for word in re.findall(r"[\w.^=-]*\w", text) if word in symbols and len(word) > 1]
        template = text.replace(own[0], "\0") if len(own) == 1 else text
        said.setdefault(template, []).extend(own[:1])
    return [
        sentence_case(template.replace("\0", f"each of {listing(own)}" if len(own) > 1 else "".join(own)))
        for template, own in said.items()
    ]


def _articles(labels: Labels) -> list[str]:
    found = [value for value in labels.outcome.values.values() if isinstance(value, Headlines)]
    return [f"{each.title}\n{each.text[:_CONTEXT_CHARACTERS]}".strip() for value in found for each in value.articles]


def _blocks(evidence: Evidence, say: Sentences, body: _Body, gaps: list[str], assumptions: list[str]) -> list[str]:
    corrections = [plain(finding.text) for finding in evidence.findings if finding.corrects]
    remarks = [plain(finding.text) for finding in evidence.findings if not finding.corrects]
    working = [f"{id}: {text}" for id in body.worked[:_MOST_WORKINGS] if (text := say.working(id))]
    blocks = [" ".join([*corrections, *body.sentences, *remarks])]
    if gaps:
        blocks.append(f"**Not in full.** {plain(' '.join(gaps[:_MOST_GAPS]))}")
    blocks += dict.fromkeys(body.blocks)
    if working:
        blocks.append(f"**Working** {'. '.join(working)}.")
    if assumptions:
        blocks.append("**Notes**\n\n" + "\n".join(f"- {plain(text)}" for text in assumptions))
    return [block for block in (*blocks, say.sources.markdown()) if block]


def write(evidence: Evidence, session_id: str) -> tuple[Answer, list[str]]:
    """The answer, and its Markdown block by block."""
    frame = Answer(status="error", run_id=evidence.run_id, session_id=session_id, as_of=evidence.as_of, markdown="")
    if evidence.outcome is None:
        proposal = evidence.proposal
        if proposal is None or proposal.status == "planned":
            text = plain(" ".join(evidence.problems))
            return frame.model_copy(update={"markdown": text}), [text]
        text = plain(proposal.message)
        refusal = {"markdown": text, "status": proposal.status, "instruments": proposal.symbols}
        return frame.model_copy(update=refusal), [text]

    labels = Labels(evidence.outcome)
    say, notes, symbols = Sentences(labels, Sources()), _notes(evidence, labels), results.instruments(labels)
    body, gaps = _body(say), [note.text for note in notes if note.gap]
    assumptions = _merged([note.text for note in notes if not note.gap], symbols)
    status: Status = "partial" if gaps else "answered"
    if body.sentences or body.blocks:
        blocks = _blocks(evidence, say, body, gaps, assumptions)
    else:
        status = "error" if evidence.outcome.source_failed else "no_data"
        blocks = [plain(" ".join([*evidence.outcome.problems, *gaps[:_MOST_GAPS]]))]
    asked, supporting = results.results(labels)
    update = {
        "status": status,
        "markdown": "\n\n".join(blocks),
        "results": asked,
        "supporting": supporting,
        "instruments": symbols,
        "sources": say.sources.listed,
        "charts": evidence.charts,
        "assumptions": assumptions,
        "context": "\n\n".join(_articles(labels)),
    }
    return frame.model_copy(update=update), blocks
