"""One user's watches and briefings."""

from collections.abc import Sequence
from datetime import UTC
from typing import Any

from sqlalchemy import Row, delete, func, insert, select, update

from tieout.stores.database import Database
from tieout.stores.rows import naive_utc
from tieout.stores.tables import briefings, watches
from tieout.values.watches import Briefing, Told, Watch


class WatchStore:
    def __init__(self, database: Database, user: str) -> None:
        self._database, self._own = database, {"user_name": user}

    def watchers(self) -> list[str]:
        """Every user who has a watch."""
        with self._database.reading() as connection:
            return sorted(connection.scalars(select(watches.c.user_name).distinct()))

    def add(self, watch: Watch) -> None:
        row = {"id": watch.id, "made_at": naive_utc(watch.made_at), "watch": watch.model_dump(mode="json"), "told": {}}
        with self._database.writing() as connection:
            connection.execute(insert(watches), row | self._own)

    def all(self) -> list[tuple[Watch, Told]]:
        """The oldest first."""
        with self._database.reading() as connection:
            rows = connection.execute(select(watches).filter_by(**self._own).order_by(watches.c.made_at, watches.c.id))
            return [(Watch.model_validate(row.watch), Told.model_validate(row.told)) for row in rows]

    def remove(self, id: str) -> None:
        with self._database.writing() as connection:
            connection.execute(delete(watches).filter_by(id=id, **self._own))

    def keep(self, checked: Sequence[tuple[Watch, Told]], briefing: Briefing | None, unsent: Sequence[str]) -> None:
        """In one transaction, so that a change is neither lost nor reported twice."""
        with self._database.writing() as connection:
            for watch, told in checked:
                row = {"watch": watch.model_dump(mode="json"), "told": told.model_dump(mode="json")}
                connection.execute(update(watches).filter_by(id=watch.id, **self._own).values(row))
            if briefing:
                new = insert(briefings).values(
                    id=briefing.id,
                    made_at=naive_utc(briefing.made_at),
                    as_of=briefing.as_of,
                    contents=[item.model_dump(mode="json") for item in briefing.items],
                    is_read=False,
                    unsent=list(unsent) or None,
                    **self._own,
                )
                connection.execute(new)

    def briefings(self, limit: int, offset: int = 0) -> list[Briefing]:
        """The newest first."""
        query = select(briefings).filter_by(**self._own).order_by(briefings.c.made_at.desc(), briefings.c.id)
        with self._database.reading() as connection:
            return list(map(_briefing, connection.execute(query.limit(limit).offset(offset))))

    def unread(self) -> int:
        query = select(func.count()).select_from(briefings).filter_by(is_read=False, **self._own)
        with self._database.reading() as connection:
            return connection.scalar(query) or 0

    def unsent(self) -> list[tuple[Briefing, list[str]]]:
        """The oldest first, each with the addresses that lack it."""
        query = select(briefings).filter_by(**self._own).where(briefings.c.unsent.is_not(None))
        with self._database.reading() as connection:
            return [(_briefing(row), row.unsent) for row in connection.execute(query.order_by(briefings.c.made_at))]

    def change_briefing(self, id: str, **columns: object) -> bool:
        """False if there is no such briefing."""
        with self._database.writing() as connection:
            return bool(connection.execute(update(briefings).filter_by(id=id, **self._own).values(columns)).rowcount)

    def remove_briefing(self, id: str) -> bool:
        with self._database.writing() as connection:
            return bool(connection.execute(delete(briefings).filter_by(id=id, **self._own)).rowcount)


def _briefing(row: Row[Any]) -> Briefing:
    made_at = row.made_at.replace(tzinfo=UTC)
    return Briefing(id=row.id, made_at=made_at, as_of=row.as_of, items=row.contents, is_read=row.is_read)
