"""The web chats in a real Chromium, against stand-in sites with the real editors."""

import json
import os
import re
import signal
import threading
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import pytest
from chat_site import OLD_ANSWER, Turn
from web_presets import FIVE, SKINS, browser_processes, point_preset, screen, until
from pictures import jpeg_size

QUESTION = "20万左右的电动车，推荐哪款？🚗\n请说明理由。"
SOURCES = [("https://a.example/review?id=1", "评测"), ("https://b.example/news", "新闻")]
MARKED = "## 推荐\n\n首选**理想L9**[citation:1]。登录时需要验证码。\n\n- 续航长\n- 空间大"
ANSWER = MARKED.replace("[citation:1]", "")
THINKING = "先比较续航。"
CITED, RETRIEVED = (SOURCES[0][0], True, ["理想L9**"]), (SOURCES[1][0], False, [])


def rich(pause_s=0):
    return lambda question: Turn(MARKED, THINKING if question.deep else "", SOURCES,
                                 pause_s=pause_s, chips=["还有别的推荐吗？"])


@pytest.fixture
def chat(ws, site):
    def start(name, *arguments, paced=False, **options):
        started = site(name, *arguments, **options)
        point_preset(ws, name, started.url, paced)
        return started

    return start


def asking(platforms, *questions, **keys):
    return {"platforms": list(platforms), "inputs": list(questions or ["你好"]), **keys}


def changed(name, attempts=1, **layout):
    """With no calibration, which would mend what the test has broken."""
    return {"type": name, "params": {"layout": layout, "auto_calibrate": False},
            "limits": {"attempts": attempts}}


def citations(record):
    """Each source's address, and the words before each place at which it is cited."""
    return [(source["url"].replace("&utm_source=chatgpt.com", ""), source["cited"],
             [record["final_answer"][:place][-6:] for place in source.get("positions", [])])
            for source in record["sources"]]


def by_platform(run):
    return {record["platform"]: record for record in run["outputs"]}


def test_a_stream_that_ends_while_sounding_is_not_scheduled_is_still_read(ws, chat):
    def answer_at_once(_question):
        [sounding] = ws.processes
        sounding.send_signal(signal.SIGSTOP)
        threading.Timer(1, sounding.send_signal, [signal.SIGCONT]).start()
        return Turn(MARKED, "", SOURCES, step_s=0)

    chat("deepseek", answer_at_once)
    [record] = ws.run(asking(["deepseek"]))["outputs"]
    assert (record["read_from"], record["final_answer"]) == ("stream", ANSWER)


def test_every_site_answers_in_quick_mode_from_its_stream(ws, chat):
    sites = {name: chat(name, rich(), deep=name in FIVE, challenge="hidden") for name in SKINS}
    run = ws.run(asking(SKINS, QUESTION))
    for name, record in by_platform(run).items():
        [received] = sites[name].questions
        assert (received.text.split(), received.deep) == (QUESTION.split(), False), name
        assert (record["final_answer"], record["thinking_process"]) == (ANSWER, ""), name
        assert (record["channel"], record["citations_known"]) == ("web", True), name
        # ChatGPT's stream does not say what its marks stand for.
        assert (record["read_from"], citations(record)) == (
            ("stream", [CITED, RETRIEVED]) if name in FIVE else ("page", [CITED])), name
        assert record["search_queries"] == ["搜索词"] * (name in ("kimi", "doubao", "deepseek"))
        assert re.fullmatch(sites[name].url + r".+[0-9a-f]{12}", record["conversation_url"])
        assert record["search_requested"] == received.search == (name in ("deepseek", "yuanbao"))
        width, height = jpeg_size(run.folder / record["screenshot"])
        assert 100 < width < 1200 and 50 < height < 800, name
        assert record["searched"] and "unknown_markup" not in record
    assert run.counts == {"succeeded": 6} and not browser_processes(ws)


def test_deep_mode_is_confirmed_or_the_question_is_not_sent(ws, chat):
    sites = {name: chat(name, rich(), english=True) for name in SKINS}
    records = by_platform(ws.run(asking([*FIVE, changed("chatgpt")], mode="deep"), code=3))
    for name in FIVE:
        assert [question.deep for question in sites[name].questions] == [True]
        assert records[name]["final_answer"] == ANSWER
        assert (records[name]["thinking_process"], records[name]["mode"]) == (THINKING, "deep")
        assert citations(records[name]) == [CITED, RETRIEVED]
    assert not sites["chatgpt"].questions
    assert "deep mode cannot be confirmed" in records["chatgpt"]["error"]
    assert "sounding init-profile chatgpt --calibrate" in records["chatgpt"]["error"]


def test_the_other_forms_of_the_menus(ws, chat):
    doubao, yuanbao = chat("doubao", variant="models"), chat("yuanbao", variant="expert")
    assert ws.run(asking(["doubao", "yuanbao"], mode="deep")).counts == {"succeeded": 2}
    doubao.deep = yuanbao.deep = True
    records = by_platform(ws.run(asking(["doubao", changed("yuanbao")]), code=3))
    assert [question.deep for question in doubao.questions + yuanbao.questions] == [
        True, False, True]
    assert "its menu does not offer it" in records["yuanbao"]["error"]


def test_a_page_that_refuses_us_is_reported_with_its_status(ws, chat):
    chat("deepseek")
    kimi, _ = chat("kimi", status=451), chat("doubao", status=503)
    platforms = [{"type": name, "limits": {"attempts": 1},
                  "params": {"headless": name == "deepseek", "layout": {"patience_ms": 1500}}}
                 for name in ("deepseek", "kimi", "doubao")]
    run = ws.run(asking(platforms, "一", "二"), code=3)
    assert run.counts == {"failed": 4, "pending": 2}  # Only the 503 is worth another question.
    errors = {name: record["error"] for name, record in by_platform(run).items()}
    assert re.search("HTTP 403.*headless: true", errors["deepseek"])
    assert "HTTP 451" in errors["kimi"] and "HTTP 503" in errors["doubao"]
    assert "alibrat" not in run.stderr and not kimi.questions


def test_notices_and_progress_are_no_answers(ws, chat):
    texts = {"忙": "当前算力紧张，请稍后再试。", "拒": "抱歉，我无法回答这个问题。",
             "搜": "搜索 1 个关键词，参考 6 篇资料\n\n“理想L9 怎么样”"}
    chat("doubao", lambda question: Turn(texts[question.text]))
    limits = {"patience_ms": 8000}
    platforms = [changed("doubao", **limits),
                 {**changed("doubao", stream=None, **limits), "name": "page"}]
    run = ws.run(asking(platforms, "拒", "搜", "忙"), code=3)
    for refused, progress, busy in run["outputs"][:3], run["outputs"][3:]:
        assert [each["status"] for each in (refused, progress, busy)] == [
            "refused", "failed", "failed"]
        assert "gave no answer" in progress["error"] and "is busy" in busy["error"]
    assert "doubao is rate limited" in run.stderr and "page is rate limited" in run.stderr


def test_unknown_markup_is_left_to_the_page_and_noticed_if_that_shows_it_too(ws, chat):
    chat("qianwen", lambda _: Turn(MARKED + "[[goods_card_2]]", sources=SOURCES))
    run = ws.run(asking(["qianwen"]))
    [record] = run["outputs"]
    assert (record["read_from"], record["unknown_markup"]) == ("page", "[[goods_card_2]]")
    assert citations(record) == [CITED, RETRIEVED]
    [notice] = run["summary"]["notices"]
    assert "[[goods_card_2]]" in notice["en"] and "[[goods_card_2]]" in notice["zh"]


def test_the_page_is_read_through_long_pauses_where_the_stream_is_unknown(ws, chat):
    for name in SKINS:
        chat(name, rich(pause_s=4), unknown_stream=True, deep=name == "chatgpt")
    always = {"modes": {"deep": []}}
    # With no stream to wait for, only the page's own signal carries it through the pause.
    platforms = [changed(name, quiet_ms=500, **(always if name == "chatgpt" else {}),
                         **({"stream": None} if name in ("doubao", "qianwen", "kimi") else {}))
                 for name in SKINS]
    records = by_platform(ws.run(asking(platforms, mode="deep")))
    for name, record in records.items():
        assert (record["final_answer"], record["read_from"]) == (ANSWER, "page"), name
        assert record["thinking_process"] == ("" if name in ("doubao", "chatgpt") else THINKING)
    assert citations(records["deepseek"]) == citations(records["kimi"]) == [CITED]
    assert citations(records["doubao"]) == [CITED, RETRIEVED]
    assert [name for name, record in records.items() if not record.get("citations_known")] == [
        "yuanbao", "qianwen"]  # Their pages show no addresses.
    assert [source["title"] for source in records["doubao"]["sources"]] == ["评测", "新闻"]


def test_a_mode_that_is_not_what_it_says_fails(ws, chat):
    stuck_on = chat("deepseek", deep=True, toggle_sticks=False)
    chat("kimi", deep=True)
    records = by_platform(ws.run(asking([changed("deepseek"), changed("kimi", modes=None)]),
                                 code=3))
    assert "quick mode cannot be confirmed" in records["deepseek"]["error"]
    assert "thinking is on in quick mode" in records["kimi"]["error"]
    stuck_on.deep = False
    [record] = ws.run(asking([changed("deepseek")], mode="deep"), code=3)["outputs"]
    assert "does not stay set" in record["error"] and not stuck_on.questions


def test_thinking_and_its_header_stay_out_of_a_one_letter_answer(ws, chat):
    chat("deepseek", lambda _: Turn("4", "2加2等于4。"))
    platforms = ["deepseek", {**changed("deepseek", stream=None), "name": "page"}]
    for record in ws.run(asking(platforms, "2+2", mode="deep"))["outputs"]:
        assert (record["final_answer"], record["thinking_process"]) == ("4", "2加2等于4。")


def test_the_previous_answer_is_never_taken(ws, chat):
    replies = iter([Turn("新的回答", step_s=0.3), Turn(silent=True)])
    chat("qianwen", lambda _: next(replies), old_turn=True)
    platform = changed("qianwen", stream=None, quiet_ms=100, patience_ms=8000)
    run = ws.run(asking([platform], "一", "二"), code=3)
    assert [record["final_answer"] for record in run["outputs"]] == ["新的回答", ""]
    assert "no answer appeared" in run["outputs"][1]["error"]
    assert OLD_ANSWER not in json.dumps(run["outputs"], ensure_ascii=False)


def test_a_question_that_is_typed_but_not_sent_fails(ws, chat):
    chat("doubao", deaf=True, old_turn=True)
    [record] = ws.run(asking([changed("doubao", patience_ms=8000)]), code=3)["outputs"]
    assert record["status"] == "failed" and "did not send it" in record["error"]


def test_a_withdrawn_answer_is_refused_and_a_cut_one_is_tried_only_as_often_as_allowed(ws, chat):
    deepseek = chat("deepseek", lambda question: Turn(
        ANSWER, withdrawn=question.text == "撤回", cut=question.text == "中断"))
    run = ws.run(asking(["deepseek"], "撤回", "中断"), code=3)
    assert [record["status"] for record in run["outputs"]] == ["refused", "failed"]
    assert "broke off" in run["outputs"][1]["error"]
    assert [question.text for question in deepseek.questions] == ["撤回", "中断", "中断"]
    deepseek.unknown_stream = True
    assert ws.run(asking(["deepseek"], "撤回")).counts == {"refused": 1}


def test_a_stale_layout_stops_the_platform_unless_the_stream_still_tells(ws, chat, site):
    point_preset(ws, "kimi", site("redesigned").url)
    chat("deepseek")
    unseen = {"name": "new", "type": "web_chat", "limits": {"attempts": 1},
              "params": {"url": site("unseen").url, "auto_calibrate": False}}
    platforms = [changed("kimi", patience_ms=3000), unseen, changed("deepseek", turn=".gone")]
    run = ws.run(asking(platforms, "一", "二"), code=3)
    assert run.counts == {"succeeded": 2, "failed": 2, "pending": 2}
    for record in run["outputs"]:
        if record["platform"] == "deepseek":
            assert record["final_answer"] == "回答：" + record["query"]
            assert "screenshot" not in record
        else:
            assert f"sounding init-profile {record['platform']} --calibrate" in record["error"]
            assert jpeg_size(Path(re.search(r"/\S+\.jpg", record["error"])[0]))[0] > 1200


def test_a_wall_and_a_challenge_stop_only_their_platforms_until_resume(ws, chat):
    kimi, doubao = chat("kimi", logged_in=False), chat("doubao", challenge="on_send")
    deepseek = chat("deepseek")
    run = ws.run(asking(["kimi", "doubao", "deepseek"], "一", "二"), code=3)
    assert run.counts == {"succeeded": 2, "failed": 2, "pending": 2}
    assert re.search("kimi stopped: .*login.*sounding init-profile kimi", run.stderr)
    assert re.search("doubao stopped: .*challenge.*sounding init-profile doubao", run.stderr)
    kimi.logged_in, doubao.challenge = True, None
    assert ws.command("resume", run.id).counts == {"succeeded": 6}
    assert [len(each.questions) for each in (kimi, doubao, deepseek)] == [2, 2, 2]


def test_a_person_is_told_and_waited_for_while_the_others_go_on(ws, chat):
    kimi, qianwen = chat("kimi", logged_in=False), chat("qianwen", challenge="visible")
    deepseek = chat("deepseek")
    with screen(ws) as terminal:
        config = ws.write("exp.yaml", asking(["kimi", "qianwen", "deepseek"]))
        process = ws.start("run", config, stdin=terminal)
        until(lambda: len(kimi.loads) == 2 and qianwen.loads and deepseek.questions)
        assert not kimi.questions and not qianwen.questions
        kimi.log_in()
        qianwen.challenge = None
        done = ws.finish(process, 0)
    assert "kimi: the site asks for a login" in done.stderr
    assert "qianwen: the site shows a challenge" in done.stderr
    assert len(kimi.questions) == len(qianwen.questions) == 1


def test_a_login_survives_until_it_is_forced_out(ws, chat):
    deepseek = chat("deepseek", logged_in=False)
    assert "asks for a login" in ws.call("init-profile", "deepseek", "--check", code=1).stdout
    with screen(ws):
        process = ws.start("init-profile", "deepseek")
        until(lambda: len(deepseek.loads) == 3)
        deepseek.log_in()
        assert "deepseek: ready" in ws.finish(process, 0).stdout
    assert (ws.folder / "browser_profiles/deepseek").stat().st_mode & 0o777 == 0o700
    assert "no display" in ws.call("init-profile", "deepseek", "--force", code=1).stdout
    assert ws.run(asking(["deepseek"])).counts == {"succeeded": 1}
    with screen(ws):
        loads = len(deepseek.loads)
        process = ws.start("init-profile", "deepseek", "--force")
        until(lambda: len(deepseek.loads) > loads)
        deepseek.log_in()
        ws.finish(process, 0)
    assert not deepseek.person_is_ready, "the site did not ask for a new login"


def test_all_is_the_five_sites(ws, chat):
    sites = {name: chat(name, logged_in=name != "yuanbao") for name in SKINS}
    results = ws.json("init-profile", "all", "--check", code=1)
    assert {result["name"]: result["ready"] for result in results} == {
        name: name != "yuanbao" for name in FIVE}
    assert not sites["chatgpt"].loads and not any(each.questions for each in sites.values())


def test_the_pace_is_twenty_an_hour_and_is_remembered(ws, chat):
    deepseek = chat("deepseek", paced=True)
    config = ws.write("exp.yaml", asking(["deepseek"], repeat=21))
    plan = ws.json("run", config, "--dry-run")
    assert plan["estimated_seconds"] == pytest.approx(3600, rel=0.06)
    assert plan["estimated_cost_rmb"] == 0 and not deepseek.loads
    # Another name for the same account shares its pace.
    runs = [ws.run(asking([{"type": "deepseek", "name": name, "limits": {"per_hour": 400}}]))
            for name in ("first", "second")]
    first, second = (datetime.fromisoformat(run["outputs"][0]["start_time"]) for run in runs)
    assert (second - first).total_seconds() >= 8


def test_the_originals_command_line_and_sampling_file(ws, chat):
    kimi, qianwen = chat("kimi"), chat("qianwen")
    run = ws.command("sample", "run", "--platform", "kimi", "--platform", "qianwen", "--query",
                     "电动车推荐", "--mode", "quick", "--repeat", 2, "--api-key-env", "OPENAI_API_KEY")
    assert len({record["conversation_url"] for record in run["outputs"]}) == 4
    assert len(kimi.loads) == len(qianwen.loads) == 2
    ws.write("sampling.json", {
        "platforms": ["kimi"], "inputs": [{"id": "q1", "query": "电动车推荐"}],
        "mode": "quick", "repeat": 1, "out": "runs",
        "controller": {"model": "gpt-4.1-mini", "api_key_env": "OPENAI_API_KEY"},
        "browser": {"profile_dir": "logins", "use_judge": True}})
    [record] = ws.command("sample", "run", "--config", "sampling.json")["outputs"]
    assert record["final_answer"] == "回答：电动车推荐"
    assert (ws.folder / "logins/kimi").is_dir()


def test_a_browser_that_is_killed_is_started_again(ws, chat):
    pauses = iter([60, 0])
    deepseek = chat("deepseek", lambda _: Turn(ANSWER, pause_s=next(pauses)))
    process = ws.start("run", ws.write("exp.yaml", asking(["deepseek"])), "--format", "json")
    until(lambda: deepseek.questions)
    [main] = [pid for pid, line in browser_processes(ws).items()
              if "--remote-debugging-pipe" in line and "--type=" not in line]
    os.kill(main, signal.SIGKILL)
    folder = Path(json.loads(ws.finish(process, 0).stdout)["run_dir"])
    assert json.loads((folder / "outputs.json").read_text())[0]["final_answer"] == ANSWER
    assert len(deepseek.questions) == 2 and not browser_processes(ws)


def test_a_profile_is_locked_and_nothing_outlives_a_killed_run(ws, chat):
    deepseek = chat("deepseek", lambda _: Turn(ANSWER, pause_s=60))
    process = ws.start("run", ws.write("exp.yaml", asking(["deepseek"])))
    until(lambda: deepseek.questions)
    assert "another process" in ws.call("init-profile", "deepseek", "--check", code=1).stdout
    assert browser_processes(ws)
    assert not any("remote-debugging-port" in line for line in browser_processes(ws).values())
    process.kill()
    until(lambda: not browser_processes(ws))
    assert ws.json("init-profile", "deepseek", "--check")[0]["ready"]


@pytest.mark.parametrize("params, complaint", [
    ({"url": "file:///notes.html"}, "give an address"),
    ({"profile": "../elsewhere"}, "not a path"),
    ({"layout": {"imput": "textarea"}}, "'layout/imput' must be one of"),
    ({"layout": {"turn": {"nth": "last"}}}, "'layout/turn/nth' must be a whole number"),
    ({"layout": {"modes": {"deep": [{"click": "a"}]}}}, "either 'on' or 'off'"),
    ({"layout": {"stream": {"format": "sse"}}}, "must be one of deepseek"),
])
def test_a_mistake_is_refused_before_a_browser_starts(ws, chat, params, complaint):
    chat("deepseek")
    assert complaint in ws.refusal(asking([{"type": "deepseek", "params": params}]))
    assert not (ws.folder / "browser_profiles").exists()


def test_a_withdrawal_is_seen_where_the_preset_has_no_sign_for_it(ws, chat):
    chat("kimi", lambda question: Turn(ANSWER, withdrawn=True))
    chat("yuanbao", lambda question: Turn(ANSWER, withdrawn=True), unknown_stream=True)
    assert ws.run(asking(["kimi", "yuanbao"])).counts == {"refused": 2}


def test_thinking_behind_a_stale_switch_is_not_stored_as_quick(ws, chat):
    chat("deepseek", deep=True)
    stale = {"quick": [{"click": {"css": ".ds-toggle-button", "nth": 0}, "off": ".renamed"}]}
    [record] = ws.run(asking([changed("deepseek", modes=stale)]), code=3)["outputs"]
    assert "thinking is on in quick mode" in record["error"]


def test_a_challenge_on_sending_that_the_person_solves_costs_no_sample(ws, chat):
    doubao = chat("doubao", challenge="on_send")
    with screen(ws) as terminal:
        process = ws.start("run", ws.write("exp.yaml", asking(["doubao"])), stdin=terminal)
        pleas = (line for line in iter(process.stderr.readline, "") if "Please see to it" in line)
        assert next(pleas)
        doubao.challenge = None
        ws.finish(process, 0)


def test_the_browser_inherits_no_key(ws, chat):
    seen = []

    def look_at_the_browser(question):
        for process in browser_processes(ws):
            with suppress(OSError):
                seen.append(Path(f"/proc/{process}/environ").read_bytes())
        return Turn(ANSWER)

    chat("deepseek", look_at_the_browser)
    ws.env["VENDOR_API_KEY"] = "sk-0123456789"
    ws.run(asking(["deepseek"]))
    assert seen and not any(b"sk-0123456789" in variables for variables in seen)
