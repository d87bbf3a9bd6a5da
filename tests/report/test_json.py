import json
from dataclasses import replace

from kktcheck.report.enumeration import Enumeration, Optimum
from kktcheck.report.json import dumps, to_json
from kktcheck.report.model import Report, Value, VariableLayout
from tests.report.samples import EVERYTHING, INTERIOR, OPTIMUM, STATEMENT, vector

MINUS_ROOT = {"exact": "-sqrt(2)/2", "approx": -0.7071067811865476}
ZERO, ONE, MINUS_ONE, TWO = ({"exact": str(n), "approx": n} for n in (0, 1, -1, 2))


def rendered(report):
    return json.loads(dumps(to_json(report)))


def test_an_empty_report_has_every_key():
    empty = rendered(Report("p.yaml", stopped="time ran out"))
    assert list(empty) == list(rendered(OPTIMUM))
    unknown = """point rounded objective feasible active_set convex linearized_cone kkt multipliers multipliers_unique
        order local_optimum global_optimum kind directions better_point nearest_kkt_point ray_test claims"""
    assert {empty[key] for key in unknown.split()} == {None}
    assert empty["qualifications"] == dict.fromkeys(["licq", "mfcq", "linear", "slater", "slater_refined", "abadie"])
    assert empty["second_order"] == dict.fromkeys(["necessary", "sufficient", "strict_complementarity"])
    assert (empty["verdict"], empty["maybe_reason"], empty["stopped"]) == ("MAYBE", "undecided", "time ran out")


def test_optimum():
    report = rendered(OPTIMUM)
    assert report["point"] == {"x": MINUS_ROOT, "y": MINUS_ROOT}
    assert report["typed_point"]["x"] == {"exact": "-707/1000", "approx": -0.707}
    assert report["multipliers"] == {"disk": {"exact": "sqrt(2)/2", "approx": 0.7071067811865476}, "c2": ZERO}
    assert report["active_set"] == ["disk"]
    assert report["constraints"]["disk"] == {"text": "x^2 + y^2 <= 1", "value": ZERO, "status": "active"}
    cone = {"rays": [[ONE, ONE]], "lineality": [[ONE, MINUS_ONE]], "lineality_dimension": 1}
    assert report["linearized_cone"] == cone
    assert (report["qualifications"]["linear"], report["reasons"]["linear"]) == (False, "disk is not affine")


def test_evidence_against():
    report = rendered(INTERIOR)
    assert report["active_set"] == []
    assert report["better_point"]["x"] == {"exact": "-141/200", "approx": -0.705}
    assert report["better_objective"]["approx"] == -1.405
    assert report["nearest_kkt_point"] == {"x": MINUS_ROOT, "y": MINUS_ROOT}
    assert report["nearest_kkt_distance"] == {"exact": None, "approx": 0.01005050634}
    assert (report["accepting_tolerance"], report["ray_test"]) == ("0.011", "NO")
    facts = {
        "linearized": True,
        "tangent": True,
        "ray_feasible": True,
        "secant": None,
        "descent": False,
        "reason": None,
    }
    assert report["directions"] == [{"vector": {"x": ONE, "y": ZERO}, **facts}]


def test_arrays_are_nested_in_their_own_shapes():
    variables = (
        VariableLayout("v", (1,), (3,)),
        VariableLayout("S", (2, 2), (0, 1, 1, 2)),
        VariableLayout("M", (1, 3), (0, 1, 2)),
    )
    report = Report("p.yaml", replace(STATEMENT, variables=variables), point=vector(0, 1, 2, -1))
    assert rendered(report)["point"] == {"v": [MINUS_ONE], "S": [[ZERO, ONE], [ONE, TWO]], "M": [[ZERO, ONE, TWO]]}


def test_numbers_beyond_floats_stay_strict_json():
    report = Report("p.yaml", objective=Value("10^400", float("inf"), "1e+400"))
    assert rendered(report)["objective"] == {"exact": "10^400", "approx": None}


def test_claims_are_undecided():
    report = replace(OPTIMUM, statement=replace(STATEMENT, claims=("kkt", "licq")))
    assert rendered(report)["claims"] == {"kkt": None, "licq": None}


def test_enumeration():
    optimum = Optimum("unbounded", Value("-inf", None, "-inf"), reason="along a ray")
    found = json.loads(dumps(to_json(replace(EVERYTHING, optimum=optimum))))
    assert found["points"][0] == to_json(OPTIMUM)
    assert found["points"][1]["point"]["x"]["exact"].startswith("root([1234567, ")
    assert found["irregular_points"][0].keys() == found["points"][0].keys()
    zero = {"exact": "0", "approx": 0.0}
    assert found["families"] == [
        {"dimension": 1, "equations": ["x = y"], "sample": {"x": zero, "y": zero}, "objective": zero}
    ]
    assert found["optimum"] == {
        "status": "unbounded",
        "value": {"exact": "-inf", "approx": None},
        "points": [],
        "reason": "along a ray",
    }
    rejected = found["cases"][1]["solutions"][1]
    assert (rejected["kept"], rejected["multipliers"]["disk"]["exact"]) == (False, "-sqrt(2)/2")
    assert to_json(Enumeration("p")).keys() == found.keys()
