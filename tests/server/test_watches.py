from tests.team.market import AS_OF


def test_watches_and_briefings_over_rest(serve):
    server = serve(sign_in=True, user_questions=4)
    ann, bob, http = server.signed_in("ann"), server.signed_in("bob"), server.http
    refused = http.post("/api/watches", json={"text": "when Apple falls $10"}, headers=ann)
    assert refused.status_code == 400 and "cannot be read" in refused.json()["message"]
    watch = http.post("/api/watches", json={"text": "when Apple is above $105", "as_of": AS_OF}, headers=ann).json()
    briefing = http.post("/api/briefings", json={"as_of": AS_OF}, headers=ann).json()["briefing"]
    (turn,) = http.get(f"/api/sessions/{briefing['items'][0]['session_id']}", headers=ann).json()["turns"]
    assert turn["answer"]["results"][0]["value"] == 125
    assert [http.post("/api/briefings", json={"as_of": AS_OF}, headers=ann).status_code for _ in "12"] == [200, 429]
    address = http.post("/api/addresses", json={"url": "ntfy://secret-topic"}, headers=ann).json()
    assert http.get("/api/addresses", headers=ann).json() == [{"id": address["id"], "service": "ntfy"}]
    assert [http.get("/api/home", headers=who).json()["unread"] for who in (ann, bob)] == [1, 0]
    assert http.post(f"/api/briefings/{briefing['id']}/read", headers=ann).status_code == 204
    assert http.get("/api/home", headers=ann).json()["unread"] == 0
    assert http.get("/api/briefings", headers=ann).json() == [briefing | {"is_read": True}]
    for kind, made in {"watches": watch, "briefings": briefing, "addresses": address}.items():
        assert http.get(f"/api/{kind}", headers=bob).json() == []
        assert [http.delete(f"/api/{kind}/{made['id']}", headers=who).status_code for who in (bob, ann)] == [404, 204]
        assert http.get(f"/api/{kind}", headers=ann).json() == []
