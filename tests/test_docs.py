"""The manual's references are current, its links lead somewhere, and its examples run."""

import doctest
import re
import runpy
import shlex
import shutil
from datetime import date, timedelta
from pathlib import Path

import pytest

import tieout as package
from scripts.write_commands import commands
from tests import desks
from tests.cli.conftest import tieout as tieout
from tieout import Desk

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
COMMANDS = dict(commands())
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
# These serve until they are stopped, or need a live service, a queue, a model's weights or third-party data.
ONLY_PARSED = {"serve", "worker", "enqueue", "mcp", "ingest", "doctor", "train", "eval"}
PRICES = desks.closes(dict.fromkeys(desks.weekdays("2022-12-30", str(date.today() - timedelta(days=2))), 100))
FILES = {
    "AAPL.csv": PRICES,
    "barclays.csv": PRICES,
    "research/NVDA.csv": PRICES,
    "research/news.csv": "title,date,url\nNvidia partners with OpenAI on AI chips,2023-09-01,https://news.example/1\n",
    "in.jsonl": '{"id": "a", "turns": ["Apple\'s price"]}\n',
    "history.csv": "date,action,symbol,quantity,price,account\n2022-12-30,buy,NVDA,10,100,Taxable\n",
    "depot.csv": "Tag,Vorgang,Papier,Anzahl,Preis\n2023-03-03,Kauf,Bayer AG,10,58\n",
}


def blocks(page, *languages):
    found = re.findall(r"(?ms)^```(\w*)\n(.*?)^```", PAGES[page])
    return [text for language, text in found if language in languages]


def pages_with(*languages):
    chosen = [page for page in PAGES if blocks(page, *languages)]
    return pytest.mark.parametrize("page", chosen, ids=lambda page: page.name)


def calls(page):
    """Each `tieout` of the page's shell examples: its arguments, and whether it stands alone, and so can be run."""
    for line in "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines():
        for part in line.split(" && "):
            words = shlex.split(part, comments=True)
            at = max((n for n, word in enumerate(words[:-1]) if re.fullmatch(r"(.*/bin/)?tieout", word)), default=None)
            if at is not None and words[at + 1] != ".":
                yield words[at + 1 :], at == 0 and words[1] not in ONLY_PARSED and "../shared" not in line


def parse(arguments):
    """Raises unless the command takes these arguments. Returns the options that it has."""
    depth = 2 if " ".join(["tieout", *arguments[:2]]) in COMMANDS else 1
    command = COMMANDS[" ".join(["tieout", *arguments[:depth]])]
    command.make_context("tieout", arguments[depth:])
    return {flag for each in command.params for flag in each.opts}


@pytest.mark.parametrize("script", ["write_reference.py", "write_commands.py"])
def test_the_generated_pages_are_current(script):
    written = runpy.run_path(str(ROOT / "scripts" / script))
    assert PAGES[written["PAGE"]] == written["page"](), f"run scripts/{script}"


def test_links_lead_to_files_and_headings():
    def anchors(text):
        return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in re.findall(r"(?m)^#+ (.+)", text)}

    for page, text in PAGES.items():
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            target = (page.parent / file).resolve() if file else page
            assert target.exists() and (not anchor or anchor in anchors(PAGES[target])), (page.name, file, anchor)


def test_every_setting_is_in_the_manual():
    def settings(texts):
        return set(re.findall(r"\bTIEOUT_[A-Z_]*[A-Z]\b", " ".join(texts)))

    read = settings(path.read_text(encoding="utf-8") for path in ROOT.glob("src/tieout/**/*.py"))
    assert len(read) > 20 and read - settings(PAGES.values()) == set()


def test_the_example_questions_are_understood():
    table = PAGES[ROOT / "docs" / "asking.md"].partition("## What you can ask")[2].partition("\n## ")[0]
    questions = re.findall(r'"([^"]+)"', table)
    assert len(questions) > 20
    with Desk(offline=True) as desk:
        for question in questions:
            assert desk.plan(question, as_of="2026-06-30").calls, question


def test_the_shell_examples_are_understood():
    found = [arguments for page in PAGES for arguments, _ in calls(page)]
    assert len(found) > 40
    for arguments in found:
        parse(arguments[: arguments.index(">") if ">" in arguments else None])
    with pytest.raises(Exception, match="--asof"):
        parse(["ask", "--asof", "2024-01-01"])


@pytest.fixture(scope="module")
def sampled(tmp_path_factory):
    """A data folder whose sample desk has been imported, which takes a while."""
    folder = tmp_path_factory.mktemp("sampled")
    with Desk(folder, sample=True) as desk:
        desk.plan("Apple's price")
    return folder


@pytest.fixture
def shell(tieout, home, sampled, tmp_path, monkeypatch):
    """Runs a command offline, among the files that the examples name. RUN_ID is the last one that was printed."""
    shutil.copytree(sampled, home)
    (tmp_path / "work" / "research").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("TIEOUT_SEARCH_EMBEDDER", "none")
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8")
    run_ids = []

    def run(arguments):
        *_, file = arguments if ">" in arguments else [None]
        arguments = [run_ids[-1] if word == "RUN_ID" else word for word in arguments[: -2 if file else None]]
        done = tieout(*arguments, *{"--offline"} & parse(arguments))
        assert done.code == 0, (arguments, done.out, done.err)
        run_ids.extend(re.findall(r"tieout explain (?:--sample )?(\w+)", done.out + done.err))
        if file:
            Path(file).write_text(done.out, encoding="utf-8")
        return "" if file else done.out

    return run


@pages_with("console")
def test_the_console_examples_print_what_is_shown(page, shell):
    for line, shown in re.findall(r"(?m)^\$ (.+)\n((?:(?!\$ ).*\n)*)", "".join(blocks(page, "console"))):
        program, *arguments = shlex.split(line)
        printed = Path(*arguments).read_text(encoding="utf-8") if program == "cat" else shell(arguments)
        # What follows an answer is its ids, which differ each time.
        assert doctest.OutputChecker().check_output(shown, printed.partition("\nAs of 2023")[0], LOOSELY), printed


@pytest.mark.practice
@pytest.mark.parametrize("page", [page for page in PAGES if any(runs for _, runs in calls(page))], ids=lambda p: p.name)
def test_the_shell_examples_run(page, shell):
    shell(["import", "AAPL.csv", "research"])
    for arguments, runs in calls(page):
        if runs:
            shell(arguments)


@pages_with("python", "pycon")
def test_the_python_examples_run(page, shell):
    # test_extending.py adds these files to the package, and uses them.
    extensions = {
        path.read_text("utf-8").strip() for path in ROOT.glob("tests/extensions/**/*.py*") if path.suffix != ".pyc"
    }
    for text in blocks(page, "python"):
        if text.strip() not in extensions:
            exec(text, {})
    if sessions := blocks(page, "pycon"):
        text = "\n".join([package.__doc__, *sessions])
        test = doctest.DocTestParser().get_doctest(text, {}, page.name, None, None)
        assert tuple(doctest.DocTestRunner(optionflags=LOOSELY).run(test)) == (0, text.count(">>> "))
