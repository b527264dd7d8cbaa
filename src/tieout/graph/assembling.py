"""Claims become facts. One fact from five articles has five citations, and those that differ stay apart."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta

from tieout.graph.amounts import agree, read_amount
from tieout.graph.linking import Linker, person_entity, theme_entity
from tieout.news.sentences import headline
from tieout.values.data import Article
from tieout.values.graph import Citation, Claim, Entity, Fact

_MUTUAL = ("partners with", "has a deal with", "is in talks with")
_SAME_FOR = {"move": timedelta(1), "policy": timedelta(30), "theme": timedelta(30), "reading": timedelta(20)}
_USUALLY_SAME_FOR = timedelta(120)
"""How long after its last citation a fact can be repeated. Later, the same words are a new event."""
_MOST_CITATIONS = 40


def facts_of(claims: Iterable[tuple[Claim, Article]], linker: Linker) -> list[Fact]:
    """`claims` come the earliest first, so a fact never depends on what was published after it."""
    alike: dict[tuple[str, ...], list[Fact]] = defaultdict(list)
    for claim, article in claims:
        subject, other = _ends(claim, linker)
        if not article.day or subject.id.endswith(":") or (other and (other == subject or other.id.endswith(":"))):
            continue
        ids = [subject.id, other.id if other else ""]
        known = alike[claim.kind, claim.item.casefold(), *(sorted(ids) if claim.item in _MUTUAL else ids)]
        cited = Citation(headline(article.title), article.url, article.day, claim.sentence, claim.amount, claim.period)
        new = Fact(claim.kind, subject, claim.item, article.day, [cited], other, read_amount(claim.amount))
        if not (same := next((each for each in reversed(known) if _is_repeated(each, new)), None)):
            known.append(new)
        elif len(same.citations) < _MOST_CITATIONS and all(_source(each) != _source(cited) for each in same.citations):
            same.citations.append(cited)
    return [fact for facts in alike.values() for fact in facts]


def _ends(claim: Claim, linker: Linker) -> tuple[Entity, Entity | None]:
    is_a_person = claim.kind == "relation" and claim.item.startswith("is ") and claim.item.endswith(" of")
    subject = person_entity(claim.subject) if is_a_person else linker.entity(claim.subject)
    if not claim.object:
        return subject, None
    return subject, theme_entity(claim.object) if claim.kind == "theme" else linker.entity(claim.object)


def _source(citation: Citation) -> tuple[str, str]:
    return citation.title, citation.url


def _is_repeated(fact: Fact, new: Fact) -> bool:
    if new.known - fact.citations[-1].day > _SAME_FOR.get(fact.kind, _USUALLY_SAME_FOR):
        return False
    if fact.kind == "relation" and new.amount is None:
        return True
    # Writers give one fiscal quarter several names, so only a round figure needs its period to match.
    is_round = fact.amount is not None and fact.amount.step >= abs(fact.amount.value) / 100
    is_another = is_round and bool(fact.period and new.period) and fact.period[:2] != new.period[:2]
    return agree(fact.amount, new.amount) and not is_another


def mark_disputes(facts: list[Fact]) -> None:
    """Of facts that are shown together. Guidance is revised, so only that of the same days can clash."""
    alike: dict[tuple[str, ...], list[Fact]] = defaultdict(list)
    for fact in facts:
        if fact.amount and (fact.period or fact.object) and fact.kind in ("result", "guidance", "reading", "relation"):
            other = fact.object.id if fact.object else fact.period.partition(" ")[0] if not fact.day else fact.period
            alike[fact.kind, fact.subject.id, fact.item.casefold(), other].append(fact)
    for group in alike.values():
        for fact in group:
            days = 36500 if fact.day else 45 if fact.kind == "result" else 1
            near = (each for each in group if abs((each.known - fact.known).days) <= days)
            years = (each for each in near if len({each.period, fact.period} - {fact.period[:2]}) < 2)
            fact.is_disputed = any(not agree(fact.amount, each.amount) for each in years)
