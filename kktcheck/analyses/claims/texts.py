"""Right answers, written as a student could hand them in."""

from collections.abc import Sequence
from typing import cast

from kktcheck.analyses.values import value
from kktcheck.arithmetic.numbers.real import Extended, Number, enclose
from kktcheck.model.calculus.closed_form import decimal
from kktcheck.model.problem import Problem

LONGEST = 60
LEAST_DIGITS = 12


def number_text(problem: Problem, number: Extended) -> str:
    """Return the exact value if it is short or the problem wants it, and else enough digits for the problem."""
    written = value(number, patiently=not problem.tolerance)
    exact = written.exact
    if exact is not None and not (written.decimal and problem.tolerance and (len(exact) > LONGEST or "," in exact)):
        return exact
    count = max(LEAST_DIGITS, problem.digits or 0)
    ball = enclose(cast(Number, number), 4 * count + 64)
    if ball.rel_accuracy_bits() < 4 * count:
        digits = decimal(cast(Number, number), count)
    else:
        digits = ball.mid().str(count, radius=False)
    return digits if "." in digits or "e" in digits else f"{digits}.0"


def list_text(problem: Problem, numbers: Sequence[Number]) -> str:
    return f"[{', '.join(number_text(problem, number) for number in numbers)}]"


def matrix_text(problem: Problem, numbers: Sequence[Number], width: int) -> str:
    return f"[{', '.join(list_text(problem, numbers[k : k + width]) for k in range(0, len(numbers), width))}]"


def point_text(problem: Problem, coordinates: Sequence[Number]) -> str:
    at, entries = dict(zip(problem.symbols, coordinates, strict=True)), []
    for variable in problem.variables:
        numbers = [at[symbol] for symbol in variable.entries]
        if len(variable.shape) == 2:
            text = matrix_text(problem, numbers, variable.shape[1])
        else:
            text = list_text(problem, numbers) if variable.shape else number_text(problem, numbers[0])
        entries.append(f"{variable.name}: {text}")
    return "{" + ", ".join(entries) + "}"
