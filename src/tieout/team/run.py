"""One run, from the question to a stored stream of events."""

import time
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from tieout.team import audit
from tieout.team.evidence import Evidence
from tieout.team.ledger import Agent, Policy
from tieout.team.manager import manage
from tieout.team.writer import write
from tieout.values.answers import Answer
from tieout.values.data import Article
from tieout.values.errors import SourceError
from tieout.values.protocols import RunStore
from tieout.values.runs import Event, Json, StoredChart, StoredRun, Tag


@dataclass(slots=True)
class Run:
    evidence: Evidence
    session_id: str
    team: Sequence[Agent]
    policy: Policy
    store: RunStore
    answer: Answer | None = None
    """Set before the last event."""

    def finish(self) -> Answer:
        """Run to the end, with nobody listening."""
        for _ in self.events():
            pass
        assert self.answer is not None
        return self.answer

    def events(self) -> Generator[Event, None, None]:
        """The run is stored before its last event, and also if the reader stops listening."""
        started, asked_at = time.perf_counter(), datetime.now(UTC)
        run_id = self.evidence.run_id
        events: list[Event] = []
        listening = True
        for tag, data in self._steps():
            events.append(Event(tag, run_id, len(events) + 1, data))
            try:
                if listening:
                    yield events[-1]
            except GeneratorExit:
                listening = False
        assert self.answer is not None
        end = {"step": "end", "answer": self.answer.to_json()}
        events.append(Event("SYSTEM", run_id, len(events) + 1, end, final=True))
        self._save(self.answer, events, asked_at, seconds=time.perf_counter() - started)
        if listening:
            yield events[-1]

    def _steps(self) -> Iterator[tuple[Tag, Any]]:
        evidence = self.evidence
        try:
            for step in manage(evidence, self.team, self.policy):
                yield "SYSTEM", step
        except SourceError as error:
            evidence.problems.append(str(error))
            yield "SYSTEM", {"step": "error", "message": str(error)}
        if evidence.articles:
            yield "URLS", {"articles": [_address(article) for article in evidence.articles]}
        self.answer, blocks = write(evidence, self.session_id)
        # Joined as they come, the pieces are the answer's Markdown.
        for block in blocks[:-1]:
            yield "MARKDOWN", block + "\n\n"
        yield "MARKDOWN", blocks[-1]
        for chart in evidence.charts:
            yield "IMAGES", chart.model_dump(mode="json")

    def _save(self, answer: Answer, events: list[Event], asked_at: datetime, seconds: float) -> None:
        evidence, request = self.evidence, self.evidence.request
        charts = [StoredChart(chart.title, chart.path, chart.spec.model_dump(mode="json")) for chart in evidence.charts]
        stored = StoredRun(
            id=evidence.run_id,
            session_id=self.session_id,
            asked_at=asked_at,
            as_of=evidence.as_of,
            question=evidence.question,
            status=answer.status,
            markdown=answer.markdown,
            answer=answer.to_json(),
            request=request.model_dump(mode="json", exclude_defaults=True) if request else None,
            evidence=audit.keep(evidence.outcome) if evidence.outcome else {},
            events=tuple(events),
            charts=tuple(charts),
            seconds=seconds,
        )
        self.store.save(stored)


def _address(article: Article) -> Json:
    return {"title": article.title, "url": article.url, "date": article.day.isoformat() if article.day else None}
