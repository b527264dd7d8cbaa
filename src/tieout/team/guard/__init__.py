"""Stands between a model's draft and the user: prints computed figures, and holds back what nothing supports."""

from tieout.team.guard.grounds import Grounds, Quotable
from tieout.team.guard.reading import Quoted, figures_in
from tieout.team.guard.stream import blocks
from tieout.team.guard.vetting import MARKERS, Vetted, vet
from tieout.values.languages import Language, language_of

__all__ = [
    "MARKERS",
    "Grounds",
    "Language",
    "Quotable",
    "Quoted",
    "Vetted",
    "blocks",
    "figures_in",
    "language_of",
    "vet",
]
