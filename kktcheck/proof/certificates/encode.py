"""For each part of a witness, the construction that makes it again."""

from collections.abc import Collection, Iterator
from functools import partial
from typing import Any

from flint import fmpq, fmpq_mpoly, fmpq_poly

from kktcheck.arithmetic.linear.vectors import Vector
from kktcheck.arithmetic.numbers.algebraic import root_position
from kktcheck.arithmetic.numbers.ball import Enclosure
from kktcheck.arithmetic.numbers.real import ONE, Real, enclose
from kktcheck.arithmetic.numbers.tower import Form, Generator, Monomial, terms
from kktcheck.base.errors import Undecided
from kktcheck.model.functions import FUNCTIONS
from kktcheck.model.point import ActiveJacobian, Point
from kktcheck.model.reformulations.smooth import Reformulation, SmoothPiece
from kktcheck.model.standard_form import StandardForm
from kktcheck.proof.certificates.decode import Ties, operations
from kktcheck.proof.rules.convexity import NonconvexityWitness, Tangents
from kktcheck.proof.rules.directions import ConePiece
from kktcheck.proof.rules.order_limit import Variant
from kktcheck.proof.witnesses.conic import ConicDirection, ConicRelation
from kktcheck.proof.witnesses.lifted_points import Cover, LiftedPoint, Lowered
from kktcheck.proof.witnesses.roots import Fit, FittedPoint, RootPoint
from kktcheck.proof.witnesses.tucker import TuckerCertificate

Recipe = tuple[Any, ...]
"""A recipe is the name of a construction, followed by its arguments."""


class _Made:
    """This stands for a number that exists only as a step."""

    def __init__(self, *encoded: Any) -> None:
        self.encoded = encoded


def whole_of(thing: object) -> object:
    """Return the result that the thing is a part of, and has its name from."""
    return thing.maker if isinstance(thing, StandardForm | Point) else None


def encoded(thing: object) -> Recipe:
    match thing:
        case _Made():
            return thing.encoded
        case Real():
            return _number(thing)
        case Form():
            return _quotient(thing)
        case Generator():
            return _generator(thing)
        case Point():
            return _point(thing)
        case ActiveJacobian():
            return _frame(thing)
        case Reformulation() | Fit():
            return _chart(thing)
        case LiftedPoint():
            return (
                ("point-on-face", thing.source)
                if thing.cover is None
                else ("point-on-piece", thing.cover, thing.cover.index(thing))
            )
        case Cover():
            return "cover", thing.point
        case ConePiece():
            return "feasible-branch", thing.source, thing.branch, thing.oracle
        case Variant():
            return "perturbed-problem", thing.source, thing.order, thing.additions
        case TuckerCertificate():
            return "tucker-certificate", thing.jacobian, thing.falls, _among(thing.relation, thing.jacobian.tableau[1])
        case ConicRelation():
            return "conic-multipliers", thing.face, thing.jacobian, thing.given
        case ConicDirection():
            return "conic-direction", thing.face, thing.jacobian, thing.falls
        case NonconvexityWitness():
            return "curvature-sample", thing.index, thing.start, thing.direction, thing.end
    raise Undecided("a witness has no written form")


def _among(vector: Vector, indices: Collection[int]) -> Vector:
    return {index: x for index, x in vector.items() if index in indices}


def _algebraic(polynomial: fmpq_poly, enclosure: Enclosure) -> Recipe:
    return "real-root", polynomial.coeffs(), root_position(polynomial, enclosure)


def _number(number: Real) -> Recipe:
    if number.operation.polynomial is not None:
        return _algebraic(number.operation.polynomial(), partial(enclose, number))
    if not number.operation.origin:
        raise Undecided("a number is known only by its enclosures")
    name, *given = number.operation.origin + number.operands
    if name in FUNCTIONS:
        return "function", name, *given
    if name == "difference":
        return "sum", [given[0], _Made("product", [-ONE, given[1]])]
    if name == "deferred":
        return "sum", [given[0]()]
    if name == "unknown":
        return "root-component", *given
    if name == "form":
        return _quotient(*given)
    return (
        (name, given)
        if name in ("sum", "product")
        else ("power", *given, -ONE)
        if name == "inverse"
        else (name, *given)
    )


def _quotient(form: Form) -> Recipe:
    def factors(monomial: Monomial) -> Iterator[object]:
        generators = form.tower.generators
        return (generators[i] if e == 1 else _Made("power", generators[i], fmpq(e)) for i, e in monomial)

    def polynomial(p: fmpq_mpoly) -> Recipe:
        parts = [_Made("product", [c, *factors(monomial)]) if monomial else c for monomial, c in terms(p)]
        return parts[0].encoded if len(parts) == 1 and isinstance(parts[0], _Made) else ("sum", parts)

    if form.denominator is None:
        return polynomial(form.numerator)
    return "product", [_Made(*polynomial(form.numerator)), _Made("power", _Made(*polynomial(form.denominator)), -ONE)]


def _generator(generator: Generator) -> Recipe:
    kind, given = generator.kind, generator.arguments
    if kind in FUNCTIONS:
        return "function", kind, *given
    if kind == "root":
        return _algebraic(given[0], generator.enclose)
    return ("product", given) if kind == "unknown" else ("power", *given, -ONE) if kind == "inverse" else (kind, *given)


def _point(point: Point) -> Recipe:
    """Zeros that a point was told of are proved again, by its kind or from its coordinates."""
    if point.opposite_of is not None:
        return "negated-objective", point.opposite_of
    if isinstance(point, RootPoint):
        return (
            "krawczyk-point",
            point.form,
            point.equations.working_set,
            point.equations.weight,
            point.guess,
            point.pinned,
            point.rows,
        )
    if isinstance(point, Lowered):
        return "projected-point", point.face.reformulation, point.face.point
    if isinstance(point, FittedPoint):
        return "zero-residual-point", point.fit, point.solution, point.working_set
    return "point", point.form, point.coordinates


def _frame(jacobian: ActiveJacobian) -> Recipe:
    if isinstance(jacobian, Tangents):
        return "tangent-planes", jacobian.point
    for name, attribute in (
        ("active-gradients", "jacobian"),
        ("active-and-objective-gradients", "jacobian_with_objective"),
    ):
        if vars(jacobian.point).get(attribute) is jacobian:
            return name, jacobian.point
    return "selected-gradients", jacobian.point, jacobian.members


def _chart(reformulation: Reformulation | Fit) -> Recipe:
    number = {node: k for k, node in enumerate(operations(reformulation.source))}
    if isinstance(reformulation, Fit):
        return "zero-residual-problem", reformulation.source, [number[power] for power in reformulation.powers]
    pattern = reformulation.pattern
    ties = Ties(
        {number[node]: list(map(node.children.index, branches)) for node, branches in pattern.leaders.items()},
        {number[node]: end for node, end in pattern.ends.items()},
        {number[node]: rows for node, rows in pattern.pivots.items()},
    )
    if not isinstance(reformulation, SmoothPiece):
        return "face-reformulation", reformulation.source, ties
    chosen = {number[node]: node.children.index(branch) for node, branch in reformulation.chosen.items()}
    return (
        "piece-reformulation",
        reformulation.source,
        ties,
        reformulation.kept,
        chosen,
        sorted(map(reformulation.source.domain.index, reformulation.edges)),
    )
