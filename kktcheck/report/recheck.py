"""The report of `recheck`."""

from dataclasses import dataclass, field

from kktcheck.proof.certificates.records import Claims, Options
from kktcheck.report.model import Statement, Verdict


@dataclass(frozen=True)
class Step:
    """A use of a rule that holds. `about` names its point."""

    id: str
    rule: str
    about: str
    shows: dict[str, bool]
    reason: str
    rests_on_solver: bool


@dataclass(frozen=True)
class CheckedProof:
    """One whose steps and claims all hold. `claims` is all that its steps show, whatever the file says."""

    candidate: int
    condition: str
    is_empty: bool
    about: str | None
    typed: dict[str, str]
    claims: Claims
    reason: str
    rests_on_solver: bool
    """Of the verdict."""
    signs_on_trust: tuple[str, ...]
    left_out: tuple[str, ...]
    steps: tuple[Step, ...]
    substitute: str = ""
    """Where the verdict is about another point than the one typed, it says which and how far away."""

    @property
    def uses_solver(self) -> bool:
        return bool(self.signs_on_trust) or any(step.rests_on_solver for step in self.steps)


@dataclass(frozen=True)
class Failure:
    """`step` is the name of one, or "hash", "case" or "claims". Proofs count from 1."""

    proof: int | None
    step: str
    rule: str | None
    reason: str


@dataclass(frozen=True)
class Recheck:
    """`verdicts` has one for each candidate, over all values of the parameters, once everything holds."""

    file: str
    statement: Statement | None = None
    hashes: tuple[tuple[str, str], ...] = ()
    options: Options = field(default_factory=Options)
    proofs: tuple[CheckedProof, ...] = ()
    failure: Failure | None = None
    verdicts: tuple[Verdict, ...] | None = None
    stopped: str | None = None

    @property
    def holds(self) -> bool | None:
        """None where work stopped early, or a step rests on a solver's word."""
        if self.failure is not None:
            return False
        return None if self.verdicts is None or any(proof.uses_solver for proof in self.proofs) else True
