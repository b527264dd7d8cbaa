"""The Visualizer with a model. tests/sandbox tests the sandboxes themselves."""

from pathlib import Path

import pytest

from tests.model_team.scripts import (
    KOREAN,
    OPEN,
    RETURN,
    figure,
    research,
    roles,
)
from tests.scripted import YEAR, opening, step
from tests.team.market import AS_OF
from tieout.team.model.chart_code import complaint
from tieout.values.models import Drawing

CODE = "plt.hist(data['f1']['value'], bins=20)\nplt.title('Closes of 2024')"
HISTORY = step("DataCollector", f"closes = close(of='AAPL', period={YEAR}, stat='history')")


class Box:
    name = "box"

    def __init__(self, *drawings):
        self.drawings, self.given = list(drawings), []

    def draw(self, code, tables, *, footer=""):
        self.given.append((code, tables, footer))
        return self.drawings.pop(0)


def drawing(*codes):
    replies = [{"values": ["f1"], "title": "Closes, up 99%", "code": code} for code in codes]
    return research("See the chart.", opening=opening("research", HISTORY, step("Visualizer")), visualizer=replies)


@pytest.fixture
def use(monkeypatch):
    return lambda box: monkeypatch.setattr("tieout.sandbox.choose.trusted_sandbox", lambda: box)


def test_code_runs_on_a_copy_of_the_evidence_and_is_stored_with_the_chart(desk_with, use):
    use(box := Box(Drawing(b"drawn")))
    desk = desk_with(drawing(CODE))
    (chart,) = desk.answer(desk.ask(OPEN, as_of=AS_OF).run_id).charts
    ((code, tables, footer),) = box.given
    assert tables["f1"].startswith("date,value\n") and tables["f1"].endswith("2024-12-31,125.0\n")
    assert "AAPL.csv" in footer and "31 Dec 2024" in footer
    assert (chart.spec.code, code, Path(chart.path).read_bytes()) == (CODE, CODE, b"drawn")
    assert chart.title == "Closes, up [figure withheld]" and chart.to_frame().iloc[-1, 0] == 125


def test_an_error_goes_back_once(ask, use):
    use(Box(Drawing(None, "KeyError: 'close'"), Drawing(b"drawn")))
    model = drawing("data['f1']['close']", CODE)
    assert ask(OPEN, model).to_json()["charts"][0]["code"] == CODE
    assert "KeyError: 'close'" in model.prompts["visualizer"][1].text


@pytest.mark.parametrize(
    ("box", "calls", "said"),
    [(Box(Drawing(None, "No."), Drawing(None, "No.")), 2, "failed twice"), (None, 1, "so no code was run")],
)
def test_where_code_cannot_draw_the_spec_is_used(ask, use, box, calls, said):
    use(box)
    answer = ask(OPEN, drawing(CODE))
    assert (answer.charts[0].spec.kind, roles(answer).count("visualizer")) == ("price", calls)
    assert said in answer.markdown


def test_code_that_types_figures_never_reaches_the_sandbox(ask, use):
    use(box := Box())
    assert ask(OPEN, drawing("data\nplt.plot([150, 181, 199])")).charts[0].spec.kind == "price"
    assert box.given == []


def test_a_figure_questions_chart_takes_no_call(ask):
    answer = ask(KOREAN, figure("{f1}", RETURN, *HISTORY["plan"], "chart = [closes]"))
    assert (roles(answer), answer.charts[0].spec.lines[0].values[-1]) == (["manager", "writer"], 125)


@pytest.mark.parametrize(
    "line",
    [
        "plt.bar(['a', 'b', 'c'], [1, -2, 3])",
        "pd.Series({'a': 10, 'b': 20, 'c': 30}).plot()",
        "plt.axhline(181.3)",
        "target = 250; plt.axhline(y=target)",
        "target = 250; plt.title(f'Target ${target}')",
        "plt.bar(['P/E', 'Sector'], [45, 18])",
        "plt.title('Up 100% this year')",
        "plt.title('Up 45% this year')",
        "plt.title(f'{name} is at $181')",
    ],
)
def test_typed_figures_are_found(line):
    assert "Line 2 types a figure" in complaint(f"frame = data['f1']\n{line}", [])


@pytest.mark.parametrize(
    "line",
    [
        "fig, ax = plt.subplots(figsize=(10, 5.5)); ax.axhline(0, color='0.5', lw=0.8)",
        "ax.set_title(f'Mean {frame.value.mean():.2%}, S&P 500, 60-day window in 2024')",
        "ax.plot(frame.value.rolling(60).std() * 252 ** 0.5 * 100, color='#1f77b4')",
        "window = 60; ax.plot([0, 1], [0, 1], label=f'{window}-day mean'); ax.axhline(100)",
        "low, mid, high = frame.value.quantile([0.05, 0.5, 0.95])",
        "ax.set_ylabel('Return (%), start = 100'); ax.xaxis.set_major_formatter('{x:.0f}%')",
        "ax.text(0.02, 0.95, '%.2f' % slope); fig.tight_layout(rect=(0, 0.05, 1, 1))",
        "ax.plot(frame.value.pct_change(), 'C1', label='5th percentile')",
    ],
)
def test_ordinary_chart_code_passes(line):
    assert complaint(f"frame = data['f1']\n{line}", []) is None


@pytest.mark.parametrize("by_collector", [False, True])
def test_in_research_a_marked_chart_is_drawn_with_no_call(ask, by_collector):
    plan = [RETURN, *HISTORY["plan"], "chart = [closes]"]
    first = opening("research", step("DataCollector", *([] if by_collector else plan)))
    answer = ask(OPEN, research(opening=first, collector={"plan": plan}))
    assert ([chart.spec.kind for chart in answer.charts], "visualizer" in roles(answer)) == (["price"], False)
