"""Questions that articles answer: which they are, what to search for, and on which days."""

from tieout.team.research.researcher import Researcher

__all__ = ["Researcher"]
