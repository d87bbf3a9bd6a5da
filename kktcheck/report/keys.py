"""A record of the result model declares each JSON key once, beside its meaning.

The JSON (`report.json`), the public results (`api.results`), the schema and the manual's tables are all derived from
`keys_of`. A field that is not declared with `key` or `inline` is internal.
"""

import itertools
from collections.abc import Callable
from dataclasses import MISSING, dataclass, field, fields
from functools import cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, get_args, get_origin, get_type_hints

if TYPE_CHECKING:
    from typing_extensions import dataclass_transform
else:

    def dataclass_transform(**_):  # Python has it from 3.11 on, and only type checkers need it.
        return lambda decorator: decorator


_T = TypeVar("_T")

PUBLIC_NAMES: dict[type, str] = {}
"""It gives the name of each record's class among the public results and in the schema."""

_positions = itertools.count()


class Key(NamedTuple):
    """`name` has a dot if the key lies in a group. `read` takes the record, and returns a value of type `hint`."""

    name: str
    hint: Any
    meaning: str
    read: Callable[[Any], Any]


class _Declaration(NamedTuple):
    """One with no `meaning` is inline, and its `name` is then a prefix."""

    position: int
    meaning: str | None
    name: str
    view: Callable[[Any], Any] | None = None
    or_null: bool = False


def key(
    meaning: str,
    name: str = "",
    *,
    default: Any = MISSING,
    default_factory: Any = MISSING,
    view: Callable[[Any], Any] | None = None,
    or_null: bool = False,
) -> Any:
    """Declare a field that is a key, by default under its own name.

    A `view` converts the value, and its return annotation gives the key's type. With `or_null`, empty becomes null.
    """
    declaration = _Declaration(next(_positions), meaning, name, view, or_null)
    return field(default=default, default_factory=default_factory, metadata={"key": declaration})


def inline(prefix: str = "", *, default: Any = MISSING, default_factory: Any = MISSING) -> Any:
    """Declare a field that holds a record whose keys count as this record's own. If it is None, they are all null."""
    declaration = _Declaration(next(_positions), None, prefix)
    return field(default=default, default_factory=default_factory, metadata={"key": declaration})


def computed(meaning: str | None, name: str = "", *, view: Callable[[Any], Any] | None = None) -> Callable[[_T], _T]:
    """Declare, beneath `@property`, a key that follows from the fields. With no meaning it is inline."""

    def declare(function: _T) -> _T:
        vars(function)["key"] = _Declaration(next(_positions), meaning, name, view)
        return function

    return declare


@dataclass_transform(frozen_default=True, field_specifiers=(field, key, inline))
def record(public_name: str = "") -> Callable[[type[_T]], type[_T]]:
    """Make a frozen dataclass that is a JSON object."""

    def make(kind: type[_T]) -> type[_T]:
        PUBLIC_NAMES[kind] = public_name or kind.__name__
        return dataclass(frozen=True)(kind)

    return make


def is_record(hint: Any) -> bool:
    return (get_origin(hint) or hint) in PUBLIC_NAMES


@cache
def keys_of(hint: Any) -> tuple[Key, ...]:
    """Return the keys of a record in the order of their declarations. A generic record is given with its argument."""
    kind = get_origin(hint) or hint
    arguments = dict(zip(getattr(kind, "__parameters__", ()), get_args(hint), strict=True))
    hints = get_type_hints(kind, include_extras=True)
    declared = [(one.metadata["key"], one.name, hints[one.name]) for one in fields(kind) if one.metadata]
    for attribute, member in vars(kind).items():
        if isinstance(member, property) and "key" in vars(member.fget):
            declared.append((vars(member.fget)["key"], attribute, _returned(member.fget)))
    declared.sort(key=lambda entry: entry[0].position)
    return tuple(one for how, attribute, own in declared for one in _keys(how, attribute, arguments.get(own, own)))


def _returned(function: Any) -> Any:
    return get_type_hints(function, include_extras=True)["return"]


def _keys(declared: _Declaration, attribute: str, hint: Any) -> list[Key]:
    read: Callable[[Any], Any] = attrgetter(attribute)
    may_be_none = type(None) in get_args(hint)
    if declared.view is not None:
        read, hint = _then(read, declared.view), _returned(declared.view)
        hint = hint | None if may_be_none else hint
    if declared.or_null:
        read, hint = _then(read, lambda value: value or None), hint | None
    if declared.meaning is not None:
        return [Key(declared.name or attribute, hint, declared.meaning, read)]
    return [
        Key(declared.name + one.name, one.hint | None if may_be_none else one.hint, one.meaning, _then(read, one.read))
        for one in keys_of(get_args(hint)[0] if may_be_none else hint)
    ]


def _then(first: Callable[[Any], Any], second: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda source: None if (value := first(source)) is None else second(value)
