"""Turns at building an index, among all the processes that share a record. A killed process holds none."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import func, select
from sqlalchemy.exc import SQLAlchemyError

from tieout.stores.database import Database
from tieout.stores.postgres import lock_key
from tieout.values.errors import StoreError


@contextmanager
def turn(database: Database, folder: Path, name: str) -> Iterator[None]:
    """Threads wait at the file, so that they do not use up the connections."""
    from filelock import FileLock

    with FileLock(folder / f"{name}.lock"):
        if not database.is_postgres:
            yield
            return
        try:
            with database.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
                connection.detach()  # closing it then ends its session, and with that the lock
                connection.execute(select(func.pg_advisory_lock(lock_key(f"building {name}"))))
                yield
        except SQLAlchemyError as error:
            raise StoreError("The record's server was lost during a build. Run `tieout build` again.") from error


def desk_name(database: Database, identity: str) -> str:
    """What a record is called on a shared server. A copy has the same identity, so its place counts too."""
    place = database.address.database or ""
    place = place if database.is_postgres else str(Path(place).resolve())
    return hashlib.sha256(f"{identity} {place}".encode()).hexdigest()[:12]
