"""The backend for macOS."""

import subprocess
from collections.abc import Sequence
from pathlib import Path

from tieout.sandbox.backend import Backend

_PROGRAM = Path("/usr/bin/sandbox-exec")
# The loader lists the root folder, and looks at each folder on the way to a library.
_PROFILE = """(version 1)
(deny default)
(allow file-read-metadata)
(allow file-read-data (literal "/"))
(allow sysctl-read (sysctl-name-prefix "hw.") (sysctl-name-prefix "machdep.cpu.") (sysctl-name-prefix "kern.os")
  (sysctl-name "kern.version" "kern.hostname" "kern.argmax" "kern.maxfilesperproc" "kern.usrstack64"))
(allow process-info-pidinfo (target self))
(allow file-read* file-map-executable process-exec {paths})
"""


class Seatbelt(Backend):
    name = "seatbelt"
    advice = "It cannot start inside another sandbox: run tieout from an ordinary terminal."

    def lacking(self) -> str:
        return "" if _PROGRAM.exists() else "This system has no sandbox-exec."

    def launcher(self, readable: Sequence[Path], folder: Path) -> list[str]:
        # As parameters, paths need no quoting.
        paths = " ".join(f'(subpath (param "P{index}"))' for index in range(len(readable)))
        values = [part for index, path in enumerate(readable) for part in ("-D", f"P{index}={path}")]
        return [str(_PROGRAM), "-p", _PROFILE.format(paths=paths), *values]

    def memory(self, pid: int) -> int:
        listed = subprocess.run(["/bin/ps", "-o", "rss=", "-p", str(pid)], capture_output=True, check=False)
        return int(listed.stdout.strip() or 0) * 1024
