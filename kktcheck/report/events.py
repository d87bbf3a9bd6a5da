"""What passes between a command and its worker: a request one way, updates the other."""

import math
from dataclasses import dataclass
from typing import Any

from kktcheck.base.given import Content
from kktcheck.proof.certificates.records import Certificate


@dataclass(frozen=True, kw_only=True)
class Request:
    """The options are the user's text, unparsed: reading input is the worker's job."""

    file: str
    data: Content | None = None
    """The problem itself, where it is in no file."""
    seconds: float = 60.0
    """This is the whole time allowed, which the searches share out."""
    memory: float = math.inf
    """This is the cap on the worker's memory, in bytes."""


@dataclass(frozen=True, kw_only=True)
class VerifyRequest(Request):
    point: str | None = None
    order: int | None = None
    tolerance: str | None = None
    worked: bool = False
    certified: bool = False


@dataclass(frozen=True, kw_only=True)
class CertifyRequest(Request):
    draft: Certificate


@dataclass(frozen=True, kw_only=True)
class EnumerateRequest(Request):
    order: int | None = None
    cases: bool = False
    worked: bool = False


@dataclass(frozen=True, kw_only=True)
class DualRequest(Request):
    point: str | None = None
    keep: tuple[str, ...] = ()
    wolfe: bool = False


@dataclass(frozen=True, kw_only=True)
class PlotRequest(Request):
    """`xlim` and `ylim` are the ends of the two axes."""

    point: str | None = None
    axes: tuple[str, ...] = ()
    xlim: tuple[float, float] | None = None
    ylim: tuple[float, float] | None = None


@dataclass(frozen=True)
class Update:
    """It holds new values for fields of one candidate's Report. Candidates count from 0."""

    candidate: int
    fields: dict[str, Any]


@dataclass(frozen=True)
class Changes:
    """It holds new values for fields of a report that is not about one candidate."""

    fields: dict[str, Any]
