"""The `dual` command, as a stream of updates."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kktcheck.analyses.claims.bounds import bound_by
from kktcheck.analyses.dual.forms import DualForms, lagrange_dual, lagrangian_text, wolfe_dual
from kktcheck.analyses.dual.naming import datum_text
from kktcheck.analyses.dual.values import Side, Values, compare
from kktcheck.analyses.parameters.cases import Outcome, explore, first_obstacle, narrowed, require_admissible
from kktcheck.analyses.parameters.merging import merged
from kktcheck.analyses.values import Fields, statement, value
from kktcheck.analyses.verify.candidate import own_claims
from kktcheck.analyses.verify.task import SAFE_SHARE
from kktcheck.arithmetic.numbers.parameters import note_obstacle
from kktcheck.arithmetic.numbers.real import ZERO, fresh_numbers
from kktcheck.base.budget import OutOfTime, budget, cpu_time, seconds_left
from kktcheck.base.errors import InputError, Place, Undecided
from kktcheck.model.claims import MultipliersClaim
from kktcheck.model.multipliers import multiplier_arrays
from kktcheck.model.problem import Problem
from kktcheck.model.standard_form import StandardForm, standard_form
from kktcheck.proof.cases import Choices
from kktcheck.proof.phrases import as_typed
from kktcheck.readers.problem_file import read_problem
from kktcheck.readers.source import listing, suggestion
from kktcheck.report.duality import Duality, OptimalValue
from kktcheck.report.events import Changes, DualRequest
from kktcheck.report.model import Finding, Value
from kktcheck.search.enumeration.enumerator import enumerated

SMALL_DATUM = 100


def dual(request: DualRequest) -> Iterator[Changes]:
    end = cpu_time() + SAFE_SHARE * request.seconds
    problem = read_problem(request.file, request.data, point=request.point, need_candidate=False)
    yield from dual_of(problem, request.file, request.keep, request.wolfe, end - cpu_time())


def dual_of(problem: Problem, file: str, keep: Sequence[str], is_wolfe: bool, seconds: float) -> Iterator[Changes]:
    require_admissible(problem)
    kept, arrays = _kept_rows(problem, keep, file), multiplier_arrays(problem)
    blank = Duality(
        file,
        statement(problem),
        is_wolfe,
        kept=tuple(dict.fromkeys(problem.constraints[row].group for row in kept)),
        multiplier_names={
            array.variable.name: array.group if array.rows[1:] else problem.constraints[array.rows[0]].name
            for array in arrays
            if array.rows[0] not in kept
        },
        data={d.name: datum_text(d) for d in problem.data if math.prod(d.shape) <= SMALL_DATUM},
        lagrangian=lagrangian_text(problem, kept),
    )
    yield Changes(_fields(blank))

    known: dict[Choices, tuple[DualForms | None, Fields]] = {}

    def work(choices: Choices, _: bool) -> Outcome[Duality]:
        found = blank
        case = narrowed(problem, choices)
        form = standard_form(case)
        # What was derived for a case serves its parts, so that they can agree on it.
        inherited = (known[choices[:k]] for k in range(len(choices)) if known.get(choices[:k], (None,))[0])
        known[choices] = next(inherited, None) or _derived(case, form, kept, is_wolfe)
        for fields in _stages(case, form, kept, is_wolfe, known[choices]):
            found = replace(found, **fields)
        is_open = found.strong_duality.holds is None or found.primal.value is None or found.finite_where is None
        return Outcome(found, (first_obstacle(is_gap=True) or first_obstacle()) if is_open else None)

    with fresh_numbers(), budget(seconds):
        with budget(seconds * (0.6 if problem.claims else 1)):
            if problem.parameters:
                yield Changes(_fields(merged(problem, explore(problem, work), blank)))
            else:
                form = standard_form(problem)
                yield from map(Changes, _stages(problem, form, kept, is_wolfe, _derived(problem, form, kept, is_wolfe)))
        yield from map(Changes, own_claims(problem))


def _fields(report: Duality) -> Fields:
    return {name: field for name, field in vars(report).items() if name != "stopped"}


def _kept_rows(problem: Problem, names: Sequence[str], file: str) -> list[int]:
    """A name stands for all the constraints that were typed under it, both ends of a chain included."""
    groups: dict[str, list[int]] = defaultdict(list)
    for row, constraint in enumerate(problem.constraints):
        for name in {constraint.group, re.sub(r"\.(lower|upper|\d+)$", "", constraint.group)}:
            groups[name].append(row)
    for name in (name for name in names if name not in groups):
        known = f"The constraints are {listing(groups)}." if groups else "The problem has none."
        raise InputError(
            f"--keep names `{name}`, which is not a constraint. {suggestion(name, groups, known)}", Place(file)
        )
    return sorted({row for name in names for row in groups[name]})


def _derived(
    problem: Problem, form: StandardForm, kept: Sequence[int], is_wolfe: bool
) -> tuple[DualForms | None, Fields]:
    try:
        with budget(seconds_left() * 0.6):
            forms = wolfe_dual(problem, form) if is_wolfe else lagrange_dual(problem, form, kept)
    except Undecided as reason:
        note_obstacle(reason, is_gap=True)
        what = "Wolfe's dual was not written" if is_wolfe else "No closed form was found"
        return None, {"note": f"{what}: {'time ran out' if isinstance(reason, OutOfTime) else reason}."}
    function = {"dual_function": forms.function, "finite_where": forms.finite_where, "elsewhere": forms.elsewhere}
    return forms, function | {"dual_problem": forms.problem, "note": forms.note}


def _stages(
    problem: Problem, form: StandardForm, kept: Sequence[int], is_wolfe: bool, derived: tuple[DualForms | None, Fields]
) -> Iterator[Fields]:
    forms, fields = derived
    yield fields
    with budget(seconds_left() * 0.5):
        values = Values(problem, enumerated(form), kept, is_wolfe)
    yield {"primal": _optimal_value(form, values.primal)}
    with budget(seconds_left() * 0.85):
        values.settle(forms)
        fact = values.strong_duality()
    strong = Finding(None, values.reason) if fact is None else Finding(fact.holds, values.reason, fact.rests_on_solver)
    fields = {"primal": _optimal_value(form, values.primal), "dual": _optimal_value(form, values.dual)}
    yield fields | {"strong_duality": strong, "gap": _gap(values)}
    claim = dict(problem.claims).get("multipliers")
    if isinstance(claim, MultipliersClaim):
        yield {"bound": bound_by(problem, form, claim, kept)}


def _optimal_value(form: StandardForm, side: Side) -> OptimalValue:
    number = None if side.value is None else value(as_typed(form, side.value))
    solution = {name: value(x) for name, x in side.solution}
    return OptimalValue(number, side.attained, solution, side.reason, side.rests_on_solver)


def _gap(values: Values) -> Value | None:
    primal, dual = values.primal.value, values.dual.value
    if values.is_strong is None or values.is_strong or primal is None or dual is None:
        return value(ZERO) if values.is_strong else None
    return value(
        math.inf if isinstance(primal, float) or isinstance(dual, float) else compare(primal, dual) * (primal - dual)
    )
