"""Verdicts from Taylor series of any order, from curves, and from sums of nonnegative terms."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from kktcheck.arithmetic.linear.vectors import Vector
from kktcheck.arithmetic.numbers.real import sign
from kktcheck.arithmetic.series import Series
from kktcheck.model.calculus.lines import Line
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.proof.fact import Conclusion, Fact, require, require_fact, rule
from kktcheck.proof.germs.bounds import level_set
from kktcheck.proof.germs.branches import Branch, branches
from kktcheck.proof.germs.curves import check_curve
from kktcheck.proof.germs.resolution import require_isolated
from kktcheck.proof.germs.system import NodeSystem, constraint_conditions, improving_conditions
from kktcheck.proof.oracle import Oracle
from kktcheck.proof.phrases import as_typed, say_curve, say_term, say_vector, step_name


@rule("higher-order-sufficient")
def higher_order_sufficient(point: Point, feasible: Fact, precision: int, oracle: Oracle) -> Iterator[Conclusion]:
    """A smooth feasible point is a strict local minimum if its Taylor series allow no other point nearby to be as good.

    The series go up to `precision`. Independent constraints become coordinates, and the directions of positive
    curvature are minimised out. The witness is a resolution from the `oracle`: new coordinates and weights, in which
    the leading forms of the system "feasible and no worse" have no solution but 0. Or they hold on finitely many rays,
    and the blow-up of each has a resolution in turn.
    """
    require_fact(point, feasible, "feasible")
    exponent = require_isolated(NodeSystem(point, improving_conditions(point)), precision, oracle)
    order = min(int(exponent.floor()), precision)
    worse = f"every other {'feasible point' if point.binding else 'point'} nearby is worse"
    reason = f"The Taylor terms up to order {order} show that {worse}, whatever the higher terms are."
    yield Conclusion("strict_optimum", True, reason, order)


@lru_cache(maxsize=4)
def feasible_branches(point: Point, oracle: Oracle) -> list[Branch]:
    return branches(point, constraint_conditions(point), oracle)


@rule("descent-curve")
def descent_curve(
    point: Point, feasible: Fact, curve: Sequence[Series], branch: int | None, oracle: Oracle
) -> Iterator[Conclusion]:
    """A smooth feasible point is no local minimum if `f` decreases along a feasible curve from it.

    The witness `curve` follows the active constraints, or the conditions of the `feasible-branch` with the number
    `branch`. The leading term of the change in `f` along it is negative, and outlasts the correction.
    """
    require_fact(point, feasible, "feasible")
    conditions = constraint_conditions(point) if branch is None else feasible_branches(point, oracle)[branch]
    checked = check_curve(NodeSystem(point, [*conditions, (point.node(OBJECTIVE), "<")]), curve)
    (((degree,), coefficient),) = checked.values[-1].lowest().items()
    step = step_name(point.form)
    change = say_term(as_typed(point.form, coefficient), degree, step)
    path = say_curve(point.form, point.coordinates, curve, goes_on=bool(checked.active))
    feasibly = f", which is feasible for small {step} > 0," if point.binding else f", for small {step} > 0,"
    reason = f"Along {path}{feasibly} the objective changes by {change}, to leading order."
    yield Conclusion("local_optimum", False, reason, checked.order if branch is None else None)


class _Sublevel:
    """This describes the nearby feasible points that are at least as good, on each of the feasible branches."""

    def __init__(self, point: Point, oracle: Oracle) -> None:
        self._point, self._oracle, objective = point, oracle, point.node(OBJECTIVE)
        self._feasible = feasible_branches(point, oracle)
        witnesses = [oracle.propose_nonnegativity(point, branch, objective) for branch in self._feasible]
        before = oracle.answers_trusted
        self.level_sets = [
            None if witness is None else level_set(point, branch, objective, witness, oracle)
            for branch, witness in zip(self._feasible, witnesses, strict=True)
        ]
        """A branch has its level set here if the objective is shown not to fall on it."""
        self.answers_trusted = oracle.answers_trusted - before

    @cached_property
    def branches(self) -> list[Branch]:
        result = []
        for branch, zeros in zip(self._feasible, self.level_sets, strict=True):
            if zeros is None:
                result.append([*branch, (self._point.node(OBJECTIVE), "<=")])
            else:
                result += branches(self._point, branch + [(node, "=") for node in zeros], self._oracle)
        return result


_remembered_sublevel = lru_cache(maxsize=4)(_Sublevel)


def _sublevel(point: Point, oracle: Oracle) -> _Sublevel:
    found = _remembered_sublevel(point, oracle)
    oracle.answers_trusted += found.answers_trusted  # It rests on the solver as much as when it was first checked.
    return found


def level_branches(point: Point, oracle: Oracle) -> list[Branch]:
    """Return systems for the nearby feasible points that are at least as good."""
    return _sublevel(point, oracle).branches


@rule("nonnegative-terms")
def nonnegative_terms(point: Point, feasible: Fact, oracle: Oracle) -> Iterator[Conclusion]:
    """A smooth feasible point is a local minimum if the change in `f` is nonnegative nearby on each feasible branch.

    For each `feasible-branch`, the witness is a nonnegativity record from the `oracle`. It writes the change exactly as
    a polynomial in the blocks that it is built from, or as a product of such. Its steps reduce each polynomial to terms
    that cannot be negative, such as squares and products of slacks.
    """
    require_fact(point, feasible, "feasible")
    require(None not in _sublevel(point, oracle).level_sets, "the objective's change is not a sum of nonnegative terms")
    where = "At feasible points nearby" if point.binding else "Nearby"
    better = "positive" if point.form.maximize else "negative"
    reason = f"{where}, the objective's change is a sum of terms that cannot be {better}."
    yield Conclusion("local_optimum", True, reason)


@rule("isolated-in-sublevel-set")
def isolated_in_sublevel_set(point: Point, feasible: Fact, precision: int, oracle: Oracle) -> Iterator[Conclusion]:
    """A smooth feasible point is a strict local minimum if it is isolated in each branch of "feasible and no worse".

    Where the `oracle` shows that `f` cannot decrease on a feasible branch, as in `nonnegative-terms`, "no worse"
    becomes the equations that each term is 0. Each system then has a resolution up to `precision`, as in
    `higher-order-sufficient`.
    """
    require_fact(point, feasible, "feasible")
    for branch in level_branches(point, oracle):
        require_isolated(NodeSystem(point, branch), precision, oracle)
    reason = "Split into factors, the objective and the constraints leave no other feasible point as good nearby."
    yield Conclusion("strict_optimum", True, reason)


@rule("sublevel-curve")
def sublevel_curve(
    point: Point, feasible: Fact, branch: int, oracle: Oracle, curve: Sequence[Series]
) -> Iterator[Conclusion]:
    """A smooth feasible point is no strict local minimum if a curve of feasible points that are no worse leaves it.

    The witness `curve` follows the conditions of the system with the number `branch`, among those of
    `isolated-in-sublevel-set`.
    """
    require_fact(point, feasible, "feasible")
    checked = check_curve(NodeSystem(point, level_branches(point, oracle)[branch]), curve)
    path = say_curve(point.form, point.coordinates, curve, goes_on=bool(checked.active))
    reason = f"For small {step_name(point.form)} > 0, the points {path} are feasible and at least as good."
    yield Conclusion("strict_optimum", False, reason)


def stays_feasible(point: Point, line: Line) -> bool:
    for node, relation in constraint_conditions(point):
        lead = line.leading_term(node)
        if lead is not None and (relation == "=" or sign(lead[1]) > 0):
            return False
    return True


@rule("feasible-ray")
def feasible_ray(point: Point, feasible: Fact, direction: Vector) -> Iterator[Conclusion]:
    """A smooth feasible point is no strict local minimum if `x + t d` is feasible and no worse for all small `t > 0`.

    The witness is `direction`, which is not 0 and is feasible as in `feasible-direction`. Along it `f` is proved
    constant. Or its leading Taylor coefficient is negative, and then the point is no local minimum.
    """
    require_fact(point, feasible, "feasible")
    line = Line(point, direction)
    require(any(map(sign, direction.values())) and stays_feasible(point, line), "the line is not feasible")
    lead = line.leading_term(point.node(OBJECTIVE))
    require(lead is None or sign(lead[1]) < 0, "the objective gets worse along the line")
    vector, step = say_vector(point.form, direction), step_name(point.form)
    if lead is None:
        reason = f"A short step along {vector} stays feasible and leaves the objective as it is."
        yield Conclusion("strict_optimum", False, reason)
    else:
        change = f"changes the objective by about {say_term(as_typed(point.form, lead[1]), lead[0], step)}"
        reason = f"For small {step} > 0, the step {step}*{vector} stays feasible and {change}."
        yield Conclusion("local_optimum", False, reason)
