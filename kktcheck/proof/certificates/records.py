"""A certificate as plain data. Its JSON has these fields, and `docs/certificates.md` explains them."""

import hashlib
from typing import Literal, NamedTuple

FORMAT, VERSION = "kktcheck certificate", 2
CANDIDATE, ROUNDING_BOX, FORM = "candidate", "rounding_box", "problem"
"""Every proof starts with these names."""

Witness = dict[str, object]
"""A witness holds a step's arguments by name, as JSON. They are read when their step is replayed."""


class File(NamedTuple):
    name: str
    sha256: str
    text: str


def file_of(name: str, text: str) -> File:
    return File(name, hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest(), text)


class Options(NamedTuple):
    point: str | None = None
    order: int | None = None
    tolerance: str | None = None


class Construction(NamedTuple):
    id: str
    make: str
    witness: Witness

    @property
    def name(self) -> str:
        return self.make


class Derivation(NamedTuple):
    id: str
    rule: str
    witness: Witness
    shows: dict[str, bool]

    @property
    def name(self) -> str:
        return self.rule


class Signed(NamedTuple):
    """This pairs an expression in the symbolic parameters with a sign."""

    expression: str
    sign: Literal[-1, 0, 1]


class Claims(NamedTuple):
    """A proof says this of its point. A value is a fraction, or `~` and a decimal."""

    verdict: Literal["YES", "NO", "MAYBE"] = "MAYBE"
    maybe_reason: Literal["not_strict", "order_too_low", "undecided"] | None = "undecided"
    order: int | None = None
    rounded: bool | None = None
    facts: dict[str, bool] | None = None
    point: dict[str, str] | None = None
    objective: str | None = None
    multipliers: dict[str, str] | None = None


class Proof(NamedTuple):
    """A proof is for one candidate, counted from 1, and one case of the parameters. `about` names the point judged."""

    candidate: int
    case: tuple[Signed, ...] = ()
    is_empty: bool = False
    signs_ruled_out: tuple[Signed, ...] = ()
    about: str | None = None
    claims: Claims = Claims()
    left_out: tuple[str, ...] = ()
    steps: tuple[Construction | Derivation, ...] = ()


class Certificate(NamedTuple):
    problem: File
    tables: tuple[File, ...]
    options: Options
    proofs: tuple[Proof, ...] = ()
    version: int = VERSION
