"""Checks a whole certificate: its hashes, each proof's steps and claims, and that the cases leave nothing out."""

from collections.abc import Sequence

from kktcheck.arithmetic.numbers.tower import Tower
from kktcheck.base.errors import InputError
from kktcheck.model.point import Point
from kktcheck.model.problem import Problem
from kktcheck.proof.cases import Choice, Choices, Empty, case_tower
from kktcheck.proof.certificates.answers import SignTranscript
from kktcheck.proof.certificates.conclusions import Evidence
from kktcheck.proof.certificates.records import Certificate, Claims, Proof, Signed, file_of
from kktcheck.proof.certificates.replay import Replay
from kktcheck.proof.certificates.schema import SchemaError
from kktcheck.proof.digits.rounding_box import RoundingBox
from kktcheck.proof.digits.typed import typed_rounding_box
from kktcheck.proof.fact import Rejected, require
from kktcheck.proof.ledger import Contradiction
from kktcheck.readers.expressions.evaluator import read_constant
from kktcheck.readers.problem_file import stored_problem

Case = tuple[Signed, ...]


def require_hashes(certificate: Certificate) -> None:
    files = certificate.problem, *certificate.tables
    require(len({file.name for file in files}) == len(files), "two files have one name")
    for file in files:
        require(file_of(file.name, file.text) == file, f"the text of {file.name[:80]} does not have its hash")


def problem_of(certificate: Certificate) -> Problem:
    """No other file is opened."""
    tables = {table.name: table.text for table in certificate.tables}
    return stored_problem(
        certificate.problem.text, certificate.problem.name, tables, *certificate.options, certificate.version
    )


def choices_of(problem: Problem, case: Case) -> Choices:
    require(problem.parameters or not case, "the problem has no symbolic parameter")
    names = [symbol.name for symbol in problem.parameters]
    try:
        return tuple(Choice(read_constant(text, names), (side,)) for text, side in case)
    except InputError as error:
        raise Rejected(f"the case cannot be read: {error.message}") from None


def open_proof(problem: Problem, proof: Proof, signs: SignTranscript) -> Tower | None:
    """Return the arithmetic of the proof's case, or None if it rightly calls the case empty."""
    require(0 < proof.candidate <= len(problem.candidates), "there is no such candidate")
    try:
        tower = case_tower(problem, choices_of(problem, proof.case), signs)
    except Empty:
        require(proof.is_empty, "no value of the parameters is in the case")
        tower = None
    require(tower is None or not proof.is_empty, "the case is not shown to be empty")
    if tower is None or proof.about is None:
        require(proof.claims == Claims() and not proof.steps and proof.about is None, "it is about no point")
    return tower


def rounding_box_of(problem: Problem, proof: Proof) -> RoundingBox:
    """Return what the digits of the proof's candidate stand for."""
    return typed_rounding_box(problem, problem.candidates[proof.candidate - 1], "candidate")


def evidence_of(replay: Replay, about: str) -> Evidence:
    try:
        point = replay.read(Point, about)
        return Evidence(replay.problem, replay.typed, replay.rounding_box, point, replay.facts)
    except (SchemaError, Contradiction) as fault:
        raise Rejected(str(fault)) from None


def uncovered(cases: Sequence[Case]) -> list[Case]:
    """Return the cases that, with these, hold all values of the parameters."""
    if not cases or not all(cases):
        return [] if cases else [()]
    splits = (Signed(cases[0][0].expression, side) for side in (-1, 0, 1))
    return [(split, *rest) for split in splits for rest in uncovered([c[1:] for c in cases if c[0] == split])]
