"""Sounding's services. docs/plugins/reference.md says which call is offered each."""

import json
from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import aclosing, asynccontextmanager
from contextvars import ContextVar
from datetime import datetime, timezone
from pathlib import Path
from typing import Any

from .channel import Channel, encode, result_of
from .messages import Failure, Message, Phrase, misuse
from .records import Json, Record, unix_ms
from .web import Response

# These end a run's use of a model, and say nothing about the record in hand.
STOPS = ("cancelled", "out_of_credit", "login_needed", "blocked")

current: ContextVar["Call | None"] = ContextVar("call", default=None)
latest: list["Call"] = []


def current_call() -> "Call":
    """A task keeps the call that started it. A thread has none of its own."""
    return current.get() or latest[0]


def http_request(url: str, method: str, headers: Mapping[str, str] | None, body: bytes | str,
                 payload: object) -> Json:
    if payload is not None:
        body = encode(payload)
        has_type = any(name.lower() == "content-type" for name in headers or {})
        headers = {**({} if has_type else {"Content-Type": "application/json"}), **(headers or {})}
    return {"url": url, "method": method or ("POST" if body else "GET"),
            "headers": dict(headers or {}),
            "body_base64": b64encode(body.encode() if isinstance(body, str) else body).decode()}


class Call:
    """The call in progress. Whatever fails raises a Failure."""

    def __init__(self, channel: Channel, context: Json) -> None:
        self._open: Channel | None = channel
        self.context = context
        """The instance's `id` and, for a metric or a reporter, the experiment's `judges`."""
        self.fault: Failure | None = None
        """Why the result in hand cannot be trusted, although the plugin may give one."""
        self.asked: Counter[str] = Counter()

    def open(self) -> None:
        current.set(self)
        latest[:] = [self]

    def raise_fault(self) -> None:
        if self.fault is not None:
            fault, self.fault = self.fault, None
            raise fault

    @property
    def channel(self) -> Channel:
        if self._open is None:
            raise misuse(Message("python.call_ended", "the plugin used a call that had ended"))
        return self._open

    def close(self) -> None:
        self._open = None

    def _log(self, level: str, message: str | Message) -> None:
        self.channel.send({"log": message, "level": level})
        self.channel.flush()

    def debug(self, message: str) -> None:
        self._log("debug", message)

    def info(self, message: str | Message) -> None:
        self._log("info", message)

    def warn(self, message: str | Message) -> None:
        self._log("warning", message)

    def translate(self, message: Message, language: str = "") -> str:
        """The words in `language` or, by default, in that of whoever gave the call."""
        return str(self.channel.use("messages.translate", message=message, language=language))

    def rows(self, path: Path, *, encoding: str = "", sheet: str = "") -> Iterator[Json]:
        """The rows of a file of records, in any form that the `file` source reads."""
        file = {"path": path, "sheet": sheet, **({"encoding": encoding} if encoding else {})}
        return (json.loads(part["row"]) for part in self.channel.parts("rows.read", file=file))

    def presets(self, prefix: str = "", schema: Json | None = None) -> Json:
        """The YAML files in presets/NAME/ of the plugin folders, by their names."""
        return dict(self.channel.use("presets.read", prefix=prefix, schema=schema or {}))

    # What the plugin remembers between runs. An empty value is an absent one.

    def get_state(self, key: str) -> str:
        return str(self.channel.use("state.get", key=key))

    def put_state(self, key: str, value: str, *, expected: str | None = None,
                  expires: datetime | None = None) -> bool:
        """With `expected`, writes only in place of that value, and says whether it did."""
        condition = {} if expected is None else {"expected": expected}
        return bool(self.channel.use("state.put", key=key, value=value,
                                     expires_ms=unix_ms(expires), **condition))

    def states(self, prefix: str = "") -> dict[str, str]:
        parts = self.channel.parts("state.each", prefix=prefix)
        return {part["key"]: part["value"] for part in parts}

    # The run.

    def records(self, judge: str = "") -> Iterator[Record]:
        """All of the run's records, with the verdicts of `judge` if it is given."""
        return map(Record.from_json, self.channel.parts("query.records", judge=judge))

    def earlier(self, kind: str, since: datetime) -> Iterator[tuple[str, Record]]:
        """The records of a kind that sources gave to earlier runs, each with its run's id."""
        for part in self.channel.parts("query.earlier", kind=kind, since_ms=unix_ms(since)):
            yield part["run_id"], Record.from_json(part["record"])

    def counted(self, metric: str, output_id: str) -> Json | None:
        """How a metric counted a record, for a reporter with `shows_evidence`."""
        counted: Json | None = self.channel.use("evidence.counted", metric=metric,
                                                output_id=output_id)
        return counted

    def estimate(self, questions: Sequence[tuple[int, int]],
                 base: Sequence[tuple[int, int]] = ()) -> Json:
        """`{value, low, high, p_value}` of a rate, from each question's count and total. With the
        `base` of the same questions, it is of the difference from that rate."""
        found: Json = self.channel.use("statistics.estimate", questions=questions, base=base)
        return found

    def stage(self, name: str) -> Path:
        """Where a reporter writes the file that appears in the run directory as `name`."""
        return Path(self.channel.use("artifacts.stage", name=name))

    def keep(self, name: str, content: bytes, *, expires: datetime | None = None) -> None:
        """Keeps a source's file for the run directory."""
        self.channel.use("artifacts.keep", name=name, content_base64=b64encode(content).decode(),
                         expires_ms=unix_ms(expires))

    def notice(self, words: str | Phrase) -> None:
        """A source's notice for the report."""
        self.channel.send({"emit": {"notice": Phrase.of(words)}})

    def mark_provisional(self) -> None:
        """Says that a source's records are only the best at hand, so `resume` calls it again."""
        self.channel.send({"emit": {"provisional": True}})

    # For functions that are `async`.

    async def fetch(self, url: str, *, method: str = "", headers: Mapping[str, str] | None = None,
                    body: bytes | str = b"", json: object = None, **limits: float) -> Response:
        """Any HTTP code is a response. The `limits` are `idle_timeout_s` and `max_body_bytes`."""
        request = http_request(url, method, headers, body, json)
        return Response(await self.channel.wait_for("http.send", **request, **limits))

    @asynccontextmanager
    async def stream(self, url: str, *, method: str = "", headers: Mapping[str, str] | None = None,
                     body: bytes | str = b"", json: object = None,
                     **limits: float) -> AsyncIterator[Response]:
        """As fetch(), for `async with`. The response has the body as chunks() or lines()."""
        request = http_request(url, method, headers, body, json)
        replies = self.channel.replies("http.send", stream=True, **request, **limits)
        async with aclosing(replies):
            first = await anext(replies)
            yield Response(first["part"] if "part" in first else result_of(first), replies)

    def now(self) -> datetime:
        return datetime.fromtimestamp(self.channel.use("clock.now") / 1000, timezone.utc)

    async def sleep(self, seconds: float) -> None:
        await self.channel.wait_for("clock.sleep", milliseconds=round(seconds * 1000))

    async def take_turn(self, key: str, busy_s: float, patience_s: float = 3600) -> None:
        """Waits until `key` is free in all processes, and then keeps it busy for that long."""
        await self.channel.wait_for("pacing.take", patience_ms=round(patience_s * 1000),
                                    paces=[{"key": key, "busy_ms": round(busy_s * 1000)}])

    def rest(self, key: str, busy_s: float) -> None:
        """Ends a turn: `key` is free that long from now."""
        self.channel.use("pacing.rest", key=key, busy_ms=round(busy_s * 1000))

    async def take_next_turn(self) -> None:
        """Waits for the platform's own next turn, to send one more question."""
        await self.channel.wait_for("pacing.take_next")

    async def browser(self, action: Json) -> Json:
        """One action of docs/plugins/browser-service.md. Its bulk is the result's `bytes`."""
        done = await self.channel.wait_for("browser.act", action=action)
        bulk: Json = {"bytes": b64decode(done["bulk_base64"])} if "bulk_base64" in done else {}
        return {**done["result"], **bulk}

    def say(self, text: str, **more: object) -> None:
        """To whoever gave a command that has a dialogue."""
        self.channel.use("dialogue.say", message=more | {"text": text})

    async def hear(self, timeout_s: float) -> str | None:
        """Their next line, or None if none came in time."""
        try:
            return str(await self.channel.wait_for("dialogue.hear",
                                                   timeout_ms=round(timeout_s * 1000)))
        except Failure as failure:
            if failure.status != "timeout":
                raise
            return None


class Model:
    """A parameter that names a model. Sounding paces, retries and bills the questions."""

    def __init__(self, name: str) -> None:
        self.name = name

    async def ask(self, text: str, *, instructions: str = "", deep: bool = False,
                  **options: object) -> str:
        """The `options` are those of abi/model.h, such as `attempts`."""
        call = current_call()
        options |= {"mode": "deep" if deep else "quick", "instructions": instructions}
        # A judge that asks the same several times, to take a vote, wants several replies.
        call.asked[question := encode([self.name, text, options])] += 1
        options.setdefault("cache_key", f"{call.asked[question]} {text}")
        try:
            answer = await call.channel.wait_for("model.ask", model=self.name, text=text,
                                                 options=options)
        except Failure as failure:
            if failure.status in STOPS:
                call.fault = failure
            raise
        if call.fault is not None and call.fault.status in STOPS[1:]:
            call.fault = None  # Another model has stood in.
        return str(answer)

    async def ask_json(self, text: str, *, instructions: str = "", schema: Json | None = None,
                       **options: Any) -> Json:
        """Raises a Failure unless the answer holds a JSON object."""
        if schema is not None:
            options["schema"] = schema
        answer = await self.ask(text, instructions=instructions, json=True, **options)
        try:
            # Models put code fences and remarks around it.
            return dict(json.loads(answer[answer.find("{"):answer.rfind("}") + 1]))
        except ValueError:
            raise Failure("invalid_input", Message(
                "python.not_json", "the model's answer is not a JSON object: {}",
                answer[:200])) from None

    def as_json(self) -> str:
        return self.name


class Secret:
    """A parameter that names the variable with a key, which Sounding keeps out of all it stores."""

    def __init__(self, variable: str, param: str = "") -> None:
        self.variable = variable
        self._param = param

    @property
    def value(self) -> str:
        return str(current_call().channel.use("secrets.get", param=self._param))

    def as_json(self) -> str:
        return self.variable
