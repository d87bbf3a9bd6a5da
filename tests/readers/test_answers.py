from decimal import Decimal

import pytest
from sympy import Rational, S, sqrt

from kktcheck.model.claims import ConeClaim, MultipliersClaim, PointsClaim
from kktcheck.model.problem import Coordinate
from kktcheck.readers.problem_file import parse_problem

PROBLEM = """\
minimize: x + y
constraints:
  - disk: x^2 + y^2 <= 1
  - x <= 2
  - sign: x, y >= -1
  - box: -3 <= y <= 3
claims:
  """


def point(*values):
    return tuple(Coordinate(S(value)) for value in values)


def multipliers(values):
    return MultipliersClaim(tuple(zip(values, point(*values.values()), strict=True)))


SPELLINGS = [
    ("kkt", True, ["yes", "TRUE", "'Yes'", "y", "1"]),
    ("licq", False, ["NO", "False", "no."]),
    ("verdict", "NO", ["NO", "no", "false"]),
    ("kind", "saddle", ["Saddle point"]),
    ("kind", "neither", ["Neither"]),
    ("kind", "not_critical", ["not critical", "not_critical"]),
    ("status", "not_attained", ["not attained", "Not-Attained"]),
    ("optimal_value", "inf", ["inf", "+Infinity", "∞", ".inf", "np.inf"]),
    ("optimal_value", "-inf", ["-inf", "−∞", "-.inf", "-oo"]),
    ("optimal_value", Coordinate(-sqrt(2)), ["-2/sqrt(2)", "−√2"]),
    ("optimal_value", Coordinate(Rational(-7, 5), Decimal("-1.40")), ["-1.40", "'-1.40'", "−1.40"]),
    ("solution", "none", ["None", "[]", "{}", "∅"]),
    ("solution", PointsClaim((point(1, 2),)), ["{y: 2, x: 1}", "x=1, y=2", "[1, 2]", "(1, 2)", "\n    x: 1\n    y: 2"]),
    ("kkt_points", PointsClaim(()), ["none", "[]"]),
    (
        "kkt_points",
        PointsClaim((point(1, 2),)),
        ["[1, 2]", "(1, 2)", "[[1, 2]]", "x=1, y=2", "{x: 1, y: 2}", "{(1, 2)}"],
    ),
    (
        "kkt_points",
        PointsClaim((point(1, 2), point(3, 4))),
        [
            *("[[1, 2], [3, 4]]", "(1, 2), (3, 4)", "{(1, 2), (3, 4)}", "[{x: 1, y: 2}, {x: 3, y: 4}]"),
            "\n    - x=1, y=2\n    - x=3, y=4",
        ],
    ),
    ("active_set", frozenset(), ["[]", "{}", "None", "∅"]),
    ("active_set", {"disk", "c2"}, ["[disk, c2]", "{c2, disk}", "Disk, C2", "[disk, 2]", "\n    - disk\n    - c2"]),
    ("active_set", {"sign[1]", "sign[2]"}, ["sign", "[sign[1], sign[ 2 ]]", "sign[1], sign[2]"]),
    ("multipliers", "none", ["None", "[]"]),
    ("multipliers", multipliers({}), ["{}"]),
    (
        "multipliers",
        multipliers({"disk": 1, "c2": 0}),
        ["{c2: 0, disk: 1}", "disk=1, c2=0", "{disk = 1, c2 = 0}", "[disk: 1, c2: 0]", "\n    - disk: 1\n    - c2: 0"],
    ),
    (
        "multipliers",
        multipliers({"sign[1]": 1, "sign[2]": 2}),
        ["{sign: [1, 2]}", "{sign[1]: 1, sign[2]: 2}", "sign=(1, 2)"],
    ),
    ("multipliers", multipliers({"sign[1]": 0, "sign[2]": 0}), ["{sign: 0}"]),
    ("multipliers", multipliers({"box.lower": 1}), ["{box.lower: 1}", "{box: {lower: 1}}"]),
    (
        "multipliers",
        multipliers({"disk": 1, "c2": 2, "sign[1]": 3, "sign[2]": 4, "box.lower": 5, "box.upper": 6}),
        ["[1, 2, 3, 4, 5, 6]", "1, 2, [3, 4], 5, 6"],
    ),
    ("linearized_cone", ConeClaim(), ["{0}", "{rays: [], lineality: none}"]),
    ("linearized_cone", ConeClaim((point(1, 0),)), ["[[1, 0]]", "{rays: [1, 0]}", "{Rays: [(1, 0)], lineality: []}"]),
    ("linearized_cone", ConeClaim((), (point(0, 1),)), ["{lineality: [[0, 1]]}"]),
]


@pytest.mark.parametrize(("claim", "value", "text"), [(c, v, text) for c, v, texts in SPELLINGS for text in texts])
def test_spellings(claim, value, text):
    assert parse_problem(f"{PROBLEM}{claim}: {text}").claims == ((claim, value),)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("kkt: maybe", "`yes`, `no`"),
        ("kkt: -1", "`yes`, `no`"),
        ("kkt:", "no value"),
        ("kind: minmum", "Did you mean `minimum`?"),
        ("active_set: [dsik]", "Did you mean `disk`?"),
        ("active_set: [1]", "not a constraint"),
        ("multipliers: 1", "names no constraint"),
        ("multipliers: [1, 2]", "wrong number"),
        ("multipliers: {sign: [1]}", "`sign[1]`, `sign[2]`"),
        ("multipliers: {disk: 0,5}", "comma"),
        ("multipliers: {sign: 0, sign[1]: 1}", "twice"),
        ("multipliers: {disk: x}", "a constant is needed"),
        ("optimal_value: 1,5", "comma"),
        ("solution: {x: 1}", "no value for `y`"),
        ("linearized_cone: {rayz: []}", "Did you mean `rays`?"),
    ],
)
def test_refusals(refusal, text, words):
    error = refusal(PROBLEM + text)
    assert words in error.message
    assert error.place.line == 8


def test_trailing_zeros_make_another_claim(read):
    assert len({read(f"{PROBLEM}optimal_value: {text}").claims for text in ("0.7", "0.700", ".7", "7/10")}) == 3


def test_points_of_one_variable(read):
    for text in ("[1, -1]", "1, -1", "x=1, x=-1", "{1, -1}", "[[1], [-1]]"):
        assert read(f"minimize: x\nclaims:\n  kkt_points: {text}").claims[0][1] == PointsClaim((point(1), point(-1)))
