"""The one line by which a result shows itself."""

from kktcheck.api.records import Result
from kktcheck.api.results import Duality, Enumeration, Grades, Recheck, Verification


def summary(result: Result) -> str:
    if isinstance(result, Verification):
        return f"{result.verdict} at {result.point or result.typed_point}"
    if isinstance(result, Enumeration):
        counts = f"{len(result.points)} points and {len(result.families)} families"
        return f"{counts}, {'' if result.complete else 'not proved '}complete; optimum {result.optimum.status}"
    if isinstance(result, Duality):
        return f"primal {result.primal_value}, dual {result.dual_value}"
    if isinstance(result, Recheck):
        if result.failure is not None:
            return f"{result.failure.step} fails"
        return result.stopped or f"{', '.join(result.verdicts or ())}{'' if result.holds else ', with steps on trust'}"
    assert isinstance(result, Grades)
    return f"{len(result.submissions)} submissions"
