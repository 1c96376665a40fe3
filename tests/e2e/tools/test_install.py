"""An install that has been moved, used from an empty folder."""

import json
import os
import re
import subprocess

import jsonschema
import openpyxl
import pytest
import yaml
from harness import BUILD, ROOT, SANITIZED

GUIDE = (ROOT / "docs/plugins/writing.md").read_text()


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    subprocess.run(["cmake", "--install", BUILD, "--prefix", folder / "first"], check=True,
                   stdout=subprocess.DEVNULL)
    return (folder / "first").rename(folder / "moved 之后")


@pytest.fixture(autouse=True)
def installed(ws, prefix):
    ws.program = prefix / "bin/sounding"
    ws.env["PATH"] = f"{prefix / 'bin'}{os.pathsep}{ws.env['PATH']}"


def shell(ws, script):
    done = subprocess.run(["bash", "-ec", script], cwd=ws.folder, env=ws.env, text=True,
                          capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_no_installed_text_names_the_checkout_or_the_build(prefix):
    for file in prefix.rglob("*"):
        if file.is_file() and file.suffix != ".so" and file.parent.name != "bin":
            assert str(ROOT).encode() not in file.read_bytes(), file


def test_init_writes_an_experiment_that_runs_and_overwrites_nothing(ws, serve, prefix):
    assert "sounding run demo.yaml" in ws.call("init").stdout
    run = ws.command("run", "demo.yaml")
    assert run.counts == {"succeeded": 114} and (run.folder / "report.html").exists()
    assert all(plugin["file"].startswith(str(prefix)) for plugin in ws.json("plugins", "list"))

    live = yaml.safe_load((ws.folder / "live.yaml").read_text())
    assert live["platforms"] == ["deepseek-api"]
    assert ws.run({**live, "platforms": [serve().platform()]}).counts == {"succeeded": 18}

    ws.write("live.yaml", "mine")
    (ws.folder / "demo.yaml").unlink()
    assert "nothing was written" in ws.call("init", code=2).stderr
    assert (ws.folder / "live.yaml").read_text() == "mine"
    assert not (ws.folder / "demo.yaml").exists()


def test_the_chinese_quick_start_passes_a_dry_run(ws):
    text = (ROOT / "docs/guides/zh/quickstart.md").read_text()
    ws.write("live.yaml", re.search(r"```yaml\n(.*?)```", text, re.S)[1])
    ws.write(".env", "DEEPSEEK_API_KEY=made-up")
    book = openpyxl.Workbook()
    for row in ("问题", "哪款车适合家用？"):
        book.active.append([row])
    book.save(ws.folder / "问题.xlsx")
    assert ws.json("run", "live.yaml", "--dry-run")["planned"] == 5


def test_the_guide_can_be_followed_as_written(ws, prefix):
    blocks = re.findall(r"```sh\n(.*?)```", GUIDE, re.S)
    ws.env["PREFIX"] = str(prefix)
    shown = shell(ws, "\n".join(blocks))
    assert "100% tests passed" in shown and "What to look for." in shown
    assert shown.count("passed    one-finish") == 2

    source = (ws.folder / "has_word/plugin.cpp").read_text()
    assert source in GUIDE and len(source.splitlines()) <= 20
    metrics, = ws.folder.glob("has_word/runs/*/metrics.json")
    assert json.loads(metrics.read_text())["accuracy"]["total"]["accuracy"] == 0.5

    schema = ws.json("schema", "--plugin-dir", "has_word/build/plugins")
    experiment = yaml.safe_load((ws.folder / "has_word/experiment.yaml").read_text())
    jsonschema.validate(experiment, schema)
    experiment["judges"][0]["params"] = {"words": "续航"}
    assert not jsonschema.Draft7Validator(schema).is_valid(experiment)


@pytest.mark.parametrize("kind", ["platform", "source", "metric", "reporter"])
def test_a_new_plugin_builds_and_passes_its_tests(ws, kind):
    commands = ws.call("plugins", "new", kind, "my-first_1").stdout.split("test it:\n")[1]
    count = 2 if SANITIZED else 3
    assert f"100% tests passed, 0 tests failed out of {count}" in shell(ws, commands)


@pytest.mark.parametrize("arguments, words", [
    (["judge", "../up"], "a plugin's name"), (["judge", "中文"], "a plugin's name"),
    (["judge", "rule"], "already"), (["platform", "kimi"], "already"), (["jugde", "a"], "KIND")])
def test_a_new_plugin_needs_a_kind_and_a_name_of_its_own(ws, arguments, words):
    assert words in ws.call("plugins", "new", *arguments, code=2).stderr
    assert not list(ws.folder.iterdir())


def test_the_schema_accepts_the_examples_and_marks_mistakes(ws):
    schema = ws.json("schema")
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    for file in (ROOT / "configs").glob("*.yaml"):
        validator.validate(yaml.safe_load(file.read_text()))
    validator.validate({"platform": "kimi", "mode": "deep", "repeat": 2, "models": [
        {"name": "deepseek-api", "params": {"model": "m"}}], "judges": [
        {"type": "judges.brand_dimension_judge.BrandDimensionJudge",
         "params": {"judge_id": "a", "target_brand": "甲"}}]})
    for wrong in [{"judge": []}, {"platforms": ["kimii"]},
                  {"judges": [{"type": "brand", "params": {}}]},
                  {"platforms": [{"type": "kimi-api", "params": {"protocol": "ftp"}}]}]:
        assert not validator.is_valid(wrong), wrong


def test_the_man_page_has_every_command(ws, prefix):
    page = shell(ws, f"MANWIDTH=200 man --warnings -M '{prefix}/share/man' sounding 2>&1")
    assert "warning:" not in page
    for words in ["sounding plugins check", "sounding path add", "--dry-run", "--workspace VALUE",
                  *(f"sounding {command}" for command in ws.call("complete", "").stdout.split())]:
        assert words in page


@pytest.mark.parametrize("typed, offered", [
    ("re", "rejudge report reset-password resume review"),
    ("plugins c", "check"), ("path ver", "verify"),
    ("--workspace plugins ru", "run runs"), ("run --dr", "--dry-run"),
    ("run a --works", "--workspace"), ("run de", ""), ("--out r", ""),
    ("runs --la", "--lang"), ("runs --lang z", "zh")])
def test_bash_completes_commands_and_options(ws, prefix, typed, offered):
    assert shell(ws, f"""source '{prefix}/share/bash-completion/completions/sounding'
        COMP_WORDS=(sounding {typed}); COMP_CWORD={len(typed.split())}
        _sounding sounding; echo "${{COMPREPLY[*]}}" """).strip() == offered
