"""Score each tuned adapter by itself on a catalog's dev questions, and the planner with and without their votes.

tieout train --base MODEL --catalog DIR
python -m benchmarks.tuning DIR [COUNT]
"""

import sys
from pathlib import Path

from tieout import Budget, Desk, tuning
from tieout.evals import afac
from tieout.planner.catalog import CatalogPlanner
from tieout.planner.catalog.checking import fault
from tieout.plans.afac.program import program_json
from tieout.team.panel.catalog import proposers


class Remembered:
    """A proposer that is asked each question once, since a plan takes it many seconds on a CPU."""

    def __init__(self, proposer):
        self.name, self._proposer, self._known = proposer.name, proposer, {}

    def propose(self, reading):
        if reading.question not in self._known:
            self._known[reading.question] = self._proposer.propose(reading)
        return self._known[reading.question]


def main(folder: Path, count: int) -> None:
    asked = afac.read_questions((folder / "dev.jsonl").read_text("utf-8"), folder)
    asked = asked[:: max(1, len(asked) // count)][:count]

    def report(name, programs):
        plans = [program_json(each) if each else None for each in programs]
        valid = sum(each is not None and not fault(each, catalog) for each in programs)
        print(
            f"{name:32} {valid:3} valid plans of {len(asked)}, score {afac.summary(asked, plans)['score']:.3f}",
            flush=True,
        )

    with Desk(offline=True, model=False) as desk:
        planner = desk.catalog(folder)
        catalog, voters = planner.catalog, tuning.panel(tuning.folder_of(desk.home, planner.catalog), None)
        tuned = [Remembered(each) for each in proposers(voters, catalog, Budget())]
        report("The planner", [planner.plan(each.text).program for each in asked])
        for proposer in tuned:
            report(proposer.name, [next(iter(proposer.propose(planner.read(each.text))), None) for each in asked])
        together = CatalogPlanner(catalog, desk.home / "cache" / "catalogs", proposers=tuned)
        report("The planner, with their votes", [together.plan(each.text).program for each in asked])


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 40)
