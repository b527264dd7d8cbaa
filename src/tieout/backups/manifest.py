"""What a backup holds. docs/operations.md describes the format: change the two together."""

from typing import Annotated

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

FORMAT = 1
"""Raise it when an earlier release would restore less than the file holds. A new schema needs no new format."""
NAME, SUFFIX = "manifest.json", ".tieout"
OWN_FILES = ("graph.toml", "feeds.txt", "themes.txt", "series.txt")
CHARTS, FILES = "charts/", "files/"
LEFT_OUT = ("alembic_version", "open_runs", "open_events")
"""The schema's version is in the manifest, and a run in progress belongs to the processes that have it."""


class Rows(BaseModel):
    name: str
    member: str
    columns: list[str]
    rows: int


class SavedRecord(BaseModel):
    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    version: Annotated[str, Field(alias="schema")]
    tables: list[Rows]

    def count(self, table: str) -> int:
        return sum(each.rows for each in self.tables if each.name == table)


class Manifest(BaseModel):
    format: int
    release: str
    made_at: AwareDatetime
    record: SavedRecord
    uploads: dict[str, SavedRecord]
    """By user."""
    members: dict[str, str]
    """The SHA-256 of every other member."""

    def names(self, folder: str) -> list[str]:
        return [name.removeprefix(folder) for name in self.members if name.startswith(folder)]
