"""Importing files and folders into the record."""

from collections.abc import Callable, Iterable, Mapping
from datetime import date
from pathlib import Path

from tieout.importers.brokers.accounts import checked_account
from tieout.importers.brokers.columns import checked_pairs
from tieout.importers.brokers.mappings import Mappings
from tieout.importers.file import File
from tieout.importers.identity import given_symbol
from tieout.importers.report import (
    KINDS,
    ImportReport,
    Options,
)
from tieout.importers.source import main_unit
from tieout.values.errors import InputError
from tieout.values.protocols import ImportStore, SettingStore

Progress = Callable[[int, int, Path], None]
"""Called before each file with the number done, the number in all, and the file."""


def import_paths(
    store: ImportStore,
    paths: Iterable[str | Path],
    *,
    kind: str | None = None,
    symbol: str | None = None,
    currency: str | None = None,
    replace: bool = False,
    progress: Progress | None = None,
    dates: str | None = None,
    decimal: str | None = None,
    day: date | str | None = None,
    uploaded: bool = False,
    account: str | None = None,
    mapping: Mapping[str, str] | Iterable[str] | None = None,
    preview: bool = False,
    preview_own: bool = False,
    settings: SettingStore | None = None,
    today: date | None = None,
) -> ImportReport:
    """Each file goes in whole or not at all, and one that is refused does not stop the others.

    Raises InputError only for a bad option or a missing path. `replace` makes each price history or series in
    the files take the place of the one held, unchecked. An `uploaded` file is known by its name alone.
    A `preview` writes nothing, and `preview_own` nothing of a broker's file. Mappings are remembered in `settings`.
    """
    account, pairs = None if account is None else checked_account(account), checked_pairs(mapping)
    stated = kind, symbol, currency, dates, decimal, _checked_day(day)
    options = _checked(Options(*stated, account, pairs, replace, preview, today, preview_own))
    mappings = Mappings(settings)
    try:
        found = _files([paths] if isinstance(paths, str | Path) else paths)
    except OSError as error:
        raise InputError(f"{error.filename} cannot be read: {error.strerror}.") from None
    if day and len(found) > 1 and not all(found.values()):
        raise InputError("--day would apply to every file in the folder: name the files that it is meant for.")
    if symbol and len(found) > 1 and not all(found.values()):
        raise InputError("--symbol would apply to every file in the folder: name the files that it is meant for.")
    files = [File(store, path, options, named, mappings, uploaded) for path, named in found.items()]
    if len(files) > 1:
        files.sort(key=File.rank)
    reports = []
    for done, file in enumerate(files):
        if progress:
            progress(done, len(files), file.path)
        reports.append(file.run())
    return ImportReport(tuple(reports), store.market().revision, preview)


def _checked(options: Options) -> Options:
    for name, allowed in (("kind", KINDS), ("dates", ("dmy", "mdy")), ("decimal", ("point", "comma"))):
        if (value := getattr(options, name)) is not None and value not in allowed:
            raise InputError(f"--{name} cannot be {value!r}: choose from {', '.join(allowed)}.")
    if options.currency is not None:
        main_unit(options.currency)
    if options.symbol is not None:
        given_symbol(options.symbol)
    return options


def _checked_day(given: date | str | None) -> date | None:
    try:
        day = None if given is None else date.fromisoformat(str(given))
    except ValueError:
        raise InputError(f"--day cannot be {given!r}: write it as 2025-06-30.") from None
    if day and not date(1990, 1, 1) <= day <= date.today():
        raise InputError(f"--day cannot be {day}: it must lie between 1990 and today.")
    return day


def _files(paths: Iterable[str | Path]) -> dict[Path, bool]:
    """Each file once, and whether the user named it."""
    found: dict[Path, bool] = {}
    for path in (Path(given).expanduser() for given in paths):
        if path.is_file():
            found[path] = True
        elif path.is_dir():
            for file in sorted(path.rglob("*")):
                hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in file.relative_to(path).parts)
                if not hidden and file.is_file():
                    found.setdefault(file, False)
        else:
            raise InputError(f"There is no file or folder at {path}.")
    if not found:
        raise InputError("There are no files to import.")
    return found
