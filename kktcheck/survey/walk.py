"""The case analysis: each active set's equations, solved in full."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from kktcheck.base.budget import budget, check_time, seconds_left
from kktcheck.base.errors import Undecided, Undefined
from kktcheck.calculus.point import Frame, Point
from kktcheck.calculus.standard_form import StandardForm
from kktcheck.numbers.attempt import attempt
from kktcheck.numbers.real import evident_sign, sign
from kktcheck.proof.oracle import Condition, Oracle
from kktcheck.survey.census import UNFINISHED, Census, Family, Record, Solution
from kktcheck.survey.counting import Counting
from kktcheck.survey.edges import search_edge
from kktcheck.survey.faces import Case, Edge, Faces
from kktcheck.survey.families import irregular_sample
from kktcheck.survey.lifting import is_algebraic
from kktcheck.survey.polyhedra import is_linear, polyhedron
from kktcheck.survey.signomials import needs_signomials, signomial_solutions
from kktcheck.survey.systems import AlgebraicSystem, Candidate, Piece


def walk_kkt(census: Census, faces: Faces) -> Iterator[None]:
    """Pauses after each case."""
    with census.accounting_for("Some active sets were not tried"):
        for active in faces.active_sets():
            held, gaps = (*faces.equalities, *active), len(census.gaps)
            solution = faces.solve_directly(held) if census.records is None else None
            if solution is None:
                _work(census, faces, faces.kkt_case(active), is_kkt=True)
            else:
                _judge(census, held, held, Candidate(dict(enumerate(solution))))
            census.solved.update([frozenset(held)] if len(census.gaps) == gaps else [])
            yield


def walk_irregular(census: Census, faces: Faces, may_be_dependent: bool) -> Iterator[None]:
    with census.accounting_for("Irregular points may be missing"):
        flat = polyhedron(census.form.size, faces.affine_conditions())
        if flat is None:
            return
        cases = faces.dependent_cases() if flat.is_regular else [faces.whole_set()]
        for case in cases if may_be_dependent else ():
            _work(census, faces, case, is_kkt=False)
            yield
        for edge in faces.edges():
            _work(census, faces, faces.edge_case(edge), is_kkt=False, edge=edge)
            yield


def _solutions(case: Case, size: int, oracle: Oracle) -> Iterable[Candidate | Piece]:
    if case.lead is not None and needs_signomials(case.equations):
        try:
            return list(signomial_solutions(case.variables, case.conditions, oracle))
        except Undecided:
            if not is_algebraic(case.equations):
                raise
    return AlgebraicSystem(size, case.variables, case.conditions, oracle).solve()


def _kkt_solutions(form: StandardForm, case: Case, oracle: Oracle) -> Iterable[Candidate | Piece]:
    """Counting is the quick way with many roots. Elimination gives them exactly, and so can prove a tie."""
    try:
        counting = Counting(form, case)
    except Undecided:
        return _solutions(case, form.size, oracle)
    counted = None
    with attempt(seconds_left() / 2):
        counted = counting.solutions() if counting.is_dense else None
    if counted is not None and counting.are_told_apart(counted):
        return counted
    try:
        with budget(seconds_left() * (1 if counting.is_dense and counted is None else 0.7)):
            return list(_solutions(case, form.size, oracle))
    except Undecided:
        if counting.is_dense and counted is None:
            raise
        return counting.solutions() if counted is None else counted


def _only_solution(case: Case) -> list[Candidate]:
    """Of linear equations, whatever the inequalities say, so that a record can show why it is rejected."""
    equations: list[Condition] = [(node, "=") for node in case.equations]
    flat = polyhedron(len(case.variables), equations) if is_linear(equations) else None
    return [] if flat is None or flat.directions else [Candidate(dict(enumerate(flat.sample)))]


def _work(census: Census, faces: Faces, case: Case, is_kkt: bool, edge: Edge | None = None) -> None:
    check_time()
    form, record, gaps = census.form, Record(case), len(census.gaps)
    is_recorded = census.records is not None
    with census.accounting_for(case.title), budget(seconds_left() * 0.8):
        solutions: Iterable[Candidate | Piece]
        if is_kkt:
            solutions = (_only_solution(case) if is_recorded else []) or _kkt_solutions(form, case, census.oracle)
        else:
            solutions = _solutions(case, form.size, census.oracle)
        for found in solutions:
            if isinstance(found, Piece):
                if edge is not None:
                    search_edge(census, edge)
                _keep(census, faces, found, is_kkt)
                record.add_family(found)
                continue
            solution = _judge(census, case.held, case.weighted if is_kkt else None, found, is_recorded)
            if is_recorded and solution is not None and not record.notes and _solves(form, case, found):
                record.solutions.append(solution)
    if len(census.gaps) > gaps:
        record.notes.append(UNFINISHED)
    if is_kkt and not (record.solutions or record.notes):
        record.notes.append(_why_none(form, case))
    if census.records is not None and (record.solutions or record.notes):
        census.records.append(record)


def _why_none(form: StandardForm, case: Case) -> str:
    signed = [i for i in case.weighted if not form.rows[i].equality]
    if signed:
        each = "each of " if signed[1:] else ""
        return f"No solution is feasible and has a positive multiplier for {each}{form.listed(signed)}."
    return "No solution is feasible." if form.rows or form.domain else "There is no solution."


def _solves(form: StandardForm, case: Case, found: Candidate) -> bool:
    """Elimination may stop before the multipliers, at coordinates for which there are none."""
    if case.lead is None or all(k in found.values for k in range(len(case.variables))):
        return True
    point = Point(form, [found.values[i] for i in range(form.size)])
    with suppress(Undefined):
        is_held = not any(sign(point.value(i)) for i in case.held)
        return is_held and case.lead in Frame(point, (*case.weighted, case.lead)).dependent
    return False


def _keep(census: Census, faces: Faces, piece: Piece, is_kkt: bool) -> None:
    if not is_kkt:
        sample = irregular_sample(census, faces, piece)
        if sample is not None:
            harmless = len(faces.affine) == len(census.form.rows) and sample.obstacle is None
            census.irregular_families.append(Family(piece, sample, harmless))
        return
    sample, kind = census.examine(Point(census.form, piece.sample[: census.form.size]))
    if kind == "kkt":
        census.families.append(Family(piece, sample, is_level=bool(piece.directions)))
    elif not sample.point.on_edge:  # A piece on the domain's edge lies there as a whole, and is that edge's matter.
        raise Undecided("a family of solutions could not be classified")


def _judge(
    census: Census, held: Sequence[int], weighted: Sequence[int] | None, found: Candidate, explain: bool = False
) -> Solution | None:
    """`weighted` names the constraints whose KKT multipliers follow the coordinates.

    Unless it is to `explain`, it drops at once what is plainly infeasible, and what another case finds too.
    """
    form, values = census.form, found.values
    coordinates = [values[i] for i in range(form.size)]
    known = {i: values[form.size + k] for k, i in enumerate(weighted or ()) if form.size + k in values}
    solved = weighted is not None and len(known) == len(weighted)
    for i in (i for i in known if solved and not form.rows[i].equality):
        if sign(known[i]) < 0:
            return Solution(coordinates, known, False, f"The multiplier of {form.rows[i].name} is negative.")
        if sign(known[i]) == 0 and not explain:
            return None
    point = Point(form, coordinates, held, known) if solved else Point(form, coordinates)
    sides = (evident_sign(point.value(i)) for i in range(len(form.rows)))
    if not explain and point.broken_limit is None and 1 in sides:
        return None
    return Solution(coordinates, known if solved else {}, *census.offer(point))
