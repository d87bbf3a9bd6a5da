"""A problem with kinks or matrices is enumerated stratum by stratum, and then the kinks themselves are listed."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from kktcheck.arithmetic.numbers.real import ZERO, Number, is_zero, sign
from kktcheck.base.budget import budget, seconds_left
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.graph import Node, constant, negated, ordered, shifted, summands
from kktcheck.model.calculus.norms import as_norm, is_kink
from kktcheck.model.calculus.ranges import opposite_pair
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.model.standard_form import StandardForm
from kktcheck.proof.oracle import Condition
from kktcheck.proof.witnesses.roots import ProjectedPoint, RootPoint
from kktcheck.search.convexity.functions import prove_convex
from kktcheck.search.enumeration.edges import take_kkt
from kktcheck.search.enumeration.faces import Case, Faces
from kktcheck.search.enumeration.families import plain_samples
from kktcheck.search.enumeration.kkt_point_set import UNFINISHED, Family, KKTPointSet, Record, Solution
from kktcheck.search.enumeration.strata import Stratum, kkt_cases, strata
from kktcheck.search.enumeration.systems import AlgebraicSystem, Candidate, SolutionComponent
from kktcheck.search.local.analysis import Analysis
from kktcheck.search.local.exact_points import stationary_point

MAX_TERMS = 400
SAMPLES = 4


def _functions(form: StandardForm) -> list[Node]:
    return [*(row.node for row in form.rows), *(limit.node for limit in form.domain)]


def walk_strata(point_set: KKTPointSet, search: Callable[[KKTPointSet], object], is_qualified: bool) -> Iterator[None]:
    """A KKT point or an optimum is a KKT point, or an irregular one, of its stratum. `search` finds those.

    `is_qualified` says that MFCQ holds at every feasible point.
    """
    form = point_set.form
    with point_set.accounting_for("Some kinks or ranks were not tried"):
        for stratum in strata(form, [form.objective, *_functions(form)]):
            found, gaps = KKTPointSet(stratum.form, point_set.oracle), len(point_set.gaps)
            record = Record(Case(stratum.title, (), (), list(form.variables), []))
            with point_set.accounting_for(stratum.title), budget(seconds_left() / 2):
                search(found)
                point_set.gaps += [f"{stratum.title}: {gap}" for gap in found.gaps]
                point_set.edges |= dict.fromkeys(found.edges, False)
                _take_points(point_set, stratum, found, record)
                _take_families(point_set, stratum, found, is_qualified)
            if len(point_set.gaps) > gaps:
                record.notes.append(UNFINISHED)
            if not (record.solutions or record.notes):
                record.notes.append("There is no KKT point here.")
            if point_set.records is not None:
                point_set.records.append(record)
            yield


def _in_source(stratum: Stratum, point: Point) -> Point:
    """Return the stratum's point as one of the problem. Away from kinks, its equations are proved again there."""
    multipliers = point.known_multipliers
    if stratum.is_smooth and multipliers is not None:
        with suppress(Undecided):
            if isinstance(point, RootPoint):
                return RootPoint(replace(point.equations, form=stratum.source), point.guess, point.pinned, point.rows)
            return stationary_point(stratum.source, point.coordinates, multipliers)
    return ProjectedPoint(stratum.source, point)


def _take_points(point_set: KKTPointSet, stratum: Stratum, found: KKTPointSet, record: Record) -> None:
    for inner in (*found.points, *found.irregular_points, *found.absorbed):
        point = _in_source(stratum, inner.point)
        record.solutions.append(Solution(point.coordinates, {}, *point_set.offer(point)))
    for family in found.families:
        record.add_family(family.piece)
    for family in found.irregular_families:
        record.add_family(family.piece, is_irregular=True)


def _examined(point_set: KKTPointSet, family: Family) -> tuple[Family, str | None]:
    sample, kind = point_set.examine(Point(point_set.form, family.sample.point.coordinates))
    return replace(family, sample=sample), kind


def _take_families(point_set: KKTPointSet, stratum: Stratum, found: KKTPointSet, is_qualified: bool) -> None:
    for family in [*found.families, *found.unlisted]:
        (point_set.families if stratum.is_smooth else point_set.unlisted).append(_examined(point_set, family)[0])
    for family, kind in (_examined(point_set, family) for family in found.irregular_families):
        (point_set.irregular_families if kind == "irregular" else point_set.unlisted).append(family)
        # The ties of two kinks can have dependent gradients only here.
        point_set.has_open_kinks |= not stratum.is_smooth and family.sample.ledger.get("kkt") is None
        if kind != "irregular" and not is_qualified:
            raise Undecided("it is open where on a family MFCQ fails")
    if found.families and not stratum.is_smooth:
        for case in kkt_cases(stratum, point_set.oracle):
            for solution in AlgebraicSystem(
                point_set.form.size, case.variables, case.conditions, point_set.oracle
            ).solve():
                take_kkt(point_set, solution)


def _felt(stratum: Stratum, function: Node) -> bool:
    """Tell whether the function may lack a derivative on the stratum. A power above 1 of a kink at 0 has one."""
    pattern = stratum.pattern
    if function.degree is not None:
        return False
    if function in pattern.ends:
        norm = as_norm(function)
        return norm is None or sign(norm.degree - 1) <= 0
    leaders = pattern.leaders.get(function, ())
    if function.is_power and sign(function.exponent - 1) > 0:
        inner = pattern.leaders.get(function.children[0], ())
        if opposite_pair(Node("max", tuple(inner))) or any(n.is_constant and is_zero(n.offset) for n in inner):
            return False
    return len(leaders) > 1 or any(_felt(stratum, child) for child in leaders or function.children)


def walk_kinks(point_set: KKTPointSet) -> Iterator[None]:
    """List the points that are not KKT points, where the objective or an active constraint has a kink."""
    form = point_set.form
    subject = "Some kinks were not listed"
    if not point_set.gaps and not point_set.doubts:
        subject = "No KKT point is missing, but some kinks were not listed"
    with point_set.accounting_for(subject):
        terms = [term for _, term in summands(form.objective) if any(map(is_kink, ordered([term])))]
        if len(terms) > MAX_TERMS:
            raise Undecided("there are too many")
        rough = [i for i, row in enumerate(form.rows) if any(map(is_kink, ordered([row.node])))]
        if rough:
            terms.append(constant(ZERO))
        for term in terms:
            for stratum in strata(form, [term, *_functions(form)]):
                faces = Faces(stratum.form, point_set.oracle)
                felt = [(i,) for i in rough if term.is_constant and _felt(stratum, form.rows[i].node)]
                for working_set in [()] if _felt(stratum, term) else felt:
                    working_set = () if any(form.rows[i].matrix for i in working_set) else working_set
                    for found in AlgebraicSystem(
                        form.size, form.variables, faces.on(working_set), point_set.oracle
                    ).solve():
                        _take_kink(point_set, found)
                yield


def _take_kink(point_set: KKTPointSet, found: Candidate | SolutionComponent) -> None:
    form = point_set.form
    if isinstance(found, Candidate):
        point_set.offer(Point(form, [found.values[i] for i in range(form.size)]))
        return

    def samples() -> Iterator[list[Number]]:
        yield from plain_samples(found)
        yield from point_set.oracle.solutions(found.size, found.conditions, SAMPLES)[0]

    for coordinates in samples():
        sample, kind = point_set.examine(Point(form, coordinates[: form.size]))
        if kind == "irregular":
            # An optimum on it is among what the strata yield, or else the problem is convex and has a KKT point.
            point_set.irregular_families.append(Family(found, sample, is_level=True))
            return
    for family in (f.piece for f in point_set.families if f.piece.dimension >= found.dimension):
        with suppress(Undecided):
            if _lies_within(point_set, found, family):
                return
    raise Undecided("the points of a kink could not be told from its KKT points")


def _lies_within(point_set: KKTPointSet, kink: SolutionComponent, family: SolutionComponent) -> bool:
    """Tell whether the kink has the best value of a convex problem throughout, so that all its
    points are KKT points.
    """
    sample = Analysis(Point(point_set.form, family.sample[: point_set.form.size]), point_set.oracle)
    prove_convex(sample, thorough=False)
    worse: Condition = (negated(shifted(point_set.form.objective, sample.point.value(OBJECTIVE))), "<")
    return bool(sample.ledger.holds("convex")) and point_set.oracle.solve(kink.size, [*kink.conditions, worse]) is None
