"""One candidate of `verify`: which point it means, and everything about that point."""

from collections.abc import Iterator

from kktcheck.base.budget import Timekeeper, cpu_time, seconds_left
from kktcheck.calculus.standard_form import StandardForm
from kktcheck.certificate.conclusions import Evidence
from kktcheck.certificate.drafts import written
from kktcheck.certificate.records import Proof
from kktcheck.claims.parametric import examiner_for
from kktcheck.describe.description import Description, settle_global
from kktcheck.describe.meaning import point_meant
from kktcheck.describe.nearest_kkt_point import NearestKktPoint
from kktcheck.describe.sections import largest_violation
from kktcheck.describe.values import Fields, values
from kktcheck.local.analysis import Analysis
from kktcheck.model.problem import Problem
from kktcheck.numbers.attempt import attempt
from kktcheck.proof.typed import typed_point
from kktcheck.survey.survey import Survey
from kktcheck.tasks.worked import derivatives


def own_claims(problem: Problem, survey: Survey | None = None) -> Iterator[Fields]:
    """Rules on the claims in the problem's own file."""
    claims, rulings = dict(problem.claims), {}
    if not claims:
        return
    examiner = examiner_for(problem, follow_through=True, seconds=seconds_left() / 3, survey=survey)
    for name in claims:
        rulings[name] = examiner.rule(name, claims)
        yield {"claims": dict(rulings)}


def verify_candidate(
    problem: Problem, form: StandardForm, worked: bool = False, blank: Proof | None = None
) -> Iterator[Fields]:
    """Of the problem's first candidate. A `blank` proof is filled in."""
    started, (point, window) = cpu_time(), typed_point(problem, form, problem.candidates[0])
    keeper = Timekeeper()
    meant = point_meant(point, window)
    yield {"rounded": meant.rounded, "rounding_note": meant.note, "substitute": meant.place} | largest_violation(point)
    if meant.analysis is None:
        yield {"verdict_reason": keeper.explain(f"{meant.note} With --tolerance 0 the point is judged as typed.")}
        if meant.met:
            typed = Analysis(point, meant.met[0].oracle)
            for extra in NearestKktPoint(problem, point, window, typed, meant.met).extras():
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
            yield {"drafts": (written(Evidence(problem, point, window, analysis.point, facts), blank),)}

    description = Description(problem, analysis, started)
    yield from description.verdict()
    yield from drafts()
    yield {"point": values(analysis.point.coordinates, patiently=True)}
    yield from [derivatives(analysis)] if worked else ()
    yield from own_claims(problem)
    nearest = NearestKktPoint(problem, point, window, analysis, meant.met).extras()
    near, far = description.of_the_neighbourhood(), [lambda: settle_global(analysis)]
    yield from description.extras(description.of_the_constraints(), description.of_the_problem(), near, nearest, far)
    yield from drafts()
