"""The watchlist, and what `ingest` has done lately."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_index("articles_by_url", "articles", ["url"])
    op.create_table("watchlist", sa.Column("symbol", sa.Text(), nullable=False), sa.PrimaryKeyConstraint("symbol"))
    op.create_table(
        "chores",
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.PrimaryKeyConstraint("kind", "key"),
    )
