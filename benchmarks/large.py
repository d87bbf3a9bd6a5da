"""Large problems with planted answers. Most functions give a file's text, and part of its JSON report."""

import numpy as np

Planted = tuple[str, dict[str, object]]
OPTIMUM = {"verdict": "YES", "global_optimum": True}


def file(shape: str, data: dict[str, np.ndarray], objective: str, constraints: list[str], point: object) -> str:
    lines = [f"variables:\n  x: {shape}", *["parameters:"] * bool(data)]
    lines += [f"  {name}: {array.tolist()}" for name, array in data.items()]
    lines += [f"minimize: {objective}", *["constraints:"] * bool(constraints), *(f"  - {c}" for c in constraints)]
    return "\n".join([*lines, f"candidate:\n  x: {point}\n"])


def _digits(point: np.ndarray) -> str:
    return f"[{', '.join(f'{x:.9e}' for x in point)}]"


def dense_qp(rng: np.random.Generator, n: int, noise: float = 0) -> Planted:
    """Half of the rows are active, and the costs balance them."""
    factor, rows, x = rng.integers(-9, 10, (n, n // 2)), rng.integers(-9, 10, (n, n)), rng.integers(1, 10, n)
    hessian, weights = factor @ factor.T + np.eye(n, dtype=int), rng.integers(1, 10, n) * (np.arange(n) % 2)
    data = {"Q": hessian, "c": -hessian @ x - weights @ rows, "A": rows, "b": rows @ x + 50 * (weights == 0)}
    point = (x + rng.uniform(-noise, noise, n) if noise else x).tolist()
    text = file(f"vector({n})", data, "dot(x, Q @ x)/2 + dot(c, x)", ["A @ x <= b"], point)
    return text, OPTIMUM | {"rounded": bool(noise)}


def noisy_qp(rng: np.random.Generator, n: int) -> Planted:
    return dense_qp(rng, n, 1e-8)


def degenerate_lp(rng: np.random.Generator, n: int) -> Planted:
    """Half as many rows again as variables are active."""
    rows, x = rng.integers(-9, 10, (3 * n // 2, n)), rng.integers(-9, 10, n)
    data = {"c": -rng.integers(1, 10, len(rows)) @ rows, "A": rows, "b": rows @ x}
    return file(f"vector({n})", data, "dot(c, x)", ["A @ x <= b"], x.tolist()), OPTIMUM | {"multipliers_unique": False}


def sdp(rng: np.random.Generator, n: int) -> Planted:
    """The cost is semidefinite, and the point of rank 1 spans its kernel."""
    v = rng.integers(1, 10, n)
    data, rows = {"C": v @ v * np.eye(n, dtype=int) - np.outer(v, v)}, [f"trace(x) = {v @ v}", "x >> 0"]
    return file(f"symmetric({n})", data, "trace(C @ x)", rows, np.outer(v, v).tolist()), OPTIMUM


def rosenbrock(rng: np.random.Generator, n: int) -> Planted:
    objective = f"sum({rng.integers(50, 150)}*(x[i + 1] - x[i]^2)^2 + (1 - x[i])^2 for i in 1..{n - 1})"
    return file(f"vector({n})", {}, objective, [], [1] * n), {"verdict": "YES"}


def saddle(rng: np.random.Generator, n: int) -> Planted:
    """The eigenvector of the second eigenvalue."""
    weights = rng.permutation(n) + 1
    objective = " + ".join(f"{weight}*x[{i}]^2" for i, weight in enumerate(weights, 1))
    text = file(f"vector({n})", {}, objective, ["dot(x, x) = 1"], (weights == 2).astype(int).tolist())
    return text, {"verdict": "NO", "kkt": True}


def entropy(rng: np.random.Generator, n: int) -> Planted:
    costs = rng.integers(0, 31, n) / 10
    objective, point = f"sum(x[i]*log(x[i]) + c[i]*x[i] for i in 1..{n})", np.exp(-costs) / np.exp(-costs).sum()
    return file(f"vector({n})", {"c": costs}, objective, ["sum(x) = 1"], _digits(point)), OPTIMUM | {"rounded": True}


def logistic(rng: np.random.Generator, n: int) -> Planted:
    """A regularised fit to 4n observations, by Newton's method."""
    rows, x = rng.integers(-99, 100, (4 * n, n)) / 100, np.zeros(n)
    for _ in range(30):
        chances = 1 / (1 + np.exp(-rows @ x))
        x -= np.linalg.solve(rows.T * chances * (1 - chances) @ rows + 2 * np.eye(n), chances @ rows + 2 * x)
    text = file(f"vector({n})", {"A": rows}, "sum(log(1 + exp(A @ x))) + dot(x, x)", [], _digits(x))
    return text, OPTIMUM | {"rounded": True}


def eigenvector(rng: np.random.Generator, n: int) -> Planted:
    """Of the least eigenvalue, so the Lagrangian's Hessian is singular, by a zero that the digits hide."""
    matrix = rng.integers(-9, 10, (n, n))
    data, point = {"S": matrix + matrix.T}, np.linalg.eigh(matrix + matrix.T)[1][:, 0]
    return file(f"vector({n})", data, "dot(x, S @ x)", ["dot(x, x) = 1"], _digits(point)), {"verdict": "YES"}


def transport(rng: np.random.Generator, n: int) -> Planted:
    """One equality is redundant. Goods move on two diagonals, where the costs equal the sums of potentials."""
    flow = rng.integers(1, 10, (n, n)) * (np.eye(n, dtype=int) + np.eye(n, k=1, dtype=int))
    costs = rng.integers(1, 10, (n, 1)) + rng.integers(1, 10, n) + rng.integers(1, 10, (n, n)) * (flow == 0)
    rows = ["x >= 0", f"x @ ones({n}) = a", f"x' @ ones({n}) = b"]
    data, point = {"C": costs, "a": flow.sum(axis=1), "b": flow.sum(axis=0)}, flow + rng.uniform(0, 1e-9, (n, n))
    return file(f"matrix({n}, {n})", data, "sum(C .* x)", rows, point.tolist()), OPTIMUM | {"rounded": True}


def pendulum(rng: np.random.Generator, n: int) -> Planted:
    """Control over n steps, which tracks a simulation. The rows of x are the angles, the speeds and the torques."""
    x = np.vstack([np.ones((2, n)), rng.uniform(0.2, 0.8, n)])
    for i in range(n - 1):
        x[:2, i + 1] = x[0, i] + x[1, i] / 50, x[1, i] + (x[2, i] - np.sin(x[0, i]) - x[1, i] / 10) / 50
    steps = f"for i in 1..{n - 1}"
    rows = ["x[1, 1] = 1", "x[2, 1] = 1", f"x[1, i + 1] = x[1, i] + x[2, i]/50 {steps}"]
    rows.append(f"x[2, i + 1] = x[2, i] + (x[3, i] - sin(x[1, i]) - x[2, i]/10)/50 {steps}")
    objective = "sum((x[1] - r)^2) + sum((x[3] - u)^2)"
    return file(f"matrix(3, {n})", {"r": x[0], "u": x[2]}, objective, rows, x.tolist()), {"verdict": "YES"}


def tridiagonal_qp(rng: np.random.Generator, n: int, kind: str) -> tuple[dict[str, object], np.ndarray]:
    """Return the keys of a problem with SciPy's sparse matrices, and its optimum.

    `kind` may name `bounds`, `equalities` and `floats`. With floats the data are random, and `spsolve` gives the point.
    """
    from scipy import sparse
    from scipy.sparse.linalg import spsolve

    draw = rng.uniform if "floats" in kind else rng.integers
    side = draw(-2, 3, n - 1)
    hessian = sparse.diags([side, draw(7, 10, n), side], [-1, 0, 1], format="csr", dtype=float)
    is_free = np.arange(n) % 4 != 3 if "bounds" in kind else np.full(n, True)
    rows = (sparse.eye(n) + sparse.eye(n, k=1)).tocsr()[: n - 1 : 4] if "equalities" in kind else None
    x, data, constraints = draw(1, 10, n) * is_free, {"Q": hessian}, ["x >= 0"] if "bounds" in kind else []
    data["c"] = draw(1, 10, n) * ~is_free - hessian @ x
    system, target = hessian[is_free][:, is_free], -data["c"][is_free]
    if rows is not None:
        data |= {"A": rows, "b": rows @ x}
        constraints.append("A @ x = b")
        system = sparse.bmat([[system, rows[:, is_free].T], [rows[:, is_free], None]])
        target = np.concatenate([target, data["b"]])
    if "floats" in kind:
        x[is_free] = spsolve(system.tocsc(), target)[: is_free.sum()]
    keys = {"variables": {"x": f"vector({n})"}, "parameters": data, "constraints": constraints}
    return keys | {"minimize": "x' @ Q @ x/2 + c @ x"}, x


def linear_program(rng: np.random.Generator, n: int) -> Planted:
    """Feasible, and bounded by its positive costs."""
    rows = rng.integers(-9, 10, (n // 2, n))
    data = {"c": rng.integers(1, 10, n), "A": rows, "b": rows @ rng.integers(0, 4, n)}
    return file(f"vector({n})", data, "dot(c, x)", ["A @ x = b", "x >= 0"], [0] * n), {"strong_duality": True}
