"""`sounding plugins check`."""

import json

import pytest
from building import NATIVE, compile_library
from harness import BUILD, ROOT, SANITIZED

CHECKS = ["exports", "schema", "create-destroy", "one-finish", "cancellation", "host-failures",
          "split-streams", "commands", "corrections", "comparisons", "empty-input", "huge-input"]
BUNDLED = sorted((BUILD / "lib/sounding/plugins").glob("*.so"))
PARAMS = {
    "judge_demand": {"llm": "referee"},
    **dict.fromkeys(["judge_facts", "metric_facts"],
                    {"sheet": str(ROOT / "tests/accuracy/facts_sheet.csv")}),
    "source_path": {"version": "xiaohongshu-search", "values": {"keyword": "装修"}},
}
NEED_A_SERVICE = {"judge_demand", "platform_web_chat", "reporter_pdf", "source_path",
                  "source_weibo_scraper"}
BOARD = {"ok": 1, "data": {"realtime": [
    {"word": f"示例话题{n}", "num": 9000 - n, "flag": 1, "realpos": n + 1} for n in range(12)]}}


def unruly(ws, *options):
    return compile_library(NATIVE / "unruly_platform.c", ws.folder / "unruly.so", *options)


def results(ws, *arguments, code=0, seconds=600):
    checks = ws.json("plugins", "check", "--time-limit", seconds, *arguments, code=code)["checks"]
    return {check["name"]: (check["result"], check["detail"]) for check in checks}


def failures(ws, *arguments):
    return {name: detail for name, (result, detail) in results(ws, *arguments, code=1).items()
            if result == "failed"}


@pytest.mark.parametrize("file", BUNDLED, ids=lambda file: file.stem)
def test_every_bundled_plugin_passes(ws, file):
    found = results(ws, file, "--params", ws.write("params.yaml", PARAMS.get(file.stem, {})),
                    code=3 if file.stem in NEED_A_SERVICE else 0,
                    seconds=600 if SANITIZED else 90)
    assert list(found) == CHECKS
    assert found["one-finish"][0] == "passed"
    unchecked = {name for name in found if found[name][0] == "unchecked"}
    assert unchecked <= {"schema", "comparisons" if file.stem == "reporter_pdf" else "corrections"}


def test_given_replies_are_split_and_may_have_a_head(ws):
    ws.write("replies/board.json", BOARD)
    ws.write("replies/slow.http", "HTTP/1.1 429 Too Many\r\nRetry-After: 2\r\n\r\n{}")
    weibo = BUILD / "lib/sounding/plugins/source_weibo_scraper.so"
    found = results(ws, weibo, "--replies", "replies")
    assert found["schema"] == found["split-streams"] == ("passed", "")
    split = failures(ws, unruly(ws, '-DBREAKS="splits"'), "--replies", "replies")
    assert "with the reply board.json split into single bytes" in split["split-streams"]


def test_a_plugin_that_keeps_the_rules_passes_every_check(ws):
    assert {name: result for name, (result, _) in results(ws, unruly(ws)).items()} == {
        name: "skipped" if name in ("commands", "corrections", "comparisons") else "passed"
        for name in CHECKS}


@pytest.mark.parametrize("option, check, words", [
    ("-DEXTRA_EXPORT", "exports", "also exports helper"),
    ('-DDEFAULT="0.5"', "schema", "the default of 'tries' must be a whole number"),
    ('-DBREAKS="details"', "schema", "details[sources] does not fit"),
    ('-DBREAKS="no result"', "schema", "SOUNDING_OK and no result"),
    ('-DBREAKS="instances"', "create-destroy", "crashed (SIGSEGV)"),
    ('-DBREAKS="cancellation"', "cancellation", "went on starting operations"),
    ('-DBREAKS="failures"', "host-failures", "hides the failure"),
    ('-DBREAKS="splits"', "split-streams", "another result"),
    ('-DBREAKS="empty"', "empty-input", "crashed (SIGSEGV)"),
    ('-DBREAKS="huge"', "huge-input", "hung for 2 s"),
])
def test_each_check_alone_finds_the_plugin_that_breaks_it(ws, option, check, words):
    patience = ["--hang-after", 2] if check == "huge-input" else []
    found = failures(ws, unruly(ws, option), *patience)
    assert list(found) == [check] and words in found[check]


@pytest.mark.parametrize("rule, words", [("no finish", "neither finished"),
                                         ("two finishes", "finished a call twice")])
def test_a_call_must_finish_exactly_once(ws, rule, words):
    assert words in failures(ws, unruly(ws, f'-DBREAKS="{rule}"'), "--only", "one-finish")[
        "one-finish"]


def test_a_failure_that_recurs_ends_the_checks(ws):
    found = failures(ws, unruly(ws, '-DBREAKS="status"'))
    assert "unknown status" in found["schema"] and "huge-input" not in found


@pytest.mark.parametrize("command, words", [
    ({"name": "mine", "arguments": {"properties": {"format": {}}}}, "cannot be named 'format'"),
    ({"name": "mine", "arguments": {"properties": {"a": True}}}, "the schema of 'a' must be"),
    ({"name": "plugins mine"}, "Sounding's own 'plugins'")])
def test_a_command_that_could_not_be_typed_is_refused_by_its_file(ws, command, words):
    unruly(ws, "-DCOMMAND=" + json.dumps(f'"commands": [{json.dumps(command)}],'))
    message = ws.call("mine", "--plugin-dir", ".", code=2).stderr
    assert "unruly.so" in message and words in message


def test_a_file_that_is_no_plugin_fails_and_one_that_is_absent_is_bad_input(ws):
    assert "cannot be loaded" in failures(ws, ws.write("text.so", "not a library"))["exports"]
    assert "no file absent.so" in ws.call("plugins", "check", "absent.so", code=2).stderr


def test_one_check_runs_in_this_process_and_says_what_it_skips(ws):
    rule = BUILD / "lib/sounding/plugins/judge_rule.so"
    shown = ws.call("plugins", "check", rule, "--only", "split-streams", code=3).stdout
    assert shown.split(None, 2) == ["skipped", "split-streams", "it read no HTTP reply\n"]
    assert "huge-input" in ws.call("plugins", "check", rule, "--only", "size", code=2).stderr


def test_parameters_that_it_refuses_are_bad_input(ws):
    chat = BUILD / "lib/sounding/plugins/platform_chat_api.so"
    for params, words in [({"modle": "m"}, "params.yaml:2: unknown key 'modle'"),
                          ({"base_url": "ftp://x"}, "Give others with --params")]:
        done = ws.call("plugins", "check", chat, "--params", ws.write("params.yaml", params),
                       "--format", "json", code=2)
        assert words in json.loads(done.stdout)["error"]
