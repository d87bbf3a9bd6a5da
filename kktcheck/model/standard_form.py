"""Every problem as: minimise f, with h <= 0 and l = 0, on a domain."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from sympy import Expr

from kktcheck.arithmetic.numbers.real import sign
from kktcheck.model.atoms import Square
from kktcheck.model.calculus.compiler import Compiler
from kktcheck.model.calculus.graph import Node, negated, weighted_sum
from kktcheck.model.calculus.norms import is_sum_of_squares
from kktcheck.model.calculus.ranges import Ranges
from kktcheck.model.problem import Problem, Sign


@dataclass(frozen=True, eq=False)
class StandardConstraint:
    """A constraint in standard form says that node = 0, or that node <= 0."""

    name: str
    node: Node
    equality: bool

    @property
    def matrix(self) -> Node | None:
        """Return the eigenvalue that a matrix constraint keeps nonnegative, and None for any other."""
        return next((child for child in self.node.children[:1] if child.kind == "eigenvalue"), None)


@dataclass(frozen=True, eq=False)
class DomainCondition:
    """On the domain, the node has this sign."""

    node: Node
    sign: Sign
    expression: Expr

    def admits(self, side: int) -> bool:
        return side > 0 if self.sign == "positive" else side >= 0 if self.sign == "nonnegative" else side != 0


@dataclass(frozen=True, eq=False)
class StandardForm:
    names: tuple[str, ...]
    variables: tuple[Node, ...]
    objective: Node
    rows: tuple[StandardConstraint, ...]
    domain: tuple[DomainCondition, ...]
    maximize: bool
    """The user's objective is then -f."""
    maker: object = field(default=None, init=False)
    """A derived form names here the reformulation that made it. A changed copy has none."""

    def made_by(self, maker: object) -> "StandardForm":
        object.__setattr__(self, "maker", maker)
        return self

    @property
    def size(self) -> int:
        return len(self.variables)

    @cached_property
    def opposite(self) -> "StandardForm":
        """Return the same problem with the objective negated."""
        return replace(self, objective=negated(self.objective), maximize=not self.maximize)

    @cached_property
    def nonnegative(self) -> list[Node]:
        """These functions are nonnegative on the feasible set."""
        sides = [negated(row.node) for row in self.rows] + [row.node for row in self.rows if row.equality]
        return sides + [limit.node for limit in self.domain if limit.sign == "nonnegative"]

    @cached_property
    def feasible_ranges(self) -> Ranges:
        """These bounds hold on the feasible set."""
        return Ranges(self.nonnegative, [limit.node for limit in self.domain if limit.sign == "positive"])

    def listed(self, rows: Sequence[int]) -> str:
        """Return the names of these constraints, for a sentence."""
        names = [self.rows[i].name for i in sorted(rows)]
        names = names if len(names) <= 8 else [*names[:7], f"{len(names) - 7} more"]
        return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def standard_form(problem: Problem) -> StandardForm:
    compiled = Compiler(problem.symbols, {c.expression for c in problem.domain if isinstance(c.expression, Square)})
    rows = []
    for constraint in problem.constraints:
        small, large = constraint.sides
        if isinstance(large, Square):
            # Two constraints on one matrix have a multiplier each, so they do not share its node.
            node = negated(Node("eigenvalue", compiled(large.less(small)).children))
        else:
            node = weighted_sum([(1, compiled(small)), (-1, compiled(large))])
        rows.append(StandardConstraint(constraint.name, node, constraint.relation == "="))
    conditions = (c for c in problem.domain if c.exponent is None or sign(compiled(c.exponent).offset) <= 0)
    limits = [DomainCondition(compiled(c.expression), c.sign, c.expression) for c in conditions]
    return StandardForm(
        names=tuple(symbol.name for symbol in problem.symbols),
        variables=tuple(compiled.variables),
        objective=weighted_sum([(-1 if problem.maximize else 1, compiled(problem.objective))]),
        rows=tuple(rows),
        domain=tuple(limit for limit in limits if not _always_holds(limit)),
        maximize=problem.maximize,
    )


def _always_holds(limit: DomainCondition) -> bool:
    """Wherever its expression is defined, which the other conditions see to."""
    ranges = Ranges()
    if limit.sign == "nonnegative":
        return ranges.of(limit.node).side > 0 or is_sum_of_squares(limit.node)
    return limit.admits(ranges.strict_side(limit.node))
