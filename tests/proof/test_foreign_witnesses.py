"""No rule takes a premise that says something else, or a premise or witness that belongs to another problem.

Each rule's arguments come from a stored certificate. Replayed twice, it gives two problems that only the rule's own
checks can tell apart, so nothing fails by accident when one argument is taken from the other.
"""

import inspect
import json
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import pytest
import yaml
from flint import fmpq

from kktcheck.arithmetic.numbers.real import Real, fresh_numbers
from kktcheck.arithmetic.series import Series
from kktcheck.base.errors import Undecided
from kktcheck.proof.certificates.answers import SignTranscript
from kktcheck.proof.certificates.check import open_proof, problem_of, rounding_box_of
from kktcheck.proof.certificates.document import read_certificate
from kktcheck.proof.certificates.replay import RULES, Replay
from kktcheck.proof.fact import Fact
from kktcheck.proof.oracle import Oracle
from kktcheck.readers.source import Source
from kktcheck.search.engines.smt import Z3
from tests.support.certifying import stored

USES = yaml.safe_load((Path(__file__).parent / "certificates/forgeries.yaml").read_text(encoding="utf-8"))
PLAIN_DATA = type(None) | int | str | dict | fmpq | Real | Series | Oracle


@contextmanager
def twin_facts(rule):
    name, statement, *_ = USES[rule]
    certificate = read_certificate(Source(json.dumps(stored(name)), name))
    problem, proof = problem_of(certificate), certificate.proofs[0]

    def replayed():
        replay = Replay(problem, rounding_box_of(problem, proof))
        facts = (fact for step in proof.steps for fact in replay.run(step))
        return next(fact for fact in facts if (fact.rule, fact.statement) == (rule, statement))

    with fresh_numbers(open_proof(problem, proof, SignTranscript(proof.signs_ruled_out))):
        yield replayed(), replayed()


def shows(fact, **changes):
    """Says whether the fact's rule still gives the fact when some of its arguments are changed."""
    rule, arguments = RULES[fact.rule], []
    for name, parameter in inspect.signature(rule).parameters.items():
        value = changes.get(name, fact.arguments[name])
        value = Z3() if isinstance(value, Oracle) else value
        arguments += value if parameter.kind is parameter.VAR_POSITIONAL else [value]
    with suppress(Undecided):
        return any((found.statement, found.holds) == (fact.statement, fact.holds) for found in rule(*arguments))
    return False


def substitutes(own, foreign):
    """Yields what must not do in the place of an argument. In a list, one item is changed at a time."""
    if type(own) in (list, tuple):
        for k, pair in enumerate(zip(own, foreign, strict=True)):
            yield from ((how, [*own[:k], item, *own[k + 1 :]]) for how, item in substitutes(*pair))
    elif not isinstance(own, PLAIN_DATA):
        yield "foreign", foreign
    if isinstance(own, Fact):
        yield "negated", replace(own, holds=not own.holds)
        yield "restated", replace(own, statement="linear")


@pytest.mark.parametrize("rule", USES)
def test_a_rule_checks_what_each_argument_is_about(rule):
    with twin_facts(rule) as (fact, twin):
        assert shows(fact)
        # The first argument is the subject, about which the others must be.
        names = list(fact.arguments)[1:]
        changes = (
            (name, *change) for name in names for change in substitutes(fact.arguments[name], twin.arguments[name])
        )
        accepted = {(rule, name, how) for name, how, value in changes if shows(fact, **{name: value})}
    assert not accepted
