"""Derives the classes of the public results from the keys that the result model declares."""

import json
from dataclasses import dataclass, field
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin

from kktcheck.api.records import Numeric, Record, Result, Solution
from kktcheck.grading.gradebook import Gradebook
from kktcheck.report.duality import Duality
from kktcheck.report.enumeration import Enumeration
from kktcheck.report.keys import PUBLIC_NAMES, Key, is_record, keys_of
from kktcheck.report.model import Multiplier, PointVector, Report, Value
from kktcheck.report.recheck import Recheck
from kktcheck.report.refusal import Refusal

_BASES: dict[type, type] = {
    Value: Numeric,
    Report: Solution,
    Enumeration: Solution,
    Duality: Solution,
    Recheck: Result,
    Gradebook: Result,
    Refusal: Record,
}
"""These records, and all that they hold, are public. Each base gives a class its methods."""

_ALIASES = {PointVector: "Point", dict[str, Multiplier]: "Multipliers"}
"""The caller knows the shape of each entry of these, and a type checker does not, so the stub leaves it open."""


class Attribute(NamedTuple):
    annotation: str
    meaning: str


class ClassOutline(NamedTuple):
    base: str
    doc: str
    attributes: dict[str, Attribute]


def outlines() -> dict[str, ClassOutline]:
    """Return each public class by name, after its base."""
    found: dict[str, ClassOutline] = {}
    for kind in _BASES:
        _annotation(kind, found)
    return found


def define_classes(namespace: dict[str, Any]) -> None:
    """Fill the namespace of a module with the public classes, and with the names that their annotations use."""
    namespace |= {base.__name__: base for base in _BASES.values()} | {"Literal": Literal}
    for name, (base, doc, attributes) in outlines().items():
        body = {
            "__module__": namespace["__name__"],
            "__doc__": doc or name,
            "__annotations__": {key: one.annotation for key, one in attributes.items()},
            **{key: field(metadata={"meaning": one.meaning}) for key, one in attributes.items()},
        }
        namespace[name] = dataclass(frozen=True, repr=base == "Record")(type(name, (namespace[base],), body))
    number: Any = namespace["Number"]
    nested: Any = list
    mapping: Any = dict
    namespace["Point"] = mapping[str, number | nested[number | nested[number]]]
    namespace["Multipliers"] = mapping[str, number | nested[nested[number]]]


def _annotation(hint: Any, found: dict[str, ClassOutline]) -> str:
    """Return the public type of a key as source text. The classes that it names are added to `found`."""
    origin, arguments = get_origin(hint), get_args(hint)
    if hint in _ALIASES:
        return _ALIASES[hint]
    if is_record(hint):
        return _class_of(hint, found)
    if origin in (Union, UnionType):
        return " | ".join(_annotation(arm, found) for arm in arguments)
    if origin is Literal:
        return f"Literal[{', '.join(map(json.dumps, arguments))}]"
    if origin is tuple:
        return f"list[{_annotation(arguments[0], found)}]"
    if origin is dict:
        return f"dict[str, {_annotation(arguments[1], found)}]"
    return {NoneType: "None", bool: "bool", int: "int", float: "float", str: "str"}[hint]


def _class_of(hint: Any, found: dict[str, ClassOutline]) -> str:
    """A generic record holds the keys of its argument inline, so its class extends that of the argument."""
    if arguments := get_args(hint):
        base, inherited = _class_of(arguments[0], found), {key.name for key in keys_of(arguments[0])}
        name, doc = base + PUBLIC_NAMES[get_origin(hint)], ""
    else:
        base, inherited = _BASES.get(hint, Record).__name__, set()
        name, doc = PUBLIC_NAMES[hint], hint.__doc__ if hint in _BASES else ""
    if name not in found:
        outline = found[name] = ClassOutline(base, doc or "", {})
        for key in keys_of(hint):
            if key.name not in inherited:
                _add(outline, key, found)
    return name


def _add(outline: ClassOutline, key: Key, found: dict[str, ClassOutline]) -> None:
    """A group of keys gets a class of its own, which is named after it."""
    group, _, name = key.name.rpartition(".")
    if group:
        title = group.title().replace("_", "")
        outline.attributes[group] = Attribute(title, "")
        outline = found.setdefault(title, ClassOutline("Record", "", {}))
    outline.attributes[name] = Attribute(_annotation(key.hint, found), key.meaning)
