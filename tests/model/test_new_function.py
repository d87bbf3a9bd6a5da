"""A function that the rest of the program has never heard of, and that is not monotone, gives no false statement."""

import pytest

from kktcheck.model import functions
from kktcheck.readers.expressions import functions as builtins
from tests.support.enumerating import coordinates, enumeration
from tests.support.gaussian import Gaussian, SilentGaussian
from tests.support.verifying import mismatches, verify


@pytest.fixture(autouse=True, params=[SilentGaussian, Gaussian])
def gaussian(request, monkeypatch):
    function = request.param()
    monkeypatch.setitem(functions.FUNCTIONS, function.name, function)
    monkeypatch.setitem(builtins.FUNCTIONS, function.name, builtins.smooth(function))


@pytest.mark.parametrize(
    ("problem", "x", "verdict", "truth"),
    [
        # If it were increasing, each end would be the global minimum.
        ("minimize: gaussian(x)\nconstraints: [x >= -1]", "-1", "YES", {"global_optimum": False, "convex": False}),
        ("minimize: gaussian(x)\nconstraints: [-1 <= x <= 2]", "-1", "YES", {"global_optimum": False}),
        ("minimize: gaussian(x)\nconstraints: [-1 <= x <= 2]", "2", "YES", {"global_optimum": True}),
        ("maximize: gaussian(x)", "0", "YES", {"global_optimum": True, "convex": False}),
        ("minimize: gaussian(x)", "0", "NO", {"global_optimum": False}),
        ("minimize: x^2 + gaussian(x)", "0", "YES", {"global_optimum": True}),
        ("minimize: (x + 1/2)^2\nconstraints: [gaussian(x) <= 1/e]", "1", "YES", {"global_optimum": False}),
    ],
)
def test_verify(problem, x, verdict, truth):
    report = verify(f"{problem}\ncandidate: {{x: {x}}}")
    assert mismatches(report, {"verdict": verdict, **truth}, may_be_null=truth) == {}


def test_enumerate():
    found = enumeration("minimize: gaussian(x)\nconstraints: [-1 <= x <= 2]")
    assert sorted(coordinates(point)[0] for point in found["points"]) == [-1, 0, 2]
    assert found["optimum"]["value"]["exact"] == "exp(-4)"
