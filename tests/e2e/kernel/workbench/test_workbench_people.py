"""People and tokens, and what each role can reach."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness import brand, questions
from series_kit import rows, week
from standin import answer, error
from workbench_client import Workbench

# A new route fails the walk until it is here. Those for viewers are searched for leaks below.
FOR_VIEWERS = {
    "GET status", "GET plugins", "POST translate", "GET clients", "GET series", "GET runs",
    "GET runs/*", "GET runs/*/rows", "GET runs/*/groups", "GET runs/*/records", "GET evidence/*",
    "POST compare", "GET reports", "GET reports/*/files/*",
}
FOR_SITE_LOGINS = {"POST logins", "GET jobs/*/window", "POST jobs/*/window"}
FOR_ADMINS = {
    "GET routes", "GET people", "POST people", "POST people/*", "POST people/*/password",
    "POST people/*/remove", "GET tokens", "POST tokens", "POST tokens/*/revoke",
    "GET keys", "POST keys/*", "POST keys/*/remove", "POST agency",
}


def routes_of(bench):
    return [f"{route['method']} {route['path']}" for route in bench.get("routes")]


def ask(bench, route, part="nothing", body=None, query=""):
    method, path = route.split()
    kind = {"Content-Type": "application/octet-stream"} if path == "uploads" else None
    return bench.send(method, f"/api/{path.replace('*', part)}?{query}",
                      (body or {}) if method == "POST" else None, kind)


def test_every_route_is_refused_to_those_who_lack_its_role(ws):
    admin = Workbench(ws)
    routes = set(routes_of(admin))
    assert FOR_VIEWERS | FOR_SITE_LOGINS | FOR_ADMINS < routes
    rights = [({"role": "viewer", "clients": ["青叶"]}, FOR_VIEWERS),
              ({"role": "analyst"}, routes - FOR_SITE_LOGINS - FOR_ADMINS),
              ({"role": "analyst", "site_logins": True}, routes - FOR_ADMINS),
              ({"role": "admin"}, routes)]
    for number, (given, allowed) in enumerate(rights):
        token = admin.post("tokens", {"name": "script", **given})["token"]
        for user in (admin.add(f"人{number}", **given), admin.as_another(token=token)):
            refused = {route for route in routes if b'"not_allowed"' in ask(user, route).body}
            assert routes - refused == allowed, given
    for stranger in (admin.as_another(), admin.as_another(token="sounding_guess")):
        assert {ask(stranger, route).status for route in routes} == {401}


def test_a_viewer_learns_nothing_of_another_client(ws):
    ws.env.pop("SOUNDING_DATABASE_URL", None)
    own = [week(ws, rows(day, 5), client="青叶茶业").id for day in (2, 9)]
    other = [week(ws, rows(day, 5, target="云杉"), target="云杉", client="云杉家居").id
             for day in (2, 9)]
    other.append(week(ws, rows(2, 5, target="云杉"), target="云杉").id)  # For no client.
    with sqlite3.connect(ws.folder / ".sounding/ledger.db") as ledger:
        for run, name in ((own[0], "own"), (other[0], "other")):
            ledger.execute("INSERT INTO artifacts SELECT key, ?, NULL, NULL, ? FROM runs"
                           " WHERE id = ?", (f"evidence/{name}.png", b"picture", run))
    admin = Workbench(ws)
    admin.post("clients", {"name": "青叶茶业", "monthly_budget": 4321})
    viewer = admin.add("小青", "viewer", clients=["青叶茶业"])

    query = "metric=brand&text=%E6%8E%A8%E8%8D%90"
    for route in sorted(FOR_VIEWERS):
        for run in other:
            body = {"before": [own[0]], "after": [run]} if route == "POST compare" else None
            foreign = ask(viewer, route, run, body, query)
            if "*" in route or body:  # Exactly as if it did not exist.
                assert foreign.status == 404, route
                assert body or foreign.body == ask(viewer, route, query=query).body
            for name in ("after", "series_of"):
                viewer.get("runs", 404, **{name: run})
        if route.startswith("GET runs/*"):
            assert ask(viewer, route, own[1], query=query).status == 200, route
    assert [run["run_id"] for run in viewer.get("runs")] == own[::-1]
    assert viewer.get("runs", client="云杉家居") == viewer.get("runs", archived="true") == []
    assert [client["name"] for client in viewer.get("clients")] == ["青叶茶业"]
    assert viewer.post("compare", {"before": own[:1], "after": own[1:]})["metrics"]
    viewer.post("compare", {"before": own[:1], "after": own[1:], "language": "zh"}, 403)
    assert viewer.send("GET", "/api/evidence/own.png").body == b"picture"
    assert viewer.send("GET", "/api/evidence/other.png").status == 404
    assert admin.send("GET", "/api/evidence/other.png").status == 200
    for secret in ("云杉", *other, "4321", '"costs"', "records.jsonl", str(ws.folder)):
        assert secret.encode() not in viewer.heard


def test_a_viewer_is_not_shown_the_agencys_accounts_usage_or_trials(ws, serve):
    server = serve(lambda request: error(400, "balance is low") if "2" in request.question
                   else answer(request, "推荐理想L9"))
    asking = {"client": "理想", "platforms": [server.platform()], "inputs": questions(2)}
    run = ws.run({**asking, **brand()}, code=3).id
    ws.run({**asking, "id": "trial"}, code=3)
    admin = Workbench(ws)
    admin.post(f"runs/{run}/reviews/o000001", {"decision": "correct", "reason": "内部意见"})
    viewer = admin.add("小理", "viewer", clients=["理想"])
    for user in (admin, viewer):
        for path in ("clients", "runs", f"runs/{run}"):
            user.get(path)
        assert len(user.get(f"runs/{run}/records")["records"]) == 2
    for internal in ("balance is low", "token_usage", "budget_reached", "trial", "内部意见"):
        assert internal.encode() in admin.heard and internal.encode() not in viewer.heard


def test_a_change_of_rights_holds_at_once(ws):
    admin = Workbench(ws)
    added = admin.post("people", {"name": " 王 小明 ", "role": "analyst"})
    person = admin.as_another("王 小明", added["password"])
    person.get("experiments")
    admin.post("people/王 小明", {"role": "viewer", "clients": ["青叶"]})
    person.get("experiments", 403)
    assert person.get("session")["clients"] == ["青叶"]

    password = admin.post("people/王 小明/password")["password"]
    person.get("session", 401)
    person = admin.as_another("王 小明", password)
    admin.post("people/王 小明/remove")
    person.get("session", 401)
    admin.add("王 小明", "admin")  # A namesake does not inherit the session.
    person.get("session", 401)
    assert [each["name"] for each in admin.get("people")] == ["admin", "王 小明"]


@pytest.mark.parametrize("person, status, field", [
    ({"name": "Admin ", "role": "analyst"}, 409, "/name"),
    ({"name": "token:a", "role": "analyst"}, 400, "/name"),
    ({"name": "\u3000", "role": "analyst"}, 400, "/name"),
    ({"name": "a", "role": "viewer"}, 400, "/clients"),
    ({"name": "a", "role": "analyst", "clients": ["青叶"]}, 400, "/clients"),
])
def test_a_person_who_would_mislead_is_refused(ws, person, status, field):
    assert Workbench(ws).post("people", person, status)["field"] == field


def test_nobody_can_be_locked_out(ws):
    second = Workbench(ws).add("老板", "admin")
    for name in ("admin", "老板"):
        second.post(f"people/{name}", {"role": "analyst"}, 403)
        second.post(f"people/{name}/remove", {}, 403)


def test_people_choose_their_own_passwords(ws):
    admin = Workbench(ws)
    elsewhere = admin.as_another("admin", admin.password)
    admin.post("password", {"current": "wrong", "new": "a long enough one"}, 401)
    admin.post("password", {"current": admin.password, "new": "short"}, 400)
    with ThreadPoolExecutor(1) as pool:
        changing = pool.submit(admin.post, "password",
                               {"current": admin.password, "new": "山高水长路远"})
        while not changing.done():  # As the open page does, which must not be logged out.
            admin.get("session")
    changing.result()
    admin.get("runs")
    elsewhere.get("runs", 401)
    assert admin.log_in().status == 401 and admin.log_in("山高水长路远").status == 200


def test_ones_own_password_buys_no_more_guesses_at_another(ws):
    ws.use_virtual_clock()
    admin = Workbench(ws)
    password = admin.post("people", {"name": "小青", "role": "analyst"})["password"]
    for _ in range(4):
        assert admin.log_in("guess").status == 401
    assert admin.log_in(password, "小青").status == 200
    assert [admin.log_in("guess").status for _ in range(2)] == [401, 429]


def test_a_token_expires_and_can_be_revoked_and_only_its_hash_is_kept(ws):
    clock = ws.use_virtual_clock()
    admin = Workbench(ws)
    brief, lasting = (admin.post("tokens", {"name": "日报", "role": "analyst", **more})
                      for more in ({"days": 1}, {}))
    scripts = [admin.as_another(token=made["token"]) for made in (brief, lasting)]
    assert scripts[0].get("session")["user"] == "token:日报"
    clock.advance(86401)
    scripts[0].get("runs", 401)
    scripts[1].get("runs")
    assert [token["id"] for token in admin.get("tokens")] == [lasting["id"]]
    kept = b"".join(path.read_bytes() for path in ws.folder.rglob("*") if path.is_file())
    assert lasting["token"].encode() not in kept
    admin.post(f"tokens/{lasting['id']}/revoke")
    scripts[1].get("runs", 401)


def test_a_review_carries_its_true_author(ws):
    run = week(ws, rows(2, 5)).id
    admin = Workbench(ws)
    review = {"decision": "correct", "reviewer": "别人"}
    assert admin.add("小王", "analyst").post(f"runs/{run}/reviews/o000001-1",
                                           review)["reviewer"] == "小王"
    assert admin.post(f"runs/{run}/reviews/o000001-2", review)["reviewer"] == "别人"
