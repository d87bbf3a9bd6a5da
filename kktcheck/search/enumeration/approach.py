"""Some convex problems only approach their best value, at the open edge of the domain."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from flint import arb

from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.numbers.real import Number, enclose, sign
from kktcheck.model.calculus.asymptotics import CONSTANT, STEP, AsymptoticEvaluation, AsymptoticSeries
from kktcheck.model.calculus.graph import negated
from kktcheck.model.calculus.symbolic import symbolic_gradient
from kktcheck.model.point import Point
from kktcheck.model.standard_form import StandardConstraint, StandardForm
from kktcheck.proof.witnesses.divergent_curves import escape
from kktcheck.search.convexity.functions import prove_convex
from kktcheck.search.engines.conic import SPACINGS
from kktcheck.search.enumeration.convex import convexity_of, inner_point
from kktcheck.search.enumeration.infinity import DivergentCurve, Path, on_flat
from kktcheck.search.enumeration.kkt_point_set import KKTPointSet
from kktcheck.search.enumeration.polyhedra import affine_node
from kktcheck.search.local.analysis import Analysis
from kktcheck.search.local.convex_guesses import guess_inner, guess_optimum
from kktcheck.search.local.exact_points import short_rational


def approach_to_edge(point_set: KKTPointSet) -> DivergentCurve | None:
    """Find a feasible line to the edge, along which the objective tends to a value that every
    feasible point exceeds.
    """
    form, start = point_set.form, inner_point(point_set)
    if start is None or not convexity_of(point_set).ledger.holds("convex"):
        return None
    edges = [
        StandardConstraint("the domain", negated(limit.node), False)
        for limit in form.domain
        if limit.sign == "positive"
    ]
    closed = replace(form, rows=(*form.rows, *edges))
    inner = [short_rational(x, arb((1, -10))) for x in guess_inner(closed, [float(enclose(x)) for x in start])]
    guess = guess_optimum(closed, [float(x) for x in inner])
    for bits in SPACINGS[:-1]:
        with attempt():
            end = [short_rational(x, arb((1, -bits))) for x in guess]
            paths: list[Path] = [{CONSTANT: x, STEP: y - x} for x, y in zip(end, inner, strict=True)]
            curve, objective = escape(form, on_flat(form, paths), ())
            if objective.limit() is not None and _is_below_all(point_set, closed, curve):
                return DivergentCurve(curve, objective.limit())
    return None


def _is_below_all(point_set: KKTPointSet, closed: StandardForm, curve: Sequence[AsymptoticSeries]) -> bool:
    """The objective lies above the limit of its tangent planes. If that plane is least at the curve's end, with a
    multiplier on an open limit of the domain, then it is larger at every feasible point.
    """
    form, at = point_set.form, AsymptoticEvaluation(curve)
    slopes = {i: at.value(node).limit() for i, node in symbolic_gradient(form.objective, form.variables).items()}
    end = [x.limit() for x in curve]
    if any(x is None for x in (*slopes.values(), *end)):
        return False
    linear = replace(closed, objective=affine_node(slopes, form.variables), domain=())
    analysis = Analysis(Point(linear, cast(list[Number], end)), point_set.oracle)
    prove_convex(analysis, thorough=False)
    if not analysis.ledger.holds("kkt") or not analysis.ledger.holds("convex"):
        return False
    return any(sign(x) for entries in analysis.multipliers[len(form.rows) :] for x in entries)
