"""Market values to table rows, and back."""

import hashlib
import json
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, fields
from datetime import UTC, date, datetime
from typing import Any, TypeAlias

import numpy as np
from sqlalchemy import Row, Select

from tieout.stores import tables
from tieout.values.data import Article, Bars, Days, FiledFact, Floats, FundProfile, Observations, Origin, Part, Reading
from tieout.values.documents import MARK
from tieout.values.instruments import Instrument, SeriesInfo
from tieout.values.patterns import lazy
from tieout.values.units import Unit

Values = dict[str, Any]
# In quotes, because SQLAlchemy 2.0 takes only one type argument here.
AnyRow: TypeAlias = "Row[*tuple[Any, ...]]"
AnySelect: TypeAlias = "Select[*tuple[Any, ...]]"
OriginId = Callable[[Origin], str]

UNDATED = date(1000, 1, 1)
PROFILE_FIELDS = tuple(field.name for field in fields(FundProfile) if field.name not in ("symbol", "origin"))
_INSTRUMENT_FIELDS = tuple(field.name for field in fields(Instrument))

# Scripts in which a word does not end at a space: Chinese, Japanese, and Korean with its particles.
_UNSPACED = "\u1100-\u11ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_WORD = lazy(f"[{_UNSPACED}]+|[^\\W_{_UNSPACED}]+")
_BY_RISING_USE = "zqjxkvbywgpfmucdlhrsnioate "
_IS_UNSPACED = lazy(f"[{_UNSPACED}]")


def short_hash(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()[:24]


def naive_utc(moment: datetime) -> datetime:
    return moment.astimezone(UTC).replace(tzinfo=None)


def _joined(names: tuple[str, ...]) -> str:
    return "\n".join(name.replace("\n", " ") for name in names)


def _split(text: str) -> tuple[str, ...]:
    return tuple(text.split("\n")) if text else ()


def instrument_row(instrument: Instrument) -> Values:
    return {name: getattr(instrument, name) for name in _INSTRUMENT_FIELDS} | {
        "aliases": _joined(instrument.aliases),
        "lists": _joined(instrument.lists),
        "series": asdict(instrument.series) if instrument.series else None,
    }


def to_instrument(row: AnyRow) -> Instrument:
    symbol, _, name, kind, currency, country, sector, industry, cik, aliases, lists, info, fallback, source = row
    series = SeriesInfo(**info | {"unit": Unit(**info["unit"])}) if info else None
    return Instrument(
        symbol, name, kind, currency, country, sector, industry, cik, _split(aliases), _split(lists), series, fallback,
        source,
    )  # fmt: skip


def _history_row(history: Bars | Observations, arrays: list[Floats], origin_id: OriginId, own: Values) -> Values:
    """Days since 1970 as 64-bit integers, then each column as doubles, all little-endian."""
    days = history.days.astype("datetime64[D]")
    if any(len(array) != len(days) for array in arrays) or (days[1:] <= days[:-1]).any():
        raise ValueError(f"{history.symbol}: days must ascend, and every column needs one value a day")
    packed = _packed(days, arrays)
    return own | {
        "symbol": history.symbol,
        "first_day": days[0].item() if len(days) else None,
        "last_day": days[-1].item() if len(days) else None,
        "length": len(days),
        "digest": _digest(own, packed),
        "parts": json.dumps([[str(part.first), str(part.last), origin_id(part.origin)] for part in history.parts]),
        "packed": packed,
    }


def _packed(days: Days, arrays: list[Floats]) -> bytes:
    return b"".join([days.astype("<i8").tobytes(), *(array.astype("<f8").tobytes() for array in arrays)])


def _digest(own: Values, packed: bytes) -> str:
    return hashlib.sha256(repr(own).encode() + packed).hexdigest()


def _unpacked(packed: bytes, length: int, columns: int) -> tuple[Days, Floats]:
    """Read-only views of the bytes: nothing is copied."""
    values = np.frombuffer(packed, "<f8", offset=8 * length).reshape(columns, length)
    return np.frombuffer(packed, "<M8[D]", count=length), values


def to_parts(text: str, origins: Mapping[str, Origin]) -> tuple[Part, ...]:
    return tuple(
        Part(date.fromisoformat(first), date.fromisoformat(last), origins[origin])
        for first, last, origin in json.loads(text)
    )


def bars_row(bars: Bars, origin_id: OriginId) -> Values:
    names = sorted(bars.columns)
    own = {"basis": bars.basis, "close_has_dividends": bars.close_has_dividends, "column_names": ",".join(names)}
    return _history_row(bars, [bars.columns[name] for name in names], origin_id, own)


def to_bars(row: AnyRow, parts: Callable[[str], tuple[Part, ...]]) -> Bars:
    symbol, _, _, _, length, _, basis, close_has_dividends, column_names, parts_text, packed = row
    names = column_names.split(",")
    days, values = _unpacked(packed, length, len(names))
    columns = {name: values[index] for index, name in enumerate(names)}
    return Bars(symbol, days, columns, basis, parts(parts_text), close_has_dividends)


def series_row(series: Observations, origin_id: OriginId) -> Values:
    return _history_row(series, [series.values], origin_id, {})


def series_digest(days: Days, values: Floats) -> str:
    """That of the row which would hold these."""
    return _digest({}, _packed(days, [values]))


def to_series(row: AnyRow, origins: Mapping[str, Origin]) -> Observations:
    days, values = _unpacked(row.packed, row.length, 1)
    return Observations(row.symbol, days, values[0], to_parts(row.parts, origins))


def fact_row(fact: FiledFact) -> Values:
    same = ("cik", "tag", "unit", "value", "filed", "form", "accession", "fiscal_year", "fiscal_period")
    return {name: getattr(fact, name) for name in same} | {"first_day": fact.start, "last_day": fact.end}


def fact_key(fact: FiledFact) -> tuple[object, ...]:
    return fact.cik, fact.tag, fact.unit, fact.start, fact.end, fact.accession, fact.filed


def profile_row(profile: FundProfile, origin_id: OriginId) -> Values:
    return {name: getattr(profile, name) for name in PROFILE_FIELDS} | {
        "symbol": profile.symbol,
        "managers": _joined(profile.managers),
        "origin": origin_id(profile.origin),
    }


def to_profile(row: AnyRow, origins: Mapping[str, Origin]) -> FundProfile:
    values: Values = {name: getattr(row, name) for name in PROFILE_FIELDS} | {"managers": _split(row.managers)}
    return FundProfile(row.symbol, origins[row.origin], **values)


def reading_row(reading: Reading, origin_id: OriginId) -> Values:
    is_text = isinstance(reading.value, str)
    return {
        "item": reading.item,
        "symbol": reading.symbol,
        "day": reading.day or UNDATED,
        "published": reading.published or UNDATED,
        "exact": reading.exact,
        "number": None if is_text else reading.value,
        "text": reading.value if is_text else None,
        "origin": origin_id(reading.origin),
    }


def to_reading(row: AnyRow, origins: Mapping[str, Origin]) -> Reading:
    item, symbol, day, published, _, exact, number, text, origin = row
    day, published = (None if each == UNDATED else each for each in (day, published))
    return Reading(symbol, item, number if text is None else text, origins[origin], day, published, exact)


def words(text: str) -> str:
    """Folded words with a space on each side, so that plain LIKE can match whole words."""
    return " " + " ".join(_WORD.findall(unicodedata.normalize("NFKC", text).casefold())) + " "


def like_pattern(phrase: str) -> str | None:
    """What finds the phrase in `words`; None if it has no letters or digits."""
    core = words(phrase).strip()
    if not core:
        return None
    return ("%" if _IS_UNSPACED.match(core[0]) else "% ") + core + ("%" if _IS_UNSPACED.match(core[-1]) else " %")


def like_patterns(phrases: Iterable[str]) -> list[str]:
    """Less those that another finds too, as "Nvidia" does "Nvidia Corporation"."""
    patterns = dict.fromkeys(filter(None, map(like_pattern, phrases)))
    return [one for one in patterns if not any(other != one and other[1:-1] in one for other in patterns)]


def quick_pattern(pattern: str) -> str:
    """Finds all that the pattern does, sooner: LIKE stops at each place that has its first character, as a space."""
    rarest = min(range(1, len(pattern) - 1), key=lambda at: _BY_RISING_USE.find(pattern[at]))
    return "%" + pattern[rarest:]


IS_A_PART = tables.articles.c.url.like(f"%{MARK}%&of=%&key=%")
"""Of a document. It is searched with the news, but is no headline, and gives the graph no facts."""


def article_id(article: Article) -> str:
    """Neither address nor title is enough alone: live feeds share one address, and FOMC statements one title."""
    return short_hash(article.url, article.title, str(article.day), "" if article.url else article.text)


def article_row(article: Article) -> Values:
    title_words = words(article.title)
    return {
        "id": article_id(article),
        "day": article.day,
        "published": naive_utc(article.published) if article.published else None,
        "title": article.title,
        "url": article.url,
        "publisher": article.publisher,
        "title_words": title_words,
        "words": title_words + words(article.text),
        "text": article.text,
    }


def to_article(row: AnyRow) -> Article:
    published = row.published.replace(tzinfo=UTC) if row.published else None
    return Article(row.title, row.text, row.url, row.publisher, row.day, published)
