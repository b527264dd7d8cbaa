"""The interpreter and libraries that the sandbox runs on, which are all that it may read."""

import os
import site
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path

_INSIDE = Path(__file__).resolve().with_name("inside")
_START = """
import importlib.util, sys
spec = importlib.util.spec_from_file_location("inside", sys.argv[1])
sys.modules["inside"] = importlib.util.module_from_spec(spec)
from inside.main import main
main()
"""
_SHARED = ["/usr/lib", "/usr/local/lib", "/usr/share/zoneinfo", "/dev/null", "/dev/urandom"]
_LINUX = ["/lib", "/lib64", "/usr/lib64", "/usr/local/lib64", "/etc/ld.so.cache"]
_MACOS = [
    "/System/Library",
    "/System/Volumes/Preboot/Cryptexes",
    "/Library/Apple/usr/lib",
    "/private/var/db/dyld",
    "/private/var/db/timezone",
    "/usr/share/locale",
    *(f"{homebrew}/{folder}" for homebrew in ("/opt/homebrew", "/usr/local") for folder in ("Cellar", "opt")),
]


@dataclass(frozen=True, slots=True)
class Runtime:
    command: tuple[str, ...]
    packages: tuple[Path, ...]
    readable: tuple[Path, ...]


@cache
def runtime() -> Runtime:
    # Not the virtual environment's, nor `sys.path`: either may lead to the user's own folders.
    python = Path(getattr(sys, "_base_executable", sys.executable)).resolve()
    specs = [spec for name in ("matplotlib", "pandas", "numpy") if (spec := find_spec(name))]
    folders = [Path(spec.origin).parents[1] for spec in specs if spec.origin] + [*map(Path, site.getsitepackages())]
    packages = tuple(dict.fromkeys(folder.resolve() for folder in folders if folder.is_dir()))
    if not all(spec.cached and Path(spec.cached).exists() for spec in specs):
        _compile_libraries()

    base = Path(sys.base_prefix)
    own = [python, Path(sysconfig.get_path("stdlib")), base / "lib", base / sys.platlibdir, base / "share/zoneinfo"]
    if sys.platform == "darwin":
        # A framework build keeps the real interpreter beside its library folder.
        own += [base / "Python", base / "Python3", base / "Resources"]
    system = _SHARED + (_MACOS if sys.platform == "darwin" else _LINUX)
    readable = outermost([*own, *packages, _INSIDE, *map(Path, system)])
    command = (str(python), "-I", "-S", "-B", "-X", "utf8", "-c", _START, str(_INSIDE / "__init__.py"))
    return Runtime(command, packages, readable)


def outermost(paths: Iterable[Path]) -> tuple[Path, ...]:
    """Those that exist, by their own names and their real ones, less any that lies within another."""
    found = {form for path in paths if os.access(path, os.R_OK) for form in (path, path.resolve())}
    return tuple(sorted(path for path in found if found.isdisjoint(path.parents)))


def exposed() -> Path | None:
    """A folder of the user's that lies among the libraries, as after `pip install --target .`."""
    own = [Path("~").expanduser(), Path.cwd(), Path(os.environ.get("TIEOUT_HOME") or ".").expanduser()]
    return next((each for each in own for root in runtime().readable if each.resolve().is_relative_to(root)), None)


def _compile_libraries() -> None:
    """Some installers leave no bytecode, and the sandbox cannot write any: each drawing would compile pandas anew."""
    with suppress(OSError, subprocess.TimeoutExpired):
        command = [sys.executable, "-I", "-c", "import pandas.plotting._matplotlib, matplotlib.backends.backend_agg"]
        subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=60, check=False)
