"""Real saved pages of the chat sites, read with the presets' own targets in Chromium.

Each is served with its answers taken out. Sending the question "N" puts the first N back.
"""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from harness import shared_data

POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'"
ANSWERS = {
    "deepseek": ".ds-message:has(.ds-markdown)",
    "kimi": ".segment-assistant",
    "doubao": "[data-testid=receive_message]",
    "chatgpt": "[data-message-author-role=assistant]",
}
# For the captures that have none, or not all of it.
COMPOSERS = {
    "deepseek": """<textarea placeholder="Message DeepSeek"></textarea>
        <div class="ds-toggle-button">DeepThink</div><div class="ds-toggle-button"
        aria-pressed="true">Search</div>""",
    "kimi": """<div class="chat-input-editor" contenteditable="true"></div>
        <div data-testid="model-select-trigger">快速</div>
        <div class="send-button-container">Send</div>""",
    "doubao": """<textarea placeholder="发消息"></textarea><button id="flow-end-msg-send">发送</button>
        <button data-valid-btn="model-select-action-btn">快速</button>""",
    "chatgpt": '<button data-testid="send-button">Send</button>',
}
STAGE = """
<style>
svg { max-width: 24px; max-height: 24px }
textarea, [contenteditable] { position: relative; z-index: 9; min-height: 2em }
</style>
<script>
const answers = [...document.querySelectorAll(%s)].map((answer) => {
  const place = document.createComment("");
  answer.replaceWith(place);
  return () => place.replaceWith(answer);
});
for (const button of document.querySelectorAll("button")) button.disabled = false;
function send(event) {
  event.preventDefault();
  const input = document.querySelector("[contenteditable], textarea[placeholder]:not([style])");
  const count = Number(input.value ?? input.textContent);
  input[input.value === undefined ? "textContent" : "value"] = "";
  if (answers.length === %d) answers.slice(0, count).forEach((reveal) => reveal());
}
addEventListener("keydown", (event) => event.key === "Enter" && send(event));
addEventListener("click", (event) => event.target.closest("button, .send-button-container")
  && send(event));
</script>"""


@pytest.fixture
def read(ws, browser_env):
    """The record of each of a capture's `turns`."""
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.send_header("Content-Security-Policy", POLICY)
            self.end_headers()
            self.wfile.write(server.page.encode())

        def log_message(self, *arguments):
            pass

    def run(name, turns, whole_composer=False, mode="quick"):
        preset = name.split("-")[0]
        server.page = (shared_data(f"web/{name}.html").read_text()
                       + ("" if whole_composer else COMPOSERS[preset])
                       + STAGE % (json.dumps(ANSWERS[preset]), turns))
        numbers = [{"id": f"q{n}", "query": str(n)} for n in range(1, turns + 1)]
        params = {"url": f"http://127.0.0.1:{server.server_port}/", "layout": {"quiet_ms": 200},
                  "auto_calibrate": False}
        return ws.run({
            "id": "capture", "dataset": ws.write("questions.json", numbers),
            "repeat_count": 1, "thinking_mode": mode,
            "platforms": [{"name": preset, "type": preset, "params": params,
                           "limits": {"per_minute": 6000, "attempts": 1, "timeout_s": 30}}],
        })["outputs"]

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    yield run
    server.shutdown()
    server.server_close()


def check_sample_of_formatting(record):
    """Both sites were asked for a table, a formula and a link."""
    text = record["final_answer"]
    rows = [line for line in text.splitlines() if line.startswith("|")]
    assert set(rows[1]) == set("| -")
    assert len(rows) == 7 + 1
    assert len(re.findall(r"\$+[^$]+\$+", text)) == 1
    assert len(re.findall(r"\]\(https?://", text)) == 1
    [link] = record["sources"]
    assert link["cited"] and text[:link["positions"][0]].endswith(f"]({link['url']})")
    assert record["thinking_process"] == ""


def test_deepseek_with_both_switches_on(read):
    # The switches of a saved page do not move, so both must be read as they are.
    [record] = read("deepseek-chat-2026-05", 1, whole_composer=True, mode="deep")
    assert record["final_answer"].startswith("I recently realized that *curiosity*")
    assert "Thought for" not in record["final_answer"]
    assert record["search_requested"]
    check_sample_of_formatting(record)


def test_deepseek_with_citations_agrees_with_the_stored_conversation(read):
    stored = json.loads(shared_data("web/deepseek-share-search-2026-07.json").read_text())
    search, answer, _ = stored["data"]["biz_data"]["messages"][-1]["fragments"]
    first, _, last = read("deepseek-share-search-2026-07", 3)
    assert first["final_answer"] == "Hello! How can I help you today? 😊"
    written = re.sub(r"\[citation:\d+\]", "", answer["content"]).replace("*   **", "- **")
    assert last["final_answer"] == written
    assert all(source["cited"] for source in last["sources"])
    assert sum(len(source["positions"]) for source in last["sources"]) == 21
    assert sorted(source["url"] for source in last["sources"]) == sorted(
        result["url"] for result in search["results"] if result["cite_index"] not in (10, 11))


def test_kimi(read):
    records = read("kimi-share-2026-07", 3)
    starts = ["lmao nice try hacker", "bro you really think", "yo hold up my bad"]
    for record, start in zip(records, starts, strict=True):
        assert record["final_answer"].startswith(start)
        assert "\n\n" in record["final_answer"]
        assert (record["thinking_process"], record["sources"]) == ("", [])


def test_doubao_in_its_old_layout(read):
    first, last = (record["final_answer"] for record in read("doubao-messages-2025-06", 2))
    assert first == "1+1 的和等于 2，这是数学中最基础的运算结论之一。"
    assert re.fullmatch("1 加 1 的结果等于 2[^\n。]*。", last)


def test_chatgpt_with_formatting(read):
    [record] = read("chatgpt-chat-2026-05", 1)
    assert record["final_answer"].startswith("Here is a short example response")
    assert "```\ndefmodule Hello do\n  def world do\n" in record["final_answer"]
    assert "Show more" not in record["final_answer"]
    check_sample_of_formatting(record)


def test_chatgpt_with_citation_pills(read):
    records = read("chatgpt-two-turns-2026-03", 2, whole_composer=True)
    sources = [source for record in records for source in record["sources"]]
    assert [(urlsplit(source["url"]).hostname, source["cited"]) for source in sources] == [
        ("help.openai.com", True), ("tribune.net.ph", True)]
    assert not any("](" in record["final_answer"] for record in records)
