"""The case analysis solves each active set's equations in full."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.linear.vectors import Vector
from kktcheck.arithmetic.numbers.real import enclose, evident_sign, sign
from kktcheck.base.budget import budget, check_time, seconds_left
from kktcheck.base.errors import Undecided, Undefined
from kktcheck.model.calculus.evaluate import BallEvaluation
from kktcheck.model.point import ActiveJacobian, Point
from kktcheck.model.standard_form import StandardForm
from kktcheck.proof.fact import require
from kktcheck.proof.oracle import Condition, Oracle
from kktcheck.search.enumeration.counting import Counting
from kktcheck.search.enumeration.edges import one_sided_solutions, search_edge
from kktcheck.search.enumeration.faces import Case, Edge, Faces
from kktcheck.search.enumeration.families import irregular_sample
from kktcheck.search.enumeration.kkt_point_set import UNFINISHED, Family, KKTPointSet, Record, Solution, same_point
from kktcheck.search.enumeration.lifting import is_algebraic
from kktcheck.search.enumeration.polyhedra import is_linear, polyhedron
from kktcheck.search.enumeration.signomials import needs_signomials, signomial_solutions
from kktcheck.search.enumeration.systems import AlgebraicSystem, Candidate, SolutionComponent
from kktcheck.search.local.exact_points import stationary_point


def walk_kkt(point_set: KKTPointSet, faces: Faces) -> Iterator[None]:
    """Solve the KKT case of each active set, and yield after each."""
    with point_set.accounting_for("Some active sets were not tried"):
        for active in faces.active_sets():
            working_set, gaps = (*faces.equalities, *active), len(point_set.gaps)
            solution = faces.solve_directly(working_set) if point_set.records is None else None
            if solution is None:
                _work(point_set, faces, faces.kkt_case(active), is_kkt=True)
            else:
                _judge(point_set, working_set, Candidate(dict(enumerate(solution))))
            if len(point_set.gaps) == gaps:
                point_set.solved.add(frozenset(working_set))
            yield


def walk_irregular(point_set: KKTPointSet, faces: Faces, may_be_dependent: bool) -> Iterator[None]:
    with point_set.accounting_for("Irregular points may be missing"):
        flat = polyhedron(point_set.form.size, faces.affine_conditions())
        if flat is None:
            return
        cases = faces.dependent_cases() if flat.is_regular else [faces.whole_set()]
        if may_be_dependent:
            for case in cases:
                _work(point_set, faces, case, is_kkt=False)
                yield
        for edge in faces.edges():
            _work(point_set, faces, faces.edge_case(edge), is_kkt=False, edge=edge)
            yield


def _solutions(case: Case, size: int, oracle: Oracle) -> Iterable[Candidate | SolutionComponent]:
    if case.lead is not None and needs_signomials(case.equations):
        try:
            return list(signomial_solutions(case.variables, case.conditions, oracle))
        except Undecided:
            if not is_algebraic(case.equations):
                raise
    return AlgebraicSystem(size, case.variables, case.conditions, oracle).solve()


def _kkt_solutions(form: StandardForm, case: Case, oracle: Oracle) -> Iterable[Candidate | SolutionComponent]:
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
    """Solve linear equations whatever the inequalities say, so that a record can show why the solution is rejected."""
    equations: list[Condition] = [(node, "=") for node in case.equations]
    flat = polyhedron(len(case.variables), equations) if is_linear(equations) else None
    return [] if flat is None or flat.directions else [Candidate(dict(enumerate(flat.sample)))]


def _work(point_set: KKTPointSet, faces: Faces, case: Case, is_kkt: bool, edge: Edge | None = None) -> None:
    check_time()
    form, record, gaps = point_set.form, Record(case), len(point_set.gaps)
    is_recorded = point_set.records is not None
    with point_set.accounting_for(case.title), budget(seconds_left() * 0.8):
        solutions: Iterable[Candidate | SolutionComponent]
        if is_kkt:
            solutions = (_only_solution(case) if is_recorded else []) or _kkt_solutions(form, case, point_set.oracle)
        else:
            solutions = _solutions(case, form.size, point_set.oracle)
        for found in solutions:
            if isinstance(found, SolutionComponent):
                if edge is not None:
                    search_edge(point_set, edge)
                _keep(point_set, faces, found, is_kkt)
                record.add_family(found)
                continue
            _require_plausible(case, found)
            solution = _judge(point_set, case.weighted if is_kkt else None, found, is_recorded)
            if is_recorded and solution is not None and not record.notes and _solves(form, case, found):
                record.solutions.append(solution)
    if len(point_set.gaps) > gaps:
        record.notes.append(UNFINISHED)
    elif is_kkt and is_recorded:
        _record_edges(point_set, record)
    if is_kkt and not (record.solutions or record.notes):
        record.notes.append(_why_none(form, case))
    if point_set.records is not None and (record.solutions or record.notes):
        point_set.records.append(record)


def _record_edges(point_set: KKTPointSet, record: Record) -> None:
    """Add what solves a KKT case on the domain's edge. The lists get those points from the edge's own case."""
    form, case = point_set.form, record.case
    try:
        with budget(seconds_left() / 10):
            for found in one_sided_solutions(point_set, case):
                if isinstance(found, SolutionComponent):
                    record.add_family(found)
                    continue
                point = Point(form, [found.values[i] for i in range(form.size)])
                if any(same_point(point, Point(form, other.coordinates)) for other in record.solutions):
                    continue
                solution = _judge(point_set, case.weighted, found, explain=True)
                require(all(k in found.values for k in range(len(case.variables))), "the multipliers are not known")
                if solution:
                    record.solutions.append(solution)
    except Undecided:
        record.notes.append("This case could not be finished on the domain's edge.")


def _require_plausible(case: Case, found: Candidate) -> None:
    """A false solution would be dropped in silence, and the true one lost with it. Balls catch most at little cost."""
    if found.proved or any(k not in found.values for k in range(len(case.variables))):
        return
    at, is_false = BallEvaluation([enclose(found.values[k]) for k in range(len(case.variables))]), False
    with attempt():
        is_false = any(evident_sign(at.value(node)) for node in case.equations)
    require(not is_false, "a proposed solution does not solve its equations")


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
        is_held = not any(sign(point.value(i)) for i in case.working_set)
        return is_held and case.lead in ActiveJacobian(point, (*case.weighted, case.lead)).dependent
    return False


def _keep(point_set: KKTPointSet, faces: Faces, piece: SolutionComponent, is_kkt: bool) -> None:
    if not is_kkt:
        sample = irregular_sample(point_set, faces, piece)
        if sample is not None:
            harmless = len(faces.affine) == len(point_set.form.rows) and sample.obstacle is None
            point_set.irregular_families.append(Family(piece, sample, harmless))
        return
    sample, kind = point_set.examine(Point(point_set.form, piece.sample[: point_set.form.size]))
    if kind == "kkt":
        point_set.families.append(Family(piece, sample, is_level=bool(piece.directions)))
    elif not sample.point.on_edge:  # A piece on the domain's edge lies there as a whole, and is that edge's matter.
        raise Undecided("a family of solutions could not be classified")


def _with_equations(point: Point, multipliers: Vector) -> Point:
    """Outside the domain, or on its edge, the coordinates alone must do."""
    if point.known_multipliers is None:
        with suppress(Undefined):
            return stationary_point(point.form, point.coordinates, multipliers)
    return point


def _judge(
    point_set: KKTPointSet, weighted: Sequence[int] | None, found: Candidate, explain: bool = False
) -> Solution | None:
    """`weighted` names the working set of a KKT case, whose multipliers follow the coordinates.

    Unless it is to `explain`, it drops at once what is plainly infeasible, and what another case finds too.
    """
    form, values = point_set.form, found.values
    point = found.proved or Point(form, [values[i] for i in range(form.size)])
    multipliers = {i: values[form.size + k] for k, i in enumerate(weighted or ()) if form.size + k in values}
    is_solved = weighted is not None and len(multipliers) == len(weighted)
    if not is_solved:
        multipliers = {}
    if is_solved and explain:  # A record shows the solutions that are rejected too.
        point = _with_equations(point, multipliers)
    for i in (i for i in multipliers if not form.rows[i].equality):
        if sign(multipliers[i]) < 0:
            reason = f"The multiplier of {form.rows[i].name} is negative."
            return Solution(point.coordinates, multipliers, False, reason)
        if sign(multipliers[i]) == 0 and not explain:
            return None
    sides = (evident_sign(point.value(i)) for i in range(len(form.rows)) if i not in multipliers)
    if not explain and point.violated_domain_condition is None and 1 in sides:
        return None
    if is_solved and not explain:
        point = _with_equations(point, multipliers)
    return Solution(point.coordinates, multipliers, *point_set.offer(point))
