"""What passes between a command and its worker: a request one way, updates the other."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class VerifyRequest:
    """The options are the user's text, unparsed: reading input is the worker's job."""

    file: str
    point: str | None = None
    order: int | None = None
    tolerance: str | None = None
    seconds: float = 60.0
    """The whole time allowed, which the searches share out."""


@dataclass(frozen=True)
class Update:
    """New values for fields of one candidate's Report. Candidates count from 0."""

    candidate: int
    fields: dict[str, Any]


@dataclass(frozen=True)
class EnumerateRequest:
    file: str
    order: int | None = None
    cases: bool = False
    seconds: float = 60.0


@dataclass(frozen=True)
class DualRequest:
    file: str
    point: str | None = None
    keep: tuple[str, ...] = ()
    wolfe: bool = False
    seconds: float = 60.0


@dataclass(frozen=True)
class Changes:
    """New values for fields of an Enumeration or a Duality."""

    fields: dict[str, Any]
