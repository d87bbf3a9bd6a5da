"""This search looks for feasible curves along which the objective improves without end, or toward
an unattained value.
"""

import itertools
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from flint import fmpq

from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.linear.elimination import solve
from kktcheck.arithmetic.linear.vectors import Vector, dense, plain, sparse
from kktcheck.arithmetic.numbers.real import ONE, ZERO, Number
from kktcheck.base.budget import check_time, cpu_time
from kktcheck.model.calculus.asymptotics import CONSTANT, LINEAR, AsymptoticSeries, Scale, growth
from kktcheck.model.calculus.evaluate import Evaluation
from kktcheck.model.calculus.graph import variables_in
from kktcheck.model.calculus.polynomials import Expansion
from kktcheck.model.standard_form import StandardForm
from kktcheck.proof.oracle import feasibility_conditions
from kktcheck.proof.phrases import say, step_name
from kktcheck.proof.witnesses.divergent_curves import escape, is_affine_in
from kktcheck.search.engines.squares import low_points
from kktcheck.search.enumeration.polyhedra import (
    affine_node,
    coefficients,
    polyhedron,
    recession_conditions,
    recession_cone,
)

Path = dict[Scale, Number]
"""A path gives one coordinate as a sum of powers of t."""

MAX_CURVES = 1500
POWERS = (1, -1, 2, -2, 3)


@dataclass(frozen=True)
class DivergentCurve:
    curve: list[AsymptoticSeries]
    limit: Number | None
    """The standard objective tends to this value. None stands for minus infinity."""

    def text(self, form: StandardForm) -> str:
        t = step_name(form)

        def term(scale: Scale, coefficient: Number) -> str:
            rate, degree, logarithms = scale
            power = t if degree == 1 else f"{t}^{degree}" if degree in (2, 3, 4) else f"{t}^({degree})"
            parts = ((rate, f"exp({rate}*{t})"), (logarithms, f"log({t})^({logarithms})"), (degree, power))
            factors = [text for exponent, text in parts if exponent]
            number = say(coefficient)
            lead = {"1": "", "-1": "-"}.get(number, f"({number})*" if " " in number else f"{number}*")
            return lead + "*".join(factors) if factors else number

        def coordinate(x: AsymptoticSeries) -> str:
            words = [term(*pair) for pair in list(x.terms.items())[:3]]
            if x.error is not None or len(x.terms) > 3:
                words.append("...")
            return " + ".join(words).replace("+ -", "- ").replace("+ ~-", "- ~") or "0"

        words = [f"{name} = {coordinate(x)}" for name, x in zip(form.names[:8], self.curve, strict=False)]
        if form.size > 8:
            words.append("...")
        return ", ".join(words)


def escapes(form: StandardForm, bases: Sequence[Sequence[Number]], end: float) -> Iterator[DivergentCurve]:
    """`bases` are points to start from, feasible ones first. No new curve is tried after the time `end`."""
    plans = _plans(form)
    for paths in itertools.islice(itertools.chain(_rays(form, bases), _monomial_curves(form, bases)), MAX_CURVES):
        for solved in plans:
            check_time()
            found = None
            with attempt():
                curve, objective = escape(form, on_flat(form, paths), solved)
                if objective.limit() is not None or objective.side < 0:
                    found = DivergentCurve(curve, objective.limit())
            if found is not None:
                yield found
        if cpu_time() > end:
            return


def _plans(form: StandardForm) -> list[list[tuple[int, int]]]:
    """List ways to meet the curved equalities, alone and with one inequality, by solving each for a variable."""

    def choices(rows: Sequence[int]) -> Iterator[tuple[tuple[int, int], ...]]:
        options = (
            [(i, j) for j in variables_in([form.rows[i].node]) if is_affine_in(form.rows[i].node, j)] for i in rows
        )
        return itertools.islice(itertools.product(*options), 3)

    curved = [i for i, row in enumerate(form.rows) if row.node.degree != 1]
    needed = [i for i in curved if form.rows[i].equality]
    extras = [[i] for i in curved if i not in needed][:3]
    return [list(plan) for extra in [[], *extras] for plan in choices(needed + extra)] or [[]]


def on_flat(form: StandardForm, paths: Sequence[Path]) -> list[AsymptoticSeries]:
    """Return the curve with some coordinates replaced, so that it meets the affine equalities."""
    nodes = [row.node for row in form.rows if row.equality and row.node.degree == 1]
    result: list[Path] = [{} for _ in paths]
    for scale in {CONSTANT, *(scale for path in paths for scale in path)}:
        free = {i: path[scale] for i, path in enumerate(paths) if scale in path}
        targets = [-node.offset if scale == CONSTANT else ZERO for node in nodes]
        for i, x in (solve([coefficients(node) for node in nodes], targets, free) or {}).items():
            result[i][scale] = x
    return [growth(path) for path in result]


def falling_direction(form: StandardForm) -> Vector | None:
    """Find a direction that the affine constraints allow without end, along which a quadratic
    objective falls linearly.
    """
    at = Evaluation([ZERO] * form.size)
    conditions = recession_conditions(feasibility_conditions(form))
    conditions += [(affine_node(row, form.variables), "=") for row in at.curvature([(ONE, form.objective)]).values()]
    found = polyhedron(form.size, [*conditions, (affine_node(at.gradient(form.objective), form.variables), "<")])
    return None if found is None else sparse(found.sample)


def _rays(form: StandardForm, bases: Sequence[Sequence[Number]]) -> Iterator[list[Path]]:
    """Yield directions that the affine constraints allow, and along which a polynomial's highest terms fall."""
    flat = recession_conditions(feasibility_conditions(form))
    directions: list[Vector | None] = []
    if form.objective.degree in (1, 2):
        with attempt():
            directions.append(falling_direction(form))
        with attempt(1):
            if form.objective.degree == 2 and not any(directions):
                hessian = Evaluation([ZERO] * form.size).hessian([(ONE, form.objective)])
                cone = recession_cone(form.size, flat)
                directions += [cone.signs(hessian).negative, *cone.rays]
    elif form.objective.degree:
        with attempt(1):
            expansion = Expansion([form.objective, *form.variables])
            terms = expansion.collected(expansion.polynomials[0])
            degree = max(map(sum, terms), default=0)
            top = {e: c for e, c in terms.items() if sum(e) == degree}
            if form.size > 2:
                directions += map(sparse, low_points(top, ()))
    with attempt():
        widest = polyhedron(form.size, flat)
        directions.append(None if widest is None else sparse(widest.sample))
    for direction, base in itertools.product(filter(None, directions), bases):
        yield [{CONSTANT: x, LINEAR: d} for x, d in zip(base, dense(plain(direction), form.size), strict=True)]


def _monomial_curves(form: StandardForm, bases: Sequence[Sequence[Number]]) -> Iterator[list[Path]]:
    """Each coordinate stays, or moves like a power of t, from a base point or from an edge of the domain."""
    rng, size = random.Random(0), form.size
    edges = [
        -n.offset / n.weights[0]
        for n in (limit.node for limit in form.domain)
        if n.degree == 1 and len(n.children) == 1
    ]
    moves: list[Path] = [{}]
    moves += [{(0, power, 0): side} for power in POWERS for side in (ONE, -ONE)]
    starts = [*bases, [ZERO] * size, *([edge] * size for edge in edges[:3])]
    for i, move, base in itertools.product(range(min(size, 30)), moves[1:5], starts):
        yield [{CONSTANT: x} | (move if j == i else {}) for j, x in enumerate(base)]
    if 1 < size <= 3:
        for choice in itertools.product(moves[: 9 if size == 2 else 5], repeat=size):
            yield list(choice)
    for count in range(MAX_CURVES if size > 1 else 0):
        factors = [fmpq(rng.randint(1, 4), rng.randint(1, 2)) for _ in range(size)]
        chosen = [rng.choice(moves[:3] if count % 2 else moves) for _ in range(size)]
        yield [
            {CONSTANT: rng.choice(starts)[i]} | {s: c * factors[i] for s, c in chosen[i].items()} for i in range(size)
        ]
