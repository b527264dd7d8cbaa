"""Stands between a model's draft and the user: prints computed figures, and holds back what nothing supports."""

from tieout.languages import Language, language_of
from tieout.team.guard.grounds import Grounds, Quotable
from tieout.team.guard.reading import Quoted, figures_in
from tieout.team.guard.stream import blocks
from tieout.team.guard.vetting import Vetted, marker, vet

__all__ = [
    "Grounds",
    "Language",
    "Quotable",
    "Quoted",
    "Vetted",
    "blocks",
    "figures_in",
    "language_of",
    "marker",
    "vet",
]
