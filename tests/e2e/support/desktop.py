"""A desktop for tests: an X server, a window manager, and a window in which a person types."""

import os
import subprocess
from contextlib import contextmanager

from web_presets import screen, until

WINDOW_MANAGER = os.environ.get("SOUNDING_WINDOW_MANAGER", "openbox").split()


class Desktop:
    def __init__(self, ws, terminal):
        self.env, self.terminal = ws.env, terminal
        self.events = ws.folder / "events-of-the-persons-window"
        self.processes = []

    def start(self, *command, **options):
        self.processes.append(subprocess.Popen(command, env=self.env, stderr=subprocess.DEVNULL,
                                               start_new_session=True, **options))

    def ask(self, *command):
        return subprocess.run(command, env=self.env, capture_output=True, text=True).stdout.strip()

    def begin(self):
        # This window comes first, since the server begins anew whenever its last client leaves.
        with self.events.open("w") as events:
            self.start("stdbuf", "-oL", "xev", "-name", "typing", "-event", "focus", stdout=events)
        until(self.events.read_text)
        self.start(*WINDOW_MANAGER, stdout=subprocess.DEVNULL)

        def has_focus():
            self.ask("xdotool", "search", "--name", "^typing$", "windowactivate")
            return self.ask("xdotool", "getactivewindow", "getwindowname") == "typing"

        until(has_focus)
        self.persons = self.focused()
        self.losses_before = self.losses()

    def losses(self):
        return self.events.read_text().count("FocusOut")

    def has_kept_the_keyboard(self):
        """At every moment, which the person's window knows from its own events."""
        return self.focused() == self.persons and self.losses() == self.losses_before

    def focused(self):
        return self.ask("xdotool", "getwindowfocus")

    def stack(self):
        """The windows, from the back to the front."""
        listed = self.ask("xprop", "-root", "_NET_CLIENT_LIST_STACKING").partition("#")[2]
        return [str(int(window, 16)) for window in listed.split(",") if window.strip()]

    def browser(self):
        until(lambda: len(self.stack()) == 2)
        return next(window for window in self.stack() if window != self.persons)


@contextmanager
def locked_display(ws):
    """A display that will not let the workspace's programs in, as under sudo or cron."""
    ws.write("theirs", b"\xff\xff\0\0\0\0\0\x12MIT-MAGIC-COOKIE-1\0\x10" + os.urandom(16))
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-auth",
                           ws.folder / "theirs"], stdout=subprocess.PIPE, text=True) as server:
        try:
            ws.env["DISPLAY"] = ":" + server.stdout.readline().strip()
            yield
        finally:
            server.terminate()


@contextmanager
def desktop(ws):
    with screen(ws) as terminal:
        made = Desktop(ws, terminal)
        try:
            made.begin()
            yield made
        finally:
            for process in reversed(made.processes):
                os.killpg(process.pid, 9)
                process.wait()
