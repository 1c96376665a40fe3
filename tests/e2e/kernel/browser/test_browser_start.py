"""Browsers that cannot be used, and pages that refuse one. WSL and snap are stand-in programs."""

import shutil
from pathlib import Path

import pytest

from path_kit import NOWHERE, Pages, add, plain, point_presets, replay_all

pytestmark = pytest.mark.usefixtures("browser_env")

READ = {"read": {"kind": "note", "id": {"css": "#note"}, "text": {"css": "#note"}}}
NOTE = {"/": "<p id=note>你好</p>"}


def program(ws, name, content):
    (ws.folder / ws.write(name, content)).chmod(0o755)
    return ws.folder / name


def reading(origin, page="/", timeout_s=60):
    return plain(origin, {"open": origin + page}, {**READ, "timeout_s": timeout_s})


def error_of(ws):
    [row] = ws.command("path", "run", add(ws, reading(NOWHERE)), "--headless", code=3)["outputs"]
    return row["error"]


def test_a_browser_that_will_not_start_has_its_last_words_and_few_tries(ws):
    ws.env["SOUNDING_BROWSER"] = str(program(ws, "broken", f"""#!/bin/sh
        echo >> {ws.folder}/starts; seq 100000
        printf 'libnss3.so: \\033[31mmissing\\n' >&2; exit 127"""))
    version = add(ws, reading(NOWHERE))
    words = [{"kind": "topic", "id": str(number), "text": "a"} for number in range(5)]
    run = ws.run({"browser": {"headless": True}, "sources": [
        {**ws.source(words)[0], "name": "words"},
        {"type": "path", "params": {"version": version}, "from": {"source": "words", "limit": 5}}]},
        code=3)
    [error] = [row["error"] for row in run["outputs"] if row["status"] == "failed"]
    assert "exited with status 127" in error and "100000 | libnss3.so: " in error
    assert "missing" in error and "\033" not in error and len(error) < 1500
    assert len((ws.folder / "starts").read_text()) == 3


def test_a_virtual_display_that_will_not_start_has_its_last_words(ws):
    program(ws, "bin/Xvfb", "#!/bin/sh\necho no keymap >&2; exit 1")
    ws.env["PATH"] = f"{ws.folder}/bin:{ws.env['PATH']}"
    [row] = ws.command("path", "run", add(ws, reading(NOWHERE)), code=3)["outputs"]
    assert "Xvfb exited with status 1, and its last words were: no keymap" in row["error"]


def test_a_page_that_refuses_is_reported_with_its_status(ws):
    served = {"/forbidden": (403, "<h1>Forbidden</h1>"), "/empty": (461, None),
              "/moved": (302, "/empty"), "/gone": (404, "<p>?"), "/down": (503, None),
              "/link": "<a href=/forbidden>on</a>", "/works": (404, NOTE["/"]), "/other": "<p>?"}
    with Pages(served) as pages:
        cases = {page[1:]: (reading(pages.origin, page, 2), {}) for page in served}
        cases["link"][0]["steps"].insert(1, {"click": "a"})
        readings = replay_all(ws, cases, code=3)
        for name, status in {"forbidden": 403, "empty": 461, "moved": 461, "gone": 404,
                             "down": 503, "link": 403}.items():
            assert readings[name].outcome == ("failed", "http_error"), name
            assert f"the site answered with HTTP {status}" in readings[name].error
        assert readings["works"].ids == ["你好"]
        assert readings["other"].outcome == ("failed", "failed")
        served["/explore"] = (403, None)
        point_presets(ws, pages.origin)
        assert "HTTP 403" in ws.call("init-profile", "xiaohongshu", "--check", code=1).stdout


@pytest.mark.parametrize("content", [
    b"MZ\x90\0", b'#!/bin/sh\n"/mnt/c/Program Files/Microsoft/Edge/Application/msedge.exe" "$@"'],
    ids=["itself", "script"])
def test_a_windows_browser_is_never_used(ws, content):
    ours = Path(ws.env["SOUNDING_BROWSER"])
    ws.env["SOUNDING_BROWSER"] = str(program(ws, "windows/chromium", content))
    assert "is a Windows browser" in error_of(ws)
    del ws.env["SOUNDING_BROWSER"]
    usual, ws.env["PATH"] = ws.env["PATH"], f"{ws.folder}/windows"
    assert "sudo apt install chromium" in error_of(ws)
    program(ws, "linux/chromium", ours.read_text())
    ws.env["PATH"] += f":{ws.folder}/linux:{usual}"
    with Pages(NOTE) as pages:
        ws.command("path", "run", add(ws, {**reading(pages.origin), "name": "real"}), "--headless")


def test_a_missing_chinese_font_is_named(ws):
    latin = next(Path("/usr/share/fonts").rglob("DejaVuSans.ttf"))
    with Pages(NOTE) as pages:
        version = add(ws, reading(pages.origin))
        assert "font" not in ws.command("path", "run", version, "--headless").stderr
        ws.write("fonts/latin.ttf", latin.read_bytes())
        ws.write("fonts.conf", f"<fontconfig><dir>{ws.folder}/fonts</dir></fontconfig>")
        ws.env["FONTCONFIG_FILE"] = str(ws.folder / "fonts.conf")
        assert "fonts-noto-cjk" in ws.command("path", "run", version, "--headless").stderr


@pytest.fixture(params=["link", "script"])
def snap(ws, request):
    """A browser that, like Ubuntu's, can use only what is in sight in the home folder."""
    home = ws.folder / "home"
    home.mkdir()
    confined = program(ws, "usr/snap", f"""#!/bin/sh
        for path in "$XAUTHORITY" "${{2#--user-data-dir=}}" "$(readlink /proc/$$/fd/2)"; do
          case $path in {home}/.*) exit 13;; {home}/*) ;; *) exit 13;; esac
        done
        exec {ws.env["SOUNDING_BROWSER"]} "$@" """)
    link = ws.folder / "snap/bin/chromium"
    link.parent.mkdir(parents=True)
    link.symlink_to(confined)
    script = program(ws, "usr/chromium-browser", f'#!/bin/sh\nexec {link} "$@"')
    ws.env.update(HOME=str(home), SOUNDING_BROWSER=str(link if request.param == "link" else script))
    return home


def test_a_snap_gets_a_profile_that_it_can_use(ws, snap):
    counting = """<p id=note></p><script>
      note.textContent = localStorage.visits = Number(localStorage.visits ?? 0) + 1</script>"""
    with Pages({"/": counting}) as pages:
        version = add(ws, reading(pages.origin))
        assert ws.command("path", "run", version)["outputs"][0]["text"] == "1"
        [data] = (snap / "snap/chromium/common/sounding").iterdir()
        assert data.stat().st_mode & 0o777 == 0o700 and (data / "Default").is_dir()
        # The login follows a workspace that is moved.
        for name in (".sounding", "browser_profiles"):
            shutil.move(ws.folder / name, snap / ".hidden" / name)
        moved = ws.command("path", "run", version, "--workspace", snap / ".hidden")
        assert moved["outputs"][0]["text"] == "2"


def test_a_folder_of_the_users_that_a_snap_cannot_use_is_explained(ws, snap):
    with Pages(NOTE) as pages:
        source = {"type": "path", "params": {"version": add(ws, reading(pages.origin))}}
        for folder in ("logins", "home/.logins"):
            [row] = ws.run({"browser": {"profile_dir": folder}, "sources": [source]},
                           code=3)["outputs"]
            assert "is a snap" in row["error"] and "Set browser.profile_dir" in row["error"]
        ws.run({"browser": {"profile_dir": "home/logins"}, "sources": [source]})
    assert (snap / "logins/xiaohongshu/Default").is_dir()
