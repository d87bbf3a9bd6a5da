"""Random convex problems with kinks and cones, solved by cvxpy, and written as problem files."""

from dataclasses import dataclass

import cvxpy as cp
import numpy as np

TIGHT = dict.fromkeys(("tol_gap_abs", "tol_gap_rel", "tol_feas"), 1e-11)


@dataclass
class Solved:
    """`duals` has the multiplier of each named constraint, in our signs."""

    text: str
    point: dict
    duals: dict
    value: float

    def file(self, point=None):
        entries = (f"  {name}: {_typed(value)}" for name, value in (point or self.point).items())
        return "\n".join([self.text, "candidate:", *entries])

    def disturbed(self, rng):
        """One variable, off by thirty times the tolerance or more."""
        name = max(self.point, key=lambda name: np.size(self.point[name]))
        value = np.asarray(self.point[name])
        noise = rng.choice([-1, 1], value.shape) * rng.uniform(0.003, 0.03) * max(abs(value).max(), 1)
        return self.point | {name: value + (np.triu(noise) + np.triu(noise, 1).T if value.ndim == 2 else noise)}


def _floats(value):
    return np.array([_floats(entry) for entry in value] if isinstance(value, list) else value["approx"])


def dual_error(solved, report):
    """The largest gap between cvxpy's duals and our multipliers, where these are unique."""
    found, gaps = report["multipliers"], [0.0]
    for name, dual in solved.duals.items() if report["multipliers_unique"] else ():
        ours = found.get(name) or [value for key, value in found.items() if key.startswith(f"{name}[")]
        gaps.append(abs(_floats(ours) - dual).max())
    return max(gaps)


def is_rough(solved, report):
    """Whether the report's KKT point is cvxpy's to five digits, yet some entry is off by more than the tolerance."""
    if report["nearest_kkt_point"] is None:
        return False
    pairs = [(_floats(report["nearest_kkt_point"][name]), value) for name, value in solved.point.items()]
    is_near = all(abs(ours - theirs).max() < 1e-5 * (1 + abs(ours).max()) for ours, theirs in pairs)
    return is_near and any(np.any((abs(ours - theirs) > 1e-4 * abs(ours)) & (ours != 0)) for ours, theirs in pairs)


def _typed(value):
    return f"[{', '.join(map(_typed, value))}]" if np.ndim(value) else f"{value:.12e}"


def _data(rng, *shape):
    return np.round(rng.normal(size=shape), 2)


def _symmetric(rng, side):
    upper = np.triu(_data(rng, side, side))
    return upper + np.triu(upper, 1).T


def _solved(variables, parameters, objective, lines, model, constraints):
    problem = cp.Problem(cp.Minimize(model), list(constraints.values()))
    problem.solve(solver=cp.CLARABEL, **TIGHT)
    kinds = {0: "real", 1: "vector({0})", 2: "symmetric({0})"}
    text = [
        "variables:",
        *(f"  {name}: {kinds[v.ndim].format(*v.shape)}" for name, v in variables.items()),
        "parameters:",
        *(f"  {name}: {np.round(value, 6).tolist()}" for name, value in parameters.items()),
        f"minimize: {objective}",
        "constraints:",
        *(f"  - {name}: {line}" for name, line in lines.items()),
    ]
    point = {name: variable.value for name, variable in variables.items()}
    return Solved("\n".join(text), point, {name: c.dual_value for name, c in constraints.items()}, problem.value)


def lasso(rng, size):
    A, b, x = _data(rng, 2 * size, size), 2 * _data(rng, 2 * size), cp.Variable(size)
    weight, loss = np.round(rng.uniform(0.2, 0.6) * abs(A.T @ b).max(), 2), cp.sum_squares(A @ x - b) / 2
    data, text = {"A": A, "b": b}, "sum((A @ x - b)^2)/2"
    if rng.random() < 0.5:
        return _solved({"x": x}, data, f"{text} + {weight}*norm(x, 1)", {}, loss + weight * cp.norm1(x), {})
    return _solved({"x": x}, data, text, {"ball": "norm(x, 1) <= 0.8"}, loss, {"ball": cp.norm1(x) <= 0.8})


def svm(rng, size):
    count = 4 * size
    y = np.resize([1, -1], count)
    X, w, b, slack = _data(rng, count, size) + 0.5 * y[:, None], cp.Variable(size), cp.Variable(), cp.Variable(count)
    data, margins, loss = {"X": X, "y": y}, cp.multiply(y, X @ w + b), cp.sum_squares(w) / 2
    if rng.random() < 0.5:
        text = "dot(w, w)/2 + sum(max(1 - y*(X @ w + b), 0))"
        return _solved({"w": w, "b": b}, data, text, {}, loss + cp.sum(cp.pos(1 - margins)), {})
    lines = {"margin": "y*(X @ w + b) >= 1 - s", "sign": "s >= 0"}
    constraints = {"margin": margins >= 1 - slack, "sign": slack >= 0}
    return _solved({"w": w, "b": b, "s": slack}, data, "dot(w, w)/2 + sum(s)", lines, loss + cp.sum(slack), constraints)


def second_order_cone(rng, size):
    """Groups that end at their apex, and cones that end on their boundary or inside."""
    x, data = cp.Variable(2 * size), {"c": 2 * _data(rng, 2 * size)}
    lines, constraints = {"ball": "norm(x) <= 3"}, {"ball": cp.norm(x) <= 3}
    for k in (1, 2):
        A, b, d = _data(rng, 3, 2 * size), _data(rng, 3) / 2, _data(rng, 2 * size) / 2
        data |= {f"A{k}": A, f"b{k}": b, f"d{k}": d}
        lines[f"cone{k}"] = f"norm(A{k} @ x + b{k}) <= dot(d{k}, x) + 3"
        constraints[f"cone{k}"] = cp.norm(A @ x + np.round(b, 6)) <= d @ x + 3
    text = f"dot(c, x) + 2*sum(norm([x[2*i - 1], x[2*i]]) for i in 1..{size})"
    model = data["c"] @ x + 2 * sum(cp.norm(x[2 * i : 2 * i + 2]) for i in range(size))
    return _solved({"x": x}, data, text, lines, model, constraints)


def semidefinite(rng, size):
    data = {"C": _symmetric(rng, size)} | {f"A{k}": _symmetric(rng, size) for k in range(1, size + 1)}
    others = range(1, size + 1)
    if rng.random() < 0.5:
        X = cp.Variable((size, size), symmetric=True)
        lines, constraints = (
            {"psd": "X >> 0", "size": f"trace(X) = {size}"},
            {"psd": X >> 0, "size": cp.trace(X) == size},
        )
        for k in others[1:]:
            lines[f"row{k}"] = f"trace(A{k} @ X) = trace(A{k})"
            constraints[f"row{k}"] = cp.trace(data[f"A{k}"] @ X) == np.trace(data[f"A{k}"])
        return _solved({"X": X}, data, "trace(C @ X)", lines, cp.trace(data["C"] @ X), constraints)
    x, inside = cp.Variable(size), data.pop("C")
    data["c"] = np.array([np.trace(data[f"A{k}"] @ (inside @ inside + np.eye(size))) for k in others])
    lines = {"lmi": f"eye({size}) + " + " + ".join(f"x[{k}]*A{k}" for k in others) + " >> 0"}
    matrix = np.eye(size) + sum(x[k - 1] * data[f"A{k}"] for k in others)
    return _solved({"x": x}, data, "dot(c, x)", lines, data["c"] @ x, {"lmi": matrix >> 0})


FAMILIES = {"lasso": lasso, "svm": svm, "second-order cone": second_order_cone, "semidefinite": semidefinite}
