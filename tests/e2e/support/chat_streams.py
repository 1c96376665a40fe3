"""Synthetic response streams, in the form that public projects describe for each chat site."""

import json
import re
import struct
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

NOTICE = "你好，这个问题我暂时无法回答，让我们换个话题再聊聊吧。"


@dataclass
class Turn:
    """A reply. `[citation:N]` in `markdown` cites the Nth of `sources`, each a (url, title)."""

    markdown: str = ""
    thinking: str = ""
    sources: Sequence[tuple[str, str]] = ()
    pause_s: float = 0  # Half-way through the answer.
    withdrawn: bool = False  # Once it is whole, NOTICE replaces it.
    queries: Sequence[str] = ("搜索词",)  # Only with sources.
    chips: Sequence[str] = ()  # Suggested questions.
    cut: bool = False  # The stream stops half-way, and the page looks finished.
    silent: bool = False  # No reply at all.
    step_s: float = 0.02  # Between the pieces.
    hides_thinking: bool = False  # It is only in the stream.
    recording: bytes = b""  # Sent as the stream, while the page shows `markdown`.


@dataclass
class Piece:
    """`kind` is start, search, thinking, text or end; `so_far` includes `text`."""

    kind: str
    text: str = ""
    so_far: str = ""

    @property
    def first(self) -> bool:
        return self.text == self.so_far


def pieces(turn: Turn) -> Iterator[Piece]:
    yield Piece("start")
    if turn.sources:
        yield Piece("search")
    for kind, whole in ("thinking", turn.thinking), ("text", turn.markdown):
        letters = re.findall(r"\[citation:\d+\]|.", whole, re.S)
        size = max(2, len(letters) // 6)
        for at in range(0, len(letters), size):
            yield Piece(kind, "".join(letters[at:at + size]), "".join(letters[:at + size]))
    yield Piece("end")


def marked(text: str, mark: Callable[[int], str] = lambda number: "") -> str:
    return re.sub(r"\[citation:(\d+)\]", lambda found: mark(int(found[1])), text)


def event(data: object, name: str = "") -> bytes:
    text = data if isinstance(data, str) else json.dumps(data, ensure_ascii=False)
    return ((f"event: {name}\n" if name else "") + f"data: {text}\n\n").encode()


def deepseek(turn: Turn, piece: Piece) -> bytes:
    def fragment(**members: object) -> bytes:
        return event({"p": "response/fragments", "o": "APPEND", "v": [members]})

    if piece.kind == "start":
        return event({}, "ready") + event({"v": {"response": {"status": "WIP", "fragments": []}}})
    if piece.kind == "search":
        return fragment(id=1, type="SEARCH", queries=[{"query": query} for query in turn.queries],
                        results=[{"url": url, "title": title, "cite_index": number}
                                 for number, (url, title) in enumerate(turn.sources, 1)])
    if piece.kind == "end":
        last = event({"p": "response", "o": "BATCH", "v": [{"p": "quasi_status", "v": "FINISHED"}]})
        if turn.withdrawn:
            last += event({"p": "response/fragments", "o": "SET",
                           "v": [{"id": 4, "type": "TEMPLATE_RESPONSE", "content": NOTICE}]})
        status = "CONTENT_FILTER" if turn.withdrawn else "FINISHED"
        return last + event({"p": "response/status", "o": "SET", "v": status}) + event({}, "close")
    if piece.first:
        number, kind = (2, "THINK") if piece.kind == "thinking" else (3, "RESPONSE")
        return fragment(id=number, type=kind, content=piece.text)
    return event({"p": "response/fragments/-1/content", "o": "APPEND", "v": piece.text})


def kimi(turn: Turn, piece: Piece) -> bytes:
    def frame(message: object, flag: int = 0) -> bytes:
        body = json.dumps(message, ensure_ascii=False).encode()
        return struct.pack(">BI", flag, len(body)) + body

    if piece.kind == "end":
        return frame({"done": {}}) + frame({}, flag=2)
    if piece.kind == "search":
        arguments = json.dumps({"queries": turn.queries}, ensure_ascii=False)
        chunks = [{"base": {"url": url, "title": title}} for url, title in turn.sources]
        return b"".join(frame({"op": "append", "mask": "block.tool.args",
                               "block": {"id": "1", "tool": {"args": half}}})
                        for half in (arguments[:15], arguments[15:])) + frame({
                            "op": "append", "mask": "message.refs.searchChunks",
                            "message": {"refs": {"searchChunks": chunks}}})
    if not piece.text:
        return frame({"heartbeat": {}})
    text = marked(piece.text, lambda number: (
        f"<REF>cite✦tools://web_search:1#{number - 1}:~:text=问界M9也不错</REF>"))
    part = "think" if piece.kind == "thinking" else "text"
    return frame({"op": "set" if piece.first else "append", "mask": f"block.{part}",
                  "block": {"id": part, part: {"content": text}}})


def doubao(turn: Turn, piece: Piece) -> bytes:
    def chunk(*blocks: object) -> bytes:
        return event({"patch_op": [{"patch_value": {"content_block": blocks}}]}, "STREAM_CHUNK")

    if piece.kind == "start":
        return event({"content": {"content_block": []}}, "STREAM_MSG_NOTIFY")
    if piece.kind == "search":
        cards = [{"text_card": {"url": url, "title": title, "doc_id": f"d{number}"}}
                 for number, (url, title) in enumerate(turn.sources, 1)]
        return chunk({"block_type": 10025, "block_id": "s", "content": {
            "search_query_result_block": {"queries": turn.queries, "results": cards}}})
    if piece.kind == "end":
        notes = [{"type": 2, "info": json.dumps({
            "pos": [len(marked(turn.markdown[:found.start()]).encode())], "doc_id": f"d{found[1]}",
            "url": turn.sources[int(found[1]) - 1][0] + "?f_link_type=f_linkinlinenote"})}
            for found in re.finditer(r"\[citation:(\d+)\]", turn.markdown)]
        return chunk({"block_type": 10000, "block_id": "text", "content": {"text_block": {}},
                      "meta_info": notes}) + b"".join(
            event({"end_type": kind}, "SSE_REPLY_END") for kind in (1, 2, 3))
    text = {"text": marked(piece.text)}
    if not piece.first:
        return event(text, "CHUNK_DELTA")
    block = {"block_type": 10000, "block_id": piece.kind, "content": {"text_block": text}}
    if piece.kind == "thinking":
        return chunk({"block_type": 10040, "block_id": "t"}, dict(block, parent_id="t"))
    return chunk(block)


def yuanbao(turn: Turn, piece: Piece) -> bytes:
    if piece.kind == "start":
        return event("status")
    if piece.kind == "search":
        return event({"type": "searchGuid", "docs": [
            {"index": number, "url": url, "title": title}
            for number, (url, title) in enumerate(turn.sources, 1)]})
    if piece.kind == "end":
        return (event({"type": "text", "msg": "\n\n[](@replace=bypass_1)\n"})
                + event({"type": "meta", "stopReason": "stop"}) + event("[DONE]"))
    if piece.kind == "thinking":
        return event({"type": "think", "content": piece.text})
    return event({"type": "text", "msg": marked(piece.text, lambda number: (
        f"[](@mark_underline=1)[citation:{number}][](@mark_underline=2)"))})


def qianwen(turn: Turn, piece: Piece) -> bytes:
    text = {"text": piece.so_far, "end": turn.markdown}.get(piece.kind, "")
    thinking = piece.so_far if piece.kind == "thinking" else text and turn.thinking
    loads: list[object] = [
        {"type": "source_group_web", "source_seq": f"source_group_web_{number}", "content": {
            "list": [{"type": "source", "content": {"list": [{"url": url, "title": title}]}}]}}
        for number, (url, title) in enumerate(turn.sources, 1)]
    text = marked(text, lambda number: f"[[source_group_web_{number}]]")
    if thinking:
        loads.append({"type": "deep_think", "content": {"think_content": thinking}})
    return event({"data": {"messages": [{
        "mime_type": "multi_load/iframe", "meta_data": {"multi_load": loads},
        "content": ("[(deep_think)]" if thinking else "") + text,
        "status": "complete" if piece.kind == "end" else "processing"}]}})


def chatgpt(turn: Turn, piece: Piece) -> bytes:
    if piece.kind == "start":
        return event('"v1"', "delta_encoding") + event({"p": "", "o": "add", "v": {"message": {
            "author": {"role": "assistant"}, "status": "in_progress",
            "content": {"content_type": "text", "parts": [""]}}}}, "delta")
    if piece.kind == "end":
        status = {"p": "/message/status", "o": "replace", "v": "finished_successfully"}
        return event({"p": "", "o": "patch", "v": [status]}, "delta") + event("[DONE]")
    if piece.kind != "text":
        return b": ping\n\n"
    where = {"p": "/message/content/parts/0", "o": "append"} if piece.first else {}
    return event({**where, "v": marked(piece.text, lambda number: (
        f"\ue200cite\ue202turn0search{number}\ue201"))}, "delta")


def unknown(turn: Turn, piece: Piece) -> bytes:
    return event({"phase": piece.kind, "piece": piece.text})


Encoder = Callable[[Turn, Piece], bytes]
STREAMS: dict[str, tuple[str, Encoder]] = {
    "deepseek": ("/api/v0/chat/completion", deepseek),
    "kimi": ("/apiv2/kimi.gateway.chat.v1.ChatService/Chat", kimi),
    "doubao": ("/chat/completion", doubao),
    "yuanbao": ("/api/chat/0001", yuanbao),
    "qianwen": ("/api/v2/chat", qianwen),
    "chatgpt": ("/backend-api/f/conversation", chatgpt),
    "redesigned": ("/rpc/generate", unknown),
    "unseen": ("/talk", unknown),
    "menus": ("/talk", unknown),
    "radios": ("/talk", unknown),
    "ticked": ("/talk", unknown),
}
