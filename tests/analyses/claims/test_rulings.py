"""Every right answer counts, every wrong one fails, and hints teach without giving the answer away."""

import pytest

from kktcheck.analyses.claims.examiner import Examiner
from kktcheck.readers.problem_file import parse_problem

DISK = "minimize: x + y\nconstraints:\n  - disk: x^2 + y^2 <= 1\n  - wall: x >= -2\n"
CIRCLE = "minimize: x*y\nconstraints:\n  - circle: x^2 + y^2 = 2\n"
VERTEX = "maximize: 2x + 3y\nconstraints: {a: x <= 1, b: y <= 2, c: x^2 + y^2 <= 5}\ncandidate: [1, 2]\n"
SEGMENT = "minimize: x + y\nconstraints: {low: x + y >= 1, p: x >= 0, q: y >= 0}\n"
WELLS = "minimize: 3x^4 - 4x^3 - 12x^2\n"
CAN = "minimize: 2*pi*r^2 + 2000/r\nconstraints: r > 0\n"
ATOM = "minimize: r^2*(3*5.29177211e-11 - 2r)\nconstraints: 0 <= r <= 7e-11\n"
PLANE = "minimize: x + y + z\nconstraints: x + y + z = 0\ncandidate: [0, 0, 0]\n"
WEDGE = "minimize: x + y\nconstraints: [y >= 0, y <= x/30000]\ncandidate: [0, 0]\n"
STEEP = "minimize: x + y\nconstraints: [y >= 0, y <= 3x]\ncandidate: [0, 0]\n"
BEST = "solution: [-0.707, -0.707]"

pytestmark = pytest.mark.usefixtures("exact")


def ruling(problem, *claims, follow_through=False):
    """On the last claim."""
    read = parse_problem(problem + "claims:\n" + "".join(f"  {claim}\n" for claim in claims))
    return Examiner(read, follow_through).rule(read.claims[-1][0], dict(read.claims))


@pytest.mark.parametrize(
    ("problem", "claims", "holds"),
    [
        (DISK, ["solution: {x: -1/sqrt(2), y: -0.7071}"], True),
        (DISK, ["solution: [-0.7, -0.7]"], False),
        (DISK, ["solution: none"], False),
        (DISK, ["optimal_value: -2/sqrt(2)"], True),
        (DISK, ["optimal_value: -1.414"], True),
        (DISK, ["optimal_value: -1.4"], False),
        (DISK, ["status: attained"], True),
        (DISK, ["slater: yes"], True),
        (DISK, ["convex: no"], False),
        (DISK, [BEST, "multipliers: {disk: 0.707}"], True),
        (DISK, [BEST, "multipliers: {disk: sqrt(2)/2, wall: 1}"], False),
        (DISK, [BEST, "multipliers: none"], False),
        (DISK, [BEST, "active_set: [disk]"], True),
        (DISK, [BEST, "active_set: [disk, wall]"], False),
        (DISK, [BEST, "linearized_cone: {rays: [[1, 1]], lineality: [[2, -2]]}"], True),
        (DISK, [BEST, "linearized_cone: {rays: [[1, 0], [1, -1], [-1, 1]]}"], True),
        (DISK, [BEST, "linearized_cone: {rays: [[1, 0], [0, 1]]}"], False),
        (DISK, [BEST, "linearized_cone: {rays: [[-1, 0]], lineality: [[1, -1]]}"], False),
        (DISK, ["solution: [0, 0]", "licq: true"], False),
        (CIRCLE, ["solution: [1, -1]"], True),
        (CIRCLE, ["solution: [-1, 1]", "active_set: [circle]"], True),
        (CIRCLE, ["kkt_points: [[1, 1], [-1, -1], [1.000, -1.000], [-1, 1]]"], True),
        (CIRCLE, ["kkt_points: [[1, -1], [1, -1], [-1, 1], [1, 1]]"], False),
        (CIRCLE, ["kkt_points: [[1, 1], [-1, -1], [1, -1], [-1, 1], [0, 0]]"], False),
        (VERTEX, ["multipliers: {a: 2, b: 3}"], True),
        (VERTEX, ["multipliers: {a: 1.333, b: 1.667, c: 0.333}"], True),
        (VERTEX, ["multipliers: {a: 0, b: -1, c: 1}"], False),
        (VERTEX, ["multipliers: {a: 1.3, b: 1.7, c: 0.3}"], False),
        (VERTEX, ["licq: false"], True),
        (VERTEX, ["verdict: YES"], True),
        (VERTEX, ["kind: minimum"], False),
        (SEGMENT, ["solution: [1/7, 6/7]"], True),
        (SEGMENT, ["solution: [0.333, 0.666]"], True),
        (SEGMENT, ["solution: [1/2, 2/3]"], False),
        (SEGMENT, ["solution: [0.2, 0.8]", "verdict: MAYBE"], True),
        (SEGMENT, ["kkt_points: [[0, 1], [1, 0]]"], False),
        (WELLS, ["solution: [-1]"], False),
        (DISK, ["solution: [-0.71, -0.71]"], True),
        (DISK, ["solution: [-0.72, -0.71]"], False),
        (DISK, ["optimal_value: -1.41"], True),
        (DISK, ["optimal_value: -1.42"], False),
        (DISK + "digits: 4\n", ["solution: [-0.707, -0.707]"], False),
        (DISK + "digits: 4\n", ["solution: [-0.7071, -0.70712]"], True),
        (DISK + "digits: 6\n", ["optimal_value: -1.41430"], False),
        (DISK + "digits: 2\n", ["optimal_value: -1.4"], True),
        (DISK + "tolerance: 0\n", ["optimal_value: -1.41421356"], False),
        (CAN, ["optimal_value: 554"], True),
        (CAN, ["optimal_value: 553"], False),
        (CAN, ["optimal_value: 2*277"], False),
        (CAN + "digits: 4\n", ["optimal_value: 554"], False),
        ("maximize: -x^2 - 553.58\n", ["optimal_value: -554"], True),
        ("minimize: x^2 + 55.36\n", ["optimal_value: 55"], False),
        (ATOM, ["solution: [5.29177e-11]"], False),
        (ATOM, ["solution: [1e-19]"], True),
        (ATOM, ["kkt_points: [[0], [5.29e-11], [7e-11]]"], True),
        ("minimize: x\nconstraints: 0 <= x <= 0.0001\n", ["solution: [0.0001]"], False),
        ("minimize: x\nconstraints: 0 <= x <= 0.0001\n", ["kkt_points: [[0.0001]]"], False),
        ("minimize: x\nconstraints: 1.231 <= x <= 1.233\n", ["solution: [1.23]"], None),
        (PLANE, ["linearized_cone: {lineality: [[0.5, 0.5, -1], [1, 1, -2]]}"], False),
        (PLANE, ["linearized_cone: {lineality: [[0.333, 0.333, -0.667], [1, 1, -2]]}"], False),
        (PLANE, ["linearized_cone: {lineality: [[0.408, 0.408, -0.819], [0.707, -0.707, 0]]}"], False),
        (PLANE, ["linearized_cone: {lineality: [[0.408, 0.408, -0.816], [0.707, -0.707, 0]]}"], True),
        (PLANE, ["linearized_cone: {lineality: [[0.333, 0.333, -0.667], [1, -1, 0]]}"], True),
        (PLANE, ["linearized_cone: {lineality: [[0.333, 0.334, -0.668], [1, 1, -2]]}"], None),
        (WEDGE, ["linearized_cone: [[1, 0], [1, 0.0000333333]]"], True),
        (WEDGE, ["linearized_cone: [[1, 0], [1, 0.0000111111]]"], False),
        (WEDGE, ["linearized_cone: [[1, 0.0000333333], [1, 0.0000333]]"], False),
        (STEEP, ["linearized_cone: [[1, 0], [0.316, 0.949]]"], True),
        (STEEP, ["linearized_cone: [[1, 0], [0.001, 0.002]]"], False),
        (DISK, [BEST, "linearized_cone: [[0.707, -0.7071], [-0.7071, 0.707], [1, 0]]"], True),
        (DISK, [BEST, "linearized_cone: [[0.707, -0.7071], [-0.7071, 0.707]]"], False),
        ("minimize: x^2 + y^2\ncandidate: [1, 1]\n", ["kind: saddle"], False),
        ("minimize: x^2 + y^2\ncandidate: [1, 1]\n", ["kind: neither"], True),
        ("minimize: x^2 - y^2\ncandidate: [0, 0]\n", ["kind: neither"], True),
        ("minimize: x^2 - y^2\ncandidate: [0, 0]\n", ["kind: not critical"], False),
        ("minimize: abs(x) - abs(y)\ncandidate: [0, 0]\n", ["kind: minimum"], False),
        ("minimize: x^3\n", ["optimal_value: -inf"], True),
        ("minimize: exp(x)\n", ["solution: none"], True),
        ("minimize: exp(x)\n", ["optimal_value: 0"], True),
        ("minimize: x^3\ncandidate: [1]\n", ["sosc: false"], True),
        ("minimize: x^2 + sin(x)^2\n", ["kkt_points: [[0]]"], True),
        ("minimize: sin(x)\n", ["kkt_points: [[pi/2]]"], False),
        (DISK, ["strong_duality: true"], True),
        (DISK, ["dual_value: -1.414"], True),
        (DISK, ["dual_value: -1.5"], False),
        (DISK, ["dual_function: -disk - 2wall - ((1 - wall)^2 + 1)/(4disk)"], True),
        (DISK, ["dual_function: -disk - 1/(2disk)"], False),
        (WELLS, ["dual_function: -32"], True),
        # The cosines sum to 0, for a reason that is out of reach.
        (WELLS, ["dual_function: cos(pi/123) + cos(83*pi/123) + cos(165*pi/123) - 32"], None),
        ("minimize: x^2\nconstraints: x >= 1\n", ["dual_function: c1 - c1^2/4 + 0*sqrt(1000 - c1)"], False),
        ("minimize: x^2\nconstraints: x >= 1\n", ["dual_function: (c1 - c1^2/4)*(c1 - 17)/(c1 - 17)"], False),
        # The second multiplier must be 0, so the finite set has no interior.
        ("minimize: x^2\nconstraints: [x >= 1, y >= 0]\n", ["dual_function: 9 - sqrt(9 - c1)^2 - c1^2/4"], False),
        ("minimize: x^2\nconstraints: [x >= 1, y >= 0]\n", ["dual_function: c1^2/c1 - c1^2/4"], True),
        ("minimize: exp(x)\nconstraints: x >= 1\n", ["dual_function: 2*c1 - c1*log(c1)"], True),
        # The two formulas differ, but agree wherever the dual function is finite.
        (SEGMENT, ["dual_function: 1 - p"], True),
        (SEGMENT, ["dual_function: low"], True),
        (SEGMENT, ["dual_function: low + p"], False),
        (SEGMENT, ["dual_function: -inf"], False),
        ("minimize: x^3\nconstraints: x >= 0\n", ["dual_function: -inf"], True),
        ("minimize: x^3\nconstraints: x >= 0\n", ["dual_value: 0"], False),
        ("minimize: x^3\nconstraints: x >= 0\n", ["strong_duality: yes"], False),
        ("maximize: log(x)\nconstraints: {b: x <= 2}\n", ["dual_function: 2b - log(b) - 1"], True),
        ("minimize: x^2\nconstraints: {l: x = 1}\n", ["dual_function: -l - l^2/4"], True),
        ("minimize: x^2\nconstraints: {l: x = 1}\nconvention: minus\n", ["dual_function: -l - l^2/4"], False),
    ],
)
def test_ruling(problem, claims, holds):
    assert ruling(problem, *claims).holds is holds


def test_following_through_judges_claims_at_the_wrong_solution():
    claims = ("solution: [1, 1]", "multipliers: {circle: -1/2}")
    assert [ruling(CIRCLE, *claims, follow_through=on).holds for on in (False, True)] == [False, True]


@pytest.mark.parametrize(
    ("problem", "claim", "holds"),
    [
        (DISK, "multipliers: {disk: 0.707}", True),
        (DISK, "multipliers: {disk: 1}", False),
        (DISK, "licq: yes", True),
        (SEGMENT, "multipliers: {low: 2}", False),
        (SEGMENT, "active_set: [low]", None),
        ("minimize: -x^2\nconstraints: {a: x <= 1, b: x >= -1}\n", "multipliers: {b: 2}", True),
        ("minimize: -x^2\nconstraints: {a: x <= 1, b: x >= -1}\n", "active_set: [a]", None),
        ("minimize: x\n", "kkt: yes", None),
    ],
)
def test_with_no_point_a_claim_is_about_the_optima(problem, claim, holds):
    assert ruling(problem, claim, follow_through=True).holds is holds


@pytest.mark.parametrize(
    ("claims", "words"),
    [
        ([BEST], "(x = -0.7071067812, y = -0.7071067812), which is 0.00015 from the point typed"),
        ([BEST, "licq: yes"], "(x = -0.7071067812, y = -0.7071067812), which is 0.00015 from the point typed"),
        ([BEST, "multipliers: {disk: 0.71}"], "(disk = 0.7071067812, wall = 0), which is 0.0029 away"),
        (["optimal_value: -1.41"], "-1.414213562, which is 0.0042 away"),
    ],
)
def test_a_substitution_is_shown(claims, words):
    assert words in ruling(DISK, *claims).explanation


@pytest.mark.parametrize(
    ("problem", "claims", "hint"),
    [
        (DISK, ["solution: [-1, -1/2]"], "violates disk by 1/4"),
        (CIRCLE, ["solution: [1, 1]"], "A KKT point, but a local maximum"),
        (WELLS, ["solution: [-1]"], "a local minimum that is not global"),
        (CIRCLE, ["solution: [1, -1]", "multipliers: {circle: -1/2}"], "Right up to sign"),
        (CIRCLE, ["kkt_points: [[1, 1], [-1, -1]]"], "You found 2 of the KKT points"),
    ],
)
def test_hint(problem, claims, hint):
    assert hint in ruling(problem, *claims).hint


@pytest.mark.parametrize("problem", [DISK, CIRCLE, VERTEX, WELLS])
def test_the_key_is_a_right_answer(problem):
    examiner = Examiner(parse_problem(problem, need_candidate=False))
    names = ["solution", "optimal_value", "kkt_points", "multipliers", "linearized_cone", "active_set", "kind", "sosc"]
    read = parse_problem(problem + "claims:\n" + "".join(f"  {name}: {examiner.key(name)}\n" for name in names))
    assert {name: examiner.rule(name, dict(read.claims)).holds for name in names} == dict.fromkeys(names, True)


@pytest.mark.parametrize("digits", [3, 15, 60])
def test_the_key_has_the_digits_that_the_problem_asks_for(digits):
    problem = f"minimize: exp(x) + x^2\ndigits: {digits}\n"
    examiner = Examiner(parse_problem(problem, need_candidate=False))
    assert [ruling(problem, f"{name}: {examiner.key(name)}").holds for name in ("solution", "optimal_value")] == [
        True
    ] * 2


def test_many_unusual_answers_do_not_crowd_out_a_later_one():
    examiner = Examiner(parse_problem(DISK, need_candidate=False))
    for k in range(2, 300):
        read = parse_problem(f"{DISK}claims:\n  optimal_value: -sqrt(2)*(sin({k}/1009)^2 + cos({k}/1009)^2)")
        assert examiner.rule("optimal_value", dict(read.claims)).holds is True


def test_a_hint_is_about_the_point_for_which_the_digits_stand():
    found = ruling("maximize: x*y\nconstraints: [x + y = 2/3, x >= 0, y >= 0]\n", "solution: [0.67, 0]")
    assert found.holds is False
    assert "(x = 0.6666666667, y = 0)" in found.hint
    assert "violates" not in found.hint


def test_valid_digits_of_a_multiplier_are_not_moved():
    problem = "minimize: abs(x) + y\nconstraints: {a: 3y >= 0, b: x >= 0}\ncandidate: [0, 0]\n"
    assert "(a = 0.3333333333, b = 0.5)" in ruling(problem, "multipliers: {a: 0.33, b: 0.5}").explanation
