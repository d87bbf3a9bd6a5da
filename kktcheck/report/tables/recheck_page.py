"""The sections of `recheck`: the problem, what each proof shows, and whether it all holds."""

from collections.abc import Iterator, Mapping, Sequence

from kktcheck.report.notation import Notation
from kktcheck.report.recheck import CheckedProof, Failure, Recheck, Step
from kktcheck.report.tables import frame
from kktcheck.report.tables.page import Grid, Marked, Row, Section, answer, labelled

_MAYBE = {
    "not_strict": "a local optimum, not strict",
    "order_too_low": "the order is too low",
    "undecided": "undecided",
}
_PLACES = {"hash": "The hash", "case": "The case", "claims": "What is claimed"}


def recheck_page(found: Recheck, full: bool) -> Iterator[Section]:
    write = Notation(full)
    yield from frame.opening(found.file, found.statement, None, write)
    hashes = [(repr(name)[1:-1], digest) for name, digest in write.first(found.hashes)]
    options = [(f"--{name}", write.formula(repr(x))) for name, x in found.options._asdict().items() if x is not None]
    yield from filter(Section.content, [Section("SHA-256", [Grid(hashes)]), Section("Options", [Grid(options)])])
    several = any(proof.candidate > 1 for proof in found.proofs)
    for proof in write.first(found.proofs):
        where = [f"Candidate {proof.candidate}"] if several else []
        if proof.condition:
            where.append(f"if {write.formula(proof.condition)}")
        if where:
            yield Section(f"== {', '.join(where)} ==")
        yield from filter(Section.content, _proof(proof, write))
    yield _outcome(found, write)
    yield from frame.closing(write)


def _values(label: str, values: Mapping[str, str] | None, write: Notation) -> list[Row]:
    lines = [f"{name} = {text}" for name, text in (values or {}).items()]
    return labelled(label, [*write.first(lines), *write.more(lines)])


def _steps(steps: Sequence[Step], write: Notation) -> Grid:
    shown = (", ".join(f"{name}: {answer(holds).text}" for name, holds in step.shows.items()) for step in steps)
    return Grid(
        write.first(
            [(step.id, step.rule, f"about {step.about}", text) for step, text in zip(steps, shown, strict=True)]
        )
    )


def _proof(proof: CheckedProof, write: Notation) -> Iterator[Section]:
    claims, trusted = proof.claims, [step for step in proof.steps if step.rests_on_solver]
    rows = _values("typed" if claims.rounded else "point", proof.typed, write)
    rows += (
        _values("stands for", dict.fromkeys(proof.typed, "a formula") | (claims.point or {}), write)
        if claims.rounded
        else []
    )
    rows += labelled("objective", [claims.objective] if claims.objective else [])
    yield Section("Point", [Grid([*rows, *_values("multipliers", claims.multipliers, write)])])
    left_out = write.listing([repr(name)[1:-1] for name in proof.left_out])
    lacking = f"Not in this certificate: {left_out}." if proof.left_out else ""
    yield Section("Facts", [Grid([(name, answer(holds)) for name, holds in (claims.facts or {}).items()]), lacking])
    yield Section("Steps", [_steps(proof.steps, write)] if write.full else [])
    yield Section("On a solver's word", [*map(write.formula, proof.signs_on_trust), _steps(trusted, write)])
    if proof.is_empty:
        yield Section("Empty", ["No admissible value of the parameters is in this case."])
    else:
        cause = f" ({_MAYBE[claims.maybe_reason]})" if claims.maybe_reason else ""
        trust = "It rests on a solver's word." if proof.rests_on_solver else "It rests on no solver's word."
        parts = [write.prose(proof.reason), trust] if proof.reason else ["Nothing is claimed."]
        where = f", at {proof.substitute}" if proof.substitute else ""
        yield Section(f"Verdict: {claims.verdict}{cause}{where}", parts)


def _failure(failure: Failure, write: Notation) -> Section:
    place = f"Step {failure.step} ({failure.rule})" if failure.rule is not None else _PLACES[failure.step]
    where = "" if failure.proof is None else f" in proof {failure.proof}"
    return Section(
        Marked("The certificate fails", "bad"), [write.prose(" ".join(f"{place}{where}: {failure.reason}.".split()))]
    )


def _outcome(found: Recheck, write: Notation) -> Section:
    if found.failure is not None:
        return _failure(found.failure, write)
    if found.verdicts is None:
        return Section(Marked("Not checked to the end", "open"), [f"Stopped early: {found.stopped}."])
    count = sum(len(proof.steps) for proof in found.proofs)
    parts = [f"Rules applied: {count}."]
    if any(proof.condition for proof in found.proofs):
        parts.append(f"For all values of the parameters at once: {write.listing(found.verdicts)}.")
    if found.holds:
        return Section(Marked("Every step holds", "good"), parts)
    return Section(Marked("No step fails, but some rest on a solver's word", "open"), parts)
