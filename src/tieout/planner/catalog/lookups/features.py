"""A look-up question as sparse features, in two ways: with its fields and periods, and as an outline without."""

from itertools import pairwise

from tieout.planner.catalog.lookups.mentions import Mentions
from tieout.planner.catalog.reading.keywords import keywords
from tieout.planner.learning.vectors import Bag, bag, grams, words

_MARKS = "#◷▣"


def bags(mentions: Mentions) -> list[Bag]:
    spans = mentions.spans
    text, outline = spans.masked().replace("\0", ""), mentions.outline
    cues = [(found.start(), name) for name, way in keywords().cues.items() for found in way.finditer(outline)]
    marks = [(at, outline[at : at + 1 + (mark == "#")]) for at, mark in enumerate(outline) if mark in _MARKS]
    order = ["^", *(name for _, name in sorted(cues + marks)), "$"]
    counts = [f"{len(mentions.fields)} fields", f"{len(mentions.periods)} periods", f"{len(spans.amounts)} amounts"]
    shared = [
        words([*counts, " ".join(counts), f"{mentions.asks} asks"], 2.5),
        words([f"unit {each.kind} {each.unit}" for each in mentions.amounts if each.kind in "#%"] or ["none"], 3.5),
        words([name for _, name in cues], 2.2),
        words([f"asks {name}" for at, name in cues if at >= last_clause(outline)], 1.7),
        words([" ".join(pair) for pair in pairwise(order)]),
    ]
    worded = [
        grams(text, "all", 2, 0.55),
        grams(text[last_clause(text) :], "asked", 2, 0.5),
        words(mentions.fields or ["no field"], 5),
        words([each.name for each in mentions.periods] or ["no period"], 3),
    ]
    outlined = [
        grams(outline, "all", 2, 0.8),
        grams(outline[last_clause(outline) :], "asked", 2, 0.7),
        grams(f"^{''.join(mark for mark in outline if mark in _MARKS + ',')}$", "outline", 4, 0.7),
        words(mentions.fields, 1.2),
    ]
    return [bag(*shared, *worded), bag(*shared, *outlined)]


def last_clause(text: str) -> int:
    """Where it starts. It mostly says what is wanted."""
    text = text.rstrip("?。!")
    return max(min(text.rfind(","), len(text) - 8), len(text) - 20, 0)
