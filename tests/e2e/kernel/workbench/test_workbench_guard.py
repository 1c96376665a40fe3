"""What the browser may not name: programs, folders, other files, and new addresses for keys."""

import json

import pytest
from harness import Workspace, answers, brand
from standin import answer, error
from workbench_client import Workbench

KEY = "sk-synthetic-0123456789"
ROW = json.dumps({"id": "q", "query": "机密", "platform": "app", "final_answer": "机密"})


@pytest.fixture
def home(tmp_path):
    """A workspace with something beside it."""
    workspace = Workspace(tmp_path / "home")
    workspace.write(".env", f"OWN_KEY={KEY}\nOTHER_KEY={KEY}x\nDEEPSEEK_API_KEY={KEY}y\n")
    workspace.write("../outside/rows.jsonl", ROW)
    yield workspace
    workspace.close()


def refuses_everywhere(bench, document):
    """As a form, as YAML, and as a file that was saved before."""
    file = bench.ws.write("experiments/earlier.yaml", document)
    for given in ({"document": document}, {"yaml": json.dumps(document)}, {"file": file}):
        for path in ("runs", "experiments/check"):
            assert bench.post(path, given, 403)["code"] == "forbidden"
    return bench.post("experiments", {"name": "new", "document": document}, 403)["message"]


def test_no_program_and_no_folder(home, serve):
    bench = Workbench(home)
    plain = {"sources": home.source(answers("好")), **brand()}
    run = bench.run(plain)
    for more in ({"out": "runs"}, {"out": "configs"}, {"browser": {"program": "./mine"}},
                 {"browser": {"profile_dir": "../outside"}},
                 {"controller": {"base_url": serve().origin, "api_key_env": "OWN_KEY"}}):
        refuses_everywhere(bench, {**plain, **more})
        bench.post(f"runs/{run}/rejudge", {"document": {**brand(), **more}}, 403)
    bench.post("runs", {"yaml": "<<: {out: configs}\nplatforms: [kimi]\ninputs: [a]"}, 403)
    for params in ({"profile": "deepseek"}, {"url": serve().origin}, {"layout": {"body": "body"}}):
        refuses_everywhere(bench, {"inputs": ["好"],
                                   "platforms": [{"type": "kimi", "params": params}]})
    bench.post("experiments/check", {"document": {"inputs": ["好"], "platforms": ["kimi"]}})
    bench.post("runs", {"document": {**plain, "judges": ["./uploads/mine.so"]}}, 400)
    bench.post("runs", {"document": {**plain, "plugin_dir": "uploads"}}, 400)
    bench.post("logins", {"name": "../outside"}, 403)
    assert len(bench.get("runs")) == 1 and not (home.folder / "experiments/new.yaml").exists()


def test_only_the_workspaces_ordinary_files_are_read(home):
    outside = home.folder.parent / "outside"
    secrets = [home.write(name, ROW) for name in (
        ".sounding/rows.jsonl", "browser_profiles/kimi/rows.jsonl", "logins/kimi/rows.jsonl")]
    home.write("logins/kimi/sounding.lock", "")
    home.write("keys.txt", f"OWN_KEY={KEY}\n")
    for name, target in {"link.jsonl": outside / "rows.jsonl", "folder": outside,
                         "env.txt": home.folder / ".env"}.items():
        (home.folder / name).symlink_to(target)
    (home.folder / "hard.txt").hardlink_to(home.folder / ".env")
    bench = Workbench(home, "--env-file", "keys.txt")

    for path in (*secrets, ".env", "../.env", "keys.txt", "env.txt", "hard.txt", "link.jsonl",
                 "folder/rows.jsonl", "../outside/rows.jsonl", "../../outside/rows.jsonl",
                 str(outside / "rows.jsonl"), str(outside / "rows.json"), ".env\0.txt"):
        for document in ({"dataset": path, "platforms": ["ollama"]},
                         {"dataset": {"path": path}, "platforms": ["ollama"]},
                         {"sources": [{"type": "file", "params": {"path": path}}]}):
            assert "Did you mean" not in refuses_everywhere(bench, document)
        assert bench.send("GET", f"/api/experiments/load?file={path.replace(chr(0), '')}"
                          ).status == 404
    assert "机密".encode() not in bench.heard and KEY.encode() not in bench.heard


def test_a_path_is_read_as_it_will_be_once_it_is_saved(home):
    bench = Workbench(home)
    inside = home.write("datasets/rows.jsonl", ROW)
    for path in (f"../{inside}", inside, str(home.folder / inside)):
        document = {"dataset": path, "platforms": ["ollama"]}
        assert bench.post("experiments/check", {"document": document})["questions"] == 1


def test_files_are_written_only_to_the_browsers_own_folders(home):
    outside = home.folder.parent / "outside"
    bench = Workbench(home)
    document = {"inputs": ["好"], "platforms": ["ollama"]}
    for name in ("../configs/mine", "/mine", "a/b", "a\\b", ".env", "..", "", "a\nb", "长" * 99):
        bench.post("experiments", {"name": name, "document": document}, 400)
        bench.upload(f"{name}.txt", b"question", 400)

    home.write("experiments/.keep", "")
    (home.folder / "experiments/link.yaml").symlink_to(home.folder / ".env")
    bench.post("experiments", {"name": "link", "document": document, "replace": True}, 403)
    bench.get("experiments/load", 404, file="experiments/link.yaml")
    (home.folder / "uploads").symlink_to(outside)
    bench.upload("q.txt", b"question", 403)
    assert [path.name for path in outside.iterdir()] == ["rows.jsonl"]
    assert KEY in (home.folder / ".env").read_text()

    run = bench.run({"sources": home.source(answers("好"))})
    (home.folder / "runs" / run / "link.json").symlink_to(outside / "rows.jsonl")
    for name in ("link.json", "..%2F..%2F.env", "../../.env", ".."):
        assert bench.send("GET", f"/api/runs/{run}/files/{name}").status == 404
    assert bench.send("GET", "/api/evidence/..%2F.env").status == 404


def test_a_key_goes_only_where_its_owner_sends_it(home, serve):
    own, other = serve(), serve()
    keyed = own.platform(api_key_env="OWN_KEY")
    hook = {"format": "json", "url_env": "HOOK_URL", "secret_env": "HOOK_SECRET"}
    home.env.update(HOOK_URL=own.origin + "/hook", HOOK_SECRET=KEY + "z", NEW_URL=other.origin)
    home.write("configs/own.yaml", {"platforms": [keyed],
                                    "reporters": [{"type": "webhook", "params": hook}]})
    bench = Workbench(home)

    moved = other.platform(api_key_env="OWN_KEY")
    preset = {"base_url": other.origin, "api_key_env": "DEEPSEEK_API_KEY"}
    for platform in (moved, {"type": "deepseek-api", "params": preset},
                     other.platform(api_key_env="PATH"), own.platform(api_key_env="OTHER_KEY"),
                     own.platform(api_key_env="OWN_KEY", base_url=own.origin + "/elsewhere"),
                     own.platform(api_key_env="OWN_KEY", backup_api_key_env="DEEPSEEK_API_KEY"),
                     own.platform(api_key_env="OWN_KEY", headers={"X-Forwarded-Host": "other"}),
                     own.platform(api_key_env="OWN_KEY", search_headers={"Host": "other"})):
        refuses_everywhere(bench, {"inputs": ["好"], "platforms": [platform]})
    source = {"sources": home.source(answers("好"))}
    by_model = {"models": [moved], **brand(llm="local")}
    refuses_everywhere(bench, {**source, **by_model})
    for change in ({"url_env": "NEW_URL"}, {"secret_env": "OWN_KEY"}, {"url_env": "HOOK_SECRET"}):
        reporter = {"type": "webhook", "params": {**hook, **change}}
        refuses_everywhere(bench, {**source, **brand(), "reporters": [reporter]})

    # Neither a saved file nor an upload becomes the owner's word, even through a link.
    file = home.write("experiments/earlier.yaml", {"inputs": ["好"], "platforms": [moved]})
    (home.folder / "configs/link.yaml").symlink_to(home.folder / file)
    bench.post("runs", {"file": file}, 403)
    bench.post("runs", {"file": "configs/link.yaml"}, 404)

    another_model = own.platform(api_key_env="OWN_KEY", model="b")
    run = bench.run({"inputs": ["好"], "platforms": [another_model]})
    assert own.requests[0].headers["authorization"] == f"Bearer {KEY}"
    bench.post(f"runs/{run}/rejudge", {"name": "again", "document": by_model}, 403)
    assert other.requests == []
    bench.run({"inputs": ["好"],
               "platforms": [{"type": "deepseek-api", "params": {"base_url": other.origin}}]})
    assert "authorization" not in other.requests[0].headers


def test_the_owners_own_file_may_do_all_that(home, serve):
    server = serve()
    file = home.write("configs/own.yaml", {
        "inputs": ["好"], "out": "kept", "platforms": [server.platform(api_key_env="OWN_KEY")]})
    bench = Workbench(home)
    job = bench.finish(bench.post("runs", {"file": file}))
    assert (home.folder / "kept" / job["run_id"] / "DONE").exists()


def test_no_key_reaches_the_browser(home, serve):
    def echo(request):
        words = "it was " + request.headers["authorization"]
        return answer(request, words) if request.question == "好" else error(400, words)

    keyed = serve(echo).platform(api_key_env="OWN_KEY")
    written = "sk-written-in-a-config-0123"
    home.write("configs/own.yaml",
               f"# {written}\n" + json.dumps({"inputs": ["好", "坏"], "platforms": [keyed]}))
    for name, params in (("a", {"api_key_env": written}), ("b", {"headers": {"X-Key": written}})):
        home.write(f"configs/{name}.yaml",
                   {"inputs": ["好"], "platforms": [serve().platform(name, **params)]})
    bench = Workbench(home)
    bench.run({"sources": home.source(answers(f"a file with {KEY}y"))})
    bench.finish(bench.post("runs", {"file": "configs/own.yaml"}))

    for path in ("platforms", "plugins", "jobs"):
        bench.get(path)
    for listed in bench.get("experiments"):
        bench.send("GET", f"/api/experiments/load?file={listed['file']}")
    for run in bench.get("runs"):
        path = f"runs/{run['run_id']}"
        assert "[redacted]" in json.dumps([bench.get(path), bench.get(f"{path}/records")])
        for file in bench.get(f"{path}/files"):
            bench.send("GET", f"/api/{path}/files/{file['name']}")
    assert KEY.encode() not in bench.heard and written.encode() not in bench.heard


def test_a_teams_ledger_is_not_the_owners_word(home, serve, cluster):
    home.env["SOUNDING_DATABASE_URL"] = cluster.new_url()
    server = serve(lambda request: error(400))
    theirs = Workspace(home.folder.parent / "theirs")
    theirs.env.update(home.env, OWN_KEY="another-key")
    keyed = theirs.run({"inputs": ["好"], "platforms": [server.platform(api_key_env="OWN_KEY")]},
                       code=3).id
    elsewhere = theirs.run({"sources": theirs.source(answers("好")),
                            "out": str(home.folder.parent / "outside")}).id

    bench = Workbench(home)
    assert "OWN_KEY" in bench.post(f"runs/{keyed}/resume", {}, 400)["message"]
    bench.post(f"runs/{elsewhere}/resume", {}, 403)
    bench.get(f"runs/{elsewhere}/files", 403)
    assert len(server.requests) == 1

    home.write("configs/own.yaml", {"platforms": [server.platform(api_key_env="OWN_KEY")]})
    bench.finish(bench.post(f"runs/{keyed}/resume"))
    assert server.requests[1].headers["authorization"] == f"Bearer {KEY}"
