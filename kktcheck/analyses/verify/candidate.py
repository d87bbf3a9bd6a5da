"""One candidate of `verify`: which point it means, and everything about that point."""

from collections.abc import Iterator

from kktcheck.analyses.claims.parametric import examiner_for
from kktcheck.analyses.values import Fields, values
from kktcheck.analyses.verify.description import Description, settle_global
from kktcheck.analyses.verify.meaning import point_meant
from kktcheck.analyses.verify.nearest_kkt_point import NearestKktPoint
from kktcheck.analyses.verify.sections import largest_violation
from kktcheck.analyses.worked import derivatives
from kktcheck.arithmetic.attempt import attempt
from kktcheck.base.budget import Timekeeper, cpu_time, seconds_left
from kktcheck.model.problem import Problem
from kktcheck.model.standard_form import StandardForm
from kktcheck.proof.certificates.conclusions import Evidence
from kktcheck.proof.certificates.drafts import written
from kktcheck.proof.certificates.records import Proof
from kktcheck.proof.digits.typed import typed_point
from kktcheck.report.model import Report
from kktcheck.report.unexplained import missing_reasons
from kktcheck.search.enumeration.enumerator import Enumerator
from kktcheck.search.local.analysis import Analysis


def own_claims(problem: Problem, enumerator: Enumerator | None = None) -> Iterator[Fields]:
    """Yield the rulings on the claims in the problem's own file."""
    claims, rulings = dict(problem.claims), {}
    if not claims:
        return
    examiner = examiner_for(problem, follow_through=True, seconds=seconds_left() / 3, enumerator=enumerator)
    for name in claims:
        rulings[name] = examiner.rule(name, claims)
        yield {"claims": dict(rulings)}


def verify_candidate(
    problem: Problem, form: StandardForm, worked: bool = False, blank: Proof | None = None
) -> Iterator[Fields]:
    """Yield the report's fields for the problem's first candidate. A `blank` proof is filled in."""
    started, (point, rounding_box) = cpu_time(), typed_point(problem, form, problem.candidates[0])
    keeper = Timekeeper()
    meant = point_meant(point, rounding_box)
    yield {"rounded": meant.rounded, "rounding_note": meant.note, "substitute": meant.place} | largest_violation(point)
    if meant.analysis is None:
        yield {"verdict_reason": keeper.explain(f"{meant.note} With --tolerance 0 the point is judged as typed.")}
        yield missing_reasons(Report(""), "It was not tested, since it is open which point the digits stand for.")
        if meant.met:
            typed = Analysis(point, meant.met[0].oracle)
            for extra in NearestKktPoint(problem, point, rounding_box, typed, meant.met).extras():
                fields: Fields = {}
                with attempt(seconds_left() / 3):
                    fields = extra() or {}
                yield fields
        yield from own_claims(problem)
        return
    analysis = meant.analysis

    def drafts() -> Iterator[Fields]:
        facts = [*meant.grounds, *analysis.ledger, *analysis.asides]
        if blank is not None:
            yield {"drafts": (written(Evidence(problem, point, rounding_box, analysis.point, facts), blank),)}

    description = Description(problem, analysis, started, meant.grounds)
    yield from description.verdict()
    yield from drafts()
    yield {"point": values(analysis.point.coordinates, patiently=True)}
    yield from [derivatives(analysis)] if worked else ()
    yield from own_claims(problem)
    nearest = NearestKktPoint(problem, point, rounding_box, analysis, meant.met).extras()
    near, far = description.of_the_neighbourhood(), [lambda: settle_global(analysis)]
    yield from description.extras(description.of_the_constraints(), description.of_the_problem(), near, nearest, far)
    yield from drafts()
