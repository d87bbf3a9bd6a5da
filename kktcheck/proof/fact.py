"""Facts, and the decorator that turns a checking function into the only source of them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, Literal, ParamSpec

from kktcheck.base.errors import Undecided
from kktcheck.model.point import Point
from kktcheck.proof.oracle import Oracle

Statement = Literal[
    "feasible",
    "licq",
    "mfcq",
    "linear",
    "abadie",
    "convex",
    "convex_constraints",
    "slater",
    "slater_refined",
    "kkt",
    "multipliers_unique",
    "strict_complementarity",
    "necessary",
    "sufficient",
    "strict_optimum",
    "local_optimum",
    "global_optimum",
    "order_decides",
    "stands_for_optimum",
    "linearized",
    "tangent",
    "ray_feasible",
    "secant",
    "descent",
    "rays_rise",
    "ray_falls",
]

P = ParamSpec("P")
RULES: dict[str, Callable[..., list["Fact"]]] = {}
"""Those whose modules are loaded, by the names that certificates use."""


class Rejected(Undecided):
    """The witness does not show what it was offered for."""


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise Rejected(complaint)


@dataclass(frozen=True)
class Conclusion:
    """With an `order`, it holds for every smooth problem that has the same derivatives up to that order."""

    statement: Statement
    holds: bool
    reason: str = ""
    order: int | None = None
    is_on_trust: bool = False
    """It rests on the word of a search that the rule does not repeat."""


@dataclass(frozen=True, eq=False)
class Fact:
    point: Point
    statement: Statement
    holds: bool
    reason: str
    order: int | None
    rule: str
    witness: tuple[Any, ...]
    """The rule's arguments after the point. The facts among them are its premises."""
    rests_on_solver: bool


def rule(
    name: str,
) -> Callable[[Callable[Concatenate[Point, P], Iterable[Conclusion]]], Callable[Concatenate[Point, P], list[Fact]]]:
    """Make a checking function a rule. The name, and the names of its arguments, are part of the certificate format."""

    def register(
        check: Callable[Concatenate[Point, P], Iterable[Conclusion]],
    ) -> Callable[Concatenate[Point, P], list[Fact]]:
        @wraps(check)
        def apply(point: Point, /, *witness: P.args, **named: P.kwargs) -> list[Fact]:
            given = (*witness, *named.values())
            oracles = [(x, x.answers_trusted) for x in given if isinstance(x, Oracle)]
            conclusions = list(check(point, *witness, **named))
            trusted = any(oracle.answers_trusted > before for oracle, before in oracles)
            parts = (part for x in given for part in (x if isinstance(x, list | tuple) else (x,)))
            trusted = trusted or any(isinstance(x, Fact) and x.rests_on_solver for x in parts)
            return [
                Fact(point, c.statement, c.holds, c.reason, c.order, name, given, trusted or c.is_on_trust)
                for c in conclusions
            ]

        assert name not in RULES, f"two rules are named {name}"
        RULES[name] = apply
        return apply

    return register


def require_fact(point: Point, premise: Fact, statement: Statement, holds: bool = True) -> None:
    require(premise.point is point and (premise.statement, premise.holds) == (statement, holds), "the wrong premise")
