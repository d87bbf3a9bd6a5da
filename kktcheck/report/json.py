"""The report for programs. Every key is always present, and null where nothing is known."""

import json
import math
from collections.abc import Sequence
from types import UnionType
from typing import Any, TextIO, Union, get_args, get_origin

from kktcheck.base.errors import InputError
from kktcheck.report.duality import Duality
from kktcheck.report.enumeration import Enumeration
from kktcheck.report.keys import PUBLIC_NAMES, keys_of
from kktcheck.report.model import PointVector, Report, Statement
from kktcheck.report.refusal import Refusal
from kktcheck.report.text import defused

Object = dict[str, Any]


class JsonPrinter:
    """It writes one object when there is one result, and a list otherwise."""

    def __init__(self, out: TextIO) -> None:
        self._out = out
        self._objects: list[Object] = []

    def reports(self, reports: Sequence[Report]) -> None:
        self._objects.extend(map(to_json, reports))

    def enumeration(self, found: Enumeration) -> None:
        self._objects.append(to_json(found))

    def duality(self, found: Duality) -> None:
        self._objects.append(to_json(found))

    def error(self, error: InputError) -> None:
        self._objects.append(to_json(Refusal.of(error)))

    def finish(self) -> None:
        self._out.write(dumps(self._objects[0] if len(self._objects) == 1 else self._objects))


def dumps(document: Object | list[Object]) -> str:
    return defused(json.dumps(document, indent=2, allow_nan=False), "\\u00") + "\n"


def to_json(record: object) -> Object:
    """Return the keys that a record declares, with their values."""
    return _object(record, type(record), None)


def _object(record: object, hint: Any, statement: Statement | None) -> Object:
    """The nearest record that has a statement gives points their variables."""
    statement = getattr(record, "statement", statement)
    found: Object = {}
    for key in keys_of(hint):
        group, _, name = key.name.rpartition(".")
        (found.setdefault(group, {}) if group else found)[name] = _plain(key.read(record), key.hint, statement)
    return found


def _plain(value: Any, hint: Any, statement: Statement | None) -> Any:
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if type(value) in PUBLIC_NAMES:
        return _object(value, hint if get_origin(hint) is type(value) else type(value), statement)
    hint = _arm(hint, type(value))
    if isinstance(value, dict):
        entry = get_args(hint)[1]
        return {name: _plain(one, entry, statement) for name, one in value.items()}
    if hint == PointVector:
        return _by_variable([to_json(number) for number in value], statement)
    entry = get_args(hint)[0]
    return [_plain(one, entry, statement) for one in value]


def _arm(hint: Any, container: type) -> Any:
    """Return the part of a union that a tuple, or a map, belongs to."""
    arms = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    return next(arm for arm in arms if arm == PointVector or get_origin(arm) is container)


def _by_variable(numbers: list[Object], statement: Statement | None) -> Object | None:
    if statement is None:
        return None
    return {v.name: _nest([dict(numbers[i]) for i in v.positions], v.shape) for v in statement.variables}


def _nest(entries: list[Any], shape: tuple[int, ...]) -> Any:
    if not shape:
        return entries[0]
    size = math.prod(shape[1:])
    return [_nest(entries[row * size : (row + 1) * size], shape[1:]) for row in range(shape[0])]
