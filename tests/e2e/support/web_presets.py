"""Points the bundled web presets at stand-in sites, and gives the program a person and a screen."""

import os
import pty
import re
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from harness import BUILD

FIVE = ("kimi", "doubao", "deepseek", "yuanbao", "qianwen")
SKINS = (*FIVE, "chatgpt")


def point_preset(ws, name, url, paced=False):
    """A user's preset replaces the bundled one. This one differs in its address and its pace."""
    text = (BUILD / f"lib/sounding/plugins/presets/{name}.yaml").read_text()
    text, moved = re.subn(r"(?m)^  url: [^?\n]*", f"  url: {url}", text)
    assert moved == 1
    if not paced:
        text = re.sub(r"per_minute: [\d.]+", "per_minute: 6000", text)
    ws.write(f"mine/presets/{name}.yaml", text)
    ws.env["SOUNDING_PLUGIN_PATH"] = str(ws.folder / "mine")


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)


def browser_processes(ws):
    """The command lines, by process id, of the browsers that use this workspace's profiles."""
    found = {}
    for folder in Path("/proc").glob("[0-9]*"):
        try:
            line = (folder / "cmdline").read_text(errors="replace")
        except OSError:
            continue
        if f"{ws.folder}/browser_profiles/" in line:
            found[int(folder.name)] = line
    return found


@contextmanager
def screen(ws):
    """Gives the workspace a display, and yields a terminal to use as stdin."""
    arguments = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]
    server = subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    keyboard, terminal = pty.openpty()
    try:
        ws.env["DISPLAY"] = ":" + server.stdout.readline().decode().strip()
        yield terminal
    finally:
        del ws.env["DISPLAY"]
        os.close(keyboard)
        os.close(terminal)
        server.terminate()
        server.communicate()
