import pytest
from sympy import Matrix, Symbol, simplify, sqrt

from kktcheck.model.combination import Combination
from tests.model.plain import plain

HEAD = """\
variables: {x: vector(n), X: matrix(2, 2), S: symmetric(2)}
parameters:
  n: m - 1
  m: 3
  A: [[1, 2], [3, 4]]
minimize: """
x1, x2 = Symbol("x[1]"), Symbol("x[2]")
a, b, c, d = (Symbol(f"X[{i}, {j}]") for i in (1, 2) for j in (1, 2))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x' @ A @ x", x1**2 + 5 * x1 * x2 + 4 * x2**2),
        ("(A @ x)[1] + (x @ A)[1]", 2 * x1 + 5 * x2),
        ("[1, 2] @ x", x1 + 2 * x2),
        ("dot(A[2], x) + A'[2, 1]", 3 * x1 + 4 * x2 + 2),
        ("(x @ [1, 2]')[1, 2]", 2 * x1),
        ("sum(x*x) + prod(x + 1)", x1**2 + x2**2 + (x1 + 1) * (x2 + 1)),
        ("sum(A .* X.^2)", a**2 + 2 * b**2 + 3 * c**2 + 4 * d**2),
        ("trace(A @ X)", a + 2 * c + 3 * b + 4 * d),
        ("det(X) + det(A)", a * d - b * c - 2),
        ("inv(X)[1, 2] + inv(A)[2, 1]", -b / (a * d - b * c) + 1.5),
        ("sum(diag(x) @ eye(2) @ ones(2)) + diag(X)[2]", x1 + x2 + d),
        ("S[2, 1] - S[1, 2] + x[n]", x2),
        ("sum((A @ x)[i]*i for i in 1..n)", 7 * x1 + 10 * x2),
        ("x[1]*sqrtm([[2, 1], [1, 2]])[1, 2]", x1 * (sqrt(3) - 1) / 2),
    ],
)
def test_value(read, text, expected):
    assert simplify(plain(read(HEAD + text).objective) - expected) == 0


def test_variables(read):
    problem = read(HEAD + "x[1]")
    assert [(variable.name, variable.shape) for variable in problem.variables] == [
        ("x", (2,)),
        ("X", (2, 2)),
        ("S", (2, 2)),
    ]
    assert [entry.name for entry in problem.variables[2].entries] == ["S[1, 1]", "S[1, 2]", "S[1, 2]", "S[2, 2]"]
    assert len(problem.symbols) == 9


def test_an_inverse_excludes_singular_matrices(read):
    (condition,) = read(HEAD + "trace(inv(X))").domain
    assert (plain(condition.expression), condition.sign) == (a * d - b * c, "nonzero")


@pytest.mark.parametrize(
    "rows",
    [[[2, 1], [1, 3]], [[1, 1], [1, 1]], [[2, 1, 0], [1, 2, 0], [0, 0, 5]], [[2]], [[5, 4, 1], [4, 6, 4], [1, 4, 5]]],
)
def test_a_matrix_root_squares_to_its_matrix(read, rows):
    side = len(rows)
    problem = read(f"variables: {{X: matrix({side}, {side})}}\nminimize: sum(X)\ncandidate: {{X: sqrtm({rows})}}")
    root = Matrix(side, side, [plain(coordinate.value) for coordinate in problem.candidates[0]]).evalf(30)
    assert (root * root - Matrix(rows)).norm() < 1e-25
    assert root.trace() > 0


def test_a_dense_product_is_one_node_for_each_row(read):
    rows = [[i * j + 1 for j in range(40)] for i in range(3)]
    problem = read(f"variables: {{x: vector(40)}}\nparameters: {{A: {rows}}}\nmin: x[1]\ns.t.: A @ x <= 1")
    assert all(isinstance(constraint.left, Combination) for constraint in problem.constraints)
    assert [list(constraint.left.weights) for constraint in problem.constraints] == rows


@pytest.mark.parametrize(
    ("text", "mention"),
    [
        ("trace(A*X)", "`@`"),
        ("sum(A*x)", "`.*`"),
        ("x'*x", "two ways"),
        ("sum(A^2)", "`.^`"),
        ("sum(1/A)", "`./`"),
        ("norm(X)", "Frobenius"),
        ("|x|", "norm(x)"),
        ("x", "vector of length 2"),
        ("x[0]", "from 1 to 2"),
        ("x[1/2]", "whole number"),
        ("sum(A + x)", "same shape"),
        ("[1, 2, 3] @ x", "inner sizes"),
        ("sum([[1, 2], [3]])", "uneven"),
        ("sum(inv([[1, 1], [1, 1]]))", "singular"),
        ("sum(sqrtm([[1, 2], [2, 1]]))", "negative eigenvalue"),
        ("sum(sqrtm([[2, 1, 0], [1, 3, 1], [0, 1, pi]]))", "no closed form"),
        ("sum(sqrtm([[2, 1, 0], [1, 3, 1], [0, 1, -5]]))", "negative eigenvalue"),
        ("z", "not defined"),
    ],
)
def test_refusal(refusal, text, mention):
    error = refusal(HEAD + text)
    assert mention in error.message
    assert error.place.line == 6
