import base64
import hashlib
import io
import os
import re
import subprocess
import sys
import zipfile
from html.parser import HTMLParser
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from tests.cli.conftest import tieout  # noqa: F401
from tests.desks import make_desk
from tests.exports.market import AS_OF, column
from tieout import InputError
from tieout.exports.contents import Contents
from tieout.exports.markdown import as_markdown
from tieout.exports.page import as_page
from tieout.values.answers import ModelCall, Usage

CLOSES = column(1, "AAPL", "Adj Close")
GAIN = f"{CLOSES[AS_OF] / CLOSES['2023-12-29'] - 1:.2%}"
HOSTILE = (
    '<script>alert(1)</script> <img src=x onerror="alert(1)"> ![x](https://example.com/x.png) '
    "[a](javascript:alert(1)) [b](file:///etc/passwd) [c](#figure-none) </title></style><b>"
)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text, self.html = [], "", html
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def all(self, attribute):
        return [own[attribute] for _, own in self.tags if attribute in own]

    @property
    def names(self):
        return {tag for tag, _ in self.tags}


def exported(desk, question, format, **options):
    return desk.export_answer(desk.ask(question, as_of=AS_OF, **options).run_id, format).decode()


def changed(desk, **parts):
    report = desk.report(desk.ask("Apple's price", as_of=AS_OF).run_id)
    return Contents(report.model_copy(update=parts), {}, [])


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("Apple's return in 2024", ["As of", "31 Dec 2024", "No model call, no cost", "Sources", "Total return"]),
        ("애플의 2024년 수익률은?", ["기준일", "2024년 12월 31일", "비용 없음", "출처", "총수익률"]),
        ("苹果2024年的收益率是多少？", ["截至日期", "2024年12月31日", "无费用", "来源", "收益率"]),
    ],
)
def test_both_documents_speak_the_answers_language(desk, question, said):
    for html in (exported(desk, question, "html"), MarkdownIt().render(exported(desk, question, "md"))):
        page = Page(html)
        assert [text for text in (question, "AAPL.csv", *said) if text not in page.text] == []
        assert re.search(rf"<strong>(<a [^>]*>)?{GAIN}|{GAIN}</strong>", html) and "**" not in page.text


def test_a_page_stands_alone_and_its_links_lead_to_the_working(desk):
    page = Page(exported(desk, "Apple's return in 2024", "html", chart=True))
    (policy,) = (own["content"] for _, own in page.tags if own.get("http-equiv") == "Content-Security-Policy")
    digest = hashlib.sha256(re.search(r"(?s)<style>(.*)</style>", page.html)[1].encode()).digest()
    assert policy.startswith("default-src 'none';") and f"'sha256-{base64.b64encode(digest).decode()}'" in policy
    assert [source[:30] for source in page.all("src")] == ["data:image/png;base64,iVBORw0K"]
    assert page.all("style") == [] and "url(" not in page.html
    assert {"#figure-f1", "#source-1"} <= set(page.all("href")) <= {f"#{id}" for id in page.all("id")}
    days = [day for day in CLOSES if day >= "2023-12-29"]
    assert f"{days[0]}{CLOSES[days[0]]}" in page.text and f"{AS_OF}{CLOSES[AS_OF]}" in page.text
    assert f"{len(days) - 4} more rows" in page.text


def test_no_export_names_a_folder_and_a_lost_chart_is_left_out(desk):
    answer = desk.ask("Apple's return in 2024", as_of=AS_OF, chart=True)
    book = zipfile.ZipFile(io.BytesIO(desk.export_answer(answer.run_id, "xlsx")))
    assert "xl/media/image1.png" in book.namelist()
    contents = [*map(book.read, book.namelist()), *(desk.export_answer(answer.run_id, each) for each in ("md", "html"))]
    assert not any(desk.home.parent.name.encode() in content for content in contents)
    Path(answer.charts[0].path).unlink()
    assert b"<img" not in desk.export_answer(answer.run_id, "html")


def test_a_citation_leads_to_the_quoted_passage(desk):
    question = "What did Apple say about its backlog of widgets?"
    page = Page(exported(desk, question, "html"))
    assert "#source-1" in page.all("href") and "https://example.com/a" in page.all("href")
    assert re.search(r'<li id="source-1".*<blockquote>.*backlog', page.html)
    for html in (page.html, MarkdownIt().render(exported(desk, question, "md"))):
        assert "backlog" in Page(html).text and Page(html).names.isdisjoint({"script", "img", "b"})


def test_other_peoples_text_stays_text(desk):
    contents = changed(desk, question=HOSTILE, linked=f"# Heading\n\n{HOSTILE}")
    for html in (as_page(contents), MarkdownIt().render(as_markdown(contents))):
        page = Page(html)
        assert page.names.isdisjoint({"script", "img", "b"}) and HOSTILE in page.text
        assert all(address.startswith("https://") for address in page.all("href"))


@pytest.mark.parametrize(
    ("text", "bold"),
    [
        ("수익률은 **-5.2%**입니다", ["-5.2%"]),
        ("收益率为**-5.2%**，价格为**$3（含税）**和**4元**。", ["-5.2%", "$3（含税）", "4元"]),
        ("값은**[-5.2%](#figure-f1)**이고 [**3%**](#figure-f1)입니다", ["-5.2%", "3%"]),
        (r"2 ** 3 and \*\*not\*\* but **this**", ["this"]),
    ],
)
def test_bold_closes_beside_korean_and_chinese(desk, text, bold):
    contents = changed(desk, linked=text)
    for html in (as_page(contents), MarkdownIt().render(as_markdown(contents))):
        found = [re.sub("<.*?>", "", each) for each in re.findall("<strong>(.*?)</strong>", html)]
        assert found[-len(bold) :] == bold and "not" not in found


def test_the_cost_is_stated(desk):
    contents = changed(desk)
    call = ModelCall(role="writer", model="/models/m", input_tokens=1200, output_tokens=80, cost_usd=0.5, finish="stop")
    usage = Usage(model_calls=1, input_tokens=1200, output_tokens=80, cost_usd=0.5)
    answer = contents.report.answer.model_copy(update={"calls": [call], "usage": usage})
    assert "$0.5000; model calls: 1 (m); 1,200 tokens in and 80 out" in as_markdown(changed(desk, answer=answer))


def test_an_answer_with_no_figures_exports_too(desk):
    answer = desk.ask("Should I buy a house?")
    assert all(desk.export_answer(answer.run_id, each) for each in ("md", "html", "xlsx"))
    with pytest.raises(InputError, match="md, html or xlsx"):
        desk.export_answer(answer.run_id, "pdf")


def test_the_command_names_its_file_and_never_overwrites_silently(desk, tieout, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.setenv("TIEOUT_HOME", str(desk.home))
    monkeypatch.chdir(tmp_path)
    id = desk.ask("Apple's return in 2024", as_of=AS_OF).run_id
    assert tieout("export", id).out == f"Wrote tieout-{id}.md.\n" and GAIN in Path(f"tieout-{id}.md").read_text("utf-8")
    assert tieout("export", id, "-o", "a.XLSX").code == 0 and Path("a.XLSX").read_bytes().startswith(b"PK")
    Path("mine.html").write_text("mine")
    for arguments, message in [
        ([id, "-o", "mine.html"], "add --overwrite"),
        ([id, "-o", "a.pdf"], "does not tell the format"),
        ([id, "-o", "a.md", "--format", "xlsx"], "does not go with"),
        ([id, "--format", "pdf"], "is not one of"),
        ([id, "-o", "."], "is a folder"),
        ([id, "-o", "none/a.md"], "cannot be written"),
        (["nope", "-o", "mine.html", "--overwrite"], "There is no run 'nope'"),
    ]:
        done = tieout("export", *arguments)
        assert done.code == 2 and message in done.err
    assert Path("mine.html").read_text() == "mine"
    assert tieout("export", id, "-o", "mine.html", "--overwrite").code == 0
    assert Path("mine.html").read_bytes().startswith(b"<!doctype html>")


def test_an_ascii_locale_still_gives_utf8(desk):
    id = desk.ask("애플의 2024년 수익률은?", as_of=AS_OF).run_id
    settings = {"TIEOUT_HOME": str(desk.home), "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "tieout", "export", id, "--format", "html", "-o", "-"]
    done = subprocess.run(command, env=os.environ | settings, capture_output=True, check=True)
    assert "<h1>애플의 2024년 수익률은?</h1>" in done.stdout.decode("utf-8")


def test_a_failures_message_does_not_name_the_data_folder(tmp_path):
    with make_desk(tmp_path / "my_desk", {"AAPL.csv": "Date,Close\n2023-12-29,100\n2024-12-31,110\n"}) as own:
        (own.home / "charts").write_text("a file, where the folder should be")
        answer = own.ask("Apple's return in 2024", as_of=AS_OF, chart=True)
        assert "my_desk" in answer.markdown
        assert b"my_desk" not in own.export_answer(answer.run_id, "md") + own.export_answer(answer.run_id, "html")
