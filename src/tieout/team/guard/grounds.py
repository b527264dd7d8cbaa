"""What a draft may rest on."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from tieout.languages import Language
from tieout.values.figures import Figure


@dataclass(frozen=True, slots=True)
class Quotable:
    """A retrieved article."""

    text: str
    """Its title and the excerpt that the model saw."""
    url: str | None = None


@dataclass(frozen=True, slots=True)
class Grounds:
    question: str
    figures: Mapping[str, Figure] = field(default_factory=dict)
    """By the keys "f1", "f2" and so on."""
    articles: Mapping[str, Quotable] = field(default_factory=dict)
    """By the keys "a1", "a2" and so on."""
    names: Sequence[str] = ()
    """Names in the evidence that may hold digits: "3M", "005930.KS", "沪深300"."""
    language: Language = "en"
    bounds: Collection[str] = ()
    """The keys of thresholds that a model chose. They are shown only as a bound: "more than 5%"."""
