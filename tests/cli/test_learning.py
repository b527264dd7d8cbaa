from tests.team.market import AS_OF

QUESTION = "What is Apple's oomph?"


def test_a_question_is_taught_listed_and_undone(tieout, market, tmp_path):
    (plan := tmp_path / "plan.txt").write_text("f1 = close(of='AAPL')\nresults = [f1]", encoding="utf-16")
    lesson = tieout("teach", QUESTION, "--plan", str(plan), "--json").json
    assert tieout("ask", QUESTION, "--as-of", AS_OF, "--offline", "--json").value == 125
    assert f"{lesson['id']}  {QUESTION}\n    f1 = close(" in tieout("teach", "--list").out

    assert QUESTION in tieout("teach", "--undo", "last").out
    assert tieout("teach", "--list", "--json").json == []
    assert tieout("ask", QUESTION, "--as-of", AS_OF, "--offline", "--json").json["results"] == []


def test_a_run_is_taught_under_other_words(tieout, market):
    run = tieout("ask", "Nvidia's price", "--as-of", AS_OF, "--offline", "--json").json
    assert "tieout teach --undo " in tieout("teach", run["run_id"], "--question", "Nvidia's oomph").out
    assert tieout("ask", "Microsoft's oomph", "--as-of", AS_OF, "--offline", "--json").value == 220


def test_bad_uses_exit_with_2_and_say_what_is_wrong(tieout):
    for arguments, said in [
        (["teach"], "Give one of"),
        (["teach", "nosuchrun"], "no run"),
        (["teach", "--undo", "x"], "no lesson"),
        (["train"], "--base"),
        (["ask", QUESTION, "--thorough"], "TIEOUT_MODEL"),
        (["ask", QUESTION, "--thorough", "--no-model"], "--no-model"),
    ]:
        done = tieout(*arguments)
        assert done.code == 2 and said in done.err, arguments


def test_training_sets_need_no_extra(tieout):
    done = tieout("train", "--sets-only", "--examples", "3", "--json").json
    assert [each["adapter"] for each in done] == [None] * 5 and done[0]["training_set"].endswith("full.jsonl")
