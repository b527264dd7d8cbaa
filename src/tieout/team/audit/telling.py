"""What is kept of how an answer was told, beside its figures. Every run pays for it, so it is only copied here."""

from dataclasses import replace
from typing import cast

from tieout.languages import Language, language_of
from tieout.team.audit.keeping import entry_of, keep
from tieout.team.evidence import Evidence
from tieout.team.labels import Labels
from tieout.team.points import EACH_DAY, PLACES, point
from tieout.values.answers import Answer
from tieout.values.figures import Column, Headlines, Series
from tieout.values.graph import Entity, Fact
from tieout.values.runs import Json, StoredRun


def keep_run(evidence: Evidence, answer: Answer) -> Json:
    """A run that computed nothing has no `plan` among these."""
    kept = keep(evidence.outcome) if evidence.outcome else {}
    proposal = evidence.proposal
    told = {
        "printed": _printed(evidence, kept.get("figures", {})),
        "articles": _articles(evidence, answer),
        "facts": [_fact(each) for each in _facts(evidence)] if answer.sources else [],
        "private": evidence.recalls_holdings and bool(answer.calls),
        "asked_back": proposal.message if proposal and proposal.status == "clarify" else "",
    }
    always = {"language": evidence.language, "links": [list(each) for each in evidence.links]}
    return kept | always | {name: value for name, value in told.items() if value}


def figures_of(run: StoredRun) -> dict[str, Json]:
    """All that `explain` can open."""
    return {**run.evidence.get("figures", {}), **run.evidence.get("printed", {})}


def language_of_run(run: StoredRun) -> Language:
    return cast(Language, run.evidence.get("language")) or language_of(run.question)


def _printed(evidence: Evidence, figures: dict[str, Json]) -> dict[str, Json]:
    """The figures in the answer that no call gives by itself: a history's points, and the Analyst's."""
    found = {
        each.shows.target: entry_of(*each.derived, list(each.rests_on))
        for each in evidence.findings
        if each.shows and each.derived
    }
    if not (outcome := evidence.outcome):
        return found
    labels = Labels(outcome)
    for target in dict.fromkeys(each.target for each in evidence.links if each.target not in figures):
        id, _, part = target.partition(".")
        value = outcome.values.get(id)
        if isinstance(value, Series) and part in PLACES:
            label, figure = point(labels, id, value, part)
            formula = value.formula + EACH_DAY.get(labels.calls[id].tool, "")
            found[target] = entry_of(label, replace(figure, formula=formula, rows=value.rows, notes=value.notes), [])
        elif isinstance(value, Column) and (cell := value.cells.get(part)):
            found[target] = entry_of(labels.full(id, cell), cell, [])
    return found


def _articles(evidence: Evidence, answer: Answer) -> list[Json]:
    """Of each that is cited, its publisher and what a model was shown of it. The local writer's quotes are in print."""
    numbers = {(each.title, each.url): number for number, each in enumerate(answer.sources, 1)}
    return [
        {"number": number, "publisher": each.publisher, "excerpt": each.text if evidence.excerpts else None}
        for each in evidence.excerpts or evidence.articles
        if (number := numbers.get((each.title, each.url)))
    ]


def _facts(evidence: Evidence) -> list[Fact]:
    values = evidence.outcome.values.values() if evidence.outcome else ()
    briefs = [*evidence.briefs, *([evidence.research.brief] if evidence.research else [])]
    facts = [fact for each in values if isinstance(each, Headlines) for fact in each.facts]
    facts += [fact for each in briefs for fact in (*each.facts, *each.members)]
    return list({(each.text, each.known, each.day): each for each in facts}.values())


def _fact(fact: Fact) -> Json:
    def named(entity: Entity) -> Json:
        return {"id": entity.id, "kind": entity.kind, "name": entity.name}

    best = fact.best
    return {
        "kind": fact.kind,
        "subject": named(fact.subject),
        "item": fact.item,
        "object": named(fact.object) if fact.object else None,
        "statement": fact.statement,
        "known": fact.known.isoformat() if fact.is_dated else None,
        "sentence": best.sentence,
        "title": best.title,
        "url": best.url,
    }
