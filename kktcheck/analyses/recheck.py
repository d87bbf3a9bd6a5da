"""The `recheck` command. It imports no search and no solver, unless the certificate is of version 1."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from kktcheck.analyses.values import LONGEST_TEXT, statement
from kktcheck.analyses.verify.substitution import place_beside
from kktcheck.arithmetic.numbers.real import fresh_numbers
from kktcheck.base.errors import InputError, Undecided
from kktcheck.base.given import TextWithArrays
from kktcheck.model.printer import relation_text, show_short
from kktcheck.model.problem import Problem
from kktcheck.proof.certificates.answers import SignTranscript
from kktcheck.proof.certificates.check import (
    choices_of,
    evidence_of,
    open_proof,
    problem_of,
    require_hashes,
    rounding_box_of,
    uncovered,
)
from kktcheck.proof.certificates.document import read_certificate
from kktcheck.proof.certificates.records import Certificate, Derivation, Proof
from kktcheck.proof.certificates.replay import Replay
from kktcheck.proof.digits.rounding_box import RoundingBox
from kktcheck.proof.fact import Fact
from kktcheck.proof.phrases import say_vector
from kktcheck.proof.subjects import Direction
from kktcheck.readers.source import decoded, read_source
from kktcheck.report.events import Changes, Request
from kktcheck.report.model import Verdict
from kktcheck.report.recheck import CheckedProof, Failure, Step

Digits = Callable[[Problem, Proof], RoundingBox]
"""A rule for what the digits of a candidate stand for."""


class _Fails(Exception):
    pass


@contextmanager
def _step(proof: int | None, name: str, rule: str | None = None) -> Iterator[None]:
    try:
        yield
    except Undecided as reason:
        raise _Fails(Failure(proof, name, rule, str(reason))) from None


def recheck(request: Request) -> Iterator[Changes]:
    file, data = request.file, request.data
    if isinstance(data, TextWithArrays):
        raise InputError("This is a problem, and not a certificate.")
    yield from recheck_certificate(
        read_certificate(read_source(Path(file), file) if data is None else decoded(data, file))
    )


def recheck_certificate(certificate: Certificate) -> Iterator[Changes]:
    checked: list[CheckedProof] = []
    try:
        with _step(None, "hash"):
            require_hashes(certificate)
        try:
            problem = problem_of(certificate)
        except InputError as error:
            raise InputError(f"The problem in this certificate cannot be read. {error}") from None
        used = [table for table in certificate.tables if table.name in dict(problem.texts[1:])]
        hashes = tuple((file.name, file.sha256) for file in (certificate.problem, *used))
        yield Changes({"statement": statement(problem), "hashes": hashes, "options": certificate.options})
        for number, proof in enumerate(certificate.proofs, 1):
            if certificate.version == 1:
                checked.append(_checked_version1(problem, proof, number))
            else:
                checked.append(_checked(problem, proof, number, rounding_box_of))
        verdicts = tuple(_verdict(certificate, number + 1) for number in range(len(problem.candidates)))
        yield Changes({"proofs": tuple(checked), "verdicts": verdicts})
    except _Fails as fails:
        yield Changes({"proofs": tuple(checked), "failure": fails.args[0]})


def _checked_version1(problem: Problem, proof: Proof, number: int) -> CheckedProof:
    """Most proofs lack no witness, so the searches are loaded only for one that fails without them."""
    from kktcheck.search.migration.digits import rounding_box_of_version1
    from kktcheck.search.migration.steps import migrated

    proof = migrated(proof)
    with suppress(_Fails):
        return _checked(problem, proof, number, rounding_box_of_version1)
    from kktcheck.search.migration.witnesses import with_witnesses

    return _checked(problem, with_witnesses(problem, proof), number, rounding_box_of_version1)


def _about(step: Derivation, facts: Sequence[Fact]) -> str:
    """Name the step's problem or point, and the direction if it shows something of one."""
    name = str(step.witness.get("point") or step.witness["problem"])
    for subject in (fact.subject for fact in facts):
        if isinstance(subject, Direction):
            return f"{name} along {say_vector(subject.point.form, subject.vector)}"
    return name


def _verdict(certificate: Certificate, candidate: int) -> Verdict:
    proofs = [proof for proof in certificate.proofs if proof.candidate == candidate]
    verdicts = {proof.claims.verdict for proof in proofs if not proof.is_empty}
    return verdicts.pop() if len(verdicts) == 1 and not uncovered([proof.case for proof in proofs]) else "MAYBE"


def _checked(problem: Problem, proof: Proof, number: int, digits: Digits) -> CheckedProof:
    signs, steps, reason = SignTranscript(proof.signs_ruled_out), list[Step](), ""
    substitute = ""
    with _step(number, "case"):
        tower = open_proof(problem, proof, signs)
    is_on_trust, claims = bool(signs.used), proof.claims
    coordinates = zip(problem.symbols, problem.candidates[proof.candidate - 1], strict=True)
    typed = {x.name: show_short(c.value, LONGEST_TEXT) if c.digits is None else str(c.digits) for x, c in coordinates}
    if proof.about is not None:
        with fresh_numbers(tower):
            with _step(number, "case"):
                replay = Replay(problem, digits(problem, proof))
            for step in proof.steps:
                with _step(number, step.id, step.name):
                    facts = replay.run(step)
                if isinstance(step, Derivation):
                    # A sign is remembered, so every later step may have used it.
                    trusts = bool(signs.used) or any(fact.rests_on_solver for fact in facts)
                    about = _about(step, facts)
                    steps.append(Step(step.id, step.rule, about, step.shows, facts[0].reason if facts else "", trusts))
            with _step(number, "claims"):
                evidence = evidence_of(replay, proof.about)
                evidence.require_claims(proof.claims)
                is_on_trust = bool(signs.used) or any(f.rests_on_solver for f in evidence.grounds + evidence.meaning())
                claims = evidence.claims()
                substitute = place_beside(evidence.typed, evidence.point) if claims.rounded else ""
            reason = evidence.grounds[-1].reason if evidence.grounds else ""
    condition = " and ".join(
        relation_text(choice.expression, choice.sides) for choice in choices_of(problem, proof.case)
    )
    ruled_out = tuple(f"{text} {('!=', '<=', '>=')[side]} 0" for text, side in signs.used)
    return CheckedProof(
        proof.candidate,
        condition,
        proof.is_empty,
        proof.about,
        typed,
        claims,
        reason,
        is_on_trust,
        ruled_out,
        proof.left_out,
        tuple(steps),
        substitute,
    )
