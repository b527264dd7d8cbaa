"""The Writer. It chooses the words; every figure in them is printed by code from the evidence."""

from tieout.team.writer.answer import write

__all__ = ["write"]
