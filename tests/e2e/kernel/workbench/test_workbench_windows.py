"""Logging in to sites through the page, and what the badges say of logins."""

import copy
import fcntl
import shutil

import pytest
from demo_site import DemoSite
from harness import questions
from login_site import CODE, NAME, SPOTS, LoginSite, Window
from path_kit import add, bundled, point_presets
from standin import answer, error
from web_presets import browser_processes, point_preset, until
from workbench_client import Workbench


@pytest.fixture
def form(ws, browser_env):
    site = LoginSite()
    ws.write("configs/own.yaml", {"platforms": [site.platform()]})
    point_preset(ws, "kimi", site.url)
    yield site
    site.close()


def start(ws):
    return Workbench(ws, "--config", "configs/own.yaml")


def evidence(bench):
    return next(each for each in bench.get("platforms") if each["name"] == "kimi")["evidence"]


def colleague(bench, name, **rights):
    other = copy.copy(bench)
    password = bench.post("people", {"name": name, **rights})["password"]
    other.cookie = bench.log_in(password, name).headers["Set-Cookie"].split(";")[0]
    return other


def test_a_key_and_a_login_by_mouse_and_keyboard(ws, form, serve):
    api = serve(lambda request: answer(request, "OK") if "good" in request.headers["authorization"]
                else error(401, "Incorrect API key"))
    hook = {"type": "webhook", "params": {"format": "feishu", "url_env": "FEISHU_URL"}}
    ws.write("configs/api.yaml", {"platforms": [api.platform(api_key_env="OWN_KEY")],
                                  "reporters": [hook]})
    bench = start(ws)
    bench.walk("logins", name_typed=NAME, code=CODE, spots=SPOTS, partner=form.partner.origin)
    assert form.tries == [{"name": NAME, "code": CODE, "slider": "100", "granted": True,
                           "scrolled": True}]
    bench.stop()
    typed = [text.encode(coding) for text in (NAME, CODE) for coding in ("utf-8", "utf-16-le")]
    assert not [file for file in ws.folder.rglob("*")
                if file.is_file() and any(text in file.read_bytes() for text in typed)]


def test_the_window_keeps_to_its_site_and_to_its_person(ws, form):
    bench = start(ws)
    li = colleague(bench, "li", role="analyst", site_logins=True)
    wu = colleague(bench, "wu", role="analyst", site_logins=True)
    colleague(bench, "xu", role="analyst").post("logins", {"name": "kimi", "in_page": True}, 403)
    window = Window(li, "kimi")
    until(lambda: form.strayed.count("/framed") == 2)  # Challenges come in such frames.
    window.settle()
    for control in ("file", "download", "local"):
        assert "files" in window.notice_after(control)
    assert window.notice_after("alert") == "The site says: 口令有误"
    for control in ("away", "away_popup"):
        assert window.notice_after(control).startswith(f"{form.stranger.origin} was not opened")
    assert window.until(lambda sight: not sight["is_popup"])["origin"] + "/" == form.url
    assert set(form.strayed) == {"/framed"} and not list(ws.folder.rglob("a.txt*"))

    for gesture in ({"type": "key", "key": "F12"}, {"type": "down"}, {"type": "open"}, 7,
                    {"type": "text", "text": CODE * 9999}):
        assert CODE not in str(li.post(window.path, {"gestures": [gesture]}, 400))
    job = f"jobs/{window.job['id']}"
    for other in (wu, bench):
        other.get(window.path, 403)
        other.post(window.path, {"gestures": []}, 403)
        other.post(f"{job}/input", {"line": "a"}, 403)
        assert other.get(job)["said"] == []
    wu.post(f"{job}/stop", expect=403)
    bench.post(f"{job}/stop")
    bench.finish(window.job)
    assert not li.get(window.path)["is_open"] and evidence(bench)["state"] == "needs_login"


def test_the_badge_of_a_login_follows_the_site_and_the_account(ws, site):
    kimi = site("kimi", logged_in=False)
    point_preset(ws, "kimi", kimi.url)
    bench = Workbench(ws)
    ws.run({"platforms": ["kimi"], "inputs": questions(1)}, code=3)
    assert (evidence(bench)["state"], evidence(bench)["needs_person"]) == ("needs_login", True)
    kimi.logged_in = True
    ws.call("init-profile", "kimi", "--check")
    logged_in = evidence(bench)
    assert logged_in["state"] == "logged_in" and logged_in["at"]

    with open(ws.folder / "browser_profiles/kimi/sounding.lock") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        busy = bench.finish(bench.post("logins", {"name": "kimi", "check": True}))["result"]
    assert "another process" in busy["message"] and evidence(bench) == logged_in

    kimi.logged_in = False
    unwatched = Window(bench, "kimi", force=True, unwatched_s=2)
    assert not bench.finish(unwatched.job)["result"]["ready"]
    until(lambda: not browser_processes(ws))
    assert evidence(bench)["state"] == "needs_login"

    kimi.server.shutdown()
    kimi.server.server_close()
    ws.call("init-profile", "kimi", "--check", code=1)
    assert (evidence(bench)["state"], evidence(bench)["needs_person"]) == ("unreachable", False)
    shutil.rmtree(ws.folder / "browser_profiles/kimi")
    assert evidence(bench)["state"] == "unchecked"


def test_a_paths_site_has_the_same_window_for_logins_and_for_lessons(ws, form):
    ws.write("mine/presets/path/site-shop.yaml", {
        "home": form.url, "origins": [form.url], "login_origins": [form.partner.origin]})
    bench = start(ws)
    window = Window(bench, "shop")
    until(lambda: form.strayed)
    window.settle()
    window.click("partner")
    window.until(lambda sight: sight["origin"] == form.partner.origin)
    window.make({"type": "close"})
    window.until(lambda sight: not sight["is_popup"])
    window.make({"type": "close"})
    assert bench.finish(window.job)["result"]["ready"]
    assert bench.get("logins/shop")["state"] == "unchecked"  # It has no sign to tell by.

    learn = {"command": "path learn", "arguments": {"url": form.url, "site": "shop"},
             "in_page": True}
    colleague(bench, "xu", role="analyst").post("commands", learn, 403)
    bench.walk("teaching", url=form.url)
    bench.stop()


def test_calibration_goes_on_once_the_window_has_closed(ws, site):
    kimi = site("kimi", logged_in=False)
    point_preset(ws, "kimi", kimi.url)
    bench = Workbench(ws)
    window = Window(bench, "kimi", calibrate=True)
    kimi.log_in()
    bench.until(window.path, lambda sight: not sight["is_open"])
    assert bench.finish(window.job)["result"]["ready"] and kimi.questions
    assert evidence(bench)["state"] == "logged_in"


def test_a_challenge_after_the_first_records_shows_on_a_sites_badge(ws, browser_env):
    demo = DemoSite(ws, challenge_after=2)  # After the feed and the first results.
    point_presets(ws, demo.origin)
    path = bundled(ws, "search", demo.origin)
    path["steps"][-1]["read_list"]["limit"] = 30
    run = ws.command("path", "run", add(ws, path), "--param", "keyword=厨房改造", code=3)
    assert run["outputs"][0]["status"] != "failed"
    seen = Workbench(ws).get("logins/xiaohongshu")
    assert seen["state"] == "blocked" and "security check" in seen["message"]
