"""What the terminal says in Chinese, and what stays English."""

import json
import re
import unicodedata

import pytest
from building import NATIVE, compile_library
from harness import BUILD, answers, questions
from standin import error
from team_kit import wait_for

KEY = "sk-0123456789abcdef"
CLOSED = {"message": "A is closed until 9", "code": "source_shop.closed", "args": ["A", "9"]}
CATALOG = """
summary: 了解一家店铺。
messages:
  closed: "{0} 要到 {1} 点才营业"
params:
  key: {help: 存放密钥的变量。}
commands:
  shop source: {summary: 问候店铺。, arguments: {lang: {help: 店铺的语言。}}}
"""


@pytest.fixture(scope="module")
def libraries(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    for kind in ("source", "judge", "reporter"):
        compile_library(NATIVE / "shop.c", folder / f"{kind}_shop.so", f'-DKIND="{kind}"')
    return folder


@pytest.fixture
def zh(ws):
    ws.env["SOUNDING_LANG"] = "zh"
    return ws


@pytest.fixture
def shop(zh, libraries):
    """The third party's plugins, with their catalog in a later folder."""
    zh.write("words/locales/zh/source_shop.yaml", CATALOG)
    zh.env.update(SOUNDING_PLUGIN_PATH=f"{libraries}:{zh.folder / 'words'}",
                  SHOP_SAYS=json.dumps(CLOSED))
    return zh


def english_in(text):
    """Three English words in a row, outside commands, paths and options."""
    text = re.sub(r"`[^`]*`|sounding [ -~]*|\S*[/_]\S*|--\S+", "、", text)
    return re.findall(r"\b[A-Za-z][a-z']*,? [a-z']+,? [a-z]{2,}\b", text)


def width(text):
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


@pytest.mark.parametrize("variables, options, prefix", [
    ({}, [], "error: "),
    ({"LANG": "zh_CN.UTF-8"}, [], "错误："),
    ({"LANG": "zh_CN", "LC_MESSAGES": "C"}, [], "error: "),
    ({"LC_MESSAGES": "C", "LC_ALL": "zh_TW"}, [], "错误："),
    ({"LC_ALL": "", "LC_MESSAGES": "zh"}, [], "错误："),
    ({"LC_ALL": "zh_CN", "SOUNDING_LANG": "en"}, [], "error: "),
    ({"SOUNDING_LANG": "en"}, ["--lang", "zh"], "错误："),
    ({"SOUNDING_LANG": "zh"}, ["--lang=en"], "error: "),
])
def test_the_option_comes_before_the_variable_and_that_before_the_locale(ws, variables, options,
                                                                         prefix):
    ws.env.update(variables)
    assert ws.call("runs", *options, code=2).stderr.startswith(prefix)
    assert ws.call(*options, "runs", "--no-such", code=2).stderr.startswith(prefix)


def test_the_env_file_may_name_the_language(ws):
    ws.write(".env", "SOUNDING_LANG=zh\n")
    assert "不是工作区" in ws.call("runs", code=2).stderr


def test_help_is_chinese_and_aligned(zh):
    page = zh.call("run", "--help").stdout
    assert "用法：sounding run [选项] CONFIG" in page and "显示本帮助并退出" in page
    starts = {width(line[:line.index(words)]) for line in page.splitlines()
              for words in ("实验文件", "检查全部设置", "显示本帮助") if words in line}
    assert starts == {30}


def test_the_man_page_stays_english(ws):
    page = ws.call("manual").stdout
    ws.env["SOUNDING_LANG"] = "zh"
    assert ws.call("manual").stdout == page and "SOUNDING_LANG" in page


@pytest.mark.parametrize("typed, said", [
    ("run", "缺少 CONFIG"), ("db", "还需要给出一个子命令"), ("runs --no-such", "无法识别参数 --no-such"),
    ("runs --lang fr", "--lang 不能是“fr”"), ("serve --port 70000", "不在 0 到 65535 的范围内"),
    ("run a --times 2", "必须同时给出 --every"), ("delete a --client b", "不能与"),
    ("runs --format xml", "--format 不能是“xml”"), ("runs --client", "--client 缺少一个值")])
def test_parse_errors(zh, typed, said):
    assert said in zh.call(*typed.split(), code=2).stderr


def test_a_config_error_keeps_its_place(zh):
    assert zh.refusal("id: a\nrepeat: 0\n") == "错误：exp.yaml:2：“repeat_count”不能小于 1，现在是“0”\n"
    assert "没有名为“brnad”的评判器。你是不是想写“brand”？" in zh.refusal({"judges": ["brnad"]})


@pytest.mark.parametrize("experiment, code", [
    ("repeat: 0", "formats.too_small"), ("judges: [brnad]", "loader.no_plugin"),
    ("a: [", "formats.invalid_yaml")])
def test_a_json_error_is_english_with_the_code_of_what_happened(zh, experiment, code):
    failed = zh.json("run", zh.write("exp.yaml", experiment), code=2)
    assert failed == zh.json("run", "exp.yaml", "--lang", "en", code=2)
    assert failed["code"] == code and failed["error"].startswith("exp.yaml:")


def test_json_is_the_same_in_every_language(shop):
    run = shop.run({"sources": ["shop"]}, code=3)
    assert run.brief["notices"] == ["shop stopped early: A is closed until 9"]
    assert "shop 已停止：A 要到 9 点才营业" in run.stderr
    shop.write("runs/run-stray/outputs.json", [])
    for typed, code in [("runs", 0), ("show latest", 0), ("doctor", 0), ("db check", 0),
                        ("plugins list", 0), ("shop source", 0), ("init-profile a", 1),
                        ("run exp.yaml --dry-run", 0), ("schema", 0)]:
        chinese, english = (shop.call("--lang", language, *typed.split(), "--format", "json",
                                      code=code).stdout for language in ("zh", "en"))
        assert chinese == english, typed


def test_a_services_error_is_translated_through_a_plugin_that_knows_no_messages(shop):
    del shop.env["SHOP_SAYS"]
    shop.write("shop.csv", "问题,回答\n".encode("gb18030"))
    run = shop.run({"sources": ["shop"]}, code=3)
    assert "<shop.csv:1：这不是 UTF-8 编码的文本。" in run.stderr
    assert run["outputs"][0]["error"].startswith("<shop.csv:1: this is not UTF-8 text.")


def test_a_timeout_is_translated(zh, serve):
    server = serve(lambda request: server.release.wait(5) and error(500))
    platform = server.platform(limits={"timeout_s": 0.05, "attempts": 1})
    run = zh.run({"platforms": [platform], "inputs": questions(1)}, code=3)
    assert "o000001 失败：没有在 0.05 秒内完成" in run.stderr


def test_stored_failures_are_read_later_in_the_other_language(shop):
    experiment = {"sources": [*shop.source(answers("好")), "shop"], "judges": ["shop"]}
    run = shop.run(experiment, "--lang", "en", code=3)
    assert "营业" not in run.stderr
    assert run["evals"][0]["error"] == run["outputs"][1]["error"] == CLOSED["message"]
    [notice] = shop.json("show", run.id)["notices"]
    assert notice["zh"] == "shop 已提前停止：A 要到 9 点才营业"

    shop.call("db", "backup", "copy.db")
    shop.call("db", "restore", "copy.db")
    shop.call("rejudge", run.id, "--config",
              shop.write("later.yaml", {"judges": ["shop"], "reporters": ["shop"]}), code=3)
    [written] = shop.folder.glob("runs/*/errors.txt")
    assert written.read_text() == "A 要到 9 点才营业\n" * 2


def test_a_workers_refusal_is_read_in_the_desks_language(team):
    planner = team.plan({"platforms": ["deepseek-api"], "inputs": questions(1)})
    team.worker("--platform", "other")
    wait_for(lambda: "--platform" in team.desk.call("runs").stdout)
    assert "它不在这个工作节点的 --platform 名单中" in team.desk.call("runs", "--lang", "zh").stdout
    planner.kill()


def test_the_log_file_stays_english(shop):
    shop.run({"sources": ["shop"]}, code=3)
    log = (shop.folder / "logs/experiment.log").read_text()
    assert log.isascii() and "info: shop: A is closed until 9" in log


def test_a_third_partys_catalog_has_its_messages_and_help(shop):
    assert "shop：A 要到 9 点才营业" in shop.run({"sources": ["shop"]}, code=3).stderr
    assert shop.call("shop", "source").stdout == "A 要到 9 点才营业\n"
    assert shop.call("init-profile", "a", code=1).stdout == "a：未就绪。A 要到 9 点才营业\n"
    assert "店铺的语言。" in shop.call("shop", "source", "--help").stdout
    shown = shop.call("plugins", "show", "source/shop").stdout
    assert "了解一家店铺。" in shown and "存放密钥的变量。" in shown


def test_a_later_folder_replaces_a_catalog(shop):
    shop.write("later/locales/zh/source_shop.yaml", "messages: {closed: 打烊了}")
    assert shop.call("shop", "source", "--plugin-dir", "later").stdout == "打烊了\n"


def test_a_plugin_with_no_catalog_speaks_english(shop):
    (shop.folder / "words/locales/zh/source_shop.yaml").unlink()
    said = shop.run({"sources": ["shop"]}, code=3).stderr
    assert "错误：shop 已停止：A is closed until 9" in said and "警告" not in said


@pytest.mark.parametrize("catalog", ["messages: {closed: [", "messages: [a]", "params: {key: 1}",
                                     "messages: {closed: a, closed: b}", b"\xff"])
def test_a_broken_catalog_gives_one_warning_and_english(shop, catalog):
    shop.write("words/locales/zh/source_shop.yaml", catalog)
    said = shop.run({"sources": ["shop"]}, code=3).stderr
    assert said.count("语言文件已损坏") == 1 and "source_shop.yaml" in said
    assert "shop 已停止：A is closed until 9" in said
    assert shop.call("shop", "source", "--lang", "zh").stderr.count("语言文件已损坏") == 1


@pytest.mark.parametrize("name", ["../other", "{folder}/words/locales/other", "inner/other"])
def test_a_code_is_never_a_path(shop, name):
    for place in ("other", "zh/inner/other"):
        shop.write(f"words/locales/{place}.yaml", "messages: {closed: 不该读到}")
    code = name.format(folder=shop.folder) + ".closed"
    shop.env["SHOP_SAYS"] = json.dumps({**CLOSED, "code": code})
    assert shop.call("shop", "source").stdout == "A is closed until 9\n"


def test_a_commands_own_lang_is_its_argument(shop):
    assert shop.json("shop", "source", "--lang", "fr")["request"]["lang"] == "fr"
    assert "营业" in shop.call("shop", "source", "--lang", "en").stdout
    assert "closed" in shop.call("--lang", "en", "shop", "source", "--lang", "zh").stdout


def test_no_key_leaks_through_arguments(shop):
    inner = {"message": "A", "code": "source_shop.closed", "args": [KEY, KEY]}
    shop.env.update(SHOP_KEY=KEY, SHOP_SAYS=json.dumps({**CLOSED, "args": [inner, KEY]}))
    source = {"type": "shop", "params": {"key": "SHOP_KEY"}}
    run = shop.run({"sources": [*shop.source(answers("好")), source], "judges": ["shop"],
                    "reporters": ["shop"]}, code=3)
    assert "要到 [redacted] 点才营业" in run.stderr and KEY not in run.stderr
    assert not [file for file in shop.folder.rglob("*")
                if file.is_file() and KEY.encode() in file.read_bytes()]


def test_show_gives_a_verdicts_schema_and_a_presets_title(shop):
    assert shop.json("plugins", "show", "judge/shop")["verdict"] == {"type": "object"}
    assert "verdict" not in shop.json("plugins", "show", "source/file")
    shop.write("words/presets/mine.yaml", {"type": "chat_api", "title": {"en": "Mine", "zh": "我的"}})
    assert shop.json("plugins", "show", "platform/mine")["title"] == {"en": "Mine", "zh": "我的"}


def test_the_main_commands_say_no_english_sentence(zh, serve):
    zh.write("live.json", {"platforms": [serve().platform()], "inputs": questions(1)})
    rule = BUILD / "lib/sounding/plugins/judge_rule.so"
    own = ("init run sample resume rejudge compare runs show review prune delete serve worker db "
           "init-profile doctor plugins schema reset-password").split()
    helps = [*own, "sample run", "db backup", "db restore", "plugins new", "plugins check"]
    commands = [
        "init", "init", "runs", "run demo.yaml --dry-run", "run demo.yaml", "run demo.yaml",
        "run live.yaml", "run missing.yaml", "run live.json --dry-run", "run live.json",
        "doctor --config live.json --call", "doctor deepseek-api", "resume latest", "show previous",
        "rejudge --all --config demo.yaml", "runs", "show nothing", "sample run", "delete latest",
        "delete latest --yes", "compare previous latest", "review latest o000001-1 --decision "
        "correct", "prune", "db check", "db backup a.db", "db backup a.db", "db restore a.db",
        "db rebuild", "worker", "reset-password", "plugins show judge/none",
        f"plugins check {rule}", *(f"{name} --help" for name in helps)]
    for typed in commands:
        process = zh.start(*typed.split())
        said = "".join(process.communicate(timeout=120))
        assert re.search("[\u4e00-\u9fff]", said) and not english_in(said), f"{typed}: {said}"


def test_the_starter_differs_only_in_its_comments(zh):
    for language in ("zh", "en"):
        (zh.folder / language).mkdir()
        zh.call("init", "--lang", language, "--workspace", language)
    for name in ("demo.yaml", "live.yaml"):
        chinese, english = ((zh.folder / language / name).read_text() for language in ("zh", "en"))
        assert re.search("\n# [\u4e00-\u9fff]", chinese) and not english_in(chinese)
        assert re.sub("#.*\n", "", chinese) == re.sub("#.*\n", "", english)


def test_a_verdict_is_shown_in_words_and_a_wrong_id_gets_right_ones(zh):
    zh.call("init")
    zh.call("run", "demo.yaml")
    review = ["review", "latest"]
    zh.call(*review, "o000001-1", "--judge", "brand", "--decision", "uncertain")
    shown = zh.call(*review, "o000001-1", "--judge", "brand").stdout.partition("的评判结果：")[2]
    assert re.search("mentioned +提及远岫S9 +(true|false) +true、false", shown)
    assert re.search(r"brands .*\[.*远岫S9.*\]", shown)
    assert "谈到远岫S9的" in shown and "：不确定" in shown
    assert "{" not in shown and len(shown.splitlines()) < 14
    for wrong in ("o000001", "o000900", "x"):
        assert "如 o000001-1、o000001-2" in zh.call(*review, wrong, "--judge", "brand", code=2).stderr


def test_a_plugins_command_says_which_argument_it_needs(zh):
    page = zh.call("brand", "rivals", "--help").stdout
    assert "[选项] RUN" in page and "latest" in page
    assert "缺少 RUN" in zh.call("brand", "rivals", code=2).stderr


def test_a_login_that_was_not_checked_is_not_called_ready(zh):
    assert re.search("kimi +待确认 +需要登录", zh.call("doctor", "kimi").stdout)
