"""The real clients of Tavily, feeds, Google News, SearXNG and Yahoo's news, over loopback."""

import json
from dataclasses import replace
from datetime import UTC, date, datetime
from functools import partial

import pytest

from tests.wire_server import BROKEN, LIMITED, MALFORMED, SILENT, TRICKLE, Answer, Clock, WireServer
from tieout.sources.news import feeds
from tieout.sources.news.feeds import Feeds
from tieout.sources.news.items import MOST_TEXT, article
from tieout.sources.searches import google_news, searxng, tavily
from tieout.sources.searches.google_news import GoogleNews
from tieout.sources.searches.searxng import Searxng
from tieout.sources.searches.tavily import Tavily
from tieout.sources.yahoo import YAHOO, YahooSource
from tieout.values.errors import SourceError
from tieout.values.news import WebQuery

ANY = WebQuery("chips")
SETTINGS = ("TIEOUT_TAVILY_URL", "TIEOUT_GOOGLE_NEWS_URL", "TIEOUT_SEARXNG_URL")
ENGINES = [(Tavily, tavily, "TAVILY"), (GoogleNews, google_news, "GOOGLE_NEWS"), (Searxng, searxng, "SEARXNG")]


@pytest.fixture
def server():
    with WireServer() as server:
        server.clock = Clock("2026-10-26T12:00:00+00:00")
        yield server


@pytest.fixture
def web(server, tmp_path):
    return server.web(tmp_path, *SETTINGS)


@pytest.fixture
def wire(shared):
    return shared / "data" / "wire"


def rss(*items, encoding="UTF-8"):
    inside = "".join(f"<item>{item}</item>" for item in items)
    text = f'<?xml version="1.0" encoding="{encoding}"?><rss version="2.0"><channel>{inside}</channel></rss>'
    return text.encode(encoding)


@pytest.mark.parametrize(
    "name", ["basic_search", "news_topic_trimmed", "search_with_include_domains", "zh_answer_raw_content", "zh_search"]
)
def test_tavilys_recorded_replies(server, web, wire, name):
    server.routes["/search"] = path = wire / "tavily" / f"{name}.json"
    rows = json.loads(path.read_bytes())["results"]
    found = Tavily(web).search(replace(ANY, limit=20))
    assert [each.url for each in found] == [row["url"] for row in rows] != []
    assert [each.day is not None for each in found] == [bool(row.get("published_date")) for row in rows]
    assert all(0 < len(each.text) <= MOST_TEXT for each in found)


def test_tavily_is_asked_with_the_key_or_keyless(server, web, tmp_path):
    server.routes["/search"] = {"results": []}
    assert Tavily(web).search(WebQuery("word " * 200, first=date(2026, 6, 1), last=date(2026, 6, 30), limit=50)) == []
    Tavily(server.web(tmp_path, *SETTINGS, TAVILY_API_KEY="tvly-dummy")).search(replace(ANY, topic="general"))
    keyless, keyed = server.requests
    assert (keyless.headers["X-Tavily-Access-Mode"], keyless.headers["Authorization"]) == ("keyless", None)
    assert (keyed.headers["X-Tavily-Access-Mode"], keyed.headers["Authorization"]) == (None, "Bearer tvly-dummy")
    body = keyless.json()
    assert (len(body["query"]), body["max_results"], body["topic"], keyed.json()["topic"]) == (
        399,
        20,
        "news",
        "general",
    )
    assert (body["start_date"], body["end_date"]) == ("2026-05-31", "2026-07-01")


def test_a_search_of_the_past_drops_later_and_undated_pages(server, web):
    stamps = {"before": "Tue, 30 Jun 2026 17:00:00 GMT", "after": "Wed, 01 Jul 2026 00:10:00 GMT", "never": None}
    rows = [{"title": name, "url": f"https://a.example/{name}", "published_date": at} for name, at in stamps.items()]
    server.routes["/search"] = {"results": rows}
    assert [each.title for each in Tavily(web).search(replace(ANY, last=date(2026, 6, 30)))] == ["before"]
    assert len(Tavily(web).search(ANY)) == 3


@pytest.mark.parametrize(
    ("key", "answer", "said"),
    [
        ("tvly-dummy", Answer({"detail": {"error": "Unauthorized: tvly-dummy"}}, 401), "check TAVILY_API_KEY"),
        ("tvly-dummy", Answer({"detail": {"error": "limit"}}, 432), "credits are used up"),
        ("tvly-dummy", Answer({"detail": {"error": "limit"}}, 433), "pay-as-you-go"),
        ("", Answer({"error": {"code": "daily_cap_reached", "retry_after_seconds": 900}}, 402), "set TAVILY_API_KEY"),
    ],
)
def test_tavily_is_not_asked_again_after_a_lasting_refusal(server, tmp_path, key, answer, said):
    server.outage = answer
    client = Tavily(server.web(tmp_path, *SETTINGS, TAVILY_API_KEY=key))
    for text in ("one", "two"):
        with pytest.raises(SourceError, match=said) as raised:
            client.search(WebQuery(text))
    assert len(server.requests) == 1
    assert "tvly-dummy" not in str(raised.value)


@pytest.mark.parametrize(("engine", "module", "service"), ENGINES)
@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (MALFORMED, "could not be read"),
        (Answer({"results": [None]}), "could not be read"),
        (LIMITED, "limiting"),
        (BROKEN, "502"),
        (SILENT, "too long"),
        (TRICKLE, "too long"),
    ],
)
def test_a_failing_search_names_its_service(server, web, monkeypatch, engine, module, service, answer, said):
    if answer in (SILENT, TRICKLE):
        monkeypatch.setattr(module, service, replace(getattr(module, service), deadline=0.05))
    server.outage = answer
    with pytest.raises(SourceError, match=f"{engine.name}.*{said}"):
        engine(web).search(ANY)


@pytest.mark.parametrize(("answer", "said"), [(LIMITED, "is limiting"), (TRICKLE, "took too long")])
def test_a_failing_feed_names_its_host_and_not_its_password(server, web, monkeypatch, answer, said):
    if answer is TRICKLE:
        monkeypatch.setattr(feeds, "Service", partial(feeds.Service, deadline=0.05))
    server.outage, host = answer, server.url.removeprefix("http://")
    with pytest.raises(SourceError, match=f"^{host} {said}"):
        Feeds(web).read(f"http://me:password@{host}/feed")


def test_a_rate_limit_is_waited_out(server, web):
    server.routes["/search"] = [Answer(status=429, headers={"Retry-After": "3"}), {"results": []}]
    assert (Tavily(web).search(ANY), server.clock.slept) == ([], [3])


@pytest.mark.parametrize(
    ("name", "count", "day"),
    [
        ("investing_news_25", 3, date(2026, 10, 25)),
        ("aggregated_korean_stock", None, date(2026, 2, 28)),
        ("bls_cpi", 3, date(2026, 10, 14)),
        ("fed_press_monetary", 3, None),
    ],
)
def test_recorded_feeds(server, web, wire, name, count, day):
    server.routes["/feed"] = path = wire / "rss" / f"{name}.xml"
    found = Feeds(web).read(f"{server.url}/feed")
    assert len(found) == (count or path.read_text("utf-8").count("<item>"))
    assert all(each.day and each.url.startswith("http") and "</" not in each.text for each in found)
    assert day in (None, found[0].day)


@pytest.mark.parametrize(
    ("stamp", "day", "published"),
    [
        ("2026-10-16 21:15:59", "2026-10-16", None),
        ("Aug 08, 2025 14:08 GMT", "2025-08-08", "2025-08-08T14:08"),
        ("Sat, 17 Oct 2026 07:30:00 +0900", "2026-10-17", "2026-10-16T22:30"),
        ("Tue, 27 Oct 2026 02:00:00 GMT", "2026-10-26", "2026-10-26T12:00"),
        ("2026.10.16 21:15", "2026-10-16", None),
        ("2026年3月6日 09:00", "2026-03-06", None),
        ("20261016211559", "2026-10-16", None),
        ("03/06/2026", None, None),
        ("Thu, 01 Jan 1970 00:00:00 GMT", None, None),
        ("yesterday", None, None),
    ],
)
def test_an_item_is_dated_by_its_publishers_day_and_never_later_than_now(server, web, stamp, day, published):
    server.routes["/feed"] = rss(f"<title>T</title><link>https://a.example/1</link><pubDate>{stamp}</pubDate>")
    (found,) = Feeds(web).read(f"{server.url}/feed")
    assert found.day == (day and date.fromisoformat(day))
    assert found.published == (published and datetime.fromisoformat(published).replace(tzinfo=UTC))


@pytest.mark.parametrize(
    ("title", "encoding"), [("央行降准", "GB2312"), ("코스피 급등", "EUC-KR"), ("AT&amp;T", "UTF-8")]
)
def test_a_feeds_encoding_markup_and_bad_items(server, web, title, encoding):
    text = "&lt;p&gt;Up &lt;b&gt;5%&lt;/b&gt;.&lt;/p&gt;&lt;script&gt;x()&lt;/script&gt;&lt;p&gt;Next.&lt;/p&gt;"
    good = f"<title>{title}</title><link>https://a.example/1</link><description>{text}</description>"
    bad = [
        "<title>No link</title>",
        "<title>Script</title><link>javascript:x()</link>",
        "<link>https://a.example</link>",
    ]
    server.routes["/feed"] = rss(good, *bad, encoding=encoding)
    assert [(each.title, each.text) for each in Feeds(web).read(f"{server.url}/feed")] == [
        (title.replace("&amp;", "&"), "Up 5%.\nNext.")
    ]


def test_an_empty_feed_is_no_failure_but_a_page_or_a_path_is(server, web, tmp_path):
    (local := tmp_path / "local.xml").write_bytes(rss("<title>Private</title><link>https://a.example/1</link>"))
    server.routes |= {"/empty": rss(), "/page": "<html><body>Moved</body></html>", "/path": str(local)}
    assert Feeds(web).read(f"{server.url}/empty") == []
    for path in ("page", "path"):
        with pytest.raises(SourceError, match="could not be read"):
            Feeds(web).read(f"{server.url}/{path}")


def test_a_long_text_is_cut_after_a_sentence():
    found = article("T", "Sales were $1.25 billion. " * 1000, "https://a.example/1", None, datetime.now(UTC))
    assert len(found.text) <= MOST_TEXT
    assert found.text.endswith("$1.25 billion.")


def test_google_news_is_asked_in_the_questions_language_and_its_words_stay_words(server, web):
    item = "<title>삼성전자 급등 - 한빛일보</title><link>https://news.google.com/rss/articles/X</link>"
    item += "<pubDate>Mon, 01 Jun 2026 03:00:00 GMT</pubDate><description>삼성전자 급등</description>"
    server.routes["/rss/search"] = rss(item + '<source url="https://hanbit.example">한빛일보</source>')
    (found,) = GoogleNews(web).search(WebQuery('삼성전자 site:x.com -주가 "S&P"', "ko", last=date(2026, 6, 2)))
    assert (found.title, found.publisher, found.text) == ("삼성전자 급등", "한빛일보", "")
    wanted = {"q": "삼성전자 site x.com 주가 S&P before:2026-06-03", "hl": "ko", "gl": "KR", "ceid": "KR:ko"}
    assert server.requests[0].params == wanted


def test_searxng_is_paged_until_enough_results_are_within_the_days(server, web):
    def page(request):
        number = request.params["pageno"]
        days = {"a": "2026-10-20T08:00:00", "b": "2025-01-01T08:00:00"}
        rows = [{"title": n, "url": f"https://a.example/{number}{n}", "publishedDate": at} for n, at in days.items()]
        return {"results": rows}

    server.routes["/search"] = page
    found = Searxng(web).search(WebQuery("!! chips", first=date(2026, 10, 15), limit=2))
    assert [each.url for each in found] == ["https://a.example/1a", "https://a.example/2a"]
    assert [(each.params["q"], each.params["time_range"]) for each in server.requests] == [("chips", "month")] * 2


def test_searxng_without_json_says_how_to_turn_it_on(server, web):
    server.outage = Answer(status=403)
    with pytest.raises(SourceError, match=r"search\.formats"):
        Searxng(web).search(ANY)


def ticker_page(stories, after=None):
    """The recorded replies are of Yahoo's retired route, so their stories are put in the shape of its new one."""
    edges = []
    for story in stories:
        own = {"summary": story["summary"], "publishTime": story["pubDate"], "provider": story["provider"]}
        own["canonicalUrl"] = story["canonicalUrl"]["url"]
        edges.append({"node": {"asset": {"__typename": "Story", "title": story["title"], "contentAttributes": own}}})
    main = {"edges": edges, "pageInfo": {"hasNextPage": bool(after), "endCursor": after}}
    return {"data": {"lightyearList": {"main": main}}}


@pytest.fixture
def yahoo(server, tmp_path):
    server.routes["/v1/test/getcrumb"] = "crumb"
    return YahooSource(tmp_path, url=server.url, now=server.clock.now, sleep=server.clock.sleep)


def test_a_tickers_news_is_read_from_all_its_pages(server, yahoo, wire):
    stream = json.loads((wire / "yahoo" / "news_latestNews_AAPL.json").read_bytes())["data"]["tickerStream"]["stream"]
    stories = [each["content"] for each in stream]
    pages = {None: ticker_page(stories[:4], "more"), "more": ticker_page(stories[4:])}
    server.routes["/"] = lambda request: pages[request.json()["variables"]["after"]] if request.body else ""
    found = yahoo.news("AAPL")
    assert [(each.url, str(each.day)) for each in found] == [
        (each["canonicalUrl"]["url"], each["pubDate"][:10]) for each in stories
    ]


def test_a_tickers_news_that_never_ends_is_given_up(server, tmp_path, monkeypatch):
    monkeypatch.setattr("tieout.sources.yahoo.YAHOO", replace(YAHOO, deadline=0.05))
    server.outage = TRICKLE
    with pytest.raises(SourceError, match="Yahoo Finance took too long"):
        YahooSource(tmp_path, url=server.url).news("AAPL")


@pytest.mark.parametrize("answer", [ticker_page([]), MALFORMED, LIMITED, BROKEN])
def test_a_tickers_news_that_is_empty_or_fails(server, yahoo, answer):
    server.routes["/"] = lambda request: answer if request.body else ""
    if isinstance(answer, Answer):
        with pytest.raises(SourceError, match="Yahoo Finance"):
            yahoo.news("AAPL")
    else:
        assert yahoo.news("AAPL") == []
