"""Time an import, a question and a screen, each beside plain pandas doing the nearest job in the same run.

python -m benchmarks.speed DESK_FOLDER
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import pandas as pd

from tieout import Desk

AS_OF = "2026-07-24"
QUESTION = "How has Nvidia done this year?"
SCREEN = "Which Chinese stocks rose more than 100% in 2025?"
READ_EVERY_TABLE = (
    "import sys, pathlib, pandas\n"
    "[pandas.read_csv(path, low_memory=False) for path in pathlib.Path(sys.argv[1]).rglob('*.csv*')]"
)
READ_ONE_FILE = "import sys, pandas; pandas.read_csv(sys.argv[1])['Adj Close'].pct_change()"


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def medians(ours: Callable[[], object], theirs: Callable[[], object], times: int) -> tuple[float, float]:
    """Turn and turn about, so that a busy moment slows both."""
    pairs = [(seconds(ours), seconds(theirs)) for _ in range(times)]
    return statistics.median(pair[0] for pair in pairs), statistics.median(pair[1] for pair in pairs)


def process(*arguments: str | Path) -> tuple[float, float]:
    """Run Python, and return its seconds and its peak memory in MB."""
    start = time.perf_counter()
    child = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise SystemExit(f"python {' '.join(map(str, arguments))} exited with {child.returncode}")
    return time.perf_counter() - start, usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)


def year_to_date(path: Path) -> float:
    closes = pd.read_csv(path, index_col="Date")["Adj Close"]
    return closes[:AS_OF].iloc[-1] / closes[:"2025-12-31"].iloc[-1] - 1


def doubled(path: Path) -> list[str]:
    bars = pd.read_csv(path, usecols=["日期", "股票代码", "收盘"])  # date, code, close
    first, last = (bars[bars["日期"] <= day].groupby("股票代码")["收盘"].last() for day in ("2024-12-31", "2025-12-31"))
    returns = last / first - 1
    return list(returns[returns > 1].index)


def first_screen() -> None:
    with Desk(offline=True, model=False) as desk:
        desk.ask(SCREEN, as_of=AS_OF)


def report(name: str, ours: float, theirs: float, unit: str) -> None:
    print(f"| {name} | {ours:,.3g} {unit} | {theirs:,.3g} {unit} | {ours / theirs:.2f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("desk", type=Path, metavar="DESK_FOLDER")
    folder = parser.parse_args().desk
    nvidia, a_shares = folder / "prices/us/NVDA.csv", folder / "prices/cn/a_shares.csv.gz"
    # As for a user, the first run leaves compiled modules behind for the next.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    print("| | tieout | pandas | Ratio |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as home:
        os.environ["TIEOUT_HOME"] = home
        ours, theirs = process("-m", "tieout", "import", folder), process("-c", READ_EVERY_TABLE, folder)
        report("Import the desk", ours[0], theirs[0], "s")
        report("Its peak memory", ours[1], theirs[1], "MB")

        ask = ("-m", "tieout", "ask", "--offline", "--as-of", AS_OF, QUESTION)
        report(
            "A question, as a new process",
            *medians(lambda: process(*ask), lambda: process("-c", READ_ONE_FILE, nvidia), 9),
            "s",
        )

        with Desk(offline=True, model=False) as desk:
            answer = desk.ask(QUESTION, as_of=AS_OF)
            assert abs(answer.results[0].value - year_to_date(nvidia)) < 1e-9
            warm = medians(lambda: desk.ask(QUESTION, as_of=AS_OF), lambda: year_to_date(nvidia), 51)
            report("A question, warm", 1000 * warm[0], 1000 * warm[1], "ms")

            report("A screen, warm", *medians(lambda: desk.ask(SCREEN, as_of=AS_OF), lambda: doubled(a_shares), 9), "s")
        report("A screen, with no prices in memory", *medians(first_screen, lambda: doubled(a_shares), 5), "s")


if __name__ == "__main__":
    main()
