"""Starts `sounding mcp`, and talks to it line by line."""

import itertools
import json
import queue
import subprocess
import threading

META = {"io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {}}


class Agent:
    """A client of the 2026-07-28 revision. The Workspace kills its server at the end."""

    def __init__(self, ws, *arguments):
        self.log = ws.folder / "mcp.log"
        with self.log.open("a") as log:
            self.process = ws.start("mcp", *arguments, stdin=subprocess.PIPE, stderr=log)
        self.ids = itertools.count(1)
        self.lines = queue.Queue()
        self.unread = []
        self.heard = ""
        threading.Thread(target=self.listen, daemon=True).start()

    def listen(self):
        for line in self.process.stdout:
            self.lines.put(line)
        self.lines.put("")

    def write(self, line):
        self.process.stdin.buffer.write(line + b"\n")
        self.process.stdin.buffer.flush()

    def send(self, **message):
        self.write(json.dumps({"jsonrpc": "2.0", **message}).encode())

    def receive(self):
        """None at the end of the output."""
        line = self.lines.get(timeout=100)
        self.heard += line
        message = json.loads(line) if line else None
        assert not line or message["jsonrpc"] == "2.0"
        return message

    def begin(self, method, params=None, **meta):
        number = next(self.ids)
        self.send(id=number, method=method, params={**(params or {}), "_meta": {**META, **meta}})
        return number

    def answer_to(self, number):
        while not (found := [each for each in self.unread if each.get("id") == number]):
            self.unread.append(self.receive())
            assert self.unread[-1], self.log.read_text()
        self.unread.remove(found[0])
        return found[0]

    def tools(self):
        listed = self.answer_to(self.begin("tools/list"))["result"]["tools"]
        return {tool["name"]: tool for tool in listed}

    def begin_call(self, tool, /, **arguments):
        return self.begin("tools/call", {"name": tool, "arguments": arguments})

    def call(self, tool, /, **arguments):
        result = self.answer_to(self.begin_call(tool, **arguments))["result"]
        text = result["content"][0]["text"]
        assert not result["isError"], text
        assert json.loads(text) == result["structuredContent"] and len(text.encode()) <= 30_000
        return result["structuredContent"]

    def refusal(self, tool, /, **arguments):
        result = self.answer_to(self.begin_call(tool, **arguments))["result"]
        assert result["isError"], result
        return result["content"][0]["text"]

    def cancel(self, number):
        self.send(method="notifications/cancelled", params={"requestId": number})

    def close(self):
        """Gives the messages that nobody has asked for."""
        self.process.stdin.close()
        self.unread += iter(self.receive, None)
        assert self.process.wait(timeout=100) == 0, self.log.read_text()
        return self.unread
