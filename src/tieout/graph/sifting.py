"""Which of a template's facts are worth adding to a brief."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta

from tieout.graph.amounts import agree, amounts_in
from tieout.languages import language_of
from tieout.news.brief import Brief
from tieout.news.relevance import Judge
from tieout.news.search import freshness
from tieout.values.graph import Entity, Fact

_FIGURES = ("result", "guidance", "estimate")
_MAIN_ITEMS = ("revenue", "EPS", "operating income", "net income", "capex", "free cash flow")
_OF_ONE_REPORT = timedelta(3)
_MOST_MEMBERS = 10
_LEAST_WORTH = 0.3


def by_worth(found: list[Fact], brief: Brief, entities: list[Entity]) -> list[Fact]:
    """By how well each fits the question, how widely it is told and how new it is. What does not fit is left out."""
    fit = _Fit(brief, entities)
    worths = [
        (fit.of(fact) * len(fact.citations) ** 0.5 * fit.freshness(fact), fact)
        for fact in _best_supported([each for each in found if fit.is_current(each)], brief.query.is_of_a_change)
    ]
    return [fact for each, fact in sorted(worths, key=lambda pair: -pair[0]) if each >= _LEAST_WORTH]


def members(found: list[Fact], entities: list[Entity]) -> list[Fact]:
    """Of the first theme, each company's latest tie: the seeds' own first, and then the most often named."""
    theme = next((each for each in entities if each.kind == "theme"), None)
    ties: dict[Entity, list[Fact]] = defaultdict(list)
    for fact in sorted(found, key=lambda each: (each.is_dated, -each.known.toordinal())):
        if fact.kind == "theme" and fact.object == theme:
            ties[fact.subject].append(fact)
    ranked = sorted(ties.values(), key=lambda own: (own[0].is_dated, -sum(len(each.citations) for each in own)))
    return [own[0] for own in ranked[:_MOST_MEMBERS]]


def _best_supported(facts: list[Fact], keeps_earlier: bool) -> list[Fact]:
    """Of several figures for one thing, a lone one is usually a misreading: a segment's, or another period's."""

    def thing(fact: Fact) -> tuple[object, ...]:
        return fact.kind, fact.subject.id, fact.item.casefold(), keeps_earlier and fact.period and fact.known

    most: dict[tuple[object, ...], int] = defaultdict(int)
    for fact in facts:
        most[thing(fact)] = max(most[thing(fact)], len(fact.citations))
    return [each for each in facts if each.kind not in _FIGURES or 2 * len(each.citations) > most[thing(each)]]


class _Fit:
    def __init__(self, brief: Brief, entities: list[Entity]) -> None:
        self._query, self._judge, self._entities = brief.query, Judge(brief.query, {}), set(entities)
        self._topics = frozenset(each for each in brief.query.of("topic", "word") if each.gloss != "results")
        self._glosses = {each.gloss for each in brief.query.concepts}
        days = sorted(each.article.day for each in brief.chosen if each.article.day)
        # The brief's articles tell which report is meant.
        self._earliest = days[len(days) // 4] - _OF_ONE_REPORT if days else date.max

    def is_current(self, fact: Fact) -> bool:
        """A filed figure is left to the plan, which can show its working."""
        if self._query.is_of_a_change and fact.kind in _FIGURES:
            return fact.kind == "guidance" and bool(fact.period)
        return fact.kind not in _FIGURES or (fact.known >= self._earliest and not fact.day)

    def freshness(self, fact: Fact) -> float:
        return 1 if self._query.is_of_a_change else freshness(fact.citations[-1].day, self._query)

    def of(self, fact: Fact) -> float:
        said = [f"{fact.statement} {each.sentence}" for each in fact.citations]
        on_topic = max(len(self._judge.held_in(text) & self._topics) for text in said)
        language = language_of(fact.best.sentence or self._query.text)
        legible = 1 if language == self._judge.language else 0.4 if language == "en" or not fact.amount else 0
        return legible * self._of_kind(fact, on_topic)

    def _of_kind(self, fact: Fact, on_topic: int) -> float:
        if fact.kind in _FIGURES:
            is_open = "results" in self._glosses and "timeline" not in self._query.cues
            is_main = fact.item.removeprefix("adjusted ") in _MAIN_ITEMS
            is_wanted = fact.kind != "estimate" or any(each.gloss == "expectations" for each in self._topics)
            return is_wanted * (on_topic + is_open * (1 + is_main))
        if fact.kind == "theme":  # those are the `members`
            return 0
        if fact.kind == "relation":
            if fact.subject.kind == "person" or not {fact.subject, fact.object} & self._entities:
                return 0
            # Whoever asks about deals means investments and purchases too.
            is_a_deal = "deal" in self._glosses and fact.item not in ("sues", "fines", "owns")
            return ((on_topic or 0.5 * is_a_deal) if self._topics else 1) * (2 if fact.amount else 1)
        return (on_topic + (fact.kind == "policy")) * bool(fact.best.sentence)


def untold(facts: list[Fact], brief: Brief) -> Iterator[Fact]:
    """Those whose figure the brief lacks, in a language that its reader has; or, with no figure, one of whose names."""
    legible = ("en", language_of(brief.query.text))
    lines = replace(brief, facts=[]).context.splitlines()
    context = "\n".join(each for each in lines if language_of(each) in legible)
    amounts, said = list(amounts_in(context)), context.casefold()
    for fact in facts:
        ends = [each for each in (fact.subject, fact.object) if each]
        names = [each.name.split()[0].casefold() for each in ends]
        if fact.amount:
            is_told = any(agree(fact.amount, each) for each in amounts) or fact.best.amount.casefold() in said
            is_told &= not fact.object or all(name in said for name in names)  # many deals are of one round sum
        else:
            is_told = all(name in said for name in names) or (fact.best.sentence or "\0").casefold() in said
        if not is_told:
            amounts += [fact.amount] if fact.amount else []
            said += f" {' '.join(names)}"
            yield fact
