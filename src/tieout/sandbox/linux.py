"""The backends for Linux. In both, the interpreter also puts itself under seccomp."""

import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from tieout.sandbox.backend import Backend
from tieout.sandbox.inside.kernel import landlock_version
from tieout.sandbox.inside.seccomp import MACHINES
from tieout.sandbox.runtime import runtime


class Bubblewrap(Backend):
    name = "bubblewrap"
    advice = (
        "It needs unprivileged user namespaces, which a container or an AppArmor policy may forbid: "
        "allow them for bwrap, or rely on Landlock."
    )

    def lacking(self) -> str:
        if shutil.which("bwrap"):
            return _wrong_machine()
        return "bwrap is not installed: install the bubblewrap package, as with `apt install bubblewrap`."

    def launcher(self, readable: Sequence[Path], folder: Path) -> list[str]:
        command = [str(Path(shutil.which("bwrap") or "bwrap").absolute())]
        command += ["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL", "--hostname", "sandbox"]
        for path in readable:
            command += ["--dev-bind" if path.is_char_device() else "--ro-bind", str(path), str(path)]
        return [*command, *_own_location(), "--remount-ro", "/", "--chdir", str(folder), "--"]


class Landlock(Backend):
    name = "landlock"
    advice = "It needs a kernel, and any container around it, that allows both Landlock and seccomp filters."
    uses_landlock = True

    def lacking(self) -> str:
        if wrong := _wrong_machine():
            return wrong
        if landlock_version():
            return ""
        return "The kernel has no Landlock: use Linux 5.13 or later, with `landlock` in its `lsm=` boot option."

    def launcher(self, readable: Sequence[Path], folder: Path) -> list[str]:
        return []


def _own_location() -> list[str]:
    """With no /proc mounted, an interpreter that finds its libraries by `$ORIGIN` (conda's, uv's) needs this link."""
    return ["--symlink", runtime().command[0], "/proc/self/exe"]


def _wrong_machine() -> str:
    if os.uname().machine in MACHINES and sys.maxsize > 2**32:
        return ""
    return "It needs a 64-bit Python on x86-64 or aarch64."
