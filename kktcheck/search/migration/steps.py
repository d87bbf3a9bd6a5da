"""Rewrites the steps of a version 1 certificate as steps of version 2.

The rules check the result like any other proof, so a fault here fails a good certificate and never passes a bad one.
"""

from kktcheck.proof.certificates.records import ROUNDING_BOX, Construction, Derivation, Proof
from kktcheck.readers.source import plain
from kktcheck.search.migration import names
from kktcheck.search.migration.first_order import over_cones
from kktcheck.search.migration.subjects import with_subjects


def migrated(proof: Proof) -> Proof:
    """Return the proof with steps of version 2. Nothing searches here: `with_witnesses` does, where that is needed."""
    proof = proof._replace(steps=tuple(map(_renamed, proof.steps)))
    return with_subjects(over_cones(_with_plain_names(proof)))


def _with_plain_names(proof: Proof) -> Proof:
    """Version 1 kept a constraint's name as it was typed, perhaps with decomposed accents."""
    typed = proof.claims.multipliers or {}
    multipliers = {plain(name): value for name, value in typed.items()}
    if not typed or len(multipliers) < len(typed):  # No claim may be lost before it is checked.
        return proof
    return proof._replace(claims=proof.claims._replace(multipliers=multipliers))


def _renamed(step: Construction | Derivation) -> Construction | Derivation:
    """An unknown name stays as it is, for the replay to refuse."""
    if isinstance(step, Derivation):
        step = step._replace(rule=names.RULES.get(step.rule, step.rule))
    else:
        step = step._replace(make=names.CONSTRUCTIONS.get(step.make, step.make))
    arguments = names.ARGUMENTS | names.ARGUMENTS_BY_STEP.get(step.name, {})
    witness = {arguments.get(key, key): value for key, value in step.witness.items()}
    if witness.get("rounding_box") == names.ROUNDING_BOX:
        witness["rounding_box"] = ROUNDING_BOX
    if step.name in names.GAINED_AN_ORACLE:
        witness["oracle"] = []
    return step._replace(witness=witness)
