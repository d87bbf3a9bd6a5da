"""The rules of version 1 searched for parts of their witnesses. This finds those parts, and writes them down."""

from contextlib import suppress

from kktcheck.arithmetic.numbers.real import fresh_numbers
from kktcheck.base.errors import Undecided
from kktcheck.model.problem import Problem
from kktcheck.proof.certificates.answers import SignTranscript, Transcript
from kktcheck.proof.certificates.check import open_proof
from kktcheck.proof.certificates.records import Construction, Derivation, Proof
from kktcheck.proof.certificates.replay import Replay
from kktcheck.proof.certificates.writer import Writer
from kktcheck.search.engines.smt import Z3
from kktcheck.search.migration.digits import rounding_box_of_version1

_SEARCHED = (
    "box-with-nearer-critical-point",
    "box-without-fritz-john-point",
    "convex-constraints",
    "convex-problem",
    "descent-curve",
    "feasible-branch",
    "higher-order-sufficient",
    "isolated-in-sublevel-set",
    "lagrangian-sufficient",
    "nonnegative-terms",
    "not-tangent",
    "ray-test",
    "second-order-necessary",
    "second-order-sufficient",
    "sublevel-curve",
)


def with_witnesses(problem: Problem, proof: Proof) -> Proof:
    """Complete the steps, which have their new names already. From one that fails on, they are left to the replay."""
    steps, done = list[Construction | Derivation](), 0
    with suppress(Undecided), fresh_numbers(open_proof(problem, proof, SignTranscript(proof.signs_ruled_out))):
        replay = Replay(problem, rounding_box_of_version1(problem, proof))
        for step in proof.steps:
            if step.name in _SEARCHED and step.witness.get("oracle") is not None:
                steps += _completed(replay, step)
            else:
                replay.run(step)
                steps.append(step)
            done += 1
    return proof._replace(steps=(*steps, *proof.steps[done:]))


def _completed(replay: Replay, step: Construction | Derivation) -> list[Construction | Derivation]:
    """Return the step with its witness, after the steps that make the numbers in it."""
    # A step that did without the solver's word must not come to rest on it.
    answers = step.witness.get("oracle")
    is_believed = isinstance(answers, list) and any(isinstance(x, dict) and x.get("complete") is True for x in answers)
    oracle = Transcript((), Z3(is_believed))
    writer = Writer(replay.typed, replay.rounding_box).continuing(replay.named, f"{step.id}_number")
    replay.run(step._replace(witness=step.witness | {"oracle": []}), lambda _: oracle)
    completed = step._replace(witness=step.witness | {"oracle": writer.written(oracle)})
    return [*writer.steps, completed]
