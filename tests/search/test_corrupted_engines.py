"""A faulty engine may cost an answer, or falsify one that the report says it takes on trust. It does no other harm."""

import sys
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest
from flint import fmpq

from kktcheck.search import engines
from kktcheck.search.enumeration.systems import Candidate
from tests.support.enumerating import coordinates, enumeration
from tests.support.verifying import verify

TENTH, TINY = fmpq(1, 10), fmpq(1, 10**100)
SECONDS = 0.5
"""A search that is misled may go on for as long as it is allowed."""

CIRCLE = "{minimize: x + 2y, constraints: ['x^2 + y^2 = 5']}"
DISK = "{minimize: x^3 - x*y + y, constraints: ['x^2 + y^2 <= 1']}"
KINKED = "{minimize: abs(x) + x/2 + y, constraints: ['x^2 + (y - 1)^2 = 1']}"
TRANSCENDENTAL = "{minimize: x + pi*y, constraints: ['x^2 + y^2 = 1']}"
BOX = "{minimize: x*y - x^2, constraints: ['0 <= x <= 1', '-1 <= y <= 1']}"
RING = "{minimize: (x^2 + y^2 - 1)^2}"
POWERS = "{minimize: -x^0.3 * y^0.7, constraints: ['x + y = 1']}"
WAVE = "{minimize: sin(3x) + x, constraints: ['-1 <= x <= 1']}"
DENSE = "{minimize: x^8 + y^8 + x^7*y/2 + (x + y/2 + 1/3)^7/50 + (x - y + 1/2)^6/30 - x*y + x/3}"
SOFTMAX = "{minimize: exp(x) + x^2 + y^2}"
ROUNDED = "{minimize: x + y, constraints: ['x^2 + y^2 <= 1'], candidate: {x: -0.707107, y: -0.707107}}"
CORNER = "{minimize: x - y, constraints: ['x >= 0', 'y >= 0', 'x + y >= 0'], candidate: {x: 0, y: 0}}"
APEX = "{minimize: 'x + 3y', constraints: ['[[x, y], [y, 2x]] >> 0'], candidate: {x: 0, y: 0}}"
QUARTIC = "{minimize: (x + y)^4 + (y + z)^4 + (z + w)^4 + (x - w)^4 - x*y*z*w/9, candidate: {x: 0, y: 0, z: 0, w: 0}}"
SLIVER = "{minimize: x*y, constraints: ['x^2 - y^2 = 1']}"


def shifted(step, which=slice(None)):
    """It moves some unknowns of every root."""

    def move(root):
        chosen = range(len(root))[which]
        return [x + step if k in chosen else x for k, x in enumerate(root)]

    return lambda roots: [move(root) for root in roots]


def candidates(change):
    return lambda found: [Candidate(dict(enumerate(root))) for root in change([[*c.values.values()] for c in found])]


def each(change):
    return lambda found: None if found is None else [change(x) for x in found]


def without_first(found):
    return list(found)[1:]


def doubled(vector):
    return {i: 2 * x + 1 for i, x in vector.items()}


def moved_triangle(triangle):
    return replace(triangle, equations={k: p + TENTH for k, p in triangle.equations.items()})


def wider_triangle(triangle):
    return replace(triangle, equations=dict(without_first(triangle.equations.items())))


def identity_gram(found):
    return found and (found[0], {i: {i: fmpq(1)} for i in range(len(found[0]))})


FAULTS = {
    "a shifted root": ("engines.real_solutions:real_solutions", shifted(TENTH), CIRCLE, DISK, KINKED),
    "a root shifted by less than balls show": ("engines.real_solutions:real_solutions", shifted(TINY), CIRCLE, DISK),
    "a false multiplier": ("engines.real_solutions:real_solutions", shifted(TINY, slice(1)), CIRCLE, DISK),
    "a dropped root": ("engines.real_solutions:real_solutions", without_first, CIRCLE, DISK),
    "a false basis": ("engines.groebner:groebner", each(lambda p: p + 1), CIRCLE, DISK),
    "a basis of no root": ("engines.groebner:groebner", lambda basis: [p * 0 + 1 for p in basis[:1]], CIRCLE),
    "a shifted triangle": ("engines.triangular:Decomposition.triangles", each(moved_triangle), TRANSCENDENTAL, RING),
    "a dropped equation": ("engines.triangular:Decomposition.triangles", each(wider_triangle), TRANSCENDENTAL),
    "a dropped triangle": ("engines.triangular:Decomposition.triangles", without_first, TRANSCENDENTAL, RING),
    "a shifted path": ("engines.homotopy:complex_roots", shifted(0.1), DENSE),
    "a dropped path": ("engines.homotopy:complex_roots", without_first, DENSE),
    "a false limit": ("engines.newton:find_root", lambda a: replace(a, values=[x + 0.1 for x in a.values]), WAVE),
    "a false step": ("engines.steps:least_step", each(lambda x: -x), ROUNDED, WAVE),
    "a false constant": ("engines.recognition:recognise", lambda x: TENTH if x is None else x + TINY, ROUNDED, WAVE),
    "a false optimum": ("engines.interior:interior_point", each(lambda x: x + 1), SOFTMAX, APEX),
    "a false cone point": ("engines.conic:cone_points", each(doubled), APEX),
    "false weights": ("engines.tucker:_simplex", lambda pair: (pair[0], doubled(pair[1]) | {-1: fmpq(1)}), CORNER),
    "a false direction": ("engines.tucker:_simplex", lambda pair: (doubled({0: 0, 1: 0}), {}), CORNER, BOX),
    "a false sum of squares": ("engines.squares:gram_matrix", identity_gram, QUARTIC),
    "a false low point": ("engines.squares:low_points", lambda _: [[fmpq(1)] * 4, [fmpq(0)] * 4], QUARTIC),
    "a false unsat": ("engines.smt:Z3.propose", lambda _: ([], True), SLIVER, RING),
    "a false model": ("engines.smt:Z3.propose", lambda found: (shifted(TENTH)(found[0]), found[1]), SLIVER),
    "a shifted vertex": ("enumeration.faces:Faces.solve_directly", each(lambda x: x + TINY), BOX),
    "a dropped active set": ("enumeration.faces:Faces.active_sets", lambda sets: list(sets)[:-2], BOX),
    "shifted powers": ("enumeration.signomials:signomial_solutions", candidates(shifted(TINY)), POWERS),
    "dropped powers": ("enumeration.signomials:signomial_solutions", without_first, POWERS),
    "a shifted count": ("enumeration.counting:Counting.solutions", candidates(shifted(TENTH)), DENSE),
    "a box that is not clear": ("enumeration.subdivision:Subdivision._is_clear", lambda _: True, WAVE),
    "an empty polyhedron": ("enumeration.polyhedra:polyhedron", lambda _: None, BOX, WAVE),
    "a dropped stratum": ("enumeration.strata:strata", without_first, KINKED),
}


def corrupt(monkeypatch, target, change):
    """Passes what the target returns through `change`, wherever it is imported. Returns the list of its calls."""
    module, _, path = target.partition(":")
    owner, (*classes, name) = import_module(f"kktcheck.search.{module}"), path.split(".")
    owner = getattr(owner, *classes) if classes else owner
    original, calls = getattr(owner, name), []

    def faulty(*arguments, **named):
        calls.append(arguments)
        return change(original(*arguments, **named))

    for holder in (owner, *(m for key, m in sys.modules.items() if key.startswith("kktcheck."))):
        if vars(holder).get(name) is original:
            monkeypatch.setattr(holder, name, faulty)
    return calls


def run(problem, seconds):
    return verify(problem, seconds=seconds) if "candidate" in problem else enumeration(problem, seconds=seconds)


@cache
def truth(problem):
    return run(problem, 60)


def answers(report):
    """Returns what a point's report states without naming a solver, under the names that `rests_on_solver` uses."""
    found = {name: x for name, x in report.items() if isinstance(x, bool)} | {"kind": report["kind"]}
    for group in ("qualifications", "second_order", "kkt_conditions"):
        found |= report[group] or {}
    found["verdict"] = None if report["verdict"] == "MAYBE" else report["verdict"]
    if report["multipliers_unique"]:
        found["multipliers"] = {name: f"{y['approx']:.9g}" for name, y in report["multipliers"].items()}
    return {name: x for name, x in found.items() if x is not None and name not in report["rests_on_solver"]}


def check_point(report, true):
    for x, y in zip(report["point"].values(), true["point"].values(), strict=True):
        assert None in (x["exact"], y["exact"]) or x["exact"] == y["exact"]
    assert answers(report).items() <= answers(true | {"rests_on_solver": []}).items()


def check_enumeration(report, true, problem):
    trusted = report["rests_on_solver"]
    for group in ("points", "irregular_points"):
        for point in report[group]:
            twins = [other for other in true[group] if coordinates(other) == pytest.approx(coordinates(point))]
            if not twins:  # A point of a family passes for an isolated one if the family is lost.
                assert "complete" in trusted
                assert true[group.replace("points", "families")]
                typed = ", ".join(f"{name}: {x['exact']}" for name, x in point["point"].items())
                twins = [truth(f"{problem[:-1]}, candidate: {{{typed}}}}}")]
            check_point(point, twins[0])
    for group in {"families", "irregular_families"} - set(trusted):
        assert all(family in true[group] for family in report[group])
    assert not report["complete"] or "complete" in trusted
    if report["optimum"]["status"] != "unknown" and "optimum" not in trusted:
        assert report["optimum"]["status"] == true["optimum"]["status"]
        assert report["optimum"]["value"]["approx"] == pytest.approx(true["optimum"]["value"]["approx"])


@pytest.mark.parametrize(
    ("target", "change", "problem"),
    [
        pytest.param(target, change, problem, id=f"{fault}, {k}")
        for fault, (target, change, *problems) in FAULTS.items()
        for k, problem in enumerate(problems)
    ],
)
def test_no_falsehood_is_stated_as_proved(monkeypatch, target, change, problem):
    true, calls = truth(problem), corrupt(monkeypatch, target, change)
    report = run(problem, SECONDS)
    assert calls, "the problem does not reach the engine"
    if "points" in report:
        check_enumeration(report, true, problem)
    elif report["rounded"] == true["rounded"]:
        check_point(report, true)
    else:  # The point that the digits stand for was lost, and the verdict with it.
        assert "verdict" not in answers(report)


def test_a_false_root_is_noticed_and_does_not_pass_for_a_complete_list(monkeypatch):
    corrupt(monkeypatch, *FAULTS["a shifted root"][:2])
    report = run(CIRCLE, SECONDS)
    assert not report["complete"] or len(report["points"]) == len(truth(CIRCLE)["points"])
    assert all(sum(x * x for x in coordinates(point)) == pytest.approx(5) for point in report["points"])


def test_every_engine_is_corrupted():
    modules = {f"engines.{path.stem}" for path in Path(engines.__file__).parent.glob("[a-z]*.py")}
    # The watchdog only interrupts z3, and has no output.
    assert modules - {target.partition(":")[0] for target, *_ in FAULTS.values()} == {"engines.watchdog"}
