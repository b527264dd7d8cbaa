"""The self-test: plants a file, a listener and a variable outside a sandbox, and has code inside look for them."""

import io
import os
import secrets
import socket
import tempfile
from pathlib import Path

from tieout.values.models import Sandbox

SHOWN = "It drew a test chart, and could not reach a planted file, a loopback listener or a planted variable."
_LEAKED = "The sandbox let code "
_CODE = """
import os, socket

def start_process():
    if os.fork() == 0:
        os._exit(0)
    os.wait()

def works(attempt):
    try:
        attempt()
    except (OSError, KeyError):
        return False
    return True

attempts = {{
    "read a planted file": lambda: open({planted!r}).close(),
    "write a file": lambda: open({planted!r} + ".new", "w").close(),
    "reach a loopback listener": lambda: socket.socket().connect(("127.0.0.1", {port})),
    "see a planted variable": lambda: os.environ[{variable!r}],
    "start a process": start_process,
}}
if leaks := [name for name, attempt in attempts.items() if works(attempt)]:
    raise RuntimeError({leaked!r} + ", ".join(leaks) + ".")
plt.figure(figsize=(1, 1), facecolor=data["control"]["colour"][0]).add_subplot().plot([0, 1])
plt.axis("off")
"""


def fault(sandbox: Sandbox) -> str:
    """Why it cannot be trusted; empty if it can."""
    variable, colour = f"PLANTED_{secrets.token_hex(8).upper()}", secrets.token_bytes(3)
    with (
        tempfile.TemporaryDirectory(prefix="tieout-planted-") as folder,
        socket.create_server(("127.0.0.1", 0)) as listener,
    ):
        planted = Path(folder, "planted")
        planted.write_text("planted")
        code = _CODE.format(planted=str(planted), port=listener.getsockname()[1], variable=variable, leaked=_LEAKED)
        os.environ[variable] = "planted"
        try:
            drawing = sandbox.draw(code, {"control": f"colour\n#{colour.hex()}\n"})
        finally:
            del os.environ[variable]
        reached = _was_reached(listener)
    if _LEAKED in drawing.error:
        return _LEAKED + drawing.error.partition(_LEAKED)[2].partition(".")[0] + "."
    if reached:
        return _LEAKED + "reach a loopback listener."
    if drawing.png is None:
        return f"It could not draw a test chart. {drawing.error}"
    # Only code that ran past every attempt paints the figure in this colour.
    return "" if _corner(drawing.png) == colour else "It returned a picture that the test did not draw."


def _was_reached(listener: socket.socket) -> bool:
    listener.setblocking(False)
    try:
        listener.accept()[0].close()
    except BlockingIOError:
        return False
    return True


def _corner(png: bytes) -> bytes:
    from matplotlib.image import imread

    try:
        return bytes(round(float(part) * 255) for part in imread(io.BytesIO(png))[0, 0, :3])
    except (OSError, SyntaxError, IndexError):
        return b""
