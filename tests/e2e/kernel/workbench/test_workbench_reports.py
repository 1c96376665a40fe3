"""Reports to send in the workbench: who sees them, and what a read-only link opens."""

import json
from base64 import b64encode
from datetime import datetime, timedelta
from urllib.parse import quote

import pytest

from harness import brand
from report_kit import add_reporters, card, collect, png
from series_kit import deny
from standin import answer as answered, error
from weibo_checks import DAY, files_with
from workbench_client import Workbench


@pytest.fixture(autouse=True)
def reporters(ws):
    add_reporters(ws)


def make(bench, run, **order):
    job = bench.finish(bench.post("reports", {"run": run.id, "formats": ["card"], **order}))
    assert job["error"] is None, job
    return job["result"]


def given_to(bench, report):
    return bench.get(f"reports/{report['id']}/files/card.json")


def from_mail(bench, path):
    return bench.send("GET", path, headers={"Cookie": None, "Sec-Fetch-Site": "cross-site"})


def test_reports_bear_the_agencys_name_and_reach_only_their_clients_viewers(ws):
    run, other = collect(ws, "2026-03-02", 4), collect(ws, "2026-03-02", 4, client="别家")
    bench = Workbench(ws)
    analyst = bench.add("小林", role="analyst")
    viewer = bench.add("客户甲", role="viewer", clients=["青叶茶业"])
    analyst.post("agency", {"name": "冒名"}, 403)
    for logo in b64encode(b"<svg/>").decode(), b64encode(png() + bytes(2**20)).decode(), "%%%%":
        bench.post("agency", {"logo": logo}, 400)
    bench.post("agency", {"logo": b64encode(png()).decode()})
    assert bench.post("agency", {"name": " 远山咨询 "}) == {"name": "远山咨询", "has_logo": True}
    formats = {each["name"]: each["periods"] for each in analyst.get("reports/formats")}
    assert formats.items() >= {"card": True, "slip": False}.items() and "csv" not in formats

    report = make(analyst, run, title='周报 "一"', commentary="<b>好</b>", formats=["card", "slip"])
    hidden = make(analyst, other)
    given = given_to(viewer, report)
    assert (given["agency"], given["logo"]) == ("远山咨询", [".png", png().hex()])
    assert (given["commentary"], report["author"]) == ("<b>好</b>", "小林")
    assert [each["id"] for each in analyst.get("reports")] == [hidden["id"], report["id"]]
    assert [each["id"] for each in analyst.get("reports", client="别家")] == [hidden["id"]]
    (seen,) = viewer.get("reports")
    assert seen["id"] == report["id"] and not {"links", "author", "commentary"} & seen.keys()
    assert viewer.get("reports", client="别家") == []
    viewer.get(f"reports/{hidden['id']}/files/card.json", 404)
    for action in "archive", "delete", "links":
        viewer.post(f"reports/{report['id']}/{action}", {}, 403)

    def headers(name):
        return viewer.send("GET", f"/api/reports/{report['id']}/files/{name}").headers

    readable = "filename*=UTF-8''" + quote("周报 _一_.pdf")
    assert headers("card.pdf")["Content-Disposition"] == f"attachment; {readable}"
    assert headers("card.pdf?view")["Content-Disposition"] == f"inline; {readable}"
    assert headers("card.html?view")["Content-Security-Policy"].startswith("sandbox ")
    assert headers("slip.txt?view")["Content-Type"] == "application/octet-stream"

    analyst.post(f"reports/{report['id']}/archive")
    assert viewer.get("reports") == viewer.get("reports", archived="true") == []
    viewer.get(f"reports/{report['id']}/files/card.json", 404)
    assert [each["id"] for each in analyst.get("reports", archived="true")] == [report["id"]]
    analyst.post(f"reports/{report['id']}/archive", {"archived": False})
    assert bench.post("agency", {"logo": ""}) == {"name": "远山咨询", "has_logo": False}
    assert given_to(viewer, report) == given
    analyst.post(f"reports/{report['id']}/delete")
    assert viewer.get("reports") == [] and files_with(ws.folder / ".sounding", "<b>好</b>") == []


def test_a_report_stays_as_it_was_and_says_when_reviews_have_changed_its_figures(ws):
    first, second = collect(ws, "2026-02-02", 4), collect(ws, "2026-03-02", 6)
    bench = Workbench(ws)
    reports = [make(bench, first), make(bench, second), make(bench, second, month="2026-03")]
    frozen = given_to(bench, reports[0])

    def outdated():
        return [each["outdated"] for each in reversed(bench.get("reports"))]

    ws.call("review", second.id, "o000001-1", "--decision", "correct")
    assert outdated() == [False, False, False]
    deny(ws, first.id)
    assert outdated() == [True, False, True]
    assert given_to(bench, reports[0]) == frozen


def test_a_partial_report_is_outdated_once_its_run_is_resumed(ws, serve):
    failing = {"乙"}
    api = serve(lambda request: error(400) if request.question in failing
                else answered(request, "推荐青叶。"))
    run = ws.run({"inputs": ["甲", "乙"], "platforms": [api.platform()], "reporters": [],
                  **brand("青叶", ["茗山"])}, code=3)
    bench = Workbench(ws)
    path = bench.post(f"reports/{make(bench, run)['id']}/links")["path"]
    cover = from_mail(bench, path).body.decode()
    assert "结果不完整" in cover and "已有更新" not in cover
    failing.clear()
    ws.call("resume", run.id)
    assert "已有更新" in from_mail(bench, path).body.decode()


def test_archived_collections_are_left_out_of_a_month(ws):
    runs = [collect(ws, day, 5) for day in ("2026-02-02", "2026-03-02", "2026-03-09")]
    bench = Workbench(ws)
    bench.post("archive", {"runs": [runs[2].id]})
    assert bench.get(f"runs/{runs[0].id}/months", zone="Asia/Shanghai") == [
        {"month": "2026-03", "collections": 1, "before": 1},
        {"month": "2026-02", "collections": 1, "before": 0}]
    assert make(bench, runs[0], month="2026-03")["runs"] == [runs[0].id, runs[1].id]


def test_a_link_opens_one_report_until_it_is_revoked_or_the_report_goes(ws):
    run = collect(ws, "2026-03-02", 4)
    bench = Workbench(ws, "--log-level", "debug")
    report, other = make(bench, run, title="<i>周报"), make(bench, run, formats=["slip"])
    links = f"reports/{report['id']}/links"
    first, second = bench.post(links), bench.post(links, {"days": 7})
    times = [datetime.fromisoformat(first[name]) for name in ("created_at", "expires_at")]
    assert times[1] - times[0] == timedelta(days=30)
    for days in 0, 366:
        bench.post(links, {"days": days}, 400)

    path = first["path"]
    cover, page = from_mail(bench, path + quote("。")), from_mail(bench, f"{path}/card.html?view")
    assert "&lt;i>周报" in cover.body.decode() and b"<i>" not in cover.body
    assert page.headers["Content-Security-Policy"].startswith("sandbox ")
    assert from_mail(bench, f"{path}/card.pdf").body == b"%PDF-1.4 \0\xff"
    dead = from_mail(bench, "/shared/" + "a" * 52)
    assert dead.status == 404 and "链接已失效" in dead.body.decode() and b"has expired" in dead.body
    for answer in cover, page, dead:
        assert answer.headers["Referrer-Policy"] == "no-referrer"
        assert "noindex" in answer.headers["X-Robots-Tag"]
        assert answer.headers["Cache-Control"] == "no-store"

    def is_dead(address):
        answer = from_mail(bench, address)
        return (answer.status, answer.body) == (404, dead.body)

    assert is_dead(f"{path}/slip.txt") and is_dead(f"/shared/{first['id']}") and is_dead("/shared/")
    token = path.removeprefix("/shared/")
    as_token = {"Cookie": None, "Authorization": f"Bearer {token}"}
    assert bench.send("GET", "/api/reports", headers=as_token).status == 401
    assert files_with(ws.folder, token) == [] and token not in json.dumps(bench.get("reports"))

    bench.post(f"reports/{other['id']}/links/{first['id']}/revoke", {}, 404)
    bench.post(f"{links}/{first['id']}/revoke")
    assert is_dead(path) and is_dead(f"{path}/card.pdf") and not is_dead(second["path"])
    bench.post(f"reports/{report['id']}/archive")
    assert is_dead(second["path"])
    bench.post(links, {}, 400)
    bench.post(f"reports/{report['id']}/archive", {"archived": False})
    assert not is_dead(second["path"])
    bench.post("delete", {"runs": [run.id], "confirmed": True})
    assert is_dead(second["path"]) and bench.get("reports") == []


def test_a_link_expires(ws, clock):
    report = card(ws, collect(ws, "2026-03-02", 4).id)[0]
    bench = Workbench(ws)
    path = bench.post(f"reports/{report['id']}/links", {"days": 1})["path"]
    clock.advance(DAY - 600)
    assert from_mail(bench, path).status == 200
    clock.advance(1200)
    assert from_mail(bench, path).status == 404


def test_a_links_page_has_the_reports_zone(ws):
    run = collect(ws, "2026-03-02", 4)
    bench = Workbench(ws)
    for zone, hours in ("Pacific/Kiritimati", 14), ("Pacific/Pago_Pago", -11):
        report = make(bench, run, zone=zone)
        link = bench.post(f"reports/{report['id']}/links")
        end = datetime.fromisoformat(link["expires_at"]) + timedelta(hours=hours)
        assert f"有效期至 {end:%Y-%m-%d}" in from_mail(bench, link["path"]).body.decode()


def test_a_backup_takes_reports_and_links_to_a_teams_ledger(ws, cluster):
    run = collect(ws, "2026-03-02", 4)
    bench = Workbench(ws)
    report = make(bench, run)
    path = bench.post(f"reports/{report['id']}/links")["path"]
    bench.stop()
    ws.call("db", "backup", "copy.db")
    ws.env["SOUNDING_DATABASE_URL"] = cluster.new_url()
    ws.call("db", "restore", "copy.db")
    bench = Workbench(ws, password=bench.password)
    assert from_mail(bench, f"{path}/card.pdf").body == b"%PDF-1.4 \0\xff"
    later = make(bench, run)
    bench.post(f"reports/{report['id']}/delete")
    assert [each["id"] for each in bench.get("reports")] == [later["id"]]
    assert given_to(bench, later)["audience"] == "client"


def test_from_a_run_to_a_link_and_a_viewers_phone(ws):
    collect(ws, "2026-01-09", 3)
    february = collect(ws, "2026-02-09", 3)
    run = collect(ws, "2026-03-09", 7)
    young = collect(ws, "2026-03-09", 7, client="别家")
    card(ws, young.id, "--title", "别家的周报")
    bench = Workbench(ws)
    viewer = bench.post("people", {"name": "客户甲", "role": "viewer", "clients": ["青叶茶业"]})
    bench.walk("reports", {"review": lambda: deny(ws, run.id)}, run=run.id, young=young.id,
               february=february.id, logo=png().hex(), viewer=viewer)
    report = bench.get("reports")[0]
    given = given_to(bench, report)
    assert (report["period"], given["commentary"]) == ("2026-03", "**提及率**明显上升。")
    assert (given["agency"], given["logo"][0]) == ("远山咨询", ".png")


def test_archiving_a_client_puts_its_reports_and_their_links_away(ws):
    bench = Workbench(ws)
    report = make(bench, collect(ws, "2026-03-02", 4))
    link = bench.post(f"reports/{report['id']}/links")["path"]
    viewer = bench.add("客户甲", role="viewer", clients=["青叶茶业"])
    bench.post("archive", {"client": "青叶茶业"})
    assert bench.get("reports") == viewer.get("reports") == []
    assert len(bench.get("reports", archived="true")) == 1 and from_mail(bench, link).status == 404
    bench.post(f"reports/{report['id']}/archive", {"archived": False}, 400)
    bench.post("archive", {"client": "青叶茶业", "archived": False})
    assert len(viewer.get("reports")) == 1 and from_mail(bench, link).status == 200
