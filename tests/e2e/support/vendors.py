"""Presets pointed at a stand-in, and replies in each protocol. Every reply here is synthetic."""

from harness import questions
from standin import Reply, as_json, event

KEY = "test-key-0123456789"
PROTOCOLS = {
    "deepseek-api": "chat", "kimi-api": "responses", "doubao-api": "responses",
    "qianwen-api": "dashscope", "yuanbao-api": "responses", "glm-api": "chat", "ernie-api": "chat",
    "openai-api": "responses", "perplexity-api": "responses", "gemini-api": "gemini",
    "claude-api": "anthropic", "ollama": "chat", "llamacpp": "chat", "judge-env": "chat",
}
TOKENS = {"input_tokens": 10, "output_tokens": 20}
CHAT_TOKENS = {"prompt_tokens": 10, "completion_tokens": 20}


def platform(preset, server, base="", limits=None, **params):
    return {"type": preset,
            "params": {"base_url": server.origin + base, "api_key_env": "TEST_KEY", **params},
            "limits": {"per_minute": None, "attempts": 1, "concurrency": 1, **(limits or {})}}


def run(ws, platforms, count=1, code=0, **experiment):
    ws.env["TEST_KEY"] = KEY
    return ws.run({"inputs": questions(count), "platforms": platforms, **experiment}, code=code)


def ask(ws, serve, preset, reply, code=0, limits=None, **params):
    """The record of one question that gets `reply`."""
    server = serve(lambda request: reply)
    return run(ws, [platform(preset, server, limits=limits, **params)], code=code)["outputs"][0]


def sources(record):
    return [(each["url"], each["title"], each["cited"]) for each in record["sources"]]


def stream(*events):
    return Reply([event(each) if isinstance(each, dict) else each for each in events])


def chunk(finish=None, usage=None, top=None, **delta):
    return {"choices": [{"delta": delta, "finish_reason": finish}], "usage": usage, **(top or {})}


def message(text, *annotations, **members):
    part = {"type": "output_text", "text": text, "annotations": list(annotations)}
    return {"type": "message", "content": [part], **members}


def response(*output, status="completed", usage=TOKENS, **members):
    return {"model": "served", "status": status, "output": list(output), "usage": usage, **members}


def last_event(result):
    return {"type": "response." + result["status"], "response": result}


def candidate(text, finish="STOP", **members):
    return {"candidates": [{"content": {"parts": [{"text": text}]}, "finishReason": finish,
                            **members}],
            "usageMetadata": {"promptTokenCount": 10, "candidatesTokenCount": 20}}


def claude_body(blocks, stop="end_turn", **usage):
    return {"type": "message", "content": blocks, "stop_reason": stop, "usage": {**TOKENS, **usage}}


def claude_events(blocks, stop="end_turn", **usage):
    """Each block is its start, followed by its deltas."""
    first_count = {"input_tokens": 1, "output_tokens": 1}
    events = [{"type": "message_start", "message": {"usage": first_count}}]
    for index, (start, *deltas) in enumerate(blocks):
        events.append({"type": "content_block_start", "index": index, "content_block": start})
        events += [{"type": "content_block_delta", "index": index, "delta": d} for d in deltas]
        events.append({"type": "content_block_stop", "index": index})
    last = {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": {**TOKENS, **usage}}
    return [*events, last, {"type": "message_stop"}]


def plain_body(protocol, text="好"):
    choices = [{"message": {"content": text}, "finish_reason": "stop"}]
    return {"chat": {"choices": choices, "usage": CHAT_TOKENS},
            "responses": response(message(text)),
            "dashscope": {"output": {"choices": choices}, "usage": TOKENS},
            "gemini": candidate(text),
            "anthropic": claude_body([{"type": "text", "text": text}])}[protocol]


def plain_events(protocol, text="好"):
    return {"chat": [chunk(content=text), chunk("stop", CHAT_TOKENS)],
            "responses": [last_event(response(message(text)))],
            "anthropic": claude_events([[{"type": "text", "text": ""}, {"text": text}]]),
            }.get(protocol, [plain_body(protocol, text)])


def answering(preset):
    return lambda request: as_json(plain_body(PROTOCOLS[preset]))
