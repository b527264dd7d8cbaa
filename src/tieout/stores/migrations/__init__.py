"""Alembic migrations, run when a record is opened."""
