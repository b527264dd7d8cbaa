"""Questions about the invented articles, answered with no model."""

import pytest

from tests.desks import articles, make_desk, series
from tests.news.press import AS_OF, CAUSE, PREVIEW, RESULTS, SIDEBAR, article, names


def ask(desk, *turns, as_of=AS_OF):
    session = None
    for turn in turns:
        answer = desk.ask(turn, as_of=as_of, session=session)
        session = answer.session_id
    return answer


def test_a_brief_is_our_figure_and_then_dated_quotations(press):
    answer = ask(press, "Why did Oracle fall this week?")
    assert answer.status == "answered"
    assert answer.markdown.index("-10.00%") < answer.markdown.index(CAUSE)
    assert answer.markdown.count(CAUSE) == answer.context.count(CAUSE) == 1
    assert "(22 Jul 2026) [2]" in answer.markdown
    assert SIDEBAR not in answer.markdown
    assert "by keyword only" in answer.markdown
    assert set(names(answer.sources)) <= {"oracle-falls", "oracle-copy"}


def test_a_mixed_question_gets_the_figure_and_the_cause(press):
    answer = ask(press, "How much did Oracle fall this week, and why?")
    assert (answer.status, [each.value for each in answer.results]) == ("answered", [pytest.approx(-0.1)])
    assert CAUSE in answer.markdown


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("What knocked Oracle down on Wednesday?", CAUSE),
        ("Oracle is getting walloped this week, how come?", CAUSE),
        ("How did Tesla do in Q2?", RESULTS),
        ("What stood out in Tesla's June quarter?", RESULTS),
        ("Break down Tesla's second quarter results for me", RESULTS),
        ("Who is Nvidia buying wind power from?", "Skerry Energy"),
        ("When did the Fed last cut rates, and who voted against it?", "Rowan I. Tull"),
        ("How is UK inflation looking?", "2.8%"),
        ("엔비디아가 풍력 전력을 어디서 사?", "Skerry Energy"),
        ("삼성전자 특별배당 얼마 준대?", "1200원"),
        ("한빛정밀이 따낸 계약 규모는?", "310억원"),
        ("贵州茅台上半年利润为什么暴增？", "495亿元"),
        ("贵州茅台中报表现如何？", "495亿元"),
    ],
)
def test_the_wording_does_not_hide_the_answer(press, question, said):
    answer = ask(press, question)
    assert said in answer.markdown
    assert PREVIEW not in answer.markdown


@pytest.mark.parametrize(
    ("question", "as_of"),
    [
        ("How did Zorblat's second quarter go?", AS_OF),
        ("Is Nvidia doing a deal with Zorblat?", AS_OF),
        ("Did Tesla sell any of its bitcoin in Q2?", AS_OF),
        ("Is Apple buying Tesla?", AS_OF),
        ("Why did Tesla recall its trucks?", AS_OF),
        ("Why is there a vanilla shortage?", AS_OF),
        ("Who is Apple's new CFO?", AS_OF),
        ("Why did the Nasdaq fall this week?", AS_OF),
        ("Why did inflation rise in Japan?", AS_OF),
        ("中国通胀为什么回升？", AS_OF),
        ("삼성전자가 닌텐도 인수한다는 게 사실이야?", AS_OF),
        ("贵州茅台在冰岛建厂了吗？", AS_OF),
        ("Why did Tesla's revenue miss in Q2?", "2026-07-16"),
        ("What's the UK inflation rate?", "2026-12-01"),
        ("How were Tesla's Q2 results?", "2026-07-16"),
        ("What is Apple's lawsuit against Brindle about?", "2026-06-02"),
    ],
)
def test_the_nearest_article_is_not_an_answer(press, question, as_of):
    answer = ask(press, question, as_of=as_of)
    assert (answer.status, answer.sources, answer.context) == ("no_data", [], ""), answer.markdown


def test_where_a_stock_was_on_a_day_is_its_close(press):
    assert [each.value for each in ask(press, "where'd Oracle end the day last Friday").results] == [200]


def test_a_month_that_is_not_over_has_no_report(tmp_path):
    news = article("cpi", "2026-07-14", "CPI report", "The CPI report of July 14 shows inflation of 3.1% for June.")
    files = {"news.jsonl": articles(news), "CPIAUCSL.csv": series("CPIAUCSL", {"2025-06-01": 100, "2026-06-01": 103.1})}
    with make_desk(tmp_path, files) as desk:
        answer = ask(desk, "What was the July CPI report?")
        assert (answer.status, answer.context) == ("no_data", ""), answer.markdown
        assert "3.1%" in ask(desk, "What was the June CPI report?").context


def test_a_course_of_events_is_told_in_order(press):
    answer = ask(press, "Walk me through Apple's lawsuit against Brindle")
    assert names(answer.sources) == ["apple-suit", "apple-suit-ends"]


@pytest.mark.parametrize(
    ("turns", "said"),
    [
        (["Who did Nvidia sign a deal with?", "how much is it worth?"], "$740 million"),
        (["삼성전자 특별배당 소식 알려줘", "배당은?"], "1200원"),
        (["삼성전자 특별배당 소식 알려줘", "왜 그렇게 많아진 거야?"], "1200원"),
        (["한빛정밀 계약 소식 알려줘", "기간은 언제까지야?"], "내년 3월"),
    ],
)
def test_a_follow_up_keeps_the_story(press, turns, said):
    assert said in ask(press, *turns).markdown


def test_what_the_articles_leave_out_is_named(press):
    answer = ask(press, "How did Tesla do in Q2? Any buyback?")
    assert answer.status == "partial"
    assert 'say nothing of "buyback"' in answer.markdown


def test_another_companys_figure_is_not_quoted(press):
    markdown = ask(press, "What was Nvidia's revenue in 2026?").markdown
    assert "$81.1 billion" in markdown
    assert "$12.5 billion" not in markdown


def test_a_quoted_figure_is_not_a_result(press):
    answer = ask(press, "What was Tesla's revenue in Q2 2026?")
    assert (answer.status, answer.results) == ("partial", [])
    assert RESULTS in answer.markdown
    assert "quoted from articles, and not computed" in answer.markdown


@pytest.mark.parametrize(
    ("question", "status"),
    [
        ("What did Apple close at yesterday?", "answered"),
        ("Two quick ones: where's Apple trading, and where's Oracle?", "answered"),
        ("which share costs more right now, Apple or Oracle?", "answered"),
        ("What was Tesla's return in Q2?", "no_data"),
        ("What if I had put $1,000 into Nvidia in July?", "no_data"),
        ("한빛정밀 주식 오늘 얼마야?", "unsupported"),
        ("Should I buy Oracle?", "unsupported"),
        ("When was Oracle last below $80?", "unsupported"),
        ("오라클 마지막으로 80달러 아래였던 게 언제야", "unsupported"),
        ("How low could Oracle fall?", "unsupported"),
        ("What is Oracle's debt-to-equity?", "no_data"),
        ("What is Oracle's Sortino ratio?", "unsupported"),
        ("What is Tesla's return on assets?", "no_data"),
        ("엔비디아 RSI 얼마야?", "no_data"),
        ("What does Apple make?", "unsupported"),
        ("What does Nvidia sell?", "unsupported"),
        ("Which stocks does Oracle hold?", "unsupported"),
        ("What does Apple sell for?", "answered"),
        ("got a good recipe for cocoa?", "unsupported"),
    ],
)
def test_articles_do_not_answer_for_a_figure_or_an_opinion(press, question, status):
    answer = ask(press, question)
    assert (answer.status, names(answer.sources)) == (status, []), answer.markdown


@pytest.mark.parametrize(
    "turns",
    [
        ["I bought 10 Oracle shares, what is my gain?"],
        ["How much do I need to put in Nvidia to have $10,000 now?"],
        ["How much have I made on my Oracle shares?"],
        ["I sold my Oracle shares after the downgrade, how much did I lose?"],
        ["I bought Tesla before earnings, what's my profit?"],
        ["We put 5k into Oracle, what's it worth now?"],
        ["Bought 20 Tesla shares, what's the profit?"],
        ["What's my Oracle position worth?"],
        ["Why did Oracle fall this week?", "how much did I lose?"],
        ["엔비디아에 100만원 넣었는데 지금 얼마야?"],
        ["내 테슬라 주식 얼마 벌었어?"],
        ["실적 발표 전에 테슬라 샀는데 얼마나 잃었어?"],
        ["我用1000美元买了特斯拉，现在值多少？"],
        ["买了100股英伟达，现在赚多少？"],
        ["我的甲骨文亏了多少？"],
        ["I'm long 50 Tesla, how badly did the earnings hit me?"],
        ["테슬라 50주 있는데 실적 때문에 얼마나 손해 봤어?"],
        ["手里有100股特斯拉，财报后亏了多少？"],
    ],
)
def test_the_users_own_money_is_told_by_no_article_and_no_guessed_period(press, turns):
    answer = ask(press, *turns)
    assert (answer.status in ("clarify", "unsupported"), answer.sources) == (True, []), answer.markdown


def test_a_holder_may_still_ask_for_the_news(press):
    assert CAUSE in ask(press, "I own Oracle. Why did it fall this week?").markdown
    assert RESULTS in ask(press, "I own Tesla. How much revenue did it make in Q2?").markdown
    assert ask(press, "How much would I pay for one Oracle share?").results


def test_a_simple_question_is_scanned_once(press, monkeypatch):
    from tieout.planner import planner

    scanned, scan = [], planner.scan
    monkeypatch.setattr(planner, "scan", lambda text, *rest: scanned.append(text) or scan(text, *rest))
    assert ask(press, "What was Oracle's close on 22 July 2026?").status == "answered"
    assert len(scanned) == 1


@pytest.mark.parametrize(
    ("earlier", "question"),
    [
        ("What would $500 put into Oracle on 20 July 2026 be worth?", "Who is Nvidia buying wind power from?"),
        ("Why did Oracle fall this week?", "thanks!"),
        ("Why did Oracle fall this week?", "Is Tesla risky?"),
        ("Why did Oracle fall this week?", "한빛정밀이 따낸 계약 규모는?"),
    ],
)
def test_a_change_of_subject_is_answered_as_if_asked_first(press, earlier, question):
    assert ask(press, earlier, question).markdown == ask(press, question).markdown


def test_a_polite_opening_in_chinese_is_not_searched_for(press):
    assert ask(press, "我想知道贵州茅台的最新消息").sources == ask(press, "贵州茅台的最新消息").sources != []


def test_a_word_with_the_stem_of_a_name_is_not_that_name(tmp_path):
    oil = {"title": "Output of 4 million BOE is profitable", "date": "2026-07-20", "url": "https://example.com/oil"}
    planes = {"title": "Boeing's jets are profitable again", "date": "2026-07-01", "url": "https://example.com/jets"}
    with make_desk(tmp_path, {"news.jsonl": articles(oil, planes)}) as desk:
        assert [each.url for each in ask(desk, "What is the news on Boeing being profitable?").sources] == [
            planes["url"]
        ]
