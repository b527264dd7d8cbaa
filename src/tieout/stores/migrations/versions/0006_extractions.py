"""What each extractor found in each article."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "extractions",
        sa.Column("extractor", sa.Text(), nullable=False),
        sa.Column("article_id", sa.Text(), nullable=False),
        sa.Column("claims", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("extractor", "article_id"),
        sa.ForeignKeyConstraint(["article_id"], ["articles.id"]),
    )
