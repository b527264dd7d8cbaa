import pytest
from markdown_it import MarkdownIt

from tests.desks import add, named, on, table
from tests.team.market import DAYS, prices
from tieout.team.markdown import link, plain
from tieout.team.writer.notes import merged

YEAR = named("2024-01-01", "year")
RETURNS = f'f1 = total_return(of=symbols("AAPL", "MSFT", "NVDA"), period={YEAR})'


def blocks(answer):
    return answer.markdown.split("\n\n")


def rows(answer):
    lines = [line for line in answer.markdown.splitlines() if line.startswith("|") and "--" not in line]
    return [[cell.strip() for cell in line.strip("|").split("|")] for line in lines]


def test_one_figure_is_a_sentence_its_working_and_a_dated_source(ask):
    assert blocks(ask("What was Apple's return in 2024?")) == [
        "Apple (AAPL) returned **25.00%** in 2024 [1].",
        "**Working** f1: adjusted close 125 (31 Dec 2024) ÷ 100 (29 Dec 2023) − 1 = 25.00%.",
        "**Sources**",
        "1. AAPL.csv, 31 Dec 2024",
    ]


def test_several_figures_get_a_table_and_their_spread(ask):
    answer = ask("What were the returns of Apple, Microsoft and Nvidia in 2024?")
    assert blocks(answer)[0] == (
        "The total return in 2024 was **25.00%** for Apple (AAPL), **10.00%** for Microsoft (MSFT) and "
        "**80.00%** for Nvidia (NVDA) [1–3]. Nvidia is 70.00 percentage points above Microsoft."
    )
    assert rows(answer)[:2] == [["Instrument", "Total return", "Id"], ["Apple (AAPL)", "25.00%", "f1"]]
    assert [source.title for source in answer.sources] == ["AAPL.csv", "MSFT.csv", "NVDA.csv"]


def test_an_assumption_is_stated(run):
    answer = run(f'f1 = close(of="AAPL", period={on("2024-06-30")})', "results = [f1]")
    assert answer.markdown.startswith("Apple (AAPL) closed at **$90.00** on 28 Jun 2024")
    (assumption,) = answer.assumptions
    assert "30 Jun 2024" in assumption and f"**Notes**\n\n- {assumption}" in answer.markdown


def test_many_years_lead_with_the_latest_and_share_one_note(ask):
    answer = ask("Apple's revenue in 2021, 2022, 2023 and 2024")
    assert "fiscal 2024 (ended 30 Sep 2024) was **$400.000 billion** [1]" in blocks(answer)[0]
    assert "**Working** f4: revenue 400,000,000,000" in answer.markdown
    assert [row[1] for row in rows(answer)[1:]] == [f"${each}.000 billion" for each in (300, 330, 320, 400)]
    assert answer.assumptions == ["These are Apple's own fiscal 2021, 2022, 2023 and 2024, not the calendar periods."]


def test_two_years_share_a_sentence(ask):
    first = blocks(ask("Apple's return in 2023 and in 2024"))[0]
    assert first == "The total return of Apple (AAPL) was **25.00%** in 2023 and **25.00%** in 2024 [1]."


def test_notes_that_differ_in_one_symbol_or_period_are_joined():
    notes = ["AA is stale.", "A is odd.", "BB is stale.", "Derived: fiscal Q4 2023.", "Derived: fiscal Q4 2024."]
    assert merged(notes, ["A", "AA", "BB"]) == [
        "Each of AA and BB is stale.",
        "A is odd.",
        "Derived: each of fiscal Q4 2023 and Q4 2024.",
    ]


def test_a_note_on_many_instruments_counts_most_of_them():
    symbols = [f"S{number}" for number in range(50)]
    (note,) = merged([f"The closes of {symbol} are odd." for symbol in symbols], symbols)
    assert note == "The closes of each of S0, S1, S2, S3, S4, S5, S6, S7 and 42 others are odd."


def test_the_dates_of_several_highs_are_in_the_table(run):
    highs = [f'{id} = high(of="{symbol}", period={YEAR})' for id, symbol in (("a", "MSFT"), ("b", "NVDA"))]
    answer = run(*highs, "c = date_of(value=a)", "d = date_of(value=b)", "results = [a, c, b, d]")
    assert [row[1:3] for row in rows(answer)[1:]] == [["$230.00", "28 Jun 2024"], ["$120.00", "30 Sep 2024"]]


def test_a_ranking_names_the_winner_and_shows_the_rest(run):
    answer = run(RETURNS, 'f2 = rank(column=f1, order="descending", limit=1)', "results = [f2]")
    assert blocks(answer)[0] == "Of these 3, **Nvidia (NVDA)** had the highest total return in 2024: **80.00%** [1–3]."
    assert [row[1] for row in rows(answer)[1:]] == ["80.00%", "25.00%", "10.00%"]
    assert {each.id for each in answer.supporting} == {"f1.AAPL", "f1.MSFT", "f1.NVDA"}


def test_mixed_conditions_are_bracketed(run):
    tests = [("a", ">", 0.2), ("b", "<", 0.5), ("c", "<", 0.15)]
    filters = [f'{id} = filter(column=f1, comparison="{sign}", value=fraction({bound}))' for id, sign, bound in tests]
    answer = run(RETURNS, *filters, "d = all_of(sets=[a, b])", "e = any_of(sets=[d, c])", "results = [e]")
    assert sorted(answer.results[0].value) == ["AAPL", "MSFT"]
    assert "had (total return in 2024 above 20.00% and total return in 2024 below 50.00%) or total" in answer.markdown


def test_a_mean_says_what_it_is_over(run):
    answer = run(RETURNS, 'f2 = reduce(column=f1, how="mean")', "results = [f2]")
    assert blocks(answer)[0] == f"Of these 3, the mean of the total return in 2024 is **{115 / 3:.2f}%** [1–3]."


def test_a_difference_names_its_period(ask):
    first = blocks(ask("By how many percentage points did Apple beat Microsoft in 2024?"))[0]
    assert "in 2024 is **15.00 percentage points**" in first


def test_shared_steps_are_worked_once(run):
    answer = run(
        'a = close(of="AAPL")', "b = multiply(values=[a, shares(2)])", "c = add(values=[b, a])", "results = [b, c]"
    )
    assert answer.markdown.startswith("The product is **$250.00**")
    assert answer.markdown.count("close of 31 Dec 2024") == 1


def test_what_is_missing_is_said_after_the_figure(run):
    answer = run('a = close(of="AAPL")', 'b = close(of="TSLA")', "results = [a, b]")
    assert (answer.status, len(answer.results)) == ("partial", 1)
    assert blocks(answer)[1].startswith("**Not in full.** I have no prices for Tesla (TSLA)")


def test_gaps_beyond_the_first_few_are_counted(run):
    calls = [f'f{number} = close(of="NONE{number}")' for number in range(10)]
    answer = run(*calls, f"results = [{', '.join(f'f{number}' for number in range(10))}]")
    assert answer.status == "no_data" and answer.markdown.endswith("There are 4 more gaps.")


def test_a_false_premise_is_corrected_first(ask):
    assert ask("Why did Microsoft fall in 2024?").markdown.startswith("Microsoft did not fall: it rose 10.00%.")


def test_lines_that_end_apart_are_each_given_their_own_days(desk, run):
    add(desk, {"TSLA.csv": prices([1, 2, 3, 5], DAYS[:4])})
    lines = [f'{symbol} = total_return(of="{symbol}", period={YEAR}, stat="history")' for symbol in ("AAPL", "TSLA")]
    assert blocks(run(*lines, "chart = [AAPL, TSLA]"))[0] == (
        "From 29 Dec 2023 to 31 Dec 2024, Apple (AAPL) returned **25.00%** [1]. "
        "From 29 Dec 2023 to 28 Jun 2024, Tesla (TSLA) returned **150.00%** [2]."
    )


@pytest.mark.parametrize(
    "text",
    [
        "[a](http://example.com) ![b](c)",
        "**a** _b_ `c` ~~d~~ a\\*b",
        "<b>a</b> &amp; <http://example.com>",
        "# a",
        "> a",
        "- a",
        "1. a",
        "S&P 500 | adj_close < -5%",
    ],
)
def test_other_peoples_text_stays_text(text):
    _, inline, _ = tokens = MarkdownIt().enable("strikethrough").parse(plain(text))
    assert tokens[0].type == "paragraph_open"
    assert [(each.type, each.content) for each in inline.children] == [("text", text)]


def test_only_web_addresses_become_links():
    assert link("a", "https://example.com/a (b)") == "[a](https://example.com/a%20%28b%29)"
    assert link("a\x1b[2J", "javascript:alert(1)") == "a \\[2J"


def test_a_name_cannot_break_a_table(desk, run):
    add(desk, {"more.csv": table("symbol,name", [("ODD", "Odd | *Co*")]), "ODD.csv": prices(range(1, 8))})
    answer = run('a = close(of="ODD")', 'b = close(of="AAPL")', "results = [a, b]")
    assert "<td>Odd | *Co* (ODD)</td>" in MarkdownIt().enable("table").render(answer.markdown)


@pytest.mark.parametrize("purpose", ["For a slide I'm making:", "For my slides,"])
def test_what_a_figure_is_for_does_not_change_it(ask, purpose):
    assert [each.value for each in ask(f"{purpose} Apple's close on 28 June 2024").results] == [90]
