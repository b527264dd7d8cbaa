"""Sessions, their messages, the query log, events and charts."""

from collections import defaultdict
from datetime import UTC

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from tieout.stores import tables
from tieout.stores.database import Database
from tieout.stores.rows import naive_utc
from tieout.values.runs import Event, Session, StoredChart, StoredRun


class Runs:
    """Implements `RunStore`. Times come back in UTC."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def save(self, run: StoredRun) -> None:
        sessions, asked_at = tables.sessions, naive_utc(run.asked_at)
        this_session = sessions.c.id == run.session_id
        messages = [{"role": "user", "content": run.question}, {"role": "assistant", "content": run.markdown}]
        events = [{"seq": e.seq, "tag": e.tag, "final": e.final, "data": e.data} for e in run.events]
        charts = [{"position": n, "title": c.title, "path": c.path, "spec": c.spec} for n, c in enumerate(run.charts)]
        with self._database.writing() as connection:
            connection.execute(
                update(sessions).where(this_session).values(turns=sessions.c.turns + 1, updated_at=asked_at)
            )
            turn = connection.execute(select(sessions.c.turns).where(this_session)).scalar()
            if turn is None:
                turn = 1
                times = {"started_at": asked_at, "updated_at": asked_at}
                connection.execute(insert(sessions), {"id": run.session_id, "title": run.question, "turns": 1, **times})
            logged = ("id", "session_id", "as_of", "status", "seconds", "request", "answer", "evidence")
            row = {name: getattr(run, name) for name in logged} | {"turn": turn, "asked_at": asked_at}
            connection.execute(insert(tables.runs), row)
            for table, values in ((tables.messages, messages), (tables.events, events), (tables.charts, charts)):
                if values:
                    connection.execute(insert(table), [{"run_id": run.id, **value} for value in values])

    def run(self, run_id: str) -> StoredRun | None:
        table = tables.events
        with self._database.reading() as connection:
            found = connection.execute(select(table).where(table.c.run_id == run_id).order_by(table.c.seq))
            events = tuple(Event(row.tag, run_id, row.seq, row.data, row.final) for row in found)
            return next(iter(_runs(connection, tables.runs.c.id == run_id, events)), None)

    def history(self, session_id: str) -> list[StoredRun]:
        with self._database.reading() as connection:
            return _runs(connection, tables.runs.c.session_id == session_id, ())

    def sessions(self) -> list[Session]:
        table = tables.sessions
        with self._database.reading() as connection:
            return [
                Session(id, title, started_at.replace(tzinfo=UTC), updated_at.replace(tzinfo=UTC), turns)
                for id, title, started_at, updated_at, turns in connection.execute(
                    select(table).order_by(table.c.updated_at.desc(), table.c.id)
                )
            ]

    def delete(self, session_id: str) -> bool:
        its_runs = tables.runs.c.session_id == session_id
        with self._database.writing() as connection:
            for table in (tables.messages, tables.events, tables.charts):
                connection.execute(delete(table).where(table.c.run_id.in_(select(tables.runs.c.id).where(its_runs))))
            connection.execute(delete(tables.runs).where(its_runs))
            return connection.execute(delete(tables.sessions).where(tables.sessions.c.id == session_id)).rowcount > 0


def _runs(connection: Connection, which: ColumnElement[bool], events: tuple[Event, ...]) -> list[StoredRun]:
    runs, asked, answered = tables.runs, tables.messages.alias(), tables.messages.alias()
    found = connection.execute(
        select(runs, asked.c.content.label("question"), answered.c.content.label("markdown"))
        .join(asked, (asked.c.run_id == runs.c.id) & (asked.c.role == "user"))
        .join(answered, (answered.c.run_id == runs.c.id) & (answered.c.role == "assistant"))
        .where(which)
        .order_by(runs.c.turn)
    ).all()
    charts = defaultdict(list)
    for row in connection.execute(select(tables.charts).join(runs).where(which).order_by(tables.charts.c.position)):
        charts[row.run_id].append(StoredChart(row.title, row.path, row.spec))
    return [
        StoredRun(
            id=row.id,
            session_id=row.session_id,
            asked_at=row.asked_at.replace(tzinfo=UTC),
            as_of=row.as_of,
            question=row.question,
            status=row.status,
            markdown=row.markdown,
            answer=row.answer,
            request=row.request,
            evidence=row.evidence,
            events=events,
            charts=tuple(charts[row.id]),
            seconds=row.seconds,
        )
        for row in found
    ]
