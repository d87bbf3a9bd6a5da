"""From evidence to a proof."""

from contextlib import suppress

from kktcheck.base.errors import Undecided
from kktcheck.proof.certificates.conclusions import Evidence
from kktcheck.proof.certificates.records import Proof
from kktcheck.proof.certificates.writer import Writer


def written(evidence: Evidence, blank: Proof) -> Proof:
    """`blank` says which candidate and case. A fact whose witness has no written form is left out."""
    writer, proof = Writer(evidence.typed, evidence.rounding_box), blank._replace(claims=evidence.claims())
    with suppress(Undecided, RecursionError):
        proof = proof._replace(about=writer.name(evidence.point))
    for fact in evidence.facts:
        with suppress(Undecided, RecursionError):
            writer.name(fact)
    return proof._replace(steps=tuple(writer.steps))
