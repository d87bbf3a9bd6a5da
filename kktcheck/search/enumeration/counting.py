"""A polynomial KKT system is solved once it has as many known simple roots as any system of its degrees can have.

The pairs of a problem and a root form an irreducible variety, since the equations are linear in the coefficients and
hold the constraints' constants and the objective's slopes. So each root is a limit of roots of generic problems, and
where simple roots reach the generic number, these account for all of those. No other root is left, nor any curve.
"""

import itertools
import math
from collections.abc import Sequence
from typing import Any

from flint import arb, ctx

from kktcheck.arithmetic.discs import Disc, Discs
from kktcheck.arithmetic.numbers.ball import guess_rational
from kktcheck.arithmetic.numbers.parameters import is_symbolic
from kktcheck.arithmetic.numbers.real import enclose, evident_sign, is_zero
from kktcheck.base.errors import Undecided, Undefined
from kktcheck.model.calculus.evaluate import Evaluation
from kktcheck.model.calculus.polynomials import Expansion
from kktcheck.model.standard_form import StandardForm
from kktcheck.proof.fact import require
from kktcheck.proof.witnesses.roots import Equations
from kktcheck.search.engines.homotopy import complex_roots
from kktcheck.search.engines.newton import find_root
from kktcheck.search.enumeration.faces import Case
from kktcheck.search.enumeration.systems import Candidate
from kktcheck.search.local.exact_points import BITS, SEARCH_BITS, regular_point

FEW_ROOTS = 40
"""Up to here a Groebner basis is as quick, and it gives the points exactly."""
TRIES = 3


def generic_count(size: int, objective: int, constraints: Sequence[int]) -> int:
    """The count follows from the degrees (Nie and Ranestad, "Algebraic degree of polynomial optimization", Theorem
    2.2).
    """
    sums = [1] + [0] * (size - len(constraints))
    for degree in (objective, *constraints):
        for k in range(1, len(sums)):
            sums[k] += (degree - 1) * sums[k - 1]
    return math.prod(constraints) * sums[-1] if len(constraints) <= size else 0


class Counting:
    """This counts the roots of one KKT case. It raises Undecided where the method does not suit."""

    def __init__(self, form: StandardForm, case: Case) -> None:
        functions = [form.objective, *(form.rows[i].node for i in case.working_set)]
        bounds = [node.degree or 0 for node in functions]
        require(all(bounds) and not is_symbolic(), "the functions are not polynomials")
        require(generic_count(form.size, bounds[0], bounds[1:]) > FEW_ROOTS, "there are few roots")
        self._equations, self._case = Equations(form, case.working_set), case
        nodes = [*functions, *(node for node, _ in case.conditions[: form.size])]
        expansion = Expansion([*nodes, *case.variables])
        objective, *self._system = map(expansion.collected, expansion.polynomials[: len(nodes)])
        degrees = [max(map(sum, p), default=0) for p in (objective, *self._system[: len(case.working_set)])]
        self._count = generic_count(form.size, degrees[0], degrees[1:])
        require(all(degrees) and self._count > FEW_ROOTS, "there are few roots")
        self.is_dense = 3 * len(objective) > math.comb(form.size + degrees[0], form.size)

    def solutions(self) -> list[Candidate]:
        discs = Discs(self._system)
        for seed in range(TRIES):
            before = len(discs.found)
            for guess in complex_roots(self._system, seed):
                discs.offer(guess)
            if len(discs.found) == self._count:
                return [self._root(disc) for disc in discs.found if disc.is_real]
            if len(discs.found) <= max(before, 0.8 * self._count):
                break
        raise Undecided("the system has fewer simple roots than a generic one")

    def _root(self, disc: Disc) -> Candidate:
        start = [arb(z.real) for z in disc.centre]
        with ctx.workprec(SEARCH_BITS):
            found = find_root(self._equations.evaluate, start, [abs(x).max(arb(1)) for x in start], BITS, 10).values
        root: Sequence[Any] = [guess_rational(x, BITS // 2) for x in found]
        point = None
        if any(x is None for x in root) or not all(map(is_zero, self._equations.evaluate(root, exactly=True)[0])):
            point = regular_point(self._equations, found)
            root = point.unknowns
        require(all(abs(enclose(x) - z) < disc.radius for x, z in zip(root, start, strict=True)), "it is another root")
        return Candidate(dict(enumerate(root)), point)

    def are_told_apart(self, solutions: Sequence[Candidate]) -> bool:
        """Tell whether enclosures are enough to say which are KKT points, and which is best."""
        size, values = self._equations.form.size, list[arb]()
        for solution in solutions:
            at = Evaluation(list(solution.values.values()))
            try:
                if any(evident_sign(at.value(node)) is None for node, r in self._case.conditions[size:] if r != "="):
                    return False
            except Undefined:
                continue
            except Undecided:
                return False
            values.append(enclose(at.value(self._equations.form.objective)))
        return not any(a.overlaps(b) for a, b in itertools.combinations(values, 2))
