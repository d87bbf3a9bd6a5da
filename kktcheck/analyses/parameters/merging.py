"""From the reports of all cases to what holds in every one of them, and to words for the rest."""

import operator
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import is_dataclass, replace
from functools import reduce
from typing import Any, TypeVar

from kktcheck.analyses.parameters.cases import Leaf, SignWatcher, essential
from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.numbers.real import fresh_numbers, sign
from kktcheck.arithmetic.numbers.tower import Tower
from kktcheck.base.budget import LACK_OF_TIME, OutOfTime
from kktcheck.base.errors import InputError, Undecided
from kktcheck.model.calculus.constants import constant_value
from kktcheck.model.printer import relation_text
from kktcheck.model.problem import Problem
from kktcheck.proof.cases import Choice, Choices
from kktcheck.proof.fact import require
from kktcheck.readers.expressions.evaluator import read_constant
from kktcheck.report.duality import Duality, OptimalValue
from kktcheck.report.enumeration import Enumeration
from kktcheck.report.model import Finding, ParameterCase, Report, Value
from kktcheck.report.unexplained import explained

R = TypeVar("R", Report, Enumeration, Duality)

_TOGETHER = (
    ("verdict", "maybe_reason"),
    ("points", "families", "irregular_points", "irregular_families", "complete", "may_hide_kkt_points"),
    ("dual_function", "finite_where", "elsewhere", "note"),
)
"""The fields of each group mean nothing apart."""
_DIFFERENT = "No one answer is proved for all values of the parameters. See each case."


class _Merger:
    def __init__(self, problem: Problem, towers: Sequence[Tower | None]) -> None:
        self._names, self._towers = [symbol.name for symbol in problem.parameters], towers

    def _is_equal(self, a: Value, b: Value, tower: Tower | None) -> bool:
        """Compare two values in one case. A formula from another case may be undefined there."""
        if a == b and a.exact is not None:
            return True
        if a.exact is None or b.exact is None or tower is None:
            return False
        with fresh_numbers(tower), attempt(0.5), suppress(InputError):
            first, second = (constant_value(read_constant(text, self._names)) for text in (a.exact, b.exact))
            return sign(first - second) == 0
        return False

    def common(self, options: Sequence[Any]) -> Any:
        """Return what holds in every case, given what each says. Raise Undecided if they differ."""
        first = options[0]
        require(all(type(option) is type(first) for option in options), "they differ")
        if isinstance(first, Value):
            for guess in dict.fromkeys(options):
                if all(self._is_equal(guess, other, tower) for other, tower in zip(options, self._towers, strict=True)):
                    return guess
            raise Undecided("they differ")
        if isinstance(first, Report | Enumeration | Duality):
            return self.report(options)
        if isinstance(first, Finding):
            require(len({option.holds for option in options}) == 1, "they differ")
            return Finding(first.holds, **{name: self._field(name, options) for name in vars(first) if name != "holds"})
        if is_dataclass(first) and not isinstance(first, type):
            if isinstance(first, OptimalValue):
                return OptimalValue(**self._agreed(options))
            return replace(first, **{name: self._field(name, options) for name in vars(first)})
        if isinstance(first, dict):
            require(all(option.keys() == first.keys() for option in options), "they differ")
            return {key: self.common([option[key] for option in options]) for key in first}
        if isinstance(first, tuple):
            require(len(set(map(len, options))) == 1, "they differ")
            return tuple(map(self.common, zip(*options, strict=True)))
        require(all(option == first for option in options), "they differ")
        return first

    def _field(self, name: str, records: Sequence[Any]) -> Any:
        """Merge one field. Reasons may differ, and what one case takes on trust is on trust for all."""
        options = [getattr(record, name) for record in records]
        if name in ("rests_on_solver", "trusted", "trusts_signs", "was_sought"):
            return reduce(operator.or_, options)
        return _reason(options) if name.endswith("reason") and name != "maybe_reason" else self.common(options)

    def _agreed(self, records: Sequence[Any]) -> dict[str, Any]:
        """A field on which they differ is left out, and so undecided."""
        found: dict[str, Any] = {}
        for name in vars(records[0]):
            with suppress(Undecided):
                found[name] = self._field(name, records)
        return found

    def report(self, reports: Sequence[R]) -> R:
        found = self._agreed(reports)
        for group in _TOGETHER:
            found = found if found.keys() >= set(group) else {n: x for n, x in found.items() if n not in group}
        if isinstance(reports[0], Enumeration) and any(p.point is None for p in found.get("points", ())):
            found = {name: x for name, x in found.items() if name not in _TOGETHER[1]}
        if found.get("kind") is None and any(getattr(report, "kind", None) for report in reports):
            found.pop("kind_reason", None)  # It is open only because the cases differ.
        return type(reports[0])(**found)


def _reason(reasons: Sequence[str]) -> str:
    """It may belong to something that is undecided, so it says of nothing that it is proved."""
    return reasons[0] if len(set(reasons)) == 1 else "Each case of the parameters has its own reason."


def _condition(problem: Problem, choices: Choices) -> str:
    return " and ".join(relation_text(choice.expression, choice.sides) for choice in essential(problem, choices))


def regions(cases: Sequence[tuple[Choices, str]]) -> tuple[tuple[Choices, str], ...]:
    """Join the neighbouring cases that have the same outcome."""
    if not cases[0][0]:
        return (cases[0],)
    branches: dict[tuple[int, ...], list[tuple[Choices, str]]] = defaultdict(list)
    for choices, outcome in cases:
        branches[choices[0].sides].append((choices[1:], outcome))
    alike: dict[tuple[tuple[Choices, str], ...], tuple[int, ...]] = defaultdict(tuple)
    for sides, branch in branches.items():
        alike[regions(branch)] += sides
    if len(alike) == 1:
        return next(iter(alike))
    expression = cases[0][0][0].expression
    return tuple(((Choice(expression, sides), *rest), o) for inner, sides in alike.items() for rest, o in inner)


def summary(problem: Problem, cases: Sequence[tuple[Choices, str]]) -> str:
    """Return words such as "YES if a > 1. NO if a <= 1.", or none if all have the same outcome."""
    conditions = defaultdict(list)
    for choices, outcome in regions(cases):
        conditions[outcome].append(_condition(problem, choices))
    return " ".join(f"{outcome} if {', or if '.join(texts)}." for outcome, texts in conditions.items() if texts != [""])


def _with_trust(report: R, trusts_signs: bool) -> R:
    if not trusts_signs:
        return report
    parts: dict[str, Any] = {}
    if isinstance(report, Enumeration):
        for name in ("points", "irregular_points"):
            parts[name] = tuple(_with_trust(point, True) for point in getattr(report, name))
    return replace(report, trusts_signs=True, **parts)


def _of_leaf(leaf: Leaf[R], blank: R) -> R:
    report = _with_trust(leaf.result or blank, leaf.trusts_signs)
    if isinstance(leaf.failure, OutOfTime):
        return explained(report, LACK_OF_TIME)
    return explained(report, f"The work broke off: {leaf.failure}.") if leaf.failure else report


def merged(problem: Problem, leaves: Sequence[Leaf[R]], blank: R) -> R:
    reports = [_of_leaf(leaf, blank) for leaf in leaves] or [
        explained(blank, "No value of the parameters is admissible.")
    ]
    if len(reports) == 1:
        return reports[0]
    signs = SignWatcher()  # Comparing formulas and shortening conditions may ask z3 too.
    whole = _Merger(problem, [leaf.tower for leaf in leaves]).report(reports)
    conditions = [_condition(problem, leaf.choices) for leaf in leaves]
    cases = map(ParameterCase, conditions, (_with_trust(report, signs.has_trusted) for report in reports))
    whole = explained(whole, _DIFFERENT)
    return replace(_with_trust(whole, signs.has_trusted), parameter_cases=tuple(cases))
