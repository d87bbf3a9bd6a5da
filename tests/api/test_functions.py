"""What the functions take and return, and where they can be called from."""

import json
import multiprocessing
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas
import pytest
import scipy.sparse
import sympy
from scipy.optimize import OptimizeResult

import kktcheck
from kktcheck import cli

ROOT = Path(__file__).parents[2]
x, y = sympy.symbols("x y")
DISK = {"minimize": "x + 2*y", "constraints": {"disk": "x^2 + y^2 <= 5"}}


@pytest.mark.parametrize(
    "point",
    [
        "x=-1, y=-2",
        {"y": -2, "x": Fraction(-1)},
        {x: sympy.Integer(-1), y: -sympy.sqrt(4)},
        (-1, -2),
        pandas.Series({"y": -2, "x": -1}),
        pandas.DataFrame([[-2, -1]], columns=["y", "x"]),
        pandas.DataFrame([[-1, -2]]),
        np.array([-1.00000001, -2.0]),
        np.array([[-1], [-2]], dtype=np.float32),
        OptimizeResult(x=np.array([-0.99999999, -2.00000001]), success=True),
    ],
    ids=lambda point: type(point).__name__,
)
def test_points(point):
    report = kktcheck.verify(DISK, point)
    assert (report.verdict, report.multipliers["disk"].exact) == ("YES", "1/2")
    assert list(kktcheck.as_array(report.point)) == [-1, -2]


@pytest.mark.parametrize(
    ("problem", "keys"),
    [
        ("minimize: x + 2y\nconstraints: x^2 + y^2 <= 5", {}),
        (None, DISK),
        (x + 2 * y, {"constraints": x**2 + y**2 <= 5}),
        ({"minimize": sympy.Rational(1, 2) * (2 * x + 4.0 * y)}, {"constraints": [sympy.Eq(x**2, 5 - y**2)]}),
        (
            None,
            {
                "variables": {"v": "vector(2)"},
                "parameters": {"c": np.array([1, 2.0])},
                "minimize": "dot(c, v)",
                "constraints": "dot(v, v) <= 5",
            },
        ),
    ],
)
def test_problems(problem, keys):
    assert kktcheck.enumerate(problem, **keys).optimum.value.exact == "-5"


@pytest.mark.parametrize(
    "expression",
    [
        -(x**2) / y - 2 ** (-x) + (-3) ** 3 * x ** sympy.Rational(-1, 3),
        sympy.E ** (x - y) * sympy.pi - sympy.Abs(x - 5) / (1 + y) ** 2,
        sympy.Max(x, y, 1) - sympy.log(x, 2) + 1e-7 * sympy.atan(x * y) + sympy.Symbol("e") * sympy.Symbol("xy"),
    ],
)
def test_sympy_expressions_keep_their_values(expression):
    point = {
        symbol: sympy.Rational(3 + len(symbol.name) + ord(symbol.name[0]) % 3, 2) for symbol in expression.free_symbols
    }
    assert float(kktcheck.verify(expression, point, timeout=5).objective) == pytest.approx(
        float(expression.subs(point))
    )


@pytest.mark.parametrize("table", [pandas.DataFrame, scipy.sparse.csr_matrix, sympy.Matrix, np.array])
def test_tables_are_read_by_their_values(table):
    problem = {"variables": {"w": "vector(2)"}, "parameters": {"A": table([[5, 7], [1, 2], [3, 3]])}}
    assert kktcheck.verify(problem, [1, 0], minimize="sum((A @ w - 1)^2)").objective.exact == "20"


def test_a_result_is_true_when_its_command_succeeds():
    assert [bool(kktcheck.verify(DISK, point)) for point in ([-1, -2], [1, 2])] == [True, False]


def test_a_picture_shows_in_a_notebook():
    figure = kktcheck.plot(DISK, xlim=np.array([0, 3]))
    assert (figure.axes[0].get_xlim(), figure._repr_png_()[:4]) == ((0, 3), b"\x89PNG")


def test_constraints_from_a_generator_survive_a_symbols_sign():
    q = sympy.Symbol("q", nonnegative=True)
    assert kktcheck.enumerate(q**2, constraints=(q >= k for k in (1, 2))).optimum.value.exact == "4"


def test_a_symbols_sign_holds():
    p, q = sympy.Symbol("p", positive=True), sympy.Symbol("q", nonnegative=True)
    assert kktcheck.enumerate(sympy.sqrt(p**2)).optimum.status == "not_attained"
    assert kktcheck.verify(sympy.sqrt(q**2), [0]).active_set == ["q_sign"]


@pytest.mark.parametrize(
    ("arguments", "keys", "words"),
    [
        ((lambda v: v[0], [1]), {}, "needs its formula"),
        ((x**2, [1]), {"constraints": [x == 1]}, "sympy.Eq"),
        ((sympy.Symbol("a+b") ** 2, [1]), {}, "plain name"),
        ((x + sympy.Symbol("x", real=True), [1]), {}, "Two different"),
        ((sympy.Symbol("n", integer=True) ** 2, [1]), {}, "integer"),
        ((sympy.floor(x), [1]), {}, "floor"),
        ((sympy.I * x, [1]), {}, "ImaginaryUnit"),
        ((DISK, np.array([np.nan, 1])), {}, "nan"),
        ((DISK, [1j, 1]), {}, "complex"),
        ((DISK, [1, 2, 3]), {}, "one value for each"),
        ((DISK, [1, 2]), {"tolerence": 1}, "Did you mean `tolerance`?"),
        ((DISK, [1, 2]), {"timeout": 0}, "positive"),
        ((DISK, [1, 2]), {"timeout": None}, "positive"),
        ((DISK, [1, 2]), {"order": "2"}, "--order"),
        ((DISK, OptimizeResult(x=None)), {}, "no point"),
        (("x^2", [0]), {}, "minimize="),
        ((None, [0]), {"minimize": "x^2", "constraints": [x >= sympy.Symbol("e")]}, "as the constant"),
        (("missing.yaml",), {}, "no such file"),
        (("example:eigenvectors",), {}, "verify_all"),
    ],
)
def test_refusals(arguments, keys, words):
    with pytest.raises(kktcheck.InputError) as refusal:
        kktcheck.verify(*arguments, **keys)
    assert words in str(refusal.value)


@pytest.mark.parametrize("command", ["verify", "enumerate", "dual"])
def test_attributes_are_the_keys_of_the_json(command, capfd):
    cli.run([command, "example:disk", "--format", "json"])
    result = getattr(kktcheck, command)("example:disk")
    assert result.to_dict() == json.loads(capfd.readouterr().out)
    assert pickle.loads(pickle.dumps(result)) == result


def test_display():
    found = kktcheck.enumerate(DISK, name="<b>$1</b>", worked=True)
    assert "&lt;b&gt;$1" in found._repr_html_()
    assert "Verdict: YES" in str(found.points[0])
    assert r"\partial L" in found.latex()
    assert repr(found.points[0]) == "<Verification: YES at {'x': -1, 'y': -2}>"


def test_a_timeout_leaves_a_result_and_a_working_library():
    assert "time limit" in kktcheck.verify("example:chinchilla_fit", timeout=1e-3).stopped
    assert kktcheck.verify(DISK, [-1, -2]).verdict == "YES"


def test_paths_follow_the_working_folder(tmp_path, monkeypatch):
    for name, objective in (("a", "x^2"), ("b", "-x^2")):
        (tmp_path / name).mkdir()
        monkeypatch.chdir(tmp_path / name)
        Path("p.yaml").write_text(f"minimize: {objective}")
        assert kktcheck.verify(Path("p.yaml"), [0]).verdict == {"a": "YES", "b": "NO"}[name]


def verdict(start):
    return kktcheck.verify(minimize="x^2", point=[start]).verdict


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("pool", [ThreadPoolExecutor, lambda count: multiprocessing.get_context("fork").Pool(count)])
@pytest.mark.skipif(sys.platform != "linux", reason="forks")
def test_from_threads_and_pools(pool):
    with pool(2) as workers:
        assert list(workers.map(verdict, [0, 1])) == ["YES", "NO"]


def test_from_a_script_with_no_guard(tmp_path):
    script = tmp_path / "script.py"
    setup = f"import sys; sys.path.insert(0, {str(ROOT)!r}); import kktcheck"
    script.write_text(f"{setup}\nprint(kktcheck.verify('example:disk').verdict)")
    done = subprocess.run([sys.executable, "-W", "error", str(script)], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("YES\n", "")
