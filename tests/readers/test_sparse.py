import numpy as np
import pytest
import scipy.sparse
from scipy.sparse.linalg import spsolve

import kktcheck
from kktcheck.base import limits
from kktcheck.base.errors import InputError
from kktcheck.readers.problem_file import read_problem
from kktcheck.readers.python_objects.spelling import as_given

HUGE = "variables: {x: vector(3000)}\nparameters: {S: 'sparse([1, 3000], [2, 1], [5, 7], 3000, 3000)'}\n"


def given(objective, **parameters):
    variables = {"x": "vector(4)", "y": "vector(3)", "X": "matrix(3, 4)"}
    return as_given({"variables": variables, "parameters": parameters, "minimize": objective}, {})


@pytest.mark.parametrize(
    "objective",
    [
        "y @ A @ x",
        "x' @ Q @ x/2 + sum((A @ x - y)^2)",
        "x @ (Q + Q' - 2*eye(4)) @ x",
        "x @ (A.T @ A + Q^T/3) @ x",
        "x @ (sqrt(2)*Q) @ x + y[1]*x @ -Q @ x",
        "sum((A @ x) @ y') + sum((y' @ A) @ x) + sum(x @ (A @ x)')",
        "sum(A .* X) + sum(A .* A .* X) + sum((A + 1) .* X) + sum(X .* exp(A)) + sum(A .* log(X))",
        "trace(A' @ X) + trace(X @ Q @ A') + trace(Q)*x[1] + diag(Q) @ x",
        "A[2] @ x + sum(A[i, j]*X[i, j] for i in 1..3 for j in 1..4)",
        "y @ (A @ diag(x)) @ [1, 2, 3, 4] + sum(A @ ones(4, 2))*x[1] + sum((Q - Q) @ x)",
    ],
)
@pytest.mark.parametrize("kind", [int, float])
def test_sparse_data_give_the_problem_that_dense_data_give(read, objective, kind):
    rng = np.random.default_rng(3)
    arrays = {"A": rng.integers(-30, 30, (3, 4)), "Q": rng.integers(-30, 30, (4, 4))}
    arrays = {name: (array / 10 * (rng.random(array.shape) < 0.5)).astype(kind) for name, array in arrays.items()}
    sparse = given(objective, **{name: scipy.sparse.csc_array(array) for name, array in arrays.items()})
    problem = read_problem(*sparse, need_candidate=False)
    assert problem == read(given(objective, **arrays).data.text()) == read(problem.texts[0][1])


def test_values_at_one_place_are_added(read):
    text = "variables: {x: vector(2)}\nminimize: x @ %s @ x"
    assert read(text % "sparse([1, 2, 1], [2, 2, 2], [1, pi, 1/2], 2, 2)") == read(text % "[[0, 3/2], [0, pi]]")
    assert read(text % "sparse([1, 2], [2, 1], 3, 2, 2)") == read(text % "[[0, 3], [3, 0]]")


def test_scipy_matrices_of_every_kind(read):
    repeated = scipy.sparse.coo_matrix(([1, 2], ([0, 0], [1, 1])), shape=(3, 4))
    for matrix in (
        repeated,
        repeated.tocsr().todok(),
        scipy.sparse.csr_matrix((3, 4)),
        repeated.tocsc().astype(np.uint8),
    ):
        problem = read_problem(*given("y @ A @ x", A=matrix), need_candidate=False)
        assert problem == read(given("y @ A @ x", A=matrix.toarray()).data.text()) == read(problem.texts[0][1])
    assert repeated.nnz == 2  # The caller's matrix is left as it was.
    with pytest.raises(InputError, match="not a real number"):
        read_problem(*given("y @ A @ x", A=repeated * np.inf), need_candidate=False)


def test_floats_of_a_sparse_matrix_are_floats_in_a_point():
    keys = {"minimize": "x + y", "parameters": {"A": scipy.sparse.csr_matrix([[0, 0.5], [0, 0]])}}
    candidate = read_problem(*as_given(keys, {"candidate": "A[1]"})).candidates[0]
    assert [(str(c.digits), c.is_float) for c in candidate] == [("0.0", True), ("0.5", True)]


def test_only_nonzeros_count_against_the_limits(read, refusal, monkeypatch):
    problem = read(HUGE + "minimize: (S[1] + ones(3000) @ (S @ S' - eye(3000) + diag(ones(3000)))) @ x")
    assert str(problem.objective) == "25*x[1] + 5*x[2] + 49*x[3000]"
    assert "with all its zeros" in refusal(HUGE + "minimize: x @ (S + 1) @ x").message
    assert "with all its zeros" in refusal(HUGE + "minimize: x @ exp(S) @ x").message
    monkeypatch.setattr(limits, "ENTRIES", 5)
    assert "nonzeros" in refusal("minimize: x*trace(eye(5) + sparse([1], [2], 1, 5, 5))").message
    column = "sparse([1, 2, 3], [1, 1, 1], 1, 3, 3)"
    assert "terms" in refusal(f"minimize: x*trace({column} @ {column}')").message


@pytest.mark.parametrize(
    ("matrix", "words"),
    [
        ("sparse([0], [1], [1], 2, 2)", "the row 0"),
        ("sparse([1], [3], [1], 2, 2)", "the column 3"),
        ("sparse([1.5], [1], [1], 2, 2)", "whole number"),
        ("sparse([1, 2], [1], [1], 2, 2)", "one length"),
        ("sparse([1], [1], [1, 2], 2, 2)", "one length"),
        ("sparse([1], [1], [1], 0, 2)", "at least 1"),
        ("sparse([1], [1], [1], 10^9, 2)", "limit"),
        ("sparse([1], [1], [1])", "number of arguments"),
        ("eye(2) + eye(3)", "same shape"),
    ],
)
def test_bad_sparse_matrices(refusal, matrix, words):
    assert words in refusal(f"minimize: x*trace({matrix})").message


def test_a_certificate_holds_a_matrix_that_is_too_large_to_be_dense(tmp_path):
    n, path = 2100, tmp_path / "proof.json"
    matrix = scipy.sparse.diags([-0.1, 0.4, -0.1], [-1, 0, 1], shape=(n, n))
    keys = {"variables": {"x": f"vector({n})"}, "parameters": {"Q": matrix}, "minimize": "x' @ Q @ x"}
    assert kktcheck.verify(keys, np.zeros(n, dtype=int), certificate=path).verdict == "YES"
    assert kktcheck.recheck(path).holds


def test_a_solver_s_floats_stand_for_a_point_that_is_too_long_to_write(tmp_path):
    n, rng, path = 600, np.random.default_rng(0), tmp_path / "proof.json"
    side, costs = rng.uniform(-1, 1, n - 1), rng.uniform(1, 2, n)
    hessian = scipy.sparse.diags([side, rng.uniform(3, 4, n), side], [-1, 0, 1])
    rows = scipy.sparse.eye(n // 2, n) + scipy.sparse.eye(n // 2, n, 1)
    system = scipy.sparse.bmat([[hessian, rows.T], [rows, None]], format="csc")
    point = spsolve(system, np.r_[costs, np.ones(n // 2)])[:n]
    keys = {
        "variables": {"x": f"vector({n})"},
        "parameters": {"Q": hessian, "c": costs, "A": rows},
        "minimize": "x @ Q @ x/2 - c @ x",
        "constraints": "A @ x = 1",
    }
    report = kktcheck.verify(keys, point, certificate=path)
    assert (report.verdict, report.rounded, report.global_optimum) == ("YES", True, True)
    assert report.point["x"][-1].exact is None
    assert kktcheck.recheck(path).holds


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (scipy.sparse.csr_matrix([[True, False]]), "1 and 0"),
        (np.array([False, True]), "1 and 0"),
        (np.ma.array([1.0, 2.0], mask=[True, False]), "missing entry"),
    ],
)
def test_truth_values_and_gaps_are_refused_with_advice_that_fits(data, advice):
    with pytest.raises(InputError, match=advice):
        read_problem(*as_given({"minimize": "x*sum(A)", "parameters": {"A": data}}, {}), need_candidate=False)
