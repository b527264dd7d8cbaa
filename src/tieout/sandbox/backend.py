"""What every backend does to draw. Each adds only its way of confining the interpreter."""

import json
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import ClassVar

from tieout.sandbox import reply
from tieout.sandbox.fonts import list_fonts
from tieout.sandbox.inside.limits import Limits
from tieout.sandbox.process import OverLimitError, run
from tieout.sandbox.runtime import outermost, runtime
from tieout.values.models import Drawing


class Backend(ABC):
    """A `Sandbox` that is yet to be tested. Threads may share one."""

    name: ClassVar[str]
    advice: ClassVar[str]
    """How to mend a failed self-test."""
    uses_landlock: ClassVar[bool] = False

    def __init__(self, limits: Limits | None = None) -> None:
        self._limits = limits or Limits()

    @abstractmethod
    def lacking(self) -> str:
        """What this machine lacks for it, and how to get that; empty if nothing."""

    @abstractmethod
    def launcher(self, readable: Sequence[Path], folder: Path) -> list[str]:
        """What goes before the interpreter's command."""

    def memory(self, pid: int) -> int:
        """The bytes in use, where the kernel does not hold the process to its limit."""
        return 0

    def draw(self, code: str, tables: Mapping[str, str], *, footer: str = "") -> Drawing:
        try:
            # It holds only the list of fonts. The evidence and the picture travel through pipes.
            with tempfile.TemporaryDirectory(prefix="tieout-sandbox-") as folder:
                return self._draw(code, tables, footer, Path(folder).resolve())
        except OverLimitError as error:
            return Drawing(None, str(error))
        except OSError as error:
            return Drawing(None, f"The sandbox could not start: {error.strerror or type(error).__name__}.")

    def _draw(self, code: str, tables: Mapping[str, str], footer: str, folder: Path) -> Drawing:
        python, fonts = runtime(), list_fonts(folder)
        readable = outermost([*python.readable, *fonts.files, folder])
        request = {
            "code": code,
            "tables": dict(tables),
            "footer": footer,
            "limits": asdict(self._limits),
            "folder": folder,
            "fonts": fonts.families,
            "packages": python.packages,
            "landlock": readable if self.uses_landlock else [],
        }
        command = [*self.launcher(readable, folder), *python.command]
        ended = run(command, json.dumps(request, default=str).encode(), folder, self._limits, self.memory)
        return reply.read(ended, self._limits, readable)
