"""Convex problems whose best value is approached at the open edge of the domain."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from flint import arb

from kktcheck.calculus.asymptotics import CONSTANT, STEP, Growth, GrowthEvaluation
from kktcheck.calculus.graph import negated
from kktcheck.calculus.point import Point
from kktcheck.calculus.standard_form import Row, StandardForm
from kktcheck.calculus.symbolic import symbolic_gradient
from kktcheck.convexity.functions import prove_convex
from kktcheck.engines.conic import SPACINGS
from kktcheck.local.analysis import Analysis
from kktcheck.local.convex_guesses import guess_inner, guess_optimum
from kktcheck.local.exact_points import short_rational
from kktcheck.numbers.attempt import attempt
from kktcheck.numbers.real import Number, enclose, sign
from kktcheck.proof.escapes import escape
from kktcheck.survey.census import Census
from kktcheck.survey.convex import convexity_of, inner_point
from kktcheck.survey.infinity import Escape, Path, on_flat
from kktcheck.survey.polyhedra import affine_node


def approach_to_edge(census: Census) -> Escape | None:
    """A feasible line to the edge, along which the objective tends to a value that every feasible point exceeds."""
    form, start = census.form, inner_point(census)
    if start is None or not convexity_of(census).ledger.holds("convex"):
        return None
    edges = [Row("the domain", negated(limit.node), False) for limit in form.domain if limit.sign == "positive"]
    closed = replace(form, rows=(*form.rows, *edges))
    inner = [short_rational(x, arb((1, -10))) for x in guess_inner(closed, [float(enclose(x)) for x in start])]
    guess = guess_optimum(closed, [float(x) for x in inner])
    for bits in SPACINGS[:-1]:
        with attempt():
            end = [short_rational(x, arb((1, -bits))) for x in guess]
            paths: list[Path] = [{CONSTANT: x, STEP: y - x} for x, y in zip(end, inner, strict=True)]
            curve, objective = escape(form, on_flat(form, paths), ())
            if objective.limit() is not None and _is_below_all(census, closed, curve):
                return Escape(curve, objective.limit())
    return None


def _is_below_all(census: Census, closed: StandardForm, curve: Sequence[Growth]) -> bool:
    """The objective lies above the limit of its tangent planes. If that plane is least at the curve's end, with a
    multiplier on an open limit of the domain, then it is larger at every feasible point.
    """
    form, at = census.form, GrowthEvaluation(curve)
    slopes = {i: at.value(node).limit() for i, node in symbolic_gradient(form.objective, form.variables).items()}
    end = [x.limit() for x in curve]
    if any(x is None for x in (*slopes.values(), *end)):
        return False
    linear = replace(closed, objective=affine_node(slopes, form.variables), domain=())
    analysis = Analysis(Point(linear, cast(list[Number], end)), census.oracle)
    prove_convex(analysis, thorough=False)
    if not analysis.ledger.holds("kkt") or not analysis.ledger.holds("convex"):
        return False
    return any(sign(x) for entries in analysis.multipliers[len(form.rows) :] for x in entries)
