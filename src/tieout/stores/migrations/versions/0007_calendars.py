"""What each calendar said was coming, by the day on which it was read."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "calendars",
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("seen", sa.Date(), nullable=False),
        sa.Column("coming", sa.JSON(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("subject", "seen"),
    )
