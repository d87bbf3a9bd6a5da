"""Every example gives the answer that its comment and the index promise."""

import math
from pathlib import Path

import pytest

from kktcheck.report.json import to_json
from tests.support.dualising import duality
from tests.support.enumerating import enumeration
from tests.support.reasons import unexplained
from tests.support.verifying import mismatches, reports

GALLERY = Path(__file__).parent.parent / "problems"
GLOBAL = {"verdict": "YES", "global_optimum": True}
ANSWERS = {
    "disk": [GLOBAL | {"rounded": False, "objective": "-sqrt(2)", "multipliers.disk": "sqrt(2)/2"}],
    "linear_program": [GLOBAL | {"objective": 1650, "multipliers": {"wood": 10, "labour": 5, "paint": 0}}],
    "minus_convention": [GLOBAL | {"multipliers": {"line": 2, "wall": 4}}],
    "directions": [
        {
            "verdict": "NO",
            "directions.0": {"ray_feasible": True, "descent": True},
            "directions.1": {"tangent": True, "ray_feasible": False, "secant": False},
            "directions.2": {"linearized": False, "tangent": False, "secant": False},
        }
    ],
    "solver_output": [
        {"verdict": "YES", "rounded": True, "objective": 17.0140173, "active_set": ["product", "box[1].lower"]}
    ],
    "near_miss": [
        {"verdict": "NO", "feasible": True, "nearest_kkt_point": {"x": 10 / 3, "y": 10 / 3}, "rounded": False}
    ],
    "entropy": [GLOBAL | {"multipliers": {"mean": "log(2)", "total": math.log(7 / 4) - 1}}],
    "svm": [GLOBAL | {"active_set": ["margin[1]", "margin[4]"], "multipliers.margin[1]": "1/4"}],
    "eigenvectors": [
        GLOBAL | {"kind": "minimum", "objective": 1},
        {"verdict": "NO", "kkt": True, "kind": "saddle", "objective": 3},
        {"verdict": "NO", "kkt": True, "kind": "maximum", "objective": 5},
    ],
    "many_multipliers": [
        GLOBAL | {"multipliers_unique": False, "qualifications": {"licq": False, "mfcq": True, "slater": True}}
    ],
    "cusp": [{"verdict": "YES", "kkt": False, "qualifications": {"mfcq": False, "abadie": False}}],
    "curved_constraint": [{"verdict": "YES", "order": 2, "ray_test": "NO"}],
    "order_too_low": [{"verdict": "MAYBE", "maybe_reason": "order_too_low", "local_optimum": True}],
    "not_strict": [{"verdict": "MAYBE", "maybe_reason": "not_strict", "global_optimum": True}],
    "peano": [{"verdict": "NO", "order": 4, "ray_test": "YES", "kind": "saddle"}],
    "published_non_minimum": [{"verdict": "NO", "order": 3, "kkt": True, "second_order.necessary": True}],
}
SYSTEMS = {
    "ball_linear": GLOBAL | {"multipliers.ball": "sqrt((a*g2^2 - 2*b*g1*g2 + c*g1^2)/(a*c - b^2))/(2*C)"},
    "ball_semidefinite": {"verdict": "MAYBE", "maybe_reason": "not_strict", "global_optimum": True},
    "ball_indefinite": GLOBAL | {"objective": "l3", "multipliers.ball": "-l3"},
    "ball_middle_eigenvector": {"verdict": "NO", "parameter_cases": [{"kkt": False}, {"kkt": True}, {"kkt": True}]},
    "ball_hard": GLOBAL | {"objective": "D^2/2", "multipliers.ball": "D"},
    "ball_soft": GLOBAL | {"objective": "D*(2*C + D)/2"},
    "steepest_descent": GLOBAL | {"objective": "-sqrt(10)"},
    "dual_norm": GLOBAL | {"objective": 3, "multipliers.ball": 3},
    "chinchilla": GLOBAL | {"kkt": True},
    "chinchilla_published": GLOBAL | {"rounded": True, "objective": 1.930748102},
    "chinchilla_fit": {"verdict": "YES", "rounded": True, "point.alpha": 0.34986627},
    "data_constrained": {"verdict": "YES", "point": {"RN": 4.512305513, "RD": 8.485610255}},
    "svm_soft": GLOBAL | {"objective": 6.5, "multipliers": {"margin[1]": 2, "margin[2]": 1.5, "margin[4]": 0}},
    "svm_kernel": GLOBAL | {"objective": 0.25, "active_set": ["box[5].lower"]},
    "lasso": GLOBAL | {"rounded": True, "point.x": ["79/42", "27/28", "0", "0"]},
    "semidefinite": GLOBAL | {"multipliers": {"unit": 1, "psd": [[1, 1], [1, 1]]}},
    "matrix_inequality": GLOBAL | {"rounded": True, "objective": (25 + 5 * math.sqrt(5)) / 8},
    "second_order_cone": GLOBAL | {"subgradients": [{"constraint": "cone", "vector": {"x": [-0.5, -0.5], "t": -1}}]},
    "adagrad": GLOBAL | {"objective": "16/c", "multipliers.budget": "16/c^2"},
}
ANSWERS |= {f"systems/{name}": [answer] for name, answer in SYSTEMS.items()}
FILES = [file.relative_to(GALLERY) for folder in (GALLERY, GALLERY / "systems") for file in folder.glob("*.yaml")]


@pytest.mark.parametrize("name", sorted({*ANSWERS, *(file.with_suffix("").as_posix() for file in FILES)}))
def test_example(name):
    file = GALLERY / f"{name}.yaml"
    found = reports(file.read_text(encoding="utf-8"), str(file))
    for report, expected in zip(found, ANSWERS[name], strict=True):
        assert mismatches(to_json(report), expected) == {}
        assert unexplained(to_json(report)) == []
    verdicts = ", ".join(report.verdict for report in found)
    assert f"({name}.yaml) | {verdicts} |" in (GALLERY / "README.md").read_text(encoding="utf-8")


LISTS = {
    "two_wells": {"points": [{"point": {"x": 1.5}}, {"point": {"x": -1}}, {"point": {"x": 0}}]},
    "can": {"points": [{"point": {"r": (165 / math.pi) ** (1 / 3), "h": 2 * (165 / math.pi) ** (1 / 3)}}]},
    "circle_of_minima": {"points": [], "families": [{"dimension": 1}], "optimum.value": 4},
    "hidden_optimum": {"irregular_points": [{"global_optimum": True}], "optimum.points": [{"x": 0, "y": 0}]},
    "no_optimum": {"points": [{"verdict": "NO"}], "optimum": {"status": "not_attained", "value": 0}},
}


@pytest.mark.parametrize("name", sorted({*LISTS, *(file.stem for file in GALLERY.glob("enumerate/*.yaml"))}))
def test_enumerated_example(name):
    found = enumeration((GALLERY / "enumerate" / f"{name}.yaml").read_text(encoding="utf-8"))
    assert mismatches(found, LISTS[name] | {"complete": True}) == {}
    assert unexplained(found) == []
    assert f"{name}.yaml) | {found['optimum']['status']} |" in (GALLERY / "README.md").read_text(encoding="utf-8")


DUALS = {
    "linear_program": (34 / 5, ["maximize: dot(b, rho)", "A' @ rho <= c"]),
    "svm": (13 / 2, ["sum(alpha) - (y*alpha)' @ K @ (y*alpha)/2", "0 <= alpha <= gamma", "dot(y, alpha) = 0"]),
    "semidefinite": (1, ["maximize: unit", "unit*eye(2) << C"]),
    "convex_gap": (0, ["maximize: 0"]),
    "partition": (-3, ["diag(nu) + W >> 0"]),
}


@pytest.mark.parametrize("name", sorted({*DUALS, *(file.stem for file in GALLERY.glob("dual/*.yaml"))}))
def test_dual_example(name):
    found, (value, lines) = duality((GALLERY / "dual" / f"{name}.yaml").read_text(encoding="utf-8")), DUALS[name]
    assert mismatches(found, {"dual_value": value}) == {}
    assert unexplained(found) == []
    assert [line for line in lines if line not in found["dual_problem"]] == []
    assert f"dual/{name}.yaml) | {found['gap']['exact']} |" in (GALLERY / "README.md").read_text(encoding="utf-8")
