"""This module guesses points of a convex problem in floats, with its kinks and matrices written as cones.

Smooth nonlinear functions stay beside the cones, so the guesses come from our interior-point method and not a library.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from flint import arb, fmpq

from kktcheck.arithmetic.numbers.real import ONE, ZERO, enclose
from kktcheck.model.calculus.graph import constant, negated, ordered
from kktcheck.model.calculus.norms import as_norm
from kktcheck.model.calculus.slopes import SlopeEvaluation
from kktcheck.model.point import Point
from kktcheck.model.reformulations.patterns import Pattern
from kktcheck.model.reformulations.smooth import Face
from kktcheck.model.standard_form import StandardConstraint, StandardForm
from kktcheck.search.engines.interior import Cones, deepest_point, interior_point

MAX_ARROW = 60
"""A norm of more entries is taken to be smooth."""
PROXIMAL_WEIGHT = fmpq(1, 1000)
"""A slight penalty on the distance from the start keeps an inner point from drifting off in an unbounded set."""


def _epigraph_form(form: StandardForm, start: Sequence[float]) -> tuple[Face, list[float], Cones]:
    """Return the epigraph form, the start with each new variable above the function it bounds, and the cones."""
    pattern, functions = Pattern(), [form.objective, *(row.node for row in form.rows)]
    nodes = ordered(node for node in functions if node.degree is None)
    smooth = set(ordered(node for node in nodes if node.origin is not None))
    for node in (node for node in nodes if node not in smooth or node.kind == "eigenvalue"):
        norm = as_norm(node)
        if node.kind == "max":
            pattern.leaders[node] = node.children
        elif node.kind == "eigenvalue":
            pattern.pivots[node] = ()
        elif norm is not None and norm.cone.p == 2 and norm.degree == ONE and len(norm.entries) <= MAX_ARROW:
            pattern.ends[node] = 0
    epigraph = Face(form, pattern, range(len(form.rows)))
    lifted = [float(enclose(x)) for x in epigraph.lift(SlopeEvaluation([arb(x) for x in start]))]
    cones = [(block.cone, block.rows) for block in epigraph.blocks if len(block.rows) > 1]
    return epigraph, [*start, *(x + 1 for x in lifted[form.size :])], cones


def guess_optimum(form: StandardForm, start: Sequence[float]) -> list[arb]:
    """Return a point near an optimum. The start must be inside the domain."""
    epigraph, lifted, cones = _epigraph_form(form, start)
    return [arb(x) for x in interior_point(epigraph.form, lifted, cones)[: form.size]]


def guess_inner(form: StandardForm, start: Sequence[float], pinned: Collection[int] = ()) -> list[arb]:
    """Return a point well inside every inequality that is not `pinned`."""
    epigraph, lifted, cones = _epigraph_form(replace(form, objective=constant(ZERO)), start)
    strict = [index for index, row in enumerate(form.rows) if not row.equality and index not in pinned]
    return [arb(x) for x in deepest_point(epigraph.form, lifted, strict, cones, PROXIMAL_WEIGHT)[: form.size]]


def guess_in_domain(form: StandardForm, start: Sequence[float]) -> list[arb]:
    """Return a point strictly inside the affine conditions of the domain, matrix inequalities included."""
    nodes = [condition.node for condition in form.domain if condition.sign != "nonzero"]
    affine = [
        n for n in nodes if all(part.degree in (0, 1) for part in (n.children if n.kind == "eigenvalue" else [n]))
    ]
    return guess_inner(
        replace(form, rows=tuple(StandardConstraint("", negated(n), False) for n in affine), domain=()), start
    )


def into_domain(point: Point) -> list[float]:
    """Return the point in floats if it is strictly inside the domain, or else a guess at one nearby that is."""
    start = [float(enclose(x)) for x in point.coordinates]
    return (
        start
        if point.violated_domain_condition is None and not point.on_edge
        else [*map(float, guess_in_domain(point.form, start))]
    )
