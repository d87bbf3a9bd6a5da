"""The report of `recheck`."""

from kktcheck.proof.certificates.records import Claims, Options
from kktcheck.report.keys import computed, inline, key, record
from kktcheck.report.model import FILE, STOPPED, MaybeReason, Statement, Verdict


@record()
class Step:
    id: str = key("Its name in the certificate.")
    rule: str = key("The rule that it applies.")
    about: str = key("The name of its problem or point, and its direction if it has one.")
    shows: dict[str, bool] = key("The statements that it proves true or false.")
    reason: str = key("Its conclusion, in words.")
    rests_on_solver: bool = key("It rests on the word of z3 or of a search.")


@record()
class Shown:
    """These are the claims that a proof's steps show, whatever the file says."""

    verdict: Verdict = key("The verdict that the steps show.")
    maybe_reason: MaybeReason | None = key("Why the verdict is `MAYBE`.")
    order: int | None = key("The order of the derivatives that decided the verdict.")
    rounded: bool | None = key("The typed decimals stand for another point.")
    facts: dict[str, bool] | None = key("The facts that the steps show about the point.")
    point: dict[str, str] | None = key("The point that is judged. A value is a fraction, or `~` and a decimal.")
    objective: str | None = key("The objective there.")
    multipliers: dict[str, str] | None = key("The multipliers there.")


@record("Proof")
class CheckedProof:
    """The steps and claims of this proof all hold."""

    candidate: int = key("The candidate's number, from 1.")
    condition: str = key("The case of the symbolic parameters that the proof covers.", or_null=True)
    is_empty: bool = key("No admissible value of the parameters is in that case.")
    about: str | None = key("The name of the point that is judged.")
    typed: dict[str, str] = key("The candidate as typed.", "typed_point")
    claims: Claims

    @property
    @computed(None)
    def shown(self) -> Shown:
        return Shown(**self.claims._asdict())

    reason: str = key("Why that is the verdict.", or_null=True)
    rests_on_solver: bool = key("The verdict rests on the word of z3 or of a search.")
    signs_on_trust: tuple[str, ...] = key("The signs of symbolic parameters that are taken on z3's word.")
    left_out: tuple[str, ...] = key("The facts of the original report that the certificate does not prove.")
    steps: tuple[Step, ...] = key("Each use of a rule.")
    substitute: str = ""
    """Where the verdict is about another point than the one typed, it says which and how far away."""

    @property
    def uses_solver(self) -> bool:
        return bool(self.signs_on_trust) or any(step.rests_on_solver for step in self.steps)


@record()
class Failure:
    proof: int | None = key("The proof's number, from 1.")
    step: str = key("The step's `id`, or `hash`, `case` or `claims`.")
    rule: str | None = key("The step's rule.")
    reason: str = key("What is wrong.")


def _by_file(hashes: tuple[tuple[str, str], ...]) -> dict[str, str]:
    return dict(hashes)


def _by_option(options: Options) -> dict[str, str | int | None]:
    return options._asdict()


@record()
class Recheck:
    """This is what the replay of a certificate found."""

    file: str = key(FILE)
    statement: Statement | None = inline(default=None)

    @property
    @computed("Every step holds. It is null where work stopped early, or a step rests on a solver's word.")
    def holds(self) -> bool | None:
        if self.failure is not None:
            return False
        return None if self.verdicts is None or any(proof.uses_solver for proof in self.proofs) else True

    failure: Failure | None = key("The first thing that fails.", default=None)
    verdicts: tuple[Verdict, ...] | None = key(
        "One for each candidate, over all values of the parameters. It is null after a failure.", default=None
    )
    hashes: tuple[tuple[str, str], ...] = key("The hash of each file, by name.", "sha256", default=(), view=_by_file)
    options: Options = key("The options that `verify` was given.", default=Options(), view=_by_option)
    proofs: tuple[CheckedProof, ...] = key("The proofs that hold.", default=())
    stopped: str | None = key(STOPPED, default=None)
