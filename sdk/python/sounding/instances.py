"""A plugin that has its parameters, and each of the calls that it takes."""

import dataclasses
import inspect
from collections.abc import Awaitable, Callable, Mapping
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_origin

from .answers import Answer, Question
from .call import Call, Model
from .channel import encode
from .decorators import WORK, Definition
from .failures import failure_of
from .figures import Findings, Tally
from .messages import Message, Phrase, misuse
from .modules import SourceFile, digest_of
from .records import Json, Record

if TYPE_CHECKING:
    import asyncio


@cache
def event_loop() -> "asyncio.AbstractEventLoop":
    """One for the process, so that a plugin's connections last from call to call."""
    import asyncio  # It takes longer to import than all the rest.

    loop = asyncio.new_event_loop()
    asyncio.set_event_loop(loop)
    return loop


def awaited(result: Any) -> Any:
    return event_loop().run_until_complete(result) if isinstance(result, Awaitable) else result


def with_supplied(function: Callable[..., Any], **supplied: object) -> Callable[..., Any]:
    """With those of the arguments that it has a parameter for."""
    wanted = {name: value for name, value in supplied.items() if name in parameters_of(function)}
    return partial(function, **wanted)


def parameters_of(function: Callable[..., Any]) -> Mapping[str, inspect.Parameter]:
    return inspect.signature(function).parameters


def wrong_result(wanted: str, given: object) -> Exception:
    return misuse(Message("python.wrong_result", "the plugin must give {}, not {}", wanted,
                          type(given).__name__))


def as_object(result: object) -> object:
    is_structure = dataclasses.is_dataclass(result) or hasattr(result, "model_dump")
    if isinstance(result, dict) or is_structure:
        return result
    raise wrong_result("dict", result)


def encoded(verdict: object) -> str:
    try:
        return encode(verdict)
    except (TypeError, ValueError) as error:
        raise misuse(Message("python.not_storable", "the verdict {} cannot be stored: {}",
                             repr(verdict)[:200], error)) from None


class Instance:
    def __init__(self, definition: Definition, params: Json, call: Call, file: SourceFile) -> None:
        self._definition = definition
        self._file = file
        self._arguments = definition.signature.arguments(params)
        self._object = None
        if definition.is_class:
            self._object = with_supplied(definition.target, call=call)(**self._arguments)
            self._work = getattr(self._object, WORK[definition.kind][0])
        else:
            self._work = partial(definition.target, **self._arguments)
        self._supplied = parameters_of(self._work).keys() & {"call", "parent"}
        self.traits = self._usual_traits() | definition.traits() | (self._call("traits", call)
                                                                    or {})
        self._takes_batches = definition.kind == "judge" and self._first_is_a_list()

    def _usual_traits(self) -> Json:
        work = self._definition.work
        waits = inspect.iscoroutinefunction(work) or inspect.isasyncgenfunction(work)
        models = [each.name for each in self._arguments.values() if isinstance(each, Model)]
        match self._definition.kind:
            case "source":
                return {"blocking": not waits}
            case "judge":
                return {"blocking": not waits, "models": models, "caches_replies": bool(models),
                        "may_spend": self._file.may_reach_out(), **self._method()}
            case "metric":
                return {"wants_batches": True, **self._method()}
            case "reporter":
                return {"compares": self._definition.has("compare")}
        return {}

    def _method(self) -> Json:
        """A file that a parameter names decides the results as much as the code does."""
        files = [each for each in self._arguments.values()
                 if isinstance(each, Path) and each.is_file()]
        if not files:
            return {}
        version = self._definition.options.get("version") or self._file.version()
        return {"method": f"{version}+{digest_of(files)}"}

    def _first_is_a_list(self) -> bool:
        first = next(iter(parameters_of(self._work).values()), None)
        written = first.annotation if first else None
        is_list = get_origin(written) is list or str(written).lower().startswith("list[")
        return is_list or bool(self.traits.get("families"))

    def _call(self, method: str, call: Call, *inputs: object) -> Any:
        """A method that the class may lack."""
        if not self._definition.has(method):
            return None
        return awaited(with_supplied(getattr(self._object, method), call=call)(*inputs))

    def _working(self, call: Call, parent: Record | None = None) -> Callable[..., Any]:
        supplied = {"call": call, "parent": parent}
        return partial(self._work, **{name: supplied[name] for name in self._supplied})

    def ask(self, call: Call, request: Json) -> None:
        options = request["options"]
        answer = awaited(self._working(call)(Question(
            request["text"], options.get("mode") == "deep", options.get("instructions", ""),
            options.get("json", False), options.get("schema"))))
        answer = Answer(answer) if isinstance(answer, str) else answer
        if not isinstance(answer, Answer):
            raise wrong_result("Answer / str", answer)
        call.raise_fault()
        call.channel.send({"record": answer.to_record()})

    def collect(self, call: Call, request: Json) -> None:
        def emit(record: object) -> None:
            if not isinstance(record, Record):
                raise wrong_result("Record", record)
            call.channel.send({"record": record})

        async def emit_as_they_come() -> None:
            async for record in records:
                emit(record)

        parent = Record.from_json(request["parent"]) if "parent" in request else None
        records = awaited(self._working(call, parent)())
        if hasattr(records, "__aiter__"):
            awaited(emit_as_they_come())
        elif hasattr(records, "__iter__"):
            for record in records:
                emit(record)
        else:
            raise wrong_result("Record, Record, ...", records)

    def judge(self, call: Call, request: Json) -> None:
        work, send = self._working(call), call.channel.send_line
        inputs: list[Any] = Record.unpack(request["packed"], request["bounds"])
        if self._takes_batches:
            inputs, work = self._verdicts_of(work, inputs), raised_or_itself
        for index, each in enumerate(inputs):
            try:
                verdict = work(each)
                if type(verdict) is not dict:
                    verdict = as_object(awaited(verdict))
                if call.fault is not None:
                    call.raise_fault()
                line = f'{{"index":{index},"verdict":{encoded(verdict)}}}'
            except Exception as error:
                call.fault = None
                line = encode({"index": index, "failure": failure_of(error, call)})
            send(line)

    @staticmethod
    def _verdicts_of(work: Callable[..., Any], records: list[Record]) -> list[Any]:
        count = len(records)
        verdicts = list(awaited(work(records)))
        if len(verdicts) != count:
            raise misuse(Message("python.wrong_count", "the judge gave {} verdicts for {} records",
                                 len(verdicts), count))
        return verdicts

    def correct(self, call: Call, request: Json) -> None:
        record = Record.from_json(request["record"])
        corrected = self._call("correct", call, record, request["correction"])
        call.channel.send({"emit": as_object(corrected)})

    def begin(self, call: Call, _request: Json) -> None:
        self._call("begin", call)

    def measure(self, call: Call, request: Json) -> None:
        work, figures = self._working(call), self.traits.get("figures", [])
        wants_facets = call.context.get("wants_facets", False)
        for index, record in enumerate(Record.unpack(request["packed"], request["bounds"])):
            tally = Tally(figures)
            if (result := work(record, tally)) is not None:
                if (result := awaited(result)) is not None:
                    raise misuse(Message("python.not_tallied", "a metric returns nothing, and "
                                         "gives its numbers to tally.add()"))
            message: Json = {"index": index, "tally": tally.in_order() if tally.ratios else []}
            if tally.question_type:
                message["question_type"] = tally.question_type
            if wants_facets and tally.facets:
                message["facets"] = tally.facets
            if tally.ratios or "facets" in message:
                call.channel.send(message)

    def conclude(self, call: Call, _request: Json) -> None:
        findings = self._call("conclude", call) or Findings()
        if not isinstance(findings, Findings):
            raise wrong_result("Findings", findings)
        emitted: list[Json] = [{"table": table} for table in findings.tables]
        emitted += [{"notice": Phrase.of(notice)} for notice in findings.notices]
        emitted += [{"gist": Phrase.of(findings.gist)}] if findings.gist else []
        emitted += [] if findings.values is None else [{"values": findings.values}]
        emitted += [{"key_finding": Phrase.of(each)} for each in findings.key_findings]
        emitted += [{"alert": {**each, "text": Phrase.of(each["text"])}}
                    for each in findings.alerts]
        emitted += [{"event": {**each, "label": Phrase.of(each["label"])}}
                    for each in findings.events]
        emitted += [] if findings.memo is None else [{"memo": findings.memo}]
        for each in emitted:
            call.channel.send({"emit": each})

    def report(self, call: Call, request: Json) -> None:
        if "comparison" in request["run"]:
            self._call("compare", call, request["run"]["comparison"])
        elif awaited(self._working(call)(request["run"])) is not None:
            raise misuse(Message("python.not_staged", "a reporter returns nothing, and writes its "
                                 "files to call.stage()"))

    def command(self, call: Call, request: Json) -> Any:
        """One that is given to an instance, such as `init-profile`."""
        if not self._definition.has("command"):
            raise misuse(Message("app.takes_no_commands", "{} takes no commands",
                                 self._definition.id))
        return self._call("command", call, request)

    def close(self, call: Call) -> None:
        self._call("close", call)


def raised_or_itself(verdict: object) -> object:
    """An exception among a batch's verdicts fails only its own record."""
    if isinstance(verdict, Exception):
        raise verdict
    return verdict
