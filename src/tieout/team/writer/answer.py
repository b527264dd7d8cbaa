"""Putting an answer together: the figure, a table, the working, the assumptions and the sources."""

from collections.abc import Iterator

from tieout.team.evidence import Evidence
from tieout.team.labels import Labels
from tieout.team.language import Translator, translator
from tieout.team.markdown import Sources, worded
from tieout.team.marks import distinct, links_in, unmarked
from tieout.team.writer import notes, results
from tieout.team.writer.body import Body, write_body
from tieout.team.writer.brief import write_brief
from tieout.team.writer.sentences import Sentences, finding
from tieout.team.writer.whether import yes_or_no
from tieout.team.writer.working import working
from tieout.values.answers import Answer, Status


def write_locally(evidence: Evidence, session_id: str) -> Iterator[str | Answer]:
    answer, blocks = write(evidence, session_id)
    own = translator_for(evidence)
    blocks = [own.block(block) for block in blocks]
    evidence.links = links_in("\n\n".join(blocks))
    blocks = [unmarked(block) for block in blocks]
    answer = own.answer(answer).model_copy(update={"markdown": "\n\n".join(blocks)})
    yield from (block + "\n\n" for block in blocks[:-1])
    yield from (blocks[-1], answer)


def translator_for(evidence: Evidence) -> Translator:
    subjects = evidence.research.subjects if evidence.research else []
    if evidence.language != "en" and (outcome := evidence.outcome):
        subjects = [*subjects, *outcome.view.directory.many(results.instruments(Labels(outcome)))]
    return translator(evidence.language, subjects)


def write(evidence: Evidence, session_id: str) -> tuple[Answer, list[str]]:
    """The answer, and its Markdown block by block, with its figures marked."""
    if evidence.research:
        return write_brief(evidence, evidence.research, session_id)
    if evidence.outcome is None:
        answer = _without_figures(evidence, session_id)
        return answer, [answer.markdown]

    if evidence.request and evidence.request.overview and evidence.proposal and evidence.proposal.plan:
        from tieout.team.writer.overview.page import write_overview

        return write_overview(evidence, session_id, Sources())

    labels, sources = Labels(evidence.outcome), Sources()
    body = write_body(Sentences(labels, sources))
    gaps, assumptions = notes.sorted_out(notes.gather(evidence, labels), labels)
    status: Status
    if body.sentences or body.blocks:
        status = "partial" if gaps else "answered"
        blocks = _blocks(evidence, labels, body, gaps, assumptions, sources)
    else:
        status = "error" if evidence.outcome.source_failed else "no_data"
        blocks = [worded(" ".join([*evidence.outcome.problems, *gaps, *evidence.notices]))]

    asked, supporting = results.results(labels)
    answer = Answer(
        status=status,
        run_id=evidence.run_id,
        session_id=session_id,
        as_of=evidence.as_of,
        markdown="\n\n".join(blocks),
        results=asked,
        supporting=supporting,
        instruments=results.instruments(labels),
        sources=sources.listed,
        charts=evidence.charts,
        assumptions=assumptions,
        context=results.context(evidence.articles),
    )
    return answer, blocks


def _without_figures(evidence: Evidence, session_id: str) -> Answer:
    """The planner's reason for having no plan, or else what stopped the run."""
    proposal = evidence.proposal
    status: Status = "error"
    text, symbols = " ".join(evidence.problems) or "The research ended with nothing found.", []
    if proposal and proposal.status != "planned":
        status, text, symbols = proposal.status, proposal.message, proposal.symbols
    return Answer(
        status=status,
        run_id=evidence.run_id,
        session_id=session_id,
        as_of=evidence.as_of,
        markdown=worded(" ".join(dict.fromkeys([text, *evidence.notices]))),
        instruments=symbols,
    )


def _blocks(
    evidence: Evidence, labels: Labels, body: Body, gaps: list[str], assumptions: list[str], sources: Sources
) -> list[str]:
    corrections = [finding(each) for each in evidence.findings if each.corrects]
    remarks = [finding(each) for each in evidence.findings if not each.corrects]
    verdict = [] if gaps or corrections else yes_or_no(evidence.request, labels)
    blocks = [" ".join([*verdict, *corrections, *body.sentences, *remarks])]
    if gaps:
        blocks.append(f"**Not in full.** {worded(' '.join(gaps))}")
    blocks += distinct(body.blocks)
    blocks.append(working(labels, body.worked))
    if assumptions:
        blocks.append(notes.block(assumptions))
    blocks.append(sources.markdown())
    return [block for block in blocks if block]
