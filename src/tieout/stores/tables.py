"""The record's tables. A change here needs a migration, and a new `SCHEMA_VERSION`.

Market rows are never updated or deleted. Each carries the revision that added it, and a row is current at a
revision if no later row up to that revision has the same key.
"""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    DateTime,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

from tieout.values.users import OWNER

SCHEMA_VERSION = "0011"

metadata = MetaData()


def _revision() -> Column[int]:
    return Column("revision", Integer, primary_key=True, autoincrement=False)


def _user() -> Column[str]:
    return Column("user_name", Text, nullable=False, server_default=OWNER)


# One row. Writers update it first, which makes them take turns on any database.
state = Table(
    "state",
    metadata,
    Column("identity", Text, primary_key=True),
    Column("revision", Integer, nullable=False),
)

loads = Table(
    "loads",
    metadata,
    _revision(),
    Column("token", Text, nullable=False),
    Column("loaded_at", DateTime, nullable=False),
    Column("origin", Text, nullable=False),
    Column("changed_names", Boolean, nullable=False),
)

receipts = Table("receipts", metadata, Column("receipt", Text, primary_key=True))

origins = Table(
    "origins",
    metadata,
    Column("id", Text, primary_key=True),
    Column("title", Text, nullable=False),
    Column("url", Text, nullable=False),
    Column("digest", Text, nullable=False),
)

instruments = Table(
    "instruments",
    metadata,
    Column("symbol", Text, primary_key=True),
    _revision(),
    Column("name", Text, nullable=False),
    Column("kind", Text),
    Column("currency", Text),
    Column("country", Text),
    Column("sector", Text),
    Column("industry", Text),
    Column("cik", BigInteger),
    Column("aliases", Text, nullable=False),
    Column("lists", Text, nullable=False),
    Column("series", JSON(none_as_null=True)),
    Column("fallback", Text),
    Column("source", Text, nullable=False),
)


def _history(name: str, *own: Column[Any]) -> Table:
    # The arrays come last, so that listing what is held never reads them.
    return Table(
        name,
        metadata,
        Column("symbol", Text, primary_key=True),
        _revision(),
        Column("first_day", Date),
        Column("last_day", Date),
        Column("length", Integer, nullable=False),
        Column("digest", Text, nullable=False),
        *own,
        Column("parts", Text, nullable=False),
        Column("packed", LargeBinary, nullable=False),
    )


bars = _history(
    "bars",
    Column("basis", Date, nullable=False),
    Column("close_has_dividends", Boolean, nullable=False),
    Column("column_names", Text, nullable=False),
)

series = _history("series")

vintages = _history("vintages", Column("day", Date, primary_key=True))

boards = Table(
    "boards",
    metadata,
    Column("market", Text, primary_key=True),
    Column("day", Date, primary_key=True),
    Column("fetched", Date, primary_key=True),
    _revision(),
    Column("final", Boolean, nullable=False),
    Column("listed", Integer, nullable=False),
    Column("origin", Text, nullable=False),
    Column("column_names", Text, nullable=False),
    Column("symbols", Text, nullable=False),
    Column("packed", LargeBinary, nullable=False),
)

statements = Table(
    "statements",
    metadata,
    Column("symbol", Text, primary_key=True),
    Column("tag", Text, primary_key=True),
    Column("last_day", Date, primary_key=True),
    Column("months", Integer, primary_key=True, autoincrement=False),
    Column("seen", Date, primary_key=True),
    _revision(),
    Column("unit", Text, nullable=False),
    Column("value", Double, nullable=False),
    Column("origin", Text, nullable=False),
)

# No figure rests on it, so it has no revisions.
fetches = Table(
    "fetches", metadata, Column("key", Text, primary_key=True), Column("fetched_at", DateTime, nullable=False)
)

actions = Table(
    "actions",
    metadata,
    Column("symbol", Text, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("day", Date, primary_key=True),
    _revision(),
    Column("value", Double),
    Column("origin", Text, nullable=False),
)

facts = Table(
    "facts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("revision", Integer, nullable=False),
    Column("cik", BigInteger, nullable=False),
    Column("tag", Text, nullable=False),
    Column("unit", Text, nullable=False),
    Column("first_day", Date),
    Column("last_day", Date, nullable=False),
    Column("value", Double, nullable=False),
    Column("filed", Date, nullable=False),
    Column("form", Text, nullable=False),
    Column("accession", Text, nullable=False),
    Column("fiscal_year", Integer),
    Column("fiscal_period", Text),
    Index("facts_by_tag", "cik", "tag"),
)

# Which loads brought facts of which company: far smaller than `facts`, and asked for on every question.
filers = Table("filers", metadata, Column("cik", BigInteger, primary_key=True), _revision())

profiles = Table(
    "profiles",
    metadata,
    Column("symbol", Text, primary_key=True),
    _revision(),
    Column("managers", Text, nullable=False),
    Column("company", Text),
    Column("category", Text),
    Column("launched", Date),
    Column("size", Double),
    Column("benchmark", Text),
    Column("management_fee", Double),
    Column("custody_fee", Double),
    Column("service_fee", Double),
    Column("purchase_fee", Double),
    Column("redemption_fee", Double),
    Column("origin", Text, nullable=False),
)

snapshots = Table(
    "snapshots",
    metadata,
    Column("symbol", Text, primary_key=True),
    Column("day", Date, primary_key=True),
    _revision(),
    Column("nav", Double),
    Column("cumulative_nav", Double),
    Column("returns", JSON, nullable=False),
    Column("origin", Text, nullable=False),
)

# Keys cannot be null, so an undated reading has `rows.UNDATED` for both days.
readings = Table(
    "readings",
    metadata,
    Column("item", Text, primary_key=True),
    Column("symbol", Text, primary_key=True),
    Column("day", Date, primary_key=True),
    Column("published", Date, primary_key=True),
    _revision(),
    Column("exact", Boolean, nullable=False),
    Column("number", Double),
    Column("text", Text),
    Column("origin", Text, nullable=False),
)

articles = Table(
    "articles",
    metadata,
    Column("id", Text, primary_key=True),
    Column("revision", Integer, nullable=False),
    Column("day", Date),
    Column("published", DateTime),
    Column("title", Text, nullable=False),
    Column("url", Text, nullable=False),
    Column("publisher", Text, nullable=False),
    Column("title_words", Text, nullable=False),
    Column("words", Text, nullable=False),
    Column("text", Text, nullable=False),
    Index("articles_by_day", "day"),
    # A hash index on PostgreSQL. Only the migration says so: here it would load that dialect at every start.
    Index("articles_by_url", "url"),
)

sessions = Table(
    "sessions",
    metadata,
    Column("id", Text, primary_key=True),
    Column("title", Text, nullable=False),
    Column("started_at", DateTime, nullable=False),
    Column("updated_at", DateTime, nullable=False),
    Column("turns", Integer, nullable=False),
    _user(),
    Index("sessions_by_user", "user_name", "updated_at"),
)

# The query log.
runs = Table(
    "runs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("session_id", Text, ForeignKey("sessions.id"), nullable=False),
    Column("turn", Integer, nullable=False),
    Column("asked_at", DateTime, nullable=False),
    Column("as_of", Date, nullable=False),
    Column("status", Text, nullable=False),
    Column("seconds", Double, nullable=False),
    Column("request", JSON(none_as_null=True)),
    Column("answer", JSON, nullable=False),
    Column("evidence", JSON, nullable=False),
    Index("runs_by_session", "session_id", "turn"),
)

messages = Table(
    "messages",
    metadata,
    Column("run_id", Text, ForeignKey("runs.id"), primary_key=True),
    Column("role", Text, primary_key=True),
    Column("content", Text, nullable=False),
)

events = Table(
    "events",
    metadata,
    Column("run_id", Text, ForeignKey("runs.id"), primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("tag", Text, nullable=False),
    Column("final", Boolean, nullable=False),
    Column("data", JSON, nullable=False),
)

charts = Table(
    "charts",
    metadata,
    Column("run_id", Text, ForeignKey("runs.id"), primary_key=True),
    Column("position", Integer, primary_key=True, autoincrement=False),
    Column("title", Text, nullable=False),
    Column("path", Text, nullable=False),
    Column("spec", JSON, nullable=False),
)

# Runs that have been accepted and have not ended. Only servers that share their runs use these two.
open_runs = Table(
    "open_runs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("user_name", Text, nullable=False),
    Column("session_id", Text, nullable=False),
    Column("question", Text, nullable=False),
    Column("as_of", Date, nullable=False),
    Column("asked_at", DateTime, nullable=False),
    Column("chart", Boolean, nullable=False),
    Column("plan", JSON(none_as_null=True)),
    Column("attempt", Integer, nullable=False),
    Column("is_held", Boolean, nullable=False),
    Column("until", DateTime, nullable=False),
    Column("is_cancelled", Boolean, nullable=False),
)

open_events = Table(
    "open_events",
    metadata,
    Column("run_id", Text, ForeignKey("open_runs.id"), primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("tag", Text, nullable=False),
    Column("data", JSON, nullable=False),
)

watchlist = Table("watchlist", metadata, Column("symbol", Text, primary_key=True))

chores = Table(
    "chores",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("day", Date, nullable=False),
)

lessons = Table(
    "lessons",
    metadata,
    Column("position", Integer, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("question", Text, nullable=False),
    Column("plan", JSON, nullable=False),
    Column("as_of", Date, nullable=False),
    Column("taught_at", DateTime, nullable=False),
    _user(),
)

tokens = Table(
    "tokens",
    metadata,
    Column("id", Text, primary_key=True),
    Column("user_name", Text, nullable=False),
    Column("digest", Text, nullable=False, unique=True),
    Column("made_at", DateTime, nullable=False),
)

extractions = Table(
    "extractions",
    metadata,
    Column("extractor", Text, primary_key=True),
    Column("article_id", Text, ForeignKey("articles.id"), primary_key=True),
    Column("claims", JSON, nullable=False),
)

calendars = Table(
    "calendars",
    metadata,
    Column("subject", Text, primary_key=True),
    Column("seen", Date, primary_key=True),
    Column("coming", JSON, nullable=False),
    Column("title", Text, nullable=False),
    Column("url", Text, nullable=False),
)

# An imported file of transactions, or a typed entry. It counts from its revision until that of its undoing.
batches = Table(
    "batches",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("revision", Integer, nullable=False),
    Column("added_at", DateTime, nullable=False),
    Column("title", Text, nullable=False),
    Column("url", Text, nullable=False),
    Column("digest", Text, nullable=False),
    Column("content", Text, nullable=False),
    Column("notes", JSON, nullable=False),
)

undone_batches = Table(
    "undone_batches",
    metadata,
    Column("batch", Integer, ForeignKey("batches.id"), primary_key=True, autoincrement=False),
    Column("revision", Integer, nullable=False),
)

# Numbers are decimal text, since SQLite has no exact type for them.
transactions = Table(
    "transactions",
    metadata,
    Column("batch", Integer, ForeignKey("batches.id"), primary_key=True),
    Column("position", Integer, primary_key=True, autoincrement=False),
    Column("account", Text, nullable=False),
    Column("day", Date, nullable=False),
    Column("kind", Text, nullable=False),
    Column("currency", Text, nullable=False),
    Column("line", Integer, nullable=False),
    Column("amount", Text, nullable=False),
    Column("symbol", Text, nullable=False),
    Column("quantity", Text, nullable=False),
    Column("price", Text),
    Column("fee", Text, nullable=False),
    Column("cost", Text),
    Column("bought", Date),
    Column("note", Text, nullable=False),
)

settings = Table(
    "settings",
    metadata,
    Column("user_name", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("value", JSON, nullable=False),
)

watches = Table(
    "watches",
    metadata,
    Column("id", Text, primary_key=True),
    Column("user_name", Text, nullable=False),
    Column("made_at", DateTime, nullable=False),
    Column("watch", JSON, nullable=False),
    Column("told", JSON, nullable=False),
)

briefings = Table(
    "briefings",
    metadata,
    Column("id", Text, primary_key=True),
    Column("user_name", Text, nullable=False),
    Column("made_at", DateTime, nullable=False),
    Column("as_of", Date, nullable=False),
    Column("contents", JSON, nullable=False),
    Column("is_read", Boolean, nullable=False),
    Column("unsent", JSON(none_as_null=True)),  # the ids of the addresses that have yet to get it
)

EVER = frozenset(metadata.tables)
"""The tables of every schema so far. When a migration drops or renames one, add its name here, for backups."""
