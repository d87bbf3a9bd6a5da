"""Python's objects reach the reader with their values and their labels."""

import array
import itertools
from collections import namedtuple
from fractions import Fraction

import numpy as np
import pandas
import pytest
import scipy.sparse
import sympy

from kktcheck.base import limits
from kktcheck.base.errors import InputError
from kktcheck.readers.problem_file import read_problem
from kktcheck.readers.python_objects.spelling import given_with_point

x, y = sympy.symbols("x y")


class Matrix:
    """It has the methods of CasADi's `DM` that resemble those of a DataFrame."""

    shape = (2, 1)

    def columns(self):
        return 1

    def toarray(self):
        return np.array([[1.0], [2.0]])


def read(point=None, **keys):
    given, text = given_with_point({"minimize": "x + y", "constraints": {"y": "y >= 0", "x": "x >= 0"}}, keys, point)
    return read_problem(*given, point=text, need_candidate=False)


def values(point):
    return [coordinate.value for coordinate in point]


@pytest.mark.parametrize(
    "point",
    [
        pandas.Series({y: 2, x: 1}),
        pandas.Series({"y": 2, "x": 1}),
        pandas.DataFrame({y: [2], x: [1]}),
        pandas.DataFrame({"value": {"y": 2, "x": 1}}),
        namedtuple("Point", "y x")(2, 1),
        pandas.Series([1, 2], index=[3, 7]),
        np.array([(2, 1)], dtype=[("y", int), ("x", int)])[0],
        Matrix(),
    ],
    ids=lambda point: type(point).__name__,
)
def test_labels_are_names_wherever_a_point_goes(point):
    problem = read(candidates=[point], directions=[point], claims={"solution": point, "kkt_points": [point]})
    claimed = [claim.points[0] for _, claim in problem.claims]
    points = [*read(point).candidates, *read(candidate=point).candidates, *problem.candidates, *problem.directions]
    assert list(map(values, points + claimed)) == [[1, 2]] * 6


def test_a_table_of_points_and_labelled_multipliers():
    multipliers = pandas.Series({"x": 1, "y": 2})
    problem = read(candidates=pandas.DataFrame({"y": [2, 4], "x": [1, 3]}), claims={"multipliers": multipliers})
    assert list(map(values, problem.candidates)) == [[1, 2], [3, 4]]
    assert {name: number.value for name, number in problem.claims[0][1].values} == {"x": 1, "y": 2}


@pytest.mark.parametrize("table", [np.array, pandas.DataFrame, scipy.sparse.csr_matrix, np.ma.array])
def test_short_floats_are_not_widened(table):
    data = table(np.array([[0.1, 0.7]], dtype=np.float32))
    problem = read(data, parameters={"A": data})
    assert values(problem.candidates[0]) == [sympy.Rational(1, 10), sympy.Rational(7, 10)]
    assert list(map(str, problem.data[0].nonzeros.values())) == ["1/10", "7/10"]


@pytest.mark.parametrize(
    "point", [array.array("f", [0.1, 0.7]), np.array([(0.7, 0.1)], dtype=[("y", "f4"), ("x", "f4")])], ids=repr
)
def test_other_short_floats(point):
    assert values(read(point).candidates[0]) == [sympy.Rational(1, 10), sympy.Rational(7, 10)]


def test_each_column_keeps_its_type():
    table = pandas.DataFrame({"x": [2**60 + 1], "y": np.float32([0.1])})
    assert [(one.value, one.is_float) for one in read(table).candidates[0]] == [
        (2**60 + 1, False),
        (sympy.Rational(1, 10), True),
    ]


@pytest.mark.parametrize(("text", "digits"), [("1e-400", 15), ("1e400", 15), ("1.234e-320", 15), ("0.1", 3)])
def test_sympy_floats_keep_their_values(text, digits):
    assert values(read([sympy.Float(text, digits), 0]).candidates[0]) == [sympy.Rational(text), 0]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"point": [10**5000, 0]}, "4,000 digits"),
        ({"point": [Fraction(1, 10**5000), 0]}, "4,000 digits"),
        ({"domain": x > 10**5000}, "4,000 digits"),
        ({"point": pandas.Series([2, 1], index=[1, 0])}, "two ways"),
        ({"point": pandas.Series([1, 2, 3], index=["x", "y", "x"])}, "x is given twice"),
        ({"point": np.array([1, 2], dtype="datetime64[ns]")}, "Dates"),
        ({"point": np.ma.array([1.0, 2.0], mask=[True, False])}, "null"),
        ({"point": itertools.count()}, "limit"),
        ({"parameters": {"A": scipy.sparse.coo_matrix((10**7, 2))}}, "limit"),
        ({"parameters": {"p": pandas.Series({"a": 1, "b": 2}), "q": pandas.Series({"b": 1, "a": 2})}}, "two orders"),
        ({"parameters": {"p": pandas.Series([1, 2]), "q": pandas.Series([2, 1]).sort_values()}}, "two orders"),
        (
            {"parameters": {"p": pandas.Series({"a": 1, "b": 2})}, "point": {"w": pandas.Series({"b": 1, "a": 2})}},
            "two orders",
        ),
        ({"point": pandas.DataFrame([[2, 1]], columns=[1, 0])}, "two ways"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(keys, words, monkeypatch):
    monkeypatch.setattr(limits, "ENTRIES", 1000)
    with pytest.raises(InputError, match=words):
        read(**keys)
