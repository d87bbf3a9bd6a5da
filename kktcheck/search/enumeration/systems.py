"""The real solutions of algebraic equations and inequalities are finitely many points, and smooth components."""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from flint import fmpq

from kktcheck.arithmetic.linear.elimination import kernel
from kktcheck.arithmetic.linear.vectors import Vector, dot, plain
from kktcheck.arithmetic.numbers.real import ZERO, Number, sign
from kktcheck.base.budget import OutOfTime
from kktcheck.base.errors import Undecided, Undefined
from kktcheck.model.calculus.evaluate import Evaluation
from kktcheck.model.calculus.graph import Node, negated, variables_in
from kktcheck.model.point import Point
from kktcheck.proof.oracle import SIGNS, Condition, Oracle
from kktcheck.search.engines.triangular import Triangle
from kktcheck.search.enumeration.lifting import Lifting
from kktcheck.search.enumeration.polyhedra import affine_node, is_linear, polyhedron
from kktcheck.search.enumeration.ring import Ring

PLAIN_VALUES = [fmpq(n, d) for n, d in ((1, 1), (1, 2), (0, 1), (-1, 2), (2, 1), (1, 4), (-2, 1))]


@dataclass(frozen=True)
class Candidate:
    """It should solve the equations, but maybe not the inequalities. With a multiplier missing, it
    may solve nothing.
    """

    values: dict[int, Number]
    proved: Point | None = None
    """A search that has proved its solution already passes the point on, with its equations."""


@dataclass(frozen=True)
class SolutionComponent:
    """A component solves `conditions` in `size` variables. Its first coordinates fill a set of this dimension."""

    size: int
    conditions: list[Condition]
    dimension: int
    sample: list[Number]
    equations: list[Node]
    """These hold on the component, and are in the first coordinates alone."""
    directions: Sequence[Vector] = ()
    """A component that is a polyhedron spans these directions."""


class AlgebraicSystem:
    """The first `size` variables are coordinates, and the rest multipliers. Inequalities are `<=`, `<` or `!=`."""

    def __init__(self, size: int, variables: Sequence[Node], conditions: Sequence[Condition], oracle: Oracle) -> None:
        self.size, self.count, self.conditions, self.oracle = size, len(variables), list(conditions), oracle
        self.lifting = Lifting(variables, (node for node, _ in conditions))

    def solve(self) -> Iterator[Candidate | SolutionComponent]:
        """Together they cover every solution. A candidate may lie on the edge of a piece."""
        if is_linear(self.conditions):
            return self._polyhedron()
        equations = [self.lifting(node) for node, relation in self.conditions if relation == "="]
        return self._solve(equations, [condition for condition in self.conditions if condition[1] != "="], set())

    def _polyhedron(self) -> Iterator[Candidate | SolutionComponent]:
        found = polyhedron(self.count, self.conditions)
        if found is None:
            return
        shadow = found.shadow(self.size)
        if not shadow:
            yield Candidate(dict(enumerate(found.sample)))
            return
        x, sample = self.lifting.variables, dict(enumerate(found.sample))
        equations = [affine_node(normal, x, -dot(normal, sample)) for normal in map(plain, kernel(shadow, self.size))]
        yield SolutionComponent(self.count, self.conditions, len(shadow), found.sample, equations, found.directions)

    def _solve(
        self, equations: list[Node], limits: list[Condition], signed: set[int]
    ) -> Iterator[Candidate | SolutionComponent]:
        """A piece keeps strictly within the limits. Where there may be one, each limit in turn becomes an equation."""
        lifting = self.lifting
        needed = lifting.needed(equations)
        limits = limits + [(negated(lifting.variables[i]), "<=") for i in needed if i in lifting.roots - signed]
        ring = Ring(self.size, self.count, lifting, equations)
        found = ring.finitely_many()
        if found is not None:
            yield from (Candidate(values) for values in found if self._has_true_roots(values))
            return
        has_edges = False
        for triangle in ring.triangles():
            free = [i for k, i in enumerate(ring.order) if k not in triangle.equations]
            dimension = sum(not self.size <= i < self.count for i in free)
            if not dimension:
                yield from (Candidate(values) for values in ring.lift(triangle, {}) if self._has_true_roots(values))
                continue
            conditions = ring.conditions(triangle)
            inside = conditions + [(node, "<" if relation == "<=" else relation) for node, relation in limits]
            sample = self._sample(ring, triangle, free, inside)
            has_edges = has_edges or sample is not None or not self._is_empty(conditions + limits)
            if sample is not None:
                multipliers = range(self.size, self.count)
                shown = [
                    lifting.lowered(n) for n, r in conditions if r == "=" and variables_in([n]).isdisjoint(multipliers)
                ]
                yield SolutionComponent(len(sample), inside, dimension, sample, shown)
        if not has_edges:
            return
        for k, (node, relation) in enumerate(limits):
            if relation == "<=":
                earlier: list[Condition] = [(n, "<" if r == "<=" else r) for n, r in limits[:k]]
                yield from self._solve([*equations, lifting(node)], earlier + limits[k + 1 :], signed | set(needed))

    def _has_true_roots(self, values: dict[int, Number]) -> bool:
        return all(sign(x) >= 0 for i, x in values.items() if i in self.lifting.roots)

    def _is_empty(self, conditions: list[Condition]) -> bool:
        try:
            return self.oracle.propose(len(self.lifting.variables), conditions, 1) == ([], True)
        except OutOfTime:
            raise
        except Undecided:
            return False

    def _sample(
        self, ring: Ring, triangle: Triangle, free: list[int], conditions: list[Condition]
    ) -> list[Number] | None:
        """Plain values for the free variables are tried before the solver's."""
        size = len(self.lifting.variables)
        proposed, empty = self.oracle.propose(size, conditions, 1)
        if empty and not proposed:
            return None
        guesses: list[Sequence[Number]] = list(itertools.islice(itertools.product(PLAIN_VALUES, repeat=len(free)), 12))
        for guess in guesses + [[point[i] for i in free] for point in proposed]:
            with suppress(Undefined):
                for values in ring.lift(triangle, dict(zip(free, guess, strict=True))):
                    sample = [values.get(i, ZERO) for i in range(size)]
                    at = Evaluation(sample)
                    if all(r == "=" or sign(at.value(node)) in SIGNS[r] for node, r in conditions):
                        return sample
        raise Undecided("it is open whether a family of solutions has real points")
