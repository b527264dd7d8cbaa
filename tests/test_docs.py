import re
import runpy
from pathlib import Path

import pytest

from tieout import Desk

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_reference_page_is_current():
    script = runpy.run_path(str(ROOT / "scripts" / "write_reference.py"))
    assert script["PAGE"].read_text(encoding="utf-8") == script["page"](), "run scripts/write_reference.py"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_example_questions_are_understood():
    text = (ROOT / "docs" / "questions.md").read_text(encoding="utf-8")
    table = text.partition("## What you can ask")[2].partition("\n## ")[0]
    questions = re.findall(r'"([^"]+)"', table)
    assert len(questions) > 20
    with Desk(offline=True) as desk:
        for question in questions:
            assert desk.plan(question, as_of="2026-06-30").calls, question


def test_the_readme_shows_what_is_printed():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    question, printed = re.search(r"\$ tieout ask --sample '(.+)'\n(.+)\n", readme).groups()
    with Desk(sample=True) as desk:
        assert desk.ask(question).markdown.replace("*", "").startswith(printed)
