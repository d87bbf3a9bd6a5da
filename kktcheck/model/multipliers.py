"""The multipliers as variables of the dual: one array for each constraint as it was typed, and named after it."""

import itertools
import math
import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

from kktcheck.model.atoms import Square
from kktcheck.model.builder import array_variable
from kktcheck.model.problem import Problem, Variable

_RESERVED = frozenset(("for", "in", "pi", "inf", "fro", "T"))

Bound = Literal["free", "nonnegative", "semidefinite"]


@dataclass(frozen=True)
class MultiplierArray:
    """`rows` are the places of its constraints. `group` is their name without indices."""

    variable: Variable
    bound: Bound
    group: str
    rows: tuple[int, ...]


def unused_name(wanted: str, taken: set[str]) -> str:
    """It is added to `taken`."""
    name = next(n for n in (f"{wanted}{k if k > 1 else ''}" for k in itertools.count(1)) if n not in taken)
    taken.add(name)
    return name


def names_in(problem: Problem) -> set[str]:
    names = [v.name for v in problem.variables], [d.name for d in problem.data], map(str, problem.parameters)
    typed = [problem.typed_objective or "", *(side for c in problem.constraints for side in c.typed or ())]
    has_euler = any(re.search("(?<![A-Za-z_])e(?![A-Za-z_])", unicodedata.normalize("NFKC", t)) for t in set(typed))
    return set(_RESERVED).union(*names, ["e"] if has_euler else [])


def multiplier_arrays(problem: Problem) -> list[MultiplierArray]:
    groups: dict[str, list[int]] = defaultdict(list)
    for place, constraint in enumerate(problem.constraints):
        groups[constraint.group].append(place)
    taken, arrays = names_in(problem), []
    for group, rows in groups.items():
        first, indices = problem.constraints[rows[0]], [problem.constraints[row].index for row in rows]
        bound: Bound = (
            "semidefinite" if isinstance(first.left, Square) else "free" if first.relation == "=" else "nonnegative"
        )
        shape = indices[-1]
        is_whole = (
            len(shape) <= 2 and len(rows) == math.prod(shape) and all(min(index, default=1) >= 1 for index in indices)
        )
        for part in [rows] if is_whole and not (shape and bound == "semidefinite") else [[row] for row in rows]:
            constraint = problem.constraints[part[0]]
            name = _identifier(group if part is rows else constraint.name, bound, taken)
            if isinstance(constraint.left, Square):
                variable = array_variable(name, (constraint.left.side,) * 2, symmetric=True)
            else:
                variable = array_variable(name, shape if part is rows else ())
            arrays.append(MultiplierArray(variable, bound, group, tuple(part)))
    return arrays


def _identifier(name: str, bound: Bound, taken: set[str]) -> str:
    words = re.findall(r"[A-Za-z0-9Α-ορ-ω]+", unicodedata.normalize("NFKC", name))
    plain = name if re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", name) else "_".join(words)
    is_free = plain[:1].isalpha() and plain not in taken
    return unused_name(plain if is_free else "_".join(["lambda" if bound == "free" else "rho", *words]), taken)
