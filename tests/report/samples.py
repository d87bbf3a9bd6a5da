"""Reports built by hand, so that the renderers are tested without any analysis."""

from dataclasses import replace
from fractions import Fraction

from kktcheck.report.enumeration import Case, CaseSolution, Enumeration, Family, Optimum
from kktcheck.report.model import (
    Cone,
    ConstraintState,
    ConstraintText,
    Direction,
    DomainText,
    Finding,
    NearbyPoint,
    RayTest,
    Report,
    Sample,
    Statement,
    Value,
    VariableLayout,
)


def number(exact, approx=None):
    approx = float(Fraction(exact)) if approx is None else approx
    return Value(exact if exact is None else str(exact), approx, f"{approx:.10g}")


def vector(*entries):
    return tuple(map(number, entries))


ROOT = number("sqrt(2)/2", 0.7071067811865476)
MINUS_ROOT = number("-sqrt(2)/2", -0.7071067811865476)

STATEMENT = Statement(
    name="Unit disk",
    variables=(VariableLayout("x", (), (0,)), VariableLayout("y", (), (1,))),
    unknowns=("x", "y"),
    maximize=False,
    objective="x + y",
    constraints=(
        ConstraintText("disk", "x^2 + y^2 <= 1", "x^2 + y^2 - 1", False),
        ConstraintText("c2", "x >= -2", "-x - 2", False),
    ),
    domain=(DomainText("y < 5", "constraints"),),
    convention="plus",
    order_limit=None,
    claims=(),
)

OPTIMUM = Report(
    file="disk.yaml",
    statement=STATEMENT,
    typed=vector("-707/1000", "-707/1000"),
    point=(MINUS_ROOT, MINUS_ROOT),
    rounded=True,
    rounding_note="The decimals stand for a KKT point, which is proved to exist.",
    objective=number("-sqrt(2)", -1.4142135623730951),
    feasible=Finding(True, "every constraint holds"),
    constraints=(
        ConstraintState(number(0), "active"),
        ConstraintState(number("sqrt(2)/2 - 2", -1.2928932188134525), "inactive"),
    ),
    active_set=("disk",),
    licq=Finding(True, "the gradient of disk is not zero"),
    mfcq=Finding(True, "it follows from LICQ"),
    linear=Finding(False, "disk is not affine"),
    slater=Finding(True, "the constraints are convex, and there is a feasible point at which every one is strict"),
    slater_point=vector(0, 0),
    convex=Finding(True, "f is affine and every h is convex"),
    linearized_cone=Cone(
        (("disk", (number("-sqrt(2)", -1.4142135623730951),) * 2),), (vector(1, 1),), (vector(1, -1),), 1
    ),
    kkt=Finding(True),
    stationarity=Finding(True, "the gradient of L is 0"),
    dual_feasibility=Finding(True),
    complementarity=Finding(True),
    multipliers={"disk": ROOT, "c2": number(0)},
    multipliers_unique=Finding(True, "by LICQ"),
    sensitivities={"disk": "Relaxing disk by 1 lowers the optimum by about 0.7071."},
    sufficient=Finding(True, "the Hessian of L is positive definite"),
    verdict="YES",
    verdict_reason="The second-order sufficient condition holds.",
    order=2,
    maybe_reason=None,
    local_optimum=Finding(True, "The second-order sufficient condition holds."),
    global_optimum=Finding(True, "a KKT point of a convex problem"),
    kind="minimum",
)

INTERIOR = Report(
    file="disk.yaml",
    statement=STATEMENT,
    typed=vector("-7/10", "-7/10"),
    point=vector("-7/10", "-7/10"),
    rounded=False,
    objective=number("-7/5"),
    feasible=Finding(True),
    constraints=(ConstraintState(number("-1/50"), "inactive"), ConstraintState(number("-13/10"), "inactive")),
    active_set=(),
    linearized_cone=Cone((), (), (vector(1, 0), vector(0, 1)), 2),
    kkt=Finding(False, "the gradient of f is not 0"),
    verdict="NO",
    verdict_reason="A feasible direction lowers f.",
    order=1,
    maybe_reason=None,
    local_optimum=Finding(False),
    global_optimum=Finding(False),
    kind="saddle",
    descent_direction=vector(-1, "-1/2"),
    better_point=Sample(vector("-141/200", "-7/10"), number("-281/200")),
    nearest_kkt_point=NearbyPoint((MINUS_ROOT, MINUS_ROOT), number(None, 0.01005050634), "0.011"),
    ray_test=RayTest("NO", ("Order 1: f falls along (-1, 0).",)),
    directions=(Direction(vector(1, 0), True, True, True, None, False),),
)

LONG = number("root([1234567, 0, -7654321, 1000003, 99], 2)", -0.000098925)
FOUND = Enumeration(
    file="disk.yaml",
    statement=STATEMENT,
    points=(OPTIMUM,),
    complete=Finding(True, "Every active set was solved."),
    optimum=Optimum("attained", OPTIMUM.objective, (OPTIMUM.point,), "The feasible set is compact."),
)
CASES = (
    Case("no constraint is active", ("1 = 0",), note="There is no solution."),
    Case(
        "disk is active",
        ("1 + 2*rho*x = 0", "1 + 2*rho*y = 0", "x^2 + y^2 = 1"),
        (
            CaseSolution(OPTIMUM.point, {"disk": ROOT}, True, "it is feasible"),
            CaseSolution((ROOT, ROOT), {"disk": MINUS_ROOT}, False, "the multiplier of disk is negative"),
        ),
    ),
)
EVERYTHING = replace(
    FOUND,
    points=(OPTIMUM, replace(INTERIOR, point=(LONG, number(2)), multipliers={"disk": number(0), "c2": number(0)})),
    families=(Family(1, ("x = y",), vector(0, 0), number(0)),),
    irregular_points=(replace(INTERIOR, active_set=("c2",)),),
    irregular_families=(Family(2, (), vector(1, 2), number(3)),),
    cases=CASES,
)


def large(size=100):
    """Constraint 90 is violated, constraint 80 is active, and the rest are inactive."""
    names = tuple(f"x[{i}]" for i in range(1, size + 1))
    statement = replace(
        STATEMENT,
        variables=(VariableLayout("x", (size,), tuple(range(size))),),
        unknowns=names,
        objective=" + ".join(names),
        constraints=tuple(ConstraintText(f"cap{x[1:]}", f"{x} <= 1", f"{x} - 1", False) for x in names),
    )
    states = [ConstraintState(number(-1), "inactive")] * size
    states[89], states[79] = ConstraintState(number("1/4"), "violated"), ConstraintState(number(0), "active")
    point = vector(*range(size))
    return Report("large.yaml", statement, point, point, constraints=tuple(states), descent_direction=point)
