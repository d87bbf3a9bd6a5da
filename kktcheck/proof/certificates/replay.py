"""Runs the steps of one proof through the rules."""

import importlib
import inspect
import pkgutil
import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

from flint import arb, ctx, fmpq, fmpz

from kktcheck.arithmetic.coefficients import Polynomial
from kktcheck.arithmetic.numbers.real import Real
from kktcheck.arithmetic.series import Series
from kktcheck.base import limits
from kktcheck.model.point import Point
from kktcheck.model.problem import Problem
from kktcheck.model.reformulations.smooth import Reformulation
from kktcheck.model.standard_form import standard_form
from kktcheck.proof import rules
from kktcheck.proof.certificates.answers import Answer, Transcript
from kktcheck.proof.certificates.decode import DECODERS
from kktcheck.proof.certificates.records import CANDIDATE, FORM, ROUNDING_BOX, Construction, Derivation
from kktcheck.proof.certificates.schema import Reader, SchemaError, expect, hints_of
from kktcheck.proof.digits.rounding_box import RoundingBox
from kktcheck.proof.fact import RULES, Fact, Rejected, require
from kktcheck.proof.oracle import Oracle
from kktcheck.proof.rules.directions import ConePiece
from kktcheck.proof.rules.order_limit import Variant
from kktcheck.proof.witnesses.lifted_points import LiftedPoint
from kktcheck.proof.witnesses.roots import Fit

MAX_PRECISION = 1000
"""This bounds the precision of a curve, which has one variable."""
_FRACTION = re.compile(r"-?[0-9]+(/0*[1-9][0-9]*)?")
_DECIMAL = re.compile(r"-?[0-9]{1,200}(\.[0-9]{1,200})?(e[-+]?[0-9]{1,9})?")
MISFITS = (ArithmeticError, AssertionError, AttributeError, LookupError, NotImplementedError, TypeError, ValueError)
"""The trusted core raises these when a witness is for another problem."""

for _module in pkgutil.iter_modules(rules.__path__):
    importlib.import_module(f"{rules.__name__}.{_module.name}")


class Curve(NamedTuple):
    """A curve gives the change in each coordinate as a polynomial in `t`. It is followed up to `t^precision`."""

    precision: int
    changes: Sequence[Polynomial]


def fraction(text: str) -> fmpq | None:
    if not _FRACTION.fullmatch(text):
        return None
    if len(text) > limits.WITNESS_DIGITS:
        raise SchemaError(f"a number has more than the limit of {limits.WITNESS_DIGITS:,} digits")
    return fmpq(*map(fmpz, text.split("/")))


def decimal_ball(text: str) -> arb:
    if not _DECIMAL.fullmatch(text):
        raise SchemaError("expected a decimal")
    with ctx.workprec(1024):
        return arb(text)


class Replay(Reader):
    """A replay lives in the arithmetic of its case. A name stands for an earlier step, and `NAME.PART` for a part."""

    def __init__(self, problem: Problem, rounding_box: RoundingBox) -> None:
        self.problem, self.form, self.rounding_box = problem, standard_form(problem), rounding_box
        self.typed = Point(self.form, rounding_box.values)
        self.named: dict[str, object] = {FORM: self.form, CANDIDATE: self.typed, ROUNDING_BOX: self.rounding_box}
        self._transcript: Callable[[Sequence[Answer]], Transcript] = Transcript

    def run(
        self,
        step: Construction | Derivation,
        transcript: Callable[[Sequence[Answer]], Transcript] = Transcript,
        again: bool = False,
    ) -> list[Fact]:
        """Return the facts that the step is said to show, or raise Undecided if it does not show them."""
        self._transcript = transcript
        require(step.id.isidentifier() and (again or step.id not in self.named), "its name is taken, or is no name")
        try:
            if isinstance(step, Derivation):
                return self._derive(step)
            require(step.make in DECODERS, "there is no such construction")
            made = self.named[step.id] = DECODERS[step.make](**self.fields(hints_of(DECODERS[step.make]), step.witness))
        except SchemaError as fault:
            raise Rejected(f"the witness cannot be read ({fault})") from None
        except MISFITS:
            raise Rejected("the witness does not fit the problem") from None
        self.named |= {f"{step.id}.{part}": value for part, value in parts_of(made).items()}
        return []

    def _derive(self, step: Derivation) -> list[Fact]:
        require(step.rule in RULES, "there is no such rule")
        rule = RULES[step.rule]
        given = self.fields(parameters(rule), step.witness)
        arguments: list[Any] = []
        for name, parameter in inspect.signature(rule).parameters.items():
            arguments += given[name] if parameter.kind is parameter.VAR_POSITIONAL else [given[name]]
        require(all(0 <= i < given["point"].form.size for i in given.get("direction", ())), "there is no such variable")
        require(given.get("precision", 0) <= limits.ORDER, "the precision is too high")
        found: dict[str, Fact] = {fact.statement: fact for fact in reversed(rule(*arguments))}
        for statement, holds in step.shows.items():
            shown = found.get(statement)
            require(shown and shown.holds == holds, f"it does not show that {statement[:40]} is {str(holds).lower()}")
        facts = [found[statement] for statement in step.shows]
        self.named |= {step.id: step} | {f"{step.id}.{fact.statement}": fact for fact in facts}
        return facts

    @property
    def facts(self) -> list[Fact]:
        return [thing for thing in self.named.values() if isinstance(thing, Fact)]

    def read(self, hint: Any, data: Any) -> Any:
        if hint == Sequence[Series]:
            curve = super().read(Curve, data)
            require(0 < curve.precision <= MAX_PRECISION, "the precision is out of range")
            require(all(len(power) == 1 for change in curve.changes for power in change), "a curve has one variable")
            return [Series.of(change, 1, curve.precision) for change in curve.changes]
        return super().read(hint, data)

    def special(self, hint: Any, data: Any) -> Any:
        if hint is Oracle:
            return self._transcript(self.read(Sequence[Answer], data))
        if hint is arb:
            return decimal_ball(expect(str, data))
        kinds = fmpq | Real if hint in (Real, Any) else hint
        found = fraction(expect(str, data))
        value = self.named.get(data) if found is None else found
        if value is None:
            raise SchemaError(f"no earlier step gives `{data[:40]}`")
        if not isinstance(value, kinds):
            raise SchemaError(f"`{data[:40]}` is of the wrong kind")
        return value


@cache
def parameters(rule: Callable[..., Any]) -> dict[str, Any]:
    """Return the annotation of each parameter. One that takes the remaining arguments takes a list."""
    starred = (p.name for p in inspect.signature(rule).parameters.values() if p.kind is p.VAR_POSITIONAL)
    return hints_of(rule) | dict.fromkeys(starred, Sequence[Fact])


def parts_of(made: object) -> dict[str, object]:
    """Return what else a construction gives, by the names that follow its own after a dot."""
    if isinstance(made, LiftedPoint | ConePiece | Variant):
        return {"point": made.point, "point.problem": made.point.form}
    return {"problem": made.form} if isinstance(made, Point | Reformulation | Fit) else {}
