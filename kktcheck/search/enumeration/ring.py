"""Lifted equations are polynomials, which a Groebner basis or elimination solves."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from flint import fmpq_mpoly, fmpq_mpoly_ctx

from kktcheck.arithmetic.numbers.algebraic import minimal_polynomial, root_position, roots_over, value_at
from kktcheck.arithmetic.numbers.real import Number, enclose, sign
from kktcheck.arithmetic.series import substitute
from kktcheck.base.budget import OutOfTime
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.graph import Node
from kktcheck.model.calculus.polynomials import Expansion
from kktcheck.proof.oracle import Condition
from kktcheck.search.engines.real_solutions import real_solutions
from kktcheck.search.engines.triangular import Decomposition, Triangle, leading_variable
from kktcheck.search.enumeration.lifting import Lifting

HIGH_DEGREE = 16
"""Beyond it a system is sparse or hopeless, and elimination does better than a Groebner basis."""


class Ring:
    """A Ring holds the equations as polynomials. Multipliers are eliminated first, and irrational
    constants stand last.
    """

    def __init__(self, size: int, count: int, lifting: Lifting, equations: list[Node]) -> None:
        needed = lifting.needed(equations)
        equations = [*equations, *(lifting.definitions[i] for i in needed)]
        roots = [i for i in needed if i in lifting.roots]
        self.order = [*range(size, count), *(i for i in needed if i not in roots)]
        self.order += [*reversed(range(size)), *reversed(roots)]
        self._expansion = expansion = Expansion([*equations, *(lifting.variables[i] for i in self.order)])
        self.constants: list[Number] = [atom.offset for atom in expansion.atoms if atom.is_constant]
        self.ring = fmpq_mpoly_ctx.get(("y", len(expansion.atoms)), "lex")
        extra = iter(range(len(self.order), len(expansion.atoms)))
        self._places = [next(extra) if atom.is_constant else self.order.index(atom.index) for atom in expansion.atoms]
        mapping: dict[int | str, int | str] = dict(enumerate(self._places))
        self.polynomials = [p.project_to_context(self.ring, mapping) for p in expansion.polynomials[: len(equations)]]

    def node(self, p: fmpq_mpoly) -> Node:
        mapping: dict[int | str, int | str] = {place: k for k, place in enumerate(self._places)}
        scale = math.lcm(*(int(c.q) for c in p.coeffs()))
        return self._expansion.node((p * scale).project_to_context(self._expansion.ring, mapping))

    def conditions(self, triangle: Triangle) -> list[Condition]:
        conditions: list[Condition] = [(self.node(p), "=") for p in triangle.equations.values()]
        return conditions + [(self.node(p), "!=") for p in triangle.nonzero]

    def finitely_many(self) -> list[dict[int, Number]] | None:
        """Solve by a Groebner basis, in which an algebraic constant is a variable that satisfies its minimal
        polynomial.
        """
        if any(p.total_degree() > HIGH_DEGREE for p in self.polynomials):
            return None
        try:
            minimal = [minimal_polynomial(constant) for constant in self.constants]
            unknowns = len(self.order)
            relations = [value_at(m.coeffs(), self.ring.gen(unknowns + k)) for k, m in enumerate(minimal)]
            solutions = real_solutions([*self.polynomials, *relations], self.ring.nvars())
        except OutOfTime:
            raise
        except Undecided:
            return None

        def positions(values: Sequence[Number]) -> list[int]:
            return [root_position(m, partial(enclose, x)) for m, x in zip(minimal, values, strict=True)]

        wanted = positions(self.constants)
        return [dict(zip(self.order, s, strict=False)) for s in solutions if positions(s[unknowns:]) == wanted]

    def _value(self, p: fmpq_mpoly, known: Sequence[Number]) -> Any:
        """Evaluate p at the values of the last variables."""
        start = self.ring.nvars() - len(known)
        return substitute({tuple(map(int, e[start:])): c for e, c in p.terms()}, known)

    def triangles(self) -> Iterator[Triangle]:
        decomposition = Decomposition(len(self.order), lambda p: sign(self._value(p, self.constants)) == 0)
        return decomposition.triangles(self.polynomials)

    def lift(self, triangle: Triangle, free: dict[int, Number]) -> Iterator[dict[int, Number]]:
        """Yield the real solutions, from the last variable back, as far as the free ones have values."""

        def extend(position: int, known: list[Number]) -> Iterator[dict[int, Number]]:
            here = (p for p in triangle.nonzero if leading_variable(p) == position + 1)
            if not all(sign(self._value(p, known)) for p in here):
                return
            if position < 0 or (position not in triangle.equations and self.order[position] not in free):
                yield dict(zip(self.order[position + 1 :], known, strict=False))
                return
            if position in triangle.equations:
                rest, terms = triangle.equations[position], []
                while rest:
                    rest, coefficient = divmod(rest, self.ring.gen(position))
                    terms.append(self._value(coefficient, known))
                values = roots_over(terms)
            else:
                values = [free[self.order[position]]]
            for value in values:
                yield from extend(position - 1, [value, *known])

        return extend(len(self.order) - 1, self.constants)
