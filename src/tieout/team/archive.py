"""Stored runs and sessions, by the ids that a user gives."""

from dataclasses import asdict

from tieout.values.answers import Answer
from tieout.values.errors import InputError
from tieout.values.inputs import storable
from tieout.values.protocols import FileStore, RunStore
from tieout.values.runs import StoredRun


class Archive:
    """Its methods raise InputError for an id that is not held."""

    def __init__(self, runs: RunStore, files: FileStore, *, is_the_sample: bool) -> None:
        self._runs, self._files = runs, files
        self._where = " on the sample desk" if is_the_sample else "; for one on the sample desk, add --sample"

    def run(self, run_id: str) -> StoredRun:
        if run := self._runs.run(storable(run_id)):
            return run
        raise InputError(f"There is no run {run_id!r}{self._where}.")

    def history(self, session_id: str) -> list[StoredRun]:
        if runs := self._runs.history(storable(session_id)):
            return runs
        raise InputError(f"There is no session {session_id!r}{self._where}.")

    def delete(self, session_id: str) -> None:
        charts = [chart.path for run in self.history(session_id) for chart in run.charts]
        self._runs.delete(session_id)
        for path in charts:
            self._files.remove(path)


def answer_of(run: StoredRun) -> Answer:
    """A run's JSON lacks the charts' data, which is stored beside it."""
    charts = [asdict(chart) for chart in run.charts]
    return Answer.model_validate(run.answer | {"charts": charts})
