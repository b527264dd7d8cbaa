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
from tieout.values.errors import SourceError
from tieout.values.figures import Headlines
from tieout.values.protocols import RunStore
from tieout.values.runs import Event, StoredChart, StoredRun, Tag


@dataclass(slots=True)
class Run:
    evidence: Evidence
    session_id: str
    team: Sequence[Agent]
    policy: Policy
    store: RunStore
    answer: Answer | None = None
    """Set before the last event."""

    def _steps(self) -> Iterator[tuple[Tag, Any]]:
        evidence = self.evidence
        try:
            for step in manage(evidence, self.team, self.policy):
                yield "SYSTEM", step
        except SourceError as error:
            evidence.problems.append(str(error))
            yield "SYSTEM", {"step": "error", "message": str(error)}
        found = [
            value for outcome in evidence.outcomes for value in outcome.values.values() if isinstance(value, Headlines)
        ]
        if articles := [article for headlines in found for article in headlines.articles]:
            yield (
                "URLS",
                {"articles": [{"title": a.title, "url": a.url, "date": a.day and str(a.day)} for a in articles]},
            )
        self.answer, blocks = write(evidence, self.session_id)
        for index, block in enumerate(blocks, 1):
            yield "MARKDOWN", block + "\n\n" * (index < len(blocks))
        for chart in evidence.charts:
            yield "IMAGES", chart.model_dump(mode="json")

    def events(self) -> Generator[Event, None, None]:
        """The run is stored before its last event, and also if the reader stops listening."""
        started, asked_at = time.perf_counter(), datetime.now(UTC)
        events: list[Event] = []
        listening = True
        for tag, data in self._steps():
            events.append(Event(tag, self.evidence.run_id, len(events) + 1, data))
            try:
                if listening:
                    yield events[-1]
            except GeneratorExit:
                listening = False
        assert self.answer is not None
        evidence, answer = self.evidence, self.answer.to_json()
        events.append(Event("SYSTEM", evidence.run_id, len(events) + 1, {"step": "end", "answer": answer}, final=True))
        request = evidence.proposal.request if evidence.proposal else None
        self.store.save(
            StoredRun(
                id=evidence.run_id,
                session_id=self.session_id,
                asked_at=asked_at,
                as_of=evidence.as_of,
                question=evidence.question,
                status=self.answer.status,
                markdown=self.answer.markdown,
                answer=answer,
                request=request and request.model_dump(mode="json", exclude_defaults=True),
                evidence=audit.keep(evidence.outcome) if evidence.outcome else {},
                events=tuple(events),
                charts=tuple(StoredChart(c.title, c.path, c.spec.model_dump(mode="json")) for c in evidence.charts),
                seconds=time.perf_counter() - started,
            )
        )
        if listening:
            yield events[-1]
