"""What can be told of a question without the index: its instruments, its periods and what it asks."""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property

from pydantic import ValidationError

from tieout.market.fields import FIELDS, is_reported
from tieout.news.glossary import glossed
from tieout.news.query import Concept, cues_of
from tieout.news.wording import read_concepts
from tieout.planner.planner import Planner
from tieout.planner.spans.lexicon import lexicon
from tieout.planner.spans.scan import Scan
from tieout.planner.spans.text import Span
from tieout.values.errors import NoDataError
from tieout.values.instruments import Instrument
from tieout.values.periods import Grain, Period, bounds

Place = tuple[int, int]

_TODAY = re.compile("(?i)today|morning|tonight|오늘|금일|今[天日早晚]")
_OF_A_MEETING = re.compile(r"(?i)\b(?:did|has|statements?|meeting)\b|会议|회의|[했렸]|了")
_OF_A_COURSE = re.compile(r"(?i)\b(?:so far|since|up to now|turn into)\b|\bover\b.*\blast \w+ |지금까지|至今")
_HOW_COME = re.compile("[怎咋]么?(?![么样])|어째")
_GOES_ON = re.compile(r"(?i)(?:and|but|so|then|also|what about|how about|same for)\b|그럼|그러면|그래서|그리고|那")
_BY_ITS_END = re.compile(r"(?i)\b(?:mar|jun|sep|dec|jan|apr|jul|oct)\w* quarter")
_PART_OF = re.compile(r"(?i)(?:early|late|mid|(?:start|beginning|end) of)\b|.*(?:[초말初底末]|[上中下]旬)$")
_WHAT_MOVED = re.compile(
    r"(?i)\bwhat(?:'s| is| has)? (?:sent|got|hit|hurt|took|\w+ed|(?!\w*thing)\w+ing) (?!the\b|to\b|in\b|at\b)"
)
_CLOSE_TO = re.compile(r"close to (?:an? |\w+ing\b)")
_A_MEASURE = re.compile(
    r"(?i)macd|implied|kdj|vwap|ema|sortino|alpha|return on|.*tangible book|value at risk"
    r"|tracking error|r squared|(?:co)?variance|skew|kurtosis|부채비율|负债率"
)
_OF_THE_STOCK = re.compile("(?i)stock|share|perform|주가|股价|股票")


@dataclass
class Asked:
    text: str
    instruments: dict[Place, Instrument] = field(default_factory=dict)
    periods: dict[Place, Period] = field(default_factory=dict)
    fields: list[str] = field(default_factory=list)
    keys: frozenset[str] = frozenset()
    """The planner's kinds of span."""
    cues: frozenset[str] = frozenset()
    """The roles of the glossary's entries that it has, or implies."""
    lacks_a_field: bool = False
    """It names a ratio or an indicator that no field computes."""

    @property
    def has_a_market_field(self) -> bool:
        """It names a figure that comes from prices or published tables, and so not from articles."""
        return any(not is_reported(name) and "dividend" not in name for name in self.fields if name in FIELDS)

    @property
    def names_a_company(self) -> bool:
        return any(each.kind in ("stock", "unlisted") for each in self.instruments.values())

    @property
    def asks_for_a_link(self) -> bool:
        """Between companies, and not between their prices."""
        return "link" in self.cues and self.names_a_company and not self.may_mean_the_stock

    @property
    def goes_on(self) -> bool:
        """From the question before."""
        return bool(_GOES_ON.match(self.text))

    @property
    def has_a_quarter(self) -> bool:
        return any(each.grain in ("quarter", "half") and each.kind != "trailing" for each in self.periods.values())

    @property
    def is_of_trades(self) -> bool:
        return bool(self.keys & {"cue:buy", "cue:sell"}) and (len(self.instruments) > 1 or not self.names_a_company)

    @property
    def has_a_stranger(self) -> bool:
        return any(each.role == "name" for each in self.others)

    @property
    def is_of_the_stock(self) -> bool:
        return bool(_OF_THE_STOCK.search(self.text))

    @property
    def may_mean_the_stock(self) -> bool:
        return bool(self.fields or self.is_of_the_stock or self.keys & {"cue:gain", "cue:up", "cue:down"})

    @cached_property
    def others(self) -> list[Concept]:
        """The names and topics beside its instruments and periods."""
        known = dict.fromkeys([*self.instruments, *self.periods])
        found = read_concepts(self.text, known, lambda _: True, lexicon().is_known_english)
        return [each for each in found if each.role not in ("hint", "place")]


def normal(question: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", question).replace("’", "'").split())


def asked(question: str, planner: Planner, as_of: date, scan: Scan | None = None) -> Asked:
    """`scan` is used if it is of these very words."""
    found = Asked(normal(question))
    try:
        if scan is None or scan.text.original != found.text:
            scan = planner.scan(found.text, as_of)
    except (NoDataError, ValidationError):  # a date out of range
        return replace(found, cues=cues_of(found.text))
    entries = [(start, end) for start, end, _ in glossed(found.text)]
    for span in scan.spans:
        typed = scan.text.quoted(span.start, span.end)
        start = found.text.find(typed)
        place = start, start + len(typed)
        found.lacks_a_field |= span.name == "beyond" and bool(_A_MEASURE.match(typed.replace("-", " ")))
        if span.group == "field":
            # Results can "perform" too, and a deal can be "close".
            is_loose = "results" in cues_of(found.text) if typed == "表现" else _CLOSE_TO.match(found.text, start)
            found.fields += [] if is_loose else [span.name]
        elif start < 0 or any(a <= start and place[1] <= b and (a, b) != place for a, b in entries):
            continue  # its spelling was mended, or it is part of a longer term
        elif span.group == "period":
            found.periods[place] = _meant(span.value.when.period, typed, found.text[:start])
        elif _is_certain(span):
            found.instruments[place] = planner.directory[span.value.symbols[0]]
    found.keys = frozenset(span.key for span in scan.spans)
    found.cues = _cues(found)
    return found


def _cues(own: Asked) -> frozenset[str]:
    rest = own.text
    for start, end in own.instruments:
        rest = rest[:start] + " " * (end - start) + rest[end:]
    glosses = [gloss for *_, gloss in glossed(rest)]
    cues = frozenset(gloss.role for gloss in glosses)
    is_owned = any(own.text[:start].endswith("'s ") for start, _ in own.periods)  # "Exxon's first quarter"
    implied = {
        "news": any(gloss.label == "Federal Reserve" for gloss in glosses) and _OF_A_MEETING.search(rest),
        "why": (cues & {"up", "down"} and _HOW_COME.search(rest)) or (_WHAT_MOVED.search(rest) and not own.fields),
        "results": own.has_a_quarter and is_owned and not own.may_mean_the_stock,
        "item": any(is_reported(name) for name in own.fields if name in FIELDS),
        "indicator": not own.names_a_company and any(each.kind == "series" for each in own.instruments.values()),
        "quarter": own.has_a_quarter,
        "course": _OF_A_COURSE.search(rest),
    }
    return cues | {cue for cue, is_implied in implied.items() if is_implied}


def _meant(period: Period, typed: str, before: str) -> Period:
    """Today is one day's news, and "up to now" is all of it."""
    if period.kind == "now" and not _TODAY.search(typed):
        return Period(kind="all")
    if _BY_ITS_END.search(typed) and period.end:
        return Period(kind="fiscal", grain="quarter", end=period.end)
    if period.is_point and (day := period.start or period.end) and _PART_OF.match(typed):
        grain: Grain = "year" if re.search("(?i)year|[년해年]", typed) and not re.search("[월月]", typed) else "month"
        return Period(kind="named", start=bounds(day, grain)[0], grain=grain)
    is_open = period.kind == "named" and re.search(r"(?i)\bsince \w+[ -]$", before)
    return Period(kind="range", start=period.start, grain=period.grain) if is_open else period


def _is_certain(span: Span) -> bool:
    """A guess at a name is searched for as it was typed."""
    if span.group != "instrument" or len(span.value.symbols) != 1:
        return False
    return not span.value.doubtful and not span.value.corrected
