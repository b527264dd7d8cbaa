"""An answer, and a figure opened to its working."""

from datetime import date
from typing import TYPE_CHECKING, Any, Literal

from pydantic import BaseModel

from tieout.values.charts import ChartSpec
from tieout.values.units import Kind

if TYPE_CHECKING:
    import pandas as pd

Status = Literal["answered", "partial", "clarify", "no_data", "unsupported", "error"]


class Result(BaseModel, frozen=True):
    id: str
    """What `explain` takes."""
    label: str
    kind: Kind
    value: float | str | list[str]
    """A fraction is 0.043, not 4.3; a date is ISO text."""
    currency: str | None = None
    symbol: str | None = None
    date: str | None = None
    text: str
    """As the answer prints it."""
    formula: str


class Source(BaseModel, frozen=True):
    title: str
    url: str
    date: str | None
    """The day of the last row used, or of the filing or article; None for undated data."""


class Chart(BaseModel, frozen=True):
    title: str
    path: str
    spec: ChartSpec

    def to_frame(self) -> "pd.DataFrame":
        """What is drawn: a column for each line, or a row for each bar."""
        import pandas as pd

        if self.spec.bars:
            return pd.DataFrame([bar.model_dump() for bar in self.spec.bars])
        lines = [pd.Series(line.values, pd.DatetimeIndex(line.days), name=line.label) for line in self.spec.lines]
        return pd.concat(lines, axis="columns", sort=True).rename_axis("date")


class Usage(BaseModel, frozen=True):
    model_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float = 0


class Answer(BaseModel, frozen=True):
    status: Status
    run_id: str
    session_id: str
    as_of: date
    markdown: str
    results: list[Result] = []
    """What was asked for."""
    supporting: list[Result] = []
    """The intermediate figures, and the cells of a ranking's or a screen's table."""
    instruments: list[str] = []
    sources: list[Source] = []
    charts: list[Chart] = []
    assumptions: list[str] = []
    context: str = ""
    """The text of the articles that the writer was given."""
    usage: Usage = Usage()

    def to_json(self) -> dict[str, Any]:
        """As `--json` prints it: without the charts' data."""
        return self.model_dump(mode="json", exclude={"charts": {"__all__": {"spec"}}})

    def to_frame(self, *, supporting: bool = False) -> "pd.DataFrame":
        """A row for each result, by id; with `supporting`, for every figure."""
        import pandas as pd

        figures = [*self.results, *self.supporting] if supporting else self.results
        rows = [figure.model_dump() for figure in figures]
        return pd.DataFrame(rows, columns=list(Result.model_fields)).set_index("id")

    def _repr_markdown_(self) -> str:
        # A notebook would set whatever lies between two dollar signs as mathematics.
        return self.markdown.replace("$", r"\$")


class RowsRead(BaseModel, frozen=True, defer_build=True):
    """Rows of the record, as the run saw them."""

    symbol: str
    source: Source
    sha256: str
    """Of the file or reply that they came from."""
    columns: list[str]
    rows: list[list[str | float | None]]


class Explanation(BaseModel, frozen=True, defer_build=True):
    id: str
    label: str
    text: str
    formula: str
    notes: list[str]
    inputs: list["Explanation"]
    read: list[RowsRead]


class Replay(BaseModel, frozen=True, defer_build=True):
    run_id: str
    checked: int
    """How many of the plan's values were computed again."""
    differences: list[str]

    @property
    def agrees(self) -> bool:
        return not self.differences
