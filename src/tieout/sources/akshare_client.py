"""Calls AKShare, under the shared policy, in the process that `akshare_worker.py` runs."""

import atexit
import csv
import io
import json
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from tieout.sources import policy
from tieout.sources.downloads import Row
from tieout.sources.policy import RefusedError, Service
from tieout.sources.web import Web
from tieout.values.errors import NotSetUpError

AKSHARE = Service("AKShare", "TIEOUT_AKSHARE_URL", per_second=2, burst=10, timeout=15, deadline=60)
# Sites that fail apart rest apart. A whole market comes in some sixty pages, and AKShare pauses between them.
WHOLE_MARKET = replace(AKSHARE, deadline=300)
EXCHANGES = replace(AKSHARE, deadline=120)
INSTALL = "Chinese stocks and funds are fetched through AKShare: install it with `pip install 'tieout[china]'`."


class _Worker:
    """Started at the first call, and kept, since importing AKShare takes a second or more."""

    def __init__(self) -> None:
        self.turn = threading.Lock()
        self._process: subprocess.Popen[str] | None = None
        atexit.register(self.stop)

    def ask(self, call: dict[str, Any]) -> Any:
        if self._process is None or self._process.poll() is not None:
            self.stop()
            # -P, so that the modules beside the script hide none of AKShare's own.
            command = [sys.executable, "-P", str(Path(__file__).with_name("akshare_worker.py"))]
            pipe = subprocess.PIPE
            self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True)
        process = self._process
        assert process.stdin and process.stdout
        print(json.dumps(call), file=process.stdin, flush=True)
        return json.loads(process.stdout.readline())

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()


_WORKER = _Worker()


class AkShare:
    def __init__(self, web: Web) -> None:
        self._web = web

    @property
    def is_installed(self) -> bool:
        return find_spec("akshare") is not None

    def rows(self, function: str, sites: Service | None = None, /, **args: str) -> list[Row]:
        """The rows of the function's frame, as text. A missing cell is empty."""
        if not self.is_installed:
            raise NotSetUpError(INSTALL)
        call = {"function": function, "args": args, "url": self._web.address(AKSHARE), "timeout": AKSHARE.timeout}
        answered = True

        def request() -> list[Row]:
            nonlocal answered
            answered = False
            reply = _WORKER.ask(call)
            answered = True
            return self._read(reply)

        with _WORKER.turn:
            try:
                return self._web.gate(sites or AKSHARE).call(request)
            finally:
                # A late reply would be taken for the next call's.
                if not answered:
                    _WORKER.stop()

    def _read(self, reply: dict[str, Any]) -> list[Row]:
        match reply.get("failure"):
            case None:
                return list(csv.DictReader(io.StringIO(reply["table"], newline="")))
            case "import":
                raise NotSetUpError(INSTALL)
            case "slow":
                raise policy.too_slow(AKSHARE)
            case "unreachable":
                raise policy.unreachable(AKSHARE)
            case "status":
                raise policy.for_status(AKSHARE, reply["status"], reply["wait"], self._web.now())
        raise policy.unreadable(AKSHARE)

    def rows_if_known(self, function: str, **args: str) -> list[Row]:
        """No rows, where the page of that code does not exist."""
        try:
            return self.rows(function, **args)
        except RefusedError as error:
            if error.status == 404:
                return []
            raise
