"""An index from the names that people use to symbols."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import OSA

from tieout.market.catalog import catalog
from tieout.market.directory import Directory
from tieout.values.instruments import SCREENER, Instrument
from tieout.values.patterns import lazy
from tieout.values.writing import write_whole

FORMAT = 1
_FARTHEST = 9
CJK = "\u1100-\u11ff\u3040-\u30ff\u3130-\u318f\u3400-\u9fff\uac00-\ud7af"
_WORD = lazy(rf"[{CJK}]|\d+|[^\W\d_{CJK}]+|&")
_ASCII_WORD = re.compile(r"\d+|[a-z]+|&")
_MAY_BE_ACCENTED = lazy(r"[^\x00-\x7f\u4e00-\u9fff\uac00-\ud7a3]")
# What a company's name can lose and still be that company's name.
_LEGAL = frozenset(
    """inc incorporated corp corporation co company companies ltd limited plc the group holdings holding
    & and com""".split()
)
_TRADE = frozenset(
    """technologies technology systems international worldwide industries enterprises pharmaceuticals therapeutics
    laboratories communications financial energy resources brands platforms networks software semiconductor solutions
    services entertainment airlines healthcare scientific sciences motors motor foods stores""".split()
)


def words(text: str) -> list[str]:
    """A name as the index spells it: lower case, with no accents or punctuation."""
    text = text.casefold().replace("’", "").replace("'", "")
    if text.isascii():
        return _ASCII_WORD.findall(text)
    if not _MAY_BE_ACCENTED.search(text):
        return _WORD.findall(text)
    text = unicodedata.normalize("NFKD", text)
    return _WORD.findall(unicodedata.normalize("NFC", "".join(c for c in text if not unicodedata.combining(c))))


def _without(parts: list[str], endings: frozenset[str]) -> list[str]:
    while len(parts) > 1 and parts[-1] in endings:
        parts = parts[:-1]
    return parts


def _spellings(name: str) -> Iterable[tuple[int, list[str]]]:
    """The name, and its shorter forms with how far each is from it."""
    yield 0, words(name)
    if name.isascii() or not re.search(f"[{CJK}]", name):
        short = _without(words(re.sub(r"\(.*?\)|^The |['’]s\b", "", name)), _LEGAL)
        yield 2, short
        yield 2, _without(words(re.sub(r"\(.*?\)|^The ", "", name)), _LEGAL)
        yield 4, _without(short, _LEGAL | _TRADE)


def _consonants(word: str) -> str:
    return re.sub("[aeiouy]", "_", word)


def same_name(text: str, instrument: Instrument) -> bool:
    """Whether a search result is what was asked for, and not a look-alike."""
    asked = _without(words(text), _LEGAL)
    names = (instrument.name, *instrument.aliases)
    return text.upper() == instrument.symbol or any(asked == parts for name in names for _, parts in _spellings(name))


def search_phrases(instrument: Instrument) -> list[str]:
    """What an article would call it. Short tickers are left out: they are words too."""
    names = [re.sub(r"\s*\(.*?\)|,? (Inc|Corp|Corporation)\.?$", "", n) for n in (instrument.name, *instrument.aliases)]
    return list(dict.fromkeys(name for name in names if name and (len(name) > 1 or not name.isascii())))


class Table(Mapping[str, list[str]]):
    """Lists of symbols by key. Each list is held as one string, which loads ten times faster."""

    def __init__(self, keys: str, values: str) -> None:
        if keys.count("\t") != values.count("\t"):
            raise ValueError("the table is cut short")
        self._keys, self._values = keys, values

    @cached_property
    def _rows(self) -> dict[str, str]:
        return dict(zip(self._keys.split("\t"), self._values.split("\t"), strict=True))

    @cached_property
    def _by_initial(self) -> dict[str, list[str]]:
        found = defaultdict[str, list[str]](list)
        for key in self._rows:
            found[key[:1]].append(key)
        return found

    def starting(self, text: str) -> list[str]:
        """The keys that start so."""
        return [key for key in self._by_initial.get(text[0], ()) if key.startswith(text)]

    def __getitem__(self, key: str) -> list[str]:
        return self._rows[key].split("|")

    def __contains__(self, key: object) -> bool:
        return key in self._rows

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)


def _tables(directory: Directory) -> list[Mapping[str, Iterable[str]]]:
    """The index's four tables. Where two instruments share a name, the nearer spelling and the catalog win."""
    names: dict[str, dict[str, None]] = {}
    beginnings: dict[str, list[str]] = {}
    codes: dict[str, list[str]] = {}
    ranks: dict[str, int] = {}
    for each in directory.everything:
        shipped = catalog().get(each.symbol)
        # Among thousands of small companies, many a ticker or short name is a word: US Foods must not take "US".
        if each.source == SCREENER and not shipped and not each.symbol[0].isdigit():
            if len(parts := words(each.name)) > 1:
                names.setdefault(" ".join(parts), {each.symbol: None})
                ranks.setdefault(" ".join(parts), _FARTHEST)
            continue
        chosen = {shipped.name, *shipped.aliases} if shipped else set()
        for name in (each.name, *each.aliases) if each.name != each.symbol else each.aliases:
            # The catalog's names are as short as they can safely be.
            for distance, parts in [(0, words(name))] if name in chosen and "'" not in name else _spellings(name):
                key, rank = " ".join(parts), distance + (name not in chosen)
                if key and rank < ranks.get(key, rank + 1):
                    ranks[key], names[key] = rank, {}
                if key and rank == ranks[key]:
                    names[key][each.symbol] = None
        if each.kind == "stock" and len(first := words(each.name)) > 1 and len(first[0]) > 3:
            beginnings.setdefault(first[0], []).append(each.symbol)
        if each.kind != "unlisted":
            code = each.symbol.partition(".")[0] if each.symbol[0].isdigit() else each.symbol
            codes.setdefault(code, []).append(each.symbol)
    latin = sorted((key for key in names if key.isascii()), key=ranks.__getitem__, reverse=True)
    return [names, {key.replace(" ", ""): [key] for key in latin}, beginnings, codes]


def _lines(directory: Directory) -> list[str]:
    tables = _tables(directory)
    return [line for table in tables for line in ("\t".join(table), "\t".join(map("|".join, table.values())))]


@dataclass(frozen=True, slots=True)
class NameIndex:
    names: Table
    """By a name's words, joined by spaces."""
    joined: Table
    """The key in `names` of each Latin name with its spaces left out, so that "JP Morgan" and "JPMorgan" meet."""
    beginnings: Table
    """By the first word of a longer name. These are offered, never assumed."""
    codes: Table
    """By the symbol, less its exchange suffix where it is a numeric code."""

    @classmethod
    def _from_lines(cls, lines: list[str]) -> "NameIndex":
        names, joined, beginnings, codes = (Table(*pair) for pair in zip(lines[::2], lines[1::2], strict=True))
        return cls(names, joined, beginnings, codes)

    @classmethod
    def build(cls, directory: Directory) -> "NameIndex":
        return cls._from_lines(_lines(directory))

    @classmethod
    def cached(cls, directory: Directory, path: Path) -> "NameIndex":
        """Building takes seconds for 35,000 instruments, so the index is kept until a name changes."""
        stamp = f"{FORMAT}-{directory.stamp}"
        with suppress(OSError, ValueError):
            found, *lines = path.read_bytes().decode().split("\n")
            if found == stamp:
                return cls._from_lines(lines)
        lines = _lines(directory)
        with suppress(OSError):  # a read-only folder only costs time
            write_whole(path, "\n".join([stamp, *lines]).encode())
        return cls._from_lines(lines)

    def begun_in(self, text: str) -> dict[str, list[str]]:
        """Long Chinese and Korean names that a text gives without their endings, as a fund's usually is."""
        spaced, found = f" {' '.join(words(text))} ", dict[str, list[str]]()
        initials = dict.fromkeys(word[0] for word in spaced.split() if not word[0].isascii())
        for key in (key for initial in initials for key in self.names.starting(initial)):
            # A key has a space after each character, so this is its first five.
            if len(key) > 9 and f" {key[:9]} " in spaced:
                parts = key.split()
                held = max(count for count in range(1, len(parts) + 1) if f" {' '.join(parts[:count])} " in spaced)
                found.setdefault("".join(parts[:held]), []).extend(self.names[key])
        longest = (start for start in found if not any(start in other and start != other for other in found))
        return {start: list(dict.fromkeys(found[start])) for start in longest}

    def misspelt(self, text: str) -> str | None:
        """The one name that `text` is a slip of the fingers for.

        A short word with one letter changed is often another company ("Stride", "Stripe"), so there only
        swapped, doubled and dropped letters count, and a wrong vowel.
        """
        if len(text) < 5 or not text.isascii():
            return None
        found = process.extract(
            text, list(self.joined), scorer=OSA.distance, score_cutoff=1 + (len(text) >= 9), limit=5
        )
        near = [name for name, distance, _ in found if distance == found[0][1] and name[0] == text[0] and len(name) > 4]
        if len(text) < 7:
            near = [
                name
                for name in near
                if set(name) == set(text)
                or (len(text) == 6 and _consonants(name) == _consonants(text))
                or (len(name) > len(text) and name[-1] == text[-1])
            ]
        keys = [self.joined[name][0] for name in near]
        return keys[0] if len({tuple(self.names[key]) for key in keys}) == 1 else None
