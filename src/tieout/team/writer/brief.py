"""An answer from articles, with no model: our own figure, and then their sentences, quoted, dated and cited."""

from dataclasses import replace
from datetime import date

from tieout.languages import language_of
from tieout.market.directory import title
from tieout.market.fields.filed import LATER_QUARTER
from tieout.news.brief import Brief, Excerpt
from tieout.news.glossary import speaks
from tieout.news.scoring import Sentence
from tieout.team.evidence import Evidence, Research
from tieout.team.labels import Labels
from tieout.team.markdown import Sources, plain, worded
from tieout.team.marks import unmarked
from tieout.team.writer import notes, results
from tieout.team.writer.body import Body, write_body
from tieout.team.writer.facts import listed_facts, listed_members
from tieout.team.writer.risks import risk_blocks
from tieout.team.writer.sentences import Sentences, finding
from tieout.team.writer.working import working
from tieout.values.answers import Answer, Status
from tieout.values.documents import place_of
from tieout.values.formats import listing, show_day

BRIEF_CHARACTERS = 2000
"""Of the whole answer, less its addresses."""
_LEAST_QUOTED = 700
_MOST_FACTS = 3
_WORTH_SAYING = 0.06
"""Beside the first sentence."""
_ONLY_QUOTED = "The figures are quoted from articles, and not computed."


def write_brief(evidence: Evidence, research: Research, session_id: str) -> tuple[Answer, list[str]]:
    """The answer, and its Markdown block by block."""
    brief, sources = research.brief, Sources()
    labels = Labels(evidence.outcome) if evidence.outcome else None
    body = write_body(Sentences(labels, sources)) if labels else Body()
    gaps, assumptions = _notes(evidence, research, labels, has_figures=bool(body.sentences))
    corrections = [finding(each) for each in evidence.findings if each.corrects]
    asked, supporting = results.results(labels) if labels else ([], [])
    # The sentence says two figures as well as a table does.
    is_said = len(asked) <= 2 and all(each.kind != "instruments" for each in asked) and brief.chosen
    opening = [" ".join([*corrections, *body.sentences]), *([] if is_said else body.blocks)]
    closing = [
        f"**Not in full.** {worded(' '.join(gaps))}" if gaps else "",
        working(labels, body.worked) if labels else "",
        notes.block(assumptions) if assumptions else "",
    ]
    status: Status = "partial" if gaps else "answered"
    if brief.changes:
        blocks = [block for block in (*risk_blocks(brief.changes, sources), *closing, sources.markdown()) if block]
    elif brief.chosen or body.sentences:
        spent = sum(len(unmarked(block)) + 2 for block in (*opening, *closing))
        spent += sum(len(s.title) + 20 for s in sources.listed)
        legible = ("en", evidence.language)
        facts = [each for each in brief.facts if language_of(each.article.text) in legible][:_MOST_FACTS]
        spent += sum(len(each.article.text) + len(each.best.title) + 45 for each in facts)
        tied = listed_members(brief.members, sources)
        spent += len(tied) + sum(len(each.best.title) + 20 for each in brief.members if each.is_dated)
        quotes = _quotes(_fitting(research, max(BRIEF_CHARACTERS - spent, _LEAST_QUOTED)), sources)
        facts = [each for each in facts if plain(each.article.text) not in quotes]
        added = listed_facts(facts, sources, "Other sources add:") if facts else ""
        # What is missing comes before the quotations, which would otherwise pass for it.
        told = (*opening, closing[0], tied, quotes, added, *closing[1:], sources.markdown())
        blocks = [block for block in told if block]
    else:
        status, blocks = "no_data", [worded(" ".join(dict.fromkeys([*gaps, *evidence.notices])))]
    symbols = [*(results.instruments(labels) if labels else []), *(each.symbol for each in research.subjects)]
    answer = Answer(
        status=status,
        run_id=evidence.run_id,
        session_id=session_id,
        as_of=evidence.as_of,
        markdown="\n\n".join(blocks),
        results=asked,
        supporting=supporting,
        instruments=[symbol for symbol in dict.fromkeys(symbols) if not symbol.startswith("~")],
        sources=sources.listed,
        charts=evidence.charts,
        assumptions=assumptions,
        context=brief.context,
    )
    return answer, blocks


def _notes(
    evidence: Evidence, research: Research, labels: Labels | None, *, has_figures: bool
) -> tuple[list[str], list[str]]:
    """What is missing, and what is assumed."""
    brief = research.brief
    gaps, assumptions = list(evidence.problems), list(evidence.notices)
    if labels and has_figures:
        gaps, assumptions = notes.sorted_out(notes.gather(evidence, labels), labels)
        # The articles may be of that quarter, and would pass for the one that the figures are of.
        later = [text for text in assumptions if text.startswith(LATER_QUARTER) and brief.chosen]
        gaps, assumptions = [*gaps, *later], [text for text in assumptions if text not in later]
    elif (left_out := evidence.proposal and evidence.proposal.left_out) and not brief.speaks_of(left_out):
        gaps += [f'I have not answered "{left_out}".'] * bool(brief.chosen)
    if labels and not has_figures and not research.wants_a_figure:
        # The move was not asked for, but without it the question's premise goes unchecked.
        assumptions += dict.fromkeys([*labels.outcome.problems, *labels.outcome.failures.values()])
    # Once the premise is corrected there is nothing left to explain.
    if not (brief.chosen or brief.changes) and not any(each.corrects for each in evidence.findings):
        gaps.insert(0, _none_found(research))
    elif _lacks_a_cause(research) and not any(each.corrects for each in evidence.findings):
        gaps.append("The articles found do not say why.")
    if brief.chosen and research.wants_a_figure and not has_figures:
        gaps.append(_ONLY_QUOTED)
    if brief.chosen and (unmet := brief.unmet):
        found = "passages" if brief.is_of_documents else "articles"
        gaps.append(f'The {found} found say nothing of "{", ".join(unmet)}".')
    return gaps, list(dict.fromkeys([*assumptions, *[brief.note] * bool(brief.note and brief.chosen)]))


def _lacks_a_cause(research: Research) -> bool:
    """Asked why something moved, the articles only name it: none tells of a move, or gives a reason for anything."""
    brief, cues = research.brief, research.brief.query.cues
    if not (brief.chosen and "why" in cues and cues & {"up", "down"}) or brief.query.of("topic", "word"):
        return False
    said = brief.context
    return not any(speaks(label, said) for label in ("rise", "fall", "after"))


def _none_found(research: Research) -> str:
    query, scope = research.brief.query, research.brief.query.scope
    words = [each for each in query.of("name", "topic", "word") if each.is_premise] or query.of("name", "topic", "word")
    about = [title(each) for each in research.subjects[:1]]
    if others := [each.label for each in words if not about or each.match.symbol != research.subjects[0].symbol]:
        about.append(f'"{" ".join(dict.fromkeys(others))}"')
    when = f"from {show_day(scope.first)} to" if scope.first else "up to"
    return f"No articles found about {listing(about)} {when} {show_day(scope.last)}."


def _fitting(research: Research, room: int) -> list[Excerpt]:
    """As many of the most telling sentences as there is room for, with their lines among the sources."""
    brief, shown = research.brief, list[Sentence]()
    for sentence in brief.quotable:
        if shown and sentence.score < _WORTH_SAYING:
            break
        excerpts = _titled(brief, [*shown, sentence])
        if not shown or 40 + sum(len(_line(each, 10)) + len(each.article.title) + 21 for each in excerpts) <= room:
            shown.append(sentence)
    found = _titled(brief, shown)
    return sorted(found, key=lambda each: each.article.day or date.max) if "timeline" in brief.query.cues else found


def _titled(brief: Brief, sentences: list[Sentence]) -> list[Excerpt]:
    return [
        replace(each, sentences=(each.article.title, *each.sentences)) if brief.needs_its_title(each) else each
        for each in brief.excerpts(sentences)
    ]


def _line(excerpt: Excerpt, number: int) -> str:
    day = excerpt.article.day
    quoted = " … ".join(map(plain, excerpt.sentences or [excerpt.article.title]))
    page = f"p. {place.page}, " if (place := place_of(excerpt.article.url)) and place.page else ""
    return f"- “{quoted}” ({page}{show_day(day) if day else 'undated'}) [{number}]"


def _quotes(excerpts: list[Excerpt], sources: Sources) -> str:
    lines = [_line(each, sources.add(each.article.title, each.article.url, each.article.day)) for each in excerpts]
    places = [place_of(each.article.url) for each in excerpts]
    lead = "The documents say:" if all(places) else "The articles say:"
    if all(each and each.form for each in places) and len({each.article.publisher for each in excerpts}) == 1:
        lead = "The filing says:"
    return "\n".join([lead, "", *lines]) if lines else ""
