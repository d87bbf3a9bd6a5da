import pytest
import sympy
from flint import fmpq

from kktcheck.base import limits
from kktcheck.base.errors import Fault
from kktcheck.model.builder import ProblemBuilder
from kktcheck.model.combination import combine
from kktcheck.model.problem import Condition, Constraint
from kktcheck.readers.problem_file import parse_problem


def test_a_built_problem_is_the_one_that_its_file_gives():
    builder = ProblemBuilder()
    a = builder.add_parameter("a")
    x, y, _ = builder.add_variable("x", (3,)).entries
    builder.add_variable("S", (2, 2), symmetric=True)
    builder.set_objective(1 / x + y / a, maximize=True)
    builder.add_constraint(Constraint("row", combine([fmpq(2), fmpq(-1)], [x, y]), "<=", sympy.S.One))
    for condition in (Condition(x, "nonzero", "function"), Condition(x, "positive", "domain")) * 2:
        builder.add_condition(condition)
    builder.add_condition(Condition(a, "nonzero", "function"))
    built = builder.build()
    text = "variables: {x: vector(3), S: symmetric(2)}\nparameters: {a: real}\nmaximize: 1/x[1] + x[2]/a\n"
    read = parse_problem(text + "constraints: {row: '2*x[1] - x[2] <= 1'}\ndomain: x[1] > 0", need_candidate=False)
    for key in ("variables", "objective", "maximize", "constraints", "domain", "parameters"):
        assert getattr(built, key) == getattr(read, key)
    assert [(one.expression, one.sign) for one in built.assumptions] == [(a, "nonzero")]


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (lambda builder: builder.add_variable("a"), "declared twice"),
        (lambda builder: builder.add_variable("x", (limits.VARIABLES + 1,)), "limit"),
        (lambda builder: [builder.add_parameter(f"p{k}") for k in range(limits.PARAMETERS)], "limit"),
        (lambda builder: builder.add_parameter("pi"), "Choose another"),
        (lambda builder: [builder.add_constraint(Constraint("c", 0, "=", k)) for k in (0, 1)], "second constraint"),
        (lambda builder: builder.build(), "no variables"),
    ],
)
def test_the_builder_s_checks(step, words):
    builder = ProblemBuilder()
    builder.set_objective(builder.add_parameter("a"))
    with pytest.raises(Fault, match=words):
        step(builder)
