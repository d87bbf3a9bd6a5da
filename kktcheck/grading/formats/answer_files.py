"""Answer files for an assignment: the blank one, and the key."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence

from kktcheck.grading.formats.phrases import counted
from kktcheck.grading.gradebook import Readiness, points
from kktcheck.grading.homework import Assignment, Exercise, Question
from kktcheck.report.notation import Notation
from kktcheck.report.tables.page import Grid
from kktcheck.report.tables.problem_sections import problem
from kktcheck.report.text import printable

_INSTRUCTIONS = ("Write each answer after its colon, and keep the indentation.",)
_VERDICT = "YES, NO or MAYBE"
_NUMERICAL = frozenset({"solution", "kkt_points", "multipliers", "linearized_cone", "optimal_value", "dual_value"})
_FORMS = {
    "solution": "a global optimum, as {point}, or none",
    "kkt_points": "all of them, as [{point}, ...], or none",
    "multipliers": "{multipliers}, where a name left out is 0, or none",
    "active_set": "the names of the active inequalities, as [..., ...], or []",
    "linearized_cone": "{{rays: [[...], ...], lineality: [[...], ...]}}, in the order of the variables",
    "optimal_value": "a number, inf or -inf",
    "dual_value": "a number, inf or -inf",
    "dual_function": "its formula where it is finite; a multiplier has its constraint's name, with _ for a dot",
    "status": "attained, not_attained, unbounded or infeasible",
    "kind": "minimum, maximum, saddle, flat or not_critical",
    "verdict": _VERDICT,
    "ray_test": _VERDICT,
}


def template(assignment: Assignment) -> str:
    return _file(assignment, _INSTRUCTIONS, {})


def key(readiness: Readiness) -> str:
    answers = {question: one.key or "# undecided" for question, one in readiness.dry_runs.items()}
    return _file(readiness.assignment, ["The key. Other answers may be right too."], answers)


def _file(assignment: Assignment, heading: Sequence[str], answers: Mapping[Question, str]) -> str:
    lines = [*(f"# {printable(line)}" for line in (assignment.title, *heading)), "answers:"]
    for name, exercise in assignment.exercises.items():
        lines += ["", f"  {name if re.fullmatch(r'[A-Za-z0-9][A-Za-z0-9_.-]*', name) else json.dumps(name)}:"]
        lines += (f"    # {printable(line)}" for line in _statement(exercise))
        for claim, worth in exercise.points.items():
            answer = answers.get(Question(name, claim), "").replace("\n", "\n      ")
            lines += ["", f"    # {counted(points(worth), 'point')}: {printable(_form(exercise, claim))}"]
            lines.append(f"    {claim}: {answer}")
    return "".join(f"{line}\n" for line in lines)


def _statement(exercise: Exercise) -> Iterator[str]:
    """Students need the constraints' names, and the signs of the Lagrangian."""
    write = Notation(full=False)
    for part in problem(exercise.statement, None, write).parts:
        if isinstance(part, Grid):
            yield from (f"{name!s:12}{text}" for name, text in part.rows)
    if exercise.candidate is not None:
        pairs = zip(exercise.statement.unknowns, exercise.candidate, strict=True)
        yield f"{'the point':12}{write.listing([f'{name} = {value}' for name, value in pairs])}"
    elif about := [claim for claim in exercise.points if claim in exercise.on_solution]:
        yield f"{'the point':12}your solution, for {', '.join(about)}"
    if _NUMERICAL & exercise.points.keys():
        yield f"{'numbers':12}{_accuracy(exercise)}"


def _accuracy(exercise: Exercise) -> str:
    if exercise.wants_exact:
        return "exact, as in -sqrt(2)/3; a decimal means just what it says"
    if exercise.digits is not None:
        return f"exact, as in -sqrt(2)/3, or to {counted(exercise.digits, 'significant digit')} or more"
    return "exact, as in -sqrt(2)/3, or to 3 significant digits or more; 2 do with two places, as in 0.71"


def _form(exercise: Exercise, claim: str) -> str:
    statement, write = exercise.statement, Notation(full=False)
    point = write.listing(
        [f"{one.name}: {'[' * len(one.shape)}...{']' * len(one.shape)}" for one in statement.variables]
    )
    multipliers = write.listing([f"{one.name}: ..." for one in statement.constraints])
    return _FORMS.get(claim, "yes or no").format(point=f"{{{point}}}", multipliers=f"{{{multipliers}}}")
