import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from itertools import combinations

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib.font_manager import fontManager
from matplotlib.text import Text

from tests.charts.specs import bars, line, spec
from tieout.charts.draw import draw, figure
from tieout.values.errors import NoDataError

# matplotlib warns of each character that it draws as a box.
pytestmark = pytest.mark.filterwarnings("error::UserWarning")

LONG = "A very long name that nobody would choose for a company, or for a fund either"
CJK = spec(
    "rebased",
    title="삼성전자 vs 贵州茅台 −5%",
    lines=[line("삼성전자", [100, 95], "005930.KS"), line("贵州茅台", [100, 104], "600519.SS")],
)


def written(chart):
    """The chart's texts, once it is known that they lie on the page and that none touches another."""
    with figure(chart) as drawn:
        drawn.draw_without_rendering()
        texts = [each for each in drawn.findobj(Text) if each.get_visible() and each.get_text()]
        boxes = [(each.get_text(), each.get_window_extent()) for each in texts]
        for text, box in boxes:
            assert drawn.bbox.contains(*box.min) and drawn.bbox.contains(*box.max), text
        for (one, box), (other, other_box) in combinations(boxes, 2):
            assert not box.overlaps(other_box), (one, other)
        return [text for text, _ in boxes]


@pytest.fixture
def no_cjk_font(monkeypatch):
    shipped = [font for font in fontManager.ttflist if "mpl-data" in font.fname]
    monkeypatch.setattr(fontManager, "ttflist", shipped)


def test_a_chart_has_its_title_units_source_and_date():
    texts = written(spec(subtitle="Split-adjusted", axis="Close, USD", lines=[line("Acme", [100, 120, 160])]))
    expected = {"A title", "Split-adjusted", "Close, USD", "Source: acme.csv", "As of 10 Jul 2024"}
    assert expected | {"Acme  $160.00", "$100", "$160", "8 Jul 2024", "10 Jul"} <= set(texts)


@pytest.mark.parametrize(
    ("chart", "expected"),
    [
        (spec(lines=[line("Acme", [5])]), "Acme  $5.00"),
        (spec("rebased", lines=[line(f"Line {n}", [100, 50, 150 + n / 10]) for n in range(10)]), "Line 9  150.9"),
        (spec("rebased", lines=[line("Up", [100, 9000]), line("Down", [100, 60])]), "An axis (log scale)"),
        (spec("drawdown", lines=[line("Acme", [0, -0.25, -0.1])]), "−25.0% on 9 Jul 2024"),
        (spec("drawdown", lines=[line("Acme", [0, 0])]), "Acme  0.0%"),
        (spec("series", lines=[line("Old", [0.01, 0.02], days=[date(1947, 1, 1), date(2024, 1, 1)])]), "2000"),
        (spec("bars", bars=bars({f"Stock {n}": n / 20 - 1 for n in range(40)})), "−100.0%"),
        (spec("bars", bars=bars({LONG: -0.2, "Other": -0.1})), "−20.0%"),
        (spec("bars", bars=bars({"Nothing": 0})), "0.0%"),
        (
            spec("bars", unit="money", bars=bars({"Q1 2024": 1.2e9, "Q2 2024": -4e8, "Q3 2024": 2e9}, "ACME")),
            "−$400.0M",
        ),
    ],
    ids=["point", "ten", "log", "drawdown", "no fall", "decades", "forty", "losses", "zero", "columns"],
)
def test_text_stays_on_the_page_and_apart(chart, expected):
    assert expected in written(chart)


def test_long_text_is_wrapped_or_cut():
    texts = written(spec(title=f"{LONG} {LONG}", subtitle="x" * 4000, source=LONG * 9, lines=[line(LONG, [1, 2])]))
    assert f"{LONG} {LONG}" in " ".join(texts)
    assert any(text.endswith("…  $2.00") for text in texts)


def test_a_missing_month_is_a_gap_in_the_picture():
    months = [date(2025, month, 1) for month in (8, 9, 11, 12)]
    with figure(spec("series", lines=[line("Rate", [0.043, 0.044, 0.045, 0.042], days=months)])) as drawn:
        traces = [list(each.get_ydata()) for each in drawn.axes[0].lines]
    assert [trace for trace in traces if len(trace) > 1] == [[0.043, 0.044], [0.045, 0.042]]


def test_dollar_signs_are_not_a_formula():
    text = r"From $5 to \nosuch{ $10"
    assert written(spec("bars", title=text, bars=bars({text: 0.1}))).count(text) == 2


def test_with_no_cjk_font_symbols_stand_in(no_cjk_font):
    assert {"005930.KS vs 600519.SS −5%", "005930.KS  95.0", "600519.SS  104.0"} <= set(written(CJK))


def test_with_no_cjk_font_other_words_are_left_out(no_cjk_font):
    chart = CJK.model_copy(update={"title": "삼성전자 하락 5%", "subtitle": "배당 제외 2024", "source": "净值.csv 📈"})
    texts = written(chart)
    assert {"005930.KS, 600519.SS", "Source: ….csv"} <= set(texts)
    assert "2024" not in texts
    assert {"2023…", "2024…"} <= set(written(spec("bars", bars=bars({"2023년": 0.1, "2024년": 0.2}, "005930.KS"))))


def test_an_installed_font_is_used_for_what_it_covers(no_cjk_font, tmp_path, caplog):
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((400, 700))
    pen.lineTo((800, 0))
    pen.closePath()
    font = FontBuilder(1000)
    font.setupGlyphOrder([".notdef", "mark"])
    font.setupCharacterMap(dict.fromkeys(map(ord, "삼성전자"), "mark"))
    font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "mark": pen.glyph()})
    font.setupHorizontalMetrics(dict.fromkeys((".notdef", "mark"), (900, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Test CJK", "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    font.save(tmp_path / "test.ttf")
    fontManager.addfont(tmp_path / "test.ttf")
    assert {"삼성전자 vs 600519.SS −5%", "삼성전자  95.0", "600519.SS  104.0"} <= set(written(CJK))
    assert caplog.messages == []


def test_threads_draw_the_same_png():
    charts = [spec(lines=[line("Acme", [1, 2, 3])]), CJK]
    with ThreadPoolExecutor(4) as pool:
        pictures = list(pool.map(draw, charts * 2))
    assert pictures[:2] == pictures[2:] and pictures[0] != pictures[1]
    assert all(picture.startswith(b"\x89PNG\r\n\x1a\n") for picture in pictures)


def test_no_values_is_no_chart():
    for chart in (spec(), spec("bars"), spec(lines=[line("Acme", [float("nan")])])):
        with pytest.raises(NoDataError):
            draw(chart)


def test_matplotlib_is_not_imported_until_a_picture_is_wanted():
    code = "import sys, tieout.charts.draw, tieout.charts.text; print({'matplotlib', 'rich'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
