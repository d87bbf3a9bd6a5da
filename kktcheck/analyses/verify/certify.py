"""Finishes a draft certificate: runs each step as `recheck` will, notes what the solver adds, and drops what fails."""

import itertools
from collections.abc import Iterator
from contextlib import suppress

from kktcheck.analyses.parameters.cases import may_have_sign
from kktcheck.analyses.recheck import recheck_certificate
from kktcheck.analyses.verify.task import SAFE_SHARE
from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.numbers.parameters import Solver
from kktcheck.arithmetic.numbers.real import fresh_numbers
from kktcheck.base import limits
from kktcheck.base.budget import budget, cpu_time, seconds_left
from kktcheck.base.errors import Undecided
from kktcheck.model.problem import Problem
from kktcheck.proof.certificates.answers import SignTranscript, Transcript
from kktcheck.proof.certificates.check import evidence_of, open_proof, problem_of, uncovered
from kktcheck.proof.certificates.document import certificate_text
from kktcheck.proof.certificates.drafts import written
from kktcheck.proof.certificates.records import Certificate, Construction, Derivation, Proof
from kktcheck.proof.certificates.replay import Replay
from kktcheck.proof.digits.typed import typed_rounding_box
from kktcheck.proof.fact import require
from kktcheck.proof.oracle import Oracle
from kktcheck.report.events import CertifyRequest, Changes
from kktcheck.search.engines.smt import Z3

LEAST_SECONDS = 1.0
"""A step is tried without the solver's word for twice as long as it took with it, but at least this long."""


def certify(request: CertifyRequest) -> Iterator[Changes]:
    """Yield the certificate's `text`, or the `obstacle` to writing it."""
    try:
        with budget(SAFE_SHARE * request.seconds):
            text = certificate_text(finished(request.draft))
        require(len(text) <= limits.FILE_BYTES, f"it is larger than the limit of {limits.FILE_BYTES:,} bytes")
    except Undecided as reason:
        yield Changes({"obstacle": str(reason)})
    else:
        yield Changes({"text": text})


def finished(draft: Certificate) -> Certificate:
    problem, proofs = problem_of(draft), list[Proof]()
    for candidate, group in itertools.groupby(draft.proofs, key=lambda proof: proof.candidate):
        own = list(group)
        for proof in own:
            with budget(seconds_left() * 2 / (len(draft.proofs) - draft.proofs.index(proof) + 1)):
                proofs.append(_best(problem, proof))
        for case in uncovered([proof.case for proof in own]):
            with suppress(Undecided):
                proofs.append(_best(problem, Proof(candidate, case, is_empty=True)))
    certificate = draft._replace(proofs=tuple(proofs))
    if certificate == draft:
        return certificate
    # What a dropped step or the solver left behind in the arithmetic may have helped, so only a clean run tells.
    for changes in recheck_certificate(certificate):
        if failure := changes.fields.get("failure"):
            raise Undecided(f"its step {failure.step} does not hold when it is replayed: {failure.reason}")
    return certificate


def _best(problem: Problem, draft: Proof) -> Proof:
    """Signs of parameters are taken on the solver's word only where that is needed."""
    if problem.parameters:
        with suppress(Undecided), budget(seconds_left() / 2):
            return _replayed(problem, draft, None)
    return _replayed(problem, draft, may_have_sign)


def _replayed(problem: Problem, draft: Proof, sign_solver: Solver | None) -> Proof:
    signs = SignTranscript((), sign_solver)
    if draft.about is None and not draft.is_empty:
        require(draft.claims.maybe_reason == "undecided", "its point has no written form")
        return Proof(draft.candidate, draft.case)
    tower = open_proof(problem, draft, signs)
    if draft.about is None:
        return draft._replace(signs_ruled_out=tuple(signs.used))
    with fresh_numbers(tower):
        rounding_box = typed_rounding_box(problem, problem.candidates[draft.candidate - 1], "candidate")
        replay, solver, first_fault = Replay(problem, rounding_box), Z3(), None
        for step in draft.steps:
            try:
                with budget(seconds_left() * 0.7):
                    _run(replay, step, solver)
            except Undecided as reason:
                first_fault = first_fault or f"the step {step.name} could not be repeated ({reason})"
        evidence = evidence_of(replay, draft.about)
        require(evidence.verdict[:2] == draft.claims[:2], first_fault or "the verdict has no written form")
        evidence.meaning()
        proof = written(evidence, draft)
    missing = tuple(name for name in draft.claims.facts or () if name not in evidence.findings)
    return proof._replace(signs_ruled_out=tuple(signs.used), left_out=missing)


def _run(replay: Replay, step: Construction | Derivation, solver: Oracle) -> None:
    started = cpu_time()
    facts = replay.run(step, lambda _: Transcript((), solver))
    used = (x for fact in facts[:1] for x in fact.arguments.values() if isinstance(x, Oracle))
    if isinstance(step, Derivation) and any(oracle.answers_trusted for oracle in used):
        with attempt(max(LEAST_SECONDS, 2 * (cpu_time() - started))):
            replay.run(step, lambda _: Transcript((), Z3(is_believed=False)), again=True)
