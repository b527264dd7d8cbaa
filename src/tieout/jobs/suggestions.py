"""Questions to try, which suit the data held."""

from datetime import date
from weakref import WeakKeyDictionary

from tieout.languages import Language, codes
from tieout.market.directory import Directory
from tieout.team.report.suggesting import suggested
from tieout.team.report.trying import Trial
from tieout.values.errors import InputError
from tieout.values.formats import listing
from tieout.values.reports import Choice
from tieout.wiring import Day, Wiring

_MOST_KEPT = 64
# A directory stands for one revision of one user's record.
_kept: WeakKeyDictionary[Directory, dict[tuple[Language, date, bool], list[Choice]]] = WeakKeyDictionary()


def suggestions(parts: Wiring, language: Language, as_of: Day = None) -> list[Choice]:
    if language not in codes():
        raise InputError(f"The language is {listing(codes(), 'or')}.")
    own = trial(parts, language, as_of)
    kept, key = _kept.setdefault(own.directory, {}), (language, own.as_of, own.backdated)
    if (found := kept.get(key)) is None:
        if len(kept) >= _MOST_KEPT:
            kept.clear()
        found = kept[key] = suggested(own)
    return list(found)


def trial(parts: Wiring, language: Language, as_of: Day) -> Trial:
    day = parts.day(as_of)
    return Trial(parts.planner(), parts.executor, parts.researcher, day, day < parts.now().date(), language)
