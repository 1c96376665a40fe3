"""Parameters: a schema from a function's annotations, and arguments from checked JSON."""

import dataclasses
import inspect
import json
from collections.abc import Callable, Collection, Mapping
from enum import Enum
from pathlib import Path
from types import NoneType, SimpleNamespace, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from .call import Model, Secret
from .channel import encode
from .messages import Message, misuse
from .records import Json

RULES: dict[object, Json] = {
    str: {"type": "string"}, int: {"type": "integer"}, float: {"type": "number"},
    bool: {"type": "boolean"}, Path: {"type": "string", "format": "path"},
    Model: {"type": "string", "format": "model"},
    Secret: {"type": "string", "format": "secret-variable"}, Any: {}, object: {}}


class Param:
    """More about a parameter, as in `Annotated[int, Param("How many.", minimum=1)]`.

    `positional` is for a command's argument, and so is `acts`: with it, a command that `only_reads`
    does more. `sent_to` is for a Secret, and names the parameter with the address that receives
    it. `keywords` has any others of docs/plugins/reference.md.
    """

    def __init__(self, description: str = "", *, minimum: float | None = None,
                 maximum: float | None = None, positional: bool | None = None,
                 sent_to: str | None = None, changes_results: bool | None = None,
                 acts: bool | None = None, keywords: Json | None = None) -> None:
        given = {"description": description or None, "minimum": minimum, "maximum": maximum,
                 "x-positional": positional, "x-acts": acts, "x-sent-to": sent_to,
                 "x-changes-results": changes_results, **(keywords or {})}
        self.rule = {name: value for name, value in given.items() if value is not None}


class Unsupported(Exception):
    pass


def bare(annotation: Any) -> tuple[Any, Json]:
    """The type without `Annotated` and `| None`, and what its annotations add to its rule."""
    if get_origin(annotation) is Annotated:
        inner, rule = bare(annotation.__origin__)
        for note in annotation.__metadata__:
            rule |= Param(note).rule if isinstance(note, str) else getattr(note, "rule", {})
        return inner, rule
    if get_origin(annotation) in (Union, UnionType):
        kinds = [each for each in get_args(annotation) if each is not NoneType]
        return bare(kinds[0]) if len(kinds) == 1 else (Any, {})
    return annotation, {}


def has_inner_format(rule: Json) -> bool:
    """Sounding finds files, models and keys only for a parameter as a whole."""
    inner = [rule.get("items"), rule.get("additionalProperties"),
             *rule.get("properties", {}).values()]
    return any("format" in each or has_inner_format(each)
               for each in inner if isinstance(each, dict))


def rule_of(annotation: Any) -> Json:
    kind, added = bare(annotation)
    origin, inner = get_origin(kind) or kind, get_args(kind)
    if kind in RULES:
        return RULES[kind] | added
    if origin is Literal or is_kind_of(kind, Enum):
        choices = list(inner) if origin is Literal else [each.value for each in kind]
        types = {type(each) for each in choices}
        return (rule_of(types.pop()) if len(types) == 1 else {}) | {"enum": choices} | added
    if dataclasses.is_dataclass(kind):
        return Signature(kind).schema | added
    if is_kind_of(origin, Mapping):
        return {"type": "object", "additionalProperties": rule_of(inner[1]) if inner
                else {}} | added
    if is_kind_of(origin, Collection) and origin is not bytes:
        is_uniform = len(set(inner) - {...}) == 1
        return {"type": "array", "items": rule_of(inner[0]) if is_uniform else {}} | added
    raise Unsupported


def is_kind_of(kind: object, base: type) -> bool:
    return isinstance(kind, type) and get_origin(kind) is None and issubclass(kind, base)


def value_of(annotation: Any, given: Any, name: str) -> Any:
    kind = bare(annotation)[0]
    origin, inner = get_origin(kind) or kind, get_args(kind)
    if kind is Secret:
        return Secret(given, name)
    if kind in (float, Path, Model) or is_kind_of(kind, Enum):
        return kind(given)
    if dataclasses.is_dataclass(kind):
        return kind(**Signature(kind).arguments(given))
    if is_kind_of(origin, Mapping) and inner:
        return {int(key) if inner[0] is int else key: value_of(inner[1], each, name)
                for key, each in given.items()}
    if isinstance(given, list) and is_kind_of(origin, Collection):
        each_kind = inner[0] if len(set(inner) - {...}) == 1 else Any
        items = [value_of(each_kind, each, name) for each in given]
        return origin(items) if origin in (tuple, set, frozenset) else items
    return given


class Signature:
    """The parameters that an experiment gives to a function or a class.

    The first `inputs` parameters, and those named in `supplied`, come from Sounding instead. One
    that is `lenient` takes a value as it is written where it does not know the type.
    """

    def __init__(self, target: Callable[..., Any], inputs: int = 0, *,
                 supplied: Collection[str] = (), lenient: bool = False) -> None:
        self._names = vars(inspect.getmodule(target))
        listed = list(inspect.signature(target).parameters.values())
        self.supplied = {each.name for each in listed[inputs:] if each.name in supplied}
        self.types: Json = {}
        self.schema: Json = {
            "type": "object", "properties": {}, "required": [],
            "additionalProperties": any(each.kind is each.VAR_KEYWORD for each in listed)}
        for each in listed[inputs:]:
            if each.name not in supplied and each.kind not in (each.VAR_KEYWORD,
                                                               each.VAR_POSITIONAL):
                self._add(each, lenient)

    def type_of(self, parameter: inspect.Parameter) -> Any:
        if parameter.annotation is parameter.empty:
            is_typical = type(parameter.default) in (str, bool, Model, Secret)
            return type(parameter.default) if is_typical else Any
        holder = SimpleNamespace(__annotations__={"it": parameter.annotation})
        return get_type_hints(holder, self._names, include_extras=True)["it"]

    def _add(self, parameter: inspect.Parameter, lenient: bool) -> None:
        name = parameter.name
        try:
            self.types[name] = self.type_of(parameter)
            rule = rule_of(self.types[name])
            if has_inner_format(rule):
                raise Unsupported
        except (Unsupported, NameError):
            if not lenient:
                raise misuse(Message(
                    "python.bad_type", "the parameter '{}' has a type that YAML cannot give: {}",
                    name, inspect.formatannotation(parameter.annotation))) from None
            self.types[name], rule = Any, {}
        if parameter.default is parameter.empty:
            self.schema["required"].append(name)
        elif parameter.default is not None:
            try:
                rule = rule | {"default": json.loads(encode(parameter.default))}
            except (TypeError, ValueError):
                pass  # The function's own default then applies.
        self.schema["properties"][name] = rule

    def arguments(self, given: Json) -> Json:
        return {name: value_of(self.types.get(name, Any), value, name)
                for name, value in given.items()}
