"""Finds the standard names that a question means by its short, informal or misspelt ones."""

from tieout.market.recall.folding import fold
from tieout.market.recall.index import KEPT, Match, Recall, Reranker
from tieout.market.recall.measures import Measures

__all__ = ["KEPT", "Match", "Measures", "Recall", "Reranker", "fold"]
