"""The format as one more dialect of a plan."""

from datetime import date
from typing import Any

from tieout.market.directory import Directory
from tieout.plans.afac.printing import to_program
from tieout.plans.afac.products import Products
from tieout.plans.afac.program import Program, program_json, read_program
from tieout.plans.afac.reading import to_plan
from tieout.plans.plan import Plan


class AfacDialect:
    """Its plans name products and count days from today, so it needs the known names and an as-of date."""

    def __init__(self, directory: Directory, as_of: date) -> None:
        self._directory, self._as_of = directory, as_of
        self._products = Products(directory)

    def read(self, given: Program | dict[str, Any]) -> Plan:
        """Raises PlanError, naming the call that cannot be read."""
        program = given if isinstance(given, Program) else read_program(given)
        return to_plan(program, self._products, self._directory, self._as_of)

    def print(self, plan: Plan) -> dict[str, Any]:
        """Raises PlanError, naming the call that is outside the format."""
        return program_json(to_program(plan, self._products, self._directory, plan.as_of or self._as_of))
