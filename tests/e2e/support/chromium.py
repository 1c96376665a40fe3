"""Drives a headless Chromium over its DevTools pipe."""

import json
import os
import shutil
import signal
import socket
import subprocess

import pytest

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--no-proxy-server",
         "--disable-dev-shm-usage", "--hide-scrollbars", "--remote-debugging-pipe",
         "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


class Chromium:
    def __init__(self, profile):
        program = shutil.which("chromium") or pytest.fail("needs chromium on PATH")
        flags = [*FLAGS, f"--user-data-dir={profile}"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")  # It does not start as root otherwise.
        self.pipe, theirs = socket.socketpair()
        self.pipe.settimeout(120)
        # It reads commands from descriptor 3 and replies on 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4<&0 </dev/null', "sh", program, *flags], stdin=theirs,
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, start_new_session=True)
        theirs.close()
        self.unread = b""
        self.sent = 0
        self.events = []

    def receive(self):
        while b"\0" not in self.unread:
            chunk = self.pipe.recv(1 << 20)
            assert chunk, "Chromium has ended"
            self.unread += chunk
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def send(self, method, session=None, **params):
        self.sent += 1
        command = {"id": self.sent, "method": method, "params": params}
        if session:
            command["sessionId"] = session
        self.pipe.sendall(json.dumps(command).encode() + b"\0")
        while (reply := self.receive()).get("id") != self.sent:
            pass
        assert "error" not in reply, reply
        return reply["result"]

    def close(self):
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.pipe.close()


class Page:
    def __init__(self, browser, path, width=1200):
        self.browser = browser
        self.url = path.as_uri()
        self.target = browser.send("Target.createTarget", url="about:blank")["targetId"]
        self.session = browser.send("Target.attachToTarget", targetId=self.target,
                                    flatten=True)["sessionId"]
        for domain in ("Page", "Network", "Runtime", "Log"):
            self.send(f"{domain}.enable")
        self.send("Emulation.setTimezoneOverride", timezoneId="Asia/Shanghai")
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=900,
                  deviceScaleFactor=1, mobile=False)
        self.send("Page.navigate", url=self.url)
        while not self.value("location.protocol == 'file:' && document.readyState == 'complete'"):
            pass

    def send(self, method, **params):
        return self.browser.send(method, self.session, **params)

    def events(self, method):
        return [event["params"] for event in self.browser.events
                if event["method"] == method and event.get("sessionId") == self.session]

    def value(self, expression):
        reply = self.send("Runtime.evaluate", expression=expression, returnByValue=True)
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def each(self, selector, expression):
        """The value of `expression` for each element `e` that matches."""
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.value(f"{found}.map(e => {expression})")

    def texts(self, selector):
        return self.each(selector, "e.textContent")

    def text(self, selector):
        return "\n".join(self.texts(selector))

    def rows(self, part):
        """The first line of each cell."""
        return self.each(f"[data-part='{part}'] tbody tr",
                         r"[...e.cells].map(cell => cell.innerText.trim().split('\n')[0])")

    def click(self, selector, index=0):
        x, y = self.value(f"""{{
            const element = document.querySelectorAll({json.dumps(selector)})[{index}];
            element.scrollIntoView({{block: "center"}});
            const box = element.getBoundingClientRect();
            [box.x + box.width / 2, box.y + box.height / 2]}}""")
        for action in ("mousePressed", "mouseReleased"):
            self.send("Input.dispatchMouseEvent", type=action, x=x, y=y, button="left",
                      clickCount=1)

    def close(self):
        """Checks that the page asked for nothing but itself, and met no error."""
        self.value("0")
        self.browser.send("Target.closeTarget", targetId=self.target)
        requests = [event["request"]["url"] for event in self.events("Network.requestWillBeSent")]
        assert [url for url in requests if not url.startswith("data:")] == [self.url]
        assert self.events("Runtime.exceptionThrown") == []
        assert self.events("Log.entryAdded") == []
