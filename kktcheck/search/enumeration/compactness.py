"""An optimum exists if the feasible points below some level form a compact set."""

from collections.abc import Sequence

from flint import fmpq

from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.coefficients import Polynomial
from kktcheck.arithmetic.numbers.ball import midpoint, simplest_between
from kktcheck.arithmetic.numbers.real import Number, enclose, sign
from kktcheck.base.budget import seconds_left
from kktcheck.model.calculus.graph import Node, negated, raised, shifted, variables_in
from kktcheck.model.calculus.polynomials import Expansion
from kktcheck.model.standard_form import StandardForm
from kktcheck.proof.oracle import Condition, Oracle, feasibility_conditions
from kktcheck.proof.witnesses.forms import FormSystem
from kktcheck.search.enumeration.polyhedra import polyhedron, recession_conditions

RADII = (fmpq(10**3), fmpq(10**12), fmpq(10**100))


def compactness(form: StandardForm, level: Number | None, oracle: Oracle, thorough: bool) -> str | None:
    """Return why the set is compact, or None. With no level, the set is the whole feasible set."""
    conditions = feasibility_conditions(form)
    if level is not None and not enclose(level).is_finite():
        conditions.append((shifted(form.objective, level), "<="))
    elif level is not None:
        ball = enclose(level)
        top = simplest_between(
            midpoint((ball + abs(ball) * 2**-20).upper()), midpoint((ball + abs(ball) * 2**-10 + 2**-60).upper())
        )
        conditions.append((shifted(form.objective, top), "<="))

    def never(condition: Condition) -> bool:
        with attempt(seconds_left() / 4):
            return oracle.propose(form.size, [*conditions, condition], 1) == ([], True)
        return False

    for limit in (limit for limit in form.domain if limit.sign != "nonnegative"):
        bounds = form.feasible_ranges.of(limit.node)
        if bounds.low_sign <= 0 <= bounds.high_sign and not (
            thorough and any(never((shifted(raised(limit.node, 2), 1 / r**2), "<")) for r in RADII)
        ):
            return None
    loose = _unbounded(form, feasibility_conditions(form), set(range(form.size)), oracle)
    if not loose and not form.domain:
        return "the feasible set is closed and bounded"
    loose = _unbounded(form, conditions, loose, oracle)
    if all(
        thorough and any(never((negated(shifted(raised(form.variables[i], 2), r**2)), "<")) for r in RADII)
        for i in loose
    ):
        return "the feasible points that are at least as good as the best one found form a closed and bounded set"
    return None


def _unbounded(form: StandardForm, conditions: Sequence[Condition], loose: set[int], oracle: Oracle) -> set[int]:
    """Return those of the variables for which no bound is evident."""
    ranges = {i: form.feasible_ranges.of(form.variables[i]) for i in loose}
    loose = {i for i, bounds in ranges.items() if bounds.low is None or bounds.high is None}
    with attempt():
        homogeneous = recession_conditions(conditions)
        recession = polyhedron(form.size, homogeneous) if loose and homogeneous else None
        if recession is not None:
            loose &= {i for direction in recession.directions for i, x in direction.items() if sign(x)}
    capped = [
        n
        for node, r in conditions
        if r != "!=" and (node.degree or 0) > 1
        for n in [node, negated(node)][: 1 + (r == "=")]
    ]
    for node in capped * 2:
        with attempt(seconds_left() / 2):
            if loose & variables_in([node]) and _is_coercive(node, loose, oracle):
                loose -= variables_in([node])
    return loose


def _is_coercive(node: Node, loose: set[int], oracle: Oracle) -> bool:
    """Its terms of highest degree in the loose variables hold no others, and are positive."""
    expansion = Expansion([node])
    places = [k for k, atom in enumerate(expansion.atoms) if atom.index in loose]
    terms = expansion.collected(expansion.polynomials[0])
    degree = max((sum(e[k] for k in places) for e in terms), default=0)
    top = {e: c for e, c in terms.items() if sum(e[k] for k in places) == degree}
    if not degree or any(sum(e) > degree for e in top):
        return False
    leading: Polynomial = {tuple(e[k] for k in places): c for e, c in top.items()}
    return FormSystem(len(places), [(leading, "<=")]).solve(oracle) is None
