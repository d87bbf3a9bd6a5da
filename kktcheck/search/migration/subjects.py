"""Version 1 stated convexity and Slater's condition at a point. Version 2 states them of that point's problem."""

from collections.abc import Iterator
from typing import get_args

from kktcheck.proof.certificates.records import CANDIDATE, FORM, Construction, Derivation, Proof
from kktcheck.proof.subjects import ProblemStatement

_OF_THE_PROBLEM = (
    "convex-constraints",
    "convex-problem",
    "no-slater-point",
    "nonconvex-domain",
    "nonconvex-function",
    "problem-implication",
    "slater-point",
)


def with_subjects(proof: Proof) -> Proof:
    """Restate the steps, which have their new names already."""
    # A curvature sample did not name its problem, so that is taken from the step that uses it.
    users = {str(step.witness.get("curvature")): step for step in proof.steps}
    steps = (new for step in proof.steps for new in _restated(step, _problem_of(users.get(step.id, step))))
    return proof._replace(steps=tuple(steps))


def _problem_of(step: Construction | Derivation) -> str:
    point = step.witness.get("point", CANDIDATE)
    return FORM if point == CANDIDATE else f"{point}.problem"


def _restated(step: Construction | Derivation, problem: str) -> Iterator[Construction | Derivation]:
    witness = dict(step.witness)
    if step.name in ("curvature-sample", "nonconvex-domain"):
        for key in ("start", "end"):
            if witness.get(key) is not None:
                yield Construction(f"{step.id}_{key}", "point", {"problem": problem, "coordinates": witness[key]})
                witness[key] = f"{step.id}_{key}"
    if isinstance(step, Derivation):
        if step.rule == "implication" and str(witness.get("premise")).endswith(get_args(ProblemStatement)):
            step = step._replace(rule="problem-implication")
        if step.rule in _OF_THE_PROBLEM:
            witness = {"problem": problem} | {key: value for key, value in witness.items() if key != "point"}
    yield step._replace(witness=witness)
