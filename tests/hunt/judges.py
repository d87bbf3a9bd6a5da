"""Each judge yields a sentence for every statement of a JSON report that it finds false."""

import itertools
import random
import re
from contextlib import suppress

import numpy as np

from tests.hunt import faraway, nearby
from tests.hunt.formulas import Outside, mp, precise, snapped


def number(sample, value):
    """To 340 digits, or None."""
    given = {name: precise(text) for name, text in sample.parameters.items()}
    return None if value is None or value["exact"] is None else precise(value["exact"], given)


def coordinates(sample, point):
    found = [number(sample, value) for value in (point or {}).values()]
    return None if not found or None in found else found


def _differs(name, stated, actual):
    return [f"{name} is {stated}"] if stated is not None and stated != actual else []


def _is_off(sample, stated, actual):
    value = stated and (stated["approx"] if stated["exact"] is None else number(sample, stated))
    return value is not None and abs(value - actual) > 1e-9 * abs(actual) + 1e-200


def at_point(sample, report, x, seed):
    """`x` is the point that the report describes."""
    try:
        *rows, value = map(snapped, sample.values(x))
    except Outside:
        yield from _differs("feasible", report["feasible"], False)
        return
    is_feasible = all(h == 0 or (h < 0 and not eq) for h, (_, eq) in zip(rows, sample.constraints, strict=True))
    binding = [k for k, h in enumerate(rows) if h == 0]
    yield from _differs("feasible", report["feasible"], is_feasible)
    yield from _differs("active_set", report["active_set"], [f"c{k}" for k in binding if not sample.constraints[k][1]])
    yield from ["the objective is off"] * _is_off(sample, report["objective"], -value if sample.maximize else value)
    if report["convex"] and not sample.typed and faraway.concave_chord(sample, x, np.random.default_rng(seed)):
        yield "convex is True"
    if not is_feasible:
        yield from _differs("local_optimum", report["local_optimum"], False)
        return
    if not any(
        word in text for text in sample.functions for word in ("abs", "max", "min", "norm", "deficit", "sqrt((")
    ):
        yield from _first_order(sample, report, x, binding)
    yield from _optimality(sample, report, x, binding, seed)


def _first_order(sample, report, x, binding):
    try:
        rows, behind = nearby.gradients(sample, x), nearby.slopes(sample, x, -1)
    except Outside:
        return
    if any(abs(a - b) > 1e-70 for a, b in zip(itertools.chain(*rows), itertools.chain(*behind), strict=True)):
        return
    cone = [(rows[k], sample.constraints[k][1]) for k in binding]
    yield from _differs("licq", report["qualifications"]["licq"], nearby.are_independent([row for row, _ in cone]))
    pinned = (
        nearby.is_in_cone([-g for g in row], cone[:k] + cone[k + 1 :]) for k, (row, eq) in enumerate(cone) if not eq
    )
    mfcq = nearby.are_independent([row for row, eq in cone if eq]) and not any(pinned)
    yield from _differs("mfcq", report["qualifications"]["mfcq"], mfcq)
    yield from _differs("kkt", report["kkt"], nearby.is_in_cone([-g for g in rows[-1]], cone))
    weights = [number(sample, value) for value in (report["multipliers"] or {}).values()]
    if weights and None not in weights:
        weights = [*map(snapped, weights), 1]
        parts = [[w * g for w, g in zip(weights, column, strict=True)] for column in zip(*rows, strict=True)]
        signs = (w == 0 or (k in binding and (w > 0 or sample.constraints[k][1])) for k, w in enumerate(weights[:-1]))
        if not all(signs) or any(
            abs(sum(part)) > 1e-55 * max(map(abs, weights)) * (1 + nearby.size(part)) for part in parts
        ):
            yield "the multipliers are not valid"


def _optimality(sample, report, x, binding, seed):
    level = sample.values(x)[-1]
    margin = mp.mpf("1e-195") * (1 + abs(level))
    if report["local_optimum"]:
        for far, near in nearby.rivals(sample, x, binding, random.Random(seed)):
            if far < -margin and near < margin:
                yield "local_optimum is True, but better points come arbitrarily near"
                break
            if report["verdict"] == "YES" and far == near == 0 and not level:
                yield "the verdict is YES, but points as good come arbitrarily near"
                break
    if better := coordinates(sample, report["better_point"]):
        yield from ["better_point is not feasible and better"] * (not _is_better(sample, better, level))
    if report["global_optimum"]:
        found = faraway.best_point(sample, x, np.random.default_rng(seed))
        yield from [f"global_optimum is True, but {found and _shown(found[0])} is better"] * bool(
            found and found[1] < level - 1e-60 * (1 + abs(level))
        )


def _shown(x):
    return [mp.nstr(value, 12) for value in x]


def _is_better(sample, x, level):
    try:
        *rows, value = sample.values(x)
    except Outside:
        return False
    fits = all(abs(h) < 1e-190 or (h < 0 and not eq) for h, (_, eq) in zip(rows, sample.constraints, strict=True))
    return fits and value < level + 1e-200


def rounded(sample, report, seed):
    """The candidate was the sample's point, in decimals."""
    planted, x = [precise(text) for text in sample.point.values()], coordinates(sample, report["point"])
    if x is not None:
        yield from at_point(sample, report, x, seed)
    if report["rounded"]:
        pairs = zip(report["typed_point"].values(), report["point"].values(), strict=True)
        gaps = ((abs(typed["approx"] - meant["approx"]), abs(meant["approx"])) for typed, meant in pairs)
        yield from ["the point meant is too far away"] * any(gap > 1.01e-4 * (size or 1) for gap, size in gaps)
    elif report["rounded"] is False and report["verdict"] == "NO" and not report["kkt"]:
        is_kkt = {"kkt": False, "multipliers": None, "qualifications": dict.fromkeys(("licq", "mfcq"))}
        blank = dict.fromkeys(report) | is_kkt | {"feasible": True}
        if list(at_point(sample, blank, planted, seed)) == ["kkt is False"]:
            yield "the digits are said to stand for no KKT point"


def symbolic(sample, report, seed):
    rng = random.Random(seed)
    for _ in range(3):
        sample.parameters = {
            "a": rng.choice(["0", "1", "-1", "2", "-3/7", "1/2"]),
            "b": rng.choice(["1", "2", "1/2", "sqrt(2)"]),
        }
        cases = [case for case in report["parameter_cases"] or () if _holds(sample, case["condition"])]
        faults = ["the cases do not hold these values once"] * (len(cases) != bool(report["parameter_cases"]))
        for one in (report, *cases):
            faults += at_point(sample, one, [precise(text) for text in sample.point.values()], seed)
        yield from (f"{fault} at {sample.parameters}" for fault in faults)


def _holds(sample, condition):
    for part in condition.split(" and "):
        relation = next(r for r in "<>=" if f" {r} " in part)
        left, right = part.split(f" {relation} ")
        try:
            if mp.sign(snapped(number(sample, {"exact": f"({left}) - ({right})"}))) != "<=>".index(relation) - 1:
                return False
        except Outside:
            return False
    return True


def _as_minimum(sample, value):
    found = value and (number(sample, value) if value["approx"] is None else value["approx"])
    return found and (-found if sample.maximize else found)


def _beats(sample, name, bound, rng):
    found = faraway.best_point(sample, [1] * len(sample.point), rng) if bound is not None else None
    if found and found[1] < bound - 1e-9 * (1 + abs(found[1])):
        yield f"{name} is {float(bound)} as a minimum, but {_shown(found[0])} is better"


def enumerated(sample, found, seed):
    rng, reports = np.random.default_rng(seed), found["points"] + found["irregular_points"]
    for report in reports[:3]:
        x = coordinates(sample, report["point"])
        yield from at_point(sample, report | {"global_optimum": None, "convex": None}, x, seed) if x else ()
    optimum = found["optimum"]
    yield from _beats(
        sample,
        "the optimum",
        mp.inf if optimum["status"] == "infeasible" else _as_minimum(sample, optimum["value"]),
        rng,
    )
    for x in filter(None, (coordinates(sample, point) for point in optimum["points"] or ())):
        value = _as_minimum(sample, optimum["value"])
        yield from ["an optimal point lacks the optimal value"] * (
            not _is_better(sample, x, value + 1e-9 * (1 + abs(value)))
        )
    if found["complete"] and not (found["families"] or found["irregular_families"]):
        listed = [[value["approx"] for value in report["point"].values()] for report in reports]
        for x in faraway.kkt_points(sample, rng):
            if all(nearby.size(nearby.moved(x, other, -1)) > 1e-9 * (1 + nearby.size(x)) for other in listed):
                yield f"the list is called complete, but lacks {_shown(x)}"


def dualised(sample, found, seed):
    rng = np.random.default_rng(seed)
    primal, dual = (_as_minimum(sample, found[f"{side}_value"]) for side in ("primal", "dual"))
    yield from _beats(sample, "the primal value", primal, rng)
    yield from _beats(sample, "the dual value", dual, rng)
    if None not in (primal, dual):
        is_equal = primal == dual or abs(primal - dual) < 1e-13 * abs(dual)
        yield from ["weak duality fails"] * (dual > primal and not is_equal)
        yield from ["strong_duality is True"] * bool(found["strong_duality"] and not is_equal)
    texts = [found["dual_function"], *(found["finite_where"] or ())]
    if found["dual_function"] and found["finite_where"] is not None and not re.search(r"\[|ones", " ".join(texts)):
        yield from _dual_function(sample, found, dual, rng)
        yield from _at_the_dual_solution(sample, found)


def _at_the_dual_solution(sample, found):
    """There the function is the dual value, so it is not too low either."""
    solution, value = found["dual_solution"] or {}, found["dual_value"]
    if found["dual_attained"] and len(solution) == len(sample.constraints) and value["approx"] is not None:
        weights = {name: mp.mpf(x["approx"]) for name, x in solution.items()}
        with suppress(Outside):
            gap = precise(found["dual_function"], weights) - value["approx"]
            size = 1 + abs(value["approx"]) + sum(map(abs, weights.values()))
            yield from ["the dual function lacks the dual value at its solution"] * (abs(gap) > 1e-6 * size)


def _dual_function(sample, found, dual, rng):
    """At random multipliers it lies below the Lagrangian, and below the dual value."""
    for _ in range(4):
        weights = {f"c{k}": mp.mpf(int(rng.integers(-6 * eq, 7))) / 2 for k, (_, eq) in enumerate(sample.constraints)}
        try:
            if not all(_relation_holds(text, weights) for text in found["finite_where"]):
                continue
            bound = precise(found["dual_function"], weights) * (-1 if sample.maximize else 1)
        except Outside:
            continue
        *rows, value = sample.float_values(faraway.cloud(sample, [1] * len(sample.point), rng))
        with np.errstate(all="ignore"):
            terms = [value, *(float(w) * h for w, h in zip(weights.values(), rows, strict=True))]
            is_above = (sum(terms) + 1e-9 * (1 + sum(map(abs, terms))) < float(bound)).any()
        if is_above or (dual is not None and bound > dual + 1e-9 * (1 + abs(bound))):
            yield f"the dual function is too high at {_shown(weights.values())}"


def _relation_holds(text, values):
    left, relation, right, *chain = re.split("([<>!]?=|[<>])", text)
    side = mp.sign(snapped(precise(f"({left}) - ({right})", values)))
    holds = side != 0 if relation == "!=" else "<=>"[int(side) + 1] in relation
    return holds and (not chain or _relation_holds("".join([right, *chain]), values))
