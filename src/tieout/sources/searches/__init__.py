"""Services that search the web. Each module here declares one as `SOURCE`."""

from collections.abc import Callable
from dataclasses import dataclass

from tieout.sources.web import Web
from tieout.values.declared import declared
from tieout.values.news import WebEngine


@dataclass(frozen=True, slots=True)
class SearchSource:
    engine: Callable[[Web], WebEngine]
    place: int
    """The lowest is tried first, and the next only if it fails."""
    needs: str = ""
    """A variable without which it is not tried."""


def engines(web: Web) -> list[WebEngine]:
    """In the order in which they are tried."""
    sources: list[SearchSource] = sorted(declared(__name__, "SOURCE"), key=lambda each: each.place)
    return [each.engine(web) for each in sources if not each.needs or web.settings.get(each.needs, "").strip()]
