"""Two teachers for `sounding path learn`: a script, and a person's hands on an X display."""

import ctypes
import json
import subprocess
import time


class Script:
    """Teaches with JSON lines."""

    def __init__(self, ws, url, *arguments, site="demo"):
        self.ws = ws
        self.process = ws.start("path", "learn", url, "--site", site, *arguments, "--format",
                                "json", stdin=subprocess.PIPE)
        self.said = []
        assert self.next()["event"] == "ready"

    def next(self):
        line = self.process.stdout.readline()
        assert line.endswith("}\n"), line + self.process.stderr.read()
        self.said.append(json.loads(line))
        return self.said[-1]

    def send(self, line):
        self.process.stdin.write(line + "\n")
        self.process.stdin.flush()
        while "ok" not in (reply := self.next()):
            pass
        return reply

    def do(self, order, **members):
        reply = self.send(json.dumps({"do": order, **members}))
        assert reply["ok"], reply
        return reply

    def refusal(self, order, **members):
        reply = self.send(json.dumps({"do": order, **members}))
        assert not reply["ok"], reply
        return reply["error"]

    def pick(self, **targets):
        return [self.do("pick", **{"as": name}, target=targets[name]) for name in targets]

    def search(self, keyword):
        self.do("act", fill={"target": "#search-input", "text": keyword})
        self.do("act", press="Enter")
        self.do("observe", target=".search-layout section")

    def steps(self):
        return [each["step"] for each in self.do("show")["steps"]]

    def result(self):
        result = self.next()
        self.ws.finish(self.process, 0)
        return result

    def finish(self, **members):
        self.do("finish", **members)
        return self.result()


class Hands:
    """A mouse and a keyboard. The lesson is asked only where things are on the screen."""

    def __init__(self, script):
        self.script = script
        self.x11 = ctypes.CDLL("libX11.so.6")
        self.xtest = ctypes.CDLL("libXtst.so.6")
        self.x11.XOpenDisplay.restype = ctypes.c_void_p
        self.display = ctypes.c_void_p(self.x11.XOpenDisplay(script.ws.env["DISPLAY"].encode()))
        assert self.display

    def close(self):
        self.x11.XCloseDisplay(self.display)

    def _click(self, corner, box):
        x, y = (round(corner[axis] + box[axis] + box[axis + 2] / 2) for axis in (0, 1))
        self.xtest.XTestFakeMotionEvent(self.display, -1, x, y, 0)
        for is_down in (1, 0):
            self.xtest.XTestFakeButtonEvent(self.display, 1, is_down, 0)
        self.x11.XSync(self.display, 0)

    def click(self, target):
        page = self.script.do("observe", target=target)
        self._click(page["corner"], page["elements"][0]["box"])

    def use(self, tool):
        page = self.script.do("observe", target="body")
        self._click(page["corner"], page["tools"][tool])

    def keys(self, *chords):
        """Each is a key's name, or several held together, as in "Alt_L+Left"."""
        for chord in chords:
            codes = [self.x11.XKeysymToKeycode(self.display, self.x11.XStringToKeysym(key.encode()))
                     & 0xFF for key in chord.split("+")]
            for code, is_down in [*((c, 1) for c in codes), *((c, 0) for c in codes[::-1])]:
                self.xtest.XTestFakeKeyEvent(self.display, code, is_down, 0)
        self.x11.XSync(self.display, 0)

    def until(self, words, since):
        """Waits until the terminal is told this."""
        deadline = time.monotonic() + 60
        while not any(words in said["text"] for said in self.script.said[since:]
                      if "event" in said):
            assert time.monotonic() < deadline, "\n".join(
                said["text"] for said in self.script.said[1:] if "event" in said)
            self.script.do("show")

    def expect(self, words, action, *arguments):
        since = len(self.script.said)
        action(*arguments)
        self.until(words, since)

    def pick(self, tool, target, words="Picked"):
        page = self.script.do("observe", target=target)
        since = len(self.script.said)
        self._click(page["corner"], page["tools"][tool])
        self._click(page["corner"], page["elements"][0]["box"])
        self.until(words, since)
