"""A planner that learns from a catalog folder."""

from tieout.planner.catalog.folder import Api, Catalog, Example, read_catalog
from tieout.planner.catalog.planner import STAGES, CatalogPlanner, Decision
from tieout.planner.catalog.proposals import Proposal, Proposer
from tieout.planner.catalog.reading.reader import Reading
from tieout.planner.stages.neighbours import Embedder

__all__ = [
    "STAGES",
    "Api",
    "Catalog",
    "CatalogPlanner",
    "Decision",
    "Embedder",
    "Example",
    "Proposal",
    "Proposer",
    "Reading",
    "read_catalog",
]
