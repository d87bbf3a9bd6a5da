"""A case may be empty. An answer depends on the parameters only if values are found for two different answers."""

import itertools
import random
from collections.abc import Hashable, Iterable, Iterator

from flint import fmpq

from kktcheck.analyses.parameters.cases import narrowed
from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.numbers.real import fresh_numbers, sign
from kktcheck.base.budget import check_time
from kktcheck.model.calculus.compiler import Compiler
from kktcheck.model.calculus.evaluate import Evaluation
from kktcheck.model.calculus.graph import negated
from kktcheck.model.problem import Problem
from kktcheck.proof.cases import Choices
from kktcheck.proof.oracle import SIGNS, Condition, Relation
from kktcheck.search.engines.smt import Z3

SECONDS_FOR_A_CASE = 1.0
GUESSES = 60
_PLAIN = [fmpq(n, d) for n, d in ((1, 1), (0, 1), (-1, 1), (2, 1), (1, 2), (-2, 1), (5, 1), (1, 10), (100, 1), (-9, 1))]
_RELATIONS: dict[str, Relation] = {"positive": "<", "nonnegative": "<=", "nonzero": "!="}


def _guesses(size: int) -> Iterator[list[fmpq]]:
    rng = random.Random(0)
    yield from ([x] * size for x in _PLAIN)
    yield from ([rng.choice(_PLAIN) for _ in range(size)] for _ in range(GUESSES if size > 1 else 0))


def has_values(problem: Problem, choices: Choices) -> bool:
    """Tell whether admissible values are found in this case. They are checked exactly, and False proves nothing."""
    size = len(problem.parameters)
    with fresh_numbers(), attempt(SECONDS_FOR_A_CASE):
        compiled = Compiler(problem.parameters)
        conditions: list[Condition] = [
            (negated(compiled(assumption.expression)), _RELATIONS[assumption.sign])
            for assumption in narrowed(problem, choices).assumptions
        ]
        for guess in _guesses(size):
            check_time()
            with attempt():
                at = Evaluation(guess)
                if all(sign(at.value(node)) in SIGNS[relation] for node, relation in conditions):
                    return True
        return Z3().solve(size, conditions) is not None
    return False


def is_dependent(problem: Problem, answers: Iterable[tuple[Choices, Hashable]]) -> bool:
    """Tell whether two different answers are each proved for some values. An answer of None is open."""
    cases: dict[Hashable, list[Choices]] = {}
    for choices, answer in answers:
        if answer is not None:
            cases.setdefault(answer, []).append(choices)
    met = (group for group in cases.values() if any(has_values(problem, choices) for choices in group))
    return len(cases) > 1 and len(list(itertools.islice(met, 2))) == 2
