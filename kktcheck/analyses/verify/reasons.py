"""Why a fact about a point is null: it does not apply, time ran out, or these methods failed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from kktcheck.arithmetic.attempt import attempt
from kktcheck.base.budget import LACK_OF_TIME, OutOfTime, for_lack_of_time
from kktcheck.base.errors import Undecided, Undefined
from kktcheck.model.claim_names import OF_THE_PROBLEM
from kktcheck.proof.fact import Rejected, Statement
from kktcheck.proof.phrases import optimum
from kktcheck.report.model import Finding
from kktcheck.search.local.analysis import Analysis

_OF_THE_GRADIENTS = ("licq", "mfcq", "linear")
_KKT_PARTS = ("stationarity", "dual_feasibility", "complementarity")
_SECOND_ORDER = ("necessary", "sufficient")
_OF_A_KKT_POINT = ("multipliers_unique", "strict_complementarity", *_SECOND_ORDER)


@contextmanager
def searching(analysis: Analysis, statements: Sequence[Statement], method: str) -> Iterator[None]:
    """Enclose an attempt to settle these statements, so that their reasons can tell of it if it fails."""
    with analysis.ledger.seeking(*statements), attempt() as outcome:
        yield
    for statement in statements:
        analysis.ledger.methods.setdefault(statement, {})[method] = outcome.failure


def why_open(analysis: Analysis, statement: Statement) -> Finding:
    """Explain a statement that the ledger lacks. The reason stays empty while its search is still to come."""
    if (lacking := _lacking_premise(analysis, statement)) is not None:
        return lacking
    is_late = statement in analysis.ledger.short_of_time
    failures = analysis.ledger.methods.get(statement, {})
    if statement in ("feasible", "kkt"):
        reason = "" if is_late else f"It could not be settled: {analysis.obstacle}."
    elif statement == "local_optimum":
        reason = rungs_tried(analysis)
    elif statement in ("multipliers_unique", "strict_complementarity"):
        reason = "The multipliers that were found do not settle it."
    elif len(failures) == 1 and isinstance(failure := next(iter(failures.values())), Undefined) and not is_late:
        return _not_sought(f"Its test does not apply: {failure}.")
    else:
        methods = [method + _cause(failure) for method, failure in failures.items()]
        reason = f"These methods did not settle it: {'; '.join(methods)}." if methods else ""
    reason = for_lack_of_time(reason) if is_late else reason
    return Finding(None, reason, was_sought=bool(reason))


def rungs_tried(analysis: Analysis) -> str:
    """Say how far the search for a verdict got."""
    series = [name for name in analysis.tried if name.startswith("Taylor")]
    names = [name for name in dict.fromkeys(analysis.tried) if name not in series] + series[-1:]
    if analysis.is_smooth:  # The analysis runs this test before any rung.
        names.insert(0, "the first-order test")
    words = [f"The derivative tests do not apply: {analysis.obstacle}."] if analysis.obstacle else []
    if analysis.ledger.holds("local_optimum"):
        words.append(f"It is a local {optimum(analysis.point.form)}; whether it is a strict one is open.")
    if names:
        words.append(f"Tried without success: {', '.join(names)}.")
    return " ".join(words)


def _cause(failure: Undecided | None) -> str:
    """A rule's complaint is about a witness that was guessed, and so says nothing of the problem."""
    return "" if failure is None or isinstance(failure, Rejected | OutOfTime) else f" ({failure})"


def _not_sought(reason: str) -> Finding:
    return Finding(None, reason, was_sought=False)


def _waits_for(analysis: Analysis, premise: Statement, words: str) -> Finding:
    if premise in analysis.ledger.short_of_time:
        return Finding(None, LACK_OF_TIME, was_sought=True)
    return _not_sought(f"It was not tested, since it is open whether the point is {words}.")


def _lacking_premise(analysis: Analysis, statement: Statement) -> Finding | None:
    """Return the explanation where no search for the statement can start."""
    ledger = analysis.ledger
    if statement == "feasible" or statement in OF_THE_PROBLEM:
        return None
    if ledger.get("feasible") is None:
        return _waits_for(analysis, "feasible", "feasible")
    if statement in _OF_THE_GRADIENTS:
        is_outside = analysis.point.violated_domain_condition is not None
        return _not_sought("It does not apply, since the point is outside the domain.") if is_outside else None
    if not ledger.holds("feasible"):
        return _not_sought("It does not apply, since the point is not feasible.")
    if statement in (*_KKT_PARTS, *_OF_A_KKT_POINT) and ledger.get("kkt") is None:
        return _waits_for(analysis, "kkt", "a KKT point")
    if statement in _OF_A_KKT_POINT and not ledger.holds("kkt"):
        return _not_sought("It does not apply, since the point is not a KKT point.")
    if statement in _SECOND_ORDER and analysis.face is not None and analysis.face.reformulation.kinks:
        return _not_sought("Its test needs second derivatives, which are not shown to exist at this point.")
    if statement in _KKT_PARTS and ledger.holds("stationarity") is False:
        return _not_sought("It does not apply, since no multipliers of the active constraints give stationarity.")
    if statement in _KKT_PARTS and not ledger.holds("kkt") and not analysis.is_smooth:
        return _not_sought("The test by gradients does not apply, so the KKT conditions were refuted only as a whole.")
    if statement == "abadie" and not analysis.is_smooth:
        if not analysis.is_kinked:
            return _waits_for(analysis, "kkt", "a KKT point")
        return _not_sought(f"Its test does not apply: {analysis.obstacle}.")
    return None
