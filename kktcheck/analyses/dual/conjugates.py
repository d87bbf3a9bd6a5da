"""A convex function is the largest of the affine ones below it. This table gives those, by each one's conjugate.

With the weight w, each atom becomes the maximum over new variables z of z . u + terms(z, w), where u are its arguments.
"""

from collections.abc import Callable, Sequence

from flint import fmpq

from kktcheck.analyses.dual.items import (
    DEFINITE,
    EQUAL,
    FIXED,
    NONNEGATIVE,
    POSITIVE,
    SQUARE,
    Affine,
    Infimum,
    Item,
    Packed,
    Slot,
    Unknowns,
    cleaned,
    proportion,
)
from kktcheck.analyses.dual.lagrangian import Lagrangian
from kktcheck.arithmetic.linear.symmetric import side_of, triangle
from kktcheck.arithmetic.linear.vectors import add_to, combination, scaled
from kktcheck.arithmetic.numbers import functions
from kktcheck.arithmetic.numbers.real import ONE, sign, tidy
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.graph import Node, constant, negated, ordered, summands, weighted_sum
from kktcheck.model.calculus.norms import as_norm
from kktcheck.model.calculus.ranges import Ranges
from kktcheck.model.functions.exponential import EXP, LOG, X_LOG_X
from kktcheck.search.enumeration.polyhedra import coefficients


class NoConjugate(Undecided):
    pass


class Conjugates:
    """Rewrites the atoms of `part`, and gathers in `found` what that adds to the dual."""

    def __init__(self, part: Lagrangian, unknowns: Unknowns, found: Infimum, family: Callable[[Node], str]) -> None:
        self._part, self._unknowns, self._found, self._family_of = part, unknowns, found, family
        self._family = ""

    def rewrite(self) -> None:
        """Outer atoms go first, since they weigh the inner ones."""
        part = self._part
        for node in reversed(ordered(list(part.atoms))):
            self._rewrite(node)
        while part.atoms:
            self._rewrite(next(iter(part.atoms)))

    def _rewrite(self, node: Node) -> None:
        weight = cleaned(self._part.atoms.pop(node, {}))
        if not weight:
            return
        side, norm = self._unknowns.side(weight), as_norm(node)
        kind: str
        method: Callable[[Node, Affine, int], bool] | None
        if node.origin:
            kind, method = node.origin.name, self._huber if node.origin.name == "huber" else None
        elif norm and norm.degree == ONE:
            kind, method = "norm", self._norm
        elif node.function is not None:
            conjugates = {EXP: self._exp, LOG: self._log, X_LOG_X: self._xlogx}
            kind, method = node.function.name, self._power if node.is_power else conjugates.get(node.function)
        else:
            kind, method = node.kind, self._max if node.kind == "max" else None
        self._family = f"{kind} of {self._family_of(node)}"
        if method is None or not side or not method(node, scaled(weight, fmpq(side)), side):
            raise NoConjugate("a function is not convex with its multiplier, or has no known conjugate")

    def _slope(self, argument: Node, side: int = 0, family: str = "") -> Affine:
        """A new variable of that sign, as the weight of an argument."""
        z = scaled(self._unknowns.add(family or self._family, "nonnegative" if side else "free"), fmpq(side or 1))
        self._part.add(z, argument)
        return z

    def _term(self, template: str, **slots: Slot) -> None:
        self._found.terms.append(Item(template, slots, self._family))

    def _condition(self, template: str, **slots: Slot) -> None:
        self._found.conditions.append(Item(template, slots, self._family))

    def _divides_by(self, w: Affine, *with_it: Affine) -> None:
        if not self._unknowns.is_positive(w):
            self._condition(POSITIVE, a=w)
            self._found.edges.append([w, *with_it])

    def _takes_domain(self, argument: Node) -> bool:
        """Whether the argument is affine, and the domain keeps it nonnegative. The conjugate then stands for that."""
        limits = self._part.limits
        own = [limit for limit in limits if limit.sign != "nonzero" and _is_positive_multiple(limit.node, argument)]
        limits[:] = [limit for limit in limits if limit not in own]
        return argument.degree == 1 and bool(own)

    def _max(self, node: Node, w: Affine, side: int) -> bool:
        branches, alone = node.children, f"{self._family} {id(node)}"
        if side > 0 and (sizes := _absolute_values(branches)):
            zs = [self._slope(u, family=alone if sizes[1:] else "") for u in sizes]
            self._condition("norm({e}, 1) <= {w}" if zs[1:] else "-{w} <= {e} <= {w}", e=zs if zs[1:] else zs[0], w=w)
        elif side > 0 and len(branches) == 2 and branches[1].degree in (0, 1):
            self._part.add(w, branches[1])
            self._condition(
                "0 <= {z} <= {w}", z=self._slope(weighted_sum([(1, branches[0]), (-1, branches[1])]), 1), w=w
            )
        elif side > 0:
            self._on_simplex(branches, w, alone)
        return side > 0

    def _on_simplex(self, arguments: Sequence[Node], w: Affine, family: str) -> list[Affine]:
        zs = [self._slope(u, 1, family) for u in arguments]
        self._found.conditions += [Item(NONNEGATIVE, {"a": z}, family) for z in zs]
        self._found.require(EQUAL, combination([(-ONE, w), *((ONE, z) for z in zs)]))
        return zs

    def _norm(self, node: Node, w: Affine, side: int) -> bool:
        norm = as_norm(node)
        assert norm is not None
        dual, (base,) = norm.cone.dual, node.children
        self._part.limits[:] = [limit for limit in self._part.limits if limit.node is not base]
        zs = [self._slope(u, family=f"{self._family} {id(node)}") for u in norm.entries]
        if all(weight == ONE for weight in dual.weights):
            self._condition(f"norm({{e}}{'' if dual.p == 2 else f', {dual.p}'}) <= {{w}}", e=zs, w=w)
        else:
            weights = [{FIXED: weight} for weight in dual.weights]
            size = "{e}^2" if dual.p == 2 else f"abs({{e}})^({dual.p})"
            self._condition(f"sum({{k}}*{size})^({1 / dual.p}) <= {{w}}", k=weights, e=zs, w=w)
        return side > 0

    def _huber(self, node: Node, w: Affine, side: int) -> bool:
        assert node.origin is not None
        residual, delta = node.origin.arguments
        z = self._slope(residual)
        self._condition("-{w} <= {e} <= {w}", e=z, w=scaled(w, delta.offset))
        self._term(SQUARE, e=z, w=scaled(w, 2 * ONE))
        self._divides_by(w)
        return side > 0

    def _exp(self, node: Node, w: Affine, side: int) -> bool:
        z = self._slope(node.children[0], 1)
        self._condition(NONNEGATIVE, a=z)
        self._term("{z} - {z}*log({z})" if w == {FIXED: ONE} else "{z} - {z}*log({z}) + {z}*log({w})", z=z, w=w)
        self._divides_by(w, z)
        return side > 0

    def _xlogx(self, node: Node, w: Affine, side: int) -> bool:
        z = self._slope(node.children[0])
        self._term("-exp({z})" if w == {FIXED: ONE} else "-{w}*exp({z}/{w})", z=combination([(ONE, z), (-ONE, w)]), w=w)
        self._divides_by(w)
        return side > 0 and self._takes_domain(node.children[0])

    def _log(self, node: Node, w: Affine, side: int) -> bool:
        (inside,) = node.children
        if side > 0:
            return self._log_sum_exp(inside, w)
        if inside.origin is not None and inside.origin.name == "det":
            return self._log_det(inside.origin.arguments, w)
        size = scaled(self._slope(inside, -1), -ONE)
        self._condition(POSITIVE, a=size)
        self._term("1 + log({z})" if w == {FIXED: ONE} else "{w} + {w}*log({z}/{w})", z=size, w=w)
        self._divides_by(w)
        return self._takes_domain(inside)

    def _log_sum_exp(self, inside: Node, w: Affine) -> bool:
        terms = summands(inside)
        if sign(inside.offset):
            terms.append((inside.offset, constant(ONE)))
        if not all(sign(k) > 0 and (term.function is EXP or term.is_constant) for k, term in terms):
            return False
        exponents = [weighted_sum(((ONE, u) for u in term.children), functions.log(k)) for k, term in terms]
        self._term("-sum({z}*log({z}))", z=self._on_simplex(exponents, w, f"{self._family} {id(inside)}"))
        self._found.terms += [] if w == {FIXED: ONE} else [Item("{w}*log({w})", {"w": w})]
        return True

    def _log_det(self, entries: Sequence[Node], w: Affine) -> bool:
        limits, side = self._part.limits, side_of(len(entries))
        own = [limit for limit in limits if limit.node.kind == "eigenvalue" and limit.node.children == entries]
        limits[:] = [limit for limit in limits if limit not in own]
        matrix = Packed(add_matrix(self._part, self._unknowns, entries))
        self._condition(DEFINITE, a=matrix)
        template = "log(det({z}))" if w == {FIXED: ONE} else f"{{w}}*log(det({{z}})) - {side}*{{w}}*log({{w}})"
        self._found.terms.append(Item(template, {"z": matrix, "w": w}))
        add_to(self._found.linear, fmpq(side), w)
        self._divides_by(w)
        return bool(own) and all(entry.degree in (0, 1) for entry in entries)

    def _power(self, node: Node, w: Affine, side: int) -> bool:
        """The least value of s*w*u^p - z*u is -s*w*(p - 1)*(z/(s*w*p))^q, where s is the weight's sign."""
        (base,), p, norm = node.children, node.exponent, as_norm(node)
        if norm is not None and len(norm.entries) == 1 and norm.cone.weights == (ONE,):
            base, p = norm.entries[0], norm.degree
        elif base.kind == "max" and len(sizes := _absolute_values(base.children)) == 1:
            base = sizes[0]
        if side * sign(p) * sign(p - 1) <= 0:
            return False
        is_even = base is not node.children[0] or (node.whole_exponent or 1) % 2 == 0
        if sign(p - 1) < 0:
            z = self._slope(base, -1)
            size, text = scaled(z, -ONE), "{z}"
            self._condition(NONNEGATIVE if sign(p) < 0 else POSITIVE, a=size)
        elif base.degree != 1 and Ranges().of(base).side > 0:
            size, text = self._slope(base, 1), "{z}"
            self._condition(NONNEGATIVE, a=size)
        else:
            size, text = self._slope(base), "abs({z})" if is_even else "max({z}, 0)"
        gain, exponent = scaled(w, -side * (p - 1)), {FIXED: tidy(p / (p - 1))}
        self._term(f"{{k}}*({text}/{{w}})^{{q}}", k=gain, z=size, w=scaled(w, p * sign(p)), q=exponent)
        self._divides_by(w)
        return (sign(p - 1) > 0 and (is_even or base.degree != 1) and text != "max({z}, 0)") or self._takes_domain(base)


def add_matrix(part: Lagrangian, unknowns: Unknowns, entries: Sequence[Node]) -> list[Affine]:
    """Adds -trace(Z @ M) for a new symmetric Z, whose packed entries it returns."""
    family = f"matrix {len(unknowns.bounds)}"
    zs = [unknowns.add(family, "semidefinite") for _ in entries]
    for (i, j), z, entry in zip(triangle(side_of(len(entries))), zs, entries, strict=True):
        part.add(scaled(z, -ONE - (i != j)), entry)
    return zs


def _is_positive_multiple(node: Node, other: Node) -> bool:
    if node.degree != 1 or other.degree != 1:
        return False
    first, second = ({FIXED: n.offset} | coefficients(n) for n in (node, other))
    ratio = proportion(cleaned(first), cleaned(second))
    return ratio is not None and sign(ratio) > 0


def _absolute_values(branches: Sequence[Node]) -> list[Node]:
    """The u, if the branches are affine and are just these and their negatives."""
    half = len(branches) // 2
    pairs = list(zip(branches[:half], branches[half:], strict=False))
    are_opposite = len(branches) % 2 == 0 and all(_is_positive_multiple(a, negated(b)) for a, b in pairs)
    return (
        list(branches[:half])
        if are_opposite and all(weighted_sum((1, u) for u in pair).is_constant for pair in pairs)
        else []
    )
