"""The survey of a problem with kinks or matrices: what its strata yield, and the kinks themselves."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from kktcheck.base.budget import budget, seconds_left
from kktcheck.base.errors import Undecided
from kktcheck.calculus.graph import Node, constant, negated, ordered, shifted, summands
from kktcheck.calculus.norms import as_norm, is_kink
from kktcheck.calculus.point import OBJECTIVE, Point
from kktcheck.calculus.ranges import opposite_pair
from kktcheck.calculus.standard_form import StandardForm
from kktcheck.convexity.functions import prove_convex
from kktcheck.local.analysis import Analysis
from kktcheck.numbers.real import ZERO, Number, is_zero, sign
from kktcheck.proof.oracle import Condition
from kktcheck.survey.census import UNFINISHED, Census, Family, Record, Solution
from kktcheck.survey.edges import take_kkt
from kktcheck.survey.faces import Case, Faces
from kktcheck.survey.families import plain_samples
from kktcheck.survey.strata import Stratum, kkt_cases, strata
from kktcheck.survey.systems import AlgebraicSystem, Candidate, Piece

MAX_TERMS = 400
SAMPLES = 4


def _functions(form: StandardForm) -> list[Node]:
    return [*(row.node for row in form.rows), *(limit.node for limit in form.domain)]


def walk_strata(census: Census, search: Callable[[Census], object], is_qualified: bool) -> Iterator[None]:
    """A KKT point or an optimum is a KKT point, or an irregular one, of its stratum. `search` finds those.

    `is_qualified` says that MFCQ holds at every feasible point.
    """
    form = census.form
    with census.accounting_for("Some kinks or ranks were not tried"):
        for stratum in strata(form, [form.objective, *_functions(form)]):
            found, gaps = Census(stratum.form, census.oracle), len(census.gaps)
            record = Record(Case(stratum.title, (), (), list(form.variables), []))
            with census.accounting_for(stratum.title), budget(seconds_left() / 2):
                search(found)
                census.gaps += [f"{stratum.title}: {gap}" for gap in found.gaps]
                census.edges |= dict.fromkeys(found.edges, False)
                _take_points(census, stratum, found, record)
                _take_families(census, stratum, found, is_qualified)
            if len(census.gaps) > gaps:
                record.notes.append(UNFINISHED)
            if not (record.solutions or record.notes):
                record.notes.append("There is no KKT point here.")
            if census.records is not None:
                census.records.append(record)
            yield


def _take_points(census: Census, stratum: Stratum, found: Census, record: Record) -> None:
    form, held = census.form, range(len(census.form.rows), len(stratum.form.rows))
    for inner in (*found.points, *found.irregular_points, *found.absorbed):
        known = inner.point.known_multipliers if stratum.is_smooth else None
        point = Point(form, inner.point.coordinates, set(inner.point.binding) - set(held), known)
        record.solutions.append(Solution(point.coordinates, {}, *census.offer(point)))
    for family in (*found.families, *found.irregular_families):
        record.add_family(family.piece)


def _examined(census: Census, family: Family) -> tuple[Family, str | None]:
    sample, kind = census.examine(Point(census.form, family.sample.point.coordinates))
    return replace(family, sample=sample), kind


def _take_families(census: Census, stratum: Stratum, found: Census, is_qualified: bool) -> None:
    for family in [*found.families, *found.unlisted]:
        (census.families if stratum.is_smooth else census.unlisted).append(_examined(census, family)[0])
    for family, kind in (_examined(census, family) for family in found.irregular_families):
        (census.irregular_families if kind == "irregular" else census.unlisted).append(family)
        # The ties of two kinks can have dependent gradients only here.
        census.has_open_kinks |= not stratum.is_smooth and family.sample.ledger.get("kkt") is None
        if kind != "irregular" and not is_qualified:
            raise Undecided("it is open where on a family MFCQ fails")
    if found.families and not stratum.is_smooth:
        for case in kkt_cases(stratum, census.oracle):
            for solution in AlgebraicSystem(census.form.size, case.variables, case.conditions, census.oracle).solve():
                take_kkt(census, solution)


def _felt(stratum: Stratum, function: Node) -> bool:
    """Whether the function may lack a derivative on the stratum. A power above 1 of a kink at 0 has one."""
    pattern = stratum.pattern
    if function.degree is not None:
        return False
    if function in pattern.ends:
        norm = as_norm(function)
        return norm is None or sign(norm.degree - 1) <= 0
    leaders = pattern.leaders.get(function, ())
    if function.name == "power" and sign(function.exponent - 1) > 0:
        inner = pattern.leaders.get(function.children[0], ())
        if opposite_pair(Node("max", tuple(inner))) or any(n.is_constant and is_zero(n.offset) for n in inner):
            return False
    return len(leaders) > 1 or any(_felt(stratum, child) for child in leaders or function.children)


def walk_kinks(census: Census) -> Iterator[None]:
    """Lists the points that are not KKT points, where the objective or an active constraint has a kink."""
    form = census.form
    subject = "Some kinks were not listed"
    if not census.gaps and not census.doubts:
        subject = "No KKT point is missing, but some kinks were not listed"
    with census.accounting_for(subject):
        terms = [term for _, term in summands(form.objective) if any(map(is_kink, ordered([term])))]
        if len(terms) > MAX_TERMS:
            raise Undecided("there are too many")
        rough = [i for i, row in enumerate(form.rows) if any(map(is_kink, ordered([row.node])))]
        for term in [*terms, *[constant(ZERO)] * bool(rough)]:
            for stratum in strata(form, [term, *_functions(form)]):
                faces = Faces(stratum.form, census.oracle)
                felt = [(i,) for i in rough if term.is_constant and _felt(stratum, form.rows[i].node)]
                for held in [()] if _felt(stratum, term) else felt:
                    held = () if any(form.rows[i].matrix for i in held) else held
                    for found in AlgebraicSystem(form.size, form.variables, faces.on(held), census.oracle).solve():
                        _take_kink(census, found)
                yield


def _take_kink(census: Census, found: Candidate | Piece) -> None:
    form = census.form
    if isinstance(found, Candidate):
        census.offer(Point(form, [found.values[i] for i in range(form.size)]))
        return

    def samples() -> Iterator[list[Number]]:
        yield from plain_samples(found)
        yield from census.oracle.solutions(found.size, found.conditions, SAMPLES)[0]

    for coordinates in samples():
        sample, kind = census.examine(Point(form, coordinates[: form.size]))
        if kind == "irregular":
            # An optimum on it is among what the strata yield, or else the problem is convex and has a KKT point.
            census.irregular_families.append(Family(found, sample, is_level=True))
            return
    for family in (f.piece for f in census.families if f.piece.dimension >= found.dimension):
        with suppress(Undecided):
            if _lies_within(census, found, family):
                return
    raise Undecided("the points of a kink could not be told from its KKT points")


def _lies_within(census: Census, kink: Piece, family: Piece) -> bool:
    """Whether the kink has the best value of a convex problem throughout, so that all its points are KKT points."""
    sample = Analysis(Point(census.form, family.sample[: census.form.size]), census.oracle)
    prove_convex(sample, thorough=False)
    worse: Condition = (negated(shifted(census.form.objective, sample.point.value(OBJECTIVE))), "<")
    return bool(sample.ledger.holds("convex")) and census.oracle.solve(kink.size, [*kink.conditions, worse]) is None
