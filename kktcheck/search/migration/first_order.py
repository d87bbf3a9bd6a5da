"""Version 1 had first-order rules for smooth points, which read their witnesses from a Tucker certificate."""

from collections.abc import Iterator

from kktcheck.proof.certificates.records import Construction, Derivation, Proof


def over_cones(proof: Proof) -> Proof:
    """Give those steps, which have their new names already, the multipliers or the direction that they imply."""
    certificates = {step.id: step for step in proof.steps if step.name == "tucker-certificate"}
    steps = list[Construction | Derivation]()
    for step in proof.steps:
        tucker = certificates.get(str(step.witness.get("tucker")))
        is_first_order = step.name in ("kkt-conditions", "first-order-necessary")
        if isinstance(step, Derivation) and is_first_order and tucker and "multipliers" not in step.witness:
            steps += _restated(step, tucker)
        else:
            steps.append(step)
    return proof._replace(steps=tuple(steps))


def _restated(step: Derivation, tucker: Construction | Derivation) -> Iterator[Construction | Derivation]:
    face, name = f"{step.id}_face", f"{step.id}_witness"
    yield Construction(face, "point-on-face", {"point": step.witness.get("point")})
    gradients = {"face": face, "gradients": tucker.witness.get("gradients")}
    premises = {key: step.witness.get(key) for key in ("point", "feasible")}
    if step.rule == "kkt-conditions" and step.shows.get("kkt", True):
        yield Construction(name, "conic-multipliers", gradients | {"weights": tucker.witness.get("weights")})
        yield step._replace(witness=premises | {"multipliers": name, "tucker": tucker.id})
    else:
        rates = tucker.witness.get("decrease_rates")
        yield Construction(name, "conic-direction", gradients | {"decrease_rates": rates})
        yield step._replace(rule="first-order-necessary", witness=premises | {"descent": name})
