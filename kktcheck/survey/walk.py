"""The case analysis: each active set's equations, solved in full."""

import itertools
from collections.abc import Iterable, Iterator, Sequence

from kktcheck.base.budget import budget, check_time, seconds_left
from kktcheck.base.errors import Undecided
from kktcheck.calculus.point import Point
from kktcheck.calculus.standard_form import StandardForm
from kktcheck.numbers.attempt import attempt
from kktcheck.numbers.real import evident_sign, sign
from kktcheck.proof.oracle import Oracle
from kktcheck.survey.census import Census, Family, Record
from kktcheck.survey.counting import Counting
from kktcheck.survey.faces import Case, Faces
from kktcheck.survey.families import irregular_sample
from kktcheck.survey.lifting import is_algebraic
from kktcheck.survey.polyhedra import polyhedron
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
                _judge(census, held, held, Candidate(dict(enumerate(solution))), None)
            census.solved.update([frozenset(held)] if len(census.gaps) == gaps else [])
            yield


def walk_irregular(census: Census, faces: Faces, may_be_dependent: bool) -> Iterator[None]:
    with census.accounting_for("Irregular points may be missing"):
        flat = polyhedron(census.form.size, faces.affine_conditions())
        if flat is None:
            return
        cases = faces.dependent_cases() if flat.is_regular else [faces.whole_set()]
        for case in itertools.chain(cases if may_be_dependent else (), faces.edge_cases()):
            _work(census, faces, case, is_kkt=False)
            yield


def _solutions(case: Case, size: int, oracle: Oracle) -> Iterable[Candidate | Piece]:
    equations = [node for node, relation in case.conditions if relation == "="]
    if case.is_smooth and needs_signomials(equations):
        try:
            return list(signomial_solutions(case.variables, case.conditions, oracle))
        except Undecided:
            if not is_algebraic(equations):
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


def _work(census: Census, faces: Faces, case: Case, is_kkt: bool) -> None:
    check_time()
    record, gaps, size = None if census.records is None else Record(case), len(census.gaps), census.form.size
    with census.accounting_for(case.title), budget(seconds_left() * 0.8):
        for found in (
            _kkt_solutions(census.form, case, census.oracle) if is_kkt else _solutions(case, size, census.oracle)
        ):
            if isinstance(found, Candidate):
                _judge(
                    census,
                    case.held,
                    case.weighted if is_kkt else None,
                    found,
                    None if record and record.notes else record,
                )
                continue
            _keep(census, faces, found, is_kkt)
            if record is not None:
                record.notes.append(f"The solutions form a family of dimension {found.dimension}.")
    if census.records is not None and record is not None:
        record.notes += ["This case could not be finished."] * (len(census.gaps) > gaps)
        census.records += [record] if is_kkt or record.solutions or record.notes else []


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
    elif not sample.point.on_edge:  # A piece on the domain's edge lies there as a whole, and is irregular.
        raise Undecided("a family of solutions could not be classified")


def _judge(
    census: Census, held: Sequence[int], weighted: Sequence[int] | None, found: Candidate, record: Record | None
) -> None:
    """`weighted` names the constraints whose KKT multipliers follow the coordinates."""
    form, values = census.form, found.values
    coordinates = [values[i] for i in range(form.size)]
    known = {i: values[form.size + k] for k, i in enumerate(weighted or ()) if form.size + k in values}
    solved = weighted is not None and len(known) == len(weighted)
    wrong = next((i for i, x in known.items() if solved and not form.rows[i].equality and sign(x) <= 0), None)
    point = Point(form, coordinates, held, known) if solved else Point(form, coordinates)
    if wrong is not None:
        kept, name = False, form.rows[wrong].name
        reason = (
            f"The multiplier of {name} is {'negative' if sign(known[wrong]) else '0, so it belongs to another case'}."
        )
    elif (
        record is None
        and point.broken_limit is None
        and any(evident_sign(point.value(i)) == 1 for i in range(len(form.rows)))
    ):
        return
    else:
        kept, reason = census.offer(point)
    if record is not None:
        record.solutions.append((coordinates, known if solved else {}, kept, reason))
