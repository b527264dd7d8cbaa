"""Questions that only articles can answer, and "why did it fall?", whose premise the prices can check."""

import re

from tieout.planner.request import Ask, IncompleteError, Request
from tieout.planner.requests.reading import Reading, use
from tieout.planner.requests.subjects import carry_subjects, read_measures
from tieout.planner.requests.thresholds import read_claim

_ASKS_MORE = re.compile(r"(?:\band|\?) ((?:did|does|do|is|are|has|have|was|were|will|should|how|what)\b[^?]*)")


def read_news(reading: Reading) -> Request:
    named = reading.symbols()
    read_measures(reading, [], named)
    subjects = carry_subjects(reading, named, [])
    if not subjects:
        raise IncompleteError("Which company or series do you mean?")
    periods = [reading.when(span) for span in reading.group("period")][:1]
    claim = read_claim(reading)
    explain = bool(reading.cues("why")) or not reading.cues("news")
    moved = (claim or reading.cues("why")) and periods and not reading.group("field")
    use([span for span in reading.scan.spans if span.group != "period"])
    asks = [Ask(field="total_return")] if moved and not reading.is_series(subjects[0]) else []
    return Request(kind="news", subjects=subjects, periods=periods, asks=asks, claim=claim, explain=explain)


def further_question(reading: Reading) -> str:
    """What else is asked beside the news or the cause: "...and has it recovered?"."""
    text = reading.scan.text
    found = _ASKS_MORE.search(text.lower) if reading.intent == "news" else None
    return text.quoted(*found.span(1)).rstrip(".! ") if found else ""
