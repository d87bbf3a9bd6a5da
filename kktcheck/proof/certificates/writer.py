"""Writes facts, and all that their witnesses are made of, as the steps of a proof."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from flint import arb, fmpq

from kktcheck.arithmetic.numbers.real import Real, tidy
from kktcheck.arithmetic.series import Series
from kktcheck.base.budget import check_time
from kktcheck.model.point import Point
from kktcheck.proof.certificates.answers import Transcript
from kktcheck.proof.certificates.decode import DECODERS
from kktcheck.proof.certificates.encode import encoded, whole_of
from kktcheck.proof.certificates.records import CANDIDATE, FORM, ROUNDING_BOX, Construction, Derivation, Witness
from kktcheck.proof.certificates.replay import Curve, parameters, parts_of
from kktcheck.proof.certificates.schema import as_json, hints_of
from kktcheck.proof.digits.rounding_box import RoundingBox
from kktcheck.proof.fact import RULES, Fact
from kktcheck.proof.oracle import Oracle

GUESS_DIGITS = 60


class Writer:
    """A writer names each thing once. It raises Undecided for a witness that has no written form."""

    def __init__(self, typed: Point, rounding_box: RoundingBox) -> None:
        self.steps: list[Construction | Derivation] = []
        self._prefix = "s"
        self._names: dict[int, tuple[object, str]] = {}
        self._calls: dict[int, Derivation] = {}
        for thing, name in ((typed.form, FORM), (typed, CANDIDATE), (rounding_box, ROUNDING_BOX)):
            self._note(thing, name)

    def continuing(self, named: Mapping[str, object], prefix: str) -> "Writer":
        """Add to a proof whose steps have given these names. New steps get names with the prefix."""
        self._prefix = prefix
        for name, thing in named.items():
            self._note(thing, name)
        return self

    def _note(self, thing: object, name: str) -> None:
        """The thing is kept, so that no other gets its `id`."""
        self._names.setdefault(id(thing), (thing, name))

    def name(self, thing: Any) -> str:
        if isinstance(thing, Real) and id(thing) not in self._names:
            thing = tidy(thing)
        if isinstance(thing, fmpq):
            return str(thing)
        if id(thing) not in self._names and (whole := whole_of(thing)) is not None:
            self.name(whole)
        if id(thing) not in self._names:
            check_time()
            self._note(thing, self._derive(thing) if isinstance(thing, Fact) else self._make(thing))
        return self._names[id(thing)][1]

    def written(self, value: Any) -> Any:
        """Return the JSON for a value that is no plain data."""
        if isinstance(value, Oracle):
            return as_json(value.answers, self.written) if isinstance(value, Transcript) else []
        return value.mid().str(GUESS_DIGITS, radius=False) if isinstance(value, arb) else self.name(value)

    def _witness(self, names: Iterable[str], values: Iterable[Any]) -> Witness:
        return dict(zip(names, (as_json(value, self.written) for value in values), strict=True))

    def _derive(self, fact: Fact) -> str:
        call = id(fact.arguments)
        if call not in self._calls:
            hints = parameters(RULES[fact.rule])
            values = (_curve(x) if hints[name] == Sequence[Series] else x for name, x in fact.arguments.items())
            witness = self._witness(hints, values)
            self._calls[call] = Derivation(f"{self._prefix}{len(self.steps) + 1}", fact.rule, witness, {})
            self.steps.append(self._calls[call])
        self._calls[call].shows[fact.statement] = fact.holds
        return f"{self._calls[call].id}.{fact.statement}"

    def _make(self, thing: Any) -> str:
        maker, *arguments = encoded(thing)
        witness = self._witness(hints_of(DECODERS[maker]), arguments)
        name = f"{self._prefix}{len(self.steps) + 1}"
        self.steps.append(Construction(name, maker, witness))
        for part, value in parts_of(thing).items():
            self._note(value, f"{name}.{part}")
        return name


def _curve(changes: Sequence[Series]) -> Curve:
    return Curve(changes[0].precision, [change.terms() for change in changes])
