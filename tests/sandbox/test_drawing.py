"""What becomes of the code, run here without a sandbox."""

import pytest

from tests.sandbox.pictures import LINE, TABLES, pixels
from tieout.charts import fonts as chart_fonts
from tieout.charts import page
from tieout.sandbox import fonts
from tieout.sandbox.inside import look
from tieout.sandbox.inside.drawing import render
from tieout.sandbox.inside.limits import Limits


def draw(code, footer=""):
    return render(code, TABLES, footer, [], Limits())


def test_tables_arrive_with_dates_parsed_and_symbols_as_written():
    code = """
prices = data["prices"]
assert prices["date"].dt.day.tolist() == [2, 5, 6]
assert prices["symbol"].tolist() == ["005930", "NA", "005930"]
assert prices["close"].isna().tolist() == [False, True, False]
"""
    assert isinstance(draw(code + LINE), bytes)


@pytest.mark.parametrize(
    "code",
    [
        LINE + "plt.savefig('chart.png'); plt.close()",
        LINE + "plt.show(); raise SystemExit",
        "plt.figure()\n" + LINE,
        LINE + "plt.title('📈')",
    ],
)
def test_habits_of_chart_code_change_nothing(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert draw(code) == draw(LINE)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("x = 1\ndata['prices']['open']", "KeyError: 'open' (line 2: data['prices']['open'])"),
        ("def f():\n    return 1 / 0\nf()", "ZeroDivisionError: division by zero (line 2: return 1 / 0)"),
        ("x = 1\nplt.plot(", "SyntaxError: '(' was never closed (line 2: plt.plot()"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt (line 1"),
        ("pd.read_csv('no such.csv')", "its tables are in `data`"),
        ("", "left no figure open"),
        (LINE + "plt.close()", "left no figure open"),
        ("plt.subplots()", "The figure is empty"),
        (LINE + LINE, "left 2 figures open"),
        (LINE + "plt.gcf().set_size_inches(500, 500)", "4000 pixels a side"),
        (LINE + "plt.text(0, 900, 'far away')", "4000 pixels a side"),
        (LINE + "plt.title('삼성 Electronics')", "No installed font can draw 삼성. Write the labels in English"),
        ("plt.bar(['茅台'], [1])", "No installed font can draw 茅台"),
        (LINE + "plt.table([['茅台']])", "No installed font can draw 茅台"),
    ],
)
def test_bad_code_is_told_what_to_mend(code, error):
    assert error in draw(code)


def test_a_dollar_sign_is_not_a_formula():
    # As a formula, this would not parse.
    plain = draw(LINE + "plt.rcdefaults(); plt.title('$5^^ to $10')")
    assert isinstance(plain, bytes)
    assert plain == draw(LINE + r"plt.rcdefaults(); plt.title(r'\$5^^ to \$10')")


def test_the_ticks_of_a_log_scale_are_still_formulas():
    check = "assert plt.gca().get_yticklabels()[0].get_parse_math()"
    assert isinstance(draw(f"plt.figure(figsize=(2, 1)); plt.semilogy([1, 1000]); {check}"), bytes)


def test_the_footer_is_plain_text_under_the_figure_and_wraps():
    bare = pixels(draw(LINE))
    short, long = (pixels(draw(LINE, r"Source: $5^^ \mathdefault $ " + "word " * count)) for count in (0, 40))
    assert len(bare) < len(short) < len(long)
    assert (short[len(bare) - 40 :] < 200).any()
    assert long.shape[1] < 5 * look.DPI


def test_footer_words_that_no_font_has_leave_an_ellipsis():
    assert draw(LINE, "Source: 한국 은행") == draw(LINE, "Source: …")


def test_the_look_is_that_of_the_other_charts():
    names = ["PALETTE", "INK", "MUTED", "GRID", "WIDTH", "DPI"]
    assert [getattr(look, name) for name in names] == [getattr(page, name) for name in names]
    assert fonts.CJK_NAMES == chart_fonts._CJK_NAMES
