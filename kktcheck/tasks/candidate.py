"""One candidate of `verify`: which point it means, and everything about that point."""

from collections.abc import Iterator

from kktcheck.base.budget import Timekeeper, cpu_time, seconds_left
from kktcheck.calculus.standard_form import StandardForm
from kktcheck.certificate.conclusions import Evidence
from kktcheck.certificate.drafts import written
from kktcheck.certificate.records import Proof
from kktcheck.claims.parametric import examiner_for
from kktcheck.describe.description import Description, Extra, settle_global
from kktcheck.describe.typed import point_meant
from kktcheck.describe.values import Fields, value, values
from kktcheck.local.analysis import Analysis
from kktcheck.local.rounding import kkt_points_from
from kktcheck.model.problem import Problem
from kktcheck.numbers.attempt import attempt
from kktcheck.numbers.functions import HALF, power
from kktcheck.numbers.real import total
from kktcheck.proof.typed import typed_point
from kktcheck.proof.windows import Window
from kktcheck.report.model import NearbyPoint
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
    yield {"rounded": meant.rounded, "rounding_note": meant.note}
    if meant.analysis is None:
        yield {"verdict_reason": keeper.explain(f"{meant.note} With --tolerance 0 the point is judged as typed.")}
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
    near, far = description.of_the_neighbourhood(), _further_away(analysis, window)
    yield from description.extras(description.of_the_constraints(), description.of_the_problem(), near, far)
    yield from drafts()


def _further_away(analysis: Analysis, window: Window) -> Iterator[Extra]:
    if analysis.ledger.holds("kkt") is False:
        yield lambda: _nearest_kkt_point(analysis, window)
    yield lambda: settle_global(analysis)


def _nearest_kkt_point(analysis: Analysis, window: Window) -> Fields:
    found = next(kkt_points_from(analysis, window), None)
    if found is None:
        return {}
    there, tolerance = found.point.coordinates, None
    distance = power(total([power(x - y, 2) for x, y in zip(there, window.values, strict=True)]), HALF)
    if any(digits is not None for digits in window.digits) and analysis.ledger.holds("local_optimum") is False:
        with attempt():
            tolerance = window.tolerance_text(there)
    return {"nearest_kkt_point": NearbyPoint(values(there), value(distance), tolerance)}
