"""Answers in Korean and Chinese. The questions are English and the language is forced, to test the wording alone."""

import re
from collections import Counter
from pathlib import Path

import pytest

import tieout
from tests.charts.specs import spec
from tieout.charts.words import Words
from tieout.languages import codes, language_of, table
from tieout.market.fields import FIELDS
from tieout.team.language import translator
from tieout.team.language.grammar import rules

QUESTIONS = [
    "How did Apple do in 2024?",
    "Compare the returns of Apple, Microsoft and Nvidia in 2024",
    "Which of Apple, Microsoft and Nvidia had the highest return in 2024?",
    "What was Nvidia's maximum drawdown in 2024?",
    "I put $1,000 into Apple on 29 Dec 2023. What is my gain after a 0.5% fee?",
    "What were the highest closes of Apple and Microsoft in 2024?",
    "What is the unemployment rate?",
    "Why did Microsoft fall in 2024?",
    "What is IBM's price?",
    "What is the price of Foobar Inc?",
]


@pytest.fixture
def ask_in(ask, monkeypatch):
    def asked(language, question, **options):
        monkeypatch.setattr("tieout.team.history.language", lambda question, runs: language)
        return ask(question, **options)

    return asked


@pytest.mark.parametrize(
    ("language", "sentence", "label", "text"),
    [
        ("ko", "애플(AAPL) 손익은 **250.00달러**입니다 [1].", "애플(AAPL) 손익", "250.00달러"),
        ("zh", "苹果（AAPL）的持仓收益为**250.00美元** [1]。", "苹果（AAPL）的持仓收益", "250.00美元"),
    ],
)
def test_an_answer_and_its_results_are_in_the_language(ask_in, desk, language, sentence, label, text):
    answer = ask_in(language, "I put $1,000 into Apple on 29 Dec 2023. What is my gain?")
    assert answer.markdown.startswith(sentence)
    assert [(each.label, each.text, each.value) for each in answer.results] == [(label, text, 250)]
    assert desk.replay(answer.run_id).agrees


@pytest.mark.parametrize(("language", "sum"), [("ko", "4,000억 달러"), ("zh", "4,000.00亿美元")])
def test_large_sums_are_counted_in_myriads(ask_in, language, sum):
    assert f"**{sum}**" in ask_in(language, "What was Apple's revenue in fiscal 2024?").markdown


@pytest.mark.parametrize("language", codes()[1:])
@pytest.mark.parametrize("question", QUESTIONS)
def test_no_figure_changes_and_no_english_is_left(ask_in, language, question):
    english, own = ask_in("en", question), ask_in(language, question)

    def figures(answer):
        return Counter(re.findall(r"-?\d[\d,]*\.\d+", re.sub(r"-\$", "-", answer.markdown)))

    assert figures(own) == figures(english)
    assert (own.status, [each.value for each in own.results]) == (english.status, [r.value for r in english.results])
    assert re.findall(r"\b(?:the|of|is|in|was|and|Dec)\b", own.markdown) == []


@pytest.mark.parametrize("language", codes()[1:])
def test_a_rule_keeps_every_slot(language):
    for rule in (rule for own in rules(language).values() for rule in own):
        assert set(re.findall(r"\{(.*?)\}", rule.rendering)) == set(rule.slots), rule.rendering


def test_the_phrasebooks_render_the_same_phrases():
    phrases = {
        language: {(heading, rule.words, rule.slots) for heading, own in rules(language).items() for rule in own}
        for language in codes()[1:]
    }
    every = set().union(*phrases.values())
    assert {language: every - own for language, own in phrases.items() if every - own} == {}


@pytest.mark.parametrize("language", codes()[1:])
def test_a_shipped_language_leaves_nothing_to_english(language):
    def shape(words):
        if isinstance(words, dict):
            return {key: shape(each) for key, each in words.items()}
        # A list holds wordings to choose from, which each language has its own number of.
        return set(re.findall(r"\{(?!\d+,)(\w*)", words)) if isinstance(words, str) else bool(words)

    assert shape(table(language, "words.toml")) == shape(table("en", "words.toml"))
    assert table(language, "language.toml").keys() == table("en", "language.toml").keys()


@pytest.mark.parametrize("language", codes()[1:])
def test_every_field_has_a_name(language):
    own = translator(language)
    assert [field.label for field in FIELDS.values() if own.label(field.label) == field.label] == []


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("lowest close of Apple (AAPL) in 2024", "苹果（AAPL）2024年的收盘价最低值"),
        ("total return in 2024", "2024年总收益率"),
        ("total return in KRW", "总收益率（以KRW计）"),
    ],
)
def test_each_part_of_a_label_stays_with_what_it_is_said_of(english, chinese):
    assert translator("zh").label(english) == chinese


@pytest.mark.parametrize("language", ["ko", "zh"])
def test_every_question_back_is_in_the_language(language):
    into = translator(language)
    for path in (Path(tieout.__file__).parent / "planner").rglob("*.py"):
        for message in re.findall(r'IncompleteError\(\s*"([^"]+)"\s*\)', path.read_text("utf-8")):
            into.sentences(message)
    assert into.unknown == []


def test_a_list_of_quotations_is_joined_in_the_language():
    english = 'I could not use "甲", "乙" and "丙", and without it I would be answering a different question.'
    assert translator("zh").sentences(english).startswith("我没能理解“甲”、“乙”和“丙”，")


def test_what_no_rule_covers_stays_as_it_was():
    own, text = translator("ko"), "Nobody wrote a rule for 12.50% of this."
    assert own.sentences(f"{text} Try it in other words.") == f"{text} 다른 표현으로 물어봐 주세요."
    assert own.unknown == [text]


@pytest.mark.parametrize(
    ("word", "said"), [("삼전", '"삼전"이라는'), ("테스트", '"테스트"라는'), ("ABM", '"ABM"이라는')]
)
def test_a_korean_particle_fits_the_sound_before_it(word, said):
    assert translator("ko").sentences(f'I know of no listed instrument called "{word}".').startswith(said)


@pytest.mark.parametrize(("has_font", "title"), [(True, "애플"), (False, "Apple")])
def test_a_chart_is_in_the_language_if_a_font_can_draw_it(ask_in, monkeypatch, has_font, title):
    monkeypatch.setattr("tieout.charts.fonts.can_draw", lambda spec: has_font)
    assert ask_in("ko", "Chart Apple's price in 2024").charts[0].title.startswith(title)


def test_a_follow_up_with_no_words_keeps_the_language(ask):
    first = ask("애플의 뚝심 점수는?")
    assert language_of(ask("NVDA?", session=first.session_id).markdown) == "ko"
    assert language_of(ask("How did Nvidia do in 2024?", session=first.session_id).markdown) == "en"


@pytest.mark.parametrize(
    ("language", "subtitle", "source", "footer"),
    [
        ("ko", "2025년", "A.csv, SEC 공시, 그 외 2개", "2024년 7월 10일 기준"),
        ("zh", "2025年", "A.csv、SEC文件和另外2个", "截至2024年7月10日"),
    ],
)
def test_all_of_a_charts_text_is_in_the_language(language, subtitle, source, footer):
    english = spec("bars", subtitle="In 2025", axis="Total return, %", source="A.csv, SEC filings and 2 more")
    chart = translator(language).chart(english)
    words = Words(chart)
    assert (chart.subtitle, chart.source, words.of("as_of", words.day(chart.as_of))) == (subtitle, source, footer)


def test_the_sharpe_formula_can_be_worked_as_it_is_printed(ask):
    (result,) = ask("What was Nvidia's Sharpe ratio in 2024?").results
    found = re.match(r"\(mean (\S+) × 252 − rate (\S+)\) ÷ volatility ([\d.]+),", result.formula)
    mean, rate, volatility = map(float, found.groups())
    assert (mean * 252 - rate) / volatility == pytest.approx(result.value, rel=2e-3)
