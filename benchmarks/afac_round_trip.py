"""Read every label of the AFAC2024 data as a plan, print it again, and account for those that cannot run.

    python -m benchmarks.afac_round_trip FOLDER OUT

OUT gets `train.jsonl` and `dev.jsonl`, as answers for `tools/grade afac`. With `--run`, each look-up is run too,
on the data in TIEOUT_HOME.
"""

import argparse
import json
import re
from collections import Counter
from datetime import date
from pathlib import Path

from tieout import Desk
from tieout.market.directory import Directory
from tieout.market.symbols import stands_in_for
from tieout.market.view import View
from tieout.plans.afac.dialect import AfacDialect
from tieout.plans.executor import Executor
from tieout.plans.tools import TOOLS
from tieout.stores.record import Record
from tieout.values.errors import PlanError


def cause(error: PlanError) -> str:
    """The message without what differs from one label to the next."""
    return re.sub(r"""(?<!\w)('.*?'|".*?")(?= is )""", "...", re.sub(r"^Call \w+ \(.*?\): ", "", str(error)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--as-of", type=date.fromisoformat, default=date(2025, 7, 18))
    parser.add_argument("--run", action="store_true")
    args = parser.parse_args()
    with Desk(offline=True, model=False) as desk:
        directory = Directory(Record(desk.home / "record.db").market())
    dialect, executor = AfacDialect(directory, args.as_of), Executor(TOOLS, lambda: directory, None)
    view, counts, names = View(directory, args.as_of), Counter[str](), dict[str, str]()
    args.out.mkdir(parents=True, exist_ok=True)
    for part in ("train.jsonl", "dev.jsonl"):
        lines = []
        for row in map(json.loads, (args.folder / part).read_text(encoding="utf-8").splitlines()):
            stage = "not read"
            try:
                plan = dialect.read(row["label"])
                stage = "not printed"
                lines.append(json.dumps({"id": row["id"], "plan": dialect.print(plan)}, ensure_ascii=False))
                names |= {call.label: str(call.args["of"]) for call in plan.calls if call.tool == "symbol"}
                stage = "read, but refused by the checker"
                executor.check(plan)
            except PlanError as error:
                counts[f"{stage}: {cause(error)}"] += 1
                continue
            counts["read and checked"] += 1
            if args.run and all(call.tool != "filter" for call in plan.calls):
                failures = executor.compute(plan, view).failures
                counts[f"look-ups run, {'some' if failures.keys() & plan.results else 'no'} results missing"] += 1
        (args.out / part).write_text("\n".join(lines) + "\n", encoding="utf-8")
    for symbol in names.values():
        counts[f"{'fund' if symbol.endswith('.OF') else 'stock'} names {'un' * bool(stands_in_for(symbol))}known"] += 1
    for what, count in sorted(counts.items()):
        print(f"{count:6,}  {what}")


if __name__ == "__main__":
    main()
