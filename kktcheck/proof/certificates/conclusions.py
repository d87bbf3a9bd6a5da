"""What a list of facts says of a candidate. Writing a proof and checking one both ask here."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress

from flint import fmpq

from kktcheck.arithmetic.numbers.real import Number, sign
from kktcheck.base.errors import Undecided, Undefined
from kktcheck.model.calculus.closed_form import decimal, sharp_ball
from kktcheck.model.calculus.spelling import simplified
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.model.problem import Problem
from kktcheck.proof.certificates.records import Claims
from kktcheck.proof.certificates.replay import decimal_ball, fraction
from kktcheck.proof.certificates.schema import SchemaError
from kktcheck.proof.digits.rounding_box import RoundingBox
from kktcheck.proof.fact import Fact, require
from kktcheck.proof.ledger import Ledger
from kktcheck.proof.phrases import as_typed
from kktcheck.proof.verdict import verdict_of
from kktcheck.proof.witnesses.lifted_points import face_of
from kktcheck.proof.witnesses.multipliers import multiplier_side, multipliers_in

DIGITS = 12
LONGEST_FRACTION = 200
"""A fraction of more bits than this is written as a decimal."""
_RELATIVE = ("rays_rise", "ray_falls")
"""These hold only up to the order that their step names."""


class Evidence:
    """Evidence holds facts, and judges `point` by them: the `typed` one, or the one that its digits stand for."""

    def __init__(
        self, problem: Problem, typed: Point, rounding_box: RoundingBox, point: Point, facts: Sequence[Fact]
    ) -> None:
        self.problem, self.typed, self.rounding_box, self.point, self.facts = problem, typed, rounding_box, point, facts
        self.ledger = self._ledger(point)
        self.verdict, self.grounds = verdict_of(self.ledger, problem.order)

    def _ledger(self, point: Point) -> Ledger:
        ledger, limit = Ledger(point), self.problem.order
        own = (fact for fact in self.facts if ledger.takes(fact) and fact.statement not in _RELATIVE)
        own = (fact for fact in own if fact.statement != "order_decides" or fact.order == limit)
        ledger.add(sorted(own, key=lambda fact: fact.rests_on_solver))
        return ledger

    def meaning(self) -> list[Fact]:
        """Return the facts by which the candidate means this point, or raise Rejected if they are missing."""
        is_own, ledger = self.point is self.typed, self.ledger
        if is_own and self.rounding_box.is_exact:
            return []
        senses = ledger, self._ledger(self.point.opposite)
        merits = [one[name] for one in senses for name in ("kkt", "local_optimum") if one.holds(name)]
        if is_own:
            if ledger.holds("stands_for_optimum") is False:
                merits.append(ledger["stands_for_optimum"])
            require(merits, "it is not shown that the digits stand for no other point")
            return [min(merits, key=lambda fact: fact.rests_on_solver)]
        typed = self._ledger(self.typed)
        require(self.point.form is self.typed.form, "the point is another problem's")
        require(self.rounding_box.holds(self.point.coordinates), "the digits do not stand for the point")
        require(merits, "the point is not shown to be a KKT point or a local optimum, of f or of -f")
        faults = [typed[name] for name in ("kkt", "local_optimum") if typed.holds(name) is False]
        is_excused = typed.holds("local_optimum") is False and (len(faults) == 2 or _has_no_kkt_conditions(self.typed))
        require(is_excused, "it is not shown that the point as typed is no KKT point and no local optimum")
        return [min(merits, key=lambda fact: fact.rests_on_solver), *faults]

    @property
    def findings(self) -> dict[str, bool]:
        return {fact.statement: fact.holds for fact in self.ledger}

    @property
    def coordinates(self) -> dict[str, Number]:
        return dict(zip(self.point.form.names, self.point.coordinates, strict=True))

    @property
    def objective(self) -> Number | None:
        with suppress(Undecided):
            if self.point.violated_domain_condition is None:
                return as_typed(self.point.form, self.point.value(OBJECTIVE))
        return None

    @property
    def multipliers(self) -> dict[str, Number]:
        if not self.ledger.holds("kkt"):
            return {}
        form, found = self.point.form, dict[str, Number]()
        lists = multipliers_in(self.ledger["kkt"].arguments["multipliers"])
        for constraint, row, entries in zip(self.problem.constraints, form.rows, lists, strict=True):
            side = multiplier_side(row, self.problem.convention)
            found |= {name: x * side for name, x in zip(constraint.multiplier_names, entries, strict=True)}
        return found

    def claims(self) -> Claims:
        objective = None if self.objective is None else _text(self.objective)
        values = _texts(self.coordinates), objective, _texts(self.multipliers)
        return Claims(*self.verdict, self.point is not self.typed, self.findings, *values)

    def require_claims(self, claims: Claims) -> None:
        self.meaning()
        found = (*self.verdict, self.point is not self.typed)
        for name, stated, shown in zip(Claims._fields, claims, found, strict=False):
            require(stated == shown, f"the steps give the {name} {json.dumps(shown)}, not {json.dumps(stated)}")
        for name, holds in (claims.facts or {}).items():
            require(self.findings.get(name) == holds, f"no step shows that {name[:40]} is {json.dumps(holds)}")
        for what, texts, numbers in (
            ("coordinate", claims.point, self.coordinates),
            ("multiplier of", claims.multipliers, self.multipliers),
            ("value of the", claims.objective and {"objective": claims.objective}, {"objective": self.objective}),
        ):
            for name, text in (texts or {}).items():
                require(_agrees(text, numbers.get(name)), f"the {what} {name[:40]} is not {text[:40]}")


def _has_no_kkt_conditions(point: Point) -> bool:
    try:
        face_of(point)
    except Undefined:
        return True
    return point.on_edge


def _texts(numbers: Mapping[str, Number]) -> dict[str, str] | None:
    return {name: text for name, x in numbers.items() if (text := _text(x)) is not None} or None


def _text(number: Number) -> str | None:
    number = simplified(number)
    if isinstance(number, fmpq) and number.height_bits() <= LONGEST_FRACTION:
        return str(number)
    text = f"~{decimal(number, DIGITS)}"
    return text if _agrees(text, number) else None


def _agrees(text: str, number: Number | None) -> bool:
    """A decimal may be off by 1e-11 of its size, or where it is 0 by 1e-30."""
    with suppress(Undecided, SchemaError):
        if number is not None and text.startswith("~"):
            stated = decimal_ball(text[1:])
            return bool(abs(sharp_ball(number) - stated) < (1e-30 if stated.is_zero() else abs(stated) * 1e-11))
        exact = fraction(text)
        return number is not None and exact is not None and sign(number - exact) == 0
    return False
