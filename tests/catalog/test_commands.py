import json
import shutil
import subprocess
import sys

import pytest

from tests.catalog.tiny import label, write_rows
from tests.cli.conftest import tieout  # noqa: F401
from tieout.evals.afac import mark
from tieout.planner.catalog import CatalogPlanner, read_catalog
from tieout.planner.learning.shelf import Shelf

HIGH, HIGH_PLAN = "紫藤医药上周的最高价是多少", label("最高价('上周')", "紫藤医药")
VAGUE = "远山A基金的申购费率是多少"


@pytest.fixture
def run(tieout, folder, planner, cache, home):  # noqa: F811
    shutil.copytree(cache, home / "cache" / "catalogs")  # to spare each test the learning
    return lambda command, *rest, catalog=folder, **options: tieout(
        *command.split(), "--catalog", catalog, *rest, **options
    )


@pytest.fixture
def copy(folder, tmp_path):
    return shutil.copytree(folder, tmp_path / "copy")


def test_a_plan_in_each_format(run):
    done = run("plan", "--format", "afac", HIGH)
    assert done.json == {
        "relevant APIs": [
            {**HIGH_PLAN["relevant APIs"][0], "rely_apis": []},
            {**HIGH_PLAN["relevant APIs"][1], "rely_apis": ["0"]},
        ],
        "result": ["api_1的结果"],
    }
    assert done.err.startswith("Confidence: ")
    assert run("plan", "--json", HIGH).json["plan"] == done.json
    assert run("plan", HIGH).out.split("\n")[1] == 'a1 = 股票查询.查询最高价(a0, "上周")'


def test_a_doubtful_plan_is_a_question_back(run):
    assert run("plan", VAGUE).out.startswith("Which do you mean")
    assert run("plan", "--format", "afac", "--run", VAGUE).json["status"] == "clarify"


def test_a_batch_keeps_doubtful_plans_and_survives_bad_lines(run):
    lines = [json.dumps({"id": "a", "query": HIGH}), "{", "", '{"id": 3}', json.dumps({"id": "d", "query": VAGUE})]
    done = run("plan", "--format", "afac", "--batch", "-", stdin="\n".join([*lines, '{"id": "e", "query": 5}']))
    rows = [json.loads(line) for line in done.out.splitlines()]
    assert [(row["id"], row["status"], bool(row["plan"])) for row in rows] == [
        ("a", "planned", True),
        (None, "error", False),
        (3, "error", False),
        ("d", "clarify", True),
        ("e", "error", False),
    ]
    assert done.code == 0 and "Line 4: A line needs" in done.err
    assert rows[0]["confidence"] > rows[3]["confidence"]


def test_a_batch_with_the_built_in_catalog(tieout):  # noqa: F811
    row = tieout("plan", "--offline", "--batch", "-", stdin='{"id": 1, "query": "Apple\'s return in 2024"}').json
    assert (row["id"], row["status"]) == (1, "planned") and "AAPL" in json.dumps(row["plan"])


def test_what_is_learned_is_cached_by_content(run, copy, home, monkeypatch):
    def cached():
        return list((home / "cache" / "catalogs").iterdir())

    first = run("plan", "--json", HIGH).out
    (copy / "dev.jsonl").write_text("not read")
    with monkeypatch.context() as patch:
        patch.setattr(Shelf, "save", lambda *_: pytest.fail("it learned again"))
        assert run("plan", "--json", HIGH, catalog=copy).out == first
    cached()[0].write_bytes(cached()[0].read_bytes()[:999])
    assert run("plan", "--json", HIGH).out == first
    (copy / "stock_names.txt").write_text((copy / "stock_names.txt").read_text("utf-8") + "\n橙光传媒", "utf-8")
    assert "橙光传媒" in run("plan", "橙光上周的最高价是多少", catalog=copy).out
    assert len(cached()) == 2


def test_spaces_around_an_apis_name_do_not_lose_its_examples(folder, copy):
    path = copy / "apis.json"
    path.write_text(path.read_text(encoding="utf-8").replace('"查询总市值"', '" 查询总市值 "'), encoding="utf-8")
    assert read_catalog(copy).examples == read_catalog(folder).examples


def test_one_example_is_enough(copy):
    write_rows(copy / "train.jsonl", [{"query": HIGH, "label": HIGH_PLAN}])
    assert CatalogPlanner(copy).plan("青松银行上周的最高价是多少").program.calls[0].operands == (("青松银行",),)


@pytest.mark.parametrize(
    ("file", "content", "reason"),
    [
        ("apis.json", None, "apis.json is missing"),
        ("apis.json", b"{", "is not valid JSON"),
        ("apis.json", b"[\n1,\n,]", "at line 3, column 1"),
        ("apis.json", b"[{}]", "API 1 needs a tool_name"),
        ("train.jsonl", b"[]", "Line 1 of"),
        ("train.jsonl", b"", "has no example"),
        ("fund_names.txt", None, "the examples of 基金查询"),
        ("fund_names.txt", "基金".encode("gbk"), "is not UTF-8"),
    ],
)
def test_a_bad_catalog(run, copy, file, content, reason):
    (copy / file).unlink() if content is None else (copy / file).write_bytes(content)
    done = run("plan", HIGH, catalog=copy)
    assert done.code == 2 and reason in done.err


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("plan", "either a question or --batch"),
        ("plan --batch - --run", "no --run"),
        ("plan --session s 问", "no --session"),
        ("plan --thorough --no-model 问", "cannot go with --no-model"),
        ("eval afac", "dev.jsonl cannot be read"),
        ("eval afac --hold-out 999", "cannot be held out"),
    ],
)
def test_bad_options(run, command, reason):
    done = run(command)
    assert done.code == 2 and reason in done.err


def test_marks():
    wanted = label("(收盘价('今日') - 收盘价('昨日')) * 0.5", "青松银行")

    def marks(formula, product="青松银行"):
        found = mark(wanted, label(formula, product))
        return found.execution, found.logic, found.product

    assert marks("'50%' * (收盘价('今日') - 收盘价('昨日'))") == (True, True, True)
    assert marks("收盘价('今日') / 2 - 收盘价('昨日') / 2") == (True, False, True)
    assert marks("(收盘价('昨日') - 收盘价('今日')) * 0.5") == (False, False, True)
    assert marks("(收盘价('今日') - 收盘价('昨日')) * 0.5", "白鹭科技") == (False, False, False)
    assert not mark(wanted, None).execution


def test_eval_scores_the_planner_and_each_ablation(run, tmp_path):
    other_steps = label("收盘价('今日') * 200 - 收盘价('昨日') * 200", "紫藤医药")
    rows = [
        {"query": HIGH, "label": HIGH_PLAN},
        {"query": "我昨天买了200股紫藤医药，今天卖出能赚多少钱", "label": other_steps},
        {"query": HIGH, "label": label("总市值()", "紫藤医药")},
        {"query": "哪些股票今天跌幅超过3%", "label": label("涨跌幅('小于', -0.03, '今日')")},
    ]
    questions = write_rows(tmp_path / "questions.jsonl", rows)
    found = run("eval afac", "--questions", questions, "--json").json
    assert (found["execution"], found["logic"], found["score"]) == (0.75, 0.5, 0.7)
    assert (found["without"]["composer"], found["without"]["examples"]) == (0.45, 0.7)
    assert "Score 0.7000 on 4 questions\n" in run("eval afac", "--questions", questions).out
    assert run("eval afac", "--hold-out", 5, "--no-ablation", "--json").json["n"] == 9


def test_eval_agrees_with_the_outside_grader(tieout, shared):  # noqa: F811
    dev, answers = shared / "data/afac/dev.jsonl", shared / "data/afac/dev_finetuned_llm.jsonl"
    printed = subprocess.check_output([sys.executable, shared / "tools/grade", "afac", dev, answers], encoding="utf-8")
    wanted = json.loads(printed.splitlines()[-1])
    found = tieout("eval", "afac", "--questions", dev, "--answers", answers, "--json").json
    assert {key: found[key] for key in wanted} == wanted
