"""The examples that the user has taught."""

from dataclasses import asdict
from datetime import UTC

from sqlalchemy import delete, insert, select

from tieout.stores import tables
from tieout.stores.database import Database
from tieout.stores.rows import naive_utc
from tieout.values.runs import Lesson


class Lessons:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, lesson: Lesson) -> None:
        with self._database.writing() as connection:
            connection.execute(insert(tables.lessons), asdict(lesson) | {"taught_at": naive_utc(lesson.taught_at)})

    def all(self) -> list[Lesson]:
        """The oldest first."""
        table = tables.lessons
        with self._database.reading() as connection:
            rows = connection.execute(select(table).order_by(table.c.position))
            return [Lesson(r.id, r.question, r.plan, r.as_of, r.taught_at.replace(tzinfo=UTC)) for r in rows]

    def remove(self, id: str) -> None:
        with self._database.writing() as connection:
            connection.execute(delete(tables.lessons).where(tables.lessons.c.id == id))
