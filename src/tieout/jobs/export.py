"""A stored answer as a file."""

from collections.abc import Iterator
from typing import Literal, get_args

from tieout.exports.contents import Contents, Picture
from tieout.jobs.report import report
from tieout.languages import Language
from tieout.plans import dialects
from tieout.plans.executor import Outcome
from tieout.team import audit
from tieout.team.audit.keeping import checksum
from tieout.team.audit.replaying import agree, view_then
from tieout.team.markdown import plain
from tieout.values.answers import Answer, Explanation
from tieout.values.errors import InputError, PlanError
from tieout.values.figures import Column, Figure
from tieout.values.runs import StoredRun
from tieout.wiring import Wiring

Format = Literal["md", "html", "xlsx"]


def export_answer(parts: Wiring, run_id: str, format: Format) -> bytes:
    if format not in get_args(Format):
        raise InputError(f"An answer is exported as md, html or xlsx, not as {format!r}.")
    run, shown = parts.archive.run(run_id), report(parts, run_id)
    # A failure's message can name a file of the desk.
    linked = shown.linked.replace(plain(str(parts.folder.resolve())), "…")
    shown = shown.model_copy(update={"linked": linked})
    contents = Contents(shown, _figures(parts, run, shown.language), list(_pictures(parts, shown.answer)))
    if format == "xlsx":
        from tieout.exports.workbook.book import as_workbook

        return as_workbook(contents, *_numbers(parts, run, shown.answer))
    from tieout.exports.markdown import as_markdown
    from tieout.exports.page import as_page

    return (as_markdown if format == "md" else as_page)(contents).encode(errors="replace")


def _pictures(parts: Wiring, answer: Answer) -> Iterator[Picture]:
    """A chart whose file is gone is left out."""
    for chart in answer.charts:
        if (png := parts.files.get(chart.path)) and png.startswith(b"\x89PNG"):
            yield Picture(chart.title, png)


def _figures(parts: Wiring, run: StoredRun, language: Language) -> dict[str, Explanation]:
    """Each with its rows and its own inputs."""
    kept = audit.figures_of(run)
    explained: dict[str, Explanation] = {}

    def gather(node: Explanation) -> None:
        if node.inputs or node.read or not (kept[node.id]["uses"] or kept[node.id]["rows"]):  # else it is only named
            explained.setdefault(node.id, node)
        for each in node.inputs:
            gather(each)

    for id in reversed(kept):
        if id not in explained:
            gather(explained.setdefault(id, audit.explain(run, id, parts.record, language)))
    # A database need not keep the order of a JSON object's keys.
    places = {call["id"]: place for place, call in enumerate(run.evidence.get("plan", {}).get("calls", []))}
    order = sorted(kept, key=lambda id: (places.get(id.partition(".")[0], len(places)), "." not in id))
    return {id: explained[id] for id in order}


def _numbers(parts: Wiring, run: StoredRun, answer: Answer) -> tuple[dict[str, float], Outcome | None]:
    """The run's numeric figures as stored, and its plan computed again on the same data, if that gives the same."""
    values = run.evidence.get("values", {})
    stored = values | {each.id: each.value for each in (*answer.results, *answer.supporting)}
    stated = {id: float(value) for id, value in stored.items() if isinstance(value, float | int)}
    if "plan" not in run.evidence:
        return stated, None
    try:
        outcome = parts.executor.compute(dialects.from_data(run.evidence["plan"]), view_then(run, parts.record))
    except PlanError:
        return stated, None
    computed = {id: value for id, value in outcome.values.items() if isinstance(value, Figure | Column)}
    if not all(agree(values.get(id), checksum(value)) for id, value in computed.items()):
        return stated, None
    # Of a column only a hash is stored, and that has just agreed.
    for id in audit.figures_of(run):
        call, _, symbol = id.partition(".")
        column = computed.get(call)
        cell = column.cells.get(symbol) if isinstance(column, Column) else None
        if cell and isinstance(value := checksum(cell), float):
            stated.setdefault(id, value)
    return stated, outcome
