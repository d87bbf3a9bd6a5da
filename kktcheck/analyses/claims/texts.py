"""Right answers, written as a student could hand them in."""

from collections.abc import Sequence
from typing import cast

from kktcheck.analyses.values import value
from kktcheck.arithmetic.numbers.real import Extended, Number
from kktcheck.model.calculus.closed_form import decimal
from kktcheck.model.problem import Problem

LONGEST = 60


def number_text(number: Extended) -> str:
    written = value(number)
    exact = written.exact
    if exact is not None and (not written.decimal or (len(exact) <= LONGEST and "," not in exact)):
        return exact
    digits = decimal(cast(Number, number), 12)
    return digits if "." in digits or "e" in digits else f"{digits}.0"


def list_text(numbers: Sequence[Number]) -> str:
    return f"[{', '.join(map(number_text, numbers))}]"


def matrix_text(numbers: Sequence[Number], width: int) -> str:
    return f"[{', '.join(list_text(numbers[k : k + width]) for k in range(0, len(numbers), width))}]"


def point_text(problem: Problem, coordinates: Sequence[Number]) -> str:
    at, entries = dict(zip(problem.symbols, coordinates, strict=True)), []
    for variable in problem.variables:
        numbers = [at[symbol] for symbol in variable.entries]
        if len(variable.shape) == 2:
            text = matrix_text(numbers, variable.shape[1])
        else:
            text = list_text(numbers) if variable.shape else number_text(numbers[0])
        entries.append(f"{variable.name}: {text}")
    return "{" + ", ".join(entries) + "}"
