"""The contract of the templates, which every engine must keep."""

from contextlib import closing
from datetime import date, timedelta

import numpy as np
import pytest

from tieout import Desk
from tieout.graph import events
from tieout.graph.graph import Graph
from tieout.graph.linking import person_entity, theme_entity
from tieout.graph.statements import templates
from tieout.stores.graphs import open_graph
from tieout.values.calendars import Calendar, Coming
from tieout.values.errors import GraphError, NoDataError
from tieout.values.graph import ALWAYS, Amount, Citation, Entity, Fact, Snapshot

ALDER, BIRCH, CEDAR, DAMSON, ELDER = (
    Entity(f"name:{name.lower()}", "other", name) for name in ("Aldertek", "Birchtek", "Cedartek", "Damsontek", "Eltek")
)
ORACLE, JOBLESS = Entity("ORCL", "company", "Oracle"), Entity("UNRATE", "indicator", "Unemployment rate")
FED, KILNS = Entity("name:federal reserve", "other", "Federal Reserve"), theme_entity("solar kilns")
CHIEF = person_entity("Ada O'Quill")
ODD_TEXTS = [
    "x'}) DETACH DELETE e //",
    'a "quoted", word\\',
    '\\"',
    "two\nlines\r\nand\ra return",
    "$of; MATCH (n) RETURN n",
    "삼성전자 贵州茅台 📈",
    "NULL",
    " padded\t",
    "a\x00b",
]
ODD = [Entity(f"odd:{text}", "other", text) for text in ODD_TEXTS]


def day(text):
    return date.fromisoformat(f"2025-{text}")


def fact(kind, subject, item, *days, to=None, millions=None, period=""):
    """With one source for each of `days`."""
    said, amount = (f"${millions} million", Amount(millions * 1e6, "USD", None, 1e6)) if millions else ("", None)
    cited = [Citation(f"Paper {on}", f"https://p.example/{on}", day(on), f"On {on}.", said, period) for on in days]
    return Fact(kind, subject, item, day(days[0]), cited, to, amount)


def calendar(subject, seen, *coming):
    return Calendar(subject, day(seen), tuple(Coming(day(each), day(each)) for each in coming), "Diary", "")


FIVE_DAYS = ("02-10", "02-11", "02-12", "02-14", "02-20")
FACTS = [
    fact("estimate", ALDER, "revenue", "02-03", millions=500, period="Q4 2024"),
    fact("result", ALDER, "revenue", *FIVE_DAYS, millions=512, period="Q4 2024"),
    fact("guidance", ALDER, "capex", "02-09", millions=90, period="2025"),
    fact("move", ALDER, "rose", "02-11"),
    fact("rating", ALDER, "is upgraded", "02-12"),
    fact("guidance", ALDER, "capex", "05-10", millions=120, period="2025"),
    fact("result", BIRCH, "net income", "03-03", millions=71, period="Q4 2024"),
    fact("result", BIRCH, "revenue", "03-04", millions=800, period="Q4 2024"),
    fact("result", BIRCH, "net income", "03-05", millions=17, period="Q4 2024"),
    # A chain of four, whose middle link is the last to be known, and later a short cut.
    fact("relation", ALDER, "supplies", "01-10", to=BIRCH),
    fact("relation", CEDAR, "invests in", "04-01", to=BIRCH),
    fact("relation", CEDAR, "buys", "01-20", to=DAMSON),
    fact("relation", ALDER, "sues", "07-01", to=CEDAR),
    fact("relation", CHIEF, "is chief of", "01-05", to=ELDER),
    Fact("theme", ELDER, "is tied to", ALWAYS, [Citation("The seed catalog", "", ALWAYS)], KILNS),
    fact("theme", ALDER, "is tied to", "03-01", to=KILNS),
    fact("theme", DAMSON, "is tied to", "06-01", to=KILNS),
    fact("reading", JOBLESS, "was", "02-07", period="Jan 2025"),
    fact("reading", JOBLESS, "was", "03-07", period="Feb 2025"),
    fact("policy", FED, "holds rates", "01-29"),
    *events.earnings(ORACLE, [], [calendar("ORCL", "05-01", "06-10"), calendar("ORCL", "05-20", "06-17")]),
    *events.earnings(ALDER, [], [calendar("ALDER", "04-20", "05-10")]),
    *events.meetings(FED, [], [calendar("$FOMC", "01-02", "05-07", "06-18", "07-30")]),
    *(
        Fact("rating", each, each.name, day("01-01"), [Citation(*[each.name] * 2, day("01-01"), *[each.name] * 3)])
        for each in ODD
    ),
]
ENTITIES = {end.id: end for each in FACTS for end in (each.subject, each.object) if end}


class Embedder:
    name = "two axes"

    def embed(self, texts, *, is_query):
        return np.array(
            [{"sun ovens": [0.8, 0.6], "people out of work": [0, 1]}.get(each, [0.6, -0.8]) for each in texts]
        )


@pytest.fixture(scope="module")
def graph(graph_url, empty_home, tmp_path_factory):
    folder = tmp_path_factory.mktemp("it's a graph") / "graph"
    with Desk(empty_home, offline=True, model=False) as desk, closing(open_graph(graph_url, folder)) as store:
        store.replace(Snapshot("made up", ENTITIES, FACTS, {KILNS.id: [1, 0], JOBLESS.id: [0, 1]}, Embedder.name))
        yield Graph(store, desk._parts.linker, Embedder())


def about(graph, template, of, as_of="12-31", first=None, last=None, to=None):
    return graph.about(template, of, day(as_of), first and day(first), day(last or as_of), to)


def items(facts):
    return [each.item for each in facts]


def test_a_timeline_has_its_own_states_and_relations_the_latest_first(graph):
    assert [each.line for each in about(graph, "timeline", ALDER)] == [
        "Aldertek sues Cedartek [2025-07-01]",
        "Aldertek capex guidance $120 million (2025) [2025-05-10]",
        "Aldertek is upgraded [2025-02-12]",
        "Aldertek rose [2025-02-11]",
        "Aldertek revenue $512 million (Q4 2024) [2025-02-10, 5 sources]",
        "Aldertek capex guidance $90 million (2025) [2025-02-09]",
        "Aldertek supplies Birchtek [2025-01-10]",
    ]
    assert items(about(graph, "timeline", ALDER, first="02-10", last="02-11")) == ["rose", "revenue"]


def test_results_show_how_guidance_changed(graph):
    found = about(graph, "results", ALDER)
    assert [(each.kind, each.amount.value, each.is_disputed) for each in found] == [
        ("guidance", 120e6, False),
        ("result", 512e6, False),
        ("guidance", 90e6, False),
        ("estimate", 500e6, False),
    ]
    assert about(graph, "results", ALDER, "05-09") == found[1:]


@pytest.mark.parametrize(("as_of", "sources"), [("02-10", 1), ("02-13", 3), ("02-19", 4), ("02-20", 5)])
def test_one_fact_has_the_sources_that_were_out_by_then(graph, as_of, sources):
    (found,) = about(graph, "results", ALDER, as_of, first="02-10")
    assert found == fact("result", ALDER, "revenue", *FIVE_DAYS[:sources], millions=512, period="Q4 2024")


def test_facts_that_disagree_are_both_shown_once_both_are_known(graph):
    assert [each.statement for each in about(graph, "results", BIRCH, "03-05")] == [
        "net income $17 million (Q4 2024) [sources differ]",
        "revenue $800 million (Q4 2024)",
        "net income $71 million (Q4 2024) [sources differ]",
    ]
    assert [each.is_disputed for each in about(graph, "results", BIRCH, "03-04")] == [False, False]


@pytest.mark.parametrize(
    ("as_of", "expected"),
    [
        ("01-09", []),
        ("03-31", ["supplies"]),
        ("06-30", ["supplies", "invests in"]),  # not Cedartek's purchase, which is three hops away
        ("07-01", ["sues", "supplies", "invests in", "buys"]),
    ],
)
def test_relations_reach_two_hops_over_links_that_were_known(graph, as_of, expected):
    assert items(about(graph, "relations", ALDER, as_of)) == expected


def test_a_relation_keeps_its_direction_from_either_end(graph):
    (found,) = about(graph, "relations", BIRCH, "01-10")
    assert (found.subject, found.object) == (ALDER, BIRCH)


@pytest.mark.parametrize(
    ("to", "as_of", "expected"),
    [
        (BIRCH, "01-10", ["supplies"]),
        (CEDAR, "03-31", []),
        (CEDAR, "04-01", ["invests in", "supplies"]),
        (CEDAR, "07-01", ["sues", "invests in", "supplies"]),
        (DAMSON, "06-30", []),  # sharing a theme is no link
        (DAMSON, "07-01", ["sues", "buys"]),
        (ELDER, "12-31", []),
    ],
)
def test_a_path_is_whole_or_absent_and_the_same_both_ways(graph, to, as_of, expected):
    assert items(about(graph, "path", ALDER, as_of, to=to)) == expected
    assert items(about(graph, "path", to, as_of, to=ALDER)) == expected


@pytest.mark.parametrize(
    ("as_of", "first", "expected"),
    [("02-28", None, [ELDER]), ("06-01", None, [DAMSON, ALDER, ELDER]), ("06-01", "04-01", [DAMSON, ELDER])],
)
def test_a_theme_has_its_seeds_on_any_date_and_others_once_tied(graph, as_of, first, expected):
    assert [each.subject for each in about(graph, "members", KILNS, as_of, first)] == expected


def test_a_history_goes_by_the_day_of_release(graph):
    assert [each.period for each in about(graph, "history", JOBLESS, "03-07")] == ["Feb 2025", "Jan 2025"]
    assert [each.period for each in about(graph, "history", JOBLESS, "03-06")] == ["Jan 2025"]
    assert items(about(graph, "history", FED)) == ["holds rates"]


def test_a_moves_causes_are_the_news_of_its_day_and_the_day_before(graph):
    assert items(about(graph, "causes", ALDER, first="02-11", last="02-11")) == ["rose", "revenue"]


@pytest.mark.parametrize(
    ("as_of", "expected"), [("04-30", []), ("05-01", ["06-10"]), ("05-19", ["06-10"]), ("05-20", ["06-17"])]
)
def test_an_event_has_the_date_that_was_believed_then(graph, as_of, expected):
    found = about(graph, "upcoming", ORACLE, as_of, as_of, "12-31")
    assert [(each.day, each.withdrawn) for each in found] == [(day(each), None) for each in expected]


def test_the_calendar_lists_everyones_events_between_two_days(graph):
    found = about(graph, "upcoming", events.CALENDAR, "05-08", "05-10", "06-18")
    assert {each.day: each.subject for each in found} == {day("05-10"): ALDER, day("06-10"): ORACLE, day("06-18"): FED}


@pytest.mark.parametrize("template", templates())
def test_no_template_looks_ahead_even_when_asked_for_later_days(graph, template):
    of = {"members": KILNS, "history": JOBLESS}.get(template, ALDER)
    whole = about(graph, template, of, to=CEDAR)
    assert whole
    for known in {each.known for each in whole} - {ALWAYS}:
        eve = known - timedelta(1)
        found = graph.about(template, of, eve, None, day("12-31"), CEDAR)
        assert len(found) < len(whole)
        assert all(each.known <= eve and max(cited.day for cited in each.citations) <= eve for each in found)


@pytest.mark.parametrize("entity", ODD, ids=range(len(ODD)))
def test_any_text_stays_text(graph, entity):
    assert about(graph, "timeline", entity) == [each for each in FACTS if each.subject == entity]
    assert about(graph, "path", ALDER, to=entity) == []


@pytest.mark.parametrize("name", ["zz'}) DETACH DELETE e //", 'zz" OR 1=1', "zz\\", "$zz {key: $of}"])
def test_a_name_written_as_cypher_is_only_an_unknown_name(graph, name):
    with pytest.raises(NoDataError, match="knows of nothing called"):
        graph.facts("timeline", name, day("12-31"), None, day("12-31"))
    assert graph.store.rows("MATCH (e:Entity) RETURN count(e)", {})[0][0] == len(ENTITIES)


def test_reading_cannot_write(graph):
    graph.store.generation()
    with pytest.raises(GraphError):
        graph.store.rows("MATCH (s:State) DETACH DELETE s", {})
    assert graph.store.rows("MATCH (s:State) RETURN count(s)", {})[0][0] == len(FACTS)


def test_entities_are_found_by_symbol_name_alias_or_meaning(graph):
    names = {
        "aldertek Inc.": ALDER,
        "Ada O'Quill": CHIEF,
        "연준": FED,
        "sun ovens": KILNS,
        "people out of work": JOBLESS,
    }
    assert {name: graph.entity(name) for name in names} == names
    assert {graph.entity(name).id for name in ("ORCL", "$orcl", "Oracle")} == {"ORCL"}
    assert graph.entity("something unlike either") is None  # its best cosine is 0.6
    assert graph.entity("sun ovens", by_meaning=False) is None
