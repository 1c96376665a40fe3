"""What the webhook reporter tells, and when."""

import signal
import sqlite3
import threading
from urllib.parse import parse_qs, urlsplit

import pytest
from harness import answers, brand
from standin import Reply
from webhook_kit import KEYWORDS, YES, Hook, topic
from weibo_site import BoardServer, source


@pytest.fixture
def weibo(clock):
    with BoardServer("weibo", clock.now) as server:
        yield server


def test_a_match_is_sent_once_and_again_only_for_the_top_ten_or_a_flag(hook):
    to = hook()
    other = topic("示例天气", 1, "爆")
    steps = [(20, None, ["on_board"]), (11, "热", []), (10, "热", ["top_ten"]), (12, None, []),
             (3, None, []), (2, "沸", ["boiling"]), (1, "爆", ["exploding"]), (1, "爆", [])]
    for rank, label, reasons in steps:
        assert to.run(other, topic("示例露营", rank, label), **KEYWORDS).topics() == (
            [("示例露营", *reasons)] if reasons else []), (rank, label)
    assert to.run(other, **KEYWORDS).bodies() == []
    assert to.run(topic("示例露营", 5), topic("示例咖啡", 4, "爆"), **KEYWORDS).alerts() == [{
        "type": "topic", "word": "示例咖啡", "rank": 4, "heat": 1000, "label": "爆",
        "matches": ["咖啡"], "source_url": topic("示例咖啡")["source_url"],
        "seen_at": "2026-04-13T09:30:00+08:00", "reasons": ["on_board", "top_ten", "exploding"]}]


def test_a_latin_keyword_alerts_only_as_a_whole_word(hook):
    board = [topic("示例AirPods降价", 21), topic("示例AI手机", 22), topic("示例iPhone17", 23)]
    judges = [{"type": "rule", "params": {"contains_any": ["AI", "iPhone"]}}]
    alerts = hook().run(*board, judges=judges).alerts()
    assert [(alert["word"], alert["matches"]) for alert in alerts] == [
        ("示例AI手机", ["AI"]), ("示例iPhone17", ["iPhone"])]


def test_with_no_judge_every_topic_is_sent_once_by_rank_whatever_its_link(hook):
    board = [topic("乙", 30), topic("甲", 12), topic("甲", 13, url="https://example.com/other")]
    assert hook().run(*board).topics() == [("甲", "on_board"), ("乙", "on_board")]


def test_an_imported_table_of_topics_is_read(ws, hook):
    to = hook()
    ws.write("board.csv", "kind,id,text,rank,label\ntopic,1,示例露营,3,沸\ntopic,2,示例咖啡,,\n")
    to.run(sources=[{"type": "file", "params": {"path": "board.csv"}}])
    assert to.topics() == [("示例露营", "on_board", "top_ten", "boiling"), ("示例咖啡", "on_board")]


def test_each_destination_and_experiment_has_its_own_judges_and_memory(hook):
    every, cars = hook(), hook(variable="CARS_URL", judge="brand")
    board = [topic("理想L9露营", 21), topic("蔚来ES8发布", 22), topic("示例咖啡", 23), topic("无关")]
    both = {"judges": brand()["judges"] + KEYWORDS["judges"],
            "reporters": [every.reporter, cars.reporter]}
    for experiment in ("one", "two"):
        every.run(*board, id=experiment, **both)
        assert [alert["matches"] for alert in every.alerts()] == [
            ["理想L9", "露营"], ["蔚来ES8"], ["咖啡"]]
        assert [alert["matches"] for alert in cars.alerts()] == [["理想L9"], ["蔚来ES8"]]


def test_a_change_of_brand_repeats_nothing_and_loses_nothing(hook):
    to = hook()
    to.run(topic("蔚来ES8发布"), judges=brand()["judges"]).bodies()
    to.reply = Reply([], 503)
    to.run(topic("问界M9发布"), judges=brand()["judges"]).bodies()
    to.reply = YES["json"]
    assert to.run(topic("蔚来ES8发布"), judges=brand("蔚来ES8", [])["judges"]).topics() == [
        ("问界M9发布", "on_board")]


def test_processes_at_once_send_each_topic_once(ws, serve):
    to = Hook(ws, serve).run(topic("第一"))
    words = [f"示例{number}" for number in range(30)]
    config = ws.write("exp.yaml", to.experiment([topic(word) for word in words]))
    for process in [ws.start("run", config) for _ in range(4)]:
        ws.finish(process, 0)
    assert sorted(alert["word"] for alert in to.alerts()) == sorted(["第一", *words])


def test_what_a_killed_process_was_sending_is_sent_later(ws, hook, clock):
    to = hook()
    to.reply = Reply([to.server.release.wait])
    process = ws.start("run", ws.write("exp.yaml", to.experiment([topic("示例")])))
    to.server.wait_for_requests(1)
    process.kill()
    process.wait()
    to.reply = YES["json"]
    assert to.topics() == [("示例", "on_board")]
    assert to.run(topic("示例")).topics() == []
    clock.advance(601)
    assert to.run(topic("示例")).topics() == [("示例", "on_board")]


def test_a_stale_board_is_one_outage_and_no_news(hook, clock):
    to = hook(language="en")
    old = topic("示例", 1, stale=True, at="2026-04-13T08:00:00+08:00")
    assert to.run(old).text().splitlines()[1:] == [
        "【Outage】 Since 2026-04-13 09:30 UTC+08:00. The next word of it will be its recovery.",
        "No fresh board from weibo. The last is of 2026-04-13 08:00 UTC+08:00."]
    clock.advance(600)
    assert to.run(old).bodies() == []
    for expected in (["recovery", "topic"], []):
        assert [alert["type"] for alert in to.run(topic("示例", 1)).alerts()] == expected
    assert [alert["type"] for alert in to.run(old).alerts()] == ["outage"]


def test_a_watch_of_weibo_through_failure_staleness_and_recovery(hook, clock, weibo):
    to = hook()

    def told(code=0):
        clock.advance(600)
        return [(alert["type"], *alert.get("reasons", ()),
                 *(trouble["cause"] for trouble in alert.get("troubles", ())))
                for alert in to.run(sources=[source(weibo)], code=code, **KEYWORDS).alerts()]

    weibo.refuse(418)
    assert [told(3), told(3)] == [[("outage", "source_failed")], []]
    weibo.show("示例天气", "示例 露营+100%")
    assert told() == [("recovery",), ("topic", "on_board", "top_ten")]
    link = to.server.requests[-1].body["text"].split()[-1]
    assert "示例 露营+100%" in parse_qs(urlsplit(link).query)["q"][0]
    assert [told() for _ in range(6)] == [[]] * 6
    weibo.refuse(432)
    assert [told(3), told(3)] == [[("outage", "stale")], []]
    weibo.show({"word": "示例 露营+100%", "flag": 4, "label_name": "爆"})
    assert [told(), told()] == [[("recovery",), ("topic", "exploding")], []]


def test_stopping_a_run_is_no_outage(ws, hook, weibo):
    to = hook()
    asked = threading.Event()
    weibo.reply = lambda request: (asked.set(), weibo.closing.wait())
    config = ws.write("exp.yaml", to.experiment([], sources=[source(weibo)]))
    process = ws.start("run", config, "--grace", 0)
    assert asked.wait(60)
    process.send_signal(signal.SIGINT)
    assert "is incomplete" in ws.finish(process, 3).stderr
    assert to.bodies() == []


def test_what_is_remembered_of_a_topic_expires_with_its_last_sighting(hook, clock, weibo):
    to, day = hook(), 86_400

    def told(word, after):
        clock.advance(after)
        weibo.show(word)
        to.run(sources=[source(weibo, retention_days=1)])
        return [alert["word"] for alert in to.alerts() if alert["type"] == "topic"]

    assert [told("甲", 0), told("甲", day - 60), told("甲", day - 60)] == [["甲"], [], []]
    to.reply = Reply([], 503)
    assert told("乙", 60) == ["乙"]
    to.reply = YES["json"]
    assert told("甲", day + 1) == ["甲"]


def test_an_undelivered_outage_comes_before_its_recovery(hook, clock):
    to = hook()
    to.reply = Reply([], 403)
    to.run(topic("示例", stale=True)).bodies()
    to.reply = YES["json"]
    clock.advance(600)
    outage, recovery, _ = to.run(topic("示例")).alerts()
    assert (outage["type"], recovery["since"], recovery["until"]) == (
        "outage", "2026-04-13T09:30:00+08:00", "2026-04-13T09:40:00+08:00")


def test_a_judge_that_fails_on_every_topic_is_an_outage(hook, serve):
    to, model = hook(), serve(lambda request: Reply([], 400))
    judged = {"models": [model.platform("referee")], **brand(llm="referee")}
    (alert,) = to.run(topic("理想L9"), code=3, **judged).alerts()
    assert [trouble["cause"] for trouble in alert["troubles"]] == ["judge_failed"]


def test_resume_and_rejudge_of_an_old_board_tell_nothing(ws, hook, clock):
    to = hook()
    first = to.run(topic("示例露营"), topic("示例天气"), **KEYWORDS).last
    clock.advance(600)
    assert len(to.run(topic("示例露营", stale=True)).bodies()) == 2
    ws.command("resume", first.id)
    again = {"id": "watch", "reporters": [to.reporter],
             "judges": [{"type": "rule", "params": {"contains": ["天气"]}}]}
    ws.command("rejudge", first.id, "--config", ws.write("again.yaml", again))
    assert to.bodies() == []


@pytest.mark.parametrize("language, lines", [
    ("en", ["【Complete】 {}: 3 of 4 succeeded, 1 refused.",
            "· 理想L9 Inclusion Rate: 50.0% (n = 2, 95% interval {}, unbranded questions)",
            "· Agreement Reviewer Agreement: unknown"]),
    ("zh", ["【已完成】{}：成功 3 条，共 4 条，拒答 1 条。",
            "· 理想L9 被引用率：50.0%（n = 2，95% 区间 {}，仅计不含品牌名的问题）",
            "· 一致性 复核一致率：暂无数据"])])
def test_any_experiment_gets_one_summary_in_its_language(ws, hook, language, lines):
    to = hook("wecom")
    records = [*answers("理想L9", "蔚来ES8"), *answers("理想L9", query="理想L9好吗？"),
               {**answers("")[0], "status": "refused"}]
    run = to.run(*records, language=language, judges=brand()["judges"],
                 metrics=["brand", "agreement"]).last
    ends = run["metrics"]["brand"]["by_question_type"]["unbranded"]["intervals"]["inclusion_rate"]
    interval = {"en": " to ", "zh": " 至 "}[language].join(f"{end:.1%}" for end in ends)
    # test_field.py has the lines about ranks.
    said = [line for line in to.text().splitlines() if "Top-1" not in line and "首位" not in line]
    assert "\n".join(said) == "\n".join(["### Sounding · watch", *lines]).format(run.id, interval)
    ws.command("resume", run.id)
    assert to.bodies() == []


def test_a_partial_run_says_so_and_its_completion_is_told(ws, hook, serve):
    to, platform = hook(), serve()
    working, platform.script = platform.script, lambda request: Reply([], 400)
    run = ws.run({"platforms": [platform.platform()], "inputs": ["q"], "reporters": [to.reporter]},
                 code=3)
    assert "【未完成】" in to.text()
    platform.script = working
    ws.command("resume", run.id)
    (alert,) = to.alerts()
    assert (alert["partial"], alert["counts"]["succeeded"]) == (False, 1)


def test_a_sent_topic_leaves_no_text_in_the_state(ws, hook):
    ws.env.pop("SOUNDING_DATABASE_URL", None)
    hook().run(topic("示例"))
    ledger = sqlite3.connect(ws.folder / ".sounding/ledger.db")
    (kept,), = ledger.execute(
        "SELECT group_concat(key || value) FROM state WHERE owner = 'reporter/webhook'")
    assert "on_board" in kept and "示例" not in kept
