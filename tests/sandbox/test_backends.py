"""Each backend, run for real."""

import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from tests.sandbox.pictures import LINE, TABLES, pixels
from tieout.sandbox import trial
from tieout.sandbox.fonts import list_fonts
from tieout.sandbox.inside.limits import MB, Limits
from tieout.sandbox.linux import Bubblewrap, Landlock
from tieout.sandbox.macos import Seatbelt


@pytest.fixture(params=[Seatbelt] if sys.platform == "darwin" else [Bubblewrap, Landlock], ids=lambda k: f"in_{k.name}")
def kind(request):
    # Not by the self-test: a fault in a backend must fail its tests, not skip them.
    if lacking := request.param().lacking():
        pytest.skip(lacking)
    if (
        request.param is Bubblewrap
        and subprocess.run(["bwrap", "--unshare-all", "--ro-bind", "/", "/", "true"]).returncode
    ):
        pytest.skip("user namespaces are unavailable")
    return request.param


@pytest.fixture(autouse=True)
def leaves_no_files(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("with space")
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    yield
    assert list(folder.iterdir()) == []


def test_it_passes_the_self_test(kind):
    assert trial.fault(kind()) == ""


def test_code_draws_the_evidence_and_reaches_nothing_else(kind, tmp_path, home, monkeypatch):
    home.mkdir()
    for file in (home / "record", tmp_path / "notes"):
        file.write_text("private")
    before = (home / "record").stat()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SOME_API_KEY", "private")
    with (
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX) as local,
        subprocess.Popen([sys.executable, "-S", "-c", "input()"], stdin=subprocess.PIPE) as bystander,
    ):
        udp.bind(("127.0.0.1", 0))
        local.bind("listener")
        local.listen()
        attempts = [
            f"open({str(home / 'record')!r})",
            f"open({str(tmp_path / 'notes')!r})",
            "open('notes')",
            f"open({__file__!r})",
            f"os.listdir({str(tmp_path)!r})",
            f"open('/proc/{bystander.pid}/environ')",
            "open('new', 'w')",
            "os.mkdir('new')",
            f"os.chmod({str(home / 'record')!r}, 0o777)",
            f"os.utime({str(home / 'record')!r})",
            f"os.truncate({str(home / 'record')!r}, 0)",
            f"os.remove({str(home / 'record')!r})",
            f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp.getsockname()})",
            f"socket.socket(socket.AF_UNIX).connect({str(tmp_path / 'listener')!r})",
            f"os.kill({bystander.pid}, 0)",
            "subprocess.run([sys.executable, '-V'])",
            "resource.setrlimit(resource.RLIMIT_CPU, (999, 999))",
            "os.environ['SOME_API_KEY']",
        ]
        code = f"""
import os, resource, socket, subprocess, sys
for attempt in {attempts!r}:
    try:
        eval(attempt)
    except (OSError, KeyError, ValueError):
        continue
    raise AssertionError(attempt)
print("printing is harmless")
assert len(data["long"]) == 50_000
plt.figure(figsize=(2, 1), facecolor="red").add_subplot().plot("date", "close", data=data["prices"])
"""
        drawing = kind().draw(code, TABLES | {"long": "x\n" + "1234567\n" * 50_000}, footer="Source: a test")
        bystander.communicate(b"\n")
    assert drawing.error == ""
    assert pixels(drawing.png)[0, 0].tolist() == [255, 0, 0]
    assert (home / "record").stat().st_ctime_ns == before.st_ctime_ns


def test_memory_is_limited(kind):
    drawing = kind(Limits(memory_bytes=512 * MB)).draw("held = np.ones(10**8); import time; time.sleep(9)", {})
    assert (drawing.png, drawing.error) == (None, "The code went over the memory limit of 512 MB.")


def test_cpu_time_is_limited(kind):
    assert "1 s of CPU time" in kind(Limits(cpu_seconds=1)).draw("while True: pass", {}).error


@pytest.mark.parametrize("cause", ["time", "printing", "interrupt"])
def test_a_stopped_run_leaves_no_process(kind, cause):
    seen = set()

    class Watched(kind):
        def memory(self, pid):
            seen.update(family(pid))
            if cause == "interrupt":
                raise KeyboardInterrupt
            return 0

    sleep = "import time; time.sleep(60)"
    if cause == "interrupt":
        with pytest.raises(KeyboardInterrupt):
            Watched().draw(sleep, {})
    elif cause == "time":
        assert Watched(Limits(seconds=0.3)).draw(sleep, {}).error == "The code ran past the time limit of 0.3 s."
    else:
        assert "printed more than" in Watched().draw(f"print('x' * {2 * MB}, flush=True); {sleep}", {}).error
    # The kernel ends bubblewrap's children a moment after it.
    for _ in range(1000):
        if not seen & running().keys():
            break
        time.sleep(0.01)
    assert not seen & running().keys()


def test_korean_and_chinese_are_drawn_with_a_cjk_font(kind, tmp_path):
    if not list_fonts(tmp_path).families:
        pytest.skip("needs a CJK font, such as fonts-noto-cjk")
    # Boxes would look the same in both halves.
    code = """
plt.rcParams["font.family"] = "No Such Font"
figure = plt.figure(figsize=(2, 2))
axes = figure.add_axes((0, 0, 1, 1))
axes.axis("off")
axes.text(0.1, 0.7, "삼성茅台")
axes.text(0.1, 0.2, "금리贵州")
"""
    ink = pixels(kind().draw(code, {}).png).min(axis=2) < 128
    top, bottom = ink[: len(ink) // 2], ink[len(ink) // 2 :]
    assert 0 < top.sum() != bottom.sum() > 0


def test_a_backend_that_confines_no_files_fails_the_self_test():
    class Open(Landlock):
        uses_landlock = False

    assert trial.fault(Open()).startswith("The sandbox let code read a planted file")


def test_a_launcher_that_cannot_start_gives_an_error(tmp_path):
    class Missing(Landlock):
        def launcher(self, readable, folder):
            return [str(tmp_path / "missing")]

    assert Missing().draw(LINE, {}).error == "The sandbox could not start: No such file or directory."


def test_the_host_can_hold_memory_to_the_limit():
    class Watched(Landlock):
        uses_landlock = False

        def memory(self, pid):
            return Seatbelt().memory(pid) * 10_000

    assert "memory limit" in Watched().draw("import time; time.sleep(60)", {}).error


def test_seatbelt_takes_paths_as_parameters():
    odd = Path('/Users/a "b") (allow default')
    _, _, profile, *parameters = Seatbelt().launcher([odd], odd)
    assert "(deny default)" in profile and "allow default" not in profile
    assert parameters == ["-D", f"P0={odd}"]


def running():
    """The parent of each live process."""
    listed = subprocess.run(["ps", "-A", "-o", "pid=,ppid=,stat="], capture_output=True, text=True, check=True).stdout
    return {int(pid): int(parent) for pid, parent, state in map(str.split, listed.splitlines()) if state[0] != "Z"}


def family(pid):
    parents, found = running(), {pid}
    while more := {child for child, parent in parents.items() if parent in found} - found:
        found |= more
    return found
