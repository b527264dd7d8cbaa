"""Every release's data folder opens, somewhere else than it was written. scripts/write_release.py has its data."""

import lzma
import re
import tarfile
from datetime import date
from pathlib import Path

import pytest
from pytest import approx

from scripts.write_release import write
from tests.backups.desks import restored
from tests.desks import add, table, value
from tieout import Desk, InputError
from tieout.desk import parts_of

RELEASES = sorted(Path(__file__).parent.glob("*.tar.xz"))
AS_OF = "2024-12-31"
STORED = {
    "returns": [125 / 100 - 1, 40 / 50 - 1],
    "chart": [2000 * 125 / 90],
    "filings": [400 / 320 - 1],
    "series": [0.063],
    "fund": [1.071],
    "portfolio": [4 * (120 - 100)],
}


@pytest.fixture(scope="module", params=RELEASES, ids=lambda path: path.name)
def folder(request, tmp_path_factory):
    with tarfile.open(request.param) as packed:
        packed.extractall(folder := tmp_path_factory.mktemp("release"), filter="data")
    return folder


@pytest.fixture(scope="module")
def desk(folder):
    with Desk(folder / "home", offline=True, model=False) as desk:
        yield desk


def check_what_was_stored(desk, folder):
    assert {each.id for each in desk.sessions()} >= {*STORED, "news"}
    for session, figures in STORED.items():
        answers = [turn.answer for turn in desk.session(session)][: len(figures)]
        assert [each.results[0].value for each in answers] == approx(figures), session
        assert all(desk.replay(each.run_id).agrees for each in answers), session
    rows = desk.explain(desk.session("returns")[0].answer.run_id).read[0].rows
    assert (rows[0], rows[-1]) == (["2023-12-29", 100], [AS_OF, 125])
    assert b"data:image/png;base64,iVBOR" in desk.export_answer(desk.session("chart")[0].answer.run_id, "html")
    assert "https://news.example/deal" in [each.url for each in desk.session("news")[0].answer.sources]
    assert parts_of(desk).shared.tokens.user_of((folder / "token.txt").read_text()) == "ann"
    with desk.for_user("ann") as ann:
        (turn,) = ann.session("hers")
        assert value(turn.answer) == approx(15 / 10 - 1) and ann.replay(turn.answer.run_id).agrees
    with pytest.raises(InputError, match="Nothing is held for ANNX"):
        desk.held(["ANNX"])


def test_its_answers_open_and_replay(desk, folder):
    check_what_was_stored(desk, folder)


def test_its_backup_restores(folder, home):
    with Desk(offline=True, model=False) as empty:
        restored(empty, folder / "backup.tieout")
        check_what_was_stored(empty, folder)


@pytest.mark.parametrize(
    ("session", "question", "figure"),
    [
        ("returns", "what about Q2 2024?", 60 / 55 - 1),
        ("chart", "make it $900", 900 * 125 / 90),
        (None, "Zorbex's revenue in fiscal 2023", 320e6),
        (None, "What was the unemployment rate in October 2024?", 0.062),
        (None, "What is my portfolio worth?", 6 * 125 + 4 * 120 + 5 * 40),
        (None, "How rough was Quilta's 2024?", 1 - 40 / 60),  # the lesson
    ],
)
def test_it_answers_new_questions(desk, session, question, figure):
    assert value(desk.ask(question, session=session, as_of=AS_OF)) == approx(figure)


def test_its_search_and_its_graph_need_no_build(desk):
    assert desk.search("kettle recall", as_of=AS_OF).hits[0].passage.title == "Quilta recalls its kettles"
    assert "reach 48%" in desk.ask("What does the Bernwell memo say about margins?", as_of=AS_OF).markdown
    (deal,) = (each for each in desk.facts("Zorbex", to="Quilta", as_of=AS_OF) if each.amount)
    assert deal.amount.value == 2e9
    assert (deal.known, deal.citations[0].url) == (date(2024, 12, 20), "https://news.example/deal")


def test_its_settings_and_watches_stand(desk):
    own = desk.portfolio
    assert (own.currency(), own.models_allowed(), float(own.targets()["ZRBX"])) == ("USD", True, 0.6)
    assert [each.symbol for each in desk.follow()] == ["ZRBX"]
    later = table("Tag,Vorgang,Papier,Anzahl,Preis", [("2024-09-30", "Kauf", "QLTA", 1, 45)])
    assert add(desk, {"later.csv": later}, account="Depot", preview=True).kind == "transactions"
    assert [each.when for each in desk.watches.all()] == ["when Zorbex is above $120"]
    desk.watches.brief(as_of=AS_OF)  # It has been reported, and so is not again.
    (briefing,) = desk.watches.briefings()
    assert "$125.00" in str(briefing)


def test_it_names_only_the_folder_where_it_was_written_which_is_gone():
    for release in RELEASES:
        (written,) = set(re.findall(rb"file://(/[\w/-]+)/", lzma.decompress(release.read_bytes())))
        assert written.startswith(b"/tmp/tieout-release-") and not Path(written.decode()).exists()


def test_a_releases_folder_is_never_written_again():
    with pytest.raises(SystemExit, match="never written again"):
        write(RELEASES[0])
