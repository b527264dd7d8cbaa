def test_sessions_are_listed_shown_and_deleted(ask, tieout):
    ask("--session", "old", "What was Apple's return in 2024?")
    ask("--session", "old", "and Nvidia?")
    ask("--session", "new", "Microsoft's price")

    listed = tieout("sessions", "--json").json["sessions"]
    assert [(each["id"], each["turns"], each["title"]) for each in listed] == [
        ("new", 1, "Microsoft's price"),
        ("old", 2, "What was Apple's return in 2024?"),
    ]
    assert tieout("sessions", "list").out.splitlines()[1].endswith("2 turns  What was Apple's return in 2024?")

    assert "> and Nvidia?\n\nNvidia (NVDA) returned 80.00% in 2024" in tieout("sessions", "show", "old").out
    turns = tieout("sessions", "--json", "show", "old").json["turns"]
    assert [turn["answer"]["instruments"] for turn in turns] == [["AAPL"], ["NVDA"]]

    assert tieout("sessions", "delete", "old").out == "Deleted session old.\n"
    assert [each["id"] for each in tieout("sessions", "list", "--json").json["sessions"]] == ["new"]
    assert tieout("replay", turns[0]["answer"]["run_id"]).code == 2
