"""The queue: Procrastinate, on PostgreSQL. A run's job holds only its id, and the journal can always make another."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, Self

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from tieout.stores import postgres
from tieout.stores.extras import from_extra
from tieout.values.errors import InputError, StoreError
from tieout.values.orders import INGEST_PARTS
from tieout.wiring import Wiring

SETTING = "TIEOUT_QUEUE_URL"
RUN, PIPELINE = "tieout.run", "tieout.pipeline"
PIPELINES = (*INGEST_PARTS, "all", "build", "brief")


class Queue:
    """`desk` names the record, so that a worker never takes a job of another."""

    def __init__(self, url: str, desk: str) -> None:
        with from_extra("queue", SETTING):
            import procrastinate
            import psycopg
            from procrastinate.schema import SchemaManager

        try:
            address = make_url(url.strip())
        except (ArgumentError, ValueError):
            address = None
        if address is None or address.get_backend_name() not in postgres.NAMES:
            raise InputError(f"{SETTING} must look like postgresql://user:password@host:5432/database.")
        self.name, self._where = desk[:32], address.set(query={}).render_as_string()
        self._tables = SchemaManager.get_schema()
        # Named by its content, so another version of Procrastinate starts on tables of its own, with no migration.
        self._schema = f"tieout_queue_{hashlib.sha256(self._tables.encode()).hexdigest()[:8]}"
        options = f"{address.query.get('options', '')} -c search_path={self._schema}".strip()
        patience = {name: value for name, value in postgres.PATIENCE.items() if name not in address.query}
        self.connection: dict[str, Any] = {
            "conninfo": address.set(drivername="postgresql").render_as_string(hide_password=False),
            "kwargs": patience | {"options": options},
        }
        self.errors = (psycopg.Error, procrastinate.exceptions.ConnectorException)
        self._app = procrastinate.App(
            connector=procrastinate.SyncPsycopgConnector(**self.connection, min_size=1, max_size=4, timeout=5)
        )
        with self._failing(), psycopg.connect(self.connection["conninfo"], **self.connection["kwargs"]) as connection:
            connection.execute("SELECT pg_advisory_xact_lock(%s)", [postgres.lock_key("queue")])
            if connection.execute("SELECT to_regnamespace(%s)", [self._schema]).fetchall() == [(None,)]:
                connection.execute(f"CREATE SCHEMA {self._schema}; {self._tables}".encode())
            self._app.open()

    @classmethod
    def of(cls, parts: Wiring) -> Self | None:
        url = parts.settings.get(SETTING, "")
        return cls(url, parts.shared.identity()) if url.strip() else None

    @classmethod
    def needed(cls, parts: Wiring, what: str) -> Self:
        if (queue := cls.of(parts)) is None:
            raise InputError(
                f"{what} needs a queue: set {SETTING} to a PostgreSQL database, which may be the record's."
            )
        return queue

    def close(self) -> None:
        self._app.close()

    @contextmanager
    def _failing(self) -> Iterator[None]:
        try:
            yield
        except self.errors as error:
            cause = str(error.__cause__ or error).partition("\n")[0]
            raise StoreError(f"The queue at {self._where} cannot be used ({cause}): check {SETTING}.") from None

    def ping(self) -> None:
        with self._failing():
            self._app.check_connection()

    def put_run(self, run_id: str) -> None:
        """Unless it is waiting there already."""
        from procrastinate.exceptions import AlreadyEnqueued

        with self._failing(), suppress(AlreadyEnqueued):
            self._app.configure_task(RUN, queue=self.name, queueing_lock=run_id, priority=1).defer(run_id=run_id)

    def put_pipeline(self, what: str) -> int:
        """Returns the job's number."""
        with self._failing():
            return self._app.configure_task(PIPELINE, queue=self.name, lock=self.name).defer(
                what=checked_pipeline(what)
            )


def checked_pipeline(what: str) -> str:
    if what not in PIPELINES:
        raise InputError(f"A job is one of {', '.join(PIPELINES)}; not {what!r}.")
    return what
