"""Facts, and the decorator that turns a checking function into the only source of them."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Any, ParamSpec, get_args

from kktcheck.base.errors import Undecided
from kktcheck.model.point import Point
from kktcheck.proof.oracle import Oracle
from kktcheck.proof.subjects import Box, BoxStatement, Direction, DirectionStatement, ProblemStatement, Subject
from kktcheck.proof.subjects import Statement as Statement

P = ParamSpec("P")
RULES: dict[str, Callable[..., list["Fact"]]] = {}
"""This holds the rules whose modules are loaded, by the names that certificates use."""


class Rejected(Undecided):
    """The witness does not show what it was offered for."""


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise Rejected(complaint)


@dataclass(frozen=True)
class Conclusion:
    """A checking function yields these, and `rule` makes a fact of each.

    With an `order`, the conclusion holds for every smooth problem that has the same derivatives up to that order.
    """

    statement: Statement
    holds: bool
    reason: str = ""
    order: int | None = None
    is_on_trust: bool = False
    """The conclusion rests on the word of a search that the rule does not repeat."""


@dataclass(frozen=True, eq=False)
class Fact:
    """A rule has shown that the statement is true of the subject, or that it is false."""

    subject: Subject
    statement: Statement
    holds: bool
    reason: str
    order: int | None
    rule: str
    arguments: Mapping[str, Any]
    """The rule was given these, by name. The facts among them are its premises, and the rest is its witness."""
    rests_on_solver: bool

    @property
    def point(self) -> Point:
        """Return the subject of a fact that has to be about a point."""
        if not isinstance(self.subject, Point):
            raise Rejected("the premise is not about a point")
        return self.subject


def rule(name: str) -> Callable[[Callable[P, Iterable[Conclusion]]], Callable[P, list[Fact]]]:
    """Make a checking function a rule. The name, and the names of its arguments, are part of the certificate format."""

    def register(check: Callable[P, Iterable[Conclusion]]) -> Callable[P, list[Fact]]:
        signature = inspect.signature(check)

        @wraps(check)
        def apply(*positional: P.args, **named: P.kwargs) -> list[Fact]:
            bound = signature.bind(*positional, **named)
            bound.apply_defaults()
            given = bound.arguments
            oracles = [(x, x.answers_trusted) for x in given.values() if isinstance(x, Oracle)]
            conclusions = list(check(*positional, **named))
            trusted = any(oracle.answers_trusted > before for oracle, before in oracles)
            parts = (part for x in given.values() for part in (x if isinstance(x, list | tuple) else (x,)))
            trusted = trusted or any(isinstance(x, Fact) and x.rests_on_solver for x in parts)
            return [
                Fact(_subject(c, given), c.statement, c.holds, c.reason, c.order, name, given, trusted or c.is_on_trust)
                for c in conclusions
            ]

        assert name not in RULES, f"two rules are named {name}"
        RULES[name] = apply
        return apply

    return register


def _subject(conclusion: Conclusion, arguments: Mapping[str, Any]) -> Subject:
    """The statement fixes the kind of subject, and the argument that is named for that kind says which one."""
    subject: Subject
    if conclusion.statement in get_args(ProblemStatement):
        subject = arguments["problem"] if "problem" in arguments else arguments["point"].form
    elif conclusion.statement in get_args(DirectionStatement):
        subject = Direction(arguments["point"], arguments["direction"])
    elif conclusion.statement in get_args(BoxStatement):
        subject = Box(arguments["point"], arguments["rounding_box"])
    else:
        subject = arguments["point"]
    return subject


def require_fact(subject: Subject, premise: Fact, statement: Statement, holds: bool = True) -> None:
    require(
        premise.subject is subject and (premise.statement, premise.holds) == (statement, holds), "the wrong premise"
    )
