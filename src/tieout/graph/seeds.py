"""The seed catalog: themes, public bodies and the FOMC's calendar, as shipped and as the user adds to them."""

import hashlib
import tomllib
from datetime import date
from functools import cache
from importlib.resources import files
from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from tieout.market.names import words
from tieout.values.errors import InputError

_MOST_BYTES = 1_000_000


class Theme(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, str_min_length=1)
    words: list[str] = []
    members: list[str] = []


class Seeds(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, str_min_length=1)
    fomc: list[date] = []
    bodies: dict[str, list[str]] = {}
    themes: dict[str, Theme] = {}

    @property
    def stamp(self) -> str:
        return hashlib.sha256(self.model_dump_json().encode()).hexdigest()[:12]

    @property
    def wording(self) -> str:
        """A stamp of what articles are read for: the themes' words and the bodies' names. Empty if as shipped."""
        own, shipped = (
            repr([each.bodies, {name: theme.words for name, theme in each.themes.items()}])
            for each in (self, _shipped())
        )
        return "" if own == shipped else hashlib.sha256(own.encode()).hexdigest()[:12]


def read_seeds(own: Path) -> Seeds:
    """The shipped ones, with those of the file `own` if there is one."""
    seeds = _shipped()
    if own.is_file():
        seeds, added = seeds.model_copy(deep=True), _read(own)
        seeds.fomc = sorted({*seeds.fomc, *added.fomc})
        for name, others in added.bodies.items():
            seeds.bodies.setdefault(name, []).extend(others)
        for name, theme in added.themes.items():
            name = next((each for each in seeds.themes if words(each) == words(name)), name)
            whole = seeds.themes.setdefault(name, Theme(words=[name]))
            whole.words += theme.words
            whole.members += theme.members
    return seeds


@cache
def _shipped() -> Seeds:
    return Seeds.model_validate(tomllib.loads(files("tieout.graph").joinpath("data", "seeds.toml").read_text("utf-8")))


def _read(path: Path) -> Seeds:
    if path.stat().st_size > _MOST_BYTES:
        raise InputError(f"{path} is over {_MOST_BYTES:,} bytes.")
    content = path.read_bytes()
    try:
        text = content.decode("utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
        return Seeds.model_validate(tomllib.loads("\n".join(text.rstrip("\x1a").splitlines())))
    except UnicodeDecodeError:
        raise InputError(f"{path} must be saved as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not TOML: {error}") from None
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{path}, at {'.'.join(map(str, first['loc']))}: {first['msg']}.") from None
