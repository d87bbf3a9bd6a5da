"""The values of claims, in the spellings that people use."""

import itertools
import re
from collections.abc import Iterator

import sympy

from kktcheck.base.errors import InputError
from kktcheck.model.claim_names import FACTS
from kktcheck.model.claims import Claim, ConeClaim, FormulaClaim, MultipliersClaim, PointsClaim
from kktcheck.model.multipliers import multiplier_arrays
from kktcheck.model.problem import Condition, Coordinate, Coordinates, Problem
from kktcheck.readers.expressions import arrays
from kktcheck.readers.expressions.arrays import Array
from kktcheck.readers.expressions.evaluator import Evaluator
from kktcheck.readers.expressions.grammar import parse_expression
from kktcheck.readers.expressions.lexer import normal_name
from kktcheck.readers.expressions.names import Names
from kktcheck.readers.expressions.numbers import expression
from kktcheck.readers.points import PointReader, constants, coordinates
from kktcheck.readers.source import listing, suggestion
from kktcheck.readers.yaml_text import document
from kktcheck.readers.yaml_text.document import Mapping, Node, Scalar

_YES, _NO = "yes true y t on holds satisfied", "no false n f off fails"
_VERDICTS = {"YES": _YES, "NO": _NO, "MAYBE": "maybe inconclusive"}
_TRUTHS = {"yes": _YES + " 1", "no": _NO + " 0"}
_WORDS = {
    "verdict": _VERDICTS,
    "ray_test": _VERDICTS,
    "kind": {
        "minimum": "minimum min minimizer minimiser local_minimum local_min local_minimizer local_minimiser",
        "maximum": "maximum max maximizer maximiser local_maximum local_max local_maximizer local_maximiser",
        "saddle": "saddle saddle_point",
        "not_critical": "not_critical not_stationary not_a_critical_point",
        "neither": "neither",
        "flat": "flat both",
    },
    "status": {
        "attained": "attained optimal",
        "not_attained": "not_attained unattained",
        "unbounded": "unbounded",
        "infeasible": "infeasible",
    },
}
_NONE = re.compile(r"none|empty|empty set|no solutions?|does not exist|dne|∅|Ø|\[\s*\]|\(\s*\)", re.IGNORECASE)
_INFINITY = re.compile(r"(?:\+|([-−–]))?\s*(?:(?:np|math)?\.?inf|infinity|infty|oo|∞)", re.IGNORECASE)
_ORIGIN = re.compile(r"\{?\s*0\s*\}?")
_CONE_PARTS = {"rays": "rays ray", "lineality": "lineality lines lineality_space"}


class AnswerReader:
    """Reads claims about one problem. No answer leaves a trace on the reading of another."""

    def __init__(self, problem: Problem, names: Names) -> None:
        self._problem, self._names = problem, names
        self._size = len(problem.symbols)
        self._constraints = [constraint.name for constraint in problem.constraints]
        self._slots = {constraint.name: constraint.multiplier_names for constraint in problem.constraints}
        self._places = {name: place for place, name in enumerate(itertools.chain(*self._slots.values()))}
        self._groups: dict[str, list[str]] = {}
        for name in self._constraints:
            self._groups.setdefault(re.sub(r"\[[\d, ]*\]", "", name), []).append(name)
        self._groups |= {name: [name] for name in self._constraints}
        self._spellings: dict[str, list[str]] = {}
        for name in self._groups:
            self._spellings.setdefault(_loose(name), []).append(name)

    def read(self, claim: str, node: Node) -> Claim:
        """Raises InputError on what cannot be read."""
        self._names = self._names.afresh()
        if claim in FACTS:
            return truth(node)
        if claim in _WORDS:
            return _word(node, _WORDS[claim])
        value: Claim = getattr(self, "_" + claim)(node)
        return value

    def _solution(self, node: Node) -> Claim:
        return "none" if _is_nothing(node) else PointsClaim((PointReader(self._names, "solution").one(node),))

    def _kkt_points(self, node: Node) -> Claim:
        return PointsClaim(self._points(node, "point"))

    def _points(self, node: Node, role: str) -> tuple[Coordinates, ...]:
        if _is_nothing(node):
            return ()
        reader, members = PointReader(self._names, role), document.members(node)
        if self._size > 1 and all(isinstance(one, Scalar) and one.text[:1] not in "([{" for one in members):
            try:
                return (reader.one(node),)  # One point, with no list around it.
            except InputError:
                if not all("," in one.typed for one in members):
                    raise
        return reader.each(node, members)

    def _linearized_cone(self, node: Node) -> Claim:
        if _ORIGIN.fullmatch(node.typed):
            return ConeClaim()
        if not isinstance(node, Mapping) or document.members(node) != [node]:
            return ConeClaim(self._points(node, "ray"))
        parts: dict[str, tuple[Coordinates, ...]] = {}
        for key, value in node.pairs:
            if (part := _word(key, _CONE_PARTS)) in parts:
                raise key.error(f"{key} is given twice. Keep one.")
            parts[part] = self._points(value, "direction")
        return ConeClaim(**parts)

    def _optimal_value(self, node: Node) -> Claim:
        if isinstance(node, Scalar) and (infinite := _INFINITY.fullmatch(node.words)):
            return "-inf" if infinite[1] else "inf"
        value = constants(self._names, parse_expression(node))
        if len(value.entries) > 1:
            raise node.error(f"{node} is {arrays.describe(value.shape)}. Write one number, `inf` or `-inf`.")
        return coordinates(value)[0]

    _dual_value = _optimal_value

    def _dual_function(self, node: Node) -> Claim:
        if isinstance(node, Scalar) and (infinite := _INFINITY.fullmatch(node.words)):
            return FormulaClaim(sympy.S.Zero, infinite="-inf" if infinite[1] else "inf")
        names = self._names.afresh()
        variables = (array.variable for array in multiplier_arrays(self._problem))
        names.variables, names.constants_only = {v.name: Array(v.shape, v.entries) for v in variables}, False
        names.advice = (
            f"The multipliers are named {listing(names.variables)}." if names.variables else "It is a number."
        )
        value = Evaluator(names).value(parse_expression(node))
        if len(value.entries) > 1:
            raise node.error(
                f"{node} is {arrays.describe(value.shape)}. Write one formula in {listing(names.variables)}."
            )
        domain = tuple(Condition(*key, "function") for key in names.arithmetic.conditions)
        return FormulaClaim(expression(value.entries[0]), domain)

    def _active_set(self, node: Node) -> Claim:
        keys = [] if _is_nothing(node) and node.typed not in self._groups else document.members(node)
        return frozenset(name for key in keys for name in self._named(document.scalar(key, "a constraint's name")))

    def _multipliers(self, node: Node) -> Claim:
        if _is_nothing(node) and not isinstance(node, Mapping):
            return "none"
        found: dict[str, Coordinate] = {}
        for constraints, value in self._assignments(node):
            names = [name for constraint in constraints for name in self._slots[constraint]]
            for name, number in zip(names, self._numbers(value, names), strict=True):
                if name in found:
                    raise value.error(f"The multiplier of `{name}` is given twice. Keep one.")
                found[name] = number
        return MultipliersClaim(tuple(sorted(found.items(), key=lambda pair: self._places[pair[0]])))

    def _assignments(self, node: Node, stem: str = "") -> Iterator[tuple[list[str], Node]]:
        """The constraints that each value is for."""
        members = [node] if isinstance(node, Mapping) else document.members(node)
        if not any(isinstance(member, Mapping) or re.search("[=:]", member.typed) for member in members):
            if len(members) == 1 and len(self._constraints) > 1 and "[" not in node.typed:
                raise node.error(f"{node} names no constraint. Write `{{{self._constraints[0]}: ...}}`.")
            yield self._constraints, node
            return
        for member in members:
            for key, value in member.pairs if isinstance(member, Mapping) else [_sides(member)]:
                key, value = _sides(key) if document.is_empty(value) else (key, value)
                if isinstance(value, Mapping):
                    yield from self._assignments(value, f"{stem}{key.words}.")
                else:
                    yield self._named(key, stem), value

    def _numbers(self, node: Node, names: list[str]) -> Coordinates:
        """One for each name. A single number stands for all of them."""
        values = [constants(self._names, parse_expression(member)) for member in document.members(node)]
        numbers = tuple(number for value in values for number in coordinates(value))
        if len(numbers) == 1 and "[" not in node.typed:
            return numbers * len(names)
        if len(numbers) != len(names):
            wanted = f"one for each of {listing(names)}" if names else "none, since there are no constraints"
            raise node.error(f"{node} has the wrong number of multipliers. Give {wanted}.")
        return numbers

    def _named(self, key: Scalar, stem: str = "") -> list[str]:
        """The constraint of that name, or all the entries of a vector constraint."""
        name = stem + key.words
        if name in self._groups:
            return self._groups[name]
        matches = self._spellings.get(_loose(name)) or self._spellings.get("c" + name if name.isdigit() else "", [])
        if len(matches) == 1:
            return self._groups[matches[0]]
        known = f"The constraints are {listing(self._constraints)}." if self._constraints else "The problem has none."
        raise key.error(f"{key} is not a constraint. {suggestion(name, self._groups, known)}")


def truth(node: Node) -> bool:
    return _word(node, _TRUTHS) == "yes"


def _loose(name: str) -> str:
    return "".join(normal_name(name).casefold().split())


def _is_nothing(node: Node) -> bool:
    if isinstance(node, Scalar):
        return document.is_empty(node) or bool(_NONE.fullmatch(node.words))
    return not document.members(node)


def _sides(node: Node) -> tuple[Scalar, Scalar]:
    sides = node.parts("[^=:]+") if isinstance(node, Scalar) else []
    if len(sides) != 2:
        raise node.error(f"{node} needs both a constraint's name and a value, as in `{{c1: 1/2}}`.")
    return sides[0], sides[1]


def _word(node: Node, spellings: dict[str, str]) -> str:
    """The word that `node` is a spelling of."""
    choices = f"one of {listing(spellings)}"
    typed = document.keyword(document.scalar(node, choices)) if not node.typed.startswith(("-", ".")) else ""
    for word, others in spellings.items():
        if typed in others.split():
            return word
    raise node.error(f"{node} is not {choices}. {suggestion(typed, spellings, '')}".rstrip())
