"""An answer's numbered sources with what it took from each, and the graph's facts."""

import re
from collections import defaultdict

from tieout.languages import language_of
from tieout.news.terms import terms
from tieout.team.language import translator
from tieout.team.model.excerpts import sentences_of
from tieout.team.report.linking import CITATION, body_of
from tieout.values.reports import Cited, UsedFact
from tieout.values.runs import StoredRun

_QUOTED = re.compile(r"^- (?:\*\*[^*\n]+\*\*: )?“(?P<words>.*)” \([^()]*\) \[(?P<number>\d+)\]$", re.MULTILINE)
_ELISION = re.compile(r"(?:^| )…(?: |$)")
_NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?")
_WORDS_IN_A_NUMBER = 3


def cited(run: StoredRun) -> list[Cited]:
    readers: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for id, entry in run.evidence.get("figures", {}).items():
        for origin in {(rows["title"], rows["url"]) for rows in entry["rows"]}:
            readers[origin].append(id)
    publishers = {each["number"]: each["publisher"] for each in run.evidence.get("articles", [])}
    passages, words = _passages(run), translator(language_of(run.question), [])
    return [
        Cited(
            number=number,
            title=words.source(source["title"]),
            url=_on_the_web(source["url"]),
            publisher=publishers.get(number, ""),
            date=source["date"],
            passages=passages.get(number, []),
            figures=sorted(readers[source["title"], source["url"]], key=lambda id: ("." in id, len(id), id)),
        )
        for number, source in enumerate(run.answer["sources"], 1)
    ]


def used_facts(run: StoredRun) -> list[UsedFact]:
    """Those that the answer cites come first."""
    sources = {(each["title"], each["url"]) for each in run.answer["sources"]}
    kept = sorted(run.evidence.get("facts", []), key=lambda each: (each["title"], each["url"]) not in sources)
    return [UsedFact.model_validate(each | {"url": _on_the_web(each["url"])}) for each in kept]


def _on_the_web(url: str) -> str:
    return url if url.startswith(("http://", "https://")) else ""


def _passages(run: StoredRun) -> dict[int, list[str]]:
    text, found = body_of(run), defaultdict[int, list[str]](list)
    if excerpts := _excerpts(run):
        citing = _citing(text)
        return {number: _nearest_first(excerpt, citing[number]) for number, excerpt in excerpts.items()}
    for quoted in _QUOTED.finditer(text):
        found[int(quoted["number"])] += _ELISION.split(re.sub(r"\\(.)", r"\1", quoted["words"]))
    numbers = {(each["title"], each["url"]): number for number, each in enumerate(run.answer["sources"], 1)}
    for fact in run.evidence.get("facts", []):
        if number := numbers.get((fact["title"], fact["url"])):
            found[number].append(fact["sentence"])
    return {number: list(dict.fromkeys(filter(None, own))) for number, own in found.items()}


def _excerpts(run: StoredRun) -> dict[int, str]:
    """By the source's number, what a model was shown. Its own quotations are not taken on trust."""
    if "links" in run.evidence or not run.answer["usage"]["model_calls"]:
        kept = run.evidence.get("articles", [])
        return {each["number"]: each["excerpt"] for each in kept if each["excerpt"] is not None}
    # An older run has them only in its context, under their titles.
    shown = dict(each.partition("\n")[::2] for each in run.answer.get("context", "").split("\n\n"))
    return {number: shown.get(each["title"], "") for number, each in enumerate(run.answer["sources"], 1)}


def _citing(text: str) -> defaultdict[int, str]:
    """By the source's number, the words that lead up to its citations."""
    found: defaultdict[int, str] = defaultdict(str)
    for line in text.split("\n"):
        done, words = 0, ""
        for mark in (each for each in CITATION.finditer(line) if each["numbers"]):
            words, done = line[done : mark.start()].strip() or words, mark.end()  # "[1][2]" cite the same words
            for number in re.findall(r"\d+", mark["numbers"]):
                found[int(number)] += f" {words}"
    return found


def _nearest_first(excerpt: str, citing: str) -> list[str]:
    """A number counts for more than a word, and is all that an answer shares with an article in another language."""
    words, numbers = set(terms(citing).split()), set(_NUMBER.findall(citing))

    def shared(sentence: str) -> int:
        return len(words & set(terms(sentence).split())) + _WORDS_IN_A_NUMBER * len(
            numbers & set(_NUMBER.findall(sentence))
        )

    sentences = [sentence for part in _ELISION.split(excerpt) for sentence in sentences_of(part)]
    return sorted(dict.fromkeys(sentences), key=shared, reverse=True)
