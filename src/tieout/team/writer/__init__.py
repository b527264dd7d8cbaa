"""The Writer. It chooses the words; every figure in them is printed by code from the evidence."""

from tieout.team.writer.answer import translator_for, write, write_locally

__all__ = ["translator_for", "write", "write_locally"]
