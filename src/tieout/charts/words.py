"""The words and dates that a picture adds to its spec, in the spec's language."""

from datetime import date

from tieout.languages import language_of, wording
from tieout.values.charts import ChartSpec
from tieout.values.local_formats import show_in
from tieout.values.units import DATE


class Words:
    def __init__(self, spec: ChartSpec) -> None:
        # A title may have a name in any script, but tieout words the axis.
        self._language = language_of(spec.axis)

    def of(self, kind: str, *values: object) -> str:
        return str(wording(self._language, "charts")[kind]).format(*values)

    def day(self, day: date) -> str:
        return show_in(self._language, day, DATE)
