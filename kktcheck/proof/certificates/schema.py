"""Turns JSON into the value that an annotation describes, and records back into JSON."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

_INDICES = re.compile(r"-1|(?:0|[1-9][0-9]{0,8})(?:,(?:0|[1-9][0-9]{0,8}))*|")
_WORDS = {bool: "true or false", int: "a whole number", str: "text", list: "a list", dict: "an object"}


class SchemaError(Exception):
    """JSON is not what was expected. `path` leads to the place."""

    def __init__(self, complaint: str, path: str = "") -> None:
        super().__init__(f"{path.lstrip('.')}: {complaint}" if path else complaint)
        self.complaint, self.path = complaint, path


def is_record(hint: Any) -> bool:
    return isinstance(hint, type) and hasattr(hint, "_fields")


@cache
def hints_of(function: Callable[..., Any]) -> dict[str, Any]:
    return {name: hint for name, hint in get_type_hints(function).items() if name != "return"}


class Reader:
    """Subclasses read further kinds in `special`."""

    def special(self, hint: Any, data: Any) -> Any:
        raise SchemaError("this cannot be written")

    def read(self, hint: Any, data: Any) -> Any:
        origin, parts = get_origin(hint), get_args(hint)
        if hint is object:
            return data
        if hint in _WORDS:
            return expect(hint, data)
        if origin is Literal:
            if not any(type(data) is type(option) and data == option for option in parts):
                raise SchemaError(f"expected one of {', '.join(map(str, parts))}")
            return data
        if origin in (Union, UnionType):
            return self._either(parts, data)
        if origin in (tuple, list, Sequence):
            return tuple(self.within(f"[{k}]", parts[0], item) for k, item in enumerate(expect(list, data)))
        if origin in (dict, Mapping):
            return {_key(parts[0], k): self.within(f".{k[:40]}", parts[1], x) for k, x in expect(dict, data).items()}
        if is_record(hint):
            return hint(**self.fields(hints_of(hint), data))
        return self.special(hint, data)

    def fields(self, hints: Mapping[str, Any], data: Any) -> dict[str, Any]:
        if faults := hints.keys() ^ expect(dict, data).keys():
            name = min(faults)
            raise SchemaError(f"`{name[:40]}` {'is missing' if name in hints else 'does not belong here'}")
        return {name: self.within(f".{name}", hint, data[name]) for name, hint in hints.items()}

    def within(self, step: str, hint: Any, data: Any) -> Any:
        try:
            return self.read(hint, data)
        except SchemaError as fault:
            raise SchemaError(fault.complaint, step + fault.path) from None

    def _either(self, options: Sequence[Any], data: Any) -> Any:
        """Among records, read the one that shares the most fields. Otherwise read the last option, the widest."""
        if data is None and NoneType in options:
            return None
        options = [option for option in options if option is not NoneType]
        if is_record(options[0]):
            return self.read(max(options, key=lambda kind: len(expect(dict, data).keys() & kind._fields)), data)
        return self.read(options[-1], data)


def expect(kind: type, data: Any) -> Any:
    if type(data) is not kind:
        raise SchemaError(f"expected {_WORDS[kind]}")
    return data


def _key(hint: Any, text: str) -> Any:
    """A key is text, an index, or exponents with commas between them."""
    if hint is str:
        return text
    indices = tuple(map(int, filter(None, text.split(",")))) if _INDICES.fullmatch(text) else None
    if indices is None or (len(indices) != 1 if hint is int else -1 in indices):
        raise SchemaError(f"`{text[:40]}` is not an index")
    return indices[0] if hint is int else indices


def as_json(value: Any, special: Callable[[Any], Any] = lambda value: value) -> Any:
    """`special` writes whatever is not plain data."""
    if value is None or isinstance(value, bool | int | str):
        return value
    if is_record(type(value)):
        value = value._asdict()
    if isinstance(value, dict):
        keys = (",".join(map(str, key)) if isinstance(key, tuple) else str(key) for key in value)
        return {key: as_json(item, special) for key, item in zip(keys, value.values(), strict=True)}
    return [as_json(item, special) for item in value] if isinstance(value, list | tuple) else special(value)
